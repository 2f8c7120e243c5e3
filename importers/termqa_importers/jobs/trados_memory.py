"""Trados translation memories (.sdltm), which are SQLite databases. They are only read."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

from termqa_importers.errors import InputError, reading
from termqa_importers.jobs.formats import READ_ONLY
from termqa_importers.jobs.inline_codes import Code, Piece, numbered, texts_of
from termqa_importers.jobs.packages import Member
from termqa_importers.languages import loose_tag, same_direction
from termqa_importers.patches import Edits, RefusalError
from termqa_importers.records import Document, Languages, Segment, Selection
from termqa_importers.xml_files import parsed

MOST_BYTES = 8_000_000_000
_CURE = "Export it from Trados as TMX"
_TABLES = {"translation_memories", "translation_units"}
_MEMORIES = "SELECT id, source_language, target_language FROM translation_memories ORDER BY id"
# The + keeps SQLite from sorting the whole memory in a temporary file, to use another index.
_UNITS = """SELECT id, CAST(source_segment AS TEXT), CAST(target_segment AS TEXT)
    FROM translation_units WHERE +translation_memory_id = ? ORDER BY id"""
_TAGS = {"Start": "<{}>", "End": "</{}>"}


def read_trados_memory(path: Path, selection: Selection) -> list[Document]:
    with _opened(path) as database:
        memories = database.execute(_MEMORIES).fetchall()
    wanted = selection.languages
    documents = []
    for number, *codes in memories:
        languages = Languages(*(loose_tag(str(code)) for code in codes))
        # As in TMX, either language may serve as the source.
        fits = same_direction(languages, wanted)
        is_turned = not fits and same_direction(languages.reversed, wanted)
        segments = partial(_segments, path, number, is_turned)
        languages = languages.reversed if is_turned else languages
        documents.append(Document(str(path), path, languages, segments, _refuse))
    return documents


def _refuse(content: bytes, edits: Edits) -> bytes:
    raise RefusalError(READ_ONLY["trados memory"])


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with reading(path), closing(_connection(path)) as database:
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            if not {name for (name,) in tables} >= _TABLES:
                raise InputError(path, "this is not a Trados memory", _CURE)
            yield database
    except sqlite3.Error as error:
        problem = f"this is no Trados memory, or it is damaged ({error})"
        raise InputError(path, problem, _CURE) from None


def _connection(path: Path) -> sqlite3.Connection:
    """Open a database as one that cannot change: SQLite then takes no lock and makes no file."""
    if path.stat().st_size > MOST_BYTES:
        problem = f"it is larger than {MOST_BYTES // 10**9} GB, which is more than termqa reads"
        raise InputError(path, problem, "Export a part of it as TMX")
    if isinstance(path, Member):
        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.deserialize(path.read_bytes() or b"\0")
        return database
    real = path.resolve()
    if any(_has_changes(real.with_name(real.name + end)) for end in ("-wal", "-journal")):
        cure = "Close it in Trados; if it is closed, open and close it once"
        raise InputError(path, "a program has not finished writing to it", cure)
    # Any character of a path survives as an escape, where as_uri() fails on network shares.
    uri = f"file:{quote(os.fsencode(real), safe='')}?mode=ro&immutable=1"
    return sqlite3.connect(uri, uri=True, check_same_thread=False)


def _has_changes(journal: Path) -> bool:
    """Whether a journal is in use. One that SQLite is done with is empty, or starts with zeros."""
    with suppress(FileNotFoundError), journal.open("rb") as file:
        return any(file.read(8))
    return False


def _segments(path: Path, memory: int, is_turned: bool) -> Iterator[Segment]:
    with _opened(path) as database:
        for number, *sides in database.execute(_UNITS, [memory]):
            first, second = (_pieces(path, number, xml) for xml in sides)
            pair = numbered(second, first) if is_turned else numbered(first, second)
            source, target, has_text = texts_of(*pair)
            yield Segment(str(number), source, target, translatable=has_text)


def _pieces(path: Path, number: int, xml: str | None) -> list[Piece]:
    """Cut one side of a unit into text and tags."""
    if not xml:
        return []
    if (side := parsed(xml)) is None:
        raise InputError(path, "the unit is damaged", _CURE, f"unit {number}")
    pieces, opened = [], dict[str, Code]()
    for element in side.iterfind("Elements/*"):
        if element.tag != "Tag":
            pieces.append(Piece(element.findtext("Value", "")))
            continue
        kind, anchor = element.findtext("Type", ""), element.findtext("Anchor", "")
        # The anchor joins a start to its end, and the alignment a tag to its translation.
        alignment = element.findtext("AlignmentAnchor", "0")
        code = Code(f"unaligned {anchor}" if alignment == "0" else alignment, "", kind in _TAGS)
        if kind in _TAGS:
            code = opened.setdefault(anchor, code)
        pieces.append(Piece(_TAGS.get(kind, "<{}/>"), element, code=code))
    return pieces
