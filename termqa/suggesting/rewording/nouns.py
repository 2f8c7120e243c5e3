"""Puts a noun, with the words of its phrase, in the number and case of the one that it replaces."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from termqa.findings import Span
from termqa.suggesting.rewording.agreement import Agreement
from termqa.suggesting.rewording.groups import (
    NUMBERS,
    Group,
    by_cues,
    fitting,
    group_of,
    head_of,
    is_misgendered,
    noun_readings,
)
from termqa.suggesting.rewording.sentence import (
    NOTHING,
    Rewording,
    Sentence,
    capitalised,
    likeliest,
)
from termqa.words.paradigm_rows import Features, Paradigm
from termqa.words.paradigms import Paradigms
from termqa.words.tokens import is_acronym


class _Term(Struct, frozen=True):
    """A way to read a term: its head's paradigm, and the features that it is listed with."""

    words: Sentence
    head: int
    noun: Paradigm
    listed: Features


def with_noun(
    sentence: Sentence,
    span: Span,
    term: Sentence,
    words: Paradigms,
    number: str,
    is_fixed: bool,
    mends_gender: bool = False,
) -> Rewording | None:
    """Replace the noun phrase in a span, which may be the last part of a compound.

    If it `mends_gender`, the lexicon's gender overrules one that cannot be right.
    """
    places = sentence.places(span)
    head = head_of(sentence, places, words)
    word = sentence.words[head]
    noun = sentence.shown(max(word.start, span[0]), word.end).lower()
    is_open = mends_gender and not words.lexicon.only_gender(noun)
    group = group_of(sentence, places, head, noun, words, in_any_gender=is_open)
    readings = _readings(sentence, group, words, number)
    terms = list(_terms(term, words))
    terms = _as_names(terms, words) if is_fixed or is_acronym(term.text) else terms
    if not readings or not terms:
        return None
    is_compound = words.language.links is not None and noun.endswith(terms[0].noun.lemma)
    stays = is_compound or any(t.noun.slots_of(noun) for t in terms)
    if mends_gender and is_misgendered(sentence, group, head, words):
        stays = False
    elif mends_gender and words.rules.declension:
        # Its words agree, or they are not all the noun's own: ein nahe gelegener Ort.
        return None

    def in_reading(reading: Features) -> Rewording | None:
        # A noun that stays keeps the gender that it has in the sentence.
        choices = [_in_gender_of(reading, terms[0], words)] if stays else terms
        ways = (_reworded(sentence, span, group, reading, t, words) for t in choices)
        doubt = f"the gender of “{term.words[terms[0].head].written}” is not known"
        return likeliest(filter(None, ways), doubt)

    ways = filter(None, map(in_reading, readings))
    done = likeliest(ways, f"the form of “{word.written}” is not clear")
    is_plural, is_listed_so = "p" in readings[0], "p" in terms[0].listed
    if is_listed_so and not is_plural and number != "p":
        return done and done.doubting("the term is a plural")
    is_lost = (
        is_fixed and len(term.words) > 1 if is_plural else number == "p" and not group.modifiers
    )
    if is_lost and not is_listed_so:
        return done and done.doubting("the term may need the plural")
    return done and done.doubting(_doubt_of_the_phrase(sentence, group, head, terms[0], words))


def _as_names(terms: list[_Term], words: Paradigms) -> list[_Term]:
    """Give a term one form. The gender of an acronym, or of several words, is anyone's guess."""
    if not terms:
        return []
    first, genders = terms[0], [term.noun.features for term in terms]
    if len(first.words.words) > 1 or is_acronym(first.words.text):
        genders += [frozenset([gender]) for gender in words.rules.genders]
    forms = ((frozenset[str](), first.words.words[first.head].text),)
    return [replace(first, noun=Paradigm(forms, gender)) for gender in genders]


def _in_gender_of(reading: Features, term: _Term, words: Paradigms) -> _Term:
    genders = {*words.rules.genders}
    if term.noun.features & genders <= reading:
        return term
    noun = replace(term.noun, features=term.noun.features - genders | reading & genders)
    return replace(term, noun=noun)


def _doubt_of_the_phrase(
    sentence: Sentence, group: Group, head: int, term: _Term, words: Paradigms
) -> str:
    """What may be wrong with the words after the head, in the old phrase or in the new one."""
    if not words.rules.adjectives_follow:
        return ""
    last, listed = sentence.words[group.places[-1]], [word.text for word in term.words.words]
    if len(group.places) == len(listed) == 1 and all(map(words.is_adjective, (last.text, *listed))):
        return f"“{last.written}” may be an adjective whose noun is left out"
    following, rules = sentence.after(group.places[-1]), words.rules
    is_framed = sentence.before(group.start) in rules.idiom_starts and not group.modifiers
    if is_framed and len(group.places) == 1 and following in rules.complement_markers:
        return f"“{last.written}” may be a part of a set phrase"

    def fits(readings: Sequence[Features]) -> bool:
        return any(fitting(following, words.adjectives(following), r, words) for r in readings)

    is_lost = head < group.places[-1] and last.text != listed[-1] and words.is_noun(last.text)
    if is_lost and fits(noun_readings(last.text, words)) and not fits(group.readings):
        return f"“{following}” may have to agree with the term"
    second = term.words.after(term.head)
    is_noun = bool(second) and words.is_noun(second) and not words.is_small(second)
    is_apposed = is_noun and term.head + 1 not in dict(_adjectives(term, words))
    if is_apposed and "p" not in term.listed and "p" in group.readings[0]:
        return f"“{second}” may need the plural too"
    return ""


