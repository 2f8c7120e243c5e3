"""Do-not-translate terms, which keep their letters and capitals but may take an ending."""

import re

from termqa.checks.sides import Side
from termqa.checks.terms.closest_words import Translation
from termqa.findings import Finding, flag
from termqa.matching.occurrences import Occurrence

_LONGEST_ENDING = 10


def is_meant(occurrence: Occurrence, source: Side) -> bool:
    """Whether the source means the name: Windows, but not "windows" or "Window"."""
    morphology = source.matcher.morphology
    return _is_intact(occurrence, source) or not all(
        morphology.knows(token.text) and not morphology.is_name(token.text)
        for token in source.tokens_of(occurrence)
    )


def change_fault(
    found: Occurrence, target: Side, wanted: list[Occurrence], source: Side
) -> Finding | None:
    written = target.written(found)
    if written in map(source.written, wanted) or _is_intact(found, target):
        return None
    return flag("not-kept", f"“{written}” is changed", found.span)


def is_declined(name: str, translation: Translation) -> bool:
    """Whether a name is there with a case ending that no rule foresees: Windowsissa."""
    morphology, language = translation.matcher.morphology, translation.matcher.language
    if len(name) < 4 or not (language.free_order or language.dotless_i):
        return False
    forms = re.findall(rf"\b{re.escape(_stem(name))}[^\W\d_]+", translation.masked)
    return any(
        _is_unchanged(name, form) and not morphology.knows(language.fold(form)) for form in forms
    )


def _is_intact(occurrence: Occurrence, side: Side) -> bool:
    term = (word.token for word in side.matcher.words(occurrence.term))
    name, found = (
        "".join(t.written for t in tokens if t.is_word)
        for tokens in (term, side.tokens_of(occurrence))
    )
    return _is_unchanged(name, found)


def _is_unchanged(name: str, found: str) -> bool:
    if not name or found in (name, name.upper()) or (name.islower() and found.lower() == name):
        return True
    before, stem, ending = found.partition(_stem(name))
    # Only a script without capitals, such as Arabic, writes something on to the front of a name.
    has_affixes = bool(stem) and before.upper() == before.lower() and ending == ending.lower()
    return has_affixes and len(found) >= len(name) and len(ending) <= _LONGEST_ENDING


def _stem(name: str) -> str:
    """Drop a last letter that a case ending may replace: Nokia, Nokii."""
    return name[:-1] if len(name) > 4 and name[-1].islower() else name
