"""Verbs whose particle stands apart: "Schalten Sie den Motor aus", "switch it off"."""

from termqa.words.language import Language
from termqa.words.tokens import Token

_LONGEST_OBJECT = 4


def particle_follows(particle: str, after: list[Token], language: Language) -> bool:
    """Whether the tokens after a verb hold its particle, where a preposition would not stand."""
    for index, token in enumerate(after):
        if not token.is_word and token.text in ".,;:!?":
            break
        if language.particle_position == "after the object" and index > _LONGEST_OBJECT:
            break
        if token.text == particle and token.written.lower() == particle:
            following = after[index + 1 : index + 2]
            if not following or _ends_the_phrase(following[0], language):
                return True
    return False


def _ends_the_phrase(token: Token, language: Language) -> bool:
    return not token.is_word or token.text in language.conjunctions
