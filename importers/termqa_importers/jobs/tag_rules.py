"""Whether a new translation has the tags that it must."""

import re
from collections import Counter
from collections.abc import Iterable

from termqa_importers.patches import RefusalError

# As Phrase, memoQ and Trados write their tags into the text: {1}, {b>, <b}, [1}, {2], <3>, </3>.
CAT_TAG = re.compile(r"\{\d+[}>\]]|[<\[]\d+\}|\{[biu^_]{1,4}>|<[biu^_]{1,4}\}|</?\d+/?>")
# What a program or a page needs, in a file that has no codes of its own. <Enter> is a word.
_MARKUP = re.compile(
    rf"""{CAT_TAG.pattern} | </[A-Za-z][\w:.-]*(?=>) | <(?:br|hr)(?=>)
    | <[A-Za-z][\w:.-]*(?=\s[^<>=]*=[^<>]*>|\s?/>|>[^<]{{0,500}}</)
    | \{{\{{?\s?\w[\w.]*(?::[\w.,]+)?\s?\}}\}}?
    | (?<!\d)%(?:\(\w+\)|\d+\$)?(?:\d*\.\d+)?l?[sdfu@](?![a-z]{{2}})
    | (?<![\d%])%[1-9](?![\w.$])""",
    re.VERBOSE,
)


def check_codes(source: Iterable[str], before: Iterable[str] | None, after: list[str]) -> None:
    """It may have the source's codes, or the earlier translation's, or a mix of the two.

    `before` is None for a segment that had no translation.
    """
    wanted = list(source)
    earlier = wanted if before is None else list(before)
    either, has = (Counter(wanted), Counter(earlier)), Counter(after)
    _refuse("lacks", (either[0] & either[1]) - has)
    _refuse("has too many of", has - (either[0] | either[1]))
    if wrong := _closed_too_early(after) - _closed_too_early(wanted) - _closed_too_early(earlier):
        raise RefusalError(f"its tags no longer match: {min(wrong)} comes before its start")


def check_literal_codes(source: str, before: str, after: str) -> None:
    earlier = CAT_TAG.findall(before) if before.strip() else None
    check_codes(CAT_TAG.findall(source), earlier, CAT_TAG.findall(after))


def check_markup(source: str, before: str, after: str) -> None:
    """What both the source and the earlier translation have must stay. All else is just text."""
    first, second, third = (
        Counter(re.sub(r"\d+\$", "", mark) for mark in _MARKUP.findall(text))
        for text in (source, before, after)
    )
    _refuse("lacks", (first & second) - third)


def tag_fault(source: str, before: str, after: str) -> str:
    """Why a save would refuse this text, as far as can be told without the file, or ""."""
    try:
        check_literal_codes(source, before, after)
        check_markup(source, before, after)
    except RefusalError as refusal:
        return str(refusal)
    return ""


def _refuse(fault: str, tags: Counter[str]) -> None:
    if tags:
        shown = (f"{tag}>" if tag[0] == "<" and tag[-1] not in ">}" else tag for tag in tags)
        raise RefusalError(f"its tags no longer match: the new text {fault} {' '.join(shown)}")


def _opening_of(tag: str) -> str:
    """<1> for </1>, and {1> for <1}. Empty for a tag that closes nothing."""
    name = tag.strip("<>{}/")
    if tag.startswith("</"):
        return f"<{name}>"
    return f"{{{name}>" if tag == f"<{name}}}" else ""


def _closed_too_early(tags: list[str]) -> set[str]:
    unopened = Counter(tags)
    early = set()
    for tag in tags:
        unopened[tag] -= 1
        if unopened[_opening_of(tag)] > unopened[tag]:
            early.add(tag)
    return early
