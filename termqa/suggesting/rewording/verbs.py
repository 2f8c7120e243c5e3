"""Puts a verb or an adjective in the form of the one that it replaces."""

import re
from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from termqa.findings import Span
from termqa.suggesting.rewording.agreement import elided
from termqa.suggesting.rewording.groups import by_cues, noun_readings
from termqa.suggesting.rewording.nouns import in_place
from termqa.suggesting.rewording.sentence import NOTHING, Change, Rewording, Sentence, likeliest
from termqa.words.paradigm_rows import Features, Paradigm
from termqa.words.paradigms import Paradigms
from termqa.words.tokens import is_hyphen

_TO = frozenset(["to"])
_FINITE = frozenset({"plural", "third", "first", "preterite"})
_CLAUSE_END = re.compile(r"\W*$|[.,;:!?)]\s")


class _Form(Struct, frozen=True):
    """A way to read the old word: a verb's slot, and an adjective's if it is a participle."""

    verb: Paradigm
    slot: Features
    declined: Features | None = None
    # What is written on to an infinitive. It is empty if a hyphen parts them: salvá-lo.
    pronoun: str | None = None

    @property
    def is_finite(self) -> bool:
        return bool(self.slot & _FINITE)


def verb_place(sentence: Sentence, places: range, words: Paradigms) -> int:
    """Where the verb of a phrase is."""
    if words.language.particle_position == "clause end":
        return places[-1]
    is_reflexive = sentence.words[places[0]].text.rstrip("'") in words.language.reflexives
    return places[is_reflexive and len(places) > 1]


def verb_forms(word: str, words: Paradigms) -> list[_Form]:
    forms = [_Form(verb, slot) for verb in words.verbs(word) for slot in verb.slots_of(word)]
    is_finite = any(form.is_finite for form in forms)
    for adjective in words.adjectives(word):
        slots = adjective.slots_of(word) if word != adjective.lemma else []
        for (verb, participle), slot in product(words.participles(adjective.lemma), slots):
            if not is_finite or any(form.verb == verb for form in forms):
                forms.append(_Form(verb, participle, slot))
    return forms or list(_with_pronoun(word, words))


def _with_pronoun(word: str, words: Paradigms) -> Iterator[_Form]:
    rules = words.rules
    for pronoun, (ending, written) in product(
        ("", *rules.attached_pronouns), rules.before_pronouns.items()
    ):
        stem = word.removesuffix(written + pronoun)
        if stem != word and (verb := words.verb(stem + ending)):
            yield _Form(verb, verb.forms[0][0], pronoun=pronoun)


def listed_verb(term: Sentence, words: Paradigms) -> Paradigm | None:
    """The verb of a term, which a bank mostly lists as an infinitive."""
    word = term.words[verb_place(term, range(len(term.words)), words)].text
    if verb := words.verb(word):
        return verb
    forms = verb_forms(word, words)
    return forms[0].verb if forms else None


def with_verb(
    sentence: Sentence, span: Span, term: Sentence, verb: Paradigm, words: Paradigms
) -> Rewording | None:
    places = sentence.places(span)
    place = verb_place(sentence, places, words)
    word = sentence.words[place].text
    forms = verb_forms(word, words)
    if marker := _marker(sentence, places, words):
        forms = [_Form(form.verb, _TO) for form in forms if "infinitive" in form.slot] or forms
        if forms and forms[0].slot == _TO:
            span = sentence.words[places.start - len(marker)].start, span[1]
    slots = by_cues([form.slot for form in forms], sentence, places, words)
    forms = sorted((f for f in forms if f.slot in slots), key=lambda f: slots.index(f.slot))
    ways = (_with_form(sentence, span, term, verb, form, words) for form in forms)
    return likeliest(
        filter(None, ways), f"the form of “{sentence.words[place].written}” is not clear"
    )


def _marker(sentence: Sentence, places: range, words: Paradigms) -> list[str]:
    """The words before an infinitive that belong to it: zu, op te."""
    verbs, marker = words.verbs(sentence.words[places[-1]].text), sentence.before(places.start)
    if len(places) > 1 or not verbs or not marker or marker != words.rules.infinitive_marker:
        return []
    particle = sentence.before(places.start - 1) if words.rules.particle_joint else ""
    is_parted = particle in words.language.particles and words.verb(particle + verbs[0].lemma)
    return [particle, marker] if is_parted else [marker]


