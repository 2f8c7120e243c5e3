"""Ranks translations by how much of the others they have (minimum Bayes risk)."""

from collections import Counter
from collections.abc import Sequence

_GRAM = 5
# What each further place in a beam counts, against the one before it.
_DECAY = 0.85
# As in chrF, to lack something costs more than to add something.
_RECALL = 4


def ranked(beams: Sequence[Sequence[str]]) -> list[str]:
    """The texts of all beams, each of which has its best first."""
    grams = {
        text: Counter(text[start : start + _GRAM] for start in range(len(text) - _GRAM + 1))
        for beam in beams
        for text in beam
    }
    votes = [(grams[text], _DECAY**place) for beam in beams for place, text in enumerate(beam)]

    def support(text: str) -> float:
        mine = grams[text]
        return sum(
            weight * (mine & other).total() / (mine.total() + _RECALL * other.total() + 1)
            for other, weight in votes
        )

    return sorted(grams, key=support, reverse=True)
