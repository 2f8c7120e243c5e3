"""Turns texts into arrays of the bank's words. Python sees each distinct piece of text once.

A piece stands between two cuts, mostly spaces. No cut falls inside a token or a placeholder, so
the tokens of a text are those of its pieces.
"""

from array import array
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from termqa.matching.lexicon import Lexicon
from termqa.matching.pieces import Pieces
from termqa.matching.ranges import Numbers, spread, table
from termqa.words.language import Language
from termqa.words.markup import joined_for_pieces
from termqa.words.tokens import UNSPACED_PIECE, Token, Tokenizer, is_hyphen, is_one_word

# A mark of its own between two texts, so that no phrase runs from one into the next.
_BETWEEN_TEXTS = " \0 "
_REMEMBERED_PIECES = 200_000
_AROUND_WORDS = "\"'“”‘’«»();!.,"


class Hits(Struct, frozen=True):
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

    def __init__(self, tokenizer: Tokenizer, lexicon: Lexicon, language: Language) -> None:
        self._language = language
        self._tokenizer = tokenizer
        self._lexicon = lexicon
        self._forget()

    def _forget(self) -> None:
        self.clear()
        self._cutter = Pieces(self.__getitem__, self._language.apostrophe == "elision")
        # For each piece: its length, its tokens, its first row of hits, and their number.
        self._pieces = array("q")
        # For each hit: the fields of Hits, counted from the start of its piece.
        self._hits = array("q")

    def __missing__(self, piece: str) -> int:
        # A piece with no word of the bank only has to stand in a phrase's way.
        if is_one_word(word := piece.strip(_AROUND_WORDS)) and not self._lexicon.may_have(word):
            self._pieces.fromlist([len(piece), 1, 0, 0])
        else:
            tokens = self._tokenizer.afresh(piece)
            row = len(self._hits) // 6
            self._read(piece, tokens)
            self._pieces.fromlist([len(piece), len(tokens), row, len(self._hits) // 6 - row])
        number = self[piece] = len(self)
        return number

    def _read(self, piece: str, tokens: list[Token]) -> None:
        add = self._hits.fromlist
        for index, token in enumerate(tokens):
            for word, fit, before, after in self._lexicon.forms(token.text, token.written):
                if before or after:
                    before, after = self._written_margins(piece, token, before, after)
                add([word, fit, index, index + 1, token.start + before, token.end - after])
            if index + 1 < len(tokens) and is_hyphen(piece[token.end : tokens[index + 1].start]):
                right = tokens[index + 1]
                closed = self._lexicon.forms(token.text + right.text, token.written + right.written)
                for word, fit, before, after in closed:
                    if not before and not after:
                        add([word, fit, index, index + 2, token.start, right.end])

    def _written_margins(
        self, piece: str, token: Token, before: int, after: int
    ) -> tuple[int, int]:
        """Count the letters around a part of a compound as they are written: ß folds to two."""
        if len(token.text) == token.end - token.start:
            return before, after
        ends = range(token.start, token.end + 1)
        folded = [len(self._tokenizer.fold(piece[token.start : end])) for end in ends]
        start, end = bisect_right(folded, before) - 1, bisect_right(folded, folded[-1] - after) - 1
        return (start, len(folded) - 1 - end) if start < end else (0, 0)

    def _cut(self, text: str) -> tuple[Numbers, Numbers]:
        if not self._language.unspaced:
            return self._cutter.cut(text)
        numbers = np.fromiter(map(self.__getitem__, UNSPACED_PIECE.findall(text)), np.int64)
        return numbers, np.zeros_like(numbers)

    def hits(self, texts: Sequence[str]) -> Hits:
        if len(self) > _REMEMBERED_PIECES:
            self._forget()
        numbers, spaces = self._cut(
            joined_for_pieces(texts, _BETWEEN_TEXTS, self._tokenizer.spared)
        )
        length, tokens, row, rows = table(self._pieces, 4).take(numbers, axis=0).T
        length = length + spaces
        piece, hit = spread(row, rows)
        word, fit, first, after, start, end = table(self._hits, 6).take(hit, axis=0).T
        token_offset = (tokens.cumsum() - tokens)[piece]
        offset = (length.cumsum() - length)[piece]
        text_lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + len(_BETWEEN_TEXTS)
        return Hits(
            word,
            fit,
            first + token_offset,
            after + token_offset,
            start + offset,
            end + offset,
            text_lengths.cumsum() - text_lengths,
        )
