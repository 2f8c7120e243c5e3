"""Reads each figure that is in digits: a number with its scale and unit, a date or a time."""

import re
from decimal import Decimal
from unicodedata import normalize

from msgspec.structs import replace

from termqa.words.figures.figure import Figure, Span, Value
from termqa.words.figures.locales import Locale, UnitName, currency_signs
from termqa.words.figures.phrases import Phrase
from termqa.words.numbers import DIGITS, FRACTIONS, plain_digits, values_of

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
CURRENCY = re.compile(r"(?:US\$|R\$|[$€£¥￥₹₩₽₺]|(?<![A-Za-z])[A-Z]{3})(?= ?$)")
MINUS = re.compile(r"(?:^|^\s|\D\s|[(=\u3000-\u9fff])[-−–]$")
# After one letter: l'eau, A.D.
_NO_SYMBOL = re.compile(r"['.][^\W\d]")
# As in mg/kg, or m<sup>2</sup>.
_MORE_OF_A_UNIT = re.compile(r" ?[/^·²³]| {3,}[23]")
_LONGEST_AMOUNT = 30
_SPACES = re.compile(" *")
# Between a scale and its unit: 5 millions d'euros.
OF = re.compile(" +(?:[a-z]{2} |[a-z]')")


class FigureReader:
    """Reads a text whose markup is masked. `lower` is that text in the spelling of look-ups."""

    def __init__(self, text: str, locale: Locale) -> None:
        self.text, self.locale = text, locale
        self._plain = locale.plain(text)
        self.lower = self._plain.lower()

    def figures(self) -> list[Figure]:
        figures: list[Figure] = []
        place = 0
        while found := _FIGURE.search(self.text, place):
            figures += self._read(found)
            place = max(found.end(), figures[-1].span[1])
        return figures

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
        figure = Figure(
            [*sorted({*readings.values()}, reverse=True)] or [parts], span, span, digits
        )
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
            # 午後 and 오후 come first, and have two letters.
            before = max(0, start - 2 - self.lower.endswith(" ", 0, start))
            if half := self.locale.halves_of_day.at(self.lower, before):
                start = before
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
        if isinstance(figure.values[0], Decimal) and len(figure.digits) <= _LONGEST_AMOUNT:
            end = self._scale(figure)
            if not figure.unit and not self._plain.startswith("'s", end):
                end = self.add_unit(figure, end)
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
            # "5m" may be metres, 조 is an article of law too, and Milano only starts like "mila".
            is_short = scale.meaning > 10**8 if self.locale.is_glued else scale.end - start < 3
            figure.possible_scale = figure.scale * scale.meaning
            if unit or is_short or is_in_a_name or not scale.is_exact:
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

    def add_unit(self, figure: Figure, end: int) -> int:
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
        # The 1990s and the under-21s are not seconds.
        is_elided = self.text[unit.end : unit.end + 1] in ("'", "’")
        is_plural = self.text[end : unit.end] == "s"
        if _MORE_OF_A_UNIT.match(self._plain, unit.end) or is_elided or is_plural:
            figure.unit = replace(unit.meaning, is_doubtful=True)
        return end if unit.meaning.is_doubtful else unit.end

    def _unit_at(self, start: int) -> Phrase[UnitName] | None:
        return self.locale.unit_at(self._plain, self.lower, start)
