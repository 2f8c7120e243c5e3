"""Fixes and replacements for a whole job."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from termqa.findings import Finding
from termqa.jobs.checking import Result, reopened
from termqa.jobs.setup import Setup
from termqa.suggesting.fixes import Fix, Fixer
from termqa_importers.errors import InputError
from termqa_importers.jobs.passages import Passage, passages_of


def fixes_by_finding(result: Result, setup: Setup) -> dict[Finding, Fix]:
    """The fix of each alarm that has one."""
    alarms = [finding for finding in result.findings if finding.is_alarm]
    return {
        finding: fix
        for fixer, passage, findings in _flagged(alarms, result, setup)
        for finding in findings
        if (fix := fixer.fix(passage.segment, finding))
    }


def _flagged(
    findings: Iterable[Finding], result: Result, setup: Setup
) -> Iterator[tuple[Fixer, Passage, list[Finding]]]:
    """Read the segments that have some findings again, in the job's order."""
    by_place = defaultdict(list)
    for finding in findings:
        by_place[finding.document, finding.position].append(finding)
    documents, done = {document for document, _ in by_place}, 0
    for number, (place, document) in enumerate(reopened(result.places, setup.selection)):
        fixer = Fixer(setup.checker(document))
        for passage in passages_of(document, setup.selection) if number in documents else ():
            if found := by_place.get((number, passage.position)):
                if (found[0].source, found[0].target) != (
                    passage.segment.source,
                    passage.segment.target,
                ):
                    raise InputError(place.name, "it changed while it was being read", "Try again")
                setup.progress(f"Fixing: {(done := done + 1):,} of {len(by_place):,} segments")
                yield fixer, passage, found
