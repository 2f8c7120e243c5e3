"""Vets a model's translations as a translator's would be: for numbers, tags and agreement."""

from typing import Protocol

from msgspec.structs import replace

from termqa.checks.checker import Checker
from termqa.checks.choice import CheckChoice
from termqa.findings import Span, overlap
from termqa.suggesting.repairs import Repair, Repairer
from termqa.suggesting.rewording.sentence import Rewording
from termqa.suggesting.rewording.substitution import agreeing
from termqa.words.language import language
from termqa_importers.jobs.tag_rules import tag_fault
from termqa_importers.records import Segment
from termqa_models.tasks import Task

# How many times likelier a model must find a sentence once its agreement is mended.
_CLEARLY = 4
_FORCED = "the model left out a term, so the words around it may not fit"


class Model(Protocol):
    """What may be asked of the model that wrote the drafts."""

    def forced(self, task: Task) -> list[str]: ...

    def prefers(self, source: str, new: str, old: str, times: float = 1) -> bool: ...


class Vetter:
    """Makes one retranslation of a model's drafts. If it `is_forced`, a missing term is put in."""

    def __init__(self, repairer: Repairer, is_forced: bool, model: Model) -> None:
        self._repairer, self._terms, self._is_forced = repairer, repairer.checker, is_forced
        self._model = model
        # These apply even if the user has left them out of the job.
        self._others = Checker([], self._terms.languages, checks=CheckChoice(("numbers", "tags")))

    def best(self, segment: Segment, task: Task, drafts: list[str]) -> Repair:
        """Take the first draft that passes.

        If none does, the model chooses between one that the fixer has repaired and one in which it
        was made to write the terms.
        """
        new = self._first_sound(segment, task, drafts)
        if self._is_forced and drafts and new.text not in drafts:
            forced = self._first_sound(segment, task, self._model.forced(task)).text
            if forced and (not new.text or self._model.prefers(task.source, forced, new.text)):
                new = Repair(forced, doubt=_FORCED)
        if not new.text:
            return new
        return Repair(self._agreeing(segment, task, new.text), doubt=new.doubt and _FORCED)

    def _first_sound(self, segment: Segment, task: Task, drafts: list[str]) -> Repair:
        reason = ""
        for draft in sorted(drafts, key=lambda draft: len(task.faults(draft))):
            new = Repair(draft)
            if fault := self._fault(segment, draft):
                new = Repair(None, fault)
            elif (faults := task.faults(draft)) and self._is_forced:
                new = self._repairer.repair(replace(segment, target=draft), is_thorough=True)
            elif faults:
                new = Repair(None, faults[0].reason)
            if new.text:
                return new
            reason = reason or new.reason
        return Repair(None, reason)

    def _fault(self, segment: Segment, text: str) -> str:
        alarms = (alarm.reason for alarm in self._others.alarms(segment, text))
        return tag_fault(segment.source, segment.target, text) or next(alarms, "")

    def _agreeing(self, segment: Segment, task: Task, text: str) -> str:
        """Mend the words that must agree with each term, where the fixer is sure.

        The model must find that clearly better: it knows readings that the fixer does not.
        """
        comparison, new = self._terms.comparison(segment, text), text
        found = {(o.span, comparison.target.term(o)) for o in comparison.all_rendered()}
        steps: list[Rewording] = []
        for span, term in sorted(found):
            place: Span | None = span
            for earlier in steps:
                place = place and earlier.moved(place)
            step = place and agreeing(new, place, term, self._terms.languages.target)
            if not place or not step or step.doubt:
                continue
            own = Rewording(tuple(c for c in step.changes if overlap(place, (c.start, c.end))))
            spelled, mended = own.applied(new), step.applied(new)
            if self._keeps_the_term(new, spelled) and (
                mended == spelled or self._model.prefers(segment.source, mended, spelled, _CLEARLY)
            ):
                new = mended
                steps.append(step)
        is_worse = new != text and (self._fault(segment, new) or task.faults(new))
        return text if is_worse else new

    def _keeps_the_term(self, text: str, new: str) -> bool:
        """The model's form of a term stays, but it may get the bank's spelling: cœur for coeur."""
        fold = language(self._terms.languages.target).fold
        return new == text or (new.lower() != text.lower() and fold(new) == fold(text))
