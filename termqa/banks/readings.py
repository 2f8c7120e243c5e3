"""An entry as termqa understands it."""

from collections.abc import Sequence
from typing import get_args

from msgspec import Struct

from termqa.words.parts_of_speech import PartOfSpeech
from termqa_importers.banks.records import BANS, Category, Check, Entry, Settled, Status, Term

GUESS = " (a guess)"
CORRECTED = "corrected by decision"
PAIR = "the pair is checked"
COLONS = (":", "：")


class Reading(Struct, frozen=True, gc=False):
    """`source` and `target` list every expansion, with the preferred targets first.

    With no `source`, `forbidden` holds everywhere and `target` has the replacements.
    """

    location: str
    source: tuple[str, ...]
    target: tuple[str, ...]
    forbidden: tuple[str, ...] = ()
    category: Category = "fixed"
    reason: str = ""
    note: str = ""
    check: Check = "error"
    # That of the first target.
    status: Status = "preferred"
    # Banned on the way back. Those that are in `source` too are old names for the entry.
    forbidden_in_source: tuple[str, ...] = ()
    # As the bank marks it.
    part_of_speech: PartOfSpeech = ""
    # The place of its bank among those in use. The lowest wins a conflict.
    rank: int = 1
    # The forbidden terms, or the kept names, that are only inferred from prose.
    guessed: tuple[str, ...] = ()
    # The terms, of either side, whose capitals the bank insists on.
    case_sensitive: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()
    clients: tuple[str, ...] = ()

    @property
    def is_guess(self) -> bool:
        return GUESS in self.reason

    @property
    def is_corrected(self) -> bool:
        return self.reason.startswith(CORRECTED)

    @property
    def is_plain(self) -> bool:
        """Whether its reason has nothing to add to its category."""
        return self.reason == PAIR

    @property
    def can_alarm(self) -> bool:
        return self.is_demand or (bool(self.forbidden) and self.check != "off")

    @property
    def is_demand(self) -> bool:
        """Whether a source that has the term has to be translated by one of the targets."""
        return bool(self.source and self.target) and self.check in ("error", "warning")


def bounds_of(term: str, translations: Sequence[str]) -> tuple[str, str]:
    """The marks that must stand before and after a source term: -like, anti-, "Note:".

    A colon that the translation lacks only parts the two columns of a list.
    """
    before = "-" if term[:1] == "-" and term[1:2].isalpha() else ""
    if term.endswith(COLONS) and any(text.endswith(COLONS) for text in translations):
        return before, ":"
    return before, "-" if term.endswith("-") and term[-2:-1].isalpha() else ""


def of_settled(entry: Entry, settled: Settled) -> Reading:
    source, target = ([term for term in side if term.text] for side in (entry.source, entry.target))
    allowed = [term for term in target if term.status not in BANS]
    return Reading(
        entry.location,
        tuple(str(term.text) for term in source if term.status != "forbidden"),
        tuple(str(term.text) for term in allowed),
        tuple(str(term.text) for term in target if term.status in BANS),
        settled.category,
        settled.reason,
        entry.note,
        settled.check,
        allowed[0].status if allowed else "preferred",
        tuple(str(term.text) for term in source if term.status in BANS),
        next((part for part in get_args(PartOfSpeech) if part == entry.part_of_speech), ""),
        settled.rank,
        tuple(str(term.text) for term in target if term.guessed),
        tuple(dict.fromkeys(str(t.text) for t in source + target if t.is_case_sensitive)),
        entry.subjects,
        entry.clients,
    )


def as_settled(reading: Reading, order: int = 0) -> Entry:
    """The entry that gives this reading again."""
    old = reading.forbidden_in_source
    usual: Status = "keep" if reading.status == "keep" else "preferred"

    def term(text: str, status: Status) -> Term:
        return Term(text, status, "", text in reading.guessed, text in reading.case_sensitive)

    return Entry(
        reading.location,
        (
            *(term(text, "deprecated" if text in old else usual) for text in reading.source),
            *(term(text, "forbidden") for text in old if text not in reading.source),
        ),
        (
            *(term(text, reading.status) for text in reading.target),
            *(term(text, "forbidden") for text in reading.forbidden),
        ),
        reading.note,
        part_of_speech=reading.part_of_speech,
        settled=Settled(reading.category, reading.reason, reading.check, reading.rank, order),
        subjects=reading.subjects,
        clients=reading.clients,
    )
