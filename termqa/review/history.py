"""The steps of a review, and those of earlier ones, so that undo goes on where they left off."""

from bisect import insort
from collections.abc import Sequence

from msgspec import Struct

from termqa.decisions.applying import is_about
from termqa.decisions.records import AddedTerm, Decision, Edit, Judgement, TermDecision, Undo
from termqa.decisions.store import ADOPTION, Entries, in_force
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


def earlier_steps(review: Review) -> list[Step]:
    """List the steps that edited or judged a segment of this job, the oldest first."""
    steps: dict[str, Entries] = {}
    added: Entries = []
    # The job's stores come first, and tell the order of the steps.
    stores = dict.fromkeys([*review.job.stores, *review.job.setup.stores.opened.values()])
    holding = {decision.id for decision in in_force(stores)}
    for store in stores:
        is_the_jobs = store in review.job.stores
        for decision in store.history:
            step = decision.step
            if step and not step.startswith(ADOPTION) and (is_the_jobs or step in steps):
                steps.setdefault(step, []).append((store, decision))
            elif step and _is_added_here(decision, review):
                added.append((store, decision))
    in_order = list(steps.values())
    for entry in added:
        insort(in_order, [entry], key=lambda entries: entries[0][1].at)
    texts: dict[Unit, list[str]] = {}
    edits: dict[str, Edit] = {}
    resumed = []
    for entries in in_order:
        changes = _changes(entries, texts, edits, review)
        standing = [e for e in entries if isinstance(e[1], Judgement | TermDecision | AddedTerm)]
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
    names = ["", *(bank.name for bank in review.job.setup.banks.paths)]
    steps, holding = [], {j for j in review.judgements.holding if any(map(j.is_for, names))}
    for decisions, changes in reversed(resumed):
        changes = [c for c in changes if texts.get(c.unit, c.unit.text) == c.after]
        texts |= {c.unit: c.before for c in changes}
        if changes:
            flag = next(iter(review.flags_of(changes[0].unit)), None)
            steps.append(Step(edits_label(changes), flag, decisions, changes))
        elif step := _judged(decisions, holding, texts, review) or _on_term(decisions, review):
            steps.append(step)
    return steps[::-1]


def _judged(
    decisions: Entries, holding: set[Judgement], texts: dict[Unit, str], review: Review
) -> Step | None:
    """`texts` has what the segments that were edited later read at the time."""
    judged = [
        d
        for _, d in decisions
        if isinstance(d, Judgement) and d in holding
        if any(d.target in (u.text, texts.get(u)) for u in review.job.with_source(d.source))
    ]
    if not judged:
        return None
    first = judged[0]
    flags = (f for unit in review.job.with_source(first.source) for f in review.flags_of(unit))
    flag = next((flag for flag in flags if is_about(first, flag)), None)
    on_terms = (str(d) for _, d in decisions if isinstance(d, TermDecision))
    what = count(len(judged), "flag") if judged[1:] else "a flag"
    return Step(next(on_terms, JUDGED[first.is_real].format(what)), flag, decisions)


def _on_term(decisions: Entries, review: Review) -> Step | None:
    """Make the step that added a term, or decided on one in this job only."""
    own = {d.id for held in set(review.held.on_terms) for d in held if d.files} if decisions else ()
    terms = (d for _, d in decisions if d.id in own or _is_added_here(d, review))
    return next((Step(str(term), None, decisions) for term in terms), None)


def _is_added_here(decision: Decision, review: Review) -> bool:
    """Whether it adds a term from a segment of this job to one of its banks."""
    return (
        isinstance(decision, AddedTerm)
        and decision in review.added_terms()
        and bool(review.job.with_source(decision.example[0]))
    )
