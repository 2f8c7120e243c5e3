"""XLIFF 1 and 2, with the dialects of Trados, memoQ and Phrase, and memoQ's zipped .mqxlz."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from termqa_importers.archives import names_in, unzipped, with_part
from termqa_importers.errors import InputError, reading
from termqa_importers.jobs.inline_edits import Dialect, Slot, rewrite
from termqa_importers.jobs.xliff_rules import finish_unit
from termqa_importers.jobs.xliff_units import add_target, slots_in
from termqa_importers.languages import loose_tag
from termqa_importers.patches import Edits
from termqa_importers.records import Document, Languages, Segment, Selection
from termqa_importers.xml_files import XML_LANG, Element, name_of, stream

_UNITS = ("trans-unit", "unit")
_CURE = "Save it again from the CAT tool"


def read_xliff(path: Path, selection: Selection) -> list[Document]:
    """Read a document for each pair of languages, in each XLIFF file of a zip."""
    parts = [name for name in names_in(path) if name.lower().endswith(".mqxliff")] or [""]
    target = selection.languages.target
    return [d for part in parts for d in _documents(path, part, len(parts) > 1, target)]


def _documents(path: Path, part: str, is_one_of_several: bool, wanted: str) -> Iterator[Document]:
    """`wanted` is the target language that the user named, if any."""
    survey, unnamed, is_version_2 = _Reader(Languages(), ""), "", False
    pairs: dict[Languages, None] = {}
    with _opened(path, part) as file:
        for unit in stream(path, file, _UNITS, _CURE):
            pairs[languages := survey.languages_of(unit)] = None
            is_version_2 = name_of(unit) == "unit"
            # Where a <file> names no target language, any of its targets may.
            if not (languages.target or unnamed) and (target := unit.find("{*}target")) is not None:
                unnamed = loose_tag(target.get(XML_LANG, ""))
    # A save has to write the language into XLIFF 2, which then reads the same as before.
    unnamed = unnamed or (wanted if is_version_2 else "")
    for languages in dict.fromkeys(pair.filled_from(Languages("", unnamed)) for pair in pairs):
        reader = partial(_Reader, languages, unnamed)
        dialect = _dialect(reader, languages.target)
        yield Document(
            f"{path} [{part}]" if is_one_of_several else str(path),
            path,
            languages,
            partial(_segments, path, part, reader),
            partial(_rewrite, path, part, dialect),
            part,
            needs_target_language=is_version_2 and not languages.target,
        )


@contextmanager
def _opened(path: Path, part: str) -> Iterator[IO[bytes]]:
    if not part:
        with reading(path), path.open("rb") as file:
            yield file
        return
    with unzipped(path, _damaged) as archive, archive.open(part) as member:
        yield member


def _damaged(path: Path) -> InputError:
    return InputError(path, "the zip is damaged, or has a password", _CURE)


class _Reader:
    """Reads, in one pass, the units that are in one pair of languages."""

    def __init__(self, languages: Languages, unnamed: str) -> None:
        self._languages, self._unnamed = languages, unnamed
        self._file: Element | None = None
        self._files = 0
        self._declared = Languages()
        # By each id, the number of the first <file> that has it.
        self._ids: dict[str, int] = {}

    def languages_of(self, unit: Element) -> Languages:
        file = next(unit.iterancestors("{*}file"), None)
        if file is not None and file is not self._file:
            root = unit.getroottree().getroot()
            self._file, self._files = file, self._files + 1
            self._declared = _languages(
                file.get("source-language") or root.get("srcLang", ""),
                file.get("target-language") or root.get("trgLang") or self._unnamed,
            )
        return self._declared

    def slots(self, unit: Element) -> list[Slot]:
        if self.languages_of(unit) != self._languages:
            return []
        return [self._with_unique_id(slot) for slot in slots_in(unit)]

    def _with_unique_id(self, slot: Slot) -> Slot:
        """Tell apart ids that come again in a later <file>."""
        segment = slot.segment
        if not segment.id:
            segment = replace(segment, id=str(len(self._ids) + 1))
            slot = replace(slot, segment=segment)
        if self._ids.setdefault(segment.id, self._files) == self._files:
            return slot
        return replace(slot, segment=replace(segment, id=f"{segment.id} (file {self._files})"))


@lru_cache(100)
def _languages(source: str, target: str) -> Languages:
    return Languages(loose_tag(source), loose_tag(target))


def _segments(path: Path, part: str, new_reader: Callable[[], _Reader]) -> Iterator[Segment]:
    reader = new_reader()
    with _opened(path, part) as file:
        for unit in stream(path, file, _UNITS, _CURE):
            for slot in reader.slots(unit):
                yield slot.segment


def _dialect(new_reader: Callable[[], _Reader], language: str) -> Dialect:
    adding, finishing = partial(add_target, language), partial(finish_unit, language)
    return Dialect(_UNITS, lambda: new_reader().slots, adding, finishing)


def _rewrite(path: Path, part: str, dialect: Dialect, content: bytes, edits: Edits) -> bytes:
    change = partial(rewrite, path, dialect, edits=edits)
    return with_part(content, part, change) if part else change(content)
