"""The verdict on a source term that the translation has too few times, or not at all."""

import re

from msgspec import Struct

from termqa.banks.concepts import Concept
from termqa.checks.sides import Side
from termqa.checks.terms.closest_words import Translation
from termqa.checks.terms.kept import is_declined
from termqa.checks.terms.near_misses import attempt_at
from termqa.checks.terms.paraphrases import paraphrase_of
from termqa.checks.terms.rules import Rule
from termqa.checks.terms.variants import doubt, excuse
from termqa.findings import Span, Verdict
from termqa.matching.occurrences import Occurrence

# A shorter word may well be one of the translation's own.
_SHORTEST_COPY = 5


class Shortfall(Struct, frozen=True, gc=False):
    """`wanted` is in the source. `wrong` is what stands in for it and is known to be wrong."""

    rule: Rule
    wanted: list[Occurrence]
    present: int
    wrong: Verdict | None

    @property
    def unmet(self) -> Occurrence:
        return self.wanted[min(self.present, len(self.wanted) - 1)]


def judge(shortfall: Shortfall, source: Side, translation: Translation) -> Verdict | None:
    rule, wanted = shortfall.rule, shortfall.wanted
    attempt = shortfall.wrong or _best_attempt(rule, translation)
    copy = _untranslated(wanted, source, translation)
    if shortfall.present:
        return _fewer(shortfall, attempt, copy)
    if rule.concept.keep:
        if copy or is_declined(rule.concept.source, translation):
            return None
        reason = f"“{rule.concept.source}” must stay as it is"
        return Verdict("not-kept", "error", reason, attempt.span if attempt else None)
    if attempt and (shortfall.wrong or attempt.severity != "warning"):
        return attempt
    return excuse(rule, wanted, source, translation) or attempt or _missing(shortfall, source, copy)


def within_limits(verdict: Verdict, concept: Concept) -> Verdict:
    """An entry that holds only in some cases gives no more than a warning."""
    if concept.check != "warning" or verdict.kind == "forbidden" or verdict.severity != "error":
        return verdict
    limit = f"the bank notes: {concept.note}" if concept.note else "the entry may not apply here"
    return Verdict(verdict.kind, "warning", f"{verdict.reason}, but {limit}", verdict.span)


def _best_attempt(rule: Rule, translation: Translation) -> Verdict | None:
    """A variant of one synonym outweighs a slip in another, and a slip a mere likeness."""
    attempts = [
        attempt
        for term in rule.allowed
        if (attempt := paraphrase_of(term, translation) or attempt_at(term, translation))
    ]
    return max(attempts, key=lambda a: (a.severity == "note", a.severity == "error"), default=None)


def _untranslated(wanted: list[Occurrence], source: Side, translation: Translation) -> Span | None:
    """Where the translation has the words of the source term as they were."""
    for written in dict.fromkeys(map(source.written, wanted)):
        if len(written) >= _SHORTEST_COPY and written in translation.text:
            for copy in re.finditer(rf"\b{re.escape(written)}\b", translation.masked):
                if translation.is_free(copy.start()):
                    return copy.span()
    return None


def _fewer(shortfall: Shortfall, attempt: Verdict | None, copy: Span | None) -> Verdict:
    present = "once" if shortfall.present == 1 else f"{shortfall.present} times"
    count = f"{len(shortfall.wanted)} times in the source, but {present} in the translation"
    if shortfall.present >= len(shortfall.wanted):
        count = "in the translation only as part of a longer term"
    if attempt and (shortfall.wrong or attempt.severity == "error"):
        return Verdict("fewer", "warning", f"{count}, and {attempt.reason}", attempt.span)
    if copy:
        return Verdict("fewer", "warning", f"{count}, and once left untranslated", copy)
    return Verdict("fewer", "note", count)


def _missing(shortfall: Shortfall, source: Side, copy: Span | None) -> Verdict:
    expected = " or ".join(f"“{term}”" for term in shortfall.rule.concept.allowed)
    reason = f"no form of {expected} in the translation"
    if copy:
        reason = f"left untranslated, with no form of {expected}"
    doubts = [doubt(occurrence, source) for occurrence in shortfall.wanted]
    if all(doubts):
        return Verdict("missing", "warning", f"{reason}, but {doubts[0]}", copy)
    return Verdict("missing", "error", reason, copy)
