"""What a reviewer does, and undoing it. Each step is on disk before it has any effect."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from termqa.alignment.wordings import stems
from termqa.decisions import making
from termqa.decisions.applying import untouched
from termqa.decisions.records import VERDICTS, Judgement, Mute, TermDecision, Undo, new_id
from termqa.decisions.store import Entries, Store, record
from termqa.findings import Finding
from termqa.messages import count
from termqa.review.history import JUDGED, Change, Step, earlier_steps, edits_label, segment_digest
from termqa.review.job import Unit
from termqa.review.state import JUDGED_STATES, Review
from termqa_importers.jobs.passages import Passage
from termqa_importers.patches import RefusalError


class Steps:
    """Takes steps, or raises RefusalError. `done` are those that can be undone."""

    def __init__(self, review: Review) -> None:
        self._review, self._job, self._setup = review, review.job, review.job.setup
        self.done: list[Step] = earlier_steps(review)
        self._undone: list[Step] = []

    def judge_all(self, flags: Sequence[Finding], is_real: bool | None, reason: str = "") -> Step:
        """Judge those of some flags that are open. Only if none is, judge the others anew.

        To judge them as they are judged already, with no new reason, reopens them.
        """
        state = self._review.state
        chosen = [f for f in flags if state(f) == "open"]
        if not (chosen := chosen or [f for f in flags if state(f) in JUDGED_STATES]):
            what = "these flags are" if flags[1:] else "this flag is"
            raise RefusalError(f"{what} cleared already")
        if not reason and all(state(flag) == VERDICTS[is_real] for flag in chosen):
            made = dict.fromkeys(chain(*map(self._review.judgements.ever_made_on, chosen)))
            undos: Entries = [(store, Undo(undoes=judgement.id)) for store, judgement in made]
            return self._take(Step(f"Reopened {_named(chosen)}", chosen[0], undos))
        judgements = _distinct(self._judgement(flag, is_real, reason) for flag in chosen)
        return self._take(Step(JUDGED[is_real].format(_named(chosen)), chosen[0], judgements))

    def _judgement(
        self, flag: Finding, is_real: bool | None, reason: str = "", implied_by: str = ""
    ) -> tuple[Store, Judgement]:
        column = self._job.result.places[flag.document].translation
        judgement = making.judgement(flag, is_real, column, reason, implied_by)
        return self._job.stores[flag.document], judgement

    def accept_all(
        self, flags: Sequence[Finding], wordings: Sequence[str], is_for_job: bool = False
    ) -> Step:
        """Accept each wording for the terms of the flags that have it."""
        pairs: list[tuple[Finding, TermDecision]] = []
        for words in wordings:
            tag = flags[0].languages.target
            having = [f for f in flags if stems(f.instead or "", tag) == stems(words, tag)]
            texts = ((f, self._job.unit_of(f).text.casefold()) for f in flags)
            having = having or [f for f, text in texts if words.casefold() in text] or [flags[0]]
            for flag in {(f.term, f.languages): f for f in having[::-1]}.values():
                pairs.append((flag, self._acceptance(flag, words)))
        terms = {flag.term for flag, _ in pairs}
        what = count(len(wordings), "wording") if wordings[1:] else f"“{wordings[0]}”"
        whose = count(len(terms), "term") if len(terms) > 1 else f"“{terms.pop()}”"
        return self._on_terms(f"Accepted {what} for {whose}", pairs, is_for_job)

    def _acceptance(self, flag: Finding, words: str) -> TermDecision:
        banks, text = self._setup.compiled.get(flag.languages), self._job.unit_of(flag).text
        prescribed = self._setup.prescription(flag)
        return making.acceptance(replace(flag, target=text), words, prescribed, banks)

    def exempt(self, flag: Finding, name: str, is_for_job: bool = False) -> Step:
        """Ask for no term of any of the job's banks inside a name."""
        decision = making.exemption(flag, name)
        pairs = [
            (replace(flag, bank=str(bank)), replace(decision, id=new_id(), bank=bank.name))
            for bank in self._setup.banks.paths
        ]
        return self._on_terms(f"Ignoring terms inside “{decision.name}”", pairs, is_for_job)

    def mute(self, flag: Finding, is_for_job: bool = False) -> Step:
        """Stop flagging a term, or start again if it is muted."""
        if not (mute := self._review.mute_of(flag)):
            decision = making.mute(flag, self._setup.prescription(flag))
            return self._on_terms(f"Muted “{flag.term}”", [(flag, decision)], is_for_job)
        standing = [(s, d) for s in self._setup.stores.opened.values() for d in s.in_force()]
        # In a job with several folders, each has its own.
        names = {
            d.id
            for _, d in standing
            if d.id == mute.id or (mute.files and isinstance(d, Mute) and d.step == mute.step)
        }
        undos: Entries = [
            (store, Undo(undoes=decision.id))
            for store, decision in standing
            if decision.id in names or getattr(decision, "implied_by", "") in names
        ]
        return self._take(Step(f"Unmuted “{flag.term}”", flag, undos))

    def _on_terms(
        self, label: str, pairs: Sequence[tuple[Finding, TermDecision]], is_for_job: bool
    ) -> Step:
        """Record decisions on terms, each with the flag that it was made at."""
        if not self._setup.banks.paths:
            raise RefusalError(making.NO_BANK)
        stores, entries = self._setup.stores, Entries()
        for flag, general in pairs:
            decision = replace(general, made_at=segment_digest(self._job.unit_of(flag)))
            own: Entries = [(stores.beside(Path(flag.bank)), decision)]
            if is_for_job:
                own = making.in_this_job(decision, self._job.result.paths, stores)
            cause = dict(own).get(self._job.stores[flag.document], decision)
            entries += own
            # The flag at hand was no error.
            if self._review.state(flag) == "open" and flag.bank == self._bank_of(flag):
                entries.append(self._judgement(flag, is_real=False, implied_by=cause.id))
        label += " in this job" if is_for_job else " in every job"
        return self._take(Step(label, self._review.flags.get(pairs[0][0].number), entries))

    def _bank_of(self, flag: Finding) -> str:
        return self._review.flags[flag.number].bank

    def add_term(self, unit: Unit, source: str, target: str, note: str = "") -> Step:
        """Add a term of a segment to the first bank in use, or with no bank to the job."""
        checker, languages = self._job.checkers[unit.document], self._job.place(unit).languages
        bank = next((str(loaded.path) for loaded in self._job.banks.get(languages, ())), "")
        if "terms" not in self._setup.checks or (self._setup.banks.paths and not bank):
            raise RefusalError("terms are not being checked in this file")
        if checker.has_inline_terms or not all(languages.pair):
            raise RefusalError("this file brings its own terms, or does not name its languages")
        term = making.added_term(
            source, target, note, unit.segment, languages, bank, checker.concepts
        )
        store = self._setup.stores.beside(Path(bank) if bank else unit.passage.path)
        entries: Entries = [(store, term)]
        if not bank:
            others = (other for other in dict.fromkeys(self._job.stores) if other is not store)
            entries += [(other, replace(term, id=new_id())) for other in others]
        return self._take(Step(f"Added “{term.source}” → “{term.target}”", None, entries))

    def edit(self, place: Finding | Unit, before: str, text: str) -> Step:
        """Give a segment, or a flag's, a new translation, if it still has the one that was seen."""
        flag = place if isinstance(place, Finding) else None
        return self.edit_all([Change(self._job.unit_of(place), before, text)], flag)

    def edit_all(self, changes: Sequence[Change], flag: Finding | None) -> Step:
        self._review.refresh()
        if not changes:
            raise RefusalError("no change is ticked")
        for change in changes:
            if change.unit.text != change.before:
                which = (
                    f"segment {change.unit.passage.segment.id}" if changes[1:] else "this segment"
                )
                raise RefusalError(f"another review has changed {which} meanwhile")
            if fault := making.edit_fault(change.unit.passage.segment, change.after):
                raise RefusalError(fault)
        judgements = _distinct(chain(*map(self._judged_by, changes)))
        return self._take(Step(edits_label(changes), flag, judgements, changes))

    def _judged_by(self, change: Change) -> Iterator[tuple[Store, Judgement]]:
        """Confirm the alarms that an edit clears, so that the statistics count them as real.

        A dismissal or a query of a flag that it does not touch is made again for the new text.
        """
        review, unit = self._review, change.unit
        flags, after = review.flags_of(unit), self._job.check(unit, change.after)
        if any(flag.kind == "inconsistent" for flag in flags):
            after = [
                *after,
                *filter(None, [review.repeats.disagreements(unit, change.after).get(unit)]),
            ]
        left = {(f.check, f.term) for f in after if f.is_alarm and not f.is_hidden}
        for flag in flags:
            state = review.state(flag)
            if state == "open" and flag.is_alarm and (flag.check, flag.term) not in left:
                yield self._judgement(flag, True)
            elif state in ("dismissed", "queried") and (made := review.judgements.of(flag)):
                # A query hides nothing, so it stays even if the words in question have changed.
                alike = [f for f in after if (f.kind, f.term) == (flag.kind, flag.term)]
                asked = alike[0] if state == "queried" and len(alike) == 1 else None
                if same := untouched(flag, after) or asked:
                    yield self._judgement(same, made.is_real, made.reason)

    def identical(self, place: Unit | None) -> list[Change]:
        """Plan to repeat a fix in the segments that still read as the fixed one did.

        That is the latest fix of this segment, or else the latest of all.
        """
        changes = [change for step in reversed(self.done) for change in step.changes[:1]]
        fixes = [change for change in changes if change.unit is place]
        if not (fixes := fixes or [change for change in changes if change.unit is changes[0].unit]):
            return []
        unit = fixes[0].unit
        earlier = {change.before for change in fixes} - {unit.text}
        return [
            Change(other, other.text, unit.text)
            for other in self._job.with_source(unit.source)
            if other.text in earlier
            and self._job.languages[other.document] == self._job.languages[unit.document]
            and not making.edit_fault(other.passage.segment, unit.text)
        ]

    def fix_identical(self, place: Unit | None, flag: Finding | None) -> Step:
        self._review.refresh()
        if not (changes := self.identical(place)):
            raise RefusalError("no other segment reads as one that you have edited did")
        return self.edit_all(changes, flag)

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


def _named(flags: Sequence[Finding]) -> str:
    first = flags[0]
    subject = f"“{first.term}”" if first.check == "terms" else "a flag"
    return count(len(flags), "flag") if flags[1:] else f"{subject} in segment {first.segment}"


def _distinct(judgements: Iterable[tuple[Store, Judgement]]) -> Entries:
    """One judgement serves all segments that have the same texts."""
    return list({(s, j.about, j.bank, j.translation): (s, j) for s, j in judgements}.values())
