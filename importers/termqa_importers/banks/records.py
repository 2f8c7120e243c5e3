"""What every importer of term banks returns, whatever the format."""

from typing import Literal

from msgspec import Struct

from termqa_importers.errors import InputError
from termqa_importers.records import Languages

# A forbidden term is a wrong translation. A deprecated one is an old name of the same thing, so
# it is banned from a translation too, but a source that has it still means the entry.
Status = Literal["preferred", "allowed", "forbidden", "deprecated", "keep"]
BANS: tuple[Status, ...] = ("forbidden", "deprecated")

Category = Literal["fixed", "needs-processing", "informational"]
# The worst that the lack of an entry's translation can be. With "note", its note is shown instead.
Check = Literal["error", "warning", "note", "off"]


class NoTermsError(InputError):
    """A file that could be read, but is no term bank."""


class Struck(str):
    """A cell whose whole text is struck out."""


class Term(Struct, frozen=True, gc=False):
    """A cell or a field as it was written, which may hold several terms and a remark.

    A ban or a "keep" is `guessed` if it was read from prose. To break it is then only a warning.
    If it `has_wildcards`, a * or | in it ends the part of a word that never changes, as in memoQ.
    """

    text: str
    status: Status = "preferred"
    note: str = ""
    guessed: bool = False
    is_case_sensitive: bool = False
    has_wildcards: bool = False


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
    subjects: tuple[str, ...] = ()
    clients: tuple[str, ...] = ()


class Skipped(Struct, frozen=True, gc=False):
    """A row or a paragraph that has text, but is no entry."""

    location: str
    text: str
    reason: str


class Bank(Struct, frozen=True):
    """A term bank in the direction that was asked for.

    `languages` are the tags that were read, as the bank has them: fr-FR, though fr-CA was wanted.
    """

    entries: list[Entry]
    languages: Languages
    skipped: list[Skipped] = []
    warnings: list[str] = []
