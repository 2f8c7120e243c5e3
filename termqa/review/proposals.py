"""Changes to many segments, which are shown first: fixes, and replacements."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, islice

from msgspec import Struct

from termqa.analysis.search import Finder, Query
from termqa.decisions.making import edit_fault
from termqa.findings import Finding
from termqa.review.history import Change
from termqa.review.job import Job, Unit
from termqa.review.state import Review
from termqa.review.suggestions import TO_FIX, Suggestions
from termqa.suggesting.fixes import Fix, Fixer

# So many segments are done between two keys. More at once would be faster, but hold those up.
_LOT = 10
_NO_FIX = "there is no fix for it; edit it by hand"
_NO_REPLACEMENT = "the words cannot be replaced without a new alarm; edit it by hand"


class Proposed(Struct, eq=False):
    """A segment's change. With a `doubt` it starts left out, and with a `fault` it stays so."""

    change: Change
    flag: Finding | None
    doubt: str
    fault: str
    is_taken: bool

    @property
    def rank(self) -> tuple[bool, bool]:
        """A sort key that puts the sure ones first."""
        return bool(self.fault), bool(self.doubt)


def fixes(review: Review, suggestions: Suggestions, flags: Sequence[Finding]) -> Iterator[Proposed]:
    """Propose a fix for each segment of the flags that are still to be corrected."""
    by_unit: dict[Unit, list[Finding]] = {}
    for flag in flags:
        if review.state(flag) in TO_FIX:
            by_unit.setdefault(review.job.unit_of(flag), []).append(flag)
    for units in _in_lots(review.job, by_unit):
        made = suggestions.fix_each([by_unit[unit] for unit in units])
        for unit, fix in zip(units, made, strict=True):
            yield _proposed(review.job, unit, by_unit[unit][0], fix, _NO_FIX)


def _in_lots(job: Job, units: Iterable[Unit]) -> Iterator[list[Unit]]:
    """Take a few segments at a time that have one checker."""
    for _, alike in groupby(units, lambda unit: job.checkers[unit.document]):
        while lot := list(islice(alike, _LOT)):
            yield lot


def replacements(
    job: Job, units: Sequence[Unit], query: Query, new: str
) -> Iterator[Proposed | None]:
    """Propose to replace words in all their forms, with agreement, or a text as it is.

    A segment that lacks what is to be replaced gives None.
    """
    finder, fixers = Finder(query), cache(Fixer)
    for lot in _in_lots(job, units):
        if query.mode == "forms":
            fixer = fixers(job.checkers[lot[0].document])
            made = fixer.replace_in([unit.segment for unit in lot], query.text, new)
        else:
            texts = enumerate(finder.replaced(unit.text, new) for unit in lot)
            made = {row: Fix(text) for row, text in texts if text != lot[row].text}
        for row, unit in enumerate(lot):
            yield _proposed(job, unit, None, made[row], _NO_REPLACEMENT) if row in made else None


def _proposed(job: Job, unit: Unit, flag: Finding | None, fix: Fix | None, lack: str) -> Proposed:
    if not fix:
        return Proposed(Change(unit, unit.text, unit.text), flag, "", lack, False)
    fault = edit_fault(unit.passage.segment, fix.text)
    doubt = _new_alarm(job, unit, fix.text) or fix.doubt
    return Proposed(Change(unit, unit.text, fix.text), flag, doubt, fault, not (doubt or fault))


def _new_alarm(job: Job, unit: Unit, text: str) -> str:
    if not (alarms := job.alarms(unit, text)):
        return ""
    new = Counter(f.topic for f in alarms) - Counter(f.topic for f in job.alarms(unit, unit.text))
    return next((f"it raises an alarm: {f.reason}" for f in alarms if f.topic in new), "")
