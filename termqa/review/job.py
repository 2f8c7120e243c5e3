"""The job under review: its segments as they stand, its findings, and the stores beside it."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa.analysis.memory import Memory
from termqa.checks.checker import Checker
from termqa.decisions.records import Edit, composed
from termqa.decisions.store import Store
from termqa.findings import Finding, by_term, gravity
from termqa.jobs.checking import Place, check_job, reopened
from termqa.jobs.setup import Setup
from termqa_importers.errors import InputError
from termqa_importers.jobs.passages import Passage, SegmentFinder, passages_of
from termqa_importers.patches import RefusalError


class Unit(Struct, eq=False):
    """A segment under review: its `passage` in the file, and its translation as it stands.

    `edit` is its unsaved edit, which is not the `text` if the file has changed since it was made.
    """

    passage: Passage
    document: int
    text: str
    # The numbers of its findings.
    flags: tuple[int, ...] = ()
    edit: Edit | None = None

    @property
    def source(self) -> str:
        return self.passage.segment.source

    @property
    def saved_text(self) -> str:
        return self.passage.segment.target


class Job:
    """Reads and checks a job. `checkers` and `stores` are by document."""

    def __init__(
        self, files: Sequence[Path], memories: Sequence[Path], setup: Setup, processes: int
    ) -> None:
        self.files, self.memories, self.setup = files, memories, setup
        result = check_job(files, setup, processes)
        if not result.places:
            raise result.unchecked[0]
        self.memory = Memory(memories, setup, processes)
        self.result = self.memory.applied(result)
        self.stores = [setup.stores.beside(place.path) for place in result.places]
        self.checkers: list[Checker] = []
        self.units: list[Unit] = []
        for number, (_, document) in enumerate(reopened(result.places, setup.selection)):
            self.checkers.append(setup.checker(document))
            passages = passages_of(document, setup.selection)
            self.units += [Unit(passage, number, passage.segment.target) for passage in passages]
        self._by_place = {(unit.document, unit.passage.position): unit for unit in self.units}
        self.by_source: dict[str, list[Unit]] = {}
        for unit in self.units:
            self.by_source.setdefault(unit.source, []).append(unit)
        groups = by_term(self.result.findings + self.result.hidden)
        self.findings = [f for group in groups for f in group if f.source.strip()]
        # A row with no source is no segment, and can only be told of.
        self.sourceless = [f for f in self.result.findings if not f.source.strip()]
        for f in self.findings:
            found = self._by_place.get((f.document, f.position))
            if not found or (found.source, found.text) != (f.source, f.target):
                cure = "Start the review again"
                raise InputError(f.file, "it changed while it was being read", cure)
        self.banks = setup.loaded_banks()
        self._finder = cache(self._new_finder)

    def place(self, unit: Unit) -> Place:
        return self.result.places[unit.document]

    def unit_of(self, finding: Finding) -> Unit:
        return self._by_place[finding.document, finding.position]

    def check(self, unit: Unit, text: str, checker: Checker | None = None) -> list[Finding]:
        """Find what a segment would raise with this translation, the worst first."""
        segment, place = replace(unit.passage.segment, target=text), self.place(unit)
        found = [
            f.in_segment(segment, place.name, place.languages, unit.document, unit.passage.position)
            for f in (checker or self.checkers[unit.document]).findings(segment, text)
        ]
        return sorted(self.memory.lowered(found), key=gravity)

    def alarms(self, unit: Unit, text: str) -> list[Finding]:
        return [f for f in self.check(unit, text) if f.is_alarm and not f.is_hidden]

    def earlier_fix(self, unit: Unit) -> str | None:
        """What a segment's present text was last corrected to."""
        return self._saved_fixes.get(composed(unit.source, unit.text))

    @cached_property
    def _saved_fixes(self) -> dict[tuple[str, ...], str]:
        fixes: dict[tuple[str, ...], str] = {}
        for edit, state in (pair for store in set(self.stores) for pair in store.states()[::-1]):
            if isinstance(edit, Edit) and state == "saved":
                fixes.setdefault(composed(edit.source, edit.before), edit.after)
        return fixes

    def edited_by(self, store: Store, edit: Edit) -> Unit | None:
        """Find an edit's segment as a save would."""
        column = self.setup.selection.target.casefold()
        document = self._documents.get((store, edit.file, edit.sheet, edit.languages))
        if document is None or (column and edit.options.target.casefold() not in ("", column)):
            return None
        try:
            finder = self._finder(document, edit.source)
            return self._by_place[
                document,
                finder.find(edit.source, edit.segment, edit.neighbours, edit.nth, None).position,
            ]
        except RefusalError:
            return None

    @cached_property
    def _documents(self) -> dict[tuple[object, ...], int]:
        passages = {unit.document: unit.passage for unit in self.units}
        return {
            (self.stores[n], self.stores[n].name_of(p.path), p.sheet, p.languages): n
            for n, p in passages.items()
        }

    def _new_finder(self, document: int, source: str) -> SegmentFinder:
        alike = self.by_source.get(source, ())
        return SegmentFinder(unit.passage for unit in alike if unit.document == document)
