"""Questions: for a line of text, and for one of a few answers."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from termqa.screen.texts import COLOURS, plain

_SCROLLING = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class Dialog(ModalScreen[None]):
    """A question. Each of its `answers` is a key, a label and what it does. Escape closes it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", show=False)]
    AUTO_FOCUS = "Input, Button"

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


class Prompt(Dialog):
    """Asks for a line of text. `take` is given it, and returns why it is refused, if it is."""

    def __init__(self, title: str, text: Content, value: str, take: Callable[[str], str]) -> None:
        super().__init__(title, text, [("Enter", "OK", lambda: None)], "Cancel")
        self._take, self._refusal = take, Static()
        self._input = Input(plain(value).plain, compact=True)

    def body(self) -> ComposeResult:
        yield Static(self._text)
        yield self._input
        yield self._refusal

    def on_input_submitted(self) -> None:
        self.answer("Enter")

    def answer(self, key: str | None) -> None:
        if key and (refusal := self._take(self._input.value.strip())):
            self._refusal.update(plain(f"✖ {refusal}", COLOURS["error"]))
            self._input.focus()
        else:
            self.dismiss()
