"""Signs that a source and its translation are not the same text."""

import math
import re
import statistics
from collections.abc import Sequence
from functools import cached_property, lru_cache

from msgspec import Struct

from termqa.words.numbers import numbers_in
from termqa_importers.markup import replace_tags, tag_names

_DIGIT = re.compile(r"\d")
_DENSE = re.compile("[\u3040-\u9fff\uac00-\ud7af]")
# How far lengths lie apart, in standard deviations. In news and parliamentary text, about 1 in 20
# true pairs is odd, and 1 in 100 extreme.
_ODD = 1.75
_EXTREME = 2.5
_FEWEST_FOR_A_RATIO = 20


class Evidence(Struct, frozen=True):
    """A sign of misalignment, which `is_strong` if no omission or error could explain it."""

    reason: str
    is_strong: bool


class Alignment:
    """Consecutive segments, of which the usual ratio of lengths is learned."""

    def __init__(self, sources: Sequence[str], targets: Sequence[str]) -> None:
        self._sources, self._targets = sources, targets

    @cached_property
    def _ratio(self) -> float:
        every = 1 + len(self._sources) // 100
        pairs = zip(self._sources[::every], self._targets[::every], strict=True)
        ratios = [_length(target) / _length(source) for source, target in pairs if target]
        return statistics.median(ratios) if len(ratios) >= _FEWEST_FOR_A_RATIO else 1.0

    def _deviation(self, sources: Sequence[int], targets: Sequence[int]) -> float:
        """How much longer than usual a translation is. Short texts vary more than long ones."""
        source = sum(_length(self._sources[index]) for index in sources)
        target = sum(_length(self._targets[index]) for index in targets) / self._ratio
        return math.log(target / source) / (0.08 + 1.1 / math.sqrt(max(source, target)))

    def evidence(self, index: int, neighbours: Sequence[int]) -> Evidence | None:
        """Weigh the signs. `neighbours` have the missing term's translation without its source."""
        texts = self._sources[index], self._targets[index]
        deviation, tags = self._deviation([index], [index]), _tags(*texts)
        # Numbers say nothing without another sign.
        if not (neighbours or tags or abs(deviation) > _ODD):
            return None
        numbers = _numbers(*texts)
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
        alone, theirs = (abs(self._deviation([n], [n])) for n in (index, other))
        shifted = abs(self._deviation([index], [other]))
        joined = abs(self._deviation([index, other], [index, other]))
        return alone > _ODD and (shifted < 1 or (theirs > 1 and joined < 1))


# These three are asked again for each term that a segment lacks.
@lru_cache(16)
def _length(text: str) -> int:
    """Measure a text without its tags. A Chinese, Japanese or Korean character counts thrice."""
    text = replace_tags(text) if "<" in text else text
    return 1 + len(text) + (0 if text.isascii() else 2 * len(_DENSE.findall(text)))


@lru_cache(1)
def _numbers(source: str, target: str) -> Evidence | None:
    if not _DIGIT.search(source + target):
        return None
    one, other = _digits_in(source), _digits_in(target)
    if one and other and one.isdisjoint(other):
        return Evidence("the two sides have different numbers", is_strong=True)
    # A small number may be a word on the other side.
    if not (one and other) and any(len(number) > 1 for number in one | other):
        return Evidence(f"only the {'source' if one else 'translation'} has numbers", False)
    return None


def _digits_in(text: str) -> set[str]:
    """A text's numbers, without the marks and zeros that languages write differently."""
    numbers = numbers_in(replace_tags(text, " "))
    return {(n if n.isdigit() else re.sub(r"\D", "", n)).strip("0") for n in numbers}


@lru_cache(1)
def _tags(source: str, target: str) -> Evidence | None:
    if not any(sign in source or sign in target for sign in "<{["):
        return None
    one, other = tag_names(source), tag_names(target)
    if not one.isdisjoint(other) or one == other:
        return None
    return Evidence("the two sides have different tags", is_strong=bool(one and other))
