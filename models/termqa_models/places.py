"""Finds the words of a translation that stand for a term.

They are those that the model expects from the plain source, and no longer from one in which the
term is masked or left out.
"""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from termqa_models.engine import Scored
from termqa_models.tasks import Grammar, Span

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


class Likeness(Struct, frozen=True):
    """What the words are likely to be like: how many, how long, and where in the text."""

    words: int
    characters: float
    middle: float
    # The length of the text that `middle` lies in.
    extent: int
    # The prescribed term's own words, of which a wrong rendering often has one.
    shared: set[str]


class Place(Struct, frozen=True):
    """`merit` is in nats. `plain` is the log-probability of its words given the plain source."""

    start: int
    end: int
    merit: float
    plain: float


def words_in(text: str, grammar: Grammar) -> list[Span]:
    spans: list[Span] = []
    for word in _WORD.finditer(text):
        cuts = [0, *grammar.cuts(word[0]), len(word[0])]
        spans += [(word.start() + a, word.start() + b) for a, b in pairwise(cuts)]
    return spans


def by_word(spans: list[Span], scored: Scored) -> list[float]:
    """A mark counts for the word after it."""
    totals, ends = [0.0] * (len(spans) + 1), [end for _, end in spans]
    for end, score in zip(scored.ends, scored.scores, strict=False):
        totals[bisect_right(ends, end - 1)] += score
    return totals[:-1]


def places(text: str, words: list[Word], like: Likeness, grammar: Grammar) -> list[Place]:
    """The likeliest first."""
    small = {word for word in words if grammar.is_small(text[word.start : word.end])}
    found = [
        _place(text, run, [word for word in run if word not in small], like)
        for run in _runs(text, words)
        if run[0] not in small and run[-1] not in small
    ]
    return sorted(found, key=lambda place: -place.merit)


def _place(text: str, run: list[Word], content: list[Word], like: Likeness) -> Place:
    """Most weights are from a regression on held-out training pairs, rounded."""
    start, end, plain = run[0].start, run[-1].end, sum(word.plain for word in run)
    whole = 1 + sum(not text[word.start - 1].isalpha() for word in content[1:])
    edges = text[:start][-1:] + text[end:][:1]
    merit = (
        sum(word.loss * (1 if word in content else 0.5) for word in run)
        + 0.25 * run[0].loss
        + 3 * any(text[word.start : word.end].lower() in like.shared for word in content)
        - 2 * (len(run) - len(content))
        - 4 * max(0, whole - like.words)
        - max(0, like.words - len(content))
        - 3.5 * abs(math.log((end - start) / like.characters))
        - 5.5 * abs((start + end) / 2 - like.middle) / like.extent
        - 1.5 * sum(edge.isalpha() or edge == "-" for edge in edges)
    )
    return Place(start, end, merit, plain)


def _runs(text: str, words: list[Word]) -> Iterator[list[Word]]:
    for first in range(len(words)):
        for last in range(first, min(first + _LONGEST_RUN, len(words))):
            if last > first and not _JOINT.fullmatch(text, words[last - 1].end, words[last].start):
                break
            yield words[first : last + 1]
