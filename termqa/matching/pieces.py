"""Cuts long texts at their spaces, in bulk, so that Python sees each distinct piece once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from termqa.matching.ranges import Numbers, spread

_MOST_SLOT_BITS = 20
_LONGEST_KEY = 16
# A space ends the last piece, and a whole key can be read from where that starts.
_PADDING = b" " + bytes(_LONGEST_KEY)
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)


class Pieces:
    """Cuts a long text into pieces and numbers them, without making a string of each.

    A mark before a space is a piece of its own, and so is the l' of l'eau if it `cuts_elisions`.
    `number` counts from 0, and is asked only for what a table of recent, short pieces lacks.
    """

    def __init__(self, number: Callable[[str], int], cuts_elisions: bool = False) -> None:
        self._number = number
        self._cuts_elisions = cuts_elisions
        # By the hash of a piece its number, and by that its key: its length plus one, and bytes.
        self._slots, self._keys = np.zeros(0, np.int32), np.zeros((1, 3), np.uint64)
        self._slot_bits = self._pieces_met = 0

    def cut(self, text: str) -> tuple[Numbers, Numbers]:
        """The numbers of the pieces, and how many spaces were left out after each."""
        data = text.encode(errors="surrogatepass") + _PADDING
        codes = np.frombuffer(data, np.uint8)[:-_LONGEST_KEY]
        is_space = codes == ord(" ")
        is_end = is_space.copy()
        for mark in b",.:?":
            is_end[:-1] |= is_space[1:] & (codes[:-1] == mark)
        if self._cuts_elisions:
            is_end[3:] |= (codes[2:-1] == ord("'")) & is_space[:-3] & (codes[3:] > ord("@"))
        ends = np.flatnonzero(is_end)
        spaces = is_space[ends].astype(np.int64)
        return self._numbers(data, np.concatenate([[0], (ends + spaces)[:-1]]), ends), spaces

    def _make_room(self, pieces: int) -> None:
        """Start a larger table as the text goes on. Many a matcher sees only a few sentences."""
        self._pieces_met += pieces
        if self._pieces_met > len(self._slots) and self._slot_bits < _MOST_SLOT_BITS:
            self._slot_bits = min(self._pieces_met.bit_length() + 3, _MOST_SLOT_BITS)
            self._slots = np.zeros(1 << self._slot_bits, np.int32)

    def _numbers(self, data: bytes, starts: Numbers, ends: Numbers) -> Numbers:
        self._make_room(len(ends))
        codes, lengths = np.frombuffer(data, np.uint8), ends - starts
        eight_bytes_at = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
        low = eight_bytes_at[starts] & _FIRST_BYTES.take(lengths, mode="clip")
        high, long = np.zeros_like(low), np.flatnonzero(lengths > 8)
        rest = lengths[long] - 8
        high[long] = eight_bytes_at[starts[long] + 8] & _FIRST_BYTES.take(rest, mode="clip")
        size = (lengths + 1).view(np.uint64)
        hashes = (low ^ high * _SCRAMBLE) * _SCRAMBLE >> np.uint64(64 - self._slot_bits)
        slots = hashes.view(np.int64)
        numbers: Numbers = self._slots.take(slots).astype(np.int64)
        known = self._keys.take(numbers, axis=0).T
        new = np.flatnonzero((known[0] != size) | (known[1] != low) | (known[2] != high))
        if new.size:
            numbers[new] = list(map(self._number, _texts_at(codes, starts[new], lengths[new])))
            new = new[lengths[new] <= _LONGEST_KEY]
            self._remember(slots[new], numbers[new], np.stack([size[new], low[new], high[new]], 1))
        return numbers

    def _remember(self, slots: Numbers, numbers: Numbers, keys: NDArray[np.uint64]) -> None:
        if (most := numbers.max(initial=0)) >= len(self._keys):
            self._keys = np.concatenate([self._keys, np.zeros((most, 3), np.uint64)])
        self._slots[slots], self._keys[numbers] = numbers, keys


def _texts_at(codes: NDArray[np.uint8], starts: Numbers, lengths: Numbers) -> list[str]:
    """Decode some pieces of a text's bytes, all at once."""
    joined = codes.take(spread(starts, lengths + 1)[1])
    joined[(lengths + 1).cumsum() - 1] = ord(" ")
    return joined[:-1].tobytes().decode(errors="surrogatepass").split(" ")
