"""Sets aside, in bulk, the many segments that plainly need no closer look.

This only saves time. Whatever is not simple goes on to the comparison, which alone makes findings.
"""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from termqa.checks.terms.rules import Rules
from termqa.matching.occurrences import Occurrences
from termqa.matching.overlaps import nesting
from termqa.matching.ranges import Numbers, Runs

_Flags = NDArray[np.bool_]


class _Links:
    """For each term of one side, the numbers of some terms of the other."""

    def __init__(self, size: int, pairs: list[tuple[int, int]]) -> None:
        terms, self._others = np.array(sorted(pairs), np.int64).reshape(-1, 2).T
        self._runs = Runs(terms, size)

    def of(self, terms: Numbers) -> tuple[Numbers, Numbers]:
        """Each link of some terms: the place among them of the one that has it, and its end."""
        places, links = self._runs.of(terms)
        return places, self._others[links]


class Triage:
    def __init__(self, rules: Rules, sources: int, targets: Sequence[str]) -> None:
        self._sources, self._targets = sources, targets
        simple = {term for term in rules.by_source if _is_simple(term, rules)}
        self._heads = np.arange(sources)
        self._heads[list(rules.heads)] = list(rules.heads.values())
        self._is_simple = np.zeros(sources, bool)
        self._is_simple[list(simple)] = True
        self._is_simple &= self._is_simple[self._heads]
        pairs = [(term, target) for term in simple for target in rules.by_source[term].allowed]
        self._renderings = _Links(sources, pairs)
        self._rendered = _Links(len(targets), [pair[::-1] for pair in pairs])
        # The target terms that are a finding wherever they are.
        self._is_watched = np.zeros(len(targets), bool)
        self._is_watched[[*rules.forbidding, *rules.advising]] = True
        self._has_capitals = np.array([not term.islower() for term in targets], bool)

    def doubtful(self, wanted: Occurrences, found: Occurrences, texts: Sequence[str]) -> list[int]:
        """Choose the rows whose terms have to be compared."""
        doubts = np.zeros(len(texts), bool)
        nested, tied, tangled = nesting(wanted)
        doubts[wanted.text[tangled | (wanted.parted > 0) | ~self._is_simple[wanted.term]]] = True
        asked = wanted.text * self._sources + self._heads[wanted.term]
        needs, times = np.unique(asked[~nested & ~tied], return_counts=True)

        nested, tied, tangled = nesting(found)
        doubts[found.text[tangled | self._is_watched[found.term]]] = True
        usable = np.flatnonzero(~nested & ~self._differs_in_writing(found, texts))
        which, terms = self._rendered.of(found.term[usable])
        # Some words count once for a term, however many of its renderings they are a form of.
        places = (~tied).cumsum()[usable[which]]
        _, distinct = np.unique(places * self._sources + terms, return_index=True)
        offered = (found.text[usable[which]] * self._sources + terms)[distinct]
        doubts[needs[_times(needs, offered) < times] // self._sources] = True

        return list(np.flatnonzero(doubts).tolist())

    def unasked(
        self, wanted: Occurrences, found: Occurrences, common: Collection[int]
    ) -> list[int]:
        """Choose the rows that may have a translation without its source, `common` ones aside."""
        which, renderings = self._renderings.of(wanted.term)
        asked = wanted.text[which] * len(self._targets) + renderings
        is_common = np.zeros(len(self._targets), bool)
        is_common[list(common)] = True
        # Of occurrences that overlap only the longest counts, which a tangle leaves in doubt.
        nested, tied, tangled = nesting(found)
        is_hidden = (nested | tied) & ~np.isin(found.text, found.text[tangled | (found.parted > 0)])
        is_open = ~(is_hidden | is_common[found.term])
        rows, terms = found.text[is_open], found.term[is_open]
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


def _is_simple(term: int, rules: Rules) -> bool:
    """Whether enough of a source term's renderings are all that there is to say about it."""
    rule = rules.by_source[term]
    concept = rule.concept
    has_more_to_say = rule.forbidden or concept.keep or concept.shows_note or term in rules.senses
    is_limited = term in rules.limited or term in rules.waivers.names
    is_cased = term in rules.cased or concept.case_sensitive
    # Synonyms have to be counted, to tell whether the job mixes them.
    has_synonyms = len(rule.allowed) > 1 and not concept.borrowed
    return bool(rule.allowed) and not (has_more_to_say or is_limited or is_cased or has_synonyms)


def _times(values: Numbers, among: Numbers) -> Numbers:
    """How often each value is there."""
    among = np.sort(among)
    return among.searchsorted(values, "right") - among.searchsorted(values)
