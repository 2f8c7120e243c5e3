"""Reads and checks a job, and ties each finding to its segment."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa.analysis.memory import Memory
from termqa.banks.loading import Shelved
from termqa.checks.checker import Checker
from termqa.findings import Finding, by_term, gravity
from termqa.jobs.checking import Place, Result, check_job, reopened
from termqa.jobs.passages import passages_of
from termqa.jobs.setup import Setup
from termqa.review.records import Item, Unit
from termqa.review.renderings import name_renderings
from termqa_importers.errors import InputError
from termqa_importers.records import Languages


class Job(Struct, frozen=True):
    """`checkers` are by place, and `items` by term, the worst first."""

    files: Sequence[Path]
    memories: Sequence[Path]
    setup: Setup
    shelves: dict[Languages, list[Shelved]]
    result: Result
    memory: Memory
    checkers: list[Checker]
    units: list[Unit]
    by_source: dict[str, list[Unit]]
    items: list[Item]

    def place(self, unit: Unit) -> Place:
        return self.result.places[unit.place]

    def fresh_setup(self) -> Setup:
        """For reading the files and the decisions anew, in any thread."""
        return Setup(self.setup.banks, self.setup.selection, self.setup.skip, lambda step: None)

    def findings(self, unit: Unit, text: str, checker: Checker) -> list[Finding]:
        """Those that a segment would raise with this translation, the worst first."""
        segment, place = replace(unit.passage.segment, target=text), self.place(unit)
        flags = checker.flags(segment)
        found = [flag.in_segment(place.name, place.languages, segment) for flag in flags]
        return sorted(self.memory.lowered(found), key=gravity)


def open_job(files: Sequence[Path], memories: Sequence[Path], setup: Setup, processes: int) -> Job:
    result = check_job(files, setup, processes)
    if not result.places:
        raise result.unchecked[0]
    memory = Memory(memories, setup, processes)
    units: list[Unit] = []
    checkers = []
    for number, (_, document) in enumerate(reopened(result.places, setup.selection)):
        checkers.append(setup.checker(document))
        passages = passages_of(document, setup.selection)
        units += [Unit(passage, number, passage.segment.target) for passage in passages]
    by_source: dict[str, list[Unit]] = {}
    for unit in units:
        by_source.setdefault(unit.source, []).append(unit)
    findings = sorted(memory.lowered(result.findings + result.dismissed), key=gravity)
    items = _items([f for group in by_term(findings) for f in group], units, result.places)
    name_renderings(items, units, result.places)
    shelves = setup.shelves()
    return Job(files, memories, setup, shelves, result, memory, checkers, units, by_source, items)


def _items(findings: list[Finding], units: list[Unit], places: list[Place]) -> list[Item]:
    flagged = {finding.target for finding in findings}
    alike: defaultdict[tuple[object, ...], list[Unit]] = defaultdict(list)
    for unit in (unit for unit in units if unit.text in flagged):
        place = places[unit.place]
        key = place.name, place.languages, unit.passage.segment.id, unit.source, unit.text
        alike[key].append(unit)
    # Segments with one number and one text have the same findings, one after the other.
    seen: Counter[Finding] = Counter()
    items = []
    for f in findings:
        own = alike[f.file, f.languages, f.segment, f.source, f.target]
        if not own:
            raise InputError(f.file, "it changed while it was being read", "Start the review again")
        unit = own[0]
        if len(own) > 1:
            unit, seen[f] = own[seen[f] % len(own)], seen[f] + 1
        items.append(Item(unit, f, f.instead))
        unit.items += (items[-1],)
    return items
