"""Which suggestions a flag gets, and in which order."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from termqa.findings import Finding
from termqa.review.adviser import Adviser
from termqa.review.editing import Editing
from termqa.review.state import Review
from termqa.suggesting.fixes import Fixer

MOST = 4
_MOST_PRECEDENTS = 20_000


class Suggestion(Struct, frozen=True):
    label: str
    text: str


class Suggestions:
    def __init__(self, review: Review, adviser: Adviser) -> None:
        self._review, self._job, self._adviser = review, review.job, adviser
        self._fixer = cache(self._new_fixer)

    def _new_fixer(self, tag: str) -> Fixer:
        units = self._job.units[:_MOST_PRECEDENTS]
        return Fixer(tag, [u.text for u in units if self._job.place(u).languages.target == tag])

    def numbered(self, flag: Finding) -> dict[int, Suggestion]:
        """Number them from 1. A draft, or an edit of what the file had earlier, is 0."""
        unit, offered = self._job.unit_of(flag), dict[str, Suggestion]()
        for label, text in self._made_for(flag):
            if text and text != unit.text and len(offered) < MOST:
                offered.setdefault(text, Suggestion(label, text))
        typed = Editing(self._job, flag).draft() or (unit.edit.after if unit.edit else "")
        draft = {0: Suggestion("Your draft", typed)} if typed not in ("", unit.text) else {}
        return draft | dict(enumerate(offered.values(), 1))

    def _made_for(self, flag: Finding) -> Iterator[tuple[str, str | None]]:
        """Those that need no model come first, so that no number changes under the reviewer."""
        unit = self._job.unit_of(flag)
        if self._review.state(flag) in ("open", "confirmed"):
            if (earlier := self._job.earlier_fix(unit)) is not None:
                yield "Earlier fix", earlier
            segment = replace(unit.passage.segment, target=unit.text)
            fixer, checker = self._fixer(flag.languages.target), self._job.checkers[flag.document]
            yield from (("Fix", text) for text in fixer.fixes(segment, flag.term, checker))
        if self._review.stands(flag) and (offer := self._adviser.offer(unit)):
            yield from (("Repair", offer.repair), ("New", offer.retranslation))

    def remark(self, flag: Finding) -> str:
        """Say why the model has not made both of its suggestions."""
        if not self._review.stands(flag):
            return ""
        if not (offer := self._adviser.offer(self._job.unit_of(flag))):
            return self._adviser.status
        reasons = [("repair", offer.repair_reason), ("new translation", offer.retranslation_reason)]
        return " ".join(f"No {name}: {reason}." for name, reason in reasons if reason)
