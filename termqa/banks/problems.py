"""What a terminologist would want to mend: duplicates, conflicts, and ambiguity in reverse."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, get_args

from msgspec import Struct

from termqa.banks.readings import Reading

ProblemKind = Literal["conflict", "duplicate", "ambiguous-in-reverse"]
_MOST_NAMED = 6


class Problem(Struct, frozen=True):
    kind: ProblemKind
    term: str
    reason: str
    locations: tuple[str, ...]


def problems_in(readings: Sequence[Reading]) -> list[Problem]:
    """The problems of some entries, conflicts first."""
    checked = [reading for reading in readings if reading.can_alarm]
    by_source = _by_term(checked, lambda reading: reading.source)
    by_target = _by_term([r for r in checked if r.is_demand], lambda reading: reading.target)
    found = [p for term, group in by_source.values() if group[1:] for p in _of_source(term, group)]
    found += [
        p for term, group in by_target.values() if group[1:] for p in _in_reverse(term, group)
    ]
    for ban in (reading for reading in checked if not reading.source):
        for term, group in filter(None, (by_target.get(_key(term)) for term in ban.forbidden)):
            sources = _listed(reading.source[0] for reading in group)
            reason = f"forbidden everywhere, but prescribed for {sources}"
            found.append(_problem("conflict", term, reason, [ban, *group]))
    # Entries with several forms in common have one problem, and not one for each form.
    distinct: dict[tuple[ProblemKind, tuple[str, ...]], Problem] = {}
    for problem in found:
        distinct.setdefault((problem.kind, problem.locations), problem)
    return sorted(distinct.values(), key=lambda problem: get_args(ProblemKind).index(problem.kind))


def _key(term: str) -> str:
    """A term as it is compared. Only an acronym differs from a word by its capitals."""
    return term if term.isupper() else term.casefold().replace("’", "'")


def _keys(terms: Iterable[str]) -> frozenset[str]:
    return frozenset(map(_key, terms))


def _by_term(
    readings: Iterable[Reading], terms: Callable[[Reading], Iterable[str]]
) -> dict[str, tuple[str, list[Reading]]]:
    groups: dict[str, tuple[str, list[Reading]]] = {}
    for reading in readings:
        for term in terms(reading):
            group = groups.setdefault(_key(term), (term, []))[1]
            if not group or group[-1] is not reading:
                group.append(reading)
    return groups


def _of_source(term: str, group: list[Reading]) -> Iterator[Problem]:
    alike = defaultdict(list)
    for reading in group:
        alike[_keys(reading.target), _keys(reading.forbidden)].append(reading)
    for same in alike.values():
        if len(same) > 1:
            yield _problem("duplicate", term, f"the same entry is there {len(same)} times", same)
    demands = [reading for reading in group if reading.is_demand]
    banned = _keys(term for reading in group for term in reading.forbidden)
    first = [reading for reading in demands if reading.rank == demands[0].rank]
    allowed = _keys(term for reading in first for term in reading.target)
    if both := [t for reading in demands for t in reading.target if _key(t) in banned]:
        winner = "the first bank wins" if group[0].rank != group[-1].rank else "the ban wins"
        reason = f"{_listed(both)} is both prescribed and forbidden; {winner}"
        yield _problem("conflict", term, reason, group)
    elif later := [t for r in demands[len(first) :] for t in r.target if _key(t) not in allowed]:
        winners = _listed(term for reading in first for term in reading.target)
        reason = f"the first bank's {winners} wins over {_listed(later)}"
        yield _problem("conflict", term, reason, demands)
    elif len({_keys(r.target) for r in first if r.status != "allowed"}) > 1:
        rivals = _listed(reading.target[0] for reading in first)
        yield _problem("conflict", term, f"its entries prescribe {rivals}; any will pass", first)


def _in_reverse(term: str, group: list[Reading]) -> Iterator[Problem]:
    if not frozenset.intersection(*(_keys(reading.source) for reading in group)):
        sources = _listed(reading.source[0] for reading in group)
        yield _problem("ambiguous-in-reverse", term, f"it translates {sources}", group)


def _problem(kind: ProblemKind, term: str, reason: str, group: list[Reading]) -> Problem:
    return Problem(kind, term, reason, tuple(reading.location for reading in group))


def _listed(terms: Iterable[str]) -> str:
    named = [f"“{term}”" for term in dict.fromkeys(terms)]
    if len(named) > _MOST_NAMED:
        named[_MOST_NAMED - 1 :] = [f"{len(named) - _MOST_NAMED + 1} more"]
    return " and ".join(filter(None, [", ".join(named[:-1]), named[-1]]))
