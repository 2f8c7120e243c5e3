"""Finds the words and phrases of a source that may be terms, and ranks them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from termqa.analysis.extraction.corpus import Corpus, Phrase
from termqa.analysis.extraction.phrase_forms import PhraseForms
from termqa.analysis.extraction.records import Kind
from termqa.analysis.extraction.term_grammar import TermGrammar
from termqa.matching.ranges import Numbers

_LONGEST = 5
# A candidate is a fragment if one longer phrase has this share of its uses.
_FRAGMENT = 0.85
_WEIGHTS: dict[Kind, float] = {"noun": 1, "name": 0.8, "verb": 0.45, "adjective": 0.4}
_OF_A_GENERAL_WORD, _WITH_A_GENERAL_WORD, _OF_AN_UNCOMMON_WORD = 0.1, 0.35, 1.5
# A term comes in bursts, which show in stretches of so many texts.
_STRETCH, _MOST_FOR_BURSTS = 25, 1.5


class Candidate(Struct):
    """A word or a phrase of `size` words, with the `places` of its corpus where it starts.

    `is_alone` marks the places where it is no part of a longer candidate.
    """

    text: str
    kind: Kind
    is_general: bool
    score: float
    size: int
    places: Numbers
    is_alone: NDArray[np.bool_]


def candidates_in(grammar: TermGrammar, repeats: Numbers, most: int) -> list[Candidate]:
    """Judge the `most` frequent words, and as many phrases. `repeats` has a count for each text."""
    corpus, phrase_forms = grammar.corpus, PhraseForms(grammar.corpus, grammar.forms)
    numbers = range(len(corpus.written))
    is_content = np.array(list(map(grammar.is_content, numbers)))
    is_link = np.array(list(map(grammar.is_link, numbers)))
    content, links = np.flatnonzero(is_content).tolist(), np.flatnonzero(is_link).tolist()
    grammar.learn(content)
    keys = _keys(corpus, content, grammar.key)
    in_phrases = _keys(corpus, content + links, grammar.key_in_phrase)
    in_phrases[idioms := grammar.places_in_idioms(content)] = 0
    starts = np.setdiff1d(np.flatnonzero(is_content[corpus.numbers]), idioms, assume_unique=True)
    weights = repeats[corpus.rows(np.arange(len(corpus.numbers)))]
    words = [(1, places) for places in _commonest(starts, keys[starts], weights, most)]
    phrases = sorted(
        _phrases(starts, in_phrases, is_content[corpus.numbers], weights, most),
        key=lambda phrase: -len(phrase[1]),
    )[:most]
    frequencies = np.bincount(in_phrases)[in_phrases]
    found = []
    for size, places in words + phrases:
        columns = (corpus.numbers[places + at].tolist() for at in range(size))
        uses = Counter[Phrase](zip(*columns, strict=True))
        usual = uses.most_common(1)[0][0]
        if size == 1:
            kind, general = grammar.of_word(uses, places)
            weight = _OF_A_GENERAL_WORD**general
            weight *= _OF_AN_UNCOMMON_WORD ** all(grammar.is_uncommon(n) for (n,) in uses)
            text = grammar.written(usual[0])
        else:
            place = next(p for p in places.tolist() if corpus.numbers[p] == usual[0])
            kind, general = grammar.of_phrase(usual, places)
            alone = [frequencies[place + at] for at in range(size) if is_content[usual[at]]]
            weight = _WITH_A_GENERAL_WORD**general * _cohesion(len(places), alone)
            text = phrase_forms.written(uses) if kind else ""
        if kind and len(text) > 1:
            weight *= _WEIGHTS[kind] * _burstiness(corpus, places)
            found.append(
                Candidate(
                    text, kind, general > 0.5, weight, size, places, np.ones(len(places), bool)
                )
            )
    return sorted(_without_fragments(found, corpus, weights), key=lambda c: (-c.score, c.text))


def _keys(corpus: Corpus, numbers: Sequence[int], key_of: Callable[[int], str]) -> Numbers:
    """Give the forms of one word one key at each place of the corpus. Other words have 0."""
    known, keys = dict[str, int](), np.zeros(len(corpus.written), int)
    keys[numbers] = [known.setdefault(key_of(n).replace("-", ""), len(known) + 1) for n in numbers]
    return keys.take(corpus.numbers)


def _phrases(
    starts: Numbers, keys: Numbers, is_content: NDArray[np.bool_], weights: Numbers, most: int
) -> Iterator[tuple[int, Numbers]]:
    """Lengthen all that recurs by one word at a time, and give each phrase's size and places."""
    phrases = keys[starts]
    for last in range(1, _LONGEST):
        goes_on = keys[starts + last] > 0
        # No phrase has one word twice in a row.
        goes_on &= keys[starts + last] != keys[starts + last - 1]
        starts = starts[goes_on]
        longer = phrases[goes_on] * (keys.max() + 1) + keys[starts + last]
        phrases = np.unique(longer, return_inverse=True)[1]
        recurs = np.bincount(phrases, weights[starts])[phrases] > 1
        starts, phrases = starts[recurs], phrases[recurs]
        ends = is_content[starts + last]
        if last + 1 == _LONGEST:
            # What goes on to either side may be cut out of a longer name.
            ends &= ~is_content[starts - 1] & ~is_content[starts + last + 1]
        for places in _commonest(starts[ends], phrases[ends], weights, most):
            yield last + 1, places


