"""Compares the figures of a source and its translation, and says what differs."""

import re
import sys
from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace
from rapidfuzz.distance import Levenshtein

from termqa.checks.numbers.equivalents import is_said_otherwise, without_joined
from termqa.checks.numbers.restated import set_aside_restated
from termqa.checks.numbers.sides import MOST_CANDIDATES, FigureSide
from termqa.checks.numbers.units import (
    have_other_units,
    is_a_length,
    is_imperial,
    may_be_exchanged,
    measure_alike,
    share_a_unit,
)
from termqa.findings import Finding, Severity, Span, flag
from termqa.words.figures.figure import Figure
from termqa.words.figures.locales import Locale
from termqa.words.figures.number_words import number_words
from termqa.words.messages import may_have_choices
from termqa_importers.records import Segment

_KINDS = {"number": "changed-number", "date": "date-time", "time": "date-time", "code": "code"}
_BEFORE_A_VERSION = re.compile(r"(?:[A-Z]\w*|\bv|version|section|§) ?$")
_ORDINAL_ENDING = re.compile(r"(?:st|[nr]d|th|er?)\b|[ºª]|\. [^\W\d]")
_WORD_WITH_A_DIGIT = re.compile(
    r"(?<!\d)[1-4]-?D\b|\b[a-z]\d\d[a-z]\b|[A-Za-z]{3}2[A-Za-z]{3}|\bB2[BC]"
)


