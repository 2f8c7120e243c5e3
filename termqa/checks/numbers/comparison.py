"""Compares the figures of a source and its translation, and says what differs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property
from itertools import product

from msgspec.structs import replace

from termqa.checks.numbers.units import are_equivalent, have_other_units, is_imperial, measure_alike
from termqa.findings import Finding, Severity, Span, flag
from termqa.words.figures import Figure, Figures, Value
from termqa.words.locales import Locale
from termqa.words.markup import code_in, mask, without_tags
from termqa.words.number_words import number_words
from termqa.words.numbers import plain_digits
from termqa_importers.records import Segment

_KINDS = {"number": "changed-number", "date": "date-time", "time": "date-time", "code": "code"}
_PERCENTAGE = re.compile(r"%\d+")
# In a longer list, a figure is compared only with this many others.
_MOST_CANDIDATES = 50


class Side:
    """The figures of a source or a translation, by their values."""

    def __init__(self, text: str, other_text: str, locale: Locale) -> None:
        self.text, self.locale = text, locale
        masked = mask(text)
        if "%" in text and locale.percent_comes_first:
            # Turkish %5 looks like a placeholder, and is one only if the other side has it too.
            for found in _PERCENTAGE.finditer(text):
                if found[0] not in other_text:
                    masked = masked[: found.start()] + found[0] + masked[found.end() :]
        self.figures = Figures(masked, locale)
        self.written = self.figures.written
        self._written = _by_value(self.written)

    @cached_property
    def _spelled(self) -> dict[Value, list[Figure]]:
        return _by_value(self.figures.spelled)

    def in_digits(self, figure: Figure) -> list[Figure]:
        """The figures here that have the value of one from the other side."""
        return _agreeing(figure, self._written)

    def in_words(self, figure: Figure) -> list[Figure]:
        return _agreeing(figure, self._spelled)

    def has(self, value: Decimal) -> bool:
        return value in self._written or value in self._spelled

    def has_parts_of(self, figure: Figure) -> bool:
        """Whether it has apart what the other side joins: 17 h 30 for 17.30, or 12:00 for 1200."""
        parts = _parts(figure)
        found = [self._written.get(part, ()) for part in parts if part or len(parts) > 2]
        if figure.digits.isdigit():
            return bool(found) and all(found) and any(_is_hour(f) for f in found[0])
        is_grouped = "000" in figure.digits
        return bool(found) and all(found) and not is_grouped

    @cached_property
    def digits_in_code(self) -> set[str]:
        """Code is not compared, but it may hold a figure that the other side has in plain text."""
        return {*re.findall(r"\d+", " ".join(code_in(self.text)))}

    def quote(self, span: Span) -> str:
        return without_tags(self.text[slice(*span)])


class NumberComparison:
    """One segment's figures. Each has to be answered somewhere on the other side, in any order."""

    def __init__(self, segment: Segment, source: Locale, target: Locale) -> None:
        self._segment = segment
        self.source = Side(segment.source, segment.target, source)
        self.target = Side(segment.target, segment.source, target)

    def findings(self) -> list[Finding]:
        """At most one for each figure, date or code."""
        findings, seen = [], set[tuple[bool, Span]]()
        for finding in (*self._months(), *self._values(), *self._details(), *self._codes()):
            spans = enumerate((finding.source_span, finding.target_span))
            places = {(bool(side), span) for side, span in spans if span}
            if seen.isdisjoint(places):
                findings.append(finding)
            seen |= places
        return findings

    def _months(self) -> Iterator[Finding]:
        ours, theirs = self.source.figures.months, self.target.figures.months
        shared = {month.number for month in ours} & {month.number for month in theirs}
        lost, added = ([m for m in side if m.number not in shared] for side in (ours, theirs))
        for one, other in zip(lost, added, strict=False):
            names = (*self.target.in_words(one), *self.source.in_words(other))
            if not any(name.role == "month" for name in names):
                yield self._changed(one, other)

    def _values(self) -> Iterator[Finding]:
        lost, added = _unanswered(self.source, self.target), _unanswered(self.target, self.source)
        if not (lost or added):
            yield from self._counts()
            return
        lost, added = _without_joined(lost, self.target, added)
        added, lost = _without_joined(added, self.source, lost)
        lost = [figure for figure in lost if not _is_excused(figure, self.source, self.target)]
        added = [figure for figure in added if not _is_excused(figure, self.target, self.source)]
        for one, other in _paired(lost, added):
            yield self._changed(one, other)
        # An imperial value that was left out does not explain a new figure, unless they are alike.
        if added:
            for one, other in _paired(_doubtful(self.source, self.target), added):
                yield self._changed(one, other)
        if lost:
            for one, other in _paired(lost, _doubtful(self.target, self.source)):
                yield self._changed(one, other)
        yield from filter(None, map(self._lost, lost))
        yield from filter(None, map(self._added, added))

    def _counts(self) -> Iterator[Finding]:
        """Where both sides have the same values, see that they have each as often."""
        ours, theirs = (_counted(side) for side in (self.source, self.target))
        if ours == theirs or "{" in self._segment.source:
            return
        lost = _repeats(self.source, self.target, ours - theirs)
        added = _repeats(self.target, self.source, theirs - ours)
        for one, other in _paired(lost, added):
            yield self._changed(one, other, "warning")
        for one in lost:
            reason = f"the source has “{self.source.quote(one.span)}” more often"
            yield self._about(flag("lost-number", reason, None, "note"), one.span)

    def _details(self) -> Iterator[Finding]:
        """Compare the units, signs and last zeros of figures that have the same value."""
        for one in self.source.written:
            if not (others := self.target.in_digits(one)):
                others = self.target.in_words(one) if one.unit else []
            if not others:
                continue
            if all(have_other_units(one, other) for other in others):
                yield self._changed(one, others[0], kind="unit")
            elif all(self._has_other_sign(one, other) for other in others):
                yield self._changed(one, others[0], "warning")
            elif all(self._is_other_version(one, other) for other in others):
                yield self._changed(one, others[0])

    def _has_other_sign(self, one: Figure, other: Figure) -> bool:
        if one.is_negative == other.is_negative or (other.is_negative and not other.unit):
            return False
        side, figure = (self.target, other) if one.is_negative else (self.source, one)
        before = side.text[max(0, figure.span[0] - 3) : figure.span[0]]
        if re.search("[-−–—‑]", before + side.text[figure.span[1] : figure.span[1] + 1]):
            return False
        # "Minus 5", and "5 below zero".
        minus = number_words(side.locale).minus
        has_zero = any(not word.number for word in side.figures.spelled)
        return bool(minus) and minus not in side.figures.lower and not has_zero

    def _is_other_version(self, one: Figure, other: Figure) -> bool:
        """3.10 is not 3.1, and a point that the locale would not use shows that it is a version."""
        is_label = any(side.locale.marks[0] == "," for side in (self.source, self.target))
        is_dotted = all(re.fullmatch(r"\d+\.\d\d?", figure.digits) for figure in (one, other))
        return is_label and is_dotted and one.parts != other.parts and not (one.unit or other.unit)

    def _codes(self) -> Iterator[Finding]:
        """Find codes that keep their digits and change their letters."""
        lost, added = (
            _codes_only_in(*sides)
            for sides in ((self.source, self.target), (self.target, self.source))
        )
        for digits, span in lost.items():
            if digits in added:
                yield self._difference("code", span, added[digits])

    def _changed(
        self, one: Figure, other: Figure, severity: Severity | None = None, kind: str = ""
    ) -> Finding:
        if not kind and (other.misread in one.values or one.misread in other.values):
            return self._separator(one, other)
        kind = kind or _KINDS[other.kind if one.kind == "number" else one.kind]
        return self._difference(kind, one.span, other.span, severity)

    def _difference(
        self, kind: str, one: Span, other: Span, severity: Severity | None = None
    ) -> Finding:
        reason = f"“{self.target.quote(other)}” where the source has “{self.source.quote(one)}”"
        return self._about(flag(kind, reason, other, severity), one)

    def _separator(self, one: Figure, other: Figure) -> Finding:
        theirs, ours = self.target.quote(other.place), self.source.quote(one.place)
        reason = (
            f"“{theirs}” means {_plainly(other.number / other.scale)} in the translation, "
            f"but “{ours}” means {_plainly(one.number / one.scale)} in the source"
        )
        # Nobody writes one as 1.000, so such a source is more likely careless than meant.
        is_careless = one.misread in other.values and one.digits.endswith("000")
        is_careless = is_careless and one.misread is not None and one.misread > one.number
        finding = flag("separator", reason, other.span, "note" if is_careless else None)
        return self._about(finding, one.span)

    def _lost(self, figure: Figure) -> Finding | None:
        if self._may_be_count(figure) or _is_part_of_a_word(figure, self.source):
            return None
        is_minor = is_imperial(figure) or _may_be_spelled(figure, self.target)
        reason = f"the translation lacks “{self.source.quote(figure.span)}”"
        return self._about(
            flag("lost-number", reason, None, "note" if is_minor else None), figure.span
        )

    def _added(self, figure: Figure) -> Finding | None:
        # A 1 often stands for an article, or for "per" or "each".
        if (
            self._may_be_count(figure)
            or _is_part_of_a_word(figure, self.target)
            or figure.digits == "1"
        ):
            return None
        quote = self.target.quote(figure.span)
        severity: Severity | None = "note" if _may_be_spelled(figure, self.source) else None
        finding = flag("added-number", f"the source has no “{quote}”", figure.span, severity)
        return replace(finding, term=quote)

    def _may_be_count(self, figure: Figure) -> bool:
        """One plural form may show as a figure the count that another has as a placeholder."""
        is_plural = self._segment.plural_form is not None or "plural" in self._segment.source
        return is_plural and figure.digits in ("0", "1", "2")

    def _about(self, finding: Finding, span: Span) -> Finding:
        return replace(finding, term=self.source.quote(span), source_span=span)


