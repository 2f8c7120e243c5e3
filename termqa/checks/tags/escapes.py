"""Compares the line breaks and tabs that a program's text writes out, as \\n and \\t."""

import re
from collections.abc import Iterator

from termqa.checks.tags.pieces import Piece, broken_copy, fault
from termqa.findings import Finding, Severity
from termqa.words.markup import mask

ESCAPE_SIGNS = (r"\\[nt]",)

_NAMES = {r"\n": "line break", r"\t": "tab"}


def escape_faults(source: str, target: str) -> Iterator[Finding]:
    for escape, name in _NAMES.items():
        wanted, given = _written_in(source, escape), _written_in(target, escape)
        if len(wanted) == len(given):
            continue
        if len(wanted) > len(given) and (copy := _mistyped(wanted[0], source, target)):
            reason = f"the {name} {escape} is broken: it is typed as “{copy}”"
            yield fault("placeholder", reason, wanted[0], copy)
            continue
        # Lines are often broken anew, to fit the translation.
        severity: Severity = "note" if given else "warning"
        reason = f"the translation lacks the {name} {escape}"
        if given:
            reason = f"the translation has {len(given)} of {escape}, and the source {len(wanted)}"
        original, copy = (side[-1] if side else None for side in (wanted, given))
        yield fault("placeholder", reason, original, copy, severity)


def _written_in(text: str, escape: str) -> list[Piece]:
    """Leave out those that are part of a path or of code, which are not masked as spaces."""
    places = (found.span() for found in re.finditer(rf"(?<!\\){re.escape(escape)}", text))
    masked = mask(text)
    return [Piece(escape, span, escape) for span in places if masked[span[0]] == " "]


def _mistyped(piece: Piece, source: str, target: str) -> Piece | None:
    """Find it typed with a space, or with the other slash."""
    slashed = re.compile(rf"/{piece.text[1]}(?![a-z])")
    if (found := slashed.search(target)) and not slashed.search(source):
        return Piece(found[0], found.span(), "")
    return broken_copy(piece, target)
