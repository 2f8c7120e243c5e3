"""The Textual application."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from termqa.review.listing import Filter
from termqa.review.session import Review
from termqa.screen.key_order import OrderlyApp
from termqa.screen.main_screen import MainScreen


class ReviewApp(OrderlyApp):
    TITLE = "termqa"
    CSS_PATH = "review.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False)]

    def __init__(
        self, review: Review, notes: bool = False, model: str = "", theme: str = "dark"
    ) -> None:
        super().__init__()
        self._chosen = Filter(frozenset()) if notes else Filter()
        self._review, self._model = review, model
        self.theme = f"textual-{theme}"

    def get_default_screen(self) -> MainScreen:
        self.main = MainScreen(self._review, self._chosen, self._model)
        return self.main

    async def action_quit(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self.main.leave()

    @property
    def failure(self) -> Exception | None:
        return self._exception

    def _print_error_renderables(self) -> None:
        """The command reports a `failure` as it does any other, and not with a traceback."""
