"""The segments of a review and their flags, which change, and the steps that change them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

from msgspec import Struct

from termqa.decisions.records import Decision, Edit
from termqa.findings import Finding
from termqa.jobs.passages import Passage
from termqa_importers.records import Languages

State = Literal["open", "fixed", "dismissed", "confirmed", "accepted", "muted"]
STATES: tuple[State, ...] = get_args(State)
# Decisions, each with the path of its store.
Entries = list[tuple[Path, Decision]]
TermKey = tuple[str, Languages]


class Unit(Struct, eq=False):
    """`passage` is the segment as it is in its file, and `text` its translation as it stands.

    `edit` is its unsaved edit, which is not the `text` if the file has changed since it was made.
    """

    passage: Passage
    # The number of its document among the job's places.
    place: int
    text: str
    items: tuple["Item", ...] = ()
    edit: Edit | None = None

    @property
    def source(self) -> str:
        return self.passage.segment.source

    @property
    def saved_text(self) -> str:
        return self.passage.segment.target


class Item(Struct, eq=False):
    """A flag. Once it no longer `stands`, `finding` is the last one that there was.

    An item that `is_new` came from a change in this review, and goes again without a trace.
    """

    unit: Unit
    finding: Finding
    # What the translation has in place of the term, if that is known.
    instead: str
    stands: bool = True
    is_new: bool = False

    @property
    def term(self) -> TermKey:
        return self.finding.term, self.finding.languages

    @property
    def name(self) -> str:
        return f"“{self.finding.term}” in segment {self.finding.segment}"


class Change(Struct, frozen=True):
    unit: Unit
    before: str
    after: str


class Step(Struct, frozen=True):
    """What one key did: its edits are `changes`, and all else is in `decisions`."""

    label: str
    item: Item | None
    decisions: Entries
    changes: Sequence[Change] = ()
