"""Scores the sentence that has a fault, to find the wrong words and to compare repairs.

The words that stand for a term are those that the model expects from the plain source, and no
longer from one in which the term is masked or left out.
"""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from termqa_models.engine import Engine, Scored, Source
from termqa_models.sentences import sentences
from termqa_models.tasks import Fault, Grammar, Span, Task

_WORD = re.compile(r"[^\W_]+")
_JOINT = re.compile(r"[ \u00a0'’/-]*")
_MOST_LOSS = 10.0
_LONGEST_RUN = 8


class Word(Struct, frozen=True):
    """A word or a part of a compound, with its log-probability given each of the three sources."""

    start: int
    end: int
    plain: float
    masked: float
    without: float

    @property
    def loss(self) -> float:
        masked, without = self.plain - self.masked, self.plain - self.without
        return 0.3 * min(masked, _MOST_LOSS) + 0.7 * min(without, _MOST_LOSS)


class _Expected(Struct, frozen=True):
    """What the words are likely to be: how many, how long, and where in the text."""

    words: int
    characters: float
    middle: float
    # The length of the text that `middle` lies in.
    extent: int
    # The prescribed term's own words, of which a wrong rendering often has one.
    shared: set[str]


class Place(Struct, frozen=True):
    """A run of words that may stand for the term.

    `merit` is in nats. `plain` is the log-probability of its words given the plain source.
    """

    start: int
    end: int
    merit: float
    plain: float


class FaultySentence:
    """One sentence of a translation, with `start` characters before it and `rest` after."""

    def __init__(self, task: Task, fault: Fault, engine: Engine, grammar: Grammar) -> None:
        self._engine, self._grammar, self._term = engine, grammar, fault.term
        source, target = self._blanked(task.source), self._blanked(task.target)
        whole = [term.span for term in task.constraints]
        sources = sentences(source, whole, engine.length)
        targets = sentences(target, [fault.span] if fault.span else [], engine.length)
        if fault.place and not fault.span:
            (first, last), (self.start, end) = _facing(sources, targets, fault.place[0])
        else:
            (self.start, end), (first, last) = _facing(targets, sources, (fault.span or (0,))[0])
        self.rest, self._extent = len(target) - end, end - self.start
        terms = [term for term in task.constraints if term.span == fault.place]
        moved = [term.moved(-first) for term in terms if first <= term.start < last]
        text = source[first:last]
        self.masked = Source(text, moved)
        self._without = Source(text[: moved[0].start] + text[moved[0].end :] if moved else text)

    def _blanked(self, text: str) -> str:
        """The text at its length, with spaces for its tags and an X for each placeholder."""
        for code in self._grammar.codes(text):
            blank = ("" if code.is_tag else "X").ljust(code.end - code.start)
            text = text[: code.start] + blank + text[code.end :]
        return text

    def shown(self, translation: str) -> str:
        return self._blanked(translation)[self.start : len(translation) - self.rest]

    def places(self, text: str, words: list[Word]) -> list[Place]:
        """The runs of words that may stand for the source's term, the likeliest first."""
        if not self.masked.constraints:
            return []
        source, term = self.masked.text, self.masked.constraints[0]
        expected = _Expected(
            max(1, sum(len(word) > 2 for word in re.findall(r"\w+", source[slice(*term.span)]))),
            math.sqrt(1.15 * (term.end - term.start) * len(self._term)),
            self.start + self._extent * (term.start + term.end) / (2 * len(source)),
            self._extent,
            set(re.findall(r"\w+", self._term.lower())),
        )
        small = {word for word in words if self._grammar.is_small(text[word.start : word.end])}
        found = [
            _place(text, run, [word for word in run if word not in small], expected)
            for run in _runs(text, words)
            if run[0] not in small and run[-1] not in small
        ]
        return sorted(found, key=lambda place: -place.merit)

    def words(self, translation: str) -> list[Word]:
        """The sentence's scored words, with their places in the whole translation."""
        scores = self.scores(translation, Source(self.masked.text), self.masked, self._without)
        return [Word(*span, *by_source) for span, by_source in scores.items()]

    def scores(self, translation: str, *sources: Source) -> dict[Span, list[float]]:
        """Each word's log-probability given each source."""
        text = self.shown(translation)
        spans = _words_in(text, self._grammar)
        scored = self._engine.scores([(source, text) for source in sources])
        words = zip(spans, *(_by_word(spans, one) for one in scored), strict=True)
        return {(self.start + start, self.start + end): row for (start, end), *row in words}

    def totals(self, translations: Sequence[str], unseen: int, for_grammar: bool) -> list[float]:
        """The score of each translation, but for the last `unseen` characters, which they share.

        A model that is told the term writes it after any article. One that is not told has only
        grammar to go by, so `for_grammar` its scores are added.
        """
        texts = [self.shown(text) for text in translations]
        sources = [self.masked, self._without] if for_grammar else [self.masked]
        pairs = [(source, text[: len(text) - unseen]) for text in texts for source in sources]
        sums = [sum(one.scores[: -1 if unseen else None]) for one in self._engine.scores(pairs)]
        return [sum(sums[n : n + len(sources)]) for n in range(0, len(sums), len(sources))]


