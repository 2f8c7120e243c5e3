"""The formatting of an old .xls workbook's cells, which a reader of values leaves out."""

import io
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from termqa_importers.errors import InputError, reading
from termqa_importers.tables import Place, is_percent_format

_SIGNATURE = b"\xd0\xcf\x11\xe0"


class OldWorkbook:
    def __init__(self, path: Path) -> None:
        import xlrd

        with reading(path):
            content = path.read_bytes()
        try:
            self._book = xlrd.open_workbook(
                file_contents=content,
                logfile=io.StringIO(),
                formatting_info=True,
                ragged_rows=True,
                ignore_workbook_corruption=True,
            )
        # The library meets damage with errors of all kinds.
        except Exception:
            cure = "Open it in Excel and save it as .xlsx"
            raise InputError(path, "the formatting of its cells is damaged", cure) from None

    def percentages(self) -> dict[str, list[Place]]:
        return {sheet: list(self._percentages(sheet)) for sheet in self._book.sheet_names()}

    def _percentages(self, sheet: str) -> Iterator[Place]:
        for place, cell in self._cells(sheet):
            shown_as = self._book.format_map.get(self._book.xf_list[cell.xf_index].format_key)
            if shown_as and is_percent_format(shown_as.format_str or ""):
                yield place

    def runs(self, sheet: str) -> Iterator[tuple[Place, list[tuple[str, bool]]]]:
        """Cut each cell where its font changes, and say whether each part is struck out."""
        changes = self._book.sheet_by_name(sheet).rich_text_runlist_map
        for place, cell in self._cells(sheet):
            text, font = str(cell.value), self._book.xf_list[cell.xf_index].font_index
            starts = pairwise([(0, font), *changes.get(place, ()), (len(text), font)])
            runs = ((text[start:end], self._book.font_list[n]) for (start, n), (end, _) in starts)
            yield place, [(words, bool(font.struck_out)) for words, font in runs if words]

    def _cells(self, sheet: str) -> Iterator[tuple[Place, Any]]:
        for row, cells in enumerate(self._book.sheet_by_name(sheet).get_rows()):
            yield from (((row, n), cell) for n, cell in enumerate(cells) if cell.value != "")


def is_old_workbook(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return file.read(len(_SIGNATURE)) == _SIGNATURE
