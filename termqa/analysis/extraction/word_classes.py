"""What part of speech a word of any language is likely to be, and whether it may be in a term.

Only English has a tagger. Another language's word is taken to be like the English words whose
vectors lie nearest to its own.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from msgspec import Struct

from termqa.alignment.subwords import Vectors, is_subword, vectors_of
from termqa.analysis.extraction.facts import facts_of
from termqa.words.language import Language, language
from termqa.words.tagger import LANGUAGE, tagger

_TEMPERATURE = 0.06
_AT_ONCE = 500
# Published lists of stop words have some nouns, such as kaynak and 时间. One of those is this
# much of a noun, and this near to an English word.
_SURELY_A_NOUN, _NEAR = 0.85, 0.85


class WordClass(Struct, frozen=True, gc=False):
    """A word's shares, from 0 to 1. What the first three lack of 1 is its share as grammar."""

    noun: float
    verb: float
    adjective: float
    general: float
    # How near the nearest English word is.
    nearness: float = 1

    @property
    def grammar(self) -> float:
        return 1 - self.noun - self.verb - self.adjective


def word_classes(words: Sequence[str], language: Language) -> list[WordClass]:
    """Judge some folded words."""
    known = [_of_english(word) if language.code == LANGUAGE else None for word in words]
    guessed = iter(_guessed([word for word, found in zip(words, known, strict=True) if not found]))
    return [found or next(guessed) for found in known]


@cache
def stop_words(code: str) -> frozenset[str]:
    """A language's pronouns, auxiliaries and other words of grammar, folded."""
    import stopwordsiso

    facts = language(code)
    own = {*facts.function_words, *facts.articles, *facts.contractions, *facts_of(code).stop_words}
    if code == LANGUAGE:
        return frozenset(own)
    listed = sorted(stopwordsiso.stopwords("no" if code in ("nb", "nn") else code))
    if facts.articles or not listed:
        # There, a job's articles show which of them are nouns.
        return frozenset(own).union(map(facts.fold, listed))
    shortest = 2 if facts.unspaced else 4
    return frozenset(own).union(
        facts.fold(word)
        for word, found in zip(listed, _guessed(listed), strict=True)
        if len(word) < shortest or found.noun < _SURELY_A_NOUN or found.nearness < _NEAR
    )


def _of_english(word: str) -> WordClass | None:
    if word in stop_words(LANGUAGE):
        return WordClass(0, 0, 0, 0)
    if not (letters := tagger().classes.get(word, "").rstrip("s")):
        return None
    shares = dict(zip(letters.replace("X", "N"), (0.7, 0.3), strict=False))
    shares = shares if len(shares) > 1 else dict.fromkeys(shares, 1.0)
    is_general = not facts_of(LANGUAGE).general_words.isdisjoint(_lemmas(word))
    noun, verb, adjective = (shares.get(letter, 0) for letter in "NVJ")
    return WordClass(noun, verb, adjective, is_general)


def _lemmas(word: str) -> tuple[str, ...]:
    return word, word.removesuffix("s"), word.removesuffix("d"), word.removesuffix("ed")


def _guessed(words: Sequence[str]) -> list[WordClass]:
    classes = []
    for start in range(0, len(words), _AT_ONCE):
        vectors, shares = _english()
        cosines = vectors_of(words[start : start + _AT_ONCE]) @ vectors.T
        nearest = cosines.max(axis=1, keepdims=True)
        weights = np.exp((cosines - nearest) / _TEMPERATURE)
        rows = np.hstack([weights @ shares / weights.sum(axis=1, keepdims=True), nearest])
        classes += [WordClass(*row) for row in rows.tolist()]
    return classes


@cache
def _english() -> tuple[Vectors, Vectors]:
    """The vectors of the tagger's words that have one of their own, and the shares of each."""
    words = [word for word in tagger().classes if len(word) > 1 and is_subword(word)]
    classes = filter(None, map(_of_english, words))
    shares = [(found.noun, found.verb, found.adjective, found.general) for found in classes]
    return vectors_of(words), np.array(shares, np.float32)
