"""Other ways to say a term that are probably fine, and doubts that the source means it."""

from collections.abc import Iterator
from functools import lru_cache

from termqa.checks.sides import Side
from termqa.checks.terms.capitals import is_noun_by_capital
from termqa.checks.terms.closest_words import Translation
from termqa.checks.terms.names import acronym_of, longer_name
from termqa.checks.terms.rules import Rule
from termqa.findings import Finding, flag
from termqa.matching.lexicon import Fit
from termqa.matching.occurrences import Occurrence
from termqa.words.compounds import Part
from termqa.words.lemmas import Morphology
from termqa.words.tokens import Token, is_hyphen


def excuse(
    rule: Rule, wanted: list[Occurrence], source: Side, translation: Translation
) -> Finding | None:
    """Give a note in place of an alarm, if there is a reason for every occurrence."""
    if not source.text.isupper() and (span := acronym_of(rule.allowed, translation)):
        reason = f"“{translation.text[slice(*span)]}” and the term are a name and its acronym"
        return flag("variant", reason, span)
    reasons = [_excuse(rule, occurrence, source, translation) for occurrence in wanted]
    return flag("variant", reasons[0]) if all(reasons) else None


def _excuse(rule: Rule, occurrence: Occurrence, source: Side, translation: Translation) -> str:
    written = source.written(occurrence)
    if written[0].isupper():
        has_capitals = not all(map(str.islower, rule.concept.allowed))
        is_name = has_capitals and not translation.matcher.language.nouns_have_capitals
        if name := longer_name(occurrence, source, translation.text, is_name):
            return f"part of the longer name “{name}”"
    if is_noun_by_capital(occurrence, source) and not source.text.islower():
        return f"“{written}” has no capital, so it is not the noun"
    return ""


def doubt(occurrence: Occurrence, source: Side) -> str:
    """Why the source may not mean the term here, which makes an error a warning."""
    term, written = source.term(occurrence), source.written(occurrence)
    is_affix = term != term.strip("-")
    if not is_affix and (occurrence.fit == Fit.COMPOUND or _is_hyphenated(occurrence, source.text)):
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


def paraphrase_of(term: int, translation: Translation) -> Finding | None:
    """Find a compound with its parts apart: "Stand der Flüssigkeit", "Start- und Enddatum"."""
    matcher = translation.matcher
    language, morphology = matcher.language, matcher.morphology
    words = matcher.words(term)
    if len(words) != 1 or language.links is None:
        return None

    def lemmas(token: Token) -> set[str]:
        return morphology.lemmas(token.text).likely

    compound = words[0].token.text
    parts = _parts(compound, morphology)
    for head in (part for part in parts if part.end == len(compound)):
        firsts = {part.word for part in parts if (part.start, part.end) == (0, head.start)}
        places = {*translation.starting_like(compound), *translation.starting_like(head.word)}
        for left, joint, right in _joined_words(translation, sorted(places)):
            if joint.text in language.conjunctions:
                fits = (
                    left.text == compound[: head.start]
                    and is_hyphen(translation.text[left.end : left.end + 1])
                    and any(lemma.endswith(head.word) for lemma in lemmas(right))
                )
            else:
                fits = head.word in lemmas(left) and not firsts.isdisjoint(lemmas(right))
            if fits:
                reason = f"“{translation.text[left.start : right.end]}” has the parts of the term"
                return flag("variant", reason, (left.start, right.end))
    return None


@lru_cache(50_000)
def _parts(compound: str, morphology: Morphology) -> list[Part]:
    return morphology.parts(compound, lambda word: False)


def _joined_words(
    translation: Translation, places: list[int]
) -> Iterator[tuple[Token, Token, Token]]:
    """From each place: a content word, the first function word after it, and the next content."""
    tokens, language = translation.tokens, translation.matcher.language
    for place in places:
        last = place + 1
        while last < len(tokens) and language.is_function_word(tokens[last].text):
            last += 1
        is_joined = place + 1 < last < len(tokens)
        if is_joined and tokens[place].is_content(language) and tokens[last].is_content(language):
            yield tokens[place], tokens[place + 1], tokens[last]
