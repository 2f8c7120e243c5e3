"""Cuts a long text into pieces and numbers them, without making a string of each.

A piece is whatever stands between two cuts. No cut falls inside a token or a placeholder, so the
tokens of a text are those of its pieces; and most pieces are a word that has come before.
"""

import re
from collections.abc import Callable

import numpy as np

from termqa.matching.ranges import Numbers
from termqa.words.language import Language
from termqa.words.tokens import UNSPACED_CHARACTER

_SLOT_BITS = 19
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_UNSPACED_PIECE = re.compile(rf"{UNSPACED_CHARACTER}|(?:(?!{UNSPACED_CHARACTER})[^ ])+| ")


class Pieces:
    """`number` is asked for a piece only if it is not in a table of recent ones.

    The table's key is a piece's first 16 bytes in UTF-8, and a longer piece is always asked for.
    """

    def __init__(self, number: Callable[[str], int], language: Language) -> None:
        self._number = number
        self._language = language
        # The two halves of the key, the length plus one, and the number.
        self._slots = np.zeros((1 << _SLOT_BITS, 4), np.uint64)

    def cut(self, text: str) -> tuple[Numbers, Numbers]:
        """The numbers of the pieces, and how many spaces were left out after each."""
        if self._language.unspaced:
            numbers = np.fromiter(map(self._number, _UNSPACED_PIECE.findall(text)), np.int64)
            return numbers, np.zeros_like(numbers)
        data = f"{text} ".encode(errors="surrogatepass")
        codes = np.frombuffer(data, np.uint8)
        is_space = codes == ord(" ")
        is_end = is_space.copy()
        for mark in b",.:?":
            is_end[:-1] |= is_space[1:] & (codes[:-1] == mark)
        if self._language.apostrophe == "elision":
            is_end[3:] |= (codes[2:-1] == ord("'")) & is_space[:-3] & (codes[3:] > ord("@"))
        ends = np.flatnonzero(is_end)
        spaces = is_space[ends].astype(np.int64)
        return self._numbers(data, np.concatenate([[0], (ends + spaces)[:-1]]), ends), spaces

    def _numbers(self, data: bytes, starts: Numbers, ends: Numbers) -> Numbers:
        lengths = ends - starts
        eight_bytes_at = np.ndarray(len(data) + 8, "<u8", data + bytes(16), strides=(1,))
        low = eight_bytes_at[starts] & _FIRST_BYTES.take(lengths, mode="clip")
        high, long = np.zeros_like(low), np.flatnonzero(lengths > 8)
        rest = lengths[long] - 8
        high[long] = eight_bytes_at[starts[long] + 8] & _FIRST_BYTES.take(rest, mode="clip")
        size = (lengths + 1).view(np.uint64)
        slot = ((low ^ high * _SCRAMBLE) * _SCRAMBLE >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        known = self._slots.take(slot, axis=0).T
        numbers: Numbers = known[3].astype(np.int64)
        differs = (known[0] != low) | (known[1] != high) | (known[2] != size)
        new = np.flatnonzero(differs)
        places = zip(starts[new].tolist(), ends[new].tolist(), strict=True)
        joined = b" ".join([data[start:end] for start, end in places])
        pieces = joined.decode(errors="surrogatepass")
        numbers[new] = list(map(self._number, pieces.split(" "))) if len(new) else []
        new = new[lengths[new] <= 16]
        rows = low[new], high[new], size[new], numbers[new].view(np.uint64)
        self._slots[slot[new]] = np.stack(rows, axis=1)
        return numbers
