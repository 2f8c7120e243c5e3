"""Short names for texts and files, which stay the same in every run and release."""

from functools import lru_cache
from hashlib import blake2b, file_digest
from pathlib import Path


def digest(*texts: str, size: int = 8) -> str:
    return blake2b("\0".join(texts).encode(errors="replace"), digest_size=size).hexdigest()


def content_digest(path: Path) -> str:
    """A digest of what a file holds, or "" if it cannot be read."""
    try:
        return _of_version(path, path.stat().st_mtime_ns, path.stat().st_size)
    except OSError:
        return ""


def file_identity(path: Path) -> str:
    """A digest that a file keeps under a new name, and that no copy of it has."""
    return (content := content_digest(path)) and digest(content, str(path.stat().st_ino))


@lru_cache(16)
def _of_version(path: Path, *version: int) -> str:
    with path.open("rb") as file:
        return file_digest(file, "blake2b").hexdigest()[:16]
