"""Picks the few rows of a batch that a check has to read, by searching all its texts at once."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from termqa.matching.ranges import Numbers

_FIXED_START = re.compile(r"^\\?(\w+|.)")


class Joined:
    """One side of a batch as one text, with a zero before and after each row."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.text = "\0".join(["", *texts, ""])
        # The place of the zero after each row.
        self.ends: Numbers = (np.fromiter(map(len, texts), np.int64, len(texts)) + 1).cumsum()

    @cached_property
    def codes(self) -> NDArray[np.uint32]:
        """Its code points, and two more zeros for those who look ahead."""
        return np.frombuffer(f"{self.text}\0\0".encode("utf-32-le", "surrogatepass"), np.uint32)

    def rows_at(self, places: Numbers | list[int]) -> set[int]:
        return set(self.ends.searchsorted(places).tolist())

    def rows_with(self, signs: Iterable[str]) -> set[int]:
        """The rows that have a sign: a pattern that starts with fixed letters or a mark."""
        present = (sign for sign in signs if _FIXED_START.findall(sign)[0] in self.text)
        return self.rows_at([found.start() for s in present for found in re.finditer(s, self.text)])
