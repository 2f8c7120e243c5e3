"""Where the reviewer is, and so what a key acts on: a flag, a group, a term, or a selection."""

from itertools import chain
from typing import Literal, get_args

from termqa.findings import Finding, overlap
from termqa.review.job import Unit
from termqa.review.listing import Listing
from termqa.review.results import Results
from termqa.review.state import Review

Level = Literal["flag", "group", "term"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Cursor:
    """On a group or a term, `flag` is the one that is shown for it.

    While there are `results`, it is on one of their segments, the `hit`. The selection is in
    `marked`, as the numbers of flags, or there in `marked_hits`.
    """

    def __init__(self, review: Review, listing: Listing) -> None:
        self._review, self.listing = review, listing
        self._flag: Finding | None = None
        self.level: Level = "flag"
        self.marked: set[int] = set()
        self.results: Results | None = None
        self.hit: Unit | None = None
        self.marked_hits: set[Unit] = set()

    @property
    def flag(self) -> Finding | None:
        if self.results:
            return self.flag_of(self.hit) if self.hit else None
        return self._flag and self._review.flags.get(self._flag.number)

    @property
    def unit(self) -> Unit | None:
        if self.results:
            return self.hit
        return self._review.job.unit_of(self.flag) if self.flag else None

    def flag_of(self, hit: Unit) -> Finding | None:
        """The flag that a result shows: if it can, an open one on the words that were found."""
        review, results = self._review, self.results

        def rank(flag: Finding) -> tuple[bool, bool]:
            is_found = results and (
                any(overlap(flag.source_span, span) for span in results.in_source(hit))
                or any(overlap(review.target_span(flag), span) for span in results.in_target(hit))
            )
            return review.state(flag) != "open", not is_found

        flags = list(filter(self.listing.passes, review.flags_of(hit)))
        return min(flags, key=rank) if flags[1:] else next(iter(flags), None)

    @property
    def selected(self) -> int:
        return len(self.marked_hits if self.results else self.marked)

    @property
    def is_on_several(self) -> bool:
        return bool(self.selected or (not self.results and self.level != "flag"))

    def scope(self) -> list[Finding]:
        """The flags that a key acts on."""
        if self.results and self.marked_hits:
            return list(filter(None, map(self.flag_of, self.segments())))
        if self.marked and not self.results:
            return list(filter(None, map(self._review.flags.get, sorted(self.marked))))
        return self.around("flag" if self.results else self.level)

    def around(self, level: Level) -> list[Finding]:
        """The current flag, its group or its term."""
        if not (flag := self.flag):
            return []
        if level == "term":
            return [*chain(*(g.flags for g in self.listing.groups(self._review.term_of(flag))))]
        return (
            group.flags if level == "group" and (group := self.listing.group_of(flag)) else [flag]
        )

    def broad_scope(self) -> list[Finding]:
        """The flags of a command that is for several: from one flag, those of its group."""
        if self.results:
            return list(filter(None, map(self.flag_of, self.segments())))
        return self.scope() if self.is_on_several else self.around("group")

    def segments(self) -> list[Unit]:
        """The segments of a command that is for several: the selected results, or all."""
        if self.results:
            return [u for u in self.results.units if u in self.marked_hits or not self.marked_hits]
        return list(dict.fromkeys(map(self._review.job.unit_of, self.broad_scope())))

    def go_to(self, flag: Finding | None) -> None:
        self._flag = flag

    def widen(self, step: int) -> None:
        """Go from a flag to its group and on to its term, or with a `step` of -1 back."""
        self.level = LEVELS[max(0, min(LEVELS.index(self.level) + step, len(LEVELS) - 1))]
        self._flag = self._first_open() or self._flag

    def _first_open(self) -> Finding | None:
        return next((f for f in self.around(self.level) if self._review.state(f) == "open"), None)

    def go_on(self, step: int) -> None:
        """Go to the next flag, group or term that is open, or to the next such result."""
        if self.results and self.hit:
            units = list(self.results.units)[::step]
            flags = ((u, self.flag_of(u)) for u in units[units.index(self.hit) + 1 :] if u.flags)
            self.hit = next(
                (u for u, f in flags if f and self._review.state(f) == "open"), self.hit
            )
            return
        here = {flag.number for flag in self.around(self.level)}
        others = (f for f in self.listing.open_flags(self.flag, step) if f.number not in here)
        self._flag = next(others, self.flag)
        self._flag = self._first_open() or self._flag

    def go_on_from(self, flag: Finding | None) -> None:
        """After a step on a flag, stay while anything is open there, and then go on."""
        self.listing.update()
        if self.results or not (last := flag or self._flag):
            self._flag = self._flag or next(self.listing.open_flags(None), None)
            return
        self._flag = last
        self._flag = self._first_open() or next(self.listing.open_flags(last), self.flag)

    def mark(self) -> None:
        """Add what it is on to the selection, or take that out."""
        if self.results:
            self.marked_hits ^= {self.hit} if self.hit else set()
            return
        numbers = {flag.number for flag in self.around(self.level)}
        self.marked = self.marked - numbers if numbers <= self.marked else self.marked | numbers

    def unmark(self) -> None:
        (self.marked_hits if self.results else self.marked).clear()

    def show(self, results: Results | None) -> None:
        """Go to some results, or back to the flags."""
        unit, self.results, self.marked_hits = self.unit, results, set()
        units = results.units if results else []
        is_search = results and results.query and not results.expected
        self.hit = unit if unit in units and not is_search else next(iter(units), None)

    def relist(self, listing: Listing) -> None:
        """Take another filter. What that hides is no longer selected."""
        self.listing = listing
        self.marked.clear()
        if not (self.flag and listing.group_of(self.flag)):
            self._flag = next(listing.open_flags(None), None)
