"""What reviewers' decisions say of a job: how many flags were real errors."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from termqa.analysis.records import Reviewed, percent
from termqa.decisions.records import Judgement
from termqa.decisions.store import open_stores


class Reviews:
    """A judgement counts if its source is in the job, even after its translation was corrected."""

    def __init__(self, files: Sequence[Path], decisions: Path | None) -> None:
        stores = open_stores(files, decisions)
        self.warnings = [warning for store in stores for warning in store.warnings]
        self._waiting: defaultdict[str, list[Judgement]] = defaultdict(list)
        self._met: list[Judgement] = []
        for decision in (decision for store in stores for decision in store.in_force()):
            if isinstance(decision, Judgement):
                self._waiting[decision.source].append(decision)

    def meet(self, sources: Iterable[str]) -> None:
        for source in self._waiting.keys() & sources if self._waiting else ():
            self._met += self._waiting.pop(source)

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
