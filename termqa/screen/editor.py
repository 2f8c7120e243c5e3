"""Editing a translation under its whole source, with every check after every key."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.timer import Timer
from textual.widgets import Static, TextArea

from termqa.messages import sentence
from termqa.review.editing import Editing
from termqa.review.session import Session
from termqa.screen.bars import Keys
from termqa.screen.segment_pane import described, neighbour, other_segment, suggestions, title_of
from termqa.screen.texts import COLOURS, RIGHT, as_typed, editable, marked, plain
from termqa_importers.errors import InputError

# Seconds after the last key at which what is typed goes to disk.
_DRAFT_DELAY = 0.3


class Editor(ModalScreen[None]):
    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", priority=True),
        Binding("escape", "cancel", priority=True),
        Binding("ctrl+a", "select_all", priority=True),
        Binding("ctrl+c", "copy", priority=True),
        Binding("ctrl+t", "insert_term", priority=True),
        Binding("ctrl+r", "insert_source", priority=True),
        Binding("ctrl+n", "break_line", priority=True),
        Binding("ctrl+o", "next_suggestion", priority=True),
        Binding("pageup", "scroll_source(-1)", priority=True),
        Binding("pagedown", "scroll_source(1)", priority=True),
    ]

    def __init__(self, session: Session, editing: Editing, suggestion: int | None = None) -> None:
        super().__init__()
        self._session, self._editing, self._suggestion = session, editing, suggestion
        self._area, self._verdict = TextArea(compact=True, highlight_cursor_line=False), Static()
        self._area.border_title = "Translation"
        self._source = VerticalScroll(id="source", can_focus=False)
        self._timer: Timer | None = None
        flag = editing.flag
        self._term = flag.expected[0] if flag and flag.check == "terms" and flag.expected else ""

    def compose(self) -> ComposeResult:
        session, unit, flag = self._session, self._editing.unit, self._editing.flag
        whole = len(unit.source)
        with Vertical(id="editor"):
            with self._source:
                self._source.border_title = plain(f"Source · {title_of(unit, session)}")
                yield Static(
                    marked(unit.source, [flag.source_span if flag else None], RIGHT, whole, whole)
                )
            yield self._area
            with VerticalScroll(id="advice", can_focus=False):
                yield self._verdict
                advice = [
                    suggestions(session, unit.text, 30, self.app.no_color),
                    other_segment(session, flag) if flag else None,
                    plain(flag.note, "italic") if flag else None,
                    Content(" "),
                    neighbour(unit.passage.previous, "Before: "),
                    neighbour(unit.passage.next, "After: "),
                ]
                yield Static(Content("\n").join(filter(None, advice)))
            keys = [
                (True, "enter", "Done"),
                (self._term, "ctrl+t", "Term"),
                (session.offered, "ctrl+o", "Suggestion"),
                (True, "ctrl+r", "Source"),
                (True, "ctrl+n", "Line break"),
                (True, "ctrl+z", "Undo"),
                (True, "escape", "Cancel"),
            ]
            yield Keys([(key, label) for applies, key, label in keys if applies])

    def on_mount(self) -> None:
        """Open with the words in question selected, so that typing replaces them."""
        text = self._editing.first_text()
        self._area.load_text(editable(text))
        span = self._session.words_in_question() if text == self._editing.before else None
        start, end = span or (len(text), len(text))
        self._area.move_cursor(_location(text, start))
        self._area.move_cursor(_location(text, end), select=True)
        if self._suggestion in self._session.offered:
            self.action_take(self._suggestion)
        self.call_after_refresh(self._show_long_source)

    def _show_long_source(self) -> None:
        """Say how to scroll a source that does not fit, and go to its term."""
        if not self._source.max_scroll_y:
            return
        unit, flag = self._editing.unit, self._editing.flag
        title = title_of(unit, self._session)
        self._source.border_title = plain(f"Source (PgUp and PgDn scroll) · {title}")
        share = flag.source_span[0] / len(unit.source) if flag and flag.source_span else 0
        line = share * self._source.virtual_size.height - self._source.size.height // 2
        self._source.scroll_to(y=line, animate=False)

    def action_scroll_source(self, pages: int) -> None:
        self._source.scroll_relative(y=pages * max(1, self._source.size.height - 1), animate=False)

    @property
    def text(self) -> str:
        editing = self._editing
        return as_typed(self._area.text, "".join([*editing.untyped, editing.unit.source]))

    def action_take(self, number: int) -> None:
        self._replace_all(self._session.offered[number].text)

    def action_next_suggestion(self) -> None:
        self._replace_all(self._session.text_after(self.text, self._editing))

    def _replace_all(self, text: str) -> None:
        """Put in another text, as an edit that Ctrl+Z takes back."""
        self._keep_draft()
        self._editing.untyped.add(text)
        self._area.history.checkpoint()
        self._area.select_all()
        self._type(editable(text))

    def action_enter(self) -> None:
        if refusal := self._session.enter(self.text, self._editing):
            self._refuse(refusal)
        else:
            self.dismiss()

    def action_cancel(self) -> None:
        self._keep_draft()
        self._session.editing = None
        self.dismiss()

    def action_select_all(self) -> None:
        self._area.select_all()

    def action_copy(self) -> None:
        """Copy what is selected, with the mouse in the source too, or else the translation."""
        self.app.copy_to_clipboard(
            self.get_selected_text() or self._area.selected_text or self._area.text
        )

    def on_text_area_changed(self) -> None:
        if not self._session.editing:
            return
        if fault := self._editing.fault(self.text):
            self._refuse(sentence(fault))
        else:
            alarms = self._session.review.alarms(self._editing.unit, self.text)
            lines = [plain(f"✖ {described(f)}", COLOURS[f.severity]) for f in alarms]
            self._verdict.update(Content("\n").join(lines) or plain("✓ Every check passes.", RIGHT))
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(_DRAFT_DELAY, self._keep_draft)

    def _refuse(self, reason: str) -> None:
        self._verdict.update(plain(f"✖ {reason}", f"bold {COLOURS['error']}"))

    def _keep_draft(self) -> None:
        try:
            if self._session.editing:
                self._editing.keep_draft(self.text)
        except InputError as error:
            self._refuse(str(error))

    def on_unmount(self) -> None:
        if self._session.editing is self._editing:
            self._keep_draft()
            self._session.editing = None

    def action_insert_term(self) -> None:
        if self._term:
            self._type(editable(self._term))

    def action_insert_source(self) -> None:
        self._type(editable(self._editing.unit.source))

    def action_break_line(self) -> None:
        self._type("\n")

    def _type(self, text: str) -> None:
        done = self._area.replace(text, *self._area.selection)
        self._area.move_cursor(done.end_location)


def _location(text: str, index: int) -> tuple[int, int]:
    return text.count("\n", 0, index), index - text.rfind("\n", 0, index) - 1
