"""Sets aside the segments whose figures plainly agree. It only saves time."""

import re
from collections.abc import Hashable
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple, cast

from termqa.checks.numbers.sides import readable
from termqa.words.figures.locales import Locale, currency_signs
from termqa.words.figures.reading import CURRENCY, MINUS, OF
from termqa.words.numbers import DIGITS, FRACTIONS, plain_digits, values_of

_FIGURE = re.compile(DIGITS)
_THREE_WORDS = re.compile(r"(?:\+ )?" + r"\s*+([^\s\d]{0,24})" * 3)
_NUMERIC_DATE = re.compile(r"[-/.] ?\d\d?[-/.] ?\d")
_FRACTION = re.compile(f"[{FRACTIONS}]")
# How far before a figure its month may start.
_FAR = 18


class _Outline(NamedTuple):
    """What a glance at a text tells of its figures."""

    # Each figure's digits, with the scale, sign or half of the day that changes its value.
    values: list[str]
    # A unit or a code's letters by figure. Only two that differ are a finding, as with months.
    details: dict[str, set[Hashable]]
    # The words beside its figures, of which some may be months.
    words: list[str]


def plainly_agree(source: str, target: str, source_locale: Locale, target_locale: Locale) -> bool:
    ours = _outline(source, target, source_locale)
    theirs = ours and _outline(target, source, target_locale)
    if not ours or not theirs or ours.values != theirs.values:
        return False
    for key, detail in ours.details.items():
        if theirs.details.get(key, detail) != detail:
            return False
    months = _months(ours.words, source_locale)
    return not months or _months(theirs.words, target_locale) in (months, set())


def _outline(written: str, other_text: str, locale: Locale) -> _Outline | None:
    """None if a text takes a closer look, whatever the other side has."""
    text = readable(written, other_text, locale).text
    plain = locale.plain(text)
    values: list[str] = []
    details: dict[str, set[Hashable]] = {}
    words: list[str] = []
    for found in _FIGURE.finditer(text):
        value, (start, end) = found[0], found.span()
        if not (value.isascii() and value.isdigit()):
            value = _value(value, locale)
        if not value or _NUMERIC_DATE.match(text, end):
            return None
        first, second, third = cast(re.Match[str], _THREE_WORDS.match(plain, end)).groups()
        before = plain[start - _FAR if start > _FAR else 0 : start]
        minus, prefix = _before(text[start - 5 if start > 5 else 0 : start], locale)
        change, unit = _after_one(first, locale) or _after(f"{first} {second} {third}", locale)
        values.append(minus + value + change)
        if prefix or unit:
            details.setdefault(value, set()).add(prefix or unit)
        words += (*before.rsplit(None, 2)[-2:], first, second, third)
    values.sort()
    return None if _has_fraction(text) else _Outline(values, details, words)


def _has_fraction(text: str) -> bool:
    return not text.isascii() and bool(_FRACTION.search(text))


@lru_cache(10_000)
def _value(written: str, locale: Locale) -> str:
    digits = plain_digits(written)
    if digits.isdigit() or ":" in digits:
        return digits
    value = values_of(digits).get(locale.marks[0])
    return str(value) if value is not None else "" if _NUMERIC_DATE.search(digits) else digits


@lru_cache(100_000)
def _before(text: str, locale: Locale) -> tuple[str, Hashable]:
    """The minus that a text ends with, or the sign of a unit, or the letters of a code."""
    sign = CURRENCY.search(locale.plain(text))
    if sign and sign[0] in currency_signs():
        return "", currency_signs()[sign[0]]
    if text.endswith("%") and locale.percent_comes_first:
        return _after("%", locale)
    letters = re.search("[A-Z]+(?=-?$)", text)
    return "-" if MINUS.search(text[-3:]) else "", letters and letters[0]


def _months(words: list[str], locale: Locale) -> set[Hashable]:
    return set(map(_month, words, repeat(locale))) - {None}


@lru_cache(100_000)
def _month(word: str, locale: Locale) -> Hashable:
    lower = word.lower().lstrip("(")
    month = locale.months.at(lower, 0)
    return month and month.meaning


@lru_cache(100_000)
def _after_one(word: str, locale: Locale) -> tuple[str, Hashable] | None:
    """The same as `_after` for one word, or None if the words after it may matter too."""
    change, unit = _after(word, locale)
    goes_on = unit and locale.halves_of_day.may_start(f"{word.lower()} ")
    return None if change or goes_on or locale.may_start_a_unit(word.lower()) else ("", unit)


@lru_cache(100_000)
def _after(plain: str, locale: Locale) -> tuple[str, Hashable]:
    """What some words make of the value before them, and its unit or the rest of its code."""
    lower = plain.lower()
    if locale.numbered_month and locale.numbered_month.match(f"1{lower}"):
        return " month", None
    unit, scale = locale.unit_at(plain, lower, 0), locale.scales.at(lower, 0)
    if scale and not (unit and unit.end >= scale.end):
        more, counted = _after(OF.sub("", plain[scale.end :], 1).lstrip(), locale)
        return f" × {scale.meaning}{more}", counted
    if half := locale.halves_of_day.at(lower, 0):
        return f" after {half.meaning}", None
    letters = re.match(r"[A-Z]+\b", plain)
    return "", unit.meaning.units if unit else letters and letters[0]
