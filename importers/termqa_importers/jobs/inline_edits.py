"""Writes new translations into XLIFF and TMX, with their codes, comments and revisions."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from termqa_importers.jobs.inline_codes import Piece, pieces, text_in
from termqa_importers.jobs.offsets import Offsets
from termqa_importers.jobs.protected_text import protection_at
from termqa_importers.jobs.tag_rules import check_codes, check_literal_codes
from termqa_importers.markup import NUMBERED_TAG
from termqa_importers.patches import Edits, Patch, RefusalError
from termqa_importers.records import Segment
from termqa_importers.xml_files import CONTROL_SYMBOLS, Element
from termqa_importers.xml_patches import Located, RawXml, escaped, xml_patched

_CONTROL_SYMBOL = re.compile("[\u2400-\u241f]")


class Slot(Struct, frozen=True, gc=False):
    """A segment, and the elements whose content is its two sides."""

    segment: Segment
    source: Element
    target: Element | None
    # As in Phrase's files, where a tag is the text {1}.
    has_literal_codes: bool = False


class Change(NamedTuple):
    slot: Slot
    text: str


class Dialect(Struct, frozen=True):
    """How a format holds its segments. `slots` makes a fresh reader for each pass."""

    units: Sequence[str]
    slots: Callable[[], Callable[[Element], list[Slot]]]
    # Gives a segment that has no element for its translation an empty one.
    add_target: Callable[[Slot, RawXml], Patch]
    # Refuses the changes to a unit, or gives what else they change, such as its date.
    finish_unit: Callable[[Element, Sequence[Change], RawXml], Iterable[Patch]]


def rewrite(path: Path, dialect: Dialect, content: bytes, edits: Edits) -> bytes:
    # The segments of one unit may all ask for the same target, and all units for the same root.
    additions: set[Patch] = set()

    def patches(units: Located) -> set[Patch]:
        found: set[Patch] = set()
        for unit, raw, changes in _edited(dialect, edits, units):
            for position, (slot, text) in changes.items():
                with edits.trying(position):
                    if slot.target is None:
                        additions.add(dialect.add_target(slot, raw))
                        continue
                    if slot.has_literal_codes:
                        check_literal_codes(slot.segment.source, slot.segment.target, text)
                    found.add(
                        raw.filling(slot.target, _content(slot.source, slot.target, text, raw))
                    )
            if taken := {p: change for p, change in changes.items() if p in edits}:
                try:
                    found.update(dialect.finish_unit(unit, list(taken.values()), raw))
                except RefusalError as refusal:
                    edits.refused |= dict.fromkeys(taken, str(refusal))
        return found

    rewritten = xml_patched(path, content, dialect.units, patches)
    if not additions:
        return rewritten
    with_targets = xml_patched(path, content, dialect.units, lambda units: additions)
    return xml_patched(path, with_targets, dialect.units, patches)


def _edited(
    dialect: Dialect, edits: Edits, units: Located
) -> Iterator[tuple[Element, RawXml, dict[int, Change]]]:
    """Give each unit that has edits, with its changes by their positions."""
    slots_of, last, positions = dialect.slots(), max(edits.texts), count()
    for unit, raw in units:
        slots = {next(positions): slot for slot in slots_of(unit)}
        if changes := {p: Change(slot, edits.texts[p]) for p, slot in slots.items() if p in edits}:
            yield unit, raw, changes
        if last in slots:
            return


def _content(source: Element, target: Element, text: str, raw: RawXml) -> str:
    wanted, old = pieces(source, target)
    new = _with_codes(text, wanted, old)
    _check_protection(target, new)
    marks = [piece for piece in old if piece.element is not None and not piece.code]
    with_marks = _with_marks(new, _places(old, text), marks)
    if not _is_nested(new):
        raise RefusalError("its tags no longer match: two pairs of them cross")
    # A comment that would now cross a pair of tags is kept at the start, around no words.
    chosen = with_marks if _is_nested(with_marks) else marks + new
    originals = raw.whole(source) + raw.whole(target)
    xml = "".join(_xml(piece, raw, originals) for piece in chosen)
    return xml + "".join(comment for comment in raw.comments(target) if comment not in xml)


def _with_codes(text: str, source: list[Piece], target: list[Piece]) -> list[Piece]:
    """Turn the typed tags into the segment's codes. Any other is just text."""
    wanted, old = ([piece for piece in side if piece.code] for side in (source, target))
    unused = defaultdict(list)
    for piece in old + wanted:
        unused[piece.text].append(piece)
    used = [found for found in NUMBERED_TAG.finditer(text) if found[0] in unused]
    before = [piece.text for piece in old] if text_in(target).strip() else None
    check_codes((piece.text for piece in wanted), before, [found[0] for found in used])
    new, end = [], 0
    for found in used:
        code = unused[found[0]].pop(0)
        if code not in old and code.element is not None and _is_locked_content(code.element):
            raise RefusalError(f"only Trados can put the locked content {found[0]} into it")
        new += [Piece(text[end : found.start()]), code]
        end = found.end()
    return [*new, Piece(text[end:])]


def _check_protection(target: Element, new: list[Piece]) -> None:
    """Refuse words that would become a part of the protected text that a tag stands for."""
    if protection := protection_at(target):
        for piece in new:
            if piece.element is None and piece.text and protection.holds:
                words = piece.text.strip()[:30]
                raise RefusalError(f"“{words}” would be in a stretch that is not to be translated")
            for part in piece.parts:
                if part.element is not None:
                    protection.passes(part.element)


def _is_locked_content(code: Element) -> bool:
    """Whether a code has a unit elsewhere in the file, which no second one may share."""
    return code.get("xid", "").startswith("lockTU")


def _places(side: list[Piece], new: str) -> list[int]:
    """Find where its annotations go in the new text. New words stay outside of them."""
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


def _xml(piece: Piece, raw: RawXml, originals: str) -> str:
    if piece.parts:
        return "".join(_xml(part, raw, originals) for part in piece.parts)
    if piece.element is None:
        text = escaped(piece.text).replace("\n", raw.line_end)
        return _CONTROL_SYMBOL.sub(partial(_as_it_was, originals), text)
    parts = {"start": raw.opening, "end": raw.closing, "whole": raw.whole}
    return parts[piece.edge](piece.element)


def _as_it_was(originals: str, symbol: re.Match[str]) -> str:
    """The control character that a symbol was read for, if the segment has one."""
    code = ord(symbol[0]) - CONTROL_SYMBOLS
    reference = re.search(rf"&#(?:x0*{code:x}|0*{code});", originals, re.IGNORECASE)
    return reference[0] if reference else symbol[0]
