"""What ties a report to its job: the hidden sheet, and the key of each row of findings."""

import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct

from termqa import cache
from termqa_importers.errors import InputError
from termqa_importers.records import Languages, Selection

FORMAT = 1
# The manifest is JSON, in cells of at most this many characters.
_CELL = 30_000


class Source(Struct, frozen=True):
    """A document. `part` has its file, or its two aligned ones, and `path` its translations."""

    part: list[str]
    path: str
    sheet: str
    translation: str
    languages: Languages


class Manifest(Struct, frozen=True):
    """Paths are relative to the report, so that it tells a client nothing of the folders above."""

    id: str
    sources: list[Source]
    options: Selection
    bank: str
    decisions: str

    def as_cells(self) -> list[str]:
        text = msgspec.json.encode(self).decode()
        # The marks keep a spreadsheet from trimming a cell, or from taking it for anything else.
        return [str(FORMAT), *(f"|{text[n : n + _CELL]}|" for n in range(0, len(text), _CELL))]

    def remember(self, folder: Path) -> None:
        cache.cached(f"report-{self.id}", lambda: os.fsencode(folder.resolve()))

    def home(self, report: Path) -> Path:
        """The folder that its paths start from: the report's own, or the one it was written in."""
        remembered = os.fsdecode(cache.cached(f"report-{self.id}", lambda: b""))
        folders = [report.parent, *([Path(remembered)] if remembered else []), Path()]
        holding = (f for f in folders if any((f / source.path).exists() for source in self.sources))
        return next(holding, report.parent)


def manifest_in(report: Path, cells: list[str]) -> Manifest:
    if cells and cells[0].isdecimal() and int(cells[0]) > FORMAT:
        raise InputError(report, "a later version of termqa wrote this report", "Upgrade termqa")
    with suppress(msgspec.DecodeError):
        manifest = msgspec.json.decode("".join(cell[1:-1] for cell in cells[1:]), type=Manifest)
        if manifest.id.isalnum():
            return manifest
    cure = "Use the workbook that “termqa report” wrote, with its hidden sheet"
    raise InputError(report, "this is not a report of termqa's", cure)


def digest(*texts: str, size: int = 8) -> str:
    return blake2b("\0".join(texts).encode(errors="replace"), digest_size=size).hexdigest()


def row_key(source: int, texts: str, segment: str, term: str, kind: str) -> str:
    """`texts` is the digest of the segment's two sides. The end shows that the row is whole."""
    return f"k{source}-{texts}-{digest(texts, segment.strip(), term.strip(), kind.strip(), size=3)}"
