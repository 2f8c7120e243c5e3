"""Translation memories in TMX."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path

from msgspec import Struct

from termqa_importers.errors import InputError, reading
from termqa_importers.jobs.inline_codes import texts
from termqa_importers.jobs.inline_edits import Change, Dialect, Slot, rewrite
from termqa_importers.languages import (
    base_language,
    direction_among,
    loose_tag,
    may_be_same,
    serving,
)
from termqa_importers.patches import Patch
from termqa_importers.records import Document, Languages, Segment, Selection
from termqa_importers.xml_files import XML_LANG, Element, stream, text_of
from termqa_importers.xml_patches import RawXml

_CURE = "Export the memory again"
_SAMPLE_UNITS = 2000


class _Choice(Struct, frozen=True):
    languages: Languages
    # The languages whose regions have to be kept apart.
    strict: frozenset[str]
    # Unless the user chose, a unit in any other language is an error.
    only: frozenset[str] = frozenset()


def read_tmx(path: Path, selection: Selection) -> list[Document]:
    wanted = selection.languages
    declared, units = _survey(path, _SAMPLE_UNITS)
    offered = {tag for unit in units for tag in unit}
    if len(offered) < 2 or not all(serving(tag, offered) for tag in wanted.pair):
        declared, units = _survey(path, None)
    if not any(units):
        return []
    choice = _choice(path, declared, units, wanted)
    add_target = partial(_add_target, choice.languages.target)
    dialect = Dialect(["tu"], lambda: _Reader(path, choice).slots, add_target, _date_unit)
    segments = partial(_segments, path, choice)
    return [Document(str(path), path, choice.languages, segments, partial(rewrite, path, dialect))]


def _survey(path: Path, most: int | None) -> tuple[str, list[tuple[str, ...]]]:
    """The header's source language, and each different list of languages that a unit has."""
    declared = ""
    units: dict[tuple[str, ...], None] = {}
    with reading(path), path.open("rb") as file:
        for element in islice(stream(path, file, ["header", "tu"], _CURE), most):
            declared = declared or loose_tag(element.get("srclang", ""))
            units[tuple(dict.fromkeys(filter(None, map(_language, element))))] = None
    return declared, list(units)


def _language(variant: Element) -> str:
    is_variant = str(variant.tag).endswith("tuv")
    return loose_tag(variant.get(XML_LANG) or variant.get("lang", "")) if is_variant else ""


def _choice(path: Path, declared: str, units: list[tuple[str, ...]], wanted: Languages) -> _Choice:
    """Choose the languages. Regions are one, unless a unit has two or the user names one."""
    tags = list(dict.fromkeys(tag for unit in units for tag in unit))
    strict = {b for unit in units for b, n in Counter(map(base_language, unit)).items() if n > 1}
    if "-" in wanted.target and wanted.target in tags:
        strict.add(base_language(wanted.target))
    regions = Counter(map(base_language, tags))
    offered = [
        base if regions[base] > 1 and base not in strict else tag
        for tag, base in zip(tags, map(base_language, tags), strict=True)
    ]
    # The header may name a region that no unit has.
    sources = serving(declared, offered) if declared else []
    offered = list(dict.fromkeys(sources[:1] + offered))
    if len(offered) < 2:
        return _Choice(Languages(offered[0], wanted.target), frozenset(strict))
    languages = direction_among(offered, wanted, partial(_refusal, path, tags))
    return _Choice(languages, frozenset(strict), frozenset(() if wanted.target else regions))


def _refusal(path: Path, tags: list[str], problem: str, cure: str) -> InputError:
    return InputError(path, f"{problem} (the file has {', '.join(tags)})", cure)


class _Reader:
    def __init__(self, path: Path, choice: _Choice) -> None:
        self._path, self._choice = path, choice
        self._count = 0
        # By a unit's languages: which of its variants are the source, and which the target.
        self._places: dict[tuple[str | None, ...], tuple[list[int], list[int]]] = {}

    def slots(self, unit: Element) -> list[Slot]:
        self._count += 1
        name = unit.get("tuid") or str(self._count)
        segs = list(unit.iter("{*}seg"))
        variants = [seg.getparent() for seg in segs]
        codes = tuple([v.get(XML_LANG) or v.get("lang") for v in variants])  # type: ignore[union-attr]
        sources, targets = self._places.get(codes) or self._sides(codes)
        if not sources:
            target_text = text_of(segs[targets[0]]) if targets else ""
            return [Slot(Segment(name, "", target_text, translatable=False), unit, None)]
        source = segs[sources[0]]
        slots: list[Slot] = []
        for target in [segs[index] for index in targets] if targets else (None,):
            source_text, target_text, has_text = texts(source, target)
            label = f"{name}[{len(slots)}]" if slots else name
            segment = Segment(label, source_text, target_text, (), False, "", has_text, bool(slots))
            slots.append(Slot(segment, source, target))
        return slots

    def _sides(self, codes: tuple[str | None, ...]) -> tuple[list[int], list[int]]:
        tags = [loose_tag(code or "") for code in codes]
        source, target = self._choice.languages.pair
        only = self._choice.only
        if only and (others := [tag for tag in tags if tag and base_language(tag) not in only]):
            problem, cure = "there are several languages", "Choose one with --target-lang"
            raise _refusal(self._path, [source, target, *others], problem, cure)
        sources = self._having(source, tags)
        targets = [index for index in self._having(target, tags) if index not in sources]
        self._places[codes] = sources, targets
        return sources, targets

    def _having(self, wanted: str, tags: list[str]) -> list[int]:
        base = base_language(wanted)
        akin = [] if base in self._choice.strict else [t for t in tags if may_be_same(t, wanted)]
        best = next((tag for tag in (wanted, base, *akin) if tag and tag in tags), None)
        return [index for index, tag in enumerate(tags) if tag == best]


def _segments(path: Path, choice: _Choice) -> Iterator[Segment]:
    reader = _Reader(path, choice)
    with reading(path), path.open("rb") as file:
        for unit in stream(path, file, ["tu"], _CURE):
            for slot in reader.slots(unit):
                yield slot.segment


def _add_target(language: str, slot: Slot, raw: RawXml) -> Patch:
    variant = next(slot.source.iterancestors())
    prefix = raw.span(variant).prefix
    attribute = "xml:lang" if variant.get(XML_LANG) else "lang"
    xml = f'<{prefix}tuv {attribute}="{language}"><{prefix}seg></{prefix}seg></{prefix}tuv>'
    return raw.following(variant, xml)


def _date_unit(unit: Element, changes: Sequence[Change], raw: RawXml) -> Iterator[Patch]:
    """Date an edit, since a tool that merges memories keeps the unit that changed last."""
    now = f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
    yield raw.setting(unit, "changedate", now)
    for target in (slot.target for slot, _ in changes if slot.target is not None):
        variant = next(target.iterancestors())
        if variant.get("changedate") or variant.get("creationdate"):
            yield raw.setting(variant, "changedate", now)
