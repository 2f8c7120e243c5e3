"""Runs the check of numbers over those segments of a batch that have a figure."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from termqa.checks.batch import Batch
from termqa.findings import Finding
from termqa.words.numbers import FRACTIONS


def check_numbers(batch: Batch) -> Iterator[Finding]:
    sources = [segment.source for segment in batch.segments]
    targets = [segment.target for segment in batch.segments]
    if not (rows := np.flatnonzero(have_figures(sources) | have_figures(targets)).tolist()):
        return
    # Their patterns are slow to compile, so only a job with figures waits for them.
    from termqa.checks.numbers.comparison import NumberComparison
    from termqa.checks.numbers.triage import plainly_agree
    from termqa.words.figures.locales import locale_of

    locales = locale_of(batch.languages.source), locale_of(batch.languages.target)
    for row in rows:
        if not plainly_agree(sources[row], targets[row], *locales):
            for finding in NumberComparison(batch.segments[row], *locales).findings():
                yield replace(finding, position=row)


def have_figures(texts: Sequence[str]) -> NDArray[np.bool_]:
    """Whether each text has a digit, of any script, or a fraction."""
    joined = "".join(texts).encode("utf-32-le", "surrogatepass")
    points = np.frombuffer(joined, np.uint32)
    places = np.flatnonzero((points - ord("0") < 10) | (points >= ord("¼")))
    places = places[_are_digits().take(points[places], mode="clip")]
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)))
    found = np.zeros(len(texts), np.bool_)
    found[np.searchsorted(ends, places, "right")] = True
    return found


@cache
def _are_digits() -> NDArray[np.bool_]:
    """For each code point of the basic plane."""
    table = np.strings.isdecimal(np.arange(0x10000, dtype=np.uint32).view("U1"))
    table[list(map(ord, FRACTIONS))] = True
    return table
