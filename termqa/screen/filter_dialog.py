"""The choice of which flags to show."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar

from rich.segment import Segment
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.content import Content
from textual.strip import Strip
from textual.widgets import SelectionList

from termqa.findings import KINDS, SEVERITIES
from termqa.review.listing import Filter
from termqa.review.state import STATES, Review
from termqa.screen.dialogs import Dialog
from termqa.screen.texts import plain


class _Choices(SelectionList[str]):
    def render_line(self, y: int) -> Strip:
        """Draw no mark in an empty box, as Textual tells what is ticked by colour alone."""
        segments, index = list(super().render_line(y)), self.scroll_offset.y + y
        if index < self.option_count and self.get_option_at_index(index).value not in self.selected:
            segments[1] = Segment(" ", segments[1].style)
        return Strip(segments)


class FilterDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "apply", show=False, priority=True)]
    AUTO_FOCUS = "_Choices"

    def __init__(self, review: Review, chosen: Filter, take: Callable[[Filter], None]) -> None:
        title = "Show (Space ticks, Tab goes to the next list)"
        super().__init__(title, Content(), [("Enter", "Apply", lambda: None)], "Cancel")
        self._chosen, self._take = chosen, take
        flags = review.flags.values()
        kinds: Counter[str] = Counter(flag.kind for flag in flags)
        files = Counter(flag.file for flag in flags)
        self._facets: dict[str, tuple[Sequence[str], Counter[str]]] = {
            "Severity": (SEVERITIES, Counter(flag.severity for flag in flags)),
            "State": (STATES, Counter(map(review.state, flags))),
            "Kind": ([kind for kind in KINDS if kind in kinds], kinds),
            "File": (sorted(files), files),
        }
        self._lists: list[_Choices] = []

    def body(self) -> ComposeResult:
        chosen = self._chosen
        hidden = (chosen.severities, chosen.states, chosen.kinds, chosen.files)
        for (title, (values, counts)), unticked in zip(self._facets.items(), hidden, strict=True):
            options = [
                (plain(f"{Path(value).name} ({counts[value]:,})"), value, value not in unticked)
                for value in values
            ]
            self._lists.append(_Choices(*options, compact=True))
            self._lists[-1].border_title = title
        yield Grid(*self._lists, classes="facets")

    def action_apply(self) -> None:
        self.answer("Enter")

    def answer(self, key: str | None) -> None:
        self.dismiss()
        if key:
            severities, states, kinds, files = (
                frozenset(values).difference(choices.selected)
                for (values, _), choices in zip(self._facets.values(), self._lists, strict=True)
            )
            self._take(Filter(severities, kinds, states, files, self._chosen.search))
