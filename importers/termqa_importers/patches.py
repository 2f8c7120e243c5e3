"""Changes to a text that leave every other byte of its file as it was."""

import codecs
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from msgspec import Struct

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


class RefusalError(Exception):
    """Why an edit cannot be written. Outside `Edits.trying`, it is about all of a file's edits."""


class Patch(Struct, frozen=True, order=True):
    start: int
    end: int
    text: str


Patcher = Callable[[str], Iterable[Patch]]


class Edits:
    """New translations, by the position of their segments in a document.

    `refused` says why an edit was not written, and `remarks` what to know about one that was.
    """

    def __init__(self, texts: Mapping[int, str]) -> None:
        self.texts = texts
        self.refused: dict[int, str] = {}
        self.remarks: dict[int, str] = {}

    def __contains__(self, position: int) -> bool:
        return position in self.texts and position not in self.refused

    @contextmanager
    def trying(self, position: int) -> Iterator[str]:
        """Give an edit's text. A refusal in the block is noted, and the other edits go on."""
        try:
            yield self.texts[position]
        except RefusalError as refusal:
            self.refused[position] = str(refusal)

    def patch(self, content: bytes, encoding: str, patches: Patcher) -> bytes:
        """Rewrite a text file, and refuse what its encoding cannot hold."""
        for position, text in self.texts.items():
            try:
                text.encode(encoding)
            except UnicodeEncodeError as error:
                name, lacking = encoding.removesuffix("-sig"), text[error.start]
                self.refused[position] = f"the file is in {name}, which cannot hold {lacking!r}"
        return patched(content, encoding, patches)


def applied(text: str, patches: Iterable[Patch]) -> str:
    parts, end = [], 0
    for patch in sorted(patches, key=lambda patch: (patch.start, patch.end)):
        parts += [text[end : patch.start], patch.text]
        end = patch.end
    return "".join([*parts, text[end:]])


def patched(content: bytes, encoding: str, patches: Patcher, errors: str = "strict") -> bytes:
    mark = next(filter(content.startswith, _MARKS), b"")
    codec = _MARKS.get(mark) or encoding.removesuffix("-sig")
    text = content[len(mark) :].decode(codec, "replace")
    if mark + text.encode(codec, "replace") != content:
        raise RefusalError(f"other text in the file would change if it were written in {codec}")
    return mark + applied(text, patches(text)).encode(codec, errors)
