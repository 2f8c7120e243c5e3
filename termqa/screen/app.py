"""The Textual application."""

import re
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from termqa.review.session import Session
from termqa.screen.key_order import OrderlyApp
from termqa.screen.main_screen import MainScreen


class ReviewApp(OrderlyApp):
    TITLE = "termqa"
    CSS_PATH = "review.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, session: Session, theme: str = "dark") -> None:
        super().__init__()
        self._session, self.theme = session, f"textual-{theme}"

    def get_default_screen(self) -> MainScreen:
        self.main = MainScreen(self._session)
        return self.main

    async def action_quit(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self.main.leave()

    def run_to_the_end(self) -> None:
        """Run, and raise a crash for the command to report, in place of Textual's traceback."""
        with self.error_console.capture() as printed:
            self.run()
        if self.return_code:
            lines = Text.from_ansi(printed.get()).plain.splitlines()
            error = RuntimeError(next((n for n in lines if re.match(r"\w+(Error|Failed)", n)), ""))
            error.add_note("\n".join(lines))
            raise error
