"""What every importer returns, whatever the format."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from termqa_importers.patches import Edits

_CONFIRMED = re.compile(
    r"(?:\d+ ?%,? *)?(?:confirmed|manuallyconfirmed|translated|approved|translation approved"
    r"|signed[ -]off|final|reviewed|proofread|reviewer ?\d ?confirmed|traduit"
    r"|confirmé|übersetzt|bestätigt)",
    re.IGNORECASE,
)

# A forbidden term is a wrong translation. A deprecated one is an old name of the same thing, so
# it is banned from a translation too, but a source that has it still means the entry.
Status = Literal["preferred", "allowed", "forbidden", "deprecated", "keep"]
BANS: tuple[Status, ...] = ("forbidden", "deprecated")

Category = Literal["fixed", "needs-processing", "informational"]
# The worst that the lack of an entry's translation can be. With "note", its note is shown instead.
Check = Literal["error", "warning", "note", "off"]

# As the target of a selection: a document for each translation that a file has.
EVERY_TRANSLATION = "*"


class Term(Struct, frozen=True, gc=False):
    """A cell or a field as it was written, which may hold several terms and a remark."""

    text: str
    status: Status = "preferred"
    note: str = ""


class Settled(Struct, frozen=True, gc=False):
    """How an entry is to be read, where that is known already. Its terms are then as written.

    An export of several banks keeps the `rank` of each entry's bank, and the entries' `order`.
    """

    category: Category
    reason: str
    check: Check
    rank: int = 1
    order: int = 0


class Entry(Struct, frozen=True, gc=False):
    """A row or a concept of a term bank. It is `turned` if the file has it the other way round.

    A `note` may tell translators what to do, and a `definition` never does. `doubt` is what the
    importer had to guess.
    """

    location: str
    source: tuple[Term, ...]
    target: tuple[Term, ...]
    note: str = ""
    definition: str = ""
    part_of_speech: str = ""
    doubt: str = ""
    turned: bool = False
    settled: Settled | None = None


class Skipped(Struct, frozen=True, gc=False):
    """A row or a paragraph that has text, but is no entry."""

    location: str
    text: str
    reason: str


class Languages(Struct, frozen=True):
    """A direction of translation, as BCP 47 tags. A language that is not known is empty."""

    source: str = ""
    target: str = ""

    @property
    def pair(self) -> tuple[str, str]:
        return self.source, self.target

    @property
    def reversed(self) -> "Languages":
        return Languages(self.target, self.source)

    def filled_from(self, other: "Languages") -> "Languages":
        return Languages(self.source or other.source, self.target or other.target)


class Bank(Struct, frozen=True):
    """A term bank in the direction that was asked for."""

    entries: list[Entry]
    languages: Languages
    skipped: list[Skipped] = []
    warnings: list[str] = []


class Segment(Struct, frozen=True, gc=False, omit_defaults=True):
    """A source text and its translation. `terms` are pairs that apply to this segment alone.

    `status` is in the CAT tool's words. A segment `is_extra` if it is one more translation of the
    one before it, such as a plural form.
    """

    id: str
    source: str
    target: str
    terms: tuple[tuple[str, str], ...] = ()
    locked: bool = False
    status: str = ""
    translatable: bool = True
    is_extra: bool = False

    @property
    def is_for_translation(self) -> bool:
        return self.translatable and bool(self.source.strip())

    @property
    def confirmed(self) -> bool:
        return bool(_CONFIRMED.match(self.status))


class Document(Struct, frozen=True):
    """A bilingual file, or its part in one pair of languages.

    Each call of `segments` streams it from the start. `path` has its translations, and `rewrite`
    gives that file's content with some of them replaced.
    """

    name: str
    path: Path
    languages: Languages
    segments: Callable[[], Iterator[Segment]]
    rewrite: Callable[[bytes, Edits], bytes]
    # Of a workbook, or the like in a zip with several documents.
    sheet: str = ""
    # The heading, key or name of its translation, in a file that may have several.
    translation: str = ""
    may_hold_terms: bool = False
    # Nothing but the order of its columns or files says which language is the source.
    direction_is_assumed: bool = False
    # Only headings name its languages, and they may be the wrong way round.
    languages_are_doubtful: bool = False
    warnings: tuple[str, ...] = ()


class Selection(Struct, frozen=True):
    """The user's choice of what to read in a bilingual file: languages, and columns by name."""

    languages: Languages = Languages()
    source: str = ""
    target: str = ""

    @property
    def column(self) -> str:
        """The one translation that it names, if any."""
        return "" if self.target == EVERY_TRANSLATION else self.target

    @property
    def is_empty(self) -> bool:
        return not any((*self.languages.pair, self.source, self.column))
