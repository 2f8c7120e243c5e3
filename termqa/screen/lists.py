"""The list of terms, and the list of one term's flags."""

import sys
from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from termqa.messages import count
from termqa.review.listing import Filter, Group, Listing
from termqa.review.records import Item, TermKey
from termqa.review.session import Review
from termqa.screen.rows import Rows
from termqa.screen.texts import COLOURS, MUTED, RIGHT, marked, plain

_SIGNS = {"error": "✖", "warning": "▲", "note": "·"}
_NUMBER_WIDTH = 10


class Lists(Container):
    """`moved` is called when another flag is the current one, or the current one has changed."""

    def __init__(self, review: Review, chosen: Filter, moved: Callable[[], None]) -> None:
        super().__init__()
        self._review, self._moved = review, moved
        self.listing = Listing(review, chosen)
        self.terms = Rows(self._term_line, self._term_moved, "terms")
        self.flags = Rows(
            self._flag_line, self._flag_moved, "flags", lambda row: isinstance(row, Group)
        )
        self._has_languages = len({place.languages for place in review.job.result.places}) > 1

    def compose(self) -> ComposeResult:
        yield self.terms
        yield self.flags

    @property
    def item(self) -> Item | None:
        return row if isinstance(row := self.flags.current, Item) else None

    def filter_by(self, chosen: Filter) -> None:
        self.listing = Listing(self._review, chosen)
        item = self.item
        is_shown = item and item in self.listing.tallies[item.term].items
        self.terms.cursor = 0
        self.show(item if is_shown else next(self.listing.open_items(None), None))

    def show(self, item: Item | None) -> None:
        """Bring the lists up to date, and go to an item, or to where it was if it is hidden."""
        self.listing.update()
        terms = self.listing.terms
        cursor = terms.index(item.term) if item and item.term in terms else self.terms.cursor
        self.terms.show(terms, cursor)
        self._show_flags(item, self.flags.cursor)

    def _show_flags(self, item: Item | None, cursor: int) -> None:
        term = self.terms.current
        rows = self.listing.rows(term) if term else []
        self.flags.show(rows, rows.index(item) if item and item in rows else cursor)
        self.flags.empty = self._why_empty() if not rows else ""
        tally = self.listing.tallies[term] if term else None
        open_terms = sum(bool(own.open) for own in self.listing.tallies.values())
        self.terms.border_title = f"Terms · {open_terms} open"
        expected = " | ".join(self.item.finding.expected) if self.item else ""
        title = " → ".join(filter(None, [term[0], expected])) if term else "Flags"
        self.flags.border_title = plain(f"{title} · {tally.open:,} open" if tally else title)
        self._moved()

    def _why_empty(self) -> str:
        if self.listing.filter.search:
            return "Nothing has that text. Escape ends the search."
        hidden = sum(map(len, self._review.terms.values()))
        return f"The filter hides {count(hidden, 'flag')}. Press f." if hidden else "No flags."

    def _term_moved(self, beyond: int) -> None:
        rows = self.listing.rows(self.terms.current) if self.terms.current else []
        opened = (
            row for row in rows if isinstance(row, Item) and self._review.state(row) == "open"
        )
        self._show_flags(next(opened, None), 0)

    def _flag_moved(self, beyond: int) -> None:
        """Past a term's last flag comes the next term's first."""
        if beyond and 0 <= self.terms.cursor + beyond < len(self.terms.rows):
            self.terms.show(self.terms.rows, self.terms.cursor + beyond)
            self._show_flags(None, 0 if beyond > 0 else sys.maxsize)
        else:
            self._moved()

    def _term_line(self, term: TermKey, width: int) -> Content:
        tally = self.listing.tallies[term]
        name = f"{term[0]} ({term[1].target})" if self._has_languages else term[0]
        sign = (_SIGNS[tally.severity], COLOURS[tally.severity]) if tally.open else ("✓", RIGHT)
        number = f" {tally.open:,} " if tally.open else ""
        label = plain(name, "" if tally.open else MUTED)
        label = label.truncate(width - 2 - len(number), ellipsis=True, pad=True)
        return Content.assemble(sign, " ", label, number)

    def _flag_line(self, row: Group | Item, width: int) -> Content:
        if isinstance(row, Group):
            heading = f"“{row.instead}”" if row.instead else "other wording"
            return plain(f"{heading} ×{row.size:,}", f"italic {MUTED}")
        finding, state = row.finding, self._review.state(row)
        label = (
            f"{_SIGNS[finding.severity]} {finding.severity}" if state == "open" else f"✓ {state}"
        )
        number = finding.segment
        number = number if len(number) <= _NUMBER_WIDTH else f"…{number[1 - _NUMBER_WIDTH :]}"
        colour = COLOURS[finding.severity] if state == "open" else RIGHT
        text = marked(row.unit.text, [target_span(row)], colour, max(8, (width - 30) // 3))
        return Content.assemble((f"{label:<12}", colour), plain(f"{number:>4} ", MUTED), text)


def target_span(item: Item) -> tuple[int, int] | None:
    """Where the translation, as it stands, has the words in question."""
    text = item.unit.text
    if item.finding.target != text:
        return None
    start = text.lower().find(item.instead.lower()) if item.instead else -1
    return item.finding.target_span or ((start, start + len(item.instead)) if start >= 0 else None)
