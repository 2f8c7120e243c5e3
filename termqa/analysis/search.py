"""Finds segments by their text, for the review and for `termqa segments`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from time import process_time
from typing import Literal, get_args

import regex
from msgspec import Struct

from termqa.checks.checklist_searches import MOST_SECONDS, SIMPLIFY, Match, Searched, pattern_of
from termqa.findings import Span
from termqa.matching.matcher import Matcher
from termqa.matching.overlaps import longest
from termqa.words.inflection import dictionary_forms
from termqa.words.morphology import morphology
from termqa_importers.checklists.records import Search
from termqa_importers.errors import InputError
from termqa_importers.jobs.passages import Passage

Mode = Literal["text", "forms", "regex"]
Side = Literal["both", "source", "target"]
MODES: tuple[Mode, ...] = get_args(Mode)
SIDES: tuple[Side, ...] = get_args(Side)

_BATCH = 1000
# A search is stopped after MOST_SECONDS, and so many more for each character that it has read.
_PER_CHARACTER = 2e-6
_REFERENCE = regex.compile(r"(\\.)|\$(\d)")


class Query(Struct, frozen=True):
    """What to look for: a text, some words in all their forms, or a regular expression."""

    text: str
    mode: Mode = "text"
    side: Side = "both"
    match_case: bool = False


class Finder:
    """Finds a query in texts. It raises InputError if that is faulty, or runs away."""

    def __init__(self, query: Query) -> None:
        self.query, self._spent = query, 0.0
        if not query.text or (query.mode == "forms" and not any(map(str.isalnum, query.text))):
            raise InputError(None, "There is nothing to look for", "Type a word or a text")
        if query.mode not in MODES or query.side not in SIDES:
            cure = f"The modes are {', '.join(MODES)}, and the sides {', '.join(SIDES)}"
            raise InputError(None, f"There is no search by {query.mode} on {query.side}", cure)
        is_regex = query.mode == "regex"
        text = query.text if is_regex else _straight(query.text)
        self._search = Search(
            "source", text, text * is_regex, query.match_case, ignores_spacing=True
        )
        try:
            pattern_of(self._search)
        except (regex.error, RecursionError, OverflowError) as error:
            cure = "Put \\ before a sign that stands for itself"
            raise InputError(None, f"The expression is faulty ({error})", cure) from None

    def having(self, passages: Sequence[Passage], targets: Sequence[str]) -> list[int]:
        """List the indexes of the passages that have the query, with these translations."""
        found, start = set[int](), 0
        for languages, run in groupby(passages, lambda passage: passage.languages):
            sources = [passage.segment.source for passage in run]
            sides = [
                ("target", sources, languages.source),
                ("source", targets[start : start + len(sources)], languages.target),
            ]
            for other_side, texts, tag in sides:
                if self.query.side != other_side:
                    found.update(start + row for row in self.spans(texts, tag))
            start += len(sources)
        return sorted(found)

    def spans(self, texts: Sequence[str], tag: str) -> dict[int, list[Span]]:
        """Find the query in texts in one language. Those that lack it are left out."""
        if self.query.mode == "forms":
            return spans_of_forms(_with_dictionary_forms(self.query.text, tag), texts, tag)
        return {row: [span for span, _ in found] for row, found in self._matches(texts)}

    def replaced(self, text: str, new: str) -> str:
        """Put a text in the place of each match. In an expression, \\1 or $1 is its first group."""
        pieces, done = [], 0
        for _, found in self._matches([text]):
            for (start, end), match in found:
                pieces += [text[done:start], self._replacement(match, new)]
                done = end
        return "".join([*pieces, text[done:]])

    def _replacement(self, match: Match, new: str) -> str:
        if self.query.mode != "regex":
            is_raised = match[0][:1].isupper() and self.query.text[:1].islower()
            return new[:1].upper() + new[1:] if is_raised else new
        try:
            return match.expand(_REFERENCE.sub(lambda m: m[1] or rf"\g<{m[2]}>", new))
        except (regex.error, IndexError) as error:
            cure = "Use \\1 for the first group, and \\\\ for a backslash"
            raise InputError(None, f"The replacement is faulty ({error})", cure) from None

    def _matches(self, texts: Sequence[str]) -> Iterator[tuple[int, list[tuple[Span, Match]]]]:
        is_regex = self.query.mode == "regex"
        searched = Searched(texts if is_regex else list(map(_straight, texts)))
        rows = searched.rows_that_may_have(self._search)
        for row in range(len(texts)) if rows is None else sorted(rows):
            try:
                if found := self._timed(searched.matches(self._search, row), len(texts[row])):
                    yield row, [(searched.span(match, row), match) for match in found]
            except (TimeoutError, MemoryError):
                problem = "The search was stopped, as its expression takes too long"
                raise InputError(None, problem, SIMPLIFY) from None

    def _timed(self, matches: Iterator[Match], length: int) -> list[Match]:
        """Stop an expression that is slow in many segments, though it ends in each."""
        if self.query.mode != "regex":
            return list(matches)
        start, found = process_time(), list(matches)
        self._spent += process_time() - start - _PER_CHARACTER * length
        if self._spent > MOST_SECONDS:
            raise TimeoutError
        return found


def matching(passages: Iterable[Passage], query: Query) -> Iterator[Passage]:
    """Stream the passages that have a query. A faulty one is refused before any is read."""
    finder, waiting = Finder(query), iter(passages)
    batches = iter(lambda: list(islice(waiting, _BATCH)), [])
    return (b[n] for b in batches for n in finder.having(b, [p.segment.target for p in b]))


def spans_of_forms(terms: tuple[str, ...], texts: Sequence[str], tag: str) -> dict[int, list[Span]]:
    """Find terms in any form, by the index of each text that has one."""
    spans, matcher = {}, Matcher(terms, morphology(tag))
    for start in range(0, len(texts) if terms else 0, _BATCH):
        found = matcher.find(texts[start : start + _BATCH])
        for row in sorted(set(found.text.tolist())):
            spans[start + row] = [occurrence.span for occurrence in longest(found[row])]
    return spans


@lru_cache(100)
def _with_dictionary_forms(words: str, tag: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([words, *dictionary_forms(words, morphology(tag))]))


def _straight(text: str) -> str:
    """Nobody can tell which apostrophe a segment has, and few keyboards have both."""
    return text.replace("’", "'")
