"""Dates and times that one side says with other figures: by another calendar, or as "halb elf"."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise, permutations

from termqa.checks.numbers.sides import MOST_CANDIDATES, FigureSide
from termqa.words.figures.calendars import Calendar, calendar_of
from termqa.words.figures.figure import Figure

# A date with no year is tried in these, before and after a leap day.
_ANY_YEARS = (2023, 2024)
_PART_OF_AN_HOUR = {15: Decimal("0.25"), 30: Decimal("0.5"), 45: Decimal("0.25")}


def set_aside_restated(side: FigureSide, other: FigureSide) -> None:
    """Take out of both sides the dates and times of one that the other rightly restates."""
    for ours, theirs in [*_spoken_times(side, other), *_converted_dates(side, other)]:
        other.set_aside(theirs)
        # The other side may have both ways of saying it, and then its own figures need an answer.
        if not all(other.in_digits(figure) for figure in ours if figure.role != "month"):
            side.set_aside(ours)


def _spoken_times(
    side: FigureSide, other: FigureSide
) -> Iterator[tuple[list[Figure], list[Figure]]]:
    """10:45 is a quarter to eleven, and 10:30 is half past ten or, in German, "halb elf"."""
    for hour, minute in pairwise(side.written[:MOST_CANDIDATES]):
        part = _PART_OF_AN_HOUR.get(int(minute.number)) if minute.role == "minute" else None
        if not (part and hour.is_hour and other.has(part)) or other.in_digits(minute):
            continue
        is_next = minute.number == 45 or (minute.number == 30 and other.locale.extras.half_to)
        spoken = (hour.number + is_next + 11) % 12 + 1
        if other.has(spoken):
            yield [hour, minute], other.by_value.get(spoken, [])[:1]


def _converted_dates(
    side: FigureSide, other: FigureSide
) -> Iterator[tuple[list[Figure], list[Figure]]]:
    names = other.locale.extras.calendars
    for name in names if names and (side.unanswered(other) or other.unanswered(side)) else ():
        for figures in _dates_in(side):
            calendar = calendar_of(other.locale, name)
            answers = (_answer(*way, calendar, other) for way in _days_meant(figures, calendar))
            if (answer := next((a for a in answers if a is not None), None)) is not None:
                yield figures, answer


def _dates_in(side: FigureSide) -> list[list[Figure]]:
    """The day, month and year of each date, as far as it has them."""
    dates = defaultdict(list)
    for figure in dict.fromkeys([*side.written, *side.figures.months]):
        if figure.kind == "date" or (figure.is_year and not figure.unit):
            dates[figure.span].append(figure)
    return [figures for figures in dates.values() if len(figures) <= 3][:MOST_CANDIDATES]


def _days_meant(figures: list[Figure], calendar: Calendar) -> Iterator[tuple[date, str]]:
    """The days that a date may mean, each with the parts that it states: "ymd", "ym", "y", "md"."""
    years = [int(figure.number) for figure in figures if figure.is_year]
    rest = sorted((f for f in figures if not f.is_year), key=lambda f: f.role != "month")
    orders = [rest] if rest and rest[0].role == "month" else permutations(rest)
    for order in orders:
        month, day, *_ = *(int(figure.number) for figure in order), 0, 0
        parts = "y" * bool(years) + "md"[: len(order)]
        for year in years[:1] or (_ANY_YEARS if day else ()):
            with suppress(ValueError):
                first = date(year, month or 1, day or 1)
                # A year or a month overlaps two of the other calendar's.
                days = calendar.days_off if day else (0, 27) if month else (0, 364)
                yield from ((first + timedelta(later), parts) for later in days)


def _answer(day: date, parts: str, calendar: Calendar, other: FigureSide) -> list[Figure] | None:
    """The figures with which a text gives a day in its own calendar, if it does."""
    own, text = calendar.date_of(day), other.figures.lower
    named = calendar.months_in(text)
    wanted = [number for part, number in (("y", own.year), ("d", own.day)) if part in parts]
    if "m" in parts and own.month not in named:
        wanted.append(own.month)
    # A small year means nothing without its era, as in 令和6年.
    lacks_era = own.year < 1000 and ("y" not in parts or own.era not in text)
    if lacks_era or not all(other.has(Decimal(number)) for number in wanted):
        return None
    answer: list[Figure] = []
    for number in wanted:
        answer += [f for f in other.by_value.get(Decimal(number), ()) if f not in answer][:1]
    return answer
