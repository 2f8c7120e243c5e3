"""The files in a Trados package or a plain zip, as paths that any reader can open."""

import io
import os
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, Any

from termqa_importers.archives import DAMAGE, parts_of, refuse_unpacking
from termqa_importers.errors import InputError, reading
from termqa_importers.jobs.folders import is_hidden
from termqa_importers.jobs.formats import format_by_content

if sys.platform == "win32":
    from pathlib import WindowsPath as _SystemPath
else:
    from pathlib import PosixPath as _SystemPath

MOST_BYTES = 2_000_000_000
MOST_FILES = 10_000
# A zip may hold a package, and that a Word file or a workbook.
_DEEPEST = 2
_TOO_MANY = f"it holds more than {MOST_FILES:,} files"
_UNPACK = "Unpack it, and check the folder"


class Member(_SystemPath):
    """A file in a package, named as Windows names it: job.zip/fr/manual.xlf.

    It can be opened and measured, in memory. Paths that are derived from it are only names.
    """

    name_in_zip: str
    size: int
    depth: int
    unpack: Callable[[], bytes]

    def open(  # type: ignore[override]
        self,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
    ) -> IO[Any]:
        file = io.BytesIO(self.unpack())
        return file if "b" in mode else io.TextIOWrapper(file, encoding, errors, newline)

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat_result((0, 0, 0, 0, 0, 0, self.size, 0, 0, 0))


def members_of(package: Path) -> list[Member]:
    """List the files that may be a part of the job. Nothing is unpacked to the disk.

    Of a Trados project, they are the bilingual files: all else in its folder is for reference.
    """
    members = files_in_zip(package)
    projects = {member.parent for member in members if member.suffix.lower() == ".sdlproj"}
    members = [
        m for m in members if m.suffix.lower() == ".sdlxliff" or projects.isdisjoint(m.parents)
    ]
    if len({member.name_in_zip for member in members}) < len(members):
        raise InputError(package, "it holds two files with the same name", _UNPACK)
    return members


def refuse_oversized_package(package: Path) -> None:
    """Hold all that a package unpacks to, with the zips in it, to the limit of a single zip."""
    size = files = 0
    for more_bytes, more_files in _contents(package):
        size, files = size + more_bytes, files + more_files
        refuse_unpacking(package, size)
        if files > MOST_FILES:
            raise InputError(package, _TOO_MANY, _UNPACK)


def _contents(package: Path) -> Iterator[tuple[int, int]]:
    """Count the bytes and files of a package, and then of each zip in it, before unpacking them."""
    members = members_of(package)
    yield sum(member.size for member in members), len(members)
    for member in members:
        # What is wrong with a file is for its reader to say.
        with suppress(InputError):
            if format_by_content(member) == "package":
                yield from _contents(member)
            else:
                yield sum(part.file_size for part in parts_of(member)), 0


def files_in_zip(package: Path) -> list[Member]:
    depth = package.depth + 1 if isinstance(package, Member) else 1
    if depth > _DEEPEST:
        raise InputError(package, f"zips are nested more than {_DEEPEST} deep", _UNPACK)
    try:
        with reading(package):
            if package.stat().st_size > MOST_BYTES:
                raise InputError(package, f"it is larger than {MOST_BYTES // 10**9} GB", _UNPACK)
            # An open file would keep a save from replacing the package on Windows.
            archive = zipfile.ZipFile(io.BytesIO(package.read_bytes()))
    except DAMAGE:
        raise InputError(package, "this is no zip, or it is damaged", "Ask for it again") from None
    if len(archive.infolist()) > MOST_FILES:
        raise InputError(package, _TOO_MANY, _UNPACK)
    # A reader opens its file several times, and aligned files are read side by side.
    unpack = lru_cache(2)(partial(_unpack, archive))
    members = []
    for part in archive.infolist():
        name = part.filename.replace("\\", "/")
        if not name.endswith("/") and not any(map(is_hidden, name.split("/"))):
            member = Member(f"{package}/{name}")
            member.name_in_zip, member.size, member.depth = part.filename, part.file_size, depth
            member.unpack = partial(unpack, part, str(member))
            members.append(member)
    # Paths themselves are in another order on Windows.
    return sorted(members, key=lambda member: member.parts)


def _unpack(archive: zipfile.ZipFile, part: zipfile.ZipInfo, name: str) -> bytes:
    problem = "it is packed in a way that termqa does not read"
    if part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        problem = "it is damaged, or has a password"
        # With a size, the library unpacks no more than the zip has declared.
        with suppress(*DAMAGE), archive.open(part) as file:
            return file.read(part.file_size)
    raise InputError(name, problem, "Unpack the zip, and check the folder")
