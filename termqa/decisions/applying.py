"""Reviewers' decisions on terms: which of them hold, and what they make of the concepts."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from termqa.banks.concepts import Concept
from termqa.decisions.records import Acceptance, Decision, Exemption, Mute, TermDecision
from termqa.decisions.store import Store
from termqa.digests import digest
from termqa_importers.languages import same_direction
from termqa_importers.records import Languages


class Standing(Struct):
    """Of the decisions in the banks' stores: all ids, those that have lapsed, and what holds."""

    known: set[str] = set()
    lapsed: set[str] = set()
    held: list[TermDecision] = []

    def update(
        self, stores: list[Store], concepts: list[Concept], languages: Languages
    ) -> list[str]:
        """For one more pair of languages. Returns a warning for each in force that has lapsed."""
        history = [decision for store in stores for decision in store.history]
        in_force = {d.id: d for store in stores for d in store.in_force()}
        stale = _lapsed(concepts, _on_terms(history, languages))
        self.known = {decision.id for decision in history}
        self.lapsed.update(decision.id for decision in stale)
        self.held = [
            d for d in in_force.values() if isinstance(d, TermDecision) and d.id not in self.lapsed
        ]
        return [
            f"The decision to {decision} has lapsed, as the bank now prescribes otherwise. "
            f"Make it again, or drop it with “termqa undo {decision.id}”."
            for decision in stale
            if decision.id in in_force and decision.languages == languages
        ]


def _on_terms(decisions: Iterable[Decision], languages: Languages) -> list[TermDecision]:
    return [
        decision
        for decision in decisions
        if isinstance(decision, TermDecision) and same_direction(decision.languages, languages)
    ]


def prescriptions(concepts: Iterable[Concept], terms: Iterable[str]) -> dict[str, str]:
    """For each of some terms that the banks have, a digest of what they allow and forbid."""
    names = {term: term.casefold() for term in terms}
    said: dict[str, set[str]] = {name: set() for name in names.values()}
    if not said:
        return {}
    for concept in concepts:
        if (own := said.get(concept.name.casefold())) is not None:
            # The empty text tells a term that prescribes nothing from one that the banks lack.
            own |= {"", *concept.allowed, *(f"not {term}" for term in concept.forbidden)}
    return {term: digest(*sorted(said[name]), size=4) for term, name in names.items() if said[name]}


def _lapsed(concepts: list[Concept], decisions: list[TermDecision]) -> list[Acceptance | Mute]:
    """Those that were made when the banks prescribed something else for their term."""
    own = [d for d in decisions if not isinstance(d, Exemption) and d.prescribed]
    now = prescriptions(concepts, (decision.term for decision in own))
    return [d for d in own if now.get(d.term, d.prescribed) != d.prescribed]


def as_decided(
    concepts: list[Concept], decisions: Iterable[Decision], languages: Languages
) -> list[Concept]:
    if not (own := _on_terms(decisions, languages)):
        return concepts
    decided, stale = dict(enumerate(concepts)), set(_lapsed(concepts, own))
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
