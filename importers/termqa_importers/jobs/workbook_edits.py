"""Writes new translations into a sheet of an .xlsx workbook."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from msgspec import Struct

from termqa_importers.archives import names_in, with_part
from termqa_importers.jobs.ods_edits import rewrite_ods
from termqa_importers.jobs.offsets import split_like
from termqa_importers.ods_cells import CONTENT_PART
from termqa_importers.patches import Edits, Patch, RefusalError
from termqa_importers.tables import LONGEST_CELL, Table, column_letters
from termqa_importers.xlsx_cells import (
    CURE,
    FORMULA,
    STRINGS_PART,
    WORKBOOK_PART,
    cells_by_column,
    column_index,
    part_of,
    sheet_parts,
)
from termqa_importers.xml_files import Element, encoding_in, name_of, stream
from termqa_importers.xml_patches import Located, RawXml, escaped, located, xml_patched

# The text and the formatting of each run of a cell.
_Runs = list[tuple[str, str]]

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):([A-Z]+)(\d+)"')
# Excel demands its order of the elements in a workbook.
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")
# Excel writes what XML cannot hold as _x001B_, and so has to escape text that looks like that.
_TO_ESCAPE = re.compile("_(?=x[0-9a-fA-F]{4}_)|[\x00-\x08\x0b-\x1f]")
_VALUE_ATTRIBUTES = re.compile(r"""\s(?:t|cm|vm)\s*=\s*(?:"[^"]*"|'[^']*')""")


class _Book(Struct, frozen=True):
    """What no edit changes: each sheet's part of the zip, and the formatted shared strings."""

    parts: dict[str, str]
    strings: dict[str, _Runs]
    has_formulas: bool


class WorkbookEditor:
    """Rewrites the sheets of one workbook in turn, and reads what they share only once."""

    def __init__(self) -> None:
        self._book: _Book | None = None

    def rewrite(
        self, table: Table, column: int, positions: Mapping[int, int], content: bytes, edits: Edits
    ) -> bytes:
        if not self._book:
            if CONTENT_PART in (names := names_in(table.path)):
                return rewrite_ods(table, column, positions, content, edits)
            if WORKBOOK_PART not in names:
                raise RefusalError("an .xls file cannot be changed safely; save it as .xlsx")
            self._book = _book_in(table.path, content)
        return _rewrite_sheet(self._book, table, column, positions, content, edits)


def _book_in(path: Path, content: bytes) -> _Book:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = sheet_parts(path, archive)
        has_formulas = any(FORMULA.search(part_of(archive, part)) for part in parts.values())
        return _Book(parts, _formatted_strings(path, archive), has_formulas)


def _rewrite_sheet(
    book: _Book,
    table: Table,
    column: int,
    positions: Mapping[int, int],
    content: bytes,
    edits: Edits,
) -> bytes:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        sheet = archive.read(book.parts[table.sheet])
    merged = [_corners(area) for area in _MERGED.findall(sheet)]
    style = _column_style(table.path, sheet, column)

    def patches(rows: Located) -> Iterator[Patch]:
        number = 0
        for row, raw in rows:
            number = int(row.get("r") or number + 1)
            if number in positions:
                with edits.trying(positions[number]) as new:
                    if any(_is_shared(number, column, *area) for area in merged):
                        raise RefusalError("its cell is merged with another")
                    yield _patch(row, number, column, new, raw, book.strings, style)

    change = partial(xml_patched, table.path, names=["row"], patches=patches)
    content = with_part(content, book.parts[table.sheet], change)
    recalculate = partial(xml_patched, table.path, names=["workbook"], patches=_ask_to_recalculate)
    return with_part(content, WORKBOOK_PART, recalculate) if book.has_formulas else content


def _column_style(path: Path, sheet: bytes, column: int) -> str:
    first = next(stream(path, io.BytesIO(sheet), ["cols", "row"], CURE), None)
    for columns in () if first is None else first.iterchildren("{*}col"):
        if int(columns.get("min", 0)) <= column + 1 <= int(columns.get("max", 0)):
            return columns.get("style", "")
    return ""


