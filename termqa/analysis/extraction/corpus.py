"""One side of a job as numbered words, with how often and in what capitals each is written."""

import re
from array import array
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain

import numpy as np
from msgspec import Struct

from termqa.alignment.vocabulary import Vocabulary
from termqa.findings import Span
from termqa.matching.ranges import Numbers
from termqa.words.markup import mask
from termqa.words.morphology import morphology
from termqa.words.tokens import is_hyphen

# The number of all that no phrase goes across: a mark, a tag, code, the end of a text.
BREAK = 0
_LONGEST_WORD = 60
# The marks of a menu's letter, and what stands for tags or has no width.
_HIDDEN = re.compile("[*&_~\u00ad\u200b\u200e\u200f\u2060\u2063]")
# An option, a variable, a command or an assignment: -m, $HOME, \n, size=2.
_BEFORE_CODE = tuple("-$\\@#%=")
_ELIDED = re.compile(r"(?:\w|\w*qu)['’](?=\w)")
_IDENTIFIER = re.compile(r"[a-z]{2,}[A-Z][a-z]")

# A word's number in its corpus, for each word of a phrase.
Phrase = tuple[int, ...]


class Word(Struct, frozen=True, gc=False):
    number: int
    start: int
    end: int


class Corpus:
    """Texts in one language. A word with hyphens is one word.

    `numbers` has the words of all texts in a row, and `firsts` the place where each text starts.
    """

    def __init__(self, texts: Sequence[str], tag: str) -> None:
        self.texts, self.morphology = texts, morphology(tag)
        # With filler for tags and code, and so quicker to read again.
        self.masked = [mask(text) for text in texts]
        self.language = self.morphology.language
        self.written, self.folded = [""], [""]
        # The small words that an apostrophe joins to the next: l'eau.
        self.elided = set[str]()
        self._spans_in = Vocabulary(tag).spans_in
        self._number, self._words_in = cache(self._add), cache(self._cut)
        self.words = lru_cache(10_000)(self._words)
        numbers_in = cache(lambda piece: [word.number for word in self._words_in(piece)])
        numbers, firsts = array("i", [BREAK]), []
        for text in self.masked:
            firsts.append(len(numbers))
            numbers.extend(chain.from_iterable(map(numbers_in, _pieces(text))))
            numbers.append(BREAK)
        self.numbers, self.firsts = np.array(numbers), np.array(firsts, int)
        self._firsts = firsts
        self.counts = Counter[str]()
        self._spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._in_sentences: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._count_spellings()
        language = self.language
        articles = {*language.articles, *language.determiners, language.indefinite_article} - {""}
        plain = (language.plain_words(word)[-1:] for word in self.folded)
        self.is_article = np.array([not articles.isdisjoint(words) for words in plain])
        after = self.numbers[1:][self.is_article[self.numbers[:-1]]]
        self._after_articles = np.bincount(after, minlength=len(self.written))

    def row(self, place: int) -> int:
        return bisect(self._firsts, place) - 1

    def rows(self, places: Numbers) -> Numbers:
        """Which text each place of `numbers` is in."""
        return self.firsts.searchsorted(places, "right") - 1

    def located(self, place: int, size: int) -> tuple[int, Span]:
        """Find some words from a place on: their text, and where they stand in it."""
        row = self.row(place)
        words, first = self.words(row), place - self._firsts[row]
        return row, (words[first].start, words[first + size - 1].end)

    def around(self, place: int, reach: int) -> tuple[str, int]:
        """Cut out a word with so many to each side, and tell where it ends in that stretch."""
        row = self.row(place)
        words, at = self.words(row), place - self._firsts[row]
        start, end = words[max(0, at - reach)].start, words[min(at + reach, len(words) - 1)].end
        return self.masked[row][start:end], words[at].end - start

    def places_of(self, number: int) -> Numbers:
        places, starts = self._by_word
        return places[starts[number] : starts[number + 1]]

    @cached_property
    def _by_word(self) -> tuple[Numbers, Numbers]:
        counts = np.bincount(self.numbers + 1, minlength=len(self.written) + 1)
        return np.argsort(self.numbers, kind="stable"), counts.cumsum()

    def numbers_of(self, folded: str) -> list[int]:
        return list(map(self._number, self._spellings[folded]))

    def _words(self, row: int) -> list[Word]:
        """The words and breaks of one text, with their places in it."""
        words, offset = list[Word](), 0
        for piece in _pieces(self.masked[row]):
            words += [
                Word(w.number, w.start + offset, w.end + offset) for w in self._words_in(piece)
            ]
            offset += len(piece) + 1
        return words

    def spelling(self, folded: str) -> str:
        """Write a word of the job with the capitals that are its own, and not a heading's."""
        spellings, inside = self._spellings[folded], self._in_sentences[folded]
        usual = (inside or spellings).most_common(1)[0][0]
        lower = next((text for text, _ in spellings.most_common() if text == text.lower()), "")
        if self.language.nouns_have_capitals:
            return usual if inside or not lower else lower
        if lower and 3 * (inside or spellings)[lower] >= (inside or spellings)[usual]:
            return lower
        # A letter that names a shape or a class: O-ring.
        is_name = self.morphology.is_name(folded) or (usual[1:2] == "-" and not lower)
        is_common = self.morphology.knows(folded) and not is_name
        # The dictionary of a language that inflects lacks many a common word.
        is_by_place = usual[1:].islower() and not (inside or is_name or self.language.no_agreement)
        if is_by_place or (
            is_common and usual[1:].islower() and inside[usual] < min(3, spellings.total())
        ):
            return lower or self.language.fold(usual[0]) + usual[1:]
        if is_common and lower and usual[1:].islower() and 8 * spellings[lower] > spellings[usual]:
            return lower
        if is_common and usual.isupper() and lower and not inside:
            return lower
        return usual

    def after_articles(self, folded: str) -> float:
        """The share of a word's uses that follow an article."""
        count = self.counts[folded]
        return int(self._after_articles[self.numbers_of(folded)].sum()) / count if count else 0

    def is_in_sentences(self, number: int) -> bool:
        """Whether a word is written so after one in lower case, more than by chance."""
        return self._in_sentences[self.folded[number]][self.written[number]] > 2

    def is_usual_in_sentences(self, number: int) -> bool:
        """Whether a word is written so in a good part of its uses inside sentences."""
        inside = self._in_sentences[self.folded[number]]
        return 5 * inside[self.written[number]] >= max(1, inside.total())

    def _count_spellings(self) -> None:
        size, is_lower = len(self.written), np.array([w.islower() for w in self.written])
        # Only after a word in lower case does a capital say something of its own word.
        inside = np.bincount(self.numbers[1:][is_lower[self.numbers[:-1]]], minlength=size)
        counts = np.bincount(self.numbers, minlength=size)
        for number in range(1, size):
            written, folded = self.written[number], self.folded[number]
            self.counts[folded] += int(counts[number])
            self._spellings[folded][written] = int(counts[number])
            if inside[number]:
                self._in_sentences[folded][written] = int(inside[number])

    def _cut(self, piece: str) -> list[Word]:
        spans: list[tuple[int, int]] = []
        for start, end in self._spans_in(piece):
            if self.language.apostrophe == "elision" and (
                elided := _ELIDED.match(piece, start, end)
            ):
                spans.append((start, elided.end() - 1))
                start = elided.end()
            is_joined = spans and is_hyphen(piece[spans[-1][1] : start].strip("*"))
            spans.append((spans.pop()[0] if is_joined else start, end))
        words, done = list[Word](), 0
        for start, end in spans:
            before = piece[done:start]
            is_elision = done and before in ("'", "’") and self.language.apostrophe == "elision"
            if is_elision and words[-1].number:
                self.elided.add(self.folded[words[-1].number])
            elif before.strip("&_~*"):
                words.append(Word(BREAK, done, start))
            is_code = before.endswith(_BEFORE_CODE) or piece.startswith("=", end)
            # Half a compound is no word: Quell- und Zieltext.
            is_code |= piece[end:] in ("-", "-,")
            words.append(Word(BREAK if is_code else self._shown(piece[start:end]), start, end))
            done = end
        return [*words, Word(BREAK, done, len(piece))] if piece[done:].strip("*") else words

    def _shown(self, word: str) -> int:
        """Number a word as its reader sees it. An identifier or a figure is a break."""
        shown = word if word.isalnum() else _HIDDEN.sub("", word)
        is_code = "_" in word and not self.morphology.knows(self.language.fold(shown))
        is_word = len(shown) <= _LONGEST_WORD and any(map(str.isalpha, shown))
        return BREAK if is_code or not is_word or _IDENTIFIER.match(shown) else self._number(shown)

    def _add(self, word: str) -> int:
        self.written.append(word)
        self.folded.append(self.language.fold(word).replace("’", "'"))
        return len(self.written) - 1


def _pieces(text: str) -> list[str]:
    return text.replace("\xa0", " ").split(" ")


def spread_out(places: Numbers, most: int) -> list[int]:
    """Take no more than so many places, evenly from the first to the last."""
    count = min(most, len(places))
    chosen: list[int] = places[
        (2 * np.arange(count) + 1) * len(places) // (2 * count or 1)
    ].tolist()
    return chosen
