"""The terms and flags that a filter lets through, in an order that stays put during the work."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from itertools import chain

from msgspec import Struct

from termqa.analysis.groups import groups_of, wording_of
from termqa.findings import HIDING, KINDS, SEVERITIES, Finding, Severity
from termqa.review.state import Review, TermKey
from termqa.words.markup import without_tags

# What a group's flags share: whether they are alarms, whether they have words, and which.
_Key = tuple[bool, bool, str]
# Two names for one button mislead, and two wordings of a sentence seldom do.
_LABELS, _SENTENCES = "labels and headings", "sentences"
# The most words of a label.
_LABEL = 4


class Filter(Struct, frozen=True):
    """What is hidden. The `ages` are "new", since the last review, and "old"."""

    severities: frozenset[str] = frozenset({"note"})
    states: frozenset[str] = frozenset()
    checks: frozenset[str] = frozenset()
    kinds: frozenset[str] = frozenset()
    files: frozenset[str] = frozenset()
    ages: frozenset[str] = frozenset()


class Tally(Struct, frozen=True):
    """A term's `flags` that are shown. `total` also counts those that only their state hides."""

    flags: list[Finding]
    open: int
    hidden: int
    total: int
    severity: Severity


class Group(Struct, eq=False):
    """Flags that one decision would settle, as they have one wording for a term, or one subject.

    `is_usual` if the job nearly always has that wording, so that the bank may be out of date.
    """

    name: str
    flags: list[Finding]
    open: int
    is_usual: bool = False


