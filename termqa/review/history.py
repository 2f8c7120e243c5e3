"""The steps of a review, and those of earlier ones, so that undo goes on where they left off."""

from bisect import insort
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from termqa.decisions.applying import is_about
from termqa.decisions.records import (
    AddedTerm,
    Decision,
    Edit,
    Judgement,
    TermDecision,
    Undo,
    composed,
    folded,
)
from termqa.decisions.store import ADOPTION, Entries
from termqa.digests import digest
from termqa.findings import Finding
from termqa.messages import count
from termqa.review.job import Unit
from termqa.review.state import Review

# What a step did, by whether it took its flags for real errors.
JUDGED = {True: "Marked {} as real", False: "Dismissed {}", None: "Queried {}"}


class Change(Struct, frozen=True):
    unit: Unit
    before: str
    after: str


class Step(Struct, frozen=True):
    """What one key did at a flag: its edits are `changes`, and all else is in `decisions`."""

    label: str
    flag: Finding | None
    decisions: Entries
    changes: Sequence[Change] = ()


def edits_label(changes: Sequence[Change]) -> str:
    first = f"segment {changes[0].unit.passage.segment.id}"
    return f"Edited {count(len(changes), 'segment') if changes[1:] else first}"


def segment_digest(unit: Unit) -> str:
    """What a decision on a term keeps of the segment that it was made at."""
    return digest(folded(unit.passage.path.name), *composed(unit.source))


def earlier_steps(review: Review) -> list[Step]:
    """List the steps that were taken at a segment of this job, the oldest first."""
    steps: dict[str, Entries] = {}
    of_banks: dict[str, Entries] = {}
    is_made_here = _MadeHere(review)
    # The job's stores come first, and tell the order of the steps.
    stores = dict.fromkeys([*review.job.stores, *review.job.setup.stores.opened.values()])
    for store in stores:
        is_the_jobs = store in review.job.stores
        for decision in store.history:
            if not (step := decision.step) or step.startswith(ADOPTION):
                continue
            if is_the_jobs or step in steps:
                steps.setdefault(step, []).append((store, decision))
            elif is_made_here(decision):
                of_banks.setdefault(step, []).append((store, decision))
    in_order = list(steps.values())
    for entries in of_banks.values():
        insort(in_order, entries, key=lambda entries: entries[0][1].at)
    texts: dict[Unit, list[str]] = {}
    edits: dict[str, Edit] = {}
    resumed: list[tuple[Entries, list[Change]]] = []
    for entries in in_order:
        changes = _changes(entries, texts, edits, review)
        # One that a later step has replaced holds again once that is undone.
        made = [(s, d) for s, d in entries if isinstance(d, Judgement | TermDecision | AddedTerm)]
        resumed.append(([(s, d) for s, d in made if d.id not in s.undone()], changes))
    return _steps(resumed, review, is_made_here)


class _MadeHere:
    """Tells whether a decision on a term was made for this job's banks, at one of its segments."""

    def __init__(self, review: Review) -> None:
        self._review, self._job = review, review.job
        self._held = {
            key for held in set(review.held.on_terms) for d in held for key in (d.id, d.about)
        }

    @cached_property
    def _segments(self) -> set[str]:
        return set(map(segment_digest, self._job.units))

    def __call__(self, decision: Decision) -> bool:
        if isinstance(decision, AddedTerm):
            is_added = decision in self._review.added_terms()
            return is_added and bool(self._job.with_source(decision.example[0]))
        return (
            isinstance(decision, TermDecision)
            and not self._held.isdisjoint([decision.id, decision.about])
            and any(decision.is_for(bank.name) for bank in self._job.setup.banks.paths)
            and decision.made_at in self._segments
        )


def _changes(
    entries: Entries, texts: dict[Unit, list[str]], edits: dict[str, Edit], review: Review
) -> list[Change]:
    """Find what a step changed. A return to one of a segment's earlier `texts` was an undo."""
    new: dict[Unit, Edit] = {}
    reverted: dict[Unit, str] = {}
    for store, decision in entries:
        if isinstance(decision, Edit) and (unit := review.job.edited_by(store, decision)):
            new[unit] = edits[decision.id] = decision
        edit = edits.get(decision.undoes) if isinstance(decision, Undo) else None
        if edit and (unit := review.job.edited_by(store, edit)):
            reverted[unit] = edit.before
    changes = []
    for unit, text in (reverted | {unit: edit.after for unit, edit in new.items()}).items():
        earlier = texts.setdefault(unit, [new[unit].before] if unit in new else [text])
        if text in earlier:
            del earlier[earlier.index(text) + 1 :]
        else:
            changes.append(Change(unit, earlier[-1], text))
            earlier.append(text)
    return changes


def _steps(
    resumed: list[tuple[Entries, list[Change]]], review: Review, is_made_here: _MadeHere
) -> list[Step]:
    """Make the steps, working back from the texts as they stand to drop what was undone."""
    texts: dict[Unit, str] = {}
    names = ["", *(bank.name for bank in review.job.setup.banks.paths)]
    causes = {"", *(d.id for held in set(review.held.on_terms) for d in held)}
    steps = []
    for decisions, changes in reversed(resumed):
        changes = [c for c in changes if texts.get(c.unit, c.unit.text) == c.after]
        texts |= {c.unit: c.before for c in changes}
        if changes:
            flag = next(iter(review.flags_of(changes[0].unit)), None)
            steps.append(Step(edits_label(changes), flag, decisions, changes))
            continue
        judged = [
            d
            for store, d in decisions
            if isinstance(d, Judgement) and d.implied_by in causes and any(map(d.is_for, names))
            if not (d.is_real and store.is_corrected(d))
        ]
        if step := _judged(judged, decisions, texts, review):
            steps.append(step)
        elif term := next((d for _, d in decisions if is_made_here(d)), None):
            steps.append(Step(str(term), None, decisions))
    return steps[::-1]


def _judged(
    judged: list[Judgement], decisions: Entries, texts: dict[Unit, str], review: Review
) -> Step | None:
    """`texts` has what the segments that were edited later read at the time."""
    judged = [
        d
        for d in judged
        if any(
            d.texts[3] in composed(u.text, texts.get(u, u.text))
            for u in review.job.with_source(d.source)
        )
    ]
    if not judged:
        return None
    first = judged[0]
    flags = (f for unit in review.job.with_source(first.source) for f in review.flags_of(unit))
    flag = next((flag for flag in flags if is_about(first, flag)), None)
    on_terms = (str(d) for _, d in decisions if isinstance(d, TermDecision))
    what = count(len(judged), "flag") if judged[1:] else "a flag"
    return Step(next(on_terms, JUDGED[first.is_real].format(what)), flag, decisions)
