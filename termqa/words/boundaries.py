"""Whether a match is the word that it looks like: 京都 is not in 東京都, nor 表示 in 非表示."""

import re
from bisect import bisect

from termqa.words.language import Language
from termqa.words.tokens import UNSPACED_RUN, word_breaks

# Kana are endings and loanwords, which have rules of their own.
_KANA = re.compile("[\u3041-\u30ff\uff66-\uff9f]")
_HAN = re.compile("[\u3400-\u9fff]+")
_CONTEXT = 40


def is_reversed(text: str, start: int, language: Language) -> bool:
    """Whether a prefix makes the word at a place its opposite: 非表示, non-public."""
    for prefix in language.opposite_prefixes:
        if text.endswith(prefix, 0, start):
            place = start - len(prefix)
            # It may be the end of another word: 除非, canon-.
            if language.unspaced:
                return _word_across(text, place)[0] == place
            return not text[place - 1 : place].isalpha()
    return False


def is_whole(text: str, start: int, end: int, language: Language) -> bool:
    """Whether a span is words, or the first part of a compound, and does not cut across others."""
    if end - start >= language.telling_length:
        return True
    first, (last, word_end) = _word_across(text, start)[0], _word_across(text, end)
    before, after = text[first:start], text[end:word_end]
    if start and not before and _HAN.fullmatch(text, start - 1, end):
        # A lone character may as well belong with the next: 东|京都 is 东京|都.
        is_alone = _word_across(text, start - 1)[0] == start - 1
        if is_alone and end - start > 1 and len(word_breaks(text[start - 1 : start + 1])) == 2:
            before = text[start - 1 : start]
    if before and before + "-" not in language.joining:
        return False
    starts_compound = last <= start and end - start > 1 and _HAN.fullmatch(text, start, end)
    return bool(not after or starts_compound or "-" + after in language.joining)


def _word_across(text: str, place: int) -> tuple[int, int]:
    """The word that a place lies inside, or an empty span where it lies between two."""
    if place and not _KANA.search(text, place - 1, place + 1):
        for run in UNSPACED_RUN.finditer(text, max(0, place - _CONTEXT), place + _CONTEXT):
            if run.start() < place < run.end():
                breaks = word_breaks(run[0])
                index = bisect(breaks, place - run.start())
                if run.start() + breaks[index - 1] < place:
                    return run.start() + breaks[index - 1], run.start() + breaks[index]
    return place, place