def _by_value(figures: Iterable[Figure]) -> dict[Value, list[Figure]]:
    found = defaultdict(list)
    for figure in figures:
        for value in {*figure.values, *figure.stand_ins}:
            found[value].append(figure)
    return dict(found)


def _agreeing(figure: Figure, by_value: dict[Value, list[Figure]]) -> list[Figure]:
    return [
        other
        for value in (*figure.values, *figure.stand_ins)
        for other in by_value.get(value, ())[:_MOST_CANDIDATES]
        if (value in figure.values or value in other.values)
        and (figure.role == other.role or not figure.role or not other.role)
    ]


def _unanswered(side: Side, other: Side) -> list[Figure]:
    return [f for f in side.written if not f.is_optional and not other.in_digits(f)]


def _parts(figure: Figure) -> tuple[Decimal, ...]:
    if figure.digits.isdigit() and len(figure.digits) == 4:
        return divmod(figure.number, 100)
    return figure.parts


def _is_hour(figure: Figure) -> bool:
    units = figure.unit.units if figure.unit else ()
    return figure.role == "hour" or any(unit.name == "duration-hour" for unit in units)


def _without_joined(
    figures: list[Figure], other: Side, others: list[Figure]
) -> tuple[list[Figure], list[Figure]]:
    """Set aside the figures that the other side has in parts, and those parts."""
    joined = {figure for figure in figures if other.has_parts_of(figure)}
    parts = {part for figure in joined for part in _parts(figure)}
    rest = [figure for figure in others if parts.isdisjoint(figure.values)]
    return [figure for figure in figures if figure not in joined], rest


