"""Reads a text's figures with what stands around them: scales, units, dates, times and codes."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from typing import Literal
from unicodedata import normalize, numeric

from msgspec import Struct
from msgspec.structs import replace

from termqa.words.locales import Locale, UnitName, currency_signs
from termqa.words.number_words import Spelled, number_words, roman_numerals
from termqa.words.numbers import DIGITS, plain_digits, values_of
from termqa.words.phrases import WORD, Phrase

Span = tuple[int, int]
# A number, or the parts of a version or section such as 1.2.3.
Value = Decimal | tuple[Decimal, ...]

FRACTIONS = "¼½¾⅓⅔⅛⅜⅝⅞"
_FIGURE = re.compile(
    rf"""(?=[\d{FRACTIONS}])(?:(?P<date>(?:\d{{4}}(?P<a>[-/.])\ ?\d\d?(?P=a)\ ?\d\d?
        | \d\d?(?P<b>[-/.])\d\d?(?P=b)\d{{4}} | \d\d?\.\ \d\d?\.\ \d{{4}} | \d\d?/\d\d?/\d\d
      )(?![-/.,]?\d))
    | (?P<fraction>(?:(?P<whole>\d+)\ ?)?(?:(?P<sign>[{FRACTIONS}])
        | (?<![\d/])(?P<above>[1-9])[/⁄](?P<below>[2-9]|1[06]|32)(?![/.,]?\d)))
    | {DIGITS})""",
    re.VERBOSE,
)
_RUN = re.compile(r"\d+")
_CLOCK = re.compile(r"(?:[01]?\d|2[0-4])(?:[:.][0-5]\d){0,2}")
_CODE = re.compile(r"(?<![A-Za-z\d])[A-Z]++-?\d[A-Z\d]*+(?:[-.](?=[A-Z]*\d)[A-Z\d]++)*+")
CURRENCY = re.compile(r"(?:US\$|R\$|[$€£¥￥₹₩₽₺]|(?<![A-Za-z])[A-Z]{3})(?= ?$)")
_RAISED = re.compile("[⁰¹²³⁴-⁹]+|[₀-₉]+|[①-⑳]|[Ⅰ-Ⅻ]")
MINUS = re.compile(r"(?:^|^\s|\D\s|[(=\u3000-\u9fff])[-−–]$")
# After one letter: l'eau, A.D.
_NO_SYMBOL = re.compile(r"['.][^\W\d]")
# As in mg/kg, or m<sup>2</sup>.
_MOREOF_A_UNIT = re.compile(r" ?[/^·²³]| {3,}[23]")
_SPACES = re.compile(" *")
# Between the ends of a range, between a day and its month, and between a scale and its unit.
_RANGE = re.compile(r"\W{0,3}(?:[^\W\d]{1,5}\W{1,2}){0,2}|\W?[^\W\d]\W?")
_IN_DATE = re.compile(r"(?:[^\W\d]{1,2}+)?[ .,]{0,3}(?:[^\W\d]{1,3} )?")
OF = re.compile(" +(?:de |d'|di |of )")
# How far from a figure the name of its month may start.
_REACH = 18


class Figure(Struct, eq=False):
    """A number in a text. Its `span` takes in its unit, or the whole date, time or code."""

    values: list[Value]
    span: Span
    # Where the number itself is, and its digits if it is not spelled out.
    place: Span
    digits: str = ""
    kind: Literal["number", "date", "time", "code"] = "number"
    role: Literal["", "month", "hour", "minute"] = ""
    unit: UnitName | None = None
    # Other figures that may stand for it: 80 for the 1980s, and 2,000,000 in "2 to 3 million".
    stand_ins: list[Decimal] = []
    # It may be several numbers in truth: 17.30, or 10 100.
    parts: tuple[Decimal, ...] = ()
    # Its value if its point or comma were another locale's.
    misread: Decimal | None = None
    # What its words multiply it by, and what they may: the m of 5m is a million or a metre.
    scale: Decimal = Decimal(1)
    possible_scale: Decimal = Decimal(1)
    is_negative: bool = False
    # A translation need not show it, as with the minutes of 5:00.
    is_optional: bool = False
    # Something merely looks like this number, so it can excuse a figure but is never quoted.
    is_loose: bool = False

    @property
    def number(self) -> Decimal:
        """Its likeliest value, or the first part of a version."""
        return self.values[0] if isinstance(self.values[0], Decimal) else self.values[0][0]

    @property
    def is_hour(self) -> bool:
        units = self.unit.units if self.unit else ()
        return self.role == "hour" or any(unit.name == "duration-hour" for unit in units)

    @property
    def is_year(self) -> bool:
        return len(self.digits) == 4 and self.digits.isdigit() and 1000 <= self.number <= 2100


class Figures:
    """The numbers of a text whose markup is masked.

    `written` are those in digits. Those that are `spelled` take longer to find, and are seldom needed.
    """

    def __init__(self, text: str, locale: Locale) -> None:
        self.text, self.locale = text, locale
        self._plain = locale.plain(text)
        self.lower = self._plain.lower()
        self.written: list[Figure] = []
        self.months: list[Figure] = []
        self.codes: dict[str, Span] = {}
        place = 0
        while found := _FIGURE.search(text, place):
            figures = self._read(found)
            self.written += figures
            place = max(found.end(), figures[-1].span[1])
        if self.written:
            self._mark_codes()
            self._mark_minutes()
            self._mark_ranges()
            self._mark_dates()

    def _read(self, found: re.Match[str]) -> list[Figure]:
        digits, start = plain_digits(found[0]), found.start()
        if found["date"]:
            return self._date(found)
        if found["fraction"]:
            return [self._with_surroundings(self._fraction(found))]
        if time := self._time(found, digits):
            return time
        if values_of(digits) or re.fullmatch(r"[\d.]+", digits):
            return [self._with_surroundings(self._number(digits, found.span()))]
        # A list, a ratio or two numbers side by side.
        is_list = "." in digits or ":" not in digits
        pieces = re.finditer(r"\d+(?:\.\d+)*" if is_list else r"\d+(?:,\d+)?", found[0])
        *others, last = (
            self._number(plain_digits(piece[0]), (start + piece.start(), start + piece.end()))
            for piece in pieces
        )
        return [*others, self._with_surroundings(last)]

    def _number(self, digits: str, span: Span) -> Figure:
        if digits.isdigit():
            return Figure([Decimal(digits)], span, span, digits)
        parts = tuple(map(Decimal, _RUN.findall(digits)))
        readings = values_of(digits)
        figure = Figure([*sorted({*readings.values()})[::-1]] or [parts], span, span, digits)
        figure.parts = parts
        decimal, group = self.locale.marks
        if len(figure.values) == 2 and (decimal in digits or group in digits) and decimal:
            figure.values = [readings.pop(decimal)]
            figure.misread = readings.popitem()[1]
        return figure

    def _fraction(self, found: re.Match[str]) -> Figure:
        above, below = map(Decimal, _RUN.findall(normalize("NFKC", found["sign"] or found[0]))[-2:])
        whole = [Decimal(found["whole"])] if found["whole"] else []
        parts = (*whole, above, below)
        value = sum(whole) + above / below
        return Figure([value], found.span(), found.span(), found[0], parts=parts)

    def _pieces(self, found: re.Match[str], span: Span) -> list[Figure]:
        runs = _RUN.finditer(self.text, *found.span())
        return [Figure([Decimal(run[0])], span, run.span(), plain_digits(run[0])) for run in runs]

    def _date(self, found: re.Match[str]) -> list[Figure]:
        first, second, _ = pieces = self._pieces(found, found.span())
        for piece in pieces:
            piece.kind = "date"
        order = self.locale.first_in_date
        if first.number > 12 or (order == "day" and second.number <= 12):
            second.role = "month"
        elif second.number > 12 or order == "month":
            first.role = "month"
        self.months += [piece for piece in pieces if piece.role]
        return pieces

    def _time(self, found: re.Match[str], digits: str) -> list[Figure]:
        if not _CLOCK.fullmatch(digits):
            return []
        start, end = found.span()
        half = self.locale.halves_of_day.at(self.lower, self._after_spaces(end))
        has_mark = self.locale.hour_mark.match(self.lower, self._after_spaces(end))
        if half:
            end = half.end + (self.text[half.end - 2 : half.end + 1 : 2] == "..")
        elif self.locale.is_glued and (":" in digits or has_mark):
            before = len(self.lower[max(0, start - 4) : start].rstrip()) + max(0, start - 4)
            if half := self.locale.halves_of_day.at(self.lower, max(0, before - 2)):
                start = max(0, before - 2)
        is_dotted = "." in digits and self.locale.afternoons.at(self.lower, self._after_spaces(end))
        if not (half or has_mark or is_dotted or ":" in digits):
            return []
        hour, *rest = pieces = self._pieces(found, (start, end))
        hour.kind, hour.role = "time", "hour"
        for piece in rest:
            piece.kind, piece.role, piece.is_optional = "time", "minute", not piece.number
        if half and hour.number <= 12:
            hour.values = [hour.number % 12 + half.meaning]
        elif self.locale.has_twelve_hours and hour.number <= 12:
            hour.values.append(hour.number + 12)
        if hour.number in (0, 24):
            hour.values = [Decimal(0), Decimal(24)]
        return pieces

    def _after_spaces(self, place: int) -> int:
        return spaces.end() if (spaces := _SPACES.match(self._plain, place)) else place

    def _with_surroundings(self, figure: Figure) -> Figure:
        """Add the sign or currency before a figure, and the scale and unit after it."""
        start, end = figure.span
        before = self._plain[max(0, start - 4) : start]
        sign = CURRENCY.search(before)
        if sign and (units := currency_signs().get(sign[0])):
            figure.unit, start = UnitName(units, True), start - len(before) + sign.start()
        elif MINUS.search(self.text[max(0, start - 3) : start]):
            figure.is_negative, start = True, start - 1
        elif before.endswith("%") and self.locale.percent_comes_first:
            unit = self._unit_at(start - 1)
            figure.unit, start = unit.meaning if unit else None, start - 1
        elif before.endswith(".") and before[-2:-1] in " (=" and figure.digits.isdigit():
            figure.stand_ins = [Decimal(f".{figure.digits}")]
        if isinstance(figure.values[0], Decimal):
            end = self._scale(figure)
            is_plural = self._plain.startswith("'s", end)
            is_decade = self.text.startswith("s", end) and figure.digits.endswith("0")
            if not (figure.unit or is_plural or is_decade):
                end = self._add_unit(figure, end)
        figure.span = start, end
        return figure

    def _scale(self, figure: Figure) -> int:
        """Multiply a figure by the words after it, and give their end: 2.5 million, 1億2000万."""
        start, end = figure.place
        # The 2 of SARS-CoV-2 is not a count of what follows.
        is_in_a_name = bool(re.fullmatch(r"[^\W\d]-", self.text[max(0, start - 2) : start]))
        while True:
            start = self._after_spaces(end + self.text.startswith("+ ", end))
            scale = self.locale.scales.at(self.lower, start)
            unit = scale and self._unit_at(start)
            if not scale or (unit and unit.end > scale.end) or scale.meaning <= figure.scale:
                return end
            numbers = [value for value in figure.values if isinstance(value, Decimal)]
            scaled: list[Value] = [number * scale.meaning for number in numbers]
            # "5m" may be metres, and 조 is both a trillion and an article of law.
            is_short = scale.meaning > 10**8 if self.locale.is_glued else scale.end - start < 3
            figure.possible_scale = figure.scale * scale.meaning
            if unit or is_short or is_in_a_name:
                figure.values += scaled
                return end if unit else scale.end
            figure.values, figure.scale, end = scaled, figure.possible_scale, scale.end
            figure.misread = figure.misread and figure.misread * scale.meaning
            figure.parts = ()
            if (rest := self._rest_of(figure, end)) is not None:
                figure.values = [figure.number + rest.number]
                figure.place = figure.place[0], rest.place[1]
                return rest.span[1]

    def _rest_of(self, figure: Figure, end: int) -> Figure | None:
        """The smaller figure that goes on from a scale, as 5000 does in 3万5000."""
        found = _FIGURE.match(self.text, end + self.text.startswith(" ", end))
        if not found or not found[0].replace(",", "").isdecimal() or len(found[0]) > 5:
            return None
        rest = self._number(plain_digits(found[0]), found.span())
        following = self.locale.scales.at(self.lower, self._after_spaces(found.end()))
        if following and following.meaning >= figure.scale:
            return None
        rest.span = found.start(), self._scale(rest)
        is_joined = found.start() == end or rest.scale > 1 or figure.scale == 1000
        return rest if is_joined and rest.number < figure.scale else None

    def _add_unit(self, figure: Figure, end: int) -> int:
        """Give a figure the unit that follows it, if any does, and say where the two end."""
        link = OF.match(self.lower, end) if figure.scale > 1 else None
        start = link.end() if link else self._after_spaces(end)
        unit = self._unit_at(start)
        # 2020年 is a date, and no span of time.
        if not unit or (figure.is_year and unit.meaning.measures("time")):
            return end
        if unit.end - start == 1 and _NO_SYMBOL.match(self._plain, unit.end):
            return end
        figure.unit = unit.meaning
        if _MOREOF_A_UNIT.match(self._plain, unit.end):
            figure.unit = replace(unit.meaning, is_doubtful=True)
        return end if unit.meaning.is_doubtful else unit.end

    def _unit_at(self, start: int) -> Phrase[UnitName] | None:
        return self.locale.unit_at(self._plain, self.lower, start)

    def _mark_codes(self) -> None:
        figures = iter(self.written)
        figure = next(figures, None)
        for code in _CODE.finditer(self.text):
            while figure and figure.place[0] < code.end():
                if figure.place[0] > code.start() and figure.span[0] != code.start():
                    figure.kind, figure.unit = "code", None
                    figure.span = self.codes[code[0]] = code.span()
                figure = next(figures, None)

    def _mark_minutes(self) -> None:
        """Read 17 h 30 as a time. It may be a span of time too, and so 1,050 minutes."""
        for hour, minute in pairwise(self.written):
            gap = self.lower[hour.span[1] : minute.span[0]].strip()
            is_minute = minute.digits.isdigit() and minute.number < 60 and not minute.role
            if (
                hour.is_hour
                and is_minute
                and hour.digits.isdigit()
                and (not gap or self.locale.hour_mark.fullmatch(gap))
            ):
                for figure in (hour, minute):
                    figure.stand_ins += [hour.number * 60 + minute.number]
                    figure.stand_ins += [hour.number + minute.number / 60]
                    figure.kind, figure.span = "time", (hour.span[0], minute.span[1])
                minute.role, minute.is_optional = "minute", not minute.number

    def _mark_ranges(self) -> None:
        """Let the start of a range share what only its end says: 2 to 3 million, 5-7 p.m."""
        for first, last in reversed(list(pairwise(self.written))):
            start, end = first.span[1], last.span[0]
            if (
                first.kind != "number"
                or start > end
                or not _RANGE.fullmatch(self.lower, start, end)
            ):
                continue
            if first.scale == 1 and last.possible_scale > 1:
                first.stand_ins.append(first.number * last.possible_scale)
            if last.role == "hour" and first.number <= 12:
                first.stand_ins.append(first.number + 12)
            if first.is_year and len(last.digits) == 1:
                last.stand_ins.append(first.number // 10 * 10 + last.number)
            if last.unit and not first.unit:
                first.unit = replace(last.unit, is_doubtful=True)

    def _mark_dates(self) -> None:
        """Find the months that are named beside a day or a year, and join each date's figures."""
        days = [f for f in self.written if f.kind == "number" and _may_be_in_date(f)]
        if pattern := self.locale.numbered_month:
            starts = {figure.place[0]: figure for figure in days}
            for found in pattern.finditer(self.lower):
                if month := starts.get(found.start(found.lastindex or 0)):
                    month.kind, month.role, month.unit = "date", "month", None
                    month.span = found.start() + found[0].startswith(" "), found.end()
                    self.months.append(month)
        named = {month.place: month for day in days for month in self._months_beside(day)}
        self.months += named.values()
        if self.months:
            self._join_dates(sorted([*days, *named.values()], key=lambda figure: figure.place))

    def _join_dates(self, figures: list[Figure]) -> None:
        """Give one span to a month and to the day and year beside it, so that it is quoted whole."""
        runs = [figures[:1]]
        for one, other in pairwise(figures):
            end = one.span[1] if one.role else one.place[1]
            if not _IN_DATE.fullmatch(self.lower, min(end, other.span[0]), other.span[0]):
                runs.append([])
            runs[-1].append(other)
        for run in runs:
            if any(figure.role == "month" for figure in run):
                span = run[0].span[0], run[-1].span[1]
                for figure in run:
                    figure.kind, figure.unit, figure.span = "date", None, span

    def _months_beside(self, figure: Figure) -> Iterator[Figure]:
        start, end = figure.place
        for word in WORD.finditer(self.lower, max(0, start - _REACH), end + 8):
            if month := self.locale.months.at(self.lower, word.start()):
                gap = (month.end, start) if word.start() < start else (end, word.start())
                if gap[0] <= gap[1] and _IN_DATE.fullmatch(self.lower, *gap):
                    span = word.start(), month.end
                    yield Figure([Decimal(month.meaning)], span, span, kind="date", role="month")

    @cached_property
    def _starts(self) -> list[int]:
        return number_words(self.locale).starts_in(self.lower)

    @cached_property
    def spelled(self) -> list[Figure]:
        """Number words, Roman numerals, raised digits and the names of months."""
        words = number_words(self.locale)
        # The scale of "5 million" is not a number of its own.
        taken = {
            place for figure in self.written if figure.scale > 1 for place in range(*figure.span)
        }
        found = [
            word for word in words.found_in(self.lower, self._starts) if word.start not in taken
        ]
        found += roman_numerals(self.text)
        for raised in _RAISED.finditer(self.text):
            digits = "".join(str(int(numeric(mark))) for mark in raised[0])
            found.append(Spelled(Decimal(digits), *raised.span(), False))
        figures = []
        for value, start, end, is_exact in found:
            figure = Figure([value], (start, end), (start, end), is_loose=not is_exact)
            if is_exact:
                figure.span = start, self._add_unit(figure, end)
            figures.append(figure)
        for start in self._starts:
            if month := self.locale.months.at(self.lower, start):
                span = start, month.end
                figures.append(
                    Figure([Decimal(month.meaning)], span, span, "", "date", "month", is_loose=True)
                )
        return figures

    @cached_property
    def has_compound_unit(self) -> bool:
        """Whether it has a word such as "square" or "hour"."""
        return any(start in self.lower for start in self.locale.compounding)

    @cached_property
    def speaks_of_afternoon(self) -> bool:
        return any(self.locale.afternoons.at(self.lower, start) for start in self._starts)


def _may_be_in_date(figure: Figure) -> bool:
    is_day = figure.digits.isdigit() and 1 <= figure.number <= 31
    return is_day or figure.is_year
