"""The alarms that a bank would raise as it is written, and that corrections of it have hidden."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from termqa.banks.concepts import Concept
from termqa.checks.batch import Batch
from termqa.checks.terms.check import check_terms
from termqa.checks.terms.rules import Rules
from termqa.findings import Finding, gravity, overlap


class Uncorrected:
    """Checks by `rules`, which have the `replaced` concepts, wherever one of those occurs."""

    def __init__(self, replaced: Sequence[Concept], rules: Rules) -> None:
        self._rules, self._names = rules, {concept.name for concept in replaced}
        self._sources = [
            n for n, rule in rules.by_source.items() if rule.concept.name in self._names
        ]
        self._bans = [
            term
            for term, banning in rules.forbidding.items()
            if any(rule.source is None and rule.concept.name in self._names for rule in banning)
        ]

    def hidden(self, batch: Batch, findings: list[Finding]) -> Iterator[Finding]:
        """Yield the alarms in whose place the batch's `findings` have none as grave."""
        sources, targets = batch.sources.found, batch.targets.found
        rows = np.union1d(
            sources.text[np.isin(sources.term, self._sources)],
            targets.text[np.isin(targets.term, self._bans)],
        )
        by_row = defaultdict(list)
        for finding in findings:
            by_row[finding.position].append(finding)
        for alarm in check_terms(batch.under(self._rules, rows.tolist())):
            if alarm.is_alarm and alarm.term in self._names and not alarm.decision:
                as_grave = (f for f in by_row[alarm.position] if gravity(f)[0] <= gravity(alarm)[0])
                if not any(_has_place_of(finding, alarm) for finding in as_grave):
                    yield replace(alarm, decision="corrected")


def _has_place_of(one: Finding, other: Finding) -> bool:
    return overlap(one.source_span, other.source_span) or overlap(
        one.target_span, other.target_span
    )
