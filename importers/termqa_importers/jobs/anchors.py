"""Where places in a text lie after an edit, so that comments and formatting keep their words."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from termqa_importers.jobs.tag_rules import CAT_TAG

_TOKEN = re.compile(rf"{CAT_TAG.pattern}|\w+|.", re.DOTALL)


def moved(places: Sequence[int], old: str, new: str) -> list[int]:
    """New words go to what came before them, or to where the words that they replace began."""
    from rapidfuzz.distance import Levenshtein

    tokens = _TOKEN.findall(old), _TOKEN.findall(new)
    was, now = ([0, *accumulate(map(len, side))] for side in tokens)
    blocks = [block for block in Levenshtein.opcodes(*tokens) if block.tag != "insert"]
    starts = [was[block.src_start] for block in blocks]

    def move(place: int) -> int:
        if place >= len(old):
            return len(new)
        block = blocks[bisect_right(starts, place) - 1]
        inside = place - was[block.src_start]
        if block.tag == "equal" or not inside:
            return now[block.dest_start] + inside
        # Words that replace as many others go one for one.
        token = bisect_right(was, place - 1) - block.src_start
        return now[min(block.dest_start + token, block.dest_end)]

    return list(map(move, places))


def shared_out(parts: Sequence[str], new: str) -> list[str]:
    """The new text, cut where the old one was."""
    cuts = moved(list(accumulate(map(len, parts)))[:-1], "".join(parts), new)
    return [new[start:end] for start, end in pairwise([0, *cuts, len(new)])]
