"""The text of an XLIFF or TMX segment, with its inline codes as <1>, </1> and <2/>."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from termqa_importers.xml_files import Element, attributes_of, name_of

PLACEHOLDER = re.compile(r"</?(\d{1,6})/?>")

_AROUND_TEXT = frozenset({"g", "pc", "hi"})
_OPENING = frozenset({"bpt", "bx", "sc"})
_CLOSING = frozenset({"ept", "ex", "ec"})
_ANNOTATIONS = frozenset({"mrk", "sm", "em"})

# What makes a code in the translation the same as one in the source.
_Key = tuple[str, str]
Edge = Literal["start", "end", "whole"]


class Piece(Struct, gc=False):
    """Text, or an element or one edge of it. A code has a `key`, and an annotation no text."""

    text: str
    element: Element | None = None
    edge: Edge = "whole"
    key: _Key | None = None


def texts(source: Element, target: Element | None) -> tuple[str, str, bool]:
    """The source, the translation, and whether the source is more than codes and spaces."""
    if not len(source) and (target is None or not len(target)):
        text = source.text or ""
        return text, "" if target is None else target.text or "", bool(text.strip())
    sides = pieces(source, target)
    has_text = any(piece.element is None and piece.text.strip() for piece in sides[0])
    return text_in(sides[0]), text_in(sides[1]), has_text


def text_in(side: list[Piece]) -> str:
    return "".join([piece.text for piece in side])


def pieces(source: Element, target: Element | None) -> tuple[list[Piece], list[Piece]]:
    """Codes are numbered in the source's order, past any number that the text itself uses."""
    first, second = ([] if side is None else list(_pieces(side, {})) for side in (source, target))
    literal = "".join([piece.text for piece in first + second if piece.element is None])
    taken = set(map(int, PLACEHOLDER.findall(literal)))
    keys = [*(p.key for p in first if p.key), *sorted(p.key for p in second if p.key)]
    free = (n for n in range(1, len(keys) + len(taken) + 1) if n not in taken)
    numbers = dict(zip(dict.fromkeys(keys), free, strict=False))
    for piece in first + second:
        if piece.key:
            piece.text = piece.text.format(numbers[piece.key])
    return first, second


def _pieces(element: Element, opened: dict[_Key, _Key]) -> Iterator[Piece]:
    if element.text:
        yield Piece(element.text)
    for child in element:
        name = name_of(child)
        if name in _AROUND_TEXT:
            key = _key(child)
            yield Piece("<{}>", child, "start", key)
            yield from _pieces(child, opened)
            yield Piece("</{}>", child, "end", key)
        elif name not in _ANNOTATIONS or _is_protected(child):
            yield _code(child, opened)
        elif _is_deleted(child) or not (len(child) or child.text):
            yield Piece("", child)
        else:
            yield Piece("", child, "start")
            yield from _pieces(child, opened)
            yield Piece("", child, "end")
        if child.tail:
            yield Piece(child.tail)


def _code(element: Element, opened: dict[_Key, _Key]) -> Piece:
    """What is inside it is the original file's code, and not text."""
    name, key = name_of(element), _key(element)
    links = (("rid", element.get("rid")), ("i", element.get("i")), ("id", element.get("startRef")))
    link = next(((kind, value) for kind, value in links if value), key)
    if name in _OPENING or element.get("pos") in ("open", "begin"):
        opened[link] = key
        return Piece("<{}>", element, "whole", key)
    if name in _CLOSING or element.get("pos") in ("close", "end"):
        return Piece("</{}>", element, "whole", opened.get(link, link))
    return Piece("<{}/>", element, "whole", key)


def _key(element: Element) -> _Key:
    for name in ("id", "x", "i"):
        if value := element.get(name):
            return name, value
    return name_of(element), "" if name_of(element) in _AROUND_TEXT else element.text or ""


def _is_protected(mark: Element) -> bool:
    is_marked = mark.get("translate") == "no" or mark.get("mtype") == "protected"
    return is_marked and name_of(mark) == "mrk"


def _is_deleted(mark: Element) -> bool:
    return mark.get("mtype") == "x-sdl-deleted" or attributes_of(mark).get("tctype") == "del"
