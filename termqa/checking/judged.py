"""Reviewers' decisions, applied: those on terms to the concepts, and those on flags to findings."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from termqa.checking.concepts import Concept
from termqa.checking.findings import Finding
from termqa.decisions.records import Acceptance, Decision, Exemption, Judgement, Mute, TermDecision
from termqa_importers.languages import may_be_same
from termqa_importers.records import Languages

# A flag's term, kind, source and translation.
FlagKey = tuple[str, str, str, str]


def as_decided(
    concepts: list[Concept], decisions: Iterable[Decision], languages: Languages
) -> list[Concept]:
    own = [
        decision
        for decision in decisions
        if isinstance(decision, TermDecision)
        and all(map(may_be_same, decision.languages.pair, languages.pair))
    ]
    if not own:
        return concepts
    decided = dict(enumerate(concepts))
    places: dict[str, list[int]] = {}
    for place, concept in decided.items():
        places.setdefault(concept.name.casefold(), []).append(place)
    for decision in own:
        if isinstance(decision, Exemption):
            # The longest term wins, so one that asks for nothing hides those inside it.
            if decision.name.casefold() not in places:
                places[decision.name.casefold()] = [len(decided)]
                decided[len(decided)] = Concept(decision.name, check="off")
            continue
        for place in places.get(decision.term.casefold(), ()):
            decided[place] = _changed(decided[place], decision)
    return [concept for concept in decided.values() if concept.source or concept.check != "off"]


def _changed(concept: Concept, decision: Acceptance | Mute) -> Concept:
    if isinstance(decision, Mute):
        return replace(concept, check="off", shows_note=False)
    if decision.rendering in concept.allowed + concept.forbidden:
        return concept
    return replace(concept, allowed=(*concept.allowed, decision.rendering), keep=False)


def key_of(finding: Finding) -> FlagKey:
    return finding.term, finding.kind, finding.source, finding.target


def verdicts_in(decisions: Iterable[Decision]) -> dict[FlagKey, bool]:
    """Whether each flag that was judged is a real error."""
    return {d.flag: d.is_real for d in decisions if isinstance(d, Judgement)}


def as_judged(findings: list[Finding], verdicts: Mapping[FlagKey, bool]) -> list[Finding]:
    if not verdicts:
        return findings
    states = {True: "confirmed", False: "dismissed", None: ""}
    return [replace(f, decision=states[verdicts.get(key_of(f))]) for f in findings]
