"""What every importer returns, whatever the format."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

Status = Literal["preferred", "allowed", "forbidden", "keep"]


class Entry(Struct, frozen=True):
    """One pair of a term bank. A forbidden entry with no source bans its target everywhere."""

    source: str
    target: str = ""
    status: Status = "preferred"
    note: str = ""
    location: str = ""


class Languages(Struct, frozen=True):
    """A direction of translation, as BCP 47 tags. A language that is not known is empty."""

    source: str = ""
    target: str = ""

    @property
    def pair(self) -> tuple[str, str]:
        return self.source, self.target

    def filled_from(self, other: "Languages") -> "Languages":
        return Languages(self.source or other.source, self.target or other.target)


class Bank(Struct, frozen=True):
    """A term bank in the direction that was asked for, which is `turned` if not the file's."""

    entries: tuple[Entry, ...]
    languages: Languages
    turned: bool = False
    warnings: tuple[str, ...] = ()


class Segment(Struct, frozen=True, gc=False):
    """A source text and its translation. `terms` are pairs that apply to this segment alone."""

    id: str
    source: str
    target: str
    terms: tuple[tuple[str, str], ...] = ()
    locked: bool = False


class Document(Struct, frozen=True):
    """A bilingual file. Each call of `segments` streams it from the start."""

    name: str
    languages: Languages
    segments: Callable[[], Iterator[Segment]]
    may_hold_terms: bool = False
    # Nothing but the order of its columns or files says which language is the source.
    direction_is_assumed: bool = False
    warnings: tuple[str, ...] = ()


class Selection(Struct, frozen=True):
    """The user's choice of what to read in a bilingual file: languages, and columns by name."""

    languages: Languages = Languages()
    source: str = ""
    target: str = ""
