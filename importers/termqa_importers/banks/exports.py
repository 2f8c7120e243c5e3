"""Writes settled entries as Excel, CSV or TBX, each of which reads back unchanged."""

import csv
import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import get_args

from termqa_importers.banks import settled
from termqa_importers.banks.formats import read_bank
from termqa_importers.banks.tbx_export import as_tbx
from termqa_importers.errors import InputError
from termqa_importers.records import Category, Entry, Languages
from termqa_importers.saving import write_with_backup
from termqa_importers.sheet_text import row_height, write_text
from termqa_importers.tables import LONGEST_CELL

_WIDTHS = (34, 34, 22, 10, 40, 17, 9, 50, 20, 15, 36, 6, 7)


def export_bank(path: Path, entries: Sequence[Entry], languages: Languages) -> Path | None:
    """Only an earlier export is replaced, and its backup is returned, as it may hold edits."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(path, "termqa cannot write this kind of file", "Use .xlsx, .csv or .tbx")
    if path.exists() and not _is_export(path):
        problem = "this file exists, and is not an export of termqa's"
        raise InputError(path, problem, "Choose another name for --out")
    return write_with_backup(path, _FORMATS[path.suffix.lower()](entries, languages))


def _is_export(path: Path) -> bool:
    with suppress(InputError):
        entries = read_bank(path, Languages(), Languages()).entries
        return any(entry.settled and entry.settled.order for entry in entries)
    return path.is_file() and not path.stat().st_size


def _as_csv(entries: Sequence[Entry], languages: Languages) -> bytes:
    text = io.StringIO()
    rows = (map(settled.guarded, settled.as_row(entry)) for entry in entries)
    csv.writer(text).writerows([settled.headings(languages), *rows])
    # Excel takes a CSV file for UTF-8 only if it has the byte order mark.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_workbook(entries: Sequence[Entry], languages: Languages) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "bg_color": "#DDE5F0", "bottom": 1})
        text = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
        for category in get_args(Category):
            sheet = book.add_worksheet(category)
            own = [e for e in entries if e.settled and e.settled.category == category]
            for column, width in enumerate(_WIDTHS):
                sheet.set_column(column, column, width, text)
            sheet.write_row(0, 0, settled.headings(languages), heading)
            for row, entry in enumerate(own, 1):
                cells = settled.as_row(entry)
                for column, cell in enumerate(cells):
                    if len(cell) > LONGEST_CELL:
                        problem = f"an Excel cell holds only {LONGEST_CELL:,} characters"
                        raise InputError(entry.location, problem, "Export to .csv or .tbx")
                    write_text(sheet, row, column, cell.encode(errors="replace").decode(), text)
                sheet.set_row(row, row_height(cells, _WIDTHS))
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(own), len(_WIDTHS) - 1)
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
            sheet.repeat_rows(0)
    return file.getvalue()


_FORMATS: dict[str, Callable[[Sequence[Entry], Languages], bytes]] = {
    ".xlsx": _as_workbook,
    ".csv": _as_csv,
    ".tbx": as_tbx,
}
