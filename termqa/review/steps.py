"""What a reviewer does, and undoing it. Each step is on disk before it has any effect."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from termqa.decisions import making
from termqa.decisions.applying import is_about
from termqa.decisions.records import Decision, Judgement, TermDecision, Undo, new_id
from termqa.decisions.store import Entries, Store, record
from termqa.findings import Finding
from termqa.messages import count
from termqa.review.history import Change, Step, earlier_steps
from termqa.review.state import Review
from termqa_importers.jobs.passages import Passage
from termqa_importers.patches import RefusalError


class Steps:
    """Takes steps, or raises RefusalError. `done` are those that can be undone."""

    def __init__(self, review: Review) -> None:
        self._review, self._job, self._setup = review, review.job, review.job.setup
        self.done: list[Step] = earlier_steps(review)
        self._undone: list[Step] = []

    def judge(self, flag: Finding, is_real: bool, reason: str = "") -> Step:
        """Confirm or dismiss a flag. To do so again, with no new reason, reopens it."""
        state, name = self._review.state(flag), f"“{flag.term}” in segment {flag.segment}"
        if state not in ("open", "confirmed", "dismissed"):
            raise RefusalError(f"this flag is {state} already")
        if state == ("confirmed" if is_real else "dismissed") and not reason:
            store = self._job.stores[flag.document]
            undone = store.undone()
            undos: Entries = [
                (store, Undo(undoes=d.id))
                for d in store.history
                if isinstance(d, Judgement) and is_about(d, flag) and d.id not in undone
            ]
            return self._take(Step(f"Reopened {name}", flag, undos))
        label = f"{'Confirmed' if is_real else 'Dismissed'} {name}"
        return self._take(Step(label, flag, [self._judgement(flag, is_real, reason)]))

    def _judgement(
        self, flag: Finding, is_real: bool, reason: str = "", implied_by: str = ""
    ) -> tuple[Store, Decision]:
        column = self._job.result.places[flag.document].translation
        judgement = making.judgement(flag, is_real, column, reason, implied_by)
        return self._job.stores[flag.document], judgement

    def accept(self, flag: Finding, words: str) -> Step:
        banks, text = self._setup.compiled.get(flag.languages), self._job.unit_of(flag).text
        prescribed = self._setup.prescription(flag)
        decision = making.acceptance(replace(flag, target=text), words, prescribed, banks)
        return self._on_term(f"Accepted “{decision.rendering}” for “{flag.term}”", flag, decision)

    def exempt(self, flag: Finding, name: str) -> Step:
        """Ask for no term of any of the job's banks inside a name."""
        decision, others = making.exemption(flag, name), self._setup.banks.paths
        copies = [
            (self._setup.stores.beside(bank), replace(decision, id=new_id(), bank=bank.name))
            for bank in others
            if bank != Path(flag.bank)
        ]
        return self._on_term(f"Excepted “{decision.name}”", flag, decision, *copies)

    def mute(self, flag: Finding) -> Step:
        """Stop flagging a term, or start again if it is muted."""
        if not (mute := self._review.mute_of(flag)):
            decision = making.mute(flag, self._setup.prescription(flag))
            return self._on_term(f"Muted “{flag.term}”", flag, decision)
        undos: Entries = [
            (store, Undo(undoes=decision.id))
            for store in self._setup.stores.opened.values()
            for decision in store.in_force()
            if mute.id in (decision.id, getattr(decision, "implied_by", ""))
        ]
        return self._take(Step(f"Unmuted “{flag.term}”", flag, undos))

    def _on_term(
        self, label: str, flag: Finding, decision: TermDecision, *more: tuple[Store, Decision]
    ) -> Step:
        if not self._setup.banks.paths:
            raise RefusalError(making.NO_BANK)
        entries: Entries = [(self._setup.stores.beside(Path(flag.bank)), decision), *more]
        # The flag at hand was no error. That also ties the step to this job.
        if self._review.state(flag) == "open":
            entries.append(self._judgement(flag, is_real=False, implied_by=decision.id))
        return self._take(Step(label, flag, entries))

    def edit(self, flag: Finding, before: str, text: str) -> Step:
        """Give a flag's segment a new translation, if it still has the one that was seen."""
        unit = self._job.unit_of(flag)
        self._review.refresh()
        if unit.text != before:
            raise RefusalError("another review has changed this segment meanwhile")
        if fault := making.edit_fault(unit.passage.segment, text):
            raise RefusalError(fault)
        changes, label = [Change(unit, before, text)], f"Edited segment {flag.segment}"
        return self._take(Step(label, flag, self._confirmed_by(changes), changes))

    def _confirmed_by(self, changes: list[Change]) -> Entries:
        """Confirm the alarms that an edit clears, so that the statistics count them as real."""
        first = changes[0]
        left = {f.term for f in self._job.alarms(first.unit, first.after)}
        return [
            self._judgement(flag, True)
            for flag in self._review.flags_of(first.unit)
            if flag.is_alarm and flag.term not in left and self._review.state(flag) == "open"
        ]

    def identical(self, flag: Finding | None) -> list[Change]:
        """Plan to repeat a fix in the segments that still read as the fixed one did.

        That is the latest fix of the flag's segment, or else the latest of all.
        """
        changes = [change for step in reversed(self.done) for change in step.changes[:1]]
        fixes = [change for change in changes if flag and change.unit is self._job.unit_of(flag)]
        if not (fixes := fixes or [change for change in changes if change.unit is changes[0].unit]):
            return []
        unit = fixes[0].unit
        earlier = {change.before for change in fixes} - {unit.text}
        return [
            Change(other, other.text, unit.text)
            for other in self._job.by_source[unit.source]
            if other.text in earlier
            and self._job.place(other).languages == self._job.place(unit).languages
            and not making.edit_fault(other.passage.segment, unit.text)
        ]

    def fix_identical(self, flag: Finding) -> Step:
        self._review.refresh()
        if not (changes := self.identical(flag)):
            raise RefusalError("no other segment reads as one that you have fixed did")
        label = f"Fixed {count(len(changes), 'identical segment')}"
        return self._take(Step(label, flag, self._confirmed_by(changes), changes))

    def undo(self) -> Step:
        step = self._last_of(self.done, "undo")
        undone = {store: store.undone() for store in dict(step.decisions)}
        undos: Entries = [
            (s, Undo(undoes=d.id)) for s, d in step.decisions if d.id not in undone[s]
        ]
        self._record(undos, [Change(c.unit, c.after, c.before) for c in step.changes])
        self._undone.append(self.done.pop())
        return replace(step, label=f"Undone: {step.label}", changes=())

    def redo(self) -> Step:
        step = self._last_of(self._undone, "redo")
        undone = {store: store.undone() for store in dict(step.decisions)}
        undos = [(store, undone[store].get(decision.id)) for store, decision in step.decisions]
        self._record([(store, Undo(undoes=undo.id)) for store, undo in undos if undo], step.changes)
        self.done.append(self._undone.pop())
        return replace(step, label=f"Redone: {step.label}", changes=())

    def _last_of(self, steps: list[Step], verb: str) -> Step:
        if not steps:
            raise RefusalError(f"there is nothing to {verb}")
        self._review.refresh()
        changes = steps[-1].changes
        if changes and all(
            c.unit.text != (c.after if verb == "undo" else c.before) for c in changes
        ):
            label = steps.pop().label
            raise RefusalError(f"not {verb}ne, as another review has changed it since: {label}")
        return steps[-1]

    def _take(self, step: Step) -> Step:
        self._record(step.decisions, step.changes)
        self.done.append(step)
        self._undone.clear()
        return step

    def _record(self, entries: Entries, changes: Sequence[Change]) -> None:
        """Put a step on disk, but for the segments that another review has changed since."""
        texts: defaultdict[Store, dict[Passage, str]] = defaultdict(dict)
        undos: Entries = []
        for change in (change for change in changes if change.unit.text == change.before):
            unit, store = change.unit, self._job.stores[change.unit.document]
            if change.after != unit.saved_text:
                texts[store][unit.passage] = change.after
            # A segment has one unsaved edit at most.
            if unit.edit:
                undos.append((store, Undo(undoes=unit.edit.id)))
        edits: Entries = [(store, e) for store in texts for e in making.edits(store, texts[store])]
        name = secrets.token_hex(4)
        try:
            record(
                [
                    (store, replace(decision, step=name))
                    for store, decision in edits + undos + entries
                ]
            )
        finally:
            self._review.refresh()