class NumberComparison:
    """One segment's figures. Each has to be answered somewhere on the other side, in any order."""

    def __init__(self, segment: Segment, source: Locale, target: Locale) -> None:
        self._segment = segment
        self.source = FigureSide(segment.source, segment.target, source)
        self.target = FigureSide(segment.target, segment.source, target)
        set_aside_restated(self.source, self.target)
        set_aside_restated(self.target, self.source)

    def findings(self) -> list[Finding]:
        """At most one for each figure, date or code."""
        findings, seen = [], set[tuple[int, Span]]()
        for finding in (*self._months(), *self._codes(), *self._details(), *self._values()):
            spans = enumerate((finding.source_span, finding.target_span))
            places = {(side, span) for side, span in spans if span}
            if seen.isdisjoint(places):
                findings.append(self._in_originals(finding))
            seen |= places
        return sorted(findings, key=lambda finding: finding.source_span or (sys.maxsize, 0))

    def _in_originals(self, finding: Finding) -> Finding:
        source, target = finding.source_span, finding.target_span
        return replace(
            finding,
            source_span=source and self.source.in_original(source),
            target_span=target and self.target.in_original(target),
        )

    def _months(self) -> Iterator[Finding]:
        ours, theirs = self.source.figures.months, self.target.figures.months
        shared = {month.number for month in ours} & {month.number for month in theirs}
        lost, added = ([m for m in side if m.number not in shared] for side in (ours, theirs))
        for one, other in zip(lost, added, strict=False):
            names = (*self.target.in_words(one), *self.source.in_words(other))
            if not any(name.role == "month" for name in names):
                yield self._changed(one, other)

    def _values(self) -> Iterator[Finding]:
        source, target = self.source, self.target
        lost, added = source.unanswered(target), target.unanswered(source)
        lost, added = without_joined(lost, target, added)
        added, lost = without_joined(added, source, lost)
        lost = [figure for figure in lost if not is_said_otherwise(figure, source, target)]
        added = [figure for figure in added if not is_said_otherwise(figure, target, source)]
        # A segment that has lost more than this is another text, and needs no longer list.
        del lost[MOST_CANDIDATES:], added[MOST_CANDIDATES:]
        yield from self._exchanged(lost, added)
        pairs = _paired(lost, added)
        fewer, more = source.repeats(target), target.repeats(source)
        if added:
            pairs += _paired(fewer, added) + _paired(_replaceable(source, target), added)
        if lost:
            pairs += _paired(lost, more) + _paired(lost, _replaceable(target, source))
        yield from (self._changed(one, other) for one, other in pairs)
        yield from filter(None, map(self._lost, lost))
        yield from filter(None, map(self._added, added))
        # A message's branches repeat their figures, and a translation may have more branches.
        if fewer and not may_have_choices(source.original):
            more += [figure for figure in target.unanswered(source) if figure.digits == "1"]
            yield from (self._changed(*pair, "warning") for pair in _paired(fewer, more))
            for figure in fewer:
                reason = f"the source has “{source.quote(figure.span)}” more often"
                yield self._about(flag("lost-number", reason, None, "note"), figure.span)

    def _exchanged(self, lost: list[Figure], added: list[Figure]) -> Iterator[Finding]:
        """Take out of both lists the sums that may be the other side's, in another currency."""
        ours, theirs = (side.written[:MOST_CANDIDATES] for side in (self.source, self.target))
        # One may stand beside its original, as in "$40 (37 €)", if its currency is new.
        gone = [one for one in lost if not any(share_a_unit(one, other) for other in theirs)]
        new = [other for other in added if not any(share_a_unit(one, other) for one in ours)]
        pairs = [*product(lost, added), *product(gone, theirs), *product(ours, new)]
        taken = set[Figure]()
        for one, other in pairs:
            if taken.isdisjoint((one, other)) and may_be_exchanged(one, other):
                taken |= {one, other}
                sums = f"“{self.source.quote(one.span)}” as “{self.target.quote(other.span)}”"
                reason = f"a sum is in another currency, {sums}: check the rate"
                yield self._about(flag("unit", reason, other.span, "note"), one.span)
        lost[:], added[:] = ([f for f in figures if f not in taken] for figures in (lost, added))

    def _details(self) -> Iterator[Finding]:
        """Compare the units, signs and last zeros of figures that have the same value."""
        paired: list[Figure] = []
        for one in self.source.written:
            if not (others := self.target.in_digits(one)):
                others = self.target.in_words(one) if one.unit else []
            if not others:
                continue
            if all(self._have_other_units(one, other) for other in others):
                paired.append(self._with_wrong_unit(one, others, paired))
                yield self._changed(one, paired[-1], kind="unit")
            elif all(self._has_other_sign(one, other) for other in others):
                yield self._changed(one, others[0], "warning")
            elif all(self._is_other_version(one, other) for other in others):
                yield self._changed(one, others[0])
        for other in self.target.written:
            ones = self.source.in_digits(other) if other.unit else []
            if ones and all(self._have_other_units(one, other) for one in ones):
                yield self._changed(ones[0], other, kind="unit")

    def _with_wrong_unit(self, one: Figure, others: list[Figure], paired: list[Figure]) -> Figure:
        """Of several with a figure's value, choose the first that stands for no other figure."""
        twins = self.source.in_digits(one)[:MOST_CANDIDATES]
        free = (o for o in others[:MOST_CANDIDATES] if o not in paired[:MOST_CANDIDATES])
        wrong = (o for o in free if all(self._have_other_units(twin, o) for twin in twins))
        return next(wrong, others[0])

    def _have_other_units(self, one: Figure, other: Figure) -> bool:
        if not have_other_units(one, other):
            return False
        # "70 km" may be a speed or an area by words that stand apart from it.
        side = self.source if is_a_length(one) else self.target
        return is_a_length(one) == is_a_length(other) or not side.figures.has_compound_unit

    def _has_other_sign(self, one: Figure, other: Figure) -> bool:
        if one.is_negative == other.is_negative or (other.is_negative and not other.unit):
            return False
        side, figure = (self.target, other) if one.is_negative else (self.source, one)
        before = side.text[max(0, figure.span[0] - 3) : figure.span[0]]
        if re.search("[-−–—‑]", before + side.text[figure.span[1] : figure.span[1] + 1]):
            return False
        if figure.digits in side.hidden and f"-{figure.digits}" in side.original:
            return False
        # "Minus 5", and "5 below zero".
        minus = number_words(side.locale).minus
        has_zero = any(not word.number for word in side.figures.spelled)
        return bool(minus) and minus not in side.figures.lower and not has_zero

    def _is_other_version(self, one: Figure, other: Figure) -> bool:
        """Python 3.10 is not Python 3.1, though the values are equal."""
        is_dotted = all(re.fullmatch(r"\d+\.0*[1-9]\d*", f.digits) for f in (one, other))
        if not is_dotted or one.parts == other.parts or one.unit or other.unit or one.scale > 1:
            return False
        start, end = one.place
        is_named = _BEFORE_A_VERSION.search(self.source.text[max(0, start - 20) : start])
        return bool(is_named) or self.source.text[end : end + 1].islower()

    def _codes(self) -> Iterator[Finding]:
        """Pair the codes that keep their letters or their digits, but not both."""
        lost = _codes_only_in(self.source, self.target)
        added = _codes_only_in(self.target, self.source)
        for one, other in product(lost[:MOST_CANDIDATES], added[:MOST_CANDIDATES]):
            spans = self.source.figures.codes[one], self.target.figures.codes[other]
            letters, others = (re.sub("[^A-Z]", "", code) for code in (one, other))
            if re.findall(r"\d+", one) == re.findall(r"\d+", other):
                # Other letters altogether are more likely a translated abbreviation.
                is_slip = Levenshtein.distance(letters, others) == 1 and len(letters) == len(others)
                yield self._difference("code", *spans, None if is_slip else "note")
            elif letters == others:
                yield self._difference("code", *spans)

    def _changed(
        self, one: Figure, other: Figure, severity: Severity | None = None, kind: str = ""
    ) -> Finding:
        if not kind and _is_misread(one, other):
            return self._separator(one, other)
        kind = kind or _KINDS[other.kind if one.kind == "number" else one.kind]
        return self._difference(kind, one.span, other.span, severity)

    def _difference(
        self, kind: str, one: Span, other: Span, severity: Severity | None = None
    ) -> Finding:
        reason = f"“{self.target.quote(other)}” where the source has “{self.source.quote(one)}”"
        return self._about(flag(kind, reason, other, severity), one)

    def _separator(self, one: Figure, other: Figure) -> Finding:
        theirs, ours = self.target.quote(other.span), self.source.quote(one.span)
        how = "less" if other.number < one.number else "more"
        reason = f"“{theirs}” is a thousand times {how} than the source’s “{ours}”"
        if other.misread in one.values:
            mark = "comma" if "," in other.digits else "point"
            job = "marks decimals" if how == "less" else "parts thousands"
            reason += f", as a {mark} {job} in the translation’s language"
        # Nobody writes one as 1.000, so such a source more likely means a thousand.
        is_careless = one.misread in other.values and how == "more" and one.digits.endswith("000")
        finding = flag("separator", reason, other.span, "note" if is_careless else None)
        return self._about(finding, one.span)

    def _lost(self, figure: Figure) -> Finding | None:
        if self._may_be_count(figure) or _is_part_of_a_word(figure, self.source):
            return None
        # 100% is often a word, such as "fully".
        is_whole = figure.number == 100 and bool(figure.unit and figure.unit.measures("share"))
        is_minor = (
            is_whole or is_imperial(figure) or _may_be_in_words(figure, self.source, self.target)
        )
        reason = f"the translation lacks “{self.source.quote(figure.span)}”"
        finding = flag("lost-number", reason, None, "note" if is_minor else None)
        return self._about(finding, figure.span)

    def _added(self, figure: Figure) -> Finding | None:
        if self._may_be_count(figure) or _is_part_of_a_word(figure, self.target):
            return None
        # A 1 often stands for "per" or "each".
        is_minor = figure.digits == "1" or _numbers_an_item(figure, self.target)
        is_minor = is_minor or _may_be_in_words(figure, self.target, self.source)
        quote = self.target.quote(figure.span)
        reason = f"the source has no “{quote}”"
        finding = flag("added-number", reason, figure.span, "note" if is_minor else None)
        return replace(finding, term=quote)

    def _may_be_count(self, figure: Figure) -> bool:
        """One plural form may show as a figure the count that another has as a placeholder."""
        is_plural = self._segment.plural_form is not None or may_have_choices(self.source.original)
        return is_plural and figure.digits in ("0", "1", "2")

    def _about(self, finding: Finding, span: Span) -> Finding:
        return replace(finding, term=self.source.quote(span), source_span=span)


