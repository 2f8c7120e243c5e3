"""The terms and flags that a filter lets through, in an order that stays put during the work."""

from collections import defaultdict
from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from termqa.findings import Severity, gravity
from termqa.review.records import Item, TermKey
from termqa.review.session import Review


class Filter(Struct, frozen=True):
    """What is hidden, and the text to search for."""

    severities: frozenset[str] = frozenset({"note"})
    kinds: frozenset[str] = frozenset()
    states: frozenset[str] = frozenset()
    files: frozenset[str] = frozenset()
    search: str = ""


class Group(Struct, frozen=True):
    """The heading of a term's flags with one rendering."""

    instead: str
    size: int


class Tally(Struct, frozen=True):
    """`items` are shown. `total` also counts those that only their state hides."""

    items: list[Item]
    open: int
    total: int
    severity: Severity


class Listing:
    def __init__(self, review: Review, chosen: Filter) -> None:
        self._review, self.filter = review, chosen
        self._search = chosen.search.casefold()
        self.tallies = {term: self._tally(term) for term in review.terms}
        review.touched.clear()
        self._order = sorted(self.tallies, key=self._rank)
        self.terms = [term for term in self._order if self.tallies[term].items]

    def _rank(self, term: TermKey) -> tuple[int, int]:
        tally = self.tallies[term]
        return get_args(Severity).index(tally.severity), -tally.total

    def update(self) -> None:
        touched, self._review.touched = self._review.touched, set()
        self._order += [term for term in touched if term not in self.tallies]
        self.tallies |= {term: self._tally(term) for term in touched}
        self.terms = [term for term in self._order if self.tallies[term].items]

    def _tally(self, term: TermKey) -> Tally:
        own = [item for item in self._review.terms[term] if self._passes(item)]
        states = list(map(self._review.state, own))
        hidden = self.filter.states
        items = [item for item, state in zip(own, states, strict=True) if state not in hidden]
        worst = min((item.finding for item in own), key=gravity, default=None)
        return Tally(items, states.count("open"), len(own), worst.severity if worst else "note")

    def _passes(self, item: Item) -> bool:
        f, chosen = item.finding, self.filter
        if f.severity in chosen.severities or f.kind in chosen.kinds or f.file in chosen.files:
            return False
        texts = (f.term, f.segment, f.source, item.unit.text, *f.expected) if self._search else ()
        return not self._search or self._search in "\n".join(texts).casefold()

    @property
    def progress(self) -> tuple[int, int]:
        """The flags that are cleared, and all."""
        total = sum(tally.total for tally in self.tallies.values())
        return total - sum(tally.open for tally in self.tallies.values()), total

    def rows(self, term: TermKey) -> list[Group | Item]:
        """The commonest rendering first, and those that are not known last."""
        groups = defaultdict(list)
        for item in self.tallies[term].items:
            groups[item.instead.casefold()].append(item)
        ordered = sorted(groups.values(), key=lambda own: (not own[0].instead, -len(own)))
        rows: list[Group | Item] = []
        for own in ordered:
            rows += [Group(own[0].instead, len(own)), *own]
        return rows

    def open_items(self, after: Item | None, step: int = 1) -> Iterator[Item]:
        """From the one after an item, once round the job. With a `step` of -1, backwards."""
        terms = [t for t in self._order if self.tallies[t].open or (after and t == after.term)]
        start = terms.index(after.term) if after else 0
        passed: list[Item] = []
        for offset in range(len(terms)):
            term = terms[(start + step * offset) % len(terms)]
            items = [row for row in self.rows(term)[::step] if isinstance(row, Item)]
            if after in items:
                place = items.index(after)
                passed, items = items[:place], items[place + 1 :]
            yield from (item for item in items if self._review.state(item) == "open")
        yield from (item for item in passed if self._review.state(item) == "open")
