"""The sheets of labels and values: the report's first page with its charts, and the statistics."""

from collections.abc import Sequence

from termqa.reporting.cells import VERDICT_COLOURS, shown
from termqa.reporting.sheets import DARK, HEADING, STYLES, Book, Sheet, set_up_printing
from termqa.reporting.summary import TITLE, FirstPage
from termqa.reporting.tables import Table, Value
from termqa.reporting.term_statistics import Chart
from termqa_importers.sheet_text import row_height, write_text

STATISTICS = "Statistics"
_WIDTHS = (44, 16, 16, 16)
_LAST = len(_WIDTHS) - 1
_COLOURS = (DARK, "#E08E2B", "#5B9BD5", "#70AD47")
# In pixels. With less room for a bar than its label needs, LibreOffice leaves labels out.
_CHART_WIDTH, _BAR, _CHART_MARGINS, _ROW = 660, 21, 70, 20


class SectionSheet:
    """A sheet that is written from the top down."""

    def __init__(self, book: Book, name: str) -> None:
        self._workbook, self._row = book.workbook, 0
        self._sheet: Sheet = book.workbook.add_worksheet(name)
        self._styles = {name: book.workbook.add_format(style) for name, style in STYLES.items()}
        self._heading = book.workbook.add_format(HEADING)
        self._over_numbers = book.workbook.add_format(HEADING | {"align": "right", "indent": 1})
        self._sheet.hide_gridlines(2)
        for column, width in enumerate(_WIDTHS):
            self._sheet.set_column(column, column, width)
        self._sheet.ignore_errors({"number_stored_as_text": "A:Z"})
        set_up_printing(self._sheet)

    def add_first_page(self, page: FirstPage, has_charts: bool) -> None:
        self._add_line(TITLE, 30, {"bold": True, "font_size": 18, "font_color": DARK})
        ink, paper = VERDICT_COLOURS[page.verdict]
        banner = {"font_color": ink, "bg_color": paper, "indent": 1, "text_wrap": True}
        self._add_line(page.verdict.capitalize(), 28, banner | {"bold": True, "font_size": 16})
        self._add_line(page.reasons, 6 + row_height([page.reasons], [sum(_WIDTHS)]), banner)
        self._row += 1
        for section in page.sections[:-1]:
            self.add_section(section)
        # On paper, the settings share the next page with the charts.
        self._sheet.set_h_pagebreaks([self._row] if has_charts else [])
        self.add_section(page.sections[-1])

    def _add_line(self, text: str, height: int, style: dict[str, object]) -> None:
        look = self._workbook.add_format(style | {"valign": "vcenter"})
        self._sheet.merge_range(self._row, 0, self._row, _LAST, text, look)
        self._sheet.set_row(self._row, height)
        self._row += 1

    def add_section(self, table: Table) -> int:
        """Write a table under its headings, and return the number of its first row."""
        sheet, top = self._sheet, self._row
        for column, heading in enumerate(
            [*table.headings, *[""] * (len(_WIDTHS) - len(table.columns))]
        ):
            write_text(
                sheet, top, column, shown(heading), self._over_numbers if column else self._heading
            )
        sheet.set_row(top, row_height(table.headings[:1], _WIDTHS[:1]))
        for row, (label, *values) in enumerate(table.rows, top + 1):
            if len(values) == 1:
                sheet.merge_range(row, 1, row, _LAST, "", self._styles["text"])
            for column, value in enumerate([label, *values]):
                self._write(row, column, value)
            sheet.set_row(row, row_height([label, values[0]], [_WIDTHS[0], sum(_WIDTHS[1:])]))
        self._row += len(table.rows) + 2
        return top + 1

    def _write(self, row: int, column: int, value: Value) -> None:
        if isinstance(value, int | float):
            style = self._styles["decimal" if isinstance(value, float) else "count"]
            self._sheet.write_number(row, column, value, style)
        else:
            write_text(self._sheet, row, column, shown(str(value or "")), self._styles["text"])

    def add_charts(self, charts: Sequence[tuple[Chart, int]]) -> None:
        """Draw charts. Each comes with its first row in the statistics."""
        for chart, top in charts:
            table, bottom = chart.table, top + len(chart.table.rows) - 1
            drawn, series = self._workbook.add_chart({"type": "bar"}), len(table.columns) - 1
            for column in range(1, series + 1):
                drawn.add_series(
                    {
                        "name": [STATISTICS, top - 1, column],
                        "categories": [STATISTICS, top, 0, bottom, 0],
                        "values": [STATISTICS, top, column, bottom, column],
                        "fill": {"color": _COLOURS[(column - 1) % len(_COLOURS)]},
                        "data_labels": {"value": True, "font": {"size": 8}},
                        "gap": 50,
                    }
                )
            drawn.set_title({"name": table.name, "name_font": {"size": 12}})
            drawn.set_legend({"position": "bottom", "none": series < 2})
            drawn.set_y_axis({"reverse": True, "interval_unit": 1, "num_font": {"size": 9}})
            # Room is left for the number at the end of a full bar.
            scale = {"min": 0, "max": 108 if chart.is_percent else None}
            drawn.set_x_axis(scale | {"visible": False, "major_gridlines": {"visible": False}})
            height = _CHART_MARGINS + _BAR * len(table.rows) * (series + 1) // 2
            drawn.set_size({"width": _CHART_WIDTH, "height": height})
            self._sheet.insert_chart(self._row, 0, drawn, {"description": table.name})
            self._row += height // _ROW + 1
