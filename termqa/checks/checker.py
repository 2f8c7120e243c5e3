"""Checks batches of segments in one pair of languages."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from termqa.banks.concepts import Concept, merge
from termqa.banks.readings import Reading
from termqa.checks.batch import Pairs, Texts
from termqa.checks.mixed import Uses, add_use
from termqa.checks.reverse import ReverseCheck
from termqa.checks.sides import Side
from termqa.checks.terms.comparison import Comparison
from termqa.checks.terms.misalignment import Alignment
from termqa.checks.terms.rules import Rules
from termqa.checks.terms.triage import Triage
from termqa.findings import Flag, Verdict
from termqa.matching.index import Index, index_of
from termqa.matching.matcher import Matcher
from termqa.matching.occurrences import Occurrences
from termqa.words.morphology import morphology
from termqa_importers.records import Languages, Segment

OwnTerms = tuple[tuple[str, str], ...]


class Outcome(Struct, frozen=True):
    """Each of `flagged` has the place of its segment in the batch."""

    flagged: list[tuple[int, list[Flag]]]
    uses: Uses
    occurrences: int


def own_concepts(pairs: OwnTerms, source_language: str) -> list[Concept]:
    """The concepts of the terms that a segment brings with it."""
    whole = (pair for pair in pairs if all(map(str.strip, pair)))
    readings = [Reading("", (source.strip(),), (target.strip(),)) for source, target in whole]
    return merge(readings, morphology(source_language))


class Checker:
    """With `own_terms`, only the concepts that a segment lists apply to it."""

    def __init__(
        self,
        concepts: Sequence[Concept],
        languages: Languages,
        own_terms: bool,
        indexes: tuple[Index, Index] | None = None,
    ) -> None:
        self.concepts, self.languages, self.has_own_terms = concepts, languages, own_terms
        self._sources, self._targets = _numbered_terms(concepts)
        source, target = indexes or indexes_of(concepts, languages)
        self.source = Matcher(list(self._sources), morphology(languages.source), source)
        self.target = Matcher(list(self._targets), morphology(languages.target), target)
        self.rules = Rules(concepts, self._sources, self._targets)
        self._triage = Triage(self.rules, len(self._sources), self.target.terms)
        self._reverse = ReverseCheck()
        self._own_rules = lru_cache(10_000)(self._rules_of)

    def __reduce__(self) -> tuple[type["Checker"], tuple[object, ...]]:
        """A worker process that does not inherit the checker builds its own."""
        indexes = self.source.index, self.target.index
        return Checker, (self.concepts, self.languages, self.has_own_terms, indexes)

    def _rules_of(self, pairs: OwnTerms) -> Rules:
        return Rules(own_concepts(pairs, self.languages.source), self._sources, self._targets)

    def pairs(
        self,
        sources: Sequence[str],
        targets: Sequence[str],
        own_terms: Sequence[OwnTerms],
        in_sources: Occurrences | None = None,
    ) -> Pairs:
        """`in_sources` saves finding the terms again for another translation."""
        return Pairs(
            Texts(sources, self.source, in_sources or self.source.find(sources)),
            Texts(targets, self.target, self.target.find(targets)),
            lambda row: self._own_rules(own_terms[row]) if self.has_own_terms else self.rules,
            None if self.has_own_terms else self._triage,
        )

    def check(self, segments: Sequence[Segment]) -> Outcome:
        flagged = []
        uses: Uses = {}
        sources, targets = [s.source for s in segments], [s.target for s in segments]
        own_terms = [s.terms for s in segments] if self.has_own_terms else ()
        pairs = self.pairs(sources, targets, own_terms)
        alignment = Alignment(sources, targets)
        for row, needs_comparing in pairs.doubtful(self._reverse.common).items():
            source, target, rules = pairs.sides(row)
            flags = self._reverse.flags(source.occurrences, target.occurrences, rules)
            if needs_comparing:
                comparison = Comparison(source, target, rules)
                flags += self._unless_misaligned(comparison.flags(), row, pairs, alignment)
                for synonym, flag in comparison.synonyms():
                    add_use(uses, synonym, segments[row], flag)
            if flags:
                flagged.append((row, flags))
        return Outcome(flagged, uses, len(pairs.sources.found.term))

    def sides(self, segment: Segment, target: str) -> tuple[Side, Side, Rules]:
        """Of one segment, with this translation."""
        return self.pairs([segment.source], [target], [segment.terms]).sides(0)

    def flags(self, segment: Segment) -> list[Flag]:
        """Those that one segment raises by itself."""
        return Comparison(*self.sides(segment, segment.target)).flags()

    def _unless_misaligned(
        self, flags: list[Flag], row: int, pairs: Pairs, alignment: Alignment
    ) -> list[Flag]:
        """A term that was left untranslated shows that the two sides are the same text."""
        for index, flag in enumerate(flags):
            if flag.verdict.kind == "missing" and not flag.verdict.span:
                rule = pairs.rules_of(row).by_source[self._sources[flag.concept.source]]
                evidence = alignment.evidence(row, pairs.neighbours_with(row, rule))
                if evidence and evidence.is_strong:
                    reason = f"the two sides seem not to be the same text: {evidence.reason}"
                    flags[index] = replace(flag, verdict=Verdict("misaligned", "note", reason))
        return flags


def indexes_of(concepts: Sequence[Concept], languages: Languages) -> tuple[Index, Index]:
    sides = zip(_numbered_terms(concepts), languages.pair, strict=True)
    source, target = (index_of(list(terms), morphology(tag)) for terms, tag in sides)
    return source, target


def _numbered_terms(concepts: Sequence[Concept]) -> tuple[dict[str, int], dict[str, int]]:
    sources = dict.fromkeys(concept.source for concept in concepts if concept.source)
    targets = dict.fromkeys(term for own in concepts for term in own.allowed + own.forbidden)
    return dict(zip(sources, count())), dict(zip(targets, count()))
