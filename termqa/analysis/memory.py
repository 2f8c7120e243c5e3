"""Lowers the flags whose rendering a memory of approved translations uses regularly."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from termqa.analysis.records import TermFigures
from termqa.analysis.renderings import Rendering
from termqa.analysis.study import Plan, study
from termqa.findings import Finding
from termqa.jobs.checking import Result
from termqa.jobs.setup import Setup
from termqa.matching.matcher import Matcher
from termqa.words.morphology import morphology
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import list_job
from termqa_importers.records import Languages

_FEWEST_USES = 3
_LEAST_SHARE = 0.2

# By term: its figures in the memory, and the renderings that are regular there.
_Regular = dict[str, tuple[TermFigures, list[Rendering]]]


class Memory:
    """What approved translations use in place of terms. `setup` must have checked the job."""

    def __init__(self, files: Sequence[Path], setup: Setup, processes: int) -> None:
        self._setup = setup
        listing = list_job(files, setup.banks.paths)
        if listing.unchecked:
            raise listing.unchecked[0]
        parts = listing.parts
        if files and not parts:
            raise InputError(files[0], "there is no memory in it", "Give --memory a TMX file")
        self._regular: dict[Languages, _Regular] = {}
        for languages in list(setup.compiled) if parts else ():
            terms = study(parts, setup.for_memory(languages), Plan(), processes).terms
            self._regular[languages] = {t.term: (t, used) for t in terms if (used := _regular(t))}

    def applied(self, result: Result) -> Result:
        if not self._regular:
            return result
        judged = self._setup.judgements(result.paths).applied
        return result.with_findings([*map(judged, self.lowered(result.findings)), *result.hidden])

    def lowered(self, findings: list[Finding]) -> list[Finding]:
        """Hide each alarm that the memory speaks for, and add a note in its place."""
        notes: dict[Finding, Finding] = {}
        for languages, regular in self._regular.items():
            alarms = [f for f in findings if f.languages == languages and _may_be_lowered(f)]
            notes |= _with_precedents(alarms, regular, languages)
        if not notes:
            return findings
        return [notes.get(f, f) for f in findings] + [replace(f, decision="lowered") for f in notes]


def _may_be_lowered(finding: Finding) -> bool:
    return finding.is_alarm and finding.kind in ("missing", "near-miss") and not finding.decision


def _regular(term: TermFigures) -> list[Rendering]:
    return [
        rendering
        for renderings in term.instead.values()
        for rendering in renderings
        if not rendering.is_forbidden
        and rendering.count >= max(_FEWEST_USES, _LEAST_SHARE * term.segments)
    ]


def _with_precedents(
    findings: list[Finding], regular: _Regular, languages: Languages
) -> Iterator[tuple[Finding, Finding]]:
    findings = [finding for finding in findings if finding.term in regular]
    if not findings:
        return
    texts = list(dict.fromkeys(r.text for f in findings for r in regular[f.term][1]))
    found = Matcher(texts, morphology(languages.target)).find([f.target for f in findings])
    for row, finding in enumerate(findings):
        term, renderings = regular[finding.term]
        by_text = {rendering.text: rendering for rendering in renderings}
        for occurrence in found[row]:
            start, end = finding.target_span or occurrence.span
            rendering = by_text.get(texts[occurrence.term])
            # A part of a wrong phrase is no excuse for all of it.
            if rendering and occurrence.start <= start and end <= occurrence.end:
                reason = (
                    f"the approved translations use “{rendering.text}” in {rendering.count} "
                    f"of their {term.segments} segments with the term"
                )
                lowered = replace(
                    finding,
                    kind="variant",
                    severity="note",
                    reason=reason,
                    found=finding.target[occurrence.start : occurrence.end],
                    target_span=occurrence.span,
                )
                yield finding, lowered.using(occurrence.span)
                break
