"""What was used instead of each term, and how often."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from termqa.alignment.aligner import Question
from termqa.alignment.wordings import usual_spellings
from termqa.analysis.methods import Miss, Prescription
from termqa.jobs.instead import answers
from termqa.words.markup import without_tags
from termqa_importers.records import Languages

_MOST_EXAMPLES = 3


class Case(Struct, frozen=True, gc=False):
    """A segment that misses a term. Its texts are kept only if they are still to be aligned."""

    file: str
    segment: str
    source: str
    target: str
    miss: Miss


class Rendering(Struct, frozen=True):
    """Words that were used instead of a term. `examples` are segment numbers, in `files`."""

    text: str
    count: int
    examples: tuple[str, ...]
    files: tuple[str, ...]
    is_forbidden: bool


def renderings(
    cases: Mapping[Prescription, Sequence[Case]], languages: Languages, processes: int
) -> dict[Prescription, list[Rendering]]:
    """Count what stands for each term, the commonest first."""
    questions = [
        Question(c.source, c.target, c.miss.span, term.term, term.expected, c.miss.taken_spans)
        for term, missed in cases.items()
        for c in missed
        if not (c.miss.found or c.miss.is_settled)
    ]
    spans = zip(questions, answers(questions, languages, processes), strict=True)
    aligned = (question.target[slice(*span)] if span else "" for question, span in spans)

    def used(case: Case) -> str:
        miss = case.miss
        return without_tags(miss.found if miss.found or miss.is_settled else next(aligned))

    return {
        term: _counted(missed, list(map(used, missed)), languages) for term, missed in cases.items()
    }


def _counted(cases: Sequence[Case], used: list[str], languages: Languages) -> list[Rendering]:
    groups, usual = defaultdict(list), usual_spellings(filter(None, used), languages.target)
    for case, text in zip(cases, used, strict=True):
        if text:
            groups[usual[text]].append(case)
    return [
        Rendering(
            text,
            len(group),
            tuple(case.segment for case in group[:_MOST_EXAMPLES]),
            tuple(case.file for case in group[:_MOST_EXAMPLES]),
            any(case.miss.is_forbidden for case in group),
        )
        for text, group in sorted(groups.items(), key=lambda pair: -len(pair[1]))
    ]
