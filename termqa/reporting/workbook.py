"""A report's content as an Excel workbook."""

import io
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from termqa.findings import Finding, Span
from termqa.reporting.findings_table import COMMENT, CORRECTION, DECISION, KEY
from termqa.reporting.manifest import Manifest
from termqa.reporting.sheets import Book, Styles, add_sheets
from termqa.reporting.summary_sheet import Lines, add_summary
from termqa.reporting.tables import Column, Table
from termqa_importers.workbooks import OWN_SHEET

DISMISS, CONFIRM, ACCEPT, MUTE = CHOICES = (
    "Dismiss",
    "Confirm error",
    "Accept rendering",
    "Mute term",
)
_MOST_HIGHLIGHTED = 20
_HELP = (
    "Dismiss: this is no error. Confirm error: it is one. Accept rendering: what is under "
    "Used instead is right for this term everywhere. Mute term: never flag this term."
)


class Content(Struct, frozen=True):
    """All that a report holds. `keys` are hidden, one for each finding."""

    summary: dict[str, Lines]
    findings: list[Finding]
    keys: list[str]
    findings_table: Table
    terms: Table
    problems: Table
    misaligned: Table
    hidden: Table


def as_workbook(content: Content, manifest: Manifest) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "use_zip64": True}
    with Workbook(file, options) as book:
        styles = Styles(book)
        book.set_properties({"title": "Terminology report"})
        add_summary(book, book.add_worksheet("Summary"), styles, content.summary, content.terms)
        _add_findings(book, styles, content)
        for table, empty in (
            (content.terms, "No terms."),
            (content.problems, "No problems were found in the bank."),
            (content.misaligned, "No segment seems to be misaligned."),
        ):
            list(add_sheets(book, styles, table, empty=empty))
        if content.hidden.rows:
            list(add_sheets(book, styles, content.hidden))
        sheet = book.add_worksheet(OWN_SHEET)
        for row, text in enumerate(manifest.as_cells()):
            sheet.write_string(row, 0, text)
        sheet.hide()
    return file.getvalue()


def _add_findings(book: Book, styles: Styles, content: Content) -> None:
    table = content.findings_table
    headings = table.headings
    source, target, decision = map(headings.index, ("Source", "Translation", DECISION))

    times: Counter[tuple[int, int]] = Counter()

    def highlights(row: int) -> dict[int, tuple[Span | None, str]]:
        finding = content.findings[row]
        # Each highlighted text is stored by itself, however many rows have that segment.
        times[finding.document, finding.position] += 1
        if times[finding.document, finding.position] > _MOST_HIGHLIGHTED:
            return {}
        return {
            source: (finding.source_span, "source"),
            target: (finding.shown_span, finding.severity),
        }

    rows = [(*row, key) for row, key in zip(table.rows, content.keys, strict=True)]
    keyed = replace(table, columns=[*table.columns, Column(KEY, 40)], rows=rows)
    for sheet, written in add_sheets(book, styles, keyed, highlights, "No findings."):
        sheet.set_column(len(headings), len(headings), 40, None, {"hidden": True})
        for column in map(headings.index, (DECISION, CORRECTION, COMMENT)):
            sheet.set_column(column, column, table.columns[column].width, styles.typed)
            for row in range(1, len(written) + 1):
                sheet.write_blank(row, column, None, styles.entry)
        choices = {"validate": "list", "source": list(CHOICES), "input_message": _HELP}
        sheet.data_validation(1, decision, max(1, len(written)), decision, choices)
        # On paper there is nothing to fill in, and the text needs the room.
        sheet.print_area(0, 0, max(1, len(written)), decision - 1)
        sheet.freeze_panes(1, headings.index("Expected"))
