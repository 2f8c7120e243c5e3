"""What reviewers' decisions say of a job: how many flags were real errors."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from termqa.analysis.records import Reviewed, percent
from termqa.decisions.records import Judgement
from termqa.decisions.store import open_stores


class Reviews:
    """A judgement counts for each segment with its source, even once that has been corrected."""

    def __init__(self, files: Sequence[Path], decisions: Path | None) -> None:
        stores = open_stores(files, decisions)
        self.warnings = [warning for store in stores for warning in store.warnings]
        self._judgements: defaultdict[str, list[Judgement]] = defaultdict(list)
        self._met: list[Judgement] = []
        for decision in (decision for store in stores for decision in store.in_force()):
            if isinstance(decision, Judgement):
                self._judgements[decision.source].append(decision)

    def meet(self, sources: Sequence[str], targets: Sequence[Sequence[str]]) -> None:
        """Of several judgements on one term in one source, that on its own text counts."""
        if not self._judgements:
            return
        for row, source in enumerate(sources):
            own = self._judgements.get(source, ())
            texts = {column[row] for column in targets}
            standing = (j for j in own if j.target in texts)
            corrected = (j for j in own if j.is_real)
            self._met += {(j.translation, j.term): j for j in (*corrected, *standing)}.values()

    def figures(self, names: Sequence[str], segments: int) -> list[Reviewed]:
        by_name = defaultdict(list)
        known = {name.lower(): name for name in names}
        for judgement in self._met:
            by_name[known.get(judgement.translation.lower(), names[0])].append(judgement.is_real)
        return [
            Reviewed(name, len(own), sum(own), percent(sum(own), len(own)), sum(own) / segments)
            for name in names
            if (own := by_name[name])
        ]
