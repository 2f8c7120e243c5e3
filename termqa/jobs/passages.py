"""The segments of a job, each with its place and its neighbours."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path

from msgspec import Struct

from termqa_importers.jobs.listing import Part, read_part
from termqa_importers.records import Document, Languages, Segment, Selection


class Passage(Struct, frozen=True):
    """`file` is the name that a finding has too, and `path` the file that has the translation."""

    file: str
    segment: Segment
    previous: Segment | None
    next: Segment | None
    languages: Languages
    path: Path
    sheet: str
    # The options that it was read with.
    selection: Selection

    @property
    def neighbours(self) -> tuple[str, str]:
        """The sources around it, which tell it from others with the same text."""
        return self.previous.source if self.previous else "", self.next.source if self.next else ""


def passages(parts: Iterable[Part], selection: Selection) -> Iterator[Passage]:
    for part in parts:
        for document in read_part(part, selection):
            yield from passages_of(document, selection)


def passages_of(document: Document, selection: Selection) -> Iterator[Passage]:
    segments = (s for s in document.segments() if s.is_for_translation)
    previous = None
    for segment, following in pairwise(chain(segments, [None])):
        assert segment
        yield Passage(
            document.name,
            segment,
            previous,
            following,
            document.languages,
            document.path,
            document.sheet,
            selection,
        )
        previous = segment
