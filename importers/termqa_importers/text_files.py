"""Lines of a text file, in whatever encoding it was saved."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import chardet

from termqa_importers.errors import InputError, reading

_SAMPLE_BYTES = 200_000


def read_lines(path: Path) -> Iterator[str]:
    """Stream the lines with their ends, which are LF, CRLF or CR and nothing else."""
    with reading(path):
        encoding = chardet.detect(_sample(path), prefer_superset=True, compat_names=False)[
            "encoding"
        ]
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


def _sample(path: Path) -> bytes:
    """Plain ASCII fits every encoding, so the sample is the first block that has more."""
    with path.open("rb") as file:
        first = file.read(_SAMPLE_BYTES)
        blocks = chain([first], iter(partial(file.read, _SAMPLE_BYTES), b""))
        return next((block for block in blocks if not block.isascii()), first)
