"""The sheets of an Excel or OpenDocument workbook as tables of text."""

import re
import zipfile
from contextlib import suppress
from datetime import date, time, timedelta
from functools import partial
from pathlib import Path

from termqa_importers.archives import names_in, refuse_oversized
from termqa_importers.errors import InputError, reading
from termqa_importers.tables import Date, Table

_MOST_CELLS = 15_000_000
_TOO_WIDE = f"spans more than {_MOST_CELLS:,} cells"
_CLEAR = "Delete the values that lie far outside its table, or split it"
# The hidden sheet that has a report's format and settings.
OWN_SHEET = "termqa"
_LISTED = re.compile(rf"""sheet\s[^<>]*\bname=["']{OWN_SHEET}["']""".encode())


def read_sheets(path: Path) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    refuse_oversized(path)
    tables = []
    try:
        with reading(path), path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
            can_merge = "content.xml" not in names_in(path)
            for about in book.sheets_metadata:
                if about.typ != SheetTypeEnum.WorkSheet:
                    continue
                name, is_hidden = about.name, about.visible != SheetVisibleEnum.Visible
                sheet = book.get_sheet_by_name(name, load_merged_cells=can_merge)
                _refuse_far_cells(path, name, sheet.end or (0, 0))
                grid = [list(map(_shown, row)) for row in sheet.to_python(skip_empty_area=False)]
                _fill_down(grid, sheet.merged_cell_ranges if can_merge else [])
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


def _refuse_far_cells(path: Path, sheet: str, end: tuple[int, int]) -> None:
    rows, columns = end[0] + 1, end[1] + 1
    if rows * columns > _MOST_CELLS:
        problem = f"sheet {sheet} {_TOO_WIDE}, as far as row {rows:,} and column {columns:,}"
        raise InputError(path, problem, _CLEAR)


def _fill_down(
    grid: list[list[str]], merged: list[tuple[tuple[int, int], tuple[int, int]]]
) -> None:
    """Copy a cell that is merged down into each of its rows."""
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


def is_report(path: Path) -> bool:
    if path.suffix.lower() != ".xlsx":
        return False
    # What is wrong with any other file is for its reader to say.
    with suppress(Exception), path.open("rb") as file:
        return bool(_LISTED.search(zipfile.ZipFile(file).open("xl/workbook.xml").read(1_000_000)))
    return False