def _is_excused(figure: Figure, side: Side, other: Side) -> bool:
    """Whether the other side says the same in another way than by the same figure."""
    if other.in_words(figure) or {*re.findall(r"\d+", figure.digits)} <= other.digits_in_code:
        return True
    others = [*other.written[:_MOST_CANDIDATES], *other.figures.spelled[:_MOST_CANDIDATES]]
    return any(
        are_equivalent(figure, another)
        or _is_in_decade(figure, another, other)
        or _is_in_decade(another, figure, side)
        or _is_same_hour(figure, another, other)
        or _is_same_hour(another, figure, side)
        or _has_unread_scale(figure, another, other)
        or _has_unread_scale(another, figure, side)
        for another in others
    )


def _is_in_decade(year: Figure, other: Figure, side: Side) -> bool:
    """The 1980s are the 80s of the 20th century, and the 1800s are the 19th century."""
    if not year.is_year or year.number % 10 or len(other.digits) > 2:
        return False
    century, decade = divmod(year.number, 100)
    if other.number == century + 1:
        return not decade or side.has(decade)
    return bool(decade) and other.number == decade


def _is_same_hour(time: Figure, other: Figure, side: Side) -> bool:
    """17:00 is five, where the clock has twelve hours or the text speaks of the afternoon."""
    if not (_is_hour(time) or other.role == "hour") or other.number + 12 not in time.values:
        return False
    is_bare = other.role != "hour" and side.locale.has_twelve_hours
    return is_bare or side.figures.speaks_of_afternoon


