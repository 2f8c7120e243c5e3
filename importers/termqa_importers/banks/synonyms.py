"""Lists of synonyms in one cell."""

import re

_ENCLOSED = re.compile(
    r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|（[^（）]*）|“[^“”]*”|„[^„“]*“|«[^«»]*»|\"[^\"]*\"|&#?\w+;"
)
_SEPARATOR = re.compile("[;|；]")


def outside_brackets(text: str) -> str:
    """The text with filler of the same length for all that is in brackets or quotes."""
    for _ in range(2):
        text = _ENCLOSED.sub(lambda enclosed: "_" * len(enclosed[0]), text)
    return text


def split_outside_brackets(separator: re.Pattern[str], text: str) -> list[str]:
    """Split and strip. Empty parts stay, so that a parallel list keeps in step."""
    if not separator.search(text):
        return [text]
    parts, start = [], 0
    for found in separator.finditer(outside_brackets(text)):
        parts.append(text[start : found.start()].strip())
        start = found.end()
    return [*parts, text[start:].strip()]


def split_synonyms(text: str) -> list[str]:
    return split_outside_brackets(_SEPARATOR, text)
