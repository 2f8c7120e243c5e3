"""The rows of a Word document's tables, with what their formatting tells."""

from collections import Counter
from pathlib import Path

from msgspec import Struct

from termqa_importers.jobs.word_cells import cells_of, text_in
from termqa_importers.languages import loose_tag
from termqa_importers.tables import Row
from termqa_importers.word_files import CURE, opened
from termqa_importers.word_text import value_of
from termqa_importers.xml_files import Element, stream

SAMPLE_ROWS = 50
_PHRASE_COLUMNS = 7


class Scan(Struct):
    """Rows are numbered through all the tables."""

    path: Path
    part: str
    tables: list[list[Row]] = []
    # By column, the languages that Word checks its spelling in.
    spelling: dict[int, Counter[str]] = {}
    # The rows of Phrase's tables in which the target is shaded as the cells that are not to edit.
    shaded: set[int] = set()

    @property
    def rows(self) -> list[Row]:
        return [row for table in self.tables for row in table]

    def spelling_of(self, column: int) -> str:
        return next((tag for tag, _ in self.spelling.get(column, Counter()).most_common(1)), "")


def scanned(path: Path) -> Scan:
    with opened(path) as (archive, part), archive.open(part) as file:
        scan, last = Scan(path, part), None
        for number, row in enumerate(stream(path, file, ["tr"], CURE), 1):
            if (table := next(row.iterancestors("{*}tbl"), None)) is not last or not scan.tables:
                scan.tables.append([])
                last = table
            _add_row(scan, number, cells_of(row))
    return scan


def _add_row(scan: Scan, number: int, cells: list[Element]) -> None:
    # The tools hide their own ids in the first cell.
    texts = [text_in(cell, hidden_too=not index) for index, cell in enumerate(cells)]
    scan.tables[-1].append((number, texts))
    if len(cells) == _PHRASE_COLUMNS:
        first, target = (value_of(cells[n].find("{*}tcPr/{*}shd"), "fill") for n in (0, 4))
        if first == target and first.upper() not in ("", "AUTO", "FFFFFF"):
            scan.shaded.add(number)
    for index, cell in enumerate(cells) if number <= SAMPLE_ROWS else ():
        tags = (loose_tag(value_of(setting)) for setting in cell.iter("{*}lang"))
        scan.spelling.setdefault(index, Counter()).update(filter(None, tags))
