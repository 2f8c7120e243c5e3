"""Texts as the aligner reads them: numbered words, their places and their vectors."""

import re
from array import array
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from termqa.alignment.subwords import COMPONENTS, Vectors, vectors_of
from termqa.findings import Span
from termqa.matching.pieces import Pieces
from termqa.matching.ranges import Numbers, spread, table
from termqa.words.language import language
from termqa.words.markup import TAG, joined_for_pieces, mask
from termqa.words.tokens import word_spans

Flags = NDArray[np.bool_]
# A number, or hiragana, in which Japanese writes its endings and particles.
_GRAMMAR = re.compile(r"\d+|[\u3041-\u3096]+")


class Vocabulary:
    """Numbers the words of one language as they are met. Number 0 is no word.

    A piece, which is what lies between two spaces, is cut only the first time.
    """

    def __init__(self, tag: str) -> None:
        self.language = language(tag)
        self._words, self._is_small = [""], bytearray([True])
        self.spans_in: Callable[[str], list[Span]] = cache(self._spans_in)
        self._number, self._cutter = cache(self._add), Pieces(cache(self._add_piece))
        # For each piece: its length, its first row of words, and their count.
        self._pieces = array("q")
        # For each word of a piece: its number, and its start and end in the piece.
        self._in_pieces = array("q")
        self._vectors: Vectors = np.zeros((1, COMPONENTS), np.float32)
        self._with_vectors = 1

    def _spans_in(self, piece: str) -> list[Span]:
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
        return between in ("'", "’") and not self._is_small[self._number(piece[slice(*first)])]

    def _add_piece(self, piece: str) -> int:
        spans = self._spans_in(piece := mask(piece))
        self._pieces.fromlist([len(piece), len(self._in_pieces) // 3, len(spans)])
        for start, end in spans:
            self._in_pieces.fromlist([self._number(piece[start:end]), start, end])
        return len(self._pieces) // 3 - 1

    def _add(self, word: str) -> int:
        parts = self.language.plain_words(word)
        is_grammar = bool(_GRAMMAR.fullmatch(word))
        self._is_small.append(is_grammar or all(map(self.language.is_function_word, parts)))
        self._words.append(word)
        return len(self._words) - 1

    def read(self, text: str) -> tuple[Numbers, Numbers, Numbers]:
        """The number of each word of a text, its start and its end."""
        pieces, spaces = self._cutter.cut(text)
        length, first, count = table(self._pieces, 3).take(pieces, axis=0).T
        length = length + spaces
        piece, row = spread(first, count)
        numbers, starts, ends = table(self._in_pieces, 3).take(row, axis=0).T
        offsets = (length.cumsum() - length)[piece]
        return numbers, starts + offsets, ends + offsets

    def are_small(self, numbers: Numbers) -> Flags:
        """Mark the function words."""
        return np.frombuffer(self._is_small, bool)[numbers]

    def vectors(self, numbers: Numbers) -> Vectors:
        if new := self._words[self._with_vectors :]:
            if len(self._words) > len(self._vectors):
                self._vectors = np.resize(self._vectors, (2 * len(self._words), COMPONENTS))
            self._vectors[self._with_vectors : len(self._words)] = vectors_of(new)
            self._with_vectors = len(self._words)
        return self._vectors.take(numbers, axis=0)


class Stack(Struct, frozen=True):
    """Some texts, each a row that is filled up with what is no word. `places` are in `Words`."""

    places: Numbers
    is_word: Flags
    is_small: Flags
    vectors: Vectors


class Words:
    """The words of many stretches of text, one after another, as arrays.

    Each stretch is a row, and `offsets` tell where it starts in its own text. The words' `starts`
    and `ends` are in `text`, which joins all.
    """

    def __init__(self, vocabulary: Vocabulary, stretches: list[str], offsets: list[int]) -> None:
        self._vocabulary, self.language = vocabulary, vocabulary.language
        self.text = " ".join([*stretches, ""])
        self.numbers, self.starts, self.ends = vocabulary.read(joined_for_pieces(stretches, " "))
        self.is_small = vocabulary.are_small(self.numbers)
        bounds = np.cumsum([0, *(len(stretch) + 1 for stretch in stretches)])
        self._shifts = bounds[:-1] - np.array(offsets, np.int64)
        self._firsts = self.starts.searchsorted(bounds)
        self.lengths = self._firsts[1:] - self._firsts[:-1]
        self.rows = np.arange(len(stretches)).repeat(self.lengths)

    def counts(self, marked: Flags) -> Numbers:
        """How many words of each row are marked."""
        return np.bincount(self.rows[marked], minlength=len(self.lengths))

    def within(self, spans: list[tuple[int, int, int]]) -> Flags:
        """Mark the words that overlap some spans, each of which follows its row."""
        marked = np.zeros(len(self.numbers), bool)
        if spans:
            row, start, end = np.array(spans).T
            first = self.ends.searchsorted(start + self._shifts[row], "right")
            after = self.starts.searchsorted(end + self._shifts[row])
            first, after = first.clip(self._firsts[row]), after.clip(max=self._firsts[row + 1])
            marked[spread(first, (after - first).clip(0))[1]] = True
        return marked

    def spans(self, firsts: Numbers, lasts: Numbers) -> Iterator[Span]:
        """Where some runs of words are in their own texts."""
        shifts = self._shifts[self.rows[firsts]]
        starts, ends = self.starts[firsts] - shifts, self.ends[lasts] - shifts
        return zip(starts.tolist(), ends.tolist(), strict=True)

    def stacked(self, rows: Numbers) -> Stack:
        columns = np.arange(self.lengths[rows].max())
        is_word = columns < self.lengths[rows, None]
        places = (self._firsts[rows, None] + columns) * is_word
        vectors = self._vocabulary.vectors(self.numbers[places] * is_word)
        return Stack(places, is_word, self.is_small[places], vectors)
