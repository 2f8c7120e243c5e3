"""Finds the words of a translation that may stand for some words of its source."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import compress, count

import numpy as np
from msgspec import Struct

from termqa.alignment.subwords import Vectors, normalised
from termqa.alignment.vocabulary import Flags, Vocabulary, Words
from termqa.findings import Span
from termqa_importers.records import Languages

# These weigh the cosine of two words. They were set on segments that have the prescribed term.
_TEMPERATURE = 0.1
_OFF_THE_DIAGONAL = 0.3
_BESIDE_LINKED_WORDS = 0.4
_LIKE_THE_PRESCRIBED = 0.35
_EXPLAINED_OTHERWISE = 0.15
_SMALL_FOR_CONTENT = 0.3
# What is left of a link between two words that are not alike at all.
_BY_PLACE_ALONE = 0.4
# A word is free for a phrase if other source words are linked to it no more than this.
_FREE = 0.2
# The weakest link that makes a word a candidate, and the weakest that joins it to a phrase.
_WEAKEST, _JOINING = 0.02, 0.15
_MOST_CANDIDATES = 4
# A word with less than this share of the best one's strength cannot be voted ahead of it.
_CONTENDING = 0.25
# A longer text is cut down to so many characters around the place in question.
_LONGEST = 800
_AT_ONCE = 64
_MARK = re.compile(r"[.,;:!?()<>{}\[\]\"“”«»/，。、：；（）،]")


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


class _Pair(Struct, frozen=True, gc=False):
    """A question as words. `term` has the places of the term's words in the source.

    `barred` are those of the target's words that cannot stand for it by themselves.
    """

    index: int
    source: Words
    target: Words
    expected: Words
    term: list[int]
    barred: list[int]


class Aligner:
    """Aligns in one pair of languages. It serves one thread at a time."""

    def __init__(self, languages: Languages) -> None:
        self._languages = languages
        self._source, self._target = map(Vocabulary, languages.pair)

    def __reduce__(self) -> tuple[type["Aligner"], tuple[Languages]]:
        return Aligner, (self._languages,)

    def candidates(self, questions: Sequence[Question]) -> list[list[Candidate]]:
        """For each question the likeliest answers, the best first."""
        found: list[list[Candidate]] = [[] for _ in questions]
        pairs = sorted(
            self._pairs(questions), key=lambda p: len(p.source.numbers) + len(p.target.numbers)
        )
        for start in range(0, len(pairs), _AT_ONCE):
            alike = pairs[start : start + _AT_ONCE]
            for pair, links, explained in zip(alike, *self._links(alike), strict=True):
                size = len(pair.target.numbers)
                found[pair.index] = self._phrases(pair, links[pair.term, :size], explained[:size])
        return found

    def _pairs(self, questions: Sequence[Question]) -> Iterator[_Pair]:
        words_of = lru_cache(1000)(Words)
        for index, question in enumerate(questions):
            place = question.span[0] / max(1, len(question.source))
            source = words_of(self._source, question.source, *_around(place, question.source))
            target = words_of(self._target, question.target, *_around(place, question.target))
            term = list(source.within(question.span))
            barred = [n for span in question.taken for n in target.within(span)]
            if content := [n for n in term if not self._source.is_small[source.numbers[n]]]:
                barred += compress(count(), map(self._target.is_small.__getitem__, target.numbers))
            if term and target.numbers:
                expected = words_of(self._target, " ".join(question.expected[:3]), 0, _LONGEST)
                yield _Pair(index, source, target, expected, content or term, barred)

    def _links(self, pairs: list[_Pair]) -> tuple[Vectors, Vectors]:
        """Link the words of each pair, and tell how well other words explain each target word."""
        sources, in_source = self._source.vectors([pair.source for pair in pairs])
        targets, in_target = self._target.vectors([pair.target for pair in pairs])
        expected, _ = self._target.vectors([pair.expected for pair in pairs])
        is_term, is_barred = np.zeros_like(in_source), np.zeros_like(in_target)
        for row, pair in enumerate(pairs):
            is_term[row, pair.term], is_barred[row, pair.barred] = True, True
        of_term = is_term[:, :, None]
        is_pair = in_source[:, :, None] & in_target[:, None] & ~(of_term & is_barred[:, None])
        rows = of_term.astype(np.float32)
        cosines = np.matmul(_centred(sources, in_source), _centred(targets, in_target).mT)
        # A rival wording is often a synonym of the prescribed one, and nearer to that.
        likeness = np.matmul(expected, targets.mT).max(axis=1, keepdims=True, initial=0)
        cosines += _LIKE_THE_PRESCRIBED * rows * (likeness - cosines).clip(0)
        trust = (_BY_PLACE_ALONE + 2 * cosines).clip(_BY_PLACE_ALONE, 1)
        # An article or a preposition explains no content word, however little else is near it.
        is_unlike = (
            self._source.are_small([p.source for p in pairs], in_source)[:, :, None]
            & ~self._target.are_small([p.target for p in pairs], in_target)[:, None]
        )
        cosines -= np.float32(_SMALL_FOR_CONTENT) * (is_unlike & ~of_term)
        near_source, near_target = _nearness(sources.shape[1]), _nearness(targets.shape[1])
        support = np.matmul(np.matmul(near_source, _mutual(cosines, is_pair)), near_target)
        cosines += _BESIDE_LINKED_WORDS * support / (support.max(axis=(1, 2), keepdims=True) + 1e-9)
        distances = np.subtract(_places(in_source)[:, :, None], _places(in_target)[:, None])
        cosines -= _OFF_THE_DIAGONAL * abs(distances)
        explained = ((1 - rows) * _mutual(cosines, is_pair)).max(axis=1)
        cosines -= _EXPLAINED_OTHERWISE * rows * explained[:, None]
        return _mutual(cosines, is_pair) * trust, explained

    def _phrases(self, pair: _Pair, links: Vectors, explained: Vectors) -> list[Candidate]:
        """Grow the best linked words into phrases. `links` has a row for each word of the term."""
        strengths: list[float] = links.sum(axis=0).round(4).tolist()
        least, vocabulary = max(_WEAKEST, _CONTENDING * max(strengths)), self._target
        heads = sorted((-strength, n) for n, strength in enumerate(strengths) if strength > least)
        # A translation has about as many words as its term, or as the prescribed one.
        prescribed = sum(not vocabulary.is_small[number] for number in pair.expected.numbers)
        size, is_unspaced = max(len(links), min(prescribed, 4)), vocabulary.language.unspaced
        has_compounds = vocabulary.language.links is not None
        least = _WEAKEST if size > 1 else 1 if has_compounds else 2 * _JOINING
        parts = {n for n in links.argmax(axis=1).tolist() if strengths[n] > _JOINING / 2}
        for n, other in enumerate(explained.tolist()):
            is_suffix = is_unspaced and len(vocabulary.words[pair.target.numbers[n]]) == 1
            if other < _FREE and (is_suffix or strengths[n] > least):
                parts.add(n)
        found = []
        for strength, head in heads[:_MOST_CANDIDATES]:
            span = core = pair.target.span(head)
            if parts - {head} or is_unspaced or "-" in pair.target.text:
                first, last = (self._end(pair.target, head, step, parts, size) for step in (-1, 1))
                span = pair.target.span(first)[0], pair.target.span(last)[1]
            found.append(Candidate(span, core, min(1, -strength)))
        return found

    def _end(self, words: Words, head: int, step: int, parts: set[int], size: int) -> int:
        """Go from a word over the other `parts` of its phrase, and the small words between."""
        vocabulary, numbers, end, place = self._target, words.numbers, head, head
        is_unspaced = vocabulary.language.unspaced
        while 0 <= (place := place + step) < len(numbers) and abs(place - end) <= 3:
            if vocabulary.is_small[numbers[place]]:
                if is_unspaced:
                    break
                continue
            is_part = place in parts and abs(place - head) <= 2 * size
            if is_unspaced and step < 0:
                # In Chinese a word of one character is mostly the end of the one before: 文件|夹.
                is_part &= size > 1 or len(vocabulary.words[numbers[place]]) > 1
                is_part |= end == head and len(vocabulary.words[numbers[head]]) == 1
            left, right = sorted((end, place))
            between = words.text[words.span(left)[1] : words.span(right)[0]]
            if between != "-" and (not is_part or _MARK.search(between)):
                break
            end = place
        return end


def _around(place: float, text: str) -> Span:
    start = max(0, min(round(place * len(text)) - _LONGEST // 2, len(text) - _LONGEST))
    return start, start + _LONGEST


def _centred(vectors: Vectors, is_word: Flags) -> Vectors:
    """Take out what a text's words share, which is mostly their language."""
    mean = (
        vectors.sum(axis=1, keepdims=True)
        / (is_word.sum(axis=1, dtype=np.float32) + 3)[:, None, None]
    )
    return normalised(vectors - mean)


def _places(is_word: Flags) -> Vectors:
    """Where in its text each word stands, from 0 to 1."""
    lengths = is_word.sum(axis=1, keepdims=True).clip(1)
    places: Vectors = (np.arange(0.5, is_word.shape[1]) / lengths).astype(np.float32)
    return places


def _mutual(cosines: Vectors, is_pair: Flags) -> Vectors:
    """Let words compete on both sides: the harmonic mean of a softmax in each direction."""
    weights = np.exp(cosines / _TEMPERATURE) * is_pair
    totals = weights.sum(axis=1, keepdims=True) + weights.sum(axis=2, keepdims=True)
    links: Vectors = 2 * weights / (totals + 1e-9)
    return links


@cache
def _nearness(size: int) -> Vectors:
    distances = abs(np.arange(size)[:, None] - np.arange(size))
    nearness: Vectors = (np.exp(-distances / 2) * (distances > 0)).astype(np.float32)
    return nearness
