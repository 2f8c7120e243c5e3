"""Finds every occurrence of some terms in many texts. Choosing among them is a later step."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from termqa.matching.index import Index, index_of
from termqa.matching.lexicon import Fit, Lexicon
from termqa.matching.occurrences import Occurrences
from termqa.matching.particles import makes_another_verb, particle_follows, preposition_end
from termqa.matching.patterns import trimmed, with_stems
from termqa.matching.ranges import Runs
from termqa.matching.trie import Trie
from termqa.matching.vocabulary import Vocabulary
from termqa.words.boundaries import is_reversed, is_whole
from termqa.words.code import Spared
from termqa.words.lemmas import Morphology
from termqa.words.tokens import Token, Tokenizer

# How many characters after a verb are searched for its particle, and before it for an article.
_CLAUSE = 400
_ARTICLE = 20


class TermWord(Struct, frozen=True, gc=False):
    """A word of a term: its number in the matcher, and its token in the bank."""

    number: int
    token: Token
    is_content: bool


class Matcher:
    def __init__(
        self, terms: Sequence[str], morphology: Morphology, index: Index | None = None
    ) -> None:
        self.terms = terms
        self.morphology = morphology
        self.language = morphology.language
        self.index = index = index or index_of(terms, morphology)
        self.spared = Spared(terms)
        self._tokenizer = Tokenizer(self.language, morphology.knows, self.spared)
        # The tokens of a text with no space in it, which is likely to come again.
        self.piece = lru_cache(50_000)(self._tokenizer.afresh)
        self._numbers = {word: number for number, word in enumerate(index.words)}
        self._words: dict[int, list[TermWord]] = {}
        ends = np.array([node for node, _, _ in index.meanings], np.int64)
        self._meanings = Runs(ends, len(index.parents) + 1)
        self._terms = np.array([term for _, term, _ in index.meanings], np.int64)
        self._particles = [particle for _, _, particle in index.meanings]
        self._is_parted = np.array(list(map(bool, self._particles)), bool)
        self._has_namesake, self._is_verb = np.zeros((2, len(terms)), bool)
        self._has_namesake[list(index.namesakes)] = True
        self._is_verb[list(index.verbs)] = True
        self._has_late_particles = self.language.particle_position == "clause end"
        self._before_nouns = {
            *self.language.articles,
            *self.language.function_words - self.language.conjunctions,
            *" ".join(self.language.genders).split(),
        }
        self._trie = Trie(index, self._meanings.lengths > 0)
        self._lexicon = Lexicon(index, morphology)
        self._vocabulary = Vocabulary(self._tokenizer, self._lexicon, self.language)

    def find(self, texts: Sequence[str]) -> Occurrences:
        hits = self._vocabulary.hits(texts)
        found = self._trie.walk(hits)
        row, meaning = self._meanings.of(found[3])
        start, end, fit, _ = found[:, row]
        text = hits.text_starts.searchsorted(start, "right") - 1
        offset = hits.text_starts[text]
        start, end, term = start - offset, end - offset, self._terms[meaning]
        parted = self._is_parted[meaning]
        complete = ~parted
        for i in np.flatnonzero(parted):
            end[i] = self._parted_end(texts[text[i]], end[i], self._particles[meaning[i]])
            complete[i] = end[i] > 0
        # Only an inflected verb can be a noun, but any may have a particle.
        closest = Fit.EXACT if self._has_late_particles else Fit.INFLECTED
        is_verb = self._is_verb[term] & ~parted & (fit >= closest) & (fit < Fit.COMPOUND)
        for i in np.flatnonzero(is_verb):
            complete[i] = self._is_the_verb(texts[text[i]], start[i], end[i], term[i])
        if self.language.unspaced:
            places = zip(text.tolist(), start.tolist(), end.tolist(), strict=True)
            whole = [
                is_whole(texts[row], left, right, self.language) for row, left, right in places
            ]
            complete &= np.array(whole, bool)
        for i in np.flatnonzero(self._have_opposites(texts)[text]):
            complete[i] &= not is_reversed(texts[text[i]], start[i], self.language)
        # Of aids and AIDS, the one that is written as the text has it is the closer fit.
        for i in np.flatnonzero(self._has_namesake[term] & (fit == Fit.EXACT)):
            if texts[text[i]][start[i] : end[i]] in self.index.namesakes[term[i]]:
                fit[i] = Fit.INFLECTED
        columns = np.stack([text, term, start, end, fit, parted])[:, complete]
        return Occurrences(columns, len(texts))

    def _is_the_verb(self, text: str, start: int, end: int, term: int) -> bool:
        """Whether a verb's form is no noun ("la porte"), and no other verb ("stellen … ein")."""
        verb, written = self.index.verbs[term], text[start:end]
        if _may_be_noun(written, verb, self.morphology):
            before = self.tokens(text[max(0, start - _ARTICLE) : start])
            if before and before[-1].text in self._before_nouns:
                return written.endswith(self.language.gerunds.get(before[-1].text, ()))
        if not self._has_late_particles:
            return True
        return not makes_another_verb(verb, self.tokens(text[end : end + _CLAUSE]), self.morphology)

    def _have_opposites(self, texts: Sequence[str]) -> NDArray[np.bool_]:
        """Mark the few texts that have a prefix like non-."""
        marked = np.zeros(len(texts), bool)
        for prefix in self.language.opposite_prefixes:
            marked[[row for row, text in enumerate(texts) if prefix in text]] = True
        return marked

    def _parted_end(self, text: str, verb_end: int, particle: str) -> int:
        """Where a parted verb's occurrence ends, or 0 if the rest of it does not follow."""
        clause = text[verb_end : verb_end + _CLAUSE]
        if particle not in self.language.particles:
            return preposition_end(particle, self.tokens(clause, verb_end))
        if particle not in clause.lower():
            return 0
        return verb_end if particle_follows(particle, self.tokens(clause), self.language) else 0

    def tokens(self, text: str, offset: int = 0) -> list[Token]:
        return self._tokenizer.tokens(text, offset)

    def words(self, term: int) -> list[TermWord]:
        if term not in self._words:
            tokens = trimmed(self.tokens(self.terms[term]), self.language)
            words = with_stems(self.terms[term], tokens, self.morphology)
            self._words[term] = [
                TermWord(self._numbers[word], token, token.is_content(self.language))
                for word, token in zip(words, tokens, strict=True)
            ]
        return self._words[term]

    def words_in(self, token: Token) -> list[int]:
        """The numbers of the terms' words that a token of a text has."""
        return [form[0] for form in self._lexicon.forms(token.text, token.written)]

    def fit(self, token: Token, word: TermWord) -> Fit | None:
        """How a token of a text has a word of a term, if it does."""
        for number, fit, _, _ in self._lexicon.forms(token.text, token.written):
            if number == word.number:
                return fit
        return None


@lru_cache(50_000)
def _may_be_noun(written: str, verb: str, morphology: Morphology) -> bool:
    language = morphology.language
    word = language.fold(written)
    singular = word.removesuffix("s")
    if verb in (word, singular) or not any(map(morphology.is_headword, {word, singular})):
        return False
    if language.nouns_have_capitals:
        return written.istitle()
    # A participle before its noun has an article too.
    return not word.removesuffix("e").endswith(language.participles)
