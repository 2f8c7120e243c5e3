"""Whether a new translation has the tags that it must."""

from collections import Counter
from collections.abc import Iterable

from termqa_importers.markup import CAT_TAG, essential_markup, opening_of
from termqa_importers.patches import RefusalError


def check_codes(source: Iterable[str], before: Iterable[str] | None, after: list[str]) -> None:
    """Refuse any tags but the source's, the earlier translation's, or a mix of the two.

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
    """Refuse the loss of markup that both the source and the earlier translation have."""
    wanted, earlier, has = (Counter(essential_markup(text)) for text in (source, before, after))
    _refuse("lacks", (wanted & earlier) - has)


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


def _closed_too_early(tags: list[str]) -> set[str]:
    unopened = Counter(tags)
    early = set()
    for tag in tags:
        unopened[tag] -= 1
        if unopened[opening_of(tag)] > unopened[tag]:
            early.add(tag)
    return early
