"""Checks a message as its users read it: each ICU or Fluent branch by itself, with its slots."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from termqa.checks.sides import Side
from termqa.checks.terms.comparison import Comparison
from termqa.checks.terms.copies import shortfalls_beside_copies
from termqa.checks.terms.rules import Rules
from termqa.findings import Finding, gravity
from termqa.matching.occurrences import Occurrence
from termqa.words.markup import TAG
from termqa.words.messages import message_of
from termqa.words.slots import abbreviation_in_slots, is_in_a_slot, with_slots_as_text

# Each reading is as long as its message. Past this many characters in all, the message is
# compared as a whole, so that time stays linear.
_MOST_CHARACTERS = 500_000
_MOST_NAMED = 5


class Reading(Struct, frozen=True):
    """Both sides as a user sees them in one case. Filler hides the rest, so offsets stay true."""

    name: str
    source: str
    target: str


def readings_of(source: str, target: str) -> list[Reading]:
    """Pair each branch of a translation with the source's for that case. Plain text has none."""
    texts = with_slots_as_text(source, target)
    original, translation = map(message_of, texts)
    innermost = translation.innermost_branches()
    is_too_long = len(innermost) * (len(source) + len(target)) > _MOST_CHARACTERS
    if not (original.choices or translation.choices) or not target.strip() or is_too_long:
        return [] if texts == (source, target) else [Reading("", *texts)]
    names: dict[tuple[str, str], str] = {}
    for path in [branch.path() for branch in innermost] or [[]]:
        taken = translation.taken({b.choice.argument: b.key for b in path}, path)
        keys = {branch.choice.argument: branch.key for branch in [*taken, *path]}
        texts = original.showing(original.taken(keys, []), TAG), translation.showing(taken, TAG)
        names.setdefault(texts, " › ".join(branch.key for branch in path))
    return [Reading(name, *texts) for texts, name in names.items()]


class MessageComparison(Comparison):
    """A whole message, whose findings are those of its named `readings`, each once."""

    def __init__(
        self,
        source: Side,
        target: Side,
        rules: Rules,
        row: int,
        readings: list[tuple[str, Comparison]],
    ) -> None:
        super().__init__(source, target, rules, row)
        self._readings = readings
        parts = [comparison for _, comparison in readings]
        # A term may start before a choice and end in a branch, where only a reading has it.
        self.wanted = _merged([self.wanted, *(part.wanted for part in parts)])
        self.asked = _merged([self.asked, *(part.asked for part in parts)])
        self.rendered = _merged([self.rendered, *(part.rendered for part in parts)])
        self.bans = _distinct(ban for part in parts for ban in part.bans)

    def shortfalls(self) -> dict[int, Finding]:
        """Give each term's worst shortfall, which names its branches unless all have it."""
        by_term: defaultdict[int, list[tuple[str, Finding]]] = defaultdict(list)
        unmet: defaultdict[int, set[Occurrence]] = defaultdict(set)
        for name, part in self._readings:
            for term, finding in shortfalls_beside_copies(part).items():
                hidden = (filler.span() for filler in re.finditer(f"{TAG}+", part.target.text))
                finding = replace(finding, taken_spans=(*finding.taken_spans, *hidden))
                by_term[term].append((name, self._unless_abbreviated(finding)))
                asked = part.asked[term]
                unmet[term].update(asked[min(part.present[term], len(asked) - 1) :])
        self.waived = _distinct(f for _, part in self._readings for f in part.waived)
        self.present = {term: len(self.asked[term]) - len(unmet[term]) for term in unmet}
        return {term: self._worst(found) for term, found in by_term.items()}

    def _unless_abbreviated(self, finding: Finding) -> Finding:
        place = finding.source_span[0] if finding.source_span else 0
        if finding.kind in ("missing", "near-miss") and is_in_a_slot(place, self.source.text):
            for term in finding.expected:
                if slot := abbreviation_in_slots(term, self.target.text):
                    reason = f"{slot} has an abbreviation of “{term}”"
                    return replace(finding, kind="variant", severity="note", reason=reason)
        return finding

    def _worst(self, found: list[tuple[str, Finding]]) -> Finding:
        # A forbidden term has a finding of its own, so it must not hide another branch's fault.
        worst = min((f for _, f in found), key=lambda f: (f.kind == "forbidden", gravity(f)))
        names = [f"“{name}”" for name, finding in found if finding.reason == worst.reason]
        reason = worst.reason.replace(TAG, "")
        if len(names) < len(self._readings):
            listed = ", ".join(names[:_MOST_NAMED]) + (", …" if names[_MOST_NAMED:] else "")
            reason += f", in the {'branches' if names[1:] else 'branch'} {listed}"
        return replace(worst, reason=reason)


def _merged(parts: list[dict[int, list[Occurrence]]]) -> dict[int, list[Occurrence]]:
    """Each term's occurrences in order, one for each place where any starts."""
    by_start: defaultdict[int, dict[int, Occurrence]] = defaultdict(dict)
    for part in parts:
        for term, occurrences in part.items():
            by_start[term] |= {o.start: o for o in occurrences if o.start not in by_start[term]}
    return {term: [found[start] for start in sorted(found)] for term, found in by_start.items()}


def _distinct(findings: Iterable[Finding]) -> list[Finding]:
    distinct = {(f.term, f.kind, f.target_span, f.decision): f for f in findings}
    return [replace(f, reason=f.reason.replace(TAG, "")) for f in distinct.values()]