def _with_form(
    sentence: Sentence, span: Span, term: Sentence, verb: Paradigm, old: _Form, words: Paradigms
) -> Rewording | None:
    form, places = verb.in_slot(old.slot), sentence.places(span)
    doubt = f"it is not sure that the form is “{form}”" if form in verb.unattested else ""
    if form and old.declined is not None:
        adjective = words.adjective(form)
        form = adjective.form(old.declined) if adjective else ""
    if old.pronoun is not None:
        endings = words.rules.before_pronouns.items()
        stems = (form.removesuffix(end) + written for end, written in endings if form.endswith(end))
        form = next((stem + old.pronoun for stem in stems), "")
    if not form:
        return None
    done = NOTHING
    if words.language.particle_position == "clause end" and old.is_finite:
        form, done = _parted(sentence, places[-1], form, verb, old.verb, words)
        doubt = doubt or ("the term's words may need another order" if len(term.words) > 1 else "")
    if verb.features != old.verb.features and old.slot != verb.forms[0][0]:
        doubt = doubt or "the term has another aspect"
    text = term.inflected({verb_place(term, range(len(term.words)), words): form})
    is_reflexive = any(word.text.rstrip("'") in words.language.reflexives for word in term.words)
    if is_reflexive or sentence.before(places.start).rstrip("'") in words.language.reflexives:
        doubt = doubt or "one of the verbs is reflexive"
    following = sentence.after(places[-1])
    is_governed = following in words.rules.prepositions and following not in words.determiners
    if is_governed and (old.is_finite or "infinitive" in old.slot):
        doubt = doubt or f"the new verb may need another word than “{following}”"
    last, (first, space, rest) = places[-1], text.partition(" ")
    if rest and not is_reflexive and "infinitive" not in old.slot and words.rules.negations:
        # The rest of a phrase comes after these: ne prend pas en charge.
        while sentence.after(last) in words.rules.negations or (
            last + 1 < len(sentence.words) and is_hyphen(sentence.words[last + 1].gap)
        ):
            last += 1
    if last > places[-1]:
        text, end = first, sentence.words[last].end
        done += Rewording((Change(end, end, space + rest),))
    if not (replaced := sentence.replaced(span, in_place(sentence, span, text, None))):
        return None
    return (replaced + done + elided(sentence, places.start, text.lower(), words)).doubting(doubt)


def _parted(
    sentence: Sentence, place: int, form: str, new: Paradigm, old: Paradigm, words: Paradigms
) -> tuple[str, Rewording]:
    """Take the old verb's particle from the end of its clause, and put the new one's there."""
    last = place
    while sentence.after(last) and not _ends_with_particle(sentence, last, place, old, words):
        last += 1
    word = sentence.words[last]
    has_particle = _ends_with_particle(sentence, last, place, old, words)
    if old.particle or (last == place and sentence.before(place)):
        return form, NOTHING
    form = form.removeprefix(new.particle)
    if has_particle:
        start = word.start if new.particle else len(sentence.text[: word.start].rstrip())
        return form, Rewording((Change(start, word.end, new.particle),))
    if not new.particle:
        return form, NOTHING
    joins = [
        n for n in range(place + 1, last) if sentence.words[n].text in words.language.conjunctions
    ]
    is_clear = not joins and len(word.text) > 1 and _CLAUSE_END.match(sentence.text, word.end)
    doubt = "" if is_clear else f"the place of “{new.particle}” is not clear"
    return form, Rewording((Change(word.end, word.end, f" {new.particle}"),), doubt)


def _ends_with_particle(
    sentence: Sentence, last: int, place: int, verb: Paradigm, words: Paradigms
) -> bool:
    word, following = sentence.words[last].text, sentence.after(last)
    is_last = not following or following in words.language.conjunctions
    is_particle = last > place and is_last and word in words.language.particles
    return is_particle and words.knows(word + verb.lemma)


def with_adjective(
    sentence: Sentence, span: Span, term: Sentence, words: Paradigms
) -> Rewording | None:
    places = sentence.places(span)
    ways = _adjective_ways(sentence, span, term, words)
    written = sentence.words[places[0]].written
    return likeliest(ways, f"“{written}” does not show the gender or number of its noun")


def _adjective_ways(
    sentence: Sentence, span: Span, term: Sentence, words: Paradigms
) -> Iterator[Rewording]:
    places = sentence.places(span)
    at = 0 if words.rules.adjectives_follow else -1
    word, listed = sentence.words[places[at]].text, term.words[at].text
    new = (words.adjectives(listed) or words.possible_adjectives(listed))[:1]
    readings = _features_of(word, words)
    shown = _noun_features(sentence, places, words)
    for features, adjective in product(
        [r for r in readings if any(n <= r for n in shown)] or readings, new
    ):
        text = term.inflected({at % len(term.words): adjective.form(features) or listed})
        if done := sentence.replaced(span, in_place(sentence, span, text, None)):
            yield done + elided(sentence, places.start, text.lower(), words)


def _features_of(word: str, words: Paradigms) -> list[Features]:
    """All the sets of features with which an adjective has this form."""
    rules = words.rules
    declensions = sorted({rules.declension, *(table.declension for table in rules.determiners)})
    every = [
        *map(frozenset, product(rules.genders, "sp", rules.cases, declensions, ("inan", "anim")))
    ]
    paradigms = words.adjectives(word) or words.possible_adjectives(word)
    return [
        f
        for f in (frozenset(["predicate"]), *every)
        if any(word in p.spellings(f) for p in paradigms)
    ]


def _noun_features(sentence: Sentence, places: range, words: Paradigms) -> list[Features]:
    """The readings of the noun that stands beside an adjective."""
    follow = words.rules.adjectives_follow
    noun = sentence.before(places.start) if follow else sentence.after(places[-1])
    return noun_readings(noun, words) if noun and words.is_noun(noun) else []
