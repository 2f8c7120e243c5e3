"""All the numbers of one text, in digits and in words."""

import re
from decimal import Decimal
from functools import cached_property
from unicodedata import numeric

from termqa.words.figures.figure import Figure, Span
from termqa.words.figures.locales import Locale
from termqa.words.figures.neighbours import mark_codes, mark_dates, mark_minutes, mark_ranges
from termqa.words.figures.number_words import Spelled, number_words, roman_numerals
from termqa.words.figures.reading import FigureReader

_RAISED = re.compile("[⁰¹²³⁴-⁹]+|[₀-₉]+|[①-⑳]|[Ⅰ-Ⅻ]")


class Figures:
    """The numbers of a text whose markup is masked.

    `written` are those in digits. Those that are `spelled` take longer, and are seldom needed.
    """

    def __init__(self, text: str, locale: Locale) -> None:
        self._reader = reader = FigureReader(text, locale)
        self.text, self.lower, self.locale = text, reader.lower, locale
        self.written = reader.figures()
        self.codes: dict[str, Span] = {}
        self.months: list[Figure] = []
        if self.written:
            self.codes = mark_codes(self.written, reader)
            mark_minutes(self.written, reader)
            mark_ranges(self.written, reader)
            self.months = mark_dates(self.written, reader)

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
                figure.span = start, self._reader.add_unit(figure, end)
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
