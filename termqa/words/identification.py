"""Whether two columns of text are plainly not in the languages that are claimed for them."""

import re
from collections.abc import Iterable
from functools import cache
from math import sqrt

import langcodes

from termqa.words.markup import mask
from termqa.words.morphology import morphology
from termqa_importers.languages import base_language
from termqa_importers.records import Languages

# A word of Chinese, Japanese or Korean is often shorter than three letters.
_WORD = re.compile(r"[^\W\d_]{3,}|[\u3041-\u9fff\uac00-\ud7a3]+")
_MOST_WORDS = 150
# Even technical text has most of its words in a large dictionary, and another language's a third.
_LARGE, _FEWEST_WORDS, _LEAST_KNOWN = 100_000, 12, 0.45
_FEWEST_LETTERS, _LEAST_IN_SCRIPT = 30, 0.05
# How many more words must be known with the languages exchanged, and how many times as many.
_LEAD, _RATIO = 4, 2
_SCRIPTS = {"Hans": "Han", "Hant": "Han", "Jpan": "Han Hira Kana", "Kore": "Hang Han"}
_IN_SEVERAL_SCRIPTS = frozenset({"az", "bs", "kk", "ks", "ku", "mn", "pa", "sd", "sr", "tt", "uz"})

Columns = tuple[list[str], list[str]]


def telling_words(pairs: Iterable[tuple[str, str]]) -> Columns:
    """Sample each column's words, without code, names in capitals, and what both sides have."""
    columns: tuple[dict[str, None], dict[str, None]] = {}, {}
    for pair in pairs:
        one, other = (_WORD.findall(mask(text[:1000])) for text in pair)
        shared = set(map(str.lower, one)) & set(map(str.lower, other))
        for column, words in zip(columns, (one, other), strict=True):
            column |= {w: None for w in words if not w.isupper() and w.lower() not in shared}
        if min(map(len, columns)) >= _MOST_WORDS:
            break
    return list(columns[0])[:_MOST_WORDS], list(columns[1])[:_MOST_WORDS]


def is_foreign(words: list[str], tag: str) -> bool:
    """Whether some words cannot be a sample of a language. A close relative passes for it."""
    if not tag or base_language(tag) in _IN_SEVERAL_SCRIPTS:
        return False
    letters = "".join(words)
    if len(letters) >= _FEWEST_LETTERS and _in_script(letters, tag) < _LEAST_IN_SCRIPT * len(
        letters
    ):
        return True
    is_covered = morphology(tag).dictionary_size > _LARGE and _script(tag) in ("Latn", "Cyrl")
    if len(words) < _FEWEST_WORDS or not is_covered:
        return False
    # A small sample must fall further short, as it may by chance.
    return known(words, tag) < _LEAST_KNOWN * len(words) - 0.75 * sqrt(len(words))


def are_swapped(columns: Columns, languages: Languages) -> bool:
    """Whether each column fits the other's language far better than its own."""
    if not all(languages.pair):
        return False
    named, swapped = (
        [known(words, tag) for words, tag in zip(columns, order.pair, strict=True)]
        for order in (languages, languages.reversed)
    )
    is_better_on_each_side = all(a <= b for a, b in zip(named, swapped, strict=True))
    return is_better_on_each_side and sum(swapped) >= _LEAD + _RATIO * sum(named)


def known(words: list[str], tag: str) -> int:
    """Count the words that the dictionary has, or with none those in a script that is telling."""
    forms = morphology(tag)
    if forms.dictionary_size:
        return sum(forms.knows(forms.language.fold(word)) for word in words)
    return 0 if _script(tag) == "Latn" else sum(bool(_in_script(word, tag)) for word in words)


@cache
def _script(tag: str) -> str:
    return langcodes.Language.get(tag).maximize().script or "Latn"


def _in_script(letters: str, tag: str) -> int:
    if (script := _script(tag)) == "Latn":
        return sum(letter < "\u0370" or "\u1e00" <= letter < "\u1f00" for letter in letters)
    import regex

    scripts = "".join(rf"\p{{{name}}}" for name in _SCRIPTS.get(script, script).split())
    return len(regex.findall(f"[{scripts}]", letters))
