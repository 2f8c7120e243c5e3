"""Hides tags, placeholders and addresses, which hold no terms.

They are overwritten with filler of the same length, so every offset stays true.
"""

import html
import re

from termqa_importers.markup import ANY_TAG, PLACEHOLDER

# Stands for an inline tag, which may lie between words or inside one.
TAG = "\u2063"
# Stands for a placeholder or an address: something is there, but it is not a word.
OBJECT = "\ufffc"
# Pads a decoded entity to its written length, and hides the ending of "file(s)".
PADDING = "\u2060"

_ADDRESS = r"""
    (?<![a-zA-Z])(?:[a-zA-Z]{2,8}://|www\.|mailto:)(?:[!-;=?-~]|[\u00c0-\u052f])+
  | (?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+
  | (?<![\w.-])(?:[a-z0-9-]{2,63}\.){1,4}(?:com|org|net|gov|edu|io|[a-z]{2}(?=/))/[!-;=?-~]*
  | (?<![\w.-])(?:[a-z0-9-]{2,63}\.){2,4}(?:com|org|net|gov|edu)\b
  | (?<=\]\()[^\s()]+ | \b[A-Z]:\\[!-~]+ | (?<![^ ])--[a-z][a-z-]+ | \b__[a-z_]+__\b"""
_MARKUP = re.compile(
    rf"""(?P<tag>{ANY_TAG}) | (?P<object>{PLACEHOLDER} | {_ADDRESS})
  | (?P<plural>(?<=\w)\((?:e?[ns]|e|x)\))
  | (?P<entity>&(?:\#\d{{1,7}}|\#[xX][0-9a-fA-F]{{1,6}}|[A-Za-z][A-Za-z0-9]{{1,20}});)
  | (?P<escape>\\[nrt])""",
    re.VERBOSE,
)
# All markup has one of these. Apart, they are found many times faster than together.
_SIGN = re.compile(r"[<{}$%@&/\\_]")
_DOMAIN = re.compile(r"\.[a-z]")
_BRACKET = re.compile(r"\((?<=\S.)")
_BLOCKS = re.compile("p|div|li|t[dhr]|d[dt]|h[1-6]|option|title")


def mask(text: str) -> str:
    has_sign = _SIGN.search(text) or _DOMAIN.search(text) or _BRACKET.search(text) or "--" in text
    return _MARKUP.sub(_filler, text) if has_sign else text


def markup_in(text: str) -> list[tuple[tuple[int, int], bool]]:
    """Where a text has markup, and whether each piece is a tag or a break, and so not a word."""
    pieces = (piece for piece in _MARKUP.finditer(text) if not piece["plural"])
    return [(piece.span(), bool(piece["tag"] or piece["escape"])) for piece in pieces]


def without_tags(text: str) -> str:
    """Tidy some words of a segment for a list: no tags, and single spaces."""
    if (masked := mask(text)) is not text:
        text = "".join(shown for shown, filler in zip(text, masked, strict=True) if filler != TAG)
    return " ".join(text.split())


def may_span_spaces(text: str) -> bool:
    """Whether a text may hold markup with a space in it. Other markup lies in one piece."""
    return "<" in text or "{" in text


def _filler(markup: re.Match[str]) -> str:
    length = len(markup[0])
    name = (markup["name"] or "").lower()
    if markup["escape"] or name == "br":
        return " " * length
    if markup["plural"]:
        return PADDING * length
    if markup["entity"]:
        character = html.unescape(markup[0])
        return character.ljust(length, PADDING) if len(character) == 1 else OBJECT * length
    return (TAG if markup["tag"] and not _BLOCKS.fullmatch(name) else OBJECT) * length
