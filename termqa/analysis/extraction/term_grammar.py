"""Which words and phrases have the grammar of a term, in a language that has no tagger."""

import re
from collections import Counter
from functools import cache

import numpy as np
from msgspec.structs import replace

from termqa.analysis.extraction.corpus import BREAK, Corpus, Phrase
from termqa.analysis.extraction.dictionary_forms import DictionaryForms
from termqa.analysis.extraction.facts import facts_of
from termqa.analysis.extraction.records import Kind
from termqa.analysis.extraction.word_classes import WordClass, stop_words, word_classes
from termqa.matching.ranges import Numbers
from termqa.words.parts_of_speech import fixed_phrases_with, names_an_action
from termqa.words.tokens import is_acronym

NOUN, GRAMMAR = WordClass(1, 0, 0, 0), WordClass(0, 0, 0, 0)
# A noun follows an article in at least this share of its uses, and a verb in no more than that.
_OF_A_NOUN, _OF_A_VERB = 0.3, 0.03


class TermGrammar:
    """Judges words by their likeness to English ones, and by their articles and capitals."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.forms, self._language = corpus, DictionaryForms(corpus), corpus.language
        self._facts, self._stop_words = (
            facts_of(self._language.code),
            stop_words(self._language.code),
        )
        self._classes: dict[str, WordClass] = {}
        self.is_content = cache(self._is_content)

    def learn(self, numbers: list[int]) -> None:
        """Look up the words that recur all at once, which is faster, before they are judged."""
        folded = {self.corpus.folded[number] for number in numbers}
        words = sorted({w.rpartition("-")[2] for w in folded if self.corpus.counts[w] > 1})
        self._classes |= zip(words, word_classes(words, self._language), strict=True)

    def is_link(self, number: int) -> bool:
        return self.corpus.folded[number] in self._facts.links

    def _is_content(self, number: int) -> bool:
        word = self.corpus.folded[number]
        if number == BREAK or (len(word) < 2 and not self._language.unspaced):
            return False
        return not self._is_stop_word(word) or self._is_acronym(number) or self._is_noun(word)

    def _is_stop_word(self, word: str) -> bool:
        language, listed = self._language, self._stop_words
        # A word may be made of them, or have one written on to it: celui-ci, 中的, وفي.
        parts = word if language.unspaced else word.split("-")
        if word in listed or word in self.corpus.elided or listed.issuperset(parts):
            return True
        if self._facts.stop_pattern and re.fullmatch(self._facts.stop_pattern, word):
            return True
        if word[0] in language.prefixes and word[1:] in listed:
            return not self.corpus.morphology.is_headword(word)
        return self._is_form_of_stop_word(word)

    def _is_form_of_stop_word(self, word: str) -> bool:
        return bool(self._facts.stop_words) and self.forms.lemma(word) in self._facts.stop_words

    def _is_noun(self, word: str) -> bool:
        """Whether the job shows that a stop word is a noun: la valeur, die Suche."""
        if len(word) < 3 or self.corpus.after_articles(word) < _OF_A_NOUN:
            return False
        if self._language.nouns_have_capitals:
            return self.corpus.spelling(word)[0].isupper()
        return self._likeness(word).noun > 0.6

    def places_in_idioms(self, words: list[int]) -> Numbers:
        """Find where some words are no terms, as in "for instance" and "in order to"."""
        corpus, found = self.corpus, [np.zeros(0, int)]
        for number in words:
            for own, idiom in fixed_phrases_with(corpus.folded[number], self._language.code):
                places = corpus.places_of(number)
                for at, word in enumerate(idiom):
                    there = corpus.numbers.take(places + at - own, mode="clip")
                    places = places[np.isin(there, corpus.numbers_of(word))]
                found.append(places)
        return np.unique(np.concatenate(found))

    def key(self, number: int) -> str:
        """What a word has in common with its other forms. It has capitals if they set it apart."""
        if self._is_acronym(number):
            return self.corpus.written[number].removesuffix("s")
        return self._lemma(number)

    def _lemma(self, number: int) -> str:
        word = self.corpus.folded[number]
        lemma = self.forms.lemma(word)
        is_verb = self.corpus.counts[word] > 1 and self.class_of(number).verb > 0.5
        return self.forms.infinitive(lemma) if is_verb and not self.forms.is_noun(lemma) else lemma

    def key_in_phrase(self, number: int) -> str:
        word = self.corpus.folded[number]
        return word if self.is_link(number) else self.forms.lemma(word)

    def written(self, number: int) -> str:
        """Write a word in its dictionary form."""
        key = self.key(number)
        return key if key != key.lower() else self.forms.written(key, self.corpus.folded[number])

    def _likeness(self, word: str) -> WordClass:
        if (last := word.rpartition("-")[2]) not in self._classes:
            [self._classes[last]] = word_classes([last], self._language)
        return self._classes[last]

    def class_of(self, number: int) -> WordClass:
        """What a word mostly is in this job."""
        corpus, word = self.corpus, self.corpus.folded[number]
        found = self._likeness(word)
        as_noun = replace(NOUN, general=found.general)
        if self._language.nouns_have_capitals:
            if not self.is_content(number):
                return GRAMMAR
            if corpus.spelling(word)[0].isupper():
                return as_noun
            verb = found.verb + found.noun * corpus.morphology.is_verb(self.forms.lemma(word))
            return replace(found, noun=0, verb=verb, adjective=1 - found.grammar - verb)
        if "-" in word:
            # Such a word is made for its subject, whatever its parts are.
            return replace(found, adjective=found.adjective + found.grammar, general=0)
        if self._is_acronym(number):
            return NOUN
        if not self._facts.noun_first:
            return as_noun if names_an_action(word, corpus.morphology) else found
        if self._language.articles and corpus.counts[word] > 4:
            share = corpus.after_articles(word)
            if share > _OF_A_NOUN and found.adjective < 0.5:
                return as_noun
            if share < _OF_A_VERB and self.forms.is_verb_form(word):
                return replace(found, noun=0, verb=found.verb + found.noun)
        return found

    def of_word(self, uses: Counter[Phrase], places: Numbers) -> tuple[Kind | None, float]:
        """Tell the kind of term that a word is, if any, and its share as a general word."""
        classes = [self.class_of(number) for (number,) in uses]
        shares = [(found.noun, found.verb, found.adjective, found.general) for found in classes]
        mean = WordClass(*np.average(shares, axis=0, weights=list(uses.values())).tolist())
        if self._is_name(uses.most_common(1)[0][0][0]):
            return "name", mean.general
        if mean.grammar > 0.5:
            return None, mean.general
        used = self._as_used(mean, uses, places)
        # Where a word is often a noun, that is the term.
        kinds: dict[Kind, float] = {
            "noun": 1.5 * used.noun,
            "verb": used.verb,
            "adjective": used.adjective,
        }
        return max(kinds, key=kinds.__getitem__), mean.general

    def _as_used(self, usual: WordClass, uses: Counter[Phrase], places: Numbers) -> WordClass:
        """Correct a word's class by its sentences, which takes a tagger."""
        return usual

    def is_used_as(self, kind: Kind, place: int) -> bool:
        """Whether a word may be of a kind at a place. Only a tagger can tell that it is not."""
        return True

    def is_uncommon(self, number: int) -> bool:
        """Whether a word is known to be no everyday one."""
        return False

    def of_phrase(self, phrase: Phrase, places: Numbers) -> tuple[Kind | None, float]:
        """Tell whether some words are a noun phrase, and how general the most general one is."""
        words = [number for number in phrase if not self.is_link(number)]
        classes = list(map(self.class_of, words))
        general = max(found.general for found in classes)
        if any(found.grammar > 0.6 for found in classes) or not self._is_noun_phrase(
            phrase, places
        ):
            return None, general
        return "name" if all(map(self._is_name, words)) else "noun", general

    def _is_noun_phrase(self, phrase: Phrase, places: Numbers) -> bool:
        corpus, facts = self.corpus, self._facts
        if facts.marks_objects:
            return True
        words = [(corpus.folded[n], self.class_of(n)) for n in phrase if not self.is_link(n)]
        if self._language.nouns_have_capitals:
            # Two nouns in a row would be one word, unless they are foreign and seldom apart.
            nouns = sum(found.noun == 1 and corpus.morphology.knows(word) for word, found in words)
            if nouns > 1 and len(places) < 0.6 * min(corpus.counts[word] for word, _ in words):
                return False
        head = 0 if facts.noun_first else len(words) - 1
        for at, (word, found) in enumerate(words):
            is_noun = found.noun > 0.4 or (not at and self._after_articles(places) > _OF_A_NOUN)
            is_verb = found.verb > 0.5 and not (is_noun or word.endswith(facts.participles))
            is_inflected = facts.plain_modifiers and self.forms.lemma(word) != word
            if is_verb or (not is_noun if at == head else is_inflected):
                return False
        return True

    def _after_articles(self, places: Numbers) -> float:
        return float(self.corpus.is_article[self.corpus.numbers[places - 1]].mean())

    def _is_name(self, number: int) -> bool:
        corpus, word = self.corpus, self.corpus.folded[number]
        spelling = corpus.spelling(word)
        if self._is_acronym(number) or spelling[1:] != spelling[1:].lower():
            return "-" not in word or not self._language.nouns_have_capitals
        is_common = corpus.morphology.knows(word) and not corpus.morphology.is_name(word)
        return spelling[0].isupper() and not (is_common or self._language.nouns_have_capitals)

    def _is_acronym(self, number: int) -> bool:
        """Whether a word has capitals that are neither for emphasis nor a heading's: WHO, HEAD."""
        corpus = self.corpus
        return is_acronym(corpus.written[number]) and corpus.is_usual_in_sentences(number)
