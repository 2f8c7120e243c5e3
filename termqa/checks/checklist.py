"""The check of the user's own rules: what a source or a translation has, or lacks."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from time import monotonic, process_time

import regex
from msgspec import Struct
from msgspec.structs import replace

from termqa.checks.batch import Batch
from termqa.checks.checklist_searches import (
    MOST_SECONDS,
    SIMPLIFY,
    Match,
    Searched,
    Values,
    groups_of,
    pattern_of,
    references_in,
)
from termqa.findings import Finding, flag
from termqa_importers.checklists.formats import read_checklists
from termqa_importers.checklists.records import Condition, Item, Rule, Search, Side, searches_in
from termqa_importers.errors import InputError
from termqa_importers.languages import may_be_same

_STOPPED = "the rule was stopped, as its expression takes too long, so segments are left unchecked"
# A rule on a single letter would otherwise flood a long segment.
_MOST_IN_A_SEGMENT = 10

_Sides = dict[Side, Searched]
_Hit = tuple[Search, Match]


class Checklist(Struct):
    """The rules to run. A job is no pass while some are `unusable`, or have to be stopped."""

    paths: list[Path] = []
    items: list[Item] = []
    unusable: list[InputError] = []
    warnings: list[str] = []
    # The rules that were given beside the files, as in termqa.toml.
    inline_rules: list[Rule] = []
    # The numbers of the rules that ran away.
    _stopped: set[int] = set()

    def __call__(self, batch: Batch) -> Iterator[Finding]:
        sides: _Sides = {
            "source": Searched(batch.sources.texts),
            "target": Searched(batch.targets.texts),
        }
        for number, item in enumerate(self.items):
            if not _is_for(item, batch.languages.target):
                continue
            if number not in self._stopped:
                try:
                    yield from _findings(item, sides, batch.rows)
                except (TimeoutError, MemoryError):
                    self._stopped.add(number)
            if number in self._stopped and batch.rows and not batch.is_alone:
                stop = flag("rule", _STOPPED, severity="error")
                yield replace(stop, term=_name_of(item), note=f"{item.file}, {item.place}")

    @staticmethod
    def without_stops(findings: list[Finding]) -> tuple[list[Finding], list[InputError]]:
        """Take out the findings that tell of a stopped rule, and make one error for each rule."""
        stops = dict.fromkeys((f.note, f.term) for f in findings if f.reason == _STOPPED)
        errors = [InputError(place, _STOPPED, SIMPLIFY, f"“{name}”") for place, name in stops]
        return [f for f in findings if f.reason != _STOPPED] if stops else findings, errors


def load_checklist(paths: Sequence[Path], inline_rules: Sequence[Rule] = ()) -> Checklist:
    found = read_checklists(paths, inline_rules)
    checklist = Checklist(list(paths), [], found.unusable, found.warnings, list(inline_rules))
    for item in found.items:
        if fault := _fault_in(item):
            problem = f"the rule “{_name_of(item)}” was not run: {fault}"
            cure = "Correct it, with \\ before a sign that stands for itself"
            checklist.unusable.append(InputError(item.file, problem, cure, item.place))
        else:
            checklist.items.append(item)
    return checklist


def _fault_in(item: Item) -> str:
    expressions = [search for search, _ in searches_in(item.condition) if search.expression]
    try:
        for search in expressions:
            pattern_of(search)
    except (regex.error, RecursionError, OverflowError) as error:
        return f"its expression is faulty ({error})"
    giver = _giver(item)
    used = {number for search in expressions for number in references_in(search)}
    if unknown := used.difference(groups_of(giver) if giver else ()):
        return f"it uses group {min(unknown)} of the source, which has none of that number"
    return ""


def _is_for(item: Item, language: str) -> bool:
    """A rule for fr serves fr-CA, and the other way round, but one for fr-FR does not."""
    return not item.languages or any(
        may_be_same(tag, language) and ("-" not in tag or "-" not in language or tag == language)
        for tag in item.languages
    )


def _name_of(item: Item) -> str:
    searches = sorted(searches_in(item.condition), key=lambda pair: not pair[1])
    written = searches[0][0].written
    return item.name or (written if written == written.strip() else f"“{written}”")


def _giver(item: Item) -> Search | None:
    """The search whose groups the others use, if they use any."""
    searches = searches_in(item.condition)
    if not any(references_in(search) for search, _ in searches):
        return None
    givers = (s for s, is_wanted in searches if is_wanted and s.expression and not references_in(s))
    return next(filter(groups_of, givers), None)


def _findings(item: Item, sides: _Sides, rows: range) -> Iterator[Finding]:
    giver = _giver(item)
    candidates = _candidates(item.condition, sides)
    # The clock on the wall is the quicker to read, but it also counts other programs' time.
    deadline, budget = monotonic() + MOST_SECONDS, process_time() + MOST_SECONDS
    for row in rows if candidates is None else sorted(candidates):
        for values, given in _values(giver, sides, row) if giver else [((), None)]:
            if (hits := _hits(item.condition, sides, row, values)) is not None:
                hits = [(s, given if given and s is giver else match) for s, match in hits]
                yield from _flags(item, hits, sides, row, values)
            if monotonic() > deadline and process_time() > budget:
                raise TimeoutError


def _values(giver: Search, sides: _Sides, row: int) -> Iterable[tuple[Values, Match | None]]:
    """Each different set of values that a search's groups take in a row, with its first match."""
    found: dict[Values, Match | None] = {}
    for match in sides[giver.side].matches(giver, row):
        found.setdefault(tuple((n, match[g] or "") for n, g in groups_of(giver).items()), match)
    return found.items()


