"""Which words and phrases of a source have the grammar of a term, and of what kind."""

from bisect import bisect
from collections import Counter
from functools import cache
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from termqa.analysis.extraction.corpus import BREAK, Corpus, spread_out
from termqa.analysis.extraction.dictionary_forms import DictionaryForms, Phrase
from termqa.analysis.extraction.facts import facts_of
from termqa.analysis.extraction.records import Kind
from termqa.analysis.extraction.word_classes import WordClass, stop_words, word_classes
from termqa.matching.ranges import Numbers
from termqa.words.parts_of_speech import fixed_phrases_with, names_an_action
from termqa.words.tagger import LANGUAGE, Odds, tagger
from termqa.words.tokens import Tokenizer, is_acronym

# How many uses of a word, and of a phrase, the tagger reads.
_TAGGED, _TAGGED_PHRASES = 8, 4
_TAGGER_REACH = 4
_NOUN, _GRAMMAR = WordClass(1, 0, 0, 0), WordClass(0, 0, 0, 0)


class TermGrammar:
    """Judges the words of a corpus by their numbers. Those that occur once are seldom asked for."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.forms, self._language = corpus, DictionaryForms(corpus), corpus.language
        self._facts, self._has_tagger = (
            facts_of(corpus.language.code),
            corpus.language.code == LANGUAGE,
        )
        self._stop_words = stop_words(corpus.language.code)
        self._tokens = Tokenizer(corpus.language, corpus.morphology.knows).tokens
        self._classes: dict[str, WordClass] = {}
        # The words that the tagger has found to be nouns, or verbs, in each use that it read.
        self._of_one_class = set[int]()
        self._order = np.argsort(corpus.numbers, kind="stable")
        self._starts = np.bincount(corpus.numbers + 1, minlength=len(corpus.written) + 1).cumsum()
        self.is_content = cache(self._is_content)
        self._is_action = cache(self._is_used_as_a_noun)

    def is_link(self, number: int) -> bool:
        return self.corpus.folded[number] in self._facts.links

    def _is_content(self, number: int) -> bool:
        word = self.corpus.folded[number]
        if number == BREAK or (len(word) < 2 and not self._language.unspaced):
            return False
        # Grammar with a hyphen or an apostrophe: celui-ci, don't.
        is_grammar = self._is_stop_word(word)
        is_negation = word.rpartition("'")[2] in self._language.negations
        return not (is_grammar or is_negation) or self._is_acronym(number) or self._is_noun(word)

    def _is_stop_word(self, word: str) -> bool:
        language, stop_words = self._language, self._stop_words
        if word in self.corpus.elided or (not self._has_tagger and self._is_auxiliary(word)):
            return True
        if word in stop_words or stop_words.issuperset(
            word if language.unspaced else word.split("-")
        ):
            return True
        is_prefixed = word[0] in language.prefixes and word[1:] in stop_words
        return is_prefixed and not self.corpus.morphology.is_headword(word)

    def _is_auxiliary(self, word: str) -> bool:
        return bool(self._facts.stop_words) and self.forms.lemma(word) in self._facts.stop_words

    def _is_noun(self, word: str) -> bool:
        """Whether the job shows that a stop word is a noun: la valeur, die Suche."""
        corpus = self.corpus
        if self._has_tagger or len(word) < 3 or corpus.after_articles(word) < 0.25:
            return False
        if self._language.nouns_have_capitals:
            return corpus.spelling(word)[0].isupper()
        return word_classes([word], self._language)[0].noun > 0.6

    def key(self, number: int) -> str:
        """What a word has in common with its other forms. A participle may be a word of its own."""
        word = self.corpus.folded[number]
        if self._is_acronym(number):
            return self.corpus.written[number].removesuffix("s")
        if self._is_plural_name(number):
            return self.corpus.written[number]
        lemma = self.forms.lemma(word)
        if not self._has_tagger:
            is_verb = self.corpus.counts[word] > 1 and self.class_of(number).verb > 0.5
            is_verb &= not self.forms.is_noun(lemma)
            return self.forms.infinitive(lemma) if is_verb else lemma
        if not lemma.endswith(self._facts.participles):
            if tagger().classes.get(word) == "V" and word == lemma:
                # An irregular form that is a rare word too: found.
                return self._commonest_lemma(word)
            is_plural = (
                tagger().classes.get(lemma) in ("Ns", "NVs") and lemma[:-1] in self.corpus.counts
            )
            if is_plural and tagger().classes.get(lemma[:-1], "").startswith("N"):
                return lemma[:-1]
            return word if word.endswith("ing") and self._is_action(word) else lemma
        if lemma != word or self._is_action(word) or "-" in word:
            return lemma
        return self._commonest_lemma(word)

    def _commonest_lemma(self, word: str) -> str:
        counts, morphology = self.corpus.counts, self.corpus.morphology
        lemmas = (w for w in morphology.lemmas(word).likely - {word} if w in counts)
        return max(
            sorted(filter(morphology.is_headword, lemmas)), key=counts.__getitem__, default=word
        )

    def written(self, uses: Counter[Phrase]) -> str:
        """Write a word in its dictionary form."""
        [usual] = uses.most_common(1)[0][0]
        key = self.key(usual)
        return key if key != key.lower() else self.forms.written(key, self.corpus.folded[usual])

    def key_in_phrase(self, number: int) -> str:
        word = self.corpus.folded[number]
        is_own = self.is_link(number) or (self._has_tagger and word.endswith(("ed", "ing")))
        return word if is_own else self.forms.lemma(word)

    def places_in_idioms(self, words: list[int]) -> Numbers:
        """Find where some words are no terms, as in "for instance" and "in order to"."""
        corpus, found = self.corpus, [np.zeros(0, int)]
        for number in words:
            for own, idiom in fixed_phrases_with(corpus.folded[number], self._language.code):
                places = self._places_of(number)
                for at, word in enumerate(idiom):
                    there = corpus.numbers.take(places + at - own, mode="clip")
                    places = places[np.isin(there, corpus.numbers_of(word))]
                found.append(places)
        return np.unique(np.concatenate(found))

    def _places_of(self, number: int) -> Numbers:
        return self._order[self._starts[number] : self._starts[number + 1]]

    def learn(self, numbers: list[int]) -> None:
        """Look up the words that recur all at once, which is faster, before they are judged."""
        folded = {self.corpus.folded[number] for number in numbers}
        words = sorted({w.rpartition("-")[2] for w in folded if self.corpus.counts[w] > 1})
        self._classes |= zip(words, word_classes(words, self._language), strict=True)

    def of_word(self, uses: Counter[Phrase], places: Numbers) -> tuple[Kind | None, float]:
        """Tell the kind of term that a word is, if any, and its share as a general word."""
        classes = [(self.class_of(n), count / uses.total()) for (n,), count in uses.items()]
        noun, verb, adjective, general = (
            sum(getattr(found, name) * share for found, share in classes)
            for name in ("noun", "verb", "adjective", "general")
        )
        usual = uses.most_common(1)[0][0][0]
        if self._is_name(usual) or self._is_plural_name(usual):
            return "name", general * self._has_tagger
        if noun + verb + adjective < 0.5:
            return None, general
        if self._has_tagger and (max(noun, adjective) < 0.95 or self.is_uncommon(usual)):
            odds = [self._odds(place) for place in spread_out(places, _TAGGED)]
            noun, verb = fmean(o.noun for o in odds), fmean(o.verb for o in odds)
            adjective = 1 - noun - verb
            if min(o.noun for o in odds) > 0.5 or min(o.verb for o in odds) > 0.5:
                self._of_one_class.update(number for (number,) in uses)
            if sum(found.adjective * share for found, share in classes) > 0.6:
                noun /= 2
        # Where a word is often a noun, that is the term.
        shares: dict[Kind, float] = {"noun": 1.5 * noun, "verb": verb, "adjective": adjective}
        return max(shares, key=shares.__getitem__), general

    def of_phrase(self, phrase: Phrase, places: Numbers) -> tuple[Kind | None, float]:
        """Tell whether some words are a noun phrase, and how general the most general one is."""
        content = [(at, n) for at, n in enumerate(phrase) if not self.is_link(n)]
        classes = [self.class_of(n) for _, n in content]
        general = max(found.general for found in classes)
        if any(found.grammar > 0.6 for found in classes):
            return None, general
        if self._has_tagger:
            is_phrase = self._is_english_phrase(phrase, places)
        else:
            is_phrase = self._is_other_phrase([n for _, n in content], classes, places)
        is_name = all(self._is_name(n) for _, n in content)
        return ("name" if is_name else "noun") if is_phrase else None, general

    def _is_english_phrase(self, phrase: Phrase, places: Numbers) -> bool:
        sample = spread_out(places, _TAGGED_PHRASES)
        for at, number in enumerate(phrase):
            found = self.class_of(number)
            is_head = at + 1 == len(phrase) or self.is_link(phrase[at + 1])
            if self.is_link(number) or (found.noun == 1 and not self.is_uncommon(number)):
                continue
            if self._is_name(number) or (found.adjective > 0.5 and not is_head):
                continue
            word = self.corpus.folded[number]
            if is_head and (found.adjective > 0.9 or word.endswith("ed")) and not found.noun:
                return False
            is_doubtful = found.noun < 0.6 or word.endswith("ing") or self.is_uncommon(number)
            if at + 1 == len(phrase) and is_doubtful and self._go_on(places + at) > 0.7:
                return False
            odds = [self._odds(place + at) for place in sample]
            if is_head and fmean(o.noun for o in odds) < 0.5:
                return False
            # After an article, a verb's form is an adjective: the working tree.
            is_modifier = not at and self._after_articles(places) >= 0.2
            is_modifier |= word.endswith("ed") and 2 * len(places) > self.corpus.counts[word] > 5
            if not is_head and not is_modifier and fmean(o.verb for o in odds) > 0.4:
                return False
        return True

    def _is_other_phrase(self, words: list[int], classes: list[WordClass], places: Numbers) -> bool:
        head = 0 if self._facts.noun_first else len(words) - 1
        if self._language.nouns_have_capitals:
            # Two nouns in a row would be one word, unless they are foreign.
            knows, folded = self.corpus.morphology.knows, self.corpus.folded
            nouns = [n for n, found in zip(words, classes, strict=True) if found.noun == 1]
            if sum(knows(folded[n]) for n in nouns) > 1 and self._alone(words, places) < 0.6:
                return False
        for at, (number, found) in enumerate(zip(words, classes, strict=True)):
            word = self.corpus.folded[number]
            is_noun = found.noun > 0.4 or (not at and self._after_articles(places) > 0.3)
            is_participle = word.endswith(self._facts.participles)
            if self._facts.plain_modifiers and at != head and self.forms.lemma(word) != word:
                return False
            if (at == head and not is_noun) or (
                found.verb > 0.5 and not (is_noun or is_participle)
            ):
                return False
        return True

    def _go_on(self, places: Numbers) -> float:
        """The share of some places that a content word follows."""
        return fmean(map(self.is_content, self.corpus.numbers[places + 1].tolist()))

    def is_used_as(self, kind: Kind, place: int, size: int) -> bool:
        """Whether a term may be of its kind at a place, and is not a noun's verb or the reverse."""
        if not self._has_tagger or size > 1 or kind not in ("noun", "verb"):
            return True
        if (number := int(self.corpus.numbers[place])) in self._of_one_class:
            return True
        found = self.class_of(number)
        if max(found.noun, found.verb) == 1 and (found.noun == 1) == (kind == "noun"):
            return True
        odds = self._odds(place)
        return (odds.noun if kind == "noun" else odds.verb) > 0.4

    def _alone(self, words: list[int], places: Numbers) -> float:
        """The share of its rarest word's uses that a phrase has."""
        return len(places) / min(self.corpus.counts[self.corpus.folded[n]] for n in words)

    def class_of(self, number: int) -> WordClass:
        word = self.corpus.folded[number]
        if (last := word.rpartition("-")[2]) not in self._classes:
            [self._classes[last]] = word_classes([last], self._language)
        found = self._classes[last]
        if self._language.nouns_have_capitals:
            if not self.is_content(number):
                return _GRAMMAR
            if self.corpus.spelling(word)[0].isupper():
                return replace(_NOUN, general=found.general)
            is_verb = self.corpus.morphology.is_verb(self.forms.lemma(word))
            verb = found.verb + found.noun * is_verb
            return replace(found, noun=0, verb=verb, adjective=1 - found.grammar - verb)
        if "-" in word:
            # Such a word is made for its subject, whatever its parts are.
            return replace(found, adjective=found.adjective + found.grammar, general=0)
        if self._is_acronym(number):
            return _NOUN
        if not self._facts.noun_first and names_an_action(word, self.corpus.morphology):
            return replace(_NOUN, general=found.general)
        if self._has_tagger and self.is_uncommon(number):
            return (
                _GRAMMAR
                if word.endswith("ly") and found.noun < 0.5
                else replace(found, noun=found.noun + found.grammar, general=0)
            )
        if self._facts.noun_first and self._language.articles and self.corpus.counts[word] > 4:
            # Articles say more than a likeness to English does.
            share = self.corpus.after_articles(word)
            if share > 0.3 and found.adjective < 0.5:
                return replace(_NOUN, general=found.general)
            if share < 0.03 and self.forms.is_verb_form(word):
                return replace(found, noun=0, verb=found.verb + found.noun)
        return found

    def is_uncommon(self, number: int) -> bool:
        """Whether it is English, and not among the ten thousand words that the tagger knows."""
        return self._has_tagger and self.corpus.folded[number] not in tagger().classes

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

    def _is_plural_name(self, number: int) -> bool:
        """Whether a word has a capital that its singular lacks: Windows."""
        corpus, written = self.corpus, self.corpus.written[number]
        word = corpus.folded[number]
        if not (self._has_tagger and written.istitle() and word.endswith("s")):
            return False
        is_common = corpus.counts[word[:-1]] > 2 and corpus.spelling(word[:-1]).islower()
        return is_common and corpus.spelling(word) == written

    def _after_articles(self, places: Numbers) -> float:
        return float(self.corpus.is_article[self.corpus.numbers[places - 1]].mean())

    def _is_used_as_a_noun(self, word: str) -> bool:
        """Whether an English participle is a term by itself, as "encoding" is."""
        corpus = self.corpus
        if corpus.counts[word] < 2 or corpus.counts[word + "s"]:
            return bool(corpus.counts[word + "s"])
        if word.endswith("ed"):
            return tagger().classes.get(word, "").startswith("J")
        places = np.concatenate(list(map(self._places_of, corpus.numbers_of(word))))
        return fmean(self._odds(place).noun for place in spread_out(places, _TAGGED)) > 0.4

    def _odds(self, place: int) -> Odds:
        """Ask the tagger, which reads only the few words to each side."""
        text, end = self.corpus.around(place, _TAGGER_REACH)
        tokens = self._tokens(text)
        last = bisect(tokens, end - 1, key=lambda token: token.start) - 1
        return tagger().odds(text, tokens, last) if last >= 0 else Odds(0, 0)
