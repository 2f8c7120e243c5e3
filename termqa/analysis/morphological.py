"""Counts as `termqa check` does: any form of a term, and the longest where terms overlap."""

import numpy as np

from termqa.analysis.usage import Batch, Miss, Prescription, Usage
from termqa.checks.checker import Checker
from termqa.checks.terms.shortfalls import Shortfall
from termqa.matching.overlaps import nesting


class MorphologicalMethod:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        rules = map(checker.rules.by_source.__getitem__, range(len(checker.source.terms)))
        self.prescriptions = [
            Prescription(rule.concept.source, rule.concept.allowed) if rule.allowed else None
            for rule in rules
        ]

    def usage(self, batch: Batch) -> Usage:
        in_sources = self._checker.source.find(batch.sources)
        # The terms of the segments that needed a closer look, which no translation changes.
        wanted: dict[int, list[int]] = {}
        misses: list[list[Miss]] = []
        for targets in batch.targets:
            misses.append([])
            pairs = self._checker.pairs(batch.sources, targets, batch.own_terms, in_sources)
            for row, comparison in pairs.comparisons():
                wanted[row] = comparison.wanted()
                for shortfall, verdict in comparison.shortfalls() if targets[row].strip() else ():
                    span = verdict.span
                    misses[-1].append(
                        Miss(
                            row,
                            shortfall.wanted[0].term,
                            min(shortfall.present, len(shortfall.wanted) - 1),
                            targets[row][span[0] : span[1]] if span else "",
                            verdict.kind == "forbidden",
                            _place(shortfall, batch.sources[row]),
                            () if shortfall.present else pairs.neighbours_with(row, shortfall.rule),
                        )
                    )
        nested, tied, _ = nesting(in_sources)
        is_plain = ~nested & ~tied & ~np.isin(in_sources.text, list(wanted))
        rows = np.array([row for row, own in wanted.items() for _ in own], np.int64)
        terms = np.array([term for own in wanted.values() for term in own], np.int64)
        return Usage(
            np.concatenate([in_sources.text[is_plain], rows]),
            np.concatenate([in_sources.term[is_plain], terms]),
            misses,
        )


def _place(shortfall: Shortfall, source: str) -> float:
    return sum(shortfall.unmet.span) / (2 * len(source))
