"""Numbers the pieces between the spaces of a long text, without making a string of each."""

from collections.abc import Callable

import numpy as np

from termqa.matching.ranges import Numbers

_SLOT_BITS = 19
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)


class PieceCache:
    """Remembers what `number` said of a piece, by the piece's first 16 bytes in UTF-8.

    Those are all of most pieces, so they make an exact key. A longer piece, or one whose slot
    another has taken, is simply asked for again.
    """

    def __init__(self, number: Callable[[str], int]) -> None:
        self._number = number
        # The two halves of the key, the length, and the number.
        self._slots = np.zeros((1 << _SLOT_BITS, 4), np.uint64)

    def numbers(self, text: str) -> Numbers:
        """The same as `[number(piece) for piece in text.split(" ")]`."""
        data = f"{text} ".encode(errors="surrogatepass")
        ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord(" "))
        starts = np.concatenate([[0], ends[:-1] + 1])
        lengths = ends - starts
        eight_bytes_at = np.ndarray(len(data) + 8, "<u8", data + bytes(16), strides=(1,))
        low = eight_bytes_at[starts] & _FIRST_BYTES[np.minimum(lengths, 8)]
        high = eight_bytes_at[starts + 8] & _FIRST_BYTES[np.clip(lengths - 8, 0, 8)]
        size = (lengths + 1).view(np.uint64)
        slot = ((low ^ high * _SCRAMBLE) * _SCRAMBLE >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        known = self._slots.take(slot, axis=0).T
        numbers = known[3].astype(np.int64)
        new = np.flatnonzero(
            (known[0] != low) | (known[1] != high) | (known[2] != size) | (lengths > 16)
        )
        numbers[new] = [
            self._number(data[start:end].decode(errors="surrogatepass"))
            for start, end in zip(starts[new].tolist(), ends[new].tolist(), strict=True)
        ]
        rows = low[new], high[new], size[new], numbers[new].view(np.uint64)
        self._slots[slot[new]] = np.stack(rows, axis=1)
        return numbers
