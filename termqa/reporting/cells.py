"""Users' text as a report's cells hold it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache

from termqa.findings import Span
from termqa_importers.tables import LONGEST_CELL
from termqa_importers.xml_files import CONTROL_SYMBOLS

CUT = " […cut]"
MARK_COLOURS = {"source": "#1B6E34", "error": "#C00000", "warning": "#B45F06", "note": "#1155CC"}
# Of the letters, and of their ground.
VERDICT_COLOURS = {
    "passed": ("#14532D", "#DFF3E3"),
    "not passed": ("#8B0000", "#FCE4E4"),
    "incomplete": ("#7A4100", "#FFF1D6"),
}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def shown(text: str) -> str:
    """Fit a text for a cell: a control character becomes its symbol, ␛, and excess is cut."""
    text = with_symbols(text)
    if len(text) > LONGEST_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * LONGEST_CELL:
        return units[: 2 * (LONGEST_CELL - len(CUT))].decode("utf-16-le", "ignore") + CUT
    return text


def with_symbols(text: str) -> str:
    return text if text.isprintable() else _CONTROLS.sub(lambda control: symbol(control[0]), text)


def symbol(control: str) -> str:
    return chr(CONTROL_SYMBOLS + ord(control)) if control < " " else "\ufffd"


def as_meant(correction: str, original: str) -> str:
    """Give a correction the control characters and outer spaces that a cell could not show."""
    for control in set(_CONTROLS.findall(original)):
        correction = correction.replace(symbol(control), control)
    if not original.strip():
        return correction
    start, end = len(original) - len(original.lstrip()), len(original.rstrip())
    return original[:start] + correction.strip() + original[end:]


def runs(text: str, spans: tuple[Span, ...]) -> Iterator[tuple[str, bool]]:
    """Cut a text at the spans to highlight, and say of each piece whether it is one."""
    done = 0
    for start, end in spans:
        if done <= start < end <= len(text):
            yield from [(text[done:start], False)] if start > done else []
            yield text[start:end], True
            done = end
    yield from [(text[done:], False)] if done < len(text) else []


def is_right_to_left(text: str, language: str = "") -> bool:
    """Whether a text runs so. With no language, most of its first line has to."""
    if text.isascii() or not _RIGHT_TO_LEFT.search(text):
        return False
    if (direction := _direction_of(language)) is not None:
        return direction == "rtl"
    line = text.partition("\n")[0]
    return 2 * len(_RIGHT_TO_LEFT.findall(line)) >= max(1, sum(map(str.isalpha, line)))


@cache
def _direction_of(language: str) -> str | None:
    from babel import Locale, UnknownLocaleError

    with suppress(UnknownLocaleError, ValueError):
        return Locale.parse(language, sep="-").text_direction
    return None


def local_time(stamp: str) -> str:
    """Give the time of a decision by this computer's clock."""
    with suppress(ValueError):
        return f"{datetime.fromisoformat(stamp).astimezone():%Y-%m-%d %H:%M}"
    return stamp
