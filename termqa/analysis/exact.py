"""Counts as Knowles et al. 2023 do: exact tokens in lower case, with markup and nested terms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from termqa.analysis.usage import Batch, Miss, Prescription, Usage

# NLTK's wordpunct_tokenize is this expression.
_TOKEN = re.compile(r"\w+|[^\w\s]+")

_Tokens = tuple[str, ...]


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower().replace("’", "'").replace("‘", "'").replace("ʼ", "'"))


class ExactMethod:
    """Of several entries for one source term, the last counts."""

    def __init__(self, prescriptions: Iterable[Prescription]) -> None:
        by_tokens = {tuple(tokens(own.term)): own for own in prescriptions}
        by_tokens.pop((), None)
        self.prescriptions: list[Prescription | None] = list(by_tokens.values())
        self._expected = [{tuple(tokens(t)) for t in own.expected} for own in by_tokens.values()]
        self._numbers = {term: number for number, term in enumerate(by_tokens)}
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        for term in by_tokens:
            self._lengths[term[0]].add(len(term))

    def usage(self, batch: Batch) -> Usage:
        wanted = [self._terms_in(tuple(tokens(source))) for source in batch.sources]
        rows = [row for row, own in enumerate(wanted) for _ in own]
        terms = [term for own in wanted for term in own]
        misses = [list(self._misses(wanted, targets)) for targets in batch.targets]
        return Usage(np.array(rows, np.int64), np.array(terms, np.int64), misses)

    def _terms_in(self, text: _Tokens) -> list[int]:
        lengths = self._lengths
        return [
            self._numbers[words]
            for start, token in enumerate(text)
            if token in lengths
            for length in lengths[token]
            if (words := text[start : start + length]) in self._numbers and len(words) == length
        ]

    def _misses(self, wanted: list[list[int]], targets: list[str]) -> Iterable[Miss]:
        for row, own in enumerate(wanted):
            text = tuple(tokens(targets[row])) if own else ()
            for term, count in Counter(own).items() if text else ():
                if (used := self._count(term, text)) < count:
                    near = (n for n in (row - 1, row + 1) if 0 <= n < len(targets) and not used)
                    neighbours = [
                        n
                        for n in near
                        if term not in wanted[n] and self._count(term, tuple(tokens(targets[n])))
                    ]
                    yield Miss(row, term, used, neighbours=neighbours)

    def _count(self, term: int, text: _Tokens) -> int:
        return sum(
            text[start : start + len(words)] == words
            for words in filter(None, self._expected[term])
            for start, token in enumerate(text)
            if token == words[0]
        )
