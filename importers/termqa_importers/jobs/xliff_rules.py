"""What an XLIFF file demands of a new translation: its language, its length, its tags' order."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from termqa_importers.jobs.inline_codes import Piece, pieces, texts
from termqa_importers.jobs.inline_edits import Change
from termqa_importers.markup import CAT_TAG, NUMBERED_TAG
from termqa_importers.patches import Patch, RefusalError
from termqa_importers.xml_files import Element, name_of
from termqa_importers.xml_patches import RawXml

# The values of size-unit that need no font, each with its name and its measure.
_MEASURES: dict[str, tuple[str, Callable[[str], int]]] = {
    "char": ("characters", len),
    "glyph": ("glyphs", lambda text: sum(unicodedata.category(c)[0] != "M" for c in text)),
    "byte": ("bytes", lambda text: len(text.encode())),
}


def finish_unit(
    language: str, unit: Element, changes: Sequence[Change], raw: RawXml
) -> Iterator[Patch]:
    """Refuse changes that break a unit's rules, and give XLIFF 2 the language of its targets."""
    if name_of(unit) == "trans-unit":
        _check_length(unit, changes)
        return
    for change in changes:
        _check_codes(unit, change)
    if language and not unit.getroottree().getroot().get("trgLang"):
        yield raw.setting_on_root("trgLang", language)


def _inherited(unit: Element, attribute: str) -> str:
    values = (element.get(attribute) for element in (unit, *unit.iterancestors("{*}group")))
    return next(filter(None, values), "")


def _check_length(unit: Element, changes: Sequence[Change]) -> None:
    """Hold all of an XLIFF 1 unit's segments to its limits. One that is too long may not grow."""
    source, target = unit.find("{*}source"), unit.find("{*}target")
    tag = CAT_TAG if changes[0].slot.has_literal_codes else NUMBERED_TAG
    units = {"maxwidth": _inherited(unit, "size-unit") or "pixel", "maxbytes": "byte"}
    for attribute, size_unit in units.items():
        limit = _inherited(unit, attribute)
        if source is None or not limit.isdecimal() or size_unit not in _MEASURES:
            continue
        name, measure = _MEASURES[size_unit]
        before = after = measure(tag.sub("", texts(source, target)[1]))
        for slot, text in changes:
            after += measure(tag.sub("", text)) - measure(tag.sub("", slot.segment.target))
        if after > max(float(limit), before):
            raise RefusalError(f"its unit would have {after} {name}, and {attribute} is {limit}")


def _check_codes(unit: Element, change: Change) -> None:
    """Hold a translation to the editing hints of XLIFF 2."""
    slot, text = change
    source, old = ([p for p in side if p.code] for side in pieces(slot.source, slot.target))
    # A translation may have a tag from another segment of the unit.
    codes = {piece.text: piece for piece in old + source}
    new = [tag for tag in NUMBERED_TAG.findall(text) if tag in codes]
    wanted, earlier = ([piece.text for piece in side] for side in (source, old))
    others = (target for target in unit.iterfind("*/{*}target") if target is not slot.target)
    used_elsewhere = {code.get("id", "") for target in others for code in target.iter()} - {""}
    for tag, piece in codes.items():
        if tag in earlier and tag not in new and _hint(piece, "canDelete") == "no":
            raise RefusalError(f"the file does not let {tag} be deleted (canDelete)")
        if tag in new and tag not in earlier and _hint(piece, "id") in used_elsewhere:
            raise RefusalError(f"{tag} is in the translation of another segment of its unit")
    if any(_hint(piece, "canReorder") == "no" for piece in source):
        _check_order(source, [wanted, earlier], new)


def _check_order(source: list[Piece], models: list[list[str]], new: list[str]) -> None:
    """Refuse to break up a sequence of tags, which starts at "firstNo" and only moves whole."""
    allowed = {pair for tags in models for pair in pairwise(["", *tags])}
    bound = {
        piece.text
        for piece in source
        if (hint := _hint(piece, "canReorder")) == "no" or (hint, piece.edge) == ("firstNo", "end")
    }
    for previous, tag in pairwise(["", *new]):
        if tag in bound and (previous, tag) not in allowed:
            raise RefusalError(f"{tag} has to follow the same tag as in the source (canReorder)")


def _hint(piece: Piece, attribute: str) -> str:
    return "" if piece.element is None else piece.element.get(attribute, "")
