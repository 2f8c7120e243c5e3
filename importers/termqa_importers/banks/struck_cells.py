"""The text that is struck out in a workbook, which is how people retire a term in one."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from termqa_importers.archives import names_in, unzipped
from termqa_importers.banks.records import Struck
from termqa_importers.errors import InputError
from termqa_importers.tables import Row, Table
from termqa_importers.xlsx_cells import CURE, WORKBOOK_PART, cells_by_column, sheet_parts
from termqa_importers.xml_files import Element, attributes_of, name_of, stream

# By row from 1 and column from 0, the text that is left of each cell with a strike.
_Left = dict[int, dict[int, str]]
_STRIKE = re.compile(rb"""[<:]strike(?!\s+val=["'](?:0|false))[\s/>]""")
_LINE_THROUGH = re.compile(rb"""text-line-through-style=["'](?!none)""")


def with_strikes(path: Path, tables: list[Table]) -> list[Table]:
    """Mark the cells that are struck out, and take the struck words out of the others."""
    names = names_in(path)
    if WORKBOOK_PART not in names and "content.xml" not in names:
        return tables
    with unzipped(path, _damaged) as archive:
        if WORKBOOK_PART in names:
            sheets = _in_xlsx(path, archive)
        else:
            sheets = _in_ods(path, archive, {t.sheet: sum(1 for _ in t.rows()) for t in tables})
    return [
        replace(table, rows=partial(_rows, table, left))
        if (left := sheets.get(table.sheet))
        else table
        for table in tables
    ]


def _damaged(path: Path) -> InputError:
    return InputError(path, "the workbook is damaged", CURE)


def _rows(table: Table, left: _Left) -> Iterator[Row]:
    for number, cells in table.rows():
        if rests := left.get(number):
            cells = [
                (rests[i].strip(" \n,;/|") or Struck(cell)) if i in rests and cell.strip() else cell
                for i, cell in enumerate(cells)
            ]
        yield number, cells


def _part(archive: zipfile.ZipFile, name: str) -> bytes:
    return archive.read(name) if name in archive.namelist() else b""


def _elements(path: Path, content: bytes, *names: str) -> Iterator[Element]:
    return stream(path, io.BytesIO(content), names, CURE) if content else iter(())


def _in_xlsx(path: Path, archive: zipfile.ZipFile) -> dict[str, _Left]:
    styles, strings = _part(archive, "xl/styles.xml"), _part(archive, "xl/sharedStrings.xml")
    fonts: list[bool] = []
    struck_styles = set()
    for group in _elements(path, styles, "fonts", "cellXfs") if _STRIKE.search(styles) else ():
        if name_of(group) == "fonts":
            fonts = list(map(_has_strike, group))
        else:
            used = enumerate(int(style.get("fontId", "0")) for style in group)
            struck_styles = {str(n) for n, font in used if font < len(fonts) and fonts[font]}
    has_strikes = bool(struck_styles or _STRIKE.search(strings))
    items = enumerate(_elements(path, strings if has_strikes else b"", "si"))
    shared = {str(n): runs for n, item in items if (runs := _runs(item))}
    sheets: dict[str, _Left] = {}
    for sheet, part in sheet_parts(path, archive).items():
        content, number, left = _part(archive, part), 0, sheets.setdefault(sheet, {})
        for row in (
            _elements(path, content, "row") if has_strikes or _STRIKE.search(content) else ()
        ):
            number = int(row.get("r") or number + 1)
            for column, cell in cells_by_column(row).items():
                runs = shared.get(cell.findtext("{*}v", ""), []) if cell.get("t") == "s" else []
                is_struck = cell.get("s", "0") in struck_styles
                runs = runs or _runs(cell.find("{*}is")) or [("", None)]
                kept = [text for text, own in runs if not (is_struck if own is None else own)]
                if len(kept) < len(runs):
                    left.setdefault(number, {})[column] = "".join(kept)
    return sheets


def _has_strike(font: Element) -> bool:
    strike = font.find("{*}strike")
    return strike is not None and strike.get("val") not in ("0", "false")


def _runs(item: Element | None) -> list[tuple[str, bool | None]]:
    """The parts of a formatted text, and whether each is struck. None leaves that to its cell."""
    return [
        (
            run.findtext("{*}t", ""),
            None if (font := run.find("{*}rPr")) is None else _has_strike(font),
        )
        for run in (() if item is None else item.iterchildren("{*}r"))
    ]


def _in_ods(path: Path, archive: zipfile.ZipFile, heights: dict[str, int]) -> dict[str, _Left]:
    content, styles = _part(archive, "content.xml"), _part(archive, "styles.xml")
    if not (_LINE_THROUGH.search(content) or _LINE_THROUGH.search(styles)):
        return {}
    struck: dict[str, bool] = {}
    for style in (style for xml in (styles, content) for style in _elements(path, xml, "style")):
        about = attributes_of(style)
        lines = [attributes_of(font).get("text-line-through-style") for font in style]
        if line := next(filter(None, lines), None):
            struck[about.get("name", "")] = line != "none"
        elif about.get("parent-style-name") in struck:
            struck[about.get("name", "")] = struck[about["parent-style-name"]]
    sheets: dict[str, _Left] = {}
    for table in _elements(path, content, "table"):
        name, number = attributes_of(table).get("name", ""), 1
        left = sheets[name] = {}
        for row in table.iter("{*}table-row"):
            times = int(attributes_of(row).get("number-rows-repeated", "1"))
            if rests := dict(_struck_in_row(row, struck)):
                last = min(number + times - 1, heights.get(name, 0))
                left.update(dict.fromkeys(range(number, last + 1), rests))
            number += times
    return sheets


def _struck_in_row(row: Element, struck: dict[str, bool]) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row:
        about = attributes_of(cell)
        times = int(about.get("number-columns-repeated", "1"))
        is_struck = struck.get(about.get("style-name", ""), False)
        lines = [list(_spans(line, is_struck, struck)) for line in cell.iterchildren("{*}p")]
        if any(gone and text for line in lines for text, gone in line):
            rest = "\n".join("".join(text for text, gone in line if not gone) for line in lines)
            yield from ((index, rest) for index in range(column, column + min(times, 1000)))
        column += times


def _spans(
    element: Element, is_struck: bool, struck: dict[str, bool]
) -> Iterator[tuple[str, bool]]:
    is_struck = struck.get(attributes_of(element).get("style-name", ""), is_struck)
    yield " " if name_of(element) == "s" else element.text or "", is_struck
    for child in element:
        yield from _spans(child, is_struck, struck)
        yield child.tail or "", is_struck
