"""Which decisions hold, and what they make of a job's findings."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from msgspec import UNSET
from msgspec.structs import replace

from termqa.banks.compiled import CompiledBanks
from termqa.decisions.records import (
    Acceptance,
    Decision,
    Edit,
    Exemption,
    Judgement,
    Mute,
    Saved,
    TermDecision,
    composed,
)
from termqa.decisions.store import Store, Stores
from termqa.findings import KINDS, Finding
from termqa_importers.languages import same_direction


def for_files(stores: Stores, banks: Sequence[Path], files: Sequence[Path]) -> list[TermDecision]:
    """List the decisions on terms for every job with these banks, and for any of these files."""
    general = [d for store in stores.of(banks) for d in store.on_terms() if not d.files]
    return general + list(dict.fromkeys(d for file in files for d in only_for(stores, file)))


def only_for(stores: Stores, file: Path) -> list[TermDecision]:
    """List the decisions on terms that were made "in this job" for a file."""
    store = stores.beside(file)
    if not (limited := [decision for decision in store.on_terms() if decision.files]):
        return []
    name = store.name_of(file)
    return [decision for decision in limited if name in decision.files]


def on_terms(
    decisions: Iterable[Decision], banks: CompiledBanks
) -> tuple[list[TermDecision], list[TermDecision]]:
    """Sort the decisions on the banks' terms into those that hold and those that have lapsed.

    Each has its term as the banks now spell it.
    """
    held: list[TermDecision] = []
    lapsed: list[TermDecision] = []
    for d in decisions:
        if not isinstance(d, TermDecision) or not same_direction(d.languages, banks.languages):
            continue
        if isinstance(d, Exemption):
            held.append(d)
        elif concept := next((c for c in banks.named(d.term) if d.is_for(c.bank)), None):
            (lapsed if has_lapsed(d, banks) else held).append(replace(d, term=concept.name))
    return held, lapsed


def has_lapsed(decision: Acceptance | Mute, banks: CompiledBanks) -> bool:
    """Whether the banks now say something else of the term than when this was decided."""
    return decision.prescribed not in ("", banks.prescription(decision.term))


class Judgements:
    """The dismissals, confirmations and queries that hold in a job's stores.

    One that a decision on a term implied is `holding` while that decision is `held`, but only
    for the statistics and for undo. What that decision leaves of a finding stays open.
    """

    def __init__(self, stores: list[Store], held: Iterable[TermDecision]) -> None:
        self._all = [judgement for store in stores for judgement in on_standing_text(store)]
        causes = {"", *(decision.id for decision in held)}
        self.holding = [judgement for judgement in self._all if judgement.implied_by in causes]
        self._by_texts: dict[tuple[str, ...], list[Judgement]] = {}
        self._terms = {judgement.texts[0] for judgement in self.holding}
        # The latest first, but one on a single finding before one on all that are alike.
        latest_first = reversed(self.holding)
        for judgement in sorted(latest_first, key=lambda j: j.offset is None):
            self._by_texts.setdefault(judgement.texts, []).append(judgement)

    def of(self, finding: Finding, is_implied: bool = False) -> Judgement | None:
        if normalize("NFC", finding.term) not in self._terms:
            return None
        alike = self._by_texts.get(_texts(finding), ())
        fitting = (j for j in alike if bool(j.implied_by) == is_implied and is_about(j, finding))
        return next(fitting, None)

    def applied(self, finding: Finding) -> Finding:
        if finding.decision or not (judgement := self.of(finding)):
            return finding
        return replace(finding, decision=judgement.verdict)

    def left_behind(self, findings: list[Finding], known: Collection[str]) -> Iterator[str]:
        """Warn if a flag is back, as the decision that cleared it is not among the `known` ids."""
        texts = {j.texts for j in self._all if j.implied_by and j.implied_by not in known}
        if texts and (back := next((f for f in findings if _texts(f) in texts), None)):
            yield (
                f"“{back.term}” was decided on with a bank in another folder. To keep the "
                "decisions on terms, copy termqa.decisions.jsonl from there to this bank's folder."
            )


def on_standing_text(store: Store) -> Iterator[Judgement]:
    """List a store's judgements, but for the confirmations that only came with a correction.

    Those count in the statistics. If the faulty text comes back, its flag is open again.
    """
    edits = {d.id: d for d in store.history if isinstance(d, Edit)}
    steps = {edit.step for edit in edits.values()} - {UNSET}
    # A report's rows have no step. Theirs are spent once a save has replaced their text.
    replaced_at = {
        composed(edits[name].source, edits[name].before): place
        for place, decision in enumerate(store.history)
        if isinstance(decision, Saved)
        for name in decision.edits
        if name in edits
    }
    for place, (d, state) in enumerate(store.states()):
        if isinstance(d, Judgement) and not state:
            is_replaced = d.step is UNSET and place < replaced_at.get(d.texts[2:], -1)
            if not (d.is_real and (d.step in steps or is_replaced)):
                yield d


def is_about(judgement: Judgement, finding: Finding) -> bool:
    return (
        judgement.texts == _texts(finding)
        and judgement.offset in (None, offset_of(finding))
        and judgement.is_for(finding.bank)
    )


def offset_of(finding: Finding) -> int | None:
    """Tell a finding from others of its kind and subject in one segment, by where it starts."""
    if not (finding.target_span and KINDS[finding.kind].repeats):
        return None
    return len(composed(finding.target[: finding.target_span[0]])[0])


def _texts(finding: Finding) -> tuple[str, ...]:
    return composed(finding.term, finding.kind, finding.source, finding.target)
