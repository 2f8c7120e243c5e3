"""A suggestion as the words that it takes out of a translation and puts into it."""

import re
from collections.abc import Iterator
from typing import Literal

from rapidfuzz.distance import Indel

from termqa.findings import Span
from termqa.words.tokens import UNSPACED_CHARACTER
from termqa_importers.markup import CAT_TAG

Change = Literal["same", "out", "in"]

# A tag, a word or a mark, with the spaces after it.
_PIECE = re.compile(
    rf"(?:{CAT_TAG.pattern}|{UNSPACED_CHARACTER}|(?:(?!{UNSPACED_CHARACTER})\w)+|\S|^(?=\s))\s*"
)
# As wdiff marks them, so that no colour is needed.
MARKS: dict[Change, tuple[str, str]] = {"same": ("", ""), "out": ("[-", "-]"), "in": ("{+", "+}")}


def differences(old: str, new: str) -> Iterator[tuple[Change, str]]:
    before, after = _PIECE.findall(old), _PIECE.findall(new)
    removed = added = ""
    for code in Indel.opcodes([*map(str.strip, before)], [*map(str.strip, after)]):
        new = "".join(after[code.dest_start : code.dest_end])
        if code.tag == "equal":
            yield from _changes(removed, added)
            yield "same", new
            removed = added = ""
        else:
            removed += "".join(before[code.src_start : code.src_end])
            added += new
    yield from _changes(removed, added)


def _changes(removed: str, added: str) -> Iterator[tuple[Change, str]]:
    last = added or removed
    changes: list[tuple[Change, str]] = [("out", removed.rstrip()), ("in", added.rstrip())]
    changes.append(("same", last[len(last.rstrip()) :]))
    return (change for change in changes if change[1])


def changed_spans(old: str, new: str) -> tuple[Span, ...]:
    """Find the words of a text that an `old` one lacks."""
    spans, done = [], 0
    for change, words in differences(old, new):
        if change != "out" and (start := new.find(words, done)) >= 0:
            done = start + len(words)
            spans += [(start, done)] if change == "in" else []
    return tuple(spans)


def marked(old: str, new: str) -> str:
    return "".join(text.join(MARKS[change]) for change, text in differences(old, new))
