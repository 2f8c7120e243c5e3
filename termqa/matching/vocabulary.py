"""Texts as arrays of the bank's words. Python sees each distinct piece of text once."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from termqa.matching.lexicon import Lexicon
from termqa.matching.ranges import Numbers, spread
from termqa.words.markup import mask, may_span_words
from termqa.words.tokens import Token, Tokenizer, is_hyphen

# A mark of its own between two texts, so that no phrase runs from one into the next.
_BETWEEN_TEXTS = " \0 "
_REMEMBERED_PIECES = 400_000


class Readings(Struct, frozen=True):
    """Each place where the texts have a word of the bank, in the order of `first`.

    `first` and `after` count tokens, `start` and `end` characters, through all the texts.
    """

    word: Numbers
    fit: Numbers
    first: Numbers
    after: Numbers
    start: Numbers
    end: Numbers
    text_starts: Numbers


class Vocabulary(dict[str, int]):
    """Numbers the pieces of text, and analyses one when it is first looked up."""

    def __init__(self, tokenizer: Tokenizer, lexicon: Lexicon) -> None:
        self._tokenizer = tokenizer
        self._lexicon = lexicon
        self._forget()

    def _forget(self) -> None:
        self.clear()
        self._tokens: list[list[Token]] = []
        # For each piece: its length, its tokens, its first row of readings, and their number.
        self._pieces = array("q")
        # For each reading: the fields of Readings, counted from the start of its piece.
        self._readings = array("q")

    def __missing__(self, piece: str) -> int:
        tokens = self._tokenizer.tokens(piece)
        row = len(self._readings) // 6
        for reading in self._read(piece, tokens):
            self._readings.extend(reading)
        rows = len(self._readings) // 6 - row
        self._pieces.extend((len(piece) + self._tokenizer.gap, len(tokens), row, rows))
        self._tokens.append(tokens)
        number = self[piece] = len(self)
        return number

    def _read(self, piece: str, tokens: list[Token]) -> Iterator[tuple[int, ...]]:
        for index, token in enumerate(tokens):
            for word, fit, before, after in self._lexicon.forms(token.text, token.written):
                if len(token.text) != token.end - token.start:
                    before, after = self._written_margins(piece, token, before, after)
                yield word, fit, index, index + 1, token.start + before, token.end - after
            if index + 1 < len(tokens) and is_hyphen(piece[token.end : tokens[index + 1].start]):
                right = tokens[index + 1]
                closed = self._lexicon.forms(token.text + right.text, token.written + right.written)
                for word, fit, before, after in closed:
                    if not before and not after:
                        yield word, fit, index, index + 2, token.start, right.end

    def _written_margins(
        self, piece: str, token: Token, before: int, after: int
    ) -> tuple[int, int]:
        """Count the letters around a part of a compound as they are written: ß folds to two."""
        if not before and not after:
            return 0, 0
        folded = [
            len(self._tokenizer.fold(piece[token.start : end]))
            for end in range(token.start, token.end + 1)
        ]
        start, end = bisect_right(folded, before) - 1, bisect_right(folded, folded[-1] - after) - 1
        return start, len(folded) - 1 - end

    def readings(self, texts: Sequence[str]) -> Readings:
        if len(self) > _REMEMBERED_PIECES:
            self._forget()
        pieces = self._tokenizer.pieces(_BETWEEN_TEXTS.join(map(_masked, texts)))
        numbers = np.fromiter(map(self.__getitem__, pieces), np.int64, len(pieces))
        length, tokens, row, rows = _table(self._pieces, 4).take(numbers, axis=0).T
        piece, reading = spread(row, rows)
        word, fit, first, after, start, end = _table(self._readings, 6).take(reading, axis=0).T
        token_offset = (tokens.cumsum() - tokens)[piece]
        offset = (length.cumsum() - length)[piece]
        text_lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + len(_BETWEEN_TEXTS)
        return Readings(
            word,
            fit,
            first + token_offset,
            after + token_offset,
            start + offset,
            end + offset,
            text_lengths.cumsum() - text_lengths,
        )

    def tokens(self, text: str) -> list[Token]:
        tokens, offset = [], 0
        for piece in self._tokenizer.pieces(_masked(text)):
            number = self[piece]
            for t in self._tokens[number]:
                tokens.append(Token(t.text, t.written, t.start + offset, t.end + offset, t.is_word))
            offset += len(piece) + self._tokenizer.gap
        return tokens


def _masked(text: str) -> str:
    return mask(text) if may_span_words(text) else text


def _table(numbers: "array[int]", columns: int) -> NDArray[np.int64]:
    return np.frombuffer(numbers, np.int64).reshape(-1, columns)
