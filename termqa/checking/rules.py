"""Concepts, indexed by the numbers that the two matchers give their terms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec import Struct

from termqa.checking.concepts import Concept


class Rule(Struct, frozen=True):
    concept: Concept
    # None for a ban that holds everywhere.
    source: int | None
    allowed: tuple[int, ...]
    forbidden: tuple[int, ...]


class Rules:
    def __init__(
        self, concepts: Iterable[Concept], sources: Mapping[str, int], targets: Mapping[str, int]
    ) -> None:
        self.by_source: dict[int, Rule] = {}
        self.allowing: dict[int, list[Rule]] = defaultdict(list)
        self.forbidding: dict[int, list[Rule]] = defaultdict(list)
        for concept in concepts:
            rule = Rule(
                concept,
                sources.get(concept.source),
                tuple(targets[term] for term in concept.allowed),
                tuple(targets[term] for term in concept.forbidden),
            )
            if rule.source is not None:
                self.by_source[rule.source] = rule
            for term in rule.allowed:
                self.allowing[term].append(rule)
            for term in rule.forbidden:
                self.forbidding[term].append(rule)
