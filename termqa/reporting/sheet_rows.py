"""A table's rows as a sheet's XML. XlsxWriter takes ten times as long over a large report."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from operator import getitem
from typing import Literal

from xlsxwriter.utility import xl_col_to_name

from termqa.reporting.cells import MARK_COLOURS, is_right_to_left, runs, shown
from termqa.reporting.tables import Column, Text, Value
from termqa_importers.sheet_text import row_height

StyleName = Literal["text", "right to left", "entry", "count", "decimal"]

# A spreadsheet would read this as the character with that number.
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_FONT = '<rFont val="Calibri"/><family val="2"/>'
_MARKED = {
    name: f'<rPr><b/><u/><sz val="11"/><color rgb="FF{colour[1:]}"/>{_FONT}</rPr>'
    for name, colour in MARK_COLOURS.items()
}


class RowWriter:
    """Writes the rows of a workbook's sheets, and gathers the `strings` that they share.

    `styles` are the workbook's numbers for them, and it has `known` strings already.
    """

    def __init__(self, styles: Mapping[StyleName, int], known: int) -> None:
        self._styles, self._known = styles, known
        self.strings: list[str] = []

    def rows(self, columns: Sequence[Column], rows: Sequence[Sequence[Value]]) -> Iterator[str]:
        """Write the rows that follow a sheet's heading."""
        cells = "".join(f'<c r="{xl_col_to_name(n)}{{0}}"{{{n + 2}}}' for n in range(len(columns)))
        template = f'<row r="{{0}}" ht="{{1}}" customHeight="1">{cells}</row>'
        written = [_Cells(column, self._cell) for column in columns]
        for number, row in enumerate(rows, 2):
            ends, heights = zip(*map(getitem, written, row), strict=True)
            yield template.format(str(number), max(heights), *ends)

    def _cell(self, value: Value, column: Column) -> tuple[str, int]:
        """The end of a cell's element, and the height that it needs."""
        if isinstance(value, int | float):
            style = self._styles["decimal" if isinstance(value, float) else "count"]
            return f' s="{style}"><v>{value}</v></c>', 0
        text = shown(str(value or ""))
        # A column's width counts digits, which are broader than most letters.
        height = row_height([text], [column.width + column.width // 10])
        if not text:
            return f' s="{self._styles["entry" if column.is_entry else "text"]}"/>', height
        language, markup = "", ""
        if isinstance(value, Text):
            language, markup = value.language, (value.spans and _highlighted(text, value)) or ""
        self.strings.append(f"<si>{markup or _plain(text)}</si>")
        style = self._styles["right to left" if is_right_to_left(text, language) else "text"]
        return f' s="{style}" t="s"><v>{self._known + len(self.strings) - 1}</v></c>', height


class _Cells(dict[Value, tuple[str, int]]):
    """The cells of one column, each written once."""

    def __init__(self, column: Column, write: Callable[[Value, Column], tuple[str, int]]) -> None:
        self._column, self._write = column, write

    def __missing__(self, value: Value) -> tuple[str, int]:
        self[value] = cell = self._write(value, self._column)
        return cell


def _highlighted(text: str, value: Text) -> str:
    marked = _MARKED[value.mark]
    return "".join(
        [
            f"<r>{marked if is_marked else ''}{_plain(words)}</r>"
            for words, is_marked in runs(text, value.spans)
        ]
    )


def _plain(text: str) -> str:
    text = _LIKE_AN_ESCAPE.sub("_x005F_", text) if "_x" in text else text
    return f'<t xml:space="preserve">{escape(text, quote=False)}</t>'
