"""The fixer's questions to the aligner, from a source to its translation and back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cached_property

from msgspec import Struct
from threadpoolctl import threadpool_limits

from termqa.alignment.aligner import Aligner, Candidate, Question
from termqa.alignment.wordings import stems
from termqa.findings import Finding, Span, overlap
from termqa_importers.records import Languages

# The strengths of links, from 0 to 1: one that is beyond doubt, a fair one, and a trace.
STRONG, FAIR, TRACE = 0.6, 0.3, 0.1
# A wording of so many translations is no chance.
_USUAL = 3
_SHORT, _REACH = 100, 150
_MOST_REMEMBERED, _FEW = 5000, 20


class Link(Struct, frozen=True):
    """How strongly some words are linked to those that are `meant`, and to any `other` words."""

    meant: float
    other: float

    @classmethod
    def among(cls, candidates: Sequence[Candidate], meant: Span | None) -> "Link":
        def strongest(is_inside: bool) -> float:
            found = (c.strength for c in candidates if overlap(c.head, meant) == is_inside)
            return max(found, default=0)

        return cls(strongest(True), strongest(False))

    @property
    def is_elsewhere(self) -> bool:
        return self.other >= FAIR > self.meant


class _Answers:
    """An aligner that remembers. It answers many questions at once far faster than one by one."""

    def __init__(self, languages: Languages) -> None:
        self._aligner, self._known = Aligner(languages), dict[Question, list[Candidate]]()

    def __call__(self, questions: Sequence[Question]) -> list[list[Candidate]]:
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        if new := [question for question in questions if question not in self._known]:
            self._known.update(zip(new, self._aligner.candidates(new), strict=True))
        return [self._known[question] for question in questions]


class Links:
    """Aligns in one pair of languages. The job's `findings` show its usual wordings."""

    def __init__(self, languages: Languages, findings: Iterable[Finding]) -> None:
        self._languages, self._findings = languages, findings

    @cached_property
    def _forward(self) -> _Answers:
        return _Answers(self._languages)

    @cached_property
    def _backward(self) -> _Answers:
        return _Answers(self._languages.reversed)

    def prepare(self, words: Sequence[tuple[Finding, Sequence[Span]]]) -> None:
        """Ask at once what will be asked of some findings, and of words of their translations."""
        # The matrices are small, and threads would only get in one another's way.
        with threadpool_limits(1, "blas") if len(words) > _FEW else nullcontext():
            found = self._forward([_of_the_term(finding, finding.target) for finding, _ in words])
            self._backward(
                [
                    _back(finding, span)
                    for (finding, spans), candidates in zip(words, found, strict=True)
                    for span in {*spans, *(c.head for c in candidates if finding.kind == "missing")}
                ]
            )

    def of_term(self, finding: Finding, target: str = "") -> list[Candidate]:
        """What may stand for a finding's term in its translation, or in another `target`."""
        return self._forward([_of_the_term(finding, target or finding.target)])[0]

    def of_source(self, finding: Finding, span: Span, target: str = "") -> list[Candidate]:
        """What may stand for some other words of a finding's source."""
        return self._forward([Question(finding.source, target or finding.target, span, "", ())])[0]

    def to_term(self, finding: Finding, spans: Sequence[Span]) -> list[Link]:
        """How some words of a finding's translation are linked back to its term."""
        found = self._backward([_back(finding, span) for span in spans])
        term = _around(finding.source, finding.source_span or (0, 0))[1]
        return [Link.among(candidates, term) for candidates in found]

    def is_sure(self, finding: Finding, span: Span, back: float) -> bool:
        """Whether some words stand for the term, well ahead of any others.

        `back` is their strongest link to it. In a long text, a word may fit by chance.
        """
        link = Link.among(self.of_term(finding), span)
        if self._uses[self._wording(finding)] >= _USUAL:
            return link.meant >= max(TRACE, 2 * link.other)
        if len(finding.target) > _SHORT and min(link.meant, back) < STRONG:
            return False
        return link.meant >= max((STRONG + FAIR) / 2, 2 * link.other)

    @cached_property
    def _uses(self) -> Counter[tuple[str, str]]:
        """In how many translations each wording stands for each term."""
        alike = (f for f in self._findings if f.instead and f.languages == self._languages)
        return Counter(wording for wording, _ in {(self._wording(f), f.target) for f in alike})

    def _wording(self, finding: Finding) -> tuple[str, str]:
        return finding.term, stems(finding.instead or "", self._languages.target)


def _of_the_term(finding: Finding, target: str) -> Question:
    span, taken = finding.source_span or (0, 0), finding.taken_spans * (target == finding.target)
    return Question(finding.source, target, span, finding.term, finding.expected, taken)


def _back(finding: Finding, span: Span) -> Question:
    target, shown = _around(finding.target, span)
    return Question(
        target, _around(finding.source, finding.source_span or (0, 0))[0], shown, "", ()
    )


def _around(text: str, span: Span) -> tuple[str, Span]:
    """The stretch of a long text around a span, and where the span is in that."""
    start = max(0, min(span[0] - _REACH, len(text) - 2 * _REACH))
    return text[start : max(start + 2 * _REACH, span[1])], (span[0] - start, span[1] - start)
