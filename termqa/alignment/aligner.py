"""Finds the words of a translation that may stand for some words of its source."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from termqa.alignment.links import Links, Pairs, links_of
from termqa.alignment.vocabulary import Flags, Vocabulary, Words
from termqa.findings import Span
from termqa.matching.ranges import Numbers
from termqa_importers.records import Languages

# A word is free for a phrase if other source words are linked to it no more than this.
_FREE = 0.2
# The weakest link that makes a word a candidate, and the weakest that joins it to a phrase.
_WEAKEST, _JOINING = 0.02, 0.15
_MOST_CANDIDATES = 4
# A word with less than this share of the best one's strength cannot be voted ahead of it.
_CONTENDING = 0.25
# A longer text is cut down to so many characters around the place in question.
_LONGEST = 800
# No phrase has more small words in a row.
_MOST_BETWEEN = 2
_MARKS = np.array([*map(ord, '.,;:!?()<>{}[]"“”«»/，。、：；（）،')])


class Question(Struct, frozen=True, gc=False):
    """What stands for the `span` of a source? The `taken` words are the term already."""

    source: str
    target: str
    span: Span
    term: str
    expected: tuple[str, ...]
    taken: tuple[Span, ...] = ()


class Candidate(Struct, frozen=True, gc=False):
    """Words of a translation, the one of them that is linked best, and how well, from 0 to 1."""

    span: Span
    head: Span
    strength: float


class Aligner:
    """Aligns in one pair of languages. It serves one thread at a time."""

    def __init__(self, languages: Languages) -> None:
        self._languages = languages
        self._source, self._target = map(Vocabulary, languages.pair)

    def __reduce__(self) -> tuple[type["Aligner"], tuple[Languages]]:
        return Aligner, (self._languages,)

    def candidates(self, questions: Sequence[Question]) -> list[list[Candidate]]:
        """For each question the likeliest answers, the best first."""
        pairs = self._pairs(questions)
        links, words = links_of(pairs), pairs.target
        heads = _heads(links, words)
        phrases = _Phrases(pairs, links)
        first, last = phrases.ends(heads, -1), phrases.ends(heads, 1)
        candidates = map(
            Candidate,
            words.spans(first, last),
            words.spans(heads, heads),
            links.strengths[heads].clip(max=1).tolist(),
        )
        found: list[list[Candidate]] = [[] for _ in questions]
        for row, candidate in zip(words.rows[heads].tolist(), candidates, strict=True):
            found[row].append(candidate)
        return found

    def _pairs(self, questions: Sequence[Question]) -> Pairs:
        places = [q.span[0] / max(1, len(q.source)) for q in questions]
        source = _around(places, [q.source for q in questions], self._source)
        target = _around(places, [q.target for q in questions], self._target)
        prescribed = [" ".join(q.expected[:3]) for q in questions]
        is_term = source.within([(row, *q.span) for row, q in enumerate(questions)])
        is_barred = target.within([(row, *s) for row, q in enumerate(questions) for s in q.taken])
        # Small words count only for a term that has no others.
        has_content = source.counts(is_term & ~source.is_small) > 0
        is_term &= ~(has_content[source.rows] & source.is_small)
        is_barred |= has_content[target.rows] & target.is_small
        expected = _around([0] * len(questions), prescribed, self._target)
        return Pairs(source, target, expected, is_term, is_barred)


def _around(places: Sequence[float], texts: list[str], vocabulary: Vocabulary) -> Words:
    """Read each text around a place, which is from 0 to 1."""
    starts = [
        max(0, min(round(place * size) - _LONGEST // 2, size - _LONGEST)) if size > _LONGEST else 0
        for place, size in zip(places, map(len, texts), strict=True)
    ]
    stretches = [text[start : start + _LONGEST] for start, text in zip(starts, texts, strict=True)]
    return Words(vocabulary, stretches, starts)


def _heads(links: Links, words: Words) -> Numbers:
    """The best linked words of each translation, the best first."""
    heads = np.flatnonzero(links.strengths.astype(float) > _WEAKEST)
    heads = heads[np.lexsort((-links.strengths[heads], words.rows[heads]))]
    strengths, best = links.strengths[heads], words.rows[heads].searchsorted(words.rows[heads])
    is_early = np.arange(len(heads)) - best < _MOST_CANDIDATES
    return heads[is_early & (strengths > _CONTENDING * strengths[best])]


class _Phrases:
    """Grows words of the translations into the phrases that stand for their terms."""

    def __init__(self, pairs: Pairs, links: Links) -> None:
        self._words = words = pairs.target
        self._is_unspaced = words.language.unspaced
        self._is_one_letter = words.ends - words.starts == 1
        # A translation has about as many words as its term, or as the prescribed one.
        prescribed = pairs.expected.counts(~pairs.expected.is_small).clip(max=4)
        self._sizes = np.maximum(pairs.source.counts(pairs.is_term), prescribed)[words.rows]
        has_compounds = words.language.links is not None
        least = np.where(self._sizes > 1, _WEAKEST, 1 if has_compounds else 2 * _JOINING)
        may_join = (links.strengths > least) | (self._is_one_letter & self._is_unspaced)
        self._is_part = links.is_closest & (links.strengths > _JOINING / 2)
        self._is_part |= may_join & (links.explained < _FREE)
        self._letters = np.frombuffer(words.text.encode("utf-32-le", "surrogatepass"), np.uint32)
        self._marks = np.flatnonzero(np.isin(self._letters, _MARKS, kind="table"))

    def ends(self, heads: Numbers, step: int) -> Numbers:
        """Go from each word over the other parts of its phrase, and the small words between."""
        words, ends, growing, distance = self._words, heads.copy(), np.arange(len(heads)), 0
        while growing.size:
            distance += 1
            head, end = heads[growing], ends[growing]
            place = (head + step * distance).clip(0, len(words.rows) - 1)
            is_near = (abs(place - head) == distance) & (abs(place - end) <= _MOST_BETWEEN + 1)
            is_near &= words.rows[place] == words.rows[head]
            is_small = words.is_small[place]
            joins = is_near & ~is_small & self._joins(head, end, place, step)
            ends[growing[joins]] = place[joins]
            growing = growing[joins if self._is_unspaced else joins | (is_near & is_small)]
        return ends

    def _joins(self, head: Numbers, end: Numbers, place: Numbers, step: int) -> Flags:
        """Whether each word at `place` continues the phrase that so far goes to `end`."""
        size = self._sizes[head]
        is_part = self._is_part[place] & (abs(place - head) <= 2 * size)
        if self._is_unspaced and step < 0:
            # In Chinese a word of one character is mostly the end of the one before: 文件|夹.
            is_part &= (size > 1) | ~self._is_one_letter[place]
            is_part |= (end == head) & self._is_one_letter[head]
        left, right = (end, place)[::step]
        start, stop = self._words.ends[left], self._words.starts[right]
        is_hyphen = (stop - start == 1) & (self._letters[start] == ord("-"))
        has_mark = self._marks.searchsorted(start) < self._marks.searchsorted(stop)
        joins: Flags = is_hyphen | (is_part & ~has_mark)
        return joins
