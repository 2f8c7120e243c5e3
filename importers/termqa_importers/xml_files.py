"""XML, read without loading any DTD or outside entity."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import IO

from lxml import etree

from termqa_importers.errors import InputError

Element = etree._Element
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def stream(path: Path, file: IO[bytes], names: Sequence[str], cure: str) -> Iterator[Element]:
    """The outermost elements with these names, in any namespace. Each is dropped after use."""
    tags = [f"{{*}}{name}" for name in names]
    events = etree.iterparse(  # type: ignore[call-overload]
        file, tag=tags, resolve_entities="internal", remove_comments=True, remove_pis=True
    )
    try:
        for _, element in events:
            if next(element.iterancestors(*tags), None) is None:
                yield element
                element.clear()
                while (earlier := element.getprevious()) is not None:
                    element.getparent().remove(earlier)
    except etree.XMLSyntaxError as error:
        raise InputError(path, f"its XML is damaged ({error.msg})", cure) from None


def name_of(element: Element) -> str:
    return _without_namespace(element.tag)  # type: ignore[arg-type]


@lru_cache(1000)
def _without_namespace(tag: str) -> str:
    return tag.rpartition("}")[2]


def text_of(element: Element) -> str:
    """Line breaks in XML are only its layout."""
    text = "".join(element.itertext()) if len(element) else element.text
    return " ".join(text.split()) if text else ""
