"""Writes a table as a sheet, or as several if it has more rows than one holds."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from termqa.findings import Span
from termqa.reporting.cells import shown
from termqa.reporting.tables import Table, Value
from termqa_importers.sheet_text import row_height, write_text

# XlsxWriter has no types of its own.
Book: TypeAlias = Any
Sheet: TypeAlias = Any
# The words to highlight in a row, by column: where they are, and in which colour.
Highlights = Callable[[int], dict[int, tuple[Span | None, str]]]

MOST_ROWS = 1_048_575
DARK = "#1F3864"


class Styles:
    def __init__(self, book: Book) -> None:
        ruled = {"valign": "top", "border": 1, "border_color": "#D9D9D9"}
        self.heading = book.add_format(
            {
                "bold": True,
                "font_color": "white",
                "bg_color": DARK,
                "text_wrap": True,
                "valign": "top",
            }
        )
        # As text, a cell keeps what is typed into it, a leading = too.
        self.text = book.add_format(ruled | {"text_wrap": True, "num_format": "@"})
        self.typed = book.add_format({"num_format": "@"})
        self.entry = book.add_format(
            ruled | {"text_wrap": True, "num_format": "@", "bg_color": "#FFF9E5"}
        )
        number = ruled | {"align": "right", "indent": 1}
        self.count = book.add_format(number | {"num_format": "#,##0"})
        self.decimal = book.add_format(number | {"num_format": "0.0###"})
        colours = {"source": "#1B6E34", "error": "#C00000", "warning": "#B45F06", "note": "#1155CC"}
        self.marks = {
            name: book.add_format({"bold": True, "underline": True, "font_color": colour})
            for name, colour in colours.items()
        }


def add_sheets(
    book: Book, styles: Styles, table: Table, highlights: Highlights | None = None, empty: str = ""
) -> Iterator[tuple[Sheet, range]]:
    """Each sheet, with the rows of the table that it has."""
    widths = [column.width for column in table.columns]
    for start in range(0, max(1, len(table.rows)), MOST_ROWS):
        name = f"{table.name} {start // MOST_ROWS + 1}" if start else table.name
        sheet = book.add_worksheet(name)
        rows = range(start, min(start + MOST_ROWS, len(table.rows)))
        for index, column in enumerate(table.columns):
            sheet.set_column(index, index, column.width)
            sheet.write_string(0, index, shown(column.heading), styles.heading)
        sheet.set_row(0, row_height([f"{column.heading}   " for column in table.columns], widths))
        for number, index in enumerate(rows, 1):
            marks = highlights(index) if highlights else {}
            write_row(sheet, styles, number, table.rows[index], marks)
            sheet.set_row(number, row_height(table.rows[index], widths))
        if not rows:
            sheet.write_string(1, 0, empty)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, max(1, len(rows)), len(table.columns) - 1)
        sheet.repeat_rows(0)
        sheet.ignore_errors({"number_stored_as_text": "A:Z"})
        set_up_printing(sheet)
        yield sheet, rows


def set_up_printing(sheet: Sheet) -> None:
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.set_margins(0.4, 0.4, 0.5, 0.6)
    sheet.set_footer("&L&A&R&P / &N")


def write_row(
    sheet: Sheet,
    styles: Styles,
    number: int,
    row: Sequence[Value],
    highlights: dict[int, tuple[Span | None, str]],
) -> None:
    for index, value in enumerate(row):
        if isinstance(value, str):
            span, colour = highlights.get(index, (None, ""))
            _write_text(sheet, styles, number, index, shown(value), span, colour)
        elif value is None:
            sheet.write_blank(number, index, None, styles.text)
        else:
            style = styles.decimal if isinstance(value, float) else styles.count
            sheet.write_number(number, index, value, style)


def _write_text(
    sheet: Sheet, styles: Styles, row: int, column: int, text: str, span: Span | None, colour: str
) -> None:
    if span and span[0] < span[1] <= len(text) and len(text) > 1:
        before, words, after = text[: span[0]], text[span[0] : span[1]], text[span[1] :]
        mark = styles.marks[colour]
        # A rich text has at least two parts.
        marked = [mark, words] if before or after else [mark, words[0], mark, words[1:]]
        sheet.write_rich_string(row, column, *filter(None, [before, *marked, after]), styles.text)
    else:
        write_text(sheet, row, column, text, styles.text)
