"""What ties a report to its job: the hidden sheet."""

import os
import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from termqa import cache
from termqa.decisions.records import folded
from termqa.digests import digest
from termqa_importers.checklists.records import Rule
from termqa_importers.errors import InputError
from termqa_importers.records import Languages, Selection

FORMAT = 2
# The manifest is JSON, in cells of at most this many characters.
_CELL = 30_000
_VEILED_NAME = re.compile("[0-9a-f]{16}")


class Source(Struct, frozen=True):
    """A document. `part` has its file, or its two aligned ones, and `path` its translations."""

    part: list[str]
    path: str
    sheet: str
    translation: str
    languages: Languages
    # A digest of the file as it was.
    content: str = ""


class Manifest(Struct, frozen=True):
    """The files and options behind a report, with paths that are relative to it."""

    id: str
    sources: list[Source]
    options: Selection
    banks: list[str]
    decisions: str
    bank_languages: Languages = Languages()
    # The numbers of the banks that only lay in a folder, and whether a package's own was taken.
    found_banks: list[int] = []
    bank_is_assumed: bool = False
    subjects: tuple[str, ...] = ()
    clients: tuple[str, ...] = ()
    checks: tuple[str, ...] = ()
    checklists: list[str] = []
    rules: list[Rule] = []
    # By sheet, what tells a reviewer's additions: the headings of one to fill in, and a digest of
    # any other. Format 1 has neither.
    headings: dict[str, list[str]] = {}
    digests: dict[str, str] = {}

    def as_cells(self) -> list[str]:
        text = msgspec.json.encode(self).decode()
        # The marks keep a spreadsheet from trimming a cell, or from taking it for anything else.
        return [str(FORMAT), *(f"|{text[n : n + _CELL]}|" for n in range(0, len(text), _CELL))]

    def veiled(self, home: Path, files: Collection[str] = ()) -> "Manifest":
        """Put a digest for the names of folders and of some `files`, which are private."""

        @lru_cache
        def veil(folder: Path, name: str) -> tuple[str, str]:
            if name not in files and not (folder / name).is_dir():
                return name, name
            return name, digest(self.id, _as_listed(folder, name))

        return self._renamed(home, veil)

    def unveiled(self, home: Path) -> "Manifest":
        @lru_cache
        def names_in(folder: Path) -> dict[str, str]:
            return {digest(self.id, path.name): path.name for path in folder.glob("*")}

        def unveil(folder: Path, name: str) -> tuple[str, str]:
            true = names_in(folder).get(name, name)
            return true, true

        return self._renamed(home, unveil)

    def _renamed(self, home: Path, rename: Callable[[Path, str], tuple[str, str]]) -> "Manifest":
        """Rewrite the paths. `rename` gives the true and the new name of what a folder holds."""

        def renamed(text: str) -> str:
            folder, path = home, Path()
            for name in Path(text).parts:
                is_name = name not in ("..", Path(text).anchor)
                true, written = rename(folder, name) if is_name else (name, name)
                folder, path = folder / true, path / written
            return text and path.as_posix()

        sources = [
            replace(source, part=list(map(renamed, source.part)), path=renamed(source.path))
            for source in self.sources
        ]
        return replace(
            self,
            sources=sources,
            banks=list(map(renamed, self.banks)),
            checklists=list(map(renamed, self.checklists)),
            decisions=renamed(self.decisions),
        )

    def remember(self, folder: Path) -> None:
        cache.keep(f"report-{self.id}", os.fsencode(folder.resolve()))

    def home(self, report: Path) -> Path:
        """The folder that its paths start from: the report's own, or the one it was written in."""
        remembered = os.fsdecode(cache.load(f"report-{self.id}"))
        for folder in (report.parent, Path(remembered), Path()):
            if any((folder / source.path).exists() for source in self.unveiled(folder).sources):
                return folder
        return report.parent


def sheet_digest(cells: Iterable[str]) -> str:
    """A digest of a sheet's texts that sorting, or saving in another program, does not change."""
    return digest(*sorted({" ".join(cell.split()) for cell in cells} - {""}))


def _as_listed(folder: Path, name: str) -> str:
    """Spell a name as its folder does: Windows and macOS ignore case and Unicode form."""
    listed = [path.name for path in folder.glob("*")]
    alike = (other for other in listed if folded(other) == folded(name))
    return name if name in listed else next(alike, name)


def is_still_veiled(path: Path) -> bool:
    """Whether an unveiled path has a digest left, as its folder has gone or has another name."""
    return any(_VEILED_NAME.fullmatch(p.name) and not p.exists() for p in (path, *path.parents))


def manifest_in(report: Path, cells: list[str]) -> Manifest:
    if cells and cells[0].isdecimal() and int(cells[0]) > FORMAT:
        raise InputError(report, "a later version of termqa wrote this report", "Upgrade termqa")
    with suppress(msgspec.DecodeError):
        fields = msgspec.json.decode("".join(cell[1:-1] for cell in cells[1:]), type=dict)
        # Format 1 names only the first bank.
        fields.setdefault("banks", [fields["bank"]] if fields.get("bank") else [])
        manifest = msgspec.convert(fields, Manifest)
        if manifest.id.isalnum():
            return manifest
    cure = "Use the workbook that “termqa report” wrote, with its hidden sheet"
    raise InputError(report, "this is not a report of termqa's", cure)
