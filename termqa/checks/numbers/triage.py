"""Sets aside the segments whose figures plainly agree. It only saves time."""

import re
import unicodedata
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from termqa.words.figures import FRACTIONS
from termqa.words.locales import Locale, currency_signs
from termqa.words.numbers import DIGITS, plain_digits, values_of
from termqa_importers.markup import CAT_TAG

# A figure, and the three words after it.
_FIGURE = re.compile(rf"({DIGITS})(?=\s?([^\s\d]{{0,12}})\s?([^\s\d]{{0,12}})\s?([^\s\d]{{0,12}}))")
_NUMERIC_DATE = re.compile(r"[-/.] ?\d\d?[-/.] ?\d")
_FRACTION = re.compile(f"[{FRACTIONS}]")
_SIGNS = re.compile(r"[A-Z]+-?$|[-−–]$|[$€£¥￥₹₩₽₺]")


def have_figures(texts: Sequence[str]) -> NDArray[np.bool_]:
    """Whether each text has a digit, of any script, or a fraction."""
    joined = "".join(texts).encode("utf-32-le", "surrogatepass")
    points = np.frombuffer(joined, np.uint32)
    places = np.flatnonzero((points - 48 < 10) | (points > 0xBB))
    places = places[_are_digits().take(points[places], mode="clip")]
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)))
    found = np.zeros(len(texts), np.bool_)
    found[np.searchsorted(ends, places, "right")] = True
    return found


@cache
def _are_digits() -> NDArray[np.bool_]:
    """For each code point of the basic plane."""
    table = np.strings.isdecimal(np.arange(0x10000, dtype=np.uint32).view("U1"))
    table[list(map(ord, FRACTIONS))] = True
    return table


def plainly_agree(source: str, target: str, ours: Locale, theirs: Locale) -> bool:
    outline = _outline(source, ours)
    return outline is not None and outline == _outline(target, theirs)


def _outline(text: str, locale: Locale) -> tuple[list[str], set[Hashable]] | None:
    """A text's values, and all that the words around them add. None if it takes a closer look."""
    if "<" in text or "{" in text:
        text = CAT_TAG.sub(" ", text)
    values, clues = [], set[Hashable]()
    for found in _FIGURE.finditer(text):
        digits, first, second, third = found.groups()
        if not (digits.isascii() and digits.isdigit()):
            digits = _value(digits, locale)
        if not digits or (len(first) == 1 and _NUMERIC_DATE.match(text, found.end())):
            return None
        values.append(digits)
        start = found.start()
        before = text[max(0, start - 18) : start]
        for word in before.rsplit(None, 2)[-2:]:
            clues.add(_clue(word, locale)[1])
        if sign := _sign(before[-4:]):
            clues.add((digits, sign))
        unit, more = _clue(first, locale)
        clues.update(((digits, unit), more, _clue(second, locale)[1], _clue(third, locale)[1]))
        if unit:
            clues.add((digits, _phrase(f"{first} {second} {third}", locale)))
    if not text.isascii() and _FRACTION.search(text):
        return None
    return sorted(values), clues


@lru_cache(10_000)
def _value(written: str, locale: Locale) -> str:
    digits = plain_digits(written)
    if digits.isdigit() or ":" in digits:
        return digits
    value = values_of(digits).get(locale.marks[0])
    return str(value) if value is not None else "" if _NUMERIC_DATE.search(digits) else digits


@lru_cache(10_000)
def _sign(before: str) -> Hashable:
    """The letters of a code, a currency or a minus."""
    before = before.removesuffix(" ") if before.rstrip()[-3:] in currency_signs() else before
    return found[0] if (found := _SIGNS.search(before)) else ""


@lru_cache(100_000)
def _clue(word: str, locale: Locale) -> tuple[Hashable, Hashable]:
    """What a word says straight after a figure, and what it says anywhere near one."""
    plain = locale.plain(word).lstrip(" (")
    lower = plain.lower()
    month = locale.months.at(lower, 0)
    if month or (locale.numbered_month and locale.numbered_month.search(f"{lower} 1 {lower}")):
        return None, month.meaning if month else word
    tables = locale.scales, locale.halves_of_day
    if phrase := next(filter(None, (table.at(lower, 0) for table in tables)), None):
        return str(phrase.meaning), None
    is_code = plain[:1].isupper() and plain.isupper()
    return bool(_phrase(word, locale)) or (word if is_code else None), None


@lru_cache(100_000)
def _phrase(words: str, locale: Locale) -> Hashable:
    plain = locale.plain(words).lstrip()
    symbol = locale.exact_symbols.at(plain, 0)
    name = locale.unit_names.at(plain.lower(), 0)
    unit = name if name and (not symbol or name.end > symbol.end) else symbol
    return unit.meaning.units if unit and not unit.meaning.is_doubtful else None
