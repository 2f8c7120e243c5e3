"""Editing a translation in place, with a check after every key."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static, TextArea

from termqa.messages import sentence
from termqa.review.editing import Editing
from termqa.review.session import Session
from termqa.screen.texts import COLOURS, RIGHT, as_typed, editable, plain
from termqa_importers.errors import InputError

# Seconds after the last key at which what is typed goes to disk.
_DRAFT_DELAY = 0.3


class Editor(Vertical):
    """The box to type in. `ended` is called once it has closed, or with the reason why not."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", "Done", priority=True),
        Binding("escape", "cancel", "Cancel", priority=True),
        Binding("ctrl+t", "insert_term", "Insert the term", priority=True),
        Binding("ctrl+n", "break_line", "Line break", priority=True),
        Binding("ctrl+o", "next_suggestion", "Next suggestion", priority=True),
    ]

    def __init__(self, session: Session, ended: Callable[[str], None]) -> None:
        super().__init__()
        self._session, self._ended = session, ended
        self._area, self._verdict = TextArea(compact=True, highlight_cursor_line=False), Static()
        self._timer: Timer | None = None
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._area
        yield self._verdict

    @property
    def text(self) -> str:
        return as_typed(self._area.text, "".join(self._editing.untyped))

    def open(self, editing: Editing) -> None:
        """Open with the words in question selected, so that typing replaces them."""
        self._editing, text = editing, editing.first_text()
        self._area.load_text(editable(text))
        span = self._session.review.target_span(editing.flag) if text == editing.before else None
        start, end = span or (len(text), len(text))
        self._area.move_cursor(_location(text, start))
        self._area.move_cursor(_location(text, end), select=True)
        self.display = True
        self.screen.set_focus(self._area)

    def replace_all(self, text: str) -> None:
        """Put in another text, as an edit that Ctrl+Z takes back."""
        self._keep_draft()
        self._editing.untyped.add(text)
        self._area.history.checkpoint()
        self._area.select_all()
        self._type(editable(text))

    def action_enter(self) -> None:
        refusal = self._session.enter(self.text, self._editing)
        self.display = bool(refusal)
        self._ended(refusal)

    def action_cancel(self) -> None:
        self._keep_draft()
        self._session.editing, self.display = None, False
        self._ended("")

    def action_next_suggestion(self) -> None:
        self.replace_all(self._session.text_after(self.text, self._editing))

    def on_text_area_changed(self) -> None:
        if not self._session.editing:
            return
        self._verdict.update(self._checked())
        self.call_after_refresh(self.scroll_visible, animate=False)
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(_DRAFT_DELAY, self._keep_draft)

    def _checked(self) -> Content:
        if fault := self._editing.fault(self.text):
            return plain(f"✖ {sentence(fault)}", f"bold {COLOURS['error']}")
        alarms = self._editing.alarms(self.text)
        lines = [plain(f"✖ {f.term}: {f.reason}", COLOURS[f.severity]) for f in alarms]
        return Content("\n").join(lines) or plain("✓ Every term is right.", RIGHT)

    def _keep_draft(self) -> None:
        try:
            if self._session.editing:
                self._editing.keep_draft(self.text)
        except InputError as error:
            self._verdict.update(plain(f"✖ {error}", COLOURS["error"]))

    def on_unmount(self) -> None:
        self._keep_draft()

    def action_insert_term(self) -> None:
        if expected := self._editing.flag.expected:
            self._type(editable(expected[0]))

    def action_break_line(self) -> None:
        self._type("\n")

    def _type(self, text: str) -> None:
        done = self._area.replace(text, *self._area.selection)
        self._area.move_cursor(done.end_location)


def _location(text: str, index: int) -> tuple[int, int]:
    return text.count("\n", 0, index), index - text.rfind("\n", 0, index) - 1
