"""Concepts, indexed by the numbers that the two matchers give their terms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from termqa.banks.concepts import Concept, Sense
from termqa.banks.readings import bounds_of
from termqa.checks.terms.waivers import Waivers
from termqa.findings import Finding, Span


class Rule(Struct, frozen=True):
    concept: Concept
    # None for a concept that is about the translation alone.
    source: int | None
    allowed: tuple[int, ...]
    forbidden: tuple[int, ...]
    expected: tuple[str, ...]
    is_muted: bool

    @property
    def is_binding(self) -> bool:
        return self.concept.check != "note" or bool(self.forbidden)

    def about(self, finding: Finding, source_span: Span | None, row: int) -> Finding:
        """Give a finding this concept as its subject, and its row in the batch."""
        concept = self.concept
        return replace(
            finding,
            term=concept.name,
            expected=self.expected,
            note=concept.note,
            source_span=source_span,
            bank=concept.bank,
            position=row,
            decision="muted" if self.is_muted else "",
        )


def as_guess(finding: Finding) -> Finding:
    """Lower the breach of a rule that was only inferred from prose to a warning that says so."""
    reason = f"{finding.reason} (a guess from the bank's wording)"
    return replace(finding, severity="warning", reason=reason)


class Rules:
    def __init__(
        self,
        concepts: Iterable[Concept],
        sources: Mapping[str, int],
        targets: Mapping[str, int],
        waivers: Waivers,
    ) -> None:
        self.waivers = waivers
        self.by_source: dict[int, Rule] = {}
        self.allowing: dict[int, list[Rule]] = defaultdict(list)
        self.forbidding: dict[int, list[Rule]] = defaultdict(list)
        self.advising: dict[int, list[Rule]] = defaultdict(list)
        self.has_notes_to_show = False
        # The source terms that count only in some places.
        self.limited: set[int] = set()
        # The source terms that count only with the bank's capitals.
        self.cased: set[int] = set()
        # For a term that is a noun and a verb, the rule of each.
        self.senses: dict[int, dict[Sense, Rule]] = {}
        # For an inflected source term, the term that it counts for.
        self.heads: dict[int, int] = {}
        for concept in concepts:
            allowed = tuple(targets[term] for term in concept.allowed)
            rule = Rule(
                concept,
                sources.get(concept.source),
                allowed if concept.check in ("error", "warning") else (),
                tuple(targets[term] for term in concept.forbidden if concept.check != "off"),
                waivers.expected(concept),
                waivers.is_muted(concept),
            )
            if rule.source is not None and concept.sense:
                self.senses.setdefault(rule.source, {})[concept.sense] = rule
                continue
            if rule.source is not None:
                self.by_source[rule.source] = rule
                if concept.is_label or any(bounds_of(concept.source, concept.allowed)):
                    self.limited.add(rule.source)
                if concept.source_is_case_sensitive:
                    self.cased.add(rule.source)
            elif concept.shows_note:
                self.advising[allowed[0]].append(rule)
            self.has_notes_to_show |= concept.shows_note
            for term in rule.allowed:
                self.allowing[term].append(rule)
            for term in rule.forbidden:
                self.forbidding[term].append(rule)
        for term, rule in self.by_source.items():
            # A form that has decisions of its own stays apart, so that they apply as they did.
            is_decided = rule.is_muted or rule.expected != rule.concept.allowed
            if rule.concept.form_of and not (is_decided or term in waivers.names):
                self.heads[term] = sources[rule.concept.form_of]
