"""A batch of segments as the checks read it, and the ways for a check to plug in."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Protocol

from msgspec import Struct

from termqa.checks.screening import Joined
from termqa.checks.sides import Side
from termqa.checks.terms.branches import MessageComparison, Reading, readings_of
from termqa.checks.terms.comparison import Comparison
from termqa.checks.terms.rules import Rule, Rules
from termqa.checks.terms.triage import Triage
from termqa.findings import Finding
from termqa.matching.matcher import Matcher
from termqa.matching.occurrences import Occurrences
from termqa_importers.records import Languages, Segment


class Texts(Struct, dict=True):
    """One side of a batch, with the terms that were found in it."""

    texts: Sequence[str]
    matcher: Matcher
    found: Occurrences

    @cached_property
    def joined(self) -> Joined:
        return Joined(self.texts)


class Batch(Struct, dict=True):
    """Consecutive segments, known by their rows. With no `triage`, each has rules of its own."""

    sources: Texts
    targets: Texts
    rules_of: Callable[[int], Rules]
    triage: Triage | None
    # Whether it is one segment out of its job, of which no neighbours are known.
    is_alone: bool = False
    languages: Languages = Languages()
    # What else is known of each row, where the batch is being checked and not merely counted.
    segments: Sequence[Segment] = ()
    _sides: dict[int, tuple[Side, Side, Rules]] = {}

    @property
    def rows(self) -> range:
        return range(len(self.sources.texts))

    def sides(self, row: int) -> tuple[Side, Side, Rules]:
        """A segment's source, translation and rules. All checks get the same ones."""
        if row not in self._sides:
            rules = self.rules_of(row)
            sources = [o for o in self.sources.found[row] if o.term in rules.by_source]
            targets = self.targets.found[row]
            if not self.triage:
                targets = [o for o in targets if o.term in rules.allowing]
            self._sides[row] = (
                Side(self.sources.texts[row], self.sources.matcher, sources),
                Side(self.targets.texts[row], self.targets.matcher, targets),
                rules,
            )
        return self._sides[row]

    @cached_property
    def comparisons(self) -> dict[int, Comparison]:
        """By row, the segments whose terms do not plainly balance."""
        rows: Iterable[int] = self.rows
        if self.triage and not self.is_alone:
            rows = self.triage.doubtful(self.sources.found, self.targets.found, self.targets.texts)
        return self._compare(rows, self.rows)

    def _compare(self, rows: Iterable[int], among: Iterable[int]) -> dict[int, Comparison]:
        """Compare some rows, and any messages `among` others, whose totals say nothing."""
        sources, targets = self.sources.texts, self.targets.texts
        messages = {
            row: readings
            for row in among
            if ("{" in sources[row] or "{" in targets[row] or "<" in sources[row])
            and (readings := readings_of(sources[row], targets[row]))
        }
        plain = {row: Comparison(*self.sides(row), row) for row in rows if row not in messages}
        return dict(sorted((plain | self._by_branch(messages)).items())) if messages else plain

    def _by_branch(self, messages: dict[int, list[Reading]]) -> dict[int, Comparison]:
        """Compare messages by way of one batch of all their readings."""
        rows = [row for row, readings in messages.items() for _ in readings]
        sources = [reading.source for readings in messages.values() for reading in readings]
        targets = [reading.target for readings in messages.values() for reading in readings]
        batch = Batch(
            Texts(sources, self.sources.matcher, self.sources.matcher.find(sources)),
            Texts(targets, self.targets.matcher, self.targets.matcher.find(targets)),
            lambda number: self.rules_of(rows[number]),
            self.triage,
        )
        compared = (Comparison(*batch.sides(number), row) for number, row in enumerate(rows))
        return {
            row: MessageComparison(
                *self.sides(row), row, [(reading.name, next(compared)) for reading in readings]
            )
            for row, readings in messages.items()
        }

    def under(self, rules: Rules, rows: Sequence[int]) -> "Batch":
        """The same batch by other rules, which compares only these rows."""
        other = Batch(self.sources, self.targets, lambda row: rules, self.triage, self.is_alone)
        other.comparisons = other._compare(rows, rows)
        return other

    def neighbours_with(self, row: int, rule: Rule) -> list[int]:
        """The rows beside one that have a term's translation, but not its source."""
        return [
            other
            for other in (row - 1, row + 1)
            if other in self.rows
            and not self.targets.found.terms_in(other).isdisjoint(rule.allowed)
            and rule.source not in self.sources.found.terms_in(other)
        ]


class Sighting(Struct, frozen=True, gc=False):
    """What a check of the whole job saw, how often, and the finding that would point at it."""

    finding: Finding
    what: str = ""
    count: int = 1


class Checked(Struct):
    """A document's translated `segments`, and their `positions` in it. It is the job's `number`."""

    name: str
    number: int
    languages: Languages
    segments: list[Segment] = []
    positions: list[int] = []

    def placed(self, finding: Finding, row: int) -> Finding:
        segment, position = self.segments[row], self.positions[row]
        return finding.in_segment(segment, self.name, self.languages, self.number, position)


class BatchCheck(Protocol):
    """A check that needs no more than a batch. A finding's `position` is its row."""

    def __call__(self, batch: Batch, /) -> Iterable[Finding]: ...


class JobCheck(Protocol):
    """A check that compares all the segments of a job, which several processes may share."""

    def sightings(self, batch: Batch) -> Iterable[Sighting]:
        """Gather from one batch what the conclusion needs."""

    @staticmethod
    def conclude(sightings: list[Sighting]) -> Iterable[Finding]:
        """Make the findings from all sightings, which are in the job's order."""


class WholeJobCheck(Protocol):
    """A check that reads every segment of a job at once, and places its findings itself."""

    def __call__(self, documents: list[Checked], /) -> Iterable[Finding]: ...
