"""The grammar of terms in English, where any word may be a verb and a tagger tells which are."""

from bisect import bisect
from collections import Counter
from functools import cache
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from termqa.analysis.extraction.corpus import Corpus, Phrase, spread_out
from termqa.analysis.extraction.records import Kind
from termqa.analysis.extraction.term_grammar import GRAMMAR, TermGrammar
from termqa.analysis.extraction.word_classes import WordClass
from termqa.matching.ranges import Numbers
from termqa.words.tagger import LANGUAGE, Odds, tagger
from termqa.words.tokens import Tokenizer

# How many uses of a word, and of a phrase, the tagger reads, and how many words to each side.
_TAGGED, _TAGGED_PHRASES, _REACH = 8, 4, 4
# The tagger's odds at which a word may well be a noun, or a verb.
_LIKELY = 0.4


def grammar_of(corpus: Corpus) -> TermGrammar:
    return (EnglishGrammar if corpus.language.code == LANGUAGE else TermGrammar)(corpus)


class EnglishGrammar(TermGrammar):
    def __init__(self, corpus: Corpus) -> None:
        super().__init__(corpus)
        self._tokens = Tokenizer(corpus.language, corpus.morphology.knows).tokens
        # For each common word, a letter for each part of speech that it often is.
        self._letters = tagger().classes
        # The words that were nouns, or were verbs, in each use that the tagger read.
        self._of_one_class = set[int]()
        self._stands_by_itself = cache(self._is_term_by_itself)

    def _is_form_of_stop_word(self, word: str) -> bool:
        return word.rpartition("'")[2] in self._language.negations

    def _is_noun(self, word: str) -> bool:
        return False

    def is_uncommon(self, number: int) -> bool:
        return self.corpus.folded[number] not in self._letters

    def _is_name(self, number: int) -> bool:
        return super()._is_name(number) or self._is_plural_name(number)

    def _is_plural_name(self, number: int) -> bool:
        """Whether a word has a capital that its singular lacks: Windows."""
        corpus, written, word = self.corpus, self.corpus.written[number], self.corpus.folded[number]
        if not (written.istitle() and word.endswith("s")):
            return False
        is_common = corpus.counts[word[:-1]] > 2 and corpus.spelling(word[:-1]).islower()
        return is_common and corpus.spelling(word) == written

    def _lemma(self, number: int) -> str:
        """A participle may be a word of its own, and the dictionary lists some forms as such."""
        if self._is_plural_name(number):
            return self.corpus.written[number]
        word, letters = self.corpus.folded[number], self._letters
        lemma = self.forms.lemma(word)
        if lemma.endswith(self._facts.participles):
            is_own = lemma != word or "-" in word or self._stands_by_itself(word)
            return lemma if is_own else self._commonest_lemma(word)
        if word == lemma and letters.get(word) == "V":
            return self._commonest_lemma(word)
        is_plural = letters.get(lemma) in ("Ns", "NVs") and lemma[:-1] in self.corpus.counts
        if is_plural and letters.get(lemma[:-1], "").startswith("N"):
            return lemma[:-1]
        return word if word.endswith("ing") and self._stands_by_itself(word) else lemma

    def _commonest_lemma(self, word: str) -> str:
        counts, morphology = self.corpus.counts, self.corpus.morphology
        others = sorted(morphology.lemmas(word).likely - {word})
        lemmas = (lemma for lemma in others if lemma in counts and morphology.is_headword(lemma))
        return max(lemmas, key=counts.__getitem__, default=word)

    def _is_term_by_itself(self, participle: str) -> bool:
        """Whether it is used as a noun or an adjective, as "encoding" is."""
        corpus = self.corpus
        if corpus.counts[participle] < 2 or corpus.counts[participle + "s"]:
            return bool(corpus.counts[participle + "s"])
        if participle.endswith("ed"):
            return self._letters.get(participle, "").startswith("J")
        places = np.concatenate(list(map(corpus.places_of, corpus.numbers_of(participle))))
        return fmean(self._odds(place).noun for place in spread_out(places, _TAGGED)) > _LIKELY

    def key_in_phrase(self, number: int) -> str:
        word = self.corpus.folded[number]
        return word if word.endswith(self._facts.participles) else super().key_in_phrase(number)

    def class_of(self, number: int) -> WordClass:
        found, word = super().class_of(number), self.corpus.folded[number]
        if not self.is_uncommon(number):
            return found
        # Every word of grammar is a common one, but for adverbs.
        is_adverb = word.endswith("ly") and found.noun < 0.5
        return GRAMMAR if is_adverb else replace(found, noun=found.noun + found.grammar, general=0)

    def _as_used(self, usual: WordClass, uses: Counter[Phrase], places: Numbers) -> WordClass:
        numbers = [number for (number,) in uses]
        if max(usual.noun, usual.adjective) >= 0.95 and not any(map(self.is_uncommon, numbers)):
            return usual
        odds = [self._odds(place) for place in spread_out(places, _TAGGED)]
        if min(o.noun for o in odds) > 0.5 or min(o.verb for o in odds) > 0.5:
            self._of_one_class.update(numbers)
        noun, verb = fmean(o.noun for o in odds), fmean(o.verb for o in odds)
        # The tagger readily takes an adjective for a noun.
        return WordClass(noun / (1 + (usual.adjective > 0.6)), verb, 1 - noun - verb, usual.general)

    def is_used_as(self, kind: Kind, place: int) -> bool:
        number = int(self.corpus.numbers[place])
        if kind not in ("noun", "verb") or number in self._of_one_class:
            return True
        is_always = getattr(self.class_of(number), kind) == 1
        return bool(is_always or getattr(self._odds(place), kind) > _LIKELY)

    def _is_noun_phrase(self, phrase: Phrase, places: Numbers) -> bool:
        for at, number in enumerate(phrase):
            is_plain_noun = self.class_of(number).noun == 1 and not self.is_uncommon(number)
            if is_plain_noun or self.is_link(number) or self._is_name(number):
                continue
            is_head = at + 1 == len(phrase) or self.is_link(phrase[at + 1])
            if not (
                self._is_head(number, places + at)
                if is_head
                else self._is_modifier(number, places + at)
            ):
                return False
        return True

    def _is_head(self, number: int, places: Numbers) -> bool:
        """Whether a word is the noun of a phrase in some places."""
        found, word = self.class_of(number), self.corpus.folded[number]
        if (found.adjective > 0.9 or word.endswith("ed")) and not found.noun:
            return False
        # If it may be a modifier, and a word mostly follows, the phrase is cut short.
        is_doubtful = found.noun < 0.6 or word.endswith("ing") or self.is_uncommon(number)
        if (
            is_doubtful
            and fmean(map(self.is_content, self.corpus.numbers[places + 1].tolist())) > 0.7
        ):
            return False
        return fmean(self._odds(place).noun for place in spread_out(places, _TAGGED_PHRASES)) >= 0.5

    def _is_modifier(self, number: int, places: Numbers) -> bool:
        """Whether a word before a noun describes it, and is no verb with that for its object."""
        word = self.corpus.folded[number]
        # A verb's form does so after an article, or if it has little other use: the working tree.
        is_bound = word.endswith("ed") and 2 * len(places) > self.corpus.counts[word] > 5
        if is_bound or self.class_of(number).adjective > 0.5 or self._after_articles(places) >= 0.2:
            return True
        return fmean(self._odds(at).verb for at in spread_out(places, _TAGGED_PHRASES)) <= _LIKELY

    def _odds(self, place: int) -> Odds:
        text, end = self.corpus.around(place, _REACH)
        tokens = self._tokens(text)
        last = bisect(tokens, end - 1, key=lambda token: token.start) - 1
        return tagger().odds(text, tokens, last) if last >= 0 else Odds(0, 0)
