"""The verdict on a source term that the translation has too few times, or not at all."""

import re

from msgspec import Struct

from termqa.checking import names
from termqa.checking.alignment import Translation
from termqa.checking.attempts import attempt_at
from termqa.checking.findings import Span, Verdict
from termqa.checking.paraphrases import paraphrase_of
from termqa.checking.rules import Rule
from termqa.matching.lexicon import Fit
from termqa.matching.matcher import Matcher
from termqa.matching.occurrences import Occurrence
from termqa.words.tokens import Token, is_hyphen
from termqa_importers.records import Segment

# A shorter word may well be one of the translation's own.
_SHORTEST_COPY = 5


class Shortfall(Struct, frozen=True, gc=False):
    """`wanted` is in the source. `wrong` is what stands in for it and is known to be wrong."""

    rule: Rule
    wanted: list[Occurrence]
    present: int
    wrong: Verdict | None


def judge(
    shortfall: Shortfall, segment: Segment, translation: Translation, source: Matcher
) -> Verdict | None:
    rule = shortfall.rule
    attempts = [
        attempt
        for term in rule.allowed
        if (attempt := paraphrase_of(term, translation) or attempt_at(term, translation))
    ]
    attempt = shortfall.wrong or max(attempts, key=_closeness, default=None)
    if shortfall.present:
        return _fewer(shortfall, attempt, _untranslated(shortfall, segment, translation))
    if rule.concept.keep:
        return None if _is_kept(shortfall, segment, translation) else _not_kept(rule, attempt)
    if attempt and (shortfall.wrong or attempt.severity != "warning"):
        # A forbidden term has a finding of its own, which says it all.
        return None if attempt.kind == "forbidden" else attempt
    return (
        _excuse(shortfall, segment, translation, source)
        or attempt
        or _missing(shortfall, segment, source, _untranslated(shortfall, segment, translation))
    )


def _untranslated(shortfall: Shortfall, segment: Segment, translation: Translation) -> Span | None:
    """Where the translation has the words of the source term as they were."""
    for written in dict.fromkeys(segment.source[o.start : o.end] for o in shortfall.wanted):
        if len(written) >= _SHORTEST_COPY and written in translation.text:
            for copy in re.finditer(rf"\b{re.escape(written)}\b", translation.masked):
                if translation.is_free(copy.start()):
                    return copy.span()
    return None


def _closeness(attempt: Verdict) -> tuple[bool, bool]:
    """A variant of one synonym outweighs a slip in another, and a slip a mere likeness."""
    return attempt.severity == "note", attempt.severity == "error"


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


def _is_kept(shortfall: Shortfall, segment: Segment, translation: Translation) -> bool:
    """Whether a name is there in a form that the matcher does not foresee: Windowsissa."""
    if _untranslated(shortfall, segment, translation):
        return True
    name, morphology = shortfall.rule.concept.source, translation.matcher.morphology
    declines = morphology.language.free_order or morphology.language.dotless_i
    return (declines and len(name) > 3) and any(
        names.is_unchanged(name, found) and not morphology.knows(morphology.language.fold(found))
        for found in re.findall(
            rf"\b{re.escape(names.name_stem(name))}[^\W\d_]+", translation.masked
        )
    )


def _not_kept(rule: Rule, attempt: Verdict | None) -> Verdict:
    reason = f"“{rule.concept.source}” must stay as it is"
    return Verdict("not-kept", "error", reason, attempt.span if attempt else None)


def _excuse(
    shortfall: Shortfall, segment: Segment, translation: Translation, source: Matcher
) -> Verdict | None:
    """A reason why the term need not be there."""
    rule, wanted, target = shortfall.rule, shortfall.wanted, translation.matcher
    spelled_out = [[word.token for word in target.words(term)] for term in rule.allowed]
    if span := names.acronym_of(spelled_out, translation, segment.source.isupper()):
        found = segment.target[slice(*span)]
        return Verdict(
            "variant", "note", f"“{found}” and the term are a name and its acronym", span
        )
    is_name = (
        not all(map(str.islower, rule.concept.allowed)) and not target.language.nouns_have_capitals
    )
    longer = [names.longer_name(segment, occurrence, source, is_name) for occurrence in wanted]
    if all(longer):
        return Verdict("variant", "note", f"part of the longer name “{longer[0]}”")
    if all(_is_verb(segment.source, o, source) for o in wanted) and _is_noun(spelled_out, target):
        written = segment.source[wanted[0].start : wanted[0].end]
        return Verdict("variant", "note", f"“{written}” is a verb here, and the bank has a noun")
    term = rule.concept.source
    if (
        source.language.nouns_have_capitals
        and term.istitle()
        and not segment.source.islower()
        and not source.morphology.is_verb(term.lower())
    ):
        written = segment.source[wanted[0].start : wanted[0].end]
        if all(o.fit != Fit.COMPOUND and segment.source[o.start].islower() for o in wanted):
            return Verdict("variant", "note", f"“{written}” has no capital, so it is not the noun")
    return None


def _missing(shortfall: Shortfall, segment: Segment, source: Matcher, copy: Span | None) -> Verdict:
    expected = " or ".join(f"“{term}”" for term in shortfall.rule.concept.allowed)
    reason = f"no form of {expected} in the translation"
    if copy:
        reason = f"left untranslated, with no form of {expected}"
    doubts = [_doubt(segment.source, occurrence, source) for occurrence in shortfall.wanted]
    if all(doubts):
        return Verdict("missing", "warning", f"{reason}, but {doubts[0]}", copy)
    return Verdict("missing", "error", reason, copy)


def _doubt(text: str, occurrence: Occurrence, source: Matcher) -> str:
    """Why the source may not mean the term here."""
    start, end = occurrence.start, occurrence.end
    is_joined = (is_hyphen(text[start - 1 : start]) and text[start - 2 : start - 1].isalnum()) or (
        is_hyphen(text[end : end + 1]) and text[end + 1 : end + 2].isalnum()
    )
    if occurrence.fit == Fit.COMPOUND or is_joined:
        return "the source has the term only in a compound"
    term = source.terms[occurrence.term]
    if (
        " " not in term
        and term.lower().startswith(text[start:end].lower()[:-1])
        and end - start < len(term)
        and term.endswith("s")
    ):
        return "the source has a singular for the bank's plural, which may be another word"
    if text[start:end].islower() and not term[1:].islower() and not term.islower():
        return "the source does not write the term as a name"
    if term.isupper() and text.isupper() and source.morphology.knows(term.lower()):
        return "the source is all in capitals, so this may be no acronym"
    return ""


def _is_noun(terms: list[list[Token]], target: Matcher) -> bool:
    infinitives = target.language.infinitives
    words = (token.text for tokens in terms for token in tokens)
    return bool(infinitives) and not any(word.endswith(infinitives) for word in words)


def _is_verb(text: str, occurrence: Occurrence, source: Matcher) -> bool:
    endings = source.language.verb_forms
    return (
        occurrence.fit == Fit.INFLECTED
        and text[occurrence.start : occurrence.end].lower().endswith(endings)
        and not source.terms[occurrence.term].lower().endswith(endings)
    )
