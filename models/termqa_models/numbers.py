"""Whether a translation has its source's numbers, in whichever language's spelling."""

import re
from collections import Counter

NUMBER = re.compile(r"(?:(?<![^\s(])[-−])?\d+(?:(?:[,.:]|[ \u00a0\u202f](?=\d{3}\b))\d+)*")
_THOUSANDS = re.compile(r"[,. \u00a0\u202f](?=\d{3}(?!\d))")


def _values(text: str) -> Counter[str]:
    """1,000.5 is 1 000,5, and 10:30 is 10 h 30."""
    numbers = (_THOUSANDS.sub("", own).replace("−", "-") for own in NUMBER.findall(text))
    parts = (part for own in numbers for part in own.removesuffix(":00").split(":"))
    return Counter(part.replace(",", ".") for part in parts)


def has_numbers(source: str, translation: str) -> bool:
    return _values(source) <= _values(translation)
