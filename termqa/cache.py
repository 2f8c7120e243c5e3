"""A disk cache for what is slow to make. Damaged or unwritable, it costs time and nothing else."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path


def folder() -> Path:
    return Path(os.environ.get("TERMQA_CACHE") or user_cache_path("termqa", appauthor=False))


def load(name: str) -> bytes:
    """Read what was kept under a name, or nothing if that is missing or damaged."""
    with suppress(OSError), (folder() / name).open("rb") as file:
        checksum, content = file.read(4), file.read()
        if checksum == _checksum(content):
            return content
    return b""


def keep(name: str, content: bytes, mode: int = 0o600) -> None:
    path = folder() / name
    draft = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.touch(mode)
            draft.write_bytes(_checksum(content) + content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """Load or make something that is private to nobody, so that several users can share it."""
    if not (content := load(name)):
        keep(name, content := make(), 0o666)
    return content


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)
