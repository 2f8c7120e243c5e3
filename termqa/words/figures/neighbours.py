"""What figures mean by standing together: codes, hours with minutes, ranges and dates."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from msgspec.structs import replace

from termqa.words.figures.figure import Figure, Span
from termqa.words.figures.phrases import WORD
from termqa.words.figures.reading import FigureReader

_CODE = re.compile(r"(?<![A-Za-z\d])[A-Z]++-?\d[A-Z\d]*+(?:[-.](?=[A-Z]*\d)[A-Z\d]++){0,9}+")
# Between the ends of a range, and between a day and its month.
_RANGE = re.compile(r"\W{0,3}(?:[^\W\d]{1,5}\W{1,2}){0,2}|\W?[^\W\d]\W?")
_IN_DATE = re.compile(r"(?:[^\W\d]{1,2}+)?[ .,]{0,3}(?:[^\W\d]{1,3} )?")
# How far from a figure the name of its month may start.
_REACH = 18


def mark_codes(written: list[Figure], reader: FigureReader) -> dict[str, Span]:
    """Find the codes, such as M8 or XR-200, and mark the figures in them."""
    codes: dict[str, Span] = {}
    figures = iter(written)
    figure = next(figures, None)
    for code in _CODE.finditer(reader.text):
        while figure and figure.place[0] < code.end():
            if figure.place[0] > code.start() and figure.span[0] != code.start():
                figure.kind, figure.unit = "code", None
                figure.span = codes[code[0]] = code.span()
            figure = next(figures, None)
    return codes


def mark_minutes(written: list[Figure], reader: FigureReader) -> None:
    """Read 17 h 30 as a time. It may be a span of time too, and so 1,050 minutes."""
    for hour, minute in pairwise(written):
        gap = reader.lower[hour.span[1] : minute.span[0]].strip()
        is_minute = minute.digits.isdigit() and minute.number < 60 and not minute.role
        if (
            hour.is_hour
            and is_minute
            and hour.digits.isdigit()
            and (not gap or reader.locale.hour_mark.fullmatch(gap))
        ):
            for figure in (hour, minute):
                figure.stand_ins += [hour.number * 60 + minute.number]
                figure.stand_ins += [hour.number + minute.number / 60]
                figure.kind, figure.span = "time", (hour.span[0], minute.span[1])
            minute.role, minute.is_optional = "minute", not minute.number


def mark_ranges(written: list[Figure], reader: FigureReader) -> None:
    """Let the start of a range share what only its end says: 2 to 3 million, 5-7 p.m."""
    for first, last in reversed(list(pairwise(written))):
        start, end = first.span[1], last.span[0]
        if first.kind != "number" or start > end or not _RANGE.fullmatch(reader.lower, start, end):
            continue
        if first.scale == 1 and last.possible_scale > 1:
            first.stand_ins.append(first.number * last.possible_scale)
        if last.role == "hour" and first.number <= 12:
            first.stand_ins.append(first.number + 12)
        if first.is_year and len(last.digits) == 1:
            last.stand_ins.append(first.number // 10 * 10 + last.number)
        if last.unit and not first.unit:
            first.unit = replace(last.unit, is_doubtful=True)


def mark_dates(written: list[Figure], reader: FigureReader) -> list[Figure]:
    """Give the months: those in figures, and those that are named beside a day or a year."""
    days = [f for f in written if f.kind == "number" and _may_be_in_date(f)]
    if pattern := reader.locale.numbered_month:
        starts = {figure.place[0]: figure for figure in days}
        for found in pattern.finditer(reader.lower):
            if month := starts.get(found.start(found.lastindex or 0)):
                month.kind, month.role, month.unit = "date", "month", None
                month.span = found.start() + found[0].startswith(" "), found.end()
    named = {month.place: month for day in days for month in _months_beside(day, reader)}
    _join_dates(sorted([*days, *named.values()], key=lambda figure: figure.place), reader)
    return [*(figure for figure in written if figure.role == "month"), *named.values()]


def _join_dates(figures: list[Figure], reader: FigureReader) -> None:
    """Give one span to a month and to the day and year beside it, to quote them whole."""
    runs = [figures[:1]]
    for one, other in pairwise(figures):
        end = one.span[1] if one.role else one.place[1]
        if not _IN_DATE.fullmatch(reader.lower, min(end, other.span[0]), other.span[0]):
            runs.append([])
        runs[-1].append(other)
    for run in runs:
        if any(figure.role == "month" for figure in run):
            span = run[0].span[0], run[-1].span[1]
            for figure in run:
                figure.kind, figure.unit, figure.span = "date", None, span


def _months_beside(figure: Figure, reader: FigureReader) -> Iterator[Figure]:
    start, end = figure.place
    for word in WORD.finditer(reader.lower, max(0, start - _REACH), end + 8):
        if month := reader.locale.months.at(reader.lower, word.start()):
            gap = (month.end, start) if word.start() < start else (end, word.start())
            if gap[0] <= gap[1] and _IN_DATE.fullmatch(reader.lower, *gap):
                span = word.start(), month.end
                yield Figure([Decimal(month.meaning)], span, span, kind="date", role="month")


def _may_be_in_date(figure: Figure) -> bool:
    unit = figure.unit
    is_an_amount = unit and not unit.is_doubtful and not unit.measures("time")
    is_day = figure.digits.isdigit() and 1 <= figure.number <= 31 and not is_an_amount
    return is_day or figure.is_year
