"""The settings of a style note, such as "Tone: formal", which look like pairs and are none."""

import re
from collections.abc import Sequence

from termqa_importers.banks.labels import is_label
from termqa_importers.banks.lines import differ_in_script, length_in_words
from termqa_importers.banks.style_phrases import in_any_language

# A pattern of a date or a number, or a mark of punctuation.
_PATTERN = re.compile(r"\b(?-i:([DMYJATДМГ])\1)|\d[\d.,:/ ]+\d|\b[12][24].?h", re.IGNORECASE)


def is_topic(label: str) -> bool:
    """Whether all the words of a label are about writing, but for short ones such as "of"."""
    words = re.findall(r"\w+", label[:60].replace(" and ", " ").replace(" und ", " "))
    known = [bool(in_any_language("topic").fullmatch(word)) for word in words]
    is_known = all(is_topic or len(word) < 3 for word, is_topic in zip(words, known, strict=True))
    return len(words) < 5 and any(known) and is_known


def _is_value(text: str) -> bool:
    return bool(in_any_language("value").match(text.strip("“„«\"' \xa0")) or _PATTERN.search(text))


def _may_translate(label: str, text: str) -> bool:
    return length_in_words(text) <= len(label.split()) + 2 and not _is_value(text)


def _is_setting(label: str, text: str) -> bool:
    """Judge a line by itself. "Currency – Devise" is a pair, and "Currency – euros" is not."""
    if label[0].islower():
        return _is_value(text) and not _is_value(label) and is_topic(label)
    is_alike = text[0].isupper() or differ_in_script(label, text)
    return is_topic(label) and not (is_alike and _may_translate(label, text))


def settings_among(run: Sequence[Sequence[str]], is_the_only_list: bool = False) -> list[bool]:
    """Say which are settings, of some lines that follow each other and have the same shape."""
    own = [_is_setting(label, text) for label, text, *_ in run]
    if not any(own):
        return own
    telling = sum(s or is_label(cells[0]) for s, cells in zip(own, run, strict=True))
    has_value = any(s and not _may_translate(*cells[:2]) for s, cells in zip(own, run, strict=True))
    if is_the_only_list and not has_value and telling < len(run):
        return [False] * len(run)
    # Among settings, one with a name that is not known is a setting too.
    if 2 * telling >= len(run) and (has_value or telling == len(run)):
        is_block = telling > 1
        return [
            s or (is_block and cells[0][0].isupper()) for s, cells in zip(own, run, strict=True)
        ]
    # Among terms that start with a capital, "Currency: devise" is one more.
    alike = sum(
        not s and c[0][0].isupper() and c[1][0].islower() for s, c in zip(own, run, strict=True)
    )
    is_glossary = alike > sum(own)
    return [
        s and not (is_glossary and _may_translate(*c[:2])) for s, c in zip(own, run, strict=True)
    ]
