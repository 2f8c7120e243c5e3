"""Choosing among occurrences that overlap."""

import numpy as np
from numpy.typing import NDArray

from termqa.matching.occurrences import Occurrence, Occurrences

_Flags = NDArray[np.bool_]


def longest(occurrences: list[Occurrence]) -> list[Occurrence]:
    """Of occurrences that overlap keep the longest, then the closest fit. The order is kept."""
    if len(occurrences) < 2:
        return occurrences
    kept: list[Occurrence] = []
    cluster: list[Occurrence] = []
    reach = 0
    for occurrence in occurrences:
        if occurrence.start >= reach and cluster:
            kept += _winners(cluster)
            cluster = []
        cluster.append(occurrence)
        if occurrence.end > reach:
            reach = occurrence.end
    return kept + _winners(cluster)


def _winners(cluster: list[Occurrence]) -> list[Occurrence]:
    if len(cluster) == 1:
        return cluster
    winners = []
    taken: set[int] = set()
    for o in sorted(cluster, key=lambda o: (o.start - o.end, not o.parted, o.fit)):
        if taken.isdisjoint(range(o.start, o.end)):
            taken.update(range(o.start, o.end))
            winners.append(o)
    return sorted(winners, key=lambda o: o.start)


def enclosing(occurrences: list[Occurrence]) -> dict[Occurrence, list[Occurrence]]:
    """For each occurrence that lies inside longer ones, those longer ones."""
    outers = {}
    around: list[Occurrence] = []
    reach = 0
    for inner in occurrences:
        if inner.start >= reach:
            around, reach = [inner], inner.end
            continue
        around = [other for other in around if other.end > inner.start]
        if found := [other for other in around if _lies_in(inner, other)]:
            outers[inner] = found
        around.append(inner)
        reach = max(reach, inner.end)
    return outers


def _lies_in(inner: Occurrence, outer: Occurrence) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end and inner.span != outer.span


def nesting(found: Occurrences) -> tuple[_Flags, _Flags, _Flags]:
    """Which lie inside a longer one, share the place of a closer one, or partly overlap one."""
    apart = found.text * (found.end.max(initial=0) + 1)
    start, end = found.start + apart, found.end + apart
    reach = np.maximum.accumulate(np.concatenate([[0], end]))[:-1]
    outermost = end > reach
    leader = np.maximum.accumulate(np.where(outermost, np.arange(len(end)), 0))
    tied = ~outermost & (start == start[leader]) & (end == end[leader])
    return ~outermost & ~tied, tied, outermost & (start < reach)
