"""Where one line of a list parts its term from the translation."""

import re

from msgspec import Struct

from termqa_importers.banks.synonyms import outside_brackets

_BULLET = re.compile(
    r"\s*(?:[•◦▪■●○‣·*\uf0b7\uf0a7]\s*|[-–—]\s+|o\t|(?:\d{1,4}|[a-z])[.)]\s+(?=.*\S\s*\t|\D))?"
)
# No sentence has these, so a line with one is an entry.
_SURE = {
    "tab": re.compile(r"\t"),
    "arrow": re.compile(r"[→⇒⟶➔➜➝➞⇨↔⇔]|<?[-=]{1,2}>|\s=\s"),
    "leader": re.compile(r"\.{4,}|…{2,}"),
}
_LIKELY = {
    "dash": re.compile(r"\s--?\s|\s–|–\s|—"),
    "angle": re.compile(r"\s>\s"),
    "colon": re.compile(r":\s|："),
}
# Only in a plain text file, where nothing else can show it: spaces, or another script.
_LAST_RESORT = {
    "spaces": re.compile(r"\s{2,}"),
    "script": re.compile(r"(?<=[!-~\u00c0-\u024f]) (?=[\u0370-\u1cff\u2e80-\ud7ff])"),
}
_TRIM = " \xa0\u202f\t,:–—-=→"


class Line(Struct, frozen=True):
    """`bold_edge` is where the bold type that starts a line ends, or that which ends it starts."""

    number: int
    text: str
    bold_edge: int = 0
    is_heading: bool = False


class Split(Struct, frozen=True):
    """`shape` is the same for lines that look alike."""

    cells: list[str]
    shape: str
    is_sure: bool = False


def splits(line: Line, is_plain: bool) -> list[Split]:
    """The ways to part a line, the likeliest first."""
    bullet = _BULLET.match(line.text)
    start = bullet.end() if bullet else 0
    text, edge = line.text[start:].rstrip(), line.bold_edge - start
    outside = outside_brackets(text)
    for shape, separator in _SURE.items():
        if len(cells := _cells(text, text if shape == "tab" else outside, separator)) > 1:
            return [Split(cells, shape, is_sure=True)]
    found = [
        (place.start(), Split(cells, "bold" if edge > 0 else shape))
        for shape, separator in _LIKELY.items()
        if (place := separator.search(outside))
        and len(cells := _cells(text, outside, separator, 2 if shape == "dash" else 1)) > 1
    ]
    found.sort(key=lambda pair: pair[0])
    if edge > 0:
        # A bracket after the bold words still belongs to the term.
        at_edge = [
            s for place, s in found if not outside[edge:place].strip("_ ") and edge < place + 4
        ]
        cells = [text[:edge].rstrip(_TRIM), text[edge:].lstrip(_TRIM)]
        is_between_words = not text[edge - 1 : edge + 1].isalpha()
        return at_edge[:1] or ([Split(cells, "bold")] if all(cells) and is_between_words else [])
    if is_plain and not found:
        for shape, separator in _LAST_RESORT.items():
            if len(cells := _cells(text, outside, separator, 1)) > 1:
                return [Split(cells, shape, is_sure=True)]
    return [split for _, split in found]


def _cells(text: str, outside: str, separator: re.Pattern[str], most: int = 10) -> list[str]:
    cells: list[str] = []
    start = 0
    for found in separator.finditer(outside):
        if len(cells) == most:
            break
        cells += filter(None, [text[start : found.start()].strip()])
        start = found.end()
    return [*cells, *filter(None, [text[start:].strip()])]
