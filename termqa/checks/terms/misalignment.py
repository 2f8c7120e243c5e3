"""Signs that a source and its translation are not the same text."""

import math
import re
import statistics
import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache

from msgspec import Struct

_TAG = re.compile(r"<(/?[^\W_][\w:.-]*)(?:\s[^<>]*)?/?>|\{\d+[}>\]]|[<\[]\d+\}")
# 1,000.5 and 1 000,5 are one number.
_NUMBER = re.compile(r"\d+(?:[,.\u00a0\u202f ]\d{3}(?!\d))*(?:[,.]\d+)?")
_DIGIT = re.compile(r"\d")
_DENSE = re.compile("[\u3040-\u9fff\uac00-\ud7af]")
# How far lengths lie apart, in standard deviations. In news and parliamentary text, about 1 in 20
# true pairs is odd, and 1 in 100 extreme.
_ODD = 1.75
_EXTREME = 2.5
_FEWEST_FOR_A_RATIO = 20


class Evidence(Struct, frozen=True):
    """`is_strong` if no omission or mistranslation could explain it."""

    reason: str
    is_strong: bool


class Alignment:
    """Consecutive segments, of which the usual ratio of lengths is learned."""

    def __init__(self, sources: Sequence[str], targets: Sequence[str]) -> None:
        self._sources, self._targets = sources, targets
        self._known: dict[int, tuple[float, Evidence | None, Evidence | None]] = {}

    @cached_property
    def _ratio(self) -> float:
        every = 1 + len(self._sources) // 100
        pairs = zip(self._sources[::every], self._targets[::every], strict=True)
        ratios = [_length(target) / _length(source) for source, target in pairs if target]
        return statistics.median(ratios) if len(ratios) >= _FEWEST_FOR_A_RATIO else 1.0

    def _deviation(self, sources: Sequence[int], targets: Sequence[int]) -> float:
        """Positive where the translation is the longer. Short texts vary more than long ones."""
        source = sum(_length(self._sources[index]) for index in sources)
        target = sum(_length(self._targets[index]) for index in targets) / self._ratio
        return math.log(target / source) / (0.08 + 1.1 / math.sqrt(max(source, target)))

    def _signs(self, index: int) -> tuple[float, Evidence | None, Evidence | None]:
        """Those of length, numbers and tags, which are the same for each of a segment's terms."""
        if index not in self._known:
            texts = self._sources[index], self._targets[index]
            self._known[index] = self._deviation([index], [index]), _numbers(*texts), _tags(*texts)
        return self._known[index]

    def evidence(self, index: int, neighbours: Sequence[int]) -> Evidence | None:
        """`neighbours` have the missing term in their translation, but not in their source."""
        deviation, numbers, tags = self._signs(index)
        signs = [sign for sign in (numbers, tags) if sign]
        if abs(deviation) > _ODD:
            length = f"the translation is far {'longer' if deviation > 0 else 'shorter'} than usual"
            signs.append(Evidence(length, deviation > 0))
        if not signs or (len(signs) + len(neighbours) < 2 and abs(deviation) < _EXTREME):
            return None
        reasons = [sign.reason for sign in signs]
        if neighbours:
            reasons.append("the term is in the translation of a neighbour whose source lacks it")
        has_other_content = any(sign.is_strong for sign in (numbers, tags) if sign)
        has_moved = any(self._has_moved(index, other) for other in neighbours)
        # A translation that is merely short may have left something out.
        support = len(reasons) - (deviation < -_ODD)
        return Evidence("; ".join(reasons), has_moved or (has_other_content and support > 1))

    def _has_moved(self, index: int, other: int) -> bool:
        """Whether the neighbour's translation fits this source, or the two fit together."""
        own, theirs = (abs(self._deviation([n], [n])) for n in (index, other))
        shifted = abs(self._deviation([index], [other]))
        joined = abs(self._deviation([index, other], [index, other]))
        return own > _ODD and (shifted < 1 or (theirs > 1 and joined < 1))


@lru_cache(16)
def _length(text: str) -> int:
    """Without tags. A Chinese, Japanese or Korean character says as much as three letters."""
    text = _TAG.sub("", text) if "<" in text else text
    return 1 + len(text) + (0 if text.isascii() else 2 * len(_DENSE.findall(text)))


def _numbers(source: str, target: str) -> Evidence | None:
    if not _DIGIT.search(source + target):
        return None
    one, other = (
        {unicodedata.normalize("NFKC", re.sub(r"\D", "", n)).strip("0") for n in found}
        for found in (_NUMBER.findall(_TAG.sub(" ", text)) for text in (source, target))
    )
    if one and other and one.isdisjoint(other):
        return Evidence("the two sides have different numbers", is_strong=True)
    # A small number may be a word on the other side.
    if not (one and other) and any(len(number) > 1 for number in one | other):
        return Evidence(f"only the {'source' if one else 'translation'} has numbers", False)
    return None


def _tags(source: str, target: str) -> Evidence | None:
    if not any(sign in source or sign in target for sign in "<{["):
        return None
    one, other = ({tag[1] or tag[0] for tag in _TAG.finditer(text)} for text in (source, target))
    if not one.isdisjoint(other) or one == other:
        return None
    return Evidence("the two sides have different tags", is_strong=bool(one and other))
