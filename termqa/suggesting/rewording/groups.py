"""Reads a noun's group: its head, the words before it that agree, and the forms that they allow."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from msgspec import Struct

from termqa.suggesting.rewording.sentence import Sentence
from termqa.words.paradigm_rows import Features, Paradigm
from termqa.words.paradigms import Paradigms
from termqa.words.tokens import is_hyphen

# How many words a determiner or a relative pronoun may have: de la.
LONGEST_SMALL_PHRASE = 2
_SHORTEST_DECLINED = 6
# How many characters before a place a cue may look at.
_CUE_REACH = 120
NUMBERS = frozenset("sp")


class Modifier(Struct, frozen=True):
    """Words that agree with a noun, and the paradigms that they may be from."""

    places: range
    text: str
    paradigms: Sequence[Paradigm]
    is_determiner: bool = False


class Group(Struct, frozen=True):
    """A noun's words in a sentence, and its `modifiers` before them, the nearest first.

    Each of its `readings` has a gender, a number and a case that all of them allow.
    """

    places: range
    modifiers: Sequence[Modifier]
    readings: Sequence[Features]
    # The feature that its determiner gives to its adjectives.
    declension: Features

    @property
    def start(self) -> int:
        return self.modifiers[-1].places.start if self.modifiers else self.places.start

    @property
    def has_determiner(self) -> bool:
        return any(modifier.is_determiner for modifier in self.modifiers)


def head_of(sentence: Sentence, places: range, words: Paradigms) -> int:
    """Find the noun of a phrase that the other words agree with."""
    rules, language = words.rules, words.language
    first = [places[0]]
    for place in places[1:]:
        if not sentence.before(place) or words.is_small(sentence.words[place].text):
            break
        first.append(place)
    if language.nouns_have_capitals or not (rules.adjectives_follow or language.free_order):
        # In a row of nouns the last is the head: Machine Learning.
        nouns = [p for p in first if sentence.words[p].is_capitalised]
        return (nouns if language.nouns_have_capitals and nouns else first)[-1]
    for place in first[:-1]:
        text, following = sentence.words[place].text, sentence.words[place + 1].text
        is_early = bool(early_adjectives(text, words)) and words.is_noun(following)
        is_early |= text in words.determiners or (language.free_order and not words.is_noun(text))
        if not is_early:
            return place
    return first[-1]


def early_adjectives(word: str, words: Paradigms) -> list[Paradigm]:
    """A word's paradigms as an adjective that usually stands before its noun."""
    rules, found = words.rules, words.adjectives(word)
    return [p for p in found if p.lemma in rules.early_adjectives or not rules.adjectives_follow]


def fitting(
    word: str, paradigms: Sequence[Paradigm], features: Features, words: Paradigms
) -> list[Paradigm]:
    """Those paradigms in which a word has some features, before any sound."""
    sounds = [frozenset(), *(frozenset([name]) for name in words.rules.sounds)]
    return [p for p in paradigms if any(word in p.spellings(features | s) for s in sounds)]


def noun_readings(word: str, words: Paradigms, in_any_gender: bool = False) -> list[Features]:
    return list(
        dict.fromkeys(
            features
            for number, case, noun in product(
                "sp", words.rules.cases, words.nouns(word, in_any_gender)
            )
            if word in noun.spellings(features := noun.features | {number, case})
        )
    )


def group_of(
    sentence: Sentence,
    places: range,
    head: int,
    noun: str,
    words: Paradigms,
    in_any_gender: bool = False,
) -> Group:
    """Read the group of the `noun` at `head`. A determiner overrules the gender that is listed."""
    group = _group(sentence, places, head, noun_readings(noun, words, in_any_gender), words)
    if group.has_determiner or len(words.rules.genders) == 1:
        return group
    other = _group(sentence, places, head, noun_readings(noun, words, True), words)
    if not other.has_determiner and not words.is_noun(noun):
        every = product("sp", words.rules.cases, words.rules.genders)
        other = _group(sentence, places, head, [*map(frozenset, every)], words)
    is_proved = any(
        m.is_determiner and m.text not in words.rules.homographs for m in other.modifiers
    )
    return other if is_proved else group


