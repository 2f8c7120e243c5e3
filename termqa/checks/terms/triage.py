"""Sets aside, in bulk, the many segments that plainly need no closer look.

This only saves time. Whatever is not simple goes on to the comparison, which alone makes findings.
"""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from termqa.checks.terms.rules import Rules
from termqa.matching.occurrences import Occurrences
from termqa.matching.overlaps import nesting
from termqa.matching.ranges import Numbers

_Flags = NDArray[np.bool_]
_NOT_SIMPLE = -1


class Triage:
    def __init__(self, rules: Rules, sources: int, targets: Sequence[str]) -> None:
        self._targets = targets
        # For each source term its one rendering, where that is all there is to say about it.
        self._rendering = np.full(sources, _NOT_SIMPLE)
        for term, rule in rules.by_source.items():
            has_more_to_say = rule.forbidden or rule.concept.keep or rule.concept.shows_note
            is_limited = term in rules.limited or term in rules.waivers.names or term in rules.heads
            is_cased = term in rules.cased or rule.concept.case_sensitive
            if len(rule.allowed) == 1 and not (has_more_to_say or is_limited or is_cased):
                self._rendering[term] = rule.allowed[0]
        # The target terms that are a finding wherever they are.
        self._is_watched = np.zeros(len(targets), bool)
        self._is_watched[[*rules.forbidding, *rules.advising]] = True
        self._has_capitals = np.array([not term.islower() for term in targets], bool)

    def doubtful(self, wanted: Occurrences, found: Occurrences, texts: Sequence[str]) -> list[int]:
        """Choose the rows whose terms have to be compared."""
        doubts = np.zeros(len(texts), bool)
        rendering = self._rendering[wanted.term]
        nested, tied, tangled = nesting(wanted)
        doubts[wanted.text[tangled | (wanted.parted > 0) | (rendering == _NOT_SIMPLE)]] = True
        asked = wanted.text * len(self._targets) + rendering
        needs, times = np.unique(asked[~nested & ~tied], return_counts=True)

        nested, _, tangled = nesting(found)
        doubts[found.text[tangled | self._is_watched[found.term]]] = True
        offered = found.text * len(self._targets) + found.term
        counts = _times(needs, offered[~nested & ~self._differs_in_writing(found, texts)])
        doubts[needs[counts < times].clip(0) // len(self._targets)] = True

        return list(np.flatnonzero(doubts).tolist())

    def unasked(
        self, wanted: Occurrences, found: Occurrences, common: Collection[int]
    ) -> list[int]:
        """Choose the rows that may have a translation without its source, `common` ones aside."""
        rendering = self._rendering[wanted.term]
        asked = (wanted.text * len(self._targets) + rendering)[rendering != _NOT_SIMPLE]
        is_common = np.zeros(len(self._targets), bool)
        is_common[list(common)] = True
        rows, terms = (column[~is_common[found.term]] for column in (found.text, found.term))
        return sorted(set(rows[_times(rows * len(self._targets) + terms, asked) == 0].tolist()))

    def _differs_in_writing(self, found: Occurrences, texts: Sequence[str]) -> _Flags:
        """Mark the terms with capitals that are not copied to the letter."""
        rows = np.flatnonzero(self._has_capitals[found.term])
        columns = (
            column[rows].tolist() for column in (found.text, found.start, found.end, found.term)
        )
        differs = np.zeros(len(found.term), bool)
        differs[rows] = [
            texts[text][start:end] != self._targets[term]
            for text, start, end, term in zip(*columns, strict=True)
        ]
        return differs


def _times(values: Numbers, among: Numbers) -> Numbers:
    """How often each value is there."""
    among = np.sort(among)
    return among.searchsorted(values, "right") - among.searchsorted(values)