def _readings(sentence: Sentence, group: Group, words: Paradigms, number: str) -> list[Features]:
    """The features that the old noun may have, the likeliest first."""
    readings, cases, is_bare = list(group.readings), words.rules.cases, not group.modifiers
    if len(cases) > 1:
        is_english = number == "p" and sentence.words[group.places[0]].text.endswith("s")
        if is_english and is_bare and readings and all("s" in reading for reading in readings):
            # A loanword may have the source's plural, which looks like a genitive.
            readings = [readings[0] - {*cases, "s"} | {"p", case} for case in cases]
        readings = by_cues(
            readings, sentence, range(group.start, group.places.stop), words, is_bare
        )
    return [reading for reading in readings if number in reading] or readings


def _terms(term: Sentence, words: Paradigms) -> Iterator[_Term]:
    head = head_of(term, range(len(term.words)), words)
    text, case = term.words[head].text, words.rules.cases[0]
    for number in "sp":
        nouns = [n for n in words.nouns(text) if text in n.spellings(frozenset([number, case]))]
        terms = [_Term(term, head, n, n.features | {number, case}) for n in nouns]
        # An adjective of the term shows its gender, or its number.
        counts = [len(dict(_adjectives(t, words))) for t in terms]
        if terms:
            yield from (t for t, count in zip(terms, counts, strict=True) if count == max(counts))
            return


def _adjectives(term: _Term, words: Paradigms) -> Iterator[tuple[int, Paradigm]]:
    """The words of a term that agree with its head."""
    sentence, rules = term.words, words.rules
    declensions = [frozenset(table.declension.split()) for table in rules.determiners]
    declensions.append(frozenset(rules.declension.split()))
    after = range(term.head + 1, len(sentence.words)) if rules.adjectives_follow else ()
    for place in (*range(term.head), *after):
        text = sentence.words[place].text
        is_link = words.is_small(text) and text not in words.language.conjunctions
        if place > term.head and (is_link or not sentence.before(place)):
            return
        found = [
            p
            for d in declensions
            for p in fitting(text, words.adjectives(text), term.listed | d, words)
        ]
        if not found and place > term.head and not (words.is_noun(text) or words.is_adverb(text)):
            # An adjective that the lexicon lacks still shows its forms in the dictionary.
            unlisted = words.possible_adjectives(text) if words.knows(text) else []
            found = fitting(text, unlisted, term.listed, words)
        if found:
            yield place, found[0]


def _reworded(
    sentence: Sentence, span: Span, group: Group, old: Features, term: _Term, words: Paradigms
) -> Rewording | None:
    # A term that is listed in the plural has no other number.
    number = term.listed & NUMBERS if "p" in term.listed else old & NUMBERS
    new = term.noun.features | number | old & {*words.rules.cases}
    forms = {place: p.form(new | group.declension) for place, p in _adjectives(term, words)}
    listed = term.words.words[term.head].text
    forms[term.head] = listed if new == term.listed else term.noun.form(new)
    doubt = ""
    if not all(forms.values()):
        doubt = f"“{term.words.text}” has no such form"
    elif forms[term.head] in term.noun.unattested - {listed}:
        doubt = f"it is not sure that the form is “{forms[term.head]}”"
    text = term.words.inflected({place: form for place, form in forms.items() if form})
    if not (done := sentence.replaced(span, in_place(sentence, span, text, words))):
        return None
    agreement = Agreement(sentence, group, old, new, words)
    first = sentence.words[group.places.start]
    sound = first.text if first.start < span[0] else text.lower()
    return (done + agreement.before(sound) + agreement.elsewhere()).doubting(doubt)


def in_another_case(
    sentence: Sentence, place: int, old: str, new: str, words: Paradigms
) -> Rewording:
    """Move the noun's group that follows a place from one case to another, if it is in that."""
    following = sentence.group_from(place, 1)
    head = next((p for p in following if not words.adjectives(sentence.words[p].text)), None)
    if head is None or not words.is_noun(noun := sentence.words[head].text):
        return NOTHING
    group = group_of(sentence, range(head, head + 1), head, noun, words)
    for reading, paradigm in product(group.readings, words.nouns(noun)):
        if old in reading and paradigm.features <= reading and noun in paradigm.spellings(reading):
            features = reading - {old} | {new}
            form = paradigm.form(features) or noun
            done = Agreement(sentence, group, reading, features, words).before(form)
            return done + sentence.rewritten(group.places, form)
    return NOTHING


def in_place(sentence: Sentence, span: Span, text: str, words: Paradigms | None) -> str:
    """Give new words the capital of those in a span, or join them to the start of a compound."""
    places = sentence.places(span)
    first = sentence.words[places.start]
    if first.start < span[0]:
        if sentence.text[span[0] - 1].isalpha():
            is_plain = text.isalpha() and text[1:].islower()
            return text.lower() if is_plain else "-" + text.replace(" ", "-")
        return text.replace(" ", "-")
    if words and words.language.nouns_have_capitals:
        # A noun has its capital wherever it stands.
        return capitalised(text, first.written[0].isupper() and not sentence.before(places.start))
    is_acronym = first.written[1:2].isupper() and not sentence.starts_sentence(places.start)
    return capitalised(text, first.written[0].isupper() and not is_acronym)
