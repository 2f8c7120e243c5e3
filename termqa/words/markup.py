"""Hides tags, placeholders, addresses, code and the syntax of messages, which hold no terms.

They are overwritten with filler of the same length, so every offset stays true.
"""

import html
import re
from collections.abc import Sequence
from functools import lru_cache

from termqa.words.code import CODE, LABELLED, Spared
from termqa.words.messages import may_have_choices, message_of
from termqa_importers.markup import ANY_TAG, PLACEHOLDER

# Stands for an inline tag, which may lie between words or inside one.
TAG = "\u2063"
# Stands for a placeholder, an address or code: something is there, but it is not a word.
OBJECT = "\ufffc"
# Pads a decoded entity to its written length, and hides the ending of "file(s)".
PADDING = "\u2060"

# A verbose pattern for web and mail addresses.
WEB_ADDRESS = r"""
    (?<![a-zA-Z])(?:[a-zA-Z]{2,8}://|www\.|mailto:)(?:[!-;=?-~]|[\u00c0-\u052f])+
  | (?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+
  | (?<![\w.-])(?:[a-z0-9-]{2,63}\.){1,4}(?:com|org|net|gov|edu|io|[a-z]{2}(?=/))/[!-;=?-~]*
  | (?<![\w.-])(?:[a-z0-9-]{2,63}\.){2,4}(?:com|org|net|gov|edu)\b"""
_ADDRESS = rf"{WEB_ADDRESS} | (?<=\]\()[^\s()]+ | \b[A-Z]:\\[!-~]+ | \b__[a-z_]+__\b"
# No markup starts at a space, inside a word or with a word by itself, which is most places.
_MAY_START = r"(?! [ ] | (?<=[A-Za-z])[A-Za-z] | (?<=\w)[^\W\0-\x7f] | (?<!\()[A-Za-z]++[ ] )"
_MARKUP = re.compile(
    rf"""{_MAY_START} (?: (?P<tag>{ANY_TAG}) | (?P<object>{PLACEHOLDER} | {_ADDRESS})
  | (?P<labelled>{LABELLED}) | (?P<plain_code>{CODE})
  | (?P<plural>(?<=\w)\((?:e?[ns]|e|x)\))
  | (?P<entity>&(?:\#\d{{1,7}}|\#[xX][0-9a-fA-F]{{1,6}}|[A-Za-z][A-Za-z0-9]{{1,20}});)
  | (?P<escape>\\[nrt]) )""",
    re.VERBOSE,
)
# All markup has one of these. Apart, they are found many times faster than together.
_SIGN = re.compile(r"[<{}$%@&/\\_`]")
_DOT = re.compile(r"\.[A-Za-z]")
_COLON = re.compile(r":[a-z]")
_BRACKET = re.compile(r"\((?<=\S.)")
_LONGEST_TERM = 80
BETWEEN_TAGS = re.compile(f"[^{TAG}]+")
_BLOCKS = re.compile("p|div|li|t[dhr]|d[dt]|h[1-6]|option|title")


def mask(text: str, spared: Spared | None = None) -> str:
    if len(text) < _LONGEST_TERM and text.replace(" ", "").isalpha():
        return text
    masked, code = _masked(text)
    if spared and code and any(map(spared.is_in, code)):
        return _MARKUP.sub(lambda markup: _filler(markup, spared), _without_syntax(text))
    return masked


# Every check reads a text masked, so a batch's worth is remembered.
@lru_cache(8192)
def _masked(text: str) -> tuple[str, tuple[str, ...]]:
    """A text with all its markup hidden, and the code in it, that in labels too."""
    if not _may_have_markup(text):
        return text, ()
    code: list[str] = []

    def filler(markup: re.Match[str]) -> str:
        if markup.lastgroup == "plain_code":
            code.append(markup[0])
        elif markup.lastgroup == "labelled":
            code.extend(_masked(markup["label"])[1])
        return _filler(markup, None)

    return _MARKUP.sub(filler, _without_syntax(text)), tuple(code)


def _without_syntax(text: str) -> str:
    return message_of(text).showing(None, OBJECT) if may_have_choices(text) else text


def _may_have_markup(text: str) -> bool:
    found = _SIGN.search(text) or _DOT.search(text) or _COLON.search(text) or _BRACKET.search(text)
    return bool(found) or "--" in text or "[[" in text


def code_in(text: str) -> list[str]:
    pieces = _MARKUP.finditer(text) if _masked(text)[1] or may_have_choices(text) else ()
    return [piece[0] for piece in pieces if piece["plain_code"]]


def markup_in(text: str) -> list[tuple[tuple[int, int], bool]]:
    """Where a text has markup, and whether each piece is a tag or a break, and so not a word."""
    message = message_of(text)
    places = [((start, end), False) for start, end, _ in message.syntax]
    for piece in _MARKUP.finditer(message.showing(None, OBJECT)):
        if piece["labelled"]:
            start, end = piece.span("label")
            places += [((piece.start(), start), True), ((end, piece.end()), True)]
        elif not piece["plural"]:
            places.append((piece.span(), bool(piece["tag"] or piece["escape"])))
    return sorted(places)


def without_tags(text: str) -> str:
    """Tidy some words of a segment for a list: no tags, and single spaces."""
    if TAG in (masked := mask(text)) and masked != text:
        text = "".join([text[slice(*part.span())] for part in BETWEEN_TAGS.finditer(masked)])
    return " ".join(text.split())


def joined_for_pieces(texts: Sequence[str], joint: str, spared: Spared | None = None) -> str:
    """Join texts, and mask only those that cannot be masked later, from one space to the next."""
    if not _may_span_spaces(joined := joint.join(texts)):
        return joined
    return joint.join([mask(text, spared) if _may_span_spaces(text) else text for text in texts])


def _may_span_spaces(text: str) -> bool:
    return "<" in text or "{" in text or "`" in text


def _filler(markup: re.Match[str], spared: Spared | None) -> str:
    length, kind = len(markup[0]), markup.lastgroup
    if kind == "tag":
        name = (markup["name"] or "").lower()
        return (" " if name == "br" else OBJECT if _BLOCKS.fullmatch(name) else TAG) * length
    if kind == "labelled":
        opening = TAG * (markup.start("label") - markup.start())
        return (opening + mask(markup["label"], spared)).ljust(length, TAG)
    if spared and kind == "plain_code" and spared.is_in(markup[0]):
        return markup[0]
    if kind == "entity" and len(character := html.unescape(markup[0])) == 1:
        return character.ljust(length, PADDING)
    return (" " if kind == "escape" else PADDING if kind == "plural" else OBJECT) * length
