"""A one-to-many join on arrays."""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]


def spread(starts: Numbers, lengths: Numbers) -> tuple[Numbers, Numbers]:
    """Every member of some ranges, as the number of its range and as its own value."""
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - lengths.cumsum() + lengths)[owners]
