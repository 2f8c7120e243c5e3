"""A trie of word numbers that is walked from every place in the texts at once."""

import numpy as np
from numpy.typing import NDArray

from termqa.matching.index import Index
from termqa.matching.ranges import Numbers, Runs
from termqa.matching.vocabulary import Hits

# Most steps lead nowhere, and a table of this prime size tells so sooner than a search.
_SIEVE = 262_139


class Trie:
    """The terms' patterns as arrays. Node 0 is the root."""

    def __init__(self, index: Index, is_end: NDArray[np.bool_]) -> None:
        words = self._words = len(index.words)
        parents, steps = np.array(index.parents, np.int64), np.array(index.steps, np.int64)
        keys = parents * words + steps
        order = keys.argsort()
        # The last key is greater than any that is searched for, so a search never runs off the end.
        self._keys = np.append(keys[order], np.iinfo(np.int64).max)
        self._children = np.append(order + 1, 0)
        self._may_be_key = np.zeros(_SIEVE, bool)
        self._may_be_key[self._keys % _SIEVE] = True
        self._from_root = self._follow(np.arange(words))
        self._is_end = is_end
        self._has_children = np.zeros(len(keys) + 1, bool)
        self._has_children[parents] = True
        self._goes_on = np.zeros(words, bool)
        self._goes_on[steps[parents > 0]] = True

    def _follow(self, keys: Numbers) -> Numbers:
        """The node at the end of each edge, or 0 where there is no such edge."""
        nodes = np.zeros_like(keys)
        likely = np.flatnonzero(self._may_be_key[keys % _SIEVE])
        places = self._keys.searchsorted(keys[likely])
        nodes[likely] = np.where(self._keys[places] == keys[likely], self._children[places], 0)
        return nodes

    def walk(self, hits: Hits) -> Numbers:
        """Every whole sequence in the texts, as rows of start, end, fit and last node."""
        found = [np.empty((4, 0), np.int64)]
        later = np.flatnonzero(self._goes_on[hits.word])
        starting = Runs(hits.first[later], hits.after.max(initial=0) + 1)
        last = np.arange(len(hits.word))
        node, start, fit = self._from_root[hits.word], hits.start, hits.fit
        while (alive := np.flatnonzero(node)).size:
            node, start, fit, last = node[alive], start[alive], fit[alive], last[alive]
            ends = np.flatnonzero(self._is_end[node])
            found.append(np.stack([start[ends], hits.end[last[ends]], fit[ends], node[ends]]))
            going = np.flatnonzero(self._has_children[node])
            which, step = starting.of(hits.after[last[going]])
            path, last = going[which], later[step]
            node = self._follow(node[path] * self._words + hits.word[last])
            start, fit = start[path], np.maximum(fit[path], hits.fit[last])
        return np.concatenate(found, axis=1)
