"""Makes the words around a noun agree with its new gender, its number and its first sound."""

from collections.abc import Iterator, Sequence

from termqa.suggesting.rewording.groups import (
    LONGEST_SMALL_PHRASE,
    NUMBERS,
    by_cues,
    fitting,
    follows_noun,
)
from termqa.suggesting.rewording.loose_ends import LooseEnds
from termqa.suggesting.rewording.sentence import NOTHING, Rewording, Sentence, likeliest
from termqa.suggesting.rewording.surroundings import Surroundings
from termqa.words.paradigm_rows import Features, Paradigm
from termqa.words.paradigms import Paradigms
from termqa.words.tokens import is_hyphen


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


class Agreement(Surroundings):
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
        is_open = not group.has_determiner and group.declension != {*self._rules.declension.split()}
        if self._rules.declension and group.modifiers and not group.has_determiner:
            # A participle may have words of its own before it: der im Dialog gewählte Ordner.
            is_participle = self._words.is_participle(group.modifiers[-1].text)
            is_open |= is_participle and follows_noun(sentence, group.start, words)
        if is_open and self._old != self._new:
            done = done.doubting("an article further off may have to agree with the term")
        previous = sentence.before(group.start)
        is_other = previous in self._rules.homographs or "," in sentence.words[group.start - 1].gap
        if previous in words.determiners and not (group.has_determiner or is_other):
            done = done.doubting(f"“{previous}” may have to agree with the term")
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
        ends = LooseEnds(self._sentence, self._group, self._old, self._new, self._words)
        return done if done.doubt else done.doubting(ends.doubt(settled))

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
        may_follow = (
            word in words.determiners and word not in words.pronouns and words.is_adjective(word)
        )
        is_closed = words.is_closed(word) and not (may_follow or word in self._rules.copulas)
        if is_closed or self._is_verbal(place):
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

    def _is_more_likely_a_verb(self, place: int) -> bool:
        following = self._sentence.after(place)
        is_object = (
            following in self._words.determiners and following not in self._rules.prepositions
        )
        return is_object and self._is_finite(place)

    def _attribute(self, place: int) -> Rewording:
        """Mend an adjective after the noun, which may also be another word or another noun's."""
        if self._is_more_likely_a_verb(place) and self._is_subject():
            return NOTHING
        word, done = self._sentence.words[place], self._agreeing(place, False)
        following = self._sentence.after(place)
        is_label = word.written[0].isupper() and not self._sentence.text.isupper()
        is_verb = self._is_finite(place) and self._is_subject()
        is_noun = self._words.is_noun(word.text) and not self._words.is_participle(word.text)
        is_verb &= following not in ("", *self._rules.copulas)
        if done.changes and (is_label or is_verb or is_noun or self._fits_the_noun_before(place)):
            doubt = f"“{word.written}” may have to agree with the term"
            stays = is_label or (is_noun and not self._words.is_adjective(word.text))
            return Rewording(() if stays else done.changes, doubt)
        return done

    def _fits_the_noun_before(self, place: int) -> bool:
        """Whether the noun completes another, with which an adjective agrees as well."""
        sentence, start = self._sentence, self._group.start
        first = sentence.words[start].text
        start -= first not in self._rules.complement_markers
        is_complement = start > 0 and sentence.words[start].text in self._rules.complement_markers
        if not is_complement or not self._words.is_participle(sentence.words[place].text):
            return False
        return any(self._agrees_with(place, noun) for noun in self._nouns_before(start))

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
            is_unclear = bool(allowed) and self._is_determiner(places[-1])
            if allowed and (not is_unclear or (len(cases) > 1 and places.start == end)):
                allowed = by_cues(allowed, sentence, places, words)
                ways = (_formed(sentence, places, paradigms[0], new | case) for case in allowed)
                done = likeliest(ways, f"the case of “{text}” is not clear") or NOTHING
                yield (
                    places,
                    done.doubting(
                        f"“{text}” may be an article" if is_unclear and done.changes else ""
                    ),
                )
                return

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
                if self._paradigms(place, True) and not self._follows_auxiliary(place):
                    yield place
            elif has_copula and not words.is_adverb(text):
                yield from self._adjectives_from(place, is_predicate=True)
                return
            elif words.is_adverb(text) or text in rules.auxiliaries or text in rules.modals:
                pass
            elif (reach := reach - 1) < 0 or self._ends_the_subject(place):
                return
            place += 1

    def _follows_auxiliary(self, place: int) -> bool:
        before = (self._sentence.words[p].text for p in self._sentence.group_from(place, -1))
        return (
            next((w for w in before if not self._words.is_adverb(w)), "") in self._rules.auxiliaries
        )

    def _ends_the_subject(self, place: int) -> bool:
        """Whether a word is a verb, or starts another clause, subject or object."""
        words, rules, word = self._words, self._rules, self._sentence.words[place].text
        if word in rules.relative_subjects or word in rules.conjunctions:
            return True
        if word in words.determiners:
            previous = self._sentence.before(place)
            is_free = not words.is_small(previous) or previous in rules.openers
            return is_free and word not in rules.prepositions
        is_more = words.is_noun(word) or words.adjectives(word) or words.is_small(word)
        return not is_more and self._is_finite(place)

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
