"""Opens a Word document, and reads its paragraphs and cells with tracked changes accepted."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from termqa_importers.archives import unzipped
from termqa_importers.errors import InputError
from termqa_importers.xml_files import Element, name_of, stream

CURE = "Open it in Word, and save it again as a Word Document (.docx)"

# The container of Word 97 files, which also holds the newer ones that have a password.
_OLD_CONTAINER = bytes.fromhex("D0CF11E0")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_MAIN_PART = re.compile(r"word/document\d*\.xml")
_HEADING = re.compile(r"heading \d|title|subtitle|toc .*|caption|author|date", re.IGNORECASE)
# What is not part of the running text. A text box is read as paragraphs of its own.
_UNSEEN = frozenset({"del", "moveFrom", "pPr", "txbxContent", "Fallback", "sdtPr"})
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Word turns a typed --> into a character of the Wingdings or the Symbol font.
_ARROWS = frozenset({"F0E0", "F0E8", "F0F0", "F0AE", "F0DE"})


class Styles(Struct, frozen=True):
    """The ids of the styles that matter."""

    bold: frozenset[str] = frozenset()
    headings: frozenset[str] = frozenset()
    italic: frozenset[str] = frozenset()
    struck: frozenset[str] = frozenset()


class Run(Struct, frozen=True, gc=False):
    text: str
    is_bold: bool = False
    is_struck: bool = False
    is_italic: bool = False


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, str]]:
    """Give the archive, and the name of the part with the text."""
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
    bold, headings, italic, struck = set(), set(), set(), set()
    with archive.open("word/styles.xml") as file:
        for style in stream(path, file, ["style"], CURE):
            name, level = value_of(style, "styleId"), value_of(style.find("*/{*}outlineLvl"))
            if is_on(style.find("{*}rPr/{*}b")):
                bold.add(name)
            if is_on(style.find("{*}rPr/{*}i")):
                italic.add(name)
            if is_on(style.find("{*}rPr/{*}strike")) or is_on(style.find("{*}rPr/{*}dstrike")):
                struck.add(name)
            # Level 9 is body text.
            if _HEADING.fullmatch(value_of(style.find("{*}name"))) or level not in ("", "9"):
                headings.add(name)
    return Styles(*map(frozenset, (bold, headings, italic, struck)))


def value_of(element: Element | None, name: str = "val") -> str:
    """An attribute, in the namespace of its element: Word has a strict and a usual one."""
    if element is None:
        return ""
    return element.get(str(element.tag).removesuffix(name_of(element)) + name, "")


def is_on(element: Element | None) -> bool:
    return element is not None and value_of(element) not in ("0", "false", "off")


def children(parent: Element, *names: str) -> Iterator[Element]:
    """Find children by name, also inside content controls."""
    for child in parent:
        name = name_of(child)
        if name in names:
            yield child
        elif name in ("sdt", "sdtContent", "customXml", "ins"):
            yield from children(child, *names)


def run_elements(element: Element) -> Iterator[Element]:
    for child in element:
        name = name_of(child)
        if name == "r":
            yield child
        elif name not in _UNSEEN:
            yield from run_elements(child)


def character_of(element: Element) -> str:
    """The text that a child of a run stands for."""
    name = name_of(element)
    if name == "t":
        return element.text or ""
    if name == "sym":
        return "→" if value_of(element, "char").upper() in _ARROWS else " "
    return _SIGNS.get(name, "")


def runs_in(paragraph: Element, styles: Styles) -> Iterator[Run]:
    style = value_of(paragraph.find("{*}pPr/{*}pStyle"))
    usual = Run("", style in styles.bold, style in styles.struck)
    return (_run(run, styles, usual) for run in run_elements(paragraph))


def _run(run: Element, styles: Styles, usual: Run) -> Run:
    """Read a run. Its own settings win over its style's, and those over its paragraph's."""
    text = "".join(map(character_of, run))
    if not len(run) or name_of(run[0]) != "rPr":
        return Run(text, usual.is_bold, usual.is_struck)
    look = {name_of(setting): setting for setting in run[0]}
    style = value_of(look.get("rStyle"))

    def has(setting: str, by_style: bool) -> bool:
        return is_on(look[setting]) if setting in look else by_style

    return Run(
        "" if has("vanish", False) else text,
        has("b", usual.is_bold or style in styles.bold),
        has("strike", usual.is_struck or style in styles.struck) or has("dstrike", False),
        has("i", style in styles.italic),
    )


def cells_of(row: Element) -> list[Element]:
    """List a row's cells: none if its deletion is tracked."""
    return [] if row.find("{*}trPr/{*}del") is not None else list(children(row, "tc"))


def parts_of(cell: Element, hidden_too: bool = False) -> Iterator[tuple[str, Element]]:
    """Each piece of text with its element. A paragraph with text stands for the break before it."""
    follows_a_break = False
    for paragraph in children(cell, "p"):
        runs = run_elements(paragraph)
        shown = (run for run in runs if hidden_too or not is_on(run.find("{*}rPr/{*}vanish")))
        parts = [(text, child) for run in shown for child in run if (text := character_of(child))]
        if parts:
            yield from [("\n", paragraph), *parts] if follows_a_break else parts
            follows_a_break = paragraph.find("{*}pPr/{*}rPr/{*}del") is None


def text_in(cell: Element, hidden_too: bool = False) -> str:
    return "".join([text for text, _ in parts_of(cell, hidden_too)])
