"""The rows that a reviewer has filled in, in a report that may have been sorted and saved again."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from termqa.decisions.store import Stores
from termqa.digests import digest
from termqa.messages import and_more
from termqa.reporting.findings_table import (
    ACCEPT,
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
from termqa.reporting.row_keys import PRINTS, RowKey, key_in, typed_over
from termqa_importers.archives import names_in
from termqa_importers.errors import InputError
from termqa_importers.header_row import first_rows
from termqa_importers.tables import ERROR_VALUE, Formula, Table
from termqa_importers.workbooks import OWN_SHEET, PAGE_SUFFIXES, read_sheets

_NEEDED = (KEY, "Segment", "Term", "Kind", DECISION, CORRECTION)
_INSTEAD = "Used instead"
_TYPED = (DECISION, CORRECTION, COMMENT, ANSWER, _INSTEAD, TRANSLATION, FIX)
_OPTIONAL = (*_TYPED, "File", "Expected", QUESTION)
# An id starts with so many characters for what was filled in. In format 2, the rest names the row.
_VERSION = 8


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
    typed_over: list[str]

    @property
    def decisions(self) -> Path | None:
        return self.home / self.manifest.decisions if self.manifest.decisions else None

    @property
    def banks(self) -> list[Path]:
        return [self.home / bank for bank in self.manifest.banks]

    @cached_property
    def stores(self) -> Stores:
        return Stores(self.decisions)

    @cached_property
    def _versions(self) -> defaultdict[str, list[str]]:
        """By the part of an id that names a row, the ids that were recorded, the latest last."""
        files, versions = [self.home / s.path for s in self.manifest.sources], defaultdict(list)
        for decision in (d for store in self.stores.of(files) for d in store.history):
            versions[row_of(decision.id)].append(decision.id)
        return versions

    def versions_of(self, row: FilledRow) -> list[str]:
        """The ids with which a row has been applied, as it is filled in now or otherwise."""
        return self._versions[row_of(row.id)]

    def unapplied(self) -> list[FilledRow]:
        """The rows that were not last applied as they are. One that was undone later counts."""
        return [row for row in self.rows if self.versions_of(row)[-1:] != [row.id]]


def row_of(name: str) -> str:
    """The part of a decision's id that all versions of a row share."""
    return name[_VERSION:] if len(name) > 2 * _VERSION else name


def read_report(path: Path, folder: Path | None = None) -> FilledReport:
    if path.suffix.lower() in PAGE_SUFFIXES:
        cure = "Write the report as .xlsx, and fill that in"
        raise InputError(path, "a web page holds no decisions", cure)
    sheets = read_sheets(path, with_faults=True)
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
    typed = [
        place
        for sheet, number, headings in headed
        if sheet.title in manifest.headings
        for place in _typed_over(manifest, sheet, number, headings)
    ]
    return FilledReport(manifest.unveiled(home), home, rows, list(additions), typed)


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


def _typed_over(manifest: Manifest, sheet: Table, header: int, headings: list[str]) -> list[str]:
    """Tell of text in cells that `apply` does not read, such as a correction under Source."""
    places, written = defaultdict(list), manifest.headings[sheet.title]
    for number, cells in sheet.rows():
        cell = {name: str(text).strip() for name, text in zip(headings, cells, strict=False)}
        prints, decision = cell.pop(KEY, "").partition(PRINTS)[2], cell.get(DECISION, "").lower()
        is_accepted = decision and ACCEPT.lower().startswith(decision)
        for name in typed_over(prints, written, cell) if number > header else ():
            if name not in _TYPED or (name == _INSTEAD and not is_accepted):
                places[name].append(number)
    return [
        f"text typed over {name} in {sheet.place(rows[0])}{and_more(len(rows))}"
        for name, rows in places.items()
    ]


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
    for number, cells in sheet.rows():
        cell = defaultdict(str, {name: str(cells[n]).strip() for name, n in columns.items()})
        key = key_in(cell[KEY].partition(PRINTS)[0], cell["Segment"], cell["Term"], cell["Kind"])
        retyped = cell[TRANSLATION] if key and not key.shows(cell[TRANSLATION]) else ""
        reworked = cell[FIX] if key and not key.offers(cell[FIX]) else ""
        work = cell[DECISION], cell[CORRECTION], cell[COMMENT] or cell[ANSWER]
        if number > header and (any(work) or retyped or reworked):
            unchanged = {TRANSLATION: not retyped, FIX: not reworked, _INSTEAD: True}
            typed = (cells[columns[n]] for n in _TYPED if cell[n] and not unchanged.get(n))
            fault = next(filter(_is_made_by_the_spreadsheet, typed), "")
            texts = cell["Segment"], cell["Term"], cell["Kind"], cell[_INSTEAD], *work
            name = digest(manifest.id, cell[KEY], *texts, retyped + reworked)
            if key and key.position is not None:
                name = name[:_VERSION] + digest(manifest.id, sheet.title, cell[KEY], size=6)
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


def _is_made_by_the_spreadsheet(cell: str) -> bool:
    return isinstance(cell, Formula) or bool(ERROR_VALUE.fullmatch(cell))
