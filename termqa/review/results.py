"""Segments that stand in the place of the flags for a while: what a search found, and the like."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from termqa.analysis.search import Finder, Query, spans_of_forms
from termqa.findings import Finding, Span
from termqa.messages import count
from termqa.review.job import Job, Unit
from termqa.review.state import Review
from termqa_importers.errors import InputError

_IN_VIEW = 500


class Results:
    """`expected` are translations of what was looked for, which are marked as well."""

    def __init__(
        self,
        title: str,
        units: Sequence[Unit],
        finder: Finder | None = None,
        expected: tuple[str, ...] = (),
    ) -> None:
        self.title, self.units, self.expected, self._finder = title, units, expected, finder
        self.query = finder.query if finder else None
        self._spans = lru_cache(_IN_VIEW)(self._new_spans)

    def in_source(self, unit: Unit) -> list[Span]:
        return self._spans(unit.source, unit.passage.languages.source, True)

    def in_target(self, unit: Unit) -> list[Span]:
        return self._spans(unit.text, unit.passage.languages.target, False)

    def _new_spans(self, text: str, tag: str, is_source: bool) -> list[Span]:
        if self.expected and not is_source:
            return spans_of_forms(self.expected, [text], tag).get(0, [])
        if self._finder and self._finder.query.side != ("target" if is_source else "source"):
            with suppress(InputError):
                return self._finder.spans([text], tag).get(0, [])
        return []


def searched(job: Job, query: Query, expected: tuple[str, ...] = ()) -> Results:
    """Search the translations as they stand. A segment with the text as its number comes first."""
    finder = Finder(query)
    numbered = [u for u in job.units if query.mode == "text" and u.passage.segment.id == query.text]
    units = list(dict.fromkeys([*numbered, *_having(job.units, finder)]))
    return Results(f"“{query.text}” is in {count(len(units), 'segment')}", units, finder, expected)


def concordance(review: Review, unit: Unit, flag: Finding | None) -> Results:
    """List the segments that have a flag's term, or else those with the same source."""
    job = review.job
    if not flag or flag.check != "terms":
        alike = review.repeats.of(unit)
        return Results(f"{count(len(alike), 'segment')} with this source", alike)
    units = [u for u in job.units if job.languages[u.document] == job.languages[unit.document]]
    concepts = job.checkers[unit.document].concepts
    # A ban that holds everywhere has no source.
    source = next((c.source for c in concepts if c.name == flag.term), flag.term)
    finder = Finder(Query(source or flag.term, "forms", "source" if source else "target"))
    units, expected = _having(units, finder), flag.expected if source else ()
    title = f"“{flag.term}” is in {count(len(units), 'segment')}"
    if expected:
        right = spans_of_forms(expected, [u.text for u in units], flag.languages.target)
        title += f", and {len(right):,} of them have an allowed translation"
    return Results(title, units, finder, expected)


def unsaved(review: Review) -> Results:
    units = sorted(review.edited, key=lambda unit: (unit.document, unit.passage.position))
    return Results(count(len(units), "unsaved edit"), units)


def _having(units: Sequence[Unit], finder: Finder) -> list[Unit]:
    rows = finder.having([unit.passage for unit in units], [unit.text for unit in units])
    return [units[row] for row in rows]
