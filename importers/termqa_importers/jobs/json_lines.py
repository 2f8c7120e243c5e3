"""Jobs in JSON Lines: one object, and one segment, a line."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from termqa_importers.errors import InputError
from termqa_importers.languages import language_tag
from termqa_importers.patches import Edits, Patch
from termqa_importers.records import EVERY_TRANSLATION, Document, Languages, Segment, Selection
from termqa_importers.text_files import encoding_of, lines_of, read_lines

_BEFORE_A_VALUE = re.compile(r'\s*[{,]\s*("(?:[^"\\]|\\.)*+")\s*:\s*')
_SAMPLE_LINES = 10_000
_SHAPE = 'Write one object a line: {"source": "…", "target": "…", "terms": [["…", "…"]]}'


def read_json_lines(path: Path, selection: Selection) -> list[Document]:
    source = selection.source.lower() or "source"
    keys = _every_key(path) if selection.target == EVERY_TRANSLATION else []
    targets = keys or [_translation_key(path, selection.column.lower())]
    return [_document(path, source, target) for target in targets]


def _document(path: Path, source: str, target: str) -> Document:
    # The keys that the user chose may be the languages' codes.
    languages = Languages(
        *(language_tag(key) if len(key) == 2 and key != "mt" else "" for key in (source, target))
    )
    segments, rewrite = partial(_segments, path, source, target), partial(_rewrite, path, target)
    return Document(str(path), path, languages, segments, rewrite, "", target, may_hold_terms=True)


def _every_key(path: Path) -> list[str]:
    seen = {key for _, fields in islice(_objects(path), _SAMPLE_LINES) for key in fields}
    return [key for key in ("target", "reference", "mt") if key in seen]


def _objects(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    decoder = msgspec.json.Decoder(dict[str, Any])
    for number, line in enumerate(read_lines(path), 1):
        if line.isspace():
            continue
        try:
            yield number, {key.lower(): value for key, value in decoder.decode(line).items()}
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(path, str(error), _SHAPE, f"line {number}") from None


def _translation_key(path: Path, chosen: str) -> str:
    """Choose the translation's key, which untranslated lines may lack."""
    seen: dict[str, None] = {}
    for _, fields in _objects(path):
        if (chosen or "target") in fields:
            return chosen or "target"
        seen |= dict.fromkeys(list(fields)[: 50 - len(seen)])
    translations = [] if chosen else [key for key in ("reference", "mt") if key in seen]
    if len(translations) == 1 or not seen:
        return "".join(translations)
    problem = f"no line has “{chosen or 'target'}”"
    if translations:
        problem = "several keys could be the translation"
    cure = "Choose one with --target NAME"
    raise InputError(path, f"{problem} (the file has {', '.join(seen)})", cure)


def _segments(path: Path, source: str, target: str) -> Iterator[Segment]:
    for number, fields in _objects(path):
        if source not in fields:
            cure = "Add it, or name another key with --source NAME"
            raise InputError(path, f"there is no “{source}”", cure, f"line {number}")
        name = fields.get("id")
        segment = {
            "id": str(number if name in (None, "") else name),
            "source": _or_empty(fields[source]),
            "target": _or_empty(fields.get(target)),
            "terms": fields.get("terms") or (),
            "context": context if isinstance(context := fields.get("context"), str) else "",
        }
        try:
            yield msgspec.convert(segment, Segment)
        except msgspec.ValidationError as error:
            raise InputError(path, str(error), _SHAPE, f"line {number}") from None


def _or_empty(value: object) -> object:
    return "" if value is None else value


def _rewrite(path: Path, key: str, content: bytes, edits: Edits) -> bytes:
    def patches(text: str) -> Iterator[Patch]:
        start = position = 0
        for line in lines_of(text):
            if not line.isspace() and position in edits:
                patch = _patch(line, key, edits.texts[position])
                yield Patch(start + patch.start, start + patch.end, patch.text)
            start, position = start + len(line), position + (not line.isspace())

    return edits.patch(content, encoding_of(path), patches)


def _patch(line: str, key: str, new: str) -> Patch:
    """Set a line's value. One that escapes all but ASCII goes on doing so."""
    value = json.dumps(new, ensure_ascii=line.isascii() and "\\u" in line)
    end, patch = 0, None
    while member := _BEFORE_A_VALUE.match(line, end):
        _, end = json.JSONDecoder().raw_decode(line, member.end())
        if json.loads(member[1]).lower() == key:
            patch = Patch(member.end(), end, value)
    return patch or Patch(end, end, f", {json.dumps(key)}: {value}")
