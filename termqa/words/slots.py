"""Tells a word in angle brackets that is translated, such as <branch-name>, from a tag."""

import re

from termqa.words.language import without_accents

_SLOT = re.compile(r"<[^\W\d_](?:[^\W\d]|[ '’-]){1,60}>")
_CLOSING = re.compile(r"</([^<>]{1,61})>")


def with_slots_as_text(source: str, target: str) -> tuple[str, str]:
    """Give square brackets to the slots that the two sides word differently. A tag is copied."""
    if not ((in_source := _slots(source)) and (in_target := _slots(target))):
        return source, target
    if in_source <= in_target or in_target <= in_source:
        return source, target
    return _opened(source, in_source - in_target), _opened(target, in_target - in_source)


def _slots(text: str) -> set[str]:
    found = set(_SLOT.findall(text))
    return found and found - {f"<{name}>" for name in _CLOSING.findall(text)}


def _opened(text: str, slots: set[str]) -> str:
    return _SLOT.sub(lambda slot: f"[{slot[0][1:-1]}]" if slot[0] in slots else slot[0], text)


def abbreviation_in_slots(term: str, text: str) -> str:
    """Find a term with letters left out, as slots have little room: <nbr> for "number"."""
    letters = _letters(term)
    for slot in sorted(_slots(text)):
        for short in map(_letters, [slot, *re.split("[ -]", slot)]):
            rest = iter(letters)
            is_like = len(short) > 2 and short[0] == letters[:1] and not letters.startswith(short)
            if is_like and all(letter in rest for letter in short):
                return slot
    return ""


def is_in_a_slot(place: int, text: str) -> bool:
    slot = _SLOT.match(text, max(0, text.rfind("<", max(0, place - 62), place)))
    return bool(slot and slot.start() < place < slot.end())


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, without_accents(text.lower())))
