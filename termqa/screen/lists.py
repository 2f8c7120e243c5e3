"""The list of terms, and beside it one term's flags in groups, or the results of a search."""

import sys
from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.content import Content

from termqa.findings import Finding
from termqa.messages import count
from termqa.review.job import Unit
from termqa.review.listing import Group
from termqa.review.results import Results
from termqa.review.session import Session
from termqa.review.state import TermKey
from termqa.screen.rows import MOVING, Rows
from termqa.screen.texts import COLOURS, MUTED, RIGHT, column, compared_within, excerpt, plain
from termqa.screen.wording import SIGNS, short_tags, state_name, topic_name
from termqa.suggesting.differences import changed_spans
from termqa.words.markup import without_tags

_Row = Group | Finding | Unit
_SELECTED = Content.styled("●", "bold $text-accent")
# The most columns for a segment's number and its file, and the fewest for both of its sides.
_NUMBER, _FILE, _BOTH_SIDES = 10, 24, 64


class Lists(Container, can_focus=True, can_focus_children=False):
    """Both lists. `moved` is called when the cursor is on something else."""

    BINDINGS: ClassVar[list[BindingType]] = MOVING

    def __init__(self, session: Session, moved: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._review, self._cursor = session, session.review, session.cursor
        self._moved, job = moved, session.job
        self.terms = Rows(self._term_line, self._term_moved, "terms")
        self.flags: Rows[_Row] = Rows(self._line, self._row_moved, "flags")
        self._tags = short_tags(job.languages)
        self._file_width = min(_FILE, max(map(len, job.names))) if len(set(job.names)) > 1 else 0
        longest = max((len(unit.passage.segment.id) for unit in job.units), default=0)
        self._number_width = min(_NUMBER, longest)

    def compose(self) -> ComposeResult:
        yield self.terms
        yield self.flags

    @property
    def _active(self) -> "Rows[TermKey] | Rows[_Row]":
        return self.terms if self.terms.is_active else self.flags

    def action_move(self, step: int) -> None:
        self._active.action_move(step)

    def action_page(self, pages: int) -> None:
        self._active.action_page(pages)

    def step_on(self) -> None:
        """Go to the next row of the same rank, as far as the list goes."""
        row, rows = self.flags.current, self._active
        step = 1 + len(row.flags) if rows is self.flags and isinstance(row, Group) else 1
        is_heading = rows.cursor + 2 < len(rows.rows) and isinstance(
            rows.rows[rows.cursor + 1], Group
        )
        step += isinstance(row, Finding) and is_heading
        rows.action_move(step if rows.cursor + step < len(rows.rows) else 0)

    def show(self) -> None:
        """Bring the lists up to date, and go to the cursor, or to where it was."""
        self._session.listing.update()
        self.terms.display = not self._cursor.results
        if results := self._cursor.results:
            hit = self._cursor.hit
            self.flags.show(results.units, results.units.index(hit) if hit else 0)
            self.flags.empty = "Press / to search again, or Esc to go back to the flags."
            self._follow()
            return
        terms, flag = self._session.listing.terms, self._session.flag
        term = flag and self._review.term_of(flag)
        self.terms.show(terms, terms.index(term) if term in terms else self.terms.cursor)
        self._show_flags(flag, self.flags.cursor)

    def _show_flags(self, flag: Finding | None, index: int) -> None:
        listing, term, rows = self._session.listing, self.terms.current, list[_Row]()
        is_found = False
        for group in listing.groups(term) if term else ():
            numbers = [each.number for each in group.flags]
            if flag and flag.number in numbers:
                is_found, is_on_flag = True, self._cursor.level == "flag"
                index = len(rows) + (1 + numbers.index(flag.number) if is_on_flag else 0)
            rows += [group, *group.flags]
        if self._cursor.level == "term":
            index = next(
                (n for n, row in enumerate(rows) if isinstance(row, Group) and row.open), 0
            )
        self.flags.show(rows, index)
        self.flags.empty = "" if rows else self._why_empty()
        if not is_found:
            self._go_to_row(self._cursor.level == "term")
        self._follow()

    def _go_to_row(self, is_on_term: bool) -> None:
        cursor, row = self._cursor, self.flags.current
        if isinstance(row, Unit) or cursor.results:
            cursor.hit = row if isinstance(row, Unit) else None
            return
        cursor.level = "term" if is_on_term else "group" if isinstance(row, Group) else "flag"
        cursor.go_to(row.flags[0] if isinstance(row, Group) else row)
        cursor.widen(0)

    def _follow(self) -> None:
        """Show which list has the cursor and what it reaches, and tell the rest of the screen."""
        cursor, row = self._cursor, self.flags.current
        is_on_term = cursor.level == "term" and not cursor.results
        self.terms.is_active, self.flags.is_active = is_on_term, not is_on_term
        reach = (
            len(self.flags.rows) if is_on_term else len(row.flags) if isinstance(row, Group) else 0
        )
        self.flags.reach = 0 if cursor.selected else reach
        left = sum(bool(tally.open) for tally in self._session.listing.tallies.values())
        selected = f" · {cursor.selected:,} selected" if cursor.selected else ""
        self.terms.border_title = f"To review · {left:,}"
        self.flags.border_title = plain(self._title() + selected)
        self.terms.refresh()
        self._moved()

    def _title(self) -> str:
        if self._cursor.results:
            return self._cursor.results.title
        if not (term := self.terms.current):
            return "Flags"
        flag = self._session.flag
        expected = " | ".join(flag.expected) if flag and flag.check == "terms" else ""
        name = " → ".join(filter(None, [topic_name(term[0]), expected]))
        return f"{name} · {self._session.listing.tallies[term].open:,} open"

    def _why_empty(self) -> str:
        hidden = len(self._review.flags)
        return f"The filter hides {count(hidden, 'flag')}. Press f." if hidden else "No flags."

    def _term_moved(self, beyond: int) -> None:
        self._cursor.level = "term"
        self._show_flags(None, 0)

    def _row_moved(self, beyond: int) -> None:
        """Follow the cursor. Past a term's last flag comes the next term."""
        is_further = 0 <= self.terms.cursor + beyond < len(self.terms.rows)
        if beyond and is_further and not self._cursor.results:
            self.terms.show(self.terms.rows, self.terms.cursor + beyond)
            self._cursor.level = "flag"
            self._show_flags(None, 1 if beyond > 0 else sys.maxsize)
        else:
            self._go_to_row(is_on_term=False)
            self._follow()

    def _mark(self, flags: list[Finding]) -> Content:
        marked = self._cursor.marked
        return _SELECTED if marked and all(f.number in marked for f in flags) else Content(" ")

    def _term_line(self, term: TermKey, width: int) -> Content:
        tally, name = self._session.listing.tallies[term], topic_name(term[0])
        sign = (SIGNS[tally.severity], COLOURS[tally.severity]) if tally.open else ("✓", RIGHT)
        tail = self._tags[term[1]] + (f" {tally.open:,} " if tally.open else " ")
        label = plain(name, ("" if name == term[0] else "italic") if tally.open else MUTED)
        label = label.truncate(width - 3 - len(tail), ellipsis=True, pad=True)
        return Content.assemble(self._mark(tally.flags), sign, " ", label, tail)

    def _line(self, row: _Row, width: int) -> Content:
        if isinstance(row, Group):
            return self._heading(row)
        if isinstance(row, Unit) and (results := self._cursor.results):
            return self._hit_line(row, results, width)
        assert isinstance(row, Finding)
        unit = self._session.job.unit_of(row)
        start = self._mark([row]) + self._start(unit, row, width)
        width -= start.cell_length
        span, is_open = self._review.target_span(row), self._review.state(row) == "open"
        half = width // 2 if width >= _BOTH_SIDES else width
        source = excerpt(unit.source, [row.source_span], RIGHT, half)
        target = excerpt(unit.text, [span], COLOURS[row.severity] if is_open else MUTED, half)
        if row.kind == "inconsistent" and is_open:
            own, other = without_tags(unit.text), without_tags(row.expected[0])
            target = compared_within(own, other, half, self.app.no_color)
        elif not span and unit.text != row.target and row.target.strip():
            target = excerpt(unit.text, changed_spans(row.target, unit.text), RIGHT, half)
        if half < width:
            return start + column(source, half) + target
        is_telling = span or (unit.text.strip() and not (row.source_span and is_open))
        return start + (target if is_telling else source)

    def _heading(self, group: Group) -> Content:
        left = f", {group.open:,} open" if 0 < group.open < len(group.flags) else ""
        hint = "  nearly always so: is the bank out of date?" if group.is_usual else ""
        return Content.assemble(
            self._mark(group.flags),
            plain(f"{group.name} ×{len(group.flags):,}{left}", "bold" if group.open else MUTED),
            (hint, f"italic {MUTED}"),
        )

    def _hit_line(self, unit: Unit, results: Results, width: int) -> Content:
        mark = _SELECTED if unit in self._cursor.marked_hits else Content(" ")
        start = mark + self._start(unit, self._cursor.flag_of(unit), width)
        half = (width - start.cell_length) // 2
        flag, spans = self._cursor.flag_of(unit), results.in_target(unit)
        target = excerpt(unit.text, spans, RIGHT, half)
        if flag and not spans and (span := self._review.target_span(flag)):
            target = excerpt(unit.text, [span], COLOURS[flag.severity], half)
        return (
            start
            + column(excerpt(unit.source, results.in_source(unit), RIGHT, half), half)
            + target
        )

    def _start(self, unit: Unit, flag: Finding | None, width: int) -> Content:
        """A row's sign, its file and number, and its state."""
        state = self._review.state(flag) if flag else "edited" if unit.edit else ""
        sign = Content.styled("✓" if state else " ", RIGHT)
        if flag and state == "open":
            sign = Content.styled(SIGNS[flag.severity], COLOURS[flag.severity])
        place = _end_of(unit.passage.segment.id, self._number_width).rjust(self._number_width)
        if room := min(self._file_width, width // 5):
            place = f"{_shortened(self._session.job.names[unit.document], room):<{room}} {place}"
        badge = Content.styled(f"{state_name(state)} ", f"italic {RIGHT}")
        if state in ("", "open"):
            is_new = flag and flag.number in self._session.new
            badge = Content.styled("new " if is_new else "", "italic $text-accent")
        return sign + plain(f" {place} ", MUTED) + badge


def _end_of(text: str, width: int) -> str:
    return text if len(text) <= width else f"…{text[len(text) + 1 - width :]}"


def _shortened(name: str, width: int) -> str:
    """Shorten a file's name. Its extension goes first, and then its middle."""
    name = name if len(name) <= width else name.rpartition(".")[0] or name
    start = (width - 1) // 2
    return name if len(name) <= width else name[:start] + _end_of(name, width - start)
