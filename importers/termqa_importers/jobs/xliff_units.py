"""The segments of one XLIFF unit, with the numbers and states that each CAT tool shows."""

import re

from termqa_importers.jobs.inline_codes import texts
from termqa_importers.jobs.inline_edits import Slot
from termqa_importers.jobs.protected_text import is_protected, protection_at
from termqa_importers.patches import Patch, RefusalError
from termqa_importers.records import Segment
from termqa_importers.xml_files import Element, attributes_of, name_of, text_of
from termqa_importers.xml_patches import RawXml

# Its id within the unit, its two sides, and what the file says of it.
_Part = tuple[str, Element, Element | None, dict[str, str]]

_YES = ("true", "yes", "1", "locked")
_WITH_CONTEXT = frozenset({"context-group", "note", "notes"})
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def slots_in(unit: Element) -> list[Slot]:
    of_unit = attributes_of(unit)
    children = {name_of(child): child for child in unit}
    parts = _segments(unit) if name_of(unit) == "unit" else _marked_segments(children)
    context = _context(unit) if children.keys() & _WITH_CONTEXT else ""
    is_phrase = "confirmed" in of_unit and ":" in of_unit.get("id", "")
    slots = []
    for name, source, target, of_part in parts:
        facts = of_unit | of_part
        source_text, target_text, has_text = texts(source, target)
        segment = Segment(
            _id(of_unit, name, len(parts), is_trados="seg-defs" in children),
            source_text,
            target_text,
            locked=facts.get("locked") in _YES,
            status=_status(facts),
            translatable=has_text and _is_translatable(unit, source),
            context=context,
        )
        slots.append(Slot(segment, source, target, is_phrase))
    return slots


def _context(unit: Element) -> str:
    """Find what tells a unit from others with its source: gettext's msgctxt, Angular's meaning."""
    for element in unit.iter("{*}context", "{*}note"):
        kind = element.get("context-type") or element.get("from") or element.get("category", "")
        if kind == "meaning" or kind.endswith("msgctxt"):
            return text_of(element)
    return ""


def _segments(unit: Element) -> list[_Part]:
    """Split an XLIFF 2 unit. An `ignorable` is only space, and `order` only moves a target."""
    return [
        (segment.get("id", str(number)), source, segment.find("{*}target"), attributes_of(segment))
        for number, segment in enumerate(unit.iterchildren("{*}segment"), 1)
        if (source := segment.find("{*}source")) is not None
    ]


def _marked_segments(children: dict[str, Element]) -> list[_Part]:
    """Split an XLIFF 1 unit, if its `seg-source` marks several segments."""
    source, target = children.get("source"), children.get("target")
    if source is None:
        return []
    state = {"state": target.get("state", "")} if target is not None else {}
    sources, targets = _marks(children.get("seg-source")), _marks(target)
    is_whole = target is not None and len(targets) < len(sources) and _has_loose_text(target)
    if not sources or is_whole:
        return [("", source, target, state)]
    by_id = {mark.get("mid"): mark for mark in targets}
    # Some editors number a target's marks anew.
    if len(targets) == len(sources) and by_id.keys() != {mark.get("mid") for mark in sources}:
        by_id = {mark.get("mid"): twin for mark, twin in zip(sources, targets, strict=True)}
    definitions = {d.get("id"): attributes_of(d) for d in children.get("seg-defs", ())}
    parts: list[_Part] = []
    for mark in sources:
        name = mark.get("mid", "")
        defined = definitions.get(_plain(name), definitions.get(name, {}))
        parts.append((name, mark, by_id.get(name), state | defined))
    return parts


def _has_loose_text(target: Element) -> bool:
    """Whether words lie outside all marks, so that the unit has to be read whole."""
    words = (len("".join("".join(e.itertext()).split())) for e in (target, *_marks(target)))
    return next(words) > sum(words) or (bool(len(target)) and not _marks(target))


def _marks(element: Element | None) -> list[Element]:
    marks = () if element is None else element.iter("{*}mrk")
    return [mark for mark in marks if mark.get("mtype") == "seg"]


def _plain(name: str) -> str:
    """Decode the space in Trados's number for a split segment, "5 a"."""
    return name.replace("_x0020_", " ")


def _is_translatable(unit: Element, source: Element) -> bool:
    """Whether a segment is for translation. Where it has marks, its protected text is a code."""
    if name_of(unit) == "unit" and (protection := protection_at(source)):
        return bool(len(source)) or not protection.holds
    return not is_protected(unit)


def _id(unit: dict[str, str], name: str, siblings: int, is_trados: bool) -> str:
    unit_id = unit.get("id", "")
    if is_trados and name:
        return _plain(name)
    # Phrase counts from 0 in its files, and from 1 on the screen.
    count = name if "tGroupBegin" in unit else ""
    if "confirmed" in unit:
        count = unit_id.rpartition(":")[2]
    if re.fullmatch("[0-9]{1,9}", count):
        return str(int(count) + 1)
    return f"{unit_id}/{name}" if siblings > 1 else unit_id


def _status(facts: dict[str, str]) -> str:
    if "confirmed" in facts:
        return "unconfirmed" if facts["confirmed"] in ("0", "false") else "confirmed"
    approval = "approved" if facts.get("approved") == "yes" else ""
    return facts.get("conf") or facts.get("status") or approval or facts.get("state", "")


def add_target(language: str, slot: Slot, raw: RawXml) -> Patch:
    unit = next(slot.source.iterancestors("{*}unit"), None)
    if unit is not None and not (language or unit.getroottree().getroot().get("trgLang")):
        raise RefusalError("XLIFF 2 has to name its target language; give it with --target-lang")
    prefix = raw.span(slot.source).prefix
    if name_of(slot.source) == "source":
        later = slot.source.getnext()
        last = later if later is not None and name_of(later) == "seg-source" else slot.source
        space = slot.source.get(_XML_SPACE)
        opening = f'<{prefix}target xml:space="{space}">' if space else f"<{prefix}target>"
        return raw.following(last, f"{opening}</{prefix}target>")
    # The target has the marks of the source's segments, and all that lies between them.
    segmented = next(slot.source.iterancestors("{*}seg-source"))
    span = raw.span(segmented)
    skeleton, start = "", span.inner_start
    for mark in _marks(segmented):
        skeleton += raw.text[start : raw.span(mark).start]
        skeleton += raw.opening(mark) + raw.closing(mark)
        start = raw.span(mark).end
    skeleton += raw.text[start : span.inner_end]
    target = next(segmented.itersiblings("{*}target"), None)
    if target is None:
        return raw.following(segmented, f"<{prefix}target>{skeleton}</{prefix}target>")
    if len(target):
        raise RefusalError("the file has no place for its translation")
    return raw.filling(target, skeleton)
