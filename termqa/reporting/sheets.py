"""A workbook of tables, each on a sheet, or on several if it has more rows than one holds."""

import io
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from typing import Any, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec.structs import replace
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from termqa.reporting.cells import shown
from termqa.reporting.sheet_rows import RowWriter, StyleName
from termqa.reporting.tables import Table
from termqa_importers.sheet_text import row_height

# XlsxWriter has no types of its own.
Sheet: TypeAlias = Any

MOST_ROWS = 1_048_575
DARK = "#1F3864"
HEADING = {
    "bold": True,
    "font_color": "white",
    "bg_color": DARK,
    "text_wrap": True,
    "valign": "top",
}
_RULED = {"valign": "top", "border": 1, "border_color": "#D9D9D9"}
# As text, a cell keeps what is typed into it, a leading = too.
_TEXT = _RULED | {"text_wrap": True, "num_format": "@"}
_NUMBER = _RULED | {"align": "right", "indent": 1}
STYLES: dict[StyleName, dict[str, object]] = {
    # Left to itself, Excel would turn a reason round that starts by quoting an Arabic word.
    "text": _TEXT | {"reading_order": 1, "align": "left"},
    "right to left": _TEXT | {"reading_order": 2, "align": "right", "indent": 1},
    "entry": _TEXT | {"bg_color": "#FFF9E5"},
    "count": _NUMBER | {"num_format": "#,##0"},
    "decimal": _NUMBER | {"num_format": "0.0###"},
}
_STRINGS = "xl/sharedStrings.xml"


class Book:
    """XlsxWriter's `workbook`, which lays out the sheets. The tables' rows are put in last."""

    def __init__(self) -> None:
        self._file = io.BytesIO()
        self.workbook = Workbook(self._file, {"in_memory": True, "strings_to_formulas": False})
        self._heading = self.workbook.add_format(HEADING)
        self._typed = self.workbook.add_format({"num_format": "@"})
        # To ask for a style's number is what makes XlsxWriter keep one that no cell has yet.
        self._styles = {n: self.workbook.add_format(s)._get_xf_index() for n, s in STYLES.items()}
        self._tables: dict[str, Table] = {}

    def add(self, table: Table) -> list[tuple[Sheet, Table]]:
        """Add a table, and return its sheets, each with the part of the table that it has."""
        return [(self._add_sheet(part), part) for part in in_sheets(table)]

    def _add_sheet(self, table: Table) -> Sheet:
        sheet = self.workbook.add_worksheet(table.name)
        for index, column in enumerate(table.columns):
            sheet.set_column(index, index, column.width, self._typed if column.is_entry else None)
            sheet.write_string(0, index, shown(column.heading), self._heading)
        widths = [column.width for column in table.columns]
        sheet.set_row(0, row_height([f"{heading}   " for heading in table.headings], widths))
        if table.rows:
            self._tables[f"xl/worksheets/sheet{sheet.index + 1}.xml"] = table
        else:
            sheet.write_string(1, 0, table.empty)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, max(1, len(table.rows)), len(table.columns) - 1)
        sheet.repeat_rows(0)
        sheet.ignore_errors({"number_stored_as_text": "A:Z"})
        sheet.set_landscape()
        set_up_printing(sheet)
        return sheet

    def finished(self) -> bytes:
        self.workbook.close()
        file = io.BytesIO()
        with ZipFile(self._file) as bare, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=2) as full:
            strings = bare.read(_STRINGS).decode()
            writer = RowWriter(self._styles, strings.count("<si>"))
            for name in (name for name in bare.namelist() if name != _STRINGS):
                if table := self._tables.get(name):
                    _write(full, name, _with_rows(bare.read(name).decode(), table, writer))
                else:
                    full.writestr(name, bare.read(name))
            start = re.sub(r' count="\d+" uniqueCount="\d+"', "", strings, count=1)
            _write(full, _STRINGS, [start.rpartition("</sst>")[0], *writer.strings, "</sst>"])
        return file.getvalue()


def in_sheets(table: Table) -> Iterator[Table]:
    for start in range(0, max(1, len(table.rows)), MOST_ROWS):
        name = f"{table.name} {start // MOST_ROWS + 1}" if start else table.name
        yield replace(table, name=name, rows=table.rows[start : start + MOST_ROWS])


def set_up_printing(sheet: Sheet) -> None:
    sheet.fit_to_pages(1, 0)
    sheet.set_margins(0.4, 0.4, 0.5, 0.6)
    sheet.set_footer("&L&A&R&P / &N")


def _with_rows(sheet: str, table: Table, writer: RowWriter) -> Iterable[str]:
    last = xl_rowcol_to_cell(len(table.rows), len(table.columns) - 1)
    sheet = re.sub('(?<=<dimension ref=")[^"]*', f"A1:{last}", sheet, count=1)
    start, *end = sheet.partition("</sheetData>")
    return chain([start], writer.rows(table.columns, table.rows), end)


def _write(archive: ZipFile, name: str, pieces: Iterable[str]) -> None:
    pieces = iter(pieces)
    # One lot is compressed while the next is being made.
    with archive.open(name, "w") as part, ThreadPoolExecutor(1) as compressor:
        writing = compressor.submit(part.write, b"")
        while lot := "".join(islice(pieces, 4000)).encode():
            writing.result()
            writing = compressor.submit(part.write, lot)
        writing.result()
