"""The rows that a reviewer has filled in, in a report that may have been sorted and saved again."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from termqa.decisions.store import Stores
from termqa.digests import digest
from termqa.reporting.findings_table import (
    ANSWER,
    COMMENT,
    CORRECTION,
    DECISION,
    FIX,
    KEY,
    QUESTION,
    TRANSLATION,
)
from termqa.reporting.manifest import Manifest, manifest_in, sheet_digest
from termqa.reporting.row_keys import RowKey, key_in
from termqa_importers.archives import names_in
from termqa_importers.errors import InputError
from termqa_importers.header_row import first_rows
from termqa_importers.tables import Table
from termqa_importers.workbooks import OWN_SHEET, PAGE_SUFFIXES, read_sheets
from termqa_importers.xlsx_cells import faulty_cells

_NEEDED = (KEY, "Segment", "Term", "Kind", DECISION, CORRECTION)
_TYPED = (DECISION, CORRECTION, COMMENT, ANSWER, "Used instead", TRANSLATION, FIX)
_OPTIONAL = (*_TYPED, "File", "Expected", QUESTION)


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
    file: str
    expected: list[str]
    # Of an earlier query, which the comment then answers.
    question: str
    fix: str
    is_fix_changed: bool
    # What has been typed over the cell that shows the translation.
    retyped: str
    # The error value or formula that a spreadsheet has made of what was typed, if any.
    fault: str


class FilledReport(Struct, dict=True):
    manifest: Manifest
    # The folder that the manifest's paths start from.
    home: Path
    rows: list[FilledRow]
    # What else someone has put into the workbook, which `apply` does not take.
    additions: list[str]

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
    if path.suffix.lower() in PAGE_SUFFIXES:
        cure = "Write the report as .xlsx, and fill that in"
        raise InputError(path, "a web page holds no decisions", cure)
    sheets = read_sheets(path)
    hidden = [cells[0] for s in sheets if s.sheet == OWN_SHEET for _, cells in s.rows() if cells]
    manifest = manifest_in(path, hidden)
    others = (sheet for sheet in sheets if sheet.title not in manifest.digests)
    headed = [(sheet, *header) for sheet in others if (header := _header(sheet))]
    # A report with no findings has nothing to fill in.
    if not headed and (manifest.headings or not manifest.digests):
        cure = "Undo the change to its header row, or take the report's earlier copy"
        raise InputError(path, f"no sheet has the columns {DECISION} and {CORRECTION}", cure)
    rows = [row for sheet in headed for row in _filled(manifest, *sheet)]
    home = folder or manifest.home(path)
    additions = _additions(path, manifest, sheets) if manifest.digests else ()
    return FilledReport(manifest.unveiled(home), home, rows, list(additions))


def _additions(path: Path, manifest: Manifest, sheets: list[Table]) -> Iterator[str]:
    for sheet in sheets:
        if sheet.title in manifest.headings and (header := _header(sheet)):
            number, headings = header
            own = {n for n, name in enumerate(headings) if name in manifest.headings[sheet.title]}
            if any(
                cell.strip()
                for row, cells in sheet.rows()
                if row != number
                for column, cell in enumerate(cells)
                if cell and (row < number or column not in own)
            ):
                yield f"text outside the report's columns on the sheet {sheet.title}"
        elif sheet.title != OWN_SHEET:
            texts = sheet_digest(cell for _, cells in sheet.rows() for cell in cells)
            if texts not in (manifest.digests.get(sheet.title), sheet_digest([])):
                yield f"changes on the sheet {sheet.title}"
    if any("comment" in name.lower() for name in names_in(path)):
        yield "comments on its cells"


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
        cell = defaultdict(str, {name: str(cells[n]).strip() for name, n in columns.items()})
        key = key_in(cell[KEY], cell["Segment"], cell["Term"], cell["Kind"])
        retyped = cell[TRANSLATION] if key and not key.shows(cell[TRANSLATION]) else ""
        reworked = cell[FIX] if key and not key.offers(cell[FIX]) else ""
        work = cell[DECISION], cell[CORRECTION], cell[COMMENT] or cell[ANSWER]
        if number > header and (any(work) or retyped or reworked or fault):
            texts = cell["Segment"], cell["Term"], cell["Kind"], cell["Used instead"], *work
            name = digest(manifest.id, cell[KEY], *texts, retyped + reworked + fault)
            yield FilledRow(
                name,
                sheet.place(number),
                key,
                *texts,
                file=cell["File"],
                expected=cell["Expected"].split(" | "),
                question=cell[QUESTION],
                fix=cell[FIX],
                is_fix_changed=bool(reworked),
                retyped=retyped,
                fault=fault,
            )
