"""Runs the check of numbers over a batch."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from termqa.checks.batch import Batch
from termqa.checks.numbers.comparison import NumberComparison
from termqa.checks.numbers.triage import have_figures, plainly_agree
from termqa.findings import Finding
from termqa.words.locales import locale_of


def check_numbers(batch: Batch) -> Iterator[Finding]:
    sources = [segment.source for segment in batch.segments]
    targets = [segment.target for segment in batch.segments]
    for row in np.flatnonzero(have_figures(sources) | have_figures(targets)).tolist():
        locales = locale_of(batch.languages.source), locale_of(batch.languages.target)
        if not plainly_agree(sources[row], targets[row], *locales):
            for finding in NumberComparison(batch.segments[row], *locales).findings():
                yield replace(finding, position=row)
