"""Named texts, one under the other, each wrapping beside its name."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Label, Static


class Fields(VerticalScroll):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._fields = {name: (Label(name, classes="name"), Static()) for name in names}
        for label, value in self._fields.values():
            label.display = value.display = False

    def compose(self) -> ComposeResult:
        for widgets in self._fields.values():
            yield from widgets

    def fill(self, contents: Mapping[str, Content]) -> None:
        """Show new contents. A field with none takes no room."""
        for name, (label, value) in self._fields.items():
            content = contents.get(name) or Content()
            if content or value.display:
                label.display = value.display = bool(content)
                value.update(content)
        self.scroll_home(animate=False)
