"""Where terms were found: as arrays for a whole batch, and as records for one text."""

from functools import cached_property

import numpy as np
from msgspec import Struct

from termqa.matching.ranges import Numbers


class Occurrence(Struct, frozen=True, gc=False):
    """A term, by its number, in `text[start:end]`. `parted` if its particle stands further on."""

    term: int
    start: int
    end: int
    fit: int
    parted: bool = False

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


class Occurrences:
    """A batch's occurrences by text and place, the longer and then the closer ones first."""

    def __init__(self, columns: Numbers, texts: int) -> None:
        text, term, start, end, fit, _ = columns
        place = (text * (end.max(initial=0) + 1) + start) * (end.max(initial=0) + 1) - end
        # A term can be found in one place by two of its patterns. The closer fit stays.
        order = np.lexsort((fit, term, place))
        is_new = (np.diff(place[order], prepend=1) != 0) | (np.diff(term[order], prepend=-1) != 0)
        order = order[is_new]
        columns = columns[:, order[np.lexsort((fit[order], place[order]))]]
        self.text, self.term, self.start, self.end, self.fit, self.parted = columns
        self._columns = columns
        self._texts = texts

    def __getitem__(self, text: int) -> list[Occurrence]:
        return self._records[self._firsts[text] : self._firsts[text + 1]]

    def terms_in(self, text: int) -> set[int]:
        return {occurrence.term for occurrence in self[text]}

    @cached_property
    def _records(self) -> list[Occurrence]:
        return list(map(Occurrence, *self._columns[1:].tolist()))

    @cached_property
    def _firsts(self) -> list[int]:
        return list(self.text.searchsorted(np.arange(self._texts + 1)).tolist())
