"""Tables of whole numbers, and a one-to-many join on them."""

from array import array

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]


def spread(starts: Numbers, lengths: Numbers) -> tuple[Numbers, Numbers]:
    """Every member of some ranges, as the number of its range and as its own value."""
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - lengths.cumsum() + lengths)[owners]


def table(numbers: "array[int]", columns: int) -> Numbers:
    """View a growing array as rows. It cannot grow while the view is kept."""
    return np.frombuffer(numbers, np.int64).reshape(-1, columns)