def is_misgendered(sentence: Sentence, group: Group, head: int, words: Paradigms) -> bool:
    """Whether a group has a gender that its noun never has, however the sentence is read."""
    noun = sentence.words[head].text
    if not (gender := words.lexicon.only_gender(noun)) or not group.has_determiner:
        return False
    # The dictionary may have another plural than the text: die Wägen, die Wagen.
    readings = (frozenset([gender, *others]) for others in product("sp", words.rules.cases))
    possible = [r for r in readings if fitting(noun, words.possible_nouns(noun, gender), r, words)]
    if _group(sentence, group.places, head, possible, words).has_determiner:
        return False
    rules, start = words.rules, group.start
    previous, following = sentence.before(start), sentence.after(group.places[-1])
    if not rules.declension:
        is_before_a_noun = words.is_noun(following) and not (
            words.is_closed(following) or words.adjectives(following) or words.verbs(following)
        )
        if is_before_a_noun or words.is_adjective(noun) or early_adjectives(noun, words):
            # It may agree with another noun: la pire catastrophe.
            return False
        # A verb may be spelled as a noun is, and its object as an article: on le demande.
        is_pronoun = sentence.words[start].text in rules.attached_pronouns and start + 1 == head
        may_be_verb = is_pronoun and bool(words.verbs(noun))
        return not (may_be_verb and (previous in words.pronouns or words.is_noun(previous)))
    if words.verb(noun) and gender != rules.genders[-1]:
        # Any infinitive is a neuter noun too: der Laden, das Laden.
        return False
    # The article may start a clause: ein Gerät, das Energie spart.
    clause = start - (previous in rules.prepositions)
    is_relative = sentence.words[start].text in words.relatives
    is_relative &= "," in sentence.words[clause].gap and clause > 0
    # It may be that of a later noun: ein Energie sparendes Gerät, das „Energie“-Label.
    is_anothers = bool(following) and (
        _is_capital(sentence, group.places.stop)
        or any(words.participles(adjective.lemma) for adjective in _declined(following, words))
    )
    is_anothers |= any(map(is_hyphen, sentence.shown(sentence.words[head].end)[:2]))
    # Or it is declined as an adjective: auf der einen Seite.
    return not (is_relative or is_anothers or previous in words.determiners)


def _group(
    sentence: Sentence, places: range, head: int, readings: list[Features], words: Paradigms
) -> Group:
    modifiers: list[Modifier] = []
    declensions = {frozenset(t.declension.split()) for t in words.rules.determiners}
    declensions.add(declension := frozenset(words.rules.declension.split()))

    def allowed(modifier: Modifier, among: set[Features]) -> list[Features]:
        fits = (
            r
            for r, d in product(readings, among)
            if fitting(modifier.text, modifier.paradigms, r | d, words)
        )
        return list(dict.fromkeys(fits))

    place = head
    while True:
        choices = _modifiers_before(sentence, place, words)
        if not (modifier := next((m for m in choices if allowed(m, declensions)), None)):
            if place <= places.start:
                break
            place -= 1
            continue
        if (
            modifiers
            and modifiers[-1].is_determiner
            and not _may_precede(modifier, modifiers[-1], words)
        ):
            break
        gives = {modifier.paradigms[0].features}
        if modifier.is_determiner and not all(allowed(inner, gives) for inner in modifiers):
            # The adjectives show that it is a pronoun.
            break
        readings, place = allowed(modifier, declensions), modifier.places.start
        modifiers.append(modifier)
        if modifier.is_determiner:
            declension = modifier.paradigms[0].features
            if words.rules.declension or modifier.text.split()[0] in words.rules.prepositions:
                break
    if modifiers and not modifiers[-1].is_determiner and not allowed(modifiers[0], {declension}):
        # Its determiner stands further off: der für 90 Tage verhängte Zustand.
        fits = (d for d in sorted(declensions, key=sorted) if allowed(modifiers[0], {d}))
        declension = next(fits, declension)
    for modifier in modifiers:
        readings = allowed(modifier, {declension}) or readings
    if (word := sentence.after(head)) and words.rules.adjectives_follow:
        agreeing = [r for r in readings if fitting(word, words.adjectives(word), r, words)]
        readings = agreeing or readings
    outer = [modifier for modifier in modifiers if modifier.places.start < places.start]
    return Group(places, outer, readings, declension)


def _may_precede(modifier: Modifier, inner: Modifier, words: Paradigms) -> bool:
    """Whether it may stand before a determiner: tous les, il mio."""
    language = words.language
    if language.articles.isdisjoint(language.plain_words(inner.text)):
        return modifier.is_determiner
    forms = {form for paradigm in modifier.paradigms for _, form in paradigm.forms}
    return modifier.is_determiner and not words.rules.predeterminers.isdisjoint(forms)


