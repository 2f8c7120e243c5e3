"""Writes new translations into a sheet of an OpenDocument spreadsheet."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from termqa_importers.archives import with_part
from termqa_importers.jobs.ods_formulas import VALUES, Formulas
from termqa_importers.ods_cells import CONTENT_PART, cells_in, repeats, rows_spanned
from termqa_importers.patches import Edits, Patch, RefusalError
from termqa_importers.tables import Table
from termqa_importers.xml_files import Element, attributes_of, name_of
from termqa_importers.xml_patches import Located, RawXml, escaped, xml_patched

_REPEATS = re.compile(r'\s\w+:number-columns-repeated="\d+"')
# A reader takes any other white space for mere layout.
_SPACES = re.compile(r"^ | $|(?<= ) ")
_PLAIN = frozenset({"p", "s", "tab", "line-break"})


def rewrite_ods(
    table: Table, column: int, positions: Mapping[int, int], content: bytes, edits: Edits
) -> bytes:
    def patches(rows: Located) -> Iterator[Patch]:
        last, formulas = 0, Formulas()
        for row, raw in rows:
            sheet = attributes_of(next(row.iterancestors("{*}table"))).get("name", "")
            for columns, cell in cells_in(row):
                formulas.add(sheet, columns, cell, raw)
            if sheet != table.sheet:
                continue
            first, last = last + 1, last + repeats(row, "rows")
            numbers = [first] if first == last else [n for n in positions if first <= n <= last]
            for number in filter(positions.__contains__, numbers):
                with edits.trying(positions[number]) as new:
                    if first != last:
                        raise RefusalError("the file stores its row together with identical ones")
                    yield _patch(row, column, new, raw)
        yield from formulas.outdated_by(table.sheet, column)

    change = partial(xml_patched, table.path, names=["table-row"], patches=patches)
    return with_part(content, CONTENT_PART, change)


def _patch(row: Element, column: int, new: str, raw: RawXml) -> Patch:
    end = 0
    for columns, cell in cells_in(row):
        start, end = columns.start, columns.stop
        if column < end:
            before, after = (_copies(cell, n, raw) for n in (column - start, end - column - 1))
            return raw.replacing(cell, before + _edited(cell, new, raw) + after)
    # A cell that names no style has its row's or its column's.
    padding = "<table:table-cell/>" * (column - end)
    xml = f'<table:table-cell office:value-type="string">{_paragraphs(new)}</table:table-cell>'
    return raw.appending(row, padding + xml)


def _copies(cell: Element, count: int, raw: RawXml) -> str:
    times = f' table:number-columns-repeated="{count}"'
    return _REPEATS.sub(times, raw.whole(cell), 1) if count else ""


def _edited(cell: Element, new: str, raw: RawXml) -> str:
    if name_of(cell) != "table-cell" or rows_spanned(cell) > 1:
        raise RefusalError("its cell is merged with another")
    if "formula" in attributes_of(cell):
        raise RefusalError("its cell holds a formula")
    paragraphs = cell.findall("{*}p")
    if any(name_of(part) not in _PLAIN for paragraph in paragraphs for part in paragraph.iter()):
        raise RefusalError("its cell has formatting or a link inside, which would be lost")
    opening = VALUES.sub("", _REPEATS.sub("", raw.opening(cell)))[:-1]
    comments = "".join(raw.whole(child) for child in cell if child not in paragraphs)
    text = _paragraphs(new)
    return f'{opening} office:value-type="string">{comments}{text}{raw.closing(cell)}'


def _paragraphs(text: str) -> str:
    lines = (_SPACES.sub("<text:s/>", escaped(line)) for line in text.split("\n"))
    return "".join(f"<text:p>{line}</text:p>" for line in lines).replace("\t", "<text:tab/>")
