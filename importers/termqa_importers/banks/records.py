"""What every importer of term banks returns, whatever the format."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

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
    """A file in which no terms can be found, as it is no term bank or of an unknown kind."""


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
    importer had to guess. An entry that no header vouches for may yet be prose. It names its
    `block`: a Word table, or the lines of a list that follow each other.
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
    block: str = ""

    @property
    def reversed(self) -> "Entry":
        return replace(self, source=self.target, target=self.source, turned=not self.turned)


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

    @property
    def has_sentences(self) -> bool:
        """Whether most of its terms are sentences, as in a job that was taken for a bank."""
        texts = [term.text for entry in self.entries[:200] for term in entry.source[:1]]
        return 2 * sum(text.count(" ") > 1 and text[-1] in ".?!" for text in texts) > len(texts)
