"""The choice of which flags to show."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar, get_args

from rich.segment import Segment
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.content import Content
from textual.strip import Strip
from textual.widgets import SelectionList

from termqa.findings import Kind, Severity
from termqa.review.listing import Filter
from termqa.review.records import STATES
from termqa.review.session import Review
from termqa.screen.dialogs import Dialog
from termqa.screen.texts import plain


class _Choices(SelectionList[str]):
    def render_line(self, y: int) -> Strip:
        """Textual tells what is ticked by colour alone."""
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
        items = [item for own in review.terms.values() for item in own]
        kinds: Counter[str] = Counter(item.finding.kind for item in items)
        files = Counter(item.finding.file for item in items)
        self._facets: dict[str, tuple[Sequence[str], Counter[str]]] = {
            "Severity": (get_args(Severity), Counter(i.finding.severity for i in items)),
            "State": (STATES, Counter(map(review.state, items))),
            "Kind": ([kind for kind in get_args(Kind) if kind in kinds], kinds),
            "File": (sorted(files), files),
        }
        self._lists: list[_Choices] = []

    def body(self) -> ComposeResult:
        own = self._chosen
        hidden = (own.severities, own.states, own.kinds, own.files)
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
                frozenset(values).difference(own.selected)
                for (values, _), own in zip(self._facets.values(), self._lists, strict=True)
            )
            self._take(Filter(severities, kinds, states, files, self._chosen.search))
