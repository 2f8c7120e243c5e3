"""Drives the review screen by its real keys."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

from conftest import session_of
from termqa.screen.app import ReviewApp
from termqa.suggesting import extras


class Reviewer:
    def __init__(self, pilot):
        self.pilot, self.app, self.main = pilot, pilot.app, pilot.app.main

    @property
    def session(self):
        return self.main.session

    @property
    def review(self):
        return self.session.review

    async def press(self, *keys):
        """A key that is not a key's name is typed, if it starts with a quotation mark."""
        for key in keys:
            await self.pilot.press(*(key[1:] if key.startswith('"') else [key]))
            await self.settle()

    async def settle(self):
        await self.pilot.pause()
        while self.session.doing or self.app.waiting_keys:
            await asyncio.sleep(0.01)
        await self.pilot.pause()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def said(self):
        """All that is on the screen, as one line."""
        return " ".join(self.text.split())

    async def click(self, words, **how):
        y, line = next((y, row) for y, row in enumerate(self.text.split("\n")) if words in row)
        await self.pilot.click(offset=(line.index(words) + 1, y), **how)
        await self.settle()

    @property
    def states(self):
        return [self.review.state(flag) for flag in self.review.flags.values() if flag.is_alarm]


@asynccontextmanager
async def reviewing(file, bank, size=(80, 24), **options):
    """Open a review, with no model."""
    with patch.object(extras, "is_installed", return_value=False):
        async with ReviewApp(session_of(file, bank), **options).run_test(size=size) as pilot:
            reviewer = Reviewer(pilot)
            await reviewer.settle()
            yield reviewer
