"""Explains a source term that the translation has too few times, or not at all."""

import re

from msgspec.structs import replace

from termqa.banks.concepts import Concept
from termqa.checks.sides import Side
from termqa.checks.terms.closest_words import Translation
from termqa.checks.terms.kept import is_declined
from termqa.checks.terms.near_misses import attempt_at
from termqa.checks.terms.rules import Rule, as_guess
from termqa.checks.terms.variants import doubt, excuse, paraphrase_of
from termqa.findings import Finding, Span, flag
from termqa.matching.occurrences import Occurrence
from termqa.words.boundaries import is_reversed

# A shorter word may well be one of the translation's own.
_SHORTEST_COPY = 5


def explain(
    rule: Rule,
    wanted: list[Occurrence],
    present: int,
    wrong: Finding | None,
    source: Side,
    translation: Translation,
) -> Finding | None:
    """Say why a term is only `present` times. `wrong` stands for it, and is known to be wrong."""
    attempt = wrong or _best_attempt(rule, translation)
    if attempt and not wrong and _is_negated_on_both_sides(wanted, source, attempt, translation):
        return None
    copy = _untranslated(wanted, source, translation)
    if present:
        is_wrong = attempt and (wrong or attempt.severity == "error")
        return _fewer(len(wanted), present, attempt if is_wrong else None, copy)
    if rule.concept.keep:
        if copy or is_declined(rule.concept.source, translation):
            return None
        reason = f"“{rule.concept.source}” must stay as it is"
        return flag("not-kept", reason, attempt.target_span if attempt else None)
    if attempt and (wrong or attempt.severity != "warning"):
        return attempt
    variant = excuse(rule, wanted, source, translation)
    return variant or attempt or _missing(rule, wanted, source, copy)


def _is_negated_on_both_sides(
    wanted: list[Occurrence], source: Side, attempt: Finding, translation: Translation
) -> bool:
    """Whether the term's opposite is what the source says: not fuzzy, 非模糊."""
    span, language = attempt.target_span, source.matcher.language
    if not (span and is_reversed(translation.text, span[0], translation.matcher.language)):
        return False
    befores = (source.text[max(0, o.start - 40) : o.start].lower().split()[-3:] for o in wanted)
    return all(not language.negators.isdisjoint(words) for words in befores)


def within_limits(finding: Finding, concept: Concept) -> Finding:
    """Lower an error to a warning where its entry holds only in some cases, or is a guess."""
    if finding.kind == "not-kept" and concept.source in concept.guessed:
        return as_guess(finding)
    if concept.check != "warning" or finding.kind == "forbidden" or finding.severity != "error":
        return finding
    limit = f"the bank notes: {concept.note}" if concept.note else "the entry may not apply here"
    return replace(finding, severity="warning", reason=f"{finding.reason}, but {limit}")


def _best_attempt(rule: Rule, translation: Translation) -> Finding | None:
    """Find what comes closest to any synonym: a variant, else a slip, else a mere likeness."""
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


def _fewer(wanted: int, present: int, wrong: Finding | None, copy: Span | None) -> Finding:
    times = "once" if present == 1 else f"{present} times"
    count = f"{wanted} times in the source, but {times} in the translation"
    if present >= wanted:
        count = "in the translation only as part of a longer term"
    if wrong:
        return flag("fewer", f"{count}, and {wrong.reason}", wrong.target_span, "warning")
    if copy:
        return flag("fewer", f"{count}, and once left untranslated", copy, "warning")
    return flag("fewer", count)


def _missing(rule: Rule, wanted: list[Occurrence], source: Side, copy: Span | None) -> Finding:
    expected = " or ".join(f"“{term}”" for term in rule.concept.allowed)
    reason = f"no form of {expected} in the translation"
    if copy:
        reason = f"left untranslated, with no form of {expected}"
    doubts = [doubt(occurrence, source) for occurrence in wanted]
    if all(doubts):
        return flag("missing", f"{reason}, but {doubts[0]}", copy, "warning")
    return flag("missing", reason, copy)
