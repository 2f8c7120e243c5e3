"""The terms and flags that a filter lets through, in an order that stays put during the work."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from termqa.alignment.wordings import stems
from termqa.findings import HIDING, SEVERITIES, Finding, Severity, gravity
from termqa.review.state import Review, TermKey, term_of


class Filter(Struct, frozen=True):
    """What is hidden, and the text to search for."""

    severities: frozenset[str] = frozenset({"note"})
    kinds: frozenset[str] = frozenset()
    states: frozenset[str] = frozenset()
    files: frozenset[str] = frozenset()
    search: str = ""


class Tally(Struct, frozen=True):
    """A term's `flags` that are shown. `total` also counts those that only their state hides."""

    flags: list[Finding]
    open: int
    hidden: int
    total: int
    severity: Severity


class Listing:
    def __init__(self, review: Review, chosen: Filter) -> None:
        self._review, self.filter = review, chosen
        self._search = chosen.search.casefold()
        self.tallies = {term: self._tally(term) for term in review.terms}
        review.touched.clear()
        self._order = sorted(self.tallies, key=self._rank)
        self.terms = [term for term in self._order if self.tallies[term].flags]

    def _rank(self, term: TermKey) -> tuple[bool, int, int]:
        tally = self.tallies[term]
        return not tally.open, SEVERITIES.index(tally.severity), -tally.total

    def update(self) -> None:
        touched, self._review.touched = self._review.touched, set()
        self._order += [term for term in touched if term not in self.tallies]
        self.tallies |= {term: self._tally(term) for term in touched}
        self.terms = [term for term in self._order if self.tallies[term].flags]

    def _tally(self, term: TermKey) -> Tally:
        flags = [
            *filter(self._passes, map(self._review.flags.__getitem__, self._review.terms[term]))
        ]
        states = list(map(self._review.state, flags))
        shown = [
            f for f, state in zip(flags, states, strict=True) if state not in self.filter.states
        ]
        hidden = sum(state in HIDING for state in states)
        worst = min(flags, key=gravity, default=None)
        return Tally(
            shown, states.count("open"), hidden, len(flags), worst.severity if worst else "note"
        )

    def _passes(self, f: Finding) -> bool:
        chosen = self.filter
        if f.severity in chosen.severities or f.kind in chosen.kinds or f.file in chosen.files:
            return False
        if not self._search:
            return True
        texts = f.term, f.segment, f.source, self._review.job.unit_of(f).text, *f.expected
        return self._search in "\n".join(texts).casefold()

    @property
    def progress(self) -> tuple[int, int]:
        """The flags that are cleared, and all."""
        total = sum(tally.total for tally in self.tallies.values())
        return total - sum(tally.open for tally in self.tallies.values()), total

    @property
    def hidden(self) -> int:
        """How many of the flags a check would leave out, because of a decision."""
        return sum(tally.hidden for tally in self.tallies.values())

    def groups(self, term: TermKey) -> list[list[Finding]]:
        """Group a term's flags by their wording: the commonest first, and the unknown last."""
        groups = defaultdict(list)
        for flag in self.tallies[term].flags:
            groups[stems(flag.instead or "", flag.languages.target)].append(flag)
        return sorted(groups.values(), key=lambda group: (not group[0].instead, -len(group)))

    def open_flags(self, after: Finding | None, step: int = 1) -> Iterator[Finding]:
        """Go once round the job, from the flag after one. With a `step` of -1, backwards."""
        terms = [t for t in self._order if self.tallies[t].open or (after and t == term_of(after))]
        start = terms.index(term_of(after)) if after else 0
        passed: list[Finding] = []
        for offset in range(len(terms)):
            flags = list(chain(*self.groups(terms[(start + step * offset) % len(terms)])))[::step]
            if after and after.number in (numbers := [flag.number for flag in flags]):
                place = numbers.index(after.number)
                passed, flags = flags[:place], flags[place + 1 :]
            yield from (flag for flag in flags if self._review.state(flag) == "open")
        yield from (flag for flag in passed if self._review.state(flag) == "open")
