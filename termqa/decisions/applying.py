"""Which decisions hold, and what they make of a bank's concepts and of a job's findings."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from termqa.banks.compiled import CompiledBanks
from termqa.banks.concepts import Concept
from termqa.decisions.records import Acceptance, Decision, Exemption, Judgement, Mute, TermDecision
from termqa.decisions.store import Store, in_force
from termqa.findings import Finding
from termqa_importers.languages import same_direction


def on_terms(
    decisions: Iterable[Decision], banks: CompiledBanks
) -> tuple[list[TermDecision], list[TermDecision]]:
    """Sort the decisions on the banks' terms into those that hold and those that have lapsed."""
    held: list[TermDecision] = []
    lapsed: list[TermDecision] = []
    for d in decisions:
        if isinstance(d, TermDecision) and same_direction(d.languages, banks.languages):
            (lapsed if _has_lapsed(d, banks) else held).append(d)
    return held, lapsed


def _has_lapsed(decision: TermDecision, banks: CompiledBanks) -> bool:
    """Whether it was made when the banks prescribed something else for its term."""
    if isinstance(decision, Exemption) or not decision.prescribed:
        return False
    return banks.prescription(decision.term) not in ("", decision.prescribed)


def as_decided(banks: CompiledBanks, held: list[TermDecision]) -> list[Concept]:
    """Change the banks' concepts by the decisions that hold."""
    changed: dict[Concept, Concept] = {}
    names = {}
    for decision in held:
        if not isinstance(decision, Exemption):
            for concept in banks.named(decision.term):
                changed[concept] = _changed(changed.get(concept, concept), decision)
        elif not banks.named(decision.name):
            # The longest term wins, so one that asks for nothing hides those inside it.
            names[decision.name.casefold()] = Concept(decision.name, check="off")
    concepts = [changed.get(c, c) for c in banks.concepts] if changed else banks.concepts
    return [c for c in concepts if c.source or c.check != "off"] + list(names.values())


def _changed(concept: Concept, decision: Acceptance | Mute) -> Concept:
    if isinstance(decision, Mute):
        return replace(concept, check="off", shows_note=False)
    if decision.rendering in concept.allowed + concept.forbidden:
        return concept
    return replace(concept, allowed=(*concept.allowed, decision.rendering), keep=False)


class Judgements:
    """The dismissals and confirmations in a job's stores.

    One that a decision on a term implied counts only while that decision is `held`.
    """

    def __init__(self, stores: list[Store], held: Iterable[TermDecision]) -> None:
        self._all = [d for d in in_force(stores) if isinstance(d, Judgement)]
        causes = {"", *(decision.id for decision in held)}
        self.holding = {j.subject: j for j in self._all if j.implied_by in causes}

    def of(self, finding: Finding) -> Judgement | None:
        return self.holding.get(_subject(finding)) if self.holding else None

    def applied(self, finding: Finding) -> Finding:
        if not (judgement := self.of(finding)):
            return finding
        return replace(finding, decision="confirmed" if judgement.is_real else "dismissed")

    def left_behind(self, findings: list[Finding], known: Collection[str]) -> Iterator[str]:
        """Warn if a flag is back, as the decision that cleared it is not among the `known` ids."""
        subjects = {j.subject for j in self._all if j.implied_by and j.implied_by not in known}
        if subjects and (back := next((f for f in findings if _subject(f) in subjects), None)):
            yield (
                f"“{back.term}” was decided on with a bank in another folder. To keep the "
                "decisions on terms, copy termqa.decisions.jsonl from there to this bank's folder."
            )


def is_about(judgement: Judgement, finding: Finding) -> bool:
    return judgement.subject == _subject(finding)


def _subject(finding: Finding) -> tuple[str, ...]:
    return finding.term, finding.kind, finding.source, finding.target
