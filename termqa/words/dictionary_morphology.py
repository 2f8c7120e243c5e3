"""Lemmas from a dictionary first, and then from guarded rules."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from itertools import filterfalse

import marisa_trie

from termqa.words.compounds import LONGEST_WORD, Part, split_compound
from termqa.words.dictionary import Dictionary
from termqa.words.endings import added_endings, guess_lemmas
from termqa.words.language import Language, are_opposites, without_accents, without_attachments
from termqa.words.lemmas import Lemmas, Morphology
from termqa.words.rewrites import Rewrites

# How common an ending rule must be to stand beside the dictionary's own answer.
_REGULAR = 0.15
_USUAL = 0.5
_NEARLY_ALWAYS = 0.7
# A shorter word often has a telling ending by chance.
_LONG = 6


class DictionaryMorphology(Morphology):
    def __init__(self, language: Language, dictionary: Dictionary) -> None:
        super().__init__(language)
        self._dictionary, self.dictionary_size = dictionary, dictionary.size
        self._feminine = tuple(language.feminine_endings)
        self._inflections = Rewrites(language.inflections)
        self._verb_inflections = Rewrites(language.verb_inflections)

    def knows(self, word: str) -> bool:
        return self._dictionary.knows(word)

    def forms(self, word: str) -> set[str]:
        listed = self._dictionary.lemmas(word)
        lemmas = [word] if word in listed else listed
        return {form for lemma in lemmas for form in self._dictionary.forms(lemma)}

    def listed_lemmas(self, word: str) -> list[str]:
        return self._dictionary.lemmas(word)

    def continuations(self, start: str) -> set[str]:
        return {lemma[len(start) :] for lemma in self._dictionary.lemmas_from(start)}

    def is_verb(self, lemma: str) -> bool:
        return self._dictionary.is_verb(lemma)

    def is_headword(self, word: str) -> bool:
        return word in self._dictionary.lemmas(word)

    def is_name(self, word: str) -> bool:
        return self._dictionary.is_name(word)

    def is_ending(self, letters: str) -> bool:
        return letters in self._added_endings

    @cached_property
    def _added_endings(self) -> set[str]:
        return added_endings(self._dictionary.endings)

    def parts(self, word: str, is_listed: Callable[[str], bool]) -> list[Part]:
        if self.language.links is None:
            return []
        parts = split_compound(word, self.language, self._dictionary, is_listed)
        if suffix := self.language.opposite_suffix:
            return [part for part in parts if not re.match(suffix, word[part.end :])]
        return parts

    def _lemmas(self, word: str) -> Lemmas:
        language = self.language
        listed = self._dictionary.lemmas(word)
        guesses = guess_lemmas(word, self._dictionary.endings)
        likely = {word, *listed, *self._inflections.of(word)}
        possible = _regular(guesses)
        if listed:
            likely.update(self._homographs(word, listed, guesses), self._participles(word, listed))
        else:
            likely.update(guesses, self._by_last_part(word))
        if not listed or (word.endswith("ies") and listed == [word]):
            likely.update(self._singulars(word) if word.isascii() else ())
        # Prefixed articles are so common that the dictionary lists words with them as lemmas.
        if language.prefixes or (language.suffixes and not listed):
            for bare in without_attachments(word, language):
                likely.update(self._of_bare_form(bare))
                possible += _regular(guess_lemmas(bare, self._dictionary.endings))
        if word.startswith(language.verb_prefixes):
            likely.update(self._of_prefixed_verb(word))
        if self._feminine:
            likely.update(self._masculines(likely))
        if word in language.never_verbs:
            likely, possible = {*listed, *filterfalse(self.is_verb, likely)}, []
        if language.opposite_suffix and re.search(language.opposite_suffix, word):
            likely = {lemma for lemma in likely if not are_opposites(word, lemma, language)}
            possible = [lemma for lemma in possible if not are_opposites(word, lemma, language)]
        return Lemmas(likely, likely if likely.issuperset(possible) else likely.union(possible))

    def hidden_verbs(self, word: str) -> list[str]:
        lemmas_of, forms = self._dictionary.lemmas, self._verb_inflections.of(word)
        is_open = forms and word not in self.language.never_verbs
        if not is_open or any(map(self.is_verb, lemmas_of(word))):
            return []
        return [lemma for form in forms for lemma in lemmas_of(form) if self.is_verb(lemma)]

    def term_lemmas(self, word: str, in_phrase: bool) -> set[str]:
        listed = self._dictionary.lemmas(word)
        if in_phrase:
            possible = self.lemmas(word).possible
            return {word, *filter(self.knows, possible)} if listed else possible
        if not listed or word in listed or word.endswith(self.language.verb_forms):
            return {word}
        # With cases, the dictionary's one lemma for a form is too often the wrong one.
        candidates = (
            filter(self.knows, self.lemmas(word).likely) if self.language.free_order else listed
        )
        # A participle in a bank is a noun or an adjective: données is not a form of donner.
        # A plural may be listed only under a verb, and is still the noun's: secondes.
        others = *self._inflections.of(word), *self._singulars(word)
        return {word} | {
            lemma
            for lemma in (*candidates, *filter(self.knows, others))
            if not self.is_verb(lemma) and not are_opposites(word, lemma, self.language)
        }

    def starts(self, lemmas: Collection[str]) -> set[str]:
        language = self.language
        starts = {start for lemma in lemmas for start in self._dictionary.starts(lemma)}
        # Too many words start with two letters, so the sieve knows such a lemma's forms whole.
        starts.update(*(self._dictionary.forms(lemma) for lemma in lemmas if len(lemma) == 2))
        # The y is that of an English loanword, which may keep its plural.
        replaced = [*language.modifier_endings.values(), *language.feminine_endings.values(), "y"]
        for ending in set(" ".join(replaced).split()):
            starts |= {
                lemma.removesuffix(ending) for lemma in lemmas if len(lemma) > len(ending) + 2
            }
        return starts

    def sieve(self, starts: set[str]) -> Callable[[str], bool]:
        if self.language.prefixes:
            return super().sieve(starts)
        passes = self._sieve_by_start(starts)
        if not (rules := self.language.inflections + self.language.verb_inflections):
            return passes
        inflections = Rewrites(rules).of
        return lambda word: passes(word) or any(map(passes, inflections(word)))

    def _sieve_by_start(self, starts: set[str]) -> Callable[[str], bool]:
        language = self.language
        shortest = 3 if language.links is None else 2
        prefixes = marisa_trie.Trie([s for s in starts if len(s) >= shortest], num_tries=1).prefixes
        if language.links is not None:
            return lambda word: (
                word in starts
                or word.startswith(language.verb_prefixes)
                or any(prefixes(word[cut:]) for cut in range(min(len(word), LONGEST_WORD)))
            )
        return lambda word: bool(
            word in starts
            or prefixes(word)
            or word.startswith(language.verb_prefixes)
            or (language.suffixes and prefixes(without_accents(word)))
        )

    def _homographs(self, word: str, listed: list[str], guesses: dict[str, float]) -> Iterator[str]:
        """Lemmas that the dictionary's one answer hides, as marchander does marchand.

        A rule must be the more regular the better the dictionary's answer is.
        """
        if all(map(self.is_verb, listed)):
            least = _REGULAR
        elif word in listed and self._hides_a_case(word, guesses):
            least = _USUAL
        else:
            least = _NEARLY_ALWAYS if word in listed else _USUAL
        for guess in _regular(guesses):
            # A long ending is seldom there by chance, nor is an adjective's: digital, digitale.
            is_adjective = len(guess) >= _LONG and guess.endswith(self.language.relational)
            is_telling = is_adjective or len(word) - len(guess) > 2
            if guesses[guess] >= least or (is_telling and not self.is_verb(guess)):
                yield guess

    def _hides_a_case(self, word: str, guesses: dict[str, float]) -> bool:
        """Whether a lemma has no forms, and looks like a case of another, as типа does of тип."""
        return (
            self.language.free_order
            and any(word.startswith(guess) and self.knows(guess) for guess in _regular(guesses))
            and len(self._dictionary.forms(word)) < 2
        )

    def _singulars(self, word: str) -> list[str]:
        """A word without its plural's s, as a loanword has too, unless the language has cases."""
        if self.language.free_order or len(word) < 4 or not word.endswith("s"):
            return []
        return [word[:-3] + "y"] if word.endswith("ies") else [word[:-1]] * (word[-2] != "s")

    def _participles(self, word: str, listed: list[str]) -> Iterator[str]:
        """The lemmas of a declined participle: geführten is geführt, and führen."""
        has_verb = any(map(self.is_verb, listed))
        for shorter in (word[:-1], word[:-2]):
            is_participle = len(shorter) > _LONG and shorter.endswith(self.language.participles)
            lemmas = self._dictionary.lemmas(shorter) if is_participle or has_verb else ()
            for verb in filter(self.is_verb, lemmas):
                # A participle has a prefix of its own, which an imperative lacks.
                if verb in listed or (is_participle and verb[:-2] not in word):
                    yield from (shorter, verb)

    def _by_last_part(self, word: str) -> list[str]:
        """The lemmas of an unknown compound, by the longest known word that it ends in."""
        if self.language.links is not None:
            for cut in range(3, min(len(word) - 4, LONGEST_WORD)):
                if lemmas := self._dictionary.lemmas(word[cut:]):
                    return [word[:cut] + lemma for lemma in lemmas]
        return []

    def _of_bare_form(self, bare: str) -> list[str]:
        """The lemmas of what is left of a word without its articles, pronouns or particles."""
        listed = self._dictionary.lemmas(bare)
        guesses = guess_lemmas(bare, self._dictionary.endings)
        # An article must not make a word a form of what it is not without one: مكتبة of مكتب.
        is_settled = bare in listed and self.language.prefixes
        guessed = self._homographs(bare, listed, guesses) if is_settled else _regular(guesses)
        return [bare, *(listed or self._by_last_part(bare)), *guessed, *self._inflections.of(bare)]

    def _of_prefixed_verb(self, word: str) -> Iterator[str]:
        for prefix in self.language.verb_prefixes:
            yield from filter(self.is_verb, self._dictionary.lemmas(word.removeprefix(prefix)))

    def _masculines(self, lemmas: set[str]) -> list[str]:
        return [
            lemma.removesuffix(feminine) + masculine
            for lemma in lemmas
            if lemma.endswith(self._feminine) and len(lemma) > _LONG
            for feminine, masculine in self.language.feminine_endings.items()
            if lemma.endswith(feminine)
        ]


def _regular(guesses: dict[str, float]) -> list[str]:
    return [guess for guess, share in guesses.items() if share >= _REGULAR]
