"""The `consistency` check: one source translated in two ways, and two sources translated alike."""

import re
import unicodedata
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import accumulate
from pathlib import PurePath

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Prefix

from termqa.checks.batch import Checked
from termqa.findings import Finding, Severity, flag
from termqa.words.language import Language, language
from termqa.words.markup import OBJECT, without_tags
from termqa_importers.languages import base_language
from termqa_importers.markup import stands_as_a_word, tag_names
from termqa_importers.records import Languages, Segment

_FINAL_MARKS = " .:;,!?…。：；，！？؟،؛।۔။។։።"
# A question is not its statement, so a source keeps that mark.
_FINAL_STOPS = " .:…。："
# &File, _File and ~File; Chinese and Japanese add the key in brackets.
_ACCELERATOR = re.compile(r" ?[(（][&_~]\w[)）]|[&_~](?=\w)")
# Spaces and quotation marks are typography, and say nothing of the wording.
_TYPOGRAPHY = re.compile("\\s-+\\s|[\\s`*–—\"'“”„«»‘’‚‹›「」『』\u00ad\u200b-\u200f\u2060]+")
_EMPTY_TAG = re.compile(r"\{\d+\}|<\d+/>")
# A longer text is prose, and not the name of something that a reader has to find again.
_MOST_WORDS_OF_A_LABEL = 5
_LONGEST_QUOTE = 60
# How much of what two long texts share is quoted before their difference.
_LEAD_IN = 20


class _Use(Struct, frozen=True, gc=False):
    """One segment of the job."""

    document: Checked
    row: int
    segment: Segment

    def place_seen_from(self, other: "_Use") -> str:
        place = f"segment {self.segment.id}"
        if self.document.name == other.document.name:
            return place
        name, others = PurePath(self.document.name).name, PurePath(other.document.name).name
        return f"{place} of {self.document.name if name == others else name}"

    def flagged(
        self,
        kind: str,
        reason: str,
        expected: tuple[str, ...] = (),
        severity: Severity | None = None,
    ) -> Finding:
        subject = _shortened(without_tags(self.segment.source) or self.segment.source)
        finding = replace(flag(kind, reason, None, severity), term=subject, expected=expected)
        return self.document.placed(finding, self.row)


def check_consistency(documents: list[Checked]) -> Iterator[Finding]:
    """Compare all the segments that are in one pair of languages, whichever file has them."""
    directions = defaultdict(list)
    for document in documents:
        source, target = document.languages.pair
        # Two regions of one language are two translations, which may differ.
        directions[Languages(base_language(source), target)].append(document)
    for languages, alike in directions.items():
        yield from _translated_in_two_ways(alike, language(languages.target))
        yield from _translated_alike(alike, language(languages.source))


def _translated_in_two_ways(documents: list[Checked], target: Language) -> Iterator[Finding]:
    sources = [source_key(segment.source) for each in documents for segment in each.segments]
    targets = [segment.target for document in documents for segment in document.segments]
    for uses in _disagreeing(documents, sources, targets):
        usual, *others = _by_wording(uses, lambda segment: _wording(segment.target, target))
        model = max(usual, key=_authority)
        more = f" and {len(usual) - 1} more" if len(usual) > 1 else ""
        wordings_with = Counter(
            tags for wording in (usual, *others) for tags in set(map(_tags_of, wording))
        )
        is_label = len(without_markup(model.segment.source).split()) <= _MOST_WORDS_OF_A_LABEL
        for use in (use for wording in others for use in wording):
            # Prose with other tags has other links and names in it, and is worded around those.
            is_alarm = is_label or wordings_with[_tags_of(use)] > 1
            same = "the same" if is_alarm else "nearly the same"
            quote = _shortened(model.segment.target, use.segment.target)
            reason = f"{same} source is “{quote}” in {model.place_seen_from(use)}{more}"
            severity: Severity | None = None if is_alarm else "note"
            yield use.flagged("inconsistent", reason, (model.segment.target,), severity)


def _tags_of(use: _Use) -> tuple[str, ...]:
    """A source's tags without their numbers, which some tools count through a whole file."""
    return tuple(sorted(re.sub(r"\d+", "", tag) for tag in tag_names(use.segment.source)))


