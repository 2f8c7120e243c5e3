"""The two methods of counting terms, and what both find in a batch: instances and misses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

import numpy as np
from msgspec import Struct

from termqa.banks.concepts import TermPairs
from termqa.checks.batch import Batch
from termqa.checks.checker import Checker
from termqa.checks.terms.comparison import Comparison
from termqa.findings import Span
from termqa.matching.overlaps import nesting
from termqa.matching.ranges import Numbers

# The terms that a check found lacking in a segment: where the source has each, and what stands
# for it, if anything.
Lacking = list[tuple[Span, str]]


class Rows(Struct, gc=False):
    """Consecutive segments, with one list of `targets` for each translation.

    If they have been checked, each translation has what is `lacking` in it, by row.
    """

    ids: list[str] = []
    sources: list[str] = []
    targets: list[list[str]] = []
    terms: list[TermPairs] = []
    lacking: list[dict[int, Lacking]] = []


class Prescription(Struct, frozen=True):
    term: str
    expected: tuple[str, ...]


class Miss(Struct, frozen=True, gc=False):
    """A term that a translation has only `used` times, which is fewer than its source has it.

    `found` is what the checker takes to stand for it. `span` is where the source has it,
    and `neighbours` are the rows that have its translation without its source.
    """

    row: int
    term: int
    used: int
    found: str = ""
    is_forbidden: bool = False
    span: Span = (0, 0)
    neighbours: Sequence[int] = ()
    taken_spans: tuple[Span, ...] = ()
    # Whether a check has looked already, so that nothing `found` means that there is nothing.
    is_settled: bool = False


class Usage(Struct, frozen=True):
    """Each occurrence in a source has a row and a term. Each translation has its `misses`."""

    rows: Numbers
    terms: Numbers
    misses: list[list[Miss]]


class Method(Protocol):
    @property
    def prescriptions(self) -> Sequence[Prescription | None]:
        """By their numbers. None is a term that asks for no translation."""

    def usage(self, batch: Rows) -> Usage: ...


class MorphologicalMethod:
    """Counts as `termqa check` does: any form of a term, and the longest where terms overlap."""

    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        rules = map(checker.rules.by_source.get, range(len(checker.source.terms)))
        self.prescriptions = [
            Prescription(rule.concept.source, rule.expected) if rule and rule.allowed else None
            for rule in rules
        ]

    def usage(self, batch: Rows) -> Usage:
        in_sources = self._checker.source.find(batch.sources)
        # The terms of the segments that needed a closer look, which no translation changes.
        wanted: dict[int, list[int]] = {}
        misses: list[list[Miss]] = []
        for number, targets in enumerate(batch.targets):
            misses.append([])
            lacking = batch.lacking[number] if batch.lacking else {}
            matched = self._checker.batch(batch.sources, targets, batch.terms, in_sources)
            for row, comparison in matched.comparisons.items():
                wanted[row] = [o.term for found in comparison.asked.values() for o in found]
                if targets[row].strip():
                    told = dict(lacking.get(row, ()))
                    misses[-1] += _as_checked(matched, row, told) or _misses(matched, row, told)
        nested, tied, _ = nesting(in_sources)
        is_plain = ~nested & ~tied & ~np.isin(in_sources.text, list(wanted))
        rows = np.array([row for row, asked in wanted.items() for _ in asked], np.int64)
        terms = np.array([term for asked in wanted.values() for term in asked], np.int64)
        return Usage(
            np.concatenate([in_sources.text[is_plain], rows]),
            np.concatenate([in_sources.term[is_plain], terms]),
            misses,
        )


def _as_checked(batch: Batch, row: int, told: dict[Span, str]) -> list[Miss]:
    """Take a row's misses from its check, which saves explaining them again. Give none in doubt."""
    comparison, misses = batch.comparisons[row], []
    is_plain = type(comparison) is Comparison and comparison.asked is comparison.wanted
    if not (told and is_plain) or comparison.bans:
        return []
    for term, asked in comparison.asked.items():
        rendered = comparison.rendered.get(term, ())
        span = next((o.span for o in asked if o.span in told), None)
        if span and not rendered:
            neighbours = batch.neighbours_with(row, comparison.rules.by_source[term])
            misses.append(Miss(row, term, 0, told[span], False, span, neighbours, (), True))
        elif span or len(rendered) < len(asked):
            return []
    return misses


def _misses(batch: Batch, row: int, told: dict[Span, str]) -> Iterator[Miss]:
    comparison = batch.comparisons[row]
    for term, finding in comparison.shortfalls().items():
        present, (start, end) = comparison.present[term], finding.target_span or (0, 0)
        span = finding.source_span or (0, 0)
        yield Miss(
            row,
            term,
            min(present, len(comparison.asked[term]) - 1),
            comparison.target.text[start:end] or told.get(span, ""),
            finding.kind == "forbidden",
            span,
            () if present else batch.neighbours_with(row, comparison.rules.by_source[term]),
            finding.taken_spans,
            span in told,
        )


# NLTK's wordpunct_tokenize is this expression.
_TOKEN = re.compile(r"\w+|[^\w\s]+")

_Tokens = tuple[str, ...]


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower().replace("’", "'").replace("‘", "'").replace("ʼ", "'"))


class ExactMethod:
    """Counts as Knowles et al. 2023 do: exact tokens in lower case, with markup and nested terms.

    Of several entries for one source term, the last counts.
    """

    def __init__(self, prescriptions: Iterable[Prescription]) -> None:
        by_tokens = {tuple(tokens(p.term)): p for p in prescriptions}
        by_tokens.pop((), None)
        self.prescriptions: list[Prescription | None] = list(by_tokens.values())
        self._expected = [{tuple(tokens(t)) for t in p.expected} for p in by_tokens.values()]
        self._numbers = {term: number for number, term in enumerate(by_tokens)}
        self._terms = list(by_tokens)
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        for term in by_tokens:
            self._lengths[term[0]].add(len(term))

    def usage(self, batch: Rows) -> Usage:
        wanted = [self._terms_in(tuple(tokens(source))) for source in batch.sources]
        rows = [row for row, asked in enumerate(wanted) for _ in asked]
        terms = [term for asked in wanted for term in asked]
        misses = [list(self._misses(wanted, batch.sources, targets)) for targets in batch.targets]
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

    def _misses(
        self, wanted: list[list[int]], sources: list[str], targets: list[str]
    ) -> Iterable[Miss]:
        for row, terms in enumerate(wanted):
            text = tuple(tokens(targets[row])) if terms else ()
            for term, count in Counter(terms).items() if text else ():
                if (used := self._count(term, text)) < count:
                    near = (n for n in (row - 1, row + 1) if 0 <= n < len(targets) and not used)
                    neighbours = [
                        n
                        for n in near
                        if term not in wanted[n] and self._count(term, tuple(tokens(targets[n])))
                    ]
                    words = r"\W*".join(map(re.escape, self._terms[term]))
                    span = (
                        found.span() if (found := re.search(words, sources[row], re.I)) else (0, 0)
                    )
                    yield Miss(row, term, used, span=span, neighbours=neighbours)

    def _count(self, term: int, text: _Tokens) -> int:
        return sum(
            text[start : start + len(words)] == words
            for words in filter(None, self._expected[term])
            for start, token in enumerate(text)
            if token == words[0]
        )
