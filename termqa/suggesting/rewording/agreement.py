"""Makes the words around a noun agree with its new gender, its number and its first sound."""

from collections.abc import Iterator, Sequence

from termqa.suggesting.rewording.groups import (
    LONGEST_SMALL_PHRASE,
    NUMBERS,
    Group,
    by_cues,
    fitting,
    noun_readings,
)
from termqa.suggesting.rewording.sentence import NOTHING, Rewording, Sentence, likeliest
from termqa.words.paradigms import Features, Paradigm, Paradigms
from termqa.words.tokens import is_hyphen

# How many words before a group may still belong to it.
_NEAR = 3


def elided(sentence: Sentence, place: int, new: str, words: Paradigms) -> Rewording:
    """Fit the small word before a place to the sound of the `new` word there: de, d'."""
    word = "" if place and is_hyphen(sentence.words[place - 1].gap) else sentence.before(place)
    ways = (
        _formed(sentence, range(place - 1, place), paradigm, sound)
        for paradigm in words.elisions.get(word, ())
        for sound in words.sounds(new)
    )
    return likeliest(ways, f"“{word}” may need another form before “{new}”") or NOTHING


def _formed(sentence: Sentence, places: range, paradigm: Paradigm, features: Features) -> Rewording:
    spellings, text = paradigm.spellings(features), sentence.phrase(places)
    if not spellings:
        return NOTHING.doubting(f"“{text}” has no form to go with the term")
    return NOTHING if text in spellings else sentence.rewritten(places, spellings[0])


