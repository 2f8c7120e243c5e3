"""Opens a Word document, or says why that cannot be done."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from termqa_importers.archives import unzipped
from termqa_importers.errors import InputError
from termqa_importers.word_text import Styles, is_on, value_of
from termqa_importers.xml_files import stream

CURE = "Open it in Word, and save it again as a Word Document (.docx)"

# The container of Word 97 files, which also holds the newer ones that have a password.
_OLD_CONTAINER = bytes.fromhex("D0CF11E0")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_MAIN_PART = re.compile(r"word/document\d*\.xml")
_HEADING = re.compile(r"heading \d|title|subtitle|toc .*|caption|author|date", re.IGNORECASE)


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, str]]:
    """The archive, and the name of the part with the text."""
    with unzipped(path, _refusal) as archive:
        name = next(filter(_MAIN_PART.fullmatch, archive.namelist()), None)
        if name is None:
            raise InputError(path, "this is not a Word document", CURE)
        yield archive, name


def _refusal(path: Path) -> InputError:
    content = path.read_bytes()
    if content.startswith(_OLD_CONTAINER) and _ENCRYPTED in content:
        cure = "Open it in Word, remove the password under File > Info, and save a copy"
        return InputError(path, "the document is encrypted with a password", cure)
    if content.startswith((_OLD_CONTAINER, b"{\\rtf")):
        return InputError(path, "this is an old Word format (.doc or .rtf)", CURE)
    return InputError(path, "the file is damaged, or is not a Word document", CURE)


def read_styles(path: Path, archive: zipfile.ZipFile) -> Styles:
    if "word/styles.xml" not in archive.namelist():
        return Styles()
    bold, headings = set(), set()
    with archive.open("word/styles.xml") as file:
        for style in stream(path, file, ["style"], CURE):
            name, level = value_of(style, "styleId"), value_of(style.find("*/{*}outlineLvl"))
            if is_on(style.find("{*}rPr/{*}b")):
                bold.add(name)
            # Level 9 is body text.
            if _HEADING.fullmatch(value_of(style.find("{*}name"))) or level not in ("", "9"):
                headings.add(name)
    return Styles(frozenset(bold), frozenset(headings))
