"""Named texts, one under the other, each wrapping beside its name."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from termqa.screen.rows import MOVING
from termqa.screen.texts import MUTED


class Fields(Widget, can_focus=True):
    """It wraps and scrolls by itself, since a new layout of the screen would hold up each key."""

    BINDINGS: ClassVar[list[BindingType]] = MOVING

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names, self._indent = names, max(map(len, names)) + 1
        self._contents: Mapping[str, Content] = {}
        self._top = 0

    def fill(self, contents: Mapping[str, Content]) -> None:
        """Show new contents. A field with none takes no room."""
        self._contents, self._top = contents, 0
        self.refresh()

    def action_move(self, step: int) -> None:
        self._top += step
        self.refresh()

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(1, self.size.height - 1))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def render(self) -> Content:
        width, height = self.size
        room, lines = max(10, width - self._indent - 2), list[Content]()
        for name in self._names:
            if (content := self._contents.get(name)) and len(lines) <= self._top + height:
                labels = iter([name])
                lines += [
                    Content.styled(f"{next(labels, ''):<{self._indent}}", MUTED) + line
                    for line in content.wrap(room)
                ]
        self._top = max(0, min(self._top, len(lines) - height))
        shown = lines[self._top : self._top + height]
        for index, sign, is_more in ((0, "▲", self._top), (-1, "▼", lines[self._top + height :])):
            if is_more and shown:
                shown[index] = shown[index].truncate(width - 1, pad=True) + Content.styled(
                    sign, MUTED
                )
        return Content("\n").join(shown)