def _modifiers_before(sentence: Sentence, place: int, words: Paradigms) -> Iterator[Modifier]:
    """What the words before a place may be, the longest first."""
    start = place
    while (word := sentence.before(place)) and _is_passed_over(sentence, place, start, words):
        place -= 1
    if not word:
        if not (place and _parts_adjectives(sentence, place, words)):
            return
        word = sentence.words[place - 1].text
    for length in range(LONGEST_SMALL_PHRASE, 0, -1):
        places = range(place - length, place)
        if found := words.determiners.get(text := sentence.phrase(places)):
            yield Modifier(places, text, found, True)
    if words.is_small(word) or (
        words.language.nouns_have_capitals and _is_capital(sentence, place - 1)
    ):
        return
    found = early_adjectives(word, words)
    if not found and sentence.before(place - 1) in words.determiners and not words.is_noun(word):
        found = words.adjectives(word) or words.possible_adjectives(word)
    if not found and words.rules.declension and not (words.is_noun(word) or words.verbs(word)):
        found = _declined(word, words)
    if found:
        yield Modifier(range(place - 1, place), word, found)


def _declined(word: str, words: Paradigms) -> list[Paradigm]:
    """The paradigms in which a word would be an adjective with an ending."""
    is_possible = len(word) >= _SHORTEST_DECLINED and not words.is_closed(word)
    found = words.adjectives(word) or (words.possible_adjectives(word) if is_possible else [])
    return [paradigm for paradigm in found if paradigm.lemma != word]


def _is_capital(sentence: Sentence, place: int) -> bool:
    """Whether a word has a capital that neither a sentence nor a quotation explains."""
    word = sentence.words[place]
    return word.is_capitalised and bool(sentence.before(place)) and word.gap.isspace()


def _is_passed_over(sentence: Sentence, place: int, start: int, words: Paradigms) -> bool:
    """Whether the word before a place is a number, or leaves the words before it in the group."""
    word, following = sentence.words[place - 1].text, sentence.words[place].text
    if word.isdigit() or word in words.rules.numerals:
        return not words.language.free_order
    if word in words.determiners or not words.adjectives(following):
        return word in words.rules.adverbs and bool(words.rules.declension)
    if word in words.rules.conjunctions:
        return bool(early_adjectives(sentence.before(place - 1), words))
    if words.rules.declension and words.is_participle(following):
        # A participle has adverbs of any kind: die hier zu prüfenden Dateien.
        is_verb = bool(words.verbs(word)) and not words.adjectives(word)
        is_adverb = not (
            is_verb
            or words.is_closed(word)
            or words.is_noun(word)
            or sentence.words[place - 1].is_capitalised
        )
        is_declined = bool(_declined(word, words))
        if (is_adverb and not is_declined) or word == words.rules.infinitive_marker:
            return True
    is_undeclined = bool(words.rules.declension) and len(words.rules.cases) > 1
    is_undeclined &= any(p.lemma == word for p in words.adjectives(word))
    return is_undeclined or (words.is_adverb(word) and word not in words.rules.prepositions)


def _parts_adjectives(sentence: Sentence, place: int, words: Paradigms) -> bool:
    """Whether the comma before a place stands between two adjectives: ein neuer, leerer Ordner."""
    this, previous = sentence.words[place], sentence.words[place - 1]
    is_alike = this.gap.strip() == "," and this.text[-1] == previous.text[-1]
    return is_alike and all(early_adjectives(word.text, words) for word in (this, previous))


def by_cues(
    choices: Sequence[Features],
    sentence: Sentence,
    places: range,
    words: Paradigms,
    is_bare: bool = False,
) -> list[Features]:
    """Drop the forms that the words around rule out, and put the likeliest of the rest first."""
    before, after = sentence.context(places)
    kept = list(choices)
    is_ordered = False
    for cue in words.rules.cues:
        wanted = set(cue.features.split())
        found = [features for features in kept if wanted & features]
        if not found or (cue.is_bare and not is_bare):
            continue
        if not (re.search(cue.before, before[-_CUE_REACH:]) and re.search(cue.after, after)):
            continue
        if cue.follows and not _FOLLOWS[cue.follows](sentence, places.start, words):
            continue
        if cue.is_sure and not is_ordered:
            kept = found
            if len(wanted) == 1:
                break
        elif not is_ordered:
            kept, is_ordered = list(dict.fromkeys([*found, *kept])), True
    return kept


def follows_noun(sentence: Sentence, place: int, words: Paradigms) -> bool:
    if not (word := sentence.before(place)) or not sentence.words[place].gap.isspace():
        return False
    if words.language.nouns_have_capitals:
        is_noun = _is_capital(sentence, place - 1) or words.is_noun(word) or not words.knows(word)
        is_capital = sentence.words[place - 1].is_capitalised
        return is_capital and is_noun and word not in words.pronouns and not words.is_small(word)
    return words.is_noun(word) and not words.is_small(word)


def _follows_verb(sentence: Sentence, place: int, words: Paradigms) -> bool:
    return bool((word := sentence.before(place)) and words.verbs(word))


_FOLLOWS: dict[str, Callable[[Sentence, int, Paradigms], bool]] = {
    "noun": follows_noun,
    "verb": _follows_verb,
}
