"""Which suggestions a flag gets, and in which order."""

from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from termqa.checks.checker import Checker
from termqa.findings import Finding
from termqa.review.adviser import Adviser
from termqa.review.editing import Editing
from termqa.review.state import Review
from termqa.suggesting.fixes import Fix, Fixer

MOST = 4
_REMEMBERED = 1000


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
        if self._review.state(flag) not in ("open", "confirmed"):
            return None
        return self._fix(flag, self._job.unit_of(flag).text, self._job.checkers[flag.document])

    def _new_fix(self, flag: Finding, text: str, checker: Checker) -> Fix | None:
        segment = replace(self._job.unit_of(flag).passage.segment, target=text)
        return self._fixer(checker).fix(segment, flag)

    def numbered(self, flag: Finding) -> dict[int, Suggestion]:
        """Number them from 1. A draft, or an edit of what the file had earlier, is 0."""
        unit, offered = self._job.unit_of(flag), dict[str, Suggestion]()
        for suggestion in self._made_for(flag):
            if suggestion.text not in ("", unit.text) and len(offered) < MOST:
                offered.setdefault(suggestion.text, suggestion)
        typed = Editing(self._job, flag).draft() or (unit.edit.after if unit.edit else "")
        draft = {0: Suggestion("Your draft", typed)} if typed not in ("", unit.text) else {}
        return draft | dict(enumerate(offered.values(), 1))

    def _made_for(self, flag: Finding) -> Iterator[Suggestion]:
        """Those that need no model come first, so that no number changes under the reviewer."""
        unit = self._job.unit_of(flag)
        if self._review.state(flag) in ("open", "confirmed"):
            yield Suggestion("Earlier fix", self._job.earlier_fix(unit) or "")
        if fix := self.fix(flag):
            yield Suggestion("Guess" if fix.guess else "Fix", fix.text, fix.doubt)
        if self._review.stands(flag) and (offer := self._adviser.offer(unit)):
            yield Suggestion("New", offer.retranslation or "")

    def remark(self, flag: Finding) -> str:
        """Say why the model has made no suggestion."""
        if not self._review.stands(flag):
            return ""
        if not (offer := self._adviser.offer(self._job.unit_of(flag))):
            return self._adviser.status
        reason = offer.retranslation_reason
        return f"No new translation: {reason}." if reason else ""
