"""Names: their capitals, their acronyms, and longer names that a term is part of."""

import unicodedata
from collections.abc import Iterator

from termqa.checking.alignment import Translation
from termqa.checking.findings import Span
from termqa.matching.matcher import Matcher
from termqa.matching.occurrences import Occurrence
from termqa.words.language import Language, without_accents
from termqa.words.tokens import Token, is_acronym
from termqa_importers.records import Segment

_CONTEXT = 120
_LONGEST_ENDING = 10


def is_used_as_name(text: str, occurrence: Occurrence, matcher: Matcher) -> bool:
    """Whether a source text gives a term capitals that its grammar or layout does not ask for."""
    written = text[occurrence.start : occurrence.end]
    if written.islower() or text.isupper():
        return False
    words = [token for token in matcher.tokens(written) if token.is_word]
    if any(matcher.morphology.is_name(word.text) for word in words):
        return True
    if matcher.language.nouns_have_capitals or _is_title(text):
        return False
    before = matcher.tokens(text[max(0, occurrence.start - _CONTEXT) : occurrence.start])
    starts_sentence = not before or (not before[-1].is_word and before[-1].text != ",")
    return any(word.written[0].isupper() for word in words[starts_sentence:])


def _is_title(text: str) -> bool:
    words = [word for word in text[: 2 * _CONTEXT].split() if len(word) > 3]
    is_sentence = text.rstrip().endswith((".", "?", "!")) and not text.isupper()
    return not is_sentence and not any(word[0].islower() for word in words)


def lost_capitals(text: str, occurrence: Occurrence, matcher: Matcher) -> list[int]:
    """The positions of a term's words that have a capital in the bank and none in the text."""
    words = matcher.words(occurrence.term)
    found = matcher.tokens(text[occurrence.start : occurrence.end])
    if len(found) != len(words):
        return []
    return [
        index
        for index, (word, token) in enumerate(zip(words, found, strict=True))
        if word.token.written.istitle()
        and token.written[0].islower()
        and not matcher.language.is_function_word(token.text)
    ]


def is_unchanged(term: str, found: str) -> bool:
    """Whether a do-not-translate term has its letters and capitals, with at most an ending."""
    term, found = _letters(term), _letters(found)
    if found in (term, term.upper()) or (term.islower() and found.lower() == term):
        return True
    # A case ending may take the place of the last letter: Nokia, Nokii.
    stem = name_stem(term)
    before, is_there, ending = found.partition(stem)
    is_caseless = before.upper() == before.lower()
    return (
        bool(is_there and before + ending)
        and is_caseless
        and ending == ending.lower()
        and len(ending) <= _LONGEST_ENDING
        and len(found) >= len(term)
    )


def name_stem(name: str) -> str:
    return name[:-1] if len(name) > 4 and name[-1].islower() else name


def longer_name(segment: Segment, occurrence: Occurrence, matcher: Matcher, is_name: bool) -> str:
    """The longer name that a term is part of, if that explains why the translation lacks it.

    An institution has its own official translation. But a term that `is_name` itself stays whole
    in a longer one, unless all of that is quoted in the source language.
    """
    source, language = segment.source, matcher.language
    if language.nouns_have_capitals or not source[occurrence.start].isupper() or _is_title(source):
        return ""
    before = source[max(0, occurrence.start - _CONTEXT) : occurrence.start].split()
    after = source[occurrence.end : occurrence.end + _CONTEXT].split()
    # A possessive that is written on to the term is not a word of the name.
    after = after[1:] if source[occurrence.end : occurrence.end + 1] in ("'", "’") else after
    left = _name_words((t for piece in before[::-1] for t in matcher.piece(piece)[::-1]), language)
    right = _name_words((t for piece in after for t in matcher.piece(piece)), language)
    # A sentence's first word has a capital anyway.
    if not left and (not right or (not before and right[0].written.islower())):
        return ""
    words = [t.written for t in left[::-1]], [t.written for t in right]
    name = " ".join([*words[0], source[occurrence.start : occurrence.end], *words[1]])
    is_institution = any(token.text in language.name_heads for token in left + right)
    if is_institution and not is_name:
        return name
    # Capitals alone are no sign of a name: the labels of a program have them too.
    is_proper = is_institution or any(matcher.morphology.is_name(t.text) for t in left + right)
    return name if is_proper and _is_quoted(name, segment.target, matcher) else ""


def _is_quoted(name: str, text: str, matcher: Matcher) -> bool:
    name, text = (" ".join(t.written for t in matcher.tokens(side)) for side in (name, text))
    return name in text


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def _name_words(tokens: Iterator[Token], language: Language) -> list[Token]:
    """The capitalised words that the tokens start with, and the function words that join them."""
    run: list[Token] = []
    for token in tokens:
        joins = language.is_function_word(token.text)
        if not token.is_word or not (
            token.text in language.name_links if joins else token.written[0].isupper()
        ):
            break
        # "Serbia and the Council" are two names.
        pair = {token.text, run[-1].text} if run else set()
        if pair & language.conjunctions and pair & language.articles:
            break
        run.append(token)
    while run and language.is_function_word(run[-1].text):
        run.pop()
    return run


def acronym_of(terms: list[list[Token]], translation: Translation, shouted: bool) -> Span | None:
    """Where a text has the initials of a term, or the words that a term is the initials of."""
    language = translation.matcher.language
    for term in terms:
        letters = _initials(term, language).upper()
        if len(letters) > 1 and letters in translation.text and not shouted:
            for token in translation.tokens:
                if token.written == letters:
                    return token.start, token.end
        elif len(term) == 1 and is_acronym(term[0].written) and len(term[0].text) > 2:
            words = [t for t in translation.tokens if not language.is_function_word(t.text)]
            first = "".join(without_accents(word.text)[:1] or " " for word in words).find(
                term[0].text
            )
            if first >= 0 and words[first].written[0].isupper():
                return words[first].start, words[first + len(term[0].text) - 1].end
    return None


def _initials(term: list[Token], language: Language) -> str:
    words = (t.text for t in term if t.is_word and not language.is_function_word(t.text))
    return "".join(without_accents(word)[:1] for word in words)
