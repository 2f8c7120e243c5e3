"""The `reverse` note: a prescribed translation whose source term is not in the segment."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from termqa.checks.batch import Batch, Sighting
from termqa.findings import Finding, flag
from termqa.matching.lexicon import Fit
from termqa.matching.overlaps import longest

# A word that often has another source is simply a common word, and more notes would add nothing.
MOST_NOTES = 10


class TermsWithoutSource:
    """Stops looking for a term once it has more notes than will be listed."""

    def __init__(self) -> None:
        self._notes: Counter[int] = Counter()
        self._common: set[int] = set()

    def sightings(self, batch: Batch) -> Iterator[Sighting]:
        rows: Iterable[int] = batch.rows
        if batch.triage:
            rows = batch.triage.unasked(batch.sources.found, batch.targets.found, self._common)
        for row in rows:
            source, target, rules = batch.sides(row)
            asked = {term for o in source.occurrences for term in rules.by_source[o.term].allowed}
            explained = [o for o in target.occurrences if o.term in asked]
            for o in longest(target.occurrences):
                if o.term in asked or o.term in self._common or o.fit == Fit.COMPOUND:
                    continue
                rule = next((r for r in rules.allowing.get(o.term, ()) if r.concept.source), None)
                if not rule or any(e.start < o.end and o.start < e.end for e in explained):
                    continue
                asked.add(o.term)
                self._notes[o.term] += 1
                if self._notes[o.term] > MOST_NOTES:
                    self._common.add(o.term)
                reason = f"the translation has the term, but the source lacks “{rule.concept.name}”"
                yield Sighting(rule.about(flag("reverse", reason, o.span), None, row))

    @staticmethod
    def conclude(sightings: list[Sighting]) -> Iterator[Finding]:
        """Keep each term's first notes, and say if there are more."""
        findings = [sighting.finding for sighting in sightings]
        total = Counter((finding.term, finding.expected) for finding in findings)
        listed: Counter[tuple[str, tuple[str, ...]]] = Counter()
        for finding in findings:
            term = finding.term, finding.expected
            listed[term] += 1
            if listed[term] == MOST_NOTES < total[term]:
                yield replace(finding, reason=f"{finding.reason}; later cases are not listed")
            elif listed[term] <= MOST_NOTES:
                yield finding
