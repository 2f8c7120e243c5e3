"""Writes new translations into a Word table. Formatting, comments and revisions stay in place."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from msgspec import Struct

from termqa_importers.archives import with_part
from termqa_importers.jobs.offsets import split_like
from termqa_importers.jobs.tag_rules import check_literal_codes
from termqa_importers.markup import CAT_TAG
from termqa_importers.patches import Edits, Patch, RefusalError
from termqa_importers.word_files import cells_of, children, parts_of, text_in, value_of
from termqa_importers.xml_files import Element, name_of
from termqa_importers.xml_patches import Located, RawXml, escaped, xml_patched

# The character styles by which Trados and memoQ know their tags again.
_TAG_STYLES = ("Tag", "mqInternal")
_TAG_OR_TEXT = re.compile(f"({CAT_TAG.pattern})")
_SIGNS = {"\t": "tab", "\n": "br"}


class WordColumns(Struct, frozen=True):
    path: Path
    part: str
    source: int
    target: int
    # In any other table, text that looks like a tag is just text.
    is_from_cat_tool: bool


def rewrite_word(
    columns: WordColumns, positions: Mapping[int, int], content: bytes, edits: Edits
) -> bytes:

    def patches(rows: Located) -> Iterator[Patch]:
        for number, (row, raw) in enumerate(rows, 1):
            if number in positions:
                cells = cells_of(row)
                source, target = cells[columns.source], cells[columns.target]
                with edits.trying(positions[number]) as new:
                    if columns.is_from_cat_tool:
                        check_literal_codes(text_in(source), text_in(target), new)
                    yield from list(_Cell(source, target, raw).patches(new))

    change = partial(xml_patched, columns.path, names=["tr"], patches=patches)
    return with_part(content, columns.part, change)


class _Cell:
    def __init__(self, source: Element, target: Element, raw: RawXml) -> None:
        self._target, self._raw = target, raw
        self._prefix = raw.span(target).prefix
        self._parts = list(parts_of(target))
        runs = [_run_of(e) for cell in (target, source) for _, e in parts_of(cell) if _is_in_run(e)]
        self._tag_font = next((self._font(run) for run in runs if _is_tag(run)), None)
        plain = (_run_of(element) for _, element in self._parts if not _is_closed(element))
        self._plain_font = next(map(self._font, plain), "")

    def patches(self, new: str) -> Iterator[Patch]:
        if self._target.find("{*}tcPr/{*}vMerge") is not None:
            raise RefusalError("its cell is merged with another")
        elements = [element for _, element in self._parts]
        old = [text for text, _ in self._parts]
        *texts, rest = split_like(old, list(map(_is_closed, elements)), new)
        for element, before, text in zip(elements, old, texts, strict=True):
            if text != before:
                write = self._in_run if _is_in_run(element) else self._at_break
                yield write(element, text)
        if rest:
            last = elements[-1].iterancestors("{*}p") if elements else children(self._target, "p")
            if (paragraph := next(last, None)) is None:
                raise RefusalError("the file has no place for its translation")
            yield self._raw.appending(paragraph, self._runs(rest, self._plain_font))

    def _in_run(self, element: Element, text: str) -> Patch:
        """Replace a run's text, and split the run around what needs another font."""
        run, raw = _run_of(element), self._raw
        font = self._font(run)
        stretches = self._stretches(text, self._plain_font if _is_tag(run) else font)
        if all(needed == font for _, needed in stretches):
            return raw.replacing(element, self._content(text))
        runs = "".join(self._run(*stretch) for stretch in stretches)
        return raw.replacing(element, raw.closing(run) + runs + raw.opening(run) + font)

    def _at_break(self, paragraph: Element, text: str) -> Patch:
        """Remove the break before a paragraph, or put new words beside it."""
        raw, earlier = self._raw, paragraph.getprevious()
        if earlier is None or name_of(earlier) != "p" or not len(earlier):
            raise RefusalError("its paragraphs have something between them, and cannot be joined")
        ending, span = raw.span(earlier), raw.span(paragraph)
        settings = paragraph.find("{*}pPr")
        end = span.inner_start if settings is None else raw.span(settings).end
        before, kept, after = text.partition("\n")
        boundary = raw.text[ending.inner_end : end] if kept else ""
        runs = [self._runs(words, self._plain_font) for words in (before, after)]
        return Patch(ending.inner_end, end, boundary.join(runs))

    def _font(self, run: Element) -> str:
        return self._raw.whole(run.find("{*}rPr"))

    def _stretches(self, text: str, font: str) -> list[tuple[str, str]]:
        if self._tag_font is None:
            return [(text, font)]
        parts = enumerate(_TAG_OR_TEXT.split(text))
        return [(part, self._tag_font if index % 2 else font) for index, part in parts if part]

    def _runs(self, text: str, font: str) -> str:
        return "".join(self._run(*part) for part in self._stretches(text, font) if part[0])

    def _run(self, text: str, font: str) -> str:
        return f"<{self._prefix}r>{font}{self._content(text)}</{self._prefix}r>"

    def _content(self, text: str) -> str:
        w = self._prefix
        return "".join(
            f"<{w}{_SIGNS[part]}/>"
            if part in _SIGNS
            else f'<{w}t xml:space="preserve">{escaped(part)}</{w}t>'
            for part in filter(None, re.split("([\t\n])", text))
        )


def _is_in_run(element: Element) -> bool:
    return name_of(element) != "p"


def _is_closed(element: Element) -> bool:
    """Whether new words stay out of it: a tag, a superscript, a link, a field or a revision."""
    if not _is_in_run(element):
        return True
    run = _run_of(element)
    following = run.getnext()
    return (
        _is_tag(run)
        or value_of(run.find("{*}rPr/{*}vertAlign")) in ("superscript", "subscript")
        or name_of(next(run.iterancestors())) != "p"
        or (following is not None and following.find("{*}fldChar") is not None)
    )


def _run_of(element: Element) -> Element:
    return next(element.iterancestors())


def _is_tag(run: Element) -> bool:
    return value_of(run.find("{*}rPr/{*}rStyle")) in _TAG_STYLES
