"""Zip files, such as .docx and .xlsx, and the limit on what they unpack to."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path

from termqa_importers.errors import InputError, reading
from termqa_importers.patches import RefusalError

MOST_BYTES = 1_000_000_000
# The most repetitive real documents shrink a hundredfold.
_HIGHEST_RATIO = 400
_ALWAYS_SAFE = 50_000_000
# A password is a RuntimeError, and so is an unknown kind of compression.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def _parts(path: Path) -> list[zipfile.ZipInfo]:
    """List a zip's parts. What is wrong with any other file is for its reader to say."""
    with reading(path), suppress(*_DAMAGE), zipfile.ZipFile(path) as archive:
        return archive.infolist()
    return []


def names_in(path: Path) -> list[str]:
    return [part.filename for part in _parts(path)]


def refuse_oversized(path: Path) -> None:
    size = sum(part.file_size for part in _parts(path))
    if size > _ALWAYS_SAFE and size > min(MOST_BYTES, _HIGHEST_RATIO * path.stat().st_size):
        problem = f"it unpacks to {size // 1_000_000:,} MB, which is more than termqa reads"
        raise InputError(path, problem, "Split it into smaller files")


@contextmanager
def unzipped(path: Path, refusal: Callable[[Path], InputError]) -> Iterator[zipfile.ZipFile]:
    refuse_oversized(path)
    try:
        with reading(path), zipfile.ZipFile(path) as archive:
            yield archive
    except _DAMAGE:
        raise refusal(path) from None


def with_part(content: bytes, name: str, change: Callable[[bytes], bytes]) -> bytes:
    """Change one part of a zip. The others keep their content, order, dates and packing."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w") as new:
        new.comment = old.comment
        for part in old.infolist():
            try:
                data = old.read(part)
            except _DAMAGE:
                raise RefusalError(f"its part {part.filename} is damaged") from None
            new.writestr(copy(part), change(data) if part.filename == name else data)
    return result.getvalue()