def _replaceable(side: FigureSide, other: FigureSide) -> list[Figure]:
    """What a figure with no answer may have replaced: one that is barely answered, or a word."""
    zeros = [f for f in side.written if f.is_optional and not other.in_digits(f)]
    barely = [
        figure
        for figure in side.unanswered(other)
        if (words := other.in_words(figure))
        and (figure.number == 1 or all(word.is_loose for word in words) or side.in_words(figure))
    ]
    words = [
        word
        for word in side.figures.spelled
        if not word.is_loose and word.number > 1 and not other.has(word.number)
    ]
    return [*zeros, *barely, *words]


def _is_misread(one: Figure, other: Figure) -> bool:
    """Whether two figures would be equal if one's point or comma were read the other way."""
    return other.misread in one.values or one.misread in other.values


def _paired(lost: list[Figure], added: list[Figure]) -> list[tuple[Figure, Figure]]:
    """Take out of both lists the figures that most likely stand for each other."""
    candidates = product(lost[:MOST_CANDIDATES], added[:MOST_CANDIDATES])
    pairs = []
    for one, other in sorted(candidates, key=_distance):
        # An imperial value may be left out, so only a like measure can be its wrong conversion.
        is_apart = is_imperial(one) and other.unit and not measure_alike(one, other)
        if one in lost and other in added and not is_apart:
            lost.remove(one)
            added.remove(other)
            pairs.append((one, other))
    return sorted(pairs, key=lambda pair: pair[0].place)


