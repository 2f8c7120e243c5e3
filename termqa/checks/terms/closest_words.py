"""A translation that lacks a term, and the run of its words that comes closest to that."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from termqa.checks.sides import Side
from termqa.checks.terms.word_similarity import (
    Likeness,
    are_family,
    initials,
    likeness,
    with_initials,
)
from termqa.matching.lexicon import Fit
from termqa.matching.matcher import Matcher, TermWord
from termqa.matching.occurrences import Occurrence
from termqa.words.tokens import Token

# How many tokens that are not the term's may stand inside it.
_MOST_INSERTED = 4
_LONGEST_GAP = 60
# A longer translation is tokenised once, and not searched anew for each term.
_LONG = 2_000
_SENTENCE_MARKS = ".;:!?。"
# Stands for the text between two windows, which no run crosses.
_STOP = Token(".", ".", 0, 0, is_word=False)


class Hit(Struct, frozen=True, gc=False):
    """A word of the term, and the token that stands for it."""

    word: TermWord
    index: int
    likeness: Likeness


class Run(Struct, frozen=True, gc=False):
    """Words in a row that stand for a term. `tokens` reach a word beyond them on either side."""

    hits: list[Hit]
    tokens: list[Token]


class Translation:
    """A translation to search. Words that are `taken` by a right term stand for no other."""

    def __init__(self, side: Side, taken: list[Occurrence]) -> None:
        self.text, self.matcher, self.masked = side.text, side.matcher, side.masked
        self._side, self._taken = side, taken

    @property
    def tokens(self) -> list[Token]:
        return self._side.tokens

    @cached_property
    def _taken_places(self) -> bytearray:
        places = bytearray(len(self.text) + 1)
        for taken in self._taken:
            places[taken.start : taken.end] = b"\1" * (taken.end - taken.start)
        return places

    def is_free(self, place: int) -> bool:
        return not self._taken_places[place]

    @cached_property
    def _by_initials(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for place, token in enumerate(self.tokens):
            places.setdefault(initials(token.text), []).append(place)
        return places

    @cached_property
    def _by_word(self) -> dict[int, list[int]]:
        places: dict[int, list[int]] = {}
        for place, token in enumerate(self.tokens):
            for number in self.matcher.words_in(token):
                places.setdefault(number, []).append(place)
        return places

    def starting_like(self, word: str) -> list[int]:
        """The places in `tokens` of those with a word's initials."""
        return self._by_initials.get(initials(word), [])

    def closest_run(self, words: list[TermWord]) -> Run | None:
        """Find the run with most of a term's words, then the most alike, then the tightest."""
        content = [word for word in words if word.is_content]
        tokens = self._tokens_near(content)
        if not tokens:
            return None
        candidates = [hits for word in content if (hits := self._hits(word, tokens))]
        if not candidates or 2 * len(candidates) < len(content):
            return None
        reach = len(words) + _MOST_INSERTED
        starts = sorted({index for hits in candidates for index in hits})
        runs = [_run_from(start, tokens[start : start + reach], candidates) for start in starts]
        return Run(runs[0] if len(runs) == 1 else min(runs, key=_distance), tokens)

    def _tokens_near(self, content: list[TermWord]) -> list[Token]:
        """Only a small part of most translations is like the term, and only that is tokenised."""
        language, text = self.matcher.language, self.masked
        if (
            language.unspaced
            or len(text) > _LONG
            or language.prefixes
            or language.starts_vary
            or (language.links is not None and len(content) > 1)
        ):
            return self.tokens
        places, matcher = [], self.matcher
        absent = 0
        for word in content:
            found = with_initials(word.token.text[:2]).finditer(text)
            alike = [f.start() for f in found if _starts_with_like(f[1], word.token.text, matcher)]
            places += alike
            absent += not alike
            if 2 * absent > len(content):
                return []
        windows: list[list[int]] = []
        for start in sorted(places):
            end = start
            for _ in range(min(len(content), 2)):
                start = max(0, text.rfind(" ", 0, start))
                if (end := text.find(" ", end + 1)) < 0:
                    end = len(text)
            if windows and start < windows[-1][1] + _LONGEST_GAP:
                windows[-1][1] = end
            else:
                windows.append([start, end])
        tokens: list[Token] = []
        for start, end in windows:
            tokens += *matcher.tokens(text[start:end], start), _STOP
        return tokens

    def _hits(self, word: TermWord, tokens: list[Token]) -> dict[int, Hit]:
        places: Iterable[int] = range(len(tokens))
        # These are the whole translation's tokens, and not windows, so their indexes apply.
        if tokens[-1] is not _STOP and not self.matcher.language.starts_vary:
            places = {*self.starting_like(word.token.text), *self._by_word.get(word.number, ())}
        return {
            index: Hit(word, index, alike)
            for index in places
            if (alike := _likeness(word, tokens[index], self.matcher))
            and self.is_free(tokens[index].start)
        }


def _likeness(word: TermWord, token: Token, matcher: Matcher) -> Likeness | None:
    if (fit := matcher.fit(token, word)) is not None:
        return Likeness.IN_COMPOUND if fit == Fit.COMPOUND else Likeness.SAME
    wanted, language = word.token.text, matcher.language
    if not token.is_content(language):
        return None
    if initials(token.text) == initials(wanted):
        return likeness(wanted, token.text, matcher.morphology)
    is_family = language.starts_vary and are_family(wanted, token.text, matcher.morphology)
    return Likeness.FAMILY if is_family else None


def _starts_with_like(text: str, word: str, matcher: Matcher) -> bool:
    tokens = matcher.piece(text)
    return bool(tokens and likeness(word, tokens[0].text, matcher.morphology))


def _run_from(start: int, tokens: list[Token], candidates: list[dict[int, Hit]]) -> list[Hit]:
    window = []
    for index, token in enumerate(tokens, start):
        if not token.is_word and token.text in _SENTENCE_MARKS:
            break
        window.append(index)
    run = []
    for hits in candidates:
        if inside := [hits[index] for index in window if index in hits]:
            run.append(min(inside, key=lambda hit: hit.likeness))
            # A token is one word of the term, unless it is a compound of several.
            if run[-1].likeness != Likeness.IN_COMPOUND:
                window.remove(run[-1].index)
    return run


def _distance(run: list[Hit]) -> tuple[int, int, int]:
    places = [hit.index for hit in run]
    return -len(run), sum(hit.likeness for hit in run), max(places) - min(places)