def _ask_to_recalculate(workbooks: Located) -> Iterator[Patch]:
    """Have Excel work out every formula when it opens the file, and not show the stored result."""
    for workbook, raw in workbooks:
        if (settings := workbook.find("{*}calcPr")) is not None:
            yield raw.setting(settings, "fullCalcOnLoad", "1")
        else:
            last = [child for child in workbook if name_of(child) in _BEFORE_CALCULATION][-1]
            yield raw.following(last, f'<{raw.span(last).prefix}calcPr fullCalcOnLoad="1"/>')


def _formatted_strings(path: Path, archive: zipfile.ZipFile) -> dict[str, _Runs]:
    """The shared strings that have formatting inside them, by their number."""
    if not (content := part_of(archive, STRINGS_PART)):
        return {}
    strings = located(path, content, content.decode(encoding_in(content[:200]), "replace"), ["si"])
    return {str(n): runs for n, string in enumerate(strings) if (runs := _runs(*string))}


def _runs(string: Element | None, raw: RawXml) -> _Runs:
    runs = () if string is None else string.iterchildren("{*}r")
    return [(run.findtext("{*}t", ""), raw.whole(run.find("{*}rPr"))) for run in runs]


def _patch(
    row: Element,
    number: int,
    column: int,
    new: str,
    raw: RawXml,
    strings: dict[str, _Runs],
    column_style: str,
) -> Patch:
    """Give the cell an inline string, which is never a formula and which no other shares."""
    if len(new.encode("utf-16-le", "replace")) > 2 * LONGEST_CELL:
        raise RefusalError(f"an Excel cell holds only {LONGEST_CELL:,} characters")
    prefix = raw.span(row).prefix
    cells = cells_by_column(row)
    if (cell := cells.get(column)) is None:
        # Only a cell that is missing shows its row's style, or else its column's.
        style = row.get("s") if row.get("customFormat") in ("1", "true") else column_style
        styled = f' s="{style}"' if style else ""
        opening = f'<{prefix}c r="{column_letters(column)}{number}"{styled} t="inlineStr">'
        xml = f"{opening}{_string(new, [], prefix)}</{prefix}c>"
        earlier = [other for index, other in cells.items() if index < column]
        place = raw.span(earlier[-1]).end if earlier else raw.span(row).inner_start
        return Patch(place, place, xml)
    if cell.find("{*}f") is not None:
        raise RefusalError("its cell holds a formula")
    shared = strings.get(cell.findtext("{*}v", ""), []) if cell.get("t") == "s" else []
    string = _string(new, shared or _runs(cell.find("{*}is"), raw), prefix)
    opening = _VALUE_ATTRIBUTES.sub("", raw.opening(cell))[:-1]
    return raw.replacing(cell, f'{opening} t="inlineStr">{string}{raw.closing(cell)}')


def _corners(area: tuple[bytes, ...]) -> tuple[int, int, int, int]:
    left, top, right, bottom = (part.decode() for part in area)
    return int(top), column_index(left), int(bottom), column_index(right)


def _is_shared(row: int, column: int, top: int, left: int, bottom: int, right: int) -> bool:
    """Whether a merge takes the cell's text. One that only spreads to the right keeps it."""
    return top <= row <= bottom and left <= column <= right and (top < bottom or left < column)


def _string(text: str, runs: _Runs, prefix: str) -> str:
    def element(words: str) -> str:
        safe = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", words)
        return f'<{prefix}t xml:space="preserve">{escaped(safe)}</{prefix}t>'

    if not runs or not text:
        return f"<{prefix}is>{element(text)}</{prefix}is>"
    fonts = [font for _, font in runs]
    closed = ["vertAlign" in font and "baseline" not in font for font in fonts]
    plain = next((font for font, is_closed in zip(fonts, closed, strict=True) if not is_closed), "")
    parts = zip(split_like([old for old, _ in runs], closed, text), [*fonts, plain], strict=True)
    xml = (f"<{prefix}r>{font}{element(new)}</{prefix}r>" for new, font in parts if new)
    return f"<{prefix}is>{''.join(xml)}</{prefix}is>"
