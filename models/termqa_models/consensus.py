"""Ranks translations by how much of the likely ones they have (minimum Bayes risk)."""

import math
from collections import Counter
from collections.abc import Sequence

from termqa_models.tasks import Draft

_GRAM = 5
# As in chrF, to lack something costs more than to add something.
_RECALL = 4


def by_consensus(beams: Sequence[Sequence[Draft]]) -> list[str]:
    """Each beam has one vote, which its drafts share by their probabilities.

    So a model that is sure of its best is never outvoted by the nonsense in its beam.
    """
    grams = {draft.text: _grams(draft.text) for beam in beams for draft in beam}
    votes = [(grams[text], share) for beam in beams for text, share in _shares(beam)]

    def support(text: str) -> float:
        counts = grams[text]
        return sum(
            share * (counts & other).total() / (counts.total() + _RECALL * other.total() + 1)
            for other, share in votes
        )

    return sorted(grams, key=support, reverse=True)


def _grams(text: str) -> Counter[str]:
    return Counter(text[start : start + _GRAM] for start in range(len(text) - _GRAM + 1))


def _shares(beam: Sequence[Draft]) -> list[tuple[str, float]]:
    best = max((draft.log_probability for draft in beam), default=0)
    odds = [math.exp(draft.log_probability - best) for draft in beam]
    return [(draft.text, odd / sum(odds)) for draft, odd in zip(beam, odds, strict=True)]
