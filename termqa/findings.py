"""What a check reports."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

from termqa.banks.concepts import Concept
from termqa.words.markup import without_tags
from termqa_importers.records import Languages, Segment

# Both are listed worst first.
Severity = Literal["error", "warning", "note"]
Kind = Literal[
    "forbidden",
    "not-kept",
    "near-miss",
    "missing",
    "variant",
    "fewer",
    "misaligned",
    "usage",
    "reverse",
    "mixed",
]
Span = tuple[int, int]

_RANKS = {name: rank for names in (Severity, Kind) for rank, name in enumerate(get_args(names))}


class Finding(Struct, frozen=True, gc=False):
    """One thing to look at in one segment.

    `source_span` is where the term is in `source`, and `target_span` where `found` is in
    `target`. Both count code points of the text as it was read, tags included.
    """

    file: str
    segment: str
    term: str
    expected: tuple[str, ...]
    found: str | None
    kind: Kind
    severity: Severity
    reason: str
    note: str
    source: str
    target: str
    source_span: Span | None
    target_span: Span | None
    locked: bool
    languages: Languages
    # "confirmed" or "dismissed", once a reviewer has judged it.
    decision: str = ""

    @property
    def is_alarm(self) -> bool:
        return self.severity != "note"

    @property
    def instead(self) -> str:
        """The words that stand in for the term, if the finding points at any."""
        if not self.found or self.kind in ("reverse", "usage"):
            return ""
        return without_tags(self.found)


class Verdict(Struct, frozen=True, gc=False):
    """What is wrong with one term, and where in the translation it shows."""

    kind: Kind
    severity: Severity
    reason: str
    span: Span | None = None


class Flag(Struct, frozen=True, gc=False):
    """A verdict on a concept, with the term's place in the source if it has one."""

    concept: Concept
    verdict: Verdict
    source_span: Span | None = None

    def in_segment(self, file: str, languages: Languages, segment: Segment) -> Finding:
        concept, verdict, span = self.concept, self.verdict, self.verdict.span
        return Finding(
            file,
            segment.id,
            concept.name,
            concept.allowed,
            segment.target[span[0] : span[1]] if span else None,
            verdict.kind,
            verdict.severity,
            verdict.reason,
            concept.note,
            segment.source,
            segment.target,
            self.source_span,
            span,
            segment.locked,
            languages,
        )


def gravity(finding: Finding | Verdict) -> tuple[int, int]:
    """A sort key that puts the worst first."""
    return _RANKS[finding.severity], _RANKS[finding.kind]


def by_term(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Of findings that come worst first: first the terms with the worst, then with the most."""
    groups: defaultdict[tuple[str, tuple[str, ...]], list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[finding.term, finding.expected].append(finding)
    return sorted(groups.values(), key=lambda group: (gravity(group[0]), -len(group)))
