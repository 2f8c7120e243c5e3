"""When a capital in the bank has to be in the translation too."""

import re

from termqa.checks.sides import Side
from termqa.findings import Finding, flag
from termqa.matching.lexicon import Fit
from termqa.matching.occurrences import Occurrence
from termqa.words.markup import mask
from termqa.words.tokens import Token

# The characters around a term that are looked at.
CONTEXT = 120
_LONG_WORD = re.compile(r"\w[\w'’-]{3,}")
_ACCELERATORS = str.maketrans("", "", "_&~")


def capital_fault(
    found: Occurrence, target: Side, wanted: list[Occurrence], source: Side
) -> Finding | None:
    term, written = target.term(found), target.written(found)
    if written == term or term.islower() or found.fit == Fit.COMPOUND:
        return None
    if _is_verb_for_noun(found, target):
        reason = f"“{written}” is a verb, and not the noun “{term}”"
    elif _needs_capitals(found, target, wanted, source):
        reason = f"“{written}” lacks the capitals of “{term}”"
    else:
        return None
    return flag("near-miss", reason, found.span)


def case_fault(found: Occurrence, target: Side) -> Finding | None:
    """Flag a term that the bank marks as case-sensitive, and that is written otherwise."""
    if has_its_capitals(found, target):
        return None
    reason = f"“{target.written(found)}” has other capitals than “{target.term(found)}”"
    return flag("near-miss", f"{reason}, which is case-sensitive", found.span)


def has_its_capitals(occurrence: Occurrence, side: Side) -> bool:
    """Whether a term's letters are as the bank has them, but where the text forces a capital."""
    term, written = side.term(occurrence), side.written(occurrence)
    if written == term or occurrence.fit == Fit.COMPOUND or side.masked.isupper():
        return True
    words = [word.token.written for word in side.matcher.words(occurrence.term)]
    found = [token.written for token in side.tokens_of(occurrence)]
    if words[0].islower() and starts_sentence(occurrence, side):
        words[0], found[0] = words[0][1:], found[0][1:]
    # An ending may differ, so only the same letter in another case is a fault.
    return not any(
        a != b and a.lower() == b.lower()
        for word, other in zip(words, found, strict=False)
        for a, b in zip(word, other, strict=False)
    )


def is_noun_by_capital(occurrence: Occurrence, side: Side) -> bool:
    """Whether the bank's capital marks a noun, as in German, and the text lacks it."""
    term, morphology = side.term(occurrence), side.matcher.morphology
    return (
        morphology.language.nouns_have_capitals
        and term.istitle()
        and occurrence.fit != Fit.COMPOUND
        and side.written(occurrence).islower()
        and not morphology.is_verb(term.lower())
    )


def is_title(text: str) -> bool:
    """Whether a text is a heading that capitalises every word, so that capitals say nothing."""
    if text.rstrip().removesuffix("...").endswith((".", "?", "!")) and not text.isupper():
        return False
    words = _LONG_WORD.findall(mask(text[: 2 * CONTEXT]).translate(_ACCELERATORS))
    return not any(word[0].islower() for word in words)


def _is_verb_for_noun(found: Occurrence, target: Side) -> bool:
    is_verb, fold = target.matcher.morphology.is_verb, target.matcher.language.fold
    return is_noun_by_capital(found, target) and is_verb(fold(target.written(found)))


def _needs_capitals(
    found: Occurrence, target: Side, wanted: list[Occurrence], source: Side
) -> bool:
    """Whether lost capitals are a name's. It takes a sign, as many banks capitalise all."""
    words, tokens = target.matcher.words(found.term), target.tokens_of(found)
    if len(words) != len(tokens):
        return False
    lost = [
        word
        for word, token in zip(words, tokens, strict=True)
        if word.is_content and word.token.written.istitle() and token.written[0].islower()
    ]
    return bool(lost) and (
        any(target.matcher.morphology.is_name(word.token.text) for word in lost)
        or (lost[-1] is not words[0] and source.term(wanted[0]).islower())
        or any(_is_used_as_name(occurrence, source) for occurrence in wanted)
    )


def _is_used_as_name(occurrence: Occurrence, source: Side) -> bool:
    """Whether a source gives a term capitals that its grammar or layout does not ask for."""
    text, matcher = source.text, source.matcher
    if source.written(occurrence).islower() or text.isupper():
        return False
    words = [token for token in source.tokens_of(occurrence) if token.is_word]
    if any(matcher.morphology.is_name(word.text) for word in words):
        return True
    # A bank that writes its source term small says that it is a common word.
    if matcher.language.nouns_have_capitals or is_title(text) or source.term(occurrence).islower():
        return False
    is_institution = len(words) > 1 and any(w.text in matcher.language.name_heads for w in words)
    if not is_institution and _is_in_title_case(occurrence, source):
        return False
    telling = words[1:] if starts_sentence(occurrence, source) else words
    return any(word.written[0].isupper() for word in telling)


def tokens_around(occurrence: Occurrence, side: Side) -> tuple[list[Token], list[Token]]:
    """The tokens before an occurrence and those after it, the nearest first."""
    after = side.text[occurrence.end : occurrence.end + CONTEXT]
    return _tokens_before(occurrence, side), side.matcher.tokens(after)


def _tokens_before(occurrence: Occurrence, side: Side) -> list[Token]:
    before = side.text[max(0, occurrence.start - CONTEXT) : occurrence.start]
    return side.matcher.tokens(before)[::-1]


def starts_sentence(occurrence: Occurrence, side: Side) -> bool:
    before = _tokens_before(occurrence, side)
    return not before or (not before[0].is_word and before[0].text != ",")


def _is_in_title_case(occurrence: Occurrence, source: Side) -> bool:
    """Whether a term is in a label or a question that capitalises each word: "New Invoice"."""
    before, after = tokens_around(occurrence, source)
    if not any(token.written.islower() for token in before + after):
        return True
    # A sentence's first word has a capital anyway.
    is_second = len(before) < 2 or not before[1].is_word
    return any(
        token.is_content(source.matcher.language)
        and token.written.istitle()
        and not source.matcher.morphology.is_name(token.text)
        for token in (after[:1] if is_second else before[:1] + after[:1])
    )
