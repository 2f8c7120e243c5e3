"""Finds what the rules of a checklist look for, in the sources or translations of a batch."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from math import prod

import regex

from termqa.findings import Span
from termqa_importers.checklists.records import Search
from termqa_importers.markup import ANY_TAG, CAT_TAG

# What the groups of the source's search matched, by their numbers.
Values = tuple[tuple[str, str], ...]
Match = regex.Match[str]

MOST_SECONDS = 2.0
SIMPLIFY = "Simplify it: a repeat inside a repeat, as in (a+)+, is the usual cause"
# The library writes out each repetition that it is sure to need.
_MOST_REPEATS = 20_000
_REPEAT = re.compile(r"(\)?)\{(\d+)(?:,\d*)?\}")
_REFERENCE = re.compile(r"\\.|\$(\d)", re.DOTALL)
_TAG = re.compile(ANY_TAG, re.VERBOSE)
_TAGS = rf"(?:<[^<>]*>|{CAT_TAG.pattern})*"
# Scripts without spaces have no letter that would show a word to go on.
_LETTER = r"[^\W\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_EDGE = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"


class Searched:
    """One side of a batch, with its accents composed, as those of a rule are."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._written = texts
        self._texts = [unicodedata.normalize("NFC", text) for text in texts]

    @cached_property
    def _folded(self) -> tuple[str, list[int]]:
        """All texts as one, and where each ends."""
        texts = list(map(_folded, self._texts))
        return "\0".join(texts), list(accumulate(len(text) + 1 for text in texts))

    def rows_that_may_have(self, search: Search) -> set[int] | None:
        """Rule out, at the speed of a plain search, the rows that lack a text's longest word."""
        if search.expression or search.ignores_accents or not search.written.strip():
            return None
        word = _folded(max(unicodedata.normalize("NFC", search.written).split(), key=len))
        whole, ends = self._folded
        rows, place = [], whole.find(word)
        while place >= 0:
            rows.append(bisect_right(ends, place))
            place = whole.find(word, ends[rows[-1]])
        return set(rows)

    def matches(self, search: Search, row: int, values: Values = ()) -> Iterator[Match]:
        """Find a search in a row. It raises TimeoutError if an expression runs away."""
        text = _without_accents(self._texts[row]) if search.ignores_accents else self._texts[row]
        if search.expression:
            return pattern_of(search, values).finditer(text, timeout=MOST_SECONDS)
        found = pattern_of(search).finditer(text)
        return _outside_tags(found, text) if "<" in text and _is_words(search.written) else found

    def span(self, match: Match, row: int) -> Span:
        """Give a match's place in the text as it was read."""
        text = self._written[row]
        if len(text) == len(self._texts[row]):
            return match.span()

        def composed(length: int) -> int:
            return len(unicodedata.normalize("NFC", text[:length]))

        start, end = (bisect_right(range(len(text) + 1), n, key=composed) - 1 for n in match.span())
        return start, end


def _folded(text: str) -> str:
    return text.casefold().replace("\u0307", "").replace("ı", "i")


def _without_accents(text: str) -> str:
    """Keep one character for each, so that every offset stays true."""
    return text if text.isascii() else "".join(map(_base_letter, text))


@lru_cache(10_000)
def _base_letter(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return base if base.isascii() else letter


def _is_words(text: str) -> bool:
    """Whether a text is about words, and not about marks or tags."""
    return any(map(str.isalpha, text)) and not any(sign in text for sign in "<>=")


def _outside_tags(matches: Iterable[Match], text: str) -> Iterator[Match]:
    edges = [edge for tag in _TAG.finditer(text) for edge in tag.span()]
    return (match for match in matches if bisect_right(edges, match.start()) % 2 == 0)


def references_in(search: Search) -> set[str]:
    """The numbers of the source's groups that a search uses."""
    return set(filter(None, _REFERENCE.findall(search.expression)))


def groups_of(search: Search) -> dict[str, int]:
    """The groups that another search may use. Xbench's variables have numbers of their own."""
    pattern = pattern_of(search)
    named = {n[1]: group for n, group in pattern.groupindex.items() if re.fullmatch(r"v\d", n)}
    return named or {str(group): group for group in range(1, pattern.groups + 1)}


def _with_values(search: Search, values: Values) -> str:
    """Put in the place of each $1 what the source has there."""
    known = {number: f"(?:{regex.escape(text)})" for number, text in values}
    return _REFERENCE.sub(lambda found: known.get(found[1], found[0]), search.expression)


@lru_cache(20_000)
def pattern_of(search: Search, values: Values = ()) -> regex.Pattern[str]:
    """Compile a search. It raises regex.error if its expression is faulty."""
    text = _with_values(search, values) if search.expression else search.written
    text = unicodedata.normalize("NFC", text)
    text = _without_accents(text) if search.ignores_accents else text
    if search.expression:
        _refuse_vast(text)
    else:
        space = r"\s+" if search.ignores_spacing else " "
        space = _TAGS + space + _TAGS if _is_words(text) else space
        text = space.join(map(regex.escape, text.split(" ")))
    pattern = f"{_EDGE}(?:{text}){_EDGE}" if search.whole_words else text
    return regex.compile(pattern, 0 if search.match_case else regex.IGNORECASE)


def _refuse_vast(expression: str) -> None:
    repeats = [(bool(group), int(n[:9]) or 1) for group, n in _REPEAT.findall(expression)]
    of_one = max((number for is_group, number in repeats if not is_group), default=1)
    if of_one * prod(number for is_group, number in repeats if is_group) > _MOST_REPEATS:
        raise regex.error("it repeats more often than any segment could")
