"""A job's segments with their places, and the one way to find a segment again in its file."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa_importers.patches import RefusalError
from termqa_importers.records import Document, Languages, Segment, Selection

CHANGED = "the segment's text or place has changed in the file meanwhile"


class Passage(Struct, frozen=True):
    """A segment in its place. `file` is its name in findings, and `path` has its translation."""

    file: str
    segment: Segment
    previous: Segment | None
    next: Segment | None
    languages: Languages
    path: Path
    sheet: str
    # The options that it was read with.
    selection: Selection
    # How many segments its document has before it, and how many of those have its number.
    position: int
    nth: int

    @property
    def neighbours(self) -> tuple[str, str]:
        """The sources around it, which tell it from others with the same text."""
        return self.previous.source if self.previous else "", self.next.source if self.next else ""


def passages_of(document: Document, selection: Selection, checked: str = "") -> Iterator[Passage]:
    """`checked` is the target language of the job's check, which only a bank may have named."""
    if document.needs_target_language and checked:
        selection = replace(selection, languages=replace(selection.languages, target=checked))
    segments = (pair for pair in enumerate(document.segments()) if pair[1].is_for_translation)
    previous, numbers = None, Counter[str]()
    for (position, segment), (_, following) in pairwise(chain(segments, [(0, None)])):
        assert segment
        place = document.languages, document.path, document.sheet, selection, position
        yield Passage(document.name, segment, previous, following, *place, numbers[segment.id])
        numbers[segment.id] += 1
        previous = segment


class SegmentFinder:
    """Finds segments again in a document that may have changed since they were read."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        # By source, number and neighbours, where None stands for any.
        self._having: defaultdict[tuple[object, ...], dict[object, Passage]] = defaultdict(dict)
        for passage in passages:
            for number in (passage.segment.id, None):
                for neighbours in (passage.neighbours, None):
                    alike = self._having[passage.segment.source, number, neighbours]
                    alike[passage.segment.id, passage.nth] = passage

    def find(
        self,
        source: str,
        number: str,
        neighbours: tuple[str, str] | None,
        nth: int | None,
        targets: Collection[str] | None,
    ) -> Passage:
        """Find the one segment with this source, and with one of `targets` if any are given.

        Its number may have passed to a segment with the same text, so its neighbours decide.
        Among segments that share even those, it is the `nth` with the number.
        """
        having = self._having
        alike = having[source, number, neighbours]
        if (number, nth) in alike:
            alike = {nth: alike[number, nth]}
        alike = alike or having[source, None, neighbours]
        if not alike and len(having[source, None, None]) == 1:
            alike = having[source, number, None]
        fitting = (
            passage
            for passage in alike.values()
            if (targets is None or passage.segment.target in targets)
            and _plural_form(passage.segment.id) == _plural_form(number)
        )
        if len(found := list(islice(fitting, 2))) != 1:
            raise RefusalError("several segments could be the one meant" if found else CHANGED)
        return found[0]


def _plural_form(number: str) -> str:
    return number.partition("[")[2]
