"""Sorts a document's segments into those to check, in batches, and those to count."""

from collections.abc import Iterator

from msgspec import Struct

from termqa_importers.errors import InputError
from termqa_importers.records import Document, Segment

LONGEST_SEGMENT = 100_000
BATCH_CHARACTERS = 250_000


class Skip(Struct, frozen=True):
    """The segments that the user leaves out."""

    locked: bool = False
    confirmed: bool = False

    def leaves_out(self, segment: Segment) -> bool:
        return (self.locked and segment.locked) or (self.confirmed and segment.confirmed)


class Tally(Struct):
    segments: int = 0
    untranslated: int = 0
    left_out: int = 0
    locked: int = 0
    not_translatable: int = 0
    # Where each segment that went into a batch stands in its document.
    positions: list[int] = []
    # The segments with no translation that were not left out, by their positions.
    empties: list[tuple[int, Segment]] = []
    # Likewise those with an error value for a side, and translations with no source.
    faulty: list[tuple[int, Segment]] = []


def batches(document: Document, skip: Skip, tally: Tally) -> Iterator[list[Segment]]:
    batch, size = [], 0
    for position, segment in enumerate(document.segments()):
        if not _is_to_check(position, segment, skip, tally):
            continue
        batch.append(segment)
        tally.positions.append(position)
        size += refuse_too_long(segment, document)
        if size > BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def refuse_too_long(segment: Segment, document: Document) -> int:
    """Refuse a segment past the limit, and otherwise return the length of both its sides."""
    if (length := len(segment.source) + len(segment.target)) > LONGEST_SEGMENT:
        problem = f"more than {LONGEST_SEGMENT:,} characters"
        cure = "Split it into sentences or paragraphs"
        raise InputError(document.name, problem, cure, f"segment {segment.id}")
    return length


def _is_to_check(position: int, segment: Segment, skip: Skip, tally: Tally) -> bool:
    """Count a segment, unless it is a further plural form, and say whether to check it."""
    count = not segment.is_extra
    if segment.fault:
        tally.segments += 1
        tally.left_out += skip.leaves_out(segment)
        tally.faulty += [] if skip.leaves_out(segment) else [(position, segment)]
        return False
    if not segment.source or segment.source.isspace():
        if segment.target.strip() and not skip.leaves_out(segment):
            tally.faulty.append((position, segment))
        tally.not_translatable += not segment.translatable
        return False
    if not segment.translatable:
        tally.not_translatable += count
        return False
    tally.segments += count
    tally.locked += segment.locked
    if not segment.target or segment.target.isspace():
        tally.untranslated += count
        if not skip.leaves_out(segment):
            tally.empties.append((position, segment))
        return False
    if skip.leaves_out(segment):
        tally.left_out += count
        return False
    return True
