"""What every morphology offers: from a word to its lemmas."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from msgspec import Struct

from termqa.words.compounds import Part
from termqa.words.language import Language
from termqa.words.rewrites import Rewrites


class Lemmas(Struct, frozen=True, gc=False):
    """A word's `likely` lemmas, with itself. `possible` adds those that need a phrase around."""

    likely: set[str]
    possible: set[str]


class Morphology:
    """A language's inflection. Two words are forms if `lemmas` meets `term_lemmas`."""

    # What a user should know about a language with poor resources.
    fallback = ""
    # How many forms its dictionary lists.
    dictionary_size = 0

    def __init__(self, language: Language) -> None:
        self.language = language
        self.respellings = Rewrites(language.respellings)
        self._derivations = Rewrites(language.derivations)
        # The matcher and the search for near misses ask about the same words.
        self.lemmas: Callable[[str], Lemmas] = lru_cache(30_000)(self._lemmas)

    def _lemmas(self, word: str) -> Lemmas:
        lemmas = {word, *self._by_rule(word)}
        return Lemmas(lemmas, lemmas)

    def _by_rule(self, word: str) -> Iterable[str]:
        return ()

    def term_lemmas(self, word: str, in_phrase: bool) -> set[str]:
        """The lemmas of a bank's word, which mostly is one and so needs less guessing."""
        return self.lemmas(word).possible if in_phrase else {word}

    def hidden_verbs(self, word: str) -> list[str]:
        """The verbs that a word may be a form of, though it is listed only as another word."""
        return []

    def bases(self, lemma: str) -> set[str]:
        """The words that a lemma may be made of, in up to two steps: megnyitás of nyit."""
        bases = set(self._derivations.of(lemma))
        return bases.union(*map(self._derivations.of, bases))

    def is_ending(self, letters: str) -> bool:
        """Whether some word of the language inflects by adding these letters."""
        return False

    def starts(self, lemmas: Collection[str]) -> set[str]:
        """What the words with one of these lemmas start with, where that is known."""
        return set()

    def sieve(self, starts: set[str]) -> Callable[[str], bool]:
        """A quick test that lets through every word of those lemmas, and few others."""
        return lambda word: True

    def parts(self, word: str, is_listed: Callable[[str], bool]) -> list[Part]:
        """The words in a compound. `is_listed` tells of words that only the caller knows."""
        return []

    def forms(self, word: str) -> set[str]:
        """All that the dictionary lists for the lemma of a word."""
        return set()

    def listed_lemmas(self, word: str) -> list[str]:
        """Only those that the dictionary gives."""
        return []

    def continuations(self, start: str) -> set[str]:
        """What the dictionary's longer lemmas add to a word."""
        return set()

    def knows(self, word: str) -> bool:
        return False

    def is_verb(self, lemma: str) -> bool:
        return False

    def is_headword(self, word: str) -> bool:
        """Whether the dictionary has it as a lemma, whatever else it may be a form of."""
        return False

    def is_name(self, word: str) -> bool:
        return False