def _distance(pair: tuple[Figure, Figure]) -> tuple[bool, bool, bool, bool, int, int]:
    one, other = pair
    return (
        not _is_misread(one, other),
        one.kind != other.kind,
        is_imperial(one) != is_imperial(other),
        not measure_alike(one, other),
        len({*one.digits} ^ {*other.digits}),
        abs(one.place[0] - other.place[0]),
    )


def _codes_only_in(side: FigureSide, other: FigureSide) -> list[str]:
    """The codes that the other side has in no spelling."""
    if not side.figures.codes or not other.figures.codes:
        return []
    squeezed = re.sub(r"\W", "", other.original).upper()
    return [
        code
        for code in list(side.figures.codes)[:MOST_CANDIDATES]
        if re.sub(r"\W", "", code) not in squeezed
        and not (re.fullmatch("[A-Z]+[1-4]", code) and code[:-1] in side.locale.quarter_letters)
    ]


def _is_part_of_a_word(figure: Figure, side: FigureSide) -> bool:
    """Whether it is in a word such as 2D or i18n, which may be translated as any other."""
    start, end = figure.place
    return any(
        word.start() <= start < word.end()
        for word in _WORD_WITH_A_DIGIT.finditer(side.text, max(0, start - 4), end + 4)
    )


def _numbers_an_item(figure: Figure, side: FigureSide) -> bool:
    """Whether it is the 2 of "2)", with which a translation may lay out a list."""
    start, end = figure.place
    before, after = side.text[:start][-2:], side.text[end : end + 1]
    is_first = not before.strip() or before[-1] in "(（：:；;。\n"
    return len(figure.digits) == 1 and is_first and after in (")", "）")


def _may_be_in_words(figure: Figure, side: FigureSide, other: FigureSide) -> bool:
    """Whether the other side may well have a figure in words that termqa does not know."""
    if figure.kind == "code":
        # A name such as ANZAHL2, or a symbol with a subscript such as R0, is no part number.
        return bool(re.match("[A-Z]{6}|[A-Z]0$", side.quote(figure.span)))
    is_simple = figure.number <= 20 or len(figure.digits.strip("0 ,.")) == 1
    words = number_words(other.locale)
    is_ordinal = _ORDINAL_ENDING.match(side.text, figure.place[1])
    return is_simple and (not words.is_known or bool(is_ordinal and not words.has_ordinals))
