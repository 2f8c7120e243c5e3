"""Which language some words are in, and whether that is plainly not the one claimed for them."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from math import sqrt

import langcodes

from termqa.words.markup import mask
from termqa.words.morphology import morphology
from termqa.words.tidying import Tidied
from termqa_importers.languages import base_language, may_be_same
from termqa_importers.records import Languages

# A word of Chinese, Japanese or Korean is often shorter than three letters.
_WORD = re.compile(r"[^\W\d_]{3,}|[\u3041-\u9fff\uac00-\ud7a3]+")
_NOT_LATIN = re.compile("[^\0-\u036f\u1e00-\u1eff]+")
_MOST_WORDS = 150
# Most text has most of its words in a large dictionary, and another language's a third.
_LARGE, _FEWEST_WORDS, _LEAST_KNOWN = 100_000, 12, 0.45
# No dictionary has all compounds, or the names of drugs. Those are long, so short words must agree.
_SHORT, _FEWEST_SHORT = 8, 5
_FEWEST_LETTERS, _LEAST_IN_SCRIPT = 30, 0.05
# A few words are in another language if it has most of them, and half of them more.
_HALF, _MOST = 0.5, 0.75
_MUCH_USED = ("en", "de", "fr", "es", "it", "pt", "nl")
# How many more words must speak for exchanging two languages, and how many times as many.
_LEAD, _RATIO = 4, 2
_SCRIPTS = {"Hans": "Han", "Hant": "Han", "Jpan": "Han Hira Kana", "Kore": "Hang Han"}
_IN_SEVERAL_SCRIPTS = frozenset({"az", "bs", "kk", "ks", "ku", "mn", "pa", "sd", "sr", "tt", "uz"})

Columns = tuple[list[str], list[str]]


def telling_words(pairs: Iterable[tuple[str, str]], most_of_each: int = _MOST_WORDS) -> Columns:
    """Sample each column's words, without code, names in capitals, and what both sides have."""
    columns: tuple[dict[str, None], dict[str, None]] = {}, {}
    for pair in pairs:
        one, other = (_WORD.findall(Tidied(mask(text[:1000])).text) for text in pair)
        shared = set(map(str.lower, one)) & set(map(str.lower, other))
        for column, words in zip(columns, (one, other), strict=True):
            telling = [w for w in words if not w.isupper() and w.lower() not in shared]
            column |= dict.fromkeys(telling[:most_of_each])
        if min(map(len, columns)) >= _MOST_WORDS:
            break
    return list(columns[0])[:_MOST_WORDS], list(columns[1])[:_MOST_WORDS]


def is_foreign(words: list[str], tag: str) -> bool:
    """Whether some words cannot be a sample of a language. A close relative passes for it."""
    if not tag or base_language(tag) in _IN_SEVERAL_SCRIPTS:
        return False
    letters = "".join(words)
    # Every language borrows words in Latin letters, but hardly the other way round.
    is_enough = len(words) > 1 if _script(tag) == "Latn" else len(letters) >= _FEWEST_LETTERS
    if is_enough and _in_script(letters, tag) < _LEAST_IN_SCRIPT * len(letters):
        return True
    is_covered = morphology(tag).dictionary_size > _LARGE and _script(tag) in ("Latn", "Cyrl")
    short = _short(words)
    if len(words) < _FEWEST_WORDS or len(short) < _FEWEST_SHORT or not is_covered:
        return False
    # A small sample must fall further short, as it may by chance.
    return all(
        known(some, tag) < _LEAST_KNOWN * len(some) - 0.75 * sqrt(len(some))
        for some in (words, short)
    )


def fit_another(
    words: list[str], tag: str, languages: Languages, rivals: Iterable[str] = _MUCH_USED
) -> bool:
    """Whether a rival language has the words that the claimed one, of `languages`, lacks."""
    if not (words and can_tell(tag)):
        return False
    if any(known(some, tag) > _HALF * len(some) for some in (words, _short(words))):
        return False
    # Terms may well be loans from the other side.
    others = (r for r in rivals if not any(own and may_be_same(r, own) for own in languages.pair))
    enough = max(_MOST * len(words), known(words, tag) + _HALF * len(words))
    return any(known(words, rival) >= enough for rival in others)


def can_tell(tag: str) -> bool:
    """Whether a language has a dictionary, or one script of its own, to know its words by."""
    if not tag or base_language(tag) in _IN_SEVERAL_SCRIPTS:
        return False
    return _script(tag) != "Latn" or bool(morphology(tag).dictionary_size)


def are_swapped(columns: Columns, languages: Languages) -> bool:
    """Whether each column fits the other's language far better than its own."""
    if not all(languages.pair):
        return False
    (first_fit, first_misfit), (second_misfit, second_fit) = (
        known_to_only_one(words, languages) for words in columns
    )
    lead = _LEAD - bool(first_misfit and second_misfit)
    return (
        first_misfit >= first_fit
        and second_misfit >= second_fit
        and first_misfit + second_misfit >= lead + _RATIO * (first_fit + second_fit)
    )


def known_to_only_one(words: list[str], languages: Languages) -> tuple[int, int]:
    """Count the words that only the source language has, and those that only the target has."""
    leanings = [_is_known(w, languages.source) - _is_known(w, languages.target) for w in words]
    return leanings.count(1), leanings.count(-1)


def known(words: list[str], tag: str) -> int:
    """Count the words that the dictionary has, or with none those in a script that is telling."""
    return sum(_is_known(word, tag) for word in words)


# Each file of a job is sampled, and they share most of their words.
@lru_cache(20_000)
def _is_known(word: str, tag: str) -> bool:
    forms = morphology(tag)
    if forms.dictionary_size:
        return forms.knows(forms.language.fold(word))
    return _script(tag) != "Latn" and bool(_in_script(word, tag))


def are_in_latin(words: list[str]) -> bool:
    letters = "".join(words)
    return 2 * _in_script(letters, "en") > len(letters)


def _short(words: list[str]) -> list[str]:
    return [word for word in words if len(word) <= _SHORT]


@cache
def _script(tag: str) -> str:
    return langcodes.Language.get(tag).maximize().script or "Latn"


def _in_script(letters: str, tag: str) -> int:
    if (script := _script(tag)) == "Latn":
        return len(_NOT_LATIN.sub("", letters))
    import regex

    scripts = "".join(rf"\p{{{name}}}" for name in _SCRIPTS.get(script, script).split())
    return len(regex.findall(f"[{scripts}]", letters))
