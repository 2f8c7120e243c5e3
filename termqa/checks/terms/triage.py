"""Sets aside, in bulk, the many segments that plainly need no closer look.

This only saves time. Whatever is not simple goes on to the comparison, which alone gives verdicts.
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
            if len(rule.allowed) == 1 and not has_more_to_say:
                self._rendering[term] = rule.allowed[0]
        # The target terms that are a finding wherever they are.
        self._is_watched = np.zeros(len(targets), bool)
        self._is_watched[[*rules.forbidding, *rules.advising]] = True
        self._has_capitals = np.array([not term.islower() for term in targets], bool)

    def doubtful(
        self,
        wanted: Occurrences,
        found: Occurrences,
        texts: Sequence[str],
        common: Collection[int] | None,
    ) -> dict[int, bool]:
        """The segments to look at, and for each whether more than a reverse note is in question.

        `common` target terms may stand without their source, and with None all may.
        """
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

        if common is None:
            return dict.fromkeys(np.flatnonzero(doubts).tolist(), True)
        is_common = np.zeros(len(self._targets), bool)
        is_common[list(common)] = True
        rows = np.flatnonzero(~nested & ~is_common[found.term])
        to_look_at = doubts.copy()
        is_unasked = _times(offered[rows], asked[rendering != _NOT_SIMPLE]) == 0
        to_look_at[found.text[rows[is_unasked]]] = True
        segments = np.flatnonzero(to_look_at)
        return dict(zip(segments.tolist(), doubts[segments].tolist(), strict=True))

    def _differs_in_writing(self, found: Occurrences, texts: Sequence[str]) -> _Flags:
        """Of terms with capitals, only a copy to the letter is plainly right."""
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
