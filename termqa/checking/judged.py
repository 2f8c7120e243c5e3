"""Reviewers' decisions, applied: those on terms to the concepts, and those on flags to findings."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec.structs import replace

from termqa.checking.concepts import Concept
from termqa.checking.findings import Finding
from termqa.decisions.records import Acceptance, Decision, Exemption, Judgement, Mute, TermDecision
from termqa.digests import digest
from termqa_importers.languages import may_be_same
from termqa_importers.records import Languages

# A flag's term, kind, source and translation.
FlagKey = tuple[str, str, str, str]


def on_terms(decisions: Iterable[Decision], languages: Languages) -> list[TermDecision]:
    return [
        decision
        for decision in decisions
        if isinstance(decision, TermDecision)
        and all(map(may_be_same, decision.languages.pair, languages.pair))
    ]


def prescriptions(concepts: Iterable[Concept], terms: Iterable[str]) -> dict[str, str]:
    """For each of some terms that the banks have, a digest of what they allow and forbid."""
    names = {term: term.casefold() for term in terms}
    said: dict[str, set[str]] = {name: set() for name in names.values()}
    for concept in concepts if said else ():
        if (own := said.get(concept.name.casefold())) is not None:
            own |= {"", *concept.allowed, *(f"not {term}" for term in concept.forbidden)}
    return {term: digest(*sorted(said[name]), size=4) for term, name in names.items() if said[name]}


def lapsed(concepts: list[Concept], decisions: list[TermDecision]) -> list[Acceptance | Mute]:
    """Those that were made when the banks prescribed something else for their term."""
    own = [d for d in decisions if not isinstance(d, Exemption) and d.prescribed]
    now = prescriptions(concepts, (decision.term for decision in own))
    return [d for d in own if now.get(d.term, d.prescribed) != d.prescribed]


def as_decided(
    concepts: list[Concept], decisions: Iterable[Decision], languages: Languages
) -> list[Concept]:
    if not (own := on_terms(decisions, languages)):
        return concepts
    decided, stale = dict(enumerate(concepts)), set(lapsed(concepts, own))
    places: dict[str, list[int]] = {}
    for place, concept in decided.items():
        places.setdefault(concept.name.casefold(), []).append(place)
    for decision in own:
        if isinstance(decision, Exemption):
            # The longest term wins, so one that asks for nothing hides those inside it.
            if decision.name.casefold() not in places:
                places[decision.name.casefold()] = [len(decided)]
                decided[len(decided)] = Concept(decision.name, check="off")
        elif decision not in stale:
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


def judgements_in(decisions: Iterable[Decision], held: Collection[str]) -> dict[FlagKey, Judgement]:
    """`held` has the ids of the decisions on terms that hold. What another implied does not."""
    judgements = (decision for decision in decisions if isinstance(decision, Judgement))
    return {own.flag: own for own in judgements if not own.implied_by or own.implied_by in held}


def as_judged(findings: list[Finding], judgements: Mapping[FlagKey, Judgement]) -> list[Finding]:
    if not judgements:
        return findings
    states = {key: "confirmed" if own.is_real else "dismissed" for key, own in judgements.items()}
    return [replace(f, decision=states.get(key_of(f), "")) for f in findings]


def left_behind(
    findings: list[Finding], decisions: Iterable[Decision], known: Collection[str]
) -> Iterator[str]:
    """A warning if a flag is back that was cleared by a decision which the banks' stores lack."""
    implied = (own for own in decisions if isinstance(own, Judgement) and own.implied_by)
    flags = {own.flag for own in implied if own.implied_by not in known}
    if flags and (back := next((f for f in findings if key_of(f) in flags), None)):
        yield (
            f"“{back.term}” was decided on with a bank in another folder. To keep the decisions "
            "on terms, copy termqa.decisions.jsonl from there to this bank's folder."
        )
