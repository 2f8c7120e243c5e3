"""The list of terms, and the list of one term's flags."""

import sys
from collections.abc import Callable
from itertools import chain

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from termqa.findings import Finding
from termqa.messages import count
from termqa.review.session import Session
from termqa.review.state import TermKey, term_of
from termqa.screen.rows import Rows
from termqa.screen.texts import COLOURS, MUTED, RIGHT, marked, plain

_SIGNS = {"error": "✖", "warning": "▲", "note": "·"}
_NO_WORDING = {True: "nothing in its place", False: "other flags"}
_NUMBER_WIDTH = 10


class Lists(Container):
    """Both lists, with headings as text. `moved` is called when the current flag has changed."""

    def __init__(self, session: Session, moved: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._review, self._moved = session, session.review, moved
        self.terms = Rows(self._term_line, self._term_moved, "terms")
        self.flags = Rows(
            self._flag_line, self._flag_moved, "flags", lambda row: isinstance(row, str)
        )
        self._has_languages = len({place.languages for place in session.job.result.places}) > 1

    def compose(self) -> ComposeResult:
        yield self.terms
        yield self.flags

    def show(self) -> None:
        """Bring the lists up to date, and go to the current flag, or to where it was."""
        self._session.listing.update()
        terms, flag = self._session.listing.terms, self._session.flag
        is_listed = flag and term_of(flag) in terms
        self.terms.show(
            terms, terms.index(term_of(flag)) if flag and is_listed else self.terms.cursor
        )
        self._show_flags(flag, self.flags.cursor)

    def _show_flags(self, flag: Finding | None, cursor: int) -> None:
        listing, term, rows = self._session.listing, self.terms.current, list[str | Finding]()
        for group in listing.groups(term) if term else ():
            heading = (
                f"“{group[0].instead}”" if group[0].instead else _NO_WORDING[group[0].has_no_rival]
            )
            rows += [f"{heading} ×{len(group):,}", *group]
        self.flags.show(rows, rows.index(flag) if flag and flag in rows else cursor)
        self.flags.empty = self._why_empty() if not rows else ""
        self._tell_session()
        open_terms = sum(bool(tally.open) for tally in listing.tallies.values())
        self.terms.border_title = f"Terms · {open_terms} open"
        expected = " | ".join(self._session.flag.expected) if self._session.flag else ""
        title = " → ".join(filter(None, [term[0], expected])) if term else "Flags"
        self.flags.border_title = plain(
            f"{title} · {listing.tallies[term].open:,} open" if term else title
        )

    def _tell_session(self) -> None:
        self._session.go_to(row if isinstance(row := self.flags.current, Finding) else None)
        self._moved()

    def _why_empty(self) -> str:
        if self._session.listing.filter.search:
            return "Nothing has that text. Escape ends the search."
        hidden = len(self._review.flags)
        return f"The filter hides {count(hidden, 'flag')}. Press f." if hidden else "No flags."

    def _term_moved(self, beyond: int) -> None:
        term = self.terms.current
        flags = chain(*self._session.listing.groups(term)) if term else ()
        self._show_flags(next((f for f in flags if self._review.state(f) == "open"), None), 0)

    def _flag_moved(self, beyond: int) -> None:
        """Follow the cursor. Past a term's last flag comes the next term's first."""
        if beyond and 0 <= self.terms.cursor + beyond < len(self.terms.rows):
            self.terms.show(self.terms.rows, self.terms.cursor + beyond)
            self._show_flags(None, 0 if beyond > 0 else sys.maxsize)
        else:
            self._tell_session()

    def _term_line(self, term: TermKey, width: int) -> Content:
        tally = self._session.listing.tallies[term]
        name = f"{term[0]} ({term[1].target})" if self._has_languages else term[0]
        sign = (_SIGNS[tally.severity], COLOURS[tally.severity]) if tally.open else ("✓", RIGHT)
        number = f" {tally.open:,} " if tally.open else ""
        label = plain(name, "" if tally.open else MUTED)
        label = label.truncate(width - 2 - len(number), ellipsis=True, pad=True)
        return Content.assemble(sign, " ", label, number)

    def _flag_line(self, row: str | Finding, width: int) -> Content:
        if isinstance(row, str):
            return plain(row, f"italic {MUTED}")
        state, number = self._review.state(row), row.segment
        label = f"{_SIGNS[row.severity]} {row.severity}" if state == "open" else f"✓ {state}"
        number = number if len(number) <= _NUMBER_WIDTH else f"…{number[1 - _NUMBER_WIDTH :]}"
        colour = COLOURS[row.severity] if state == "open" else RIGHT
        text, span = self._session.job.unit_of(row).text, self._review.target_span(row)
        shown = marked(text, [span], colour, max(8, (width - 30) // 3))
        return Content.assemble((f"{label:<12}", colour), plain(f"{number:>4} ", MUTED), shown)
