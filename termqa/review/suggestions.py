"""Which suggestions a flag gets, and in which order."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from termqa.checks.checker import Checker
from termqa.findings import Finding
from termqa.review.adviser import Adviser
from termqa.review.editing import Editing
from termqa.review.job import Unit
from termqa.review.state import Review
from termqa.suggesting.fixes import Fix, Fixer, Order
from termqa_importers.jobs.tag_rules import tag_fault
from termqa_importers.records import Segment

MOST = 4
_REMEMBERED = 1000
TO_FIX = ("open", "confirmed", "queried")


class Suggestion(Struct, frozen=True):
    label: str
    text: str
    # Why it is only a guess, if it is one.
    doubt: str = ""


class Suggestions:
    def __init__(self, review: Review, adviser: Adviser) -> None:
        self._review, self._job, self._adviser = review, review.job, adviser
        self._fixer = cache(lambda checker: Fixer(checker, self._job.findings))
        self._fix = lru_cache(_REMEMBERED)(self._new_fix)

    def fix(self, flag: Finding) -> Fix | None:
        """The fix of a flag that is open or confirmed, for its translation as it stands."""
        if self._review.state(flag) not in TO_FIX:
            return None
        unit = self._job.unit_of(flag)
        return self._fix(flag, unit.segment, self._job.checkers[unit.document]) or self._agreeing(
            [flag]
        )

    def fix_each(self, by_segment: Sequence[list[Finding]]) -> list[Fix | None]:
        """One fix for each segment's flags. The segments have one checker."""
        orders = [Order(self._job.unit_of(flags[0]).segment, flags) for flags in by_segment]
        made = self._fixer(self._job.checkers[by_segment[0][0].document]).fix_each(orders)
        return [fix or self._agreeing(flags) for fix, flags in zip(made, by_segment, strict=True)]

    def _new_fix(self, flag: Finding, segment: Segment, checker: Checker) -> Fix | None:
        return self._fixer(checker).fix(segment, flag)

    def _agreeing(self, flags: Sequence[Finding]) -> Fix | None:
        """The translation that another segment has for the same source, if a flag asks for it."""
        unit = self._job.unit_of(flags[0])
        fixes = filter(None, (self._review.repeats.agreeing(unit, flag) for flag in flags))
        return next((f for f in fixes if not tag_fault(unit.source, unit.saved_text, f.text)), None)

    def numbered(self, place: Finding | Unit) -> dict[int, Suggestion]:
        """Number them from 1. A draft, or an edit of what the file had earlier, is 0."""
        unit, offered = self._job.unit_of(place), dict[str, Suggestion]()
        for suggestion in self._made_for(place) if isinstance(place, Finding) else ():
            if suggestion.text not in ("", unit.text) and len(offered) < MOST:
                offered.setdefault(suggestion.text, suggestion)
        typed = Editing(self._job, unit).draft() or (unit.edit.after if unit.edit else "")
        draft = {0: Suggestion("Your draft", typed)} if typed not in ("", unit.text) else {}
        return draft | dict(enumerate(offered.values(), 1))

    def _made_for(self, flag: Finding) -> Iterator[Suggestion]:
        """Those that need no model come first, so that no number changes under the reviewer."""
        unit = self._job.unit_of(flag)
        if self._review.state(flag) in TO_FIX:
            yield Suggestion("Earlier fix", self._job.earlier_fix(unit) or "")
        if fix := self.fix(flag):
            model = self._review.repeats.model(unit, flag)
            label = "Guess" if fix.guess else "Fix"
            yield Suggestion(
                f"As in {model.passage.segment.id}" if model else label, fix.text, fix.doubt
            )
        if self._review.stands(flag) and (offer := self._adviser.offer(unit)):
            yield Suggestion("New", offer.retranslation or "", offer.retranslation_doubt)

    def remark(self, flag: Finding) -> str:
        """Say why the model has made no suggestion."""
        if not self._review.stands(flag) or flag.check != "terms":
            return ""
        if not (offer := self._adviser.offer(self._job.unit_of(flag))):
            return self._adviser.status
        reason = offer.retranslation_reason
        return f"No new translation: {reason}." if reason else ""
