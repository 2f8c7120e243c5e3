"""From the usage in a batch to its counts for each term, before and after the alignment filter."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from termqa.analysis.usage import Batch, Method, Miss
from termqa.checks.terms.misalignment import Alignment
from termqa.matching.ranges import Numbers

# The columns of counts. First INSTANCES and SEGMENTS, and then the others for each translation.
INSTANCES, SEGMENTS = range(2)
COMMON = 2
# The last four compare a translation with the first one.
TRANSLATED, USED, KEPT, USED_IN_KEPT, BOTH, FIRST_ONLY, OWN_ONLY, NEITHER = range(8)
EACH = 8


class Removal(Struct, frozen=True):
    row: int
    translation: int
    reason: str


class Counts(Struct, frozen=True):
    """`table` has a row of 64-bit numbers for each of `terms`."""

    terms: list[int]
    table: bytes
    segments_with_a_term: int
    removals: list[Removal]
    # For each translation, those outside of the removed segments.
    misses: list[list[Miss]]


class Counter:
    def __init__(self, method: Method, names: Sequence[str]) -> None:
        self._method, self._names = method, names
        self._is_counted = np.array(list(map(bool, method.prescriptions)), bool)

    def counts(self, batch: Batch) -> Counts:
        usage, size = self._method.usage(batch), len(self._is_counted)
        counted = self._is_counted[usage.terms]
        keys, wanted = np.unique((usage.rows * size + usage.terms)[counted], return_counts=True)
        rows, terms = np.divmod(keys, size)
        removals = self._removals(batch, usage.misses)
        is_kept = ~np.isin(rows, list(removals))
        columns = [wanted, np.ones_like(wanted)]
        first: tuple[Numbers, Numbers] | None = None
        for targets, misses in zip(batch.targets, usage.misses, strict=True):
            asked = wanted * np.array([bool(text.strip()) for text in targets], bool)[rows]
            used = asked.copy()
            missed = keys.searchsorted([miss.row * size + miss.term for miss in misses])
            used[missed] = [miss.used for miss in misses]
            first = first or (asked, used)
            columns += [asked, used, asked * is_kept, used * is_kept]
            columns += _two_by_two(np.minimum(first[0], asked), first[1], used)
        found, places = np.unique(terms, return_inverse=True)
        table = np.zeros((len(found), len(columns)), np.int64)
        np.add.at(table, places, np.stack(columns, axis=1))
        return Counts(
            found.tolist(),
            table.tobytes(),
            len(np.unique(rows)),
            [removals[row] for row in sorted(removals)],
            [[miss for miss in own if miss.row not in removals] for own in usage.misses],
        )

    def _removals(self, batch: Batch, misses: list[list[Miss]]) -> dict[int, Removal]:
        """MT is made from its own source, so what it leaves out is its own fault."""
        removals: dict[int, Removal] = {}
        for number, name in enumerate(self._names):
            if name.lower() == "mt":
                continue
            alignment = Alignment(batch.sources, batch.targets[number])
            for miss in misses[number]:
                is_open = miss.row not in removals and not miss.is_forbidden
                if is_open and (evidence := alignment.evidence(miss.row, miss.neighbours)):
                    removals[miss.row] = Removal(miss.row, number, evidence.reason)
        return removals


def _two_by_two(asked: Numbers, first: Numbers, own: Numbers) -> list[Numbers]:
    first, own = np.minimum(first, asked), np.minimum(own, asked)
    both = np.minimum(first, own)
    return [both, first - both, own - both, asked - np.maximum(first, own)]
