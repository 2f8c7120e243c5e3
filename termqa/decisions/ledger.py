"""Which of a list of decisions are in force. One more costs the same however many there are."""

from collections.abc import Hashable, Sequence
from typing import Literal

from msgspec import UNSET

from termqa.decisions.records import (
    Decision,
    Edit,
    EntryDecision,
    Judgement,
    Saved,
    TermDecision,
    Undo,
    composed,
)

# Why a decision is not in force. Empty for one that is.
State = Literal["", "undone", "replaced", "saved", "done"]


class Ledger:
    """`history` has every decision, the oldest first.

    `stirred` only grows. It gets each decision as it comes, and again when a later one refers to
    it, so that a review need only look at its end.
    """

    def __init__(self) -> None:
        self.stirred: list[Decision] = []
        self._empty()

    def _empty(self) -> None:
        self.history: list[Decision] = []
        self.edits: list[Edit] = []
        self._on_banks: list[TermDecision | EntryDecision] = []
        self._places: dict[str, int] = {}
        self._by_subject: dict[Hashable, list[Decision]] = {}
        self._undos: list[Undo] = []
        self._undone: dict[str, Undo] | None = None
        self._states: list[tuple[Decision, State]] = []
        # The ids of edits.
        self._replaced, self._saved = set[str](), set[str]()
        self._editing_steps: set[object] = set()
        # By a source and a translation, the place of the last save that replaced that.
        self._replaced_at: dict[tuple[str, ...], int] = {}

    def become(self, history: list[Decision]) -> None:
        """Take another history, which as a rule only goes on from this one."""
        if history[: len(self.history)] != self.history:
            self.stirred += self.history
            self._empty()
        self.add(history[len(self.history) :])

    def add(self, decisions: Sequence[Decision]) -> None:
        self._states = []
        for decision in decisions:
            self._places[decision.id] = len(self.history)
            self.history.append(decision)
            self.stirred.append(decision)
            if isinstance(decision, Undo):
                self._add_undo(decision)
            elif isinstance(decision, Saved):
                self._add_save(decision)
            else:
                alike = self._by_subject.setdefault((type(decision), decision.subject), [])
                if isinstance(decision, Edit):
                    self._add_edit(decision, alike)
                elif isinstance(decision, TermDecision | EntryDecision):
                    self._on_banks.append(decision)
                alike.append(decision)

    def _named(self, name: str) -> Decision | None:
        return self.history[self._places[name]] if name in self._places else None

    def _add_undo(self, undo: Undo) -> None:
        self._undos.append(undo)
        self._undone = None
        met, taken_back = {undo.id}, self._named(undo.undoes)
        while isinstance(taken_back, Undo) and taken_back.id not in met:
            met.add(taken_back.id)
            taken_back = self._named(taken_back.undoes)
        self.stirred += [taken_back] if taken_back else []

    def _add_save(self, save: Saved) -> None:
        self._saved.update(save.edits)
        for edit in map(self._named, save.edits):
            if isinstance(edit, Edit):
                self._replaced_at[composed(edit.source, edit.before)] = len(self.history) - 1
                self.stirred.append(edit)

    def _add_edit(self, edit: Edit, alike: list[Decision]) -> None:
        self.edits.append(edit)
        self._editing_steps.add(edit.step)
        self._replaced.update(edit.replaces)
        self.stirred += filter(None, map(self._named, edit.replaces))
        # Format 1 does not say which edits an edit replaces.
        if edit.format == 1:
            self._replaced.update(d.id for d in alike if d.format == 1 and d.id != edit.id)

    def undone(self) -> dict[str, Undo]:
        """By the id of each decision that was taken back, the undo that did it."""
        if self._undone is None:
            undone: dict[str, Undo] = {}
            for undo in reversed(self._undos):
                if undo.id not in undone:
                    undone[undo.undoes] = undo
            self._undone = undone
        return self._undone

    def state(self, decision: Decision) -> State:
        """Of several decisions on one subject, the latest holds."""
        undone = self.undone()
        if decision.id in undone:
            return "undone"
        if decision.id in self._saved or isinstance(decision, Saved):
            return "saved"
        if isinstance(decision, Undo):
            return "done"
        alike = self._by_subject.get((type(decision), decision.subject), ())
        latest = next((d.id for d in reversed(alike) if d.id not in undone), None)
        return "" if decision.id == latest and latest not in self._replaced else "replaced"

    def states(self) -> list[tuple[Decision, State]]:
        if not self._states:
            self._states = [(decision, self.state(decision)) for decision in self.history]
        return self._states

    def in_force(self) -> list[Decision]:
        return [decision for decision, state in self.states() if not state]

    def on_terms(self) -> list[TermDecision]:
        return [d for d in self._on_banks if isinstance(d, TermDecision) and not self.state(d)]

    def on_entries(self) -> list[EntryDecision]:
        return [d for d in self._on_banks if isinstance(d, EntryDecision) and not self.state(d)]

    def is_corrected(self, judgement: Judgement) -> bool:
        """Whether an edit came with a judgement.

        A report's rows have no step. They count as corrected once a save has replaced their text.
        """
        if judgement.step is not UNSET:
            return judgement.step in self._editing_steps
        return self._places[judgement.id] < self._replaced_at.get(judgement.texts[2:], -1)
