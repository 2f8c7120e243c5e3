"""A disk cache for what is slow to make. Damaged or unwritable, it costs time and nothing else."""

import os
import re
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_DAY = 24 * 60 * 60
# The folder may hold other things, so only a file with exactly such a name is ever deleted.
_OWN_FILE = re.compile(
    r"(?:(?P<dictionary>dictionary-[a-z]{2,8})-[0-9a-f]{8}|(?P<kind>bank|report)-[0-9a-f]{16})"
    r"(?P<draft>\.[0-9]+)?"
)
# How many days each kind is kept unused. A dictionary is `replaced` once another of its language
# has been used since, and is spared a while in case a second installation still needs it.
_DAYS_KEPT = {"draft": 1, "replaced": 7, "bank": 30, "dictionary": 180, "report": 365}


def folder() -> Path:
    return Path(os.environ.get("TERMQA_CACHE") or user_cache_path("termqa", appauthor=False))


def load(name: str) -> bytes:
    """Read what was kept under a name, or nothing if that is missing or damaged."""
    path, checksum, content = folder() / name, b"", b""
    with suppress(OSError):
        # A buffer would copy the content once more.
        with path.open("rb", buffering=0) as file:
            checksum, content = file.read(4), file.read()
        # The time of change stands for the last use: that of access is often not kept.
        os.utime(path)
    _clear_once(path.parent)
    return content if checksum == _checksum(content) else b""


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


def clear_unused(place: Path) -> None:
    """Delete termqa's own files that have long been unused. Other processes may be at it too."""
    own: list[tuple[float, re.Match[str]]] = []
    with suppress(OSError), os.scandir(place) as entries:
        for entry in entries:
            with suppress(OSError):
                if (name := _OWN_FILE.fullmatch(entry.name)) and entry.is_file(
                    follow_symlinks=False
                ):
                    own.append((entry.stat().st_mtime, name))
    used_since = set()
    for used, name in sorted(own, key=lambda file: -file[0]):
        kind = "draft" if name["draft"] else name["kind"]
        if not kind:
            kind = "replaced" if name["dictionary"] in used_since else "dictionary"
            used_since.add(name["dictionary"])
        if time.time() - used > _DAYS_KEPT[kind] * _DAY:
            with suppress(OSError):
                (place / name[0]).unlink()


_clear_once = cache(clear_unused)


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)
