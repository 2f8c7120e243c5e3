"""The part of speech of a term in its dictionary form, and phrases in which a word has none."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

import msgspec

from termqa.words.lemmas import Morphology

# What a bank may say of an entry. Adverbs count as adjectives.
PartOfSpeech = Literal["", "noun", "verb", "adjective"]
# In a language with no cases.
_MOST_NOUN_FORMS = 4
_LEAST_VERB_FORMS = 15


class Signs(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    # Phrases that are translated as a whole.
    fixed_phrases: tuple[str, ...] = ()
    # How a verb ends in a bank, where no dictionary knows verbs.
    verb_endings: tuple[str, ...] = ()
    # The endings of forms that only nouns have.
    noun_forms: tuple[str, ...] = ()
    # The endings of nouns that are made from verbs.
    action_endings: tuple[str, ...] = ()


@cache
def _signs() -> dict[str, Signs]:
    text = files(__package__).joinpath("parts_of_speech.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Signs])


def part_of_speech_of(term: str, morphology: Morphology) -> PartOfSpeech:
    """Tell a verb from a noun or an adjective, which both give "noun", or else give nothing."""
    language = morphology.language
    signs = _signs().get(language.code, Signs())
    if term.endswith(signs.verb_endings):
        return "verb"
    words = [w for w in map(language.fold, term.split()) if w not in language.reflexives]
    if not words:
        return ""
    if signs.noun_forms:
        has_cases = any(form.endswith(signs.noun_forms) for form in morphology.forms(words[-1]))
        return "noun" if has_cases else ""
    if not language.infinitives:
        return ""
    if language.nouns_have_capitals:
        is_capitalised = term.split()[-1][0].isupper()
        if morphology.is_verb(words[-1]):
            return "" if is_capitalised else "verb"
        return "noun" if is_capitalised else ""
    if _is_infinitive(words[0], morphology):
        return "verb"
    return "" if any(_may_be_verb(word, morphology) for word in (words[0], words[-1])) else "noun"


def names_an_action(noun: str, morphology: Morphology) -> bool:
    """Whether a noun is made from a verb, for which a heading or a menu may well use it."""
    language = morphology.language
    endings = _signs().get(language.code, Signs()).action_endings
    return any(word.endswith(endings) for word in language.fold(noun).split() if len(word) > 2)


def _is_infinitive(word: str, morphology: Morphology) -> bool:
    language = morphology.language
    may_count = word.endswith(language.infinitives) and not language.free_order
    return morphology.is_verb(word) or (
        may_count and len(morphology.forms(word)) >= _LEAST_VERB_FORMS
    )


def _may_be_verb(word: str, morphology: Morphology) -> bool:
    """Whether it is like an infinitive, unlike "fichier", or like a menu's verb: renvoie, Salva."""
    if word.endswith(morphology.language.infinitives):
        has_plural = any(morphology.knows(word + ending) for ending in ("s", "es"))
        return not has_plural or len(morphology.forms(word)) > _MOST_NOUN_FORMS
    return any(map(morphology.is_verb, morphology.lemmas(word).likely))


@lru_cache(50_000)
def fixed_phrases_with(word: str, code: str) -> list[tuple[int, list[str]]]:
    """List the phrases such as "in order to" that have a word, each after the word's place."""
    phrases = map(str.split, _signs().get(code, Signs()).fixed_phrases)
    return [(words.index(word), words) for words in phrases if word in words]
