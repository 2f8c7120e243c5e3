"""What every importer of jobs returns, whatever the format, and a pair of languages."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct

from termqa_importers.errors import InputError
from termqa_importers.patches import Edits

_CONFIRMED = re.compile(
    r"(?:\d+ ?%,? *)?(?:confirmed|manuallyconfirmed|translated|approved|translation approved"
    r"|signed[ -]off|final|finished|reviewed|proofread|reviewer ?\d ?confirmed|traduit"
    r"|confirmé|übersetzt|bestätigt)",
    re.IGNORECASE,
)

# As the target of a selection: a document for each translation that a file has.
EVERY_TRANSLATION = "*"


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


class Segment(Struct, frozen=True, gc=False, omit_defaults=True):
    """A source text and its translation. `terms` are pairs that apply to this segment alone.

    `status` is in the CAT tool's words. A segment `is_extra` if it is one more translation of the
    one before it, such as a plural form. `context` tells it from others with the same source, as a
    PO file's msgctxt does.
    """

    id: str
    source: str
    target: str
    terms: tuple[tuple[str, str], ...] = ()
    locked: bool = False
    status: str = ""
    translatable: bool = True
    is_extra: bool = False
    context: str = ""
    # Of a message that has plural forms, the one that this is, counted from 0.
    plural_form: int | None = None
    # Whether that form serves so few numbers that it may spell the count out, as in "One file".
    count_is_optional: bool = False
    # Why a side has no text to check, as in "cell B2 holds the error value #NAME?".
    fault: str = ""

    @property
    def is_for_translation(self) -> bool:
        return self.translatable and bool(self.source.strip())

    @property
    def confirmed(self) -> bool:
        return bool(_CONFIRMED.match(self.status))


class Document(Struct, frozen=True):
    """A bilingual file, or its part in one pair of languages.

    Each call of `segments` streams it from the start. `path` has its translations, and `rewrite`
    gives that file's content with some of them replaced, or in a package that of its `member`.
    """

    name: str
    path: Path
    languages: Languages
    segments: Callable[[], Iterator[Segment]]
    rewrite: Callable[[bytes, Edits], bytes]
    # Of a workbook; or the name of its file in a package, with any sheet of that in brackets.
    sheet: str = ""
    # The heading, key or name of its translation, in a file that may have several.
    translation: str = ""
    may_hold_terms: bool = False
    # Nothing but the order of its columns or files says which language is the source.
    direction_is_assumed: bool = False
    # Only headings name its languages, and they may be the wrong way round.
    languages_are_doubtful: bool = False
    warnings: tuple[str, ...] = ()
    # The text in its file that no document has, so that it cannot be checked.
    unchecked: tuple[InputError, ...] = ()
    member: str = ""
    # Whether its code page, which had to be guessed, gives other letters than these languages' do.
    is_garbled_in: Callable[[Languages], bool] | None = None
    # It names no target language, but a save has to write one into it, as in XLIFF 2.
    needs_target_language: bool = False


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
