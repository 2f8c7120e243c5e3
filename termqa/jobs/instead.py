"""Says of a job's findings which words of the translation stand for their terms."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext
from itertools import chain

from msgspec.structs import replace
from threadpoolctl import threadpool_limits

from termqa.alignment.aligner import Aligner, Candidate, Question
from termqa.alignment.wordings import chosen
from termqa.findings import KINDS, Finding, Span, overlap
from termqa.jobs.workers import shared_out
from termqa_importers.records import Languages

_BATCH, _FEW = 1000, 100
_NOTHING = "and nothing seems to stand for the term"


def with_instead(findings: Sequence[Finding], processes: int = 1) -> list[Finding]:
    """Align those that are not sure of their words. A term's findings support one another."""
    waiting = defaultdict(list)
    for index, f in enumerate(findings):
        # A mere likeness may be only a part of the wording, or another word altogether.
        is_open = not f.target_span or (f.kind, f.severity) == ("near-miss", "warning")
        if f.source_span and is_open and KINDS[f.kind].points_at_rival:
            waiting[f.languages].append(index)
    answered = list(findings)
    for languages, indexes in waiting.items():
        questions = [
            Question(f.source, f.target, f.source_span or (0, 0), f.term, f.expected, f.taken_spans)
            for f in map(findings.__getitem__, indexes)
        ]
        for index, span in zip(indexes, answers(questions, languages, processes), strict=True):
            answered[index] = _answered(findings[index], span)
    return answered


def _answered(finding: Finding, span: Span | None) -> Finding:
    if not span:
        reason = f"{finding.reason}, {_NOTHING}"
        return replace(finding, reason=reason) if finding.has_no_rival else finding
    if (found := finding.target_span) and overlap(found, span):
        span = min(found[0], span[0]), max(found[1], span[1])
    return finding.using(span)


def answers(questions: list[Question], languages: Languages, processes: int) -> list[Span | None]:
    """Find where each translation has what stands for the term, if anything does."""
    batches = (questions[start : start + _BATCH] for start in range(0, len(questions), _BATCH))
    work = Aligner(languages).candidates
    done = shared_out(work, batches, list[Question], list[list[Candidate]], processes)
    # The matrices are small, and threads would only get in one another's way.
    with threadpool_limits(1, "blas") if len(questions) > _FEW else nullcontext():
        candidates = list(chain(*(found for _, found in done)))
    return chosen(questions, candidates, languages.target)
