"""Editing a translation in place, with a check after every key."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static, TextArea

from termqa.review.drafts import Drafts
from termqa.review.records import Item
from termqa.review.session import Review
from termqa.review.steps import fault_in
from termqa.screen.lists import target_span
from termqa.screen.texts import COLOURS, RIGHT, as_typed, editable, plain
from termqa_importers.errors import InputError

# Seconds after the last key at which what is typed goes to disk.
_DRAFT_DELAY = 0.3


class Editor(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "screen.enter_edit", "Done", priority=True),
        Binding("escape", "screen.leave_editor", "Cancel", priority=True),
        Binding("ctrl+t", "insert_term", "Insert the term", priority=True),
        Binding("ctrl+n", "break_line", "Line break", priority=True),
    ]

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review, self.drafts = review, Drafts(review.ledger)
        self._area, self._verdict = TextArea(compact=True, highlight_cursor_line=False), Static()
        self._timer: Timer | None = None
        self.item: Item | None = None
        # The translation as it stood when the editor opened, and the texts that nobody typed.
        self.before = ""
        self._untyped: set[str] = set()
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._area
        yield self._verdict

    @property
    def text(self) -> str:
        return as_typed(self._area.text, "".join(self._untyped))

    def open(self, item: Item, text: str) -> None:
        """The words in question are selected, so that typing replaces them."""
        self.item, self.before, self._untyped = item, item.unit.text, {item.unit.text, text}
        self._area.load_text(editable(text))
        start, end = (target_span(item) if text == self.before else None) or (len(text), len(text))
        self._area.move_cursor(_location(text, start))
        self._area.move_cursor(_location(text, end), select=True)
        self.display = True
        self.screen.set_focus(self._area)

    def replace_all(self, text: str) -> None:
        """As an edit, which Ctrl+Z takes back."""
        self._keep_draft()
        self._untyped.add(text)
        self._area.history.checkpoint()
        self._area.select_all()
        self._type(editable(text))

    def close(self, is_entered: bool) -> None:
        """A text that was typed and not entered stays as a draft."""
        if is_entered and self.item:
            self.drafts.drop(self.item.unit, self.before)
        else:
            self._keep_draft()
        self.item, self.display = None, False

    def on_text_area_changed(self) -> None:
        if not self.item:
            return
        self._verdict.update(self._checked(self.item))
        self.call_after_refresh(self.scroll_visible, animate=False)
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(_DRAFT_DELAY, self._keep_draft)

    def _checked(self, item: Item) -> Content:
        if fault := fault_in(item.unit, self.text):
            return plain(f"✖ {fault}", f"bold {COLOURS['error']}")
        alarms = [own for own in self._review.findings(item.unit, self.text) if own.is_alarm]
        lines = [plain(f"✖ {own.term}: {own.reason}", COLOURS[own.severity]) for own in alarms]
        return Content("\n").join(lines) or plain("✓ Every term is right.", RIGHT)

    def _keep_draft(self) -> None:
        if self.item and self.text not in self._untyped:
            try:
                self.drafts.keep(self.item.unit, self.before, self.text)
            except InputError as error:
                self._verdict.update(plain(f"✖ {error}", COLOURS["error"]))

    def on_unmount(self) -> None:
        self._keep_draft()

    def action_insert_term(self) -> None:
        if self.item and self.item.finding.expected:
            self._type(editable(self.item.finding.expected[0]))

    def action_break_line(self) -> None:
        self._type("\n")

    def _type(self, text: str) -> None:
        done = self._area.replace(text, *self._area.selection)
        self._area.move_cursor(done.end_location)


def _location(text: str, index: int) -> tuple[int, int]:
    return text.count("\n", 0, index), index - text.rfind("\n", 0, index) - 1
