"""A disk cache for what is slow to make. It holds no user's text, and is safe to delete."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path


def folder() -> Path:
    return Path(os.environ.get("TERMQA_CACHE") or user_cache_path("termqa", appauthor=False))


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """A damaged or unwritable cache costs time and nothing else."""
    path = folder() / name
    with suppress(OSError), path.open("rb") as file:
        checksum, content = file.read(4), file.read()
        if content and checksum == _checksum(content):
            return content
    content = make()
    if not content:
        return content
    draft = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(_checksum(content) + content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return content


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)
