"""The figures of a source or a translation, looked up by their values."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from termqa.findings import Span
from termqa.words.figures.figure import Figure, Value
from termqa.words.figures.locales import Locale
from termqa.words.figures.text import Figures
from termqa.words.markup import OBJECT, TAG, code_in, mask, without_tags
from termqa.words.tidying import Tidied

# In a longer list, a figure is compared only with this many others.
MOST_CANDIDATES = 50
_PERCENTAGE = re.compile(r"%\d++(?![$.]\w|[a-z]\b)")
# As a Java properties file writes ©.
_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}")


def readable(text: str, other_text: str, locale: Locale) -> Tidied:
    """A text without all that holds no figures: tags, placeholders, code and escapes."""
    masked = _ESCAPE.sub(OBJECT * 6, mask(text))
    if "%" not in text or not locale.percent_comes_first:
        return Tidied(masked)
    # Turkish %5 looks like a placeholder, and is one only if the other side has it too.
    letters, placeholders = list(masked), set(_PERCENTAGE.findall(other_text))
    for found in _PERCENTAGE.finditer(text):
        if found[0] not in placeholders:
            letters[found.start() : found.end()] = found[0]
    return Tidied("".join(letters))


class FigureSide:
    """Its figures' spans are in its tidied `text`, and not in the `original`."""

    def __init__(self, text: str, other_text: str, locale: Locale) -> None:
        self.original, self.locale = text, locale
        tidied = readable(text, other_text, locale)
        self.text, self.in_original = tidied.text, tidied.in_original
        self.figures = Figures(self.text, locale)
        self.written = self.figures.written
        self.by_value = _by_value(self.written)

    def set_aside(self, figures: list[Figure]) -> None:
        """Leave some figures out of all that is compared from now on."""
        self.written = [figure for figure in self.written if figure not in figures]
        self.figures.months = [month for month in self.figures.months if month not in figures]
        self.by_value = _by_value(self.written)

    @cached_property
    def _spelled(self) -> dict[Value, list[Figure]]:
        return _by_value(self.figures.spelled)

    def in_digits(self, figure: Figure) -> list[Figure]:
        """The figures here that have the value of one from the other side."""
        return _agreeing(figure, self.by_value)

    def in_words(self, figure: Figure) -> list[Figure]:
        return _agreeing(figure, self._spelled)

    def has(self, value: Value) -> bool:
        return value in self.by_value or value in self._spelled

    def unanswered(self, other: "FigureSide") -> list[Figure]:
        """Its figures whose values the other side does not have in digits."""
        return [f for f in self.written if not f.is_optional and not other.in_digits(f)]

    def repeats(self, other: "FigureSide") -> list[Figure]:
        """The last of each figure that both sides have, but this one more often."""
        figures = [f for f in self.written if not f.is_optional and f.kind != "code"]
        counts = Counter((figure.values[0], figure.role) for figure in figures)
        last = {(figure.values[0], figure.role): figure for figure in figures}
        return [
            figure
            for key, figure in last.items()
            if counts[key] > 1
            and 0 < len({*other.in_digits(figure)}) < min(counts[key], MOST_CANDIDATES)
            and not other.in_words(figure)
            and figure.digits not in other.hidden
        ]

    @cached_property
    def hidden(self) -> set[str]:
        """The digits in its code, and those in its tags with the letter or brace before them.

        They are not compared, but the other side may have them in plain text, or in a broken tag.
        """
        masked = mask(self.original)
        in_tags = (
            f[0]
            for f in re.finditer(r"[a-z{]\d+", self.original)
            if masked[f.end() - 1] in TAG + OBJECT
        )
        return {*re.findall(r"\d+", " ".join(code_in(self.original))), *in_tags}

    def quote(self, span: Span) -> str:
        return without_tags(self.original[slice(*self.in_original(span))])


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
        for other in by_value.get(value, ())[:MOST_CANDIDATES]
        if (value in figure.values or value in other.values)
        and (figure.role == other.role or not figure.role or not other.role)
    ]