class Agreement:
    """Changes the features of a noun's group from `old` to `new`."""

    def __init__(
        self, sentence: Sentence, group: Group, old: Features, new: Features, words: Paradigms
    ) -> None:
        self._sentence, self._group, self._words = sentence, group, words
        self._rules, self._old, self._new = words.rules, old, new

    def before(self, first_word: str) -> Rewording:
        """Mend the determiners and adjectives before the noun, and the small word before them."""
        sentence, group, words = self._sentence, self._group, self._words
        done, following, next_place = NOTHING, first_word, group.places.start
        for modifier in group.modifiers:
            if modifier.places.stop < next_place:
                following = sentence.words[modifier.places.stop].text
            old, new = self._old | group.declension, self._new | group.declension
            paradigm = (
                fitting(modifier.text, modifier.paradigms, old, words) or modifier.paradigms
            )[0]
            sounds = words.sounds(following)
            if not paradigm.form(new):
                paradigm = next((p for p in modifier.paradigms if p.form(new)), paradigm)
            ways = (_formed(sentence, modifier.places, paradigm, new | sound) for sound in sounds)
            done += (
                likeliest(ways, f"“{modifier.text}” may need another form before “{following}”")
                or NOTHING
            )
            following, next_place = paradigm.form(new | sounds[0]), modifier.places.start
        if not group.modifiers:
            done += elided(sentence, group.start, first_word, words)
        return done

    def elsewhere(self) -> Rewording:
        """Mend what agrees with the noun outside its group, and doubt what only may."""
        genders = {*self._rules.genders} | NUMBERS
        if self._old & genders == self._new & genders:
            return NOTHING
        done, settled = NOTHING, set(range(self._group.start, self._group.places.stop))
        for places, rewording in self._dependants():
            if settled.isdisjoint(places):
                done += rewording
                settled.update(places)
        if self._old & NUMBERS != self._new & NUMBERS and self._is_subject() and self._has_verb():
            done = done.doubting("the term has another number, which its verb may need too")
        for place, word in enumerate(self._sentence.words):
            if not done.doubt and place not in settled and self._may_agree(place):
                done = done.doubting(f"“{word.written}” may have to agree with the term")
        return done

    def _has_verb(self) -> bool:
        rest = self._sentence.words[self._group.places.stop :]
        return any(w.text in self._rules.copulas or self._words.verbs(w.text) for w in rest)

    def _dependants(self) -> Iterator[tuple[range, Rewording]]:
        end = self._group.places.stop
        if self._rules.adjectives_follow or self._words.language.free_order:
            for place in self._adjectives_from(end, self._words.language.free_order):
                yield range(place, end := place + 1), self._attribute(place)
        yield from self._relative(end)
        if self._rules.predicates_agree:
            for place in self._predicates(end):
                yield range(place, place + 1), self._agreeing(place, True)

    def _paradigms(self, place: int, is_predicate: bool) -> Sequence[Paradigm]:
        """A word's paradigms in which it agrees with the old noun."""
        words, word = self._words, self._sentence.words[place].text
        if words.is_closed(word) and word not in self._rules.copulas:
            return []
        found = words.predicates(word) if is_predicate else words.adjectives(word)
        return fitting(word, found, self._old, words)

    def _agreeing(self, place: int, is_predicate: bool) -> Rewording:
        ways = (
            _formed(self._sentence, range(place, place + 1), paradigm, self._new)
            for paradigm in self._paradigms(place, is_predicate)[:1]
        )
        return next(ways, NOTHING)

    def _adjectives_from(
        self, place: int, after_comma: bool = False, is_predicate: bool = False
    ) -> Iterator[int]:
        """The places of a row of adjectives that agree with the old noun."""
        sentence, words, is_first = self._sentence, self._words, True
        for word in sentence.words[place:]:
            is_listed = word.gap.strip() == "," and (after_comma or not is_first)
            if not (word.is_joined or is_listed):
                return
            if self._paradigms(place, is_predicate) and not self._has_own_noun(place):
                if not is_first and self._is_more_likely_a_verb(place):
                    return
                is_first = False
                yield place
            elif not words.is_adverb(word.text) and (
                is_first or word.text not in self._rules.conjunctions
            ):
                return
            place += 1

    def _has_own_noun(self, place: int) -> bool:
        """Whether an adjective belongs to the noun after it."""
        following, words = self._sentence.after(place), self._words
        if not following or words.is_small(following) or not words.is_noun(following):
            return False
        word = self._sentence.words[place].text
        paradigms = words.adjectives(word)
        if self._rules.adjectives_follow:
            paradigms = [p for p in paradigms if p.lemma in self._rules.early_adjectives]
        return any(fitting(word, paradigms, r, words) for r in noun_readings(following, words))

    def _is_more_likely_a_verb(self, place: int) -> bool:
        following = self._sentence.after(place)
        is_object = (
            following in self._words.determiners and following not in self._rules.prepositions
        )
        return is_object and self._is_finite(place)

    def _is_finite(self, place: int) -> bool:
        word = self._sentence.words[place].text
        slots = (slot for verb in self._words.verbs(word) for slot in verb.slots_of(word))
        return "s" in self._old and frozenset(["third"]) in slots

    def _attribute(self, place: int) -> Rewording:
        """Mend an adjective after the noun, which may also be another word or another noun's."""
        if self._is_more_likely_a_verb(place) and self._is_subject():
            return NOTHING
        word, done = self._sentence.words[place], self._agreeing(place, False)
        following = self._sentence.after(place)
        is_label = word.written[0].isupper() and not self._sentence.text.isupper()
        is_verb = self._is_finite(place) and self._is_subject()
        is_noun = self._words.is_noun(word.text) and not self._is_participle(word.text)
        is_verb &= following not in ("", *self._rules.copulas)
        if done.changes and (is_label or is_verb or is_noun or self._fits_the_noun_before(place)):
            doubt = f"“{word.written}” may have to agree with the term"
            return Rewording(() if is_label else done.changes, doubt)
        return done

    def _is_participle(self, word: str) -> bool:
        return any(self._words.participles(p.lemma) for p in self._words.adjectives(word))

    def _fits_the_noun_before(self, place: int) -> bool:
        """Whether the noun completes another, with which an adjective agrees as well."""
        sentence, start = self._sentence, self._group.start
        first = sentence.words[start].text
        start -= first not in self._rules.complement_markers
        is_complement = start > 0 and sentence.words[start].text in self._rules.complement_markers
        if not is_complement or not self._is_participle(sentence.words[place].text):
            return False
        return any(self._agrees_with(place, noun) for noun in self._nouns_before(start))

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

    def _relative(self, end: int) -> Iterator[tuple[range, Rewording]]:
        """Mend a relative pronoun just after the noun, in whichever case it stands."""
        sentence, words, cases = self._sentence, self._words, self._rules.cases
        if end >= len(sentence.words) or (len(cases) > 1 and "," not in sentence.words[end].gap):
            return
        starts = [end, end + 1] if sentence.words[end].text in self._rules.prepositions else [end]
        lengths = range(LONGEST_SMALL_PHRASE, 0, -1)
        for places in (range(start, start + n) for start in starts for n in lengths):
            text = sentence.phrase(places)
            paradigms = words.relatives.get(text, [])
            old, new = self._old - {*cases}, self._new - {*cases}
            allowed = [
                c for c in map(frozenset, zip(cases)) if fitting(text, paradigms, old | c, words)
            ]
            if allowed and not self._is_determiner(places[-1]):
                allowed = by_cues(allowed, sentence, places, words)
                ways = (_formed(sentence, places, paradigms[0], new | case) for case in allowed)
                yield places, likeliest(ways, f"the case of “{text}” is not clear") or NOTHING
                return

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
            if following in words.pronouns or following in self._rules.copulas:
                return False
            if words.language.nouns_have_capitals:
                readings = noun_readings(following, words)
                return any(fitting(word, words.determiners[word], r, words) for r in readings)
            return words.is_noun(following) or not words.verbs(following)
        return bool(following) and following in words.determiners and self._rules.adjectives_follow

    def _is_subject(self) -> bool:
        sentence, start = self._sentence, self._group.start
        if len(self._rules.cases) > 1:
            return self._rules.cases[0] in self._old
        if sentence.words[start].text in self._rules.prepositions:
            return sentence.starts_sentence(start) and "p" in self._old
        return sentence.before(start) in ("", *self._rules.openers) and self._group.has_determiner

    def _predicates(self, end: int) -> Iterator[int]:
        """The places of the words that agree with the noun across a verb."""
        sentence, rules, words = self._sentence, self._rules, self._words
        is_relative = sentence.phrase(range(end, end + 1)) in rules.relative_subjects
        if is_relative:
            yield from self._after_copula(end + 1, reach=0)
        if not self._is_subject() or is_relative:
            return
        if words.language.free_order:
            yield from self._in_the_clause()
        else:
            yield from self._after_copula(end, reach=len(sentence.words))

    def _after_copula(self, place: int, reach: int) -> Iterator[int]:
        """Find the next copula of the clause, after at most `reach` other words, and go on."""
        sentence, rules, words = self._sentence, self._rules, self._words
        has_copula = False
        for word in sentence.words[place:]:
            text = word.text
            if word.starts_sentence or "," in word.gap or text in rules.openers - rules.adverbs:
                return
            if text in rules.copulas:
                has_copula = True
                yield from [place] * bool(self._paradigms(place, True))
            elif has_copula and not words.is_adverb(text):
                yield from self._adjectives_from(place, is_predicate=True)
                return
            elif (
                text in rules.relative_subjects
                or text in rules.conjunctions
                or self._starts_a_group(place)
            ):
                return
            elif not (words.is_adverb(text) or text in rules.auxiliaries or text in rules.modals):
                is_verb = (
                    self._is_finite(place)
                    and not words.is_noun(text)
                    and not words.adjectives(text)
                )
                if (reach := reach - 1) < 0 or (is_verb and not words.is_small(text)):
                    return
            place += 1

    def _starts_a_group(self, place: int) -> bool:
        """Whether a determiner starts a subject or an object, and no complement."""
        word, prepositions = self._sentence.words[place].text, self._rules.prepositions
        previous = self._sentence.before(place)
        is_free = not self._words.is_small(previous) or previous in self._rules.openers
        return word in self._words.determiners and word not in prepositions and is_free

    def _in_the_clause(self) -> Iterator[int]:
        """Where word order is free: the verbs and short adjectives on either side of the noun."""
        sentence, words, group = self._sentence, self._words, self._group
        first, last = group.start, group.places.stop
        ends = ("", *self._rules.openers, *self._rules.conjunctions)
        while sentence.before(first) not in ends:
            first -= 1
        while sentence.after(last - 1) not in ends:
            last += 1
        for place in (*range(first, group.start), *range(group.places.stop, last)):
            word = sentence.words[place].text
            if (
                self._paradigms(place, True)
                and not words.adjectives(word)
                and not words.is_noun(word)
            ):
                yield place

    def _may_agree(self, place: int) -> bool:
        """Whether a word that was left as it is may stand for the noun, or describe it."""
        sentence, words, group = self._sentence, self._words, self._group
        word = sentence.words[place]
        if place >= group.start - 2 and self._is_pronoun(place):
            return True
        if self._may_be_a_modifier(place):
            return True
        low, high = sorted((place, group.start))
        if not self._rules.predicates_agree:
            # Something stands between the noun and an article before it.
            is_open = bool(group.modifiers) and not group.has_determiner and place < group.start
            is_near = is_open and all(w.is_joined for w in sentence.words[low + 1 : high + 1])
            found = words.determiners.get(word.text, []) if is_near else []
            return self._differs(word.text, found) and self._is_attribute_of_a_verb()
        if any(w.starts_sentence for w in sentence.words[low + 1 : high + 1]):
            return False
        if place == group.places.stop and word.is_joined and self._rules.adjectives_follow:
            is_unlisted = not words.adjectives(word.text) and not words.is_closed(word.text)
            if is_unlisted and not self._is_finite(place) and word.written.islower():
                return self._differs(word.text, words.possible_adjectives(word.text))
        if words.is_closed(word.text) or not self._differs(word.text, words.predicates(word.text)):
            return False
        if len(self._rules.cases) > 1:
            return not self._has_own_noun(place) and not words.is_noun(word.text)
        return self._lacks_a_noun(place)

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

    def _is_attribute_of_a_verb(self) -> bool:
        return self._is_participle(self._group.modifiers[-1].text)

    def _differs(self, word: str, paradigms: Sequence[Paradigm], in_any_case: bool = False) -> bool:
        """Whether a word agrees with the old noun, and not with the new one."""
        cases, words = self._rules.cases, self._words
        for case in cases if in_any_case else self._old & {*cases}:
            old, new = (features - {*cases} | {case} for features in (self._old, self._new))
            if fitting(word, paradigms, old, words) and not fitting(word, paradigms, new, words):
                return True
        return False

    def _is_pronoun(self, place: int) -> bool:
        sentence, words = self._sentence, self._words
        word = sentence.words[place]
        if word.written.istitle() and not sentence.starts_sentence(place):
            return False
        may_relate = word.gap.strip() == "," or sentence.before(place) in self._rules.prepositions
        if may_relate and self._differs(word.text, words.relatives.get(word.text, []), True):
            return place > self._group.start and not self._is_determiner(place)
        for part in word.text.split("-"):
            paradigms = [*words.pronouns.get(part, [])]
            if len(self._rules.cases) == 1:
                paradigms += words.relatives.get(part, []) if place > self._group.start else []
            if self._differs(part, paradigms, True):
                return not self._is_determiner(place) or (
                    place < self._group.start and sentence.after(place) in self._rules.prepositions
                )
        return False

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
            not self._is_participle(word) or words.is_small(previous)
        )
        if (is_noun and previous not in rules.copulas) or previous in words.determiners:
            return False
        if self._has_own_noun(place) or (self._is_finite(place) and not self._is_participle(word)):
            return False
        nouns = list(self._nouns_before(start))
        if place < self._group.start:
            if previous in rules.copulas:
                return place + 1 == self._group.start
            is_loose = not previous or previous in rules.openers
            return is_loose and self._is_participle(word)
        if any(noun in self._group.places for noun in nouns):
            return self._is_participle(word) or not self._agrees_with(place, nouns[0])
        return not any(self._agrees_with(place, noun) for noun in nouns)
