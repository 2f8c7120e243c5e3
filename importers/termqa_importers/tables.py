"""A table as rows of text, whichever kind of file it is from."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from termqa_importers.errors import InputError

WORKBOOKS = frozenset({".xlsx", ".xlsm", ".xls", ".ods"})
TABLES = WORKBOOKS | {".csv", ".tsv", ".tab", ".txt"}
LONGEST_CELL = 32_767
# What a spreadsheet shows for a formula that fails, in the commoner languages of Excel.
ERROR_VALUE = re.compile(
    "#[¡¿]?(?:NAME|NOM|NOME|NOMBRE|NAAM|ИМЯ|VALUE|VALEUR|VALORE?|WERT|WAARDE|ЗНАЧ|REF|RIF|BEZUG|VERW"
    "|ССЫЛКА|DIV/0|ДЕЛ/0|NUM|ZAHL|NULL?|SPILL|CALC|ERROR)\\s?[!?]|#(?:N/[AD]|NV|Н/Д)|Err:5[0-9]{2}"
)

# The number that a spreadsheet shows, and the cells.
Row = tuple[int, list[str]]
# A cell's row and column, which count from 0.
Place = tuple[int, int]


class Date(str):
    """A cell that holds a date, which a spreadsheet may have made of other text."""


class Formula(str):
    """A cell that holds a formula, whose value the program that wrote it did not work out."""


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
    # Of a delimited file.
    encoding: str = ""

    @property
    def sheet(self) -> str:
        return self.name.removeprefix("sheet ") if self.name.startswith("sheet ") else ""

    def place(self, number: int) -> str:
        return f"{self.name}, {self.unit} {number}" if self.name else f"{self.unit} {number}"

    def location(self, number: int) -> str:
        return f"{self.path}, {self.place(number)}"

    def refuse_overflow(self, row: Row, width: int) -> None:
        """Reject cells past the last column: a separator in the text has cut one in two."""
        number, cells = row
        if self.separator and any(cell.strip() for cell in cells[width:]):
            raise InputError(
                self.path,
                f"{len(cells)} cells in a table of {width} columns",
                f"Put quotes around a cell that holds {self.separator!r}, or name every column",
                self.place(number),
            )


def column_letters(index: int) -> str:
    """Name a column as a spreadsheet does: 0 is A."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def is_percent_format(code: str) -> bool:
    """Whether Excel's number format shows hundredths. A quoted or escaped % is only a sign."""
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", code)


def has_several(cells: list[str]) -> bool:
    """Whether more than one cell has text."""
    return sum(map(bool, map(str.strip, cells))) > 1
