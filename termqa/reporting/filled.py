"""The rows that a reviewer has filled in, in a report that may have been sorted and saved again."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from termqa.decisions.store import Stores
from termqa.digests import digest
from termqa.reporting.findings_table import COMMENT, CORRECTION, DECISION, KEY
from termqa.reporting.manifest import Manifest, manifest_in
from termqa.reporting.row_keys import RowKey, key_in
from termqa_importers.errors import InputError
from termqa_importers.header_row import first_rows
from termqa_importers.tables import Table
from termqa_importers.workbooks import OWN_SHEET, read_sheets
from termqa_importers.xlsx_cells import faulty_cells

_NEEDED = (KEY, "Segment", "Term", "Kind", "Used instead", DECISION, CORRECTION)
_TYPED = (DECISION, CORRECTION, COMMENT, "Used instead", "Translation")
_OPTIONAL = (COMMENT, "Translation", "Expected")


class FilledRow(Struct, frozen=True):
    """A row with some work in it. `id` is that of the decision that applying it records."""

    id: str
    place: str
    key: RowKey | None
    segment: str
    term: str
    kind: str
    instead: str
    decision: str
    correction: str
    comment: str
    expected: list[str]
    # Whether the cell that shows the translation has been typed over.
    is_retyped: bool
    # The error value or formula that a spreadsheet has made of what was typed, if any.
    fault: str


class FilledReport(Struct, dict=True):
    manifest: Manifest
    # The folder that the manifest's paths start from.
    home: Path
    rows: list[FilledRow]

    @property
    def decisions(self) -> Path | None:
        return self.home / self.manifest.decisions if self.manifest.decisions else None

    @property
    def banks(self) -> list[Path]:
        return [self.home / bank for bank in self.manifest.banks]

    @cached_property
    def stores(self) -> Stores:
        return Stores(self.decisions)

    def unapplied(self) -> list[FilledRow]:
        """The rows that no store knows. One whose decision was undone later has been applied."""
        files = [self.home / source.path for source in self.manifest.sources]
        known = {d.id for store in self.stores.of(files) for d in store.history}
        return [row for row in self.rows if row.id not in known]


def read_report(path: Path, folder: Path | None = None) -> FilledReport:
    sheets = read_sheets(path)
    hidden = [cells[0] for s in sheets if s.sheet == OWN_SHEET for _, cells in s.rows() if cells]
    manifest = manifest_in(path, hidden)
    headed = [(sheet, *header) for sheet in sheets if (header := _header(sheet))]
    if not headed:
        cure = "Undo the change to its header row, or take the report's earlier copy"
        raise InputError(path, f"no sheet has the columns {DECISION} and {CORRECTION}", cure)
    rows = [row for sheet in headed for row in _filled(manifest, *sheet)]
    home = folder or manifest.home(path)
    return FilledReport(manifest.unveiled(home), home, rows)


def _header(sheet: Table) -> tuple[int, list[str]] | None:
    for number, cells in first_rows(sheet):
        headings = [cell.strip() for cell in cells]
        if DECISION in headings or CORRECTION in headings:
            if lacking := [name for name in _NEEDED if name not in headings]:
                problem = f"the column “{lacking[0]}” has been deleted or renamed"
                raise InputError(sheet.path, problem, "Undo that", sheet.place(number))
            return number, headings
    return None


def _filled(
    manifest: Manifest, sheet: Table, header: int, headings: list[str]
) -> Iterator[FilledRow]:
    columns = {name: headings.index(name) for name in (*_NEEDED, *_OPTIONAL) if name in headings}
    faulty = faulty_cells(sheet.path, sheet.title)
    for number, cells in sheet.rows():
        places = ((number - 1, columns[name]) for name in _TYPED if name in columns)
        fault = next(filter(None, map(faulty.get, places)), "") if faulty else ""
        cell = {name: str(cells[column]).strip() for name, column in columns.items()}
        key = key_in(cell[KEY], cell["Segment"], cell["Term"], cell["Kind"])
        is_retyped = bool(key and "Translation" in cell and not key.shows(cell["Translation"]))
        work = cell[DECISION], cell[CORRECTION], cell.get(COMMENT, "")
        if number > header and (any(work) or is_retyped or fault):
            texts = cell["Segment"], cell["Term"], cell["Kind"], cell["Used instead"], *work
            name = digest(
                manifest.id, cell[KEY], *texts, (cell["Translation"] if is_retyped else "") + fault
            )
            expected = cell.get("Expected", "").split(" | ")
            yield FilledRow(name, sheet.place(number), key, *texts, expected, is_retyped, fault)
