"""The choice of which flags to show."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.content import Content
from textual.strip import Strip
from textual.widgets import SelectionList

from termqa.checks.choice import CHECKS
from termqa.findings import KINDS, SEVERITIES
from termqa.review.listing import Filter
from termqa.review.session import Session
from termqa.review.state import STATES
from termqa.screen.dialogs import Dialog
from termqa.screen.texts import plain
from termqa.screen.wording import kind_name, state_name


class _Choices(SelectionList[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("o", "only")]

    def render_line(self, y: int) -> Strip:
        """Draw no mark in an empty box, as Textual tells what is ticked by colour alone."""
        segments, index = list(super().render_line(y)), self.scroll_offset.y + y
        if index < self.option_count and self.get_option_at_index(index).value not in self.selected:
            segments[1] = Segment(" ", segments[1].style)
        return Strip(segments)

    def action_only(self) -> None:
        if self.highlighted is not None:
            self.deselect_all().select(self.get_option_at_index(self.highlighted))


class _Facet(NamedTuple):
    """One list: its `field` of the filter, each value's name, and how many flags have that."""

    title: str
    field: str
    names: Mapping[str, str]
    counts: Counter[str]


def _facets(session: Session) -> list[_Facet]:
    flags, job = session.review.flags.values(), session.job

    def facet(title: str, field: str, names: Mapping[str, str], values: Iterable[str]) -> _Facet:
        counts, hidden = Counter(values), getattr(session.listing.filter, field)
        # A flag may come into a state that none has yet.
        kept = {*counts, *hidden, *(STATES[:5] if field == "states" else ())}
        return _Facet(title, field, {v: name for v, name in names.items() if v in kept}, counts)

    files = {place.name: name for place, name in zip(job.result.places, job.names, strict=True)}
    old = "not new" if session.last_reviewed else "first review"
    ages = ("new" if flag.number in session.new else "old" for flag in flags)
    return [
        facet("Severity", "severities", {s: s for s in SEVERITIES}, (f.severity for f in flags)),
        facet(
            "State", "states", {s: state_name(s) for s in STATES}, map(session.review.state, flags)
        ),
        facet("Since the last review", "ages", {"new": "new", "old": old}, ages),
        facet("Check", "checks", {c: c for c in CHECKS}, (f.check for f in flags)),
        facet("Kind", "kinds", {k: kind_name(k) for k in KINDS}, (f.kind for f in flags)),
        facet("File", "files", files, (f.file for f in flags)),
    ]


class FilterDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "apply", priority=True)]
    AUTO_FOCUS = "_Choices"

    def __init__(self, session: Session) -> None:
        title = "Show (Space ticks, o ticks only this, Tab goes to the next list)"
        super().__init__(title, Content(), [("Enter", "Apply", lambda: None)], "Cancel")
        self._session, self._lists = session, list[tuple[_Facet, _Choices]]()

    def body(self) -> ComposeResult:
        for facet in _facets(self._session):
            hidden = getattr(self._session.listing.filter, facet.field)
            options = [
                (plain(f"{name} ({facet.counts[value]:,})"), value, value not in hidden)
                for value, name in facet.names.items()
            ]
            self._lists.append((facet, choices := _Choices(*options, compact=True)))
            choices.border_title = facet.title
        yield Grid(*(choices for _, choices in self._lists), classes="facets")

    def action_apply(self) -> None:
        self.answer("Enter")

    def answer(self, key: str | None) -> None:
        if key:
            hidden = {f.field: frozenset(f.names).difference(c.selected) for f, c in self._lists}
            self._session.filter_by(Filter(**hidden))
        self.dismiss()
