"""The sheets of an Excel or OpenDocument workbook as tables of text."""

import re
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, time, timedelta
from functools import cache, partial
from itertools import chain, product
from pathlib import Path
from typing import TYPE_CHECKING

from termqa_importers.archives import names_in, refuse_oversized, refuse_unpacking
from termqa_importers.errors import InputError, reading
from termqa_importers.tables import Date, Formula, Place, Table
from termqa_importers.xls_cells import OldWorkbook, is_old_workbook

if TYPE_CHECKING:
    from termqa_importers.ods_cells import Layout

_MOST_CELLS = 15_000_000
_TOO_WIDE = f"spans more than {_MOST_CELLS:,} cells"
_CLEAR = "Delete the values that lie far outside its table, or split it"
# The hidden sheet that has a report's format and settings.
OWN_SHEET = "termqa"
# What a report that is a web page has near its start.
OWN_PAGE = '<meta name="generator" content="termqa report">'
PAGE_SUFFIXES = (".html", ".htm")
_LISTED = re.compile(rf"""sheet\s[^<>]*\bname=["']{OWN_SHEET}["']""".encode())


def read_sheets(path: Path, with_faults: bool = False) -> list[Table]:
    """Read each sheet. An error value or a formula with no value is empty, unless `with_faults`."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    refuse_oversized(path)
    layouts = _open_document_layouts(path)
    # These read the whole file again, so only once, and only if a sheet needs them.
    percentages = cache(lambda: _percentages(path, layouts))
    faults = cache(lambda: _faults(path, layouts))
    tables = []
    try:
        with reading(path), path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
            for about in book.sheets_metadata:
                if about.typ != SheetTypeEnum.WorkSheet:
                    continue
                name, is_hidden = about.name, about.visible != SheetVisibleEnum.Visible
                layout = None if layouts is None else layouts[name]
                sheet = book.get_sheet_by_name(name, load_merged_cells=not layout)
                _refuse_far_cells(path, name, sheet.end or (0, 0))
                values = sheet.to_python(skip_empty_area=False, preserve_errors=with_faults)
                grid = [list(map(_shown, row)) for row in values]
                if not {int, float}.isdisjoint(map(type, chain.from_iterable(values))):
                    _show_percentages(grid, values, percentages().get(name, ()))
                if with_faults:
                    _add_faults(grid, path, name, faults().get(name, {}))
                _fill_down(grid, layout.merged if layout else sheet.merged_cell_ranges)
                rows = partial(enumerate, grid, 1)
                tables.append(Table(path, rows, f"sheet {name}", hidden=is_hidden, title=name))
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise InputError(path, f"a sheet {_TOO_WIDE}", _CLEAR) from None
        raise InputError(
            path,
            f"this is no workbook, or it is damaged or has a password ({error})",
            "Open it in Excel and save it again as .xlsx, without a password",
        ) from None
    return tables


def _open_document_layouts(path: Path) -> "dict[str, Layout] | None":
    """Survey an .ods file before it is loaded: a few bytes can repeat a cell a billion times."""
    if "content.xml" not in names_in(path):
        return None
    # lxml takes a while to load.
    from termqa_importers.ods_cells import layouts_in

    layouts = layouts_in(path)
    for name, layout in layouts.items():
        _refuse_far_cells(path, name, (layout.rows - 1, layout.columns - 1))
    # All its sheets are loaded at once.
    if sum(layout.rows * layout.columns for layout in layouts.values()) > _MOST_CELLS:
        raise InputError(path, f"the workbook {_TOO_WIDE}", _CLEAR)
    refuse_unpacking(path, sum(layout.characters for layout in layouts.values()))
    return layouts


def _percentages(path: Path, layouts: "dict[str, Layout] | None") -> dict[str, list[Place]]:
    from termqa_importers.xlsx_cells import WORKBOOK_PART, percentages

    if layouts is not None:
        return {
            name: [place for area in layout.percentages for place in product(*area)]
            for name, layout in layouts.items()
        }
    if is_old_workbook(path):
        return OldWorkbook(path).percentages()
    return percentages(path) if WORKBOOK_PART in names_in(path) else {}


def _show_percentages(
    grid: list[list[str]], values: Sequence[Sequence[object]], places: Iterable[Place]
) -> None:
    """Give back the 5% that was typed, which a spreadsheet stores as 0.05."""
    for row, column in places:
        with suppress(IndexError):
            if isinstance(value := values[row][column], int | float):
                grid[row][column] = f"{100 * value:.13g}%"


def _faults(path: Path, layouts: "dict[str, Layout] | None") -> dict[str, dict[Place, str]]:
    from termqa_importers.xlsx_cells import WORKBOOK_PART, faulty_cells

    if layouts is not None:
        return {
            name: {p: text for rows, columns, text in layout.faults for p in product(rows, columns)}
            for name, layout in layouts.items()
        }
    return faulty_cells(path) if WORKBOOK_PART in names_in(path) else {}


def _add_faults(grid: list[list[str]], path: Path, sheet: str, faults: dict[Place, str]) -> None:
    for (row, column), text in faults.items():
        _refuse_far_cells(path, sheet, (row, column))
        grid += ([] for _ in range(row + 1 - len(grid)))
        grid[row] += [""] * (column + 1 - len(grid[row]))
        grid[row][column] = Formula(text) if text.startswith("=") else text


def _refuse_far_cells(path: Path, sheet: str, end: Place) -> None:
    rows, columns = end[0] + 1, end[1] + 1
    if rows * columns > _MOST_CELLS:
        problem = f"sheet {sheet} {_TOO_WIDE}, as far as row {rows:,} and column {columns:,}"
        raise InputError(path, problem, _CLEAR)


def _fill_down(grid: list[list[str]], merged: list[tuple[Place, Place]]) -> None:
    """Copy a cell that is merged down into each of its rows."""
    for (top, column), (bottom, _) in merged:
        for cells in grid[top + 1 : bottom + 1]:
            if column < min(len(cells), len(grid[top])):
                cells[column] = grid[top][column]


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
    # An error value has its text there.
    return str(getattr(value, "value", value))


def is_report(path: Path) -> bool:
    if path.suffix.lower() in PAGE_SUFFIXES:
        with suppress(OSError), path.open("rb") as file:
            return OWN_PAGE.encode() in file.read(200)
    if path.suffix.lower() != ".xlsx":
        return False
    # What is wrong with any other file is for its reader to say.
    with suppress(Exception), path.open("rb") as file:
        return bool(_LISTED.search(zipfile.ZipFile(file).open("xl/workbook.xml").read(1_000_000)))
    return False
