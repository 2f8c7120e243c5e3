"""The steps of earlier reviews of a job, so that undo goes on where they left off."""

from termqa.decisions.judged import key_of
from termqa.decisions.records import Edit, Judgement, TermDecision, Undo
from termqa.review.records import Change, Entries, Step, Unit
from termqa.review.session import Review


def earlier_steps(review: Review) -> list[Step]:
    """The oldest first. A step belongs to a job by the segment that it edited or judged."""
    steps: dict[str, Entries] = {}
    in_force = {decision.id for _, decision in review.in_force}
    own = set(review.ledger.of_places)
    # The job's stores come first, and tell the order of the steps.
    for path, store in review.ledger.stores.items():
        for decision in store.history:
            if isinstance(decision.step, str) and (path in own or decision.step in steps):
                steps.setdefault(decision.step, []).append((path, decision))
    texts: dict[Unit, list[str]] = {}
    edits: dict[str, Edit] = {}
    resumed = []
    for entries in steps.values():
        changes = _changes(entries, texts, edits, review)
        standing = [e for e in entries if isinstance(e[1], Judgement | TermDecision)]
        standing = [entry for entry in standing if entry[1].id in in_force]
        resumed.append((standing, changes))
    return _steps(resumed, review)


def _changes(
    entries: Entries, texts: dict[Unit, list[str]], edits: dict[str, Edit], review: Review
) -> list[Change]:
    """`texts` has each segment's translations so far. A return to an earlier one was an undo."""
    new: dict[Unit, Edit] = {}
    reverted: dict[Unit, str] = {}
    for path, decision in entries:
        if isinstance(decision, Edit) and (unit := review.ledger.unit_of(path, decision)):
            new[unit] = edits[decision.id] = decision
        edit = edits.get(decision.undoes) if isinstance(decision, Undo) else None
        if edit and (unit := review.ledger.unit_of(path, edit)):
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
    """Working back from the texts as they stand drops the changes that were undone."""
    texts: dict[Unit, str] = {}
    steps = []
    for decisions, changes in reversed(resumed):
        changes = [own for own in changes if texts.get(own.unit, own.unit.text) == own.after]
        texts |= {own.unit: own.before for own in changes}
        if changes:
            unit = changes[0].unit
            label = f"Edited segment {unit.passage.segment.id}"
            steps.append(Step(label, next(iter(unit.items), None), decisions, changes))
        elif step := _judged(decisions, review):
            steps.append(step)
    return steps[::-1]


def _judged(decisions: Entries, review: Review) -> Step | None:
    for _, judgement in decisions:
        if isinstance(judgement, Judgement):
            alike = review.job.by_source.get(judgement.source, ())
            if not any(unit.text == judgement.target for unit in alike):
                return None
            items = (item for unit in alike for item in unit.items)
            item = next((own for own in items if key_of(own.finding) == judgement.flag), None)
            on_terms = (str(own) for _, own in decisions if isinstance(own, TermDecision))
            verb = "Confirmed" if judgement.is_real else "Dismissed"
            return Step(next(on_terms, f"{verb} “{judgement.term}”"), item, decisions)
    return None
