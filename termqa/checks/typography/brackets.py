"""Finds a bracket or a quotation mark without its pair."""

import re
from collections.abc import Iterator

from termqa.checks.typography.texts import Pair
from termqa.findings import Finding, Span
from termqa.words.markup import TAG

# The marks that open and close each kind. Chinese and Japanese mix the widths of one pair.
BRACKETS = (("(（", ")）"), ("[［【〔", "]］】〕"), ("「『", "」』"), ("《〈", "》〉"))
# Which of these opens depends on the language, so only their number is counted.
QUOTES = '"“”„«»＂'

_KINDS = {mark: kind for kind, pair in enumerate(BRACKETS) for mark in "".join(pair)}
_OPENING = "".join(opening for opening, _ in BRACKETS)
_BRACKET = re.compile(f"[{re.escape(''.join(_KINDS))}]")
_SMILEY = re.compile(r"(?<![\w)\]])[:;]-?[()](?![\w(])|[:;]-[()]|(?<=\w):\)$")
_INTERVAL = re.compile(r"[\[\](]-?[\w.+∞]{1,9} ?[,;] ?[-+]?[\w.∞]{1,9}[\[\])]")
_QUOTED_MARK = re.compile(r"""["'“„«‘「(]\s?[][()（）"]\s?["'”“»’」)]""")
_LIST_MARK = re.compile(
    rf"(?<![^\s,;:.，；：。、{TAG}])(?:\d\d?(?:\.\d\d?)?[a-z]?|[^\W\d]|[ivxIVX]{{2,4}})[.°º]?{TAG}*[)）]$"
)
# Hebrew has one before the last letter of an abbreviation.
_QUOTE = re.compile(rf'[{QUOTES}](?!(?<=[א-ת\u200f]")[א-ת](?:ים|ות|ית?)?\b)')
_INCHES = re.compile(r'(?:(?<=[\d½¼¾])|(?<=\d[\u00a0\u202f]))["”“]')
_SENTENCE_END = re.compile(r"(?<=\d.)[.。]?$")
_SINGLE_QUOTE = re.compile(r"(?<!\w)['‘‚‹`]|['’›](?!\w)")


def unpaired_marks(pair: Pair) -> Iterator[Finding]:
    # A sentence may start or end inside brackets, and then its source does too.
    if (places := _unpaired_brackets(pair.target)) and not _unpaired_brackets(pair.source):
        mark = pair.target[places[0]]
        reason = f"the bracket {mark} is never {'closed' if mark in _OPENING else 'opened'}"
        yield pair.finding("unpaired", reason, (places[0], places[0] + 1))
    if (quote := _open_quote(pair.target)) and not _is_part_of_a_quotation(pair.source):
        yield pair.finding("unpaired", "a quotation mark lacks its pair", quote)


def _unpaired_brackets(text: str) -> list[int]:
    if not _unmatched(text):
        return []
    for lookalike in (_SMILEY, _INTERVAL, _QUOTED_MARK):
        if not _unmatched(text := lookalike.sub(lambda found: " " * len(found[0]), text)):
            break
    return _unmatched(text)


def _unmatched(text: str) -> list[int]:
    opened: list[list[int]] = [[] for _ in BRACKETS]
    unopened = []
    for bracket in _BRACKET.finditer(text):
        place, waiting = bracket.start(), opened[_KINDS[bracket[0]]]
        if bracket[0] in _OPENING:
            waiting.append(place)
        elif waiting:
            waiting.pop()
        elif not _is_a_list_mark(text, place):
            unopened.append(place)
    return sorted(unopened + [place for waiting in opened for place in waiting])


def _is_a_list_mark(text: str, place: int) -> bool:
    """Whether a bracket ends a mark such as a) or 2), which has an item or other words after it."""
    is_marked = _LIST_MARK.search(text, max(0, place - 12), place + 1)
    return bool(is_marked) and (place < 5 or not _SENTENCE_END.match(text, place + 1))


def _open_quote(text: str) -> Span | None:
    """Find the last quotation mark of a text that has an odd number of them."""
    opened = None
    for quote in _QUOTE.finditer(text):
        if opened or not _INCHES.match(text, quote.start()):
            opened = None if opened else quote.span()
    return opened


def _is_part_of_a_quotation(source: str) -> bool:
    first = _QUOTE.search(source)
    # One quotation may end in it and the next begin.
    starts_inside = first and source[: first.start()].endswith(tuple(".,?!"))
    return bool(starts_inside or _open_quote(source) or len(_SINGLE_QUOTE.findall(source)) % 2)
