"""Where places in a text lie after an edit, so that comments and formatting keep their words."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from termqa_importers.markup import CAT_TAG

_TOKEN = re.compile(rf"{CAT_TAG.pattern}|\d+|[^\W\d]+|\S")
# Past this many tokens, only the rarer ones guide the alignment, or it would take too long.
_MOST_TO_COMPARE_ALL = 2000


class Offsets:
    def __init__(self, old: str, new: str) -> None:
        was, now = (list(_TOKEN.finditer(text)) for text in (old, new))
        words = [token[0] for token in was], [token[0] for token in now]
        matcher = SequenceMatcher(None, *words, autojunk=len(now) > _MOST_TO_COMPARE_ALL)
        # Places in the old text, each with one in the new. Between two, text is kept or replaced.
        points = [(0, 0)]
        for tag, i, end_i, j, end_j in matcher.get_opcodes():
            # Words that replace as many others go one for one.
            if tag == "equal" or end_i - i == end_j - j:
                for one, other in zip(was[i:end_i], now[j:end_j], strict=True):
                    points += _around_spaces(old, new, points[-1], (one.start(), other.start()))
                    points.append((one.end(), other.end()))
        points += _around_spaces(old, new, points[-1], (len(old), len(new)))
        self._old, self._new = ([point[side] for point in points] for side in (0, 1))

    def place(self, old: int, after_new_words: bool) -> int:
        """Map an old offset to the new text, before or after any words that were put in there."""
        first, last = bisect_left(self._old, old), bisect_right(self._old, old) - 1
        if first <= last:
            return self._new[last if after_new_words else first]
        return min(self._new[last] + old - self._old[last], self._new[first])


def _around_spaces(
    old: str, new: str, start: tuple[int, int], end: tuple[int, int]
) -> list[tuple[int, int]]:
    """The points up to the end of a gap, which keeps the spaces at its edges if it can."""
    was, now = old[start[0] : end[0]], new[start[1] : end[1]]
    trail = int(was[-1:].isspace() and now[-1:].isspace())
    lead = int(min(len(was), len(now)) > trail and was[0].isspace() and now[0].isspace())
    return [(start[0] + lead, start[1] + lead), (end[0] - trail, end[1] - trail), end]


def split_like(parts: Sequence[str], closed: Sequence[bool], new: str) -> list[str]:
    """Cut the new text where the old one was cut, with a last part for what is left.

    New words join the part before them, unless that is `closed`, as a superscript or a link is.
    """
    offsets = Offsets("".join(parts), new)
    joins = [not this or following for this, following in pairwise([*closed, False])]
    ends = map(offsets.place, accumulate(map(len, parts)), joins)
    return [new[start:end] for start, end in pairwise(accumulate([0, *ends, len(new)], max))]
