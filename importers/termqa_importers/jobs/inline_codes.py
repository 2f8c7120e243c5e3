"""The text of a segment in XML, with its inline codes as <1>, </1> and <2/>."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count, groupby
from typing import Literal

from msgspec import Struct

from termqa_importers.jobs.protected_text import protection_at
from termqa_importers.markup import NUMBERED_TAG
from termqa_importers.xml_files import Element, attributes_of, name_of

_AROUND_TEXT = frozenset({"g", "pc", "hi"})
_OPENING = frozenset({"bpt", "bx", "sc"})
_CLOSING = frozenset({"ept", "ex", "ec"})
_ANNOTATIONS = frozenset({"mrk", "sm", "em"})
# The attributes that tell a code from others. The last is that of a control character in Qt.
_NAMING = ("id", "x", "i", "value")

Edge = Literal["start", "end", "whole"]


class Code(Struct, frozen=True, gc=False):
    """A standalone code or a pair. `content` is the original file's markup, if it is given."""

    name: str
    content: str
    is_pair: bool


class Piece(Struct, gc=False):
    """Text, or an element or one edge of it. An annotation has neither a `code` nor text."""

    text: str
    element: Element | None = None
    edge: Edge = "whole"
    code: Code | None = None
    # Of a code that stands for protected text: that text, and the marks around it.
    parts: "tuple[Piece, ...]" = ()


def texts(source: Element, target: Element | None) -> tuple[str, str, bool]:
    """The source, the translation, and whether the source is more than codes and spaces."""
    if not len(source) and (target is None or not len(target)):
        text = source.text or ""
        return text, "" if target is None else target.text or "", bool(text.strip())
    return texts_of(*pieces(source, target))


def texts_of(source: list[Piece], target: list[Piece]) -> tuple[str, str, bool]:
    has_text = any(piece.element is None and piece.text.strip() for piece in source)
    return text_in(source), text_in(target), has_text


def text_in(side: list[Piece]) -> str:
    return "".join([piece.text for piece in side])


def pieces(source: Element, target: Element | None) -> tuple[list[Piece], list[Piece]]:
    """Cut both sides into text and numbered codes."""
    first, second = ([] if side is None else _cut(side) for side in (source, target))
    return numbered(first, second)


def numbered(first: list[Piece], second: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """Number the codes of both sides alike, past any number that the text itself uses."""
    literal = "".join([piece.text for piece in first + second if piece.element is None])
    taken = {tag.strip("</>").lstrip("0") for tag in NUMBERED_TAG.findall(literal)}
    free = (number for number in count(1) if str(number) not in taken)
    in_source = dict(zip(dict.fromkeys(p.code for p in first if p.code), free, strict=False))
    pairs = _paired(in_source, (piece.code for piece in second if piece.code))
    in_target = {code: in_source[same] if same else next(free) for code, same in pairs.items()}
    for side, numbers in ((first, in_source), (second, in_target)):
        for piece in side:
            piece.text = piece.text.format(numbers[piece.code]) if piece.code else piece.text
    return first, second


def _cut(side: Element) -> list[Piece]:
    """Cut a side into pieces, with one code for each stretch of it that is not to be translated."""
    found = list(_pieces(side, {}))
    if not (protection := protection_at(side)):
        return found

    def is_fixed(piece: Piece) -> bool:
        if piece.element is None:
            return protection.holds
        has_text = piece.edge != "whole" or name_of(piece.element) != "mrk"
        return not piece.code and has_text and protection.passes(piece.element)

    cut: list[Piece] = []
    numbers = count()
    for fixed, run in groupby(found, is_fixed):
        if fixed:
            parts = list(run)
            code = Code(f"protected {next(numbers)}", text_in(parts), is_pair=False)
            cut.append(Piece("<{}/>", side, "whole", code, tuple(parts)))
        else:
            cut += run
    return cut


def _pieces(element: Element, opened: dict[str, Code]) -> Iterator[Piece]:
    if element.text:
        yield Piece(element.text)
    for child in element:
        name = name_of(child)
        if name in _AROUND_TEXT:
            code = Code(_name(child), "", is_pair=True)
            yield Piece("<{}>", child, "start", code)
            yield from _pieces(child, opened)
            yield Piece("</{}>", child, "end", code)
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


def _code(element: Element, opened: dict[str, Code]) -> Piece:
    """Make one piece of a code. What is inside it is not text."""
    kind, name, content = name_of(element), _name(element), element.text or ""
    links = (("rid", element.get("rid")), ("i", element.get("i")), ("id", element.get("startRef")))
    link = next((f"{attribute} {value}" for attribute, value in links if value), name)
    if kind in _OPENING or element.get("pos") in ("open", "begin"):
        opened[link] = Code(name, content, is_pair=True)
        return Piece("<{}>", element, "whole", opened[link])
    if kind in _CLOSING or element.get("pos") in ("close", "end"):
        return Piece("</{}>", element, "whole", opened.get(link) or Code(link, content, True))
    return Piece("<{}/>", element, "whole", Code(name, content, is_pair=False))


def _name(element: Element) -> str:
    named = (f"{name} {element.get(name)}" for name in _NAMING if element.get(name))
    return next(named, name_of(element))


def _is_protected(mark: Element) -> bool:
    is_marked = mark.get("translate") == "no" or mark.get("mtype") == "protected"
    is_whole = is_marked and not any(inner.get("translate") == "yes" for inner in mark.iter())
    return is_whole and name_of(mark) == "mrk"


def _is_deleted(mark: Element) -> bool:
    """Whether a mark is a tracked deletion of Trados's or memoQ's."""
    return mark.get("mtype", "").endswith("-deleted") or attributes_of(mark).get("tctype") == "del"


def _paired(sources: Iterable[Code], targets: Iterable[Code]) -> dict[Code, Code | None]:
    """Find each code of the translation in the source, where tools often give it another id.

    The result does not depend on the translation's order, so that moving a tag keeps its number.
    """
    left = dict.fromkeys(sources)
    ordered = sorted(set(targets), key=lambda c: (len(c.name), c.name, c.content, c.is_pair))
    pairs: dict[Code, Code | None] = dict.fromkeys(ordered)
    # What two codes have to share, from the surest sign on. A false value matches nothing.
    keys: tuple[Callable[[Code], Hashable], ...] = (
        lambda code: code,
        lambda code: code.content and (code.content, code.is_pair),
        lambda code: (code.name, code.is_pair),
        lambda code: not code.content and ("pair" if code.is_pair else "standalone"),
    )
    for key in keys:
        waiting: defaultdict[Hashable, deque[Code]] = defaultdict(deque)
        for code in left:
            waiting[key(code)].append(code)
        for code in [code for code, source in pairs.items() if not source]:
            if (kind := key(code)) and waiting[kind]:
                pairs[code] = source = waiting[kind].popleft()
                del left[source]
    return pairs
