"""Lines of a text file, in whatever encoding it was saved."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from termqa_importers.errors import InputError, reading

_SAMPLE_BYTES = 100_000


def encoding_of(path: Path, declared: str = "", languages: Iterable[str] = ()) -> str:
    """Find a file's encoding. What it declares holds, unless its bytes are plainly UTF-8.

    Its `languages`, as far as they are known, rule out the code pages of other languages.
    """
    with reading(path):
        encoding = _encoding(_sample(path), declared, languages)
    if encoding is None:
        raise InputError(path, "this is not a text file", "Save it as CSV, TSV or .xlsx")
    return encoding


def is_garbled(path: Path, encoding: str, languages: Iterable[str]) -> bool:
    """Whether a file has other letters in this encoding than in the one that its languages suit."""
    if encoding.startswith("utf") or (suited := encoding_of(path, "", languages)) == encoding:
        return False
    with reading(path):
        sample = _sample(path)
    return sample.decode(encoding, "replace") != sample.decode(suited, "replace")


def read_lines(path: Path, encoding: str = "") -> Iterator[str]:
    """Stream the lines with their ends, which are LF, CRLF or CR and nothing else."""
    encoding = encoding or encoding_of(path)
    with reading(path):
        try:
            with path.open(encoding=encoding, newline="") as text:
                yield from text
        except UnicodeError:
            with path.open(encoding=encoding, errors="replace") as text:
                number = next((n for n, line in enumerate(text, 1) if "\ufffd" in line), 1)
            raise InputError(
                path,
                f"this line is not in {encoding.removesuffix('-sig')}, as the rest of the file is",
                "Type it again, and save the file as UTF-8",
                f"line {number}",
            ) from None


def lines_of(text: str) -> Iterator[str]:
    """Split a text as `read_lines` splits a file."""
    return io.StringIO(text, newline="")


def _sample(path: Path) -> bytes:
    """Read the first block of lines that is not plain ASCII, which fits every encoding."""
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES), b"")
        first = next(blocks, b"")
        return next((block for block in chain([first], blocks) if not block.isascii()), first)


def _encoding(sample: bytes, declared: str, languages: Iterable[str]) -> str | None:
    # chardet takes UTF-8 with one pasted line for a code page, which would garble all the rest.
    text = sample.decode(errors="replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if 4 * text.count("\ufffd") <= beyond_ascii and "\0" not in text:
        return declared if declared and sample.isascii() else "utf-8-sig"
    if declared:
        return declared
    import chardet

    likely = _encodings_for(languages)
    found = chardet.detect(
        sample, prefer_superset=True, compat_names=False, include_encodings=likely
    )
    return found["encoding"]


def _encodings_for(languages: Iterable[str]) -> list[str] | None:
    """List the encodings that may hold text in these languages, or give None if any may."""
    from chardet.registry import REGISTRY

    # English fits them all, and the library has one name for both kinds of Norwegian.
    codes = {re.sub("^n[bn]$", "no", tag.partition("-")[0]) for tag in languages} - {"", "en"}
    if not codes or not codes <= {code for about in REGISTRY.values() for code in about.languages}:
        return None
    # Unicode has no languages, and the East Asian encodings show themselves beyond doubt.
    return [
        name
        for name, about in REGISTRY.items()
        if not about.languages or about.is_multibyte_cjk or codes & set(about.languages)
    ]
