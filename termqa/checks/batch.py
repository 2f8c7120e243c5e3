"""The segments of a batch, with all that the two matchers found in them."""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec import Struct

from termqa.checks.sides import Side
from termqa.checks.terms.comparison import Comparison
from termqa.checks.terms.rules import Rule, Rules
from termqa.checks.terms.triage import Triage
from termqa.matching.matcher import Matcher
from termqa.matching.occurrences import Occurrences


class Texts(Struct, frozen=True):
    """One side of a batch."""

    texts: Sequence[str]
    matcher: Matcher
    found: Occurrences


class Pairs(Struct, frozen=True):
    """With no `triage`, each segment has rules of its own."""

    sources: Texts
    targets: Texts
    rules_of: Callable[[int], Rules]
    triage: Triage | None

    def doubtful(self, common: Collection[int] | None) -> dict[int, bool]:
        """As `Triage.doubtful`."""
        if not self.triage:
            return dict.fromkeys(range(len(self.sources.texts)), True)
        targets = self.targets
        return self.triage.doubtful(self.sources.found, targets.found, targets.texts, common)

    def sides(self, row: int) -> tuple[Side, Side, Rules]:
        rules = self.rules_of(row)
        sources, targets = self.sources.found[row], self.targets.found[row]
        if not self.triage:
            sources = [o for o in sources if o.term in rules.by_source]
            targets = [o for o in targets if o.term in rules.allowing]
        return (
            Side(self.sources.texts[row], self.sources.matcher, sources),
            Side(self.targets.texts[row], self.targets.matcher, targets),
            rules,
        )

    def comparisons(self) -> Iterator[tuple[int, Comparison]]:
        """Those of the segments whose terms do not plainly balance."""
        return ((row, Comparison(*self.sides(row))) for row in self.doubtful(None))

    def neighbours_with(self, row: int, rule: Rule) -> list[int]:
        """The rows beside one that have a term's translation, but not its source."""
        return [
            other
            for other in (row - 1, row + 1)
            if 0 <= other < len(self.sources.texts)
            and not self.targets.found.terms_in(other).isdisjoint(rule.allowed)
            and rule.source not in self.sources.found.terms_in(other)
        ]
