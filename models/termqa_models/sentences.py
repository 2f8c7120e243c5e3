"""Cuts a segment into pieces that a model translates whole. Of two sentences, it may drop one."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from termqa_models.tasks import Span

# After an initial or a short title, such as Mr, a full stop marks an abbreviation.
_SENTENCE_END = re.compile(
    r"""(?: (?: [^\W\d_]{4} | (?<![\w.])[a-zà-ÿ]{1,3} | [A-Z]{2} | [\d)\]"”»%] ) \. | [!?] )
        ["”»)]? (?:[ ]?\[\d+\](?=[ ]))* [ ]+ (?= ["“„«(]? [ ]? [A-ZÀ-ÞА-Я] | \[\d+\] )
      | [。！？] | [\n\r\t\u2028\u2029]\s*""",
    re.VERBOSE,
)
_WEAKER_ENDS = [
    re.compile(pattern) for pattern in (r"[.!?]\s+", r"[;:；]\s*", r",\s+|[，、]", r"\s+")
]


def sentences(text: str, whole: Sequence[Span], is_long: Callable[[str], bool]) -> list[Span]:
    """Spans that cover the text. None starts inside a span that must stay `whole`."""

    def cuts(pattern: re.Pattern[str], start: int, end: int) -> list[int]:
        found = (match.end() for match in pattern.finditer(text, start, end))
        return [cut for cut in found if cut < end and not any(a < cut < b for a, b in whole)]

    def short(start: int, end: int) -> list[Span]:
        if is_long(text[start:end]):
            for pattern in _WEAKER_ENDS:
                if found := cuts(pattern, start, end):
                    cut = min(found, key=lambda cut: abs(2 * cut - start - end))
                    return short(start, cut) + short(cut, end)
        return [(start, end)]

    places = [0, *cuts(_SENTENCE_END, 0, len(text)), len(text)]
    return [span for start, end in pairwise(places) for span in short(start, end)]
