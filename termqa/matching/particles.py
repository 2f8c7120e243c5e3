"""Verbs whose particle stands apart: "Schalten Sie den Motor aus", "switch it off"."""

from termqa.words.language import Language
from termqa.words.lemmas import Morphology
from termqa.words.tokens import Token

_LONGEST_OBJECT = 4
_LONGEST_ADVERB = 3


def particle_follows(particle: str, after: list[Token], language: Language) -> bool:
    """Whether the tokens after a verb hold its particle, where a preposition would not stand."""
    if language.particle_position == "after the verb":
        return bool(after) and after[0].text == particle
    for index, token in enumerate(after):
        following = after[index + 1 : index + 2]
        if _ends_the_clause(token, after[index - 1] if index else token, following) and not (
            token.text == "," and _goes_on(following[0], particle, language)
        ):
            break
        if language.particle_position == "after the object" and index > _LONGEST_OBJECT:
            break
        if token.written.lower() == particle and (
            not following or _stands_alone(index, after, language)
        ):
            return True
    return False


def preposition_end(preposition: str, after: list[Token]) -> int:
    """Where a verb's preposition ends, if a few words come before it. Otherwise 0."""
    for index, token in enumerate(after[: _LONGEST_ADVERB + 1]):
        if not token.is_word:
            break
        if token.text == preposition:
            return token.end if index else 0
    return 0


def makes_another_verb(verb: str, after: list[Token], morphology: Morphology) -> bool:
    """Whether a verb's clause ends in a particle that belongs to it: "stellen … ein"."""
    last = ""
    for index, token in enumerate(after):
        if _ends_the_clause(token, after[index - 1] if index else token, after[index + 1 :][:1]):
            break
        # What follows a conjunction may have a verb of its own.
        if token.text in morphology.language.conjunctions:
            break
        last = token.written if token.is_word else last
    return last in morphology.language.particles and morphology.is_verb(last + verb)


def _goes_on(word: Token, particle: str, language: Language) -> bool:
    """Whether the word after a comma is a list's next article, or the particle after an aside."""
    articles = {*language.articles, language.indefinite_article}
    return language.particle_position == "clause end" and word.text in {particle, *articles}


def _ends_the_clause(mark: Token, before: Token, following: list[Token]) -> bool:
    """Whether a mark ends the clause, unlike a list's comma or the dot of "2.0" or "z. B."."""
    if mark.is_word or not following:
        return False
    if mark.text == ",":
        return following[0].written.islower()
    if mark.text == ".":
        return len(before.text) > 1 and following[0].start > mark.end
    return mark.text in ";:!?"


def _stands_alone(index: int, tokens: list[Token], language: Language) -> bool:
    """Whether no noun follows a particle, as one would a preposition."""
    following = tokens[index + 1]
    if not following.is_word or following.text in language.conjunctions:
        return True
    articles = {*language.articles, language.indefinite_article}
    if language.is_function_word(following.text):
        return following.text not in articles
    if language.particle_position != "after the object":
        return False
    # "off" is seldom a preposition, as "on" is.
    is_adverb = not language.is_function_word(tokens[index].text)
    return is_adverb and tokens[index - 1].text not in articles
