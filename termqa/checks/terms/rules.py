"""Concepts, indexed by the numbers that the two matchers give their terms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from termqa.banks.concepts import Concept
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
            if rule.source is not None:
                self.by_source[rule.source] = rule
                if concept.is_label or any(bounds_of(concept.source, concept.allowed)):
                    self.limited.add(rule.source)
            elif concept.shows_note:
                self.advising[allowed[0]].append(rule)
            self.has_notes_to_show |= concept.shows_note
            for term in rule.allowed:
                self.allowing[term].append(rule)
            for term in rule.forbidden:
                self.forbidding[term].append(rule)
