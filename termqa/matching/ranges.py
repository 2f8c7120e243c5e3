"""Tables of whole numbers, and a one-to-many join on them."""

from array import array

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]


def spread(starts: Numbers, lengths: Numbers) -> tuple[Numbers, Numbers]:
    """Every member of some ranges, as the number of its range and as its own value."""
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - lengths.cumsum() + lengths)[owners]


class Runs:
    """Where each number from 0 to below `size` stands in a sorted array that may repeat it."""

    def __init__(self, numbers: Numbers, size: int) -> None:
        self.lengths = np.bincount(numbers, minlength=size)
        self._starts = self.lengths.cumsum() - self.lengths

    def of(self, wanted: Numbers) -> tuple[Numbers, Numbers]:
        """Every match of some numbers, as a place among them and a place in the array."""
        return spread(self._starts[wanted], self.lengths[wanted])


def table(numbers: "array[int]", columns: int) -> Numbers:
    """View a growing array as rows. It cannot grow while the view is kept."""
    return np.frombuffer(numbers, np.int64).reshape(-1, columns)
