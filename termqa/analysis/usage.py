"""What a method of counting finds in a batch: the terms of its sources, and those not rendered."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from termqa.matching.ranges import Numbers


class Batch(Struct, gc=False):
    """Consecutive segments, with one list of `targets` for each translation."""

    ids: list[str] = []
    sources: list[str] = []
    targets: list[list[str]] = []
    own_terms: list[tuple[tuple[str, str], ...]] = []


class Prescription(Struct, frozen=True):
    term: str
    expected: tuple[str, ...]


class Miss(Struct, frozen=True, gc=False):
    """A term that a translation has only `used` times, which is fewer than its source has it.

    `found` is what the checker takes to stand for it. `place` is where the source has it, from 0
    to 1, and `neighbours` are the rows that have its translation without its source.
    """

    row: int
    term: int
    used: int
    found: str = ""
    is_forbidden: bool = False
    place: float = 0.5
    neighbours: Sequence[int] = ()


class Usage(Struct, frozen=True):
    """Each occurrence in a source has a row and a term. Each translation has its `misses`."""

    rows: Numbers
    terms: Numbers
    misses: list[list[Miss]]


class Method(Protocol):
    @property
    def prescriptions(self) -> Sequence[Prescription | None]:
        """By their numbers. None is a term that asks for no translation."""

    def usage(self, batch: Batch) -> Usage: ...
