"""The cells of an .ods file as its XML has them, with what a reader of values leaves out."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from termqa_importers.archives import unzipped
from termqa_importers.errors import InputError
from termqa_importers.tables import Place
from termqa_importers.xml_files import Element, attributes_of, stream, text_of

CONTENT_PART = "content.xml"
_CURE = "Open it in LibreOffice and save it again"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class Layout(Struct):
    """What a sheet takes up once its repeated rows and cells are written out."""

    rows: int = 0
    columns: int = 0
    characters: int = 0
    # The first and the last cell of each area that is merged down.
    merged: list[tuple[Place, Place]] = []
    # The rows and columns of cells with an error value, or a formula with no value.
    faults: list[tuple[range, range, str]] = []
    percentages: list[tuple[range, range]] = []


def layouts_in(path: Path) -> dict[str, Layout]:
    """Survey each sheet, by its name."""
    layouts: defaultdict[str, Layout] = defaultdict(Layout)
    table, layout, rows = None, Layout(), range(0)
    with unzipped(path, _damaged) as archive, archive.open(CONTENT_PART) as file:
        for row in stream(path, file, ["table-row"], _CURE):
            if (parent := next(row.iterancestors("{*}table"), row)) is not table:
                table, layout, rows = parent, layouts[parent.get(f"{_TABLE}name", "")], range(0)
            rows = range(rows.stop, rows.stop + repeats(row, "rows"))
            for columns, cell in cells_in(row):
                _add(layout, rows, columns, cell)
    return layouts


def _damaged(path: Path) -> InputError:
    return InputError(path, "the workbook is damaged, or has a password", _CURE)


def _add(layout: Layout, rows: range, columns: range, cell: Element) -> None:
    facts = attributes_of(cell)
    if (height := rows_spanned(cell)) > 1:
        top, left = rows.start, columns.start
        layout.merged.append(((top, left), (top + height - 1, left)))
    if not (len(cell) or facts.keys() & {"value-type", "value", "string-value", "formula"}):
        return
    layout.rows, layout.columns = rows.stop, max(layout.columns, columns.stop)
    spaces = sum(int(attributes_of(run).get("c", 1)) for run in cell.iter("{*}s"))
    length = spaces + sum(map(len, cell.itertext())) + len(facts.get("string-value", ""))
    layout.characters += length * (rows.stop - rows.start) * (columns.stop - columns.start)
    if facts.get("value-type") == "percentage":
        layout.percentages.append((rows, columns))
    if any(name.endswith("value-type") and kind == "error" for name, kind in cell.items()):
        layout.faults.append((rows, columns, text_of(cell) or "#N/A"))
    elif "formula" in facts and not len(cell) and not facts.keys() & {"value-type", "value"}:
        layout.faults.append((rows, columns, f"={facts['formula'].partition('=')[2]}"))


def cells_in(row: Element) -> Iterator[tuple[range, Element]]:
    """Give each cell with the columns that it is repeated in."""
    end = 0
    for cell in row:
        start, end = end, end + repeats(cell, "columns")
        yield range(start, end), cell


def repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def rows_spanned(cell: Element) -> int:
    return int(cell.get(f"{_TABLE}number-rows-spanned", 1))
