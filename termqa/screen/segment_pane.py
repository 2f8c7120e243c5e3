"""The segment at hand, with its flag, its suggestions and all that is known about it."""

from functools import cached_property

from textual.content import Content

from termqa.findings import Finding
from termqa.review.job import Unit
from termqa.review.session import Session
from termqa.screen.fields import Fields
from termqa.screen.texts import COLOURS, MUTED, RIGHT, clicking, compared, excerpt, marked, plain
from termqa.screen.wording import kind_name, state_name
from termqa_importers.records import Segment

_FIELDS = (
    "Flag",
    "Source",
    "Target",
    "Take",
    "Other",
    "Also",
    "Note",
    "Bank",
    "Before",
    "After",
    "Model",
)
_WHOLE = 100_000


class SegmentPane(Fields):
    """A long text is cut near the words in question, until the pane has the focus."""

    def __init__(self, session: Session) -> None:
        super().__init__(_FIELDS)
        self._session, self._review = session, session.review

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
        unit, flag = self._session.cursor.unit, self._session.flag
        contents = self._of_segment(unit, flag) if unit else {}
        self.fill(contents | (self._of_flag(unit, flag) if unit and flag else {}))
        self.border_title = plain(title_of(unit, self._session)) if unit else "Segment"

    def on_focus(self) -> None:
        self.show()

    def _of_segment(self, unit: Unit, flag: Finding | None) -> dict[str, Content]:
        session, (width, height) = self._session, self.size
        # The two sides share the lines that the flag and the suggestions leave.
        lines = max(2, (height - 2 * bool(flag) - 2 * bool(session.offered)) // 2)
        room = _WHOLE if self.has_focus else max(60, (width - 14) * lines)
        results = session.cursor.results
        in_source, in_target = (
            (results.in_source(unit), results.in_target(unit)) if results else ([], [])
        )
        target = excerpt(unit.text, in_target, RIGHT, room)
        if flag and not in_target:
            span = self._review.target_span(flag)
            target = excerpt(unit.text, [span], COLOURS[flag.severity], room)
        others = [
            plain(described(other), COLOURS[other.severity])
            for other in self._review.flags_of(unit)
            if other is not flag and other.is_alarm and self._review.state(other) == "open"
        ]
        return {
            "Source": excerpt(
                unit.source, in_source or [flag.source_span if flag else None], RIGHT, room
            ),
            "Target": target or Content.styled("(empty)", f"italic {MUTED}"),
            "Take": suggestions(session, unit.text, room // 5, self.app.no_color),
            "Also": Content("\n").join(others),
            "Before": neighbour(unit.passage.previous),
            "After": neighbour(unit.passage.next),
        }

    def _of_flag(self, unit: Unit, flag: Finding) -> dict[str, Content]:
        review, state = self._review, self._review.state(flag)
        said = Content.assemble(
            (f"{flag.severity}, {kind_name(flag.kind)}: ", COLOURS[flag.severity]),
            plain(flag.reason),
        )
        if state != "open":
            judgement = review.judgements.of(flag)
            reason = f" ({judgement.reason})" if judgement and judgement.reason else ""
            said = plain(f"✓ {state_name(state)}{reason} · ", RIGHT) + plain(said.plain, MUTED)
        origins = self._origins.get(flag.term.casefold(), ()) if flag.check == "terms" else ()
        return {
            "Flag": said,
            "Other": other_segment(self._session, flag),
            "Note": plain(flag.note, "italic"),
            "Bank": plain("; ".join(list(dict.fromkeys(origins))[:3]), MUTED),
            "Model": plain(self._session.suggestions.remark(flag), MUTED),
        }


def title_of(unit: Unit, session: Session) -> str:
    segment, name = unit.passage.segment, session.job.names[unit.document]
    remarks = ["locked" if segment.locked else ""]
    if unit.edit:
        fits = unit.edit.after == unit.text
        remarks.append("edited, unsaved" if fits else "changed since your edit: 0 takes that")
    status = segment.status and f"status: {segment.status}"
    return " · ".join(filter(None, [f"Segment {segment.id}", name, *remarks, status]))


def described(finding: Finding) -> str:
    subject = finding.term if finding.check in ("terms", "checklist") else kind_name(finding.kind)
    return f"{subject}: {finding.reason}"


def suggestions(session: Session, text: str, context: int, has_no_colour: bool) -> Content:
    """The suggestions, as differences from a translation."""
    lines = [
        clicking(
            f"screen.take({number})",
            Content.assemble((f" {number} ", "bold reverse"), (f" {each.label}", "bold")),
        )
        + " "
        + compared(text, each.text, context, has_no_colour)
        + plain(each.doubt and f" ({each.doubt})", f"italic {COLOURS['warning']}")
        for number, each in session.offered.items()
    ]
    return Content("\n").join(lines)


def other_segment(session: Session, flag: Finding) -> Content:
    """The segment that a flag compares its own with."""
    if not (other := session.review.repeats.model(session.job.unit_of(flag), flag)):
        return Content()
    source = "" if other.source == flag.source else f" {other.source[:400]} →"
    return plain(f"{other.passage.segment.id}:{source} ", MUTED) + marked(
        other.text, [], RIGHT, 400, 0
    )


def neighbour(segment: Segment | None, label: str = "") -> Content:
    texts = [label + segment.source[:400], segment.target[:400]] if segment else []
    return Content("\n").join(plain(text, MUTED) for text in texts if text)
