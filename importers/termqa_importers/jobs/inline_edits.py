"""Writes new translations into XLIFF and TMX, with their codes, comments and revisions."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from msgspec import Struct

from termqa_importers.jobs.inline_codes import Piece, pieces, text_in
from termqa_importers.jobs.offsets import Offsets
from termqa_importers.jobs.tag_rules import check_codes, check_literal_codes
from termqa_importers.markup import NUMBERED_TAG
from termqa_importers.patches import Edits, Patch, RefusalError
from termqa_importers.records import Segment
from termqa_importers.xml_files import CONTROL_SYMBOLS, Element
from termqa_importers.xml_patches import Located, Written, escaped, xml_patched

_CONTROL_SYMBOL = re.compile("[\u2400-\u241f]")


class Slot(Struct, frozen=True, gc=False):
    """A segment, and the elements whose content is its two sides."""

    segment: Segment
    source: Element
    target: Element | None
    # As in Phrase's files, where a tag is the text {1}.
    has_literal_codes: bool = False


class Dialect(Struct, frozen=True):
    """`slots` makes the reader of one pass, since a segment's id may depend on earlier ones."""

    units: Sequence[str]
    slots: Callable[[], Callable[[Element], list[Slot]]]
    # Gives a segment that has no element for its translation an empty one.
    make_room: Callable[[Slot, Written], Patch]


def rewrite(path: Path, dialect: Dialect, content: bytes, edits: Edits) -> bytes:
    # The segments of one unit may all ask for the same target.
    room: set[Patch] = set()

    def patches(units: Located) -> Iterator[Patch]:
        for position, slot, written in _edited(dialect, edits, units):
            with edits.trying(position) as text:
                if slot.target is None:
                    room.add(dialect.make_room(slot, written))
                    continue
                if slot.has_literal_codes:
                    check_literal_codes(slot.segment.source, slot.segment.target, text)
                xml = _content(slot.source, slot.target, text, written)
                yield written.filling(slot.target, xml)

    rewritten = xml_patched(path, content, dialect.units, patches)
    if not room:
        return rewritten
    with_room = xml_patched(path, content, dialect.units, lambda units: room)
    return xml_patched(path, with_room, dialect.units, patches)


def _edited(dialect: Dialect, edits: Edits, units: Located) -> Iterator[tuple[int, Slot, Written]]:
    slots_of, last = dialect.slots(), max(edits.texts)
    slots = ((slot, written) for unit, written in units for slot in slots_of(unit))
    for position, (slot, written) in enumerate(islice(slots, last + 1)):
        if position in edits:
            yield position, slot, written


def _content(source: Element, target: Element, text: str, written: Written) -> str:
    theirs, own = pieces(source, target)
    new = _with_codes(text, theirs, own)
    marks = [piece for piece in own if piece.element is not None and not piece.code]
    with_marks = _with_marks(new, _places(own, text), marks)
    if not _is_nested(new):
        raise RefusalError("its tags no longer match: two pairs of them cross")
    # A comment that would now cross a pair of tags is kept at the start, around no words.
    chosen = with_marks if _is_nested(with_marks) else marks + new
    originals = written.whole(source) + written.whole(target)
    xml = "".join(_xml(piece, written, originals) for piece in chosen)
    return xml + "".join(aside for aside in written.asides(target) if aside not in xml)


def _with_codes(text: str, source: list[Piece], target: list[Piece]) -> list[Piece]:
    """A placeholder that the segment has no code for is just text."""
    theirs, own = ([piece for piece in side if piece.code] for side in (source, target))
    stock = defaultdict(list)
    for piece in own + theirs:
        stock[piece.text].append(piece)
    used = [found for found in NUMBERED_TAG.finditer(text) if found[0] in stock]
    before = [piece.text for piece in own] if text_in(target).strip() else None
    check_codes((piece.text for piece in theirs), before, [found[0] for found in used])
    new, end = [], 0
    for found in used:
        code = stock[found[0]].pop(0)
        if code not in own and code.element is not None and _is_locked_content(code.element):
            raise RefusalError(f"only Trados can put the locked content {found[0]} into it")
        new += [Piece(text[end : found.start()]), code]
        end = found.end()
    return [*new, Piece(text[end:])]


def _is_locked_content(code: Element) -> bool:
    """Each such code has a unit of its own elsewhere in the file, which no second one may share."""
    return code.get("xid", "").startswith("lockTU")


def _places(side: list[Piece], new: str) -> list[int]:
    """Those of its annotations in the new text. New words stay outside of them."""
    offsets = Offsets(text_in(side), new)
    places, offset = [0], 0
    for piece in side:
        if piece.element is not None and not piece.code:
            places.append(max(places[-1], offsets.place(offset, piece.edge == "start")))
        offset += len(piece.text)
    return places[1:]


def _with_marks(new: list[Piece], places: list[int], marks: list[Piece]) -> list[Piece]:
    waiting = list(zip(places, marks, strict=True))[::-1]
    result, offset = [], 0
    for piece in new:
        text, end = piece.text, offset + len(piece.text)
        while waiting and piece.element is None and waiting[-1][0] <= end:
            place, mark = waiting.pop()
            cut = max(0, place - offset)
            result += [Piece(text[:cut]), mark]
            text, offset = text[cut:], offset + cut
        result.append(Piece(text) if piece.element is None else piece)
        offset = end
    return result


def _is_nested(side: Iterable[Piece]) -> bool:
    unclosed = []
    for piece in side:
        if piece.edge == "start":
            unclosed.append(piece.text or piece.element)
        elif piece.edge == "end" and (
            not unclosed or unclosed.pop() != (piece.text.replace("/", "") or piece.element)
        ):
            return False
    return not unclosed


def _xml(piece: Piece, written: Written, originals: str) -> str:
    if piece.element is None:
        text = escaped(piece.text).replace("\n", written.line_end)
        return _CONTROL_SYMBOL.sub(partial(_as_it_was, originals), text)
    parts = {"start": written.opening, "end": written.closing, "whole": written.whole}
    return parts[piece.edge](piece.element)


def _as_it_was(originals: str, symbol: re.Match[str]) -> str:
    """The control character that a symbol was read for, if the segment has one."""
    code = ord(symbol[0]) - CONTROL_SYMBOLS
    reference = re.search(rf"&#(?:x0*{code:x}|0*{code});", originals, re.IGNORECASE)
    return reference[0] if reference else symbol[0]
