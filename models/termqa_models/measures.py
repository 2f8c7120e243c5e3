"""The measures of Corral and Saralegi 2024."""

import logging
from collections.abc import Sequence

from msgspec import Struct
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.significance import PairedTest

MOST_CONSTRAINTS = 4
_RESAMPLES = 1000


class Output(Struct, frozen=True):
    """A translation, with the number of `terms` that it should have and of those that it has."""

    text: str
    terms: int
    present: int


class Measures(Struct, frozen=True):
    """A system's scores. `tca` is the percent of terms present, `sca` of segments with all."""

    segments: int
    tca: float | None
    sca: float | None
    chrf: float
    bleu: float


def measures(outputs: Sequence[Output], references: Sequence[str]) -> Measures:
    texts = [output.text for output in outputs]
    terms = sum(output.terms for output in outputs)
    are_whole = [output.present == output.terms for output in outputs if output.terms]
    return Measures(
        len(outputs),
        round(100 * sum(output.present for output in outputs) / terms, 1) if terms else None,
        round(100 * sum(are_whole) / len(are_whole), 1) if terms else None,
        round(CHRF(word_order=2).corpus_score(texts, [references]).score, 1),
        round(BLEU(force=True).corpus_score(texts, [references]).score, 1),
    )


def by_constraints(outputs: Sequence[Output], references: Sequence[str]) -> dict[int, Measures]:
    """The measures by number of terms. The last group has those with more too."""
    groups: dict[int, list[int]] = {}
    for index, output in enumerate(outputs):
        groups.setdefault(min(output.terms, MOST_CONSTRAINTS), []).append(index)
    return {
        number: measures([outputs[i] for i in rows], [references[i] for i in rows])
        for number, rows in sorted(groups.items())
        if number
    }


def significance(
    systems: Sequence[Sequence[Output]], references: Sequence[str]
) -> list[tuple[float | None, float | None]]:
    """For chrF++ and BLEU, the p-value of each system against the first, by paired bootstrap."""
    if len(systems) < 2:
        return [(None, None)] * len(systems)
    logging.getLogger("sacrebleu").setLevel(logging.ERROR)
    named = [(str(n), [output.text for output in system]) for n, system in enumerate(systems)]
    metrics = {"chrf": CHRF(word_order=2), "bleu": BLEU(force=True)}
    _, scores = PairedTest(named, metrics, [references], "bs", _RESAMPLES)()
    _, chrf, bleu = scores.values()
    return [
        (one.p_value and round(one.p_value, 4), other.p_value and round(other.p_value, 4))
        for one, other in zip(chrf, bleu, strict=True)
    ]
