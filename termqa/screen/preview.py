"""Changes to many segments, shown before they are made, so that single ones can be left out."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen

from termqa.messages import count, sentence
from termqa.review.proposals import Proposed
from termqa.review.session import Session
from termqa.screen.bars import Keys, Message
from termqa.screen.fields import Fields
from termqa.screen.rows import Rows
from termqa.screen.segment_pane import title_of
from termqa.screen.texts import (
    COLOURS,
    MUTED,
    RIGHT,
    column,
    compared,
    compared_within,
    excerpt,
    marked,
    plain,
)
from termqa_importers.errors import InputError

# From this width on, a row has room for the source too.
_BOTH_SIDES = 120


class Preview(Screen[None]):
    AUTO_FOCUS = "Rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "take"),
        Binding("space", "tick"),
        Binding("a", "tick_all"),
        Binding("escape", "dismiss"),
    ]

    def __init__(self, session: Session, title: str, proposals: Iterable[Proposed | None]) -> None:
        super().__init__()
        self._session, self._title, self._proposals = session, title, proposals
        self._rows: Rows[Proposed] = Rows(self._line, self._show, "proposed")
        self._rows.border_title, self._rows.empty = plain(title), "Working…"
        self._rows.opening = "space"
        self._details = Fields(("Why not", "Source", "Change"))
        self._message, self._keys = Message(), Keys([("escape", "Cancel")])

    def compose(self) -> ComposeResult:
        yield from (self._rows, self._details, self._message, self._keys)

    def on_mount(self) -> None:
        self.run_worker(self._gather())

    async def _gather(self) -> None:
        try:
            self._rows.show(await self._session.gathered(self._proposals))
            self._rows.empty = "There is nothing to change."
        except InputError as error:
            self._rows.empty = str(error)
        self._rows.refresh()
        self._show()

    def _line(self, proposed: Proposed, width: int) -> Content:
        unit, before, after = proposed.change.unit, proposed.change.before, proposed.change.after
        box = ("[✓]", f"bold {RIGHT}") if proposed.is_taken else ("[ ]", "")
        label = "no fix " if proposed.fault else "guess " if proposed.doubt else ""
        start = Content.assemble(
            (" – ", MUTED) if proposed.fault else box,
            plain(f" {unit.passage.segment.id[-6:]:>6} ", MUTED),
            (label, f"italic {COLOURS['warning']}"),
        )
        if width >= _BOTH_SIDES:
            span = proposed.flag.source_span if proposed.flag else None
            source = excerpt(unit.source, [span], RIGHT, width // 3 - len(label))
            start += column(source, width // 3 - len(label))
        room = width - start.cell_length
        if before == after:
            return start + excerpt(
                before, [proposed.flag.shown_span if proposed.flag else None], MUTED, room
            )
        return start + compared_within(before, after, room, self.app.no_color)

    def _show(self, beyond: int = 0) -> None:
        rows, proposed = self._rows.rows, self._rows.current
        taken = sum(each.is_taken for each in rows)
        self._rows.border_title = plain(f"{self._title} · {taken:,} of {len(rows):,} ticked")
        guesses = sum(bool(each.doubt and not each.fault and not each.is_taken) for each in rows)
        lacking = sum(bool(each.fault) for each in rows)
        left_out = [
            guesses and f"{count(guesses, 'guess is', 'guesses are')} left out until ticked.",
            lacking and f"{count(lacking, 'segment')} cannot be changed here.",
        ]
        self._message.show(" ".join(text for text in left_out if text))
        keys = [
            ("enter", f"Make {count(taken, 'change')}"),
            ("space", "Tick"),
            ("a", "All or none"),
        ]
        self._keys.show([*(keys if rows else ()), ("escape", "Cancel")])
        if proposed:
            change, span = proposed.change, proposed.flag.source_span if proposed.flag else None
            self._details.border_title = plain(title_of(change.unit, self._session))
            self._details.fill(
                {
                    "Why not": plain(
                        sentence(proposed.fault or proposed.doubt), COLOURS["warning"]
                    ),
                    "Source": marked(change.unit.source, [span], RIGHT, 100, 150),
                    "Change": compared(change.before, change.after, 100, self.app.no_color),
                }
            )

    def action_tick(self) -> None:
        if proposed := self._rows.current:
            proposed.is_taken = not (proposed.is_taken or proposed.fault)
            self._rows.action_move(1)

    def action_tick_all(self) -> None:
        possible = [each for each in self._rows.rows if not each.fault]
        is_taken = not all(each.is_taken for each in possible)
        for each in possible:
            each.is_taken = is_taken
        self._rows.refresh()
        self._show()

    def action_take(self) -> None:
        if not self._rows.rows:
            return
        if refusal := self._session.take_proposed(self._rows.rows):
            self._message.show("", refusal)
        else:
            self.dismiss()
