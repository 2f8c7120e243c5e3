"""The table of findings, in which a reviewer decides and corrects."""

from collections.abc import Mapping, Sequence

from termqa.analysis.records import Figures
from termqa.findings import Finding
from termqa.matching.matcher import Matcher
from termqa.reporting.tables import Column, Table, Value
from termqa.suggesting.records import Suggestions
from termqa.words.morphology import morphology

DECISION, CORRECTION, COMMENT, KEY = "Decision", "Corrected translation", "Comment", "Key"
COLUMNS = (
    *(Column("File", 13), Column("Segment", 10), Column("Term", 18), Column("Expected", 20)),
    *(Column("Used instead", 16), Column("Source", 44), Column("Translation", 44)),
    *(Column("Severity", 10), Column("Kind", 11), Column("Reason", 30), Column(DECISION, 16)),
    *(Column(CORRECTION, 44), Column(COMMENT, 20), Column("Bank note", 24)),
)


def findings_table(
    findings: Sequence[Finding], figures: Figures, names: Mapping[str, str]
) -> Table:
    """`names` has the name to show for each file."""
    rows = [
        _row(finding, names[finding.file], instead)
        for finding, instead in zip(findings, used_instead(findings, figures), strict=True)
    ]
    return Table("Findings", COLUMNS, rows)


def _row(f: Finding, file: str, instead: str) -> tuple[Value, ...]:
    severity = ", ".join(filter(None, [f.severity, f.decision, "locked" if f.locked else ""]))
    about = file, f.segment, f.term, " | ".join(f.expected), instead, f.source, f.target
    return *about, severity, f.kind, f.reason, None, None, None, f.note


def with_suggestions(
    table: Table, findings: Sequence[Finding], offers: Sequence[Suggestions]
) -> Table:
    """Beside the column for corrections, into which a reviewer copies one to accept it."""
    by_segment = {(own.file, own.segment, own.source, own.target): own for own in offers}
    place = [column.heading for column in table.columns].index(CORRECTION) + 1
    columns = [Column("Suggested repair", 44), Column("Suggested retranslation", 44)]
    rows = []
    for row, f in zip(table.rows, findings, strict=True):
        own = by_segment.get((f.file, f.segment, f.source, f.target)) if f.is_alarm else None
        cells = (own.repair, own.retranslation) if own else (None, None)
        rows.append((*row[:place], *cells, *row[place:]))
    return Table(table.name, [*table.columns[:place], *columns, *table.columns[place:]], rows)


def used_instead(findings: Sequence[Finding], figures: Figures) -> list[str]:
    """What each finding points at, or else which of its term's usual stand-ins it has."""
    phrases = {
        term.term: [rendering.text for own in term.instead.values() for rendering in own]
        for term in figures.terms
    }
    used = [finding.instead for finding in findings]
    waiting = [
        index
        for index, finding in enumerate(findings)
        if finding.kind == "missing" and not finding.found and phrases.get(finding.term)
    ]
    for language in {findings[index].languages.target for index in waiting}:
        own = [index for index in waiting if findings[index].languages.target == language]
        texts = list({text: None for index in own for text in phrases[findings[index].term]})
        found = Matcher(texts, morphology(language)).find([findings[n].target for n in own])
        for row, index in enumerate(own):
            present = {texts[number] for number in found.terms_in(row)}
            used[index] = next((t for t in phrases[findings[index].term] if t in present), "")
    return used
