"""The cells of an .xlsx sheet as its XML has them, with what a reader of values leaves out."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from termqa_importers.archives import names_in, unzipped
from termqa_importers.errors import InputError
from termqa_importers.xml_files import Element, attributes_of, stream

WORKBOOK_PART = "xl/workbook.xml"
CURE = "Open it in Excel and save it again"
FORMULA = re.compile(rb"[<:]f[\s/>]")
_ERROR_TYPE = re.compile(rb"""t\s*=\s*["']e["']""")


def faulty_cells(path: Path, sheet: str) -> dict[tuple[int, int], str]:
    """Find the cells that only read as empty: an error value, or a formula with no value.

    Rows and columns count from 0. A workbook that is not an .xlsx has none.
    """
    if WORKBOOK_PART not in names_in(path):
        return {}
    with unzipped(path, _damaged) as archive:
        part = sheet_parts(path, archive).get(sheet, "")
        content = archive.read(part) if part in archive.namelist() else b""
        if not (FORMULA.search(content) or _ERROR_TYPE.search(content)):
            return {}
        return dict(_faults(stream(path, io.BytesIO(content), ["row"], CURE)))


def _damaged(path: Path) -> InputError:
    return InputError(path, "the workbook is damaged, or has a password", CURE)


def _faults(rows: Iterator[Element]) -> Iterator[tuple[tuple[int, int], str]]:
    number = 0
    for row in rows:
        number = int(row.get("r") or number + 1)
        for column, cell in cells_by_column(row).items():
            kind, value = cell.get("t"), next(cell.iterchildren("{*}v"), None)
            if value is not None and value.text:
                if kind == "e":
                    yield (number - 1, column), value.text
            # A formula's value may be the empty text.
            elif (value is None or kind != "str") and (formula := cell.find("{*}f")) is not None:
                yield (number - 1, column), f"={formula.text or ''}"


def sheet_parts(path: Path, archive: zipfile.ZipFile) -> dict[str, str]:
    """Map each sheet's name to its part of the zip."""

    def listed(part: str, name: str) -> list[dict[str, str]]:
        if part not in archive.namelist():
            raise _damaged(path)
        with archive.open(part) as file:
            return list(map(attributes_of, stream(path, file, [name], CURE)))

    links = listed("xl/_rels/workbook.xml.rels", "Relationship")
    parts = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    return {
        sheet.get("name", ""): posixpath.normpath(parts[sheet.get("id")]).lstrip("/")
        for sheet in listed(WORKBOOK_PART, "sheet")
        if sheet.get("id") in parts
    }


def cells_by_column(row: Element) -> dict[int, Element]:
    cells, index = {}, -1
    for cell in row.iterchildren("{*}c"):
        letters = cell.get("r", "").rstrip("0123456789").upper()
        index = column_index(letters) if letters else index + 1
        cells[index] = cell
    return cells


@lru_cache(1000)
def column_index(letters: str) -> int:
    return sum(26**power * (ord(letter) - 64) for power, letter in enumerate(letters[::-1])) - 1
