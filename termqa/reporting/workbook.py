"""A report's content as an Excel workbook."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace
from xlsxwriter.utility import xl_col_to_name

from termqa.reporting.cells import shown
from termqa.reporting.compiling import Compiled
from termqa.reporting.findings_table import CHOICES, DECISION, GROUP, KEY, TRANSLATION
from termqa.reporting.manifest import Manifest, sheet_digest
from termqa.reporting.row_keys import PRINTS, print_of
from termqa.reporting.sheets import Book, Sheet
from termqa.reporting.summary import TITLE
from termqa.reporting.summary_sheet import STATISTICS, SectionSheet
from termqa.reporting.tables import Column, Table, Text, Value
from termqa_importers.workbooks import OWN_SHEET

# A tip holds 255 characters.
_DECISION_TIP = (
    "Dismiss: no error. Use fix: write what is under Fix. Use edited translation: write your "
    "change to Translation. Query: ask the client, under Comment. Accept rendering: Used instead "
    "is always right. Mute term: never flag it."
)
_SUMMARY = "Summary"
_WIDEST_PLACE = 22


def as_workbook(content: Compiled, manifest: Manifest) -> bytes:
    book, page = Book(), content.first_page
    book.workbook.set_properties({"title": TITLE})
    summary = SectionSheet(book, _SUMMARY)
    summary.add_first_page(page, bool(content.charts))
    top = [TITLE, page.verdict.capitalize(), page.reasons]
    digests = {_SUMMARY: sheet_digest([*top, *_cells(page.sections)])}
    headings, printed = {}, _Prints().__getitem__
    for table in content.tables.values():
        if keys := content.keys.get(table.name):
            rows = [
                (*row, key + PRINTS + "".join(map(printed, row)))
                for row, key in zip(table.rows, keys, strict=True)
            ]
            table = replace(table, columns=[*table.columns, Column(KEY, 255)], rows=rows)
        for sheet, part in book.add(table.fitted(("File", "Segment"), _WIDEST_PLACE)):
            if keys:
                _prepare_review(sheet, part)
                headings[part.name] = part.headings
            else:
                digests[part.name] = sheet_digest(_cells([part]))
            if part.rows and GROUP in part.headings:
                _shade_groups(book, sheet, part)
    if content.statistics:
        statistics = SectionSheet(book, STATISTICS)
        for table in content.statistics:
            statistics.add_section(table)
        summary.add_charts([(c, statistics.add_section(c.table)) for c in content.charts])
        charted = [chart.table for chart in content.charts]
        digests[STATISTICS] = sheet_digest(_cells([*content.statistics, *charted]))
    sheet = book.workbook.add_worksheet(OWN_SHEET)
    for row, text in enumerate(replace(manifest, digests=digests, headings=headings).as_cells()):
        sheet.write_string(row, 0, text)
    sheet.hide()
    return book.finished()


class _Prints(dict[Value, str]):
    """The print of each cell's value. A text has one whichever of its words are highlighted."""

    def __missing__(self, value: Value) -> str:
        if isinstance(value, Text):
            return self[value.text]
        self[value] = found = print_of(_as_read(value))
        return found


def _cells(tables: Iterable[Table]) -> Iterator[str]:
    """The texts that a reader will find in the cells of some tables."""
    for table in tables:
        values: set[Value] = {cell for row in table.rows or [[table.empty]] for cell in row}
        yield from map(_as_read, (*table.headings, *values))


def _as_read(value: Value) -> str:
    return f"{value:.15g}" if isinstance(value, int | float) else shown(str(value or ""))


def _prepare_review(sheet: Sheet, table: Table) -> None:
    place, last = table.headings.index, len(table.rows)
    sheet.set_column(place(KEY), place(KEY), 40, None, {"hidden": True})
    choices = {"validate": "list", "source": list(CHOICES), "input_message": _DECISION_TIP}
    sheet.data_validation(1, place(DECISION), last, place(DECISION), choices)
    # On paper there is nothing to decide, and the text needs the room.
    sheet.print_area(0, 0, last, place(DECISION) - 1)
    sheet.freeze_panes(1, place("Term") + 1)


def _shade_groups(book: Book, sheet: Sheet, table: Table) -> None:
    """Shade every second group, in a way that follows its rows when they are sorted."""
    rule = {
        "type": "formula",
        "criteria": f"=MOD(${xl_col_to_name(table.headings.index(GROUP))}2,2)=0",
        "format": book.workbook.add_format({"bg_color": "#EEF2F8"}),
    }
    sheet.conditional_format(1, 0, len(table.rows), table.headings.index(TRANSLATION), rule)
