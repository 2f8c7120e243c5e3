"""Finds words that were left as they are, and yet may have to agree with a new noun."""

from collections.abc import Container, Sequence

from termqa.suggesting.rewording.groups import (
    NUMBERS,
    fitting,
)
from termqa.suggesting.rewording.surroundings import Surroundings
from termqa.words.language import without_accents
from termqa.words.paradigm_rows import Paradigm

# How many words before a group may still belong to it.
_NEAR = 3


class LooseEnds(Surroundings):
    def doubt(self, settled: Container[int]) -> str:
        """Say which word may not agree, of those that are not at `settled` places."""
        if self._old & NUMBERS != self._new & NUMBERS and self._is_subject() and self._has_verb():
            return "the term has another number, which its verb may need too"
        tests = self._is_pronoun, self._may_be_a_modifier
        last = self._may_describe if self._rules.predicates_agree else self._is_a_far_article
        for place, word in enumerate(self._sentence.words):
            if place not in settled and any(test(place) for test in (*tests, last)):
                return f"“{word.written}” may have to agree with the term"
        return ""

    def _has_verb(self) -> bool:
        rest = self._sentence.words[self._group.places.stop :]
        return any(w.text in self._rules.copulas or self._words.verbs(w.text) for w in rest)

    def _differs(self, word: str, paradigms: Sequence[Paradigm], in_any_case: bool = False) -> bool:
        """Whether a word agrees with the old noun, and not with the new one."""
        cases, words = self._rules.cases, self._words
        for case in cases if in_any_case else self._old & {*cases}:
            old, new = (features - {*cases} | {case} for features in (self._old, self._new))
            if fitting(word, paradigms, old, words) and not fitting(word, paradigms, new, words):
                return True
        return False

    def _is_pronoun(self, place: int) -> bool:
        """Whether a word may stand for the noun. It may come just before: l'un des champs."""
        sentence, words = self._sentence, self._words
        word = sentence.words[place]
        is_partitive = place >= self._group.start - _NEAR - 1 and words.is_small(
            sentence.after(place)
        )
        is_partitive |= (
            place == self._group.start - 2 and sentence.after(place) in self._rules.copulas
        )
        if place < self._group.start and not is_partitive:
            return False
        if word.written.istitle() and not sentence.starts_sentence(place):
            return False
        may_relate = word.gap.strip() == "," or sentence.before(place) in self._rules.prepositions
        if may_relate and self._differs(word.text, words.relatives.get(word.text, []), True):
            return place > self._group.start and not self._is_determiner(place)
        for part in (*word.text.split("-"), *self._attached_pronouns(word.text)):
            paradigms = [*words.pronouns.get(part, [])]
            if len(self._rules.cases) == 1:
                paradigms += words.relatives.get(part, []) if place > self._group.start else []
            if self._differs(part, paradigms, True):
                if part.startswith(self._rules.possessives):
                    return place > self._group.start
                return not self._is_determiner(place) or (
                    place < self._group.start and sentence.after(place) in self._rules.prepositions
                )
        return False

    def _attached_pronouns(self, word: str) -> list[str]:
        """What may be a pronoun at the end of a verb: chiudilo, guardarla."""
        words = self._words
        if not self._rules.before_pronouns or words.is_noun(word) or words.adjectives(word):
            return []
        stems = {
            p: without_accents(word.removesuffix(p))
            for p in self._rules.attached_pronouns
            if len(p) > 1 and word.endswith(p)
        }
        return [p for p, stem in stems.items() if any(map(words.verbs, (stem, f"{stem}e")))]

    def _may_be_a_modifier(self, place: int) -> bool:
        """Whether a word just before a group with no determiner may belong to it."""
        sentence, words, start = self._sentence, self._words, self._group.start
        between = sentence.words[place + 1 : start]
        if self._group.has_determiner or place not in sentence.group_from(start, -1)[:_NEAR]:
            return False
        if any(words.is_small(w.text) and w.text not in self._rules.conjunctions for w in between):
            return False
        word = sentence.words[place].text
        if word in words.determiners:
            is_claimed = any(
                words.is_noun(w.text) and not words.adjectives(w.text) for w in between
            )
            return not is_claimed and self._differs(word, words.determiners[word])
        follows_noun = self._rules.adjectives_follow and words.is_noun(sentence.before(place))
        is_verb = sentence.before(place) in self._rules.auxiliaries or self._is_finite(place)
        is_free = not (between or follows_noun or is_verb or words.is_noun(word))
        return is_free and self._differs(word, words.adjectives(word))

    def _is_a_far_article(self, place: int) -> bool:
        """Whether a participle's own words part it from this one: die im Projekt genutzte Datei."""
        sentence, group = self._sentence, self._group
        if (
            not group.modifiers
            or group.has_determiner
            or place not in sentence.group_from(group.start, -1)
        ):
            return False
        word = sentence.words[place].text
        differs = self._differs(word, self._words.determiners.get(word, []))
        return differs and self._words.is_participle(group.modifiers[-1].text)

    def _may_describe(self, place: int) -> bool:
        """Whether a word of the same sentence may be an adjective or a verb of the noun."""
        sentence, words, group = self._sentence, self._words, self._group
        word, (low, high) = sentence.words[place], sorted((place, group.start))
        if words.is_closed(word.text) or any(
            w.starts_sentence for w in sentence.words[low + 1 : high + 1]
        ):
            return False
        is_next = place == group.places.stop and word.is_joined and word.written.islower()
        if is_next and self._rules.adjectives_follow and not words.adjectives(word.text):
            unlisted = [] if self._is_finite(place) else words.possible_adjectives(word.text)
            return self._differs(word.text, unlisted)
        if self._is_verbal(place):
            return False
        if place > group.start and self._is_one_of_several(word.text):
            return True
        follows_copula = sentence.before(place) in self._rules.copulas
        if not self._differs(word.text, words.predicates(word.text), follows_copula):
            return False
        if len(self._rules.cases) > 1:
            return not self._has_own_noun(place) and not words.is_noun(word.text)
        return self._lacks_a_noun(place)

    def _is_one_of_several(self, adjective: str) -> bool:
        """Whether a plural may be for the noun and the one that a conjunction joins it to."""
        sentence, words, places = self._sentence, self._words, self._group.places
        beside = sentence.before(self._group.start), sentence.after(places[-1])
        if self._rules.conjunctions.isdisjoint(beside) or words.is_noun(adjective):
            return False
        old, new = (features - NUMBERS | {"p"} for features in (self._old, self._new))
        found = words.adjectives(adjective)
        return bool(
            fitting(adjective, found, old, words) and not fitting(adjective, found, new, words)
        )

    def _lacks_a_noun(self, place: int) -> bool:
        """Whether an adjective or participle has no nearer noun than ours to belong to."""
        sentence, words, rules = self._sentence, self._words, self._rules
        word, start = sentence.words[place].text, place
        while words.is_adverb(sentence.before(start)):
            start -= 1
        previous = sentence.before(start)
        if previous in rules.auxiliaries:
            between = sentence.words[self._group.places.stop : start]
            return any(w.text in rules.relative_objects for w in between[:3])
        is_noun = words.is_noun(word) and (
            not self._words.is_participle(word) or words.is_small(previous)
        )
        if (is_noun and previous not in rules.copulas) or previous in words.determiners:
            return False
        if self._has_own_noun(place) or (
            self._is_finite(place) and not self._words.is_participle(word)
        ):
            return False
        nouns = [] if previous in rules.openers else list(self._nouns_before(start))
        if place < self._group.start:
            if previous in rules.copulas:
                return place + 1 == self._group.start
            is_loose = not previous or previous in rules.openers
            return is_loose and self._words.is_participle(word)
        if any(noun in self._group.places for noun in nouns):
            return self._words.is_participle(word) or not self._agrees_with(place, nouns[0])
        return not any(self._agrees_with(place, noun) for noun in nouns)
