"""Zip files, such as .docx and .xlsx, and the limit on what they unpack to."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

from termqa_importers.errors import InputError, reading
from termqa_importers.patches import RefusalError

MOST_BYTES = 1_000_000_000
# The most repetitive real documents shrink a hundredfold.
_HIGHEST_RATIO = 400
_ALWAYS_SAFE = 50_000_000
# A password is a RuntimeError, and so is an unknown kind of compression.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_NAMES_IN_UTF8 = 0x800


def parts_of(path: Path) -> list[zipfile.ZipInfo]:
    """List a zip's parts. What is wrong with any other file is for its reader to say."""
    with reading(path), suppress(*DAMAGE), path.open("rb") as file:
        return zipfile.ZipFile(file).infolist()
    return []


def names_in(path: Path) -> list[str]:
    return [part.filename for part in parts_of(path)]


def refuse_oversized(path: Path) -> None:
    refuse_unpacking(path, sum(part.file_size for part in parts_of(path)))


def refuse_unpacking(path: Path, size: int) -> None:
    """Refuse a zip that would unpack to this many bytes, if they are too many."""
    if size > _ALWAYS_SAFE and size > min(MOST_BYTES, _HIGHEST_RATIO * path.stat().st_size):
        problem = f"it unpacks to {size // 1_000_000:,} MB, which is more than termqa reads"
        raise InputError(path, problem, "Split it into smaller files")


@contextmanager
def unzipped(path: Path, refusal: Callable[[Path], InputError]) -> Iterator[zipfile.ZipFile]:
    refuse_oversized(path)
    try:
        with reading(path), path.open("rb") as file, zipfile.ZipFile(file) as archive:
            yield archive
    except DAMAGE:
        raise refusal(path) from None


def with_part(content: bytes, name: str, change: Callable[[bytes], bytes]) -> bytes:
    return with_parts(content, {name: change})


def with_parts(content: bytes, changes: Mapping[str, Callable[[bytes], bytes]]) -> bytes:
    """Change some parts of a zip. The others are copied as they are packed, in their order.

    The library has no way to copy a part. To pack them all again would fail on one that has a
    password, and take many seconds for a package with a large memory.
    """
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w") as new:
        new.comment = old.comment
        ends = dict(pairwise(sorted([old.start_dir, *(p.header_offset for p in old.infolist())])))
        for part in old.infolist():
            copied = _Part(part)
            if part.filename in changes:
                new.writestr(copied, changes[part.filename](_content_of(old, part)))
            else:
                copied.header_offset = result.tell()
                result.write(content[part.header_offset : ends[part.header_offset]])
                new.filelist.append(copied)
                new.start_dir = result.tell()
    return result.getvalue()


def _content_of(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    try:
        return archive.read(part)
    except DAMAGE:
        raise RefusalError(f"its part {part.filename} is damaged") from None


class _Part(zipfile.ZipInfo):
    """A copy of a part's record that keeps the bytes of its name.

    Windows and macOS do not say which encoding their names are in. The library would take it for
    code page 437, and write the garbled names as UTF-8.
    """

    def __init__(self, part: zipfile.ZipInfo) -> None:
        for field in zipfile.ZipInfo.__slots__:
            setattr(self, field, getattr(part, field, None))
        self._flag = part.flag_bits & _NAMES_IN_UTF8

    def _encodeFilenameFlags(self) -> tuple[bytes, int]:  # noqa: N802
        name = self.orig_filename.encode("utf-8" if self._flag else "cp437")
        return name, self.flag_bits | self._flag
