"""The current flag's segment, with all that is known about it."""

from functools import cached_property

from textual.app import ComposeResult
from textual.content import Content

from termqa.findings import Finding
from termqa.review.session import Session
from termqa.screen.editor import Editor
from termqa.screen.fields import Fields
from termqa.screen.texts import COLOURS, MUTED, RIGHT, marked, plain
from termqa_importers.records import Segment

_FIELDS = ("Flag", "Use", "Source", "Target", "Also", "Note", "Bank", "Before", "After")
# In a low pane, a long text is cut this near to the words in question, until it has the focus.
_LOW, _NEAR = 14, 60


class SegmentPane(Fields):
    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__(_FIELDS)
        self._session, self._review, self._editor = session, session.review, editor

    def compose(self) -> ComposeResult:
        for widget in super().compose():
            yield widget
            if widget is self._fields["Target"][1]:
                yield self._editor

    @cached_property
    def _origins(self) -> dict[str, list[str]]:
        origins: dict[str, list[str]] = {}
        for bank in (bank for banks in self._session.job.banks.values() for bank in banks):
            for reading in bank.readings:
                place = reading.location.replace(str(bank.path), bank.path.name)
                for name in reading.source or reading.forbidden or reading.target:
                    origins.setdefault(name.casefold(), []).append(place)
        return origins

    def show(self) -> None:
        flag = self._session.flag
        self.fill(self._contents(flag) if flag else {})
        if self._session.editing:
            # The editor stands in the place of the translation.
            self._fields["Target"][0].display = True
        self.border_title = plain(self._title(flag)) if flag else "Segment"

    def on_focus(self) -> None:
        self.show()

    def _title(self, flag: Finding) -> str:
        unit = self._session.job.unit_of(flag)
        path, status = unit.passage.path, unit.passage.segment.status
        remarks = ["locked" if flag.locked else "", "edited, unsaved" if unit.edit else ""]
        name = flag.file.replace(str(path), path.name)
        return " · ".join(filter(None, [f"Segment {flag.segment}", *remarks, name, status]))

    def _contents(self, finding: Finding) -> dict[str, Content]:
        review, unit = self._review, self._session.job.unit_of(finding)
        state, span = review.state(finding), review.target_span(finding)
        colour = COLOURS[finding.severity]
        near = _NEAR if self.size.height < _LOW and not self.has_focus else 1000
        flag = Content.assemble(
            (f"{finding.severity}, {finding.kind}: ", colour), plain(finding.reason)
        )
        if state != "open":
            judgement = review.judgements.of(finding)
            label = f"{state} ({judgement.reason})" if judgement and judgement.reason else state
            flag = plain(f"✓ {label} · ", RIGHT) + plain(flag.plain, MUTED)
        others = [
            plain(f"{other.term}: {other.reason}")
            for other in review.flags_of(unit)
            if other.number != finding.number and other.is_alarm and review.state(other) == "open"
        ]
        origins = dict.fromkeys(self._origins.get(finding.term.casefold(), ()))
        is_editing = bool(self._session.editing)
        target = Content() if is_editing else marked(unit.text, [span], colour, near)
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
