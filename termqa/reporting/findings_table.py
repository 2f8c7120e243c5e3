"""The table of findings, in which a reviewer decides and corrects."""

from collections.abc import Mapping, Sequence

from termqa.findings import HIDING, Finding
from termqa.reporting.tables import Column, Table, Value
from termqa.suggesting.records import Suggestions

DECISION, CORRECTION, COMMENT, KEY = "Decision", "Corrected translation", "Comment", "Key"
COLUMNS = (
    *(Column("File", 13), Column("Segment", 10), Column("Term", 18), Column("Expected", 20)),
    *(Column("Used instead", 16), Column("Source", 44), Column("Translation", 44)),
    *(Column("Severity", 10), Column("Kind", 11), Column("Reason", 30), Column(DECISION, 16)),
    *(Column(CORRECTION, 44), Column(COMMENT, 20), Column("Bank note", 24)),
)


def findings_table(findings: Sequence[Finding], names: Mapping[str, str]) -> Table:
    """List findings, with the name to show for each file."""
    return Table("Findings", COLUMNS, [_row(f, names[f.file]) for f in findings])


def _row(f: Finding, file: str) -> tuple[Value, ...]:
    severity = ", ".join(
        filter(None, [f.severity, "" if f.is_hidden else f.decision, "locked" if f.locked else ""])
    )
    about = file, f.segment, f.term, " | ".join(f.expected), f.instead or "", f.source, f.target
    return *about, severity, f.kind, f.reason, None, None, None, f.note


def hidden_table(findings: Sequence[Finding], names: Mapping[str, str]) -> Table:
    """List the findings that decisions hide. Nothing can be entered here."""
    shown = [column.heading for column in COLUMNS].index(DECISION)
    rows = [(*_row(f, names[f.file])[:shown], HIDING[f.decision]) for f in findings]
    return Table("Hidden", [*COLUMNS[:shown], Column("Hidden as", 24)], rows)


def with_suggestions(
    table: Table, findings: Sequence[Finding], offers: Sequence[Suggestions]
) -> Table:
    """Add suggestions beside the column for corrections, into which a reviewer copies one."""
    by_segment = {(o.file, o.segment, o.source, o.target): o for o in offers}
    place = table.headings.index(CORRECTION) + 1
    columns = [Column("Suggested repair", 44), Column("Suggested retranslation", 44)]
    rows = []
    for row, f in zip(table.rows, findings, strict=True):
        offer = by_segment.get((f.file, f.segment, f.source, f.target)) if f.is_alarm else None
        cells = (offer.repair, offer.retranslation) if offer else (None, None)
        rows.append((*row[:place], *cells, *row[place:]))
    return Table(table.name, [*table.columns[:place], *columns, *table.columns[place:]], rows)
