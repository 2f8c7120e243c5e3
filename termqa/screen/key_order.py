"""Keys that arrive together, as over a slow line, are taken one by one.

Textual sends each to whatever has the focus when it arrives, though the one before may move that.
"""

import asyncio
from collections import deque
from contextlib import suppress

from textual.app import App
from textual.events import Event, Key, Paste
from textual.message_pump import MessagePump

# Seconds between looks at whether a widget has been removed, and so will never answer.
_LOOK = 0.02


class OrderlyApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        # The first is being dealt with.
        self.waiting_keys: deque[Event] = deque()
        # While it is clear, keys wait for work that decides what they will act on.
        self.takes_keys = asyncio.Event()
        self.takes_keys.set()

    async def on_event(self, event: Event) -> None:
        if not isinstance(event, Key | Paste) or event.is_forwarded:
            return await super().on_event(event)
        self.waiting_keys.append(event)
        if len(self.waiting_keys) == 1:
            await self._take_key()
        return None

    async def _take_key(self) -> None:
        way_up = (self.focused or self.screen).ancestors_with_self
        await super().on_event(self.waiting_keys[0])
        self.run_worker(self._follow_key(list(way_up)), group="keys")

    async def _follow_key(self, way_up: list[MessagePump]) -> None:
        for node in way_up:
            await _caught_up(node)
        # The key may have opened a screen, which then takes the focus.
        await _caught_up(self.screen)
        await self.takes_keys.wait()
        self.call_later(self._next_key)

    async def _next_key(self) -> None:
        self.waiting_keys.popleft()
        if self.waiting_keys:
            await self._take_key()


async def _caught_up(node: MessagePump) -> None:
    done = asyncio.Event()
    is_asked = node.call_later(done.set)
    while is_asked and not done.is_set() and node.is_attached:
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), _LOOK)
