"""The state of a review. It follows the stores, so that nothing shows which is not on disk."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from unicodedata import normalize

from msgspec.structs import replace
from rapidfuzz.distance import Indel

from termqa.alignment.wordings import stems
from termqa.decisions.applying import Judgements
from termqa.decisions.records import (
    Acceptance,
    AddedTerm,
    Edit,
    EntryDecision,
    Exemption,
    Judgement,
    Mute,
    TermDecision,
)
from termqa.decisions.store import Entries, Store
from termqa.findings import HIDING, KINDS, Finding, Span
from termqa.jobs.instead import with_instead
from termqa.review.job import Held, Job, Unit
from termqa.review.repeats import Repeats

JUDGED_STATES = ("dismissed", "confirmed", "queried")
STATES = tuple(dict.fromkeys(["open", "fixed", *JUDGED_STATES, *HIDING]))
# What flags are listed under, and their language.
TermKey = tuple[str, str]


class Review:
    """`flags` has each finding by its number: the latest, if it no longer stands.

    `touched` gathers the terms whose flags have changed, for whoever shows them to empty.
    """

    def __init__(self, job: Job) -> None:
        self.job, self.repeats = job, Repeats(job)
        self.flags: dict[int, Finding] = {}
        self.terms: dict[TermKey, list[int]] = {}
        self.touched: set[TermKey] = set()
        self._numbers, self._states = count(), dict[int, str]()
        # The flags that edits have cleared, and those that edits have raised.
        self._gone, self._passing = set[int](), set[int]()
        for finding in job.findings:
            self._add(finding)
        self.edited: set[Unit] = set()
        self._edits: dict[Unit, dict[Edit, Store]] = {}
        # The edits that no save would take. They are offered as drafts.
        self._adrift: set[Edit] = set()
        # Edits that were saved before the review began were read with their files.
        self._saved = {e for s in set(job.stores) for e in s.edits if s.state(e) == "saved"}
        # The decisions on terms that hold, and those that the checkers know of.
        self.held = self.checked_with = job.held()
        self._on_terms: list[dict[tuple[str, str | None], list[Acceptance | Mute]]] = []
        # The terms whose flags show as decided while they wait to be checked again.
        self._waiting: set[str] = set()
        self.judgements = Judgements(job.setup.stores.of(job.result.paths), ())
        # How much of what each store has `stirred` is taken in.
        self._taken: dict[Store, int] = {}
        self._take_held()
        self._take_decisions()

    def term_of(self, finding: Finding) -> TermKey:
        return finding.topic, self.job.languages[finding.document]

    def _add(self, finding: Finding) -> int:
        number = next(self._numbers)
        self.flags[number] = replace(finding, number=number)
        self.terms.setdefault(self.term_of(finding), []).append(number)
        self.job.unit_of(finding).flags += (number,)
        return number

    def flags_of(self, unit: Unit) -> list[Finding]:
        return [self.flags[number] for number in unit.flags]

    def stands(self, flag: Finding) -> bool:
        return flag.number not in self._gone

    def state(self, flag: Finding) -> str:
        """One of STATES. A decision on a term shows before its segments are checked again."""
        if not (state := self._states.get(flag.number)):
            latest = self.flags.get(flag.number)
            state = self._states[flag.number] = self._state(latest) if latest else "fixed"
        return state

    def _state(self, flag: Finding) -> str:
        is_settled = self.held is self.checked_with
        if self.mute_of(flag) or (flag.decision == "muted" and flag.term not in self._waiting):
            return "muted"
        if not self.stands(flag):
            return "fixed"
        if flag.decision in HIDING and flag.decision not in ("dismissed", "muted"):
            return flag.decision
        if not is_settled and self._is_being_accepted(flag):
            return "accepted"
        return judgement.verdict if (judgement := self.judgements.of(flag)) else "open"

    def mute_of(self, flag: Finding) -> TermDecision | None:
        return self._on_term(flag, None)

    def _is_being_accepted(self, flag: Finding) -> bool:
        wording = stems(flag.instead or "", flag.languages.target)
        is_alike = "accept" in KINDS[flag.kind].actions and self._on_term(flag, wording)
        return bool(is_alike or self.judgements.of(flag, is_implied=True))

    def _on_term(self, flag: Finding, wording: str | None) -> TermDecision | None:
        decisions = self._on_terms[flag.document].get((flag.term, wording))
        return next((d for d in decisions if d.is_for(flag.bank)), None) if decisions else None

    def open_alarms(self) -> Iterator[Finding]:
        return (f for f in self.flags.values() if f.is_alarm and self.state(f) == "open")

    def alarms(self, unit: Unit, text: str) -> list[Finding]:
        """Find the alarms of every check that a segment would have with this translation."""
        disagreement = self.repeats.disagreements(unit, text).get(unit)
        return [*self.job.alarms(unit, text), *([disagreement] if disagreement else [])]

    def target_span(self, flag: Finding) -> Span | None:
        """Where the translation, as it stands, has the words in question."""
        return flag.shown_span if flag.target == self.job.unit_of(flag).text else None

    def added_terms(self) -> list[AddedTerm]:
        """The terms that were added to the job's banks or, if it has none, to the job."""
        idle = self.job.setup.idle_finds()
        names = [bank.name for bank in self.job.setup.banks.paths if bank not in idle] or [""]
        added = (d for d in self.held.on_entries if isinstance(d, AddedTerm))
        return [term for term in added if any(map(term.is_for, names))]

    def unsaved_ids(self) -> set[str]:
        """The ids of the unsaved edits that the review shows."""
        return {unit.edit.id for unit in self.edited if unit.edit}

    def refresh(self) -> bool:
        """Take in what this review or another has recorded, and return whether there was any."""
        for store in self.job.setup.stores.opened.values():
            store.reread()
        return self._take_decisions()

    def _take_decisions(self) -> bool:
        stirred: Entries = []
        for store in self.job.setup.stores.opened.values():
            stirred += [(store, d) for d in store.stirred[self._taken.get(store, 0) :]]
            self._taken[store] = len(store.stirred)
        if not stirred:
            return False
        if any(isinstance(d, TermDecision | EntryDecision) for _, d in stirred):
            self._take_held()
        self.judgements.catch_up(chain(*set(self.held.on_terms)))
        judged = [d for _, d in stirred if isinstance(d, Judgement)]
        if self.held is not self.checked_with:
            self._waiting.update(d.term for d in judged if d.implied_by)
        terms = {normalize(form, t) for t in {d.term for d in judged} for form in ("NFC", "NFD")}
        terms.update(d.term for d in judged)
        units = chain(*map(self.job.with_source, {d.source for d in judged}))
        self._touch_flags(n for u in units for n in u.flags if self.flags[n].term in terms)
        self._take_edits([(store, d) for store, d in stirred if isinstance(d, Edit)])
        return True

    def _take_held(self) -> None:
        before, held = self.held, self.job.held()
        if held != before:
            self.held = self.checked_with if held == self.checked_with else held
        indexes = {decisions: _by_wording(decisions) for decisions in set(held.on_terms)}
        self._on_terms = [indexes[decisions] for decisions in held.on_terms]
        changed = changed_between(before, held)
        self._waiting.update(d.term for d in changed if not isinstance(d, Exemption))
        self._touch_waiting()

    def settle(self, held: Held) -> None:
        """Note that every segment has been checked under these decisions."""
        self.checked_with = held
        self._take_held()
        self.judgements.catch_up(chain(*set(self.held.on_terms)))

    def _touch_waiting(self) -> None:
        for term in (term for term in self.terms if term[0] in self._waiting):
            self.touched.add(term)
            for number in self.terms[term]:
                self._states.pop(number, None)
        if self.held is self.checked_with:
            self._waiting.clear()

    def _touch_flags(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self._states.pop(number, None)
            self.touched.add(self.term_of(self.flags[number]))

    def _take_edits(self, edits: list[tuple[Store, Edit]]) -> None:
        concerned: dict[Unit, None] = {}
        for store, edit in edits:
            if edit in self._saved:
                continue
            if not (unit := self.job.edited_by(store, edit)):
                unit = self.job.perhaps_edited_by(store, edit)
                self._adrift.add(edit)
            if unit:
                self._edits.setdefault(unit, {})[edit] = store
                concerned[unit] = None
        # A save spends the confirmations that a report gave to the texts that it replaces.
        units = chain(*map(self.job.with_source, {unit.source for unit in concerned}))
        self._touch_flags(number for unit in units for number in unit.flags)
        changed = [unit for unit in concerned if self._take_text(unit)]
        for unit in changed:
            self.take_findings(unit, self.job.check(unit, unit.text))
        for unit in {self.repeats.of(unit)[0] for unit in changed}:
            found = self.repeats.disagreements(unit, unit.text)
            for other in self.repeats.of(unit):
                flags = [flag for flag in self.flags_of(other) if flag.kind == "inconsistent"]
                self._succeed(other, flags, [found[other]] if other in found else [], True)

    def _take_text(self, unit: Unit) -> bool:
        """Give a segment the text that its edits leave it with, and tell whether that is new."""
        unit.edit = None
        for edit, store in self._edits[unit].items():
            if not (state := store.state(edit)):
                unit.edit = unit.edit if unit.edit and edit in self._adrift else edit
            elif state == "saved" and edit not in self._saved and edit not in self._adrift:
                segment = replace(unit.passage.segment, target=edit.after)
                unit.passage = replace(unit.passage, segment=segment)
                self._saved.add(edit)
        (self.edited.add if unit.edit else self.edited.discard)(unit)
        before, last = unit.text, unit.edit
        fits = last and last.before == unit.saved_text and last not in self._adrift
        unit.text = last.after if last and fits else unit.saved_text
        return unit.text != before

    def take_findings(self, unit: Unit, findings: list[Finding], is_edit: bool = True) -> None:
        """Give a segment's flags the findings that its text has by itself.

        That is after an edit, or else after a decision on a term, and then they are aligned.
        """
        flags = [flag for flag in self.flags_of(unit) if flag.kind != "inconsistent"]
        waiting = list(findings)
        if is_edit and not self.are_known(unit, findings):
            waiting = with_instead(findings)
        if any(flag.kind == "not-started" for flag in flags) and self._is_not_started(unit):
            [flag] = (flag for flag in flags if flag.kind == "not-started")
            waiting = [f for f in waiting if f.kind not in ("empty", "copied")]
            waiting.append(replace(flag, target=unit.text))
        self._succeed(unit, flags, waiting, is_edit)

    def are_known(self, unit: Unit, findings: list[Finding]) -> bool:
        """Whether a segment's flags tell already which words stand for these findings' terms."""
        aligned = {(f.kind, f.source_span, f.target) for f in self.flags_of(unit)}
        return all((f.kind, f.source_span, f.target) in aligned for f in findings)

    def _is_not_started(self, unit: Unit) -> bool:
        """The one flag stands for all of a file's empty segments, and so lasts while any is."""
        alike = [other for other in self.job.units if other.document == unit.document]
        if any(not (u.text.strip() or u.passage.segment.locked) for u in alike):
            return True
        return 2 * sum(not u.text.strip() or u.text == u.source for u in alike) > len(alike)

    def _succeed(
        self, unit: Unit, flags: list[Finding], waiting: list[Finding], is_edit: bool
    ) -> None:
        """Put new findings in the place of some of a segment's flags."""
        for flag in flags:
            successor = _successor(flag, unit.text, waiting)
            successor = successor and replace(successor, number=flag.number)
            if successor == flag and self.stands(flag):
                continue
            self._touch_flags([flag.number])
            if successor:
                self.flags[flag.number] = successor
                self._gone.discard(flag.number)
            elif flag.number not in self._passing and (is_edit or not self.stands(flag)):
                self._gone.add(flag.number)
            else:
                # It came with an edit or with a term, and goes again without a trace.
                del self.flags[flag.number]
                self.terms[self.term_of(flag)].remove(flag.number)
                unit.flags = tuple(number for number in unit.flags if number != flag.number)
        numbers = list(map(self._add, waiting))
        self._touch_flags(numbers)
        self._passing.update(numbers if is_edit else ())


def changed_between(one: Held, other: Held) -> set[TermDecision]:
    """The decisions on terms that hold for some document in only one of two states."""
    pairs = set(zip(one.on_terms, other.on_terms, strict=True))
    return {decision for before, after in pairs for decision in set(before) ^ set(after)}


def _by_wording(
    decisions: Sequence[TermDecision],
) -> dict[tuple[str, str | None], list[Acceptance | Mute]]:
    index: dict[tuple[str, str | None], list[Acceptance | Mute]] = {}
    for d in (d for d in decisions if not isinstance(d, Exemption)):
        wording = stems(d.rendering, d.languages.target) if isinstance(d, Acceptance) else None
        index.setdefault((d.term, wording), []).append(d)
    return index


def _role(f: Finding) -> tuple[object, ...]:
    """What a flag and its successor share. A hidden alarm may stand beside what it has become."""
    return f.topic, f.term, f.is_alarm, f.decision in ("corrected", "lowered")


def _successor(flag: Finding, text: str, waiting: list[Finding]) -> Finding | None:
    """Take from a text's findings the one that a flag has become."""
    if KINDS[flag.kind].scope == "job" and flag.kind not in ("inconsistent", "not-started"):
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
            if is_same and finding.kind == flag.kind and flag.check == "terms":
                return replace(finding, reason=flag.reason).using(flag.instead_span)
            return finding
    return None
