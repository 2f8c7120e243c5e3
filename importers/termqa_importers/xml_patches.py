"""Where the elements of an XML file lie in its text, which no parser of trees remembers."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from termqa_importers.patches import Patch, RefusalError, patched
from termqa_importers.xml_files import NOT_IN_XML, Element, encoding_in, stream

# The file has been parsed by then, so it is known to be well-formed.
_MARKUP = re.compile(
    r"""(?P<comment><!--.*?-->|<\?.*?\?>) | <!\[CDATA\[.*?\]\]>
    | <!(?:"[^"]*"|'[^']*'|[^"'>\[])*+[>\[]
    | <(?P<end>/)?(?P<name>[^\s/>]+)(?:"[^"]*"|'[^']*'|[^"'>])*+>""",
    re.DOTALL | re.VERBOSE,
)
_TAG_NAME = re.compile(r"<[^\s/>]+")
_ATTRIBUTE = re.compile(r"""\s+([^\s=/>]+)\s*=\s*("[^"]*"|'[^']*')""")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})


class Span(Struct, gc=False):
    """Where an element and its content lie in the text. `name` has its prefix."""

    name: str
    start: int
    inner_start: int
    inner_end: int
    end: int

    @property
    def prefix(self) -> str:
        return self.name[: self.name.find(":") + 1]


class RawXml:
    """An element and those in it, as the file writes them."""

    def __init__(self, text: str, element: Element, spans: list[Span]) -> None:
        self.text = text
        self._element, self._all = element, spans
        self._spans: dict[Element, Span] = {}

    @property
    def line_end(self) -> str:
        return "\r\n" if "\r\n" in self.text[:2000] else "\n"

    def span(self, element: Element) -> Span:
        if not self._spans:
            elements = list(self._element.iter())
            if len(elements) != len(self._all):
                raise RefusalError("an XML entity holds a part of the segment")
            self._spans = dict(zip(elements, self._all, strict=True))
        return self._spans[element]

    def whole(self, element: Element | None) -> str:
        if element is None:
            return ""
        span = self.span(element)
        return self.text[span.start : span.end]

    def opening(self, element: Element) -> str:
        """Give the start tag, also for an empty element such as <target/>."""
        span = self.span(element)
        tag = self.text[span.start : span.inner_start]
        return tag if span.inner_start < span.end else f"{tag[:-2].rstrip()}>"

    def closing(self, element: Element) -> str:
        return f"</{self.span(element).name}>"

    def comments(self, element: Element) -> list[str]:
        """The comments and processing instructions in it, which the parser leaves out."""
        return [found[0] for found in _MARKUP.finditer(self.whole(element)) if found["comment"]]

    def replacing(self, element: Element, xml: str) -> Patch:
        span = self.span(element)
        return Patch(span.start, span.end, xml)

    def setting(self, element: Element, attribute: str, value: str) -> Patch:
        return _setting(self.text, self.span(element).start, attribute, value)

    def setting_on_root(self, attribute: str, value: str) -> Patch:
        root = next(found for found in _MARKUP.finditer(self.text) if found["name"])
        return _setting(self.text, root.start(), attribute, value)

    def filling(self, element: Element, xml: str) -> Patch:
        span = self.span(element)
        if span.inner_start < span.end:
            return Patch(span.inner_start, span.inner_end, xml)
        return self.replacing(element, self.opening(element) + xml + self.closing(element))

    def appending(self, element: Element, xml: str) -> Patch:
        span = self.span(element)
        is_open = span.inner_start < span.end
        return Patch(span.inner_end, span.inner_end, xml) if is_open else self.filling(element, xml)

    def following(self, element: Element, xml: str) -> Patch:
        """Insert after an element, on a new line if that has one."""
        span = self.span(element)
        indent = re.search(r"\r?\n[ \t]*\Z", self.text[max(0, span.start - 200) : span.start])
        return Patch(span.end, span.end, (indent[0] if indent else "") + xml)


def _setting(text: str, start: int, attribute: str, value: str) -> Patch:
    """Change or add an attribute in the tag that starts there."""
    end = _TAG_NAME.search(text, start).end()  # type: ignore[union-attr]
    while found := _ATTRIBUTE.match(text, end):
        if found[1] == attribute:
            return Patch(found.start(2) + 1, found.end(2) - 1, value)
        end = found.end()
    return Patch(end, end, f' {attribute}="{value}"')


Located = Iterator[tuple[Element, RawXml]]


def located(path: Path, content: bytes, text: str, names: Sequence[str]) -> Located:
    """The outermost elements with these names. `text` is the decoded content."""
    elements = stream(path, io.BytesIO(content), names, "Export it again")
    for element, spans in zip(elements, _spans(text, names), strict=False):
        yield element, RawXml(text, element, spans)


def xml_patched(
    path: Path, content: bytes, names: Sequence[str], patches: Callable[[Located], Iterable[Patch]]
) -> bytes:
    """Patch an XML file. A character that its encoding lacks is written as a reference."""
    return patched(
        content,
        encoding_in(content[:200]),
        lambda text: patches(located(path, content, text, names)),
        "xmlcharrefreplace",
    )


def escaped(text: str) -> str:
    if lacking := NOT_IN_XML.search(text):
        raise RefusalError(f"XML cannot hold {lacking[0]!r}")
    return text.translate(_ESCAPES)


def _spans(text: str, names: Sequence[str]) -> Iterator[list[Span]]:
    spans: list[Span] = []
    unclosed: list[Span] = []
    for found in _MARKUP.finditer(text):
        name = found["name"]
        if not name or not (unclosed or name.rpartition(":")[2] in names):
            continue
        if found["end"]:
            span = unclosed.pop()
            span.inner_end, span.end = found.span()
        else:
            end = found.end()
            spans.append(Span(name, found.start(), end, end, end))
            if text[end - 2] != "/":
                unclosed.append(spans[-1])
        if not unclosed:
            yield spans
            spans = []
