"""Text in the sheets that XlsxWriter writes: as nothing but text, and with room to be read."""

from collections.abc import Sequence
from typing import Any

_LINE = 15
_HIGHEST = 409


def write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    # XlsxWriter would take this for its own markup.
    if text.startswith("<r>") and text.endswith("</r>"):
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    elif text:
        sheet.write_string(row, column, text, style)
    else:
        sheet.write_blank(row, column, None, style)


def row_height(row: Sequence[object], columns: Sequence[int]) -> int:
    """Fit a row to its text, as not every spreadsheet does. `columns` are widths."""
    lines = 1
    for value, column in zip(row, columns, strict=True):
        if isinstance(value, str) and (len(value) + 1 >= column or "\n" in value):
            widths = (len(line) if line < "\u2e80" else 2 * len(line) for line in value.split("\n"))
            lines = max(lines, sum(1 + (width + width // 10) // column for width in widths))
    return min(_HIGHEST, _LINE * lines + 2)
