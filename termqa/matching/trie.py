"""A trie of word numbers that is walked from every place in the texts at once."""

from collections.abc import Iterable, Sequence

import numpy as np

from termqa.matching.ranges import Numbers, spread
from termqa.matching.vocabulary import Readings

# Most steps lead nowhere, and a table of this prime size tells so sooner than a search.
_SIEVE = 262_139


class Trie:
    """Node 0 is the root. `ends` gives each sequence's last node."""

    def __init__(self, sequences: Iterable[Sequence[int]], words: int) -> None:
        self._words = words
        edges: dict[int, int] = {}
        self.ends = []
        for sequence in sequences:
            node = 0
            for word in sequence:
                node = edges.setdefault(node * words + word, len(edges) + 1)
            self.ends.append(node)
        keys = sorted(edges)
        # The last key is greater than any that is searched for, so a search never runs off the end.
        self._keys = np.array([*keys, np.iinfo(np.int64).max])
        self._children = np.array([*(edges[key] for key in keys), 0])
        self._may_be_key = np.zeros(_SIEVE, bool)
        self._may_be_key[self._keys % _SIEVE] = True
        self._from_root = self._follow(np.arange(words))
        self._is_end = np.zeros(len(edges) + 1, bool)
        self._is_end[self.ends] = True
        self._has_children = np.zeros(len(edges) + 1, bool)
        self._has_children[[key // words for key in edges]] = True
        self._goes_on = np.zeros(words, bool)
        self._goes_on[[key % words for key in edges if key >= words]] = True

    def _follow(self, keys: Numbers) -> Numbers:
        """The node at the end of each edge, or 0 where there is no such edge."""
        nodes = np.zeros_like(keys)
        likely = np.flatnonzero(self._may_be_key[keys % _SIEVE])
        places = self._keys.searchsorted(keys[likely])
        nodes[likely] = np.where(self._keys[places] == keys[likely], self._children[places], 0)
        return nodes

    def walk(self, readings: Readings) -> Numbers:
        """Every whole sequence in the texts, as rows of start, end, fit and last node."""
        found = [np.empty((4, 0), np.int64)]
        later = np.flatnonzero(self._goes_on[readings.word])
        counts = np.bincount(readings.first[later], minlength=readings.after.max(initial=0) + 1)
        firsts = counts.cumsum() - counts
        last = np.arange(len(readings.word))
        node, start, fit = self._from_root[readings.word], readings.start, readings.fit
        while (alive := np.flatnonzero(node)).size:
            node, start, fit, last = node[alive], start[alive], fit[alive], last[alive]
            ends = np.flatnonzero(self._is_end[node])
            found.append(np.stack([start[ends], readings.end[last[ends]], fit[ends], node[ends]]))
            position = readings.after[last]
            path, step = spread(firsts[position], counts[position] * self._has_children[node])
            last = later[step]
            node = self._follow(node[path] * self._words + readings.word[last])
            start, fit = start[path], np.maximum(fit[path], readings.fit[last])
        return np.concatenate(found, axis=1)
