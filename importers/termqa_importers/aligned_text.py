"""Jobs kept as two text files, with the same segment on the same line of each."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from pathlib import Path

from termqa_importers.errors import InputError
from termqa_importers.languages import base_language, language_tag
from termqa_importers.records import Document, Languages, Segment
from termqa_importers.text_files import read_lines

_SOURCES = ("source", "src")
_TARGETS = ("target", "tgt", "trg")
# job.fr, job.fr.txt, job_fr-CA.txt, fr.txt, job.source.txt
_SIDE = re.compile(
    r"(?P<job>|.*?[._ -])"
    rf"(?P<side>[a-z]{{2}}(?:[-_][a-z]{{2}})?|{'|'.join(_SOURCES + _TARGETS)})(?:\.txt)?",
    re.IGNORECASE,
)


def job_and_side(path: Path) -> tuple[Path, str]:
    """What two aligned files share in their names, and the language or side that parts them."""
    name = _SIDE.fullmatch(path.name)
    if not name:
        return path, ""
    side = name["side"].lower()
    return path.parent / name["job"], side if side in _SOURCES + _TARGETS else language_tag(side)


def read_aligned(first: Path, second: Path, in_order: bool, wanted: Languages) -> Document:
    """Of files that are `in_order` the first is the source, unless their names say otherwise."""
    sides = [job_and_side(path)[1] for path in (first, second)]
    if not in_order and not any(_is_reversed(a, b, wanted) for a, b in (sides, sides[::-1])):
        problem = f"either this or {second.name} could be the source"
        raise InputError(first, problem, "Say which with --source-lang")
    if _is_reversed(sides[0], sides[1], wanted):
        first, second = second, first
        sides.reverse()
    languages = Languages(*("" if side in _SOURCES + _TARGETS else side for side in sides))
    return Document(str(second), languages, partial(_segments, first, second))


def _is_reversed(first: str, second: str, wanted: Languages) -> bool:
    if first in _TARGETS or second in _SOURCES:
        return True
    source, target = base_language(wanted.source), base_language(wanted.target)
    first, second = base_language(first), base_language(second)
    return first != second and bool((first and first == target) or (second and second == source))


def _segments(source: Path, target: Path) -> Iterator[Segment]:
    for number, pair in enumerate(zip_longest(read_lines(source), read_lines(target)), 1):
        if None not in pair:
            yield Segment(str(number), pair[0].rstrip("\r\n"), pair[1].rstrip("\r\n"))
        elif (pair[0] or pair[1]).strip():
            longer, shorter = (source, target) if pair[0] else (target, source)
            raise InputError(
                longer,
                f"the text goes on after {shorter} has ended",
                "Give both files the same lines, with an empty one for each untranslated segment",
                f"line {number}",
            )