def _has_unread_scale(figure: Figure, other: Figure, side: Side) -> bool:
    """In a language that is not known, the word after a figure may be its scale."""
    if side.locale.is_known or not other.digits or other.scale > 1:
        return False
    return (
        any(figure.number == other.number * 1000**power for power in (1, 2, 3, 4))
        and figure.scale > 1
    )


def _doubtful(side: Side, other: Side) -> list[Figure]:
    """What a figure with no answer may have replaced: a word, or a figure that is barely answered."""
    barely = [
        figure
        for figure in _unanswered(side, other)
        if (words := other.in_words(figure))
        and (figure.number == 1 or all(word.is_loose for word in words) or side.in_words(figure))
    ]
    zeros = [f for f in side.written if f.is_optional and not other.in_digits(f)]
    words = [
        word
        for word in side.figures.spelled
        if not word.is_loose and word.number > 1 and not other.has(word.number)
    ]
    spare = _repeats(side, other, _counted(side) - _counted(other))
    return [*zeros, *spare, *barely, *words]


def _counted(side: Side) -> Counter[Value]:
    return Counter(f.values[0] for f in side.written if f.kind == "number")


def _repeats(side: Side, other: Side, surplus: Counter[Value]) -> list[Figure]:
    """The last of each figure that both sides have, but this one more often."""
    last = {f.values[0]: f for f in side.written if f.kind == "number" and f.values[0] in surplus}
    counts = _counted(side)
    return [
        figure
        for value, figure in last.items()
        if 0 < len(other.in_digits(figure)) < min(counts[value], _MOST_CANDIDATES)
        and not other.in_words(figure)
    ]


def _paired(lost: list[Figure], added: list[Figure]) -> list[tuple[Figure, Figure]]:
    """Take out of both lists the figures that most likely stand for each other."""
    candidates = product(lost[:_MOST_CANDIDATES], added[:_MOST_CANDIDATES])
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
        not (other.misread in one.values or one.misread in other.values),
        one.kind != other.kind,
        is_imperial(one) != is_imperial(other),
        not measure_alike(one, other),
        len({*one.digits} ^ {*other.digits}),
        abs(one.place[0] - other.place[0]),
    )


def _codes_only_in(side: Side, other: Side) -> dict[tuple[str, ...], Span]:
    """By their digits, the codes that the other side has in no spelling."""
    if not side.figures.codes or not other.figures.codes:
        return {}
    squeezed = re.sub(r"\W", "", plain_digits(other.figures.text)).upper()
    return {
        tuple(run.lstrip("0") for run in re.findall(r"\d+", code)): span
        for code, span in side.figures.codes.items()
        if re.sub(r"\W", "", code) not in squeezed
        and not (re.fullmatch("[A-Z]+[1-4]", code) and code[:-1] in side.locale.quarter_letters)
    }


def _is_part_of_a_word(figure: Figure, side: Side) -> bool:
    """Whether it is in a word such as 2D or i18n, which may be translated as any other."""
    start, end = figure.place
    before, after = side.text[max(0, start - 1) : start], side.text[end : end + 3]
    is_inside = re.fullmatch("[a-z]", before) and re.match("[a-z]", after)
    return bool(is_inside or (len(figure.digits) == 1 and re.match(r"-?D\b", after)))


def _may_be_spelled(figure: Figure, other: Side) -> bool:
    """Whether the other side may well have it as a word, in a language whose words are unknown."""
    is_simple = figure.number <= 20 or len(figure.digits.strip("0 ,.")) == 1
    return figure.kind != "code" and is_simple and not number_words(other.locale).is_known


def _plainly(value: Decimal) -> str:
    return f"{value.normalize():f}"
