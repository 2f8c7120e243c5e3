"""XML, read as a stream without loading any DTD or outside entity."""

import codecs
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import IO

from lxml import etree

from termqa_importers.errors import TOO_DEEP, InputError

Element = etree._Element
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
MOST_BYTES = 4_000_000_000
# Unicode's symbols for the control characters start here: ␞ is U+241E.
CONTROL_SYMBOLS = 0x2400
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_DECLARED = re.compile(rb"\s*<\?xml[^>]*encoding\s*=\s*[\"']([\w.-]+)")
_CONTROL = re.compile(rb"&#(?:x0*([0-8bcefBCEF]|1[0-9a-fA-F])|0*([0-8]|1[124-9]|2\d|3[01]));")
_SMALL_PARSER = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True)
_BLOCK = 65_536
_LONGEST_REFERENCE = 12


def encoding_in(start: bytes) -> str:
    """Find an XML file's encoding. Some tools declare UTF-16 and write UTF-8."""
    if b"\0" in start[:4]:
        order = "be" if start[0] in (0, 0xFE) else "le"
        return f"utf-32-{order}" if b"\0\0" in start[:4] else f"utf-16-{order}"
    declared = _DECLARED.match(start)
    return declared[1].decode() if declared and b"16" not in declared[1][:6] else "utf-8"


class _LegalXml:
    """Reads as symbols the control characters that Trados writes and XML forbids."""

    def __init__(self, file: IO[bytes]) -> None:
        start = file.read(_BLOCK)
        encoding = encoding_in(start).lower()
        self._blocks: Iterator[bytes] = chain([start], iter(partial(file.read, _BLOCK), b""))
        self._rest = b""
        is_wide = b"\0" in start[:4]
        self.is_utf8 = is_wide or encoding == "utf-8"
        if is_wide:
            texts = codecs.iterdecode(self._blocks, encoding, "surrogatepass")
            self._blocks = (text.encode(errors="surrogatepass") for text in texts)

    def read(self, size: int = -1) -> bytes:
        more = next(self._blocks, b"")
        block = self._rest + more
        # A reference that the block's end cuts in two waits for the next block.
        cut = block.rfind(b"&", max(1, len(block) - _LONGEST_REFERENCE)) if more else -1
        block, self._rest = (block, b"") if cut < 0 else (block[:cut], block[cut:])
        return _legal(block)


def _legal(xml: bytes) -> bytes:
    return _CONTROL.sub(_as_symbol, xml) if b"&#" in xml else xml


def _as_symbol(reference: re.Match[bytes]) -> bytes:
    code = int(reference[1], 16) if reference[1] else int(reference[2])
    return b"&#%d;" % (CONTROL_SYMBOLS + code)


def _events(file: IO[bytes], event: str, tags: list[str] | None) -> Iterator[tuple[str, Element]]:
    source = _LegalXml(file)
    # A huge tree allows long texts: an SDLXLIFF file has its whole original in one.
    events: Iterator[tuple[str, Element]] = etree.iterparse(  # type: ignore[call-overload]
        source,
        (event,),
        tag=tags,
        encoding="utf-8" if source.is_utf8 else None,
        resolve_entities="internal",
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )
    return events


def root_name(file: IO[bytes]) -> str:
    """Name the root element, or give "" if the file is not XML."""
    return "" if (root := first_element(file)) is None else name_of(root)


def first_element(file: IO[bytes], name: str = "*") -> Element | None:
    """Read as far as the start of the first element with a name, for the sake of its attributes."""
    try:
        return next(_events(file, "start", [f"{{*}}{name}"]))[1]
    except (etree.XMLSyntaxError, UnicodeError, StopIteration):
        return None


def parsed(xml: str) -> Element | None:
    """Parse a short text, or give None if it is damaged."""
    try:
        return etree.fromstring(_legal(xml.encode()), _SMALL_PARSER)
    except etree.XMLSyntaxError:
        return None


def stream(path: Path, file: IO[bytes], names: Sequence[str], cure: str) -> Iterator[Element]:
    """The outermost elements with these names, in any namespace. Each is dropped after use."""
    if path.stat().st_size > MOST_BYTES:
        problem = f"it is larger than {MOST_BYTES // 10**9} GB, which is more than termqa reads"
        raise InputError(path, problem, "Split it into smaller files")
    tags = [f"{{*}}{name}" for name in names]
    parent = None
    try:
        for _, element in _events(file, "end", tags):
            if element.getparent() is not parent:
                if next(element.iterancestors(*tags), None) is not None:
                    continue
                parent = element.getparent()
                _drop_earlier(parent)
            yield element
            element.clear()
            _drop_earlier(element)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise InputError(path, *TOO_DEEP) from None
        raise InputError(path, f"its XML is damaged ({error.msg})", cure) from None
    except UnicodeError:
        raise InputError(path, "its XML is damaged (a character is cut short)", cure) from None


def _drop_earlier(element: Element | None) -> None:
    if element is not None and (parent := element.getparent()) is not None:
        while (earlier := element.getprevious()) is not None:
            parent.remove(earlier)


def name_of(element: Element) -> str:
    return _without_namespace(element.tag)  # type: ignore[arg-type]


@lru_cache(1000)
def _without_namespace(tag: str) -> str:
    return tag.rpartition("}")[2]


def attributes_of(element: Element) -> dict[str, str]:
    """Get attributes without their namespaces, which differ from tool to tool."""
    return {_without_namespace(name): value for name, value in element.items()}


def text_of(element: Element) -> str:
    """Get an element's text on one line."""
    text = "".join(element.itertext()) if len(element) else element.text
    return " ".join(text.split()) if text else ""
