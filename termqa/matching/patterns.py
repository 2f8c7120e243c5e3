"""From a term as the bank writes it to the word sequences that count as that term."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from termqa.words.language import Language
from termqa.words.lemmas import Morphology
from termqa.words.tokens import Token, is_acronym, is_hyphen

_LONGEST_FIRST_WORD = 20


class Word(Struct, frozen=True, gc=False):
    """One word of a term.

    A function word, a mark or an acronym is `fixed`, and only an acronym has capitals. A word
    that `is_stem`, written "pomp*", may have any ending.
    """

    text: str
    fixed: bool = False
    in_phrase: bool = False
    is_stem: bool = False


class Pattern(Struct, frozen=True, gc=False):
    """Words in a row, and a verb's particle or preposition that has to follow further on."""

    words: tuple[Word, ...]
    particle: str = ""


def trimmed(tokens: list[Token], language: Language) -> list[Token]:
    """A term without its closing punctuation and its leading article, which a sentence changes."""
    while tokens and not tokens[-1].is_word and tokens[-1].text in ".,:;!?…":
        tokens = tokens[:-1]
    if len(tokens) > 1 and tokens[0].text in language.articles:
        # The article of "A Class" or "a priori" is not one, and that of "La Haye" is part of it.
        article = tokens[0].written
        if article.islower() and article != "a":
            tokens = tokens[1:]
    # The pronoun of "se connecter" changes and moves: connectez-vous.
    if (
        len(tokens) > 1
        and tokens[0].written.lower() in language.reflexives
        and tokens[1].written.islower()
    ):
        tokens = tokens[1:]
    if len(tokens) > 1 and tokens[-1].written in language.reflexives:
        tokens = tokens[:-1]
    is_text = tokens and (tokens[0].is_word or any(t.text.strip("\ufffc") for t in tokens))
    return tokens if is_text else []


def words_of(tokens: Sequence[Token], morphology: Morphology) -> tuple[Word, ...]:
    language = morphology.language
    shouted = is_shouted(tokens, morphology)
    content = [token.is_content(language) for token in tokens]
    in_phrase = sum(content) > 1
    words = [
        Word(token.written, fixed=True)
        if token.written != token.text and is_acronym(token.written) and not shouted
        else Word(token.text, not is_content, in_phrase and is_content)
        for token, is_content in zip(tokens, content, strict=True)
    ]
    return tuple(words)


def with_stems(term: str, tokens: Sequence[Token], morphology: Morphology) -> tuple[Word, ...]:
    """A term's words, where those before a * are stems."""
    words = words_of(tokens, morphology)
    if "*" not in term or term.startswith("*") or " *" in term:
        return words
    return tuple(
        Word(token.text, is_stem=True)
        if term[token.end : token.end + 1] == "*" and len(token.text) > 1
        else word
        for word, token in zip(words, tokens, strict=True)
    )


def is_shouted(tokens: Sequence[Token], morphology: Morphology) -> bool:
    """Whether a term is words in capitals (SAFETY VALVE), and no acronym (UNESCO)."""
    if tokens and tokens[0].written.islower():
        return False
    words = [token for token in tokens if token.is_word]
    return all(word.written.isupper() for word in words) and any(
        len(word.text) > (3 if len(words) > 1 else 4)
        and morphology.knows(word.text)
        and not morphology.is_name(word.text)
        for word in words
    )


def patterns(term: str, tokens: list[Token], morphology: Morphology) -> Iterator[Pattern]:
    """The word sequences that count as a term, the written one first."""
    language = morphology.language
    words = with_stems(term, tokens, morphology)
    yield Pattern(words)
    # Most terms of a large bank are several words, which are written in only one way.
    if len(words) > 2 and language.grammar != "korean" and term.replace(" ", "").isalpha():
        return
    unpunctuated = tuple(
        word
        for word, token in zip(words, tokens, strict=True)
        if token.is_word or token.text not in ".,"
    )
    if len(words) > len(unpunctuated) > 1:
        yield Pattern(unpunctuated)
    for index, (left, right) in enumerate(pairwise(tokens)):
        if _may_close_up(term, left, right, len(tokens), language):
            closed = Word(left.text + right.text, in_phrase=len(words) > 2)
            yield Pattern((*words[:index], closed, *words[index + 2 :]))
    if len(words) == 1:
        yield from _opened_up(words[0], morphology)
    yield from _with_distant_particle(tokens, words, morphology)


def _may_close_up(term: str, left: Token, right: Token, length: int, language: Language) -> bool:
    """Whether two words may be written as one: byelection, and in some languages dataset."""
    if is_hyphen(term[left.end : right.start]):
        return True
    if language.grammar == "korean":
        return left.is_word and right.is_word
    if length > 2 or not (language.links is not None or language.spacing_varies):
        return False
    return left.is_content(language) and right.is_content(language)


def _opened_up(word: Word, morphology: Morphology) -> Iterator[Pattern]:
    """A word written apart: U.S. for US, and in some languages web site for website."""
    language = morphology.language
    if word.fixed and word.text.isupper() and word.text.isalpha():
        yield Pattern(tuple(Word(language.fold(c), fixed=True) for c in ".".join(word.text)))
    if word.fixed or not language.spacing_varies:
        return
    shortest = 3 if word.text.isascii() else 1 if language.grammar == "korean" else 2
    for cut in range(shortest, min(len(word.text) - shortest + 1, _LONGEST_FIRST_WORD)):
        halves = word.text[:cut], word.text[cut:]
        if language.grammar or all(
            morphology.knows(h) and not language.is_function_word(h) for h in halves
        ):
            yield Pattern((Word(halves[0], fixed=True), Word(halves[1])))


def _with_distant_particle(
    tokens: list[Token], words: tuple[Word, ...], morphology: Morphology
) -> Iterator[Pattern]:
    language = morphology.language
    last = words[-1].text
    if len(words) == 2 and _may_stand_apart(tokens[0], last, morphology):
        yield Pattern(words[:1], last)
    elif len(words) == 1 and language.particle_position != "after the object":
        # A particle right after a word shows it to be a verb, where the dictionary cannot.
        is_adjacent = language.particle_position == "after the verb"
        is_verb = morphology.knows if is_adjacent else morphology.is_verb
        if not (is_verb(last) or tokens[0].written.islower()):
            return
        for particle in sorted(filter(last.startswith, language.particles)):
            verb = Word(last.removeprefix(particle))
            if len(verb.text) > 1 and is_verb(verb.text):
                yield Pattern((verb,), particle)
                for marker in language.infinitive_marker.split():
                    yield Pattern((Word(particle, fixed=True), Word(marker, fixed=True), verb))


def _may_stand_apart(verb: Token, last: str, morphology: Morphology) -> bool:
    """Whether words may come between two: "turn it off", "cliquez à nouveau sur"."""
    language = morphology.language
    if language.particle_position == "after the object":
        return last in language.particles
    return (
        last in language.function_words
        and last not in language.particles | language.conjunctions
        and morphology.is_verb(verb.text)
    )


def spellings(term: str, morphology: Morphology) -> Iterator[str]:
    """The term, and what it becomes in running text where no dictionary can tell."""
    yield term
    yield from morphology.respellings.of(term)
    for ending, replacements in morphology.language.citation_endings.items():
        if term.endswith(ending) and len(term) > len(ending):
            yield from (term.removesuffix(ending) + replacement for replacement in replacements)
            return
