"""What kind of job a file is. Its content decides, since extensions lie."""

import re
from importlib import import_module
from pathlib import Path
from typing import Literal

from termqa_importers.archives import names_in
from termqa_importers.errors import reading
from termqa_importers.records import Document, Selection
from termqa_importers.tables import TABLES, WORKBOOKS

Format = Literal["xliff", "tmx", "po", "word", "workbook", "delimited", "json"]

# A reader is imported when it is needed, as some load large libraries.
_READERS: dict[Format, str] = {
    "xliff": "xliff.read_xliff",
    "tmx": "tmx.read_tmx",
    "po": "po.read_po",
    "word": "word_job.read_word_job",
    "workbook": "table_job.read_workbook_job",
    "delimited": "table_job.read_delimited_job",
    "json": "json_lines.read_json_lines",
}
# For what has no sign of its own, and for a damaged file, whose reader can tell what is wrong.
_SUFFIXES: dict[str, Format] = {
    **dict.fromkeys(TABLES, "delimited"),
    **dict.fromkeys(WORKBOOKS, "workbook"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "json"),
    **dict.fromkeys((".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mqxlz", ".mxliff"), "xliff"),
    **dict.fromkeys((".docx", ".doc", ".rtf"), "word"),
    ".tmx": "tmx",
    ".po": "po",
}
_ZIP_PARTS: dict[Format, str] = {
    "xliff": r".*\.mqxliff",
    "word": r"word/document\d*\.xml",
    "workbook": r"xl/workbook\.\w+",
}
_PO = re.compile(r'(?:[ \t]*(?:#[^\r\n]*)?[\r\n])*+[ \t]*msg(?:id|ctxt)[ \t]*"')


def format_by_content(path: Path) -> Format | None:
    with reading(path), path.open("rb") as file:
        start = file.read(65_536)
        # Without byte order marks and zeros, the start of UTF-16 is ASCII too.
        text = start.replace(b"\0", b"").decode("ascii", "ignore").lstrip()
        if text.startswith("<"):
            from termqa_importers.xml_files import root_name

            file.seek(0)
            roots: dict[str, Format] = {"xliff": "xliff", "tmx": "tmx"}
            return roots.get(root_name(file))
    if start.startswith(b"PK\x03\x04"):
        names = names_in(path)
        fitting = (f for f, part in _ZIP_PARTS.items() if any(re.fullmatch(part, n) for n in names))
        return next(fitting, None)
    return "po" if _PO.match(text) else None


def format_by_name(path: Path) -> Format | None:
    return _SUFFIXES.get(path.suffix.lower())


def read_as(kind: Format, path: Path, selection: Selection) -> list[Document]:
    module, function = _READERS[kind].split(".")
    reader = getattr(import_module(f"{__package__}.{module}"), function)
    documents: list[Document] = reader(path, selection)
    return documents
