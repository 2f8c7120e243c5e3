"""Writes new translations into a CSV or TSV file."""

import re
from collections.abc import Iterator, Mapping

from termqa_importers.patches import Edits, Patch, RefusalError
from termqa_importers.tables import Table


def rewrite_delimited(
    table: Table, column: int, positions: Mapping[int, int], content: bytes, edits: Edits
) -> bytes:
    """Edit a column. `positions` maps the edited rows' numbers to their segments."""

    def patches(text: str) -> Iterator[Patch]:
        for number, cells in enumerate(_rows(text, table), 1):
            if number in positions and positions[number] in edits:
                with edits.trying(positions[number]) as new:
                    yield _patch(table, cells, column, new)

    return edits.patch(content, table.encoding, patches)


def _rows(text: str, table: Table) -> Iterator[list[re.Match[str]]]:
    """Where the cells are, which the csv module does not tell."""
    separator = re.escape(table.separator)
    spaces = "" if table.separator == "\t" else " *"
    quoted = r'"(?:[^"]|"")*+"|' if table.quoted else ""
    cell = re.compile(rf"{spaces}({quoted}[^{separator}\r\n]*)({separator}|\r\n?|\n|\Z)")
    cells = []
    for found in cell.finditer(text):
        cells.append(found)
        if found[2] != table.separator:
            yield cells
            cells = []


def _patch(table: Table, cells: list[re.Match[str]], column: int, new: str) -> Patch:
    if column < len(cells):
        return Patch(*cells[column].span(1), _cell(table, new, cells[column][1].startswith('"')))
    end = cells[-1].end(1)
    return Patch(end, end, table.separator * (column - len(cells) + 1) + _cell(table, new, False))


def _cell(table: Table, text: str, was_quoted: bool) -> str:
    breaks_its_row = any(character in text for character in (table.separator, "\r", "\n"))
    if not table.quoted:
        if breaks_its_row:
            reason = "the file has no quoted cells, so none can hold a tab or a line break"
            raise RefusalError(reason)
        return text
    # Many programs read a TSV file without any regard for quotes, so it gets as few as can be.
    is_unclear = text.startswith('"') if table.separator == "\t" else '"' in text or text[:1] == " "
    needs_quotes = was_quoted or breaks_its_row or is_unclear
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text
