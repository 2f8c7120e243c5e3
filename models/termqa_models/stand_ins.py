"""Puts stand-ins, such as [1], for all that a model could damage, and then puts it back."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from termqa_models.engine import Source
from termqa_models.schemes import space_beside
from termqa_models.tasks import Code, Span

_STAND_IN = re.compile(r"( ?)\[ ?(\d+) ?\]( ?)")
_PIECE = re.compile(r"\w+|[^\w\s]+")


class StandIns:
    """A segment with stand-ins for its codes. `source` is what the model gets.

    Tags at a segment's two ends never reach it, nor do those around a term or inside one.
    """

    def __init__(self, source: Source, codes: Sequence[Code]) -> None:
        text = self._text = source.text
        inner = _merged(codes)
        self._terms = [(term.target, _clinging(term.span, inner)) for term in source.constraints]
        hidden = [code for _, tags in self._terms for code in tags]
        spans = [term.span for term in source.constraints]
        inner = [c for c in inner if not any(a < c.end and c.start < b for a, b in spans)]
        shown = [code for code in inner if code not in hidden]
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        if shown and shown[0].is_tag and shown[0].start == start:
            start = len(text) - len(text[shown.pop(0).end :].lstrip())
        if shown and shown[-1].is_tag and shown[-1].end == end:
            end = len(text[: shown.pop().start].rstrip())
        self._ends, self._codes = (text[:start], text[max(start, end) :]), shown
        shifts, seen, place = [(0, -start)], "", start
        for code in (code for code in inner if code in shown or code in hidden):
            seen += text[place : code.start]
            if code in shown:
                gaps = space_beside(seen[-1:]), space_beside(text[code.end :][:1])
                seen += f"[{shown.index(code) + 1}]".join(gaps)
            place = code.end
            shifts.append((place, len(seen) - place))
        moved = []
        for term in source.constraints:
            shift = next(shift for place, shift in reversed(shifts) if place <= term.start)
            moved.append(term.moved(shift))
        self.source = Source(seen + text[place:end], moved)

    def restored(self, translation: str, find: Callable[[str, str], list[Span]]) -> str | None:
        """The translation with its codes, or None if one is lost, doubled or out of order.

        Tags must still enclose words. `find` tells where a text has a term.
        """
        stand_ins = list(_STAND_IN.finditer(translation))
        if sorted(int(found[2]) for found in stand_ins) != list(range(1, len(self._codes) + 1)):
            return None
        tags = [found for found in stand_ins if self._code(found).is_tag]
        for first, second in pairwise(tags):
            one, other = self._code(first), self._code(second)
            was_full = re.search(r"\w", self._text[one.end : other.start])
            is_full = re.search(r"\w", translation[first.end() : second.start()])
            if one.start > other.start or (was_full and not is_full):
                return None
        text = self._around_terms(_STAND_IN.sub(self._written, translation), find)
        return None if text is None else text.join(self._ends)

    def _around_terms(self, text: str, find: Callable[[str, str], list[Span]]) -> str | None:
        for index, (term, codes) in enumerate(self._terms):
            nth = [earlier for earlier, _ in self._terms[:index]].count(term)
            if not codes:
                continue
            if len(spans := find(term, text)) <= nth:
                return None
            tags, (start, end) = [self._text[code.start : code.end] for code in codes], spans[nth]
            cut = next((n for n, code in enumerate(codes) if not code.opens), len(tags))
            text = "".join([text[:start], *tags[:cut], text[start:end], *tags[cut:], text[end:]])
        return text

    def _code(self, stand_in: re.Match[str]) -> Code:
        return self._codes[int(stand_in[2]) - 1]

    def _written(self, stand_in: re.Match[str]) -> str:
        """What replaces a stand-in: its code, spaced as it was in the source."""
        code, text = self._code(stand_in), self._text
        before, after = stand_in[1], stand_in[3]
        left, right = text[: code.start][-1:], text[code.end :][:1]
        if code.is_tag:
            needs_none = stand_in.string[: stand_in.start()].endswith(("'", "’", "\n", "\t"))
            before = "" if needs_none or not left.isspace() else before or space_beside(right)
            after = "" if right.isalnum() else after
            if left.isalnum() and not after and stand_in.string[stand_in.end() :][:1].isalnum():
                after = "" if right.isalnum() else " "
        else:
            before, after = "" if left.isalnum() else before, "" if right.isalnum() else after
        return before + text[code.start : code.end] + after

    def with_all_tags(self, translation: str) -> str:
        """Moves the tags of a translation to where the source has them, in proportion."""
        numbers = {n for n, code in enumerate(self._codes, 1) if code.is_tag}

        def words_of(text: str) -> list[str]:
            untagged = _STAND_IN.sub(lambda m: " " if int(m[2]) in numbers else m[0], text)
            return [word for word in untagged.split(" ") if word]

        words, source, place = words_of(translation), self.source.text, -1
        scale = len(words) / max(1, len(words_of(source)))
        for count, tag in enumerate(m for m in _STAND_IN.finditer(source) if int(m[2]) in numbers):
            place = max(place + 1, round(scale * len(words_of(source[: tag.start()]))))
            words.insert(place + count, f"[{tag[2]}]")
        return " ".join(words)


def _clinging(term: Span, codes: list[Code]) -> list[Code]:
    """The tags inside a term, and those at its edges that belong with it."""
    tags = [code for code in codes if code.is_tag]
    inside = [code for code in tags if term[0] < code.end and code.start < term[1]]
    left = [c for c in tags if c.end == term[0] and c.opens]
    right = [c for c in tags if c.start == term[1] and c.closes]
    closes = right or any(code.closes for code in inside)
    opens = left or any(code.opens for code in inside)
    return [*(left if closes else ()), *inside, *(right if opens else ())]


def _merged(codes: Sequence[Code]) -> list[Code]:
    """Joins codes of one kind that touch."""
    merged: list[Code] = []
    for code in sorted(codes, key=lambda code: code.start):
        last = merged[-1] if merged else None
        if last and (
            code.start < last.end or (code.start == last.end and last.is_tag == code.is_tag)
        ):
            merged[-1] = Code(last.start, max(last.end, code.end), last.is_tag and code.is_tag)
        else:
            merged.append(code)
    return merged


def fragile(text: str, can_read: Callable[[str], bool]) -> Iterator[Code]:
    """What looks like a stand-in, and what the model cannot read or would change: 東京, ✓, m².

    A Latin letter that it lacks is put back from the words around it.
    """
    for found in _STAND_IN.finditer(text):
        yield Code(found.end(1), found.start(3), False)
    for piece in _PIECE.finditer(text):
        plain = unicodedata.normalize("NFC", piece[0]).replace("…", "")
        others = "".join(c for c in plain if "LATIN" not in unicodedata.name(c, ""))
        is_invisible = "\u200b" in plain
        if unicodedata.normalize("NFKC", plain) != plain or not can_read(others) or is_invisible:
            yield Code(*piece.span(), False)
