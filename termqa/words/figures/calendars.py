"""Dates in the Persian, Islamic and other calendars, which ICU works out and names."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache, cached_property
from typing import NamedTuple

from termqa.words.figures.locales import Locale


class LocalDate(NamedTuple):
    year: int
    month: int
    day: int
    month_name: str
    era: str


class Calendar:
    """A calendar, by its name in CLDR, in the words of a locale."""

    def __init__(self, locale: Locale, name: str) -> None:
        from icu4py.messageformat import MessageFormat

        self._locale = locale
        self._format = MessageFormat(
            "{day,date,y|M|d|MMMM|G}", f"{locale.cldr}@calendar={name};numbers=latn"
        )
        # A lunar month starts when the moon is seen, so countries differ by a day or two.
        self.days_off = (0, -1, 1, -2, 2) if name.startswith("islamic") else (0,)

    def date_of(self, day: date) -> LocalDate:
        written = self._format.format({"day": datetime.combine(day, time(12))})
        year, month, number, *names = written.split("|")
        return LocalDate(int(year), int(month), int(number), *map(self._locale.key, names))

    def months_in(self, text: str) -> set[int]:
        """The months that a plain text in lower case names."""
        months = self._months.items()
        return {month for name, month in months if re.search(rf"(?<!\w){re.escape(name)}", text)}

    @cached_property
    def _months(self) -> dict[str, int]:
        days = (self.date_of(date(2024, 1, 1) + timedelta(5 * step)) for step in range(74))
        names = self._locale.extras.lunar_months.items() if len(self.days_off) > 1 else ()
        return {self._locale.key(name): month for name, month in names} | {
            day.month_name: day.month for day in days
        }


@cache
def calendar_of(locale: Locale, name: str) -> Calendar:
    return Calendar(locale, name)
