"""The nouns and adjectives that termqa has seen, and what they tell of those that it has not."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from termqa.words.compounds import LONGEST_WORD
from termqa.words.language import without_accents
from termqa.words.lemmas import Morphology
from termqa.words.paradigm_rows import listed_lemmas
from termqa.words.paradigm_rules import DATA, Rules

_SHORTEST_HEAD, _SHORTEST_START = 4, 2
_VOWEL = re.compile("[aeiouy]")
_LONGEST_ENDING = 6
# The share of a noun's compounds that must have one link.
_MOSTLY = 0.8


class Lexicon:
    """Its `classes` are nouns and endings with their genders, and adjectives with an "a"."""

    def __init__(self, classes: dict[str, str], rules: Rules, morphology: Morphology) -> None:
        self._classes, self._rules, self._morphology = classes, rules, morphology
        self._links = morphology.language.links

    def __contains__(self, word: str) -> bool:
        return word in self._classes

    def has_adjective(self, lemma: str) -> bool:
        return "a" in self._classes.get(lemma, "")

    def listed_genders(self, lemma: str) -> str:
        """A letter for each gender that a word has been seen with."""
        return self._classes.get(lemma, "").replace("a", "")

    def only_gender(self, noun: str) -> str:
        """The gender of a noun that is known to be wrong in any other, or else nothing."""
        genders = self.listed_genders(noun := self.head(noun))
        may_vary = any(
            noun.endswith(listed[1:]) if listed[0] == "-" else noun == listed
            for listed in self._rules.either_gender
        )
        return "" if may_vary or len(genders) > 1 else genders

    def genders(self, noun: str) -> Sequence[str]:
        """The genders that a noun may have, the likeliest first."""
        if len(every := self._rules.genders) == 1:
            return every
        if listed := self.listed_genders(self.head(noun)):
            return listed
        language = self._morphology.language
        if language.nouns_have_capitals and self._morphology.is_verb(language.fold(noun)):
            # An infinitive as a noun.
            return every[-1]
        # An ending leaves a syllable before it: Sprung has none.
        vowel = _VOWEL.search(without_accents(noun))
        longest = min(_LONGEST_ENDING, len(noun) - (vowel.end() if vowel else 0))
        endings = (noun[-length:] for length in range(longest, 0, -1))
        return next(filter(None, (self._classes.get(f"-{end}") for end in endings)), every)

    def head(self, word: str) -> str:
        """The part of a compound that inflects, or else the whole word."""
        if word in self._classes or len(word) > LONGEST_WORD:
            return word
        if self._links is None:
            first, _, last = word.partition("-")
            return last if last and not self.listed_genders(first) else word
        word = word.rpartition("-")[2]
        cuts = () if word in self._classes else range(_SHORTEST_START, len(word) - 2)
        return next((word[cut:] for cut in cuts if self._is_cut(word, cut)), word)

    def _is_cut(self, word: str, cut: int) -> bool:
        start, end = word[:cut], word[cut:]
        if not self.listed_genders(end) or f"-{end}" in self._morphology.language.affixes:
            return False
        stems = {start.removesuffix(link) for link in ("", *(self._links or ()))}
        words = (stem + ending for stem in stems for ending in ("", "e") if len(stem) > 2)
        if any(listed_lemmas(first, self._morphology) for first in words):
            return True
        return len(end) > _SHORTEST_HEAD and not listed_lemmas(word, self._morphology)

    def as_first_part(self, noun: str) -> tuple[str, bool]:
        """How a noun is written at the start of a compound, and whether that is sure."""
        for ending, link in self._rules.links.items():
            if noun.endswith(ending):
                return noun + link, True
        uses = self._links_of(noun) or self._links_of(self.head(noun))
        link, times = next(iter(uses.most_common(1)), ("", 0))
        return noun + link, times >= max(2, _MOSTLY * uses.total())

    def _links_of(self, noun: str) -> Counter[str]:
        """Count the links that a noun has in the dictionary's compounds."""
        links, uses = sorted(["", *(self._links or ())], key=len), Counter[str]()
        for rest in sorted(self._morphology.continuations(self._morphology.language.fold(noun))):
            heads = ((link, rest[len(link) :]) for link in links if rest.startswith(link))
            found = (
                n for n, head in heads if len(head) >= _SHORTEST_HEAD and self.listed_genders(head)
            )
            uses.update(islice(found, 1))
        return uses


def classes_of(code: str, rules: Rules) -> dict[str, str]:
    """Read what tools/learn_genders.py has learned, and add what the rules state."""
    file = DATA.joinpath(f"{code}.txt")
    lines = map(str.split, file.read_text("utf-8").splitlines() if file.is_file() else ())
    lexicon = {word: classes for classes, *words in lines for word in words}
    stated = {word: genders for genders, words in rules.gender_of.items() for word in words.split()}
    endings = tuple(word[1:] for word in stated if word.startswith("-"))
    kept = {w: c for w, c in lexicon.items() if not (w.startswith("-") and w.endswith(endings))}
    return kept | {word: g + "a" * ("a" in kept.get(word, "")) for word, g in stated.items()}
