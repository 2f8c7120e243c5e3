"""The table of checks, and the checker that runs them in one pair of languages."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from termqa.banks.compiled import CompiledBanks
from termqa.banks.concepts import Concept, TermPairs, concepts_of, indexes_of, numbered_terms
from termqa.checks.batch import Batch, BatchCheck, JobCheck, Sighting, Texts, WholeJobCheck
from termqa.checks.choice import ONLY_TERMS, CheckChoice
from termqa.checks.consistency import check_consistency
from termqa.checks.mixed import MixedSynonyms
from termqa.checks.numbers.check import check_numbers
from termqa.checks.reverse import TermsWithoutSource
from termqa.checks.tags.check import check_tags
from termqa.checks.terms.check import check_terms
from termqa.checks.terms.comparison import Comparison
from termqa.checks.terms.rules import Rules
from termqa.checks.terms.triage import Triage
from termqa.checks.terms.uncorrected import Uncorrected
from termqa.checks.terms.waivers import Waivers
from termqa.checks.typography.check import check_typography
from termqa.checks.unfinished import empty
from termqa.checks.untranslated import check_copies
from termqa.decisions.records import TermDecision
from termqa.findings import Finding
from termqa.matching.matcher import Matcher
from termqa.matching.occurrences import Occurrences
from termqa.words.morphology import morphology
from termqa_importers.records import Languages, Segment

BATCH_CHECKS: dict[str, BatchCheck] = {
    "terms": check_terms,
    "numbers": check_numbers,
    "tags": check_tags,
    "untranslated": check_copies,
    "typography": check_typography,
}
# These are part of the check of terms.
JOB_CHECKS: list[type[JobCheck]] = [TermsWithoutSource, MixedSynonyms]
WHOLE_JOB_CHECKS: dict[str, WholeJobCheck] = {"consistency": check_consistency}


class Outcome(Struct, frozen=True):
    """What a batch gave: findings, each job check's sightings, and its count of each term."""

    findings: list[Finding]
    sightings: list[list[Sighting]]
    occurrences: dict[str, int]


class Checker:
    """Runs the chosen checks, under the decisions on terms that are `held`.

    With no `concepts`, terms are not checked. With `inline_terms`, only the terms that a segment
    lists apply to it.
    """

    def __init__(
        self,
        concepts: Sequence[Concept],
        languages: Languages,
        inline_terms: bool = False,
        banks: CompiledBanks | None = None,
        held: Sequence[TermDecision] = (),
        checks: CheckChoice = ONLY_TERMS,
    ) -> None:
        self.checks = checks
        self._batch_checks = [
            check
            for name, check in BATCH_CHECKS.items()
            if name in checks and (concepts or name != "terms")
        ]
        if checks.checklist:
            self._batch_checks.append(checks.checklist)
        self.concepts, self.languages, self.has_inline_terms = concepts, languages, inline_terms
        self._banks, self._held, replaced = banks, held, banks.replaced if banks else []
        self._sources, self._targets = numbered_terms([*concepts, *replaced])
        source, target = banks.indexes if banks else indexes_of(concepts, languages)
        self.source = Matcher(list(self._sources), morphology(languages.source), source)
        self.target = Matcher(list(self._targets), morphology(languages.target), target)
        self._waivers = Waivers(held, self.source, self.target)
        self.rules = self._rules_of(concepts)
        self._triage = Triage(self.rules, len(self._sources), self.target.terms)
        self._job_checks = [check() for check in JOB_CHECKS]
        self._inline_rules = lru_cache(10_000)(
            lambda pairs: self._rules_of(concepts_of(pairs, languages.source))
        )
        self._uncorrected = None
        if names := {concept.name for concept in replaced}:
            as_written = [*(c for c in concepts if c.name not in names), *replaced]
            self._uncorrected = Uncorrected(replaced, self._rules_of(as_written))

    def under(self, held: Sequence[TermDecision]) -> "Checker":
        """A new checker of the same terms, under other decisions."""
        terms = self.concepts, self.languages, self.has_inline_terms
        return Checker(*terms, self._banks, held, self.checks)

    def __reduce__(self) -> tuple[type["Checker"], tuple[object, ...]]:
        """Let a worker process that does not inherit the checker build its own."""
        terms = self.concepts, self.languages, self.has_inline_terms
        return Checker, (*terms, self._banks, self._held, self.checks)

    def _rules_of(self, concepts: Sequence[Concept]) -> Rules:
        return Rules(concepts, self._sources, self._targets, self._waivers)

    def batch(
        self,
        sources: Sequence[str],
        targets: Sequence[str],
        terms: Sequence[TermPairs] = (),
        in_sources: Occurrences | None = None,
    ) -> Batch:
        """Find the terms on both sides. `in_sources` saves doing so for another translation."""
        searched = (sources, targets) if self.concepts else ([""] * len(sources),) * 2
        return Batch(
            Texts(sources, self.source, in_sources or self.source.find(searched[0])),
            Texts(targets, self.target, self.target.find(searched[1])),
            lambda row: self._inline_rules(terms[row]) if self.has_inline_terms else self.rules,
            None if self.has_inline_terms else self._triage,
            languages=self.languages,
        )

    def check(self, segments: Sequence[Segment]) -> Outcome:
        terms = [s.terms for s in segments] if self.has_inline_terms else ()
        batch = self.batch([s.source for s in segments], [s.target for s in segments], terms)
        batch.segments = segments
        return Outcome(
            self._findings(batch),
            [list(check.sightings(batch)) for check in self._job_checks],
            Counter(map(self.source.terms.__getitem__, batch.sources.found.term.tolist())),
        )

    def _findings(self, batch: Batch) -> list[Finding]:
        findings = [finding for check in self._batch_checks for finding in check(batch)]
        hidden = self._uncorrected.hidden(batch, findings) if self._uncorrected else ()
        return [*findings, *hidden]

    def _alone(self, segments: Sequence[Segment]) -> Batch:
        sources, targets = [s.source for s in segments], [s.target for s in segments]
        batch = self.batch(sources, targets, [s.terms for s in segments])
        batch.is_alone, batch.segments = True, segments
        return batch

    def findings(self, segment: Segment, target: str) -> list[Finding]:
        """Check one segment by itself, with this translation."""
        if not target.strip() and "untranslated" in self.checks:
            return [empty(segment)]
        return self.findings_of_each([replace(segment, target=target)])[0]

    def findings_of_each(self, segments: Sequence[Segment]) -> list[list[Finding]]:
        """Check translated segments as if each were by itself, but far faster."""
        found: list[list[Finding]] = [[] for _ in segments]
        for finding in self._findings(self._alone(segments)):
            found[finding.position].append(replace(finding, position=0))
        return found

    def alarms(self, segment: Segment, target: str) -> list[Finding]:
        return [f for f in self.findings(segment, target) if f.is_alarm and not f.is_hidden]

    def comparison(self, segment: Segment, target: str) -> Comparison:
        return self._alone([replace(segment, target=target)]).comparisons[0]