class Listing:
    """`new` has the numbers of the flags that the last review did not show."""

    def __init__(self, review: Review, chosen: Filter, new: Container[int] = ()) -> None:
        self._review, self.filter, self._new = review, chosen, new
        self._groups: dict[TermKey, list[Group]] = {}
        # A flag stays in its first group, whatever an edit makes of it.
        self._keys: dict[int, _Key] = {}
        self._names: dict[tuple[TermKey, _Key], tuple[str, bool]] = {}
        self.tallies = {term: self._tally(term) for term in review.terms}
        review.touched.clear()
        self._order = sorted(self.tallies, key=self._rank)
        self.terms = [term for term in self._order if self.tallies[term].flags]

    def _rank(self, term: TermKey) -> tuple[bool, int, int]:
        tally = self.tallies[term]
        return not tally.open, SEVERITIES.index(tally.severity), -tally.total

    def update(self) -> None:
        touched, self._review.touched = self._review.touched, set()
        if touched:
            self._order += [term for term in touched if term not in self.tallies]
            self.tallies |= {term: self._tally(term) for term in touched}
            self._groups = {term: g for term, g in self._groups.items() if term not in touched}
            self.terms = [term for term in self._order if self.tallies[term].flags]

    def _passing(self, term: TermKey) -> list[Finding]:
        return [*filter(self.passes, map(self._review.flags.__getitem__, self._review.terms[term]))]

    def _tally(self, term: TermKey) -> Tally:
        flags = self._passing(term)
        states = list(map(self._review.state, flags))
        counts, hiding = Counter(states), self.filter.states
        shown = [f for f, state in zip(flags, states, strict=True) if state not in hiding]
        worst = min({flag.severity for flag in flags}, key=SEVERITIES.index, default=SEVERITIES[-1])
        return Tally(shown, counts["open"], sum(counts[s] for s in HIDING), len(flags), worst)

    def passes(self, f: Finding) -> bool:
        """Whether the filter lets a flag through, whatever its state."""
        chosen = self.filter
        return not (
            f.severity in chosen.severities
            or f.check in chosen.checks
            or f.kind in chosen.kinds
            or f.file in chosen.files
            or (chosen.ages and ("new" if f.number in self._new else "old") in chosen.ages)
        )

    @property
    def progress(self) -> tuple[int, int]:
        """The flags that are cleared, and all."""
        total = sum(tally.total for tally in self.tallies.values())
        return total - sum(tally.open for tally in self.tallies.values()), total

    @property
    def hidden(self) -> int:
        """How many of the flags a check would leave out, because of a decision."""
        return sum(tally.hidden for tally in self.tallies.values())

    def groups(self, term: TermKey) -> list[Group]:
        """Group a term's flags: the commonest wording first, then the rare, then the unknown."""
        if term not in self._groups:
            alike, states = defaultdict(list), self.filter.states
            for flag in self._passing(term):
                alike[self._key(flag)].append(flag)
            rare = [key for key, flags in alike.items() if key[1] and len(flags) == 1]
            for key in rare if len(rare) > 1 else ():
                alike[key[0], True, ""] += alike.pop(key)
            self._groups[term] = []
            for key in sorted(alike, key=lambda key: (*_rank(key), -len(alike[key]))):
                if shown := [f for f in alike[key] if self._review.state(f) not in states]:
                    name, is_usual = self._name(term, key, alike[key], len(alike) == 1)
                    left = list(map(self._review.state, shown)).count("open")
                    self._groups[term].append(Group(name, shown, left, is_usual))
        return self._groups[term]

    def group_of(self, flag: Finding) -> Group | None:
        groups = self.groups(self._review.term_of(flag))
        return next((g for g in groups if any(f.number == flag.number for f in g.flags)), None)

    def _key(self, flag: Finding) -> _Key:
        if not (key := self._keys.get(flag.number)):
            subject = _subject(flag)
            shared = wording_of(flag) if flag.check == "terms" else subject
            if flag.check == "consistency":
                shared = _LABELS if len(without_tags(flag.source).split()) <= _LABEL else _SENTENCES
            key = self._keys[flag.number] = flag.is_alarm, bool(subject), shared
        return key

    def _name(
        self, term: TermKey, key: _Key, flags: list[Finding], is_only: bool
    ) -> tuple[str, bool]:
        first, (_, has_words, shared) = flags[0], key
        meaning = KINDS[first.kind].meaning
        if not has_words:
            names = {"missing": "nothing in its place", _LABELS: _LABELS, _SENTENCES: _SENTENCES}
            return names.get(shared, meaning), False
        if first.check != "terms":
            return f"“{shared}”" if shared else meaning if is_only else "others", False
        if not shared:
            return "various wordings" if is_only else "other wordings", False
        if (term, key) not in self._names:
            groups = groups_of(flags, self._review.job.result.instances)
            main = max(groups, key=lambda group: len(group.findings))
            self._names[term, key] = f"“{main.wording}”", main.is_usual
        return self._names[term, key]

    def open_flags(self, after: Finding | None, step: int = 1) -> Iterator[Finding]:
        """Go once round the job, from the flag after one. With a `step` of -1, backwards."""
        own = after and self._review.term_of(after)
        terms = [term for term in self._order if self.tallies[term].open or term == own]
        start = terms.index(own) if own in terms else 0
        passed: list[Finding] = []
        for offset in range(len(terms)):
            groups = self.groups(terms[(start + step * offset) % len(terms)])
            flags = list(chain(*(group.flags for group in groups)))[::step]
            if after and after.number in (numbers := [flag.number for flag in flags]):
                place = numbers.index(after.number)
                passed, flags = flags[:place], flags[place + 1 :]
            yield from (flag for flag in flags if self._review.state(flag) == "open")
        yield from (flag for flag in passed if self._review.state(flag) == "open")


def _rank(key: _Key) -> tuple[bool, ...]:
    is_alarm, has_words, shared = key
    return not is_alarm, not has_words, shared in ("", _SENTENCES)


def _subject(flag: Finding) -> str:
    """The words by which a flag may be like others of its term or kind."""
    by_check = {
        "terms": flag.instead,
        "checklist": flag.found,
        "untranslated": "",
        "consistency": "",
    }
    return by_check.get(flag.check, flag.term) or ""
