"""Texts as the aligner reads them: numbered words, their places and their vectors."""

import re
from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from termqa.alignment.subwords import COMPONENTS, Vectors, vectors_of
from termqa.findings import Span
from termqa.words.language import language
from termqa.words.markup import TAG, mask
from termqa.words.tokens import is_one_word, word_spans

Flags = NDArray[np.bool_]
# A number, or hiragana, in which Japanese writes its endings and particles.
_GRAMMAR = re.compile(r"\d+|[\u3041-\u3096]+")
_SEMITIC = re.compile("[\u05d0-\u06ff]+")


class Vocabulary:
    """Numbers the words of one language as they are met. Number 0 is no word.

    A piece, which is what lies between two spaces, is cut only the first time.
    """

    def __init__(self, tag: str) -> None:
        self.language = language(tag)
        self.words, self.is_small = [""], [True]
        self.spans_in: Callable[[str], list[Span]] = cache(self._spans_in)
        self.numbers_in: Callable[[str], list[int]] = cache(self._numbers_in)
        self._number = cache(self._add)
        self._vectors: Vectors = np.zeros((1, COMPONENTS), np.float32)
        self._with_vectors = 1

    def _spans_in(self, piece: str) -> list[Span]:
        word = piece.rstrip(",.:;?!،")
        if is_one_word(word) or (word.isalpha() and _SEMITIC.fullmatch(word)):
            return [(0, len(word))]
        spans: list[Span] = []
        for start, end in word_spans(piece, self.language):
            if spans and self._is_one_word(piece, spans[-1], (start, end)):
                start = spans.pop()[0]
            spans.append((start, end))
        return spans

    def _is_one_word(self, piece: str, first: Span, second: Span) -> bool:
        between = piece[first[1] : second[0]]
        if between and not between.strip(TAG):
            # A tag may mark a menu's letter: <u>F</u>ichier.
            is_letter = 1 in (len(piece[slice(*first)].rpartition(TAG)[2]), second[1] - second[0])
            return is_letter and not self.language.unspaced
        # Only a small word is elided: l'eau is two words, and aujourd'hui is one.
        return between in ("'", "’") and not self.is_small[self._number(piece[slice(*first)])]

    def _numbers_in(self, piece: str) -> list[int]:
        return [self._number(piece[start:end]) for start, end in self.spans_in(piece)]

    def _add(self, word: str) -> int:
        parts = self.language.plain_words(word)
        is_grammar = bool(_GRAMMAR.fullmatch(word))
        self.is_small.append(is_grammar or all(map(self.language.is_function_word, parts)))
        self.words.append(word)
        return len(self.words) - 1

    def vectors(self, texts: Sequence["Words"]) -> tuple[Vectors, Flags]:
        """Stack the vectors of some texts' words, and tell the words from the zeros after them."""
        if new := self.words[self._with_vectors :]:
            if len(self.words) > len(self._vectors):
                self._vectors = np.resize(self._vectors, (2 * len(self.words), COMPONENTS))
            self._vectors[self._with_vectors : len(self.words)] = vectors_of(new)
            self._with_vectors = len(self.words)
        lengths = np.array([len(text.numbers) for text in texts])
        is_word = np.arange(lengths.max()) < lengths[:, None]
        numbers = np.zeros(is_word.shape, int)
        numbers[is_word] = list(chain.from_iterable(text.numbers for text in texts))
        return self._vectors[numbers], is_word

    def are_small(self, texts: Sequence["Words"], is_word: Flags) -> Flags:
        """Mark the function words among those that `vectors` has stacked."""
        numbers = chain.from_iterable(text.numbers for text in texts)
        is_small = np.zeros_like(is_word)
        is_small[is_word] = list(map(self.is_small.__getitem__, numbers))
        return is_small


class Words:
    """The words of a stretch of a text. Few of their places are needed, so each is worked out."""

    def __init__(self, vocabulary: Vocabulary, text: str, start: int, end: int) -> None:
        self.text, self._vocabulary = text, vocabulary
        self._pieces = mask(text[start:end]).split(" ")
        in_pieces = list(map(vocabulary.numbers_in, self._pieces))
        self.numbers = list(chain.from_iterable(in_pieces))
        # For each piece, how many words and how many letters come before it.
        self._firsts = list(accumulate(map(len, in_pieces), initial=0))
        self._letters = list(accumulate(map(len, self._pieces), initial=start))

    def span(self, place: int) -> Span:
        piece = bisect(self._firsts, place) - 1
        start, end = self._vocabulary.spans_in(self._pieces[piece])[place - self._firsts[piece]]
        offset = self._letters[piece] + piece
        return offset + start, offset + end

    def within(self, span: Span) -> range:
        """The places of the words that overlap a span."""
        places = range(len(self.numbers))
        first = last = bisect(places, span[0], key=lambda place: self.span(place)[1])
        while last < len(places) and self.span(last)[0] < span[1]:
            last += 1
        return places[first:last]
