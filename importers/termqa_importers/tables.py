"""Rows of text from a CSV, TSV or Excel file."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, time, timedelta
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Literal

from msgspec import Struct

from termqa_importers.archives import names_in, refuse_oversized
from termqa_importers.errors import InputError, reading
from termqa_importers.text_files import read_lines

WORKBOOKS = frozenset({".xlsx", ".xlsm", ".xls", ".ods"})
TABLES = WORKBOOKS | {".csv", ".tsv", ".tab", ".txt"}
LONGEST_CELL = 32_767

# The number that a spreadsheet shows, and the cells.
Row = tuple[int, list[str]]

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 200
_MOST_CELLS = 15_000_000
_TOO_WIDE = f"spans more than {_MOST_CELLS:,} cells"
_CLEAR = "Delete the values that lie far outside its table, or split it"


class Date(str):
    """A cell that holds a date, which a spreadsheet may have made of other text."""


class Table(Struct, frozen=True):
    """A sheet, a delimited file, or a part of a document. Each call of `rows` starts afresh."""

    path: Path
    rows: Callable[[], Iterator[Row]]
    # As in "sheet Terms" or "table 2". The only table of a file needs none.
    name: str = ""
    unit: Literal["row", "line", "paragraph"] = "row"
    separator: str = ""
    # Whether quotes enclose its cells, or are just text.
    quoted: bool = False
    hidden: bool = False
    # Its formatting says that the first row is a header, whatever the words in it.
    is_headed: bool = False
    # The name of its sheet, or the heading above it.
    title: str = ""

    @property
    def sheet(self) -> str:
        return self.name.removeprefix("sheet ") if self.name.startswith("sheet ") else ""

    def place(self, number: int) -> str:
        return f"{self.name}, {self.unit} {number}" if self.name else f"{self.unit} {number}"

    def location(self, number: int) -> str:
        return f"{self.path}, {self.place(number)}"

    def refuse_overflow(self, row: Row, width: int) -> None:
        """Cells past the last column mean that a separator in the text cut a cell in two."""
        number, cells = row
        if self.separator and any(cell.strip() for cell in cells[width:]):
            raise InputError(
                self.path,
                f"{len(cells)} cells in a table of {width} columns",
                f"Put quotes around a cell that holds {self.separator!r}, or name every column",
                self.place(number),
            )


def read_tables(path: Path) -> list[Table]:
    if path.suffix.lower() in WORKBOOKS:
        return read_sheets(path)
    return [read_delimited(path)]


def read_delimited(path: Path) -> Table:
    separator = _separator(list(islice(read_lines(path), _SAMPLE_LINES)))
    quoted = separator != "\t" or _quotes_its_cells(path)
    rows = partial(_delimited_rows, path, separator, quoted)
    return Table(path, rows, separator=separator, quoted=quoted)


def _separator(lines: list[str]) -> str:
    """The separator that gives the most rows, and of one width. On a tie, the rarer in prose."""
    if lines and (declared := re.match(r'"?sep=(.)', lines[0], re.IGNORECASE)):
        return declared[1]

    def even_rows(separator: str) -> int:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            for cells in csv.reader(lines, delimiter=separator):
                widths[len(cells)] += sum(map(bool, map(str.strip, cells))) > 1
        # Prose has no tabs, so rows of any width speak for them.
        even = widths.total() if separator == "\t" else max(widths.values(), default=0)
        return even + widths.total()

    def breaks_quotes(separator: str) -> bool:
        """A quoted cell of many lines has rows for any separator, but ends at its own."""
        try:
            list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error as error:
            return separator != "\t" and "expected after" in str(error)
        return False

    likely = sorted(_SEPARATORS, key=even_rows, reverse=True)
    return next((own for own in likely if even_rows(own) and not breaks_quotes(own)), likely[0])


def _quotes_its_cells(path: Path) -> bool:
    """Spreadsheets quote the cells of a TSV file. In one from a script, a quote is just text.

    Taken for a cell's, such a quote breaks the rules, or swallows the rest of its row.
    """
    try:
        return not any(
            "\t" in cell and ("\n" in cell or len(cells) == 1)
            for _, cells in _delimited_rows(path, "\t", quoted=True)
            for cell in cells
        )
    except InputError:
        return False


def _delimited_rows(path: Path, separator: str, quoted: bool) -> Iterator[Row]:
    rows = csv.reader(
        read_lines(path),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=separator != "\t",
        strict=True,
    )
    number = 0
    try:
        for number, cells in enumerate(rows, 1):
            yield number, cells
    except csv.Error as error:
        raise InputError(
            path,
            f"a quoted cell is not closed properly, or a cell is too long ({error})",
            'Close the quote, and write a quote inside a cell as ""',
            f"row {number + 1}",
        ) from None


def read_sheets(path: Path) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    refuse_oversized(path)
    tables = []
    try:
        with reading(path), path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
            can_merge = "content.xml" not in names_in(path)
            for about in book.sheets_metadata:
                if about.typ == SheetTypeEnum.WorkSheet:
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=can_merge)
                    _refuse_far_cells(path, about.name, sheet.end or (0, 0))
                    grid = [
                        list(map(_shown, row)) for row in sheet.to_python(skip_empty_area=False)
                    ]
                    _fill_down(grid, sheet.merged_cell_ranges if can_merge else [])
                    is_hidden = about.visible != SheetVisibleEnum.Visible
                    rows = partial(enumerate, grid, 1)
                    tables.append(
                        Table(path, rows, f"sheet {about.name}", hidden=is_hidden, title=about.name)
                    )
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise InputError(path, f"a sheet {_TOO_WIDE}", _CLEAR) from None
        raise InputError(
            path,
            f"this is no workbook, or it is damaged or has a password ({error})",
            "Open it in Excel and save it again as .xlsx, without a password",
        ) from None
    return tables


def _refuse_far_cells(path: Path, sheet: str, end: tuple[int, int]) -> None:
    rows, columns = end[0] + 1, end[1] + 1
    if rows * columns > _MOST_CELLS:
        problem = f"sheet {sheet} {_TOO_WIDE}, as far as row {rows:,} and column {columns:,}"
        raise InputError(path, problem, _CLEAR)


def _fill_down(
    grid: list[list[str]], merged: list[tuple[tuple[int, int], tuple[int, int]]]
) -> None:
    """A cell that is merged down over several rows belongs to each of them."""
    for (top, column), (bottom, _) in merged:
        for cells in grid[top + 1 : bottom + 1]:
            cells[column : column + 1] = grid[top][column : column + 1]


def _shown(value: object) -> str:
    match value:
        case str():
            return value
        case float():
            return f"{value:.15g}"
        case date():
            return Date(str(value).removesuffix(" 00:00:00"))
        case time():
            return _shown(timedelta(hours=value.hour, minutes=value.minute, seconds=value.second))
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    return str(value)
