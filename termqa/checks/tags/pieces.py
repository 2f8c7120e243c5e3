"""Compares the pieces that a translation must carry over, such as tags and placeholders."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from termqa.findings import Finding, Severity, Span, flag

# A segment with more faults of one kind is plainly wrong, and each one costs a search.
MOST_FAULTS = 20
_LONGEST_SHOWN = 80
_TO_FULL_WIDTH = 0xFEE0


class Piece(Struct, frozen=True, gc=False):
    """Some markup as it is written. Two with one `key` mean the same."""

    text: str
    span: Span
    key: str

    def __str__(self) -> str:
        return self.text if len(self.text) <= _LONGEST_SHOWN else f"{self.text[:_LONGEST_SHOWN]}…"


def surplus(pieces: Sequence[Piece], others: Iterable[Piece]) -> list[Piece]:
    """The pieces that the other side has no match for. Of equal ones, those are the last."""
    unmatched = Counter(other.key for other in others)
    left = []
    for piece in pieces:
        unmatched[piece.key] -= 1
        if unmatched[piece.key] < 0:
            left.append(piece)
    return left


def broken_copy(piece: Piece, target: str) -> Piece | None:
    """Find a piece that was typed with spaces in it, or with full-width marks."""
    if len(piece.text) > _LONGEST_SHOWN:
        return None
    pattern = r"\s{0,2}".join(map(_either_width, "".join(piece.text.split())))
    copies = (found for found in re.finditer(pattern, target) if found[0] != piece.text)
    return next((Piece(found[0], found.span(), "") for found in copies), None)


def _either_width(character: str) -> str:
    wide = chr(ord(character) + _TO_FULL_WIDTH) if character.isascii() else ""
    return f"[{re.escape(character)}{wide}]"


def fault(
    kind: str,
    reason: str,
    original: Piece | None,
    copy: Piece | None = None,
    severity: Severity | None = None,
) -> Finding:
    """Make a finding on a piece of the source, of the translation, or of both."""
    finding = flag(kind, reason, copy.span if copy else None, severity)
    return replace(finding, term=str(original or copy), source_span=original and original.span)
