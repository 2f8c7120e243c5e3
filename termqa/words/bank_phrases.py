"""The phrases of term banks' notes and labels. They are listed in bank_phrases.toml."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec


class Phrases(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Regular expressions for what banks say, with the alternatives of all languages."""

    # An order, "do not use", and a label, "obsolete".
    ban: str
    banned: str
    # A sign before a wrong word, and what follows or precedes one that is in quotes.
    cross: str
    wrong_before: str
    wrong_next: str
    # The mark of the best among synonyms.
    preferred: str
    # What comes before the right term, and before a wrong one. `replaced` also retires the entry's.
    use: str
    replaced: str
    instead_of: str
    # How the words after a ban start if they are no term: why, what sort of word, or where.
    reason: str
    kind: str
    place: str
    # A reference to another entry.
    see: str
    # What a dictionary writes for a verb's object.
    someone: str
    # Words around those that name no term: "please".
    filler: str
    keep: str
    # The translation may vary.
    free: str
    # What makes a ban less than a ban, and what limits an entry to some cases.
    exception: str
    condition: str
    # The entry is for a menu item or the like, and not for running text.
    label: str
    # Advice on how to write a term, which no matcher can check.
    style: str
    # How a remark in brackets starts, as opposed to an optional part of the term.
    gloss: str
    # Labels for parts of speech, with adverbs among the adjectives, and other grammar labels.
    noun: str
    verb: str
    adjective: str
    grammar: str
    # A word about a term's form, which a note does not mean as a term: "not plural".
    form: str
    # The word between alternatives.
    either: str
    # What follows a slash without being an alternative: a gender's ending, or a unit.
    ending: str
    unit: str


@cache
def phrases() -> Phrases:
    text = files(__package__).joinpath("bank_phrases.toml").read_text("utf-8")
    tables = tomllib.loads(text).values()
    joined = {
        key: "|".join(table[key].replace("\n", "") for table in tables if key in table)
        for key in {key for table in tables for key in table}
    }
    return msgspec.convert({key: f"(?:{value})" for key, value in joined.items()}, Phrases)
