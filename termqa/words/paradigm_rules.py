"""A language's grammar as data. The facts themselves are in paradigm_data/, a file a language.

A feature is a gender (m, f, n), a number (s, p), a case, a declension or a sound. A table's
`slots` are features joined by dots, and each of its `rows` has a form for each slot. The first
slot whose features all hold gives the form.

In a row, ~ is the stem, ^ the stem with one of the table's `alternations`, and - no form. Forms
are parted by spaces, or by commas if one has a space. Of "di|d'" the first is written, and both
are understood. A row that starts with "[sx]:" is for stems that end with that pattern.
"""

import tomllib
from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import fields

DATA = files(__package__).joinpath("paradigm_data")


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    slots: str
    rows: tuple[str, ...]
    # In a table of small words, the stems that each row is for.
    stems: str = ""
    # The feature that a determiner gives to the adjectives after it.
    declension: str = ""
    # The genders of the nouns that it is for, if not for all.
    genders: str = ""
    # Pairs such as "a>ä": the stem's last a becomes ä.
    alternations: str = ""
    # Its forms are right even for a word that the dictionary lacks.
    is_regular: bool = False


class Cue(Struct, frozen=True, forbid_unknown_fields=True):
    """A sign of a word's form in what stands around it: one of these `features` then holds."""

    features: str
    # Patterns for the text before a noun's group or a verb, and for the text after it.
    before: str = ""
    after: str = ""
    # The part of speech of the word before it.
    follows: Literal["", "noun", "verb"] = ""
    # Whether it is only for a noun with no determiner or adjective.
    is_bare: bool = False
    # If it is not sure, it only tells which form to guess.
    is_sure: bool = True


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    genders: tuple[str, ...] = ("",)
    # The first is that of a term in a bank.
    cases: tuple[str, ...] = ("",)
    # Where cases alone show them: that of a verb's object, and of a noun's complement.
    object_case: str = ""
    complement_case: str = ""
    # That of an adjective with no determiner.
    declension: str = ""
    # Whether adjectives stand after their noun, but for the `early_adjectives`.
    adjectives_follow: bool = False
    early_adjectives: frozenset[str] = frozenset()
    adjective_endings: tuple[str, ...] = ()
    # Whether an adjective agrees with its subject across a verb.
    predicates_agree: bool = False
    # Patterns for how a word starts, by the feature that they give to the word before it. A word
    # that has none, but matches the `unclear_sound`, may have any.
    sounds: dict[str, str] = {}
    unclear_sound: str = ""

    # Small words: those that agree with the next noun, that heed only the next sound, that start
    # a relative clause, and that stand for a noun.
    determiners: tuple[Table, ...] = ()
    elisions: tuple[Table, ...] = ()
    relatives: tuple[Table, ...] = ()
    pronouns: tuple[Table, ...] = ()
    # The first form of each row is the one that a dictionary lists.
    nouns: tuple[Table, ...] = ()
    adjectives: tuple[Table, ...] = ()
    verbs: tuple[Table, ...] = ()
    cues: tuple[Cue, ...] = ()

    # What may stand between words that agree.
    adverbs: frozenset[str] = frozenset()
    # Those that come between a verb and the rest of its phrase.
    negations: frozenset[str] = frozenset()
    numerals: frozenset[str] = frozenset()
    # The determiners that may stand before an article.
    predeterminers: frozenset[str] = frozenset()
    adverb_ending: str = ""
    # Verbs after which an adjective agrees with the subject, and after which none does.
    copulas: frozenset[str] = frozenset()
    auxiliaries: frozenset[str] = frozenset()
    modals: frozenset[str] = frozenset()
    prepositions: frozenset[str] = frozenset()
    # The prepositions that tie a noun to the one before it.
    complement_markers: frozenset[str] = frozenset()
    # Words after which a clause, and so a subject, may start.
    openers: frozenset[str] = frozenset()
    conjunctions: frozenset[str] = frozenset()
    # How the determiners start that show the gender of an owner.
    possessives: tuple[str, ...] = ()
    # A bare noun between one of these and a complement may be in a set phrase: en fonction de.
    idiom_starts: frozenset[str] = frozenset()
    # Determiners that are other words too, and so prove no gender.
    homographs: frozenset[str] = frozenset()
    # Relative pronouns that have one form. A participle agrees with such an object.
    relative_objects: frozenset[str] = frozenset()
    relative_subjects: frozenset[str] = frozenset()

    # The endings that show an infinitive which the dictionary lacks.
    new_verbs: tuple[str, ...] = ()
    # Pronouns that are written on to a verb, and how an infinitive ends before one.
    attached_pronouns: frozenset[str] = frozenset()
    before_pronouns: dict[str, str] = {}
    # It may also stand before a participle: zu prüfende.
    infinitive_marker: str = ""
    # What a verb's particle is followed by in the slot "to": anzulegen, op te slaan.
    particle_joint: str = ""
    # What a noun with an ending takes as the first part of a compound.
    links: dict[str, str] = {}
    # Nouns, and endings with a hyphen, by their gender. They overrule what was learned.
    gender_of: dict[str, str] = {}
    # Nouns and endings that have a usual gender, but may have another: la ministre, la mode.
    either_gender: tuple[str, ...] = ()
    # What makes a feminine plural of a noun for a man: Athlet, Athletinnen.
    feminine_ending: str = ""


def rules_of(code: str) -> Rules | None:
    if not (file := DATA.joinpath(f"{code}.toml")).is_file():
        return None
    facts = tomllib.loads(file.read_text("utf-8"))
    for field in fields(Rules):
        if field.type in (frozenset[str], tuple[str, ...]) and field.name in facts:
            facts[field.name] = facts[field.name].split()
    return msgspec.convert(facts, Rules)
