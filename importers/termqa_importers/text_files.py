"""Lines of a text file, in whatever encoding it was saved."""

from collections.abc import Iterator
from pathlib import Path

import chardet

from termqa_importers.errors import InputError, reading

_SAMPLE_BYTES = 200_000


def read_lines(path: Path) -> Iterator[str]:
    """Stream the lines with their ends, which are LF, CRLF or CR and nothing else."""
    with reading(path):
        with path.open("rb") as file:
            sample = file.read(_SAMPLE_BYTES + 1)
        encoding = chardet.detect(
            sample,
            max_bytes=_SAMPLE_BYTES,
            prefer_superset=True,
            compat_names=False,
            # A file that starts in plain ASCII is most likely UTF-8 further down.
            exclude_encodings=["ascii"],
            no_match_encoding="utf-8",
        )["encoding"]
        if encoding is None:
            raise InputError(path, "this is not a text file", "Save it as CSV, TSV or .xlsx")
        with path.open(encoding=encoding, newline="") as text:
            number = 0
            try:
                for line in text:
                    number += 1
                    yield line
            except UnicodeError:
                raise InputError(
                    path,
                    f"the text starts as {encoding}, but does not go on so",
                    "Save the file as UTF-8",
                    f"after line {number}",
                ) from None
