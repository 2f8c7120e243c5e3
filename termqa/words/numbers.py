"""Reads the numbers of a text, in whichever language's spelling."""

import re
import unicodedata
from collections import Counter

_NUMBER = re.compile(r"(?:(?<![^\s(])[-−])?\d+(?:(?:[,.:]|[ \u00a0\u202f](?=\d{3}\b))\d+)*")
_THOUSANDS = re.compile(r"[,. ](?=\d{3}(?!\d))")


def number_spans(text: str) -> list[tuple[int, int]]:
    return [number.span() for number in _NUMBER.finditer(text)]


def numbers_in(text: str) -> Counter[str]:
    """A text's numbers in one spelling: 1,000.5 is 1 000,5, and 10:30 is 10 h 30."""
    written = (unicodedata.normalize("NFKC", number) for number in _NUMBER.findall(text))
    numbers = (_THOUSANDS.sub("", number).replace("−", "-") for number in written)
    parts = (part for number in numbers for part in number.removesuffix(":00").split(":"))
    return Counter(part.replace(",", ".") for part in parts)
