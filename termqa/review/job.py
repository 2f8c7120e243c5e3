"""The job under review: its segments as they stand, its findings, and the stores beside it."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from termqa.analysis.memory import Memory
from termqa.checks.checker import Checker
from termqa.decisions.applying import only_for
from termqa.decisions.records import Edit, EntryDecision, TermDecision, composed
from termqa.decisions.store import Store
from termqa.findings import Finding, by_term, gravity
from termqa.jobs.checking import Place, check_job, reopened
from termqa.jobs.setup import Setup
from termqa.messages import short_names
from termqa_importers.errors import InputError
from termqa_importers.jobs.passages import Passage, SegmentFinder, passages_of
from termqa_importers.languages import base_language
from termqa_importers.patches import RefusalError
from termqa_importers.records import Document, Segment

# So many checks are remembered, since a change is checked when it is shown and when it is made.
_REMEMBERED = 20_000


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

    @property
    def segment(self) -> Segment:
        """The segment with its translation as it stands."""
        return replace(self.passage.segment, target=self.text)


class Held(Struct, frozen=True):
    """The decisions that a job is checked under: on terms for each document, and on entries."""

    on_terms: tuple[tuple[TermDecision, ...], ...]
    on_entries: tuple[EntryDecision, ...]


class Job:
    """Reads and checks a job. `checkers`, `stores`, `names` and `languages` are by document."""

    def __init__(
        self, files: Sequence[Path], memories: Sequence[Path], setup: Setup, processes: int
    ) -> None:
        self.files, self.memories, self.setup = files, memories, setup
        result = check_job(files, setup, processes)
        if not result.places:
            raise result.unchecked[0]
        checklists = setup.checks.checklist.paths if setup.checks.checklist else []
        read = [path for part in result.parts for path in part.paths]
        self._versions = {p: _version(p) for p in (*read, *setup.banks.paths, *checklists)}
        names = short_names({place.name for place in result.places})
        self.names = [names[place.name] for place in result.places]
        self.languages = _merged([place.languages.target for place in result.places])
        self.memory = Memory(memories, setup, processes)
        self.result = self.memory.applied(result)
        self.stores = [setup.stores.beside(place.path) for place in result.places]
        self.checkers: list[Checker] = []
        self.documents: list[Document] = []
        self.units: list[Unit] = []
        for number, (place, document) in enumerate(reopened(result.places, setup.selection)):
            self.checkers.append(setup.checker(document))
            self.documents.append(document)
            passages = passages_of(document, setup.selection, place.languages.target)
            self.units += [Unit(passage, number, passage.segment.target) for passage in passages]
        self._by_place = {(unit.document, unit.passage.position): unit for unit in self.units}
        self._by_source: dict[str, list[Unit]] = {}
        for unit in self.units:
            self._by_source.setdefault(normalize("NFC", unit.source), []).append(unit)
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
        self._checked = lru_cache(_REMEMBERED)(self.checked_by)

    def changed_files(self) -> list[Path]:
        """The job's files, banks and checklists that are no longer as they were read."""
        return [path for path, version in self._versions.items() if _version(path) != version]

    def take_as_read(self, files: Iterable[Path]) -> None:
        """Note that the review itself has changed some files."""
        self._versions |= {path: _version(path) for path in files}

    def held(self) -> Held:
        stores, banks, general = self.setup.stores, self.setup.banks.paths, self.setup.held()
        by_path = {
            path: self.setup.held([path]) if only_for(stores, path) else general
            for path in self.result.paths
        }
        on_terms = (tuple(by_path[p.path].get(p.languages, ())) for p in self.result.places)
        on_entries = (d for s in stores.of(banks or self.result.paths) for d in s.on_entries())
        return Held(tuple(on_terms), tuple(on_entries))

    def with_source(self, source: str) -> list[Unit]:
        return self._by_source.get(normalize("NFC", source), [])

    def place(self, unit: Unit) -> Place:
        return self.result.places[unit.document]

    def unit_of(self, place: Finding | Unit) -> Unit:
        return place if isinstance(place, Unit) else self._by_place[place.document, place.position]

    def check(self, unit: Unit, text: str) -> list[Finding]:
        """Find what a segment would raise by itself with this translation, the worst first."""
        return self._checked(unit, text, self.checkers[unit.document])

    def checked_by(self, unit: Unit, text: str, checker: Checker) -> list[Finding]:
        segment, place = replace(unit.passage.segment, target=text), self.place(unit)
        found = [
            f.in_segment(segment, place.name, place.languages, unit.document, unit.passage.position)
            for f in checker.findings(segment, text)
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
        for store in set(self.stores):
            for edit in (edit for edit in store.edits[::-1] if store.state(edit) == "saved"):
                fixes.setdefault(composed(edit.source, edit.before), edit.after)
        return fixes

    def edited_by(self, store: Store, edit: Edit) -> Unit | None:
        """Find an edit's segment as a save would."""
        if (document := self._document_of(store, edit)) is None:
            return None
        try:
            finder = self._finder(document, edit.source)
            return self._by_place[
                document,
                finder.find(edit.source, edit.segment, edit.neighbours, edit.nth, None).position,
            ]
        except RefusalError:
            return None

    def perhaps_edited_by(self, store: Store, edit: Edit) -> Unit | None:
        """Find the only segment with an edit's source, though it has moved too far for a save."""
        document = self._document_of(store, edit)
        alike = [unit for unit in self.with_source(edit.source) if unit.document == document]
        return alike[0] if len(alike) == 1 else None

    def _document_of(self, store: Store, edit: Edit) -> int | None:
        column = self.setup.selection.target.casefold()
        if column and edit.options.target.casefold() not in ("", column):
            return None
        return self._documents.get((store, edit.file, edit.sheet, edit.languages))

    @cached_property
    def _documents(self) -> dict[tuple[object, ...], int]:
        passages = {unit.document: unit.passage for unit in self.units}
        return {
            (self.stores[n], self.stores[n].name_of(p.path), p.sheet, p.languages): n
            for n, p in passages.items()
        }

    def _new_finder(self, document: int, source: str) -> SegmentFinder:
        return SegmentFinder(u.passage for u in self.with_source(source) if u.document == document)


def _version(path: Path) -> tuple[int, int] | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size


def _merged(tags: list[str]) -> list[str]:
    """Count a language with no region as the first of its regions that the job has."""
    regional = {base_language(tag): tag for tag in reversed(tags) if "-" in tag}
    return [tag if "-" in tag else regional.get(base_language(tag), tag) for tag in tags]
