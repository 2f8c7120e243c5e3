"""Reasons why a term that is absent need not be there, or may not have been meant."""

from termqa.checks.sides import Side
from termqa.checks.terms.capitals import is_noun_by_capital
from termqa.checks.terms.closest_words import Translation
from termqa.checks.terms.names import acronym_of, longer_name
from termqa.checks.terms.rules import Rule
from termqa.findings import Verdict
from termqa.matching.lexicon import Fit
from termqa.matching.occurrences import Occurrence
from termqa.words.tokens import is_hyphen


def excuse(
    rule: Rule, wanted: list[Occurrence], source: Side, translation: Translation
) -> Verdict | None:
    """A note in place of an alarm. It has to hold for every occurrence."""
    if not source.text.isupper() and (span := acronym_of(rule.allowed, translation)):
        reason = f"“{translation.text[slice(*span)]}” and the term are a name and its acronym"
        return Verdict("variant", "note", reason, span)
    reasons = [_excuse(rule, occurrence, source, translation) for occurrence in wanted]
    return Verdict("variant", "note", reasons[0]) if all(reasons) else None


def _excuse(rule: Rule, occurrence: Occurrence, source: Side, translation: Translation) -> str:
    written = source.written(occurrence)
    if written[0].isupper():
        has_capitals = not all(map(str.islower, rule.concept.allowed))
        is_name = has_capitals and not translation.matcher.language.nouns_have_capitals
        if name := longer_name(occurrence, source, translation.text, is_name):
            return f"part of the longer name “{name}”"
    if _is_verb_form(occurrence, source) and _prescribes_noun(rule, translation):
        return f"“{written}” is a verb here, and the bank has a noun"
    if rule.concept.is_verb and _follows_a_determiner(occurrence, source):
        return f"“{written}” is a noun here, and the bank has a verb"
    if is_noun_by_capital(occurrence, source) and not source.text.islower():
        return f"“{written}” has no capital, so it is not the noun"
    return ""


def _is_verb_form(occurrence: Occurrence, source: Side) -> bool:
    endings = source.matcher.language.verb_forms
    return (
        occurrence.fit == Fit.INFLECTED
        and source.written(occurrence).lower().endswith(endings)
        and not source.term(occurrence).lower().endswith(endings)
    )


def _follows_a_determiner(occurrence: Occurrence, source: Side) -> bool:
    """Only a verb's bare form or its plural can be a noun: "the table", but "the tabled report"."""
    language = source.matcher.language
    before = source.matcher.tokens(source.text[max(0, occurrence.start - 20) : occurrence.start])
    return (
        bool(language.determiners and before)
        and before[-1].text in language.articles | language.determiners
        and not _is_verb_form(occurrence, source)
    )


def _prescribes_noun(rule: Rule, translation: Translation) -> bool:
    infinitives = translation.matcher.language.infinitives
    words = (word for term in rule.allowed for word in translation.matcher.words(term))
    return bool(infinitives) and not any(word.token.text.endswith(infinitives) for word in words)


def doubt(occurrence: Occurrence, source: Side) -> str:
    """Why the source may not mean the term here, which makes an error a warning."""
    term, written = source.term(occurrence), source.written(occurrence)
    if occurrence.fit == Fit.COMPOUND or _is_hyphenated(occurrence, source.text):
        return "the source has the term only in a compound"
    is_shorter = len(written) < len(term) and term.lower().startswith(written.lower()[:-1])
    if is_shorter and term.endswith("s") and " " not in term:
        return "the source has a singular for the bank's plural, which may be another word"
    if written.islower() and term[1:] != term[1:].lower():
        return "the source does not write the term as a name"
    if term.isupper() and source.text.isupper() and source.matcher.morphology.knows(term.lower()):
        return "the source is all in capitals, so this may be no acronym"
    return ""


def _is_hyphenated(occurrence: Occurrence, text: str) -> bool:
    """Whether a hyphen joins it to a word on either side."""
    before = text[max(0, occurrence.start - 2) : occurrence.start]
    after = text[occurrence.end : occurrence.end + 2]
    return any(is_hyphen(side[:1]) and side[1:].isalnum() for side in (before[::-1], after))
