"""Runs the check of numbers over those segments of a batch that have a figure."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from termqa.checks.batch import Batch
from termqa.checks.screening import Joined
from termqa.findings import Finding
from termqa.words.numbers import FRACTIONS


def check_numbers(batch: Batch) -> Iterator[Finding]:
    sources, targets = batch.sources.texts, batch.targets.texts
    rows = rows_with_figures(batch.sources.joined) | rows_with_figures(batch.targets.joined)
    if not rows:
        return
    # Their patterns are slow to compile, so only a job with figures waits for them.
    from termqa.checks.numbers.comparison import NumberComparison
    from termqa.checks.numbers.triage import plainly_agree
    from termqa.words.figures.locales import locale_of

    locales = locale_of(batch.languages.source), locale_of(batch.languages.target)
    for row in sorted(rows):
        if not plainly_agree(sources[row], targets[row], *locales):
            for finding in NumberComparison(batch.segments[row], *locales).findings():
                yield replace(finding, position=row)


def rows_with_figures(side: Joined) -> set[int]:
    """The rows that have a digit, of any script, or a fraction."""
    places = np.flatnonzero((side.codes - ord("0") < 10) | (side.codes >= ord("¼")))
    return side.rows_at(places[_are_digits().take(side.codes[places], mode="clip")])


@cache
def _are_digits() -> NDArray[np.bool_]:
    """For each code point of the basic plane."""
    table = np.strings.isdecimal(np.arange(0x10000, dtype=np.uint32).view("U1"))
    table[list(map(ord, FRACTIONS))] = True
    return table
