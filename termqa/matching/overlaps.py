"""Choosing among occurrences that overlap."""

from termqa.matching.occurrences import Occurrence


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


def lies_in(inner: Occurrence, outer: Occurrence) -> bool:
    """Whether one is a proper part of the other."""
    return outer.start <= inner.start and inner.end <= outer.end and inner.span != outer.span
