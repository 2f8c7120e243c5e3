"""From a word to its lemmas: the dictionary first, then guarded rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from functools import cache

import marisa_trie
import Stemmer
from msgspec import Struct

from termqa.words import basque
from termqa.words.compounds import Part, split_compound, split_loanwords
from termqa.words.dictionary import Dictionary, open_dictionary
from termqa.words.endings import guess_lemmas
from termqa.words.language import Language, language

# How common an ending rule must be to stand beside the dictionary's own answer.
_REGULAR = 0.15
_USUAL = 0.5
_NEARLY_ALWAYS = 0.7
_MOST_PARTICLES = 4
_LONGEST_FIRST_PART = 50


class Lemmas(Struct, frozen=True, gc=False):
    """`likely` holds the word itself. `possible` adds what only a phrase around it can confirm."""

    likely: set[str]
    possible: set[str]


class Morphology(ABC):
    """Two words are forms of each other when `lemmas` of one meets `term_lemmas` of the other."""

    # What a user should know about a language with poor resources.
    fallback = ""

    def __init__(self, language: Language) -> None:
        self.language = language

    @abstractmethod
    def lemmas(self, word: str) -> Lemmas: ...

    def term_lemmas(self, word: str, in_phrase: bool) -> set[str]:
        """A term bank mostly lists lemmas, so its words need less guessing than a text's."""
        return self.lemmas(word).possible if in_phrase else {word}

    def sieve(self, lemmas: Collection[str]) -> Callable[[str], bool]:
        """A quick test that lets through every word with one of these lemmas, and few others."""
        return lambda word: True

    def parts(self, word: str, is_listed: Callable[[str], bool]) -> list[Part]:
        """The words in a compound. `is_listed` tells of words that only the caller knows."""
        return []

    def knows(self, word: str) -> bool:
        return False

    def is_verb(self, lemma: str) -> bool:
        return False

    def is_name(self, word: str) -> bool:
        return False


class DictionaryMorphology(Morphology):
    def __init__(self, language: Language, dictionary: Dictionary) -> None:
        super().__init__(language)
        self._dictionary = dictionary

    def parts(self, word: str, is_listed: Callable[[str], bool]) -> list[Part]:
        if self.language.links is None:
            return []
        return split_compound(word, self.language, self._dictionary, is_listed)

    def knows(self, word: str) -> bool:
        return self._dictionary.knows(word)

    def is_verb(self, lemma: str) -> bool:
        return self._dictionary.is_verb(lemma)

    def is_name(self, word: str) -> bool:
        return self._dictionary.is_name(word)

    def lemmas(self, word: str) -> Lemmas:
        listed = self._dictionary.lemmas(word)
        guesses = guess_lemmas(word, self._dictionary.endings)
        likely = {word, *listed}
        likely.update(
            self._homographs(word, listed, guesses) if listed else self._unlisted(word, guesses)
        )
        # Prefixed articles are so common that the dictionary lists words with them as lemmas.
        if self.language.prefixes or (self.language.suffixes and not listed):
            for bare in _without_attachments(word, self.language):
                likely.update((bare, *(self._dictionary.lemmas(bare) or self._by_last_part(bare))))
        return Lemmas(likely, likely.union([g for g in guesses if guesses[g] >= _REGULAR]))

    def _unlisted(self, word: str, guesses: dict[str, float]) -> Iterator[str]:
        yield from guesses
        if self.language.links is not None:
            yield from self._by_last_part(word)

    def sieve(self, lemmas: Collection[str]) -> Callable[[str], bool]:
        language = self.language
        starts = {start for lemma in lemmas for start in self._dictionary.starts(lemma)}
        if language.prefixes:
            return super().sieve(lemmas)
        if language.links is None:
            long_starts = marisa_trie.Trie([s for s in starts if len(s) > 2], num_tries=1)
            return lambda word: word in starts or bool(long_starts.prefixes(word))
        for ending in " ".join(language.modifier_endings.values()).split():
            starts |= {
                lemma.removesuffix(ending) for lemma in lemmas if len(lemma) > len(ending) + 2
            }
        prefixes = marisa_trie.Trie([s for s in starts if len(s) > 1], num_tries=1).prefixes
        return lambda word: (
            word in starts
            or any(prefixes(word[i:]) for i in range(min(len(word), _LONGEST_FIRST_PART)))
        )

    def _by_last_part(self, word: str) -> list[str]:
        """An unknown compound inflects as the longest known word that it ends in."""
        for cut in range(3, min(len(word) - 4, _LONGEST_FIRST_PART)):
            if lemmas := self._dictionary.lemmas(word[cut:]):
                return [word[:cut] + lemma for lemma in lemmas]
        return []

    def _homographs(self, word: str, listed: list[str], guesses: dict[str, float]) -> Iterator[str]:
        """The dictionary gives a form one lemma, and so hides marchand behind marchander.

        A rule may add one, but must be the more regular the better the dictionary's answer is.
        """
        verbs = {lemma for lemma in listed if self.is_verb(lemma)}
        if len(verbs) == len(listed):
            least = _REGULAR
        else:
            least = _NEARLY_ALWAYS if word in listed else _USUAL
        for guess, share in guesses.items():
            # A long ending is seldom there by chance, nor is an adjective's: digital, digitale.
            is_telling = len(word) - len(guess) > 2 or (
                len(guess) > 5 and guess.endswith(self.language.relational)
            )
            if share >= least or (is_telling and share >= _REGULAR and not self.is_verb(guess)):
                yield guess
        # A participle declines as an adjective does: geführten, geführt.
        for shorter in (word[:-1], word[:-2]) if verbs else ():
            if not verbs.isdisjoint(self._dictionary.lemmas(shorter)):
                yield shorter

    def term_lemmas(self, word: str, in_phrase: bool) -> set[str]:
        listed = self._dictionary.lemmas(word)
        if not in_phrase and (word in listed or word.endswith(self.language.verb_forms)):
            return {word}
        if listed and not in_phrase:
            # A participle in a bank is a noun or an adjective: données is not a form of donner.
            return {word, *(lemma for lemma in listed if not self.is_verb(lemma))}
        guessed = super().term_lemmas(word, in_phrase)
        return set(filter(self.knows, guessed)) if listed else guessed


