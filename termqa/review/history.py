"""The steps of a review, and those of earlier ones, so that undo goes on where they left off."""

from collections.abc import Sequence

from msgspec import Struct

from termqa.decisions.applying import is_about
from termqa.decisions.records import Edit, Judgement, TermDecision, Undo
from termqa.decisions.store import ADOPTION, Entries, in_force
from termqa.findings import Finding
from termqa.review.job import Unit
from termqa.review.state import Review


class Change(Struct, frozen=True):
    unit: Unit
    before: str
    after: str


class Step(Struct, frozen=True):
    """What one key did to a flag: its edits are `changes`, and all else is in `decisions`."""

    label: str
    flag: Finding | None
    decisions: Entries
    changes: Sequence[Change] = ()


def earlier_steps(review: Review) -> list[Step]:
    """List the steps that edited or judged a segment of this job, the oldest first."""
    steps: dict[str, Entries] = {}
    # The job's stores come first, and tell the order of the steps.
    stores = dict.fromkeys([*review.job.stores, *review.job.setup.stores.opened.values()])
    holding = {decision.id for decision in in_force(stores)}
    for store in stores:
        is_the_jobs = store in review.job.stores
        for decision in store.history:
            step = decision.step
            if step and not step.startswith(ADOPTION) and (is_the_jobs or step in steps):
                steps.setdefault(step, []).append((store, decision))
    texts: dict[Unit, list[str]] = {}
    edits: dict[str, Edit] = {}
    resumed = []
    for entries in steps.values():
        changes = _changes(entries, texts, edits, review)
        standing = [e for e in entries if isinstance(e[1], Judgement | TermDecision)]
        standing = [entry for entry in standing if entry[1].id in holding]
        resumed.append((standing, changes))
    return _steps(resumed, review)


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


def _steps(resumed: list[tuple[Entries, list[Change]]], review: Review) -> list[Step]:
    """Make the steps, working back from the texts as they stand to drop what was undone."""
    texts: dict[Unit, str] = {}
    names = [bank.name for bank in review.job.setup.banks.paths] or [""]
    steps, holding = [], {j for j in review.judgements.holding if any(map(j.is_for, names))}
    for decisions, changes in reversed(resumed):
        changes = [c for c in changes if texts.get(c.unit, c.unit.text) == c.after]
        texts |= {c.unit: c.before for c in changes}
        if changes:
            unit = changes[0].unit
            label = f"Edited segment {unit.passage.segment.id}"
            steps.append(Step(label, next(iter(review.flags_of(unit)), None), decisions, changes))
        elif step := _judged(decisions, holding, review):
            steps.append(step)
    return steps[::-1]


def _judged(decisions: Entries, holding: set[Judgement], review: Review) -> Step | None:
    for _, judgement in decisions:
        if isinstance(judgement, Judgement):
            alike = review.job.by_source.get(judgement.source, ())
            is_for_text = any(unit.text == judgement.target for unit in alike)
            if not (is_for_text and judgement in holding):
                return None
            flags = (flag for unit in alike for flag in review.flags_of(unit))
            flag = next((flag for flag in flags if is_about(judgement, flag)), None)
            on_terms = (str(d) for _, d in decisions if isinstance(d, TermDecision))
            verb = "Confirmed" if judgement.is_real else "Dismissed"
            return Step(next(on_terms, f"{verb} “{judgement.term}”"), flag, decisions)
    return None