def _facing(side: list[Span], others: list[Span], place: int) -> tuple[Span, Span]:
    """The sentence with a place, and what the other side has for it."""
    index = max(index for index, (start, _) in enumerate(side) if start <= place)
    if len(side) == len(others):
        return side[index], others[index]
    if len(side) + len(others) <= 5:
        return (0, side[-1][1]), (0, others[-1][1])
    first, last = (edge * others[-1][1] / side[-1][1] for edge in side[index])
    near = [(start, end) for start, end in others if start <= last and first <= end]
    return side[index], (near[0][0], near[-1][1])


def _words_in(text: str, grammar: Grammar) -> list[Span]:
    spans: list[Span] = []
    for word in _WORD.finditer(text):
        cuts = [0, *grammar.cuts(word[0]), len(word[0])]
        spans += [(word.start() + a, word.start() + b) for a, b in pairwise(cuts)]
    return spans


def _by_word(spans: list[Span], scored: Scored) -> list[float]:
    """The score of each word. A mark counts for the word after it."""
    totals, ends = [0.0] * (len(spans) + 1), [end for _, end in spans]
    for end, score in zip(scored.ends, scored.scores, strict=False):
        totals[bisect_right(ends, end - 1)] += score
    return totals[:-1]


def _place(text: str, run: list[Word], content: list[Word], expected: _Expected) -> Place:
    """Rates a run of words. Most weights are from a regression on held-out pairs, rounded."""
    start, end, plain = run[0].start, run[-1].end, sum(word.plain for word in run)
    whole = 1 + sum(not text[word.start - 1].isalpha() for word in content[1:])
    edges = text[:start][-1:] + text[end:][:1]
    merit = (
        sum(word.loss * (1 if word in content else 0.5) for word in run)
        + 0.25 * run[0].loss
        + 3 * any(text[word.start : word.end].lower() in expected.shared for word in content)
        - 2 * (len(run) - len(content))
        - 4 * max(0, whole - expected.words)
        - max(0, expected.words - len(content))
        - 3.5 * abs(math.log((end - start) / expected.characters))
        - 5.5 * abs((start + end) / 2 - expected.middle) / expected.extent
        - 1.5 * sum(edge.isalpha() or edge == "-" for edge in edges)
    )
    return Place(start, end, merit, plain)


def _runs(text: str, words: list[Word]) -> Iterator[list[Word]]:
    for first in range(len(words)):
        for last in range(first, min(first + _LONGEST_RUN, len(words))):
            if last > first and not _JOINT.fullmatch(text, words[last - 1].end, words[last].start):
                break
            yield words[first : last + 1]
