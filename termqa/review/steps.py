"""What a reviewer does, and undoing it. Each step is on disk before it has any effect."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from termqa.decisions.applying import prescriptions
from termqa.decisions.judged import key_of
from termqa.decisions.records import Acceptance, Decision, Exemption, Judgement, Mute, Undo
from termqa.messages import count
from termqa.review.concordance import spans_of
from termqa.review.history import earlier_steps
from termqa.review.records import Change, Entries, Item, Step, Unit
from termqa.review.session import Review
from termqa_importers.jobs.tag_rules import tag_fault


class RefusedError(Exception):
    """A step that cannot be taken. Its text is for the reviewer."""


class Steps:
    def __init__(self, review: Review) -> None:
        self._review, self._ledger = review, review.ledger
        self.done: list[Step] = earlier_steps(review)
        self._undone: list[Step] = []

    def judge(self, item: Item, is_real: bool, reason: str = "") -> Step:
        """To judge a flag the same way again, with no new reason, opens it again."""
        state = self._review.state(item)
        if state not in ("open", "confirmed", "dismissed"):
            raise RefusedError(f"This flag is {state} already.")
        path, flag = self._ledger.of_places[item.unit.place], key_of(item.finding)
        if state == ("confirmed" if is_real else "dismissed") and not reason:
            undone = self._ledger.stores[path].undone()
            own = [
                decision
                for decision in self._ledger.stores[path].history
                if isinstance(decision, Judgement) and decision.flag == flag
            ]
            undos: Entries = [(path, Undo(undoes=d.id)) for d in own if d.id not in undone]
            return self._take(Step(f"Reopened {item.name}", item, undos))
        label = f"{'Confirmed' if is_real else 'Dismissed'} {item.name}"
        return self._take(Step(label, item, [self._judgement(item, is_real, reason)]))

    def _judgement(
        self, item: Item, is_real: bool, reason: str = "", implied_by: str = ""
    ) -> tuple[Path, Decision]:
        finding, unit = item.finding, item.unit
        return self._ledger.of_places[unit.place], Judgement(
            term=finding.term,
            finding=finding.kind,
            source=finding.source,
            target=finding.target,
            is_real=is_real,
            reason=reason,
            translation=self._review.job.place(unit).translation,
            implied_by=implied_by,
        )

    def accept(self, item: Item, rendering: str) -> Step:
        finding, rendering = item.finding, " ".join(rendering.split())
        checker, tag = self._review.checkers[item.unit.place], finding.languages.target
        bans = (own.forbidden for own in checker.concepts if own.name == finding.term)
        banned = [term for own in bans for term in own]
        if finding.kind == "forbidden" or any(spans_of(banned, [rendering], tag)):
            raise RefusedError("The bank forbids these words. Overrule it with “termqa correct”.")
        if not any(spans_of(rendering, [item.unit.text], tag)):
            raise RefusedError("Type words that this translation has.")
        decision = Acceptance(term=finding.term, rendering=rendering, languages=finding.languages)
        return self._on_term(f"Accepted “{rendering}” for “{finding.term}”", item, decision)

    def exempt(self, item: Item, name: str) -> Step:
        finding, name = item.finding, " ".join(name.split())
        start, end = finding.source_span or (0, 0)
        [spans] = spans_of(name, [finding.source], finding.languages.source)
        if not any(a <= start < end <= b and (a, b) != (start, end) for a, b in spans):
            raise RefusedError("Type a longer name from the source, with the term inside it.")
        decision = Exemption(name=name, languages=finding.languages)
        return self._on_term(f"Excepted “{name}”", item, decision)

    def mute(self, item: Item) -> Step:
        """Or unmute."""
        term, languages = item.term
        if mute := self._review.decision_on(item, None):
            own: Entries = [
                (path, Undo(undoes=decision.id))
                for path, decision in self._review.in_force
                if decision == mute or (mute.step and decision.step == mute.step)
            ]
            return self._take(Step(f"Unmuted “{term}”", item, own))
        return self._on_term(f"Muted “{term}”", item, Mute(term=term, languages=languages))

    def _on_term(self, label: str, item: Item, decision: Decision) -> Step:
        if not self._ledger.of_banks:
            raise RefusedError("This job has no term bank to keep a decision on a term with.")
        if isinstance(decision, Acceptance | Mute):
            concepts, term = self._review.job.setup.concepts[decision.languages], decision.term
            decision = replace(decision, prescribed=prescriptions(concepts, [term]).get(term, ""))
        entries = [(self._ledger.of_banks[0], decision)]
        # The flag at hand was no error. That also ties the step to this job.
        if self._review.state(item) == "open":
            entries.append(self._judgement(item, is_real=False, implied_by=decision.id))
        return self._take(Step(label, item, entries))

    def edit(self, item: Item, before: str, text: str) -> Step:
        """`before` is the translation that the reviewer saw."""
        unit = item.unit
        self._review.refresh()
        if unit.text != before:
            raise RefusedError("Another review has changed this segment meanwhile.")
        if fault := fault_in(unit, text):
            raise RefusedError(fault)
        changes = [Change(unit, before, text)]
        label = f"Edited segment {unit.passage.segment.id}"
        return self._take(Step(label, item, self._of_fixed(changes), changes))

    def _of_fixed(self, changes: list[Change]) -> Entries:
        """An alarm that an edit clears was a real error, which the statistics count.

        That holds wherever its texts are, so it waits until no segment is left open with them.
        """
        first, changed = changes[0], {change.unit for change in changes}
        alike = self._review.job.by_source[first.unit.source]
        if any(unit.text == first.before and unit not in changed for unit in alike):
            return []
        left = {own.term for own in self._review.findings(first.unit, first.after) if own.is_alarm}
        return [
            self._judgement(item, True)
            for item in first.unit.items
            if item.finding.is_alarm
            and item.finding.term not in left
            and self._review.state(item) == "open"
        ]

    def identical(self, item: Item | None) -> list[Change]:
        """Repeats a fix in the segments that still read as the fixed one did.

        That is the latest fix of the item's segment, or else the latest of all.
        """
        changes = [change for step in reversed(self.done) for change in step.changes[:1]]
        own = [change for change in changes if item and change.unit is item.unit]
        if not (own := own or [change for change in changes if change.unit is changes[0].unit]):
            return []
        unit, earlier = own[0].unit, {change.before for change in own}
        languages = self._review.job.place(unit).languages
        return [
            Change(other, other.text, unit.text)
            for other in self._review.job.by_source[unit.source]
            if other.text in earlier - {unit.text}
            and self._review.job.place(other).languages == languages
            and not fault_in(other, unit.text)
        ]

    def fix_identical(self, item: Item | None) -> Step:
        self._review.refresh()
        if not (changes := self.identical(item)):
            raise RefusedError("No other segment reads as one that you have fixed did.")
        label = f"Fixed {count(len(changes), 'identical segment')}"
        return self._take(Step(label, item, self._of_fixed(changes), changes))

    def undo(self) -> Step:
        if not self.done:
            raise RefusedError("There is nothing to undo.")
        step = self.done[-1]
        self._review.refresh()
        if step.changes and all(own.unit.text != own.after for own in step.changes):
            self.done.pop()
            raise RefusedError(f"Not undone, as another review has changed it since: {step.label}.")
        undone = {name for store in self._ledger.stores.values() for name in store.undone()}
        entries: Entries = [(p, Undo(undoes=d.id)) for p, d in step.decisions if d.id not in undone]
        self._record(entries, [Change(c.unit, c.after, c.before) for c in step.changes])
        self._undone.append(self.done.pop())
        return step

    def redo(self) -> Step:
        if not self._undone:
            raise RefusedError("There is nothing to redo.")
        step = self._undone[-1]
        self._review.refresh()
        if step.changes and all(own.unit.text != own.before for own in step.changes):
            self._undone.pop()
            raise RefusedError(f"Not redone, as another review has changed it since: {step.label}.")
        undone = {path: store.undone() for path, store in self._ledger.stores.items()}
        own = [(path, undone[path].get(decision.id)) for path, decision in step.decisions]
        self._record([(path, Undo(undoes=undo.id)) for path, undo in own if undo], step.changes)
        self.done.append(self._undone.pop())
        return step

    def _take(self, step: Step) -> Step:
        self._record(step.decisions, step.changes)
        self.done.append(step)
        self._undone.clear()
        return step

    def _record(self, entries: Entries, changes: Sequence[Change]) -> None:
        """A segment that another review has changed since is left as that one has it."""
        edits = self._edits([change for change in changes if change.unit.text == change.before])
        name = secrets.token_hex(4)
        try:
            self._ledger.add([(path, replace(own, step=name)) for path, own in edits + entries])
        finally:
            self._review.refresh()

    def _edits(self, changes: list[Change]) -> Entries:
        """A segment's earlier unsaved edit is undone, so that it has one at most."""
        entries: Entries = []
        for change in changes:
            unit, path = change.unit, self._ledger.of_places[change.unit.place]
            if change.after != unit.saved_text:
                entries.append((path, self._ledger.edit(unit, change.after)))
            if unit.edit:
                entries.append((path, Undo(undoes=unit.edit.id)))
        return entries


def fault_in(unit: Unit, text: str) -> str:
    """Why a segment cannot take a translation, or ""."""
    if unit.passage.segment.locked:
        return "This segment is locked. Confirm the error for someone who can change it."
    if not text.strip():
        return "The translation is empty."
    fault = tag_fault(unit.source, unit.saved_text, text)
    return f"{fault[0].upper()}{fault[1:]}" if fault else ""
