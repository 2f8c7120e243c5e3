"""Names: their capitals, their acronyms, and longer names that a term is part of."""

from itertools import takewhile

from termqa.checking.findings import Span
from termqa.matching.matcher import Matcher, Occurrence
from termqa.words.language import Language, without_accents
from termqa.words.tokens import Token, is_acronym

_CONTEXT = 120
_LONGEST_ENDING = 5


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
    return not any(word[0].islower() for word in words)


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
    term, found = ("".join(filter(str.isalnum, text)) for text in (term, found))
    if found in (term, term.upper()) or (term.islower() and found.lower() == term):
        return True
    # A case ending may take the place of a final vowel: Nokia, Nokii.
    stem = term[:-1] if len(term) > 4 and term[-1] in "aeo" else term
    ending = found.removeprefix(stem)
    return found.startswith(stem) and ending.islower() and len(ending) <= _LONGEST_ENDING


def longer_name(source: str, target: str, occurrence: Occurrence, matcher: Matcher) -> str:
    """The name of an institution, or one that the translation copies, around a term."""
    language = matcher.language
    if language.nouns_have_capitals or not source[occurrence.start].isupper() or source.isupper():
        return ""
    offset = max(0, occurrence.start - _CONTEXT)
    tokens = matcher.tokens(source[offset : occurrence.end + _CONTEXT])
    before = [token for token in tokens if token.end + offset <= occurrence.start]
    after = [token for token in tokens if token.start + offset >= occurrence.end]
    left, right = _name_words(before[::-1], language), _name_words(after, language)
    if not left and not right:
        return ""
    start = left[-1].start + offset if left else occurrence.start
    name = source[start : right[-1].end + offset if right else occurrence.end]
    is_institution = any(token.text in language.name_heads for token in left + right)
    return name if is_institution or name in target else ""


def _name_words(tokens: list[Token], language: Language) -> list[Token]:
    """The capitalised words that the tokens start with. Function words may join them."""
    run = takewhile(
        lambda t: t.is_word and (t.written[0].isupper() or language.is_function_word(t.text)),
        tokens,
    )
    return [token for token in run if not language.is_function_word(token.text)]


def acronym_of(terms: list[list[Token]], tokens: list[Token], language: Language) -> Span | None:
    """Where a text has the initials of a term, or the words that a term is the initials of."""
    for term in terms:
        letters = _initials(term, language)
        if len(letters) > 1:
            for token in tokens:
                if is_acronym(token.written) and without_accents(token.text) == letters:
                    return token.start, token.end
        elif len(term) == 1 and is_acronym(term[0].written) and len(term[0].text) > 2:
            words = [t for t in tokens if not language.is_function_word(t.text)]
            first = "".join(without_accents(word.text)[0] for word in words).find(term[0].text)
            if first >= 0 and words[first].written[0].isupper():
                return words[first].start, words[first + len(term[0].text) - 1].end
    return None


def _initials(term: list[Token], language: Language) -> str:
    words = (t.text for t in term if t.is_word and not language.is_function_word(t.text))
    return "".join(without_accents(word)[0] for word in words)
