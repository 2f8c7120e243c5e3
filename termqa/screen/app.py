"""The Textual application."""

import gc
import re
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from termqa.review.session import Session
from termqa.screen.bars import key_name
from termqa.screen.key_order import OrderlyApp
from termqa.screen.keys import COMMANDS
from termqa.screen.main_screen import MainScreen


class ReviewApp(OrderlyApp):
    TITLE = "termqa"
    CSS_PATH = "review.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt")]

    def __init__(self, session: Session, theme: str = "dark") -> None:
        super().__init__()
        self.main, self.theme = MainScreen(session), f"textual-{theme}"

    def get_default_screen(self) -> MainScreen:
        return self.main

    def get_system_commands(self, screen: Screen[object]) -> Iterator[SystemCommand]:
        """Fill the palette with the review's commands."""
        for key, action, name, text in COMMANDS if screen is self.main else ():
            run = partial(self.call_later, self.run_action, action, self.main)
            yield SystemCommand(f"{name} ({key_name(key)})", text, run)
        yield SystemCommand("Theme", "Choose other colours.", self.action_change_theme)

    async def action_interrupt(self) -> None:
        """Ctrl+C quits from the review itself, but never from where something is being typed."""
        if self.screen is self.main:
            self.main.leave()

    async def action_quit(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self.main.leave()

    def run_to_the_end(self) -> Session:
        """Run, and return the last session. A crash is raised for the command to report."""
        # A search for cycles among a large job's records would hold up a key.
        gc.freeze()
        with self.error_console.capture() as printed:
            self.run()
        if self.return_code:
            lines = Text.from_ansi(printed.get()).plain.splitlines()
            error = RuntimeError(next((n for n in lines if re.match(r"\w+(Error|Failed)", n)), ""))
            error.add_note("\n".join(lines))
            raise error
        return self.main.session
