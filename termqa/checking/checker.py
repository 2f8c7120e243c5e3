"""Checks batches of segments in one pair of languages."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from termqa.banks.readings import Reading
from termqa.checking.comparison import Comparison
from termqa.checking.concepts import Concept, merge
from termqa.checking.findings import Flag
from termqa.checking.reverse import ReverseCheck
from termqa.checking.rules import Rules
from termqa.checking.sides import Side
from termqa.checking.synonyms import Uses, add_use
from termqa.checking.triage import Triage
from termqa.matching.matcher import Matcher
from termqa.words.morphology import morphology
from termqa_importers.records import Languages, Segment

Pairs = tuple[tuple[str, str], ...]


class Outcome(Struct, frozen=True):
    flagged: list[tuple[Segment, list[Flag]]]
    uses: Uses
    occurrences: int


def own_concepts(pairs: Pairs, source_language: str) -> list[Concept]:
    """The concepts of the terms that a segment brings with it."""
    whole = (pair for pair in pairs if all(map(str.strip, pair)))
    readings = [Reading("", (source.strip(),), (target.strip(),)) for source, target in whole]
    return merge(readings, morphology(source_language))


class Checker:
    """With `own_terms`, only the concepts that a segment lists apply to it."""

    def __init__(self, concepts: Sequence[Concept], languages: Languages, own_terms: bool) -> None:
        self._concepts, self._languages, self._own_terms = concepts, languages, own_terms
        self._sources = _numbered(c.source for c in concepts if c.source)
        self._targets = _numbered(term for c in concepts for term in c.allowed + c.forbidden)
        self.source = Matcher(list(self._sources), morphology(languages.source))
        self.target = Matcher(list(self._targets), morphology(languages.target))
        self._rules = Rules(concepts, self._sources, self._targets)
        self._triage = Triage(self._rules, len(self._sources), self.target.terms)
        self._reverse = ReverseCheck()
        self._own_rules = lru_cache(10_000)(self._rules_of)

    def __reduce__(self) -> tuple[type["Checker"], tuple[Sequence[Concept], Languages, bool]]:
        """A worker process that does not inherit the checker builds its own."""
        return Checker, (self._concepts, self._languages, self._own_terms)

    def _rules_of(self, pairs: Pairs) -> Rules:
        return Rules(own_concepts(pairs, self._languages.source), self._sources, self._targets)

    def check(self, segments: Sequence[Segment]) -> Outcome:
        flagged = []
        uses: Uses = {}
        rules = self._rules
        translations = [segment.target for segment in segments]
        in_sources = self.source.find([segment.source for segment in segments])
        in_targets = self.target.find(translations)
        doubtful = (
            dict.fromkeys(range(len(segments)), True)
            if self._own_terms
            else self._triage.doubtful(in_sources, in_targets, translations, self._reverse.common)
        )
        for index, needs_comparing in doubtful.items():
            segment, sources, targets = segments[index], in_sources[index], in_targets[index]
            if self._own_terms:
                rules = self._own_rules(segment.terms)
                sources = [o for o in sources if o.term in rules.by_source]
                targets = [o for o in targets if o.term in rules.allowing]
            flags = self._reverse.flags(sources, targets, rules)
            if needs_comparing:
                comparison = Comparison(
                    Side(segment.source, self.source, sources),
                    Side(segment.target, self.target, targets),
                    rules,
                )
                flags += comparison.flags()
                for synonym, flag in comparison.synonyms():
                    add_use(uses, synonym, segment, flag)
            if flags:
                flagged.append((segment, flags))
        return Outcome(flagged, uses, len(in_sources.term))


def _numbered(terms: Iterable[str]) -> dict[str, int]:
    return {term: number for number, term in enumerate(dict.fromkeys(terms))}
