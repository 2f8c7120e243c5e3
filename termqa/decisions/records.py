"""The kinds of decision. Each is one line of a store, so a change here is a change of format."""

import secrets
from collections.abc import Hashable
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

from msgspec import UNSET, Struct, UnsetType, field

from termqa_importers.banks.records import Check
from termqa_importers.records import Languages, Selection

FORMAT = 2
VERDICTS = {True: "confirmed", False: "dismissed", None: "queried"}
# So many characters of a translation tell which one a decision is about.
_QUOTED = 70


def new_id() -> str:
    return secrets.token_hex(6)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class _Decision(Struct, frozen=True, kw_only=True, gc=False, tag_field="kind"):
    """What all lines have. Each has its format, so that two versions' stores can be merged."""

    id: str = field(default_factory=new_id)
    at: str = field(default_factory=now)
    format: int = FORMAT
    # Shared by the decisions of one key in a review or one adoption, and the edits from one report.
    step: str | UnsetType = UNSET


class _ForBank(_Decision, frozen=True, kw_only=True):
    """A decision that holds for one bank, by the name of its file. Format 1 names none."""

    bank: str | UnsetType = UNSET

    @property
    def about(self) -> Hashable:
        """What was decided on, for whichever bank."""
        raise NotImplementedError

    @property
    def subject(self) -> Hashable:
        return self.about, None if self.bank is UNSET else folded(self.bank)

    def is_for(self, bank: str) -> bool:
        """Whether it holds for the bank with this path or name."""
        return self.bank is UNSET or folded(self.bank) == folded(bank_name(bank))


@lru_cache(1000)
def bank_name(path: str) -> str:
    return Path(path).name


@lru_cache(1000)
def folded(name: str) -> str:
    """Spell a file's name so that it equals those that Windows or macOS take for the same."""
    return normalize("NFC", name).casefold()


def composed(*texts: str) -> tuple[str, ...]:
    """Spell texts so that it is all one whether a program saved é as one character or as two."""
    return tuple([normalize("NFC", text) for text in texts])


class Written(Struct, frozen=True):
    """All that an entry says, as it says it. That is its identity, wherever it moves."""

    source: tuple[str, ...]
    target: tuple[str, ...]
    note: str = ""

    @property
    def reversed(self) -> "Written":
        return Written(self.target, self.source, self.note)

    def __str__(self) -> str:
        return " → ".join(" | ".join(side) for side in (self.source, self.target) if side)


class Correction(_ForBank, frozen=True, tag="reading"):
    """How one entry of a bank is to be read."""

    entry: Written
    languages: Languages
    source: tuple[str, ...]
    target: tuple[str, ...]
    forbidden: tuple[str, ...]
    check: Check

    @property
    def about(self) -> Hashable:
        return self.entry, self.languages

    def __str__(self) -> str:
        terms = str(Written(self.source, self.target))
        bans = f"; forbidden: {' | '.join(self.forbidden)}" if self.forbidden else ""
        return f"read “{self.entry}” as {terms or 'no pair'}{bans}; check: {self.check}"


class Edit(_Decision, frozen=True, tag="edit"):
    """A new translation. `languages` are those that the file names, when read with `options`."""

    file: str
    sheet: str
    segment: str
    source: str
    before: str
    after: str
    # The sources of the segments around it, which tell it from others with the same text.
    neighbours: tuple[str, str]
    languages: Languages
    options: Selection
    # How many segments before it have its number.
    nth: int | None = None
    # A digest by which the very file is known under another name, while it is unchanged.
    identity: str = ""
    # The ids of the segment's earlier unsaved edits. They stay replaced even if this is undone.
    replaces: tuple[str, ...] = ()

    @property
    def subject(self) -> Hashable:
        return (
            self.file,
            self.sheet,
            self.segment,
            self.source,
            self.neighbours,
            self.languages,
            self.options.target,
            self.nth,
        )

    def __str__(self) -> str:
        return f"edit {self.file}, segment {self.segment}: “{self.after}”"


