"""Puts stand-ins, such as [1], for all that a model could damage, and then puts it back."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from termqa_models.engine import Source
from termqa_models.tasks import Code

NUMBER = re.compile(r"\d+(?:(?:[,.:]|[ \u00a0\u202f](?=\d{3}\b))\d+)*")
_STAND_IN = re.compile(r"( ?)\[ ?(\d+) ?\]( ?)")
_PIECE = re.compile(r"\w+|[^\w\s]+")


class Shield:
    """`source` is what the model gets. The tags at a segment's two ends never reach it."""

    def __init__(self, source: Source, codes: Sequence[Code]) -> None:
        text = self._text = source.text
        inner = [
            code
            for code in _merged(codes, text)
            if not any(c.start < code.end and code.start < c.end for c in source.constraints)
        ]
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        if inner and inner[0].is_tag and inner[0].start == start:
            start = len(text) - len(text[inner.pop(0).end :].lstrip())
        if inner and inner[-1].is_tag and inner[-1].end == end:
            end = len(text[: inner.pop().start].rstrip())
        self._ends, self._codes = (text[:start], text[max(start, end) :]), inner
        shifts, shown, place = [(0, -start)], "", start
        for number, code in enumerate(inner, 1):
            shown += text[place : code.start]
            shown += f"{' ' * shown[-1:].isalnum()}[{number}]{' ' * text[code.end :][:1].isalnum()}"
            place = code.end
            shifts.append((place, len(shown) - place))
        moved = []
        for own in source.constraints:
            shift = next(shift for place, shift in reversed(shifts) if place <= own.start)
            moved.append(replace(own, start=own.start + shift, end=own.end + shift))
        self.source = Source(shown + text[place:end], moved)

    def restored(self, translation: str) -> str | None:
        """None unless it has each stand-in once, and the tags in their order."""
        numbers = [int(own[2]) for own in _STAND_IN.finditer(translation)]
        if sorted(numbers) != list(range(1, len(self._codes) + 1)):
            return None
        tags = [number for number in numbers if self._codes[number - 1].is_tag]
        if tags != sorted(tags):
            return None
        return _STAND_IN.sub(self._code, translation).join(self._ends)

    def _code(self, stand_in: re.Match[str]) -> str:
        """A tag clings to its word as it did in the source."""
        code, text = self._codes[int(stand_in[2]) - 1], self._text
        before, after = stand_in[1], stand_in[3]
        left, right = text[: code.start][-1:], text[code.end :][:1]
        if code.is_tag:
            is_elided = stand_in.string[: stand_in.start()].endswith(("'", "’"))
            before = "" if is_elided or not left.isspace() else before or " " * right.isalnum()
            after = "" if right.isalnum() else after
            if left.isalnum() and not after and stand_in.string[stand_in.end() :][:1].isalnum():
                after = " " * (not right.isalnum())
        return before + text[code.start : code.end] + after

    def with_all_tags(self, translation: str) -> str:
        """With the tags where the source has them, in proportion, wherever the model put them."""
        numbers = {n for n, code in enumerate(self._codes, 1) if code.is_tag}
        words = _STAND_IN.sub(lambda m: " " if int(m[2]) in numbers else m[0], translation).split()
        source = self.source.text
        places = [
            (round(len(words) * len(source[: own.start()].split()) / len(source.split())), own[2])
            for own in _STAND_IN.finditer(source)
            if int(own[2]) in numbers
        ]
        for place, number in reversed(places):
            words.insert(place, f"[{number}]")
        return " ".join(words)


def _merged(codes: Sequence[Code], text: str) -> list[Code]:
    merged: list[Code] = []
    for code in sorted(codes, key=lambda code: code.start):
        last = merged[-1] if merged else None
        are_tags = bool(last and last.is_tag and code.is_tag)
        if last and (
            code.start <= last.end or (are_tags and text[last.end : code.start].isspace())
        ):
            merged[-1] = Code(last.start, max(last.end, code.end), are_tags)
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
        if unicodedata.normalize("NFKC", plain) != plain or not can_read(others):
            yield Code(*piece.span(), False)


def numbers(text: str) -> list[Code]:
    return [Code(*found.span(), False) for found in NUMBER.finditer(text)]


def has_numbers(source: str, translation: str) -> bool:
    """In any spelling: 1,000.5 is 1 000,5, and 10:30 is 10 h 30."""
    runs = re.findall(r"\d+", translation)
    joined = {re.sub(r"\D", "", number) for number in NUMBER.findall(translation)}
    return all(
        re.sub(r"\D", "", number) in joined or set(re.findall(r"\d+", number)) <= set(runs)
        for number in NUMBER.findall(source)
    )
