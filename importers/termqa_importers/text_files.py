"""Lines of a text file, in whatever encoding it was saved."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import chardet

from termqa_importers.errors import InputError, reading

_SAMPLE_BYTES = 100_000


def read_lines(path: Path) -> Iterator[str]:
    """Stream the lines with their ends, which are LF, CRLF or CR and nothing else."""
    with reading(path):
        sample = _sample(path)
        encoding = chardet.detect(sample, prefer_superset=True, compat_names=False)["encoding"]
        if encoding is None:
            raise InputError(path, "this is not a text file", "Save it as CSV, TSV or .xlsx")
        if not encoding.startswith("utf") and _is_mostly_utf8(sample):
            raise _mixed_encodings(path, "utf-8")
        try:
            with path.open(encoding=encoding, newline="") as text:
                yield from text
        except UnicodeError:
            raise _mixed_encodings(path, encoding) from None


def _sample(path: Path) -> bytes:
    """Plain ASCII fits every encoding, so the sample is the first block of lines that has more."""
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES), b"")
        first = next(blocks, b"")
        return next((block for block in chain([first], blocks) if not block.isascii()), first)


def _is_mostly_utf8(sample: bytes) -> bool:
    """One pasted line makes a whole file pass for a code page, which would garble all the rest."""
    accented = [c for c in sample.decode(errors="replace") if not c.isascii()]
    return 3 * accented.count("\ufffd") < len(accented)


def _mixed_encodings(path: Path, encoding: str) -> InputError:
    with path.open(encoding=encoding, errors="replace") as text:
        number = next((n for n, line in enumerate(text, 1) if "\ufffd" in line), 1)
    problem = f"this line is not in {encoding}, as the rest of the file is"
    return InputError(path, problem, "Type it again, and save the file as UTF-8", f"line {number}")
