"""A list that draws only the rows in view, so that its length costs nothing."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from termqa.screen.texts import MUTED, plain

Row = TypeVar("Row")


class Rows(Widget, Generic[Row], can_focus=True):
    """A list whose cursor passes over headings. `draw` is given a row and the width.

    `moved` is called when the reviewer moves it, with -1 or 1 for a try to go beyond an end. It is
    no message, since the next key must not overtake it.
    """

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "page(-10000000)", show=False),
        Binding("end", "page(10000000)", show=False),
    ]

    def __init__(
        self,
        draw: Callable[[Row, int], Content],
        moved: Callable[[int], None],
        id: str,
        is_heading: Callable[[Row], bool] = lambda row: False,
    ) -> None:
        super().__init__(id=id)
        self._draw, self._moved, self._is_heading = draw, moved, is_heading
        self.rows: Sequence[Row] = ()
        self.cursor = self._top = 0
        self.empty = ""

    @property
    def current(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    def show(self, rows: Sequence[Row], cursor: int = 0) -> None:
        self.rows = rows
        self._go(cursor, 1)

    def _go(self, index: int, step: int) -> None:
        index = max(0, min(index, len(self.rows) - 1))
        if self.rows and self._is_heading(self.rows[index]):
            index += step if index else 1
        self.cursor = index
        self.refresh()

    def action_move(self, step: int) -> None:
        before = self.cursor
        self._go(before + step, 1 if step > 0 else -1)
        self._moved(step if self.cursor == before and abs(step) == 1 else 0)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(2, self.size.height - 1))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) and self._top + offset.y < len(self.rows):
            self._go(self._top + offset.y, 1)
            self._moved(0)

    def render(self) -> Content:
        width, height = self.size
        if not self.rows:
            return plain(self.empty, MUTED)
        margin = int(height > 2)
        top = max(min(self._top, self.cursor - margin), self.cursor + margin + 1 - height)
        self._top = max(0, min(top, len(self.rows) - height))
        lines = []
        for index in range(self._top, min(self._top + height, len(self.rows))):
            is_current = index == self.cursor
            line = ("▌" if is_current else " ") + self._draw(self.rows[index], width - 1)
            line = line.truncate(width, ellipsis=True, pad=True)
            lines.append(line.stylize_before(self._cursor_style()) if is_current else line)
        return Content("\n").join(lines)

    def _cursor_style(self) -> str:
        return "bold on $primary 30%" if self.has_focus else "on $foreground 10%"

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()
