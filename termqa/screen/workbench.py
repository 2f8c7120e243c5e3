"""The review's layout, and keeping it in step with the stores and with work in the background."""

import asyncio
import time
from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen

from termqa.review import background
from termqa.review.listing import Filter
from termqa.review.records import Item
from termqa.review.session import Review
from termqa.screen.adviser import Adviser
from termqa.screen.bars import Keys, Progress
from termqa.screen.lists import Lists
from termqa.screen.segment_pane import SegmentPane
from termqa.screen.suggestions_pane import SuggestionsPane
from termqa.screen.texts import plain
from termqa_importers.errors import InputError

_Result = TypeVar("_Result")

# Seconds between looks at what another review has recorded, and of work between two keys.
_POLL, _SLICE = 1.0, 0.01
_AHEAD = 4


class Workbench(Screen[None]):
    AUTO_FOCUS = "#flags"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012

    def __init__(self, review: Review, chosen: Filter, model: str) -> None:
        super().__init__()
        self.review = review
        self.adviser = Adviser(review, model, self._show_suggestions)
        self.lists, self.segment = Lists(review, chosen, self.show_segment), SegmentPane(review)
        self.suggestions = SuggestionsPane(review, self.adviser)
        self._progress = Progress()
        self.doing: list[str] = []
        # What the latest step did.
        self.news = ""
        self._trouble = ""

    def compose(self) -> ComposeResult:
        yield self._progress
        yield self.lists
        yield Container(self.segment, self.suggestions, id="panes")
        yield Keys()

    @property
    def item(self) -> Item | None:
        """While its segment is being edited, a flag stays the current one."""
        return self.segment.editor.item or self.lists.item

    def begin(self, item: Item | None) -> None:
        self.lists.show(item)
        self.call_after_refresh(self._begin_in_background)

    def _begin_in_background(self) -> None:
        self.set_interval(_POLL, self.poll)
        self.run_worker(self._open_model())

    async def _open_model(self) -> None:
        is_ready = await self.slowly("", self.adviser.is_ready)
        self._show_suggestions()
        if is_ready:
            self.action_get_model()

    def action_get_model(self) -> None:
        if self.adviser.may_start and not self.adviser.is_running:
            self.run_worker(self.adviser.run(), group="model", exclusive=True)
            self.show_segment()
        elif not self.adviser.is_running:
            self.warn(self.adviser.status)

    async def slowly(self, doing: str, work: Callable[[], _Result]) -> _Result | None:
        """In another thread. A failure is shown, and gives None."""
        self.doing.append(doing)
        self.show_progress()
        try:
            return await asyncio.to_thread(work)
        except InputError as error:
            self.warn(str(error))
            return None
        finally:
            self.doing.remove(doing)
            self.show_progress()

    def warn(self, message: str) -> None:
        self.notify(plain(message).plain, severity="error", markup=False, timeout=8)

    def poll(self) -> None:
        try:
            if self.review.refresh():
                self.show(self.item)
            self._trouble = ""
        except InputError as error:
            if str(error) != self._trouble:
                self.warn(str(error))
            self._trouble = str(error)

    def show(self, item: Item | None) -> None:
        """After any change to the review."""
        self.lists.show(item)
        if background.needs_recheck(self.review) and "checking" not in self.doing:
            self.doing.append("checking")
            self.run_worker(self._recheck())

    async def _recheck(self) -> None:
        while background.needs_recheck(self.review):
            done = await asyncio.to_thread(background.recheck, self.review)
            resumed = time.monotonic()
            for _ in done.taken_in(self.review):
                if time.monotonic() - resumed > _SLICE:
                    await asyncio.sleep(_SLICE)
                    resumed = time.monotonic()
        self.doing.remove("checking")
        self.lists.show(self.item)

    def show_segment(self) -> None:
        self.segment.show(self.item)
        self._show_suggestions()
        self.show_progress()
        if self.adviser.is_running and (item := self.item):
            ahead = islice(self.lists.listing.open_items(item), _AHEAD)
            self.adviser.want([own.unit for own in (item, *ahead) if own.stands])

    def _show_suggestions(self) -> None:
        self.suggestions.show(self.item)

    def on_resize(self) -> None:
        self.call_after_refresh(self.show_segment)

    def show_progress(self) -> None:
        doing = ", ".join(f"{own}…" for own in self.doing if own)
        self._progress.show(self.lists.listing, len(self.review.edited), doing, self.news)
