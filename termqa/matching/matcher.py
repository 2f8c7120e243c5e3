"""Finds every occurrence of some terms in many texts. Choosing among them is a later step."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from termqa.matching.lexicon import Fit, Lexicon
from termqa.matching.particles import particle_follows
from termqa.matching.patterns import Word, patterns, spellings, trimmed, words_of
from termqa.matching.trie import Trie
from termqa.matching.vocabulary import Vocabulary
from termqa.words.morphology import Morphology
from termqa.words.tokens import Token, Tokenizer


class Occurrence(Struct, frozen=True, gc=False):
    """A term, by its number, in `text[start:end]`. `parted` if its particle stands further on."""

    term: int
    start: int
    end: int
    fit: int
    parted: bool = False


class TermWord(Struct, frozen=True, gc=False):
    """A word of a term: its number in the matcher, and its token in the bank."""

    number: int
    token: Token
    is_content: bool


class Matcher:
    def __init__(self, terms: Sequence[str], morphology: Morphology) -> None:
        self.terms = terms
        self.morphology = morphology
        self.language = morphology.language
        self._tokenizer = Tokenizer(self.language, morphology.knows)
        self._numbers: dict[Word, int] = {}
        self._words: dict[int, list[TermWord]] = {}
        sequences, meanings = [], []
        for number, term in enumerate(terms):
            for spelling in spellings(term, self.language):
                tokens = self._term_tokens(spelling)
                for pattern in patterns(spelling, tokens, morphology) if tokens else ():
                    sequences.append([self._number(word) for word in pattern.words])
                    meanings.append((number, pattern.particle))
        self._trie = Trie(sequences, len(self._numbers))
        self._meanings: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
        for node, meaning in dict.fromkeys(zip(self._trie.ends, meanings, strict=True)):
            self._meanings[node].append(meaning)
        self._lexicon = Lexicon(list(self._numbers), morphology)
        self._vocabulary = Vocabulary(self._tokenizer, self._lexicon)

    def _number(self, word: Word) -> int:
        return self._numbers.setdefault(word, len(self._numbers))

    def _term_tokens(self, term: str) -> list[Token]:
        return trimmed(self._tokenizer.tokens(term), self.language)

    def find(self, texts: Sequence[str]) -> list[list[Occurrence]]:
        """For each text, its occurrences from left to right; the longer and closer ones first."""
        readings = self._vocabulary.readings(texts)
        found = self._trie.walk(readings)
        start, end, fit, node = found[:, np.lexsort((found[3], found[2], -found[1], found[0]))]
        text = readings.text_starts.searchsorted(start, side="right") - 1
        offset = readings.text_starts[text]
        occurrences: list[list[Occurrence]] = [[] for _ in texts]
        columns = (column.tolist() for column in (text, start - offset, end - offset, fit, node))
        for number, begin, stop, closeness, last in zip(*columns, strict=True):
            for term, particle in self._meanings[last]:
                if not particle or self._has_particle(texts[number], stop, particle):
                    occurrence = Occurrence(term, begin, stop, closeness, bool(particle))
                    occurrences[number].append(occurrence)
        return occurrences

    def _has_particle(self, text: str, verb_end: int, particle: str) -> bool:
        clause = text[verb_end : verb_end + 400]
        return particle in clause.lower() and particle_follows(
            particle, self.tokens(clause), self.language
        )

    def tokens(self, text: str) -> list[Token]:
        return self._vocabulary.tokens(text)

    def is_content(self, token: Token) -> bool:
        return token.is_word and not self.language.is_function_word(token.text)

    def words(self, term: int) -> list[TermWord]:
        if term not in self._words:
            tokens = self._term_tokens(self.terms[term])
            self._words[term] = [
                TermWord(self._numbers[word], token, self.is_content(token))
                for word, token in zip(words_of(tokens, self.morphology), tokens, strict=True)
            ]
        return self._words[term]

    def fit(self, token: Token, word: TermWord) -> Fit | None:
        """How a token of a text has a word of a term, if it does."""
        for number, fit, _, _ in self._lexicon.forms(token.text, token.written):
            if number == word.number:
                return fit
        return None
