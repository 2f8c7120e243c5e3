"""The entries of a gettext PO file, with the place of each translation."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from unicodedata import combining, east_asian_width

from msgspec import Struct

from termqa_importers.errors import InputError

_LINE = re.compile(
    r"\s*(?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d+\s*\])?)?\s*"
    r'(?P<strings>"(?:[^"\\]++|\\.)*+"(?:\s*"(?:[^"\\]++|\\.)*+")*+)\s*(?:#.*\s*)?'
)
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9a-fA-F]{1,2})+)|\\(.)")
_LETTERS = {"n": "\n", "t": "\t", "r": "\r", "a": "\a", "b": "\b", "f": "\f", "v": "\v"}
# gettext's lines have 79 columns, with their quotes.
_WIDTH = 77
_QUOTING = str.maketrans({"\\": "\\\\", '"': '\\"'} | {c: f"\\{k}" for k, c in _LETTERS.items()})


class Field(Struct, gc=False):
    """A keyword's text, and where its strings lie in the file."""

    text: str
    start: int
    end: int


class PoEntry(Struct, gc=False):
    # By their keywords, such as msgid and msgstr[1].
    fields: dict[str, Field] = {}
    flags: list[str] = []
    # The lines of the translator's and the developer's comments.
    comments: list[str] = []

    def text(self, keyword: str) -> str:
        return self.fields[keyword].text if keyword in self.fields else ""

    @property
    def translations(self) -> list[Field]:
        return [field for keyword, field in self.fields.items() if keyword.startswith("msgstr")]

    @property
    def is_header(self) -> bool:
        return not self.text("msgid") and "msgctxt" not in self.fields


def entries_in(path: Path, lines: Iterable[str], encoding: str) -> Iterator[PoEntry]:
    """Parse the entries, except obsolete ones."""
    entry, field, offset, number = PoEntry(), None, 0, 0
    is_whole = False
    flags: list[str] = []
    comments: list[str] = []
    for number, line in enumerate(lines, 1):
        start, offset = offset, offset + len(line)
        if (bare := line.lstrip())[:1] in ("", "#"):
            if bare.startswith(("#,", "#~")):
                flags = [*flags, *bare[2:].replace(",", " ").split()] if bare[1] == "," else []
                comments = comments if bare[1] == "," else []
            elif bare.startswith(("# ", "#.")):
                comments.append(bare[2:].strip())
            continue
        found = _LINE.fullmatch(line)
        if not found or not (found["keyword"] or field):
            raise _error(path, "this is no keyword with a text in quotes", number)
        text = _unquoted(found["strings"], encoding)
        if field and not found["keyword"]:
            field.text, field.end = field.text + text, start + found.end("strings")
            continue
        keyword = "".join(found["keyword"].split())
        is_translation = keyword.startswith("msgstr")
        if is_whole and not is_translation:
            yield entry
            entry = PoEntry()
        if keyword in entry.fields or (is_translation and "msgid" not in entry.fields):
            raise _error(path, f"this {keyword} is out of its place", number)
        if not entry.fields:
            entry.flags, entry.comments, flags, comments = flags, comments, [], []
        field = Field(text, start + found.start("strings"), start + found.end("strings"))
        entry.fields[keyword], is_whole = field, is_translation
    if entry.fields and not is_whole:
        raise _error(path, "the last entry has no msgstr", number)
    if is_whole:
        yield entry


def _error(path: Path, problem: str, line: int) -> InputError:
    return InputError(path, problem, "Mend it; msgfmt lists all such faults", f"line {line}")


def _unquoted(strings: str, encoding: str) -> str:
    if "\\" not in strings and strings.count('"') == 2:
        return strings[1:-1]

    def character(escape: re.Match[str]) -> str:
        if escape[2]:
            return _LETTERS.get(escape[2], escape[2])
        codes = (int(c[1:], 16) if c[0] == "x" else int(c, 8) for c in escape[1].split("\\")[1:])
        return bytes(code % 256 for code in codes).decode(encoding, "replace")

    return "".join([_ESCAPE.sub(character, text) for text in _STRING.findall(strings)])


def quoted(text: str, line_end: str, column: int | None = None) -> str:
    """Quote a text as gettext does, line by line. Given the `column` of its start, wrap it too."""
    lines = [line.translate(_QUOTING) for line in re.findall(r"[^\n]*\n|[^\n]+", text)]
    is_long = column is not None and column + _width("".join(lines)) > _WIDTH
    if is_long:
        lines = [part for line in lines for part in _wrapped(line)]
    lines = ["", *lines] if is_long or len(lines) != 1 else lines
    return line_end.join(f'"{line}"' for line in lines)


def _wrapped(line: str) -> Iterator[str]:
    """Break a quoted line where Unicode allows it, but never inside an escape or before \\n."""
    from icu4py.breakers import LineBreaker

    words: list[str] = []
    for word in LineBreaker(line, "und"):
        if words and (words[-1].endswith("\\") or word == "\\n"):
            words[-1] += word
        else:
            words.append(word)
    filled = ""
    for word in words:
        if filled and _width(filled + word) > _WIDTH:
            yield filled
            filled = ""
        filled += word
    yield filled


def _width(text: str) -> int:
    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)
