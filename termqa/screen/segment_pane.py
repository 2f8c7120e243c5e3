"""The current flag's segment, with all that is known about it."""

from functools import cached_property

from textual.app import ComposeResult
from textual.content import Content

from termqa.review.records import Item
from termqa.review.session import Review
from termqa.screen.editor import Editor
from termqa.screen.fields import Fields
from termqa.screen.lists import target_span
from termqa.screen.texts import COLOURS, MUTED, RIGHT, marked, plain
from termqa_importers.records import Segment

_FIELDS = ("Flag", "Use", "Source", "Target", "Also", "Note", "Bank", "Before", "After")
# In a low pane, a long text is cut this near to the words in question, until it has the focus.
_LOW, _NEAR = 14, 60


class SegmentPane(Fields):
    def __init__(self, review: Review) -> None:
        super().__init__(_FIELDS)
        self._review, self.editor = review, Editor(review)
        self._item: Item | None = None

    def compose(self) -> ComposeResult:
        for widget in super().compose():
            yield widget
            if widget is self._fields["Target"][1]:
                yield self.editor

    @cached_property
    def _origins(self) -> dict[str, list[str]]:
        origins: dict[str, list[str]] = {}
        for shelf in self._review.job.shelves.values():
            for shelved in shelf:
                for own in shelved.readings:
                    place = own.location.replace(str(shelved.path), shelved.path.name)
                    for name in own.source or own.forbidden or own.target:
                        origins.setdefault(name.casefold(), []).append(place)
        return origins

    def show(self, item: Item | None) -> None:
        self._item = item
        self.fill(self._contents(item) if item else {})
        if self.editor.item:
            # The editor stands in the place of the translation.
            self._fields["Target"][0].display = True
        self.border_title = plain(self._title(item)) if item else "Segment"

    def on_focus(self) -> None:
        self.show(self._item)

    def _title(self, item: Item) -> str:
        unit, place = item.unit, self._review.job.place(item.unit)
        segment, name = unit.passage.segment, place.name.replace(str(place.path), place.path.name)
        remarks = ["locked" if segment.locked else "", "edited, unsaved" if unit.edit else ""]
        return " · ".join(filter(None, [f"Segment {segment.id}", *remarks, name, segment.status]))

    def _contents(self, item: Item) -> dict[str, Content]:
        finding, unit, state = item.finding, item.unit, self._review.state(item)
        colour = COLOURS[finding.severity]
        near = _NEAR if self.size.height < _LOW and not self.has_focus else 1000
        flag = Content.assemble(
            (f"{finding.severity}, {finding.kind}: ", colour), plain(finding.reason)
        )
        if state != "open":
            why = self._review.reason_for(item)
            label = f"{state} ({why})" if why else state
            flag = plain(f"✓ {label} · ", RIGHT) + plain(flag.plain, MUTED)
        others = [
            plain(f"{own.finding.term}: {own.finding.reason}")
            for own in unit.items
            if own is not item and own.finding.is_alarm and self._review.state(own) == "open"
        ]
        origins = dict.fromkeys(self._origins.get(finding.term.casefold(), ()))
        is_editing = bool(self.editor.item)
        target = Content() if is_editing else marked(unit.text, [target_span(item)], colour, near)
        after = 1000 if is_editing else near
        return {
            "Flag": flag,
            "Use": plain(" | ".join(finding.expected), f"bold {RIGHT}"),
            "Source": marked(unit.source, [finding.source_span], RIGHT, near, after),
            "Target": target,
            "Also": Content("\n").join(others),
            "Note": plain(finding.note, "italic"),
            "Bank": plain("; ".join(list(origins)[:3]), MUTED),
            "Before": _neighbour(unit.passage.previous),
            "After": _neighbour(unit.passage.next),
        }


def _neighbour(segment: Segment | None) -> Content:
    texts = [segment.source[:400], segment.target[:400]] if segment else []
    return Content("\n").join(plain(text, MUTED) for text in texts if text)
