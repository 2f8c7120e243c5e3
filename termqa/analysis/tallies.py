"""The counts of a whole job in one pair of languages, added up batch by batch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from termqa.analysis.counting import COMMON, EACH, Counts
from termqa.analysis.records import Misaligned
from termqa.analysis.renderings import MOST_SAMPLES, MOST_USUAL, Case
from termqa.analysis.usage import Batch, Method, Prescription
from termqa.matching.ranges import Numbers
from termqa_importers.records import Languages

# Past this many misses, what is used instead is no longer counted, to keep memory within bounds.
MOST_CASES = 2_000_000


class Tally:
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
        self.usual: dict[str, list[tuple[str, str]]] = {}
        self._room = MOST_CASES

    def prescriptions(self) -> Iterator[tuple[int, Prescription]]:
        return ((number, own) for number, own in enumerate(self.method.prescriptions) if own)

    def add(self, file: str, names: Sequence[str], batch: Batch, counts: Counts) -> None:
        table = np.frombuffer(counts.table, np.int64).reshape(-1, COMMON + EACH * len(names))
        self.segments += len(batch.ids)
        self.segments_with_a_term += counts.segments_with_a_term
        self.common[counts.terms] += table[:, :COMMON]
        self.compared_with |= dict.fromkeys(names[1:], names[0])
        for number, name in enumerate(names):
            if name not in self.tables:
                self.tables[name] = np.zeros((len(self.common), EACH), np.int64)
                self.cases[name], self.usual[name] = defaultdict(list), []
            start = COMMON + EACH * number
            self.tables[name][counts.terms] += table[:, start : start + EACH]
            self._keep_texts(name, batch, batch.targets[number], counts, number)
        for removal in counts.removals:
            row, number = removal.row, removal.translation
            texts = batch.sources[row], batch.targets[number][row]
            self.misaligned.append(
                Misaligned(file, batch.ids[row], names[number], removal.reason, *texts)
            )

    def _keep_texts(
        self, name: str, batch: Batch, targets: list[str], counts: Counts, number: int
    ) -> None:
        usual = self.usual[name]
        if len(usual) < MOST_USUAL:
            usual += filter(all, zip(batch.sources, targets, strict=True))
        misses = counts.misses[number][: self._room]
        self._room -= len(misses)
        for miss in misses:
            prescription = self.method.prescriptions[miss.term]
            assert prescription
            own = self.cases[name][prescription]
            source = batch.sources[miss.row] if len(own) < 2 * MOST_SAMPLES else ""
            target = "" if miss.found else targets[miss.row]
            own.append(
                Case(batch.ids[miss.row], source, target, miss.found, miss.is_forbidden, miss.place)
            )
