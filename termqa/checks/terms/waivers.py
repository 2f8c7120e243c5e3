"""What reviewers have waived: muted terms, accepted renderings, and names that ask for no term."""

from collections import defaultdict
from collections.abc import Sequence

from termqa.banks.concepts import Concept
from termqa.checks.sides import Side
from termqa.decisions.records import Acceptance, Exemption, Mute, TermDecision
from termqa.matching.matcher import Matcher
from termqa.matching.occurrences import Occurrence
from termqa.matching.overlaps import longest
from termqa.words.inflection import dictionary_forms


class Waivers:
    """The decisions on terms that hold. They only ever hide or lower what the banks raise."""

    def __init__(self, held: Sequence[TermDecision], source: Matcher, target: Matcher) -> None:
        self._source, self._target = source.morphology, target.morphology
        self._on_terms: defaultdict[str, list[Acceptance | Mute]] = defaultdict(list)
        # By the number of each source term, the excepted names that have it inside.
        self.names: defaultdict[int, list[Exemption]] = defaultdict(list)
        self._matchers: dict[tuple[object, ...], Matcher] = {}
        for decision in held:
            if not isinstance(decision, Exemption):
                self._on_terms[decision.term].append(decision)
                continue
            for term in source.find([decision.name]).terms_in(0):
                self.names[term].append(decision)

    def _on(self, concept: Concept) -> list[Acceptance | Mute]:
        """Find a concept's decisions. Those on a whole term hold for its noun and its verb."""
        names = {concept.name, concept.source} if self._on_terms else ()
        decisions = (d for name in sorted(names) for d in self._on_terms.get(name, ()))
        return [decision for decision in decisions if decision.is_for(concept.bank)]

    def is_muted(self, concept: Concept) -> bool:
        return bool(self._on_terms) and any(isinstance(d, Mute) for d in self._on(concept))

    def _renderings(self, concept: Concept) -> list[str]:
        accepted = (d.rendering for d in self._on(concept) if isinstance(d, Acceptance))
        return [text for text in accepted if text not in concept.forbidden]

    def expected(self, concept: Concept) -> tuple[str, ...]:
        """The bank's translations of a concept, and then the accepted ones."""
        if not self._on_terms:
            return concept.allowed
        return tuple(dict.fromkeys([*concept.allowed, *self._renderings(concept)]))

    def accepted(self, concept: Concept, target: Side) -> list[Occurrence]:
        """Find the renderings that were accepted for a concept, in any form."""
        if not (self._on_terms and (texts := self._renderings(concept))):
            return []
        if (key := ("target", *texts)) not in self._matchers:
            forms = [form for text in texts for form in dictionary_forms(text, self._target)]
            self._matchers[key] = Matcher(forms, self._target)
        found = longest(self._matchers[key].find([target.text])[0])
        return list({occurrence.span: occurrence for occurrence in found}.values())

    def outside_names(
        self, wanted: list[Occurrence], concept: Concept, source: Side
    ) -> list[Occurrence]:
        """Keep the occurrences of a term that are in no longer, excepted name."""
        texts = [d.name for d in self.names.get(wanted[0].term, ()) if d.is_for(concept.bank)]
        if not texts:
            return wanted
        if (key := ("source", *texts)) not in self._matchers:
            self._matchers[key] = Matcher(texts, self._source)
        names = self._matchers[key].find([source.text])[0]
        return [
            o
            for o in wanted
            if not any(n.start <= o.start and o.end <= n.end and n.span != o.span for n in names)
        ]
