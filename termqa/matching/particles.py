"""Verbs whose particle stands apart: "Schalten Sie den Motor aus", "switch it off"."""

from termqa.words.language import Language
from termqa.words.tokens import Token

_LONGEST_OBJECT = 4


def particle_follows(particle: str, after: list[Token], language: Language) -> bool:
    """Whether the tokens after a verb hold its particle, where a preposition would not stand."""
    for index, token in enumerate(after):
        following = after[index + 1 : index + 2]
        if _ends_the_clause(token, after[index - 1] if index else token, following):
            break
        if language.particle_position == "after the object" and index > _LONGEST_OBJECT:
            break
        if token.written.lower() == particle and (
            not following or _stands_alone(index, after, language)
        ):
            return True
    return False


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
