"""What extraction has to know of a language. The facts themselves are in facts.toml."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

_WORD_LISTS = (
    "stop_words general_words links participles plurals declensions infinitives joined_articles"
)


class Facts(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    # Words that are no part of a term, beyond those of the list of stop words.
    stop_words: frozenset[str] = frozenset()
    # Words of every subject, which are seldom terms by themselves.
    general_words: frozenset[str] = frozenset()
    # A pattern for more of those.
    stop_pattern: str = ""
    # A particle parts a verb from its object, so words that stand together are one noun.
    marks_objects: bool = False
    # A noun seldom stands without a particle, however short it is.
    seldom_bare: bool = False
    # The function words that may stand inside a term, as they are folded.
    links: frozenset[str] = frozenset()
    # The noun of a phrase comes before its adjectives.
    noun_first: bool = False
    # The endings of participles, which serve as adjectives.
    participles: tuple[str, ...] = ()
    # The endings that a plural adds to each word of a phrase that agrees.
    plurals: tuple[str, ...] = ()
    # The endings of an adjective, and for those of its dictionary form what shows the noun's
    # gender: a word before it, or its -ending.
    declensions: tuple[str, ...] = ()
    genders: dict[str, list[str]] = {}
    # The words before a phrase's noun never inflect, and the noun has no ending of its own.
    plain_modifiers: bool = False
    plain_nouns: bool = False
    # The small words that are written on to a phrase, each with what is left in its place.
    clitics: dict[str, str] = {}
    # The article with all that may be written before it, and last by itself.
    joined_articles: tuple[str, ...] = ()
    # A pattern for the endings that make another word, though the dictionary takes it for a form.
    derivations: str = ""
    # What an infinitive adds to a verb, where the dictionary lists the bare stem.
    infinitives: tuple[str, ...] = ()
    # The letters that a word's pattern adds to its root.
    pattern_letters: str = ""


@cache
def facts_of(code: str) -> Facts:
    text = files(__package__).joinpath("facts.toml").read_text("utf-8")
    facts = tomllib.loads(text).get(code, {})
    for key in facts.keys() & _WORD_LISTS.split():
        facts[key] = facts[key].split()
    return msgspec.convert(facts, Facts)
