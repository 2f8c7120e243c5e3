"""Prescribed translations whose source term is not in the segment."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from termqa.checks.terms.rules import Rules
from termqa.findings import Finding, Flag, Verdict
from termqa.matching.lexicon import Fit
from termqa.matching.occurrences import Occurrence
from termqa.matching.overlaps import longest

# A word that often has another source is simply a common word, and more notes would add nothing.
MOST_NOTES = 10


class ReverseCheck:
    """Stops looking for a term once it has more notes than will be listed."""

    def __init__(self) -> None:
        self._notes: Counter[int] = Counter()
        self.common: set[int] = set()

    def flags(
        self, sources: list[Occurrence], targets: list[Occurrence], rules: Rules
    ) -> list[Flag]:
        asked = {term for o in sources for term in rules.by_source[o.term].allowed}
        unasked = [o for o in targets if o.term not in asked and o.term not in self.common]
        if not unasked:
            return []
        explained = [o for o in targets if o.term in asked]
        winners = set(longest(targets))
        flags: dict[int, Flag] = {}
        for o in unasked:
            if o not in winners or o.fit == Fit.COMPOUND or o.term not in rules.allowing:
                continue
            if o.term in flags or any(e.start < o.end and o.start < e.end for e in explained):
                continue
            rule = next((r for r in rules.allowing[o.term] if r.source is not None), None)
            if rule is None:
                continue
            reason = f"the translation has the term, but the source lacks “{rule.concept.source}”"
            flags[o.term] = Flag(rule.concept, Verdict("reverse", "note", reason, o.span))
            self._notes[o.term] += 1
            if self._notes[o.term] > MOST_NOTES:
                self.common.add(o.term)
        return list(flags.values())


def without_excess(findings: list[Finding]) -> Iterator[Finding]:
    """Keep each term's first notes, however the job was shared out, and say if there are more."""
    total = Counter((f.term, f.expected) for f in findings if f.kind == "reverse")
    listed: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for finding in findings:
        if finding.kind != "reverse":
            yield finding
            continue
        term = finding.term, finding.expected
        listed[term] += 1
        if listed[term] == MOST_NOTES < total[term]:
            yield replace(finding, reason=f"{finding.reason}; later cases are not listed")
        elif listed[term] <= MOST_NOTES:
            yield finding
