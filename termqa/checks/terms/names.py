"""Other names for a term: its acronym, and a longer name that it is part of."""

from collections.abc import Iterable, Iterator

from termqa.checks.sides import Side
from termqa.checks.terms.capitals import CONTEXT, is_title, tokens_around
from termqa.checks.terms.closest_words import Translation
from termqa.findings import Span
from termqa.matching.matcher import Matcher
from termqa.matching.occurrences import Occurrence
from termqa.words.language import Language, without_accents
from termqa.words.tokens import Token, is_acronym


def acronym_of(terms: Iterable[int], translation: Translation) -> Span | None:
    """Where a text has the initials of a term, or the words that a term is the initials of."""
    matcher = translation.matcher
    for term in terms:
        words = [word.token for word in matcher.words(term) if word.is_content]
        if len(words) > 1 and (letters := _initials(words).upper()) in translation.text:
            for token in translation.tokens:
                if token.written == letters:
                    return token.start, token.end
        elif len(words) == 1 and is_acronym(words[0].written) and len(words[0].text) > 2:
            tokens = [
                t for t in translation.tokens if not matcher.language.is_function_word(t.text)
            ]
            first = _initials(tokens).find(words[0].text)
            if first >= 0 and tokens[first].written[0].isupper():
                return tokens[first].start, tokens[first + len(words[0].text) - 1].end
    return None


def _initials(tokens: list[Token]) -> str:
    return "".join(without_accents(token.text[0]) or " " for token in tokens)


def name_around(span: Span, text: str, matcher: Matcher) -> tuple[str, list[Token]]:
    """Find the name that some words are part of, and its other tokens, if it has any."""
    start, end = span
    before = text[max(0, start - CONTEXT) : start].split()
    after = text[end : end + CONTEXT].split()
    # A possessive that is written on to the term is not a word of the name.
    after = after[1:] if text.startswith(("'", "’"), end) else after
    language = matcher.language
    left = _name_words((t for piece in before[::-1] for t in matcher.piece(piece)[::-1]), language)
    right = _name_words((t for piece in after for t in matcher.piece(piece)), language)
    # A sentence's first word has a capital anyway.
    if not left and right and not before and right[0].written.islower():
        right = []
    words = [*(t.written for t in left[::-1]), text[start:end], *(t.written for t in right)]
    return " ".join(words), left + right


def longer_name(occurrence: Occurrence, source: Side, translation: str, is_name: bool) -> str:
    """The longer name that a term is part of, if that explains why the translation lacks it.

    An institution has its own official translation. But a term that `is_name` itself stays whole
    in a longer one, unless all of that is quoted in the source language.
    """
    matcher, language = source.matcher, source.matcher.language
    if language.nouns_have_capitals or is_title(source.text):
        return ""
    name, others = name_around(occurrence.span, source.text, matcher)
    is_institution = any(token.text in language.name_heads for token in others)
    if not is_name and (is_institution or _stands_alone(occurrence, source, others)):
        return name
    # Capitals alone are no sign of a name: the labels of a program have them too.
    is_proper = is_institution or any(matcher.morphology.is_name(t.text) for t in others)
    return name if is_proper and _is_quoted(name, translation, matcher) else ""


def _stands_alone(occurrence: Occurrence, source: Side, others: list[Token]) -> bool:
    """Whether three or more capitalised words are a thing's whole name: "the Open Road Trust".

    A program's label has no article, or a noun after it: "the Open Recent File dialog".
    """
    language = source.matcher.language
    term = source.term(occurrence)
    if sum(token.is_content(language) for token in others) < 2 or term[1:] != term[1:].lower():
        return False
    before, after = tokens_around(occurrence, source)
    left, right = (
        next(iter(side[len(_name_words(iter(side), language)) :]), None) for side in (before, after)
    )
    has_article = bool(left and left.text in language.articles - {language.indefinite_article})
    # After a dash or a colon, a label goes on.
    goes_on = right and (right.is_content(language) or right.text in ("-", "–", "—", ":"))
    return has_article and not goes_on


def _name_words(tokens: Iterator[Token], language: Language) -> list[Token]:
    """The capitalised words that the tokens start with, and the function words that join them."""
    run: list[Token] = []
    for token in tokens:
        is_small = language.is_function_word(token.text)
        if not (token.text in language.name_links if is_small else token.written[0].isupper()):
            break
        # "Serbia and the Council" are two names.
        pair = {token.text, run[-1].text} if run else set()
        if pair & language.conjunctions and pair & language.articles:
            break
        run.append(token)
    while run and language.is_function_word(run[-1].text):
        run.pop()
    return run


def _is_quoted(name: str, text: str, matcher: Matcher) -> bool:
    name, text = (" ".join(t.written for t in matcher.tokens(side)) for side in (name, text))
    return name in text
