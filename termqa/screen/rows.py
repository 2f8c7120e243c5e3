"""A list that draws only the rows in view, so that its length costs nothing."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from termqa.screen.texts import MUTED, plain

Row = TypeVar("Row")

MOVING: list[BindingType] = [
    Binding("up", "move(-1)"),
    Binding("down", "move(1)"),
    Binding("pageup", "page(-1)"),
    Binding("pagedown", "page(1)"),
    Binding("home", "page(-10000000)"),
    Binding("end", "page(10000000)"),
]
# A click in so many columns at the left is on a row's mark.
_MARGIN = 4


class Rows(Widget, Generic[Row], can_focus=True):
    """A list with a cursor. `draw` is given a row and the width.

    `moved` is called when the reviewer moves it, with -1 or 1 for a try to go beyond an end. It is
    no message, since the next key must not overtake it. A double click is the `opening` key, and
    a click on the margin or with Ctrl is Space.
    """

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = MOVING

    def __init__(
        self, draw: Callable[[Row, int], Content], moved: Callable[[int], None], id: str
    ) -> None:
        super().__init__(id=id)
        self._draw, self._moved = draw, moved
        self.rows: Sequence[Row] = ()
        self.cursor = self._top = 0
        self.empty = ""
        self.is_active, self.opening = True, "enter"
        # How many rows after the cursor's a key would act on too.
        self.reach = 0

    @property
    def current(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    def show(self, rows: Sequence[Row], cursor: int = 0) -> None:
        self.rows = rows
        self._go(cursor)

    def _go(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.rows) - 1))
        self.refresh()

    def action_move(self, step: int) -> None:
        before = self.cursor
        self._go(before + step)
        self._moved(step if self.cursor == before and abs(step) == 1 else 0)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(2, self.size.height - 1))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if not offset or self._top + offset.y >= len(self.rows):
            return
        is_marking = event.ctrl or offset.x < _MARGIN
        if event.chain == 2 and not is_marking:
            self.app.simulate_key(self.opening)
            return
        self._go(self._top + offset.y)
        self._moved(0)
        if is_marking:
            self.app.simulate_key("space")

    def render(self) -> Content:
        width, height = self.size
        if not self.rows:
            return plain(self.empty, MUTED)
        margin = int(height > 2)
        below = min(max(margin, self.reach), height - 1)
        top = max(min(self._top, self.cursor - margin), self.cursor + below + 1 - height)
        self._top = max(0, min(top, len(self.rows) - height))
        lines = []
        for index in range(self._top, min(self._top + height, len(self.rows))):
            is_reached = self.cursor <= index <= self.cursor + self.reach
            bar = Content.styled("▌", "$primary") if is_reached else Content(" ")
            line = bar + self._draw(self.rows[index], width - 1)
            line = line.truncate(width, ellipsis=True, pad=True)
            style = self._style(index == self.cursor)
            lines.append(line.stylize_before(style) if is_reached else line)
        return Content("\n").join(lines)

    def _style(self, is_current: bool) -> str:
        if not is_current:
            return "on $primary 12%"
        return "bold on $primary 35%" if self.is_active else "on $foreground 10%"
