"""A screen to look something up in: a list that can be searched, and the details of one entry."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from msgspec import Struct
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, Static

from termqa.screen.bars import Keys
from termqa.screen.fields import Fields
from termqa.screen.rows import Rows
from termqa.screen.texts import plain

_FIELDS = (
    "Term",
    "Source",
    "Target",
    "Use",
    "Never",
    "Note",
    "Read",
    "Where",
    "Used",
    "Instead",
)


class Entry(Struct, frozen=True):
    """One line of a page. A search looks in `text`, and the rest is made once it is in view.

    Enter looks for its `term` in the job, where it is `expected` to have those translations.
    """

    text: str
    line: Callable[[int], Content]
    details: Callable[[], dict[str, Content]]
    term: str
    expected: tuple[str, ...]


class Page(Struct, frozen=True):
    heading: Content
    entries: Sequence[Entry]
    cursor: int = 0


class Browser(Screen[Entry | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search"),
        Binding("enter", "open"),
        Binding("escape,q", "dismiss"),
    ]
    AUTO_FOCUS = "Rows"

    def __init__(self, title: str) -> None:
        super().__init__()
        self._entries: Sequence[Entry] = ()
        self._heading, self._details = Static(id="heading"), Fields(_FIELDS)
        self._details.border_title = "Details"
        self._search = Input(placeholder="Search", compact=True)
        self._search.display = False
        self._rows: Rows[Entry] = Rows(
            lambda entry, width: entry.line(width), self._show_details, "entries"
        )
        self._rows.border_title, self._rows.empty = plain(title), "Working…"

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._search, self._rows)
        yield self._details
        yield Keys([("enter", "Its segments"), ("slash", "Search"), ("escape", "Back")])

    def show(self, page: Page) -> None:
        self._entries, self._rows.empty = page.entries, "There is nothing to list."
        self._heading.update(page.heading)
        self._rows.show(page.entries, page.cursor)
        self._show_details()

    def _show_details(self, beyond: int = 0) -> None:
        entry = self._rows.current
        self._details.fill(entry.details() if entry else {})

    def action_open(self) -> None:
        if (entry := self._rows.current) and entry.term:
            self.dismiss(entry)

    def action_search(self) -> None:
        self._search.display = True
        self._search.focus()

    def on_input_changed(self, event: Input.Changed) -> None:
        wanted = event.value.casefold()
        self._rows.show([entry for entry in self._entries if wanted in entry.text.casefold()])
        self._show_details()

    def on_input_submitted(self) -> None:
        self._rows.focus()
