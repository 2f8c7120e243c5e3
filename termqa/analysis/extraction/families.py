"""Whether two wordings are one choice of words: forms, derivations or compounds of each other."""

import re
from functools import cache
from itertools import product

from rapidfuzz.distance import LCSseq, Prefix

from termqa.analysis.extraction.facts import facts_of
from termqa.analysis.extraction.wordings import Key
from termqa.words.language import without_accents
from termqa.words.lemmas import Morphology

# A shorter word often lies in another, or starts as it does, by chance.
_SHORTEST = 4
_VOWELS = re.compile("[aeiouаеиоя]")


def is_part_of(key: Key, other: Key, morphology: Morphology) -> bool:
    """Whether each word of a wording has one of its family in another, alone or in a compound."""
    if morphology.language.unspaced:
        return LCSseq.similarity(text := "".join(key), "".join(other)) == len(text)
    words = [word for whole in other for word in whole.split("-")]
    parts = (part for whole in key for part in whole.split("-"))
    return "".join(key).replace("-", "") == "".join(words) or all(
        any(_is_in(part, word, morphology) for word in words) for part in parts
    )


def are_one_family(key: Key, other: Key, morphology: Morphology) -> bool:
    return is_part_of(key, other, morphology) or is_part_of(other, key, morphology)


def _is_in(word: str, other: str, morphology: Morphology) -> bool:
    if not _roots(word, morphology).isdisjoint(_roots(other, morphology)):
        return True
    pairs = product(*(map(without_accents, _headwords(w, morphology)) for w in (word, other)))
    return any(_is_like(first, second, morphology) for first, second in pairs)


def _is_like(word: str, other: str, morphology: Morphology) -> bool:
    # The first part of a compound may lose its ending: Quelle, Quelltext.
    part = word[: max(_SHORTEST, len(word) - 2)]
    if morphology.language.links is not None and len(word) >= _SHORTEST and part in other:
        return True
    shared, shorter = Prefix.similarity(word, other), min(len(word), len(other))
    if shared == shorter:
        return shared >= (2 if facts_of(morphology.language.code).pattern_letters else 3)
    if shared == _SHORTEST - 1:
        # A vowel may drop out before an ending: töröl, törlés.
        few, more = sorted((_VOWELS.sub("", word), _VOWELS.sub("", other)), key=len)
        return len(few) > 2 and more.startswith(few) and morphology.language.free_order
    return shared >= max(_SHORTEST, 0.6 * shorter)


@cache
def _headwords(word: str, morphology: Morphology) -> set[str]:
    return {word, *filter(morphology.is_verb, morphology.lemmas(word).likely)}


@cache
def _roots(word: str, morphology: Morphology) -> set[str]:
    """A word's lemmas, the words that they are made from, and its root if it has a pattern."""
    lemmas = morphology.lemmas(word).likely
    roots = {lemma for lemma in lemmas.union(*map(morphology.bases, lemmas)) if len(lemma) > 2}
    if letters := facts_of(morphology.language.code).pattern_letters:
        roots = {word, "".join(c for c in word if c not in letters) or word}
    return roots | {word}
