"""What the words around a noun are to it, as far as that shows without parsing the sentence."""

from collections.abc import Iterator

from termqa.suggesting.rewording.groups import (
    Group,
    fitting,
    noun_readings,
)
from termqa.suggesting.rewording.sentence import Sentence
from termqa.words.paradigm_rows import Features
from termqa.words.paradigms import Paradigms


class Surroundings:
    """The sentence around a noun's `group`, whose features change from `old` to `new`."""

    def __init__(
        self, sentence: Sentence, group: Group, old: Features, new: Features, words: Paradigms
    ) -> None:
        self._sentence, self._group, self._words = sentence, group, words
        self._rules, self._old, self._new = words.rules, old, new

    def _has_own_noun(self, place: int) -> bool:
        """Whether an adjective belongs to the noun after it."""
        following, words = self._sentence.after(place), self._words
        if not following or words.is_closed(following) or not words.is_noun(following):
            return False
        if self._rules.adjectives_follow and self._is_finite(place + 1) and self._is_subject():
            # That noun is rather the verb: le robinet principal contrôle le débit.
            return False
        word = self._sentence.words[place].text
        paradigms = words.adjectives(word)
        if self._rules.adjectives_follow:
            paradigms = [p for p in paradigms if p.lemma in self._rules.early_adjectives]
        return any(fitting(word, paradigms, r, words) for r in noun_readings(following, words))

    def _is_finite(self, place: int) -> bool:
        word = self._sentence.words[place].text
        slots = (slot for verb in self._words.verbs(word) for slot in verb.slots_of(word))
        return "s" in self._old and frozenset(["third"]) in slots

    def _is_verbal(self, place: int) -> bool:
        """Whether a word is a present participle that does not agree: contenant un fichier."""
        word, words = self._sentence.words[place].text, self._words
        if not self._rules.adjectives_follow or all(
            "past" in s for _, s in words.participles(word)
        ):
            return False
        following = self._sentence.after(place)
        has_object = following in words.determiners and following not in self._rules.prepositions
        return has_object or (bool(following) and not words.is_adjective(word))

    def _nouns_before(self, place: int) -> Iterator[int]:
        """The nouns of a chain of complements that ends before a place, the nearest first."""
        sentence, words = self._sentence, self._words
        while word := sentence.before(place):
            place -= 1
            if word in self._rules.complement_markers or words.is_adverb(word):
                continue
            if word in words.determiners:
                if sentence.before(place) not in self._rules.complement_markers:
                    return
            elif words.is_small(word) or word in self._rules.copulas:
                return
            elif (
                words.is_noun(word)
                or words.is_small(sentence.before(place))
                or place in self._group.places
            ):
                yield place

    def _agrees_with(self, place: int, noun: int) -> bool:
        words, sentence = self._words, self._sentence
        word, readings = sentence.words[place].text, noun_readings(sentence.words[noun].text, words)
        return any(fitting(word, words.predicates(word), r, words) for r in readings)

    def _is_determiner(self, place: int) -> bool:
        """Whether a word that may be a pronoun belongs to a noun after it."""
        sentence, words = self._sentence, self._words
        word = sentence.words[place].text
        if word not in words.determiners:
            return False
        while (following := sentence.after(place)) and not words.is_small(following):
            place += 1
            is_capital = sentence.words[place].written[0].isupper()
            if words.language.nouns_have_capitals and not is_capital:
                if not words.adjectives(following):
                    return False
                continue
            if following in self._rules.adverbs and self._rules.adjectives_follow:
                return False
            if following in words.pronouns or following in self._rules.copulas:
                return False
            if words.language.nouns_have_capitals:
                readings = noun_readings(following, words)
                return any(fitting(word, words.determiners[word], r, words) for r in readings)
            is_nominal = words.may_be_noun(following) or words.adjectives(following)
            return bool(is_nominal) or not words.knows(following)
        return bool(following) and following in words.determiners and self._rules.adjectives_follow

    def _is_subject(self) -> bool:
        sentence, start = self._sentence, self._group.start
        if len(self._rules.cases) > 1:
            return self._rules.cases[0] in self._old
        if sentence.words[start].text in self._rules.prepositions:
            return sentence.starts_sentence(start) and "p" in self._old
        return sentence.before(start) in ("", *self._rules.openers) and self._group.has_determiner
