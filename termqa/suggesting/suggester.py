"""A model for one pair of languages, and its two suggestions for a segment."""

import logging
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from termqa import cache
from termqa.suggesting.grammar import TargetGrammar
from termqa.suggesting.records import Offer
from termqa.suggesting.repairs import Repairer
from termqa.suggesting.tasks import task_for
from termqa.suggesting.vetting import Vetter
from termqa_importers.languages import base_language
from termqa_importers.records import Languages, Segment
from termqa_importers.saving import writing
from termqa_models.catalogue import Choice, choose

if TYPE_CHECKING:
    from termqa_models.engine import Engine


def announce(news: str) -> None:
    """Tell of a download, at a level of logging that Python shows by default."""
    logging.getLogger("termqa").warning("%s.", news)


def chosen(model: str, languages: Languages) -> Choice:
    return choose(model, base_language(languages.source), base_language(languages.target))


def converted(choice: Choice) -> Path | None:
    return choice.converted(cache.folder() / "models")


def open_engine(choice: Choice, tell: Callable[[str], None]) -> "Engine":
    """Open a model, which is downloaded and converted the first time."""
    if not (folder := converted(choice)):
        folder = cache.folder() / "models" / choice.origin
        with writing(folder):
            choice.convert(folder, tell)
    from termqa_models.engine import Engine

    return Engine(folder, choice.info, tell)


class Suggester:
    def __init__(self, model: str, languages: Languages, tell: Callable[[str], None]) -> None:
        engine = open_engine(chosen(model, languages), tell)
        from termqa_models.retranslation import Retranslator

        self.retranslator = Retranslator(engine, TargetGrammar(languages))

    def offers(
        self, segments: Sequence[Segment], repairer: Repairer, is_thorough: bool, is_forced: bool
    ) -> Iterator[Offer]:
        """Make both suggestions. If it `is_thorough`, a mere variant is repaired too."""
        tasks = [task_for(segment, repairer.checker) for segment in segments]
        outcomes = self.retranslator.outcomes(tasks)
        vetter = Vetter(repairer, is_forced, self.retranslator)
        for segment, task, outcome in zip(segments, tasks, outcomes, strict=True):
            new = vetter.best(segment, task, outcome.texts)
            repair = repairer.repair(segment, is_thorough)
            reason, doubt = outcome.reason or new.reason, new.doubt or outcome.doubt
            yield Offer(new.text, repair.text, reason, repair.reason, repair.doubt, doubt)