def _candidates(condition: Condition, sides: _Sides) -> set[int] | None:
    """The rows where a condition may hold, or None for all."""
    if isinstance(condition, Search):
        return sides[condition.side].rows_that_may_have(condition)
    if condition.of == "none":
        return None
    parts = (_candidates(part, sides) for part in condition.parts)
    if condition.of == "all":
        return next((rows for rows in parts if rows is not None), None)
    every = list(parts)
    return None if None in every else set().union(*filter(None, every))


def _hits(condition: Condition, sides: _Sides, row: int, values: Values) -> list[_Hit] | None:
    """The first match of each search that makes a condition hold, or None if it does not."""
    if isinstance(condition, Search):
        match = next(sides[condition.side].matches(condition, row, values), None)
        return [(condition, match)] if match else None
    hits: list[_Hit] = []
    for part in condition.parts:
        found = _hits(part, sides, row, values)
        if found is None and condition.of == "all":
            return None
        if found is not None and condition.of != "all":
            return found if condition.of == "any" else None
        hits += found or ()
    return None if condition.of == "any" else hits


def _flags(
    item: Item, hits: list[_Hit], sides: _Sides, row: int, values: Values
) -> Iterator[Finding]:
    """Make a finding for each place in the translation, or else one for the segment."""
    first = {search.side: (search, match) for search, match in reversed(hits)}
    source, target = sides["source"], sides["target"]
    finding = replace(
        flag("rule", "", severity=item.severity),
        term=_name_of(item),
        note=item.message,
        position=row,
        source_span=source.span(first["source"][1], row) if "source" in first else None,
    )
    if "target" not in first:
        yield replace(finding, reason=_reason(item, hits, values))
        return
    search = first["target"][0]
    for _, match in zip(
        range(_MOST_IN_A_SEGMENT), target.matches(search, row, values), strict=False
    ):
        here = [(s, match if s is search else other) for s, other in hits]
        span = target.span(match, row) if match[0] else None
        yield replace(finding, reason=_reason(item, here, values), target_span=span)


def _reason(item: Item, hits: list[_Hit], values: Values) -> str:
    """Say what is so: the source has “valve”, and the translation lacks “vanne”."""
    clauses = []
    for side, name in (("source", "source"), ("target", "translation")):
        has = [f"“{match[0] or search.written}”" for search, match in hits if search.side == side]
        lacks = [
            f"“{_shown(search, values)}”"
            for search, is_wanted in searches_in(item.condition)
            if search.side == side and not is_wanted
        ]
        facts = [
            f"{verb} {' and '.join(texts)}"
            for verb, texts in (("has", has), ("lacks", lacks))
            if texts
        ]
        clauses += [f"the {name} {' but '.join(facts)}"] if facts else []
    return ", and ".join(clauses)


def _shown(search: Search, values: Values) -> str:
    known = dict(values)
    return regex.sub(r"[$@](\d)", lambda found: known.get(found[1], found[0]), search.written)
