"""The cells of an .xlsx sheet as its XML has them, with what a reader of values leaves out."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from termqa_importers.archives import unzipped
from termqa_importers.errors import InputError
from termqa_importers.tables import Place, is_percent_format
from termqa_importers.xml_files import Element, attributes_of, name_of, stream

WORKBOOK_PART = "xl/workbook.xml"
STRINGS_PART = "xl/sharedStrings.xml"
STYLES_PART = "xl/styles.xml"
CURE = "Open it in Excel and save it again"
FORMULA = re.compile(rb"[<:]f[\s/>]")
# The built-in formats 0% and 0.00%.
_PERCENT_FORMATS = ("9", "10")
_ERROR_TYPE = re.compile(rb"""t\s*=\s*["']e["']""")


def faulty_cells(path: Path) -> dict[str, dict[Place, str]]:
    """By sheet, find the cells that only read as empty: an error, or a formula with no value."""
    with unzipped(path, damaged) as archive:
        return {
            sheet: dict(_faults(placed_cells(path, content)))
            for sheet, part in sheet_parts(path, archive).items()
            if FORMULA.search(content := part_of(archive, part)) or _ERROR_TYPE.search(content)
        }


def _faults(cells: Iterator[tuple[Place, Element]]) -> Iterator[tuple[Place, str]]:
    for place, cell in cells:
        kind, value = cell.get("t"), next(cell.iterchildren("{*}v"), None)
        if value is not None and value.text:
            if kind == "e":
                yield place, value.text
        # A formula's value may be the empty text.
        elif (value is None or kind != "str") and (formula := cell.find("{*}f")) is not None:
            yield place, f"={formula.text or ''}"


def percentages(path: Path) -> dict[str, list[Place]]:
    """By sheet, find the cells whose number is shown as a percentage."""
    formats, styles = set(_PERCENT_FORMATS), set()
    with unzipped(path, damaged) as archive:
        for group in elements_in(path, part_of(archive, STYLES_PART), "numFmts", "cellXfs"):
            if name_of(group) == "numFmts":
                fitting = (own for own in group if is_percent_format(own.get("formatCode", "")))
                formats |= {own.get("numFmtId", "") for own in fitting}
            else:
                styles = {str(n) for n, xf in enumerate(group) if xf.get("numFmtId") in formats}
        return {
            sheet: [place for place, cell in cells if cell.get("s", "0") in styles]
            for sheet, part in (sheet_parts(path, archive).items() if styles else ())
            if (cells := placed_cells(path, part_of(archive, part)))
        }


def damaged(path: Path) -> InputError:
    return InputError(path, "the workbook is damaged, or has a password", CURE)


def part_of(archive: zipfile.ZipFile, name: str) -> bytes:
    try:
        return archive.read(name)
    except KeyError:
        return b""


def elements_in(path: Path, xml: bytes, *names: str) -> Iterator[Element]:
    return stream(path, io.BytesIO(xml), names, CURE) if xml else iter(())


def placed_cells(path: Path, sheet_xml: bytes) -> Iterator[tuple[Place, Element]]:
    number = 0
    for row in elements_in(path, sheet_xml, "row"):
        number = int(row.get("r") or number + 1)
        for column, cell in cells_by_column(row).items():
            yield (number - 1, column), cell


def sheet_parts(path: Path, archive: zipfile.ZipFile) -> dict[str, str]:
    """Map each sheet's name to its part of the zip."""

    def listed(part: str, name: str) -> list[dict[str, str]]:
        if part not in archive.namelist():
            raise damaged(path)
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
