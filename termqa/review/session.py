"""The state of a review. It follows the stores, so that nothing shows which is not on disk."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace
from rapidfuzz.distance import Indel

from termqa.decisions.judged import FlagKey, judgements_in, key_of
from termqa.decisions.records import Acceptance, Decision, Edit, Judgement, Mute, TermDecision
from termqa.findings import Finding
from termqa.review.job import Job
from termqa.review.ledger import Ledger
from termqa.review.records import Item, State, TermKey, Unit
from termqa_importers.languages import same_direction

# These depend on other segments, so they stand for as long as their own text does.
_OF_THE_JOB = ("misaligned", "reverse", "mixed")


class Review:
    """`touched` gathers the terms whose items have changed, for whoever shows them to empty."""

    def __init__(self, job: Job) -> None:
        self.job, self.ledger, self.checkers = job, Ledger(job), job.checkers
        self.terms: dict[TermKey, list[Item]] = {}
        for item in job.items:
            self.terms.setdefault(item.term, []).append(item)
        self.touched: set[TermKey] = set()
        self.in_force: list[tuple[Path, Decision]] = []
        self.edited: set[Unit] = set()
        self._judgements: dict[FlagKey, Judgement] = {}
        self._on_terms: dict[tuple[str, str | None], list[Acceptance | Mute]] = {}
        # The decisions on terms that are in force, and those that the checkers know of.
        self.on_terms: list[TermDecision] = []
        self.checked_with = job.setup.standing.held
        self._saved: set[str] | None = None
        self.refresh()

    def state(self, item: Item) -> State:
        """A decision on a term shows at once, before its segments have been checked again."""
        if self._on_terms and self.decision_on(item, None):
            return "muted"
        if not item.stands:
            return "accepted" if item.finding.target == item.unit.text else "fixed"
        if self._on_terms and self.decision_on(item, item.instead):
            return "accepted"
        judgement = self._judgements.get(key_of(item.finding)) if self._judgements else None
        if not judgement:
            return "open"
        return "confirmed" if judgement.is_real else "dismissed"

    def open_alarms(self) -> Iterator[Item]:
        items = (item for own in self.terms.values() for item in own)
        return (item for item in items if item.finding.is_alarm and self.state(item) == "open")

    def decision_on(self, item: Item, rendering: str | None) -> Acceptance | Mute | None:
        """The acceptance of a rendering for its term, or with None the mute."""
        for decision in self._on_terms.get((item.finding.term, rendering), ()):
            if same_direction(decision.languages, item.finding.languages):
                return decision
        return None

    def reason_for(self, item: Item) -> str:
        """The one that was given with its dismissal."""
        judgement = self._judgements.get(key_of(item.finding))
        return judgement.reason if judgement else ""

    def findings(self, unit: Unit, text: str) -> list[Finding]:
        return self.job.findings(unit, text, self.checkers[unit.place])

    def refresh(self) -> bool:
        """Take in what this review or another has recorded. Returns whether there was any."""
        if not self.ledger.reread() and self._saved is not None:
            return False
        self.in_force = list(self.ledger.in_force())
        self._take_decisions_on_terms()
        self._take_judgements()
        self._take_edits()
        return True

    def _take_judgements(self) -> None:
        own = set(self.ledger.of_places)
        decisions = (decision for path, decision in self.in_force if path in own)
        taken = judgements_in(decisions, {decision.id for decision in self.on_terms})
        self._touch(d.term for d in set(taken.values()) ^ set(self._judgements.values()))
        self._judgements = taken

    def _take_decisions_on_terms(self) -> None:
        own = (decision for path, decision in self.in_force if path in self.ledger.of_banks)
        lapsed = self.job.setup.standing.lapsed
        decisions = [d for d in own if isinstance(d, TermDecision) and d.id not in lapsed]
        changed = set(decisions) ^ set(self.on_terms)
        self._touch(d.term for d in changed if isinstance(d, Acceptance | Mute))
        self.on_terms, self._on_terms = decisions, {}
        for decision in decisions:
            if isinstance(decision, Acceptance | Mute):
                rendering = decision.rendering if isinstance(decision, Acceptance) else None
                self._on_terms.setdefault((decision.term, rendering), []).append(decision)

    def _touch(self, names: Iterable[str]) -> None:
        if own := set(names):
            self.touched.update(term for term in self.terms if term[0] in own)

    def _take_edits(self) -> None:
        changed = self._take_saves() | self.edited
        for unit in self.edited:
            unit.edit = None
        self.edited = set()
        for path, decision in self.in_force:
            if isinstance(decision, Edit) and (own := self.ledger.unit_of(path, decision)):
                own.edit = decision
                self.edited.add(own)
        for unit in changed | self.edited:
            edit = unit.edit
            text = edit.after if edit and edit.before == unit.saved_text else unit.saved_text
            if text != unit.text:
                unit.text = text
                self.take_findings(unit, self.findings(unit, text))

    def _take_saves(self) -> set[Unit]:
        """Edits that were saved before the review began were read with their files."""
        saved = [
            (path, decision)
            for path, store in self.ledger.stores.items()
            for decision, state in store.states()
            if state == "saved" and isinstance(decision, Edit)
        ]
        units = set()
        for path, edit in saved if self._saved is not None else ():
            if edit.id not in (self._saved or ()) and (unit := self.ledger.unit_of(path, edit)):
                segment = replace(unit.passage.segment, target=edit.after)
                unit.passage = replace(unit.passage, segment=segment)
                units.add(unit)
        self._saved = {edit.id for _, edit in saved}
        return units

    def take_findings(self, unit: Unit, findings: list[Finding]) -> None:
        """Give a segment's items the findings that its text now has."""
        waiting = list(findings)
        for item in unit.items:
            own = item.finding
            if own.kind in _OF_THE_JOB:
                item.stands = own.target == unit.text
                missing = [f for f in waiting if (f.term, f.kind) == (own.term, "missing")]
                if own.kind == "misaligned" and missing and _is_alike(own.target, unit.text):
                    waiting.remove(missing[0])
                    item.stands, item.finding = True, replace(own, target=unit.text)
                continue
            same = (f for f in waiting if (f.term, f.is_alarm) == (own.term, own.is_alarm))
            finding = next(same, None)
            item.stands = bool(finding)
            if finding:
                waiting.remove(finding)
                is_unchanged = finding.target == own.target or item.instead in finding.target
                item.instead = finding.instead or (item.instead if is_unchanged else "")
                item.finding = finding
        gone = [item for item in unit.items if item.is_new and not item.stands]
        new = [Item(unit, finding, finding.instead, is_new=True) for finding in waiting]
        self.touched.update(item.term for item in (*unit.items, *new))
        unit.items = (*(item for item in unit.items if item not in gone), *new)
        for item in gone:
            self.terms[item.term].remove(item)
        for item in new:
            self.terms.setdefault(item.term, []).append(item)


def _is_alike(one: str, other: str) -> bool:
    return Indel.normalized_similarity(one, other) > 0.6
