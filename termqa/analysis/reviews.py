"""What reviewers' decisions say of a job: how many flags were real errors."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from termqa.analysis.records import Reviewed, percent
from termqa.decisions.records import Judgement, composed
from termqa.decisions.store import Store, in_force


class Reviews:
    """Counts judgements, each for every segment with its source, even once that is corrected."""

    def __init__(self, stores: list[Store], banks: Sequence[Path]) -> None:
        self.warnings = [warning for store in stores for warning in store.warnings]
        self._judgements: defaultdict[str, list[Judgement]] = defaultdict(list)
        self._met: list[Judgement] = []
        names = [bank.name for bank in banks] or [""]
        for decision in in_force(stores):
            if isinstance(decision, Judgement) and any(map(decision.is_for, names)):
                self._judgements[decision.texts[2]].append(decision)

    def meet(self, sources: Sequence[str], targets: Sequence[Sequence[str]]) -> None:
        """Count those on some segments. Of several on one term, that on the present text wins."""
        if not self._judgements:
            return
        for row, source in enumerate(composed(*sources)):
            judged = self._judgements.get(source, ())
            texts = composed(*(column[row] for column in targets))
            standing = (j for j in judged if j.texts[3] in texts)
            corrected = (j for j in judged if j.is_real)
            latest = {(j.translation, j.term): j for j in (*corrected, *standing)}
            # A query says neither that a flag is real nor that it is not.
            self._met += [j for j in latest.values() if j.is_real is not None]

    def figures(self, names: Sequence[str], segments: int) -> list[Reviewed]:
        by_name = defaultdict(list)
        known = {name.lower(): name for name in names}
        for judgement in self._met:
            name = known.get(judgement.translation.lower(), names[0])
            by_name[name].append(bool(judgement.is_real))
        return [
            Reviewed(
                name, len(real), sum(real), percent(sum(real), len(real)), sum(real) / segments
            )
            for name in names
            if (real := by_name[name])
        ]