def _commonest(places: Numbers, keys: Numbers, weights: Numbers, most: int) -> list[Numbers]:
    """Group places by their keys, for the commonest of those that recur."""
    counts = np.bincount(keys)
    recurs = np.bincount(keys, weights[places]) > 1
    ends, ordered = counts.cumsum(), places[np.argsort(keys, kind="stable")]
    best = np.argsort(-counts * recurs, kind="stable")[: min(most, recurs.sum())]
    return [ordered[ends[key] - counts[key] : ends[key]] for key in best]


def _cohesion(count: int, alone: list[int]) -> float:
    """Weigh a phrase by how much of its rarest word's use it has. A few uses may be chance."""
    return float((1.3 + (count / min(alone)) ** 0.5) * (1 - 1.6 / max(2, count)) ** 2)


def _burstiness(corpus: Corpus, places: Numbers) -> float:
    """Compare the stretches that a word is in with those that an even spread would give."""
    stretches = len(corpus.texts) // _STRETCH + 1
    rows = np.unique(corpus.rows(places))
    expected = stretches * (1 - (1 - 1 / stretches) ** len(rows))
    return min(_MOST_FOR_BURSTS, (expected + 2) / (len(np.unique(rows // _STRETCH)) + 2))


def _without_fragments(
    found: list[Candidate], corpus: Corpus, weights: Numbers
) -> Iterator[Candidate]:
    """Drop what is nearly always part of one longer phrase, and score the rest by their uses."""
    # For each place, the best candidate that has it, and where that one ends.
    owners, ends = np.full(len(corpus.numbers), -1), np.zeros(len(corpus.numbers), int)
    seen = set()
    for number, candidate in sorted(enumerate(found), key=lambda c: (-c[1].size, len(c[1].places))):
        places, size = candidate.places, candidate.size
        is_inside = (ends[places] >= places + size) & (owners[places] >= 0)
        in_one = np.bincount(owners[places][is_inside]).max(initial=0)
        if size == 1 and candidate.kind == "name":
            # A word of several names is none itself: United.
            in_one = is_inside.sum()
        if in_one >= _FRAGMENT * len(places) or weights[places[~is_inside]].sum() < 1:
            continue
        if size > 1:
            for at in range(size):
                owners[places + at] = number
                ends[places + at] = np.maximum(ends[places + at], places + size)
        candidate.is_alone = ~is_inside
        # A segment that is repeated says less each time, and a use in a longer term says half.
        candidate.score *= (weights[places] ** 0.5 * (1 - 0.5 * is_inside)).sum()
        if candidate.text not in seen:
            seen.add(candidate.text)
            yield candidate
