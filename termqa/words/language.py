"""What is particular to a language. The facts themselves are in languages.toml."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal

import msgspec

from termqa_importers.languages import base_language

_WORD_LISTS = """articles function_words conjunctions name_heads name_links particles prefixes
suffixes links affixes infinitives conjugated verb_forms participles relational reflexives
verb_prefixes never_verbs negations determiners opposite_prefixes joining negators prose_words"""
_MOST_PARTICLES = 5

# Regular expressions, each with the templates that may replace a match, parted by "|".
Rules = tuple[tuple[str, str], ...]


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    code: str
    # simplemma's name for the language, where it is not the code.
    dictionary: str = ""
    # A suffix grammar that takes the place of a dictionary.
    grammar: Literal["", "basque", "korean", "katakana"] = ""

    unspaced: bool = False
    # In such a language: the small words that may be cut as one with a term (子-, -的), and how
    # many characters do not lie across other words by chance.
    joining: frozenset[str] = frozenset()
    telling_length: int = 0
    # What reverses the word after it.
    opposite_prefixes: tuple[str, ...] = ()
    # A pattern for the suffix that reverses a word, where the dictionary takes it for an ending.
    opposite_suffix: str = ""
    # The words that deny one of the next few.
    negators: frozenset[str] = frozenset()
    # A compound may be written open or closed: web site, website.
    spacing_varies: bool = False
    # What it does inside a word: Ankara'da, l'eau, комп'ютер.
    apostrophe: Literal["suffix", "elision", "letter"] = "suffix"
    # What follows an apostrophe in a word that stays whole: won't.
    negations: frozenset[str] = frozenset()
    # Letters that count as others, and marks that writers may leave out.
    letters: dict[str, str] = {}
    optional_marks: str = ""
    dotless_i: bool = False
    # No form differs from its lemma by a lost accent alone, as Romanian casa does from casă.
    accents_never_inflect: bool = False
    nouns_have_capitals: bool = False
    free_order: bool = False
    # No word changes with the gender of a noun.
    no_agreement: bool = False
    # For each gender, the words that show it when they stand before a noun.
    genders: tuple[str, ...] = ()

    # Small words by what they stand for: du is "de le", and la is "le".
    contractions: dict[str, str] = {}
    articles: frozenset[str] = frozenset()
    # It has no plural, so it comes and goes with a noun's number.
    indefinite_article: str = ""
    function_words: frozenset[str] = frozenset()
    conjunctions: frozenset[str] = frozenset()
    # Pronouns, auxiliaries and the verbs of instructions, which show that a text is no name.
    prose_words: frozenset[str] = frozenset()
    # Nouns that end or start the name of an institution, and the function words inside one.
    name_heads: frozenset[str] = frozenset()
    name_links: frozenset[str] = frozenset()

    # Articles, pronouns and particles that are written as one with a word, and what the end of
    # that word stands for once they are gone: salvar-lo is salvare.
    prefixes: frozenset[str] = frozenset()
    suffixes: frozenset[str] = frozenset()
    stem_endings: dict[str, str] = {}
    # The endings of a term's dictionary form, with what replaces them in running text.
    citation_endings: dict[str, list[str]] = {}
    # From a term to its other spellings.
    respellings: Rules = ()
    # From a form to its lemma, where the dictionary and the endings learned from it fall short.
    inflections: Rules = ()
    # From a verb's form that the dictionary lists only as a noun or an adjective, to one that it
    # lists for the verb. A result that is no verb's is dropped, so these rules may be broad.
    verb_inflections: Rules = ()
    # From a lemma to the word that it is made of, where grammar and not choice decides between
    # them: the verbal noun by which a bank lists a verb, or an adverb.
    derivations: Rules = ()
    # Whether those rules change the start of a word too.
    starts_vary: bool = False

    # Letters between the parts of a compound. None in a language that writes no compounds.
    links: frozenset[str] | None = None
    # How a first part ends, and the endings of the word that it then stands for.
    modifier_endings: dict[str, str] = {}
    # Prefixes (ver-) and suffixes (-schaft) that look like words but make no compound.
    affixes: frozenset[str] = frozenset()

    # Parts of a verb that may stand apart from it.
    particles: frozenset[str] = frozenset()
    particle_position: Literal["", "clause end", "after the object", "after the verb"] = ""
    # The words that may come between a particle and its infinitive: in te voeren.
    infinitive_marker: str = ""
    # The pronouns that a bank writes with a verb, and that a sentence moves or changes.
    reflexives: frozenset[str] = frozenset()
    # Grammar that is written on to the front of a verb, such as its negation.
    verb_prefixes: tuple[str, ...] = ()

    # A verb is a lemma with one of the first endings that has a form with one of the second.
    infinitives: tuple[str, ...] = ()
    conjugated: tuple[str, ...] = ()
    # Common words for which no verb is guessed, though they look like a form of one.
    never_verbs: frozenset[str] = frozenset()
    # The prepositions after which a word with an ending is a verb, and no noun: en levant.
    gerunds: dict[str, str] = {}
    # The endings that show a verb, in a language where any noun may be one.
    verb_forms: tuple[str, ...] = ()
    # In such a language: the word that a bank puts before a verb, and those that show a noun.
    verb_marker: str = ""
    determiners: frozenset[str] = frozenset()
    # The endings of participles, where the dictionary lists their declined forms as other words.
    participles: tuple[str, ...] = ()
    # The endings of words for women, with those of the masculine that a bank lists.
    feminine_endings: dict[str, str] = {}
    # The endings of adjectives that are made from nouns.
    relational: tuple[str, ...] = ()

    # Its letters beyond a to z, of which a model may lack some.
    own_letters: str = ""
    # For morph-masking: the tag of an inflected word by its ending. The first that fits counts.
    grammar_tags: dict[str, str] = {}

    def fold(self, text: str) -> str:
        """One spelling for all that makes no difference: case, Unicode form, ligatures."""
        if text.isascii() and not self.dotless_i:
            return text.lower()
        text = unicodedata.normalize("NFKC", text)
        if self.dotless_i:
            text = text.replace("I", "ı")
        text = text.replace("İ", "i").casefold()
        for letter, plain in self.letters.items():
            text = text.replace(letter, plain)
        for mark in self.optional_marks:
            text = text.replace(mark, "")
        return text

    def plain_words(self, word: str) -> list[str]:
        """The words that a written one stands for: "D'" is de, and du is de and le."""
        folded = self.fold(word.strip().rstrip("'’"))
        return self.contractions.get(folded, folded).split()

    def is_function_word(self, word: str) -> bool:
        return word in self.function_words or word in self.articles


@cache
def language(tag: str) -> Language:
    code = base_language(tag) or "und"
    facts = _all_facts().get(code, {})
    facts = dict(_all_facts().get(facts.get("same_as"), facts), code=code)
    for key in facts.keys() & _WORD_LISTS.split():
        facts[key] = facts[key].split()
    return msgspec.convert(facts, Language)


@cache
def _all_facts() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("languages.toml").read_text("utf-8"))


@lru_cache(50_000)
def without_accents(word: str) -> str:
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFD", word)
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


def are_opposites(word: str, other: str, language: Language) -> bool:
    """Whether only one of two words has the suffix that reverses a meaning: ücretsiz, ücret."""
    suffix = language.opposite_suffix
    return bool(suffix) and len(re.findall(suffix, word)) != len(re.findall(suffix, other))


def without_attachments(word: str, language: Language) -> set[str]:
    """What is left of a word without the articles, pronouns and particles written on to it."""
    bare = {word[cut:] for cut in range(1, len(word) - 1) if word[:cut] in language.prefixes}
    stems = bare | {word}
    for _ in range(_MOST_PARTICLES):
        stems = {
            stem[:cut]
            for stem in stems
            for cut in range(max(1, len(stem) - 4), len(stem))
            if stem[cut:] in language.suffixes
        }
        bare |= stems
    for stem in list(bare):
        for written, restored in language.stem_endings.items():
            if stem.endswith(written):
                bare.add(stem.removesuffix(written) + restored)
    # A pronoun on a verb leaves a stress mark behind: guárde-lo.
    return bare | set(map(without_accents, bare)) if language.accents_never_inflect else bare
