"""Counts each term in a batch, with and without misaligned segments, and adds up a job."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from termqa.analysis.methods import Method, Miss, Prescription, Rows
from termqa.analysis.records import Misaligned
from termqa.analysis.renderings import Case
from termqa.checks.terms.misalignment import Alignment
from termqa.matching.ranges import Numbers
from termqa_importers.records import Languages

# The columns of counts. First INSTANCES and SEGMENTS, and then the others for each translation.
INSTANCES, SEGMENTS = range(2)
COMMON = 2
# The last four compare a translation with the first one.
TRANSLATED, USED, KEPT, USED_IN_KEPT, BOTH, FIRST_ONLY, SECOND_ONLY, NEITHER = range(8)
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

    def counts(self, batch: Rows) -> Counts:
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
            [[miss for miss in misses if miss.row not in removals] for misses in usage.misses],
        )

    def _removals(self, batch: Rows, misses: list[list[Miss]]) -> dict[int, Removal]:
        """Find the misaligned rows. MT has none: what it leaves out is its fault."""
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


def _two_by_two(asked: Numbers, first: Numbers, second: Numbers) -> list[Numbers]:
    first, second = np.minimum(first, asked), np.minimum(second, asked)
    both = np.minimum(first, second)
    return [both, first - both, second - both, asked - np.maximum(first, second)]


# Past this many misses, what is used instead is no longer counted, to keep memory within bounds.
MOST_CASES = 2_000_000


class Tally:
    """The counts of a whole job in one pair of languages, added up batch by batch."""

    def __init__(self, method: Method, languages: Languages) -> None:
        self.method, self.languages = method, languages
        size = len(method.prescriptions)
        self.segments = self.segments_with_a_term = 0
        self.common = np.zeros((size, COMMON), np.int64)
        self.misaligned: list[Misaligned] = []
        # All by the name of a translation.
        self.tables: dict[str, Numbers] = {}
        self.compared_with: dict[str, str] = {}
        self.cases: dict[str, defaultdict[Prescription, list[Case]]] = {}
        self._room = MOST_CASES

    def prescriptions(self) -> Iterator[tuple[int, Prescription]]:
        return ((number, term) for number, term in enumerate(self.method.prescriptions) if term)

    def add(self, file: str, names: Sequence[str], batch: Rows, counts: Counts) -> None:
        table = np.frombuffer(counts.table, np.int64).reshape(-1, COMMON + EACH * len(names))
        self.segments += len(batch.ids)
        self.segments_with_a_term += counts.segments_with_a_term
        self.common[counts.terms] += table[:, :COMMON]
        self.compared_with |= dict.fromkeys(names[1:], names[0])
        for number, name in enumerate(names):
            if name not in self.tables:
                self.tables[name] = np.zeros((len(self.common), EACH), np.int64)
                self.cases[name] = defaultdict(list)
            start = COMMON + EACH * number
            self.tables[name][counts.terms] += table[:, start : start + EACH]
            self._keep_texts(file, name, batch, batch.targets[number], counts, number)
        for removal in counts.removals:
            row, number = removal.row, removal.translation
            texts = batch.sources[row], batch.targets[number][row]
            self.misaligned.append(
                Misaligned(file, batch.ids[row], names[number], removal.reason, *texts)
            )

    def _keep_texts(
        self, file: str, name: str, batch: Rows, targets: list[str], counts: Counts, number: int
    ) -> None:
        misses = counts.misses[number][: self._room]
        self._room -= len(misses)
        for miss in misses:
            prescription = self.method.prescriptions[miss.term]
            assert prescription
            texts = (
                ("", "")
                if miss.found or miss.is_settled
                else (batch.sources[miss.row], targets[miss.row])
            )
            self.cases[name][prescription].append(Case(file, batch.ids[miss.row], *texts, miss))