class Judgement(_ForBank, frozen=True, tag="flag"):
    """Whether a flag is a real error. It holds wherever these texts raise it.

    With `is_real` None it is a query: only the client can say, and `reason` is the question.
    """

    term: str
    finding: str
    source: str
    target: str
    is_real: bool | None
    reason: str = ""
    # The column that was reviewed, in a file with several translations.
    translation: str = ""
    # The id of the decision on its term that cleared the flag. It holds no longer than that does.
    implied_by: str = ""
    # For a kind of finding that repeats: where its words start in the composed translation or, if
    # that has none, in the source.
    offset: int | None = None
    # The translation's language, without its region. A copied text is right in one and not in all.
    language: str = ""
    # Of a dismissal: a digest of what its finding said of other segments.
    context: str = ""
    # For a flag on a term: the translation's words in question, which may be none.
    words: str | None = None

    @property
    def texts(self) -> tuple[str, ...]:
        return composed(self.term, self.finding, self.source, self.target)

    @property
    def about(self) -> Hashable:
        return self.texts, self.offset, self.language, self.context

    @property
    def verdict(self) -> str:
        """What it makes of a finding's `decision`."""
        return VERDICTS[self.is_real]

    def __str__(self) -> str:
        reason = f" ({self.reason})" if self.reason else ""
        verb = {True: "confirm", False: "dismiss", None: "query"}[self.is_real]
        text = self.target if len(self.target) <= _QUOTED else f"{self.target[: _QUOTED - 1]}…"
        return f"{verb} {self.finding} “{self.term}” in “{text}”{reason}"


class _OnTerm(_ForBank, frozen=True, kw_only=True):
    """A decision on a term. It holds in every job, or only in `files`, named as by its store."""

    files: tuple[str, ...] = ()
    # A digest of the segment that a review made it at, by which that job's undo knows it.
    made_at: str = ""

    @property
    def subject(self) -> Hashable:
        return super().subject, self.files

    @property
    def reach(self) -> str:
        """The end of its description, which says where it holds if that is not everywhere."""
        others = f" and {len(self.files) - 1} more" if self.files[1:] else ""
        return f" in {self.files[0]}{others}" if self.files else ""


class Acceptance(_OnTerm, frozen=True, tag="accept"):
    """Another right translation of a term.

    `prescribed` is a digest of what the banks said of the term then. It lapses if that changes.
    """

    term: str
    rendering: str
    languages: Languages
    prescribed: str = ""

    @property
    def about(self) -> Hashable:
        return self.term, self.rendering, self.languages

    def __str__(self) -> str:
        return f"accept “{self.rendering}” for “{self.term}”{self.reach}"


class Mute(_OnTerm, frozen=True, tag="mute"):
    """A term that is never flagged. It lapses as an acceptance does."""

    term: str
    languages: Languages
    prescribed: str = ""

    @property
    def about(self) -> Hashable:
        return self.term, self.languages

    def __str__(self) -> str:
        return f"mute “{self.term}”{self.reach}"


class Exemption(_OnTerm, frozen=True, tag="except"):
    """A longer name, inside which no term is asked for."""

    name: str
    languages: Languages

    @property
    def about(self) -> Hashable:
        return self.name, self.languages

    def __str__(self) -> str:
        return f"ignore terms inside the name “{self.name}”{self.reach}"


class AddedTerm(_ForBank, frozen=True, tag="term"):
    """A term that the bank lacks. It is checked as one of its entries, until the bank has it.

    `example` is the segment that it was taken from: its source and its translation.
    """

    source: str
    target: str
    languages: Languages
    note: str = ""
    example: tuple[str, str] = ("", "")

    @property
    def about(self) -> Hashable:
        return self.source.casefold(), self.languages

    def __str__(self) -> str:
        return f"add the term “{self.source}” → “{self.target}”"


class Decline(_ForBank, frozen=True, tag="decline"):
    """The decisions for the `other` bank are not wanted for this one."""

    other: str

    @property
    def about(self) -> Hashable:
        return folded(self.other)

    def __str__(self) -> str:
        return f"take no decisions from {self.other}"


class Saved(_Decision, frozen=True, tag="saved"):
    """These edits are in their files."""

    edits: tuple[str, ...]

    def __str__(self) -> str:
        return f"saved {', '.join(self.edits)}"


class Undo(_Decision, frozen=True, tag="undo"):
    """Takes a decision back. To undo an undo puts that decision in force again."""

    undoes: str

    def __str__(self) -> str:
        return f"undo {self.undoes}"


TermDecision = Acceptance | Mute | Exemption
# What changes the entries that a bank is compiled from.
EntryDecision = Correction | AddedTerm
BankDecision = EntryDecision | Judgement | TermDecision
Decision = BankDecision | Decline | Edit | Saved | Undo
