"""The figures of a job. Where they are by translation, the key is its name."""

from typing import Literal

from msgspec import Struct

from termqa.analysis.extraction.records import CandidateTerm
from termqa.analysis.renderings import Rendering
from termqa_importers.records import Languages

Match = Literal["morphological", "exact"]
TermVerdict = Literal["fixed", "variable", "unused", "untranslated"]


class TermFigures(Struct, frozen=True):
    """One term's figures. n instances earn at most n `used`, and a share of nothing is None."""

    term: str
    expected: tuple[str, ...]
    instances: int
    segments: int
    used: dict[str, int]
    percent: dict[str, float | None]
    percent_filtered: dict[str, float | None]
    verdict: TermVerdict
    instead: dict[str, list[Rendering]]
    languages: Languages


class Agreement(Struct, frozen=True):
    """The instances that two translations both render by the term, only one does, or neither."""

    first: str
    second: str
    both: int
    first_only: int
    second_only: int
    neither: int


class Misaligned(Struct, frozen=True):
    file: str
    segment: str
    translation: str
    reason: str
    source: str
    target: str


class Reviewed(Struct, frozen=True):
    """The flags of one translation that a reviewer has judged."""

    translation: str
    flags: int
    real: int
    percent_real: float | None
    errors_per_segment: float


class Overview(Struct, frozen=True):
    match: Match
    segments: int
    segments_with_term: int
    percent_of_segments: float | None
    terms: int
    terms_found: int
    percent_of_bank: float | None
    source_instances: int
    used: dict[str, int]
    percent: dict[str, float | None]
    source_instances_filtered: dict[str, int]
    percent_filtered: dict[str, float | None]
    # Segment numbers.
    misaligned: list[str]


class Hidden(Struct, frozen=True):
    """A finding that `termqa check` does not show, and the kind of `decision` that hides it."""

    file: str
    segment: str
    term: str
    kind: str
    severity: str
    reason: str
    decision: str


class Figures(Struct, frozen=True):
    """All of a job's figures, with the most frequent terms first.

    `unchecked` says what could not be counted. A job with no bank has only `candidates`.
    """

    summary: Overview
    terms: list[TermFigures]
    agreement: list[Agreement]
    misaligned: list[Misaligned]
    reviewed: list[Reviewed]
    files: list[str]
    warnings: list[str]
    unchecked: list[str]
    muted: list[str] = []
    hidden: list[Hidden] = []
    candidates: list[CandidateTerm] | None = None


def percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None
