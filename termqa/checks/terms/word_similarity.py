"""How a word that is not a form of a term's word resembles it."""

import re
from enum import IntEnum, auto
from functools import cache, lru_cache

from rapidfuzz.distance import OSA, Prefix

from termqa.words.compounds import LONGEST_WORD
from termqa.words.language import are_opposites, without_accents
from termqa.words.lemmas import Morphology
from termqa.words.morphology import ExactMorphology, stemmer

_SHORTEST_ROOT = 5
_LONGEST_ENDING = 5


class Likeness(IntEnum):
    """From the closest to the furthest."""

    SAME = auto()
    IN_COMPOUND = auto()
    ENDING = auto()
    CAPITALS = auto()
    ACCENT = auto()
    ADJECTIVE = auto()
    FAMILY = auto()
    OPPOSITE = auto()
    SPELLING = auto()
    RELATED = auto()


def initials(word: str) -> str:
    """The letters that similar words share, which spares comparing most pairs."""
    return without_accents(word[:2])


@lru_cache(200_000)
def likeness(wanted: str, found: str, morphology: Morphology) -> Likeness | None:
    """Compare two folded words."""
    if wanted == found:
        return Likeness.CAPITALS
    plain, found_plain = without_accents(wanted), without_accents(found)
    shared = Prefix.similarity(plain, found_plain)
    least_shared = max(3, min(_SHORTEST_ROOT, len(plain) - 4))
    language = morphology.language
    if shared < least_shared and OSA.distance(plain, found_plain) > 2:
        is_family = language.starts_vary and are_family(wanted, found, morphology)
        return Likeness.FAMILY if is_family else None
    if are_opposites(wanted, found, language):
        return Likeness.OPPOSITE if shared >= max(3, len(plain) - 3) else None
    lemmas = morphology.lemmas(found).likely
    plain_lemmas = set(map(without_accents, lemmas))
    term_lemmas = morphology.term_lemmas(wanted, False)
    if not lemmas.isdisjoint(term_lemmas):
        return Likeness.ENDING
    # The accent of commandé is its ending.
    has_other_ending = morphology.knows(found) and found.startswith(wanted.removesuffix("s")[:-1])
    if not has_other_ending and not plain_lemmas.isdisjoint(map(without_accents, term_lemmas)):
        return Likeness.ACCENT
    if isinstance(morphology, ExactMorphology) and _differs_in_ending(plain, found_plain, shared):
        return Likeness.ENDING
    listed = set(filter(morphology.knows, lemmas)) or lemmas
    adjectives = (without_accents(lemma) for lemma in listed if not morphology.is_verb(lemma))
    if any(_is_adjective_of(plain, adjective, morphology) for adjective in adjectives):
        return Likeness.ADJECTIVE
    # The dictionary lacks the word, and no learned ending fits, but the stemmer knows this one.
    has_ending = found.startswith(wanted) and len(found) - len(wanted) > 1
    if has_ending and not morphology.knows(found) and _have_one_stem(wanted, found, morphology):
        return Likeness.ENDING
    # Aspects, passives and participles are lemmas of their own in the Slavic and Baltic lists.
    if language.free_order and morphology.is_verb(wanted) and shared >= max(4, len(plain) - 3):
        return Likeness.ENDING
    if are_family(wanted, found, morphology):
        return Likeness.FAMILY
    if not morphology.knows(found) and _is_misspelled(plain, plain_lemmas):
        if not _adds_an_ending(wanted, found, morphology):
            # No slip adds a whole suffix: implémentations is not implémenter, misspelled.
            has_suffix = shared >= len(plain) - 2 and len(found_plain) - len(plain) > 2
            return Likeness.RELATED if has_suffix else Likeness.SPELLING
        # Only a language with many cases has more forms than its dictionary and rules can give.
        return Likeness.ENDING if language.free_order else Likeness.RELATED
    has_root = shared >= max(_SHORTEST_ROOT, 0.75 * min(len(plain), len(found_plain)))
    if (
        has_root
        or _have_one_stem(wanted, found, morphology)
        or _is_misspelled(plain, {found_plain})
    ):
        return Likeness.RELATED
    return None