class BasqueMorphology(Morphology):
    def lemmas(self, word: str) -> Lemmas:
        lemmas = {word, *(analysis.lemma for analysis in basque.analyses(word))}
        return Lemmas(lemmas, lemmas)


class ParticleMorphology(Morphology):
    def lemmas(self, word: str) -> Lemmas:
        lemmas = {word, *_without_attachments(word, self.language)}
        return Lemmas(lemmas, lemmas)


class KatakanaMorphology(Morphology):
    """Japanese loanwords: a run of katakana is one token, and may be several words."""

    def lemmas(self, word: str) -> Lemmas:
        # A final long vowel is a matter of house style: サーバー, サーバ.
        lemmas = {word, word.removesuffix("ー") if len(word) > 3 else word}
        return Lemmas(lemmas, lemmas)

    def term_lemmas(self, word: str, in_phrase: bool) -> set[str]:
        return self.lemmas(word).likely

    def parts(self, word: str, is_listed: Callable[[str], bool]) -> list[Part]:
        return [] if word.isascii() else split_loanwords(word, is_listed)


class StemMorphology(Morphology):
    fallback = "word stems, which can pass a related word as the term"

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self._stemmer = Stemmer.Stemmer(language.code)

    def lemmas(self, word: str) -> Lemmas:
        lemmas = {word, self._stemmer.stemWord(word)}
        return Lemmas(lemmas, lemmas)

    def term_lemmas(self, word: str, in_phrase: bool) -> set[str]:
        return self.lemmas(word).likely


class ExactMorphology(Morphology):
    def __init__(self, language: Language) -> None:
        super().__init__(language)
        if not language.unspaced:
            self.fallback = "exact words, and gives a note where a translation changes an ending"

    def lemmas(self, word: str) -> Lemmas:
        return Lemmas({word}, {word})


_GRAMMARS: dict[str, Callable[[Language], Morphology]] = {
    "basque": BasqueMorphology,
    "particles": ParticleMorphology,
    "katakana": KatakanaMorphology,
}


@cache
def morphology(tag: str) -> Morphology:
    facts = language(tag)
    if facts.grammar:
        return _GRAMMARS[facts.grammar](facts)
    if dictionary := open_dictionary(facts):
        return DictionaryMorphology(facts, dictionary)
    try:
        return StemMorphology(facts)
    except KeyError:
        return ExactMorphology(facts)


def _without_attachments(word: str, language: Language) -> set[str]:
    """What is left without attached articles, pronouns and particles."""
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
    return bare
