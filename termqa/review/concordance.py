"""Where the job has a term, in any form."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from termqa.findings import Span
from termqa.matching.matcher import Matcher
from termqa.matching.overlaps import longest
from termqa.review.job import Job, Unit
from termqa.review.state import TermKey
from termqa.words.morphology import morphology

_BATCH = 500


class Line(Struct, frozen=True):
    """A segment, with the places of the term and of its allowed translations."""

    unit: Unit
    in_source: list[Span]
    in_target: list[Span]


def _spans_of(terms: Sequence[str], texts: Sequence[str], tag: str) -> Iterator[list[Span]]:
    matcher = Matcher(terms, morphology(tag))
    for start in range(0, len(texts), _BATCH):
        batch = texts[start : start + _BATCH]
        found = matcher.find(batch)
        rows = set(found.text.tolist())
        for row in range(len(batch)):
            yield [o.span for o in longest(found[row])] if row in rows else []


def concordance(job: Job, term: TermKey, expected: Sequence[str] = ()) -> list[Line]:
    """Find a term in the sources, or if none has it, as with a ban, in the translations."""
    name, languages = term
    units = [unit for unit in job.units if job.place(unit).languages == languages]
    in_sources = _spans_of([name], [unit.source for unit in units], languages.source)
    having = [(unit, spans) for unit, spans in zip(units, in_sources, strict=True) if spans]
    if not having:
        in_targets = _spans_of([name], [unit.text for unit in units], languages.target)
        return [Line(unit, [], at) for unit, at in zip(units, in_targets, strict=True) if at]
    in_targets = _spans_of(expected, [unit.text for unit, _ in having], languages.target)
    return [Line(*pair, spans) for pair, spans in zip(having, in_targets, strict=True)]
