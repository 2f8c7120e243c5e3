"""A line of a document, and whether its text is a term, a sentence or a heading."""

import re

from msgspec import Struct

from termqa_importers.banks.labels import status_in_title

MOST_WORDS_OF_A_TERM = 6
# A list with fewer lines of one shape has no usual shape.
FEWEST_FOR_A_HABIT = 3

_BULLET = re.compile(
    r"\s*(?:[•◦▪■●○‣·*\uf0b7\uf0a7]\s*|[-–—]\s+|o\t|\d{1,2}(?:\.\d{1,3}){1,3}\.?\t(?=\D)"
    r"|\d{1,4}(?:[、．]\s*|\.(?=[^\W\d]{2}))|\(?(?:\d{1,4}|[a-z])[.)]\s+(?=.*\S\s*\t|\D))?"
)
_IDEOGRAPHS = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
BRACKETED = re.compile(r"[(（][^()（）]*[)）]")
_BEYOND_LATIN = re.compile("[\u0370-\u1cff\u2e80-\u2fff\u3040-\ud7ff]")


class Line(Struct, frozen=True):
    """A line of a document. At `bold_edge`, bold type gives way to plain, or the reverse.

    If a part of it is in italics, `cited` is its text with quotes around that part.
    """

    number: int
    text: str
    bold_edge: int = 0
    is_heading: bool = False
    is_bold: bool = False
    cited: str = ""

    @property
    def words(self) -> str:
        return without_bullet(self.text).strip()


def without_bullet(text: str) -> str:
    return _BULLET.sub("", text, count=1)


def is_heading(line: Line) -> bool:
    text = line.text.strip()
    is_announcement = " " in text and text[0].isupper() and bool(status_in_title(text))
    is_announcement = is_announcement and not re.search(r"\S\s*[:\t–]\s*[a-zà-ÿ]", text)
    return line.is_heading or text.startswith("# ") or len(text) == 1 or is_announcement


def length_in_words(text: str) -> int:
    """Count words. Where no spaces part them, a word has about three characters."""
    return len(text.split()) + (0 if text.isascii() else len(_IDEOGRAPHS.findall(text)) // 3)


def is_sentence(text: str) -> bool:
    if len(text) < 60 and text[-1:].isalpha() and not _IDEOGRAPHS.search(text):
        return text.count(" ") > 13
    words = length_in_words(BRACKETED.sub("", text))
    # The full stop after a short word may be an abbreviation's.
    stop = r"[.!?]\W?$" if words > 5 else r"\w{3}\W?[.!?]$"
    has_stop = re.search(stop, text[-9:]) or text.endswith(tuple("。！？"))
    return words > 14 or (words > 2 and bool(has_stop))


def is_term(text: str) -> bool:
    return length_in_words(text) <= MOST_WORDS_OF_A_TERM and not is_sentence(text)


def differ_in_script(one: str, other: str) -> bool:
    """Whether one text is in Latin letters, and the other is not."""
    return bool(_BEYOND_LATIN.search(one)) != bool(_BEYOND_LATIN.search(other))
