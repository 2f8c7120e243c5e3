"""A masked text as a reader sees it: with one space between words, and each letter in one piece."""

import re
from functools import cached_property
from unicodedata import normalize

from termqa.words.markup import PADDING, TAG

# Soft hyphens, spaces of no width, and marks of direction.
_UNSEEN = f"\u00ad\u200b\u200e\u200f{PADDING}"
# What Unicode may write apart from its letter: accents, hamza, voicing, and the parts of Hangul.
_LOOSE = "\u0300-\u036f\u0653-\u0655\u3099\u309a\u1160-\u11ff"
_GAP = rf"(?:[\s{TAG}{_UNSEEN}]|\*\*)"
_SIGN = re.compile(rf"[{TAG}{_UNSEEN}{_LOOSE}*]|\s\s")
_UNTIDY = re.compile(rf"(?P<letter>\w[{_LOOSE}]+)|(?! (?!{_GAP})){_GAP}++")


class Tidied:
    def __init__(self, masked: str) -> None:
        self._masked = masked
        self.text = _UNTIDY.sub(_tidy, masked) if _SIGN.search(masked) else masked

    def in_original(self, span: tuple[int, int]) -> tuple[int, int]:
        """Where some of its characters are in the text that it was made from."""
        if len(self.text) == len(self._masked):
            return span
        return self._spans[span[0]][0], self._spans[span[1] - 1][1]

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        spans, end = list[tuple[int, int]](), 0
        for untidy in _UNTIDY.finditer(self._masked):
            spans += ((place, place + 1) for place in range(end, untidy.start()))
            spans += [untidy.span()] * len(_tidy(untidy))
            end = untidy.end()
        return spans + [(place, place + 1) for place in range(end, len(self._masked))]


def _tidy(untidy: re.Match[str]) -> str:
    if untidy["letter"]:
        return normalize("NFC", untidy[0])
    gap, (start, end) = untidy[0], untidy.span()
    before, after = untidy.string[start - 1 : start], untidy.string[end : end + 1]
    spaces = [mark for mark in gap if mark.isspace()]
    # One space may join two figures into one, and the 2 of m<sup>2</sup> is told by its tag.
    if after.isdigit() and (before.isdigit() or (after in "23" and before == "m" and not spaces)):
        return gap
    return "\n" if "\n" in spaces else spaces[0] if spaces else TAG if gap.strip(_UNSEEN) else ""
