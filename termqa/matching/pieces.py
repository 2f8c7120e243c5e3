"""Cuts long texts at their spaces, in bulk, so that Python sees each distinct piece once."""

from collections.abc import Callable

import numpy as np

from termqa.matching.ranges import Numbers

_MOST_SLOT_BITS = 19
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)


class Pieces:
    """Cuts a long text into pieces and numbers them, without making a string of each.

    A mark before a space is a piece of its own, and so is the l' of l'eau if it `cuts_elisions`.
    `number` is asked only for what a table of recent pieces, of up to 16 bytes, lacks.
    """

    def __init__(self, number: Callable[[str], int], cuts_elisions: bool = False) -> None:
        self._number = number
        self._cuts_elisions = cuts_elisions
        # The two halves of the key, the length plus one, and the number.
        self._slots = np.zeros((0, 4), np.uint64)
        self._slot_bits = self._pieces_met = 0

    def cut(self, text: str) -> tuple[Numbers, Numbers]:
        """The numbers of the pieces, and how many spaces were left out after each."""
        data = f"{text} ".encode(errors="surrogatepass")
        codes = np.frombuffer(data, np.uint8)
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
            self._slots = np.zeros((1 << self._slot_bits, 4), np.uint64)

    def _numbers(self, data: bytes, starts: Numbers, ends: Numbers) -> Numbers:
        self._make_room(len(ends))
        lengths = ends - starts
        eight_bytes_at = np.ndarray(len(data) + 8, "<u8", data + bytes(16), strides=(1,))
        low = eight_bytes_at[starts] & _FIRST_BYTES.take(lengths, mode="clip")
        high, long = np.zeros_like(low), np.flatnonzero(lengths > 8)
        rest = lengths[long] - 8
        high[long] = eight_bytes_at[starts[long] + 8] & _FIRST_BYTES.take(rest, mode="clip")
        size = (lengths + 1).view(np.uint64)
        slot = ((low ^ high * _SCRAMBLE) * _SCRAMBLE >> np.uint64(64 - self._slot_bits)).view(
            np.int64
        )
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
