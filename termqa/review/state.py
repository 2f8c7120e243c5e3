"""The state of a review. It follows the stores, so that nothing shows which is not on disk."""

from collections.abc import Iterable, Iterator
from itertools import chain, count

from msgspec.structs import replace
from rapidfuzz.distance import Indel

from termqa.decisions.applying import Judgements
from termqa.decisions.records import (
    Acceptance,
    Edit,
    Exemption,
    Judgement,
    Mute,
    TermDecision,
)
from termqa.findings import HIDING, KINDS, Finding, Span, topic_of
from termqa.jobs.instead import with_instead
from termqa.review.job import Job, Unit
from termqa_importers.records import Languages

STATES = tuple(dict.fromkeys(["open", "fixed", "dismissed", "confirmed", *HIDING]))
TermKey = tuple[str, Languages]


def term_of(finding: Finding) -> TermKey:
    return finding.topic, finding.languages


class Review:
    """`flags` has each finding by its number: the latest, if it no longer stands.

    `touched` gathers the terms whose flags have changed, for whoever shows them to empty.
    """

    def __init__(self, job: Job) -> None:
        self.job = job
        self.flags: dict[int, Finding] = {}
        self.terms: dict[TermKey, list[int]] = {}
        self.touched: set[TermKey] = set()
        self._numbers, self._gone = count(), set[int]()
        for finding in job.findings:
            self._add(finding)
        self.edited: set[Unit] = set()
        # The decisions on terms that hold, and those that the checkers know of.
        self.held = self.checked_with = job.setup.held()
        self._on_terms: dict[tuple[str, Languages, str | None], list[Acceptance | Mute]] = {}
        self.judgements = Judgements([], [])
        self._saved = set(self._edits("saved"))
        self._take_decisions()

    def _add(self, finding: Finding) -> None:
        number = next(self._numbers)
        self.flags[number] = replace(finding, number=number)
        self.terms.setdefault(term_of(finding), []).append(number)
        self.job.unit_of(finding).flags += (number,)

    def flags_of(self, unit: Unit) -> list[Finding]:
        return [self.flags[number] for number in unit.flags]

    def stands(self, flag: Finding) -> bool:
        return flag.number not in self._gone

    def state(self, flag: Finding) -> str:
        """One of STATES. A decision on a term shows before its segments are checked again."""
        if self.mute_of(flag) or (flag.decision == "muted" and self.held is self.checked_with):
            return "muted"
        if not self.stands(flag):
            return "fixed"
        if flag.decision in HIDING and flag.decision not in ("dismissed", "muted"):
            return flag.decision
        if self._is_being_accepted(flag):
            return "accepted"
        if not (judgement := self.judgements.of(flag)):
            return "open"
        return judgement.verdict

    def mute_of(self, flag: Finding) -> TermDecision | None:
        return self._on_term(flag, None) if self._on_terms else None

    def _is_being_accepted(self, flag: Finding) -> bool:
        if self.held is self.checked_with:
            return False
        is_alike = "accept" in KINDS[flag.kind].actions and self._on_term(flag, flag.instead or "")
        return bool(is_alike or self.judgements.of(flag, is_implied=True))

    def _on_term(self, flag: Finding, rendering: str | None) -> TermDecision | None:
        decisions = self._on_terms.get((flag.term, flag.languages, rendering), ())
        return next((decision for decision in decisions if decision.is_for(flag.bank)), None)

    def open_alarms(self) -> Iterator[Finding]:
        return (f for f in self.flags.values() if f.is_alarm and self.state(f) == "open")

    def target_span(self, flag: Finding) -> Span | None:
        """Where the translation, as it stands, has the words in question."""
        return flag.shown_span if flag.target == self.job.unit_of(flag).text else None

    def refresh(self) -> bool:
        """Take in what this review or another has recorded, and return whether there was any."""
        changes = [store.reread() for store in self.job.setup.stores.opened.values()]
        if any(changes):
            self._take_decisions()
        return any(changes)

    def _take_decisions(self) -> None:
        before = self._hiding()
        if (held := self.job.setup.held()) != self.held:
            self.held = self.checked_with if held == self.checked_with else held
        self._on_terms = {}
        for languages, decisions in held.items():
            for d in (d for d in decisions if not isinstance(d, Exemption)):
                rendering = d.rendering if isinstance(d, Acceptance) else None
                self._on_terms.setdefault((d.term, languages, rendering), []).append(d)
        self.judgements = self.job.setup.judgements(self.job.result.paths)
        self.touch(
            topic_of(d.finding, d.term) if isinstance(d, Judgement) else d.term
            for d in before ^ self._hiding()
        )
        self._take_edits()

    def _hiding(self) -> set[Acceptance | Mute | Judgement]:
        return {*chain(*self._on_terms.values()), *self.judgements.holding}

    def touch(self, terms: Iterable[str]) -> None:
        if names := set(terms):
            self.touched.update(term for term in self.terms if term[0] in names)

    def _edits(self, wanted: str) -> dict[Edit, Unit]:
        return {
            edit: unit
            for store in set(self.job.stores)
            for edit, state in store.states()
            if state == wanted and isinstance(edit, Edit)
            if (unit := self.job.edited_by(store, edit))
        }

    def unsaved_ids(self) -> set[str]:
        """The ids of the unsaved edits that the review shows."""
        return {unit.edit.id for unit in self.edited if unit.edit}

    def _take_edits(self) -> None:
        changed = set(self.edited)
        # Edits that were saved before the review began were read with their files.
        for edit, unit in self._edits("saved").items():
            if edit not in self._saved:
                segment = replace(unit.passage.segment, target=edit.after)
                unit.passage = replace(unit.passage, segment=segment)
                self._saved.add(edit)
                changed.add(unit)
        unsaved = {unit: edit for edit, unit in self._edits("").items()}
        self.edited = set(unsaved)
        for unit in changed | self.edited:
            last = unit.edit = unsaved.get(unit)
            text = last.after if last and last.before == unit.saved_text else unit.saved_text
            if text != unit.text:
                unit.text = text
                self.take_findings(unit, self.job.check(unit, text))

    def take_findings(self, unit: Unit, findings: list[Finding]) -> None:
        """Give a segment's flags the findings that its text now has."""
        aligned = {(f.kind, f.source_span, f.target) for f in self.flags_of(unit)}
        is_known = all((f.kind, f.source_span, f.target) in aligned for f in findings)
        waiting = list(findings) if is_known else with_instead(findings)
        before = {(flag, self.stands(flag)) for flag in self.flags_of(unit)}
        for flag in self.flags_of(unit):
            if successor := _successor(flag, unit.text, waiting):
                self.flags[flag.number] = replace(successor, number=flag.number)
                self._gone.discard(flag.number)
            elif flag.number < len(self.job.findings):
                self._gone.add(flag.number)
            else:
                # It came from a change in this review, and goes again without a trace.
                del self.flags[flag.number]
                self.terms[term_of(flag)].remove(flag.number)
                unit.flags = tuple(number for number in unit.flags if number != flag.number)
        for finding in waiting:
            self._add(finding)
        after = {(flag, self.stands(flag)) for flag in self.flags_of(unit)}
        self.touched.update(term_of(flag) for flag, _ in before ^ after)


def _role(f: Finding) -> tuple[object, ...]:
    """What a flag and its successor share. A hidden alarm may stand beside what it has become."""
    return f.topic, f.term, f.is_alarm, f.decision in ("corrected", "lowered")


def _successor(flag: Finding, text: str, waiting: list[Finding]) -> Finding | None:
    """Take from a text's findings the one that a flag has become."""
    if KINDS[flag.kind].scope == "job":
        missing = [f for f in waiting if (f.term, f.kind) == (flag.term, "missing")]
        is_alike = Indel.normalized_similarity(flag.target, text) > 0.6
        if flag.kind == "misaligned" and missing and is_alike:
            waiting.remove(missing[0])
            return replace(flag, target=text)
        return flag if flag.target == text else None
    for finding in waiting:
        if _role(finding) == _role(flag):
            waiting.remove(finding)
            # The whole job said what was used instead, and knows better than one segment.
            is_same = (text, finding.source_span) == (flag.target, flag.source_span)
            if is_same and finding.kind == flag.kind:
                return replace(finding, reason=flag.reason).using(flag.instead_span)
            return finding
    return None
