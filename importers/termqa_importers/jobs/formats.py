"""What kind of job a file is. Its content decides, since extensions lie."""

import re
from importlib import import_module
from pathlib import Path
from typing import Literal

from termqa_importers.archives import names_in
from termqa_importers.errors import reading
from termqa_importers.records import Document, Selection
from termqa_importers.tables import TABLES, WORKBOOKS

Format = Literal[
    "xliff", "tmx", "trados memory", "po", "qt", "word", "workbook", "delimited", "json", "package"
]
# Why an edit to a file in one of these formats is refused.
READ_ONLY: dict[Format | None, str] = {
    "trados memory": "termqa only reads a Trados memory, so make the change in Trados",
}

# A reader is imported when it is needed, as some load large libraries.
_READERS: dict[Format, str] = {
    "xliff": "xliff.read_xliff",
    "tmx": "tmx.read_tmx",
    "trados memory": "trados_memory.read_trados_memory",
    "po": "po.read_po",
    "qt": "qt_ts.read_qt_ts",
    "word": "word_job.read_word_job",
    "workbook": "table_job.read_workbook_job",
    "delimited": "table_job.read_delimited_job",
    "json": "json_lines.read_json_lines",
    "package": "listing.read_package",
}
# For what has no sign of its own, and for a damaged file, whose reader can tell what is wrong.
_SUFFIXES: dict[str, Format] = {
    **dict.fromkeys(TABLES, "delimited"),
    **dict.fromkeys(WORKBOOKS, "workbook"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "json"),
    **dict.fromkeys((".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mqxlz", ".mxliff"), "xliff"),
    **dict.fromkeys((".docx", ".doc", ".rtf"), "word"),
    **dict.fromkeys((".sdlppx", ".sdlrpx", ".zip"), "package"),
    ".tmx": "tmx",
    ".sdltm": "trados memory",
    ".po": "po",
}
_ROOTS: dict[str, Format] = {"xliff": "xliff", "tmx": "tmx", "TS": "qt"}
_ZIP_PARTS: dict[Format, str] = {
    "word": r"word/document\d*\.xml",
    "workbook": r"xl/workbook\.\w+",
    "package": r"[^/]*\.sdlproj",
    "xliff": r".*\.mqxliff",
}
_PO = re.compile(r'(?:[ \t]*(?:#[^\r\n]*)?[\r\n])*+[ \t]*msg(?:id|ctxt)[ \t]*"')


def format_of(path: Path) -> Format | None:
    return format_by_content(path) or format_by_name(path)


def format_by_content(path: Path) -> Format | None:
    with reading(path), path.open("rb") as file:
        start = file.read(65_536)
        # Without byte order marks and zeros, the start of UTF-16 is ASCII too.
        text = start.replace(b"\0", b"").decode("ascii", "ignore").lstrip()
        if text.startswith("<"):
            from termqa_importers.xml_files import root_name

            file.seek(0)
            # TypeScript shares Qt's extension, so that cannot speak for a damaged file.
            return _ROOTS.get(root_name(file)) or ("qt" if "<!DOCTYPE TS" in text[:200] else None)
    if start.startswith(b"PK\x03\x04"):
        names = names_in(path)
        fitting = (f for f, part in _ZIP_PARTS.items() if any(re.fullmatch(part, n) for n in names))
        kind = next(fitting, None)
        # Slides, books and programs are zips too, so only its name makes a plain one a package.
        is_plain = kind in (None, "xliff") and format_by_name(path) == "package"
        return "package" if is_plain else kind
    if start.startswith(b"SQLite format 3") and b"CREATE TABLE translation_memories" in start:
        return "trados memory"
    return "po" if _PO.match(text) else None


def format_by_name(path: Path) -> Format | None:
    return _SUFFIXES.get(path.suffix.lower())


def read_as(kind: Format, path: Path, selection: Selection) -> list[Document]:
    module, function = _READERS[kind].split(".")
    reader = getattr(import_module(f"{__package__}.{module}"), function)
    documents: list[Document] = reader(path, selection)
    return documents
