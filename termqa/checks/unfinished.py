"""Segments that lack a side, and files that nobody has translated yet."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from termqa.checks.batch import Checked
from termqa.findings import Finding, flag
from termqa.messages import count
from termqa_importers.records import Segment

# Fewer are soon listed one by one, unless they are all that a file has.
_FEWEST_TO_FOLD = 10

# Segments that no batch has, each with its position in its document.
Unchecked = Sequence[tuple[int, Segment]]


def empty(segment: Segment) -> Finding:
    """The finding for a segment with no translation. One that is locked is meant to stay so."""
    if segment.locked:
        found = flag("empty", "the segment is locked, and has no translation", severity="note")
    else:
        found = flag("empty", "there is no translation")
    return replace(found, term="empty")


def unpaired(document: Checked, faulty: Unchecked) -> list[Finding]:
    """Flag the rows that no check can read: with no source, or an error value for a text."""

    def finding_of(segment: Segment) -> Finding:
        if segment.fault:
            return replace(flag("error-value", segment.fault), term="cell")
        return replace(flag("no-source", "there is no source to check it against"), term="source")

    return _placed(document, faulty, finding_of)


def _placed(
    document: Checked, segments: Unchecked, finding_of: Callable[[Segment], Finding]
) -> list[Finding]:
    return [
        finding_of(s).in_segment(s, document.name, document.languages, document.number, position)
        for position, s in segments
    ]


def with_empty(findings: list[Finding], document: Checked, empties: Unchecked) -> list[Finding]:
    """Add a finding for each empty segment, or one for all if the document is not translated."""
    found = [*findings, *_placed(document, empties, empty)]
    waiting = [f for f in found if f.kind in ("empty", "copied") and f.is_alarm]
    blanks = sum(not segment.locked for _, segment in empties)
    total = blanks + len(document.segments)
    if len(waiting) < _FEWEST_TO_FOLD and not 1 < blanks == total:
        return found
    copies = sum(segment.source == segment.target for segment in document.segments)
    if 2 * (blanks + copies) <= total:
        return found
    states = {"empty": blanks, "a copy of the source": copies}
    parts = " and ".join(f"{number:,} {state}" for state, number in states.items() if number)
    first = replace(
        min(waiting, key=lambda finding: finding.position),
        kind="not-started",
        severity="error",
        term="not translated",
        reason=f"the file is not translated yet: it has {count(total, 'segment')}, {parts}",
        target_span=None,
        found=None,
    )
    return [
        first,
        *(f for f in found if f.kind != "empty" and (f.source != f.target or not f.source)),
    ]
