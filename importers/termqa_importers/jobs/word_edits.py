"""Writes new translations into a Word table. Formatting, comments and revisions stay in place."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from msgspec import Struct

from termqa_importers.archives import with_part
from termqa_importers.jobs.offsets import shared_out
from termqa_importers.jobs.tag_rules import check_literal_codes
from termqa_importers.markup import CAT_TAG
from termqa_importers.patches import Edits, Patch, RefusalError
from termqa_importers.word_files import cells_of, children, parts_of, text_in, value_of
from termqa_importers.xml_files import Element, name_of
from termqa_importers.xml_patches import Located, Written, escaped, xml_patched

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
    """`positions` has, by the number of each edited row, the position of its segment."""

    def patches(rows: Located) -> Iterator[Patch]:
        for number, (row, written) in enumerate(rows, 1):
            if number in positions:
                cells = cells_of(row)
                source, target = cells[columns.source], cells[columns.target]
                with edits.trying(positions[number]) as new:
                    if columns.is_from_cat_tool:
                        check_literal_codes(text_in(source), text_in(target), new)
                    yield from list(_Cell(source, target, written).patches(new))

    change = partial(xml_patched, columns.path, names=["tr"], patches=patches)
    return with_part(content, columns.part, change)


class _Cell:
    def __init__(self, source: Element, target: Element, written: Written) -> None:
        self._target, self._written = target, written
        self._prefix = written.span(target).prefix
        self._parts = list(parts_of(target))
        runs = [_run_of(e) for cell in (target, source) for _, e in parts_of(cell) if _is_in_run(e)]
        self._tag_look = next((self._look(run) for run in runs if _is_tag(run)), None)
        plain = (_run_of(element) for _, element in self._parts if not _is_closed(element))
        self._plain_look = next(map(self._look, plain), "")

    def patches(self, new: str) -> Iterator[Patch]:
        merge = self._target.find("{*}tcPr/{*}vMerge")
        if merge is not None and value_of(merge) != "restart":
            raise RefusalError("its cell is merged with the one above")
        elements = [element for _, element in self._parts]
        old = [text for text, _ in self._parts]
        *texts, rest = shared_out(old, list(map(_is_closed, elements)), new)
        for element, before, text in zip(elements, old, texts, strict=True):
            if text != before:
                write = self._in_run if _is_in_run(element) else self._at_break
                yield write(element, text)
        if rest:
            last = elements[-1].iterancestors("{*}p") if elements else children(self._target, "p")
            if (paragraph := next(last, None)) is None:
                raise RefusalError("the file has no place for its translation")
            yield self._written.appending(paragraph, self._runs(rest, self._plain_look))

    def _in_run(self, element: Element, text: str) -> Patch:
        """What needs another look than the run's closes it, and opens it again afterwards."""
        run, written = _run_of(element), self._written
        look = self._look(run)
        stretches = self._stretches(text, self._plain_look if _is_tag(run) else look)
        if all(own == look for _, own in stretches):
            return written.replacing(element, self._content(text))
        runs = "".join(self._run(words, own) for words, own in stretches)
        return written.replacing(element, written.closing(run) + runs + written.opening(run) + look)

    def _at_break(self, paragraph: Element, text: str) -> Patch:
        """The break before a paragraph has gone, or has new words beside it."""
        written, earlier = self._written, paragraph.getprevious()
        if earlier is None or name_of(earlier) != "p" or not len(earlier):
            raise RefusalError("its paragraphs have something between them, and cannot be joined")
        ending, span = written.span(earlier), written.span(paragraph)
        settings = paragraph.find("{*}pPr")
        end = span.inner_start if settings is None else written.span(settings).end
        before, kept, after = text.partition("\n")
        boundary = written.text[ending.inner_end : end] if kept else ""
        runs = [self._runs(words, self._plain_look) for words in (before, after)]
        return Patch(ending.inner_end, end, boundary.join(runs))

    def _look(self, run: Element) -> str:
        return self._written.whole(run.find("{*}rPr"))

    def _stretches(self, text: str, look: str) -> list[tuple[str, str]]:
        if self._tag_look is None:
            return [(text, look)]
        parts = enumerate(_TAG_OR_TEXT.split(text))
        return [(part, self._tag_look if index % 2 else look) for index, part in parts if part]

    def _runs(self, text: str, look: str) -> str:
        return "".join(self._run(words, own) for words, own in self._stretches(text, look) if words)

    def _run(self, text: str, look: str) -> str:
        return f"<{self._prefix}r>{look}{self._content(text)}</{self._prefix}r>"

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
    """New words beside a tag, a superscript, a link, a field or a revision are no part of it."""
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
