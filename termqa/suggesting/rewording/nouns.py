"""Puts a noun, with the words of its phrase, in the number and case of the one that it replaces."""

from collections.abc import Iterator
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
    noun_readings,
)
from termqa.suggesting.rewording.sentence import Rewording, Sentence, capitalised, likeliest
from termqa.words.paradigms import Features, Paradigm, Paradigms


class _Term(Struct, frozen=True):
    """A way to read a term: its head's paradigm, and the features that it is listed with."""

    words: Sentence
    head: int
    noun: Paradigm
    listed: Features


def with_noun(
    sentence: Sentence, span: Span, term: Sentence, words: Paradigms, number: str, is_fixed: bool
) -> Rewording | None:
    """Replace the noun phrase in a span, which may be the last part of a compound."""
    places = sentence.places(span)
    head = head_of(sentence, places, words)
    word = sentence.words[head]
    noun = sentence.shown(max(word.start, span[0]), word.end).lower()
    group = group_of(sentence, places, head, noun, words)
    readings = _readings(sentence, group, words, number)
    terms = list(_terms(term, words))
    if is_fixed:
        as_written = ((frozenset[str](), term.words[terms[0].head].text),) if terms else ()
        terms = [replace(t, noun=Paradigm(as_written, t.noun.features)) for t in terms]
    if not readings or not terms:
        return None
    same_head = [t for t in terms if t.noun.slots_of(noun) or noun.endswith(t.noun.lemma)]
    if agreed := [t for t in same_head if any(t.noun.features <= r for r in readings)]:
        # A noun that stays keeps its gender, whether that is known or not.
        pairs = [(r, t) for r, t in product(readings, agreed) if t.noun.features <= r]
        terms = agreed[:1]
    else:
        pairs = list(product(readings, terms))
    ways = {pair: _reworded(sentence, span, group, *pair, words) for pair in pairs}
    if not (best := ways[pairs[0]]):
        return None
    doubt = _doubt_of_the_phrase(sentence, group, head, terms[0], words)
    if "p" in terms[0].listed and "p" not in readings[0] and number != "p":
        doubt = doubt or "the term is a plural"
    ways = {pair: way and way.doubting(doubt) for pair, way in ways.items()}
    best = best.doubting(doubt)
    by_gender = (way for (reading, _), way in ways.items() if way and reading == pairs[0][0])
    written = term.words[terms[0].head].written
    if (chosen := likeliest(by_gender, f"the gender of “{written}” is not known")) != best:
        return chosen
    return likeliest(filter(None, ways.values()), f"the form of “{word.written}” is not clear")


def _doubt_of_the_phrase(
    sentence: Sentence, group: Group, head: int, term: _Term, words: Paradigms
) -> str:
    """What may be wrong with the words after the head, in the old phrase or in the new one."""
    last, rules = sentence.words[group.places[-1]], words.rules
    if words.language.nouns_have_capitals and last.written.islower():
        return f"“{last.written}” may not be a part of the term"
    following = sentence.after(group.places[-1])
    if (
        rules.adjectives_follow
        and head < group.places[-1]
        and last.text != term.words.words[-1].text
    ):
        adjectives = words.adjectives(following)
        readings = noun_readings(last.text, words) if words.is_noun(last.text) else []
        fits_head = any(fitting(following, adjectives, r, words) for r in group.readings)
        if not fits_head and any(fitting(following, adjectives, r, words) for r in readings):
            return f"“{following}” may have to agree with the term"
    second = term.words.after(term.head) if rules.adjectives_follow else ""
    is_bare = (
        second and words.is_noun(second) and term.head + 1 not in dict(_adjectives(term, words))
    )
    if (
        is_bare
        and "p" not in term.listed
        and "p" in group.readings[0]
        and not words.is_small(second)
    ):
        return f"“{second}” may need the plural too"
    return ""


def _readings(sentence: Sentence, group: Group, words: Paradigms, number: str) -> list[Features]:
    """The features that the old noun may have, the likeliest first."""
    readings = list(group.readings)
    if len(words.rules.cases) > 1:
        readings = by_cues(
            readings, sentence, range(group.start, group.places.stop), words, not group.modifiers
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
