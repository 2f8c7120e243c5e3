"""A compound with its parts apart: "Stand der Flüssigkeit", "Start- und Enddatum"."""

from collections.abc import Iterator
from functools import lru_cache

from termqa.checks.terms.closest_words import Translation
from termqa.findings import Verdict
from termqa.words.compounds import Part
from termqa.words.lemmas import Morphology
from termqa.words.tokens import Token, is_hyphen


def paraphrase_of(term: int, translation: Translation) -> Verdict | None:
    matcher = translation.matcher
    language, morphology = matcher.language, matcher.morphology
    words = matcher.words(term)
    if len(words) != 1 or language.links is None:
        return None

    def lemmas(token: Token) -> set[str]:
        return _lemmas(token.text, morphology)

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
                return Verdict("variant", "note", reason, (left.start, right.end))
    return None


@lru_cache(50_000)
def _parts(compound: str, morphology: Morphology) -> list[Part]:
    return morphology.parts(compound, lambda word: False)


@lru_cache(50_000)
def _lemmas(word: str, morphology: Morphology) -> set[str]:
    return morphology.lemmas(word).likely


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
