"""A repair: a translation with all its faults of terms fixed, or why there is none."""

from msgspec import Struct

from termqa.checks.checker import Checker
from termqa.findings import Finding
from termqa.suggesting.fixes import Fixer
from termqa.suggesting.tasks import constraints_in
from termqa_importers.records import Segment


class Repair(Struct, frozen=True):
    """The new `text`, with the `doubt` that makes it a guess, or the `reason` for none."""

    text: str | None
    reason: str = ""
    doubt: str = ""


class Repairer:
    """The `findings` of the whole job show which words usually stand for a term."""

    def __init__(self, checker: Checker, findings: list[Finding]) -> None:
        self.checker, self._fixer = checker, Fixer(checker, findings, insists=True)
        self._aligned = {(f.source, f.target, f.term, f.target_span): f for f in findings}

    def repair(self, segment: Segment, is_thorough: bool) -> Repair:
        """Mend each alarm of a term. If it `is_thorough`, a mere variant is mended too."""
        if not segment.target.strip():
            return Repair(None, "there is no translation to repair")
        if not (faults := self._faults(segment, segment.target, is_thorough)):
            return Repair(None, "no term needs repair")
        placed = self._fixer.placed(segment, faults)
        placed = [self._aligned.get((f.source, f.target, f.term, f.target_span), f) for f in placed]
        fix = self._fixer.fix_all(segment, placed)
        left = self._faults(segment, fix.text, False) if fix else faults
        if fix and not left:
            return Repair(fix.text, doubt=fix.doubt)
        if not left[0].expected and left[0].kind == "forbidden":
            return Repair(None, f"{left[0].reason}, and the bank gives nothing in its place")
        return Repair(None, f"no place was found for “{(*left[0].expected, left[0].term)[0]}”")

    def _faults(self, segment: Segment, text: str, is_thorough: bool) -> list[Finding]:
        found = (f for f in self.checker.findings(segment, text) if f.check == "terms")
        asked = {term.span for term in constraints_in(segment, self.checker)} if is_thorough else ()
        return [
            f
            for f in found
            if not f.is_hidden
            if f.is_alarm or (f.kind == "variant" and f.source_span in asked)
        ]
