"""Reads what a run of digits is worth, in whichever language's spelling."""

import re
import unicodedata
from collections import Counter
from decimal import Decimal
from functools import lru_cache

# These marks only ever stand between thousands. An entity such as &nbsp; is padded once masked.
_GROUPING = " \u00a0\u202f\u2009'’٬，"
DIGITS = rf"\d\d*+(?:(?:[,.:٫．：]|[{_GROUPING}]\u2060*+(?=\d{{3}}(?!\d)))\d++)*+"
FRACTIONS = "¼½¾⅓⅔⅛⅜⅝⅞"
_SIGNED = re.compile(rf"(?:(?<![^\s(])[-−])?{DIGITS}")
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys(_GROUPING, " ") | {"．": ".", "：": ":", "\u2060": None, "−": "-"}
)
# By decimal mark. India groups by hundreds above the first thousand.
_SPELLINGS = {
    decimal: re.compile(
        rf"(\d+|[1-9]\d{{0,2}}(?=([{others}]))(?:\2\d{{2,3}})*\2\d{{3}})(?:[{decimal}٫](\d+))?"
    )
    for decimal, others in ((".", ", "), (",", ". "))
}


@lru_cache(10_000)
def plain_digits(written: str) -> str:
    """Respell a number with the digits 0 to 9, and a plain space for a mark that only groups."""
    if not written.isascii():
        written = "".join(str(unicodedata.decimal(mark, mark)) for mark in written)
    return written.translate(_PLAIN_MARKS)


def values_of(digits: str) -> dict[str, Decimal]:
    """What some plain digits are worth, for each decimal mark under which they make a number.

    "1,250" has two values, "2.5" has one, and "1.2.3" has none.
    """
    readings = {mark: spelling.fullmatch(digits) for mark, spelling in _SPELLINGS.items()}
    return {
        mark: Decimal(re.sub(r"\D", "", found[1]) + (f".{found[3]}" if found[3] else ""))
        for mark, found in readings.items()
        if found
    }


def number_spans(text: str) -> list[tuple[int, int]]:
    return [number.span() for number in _SIGNED.finditer(text)]


def numbers_in(text: str) -> Counter[str]:
    """A text's numbers in one spelling, whatever its language: 1,000.5 is 1 000,5."""
    numbers = (plain_digits(number).removesuffix(":00") for number in _SIGNED.findall(text))
    return Counter(_in_one_spelling(part) for number in numbers for part in number.split(":"))


@lru_cache(10_000)
def _in_one_spelling(number: str) -> str:
    digits = number.removeprefix("-")
    return number.removesuffix(digits) + str(max(values_of(digits).values(), default=digits))
