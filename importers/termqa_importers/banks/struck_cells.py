"""The text that is struck out in a workbook, which is how people retire a term in one."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from termqa_importers.archives import names_in, unzipped
from termqa_importers.banks.records import Struck
from termqa_importers.ods_cells import CONTENT_PART, cells_in, repeats
from termqa_importers.tables import Place, Row, Table
from termqa_importers.xls_cells import OldWorkbook, is_old_workbook
from termqa_importers.xlsx_cells import (
    STRINGS_PART,
    STYLES_PART,
    WORKBOOK_PART,
    damaged,
    elements_in,
    part_of,
    placed_cells,
    sheet_parts,
)
from termqa_importers.xml_files import Element, attributes_of, name_of

# By row from 1 and column from 0, the text that is left of each cell with a strike.
_Left = dict[int, dict[int, str]]
_STRIKE = re.compile(rb"""[<:]strike(?!\s+val=["'](?:0|false))[\s/>]""")
_LINE_THROUGH = re.compile(rb"""text-line-through-(?:style|type)=["'](?!none)""")


def with_strikes(path: Path, tables: list[Table]) -> list[Table]:
    """Mark the cells that are struck out, and take the struck words out of the others."""
    if is_old_workbook(path):
        book = OldWorkbook(path)
        sheets = {table.sheet: _left_of(book.runs(table.sheet)) for table in tables}
    elif WORKBOOK_PART in (names := names_in(path)):
        with unzipped(path, damaged) as archive:
            sheets = _in_xlsx(path, archive)
    elif CONTENT_PART in names:
        with unzipped(path, damaged) as archive:
            sheets = _in_ods(path, archive, {t.sheet: sum(1 for _ in t.rows()) for t in tables})
    else:
        return tables
    return [
        replace(table, rows=partial(_rows, table, left))
        if (left := sheets.get(table.sheet))
        else table
        for table in tables
    ]


def _rows(table: Table, left: _Left) -> Iterator[Row]:
    for number, cells in table.rows():
        if rests := left.get(number):
            cells = [
                (rests[i].strip(" \n,;/|") or Struck(cell)) if i in rests and cell.strip() else cell
                for i, cell in enumerate(cells)
            ]
        yield number, cells


def _left_of(cells: Iterable[tuple[Place, list[tuple[str, bool]]]]) -> _Left:
    """Join what is not struck of each cell's parts, if any part is."""
    left: _Left = {}
    for (row, column), runs in cells:
        if len(kept := [text for text, is_struck in runs if not is_struck]) < len(runs):
            left.setdefault(row + 1, {})[column] = "".join(kept)
    return left


def _in_xlsx(path: Path, archive: zipfile.ZipFile) -> dict[str, _Left]:
    styles, strings = part_of(archive, STYLES_PART), part_of(archive, STRINGS_PART)
    fonts: list[bool] = []
    struck_styles = set()
    for group in elements_in(path, styles, "fonts", "cellXfs") if _STRIKE.search(styles) else ():
        if name_of(group) == "fonts":
            fonts = list(map(_has_strike, group))
        else:
            used = enumerate(int(style.get("fontId", "0")) for style in group)
            struck_styles = {str(n) for n, font in used if font < len(fonts) and fonts[font]}
    has_strikes = bool(struck_styles or _STRIKE.search(strings))
    items = enumerate(elements_in(path, strings if has_strikes else b"", "si"))
    shared = {str(n): runs for n, item in items if (runs := _runs(item))}

    def runs_in(cell: Element) -> list[tuple[str, bool]]:
        runs = shared.get(cell.findtext("{*}v", ""), []) if cell.get("t") == "s" else []
        is_struck = cell.get("s", "0") in struck_styles
        runs = runs or _runs(cell.find("{*}is")) or [("", None)]
        return [(text, is_struck if own is None else own) for text, own in runs]

    return {
        sheet: _left_of((place, runs_in(cell)) for place, cell in placed_cells(path, content))
        for sheet, part in sheet_parts(path, archive).items()
        if (content := part_of(archive, part)) and (has_strikes or _STRIKE.search(content))
    }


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
    content, styles = part_of(archive, CONTENT_PART), part_of(archive, "styles.xml")
    if not (_LINE_THROUGH.search(content) or _LINE_THROUGH.search(styles)):
        return {}
    struck: dict[str, bool] = {}
    for style in (style for xml in (styles, content) for style in elements_in(path, xml, "style")):
        about = attributes_of(style)
        # For a part of a cell that came from Excel, LibreOffice writes only the line's type.
        names = ("text-line-through-style", "text-line-through-type")
        lines = [attributes_of(font).get(name) for font in style for name in names]
        if line := next(filter(None, lines), None):
            struck[about.get("name", "")] = line != "none"
        elif about.get("parent-style-name") in struck:
            struck[about.get("name", "")] = struck[about["parent-style-name"]]
    sheets: dict[str, _Left] = {}
    for table in elements_in(path, content, "table"):
        name, number = attributes_of(table).get("name", ""), 1
        left = sheets[name] = {}
        for row in table.iter("{*}table-row"):
            times = repeats(row, "rows")
            if rests := dict(_struck_in_row(row, struck)):
                last = min(number + times - 1, heights.get(name, 0))
                left.update(dict.fromkeys(range(number, last + 1), rests))
            number += times
    return sheets


def _struck_in_row(row: Element, struck: dict[str, bool]) -> Iterator[tuple[int, str]]:
    for columns, cell in cells_in(row):
        is_struck = struck.get(attributes_of(cell).get("style-name", ""), False)
        lines = [list(_spans(line, is_struck, struck)) for line in cell.iterchildren("{*}p")]
        if any(gone and text for line in lines for text, gone in line):
            rest = "\n".join("".join(text for text, gone in line if not gone) for line in lines)
            yield from ((index, rest) for index in columns[:1000])


def _spans(
    element: Element, is_struck: bool, struck: dict[str, bool]
) -> Iterator[tuple[str, bool]]:
    is_struck = struck.get(attributes_of(element).get("style-name", ""), is_struck)
    yield " " if name_of(element) == "s" else element.text or "", is_struck
    for child in element:
        yield from _spans(child, is_struck, struck)
        yield child.tail or "", is_struck