def are_family(wanted: str, found: str, morphology: Morphology) -> bool:
    """Whether two words are other parts of speech of one: megnyitás and nyissa."""
    if are_opposites(wanted, found, morphology.language):
        return False
    lemmas, bases = _family(wanted, morphology, True)
    found_lemmas, found_bases = _family(found, morphology, False)
    if bases & found_lemmas or lemmas & found_bases or bases & found_bases:
        return True
    if lemmas.isdisjoint(found_lemmas):
        return False
    # A bank may list a verb in the form that it mostly has: renvoie. But two nouns are no family
    # for being spelled like forms of one verb: formato, forma.
    verbs = set(filter(morphology.is_verb, (lemmas - {wanted}) & found_lemmas))
    may_be_noun = any(map(morphology.is_headword, morphology.term_lemmas(wanted, False)))
    headwords = filter(morphology.is_headword, found_lemmas if may_be_noun else ())
    return bool(verbs) and all(map(morphology.is_verb, headwords))


@lru_cache(100_000)
def _family(word: str, morphology: Morphology, is_term: bool) -> tuple[set[str], set[str]]:
    """A word's lemmas, and the words that they are made of."""
    lemmas = morphology.lemmas(word).likely
    if is_term:
        lemmas = {word, *filter(morphology.knows, lemmas)}
    return lemmas, {base for lemma in lemmas for base in morphology.bases(lemma)}


def _adds_an_ending(wanted: str, found: str, morphology: Morphology) -> bool:
    """Whether a word is another with one of the language's endings, and no doubled letter."""
    shared = Prefix.similarity(wanted, found)
    return (
        len(wanted) - 1 <= shared < len(found)
        and found[shared:] != wanted[-1]
        and morphology.is_ending(found[shared:])
    )


def _differs_in_ending(wanted: str, found: str, shared: int) -> bool:
    return shared >= max(3, len(wanted) - 2) and len(found) - shared <= _LONGEST_ENDING


def _is_adjective_of(noun: str, adjective: str, morphology: Morphology) -> bool:
    """Whether an adjective is made of a noun: budget and budgétaire, province and provincial."""
    root = noun.rstrip("aeiouyаеиояь")
    return (
        len(root) > 2
        and len(noun) > 3
        and any(
            adjective == stem + without_accents(suffix)
            for stem in (noun, root, noun + noun[-1])
            if adjective.startswith(stem)
            for suffix in morphology.language.relational
        )
    )


def _is_misspelled(wanted: str, spellings: set[str]) -> bool:
    slips = 2 if len(wanted) > 8 else int(len(wanted) > 4)
    return any(OSA.distance(wanted, spelling) <= slips for spelling in spellings)


def _have_one_stem(wanted: str, found: str, morphology: Morphology) -> bool:
    stem_of = stemmer(morphology.language.code)
    if stem_of is None:
        return False
    stem = stem_of(wanted)
    return len(stem) > 3 and stem == stem_of(found)


@cache
def with_initials(start: str) -> re.Pattern[str]:
    """Captures the text up to a break from each word with these initials, accents aside."""
    first, *second = (
        f"[{re.escape(c + c.upper() + _accented().get(c, ''))}]" for c in initials(start)
    )
    rest = f"(?:(?<=[œŒæÆﬁﬂ])|[^\\w ]*{second[0]})" if second else ""
    return re.compile(rf"{first}(?<![^\W_].)(?={rest})(?<=(?=([^ ,.]{{1,{LONGEST_WORD}}})).)")


@cache
def _accented() -> dict[str, str]:
    letters = {"o": "œŒ", "a": "æÆ", "f": "ﬁﬂ", "i": "ıİ"}
    for letter in map(chr, (*range(0xC0, 0x250), *range(0x386, 0x460), *range(0x1E00, 0x1F00))):
        plain = without_accents(letter.lower())
        letters[plain] = letters.get(plain, "") + letter
    return letters
