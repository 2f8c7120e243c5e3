"""The check of terms: compares each segment, and excuses those that seem misaligned."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from termqa.checks.batch import Batch
from termqa.checks.terms.branches import MessageComparison
from termqa.checks.terms.copies import shortfalls_beside_copies
from termqa.checks.terms.misalignment import Alignment
from termqa.findings import Finding

_MOST_REPEATS = 5


def check_terms(batch: Batch) -> Iterator[Finding]:
    alignment = Alignment(batch.sources.texts, batch.targets.texts)
    for row, comparison in batch.comparisons.items():
        yield from _without_floods(comparison.bans)
        # A message has excused its copies branch by branch, and its length is no sign of anything.
        is_message = isinstance(comparison, MessageComparison)
        may_be_misaligned = not (is_message or batch.is_alone)
        shortfalls = comparison.shortfalls() if is_message else shortfalls_beside_copies(comparison)
        for term, finding in shortfalls.items():
            # A term that was left untranslated shows that the two sides are the same text.
            if finding.kind == "missing" and not finding.target_span and may_be_misaligned:
                neighbours = batch.neighbours_with(row, comparison.rules.by_source[term])
                evidence = alignment.evidence(row, neighbours)
                if evidence and evidence.is_strong:
                    reason = f"the two sides seem not to be the same text: {evidence.reason}"
                    finding = replace(finding, kind="misaligned", severity="note", reason=reason)
            # A forbidden term has a finding of its own, which says it all.
            if finding.kind != "forbidden":
                yield finding
        yield from _without_floods(comparison.waived)
        yield from comparison.usage_notes()


def _without_floods(findings: list[Finding]) -> list[Finding]:
    """Make one finding of a ban that a segment breaks very often."""
    if len(findings) <= _MOST_REPEATS:
        return findings
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.term, finding.kind, finding.decision].append(finding)
    for key, (first, *others) in groups.items():
        if len(others) >= _MOST_REPEATS:
            reason = f"{first.reason}, with {len(others):,} more like it in this segment"
            groups[key] = [replace(first, reason=reason)]
    return list(chain(*groups.values()))