def _translated_alike(documents: list[Checked], source: Language) -> Iterator[Finding]:
    sources = [segment.source for document in documents for segment in document.segments]
    targets = [segment.target for document in documents for segment in document.segments]
    for uses in _disagreeing(documents, targets, sources):
        (model, *_), *others = _by_wording(uses, lambda segment: _gist(segment.source, source))
        for use, *_ in others:
            quote = _shortened(model.segment.source, use.segment.source)
            reason = f"the same translation stands for “{quote}” in {model.place_seen_from(use)}"
            yield use.flagged("same-translation", reason)


def _disagreeing(
    documents: list[Checked], keys: list[str], texts: list[str]
) -> Iterable[list[_Use]]:
    """Group the segments that share a key, a context and a plural form, if their texts differ."""
    # Nearly all segments leave here, as no other has their key.
    hashes = np.fromiter(map(hash, keys), np.int64, len(keys))
    _, kinds, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    repeated = np.flatnonzero(counts[kinds] > 1).tolist()
    last = {keys[place]: texts[place] for place in repeated}
    disputed = {keys[place] for place in repeated if last[keys[place]] != texts[place]}
    starts = [0, *accumulate(len(document.segments) for document in documents)]
    groups: defaultdict[Hashable, list[_Use]] = defaultdict(list)
    for place in repeated:
        if (key := keys[place]) in disputed and any(map(str.isalpha, key)):
            number = bisect(starts, place) - 1
            document, row = documents[number], place - starts[number]
            segment = document.segments[row]
            # Any other extra translation, such as a shorter one, is meant to differ.
            if not segment.is_extra or segment.plural_form is not None:
                use = _Use(document, row, segment)
                groups[key, segment.context, segment.plural_form].append(use)
    return groups.values()


def _by_wording(uses: list[_Use], wording_of: Callable[[Segment], str]) -> list[list[_Use]]:
    """Group uses by their wording: first the most common, then the best vouched for."""
    wordings = defaultdict(list)
    for use in uses:
        wordings[wording_of(use.segment)].append(use)
    return sorted(wordings.values(), key=_standing, reverse=True)


def _standing(uses: list[_Use]) -> tuple[int, tuple[bool, ...]]:
    return len(uses), max(map(_authority, uses))


def _authority(use: _Use) -> tuple[bool, ...]:
    segment = use.segment
    return segment.locked, segment.target != segment.source, segment.confirmed


def source_key(text: str) -> str:
    """What two sources share if they are one. Of a single word, case and a colon tell the sense."""
    if "<" in text or "{" in text or "&" in text or "_" in text or "~" in text or "[" in text:
        # "Delete {0}" is not "Delete", though {0} may be a tag elsewhere.
        text = without_markup(_EMPTY_TAG.sub(_kept_if_a_word, text))
    elif "  " in text or "\n" in text:
        text = " ".join(text.split())
    text = text.strip()
    return text.rstrip(_FINAL_STOPS).lower() if " " in text else text


def _wording(text: str, language: Language) -> str:
    """What two texts share if they differ only in tags, case, spacing and final punctuation."""
    plain = unicodedata.normalize("NFKC", without_markup(text))
    return language.fold(_TYPOGRAPHY.sub("", plain)).rstrip(_FINAL_MARKS)


def _gist(source: str, language: Language) -> str:
    """A source's wording, without the articles and hyphens that a translation need not show."""
    words = without_markup(source).replace("-", " ").split()
    return _wording(" ".join(w for w in words if w.lower() not in language.articles), language)


def _kept_if_a_word(tag: re.Match[str]) -> str:
    return OBJECT if stands_as_a_word(tag.string, tag.start()) else tag[0]


def without_markup(text: str) -> str:
    return _ACCELERATOR.sub("", without_tags(text))


def _shortened(text: str, other: str = "") -> str:
    """Quote a text, or of a long one the part where it starts to differ from another."""
    text, other = " ".join(text.split()), " ".join(other.split())
    start = min(Prefix.similarity(text, other) - _LEAD_IN, len(text) - _LONGEST_QUOTE)
    if start > 1:
        text = f"…{text[start + 1 :]}"
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 1].rstrip()}…"
