"""Questions: for one of a few answers, and for some fields to be filled in."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Static

from termqa.screen.texts import COLOURS, clicking, plain

_SCROLLING = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class Dialog(ModalScreen[None]):
    """A question. Each of its `answers` is a key, a label and what it does. Escape closes it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", show=False)]
    AUTO_FOCUS = "Button"

    def __init__(
        self,
        title: str,
        text: Content,
        answers: Sequence[tuple[str, str, Callable[[], object]]] = (),
        closing: str = "Close",
    ) -> None:
        super().__init__()
        self._title, self._text = title, text
        self._answers = {key: (label, action) for key, label, action in answers}
        self._way_out = closing

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = plain(self._title)
            yield from self.body()
            with Horizontal(classes="buttons"):
                for key, (label, _) in self._answers.items():
                    yield Button(f"{label} ({key})", name=key, compact=True)
                yield Button(f"{self._way_out} (Esc)", compact=True)

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(self._text), classes="body")

    def answer(self, key: str | None) -> None:
        self.dismiss()
        if key:
            self.app.call_later(self._answers[key][1])

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.answer(event.button.name)

    def on_key(self, event: events.Key) -> None:
        if event.key in self._answers:
            event.stop()
            self.answer(event.key)
        elif event.key in _SCROLLING:
            for body in self.query(".body"):
                body.scroll_relative(y=_SCROLLING[event.key], animate=False)


class Line(Input):
    """A line of text in a form, with the keys of other Windows programs."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+a", "select_all")]

    def __init__(self, label: str = "", text: str = "") -> None:
        super().__init__(plain(text).plain, compact=True)
        self.label = label

    @property
    def text(self) -> str:
        return self.value.strip()


class Choice(Widget, can_focus=True):
    """One of a few options in a form, chosen with ← and →, or with a click."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right,space", "step(1)"),
    ]

    def __init__(self, label: str, options: Sequence[str], index: int = 0) -> None:
        super().__init__()
        self.label, self._options, self.index = label, options, int(index)

    def action_step(self, step: int) -> None:
        self.action_choose((self.index + step) % len(self._options))

    def action_choose(self, index: int) -> None:
        self.index = index
        self.refresh()

    def render(self) -> Content:
        return Content("  ").join(
            clicking(f"choose({index})", Content.styled(f"(•) {option}", "bold"))
            if index == self.index
            else clicking(f"choose({index})", Content(f"( ) {option}"))
            for index, option in enumerate(self._options)
        )


class Form(Dialog):
    """Asks for some `fields`. `take` reads them, and returns why they are refused, if they are.

    The field with the number `first` has the focus.
    """

    AUTO_FOCUS = ".first"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "take", priority=True),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(
        self,
        title: str,
        text: Content,
        fields: Sequence[Line | Choice],
        take: Callable[[], str],
        first: int = 0,
    ) -> None:
        super().__init__(title, text, [("Enter", "OK", lambda: None)], "Cancel")
        self._fields, self._take, self._refusal = fields, take, Static()
        fields[first].add_class("first")

    def body(self) -> ComposeResult:
        yield Static(self._text, classes="question")
        width = max(len(field.label) for field in self._fields)
        for field in self._fields:
            label = Label(field.label.ljust(width + 1) if width else "")
            yield Horizontal(label, field, classes="field")
        yield self._refusal

    def action_take(self) -> None:
        self.answer(self.focused.name if isinstance(self.focused, Button) else "Enter")

    def answer(self, key: str | None) -> None:
        if key and (refusal := self._take()):
            self._refusal.update(plain(f"✖ {refusal}", COLOURS["error"]))
        else:
            self.dismiss()
