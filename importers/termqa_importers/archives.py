"""Zip files, such as .docx and .xlsx, and the limit on what they unpack to."""

import zipfile
from contextlib import suppress
from pathlib import Path

from termqa_importers.errors import InputError, reading

MOST_BYTES = 1_000_000_000
# The most repetitive real documents shrink a hundredfold.
_HIGHEST_RATIO = 400
_ALWAYS_SAFE = 50_000_000


def refuse_oversized(path: Path) -> None:
    """Whether the file is a zip at all is for its reader to say."""
    with reading(path), suppress(zipfile.BadZipFile, NotImplementedError, ValueError):
        with zipfile.ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist())
        if size > min(MOST_BYTES, max(_ALWAYS_SAFE, _HIGHEST_RATIO * path.stat().st_size)):
            problem = f"it unpacks to {size // 1_000_000:,} MB, which is more than termqa reads"
            raise InputError(path, problem, "Split it into smaller files")
