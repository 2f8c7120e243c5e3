"""How a locale writes numbers, dates, times and units: CLDR's facts, and locales.toml's few more.

Each fact is worked out when it is first asked for, so a job with no figures never loads Babel.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Literal

import msgspec
from msgspec import Struct

from termqa.words.figures.phrases import Phrase, Phrases
from termqa.words.language import language
from termqa.words.markup import PADDING, TAG

if TYPE_CHECKING:
    import babel

_GAPS = f"\t\r\n-‐‑\u00a0\u202f\u2009\u200e\u200f{TAG}{PADDING}"
# Between them, these take every plural form of a unit's name.
_COUNTS = (1, 2, 5, 11, 1.5)
_CELSIUS, FAHRENHEIT = "temperature-celsius", "temperature-fahrenheit"
_UnitTable = dict[str, tuple[str, float, str]]


class Extras(Struct, frozen=True, forbid_unknown_fields=True):
    """What a language's translators write and CLDR does not list."""

    # Particles follow a word with no space, though the language has spaces.
    glued: bool = False
    # Words that multiply a figure, and words that may stand for one.
    scales: dict[str, float] = {}
    hints: dict[str, float] = {}
    # The numbers from zero up, where CLDR does not spell them.
    words: str = ""
    # Regular expressions with their replacements, from a number word to its other spellings.
    spellings: list[tuple[str, str]] = []
    # A pattern for the form of a noun that means two of it.
    dual: str = ""
    # More names of months, and the regions that have names of their own.
    months: dict[str, int] = {}
    months_of: list[str] = []
    # A pattern for what makes the figure before it an hour of the day.
    hour_mark: str = "(?!)"
    # Words for the hours after noon.
    afternoon: list[str] = []
    # What its calendar adds to a Western year.
    years_ahead: int = 0
    # The other calendars that dates are converted to, and more names of the Islamic one's months.
    calendars: list[str] = []
    lunar_months: dict[str, int] = {}
    # "Half eleven" is half an hour to eleven.
    half_to: bool = False
    # More names of a unit or a currency, parted by "|".
    unit_names: dict[str, str] = {}


class _Facts(Struct, frozen=True, forbid_unknown_fields=True):
    units: _UnitTable
    symbols: _UnitTable
    imperial_units: _UnitTable
    currencies: dict[str, tuple[str, float, float]]
    languages: dict[str, Extras]


class Unit(Struct, frozen=True):
    """A unit or a currency, with its `size` among others that measure the same."""

    name: str
    measures: str
    size: float = 0
    is_imperial: bool = False
    # The least and the most that a currency has been worth, in US dollars.
    worth: tuple[float, float] | None = None


class UnitName(Struct, frozen=True):
    """The units that a word or symbol may mean. One that is an everyday word too is doubtful."""

    units: frozenset[Unit]
    is_symbol: bool
    is_doubtful: bool = False

    def measures(self, what: str) -> bool:
        return any(unit.measures == what for unit in self.units)


class Locale:
    """The facts for a BCP 47 tag. Where CLDR lacks it, English names stand in."""

    def __init__(self, tag: str) -> None:
        self.tag, self.language = tag, language(tag)
        self.extras = _facts().languages.get(self.language.code if tag else "en", Extras())
        self.is_glued = self.language.unspaced or self.extras.glued
        self.hour_mark = re.compile(self.extras.hour_mark)
        letters = {a: b for a, b in self.language.letters.items() if len(a) == len(b) == 1}
        gaps = dict.fromkeys(_GAPS + self.language.optional_marks, " ")
        self._plain = letters | gaps | {"’": "'", "º": "°", "İ": "i"}
        self._unplain = re.compile(f"[{re.escape(''.join(self._plain))}]")

    def plain(self, text: str) -> str:
        """A text with plain spaces and one spelling of each letter, and all in its place."""
        return self._unplain.sub(lambda mark: self._plain[mark[0]], text)

    def key(self, name: str) -> str:
        """A name as a plain text in lower case would have it."""
        return " ".join(self.plain(name).lower().split()).rstrip(".")

    @cached_property
    def _known(self) -> "babel.Locale | None":
        import babel

        subtags = self.tag.partition("-x-")[0].split("-")
        for count in range(len(subtags), 0, -1):
            with suppress(babel.UnknownLocaleError, ValueError):
                return babel.Locale.parse("_".join(subtags[:count]))
        return None

    @cached_property
    def cldr(self) -> "babel.Locale":
        import babel

        return self._known or babel.Locale("en")

    @property
    def is_known(self) -> bool:
        return self._known is not None

    @cached_property
    def marks(self) -> tuple[str, str]:
        """Its decimal mark, and the one between thousands."""
        symbols = self.cldr.number_symbols["latn"]
        return (symbols["decimal"], symbols["group"]) if self.is_known else ("", "")

    @cached_property
    def percent_comes_first(self) -> bool:
        return bool(self.cldr.percent_formats[None].pattern.startswith("%"))

    @cached_property
    def has_twelve_hours(self) -> bool:
        return "h" in re.sub("'[^']*'", "", self.cldr.time_formats["short"].pattern)

    @cached_property
    def first_in_date(self) -> Literal["day", "month", ""]:
        """What comes first in a date that ends with its year, if that is certain."""
        if self.language.code == "en" and self.cldr.territory in (None, "CA"):
            return ""
        first = re.findall("[dMy]", self.cldr.date_formats["short"].pattern)[0]
        return "" if first == "y" or not self.is_known else "day" if first == "d" else "month"

    @cached_property
    def scales(self) -> Phrases[Decimal]:
        """The words that multiply a figure: million, Mio., 万."""
        extras = [(self.key(w), Decimal(int(size))) for w, size in self.extras.scales.items()]
        names = [*self._compact("long"), *(extra for extra in extras if len(extra[0]) > 3)]
        return Phrases(names, [*self._compact("short"), *extras], self.is_glued)

    def _compact(self, length: str) -> Iterator[tuple[str, Decimal]]:
        for patterns in self.cldr.compact_decimal_formats.get(length, {}).values():
            for size, form in patterns.items():
                pattern = form.pattern.partition(";")[0].replace("'", "")
                if "0" in pattern and (word := self.key(pattern.replace("0", ""))):
                    yield word, Decimal(int(size) // 10 ** (pattern.count("0") - 1))

    def _month_names(self, width: str) -> Iterator[tuple[str, int]]:
        import babel

        for locale in (self.cldr, *map(babel.Locale.parse, self.extras.months_of)):
            for context in ("format", "stand-alone"):
                for number, name in locale.months[context][width].items():
                    # Catalan lists "de març" and "d'abril".
                    yield re.sub("^(?:de |d')", "", self.key(name)), number

    @cached_property
    def months(self) -> Phrases[int]:
        short = [*self._month_names("abbreviated"), *self.extras.months.items()]
        return Phrases(self._month_names("wide"), short, self.is_glued)

    @cached_property
    def numbered_month(self) -> re.Pattern[str] | None:
        """A pattern for a month that is written with its number: 3月, tháng 3."""
        names = (name for width in ("wide", "abbreviated") for name in self._month_names(width))
        around = {name.partition("1") for name, number in names if number == 1 and "1" in name}
        ways = (
            rf"{re.escape(a.strip())} ?(?<!\d)(1[0-2]|0?[1-9])(?!\d) ?{re.escape(b)}"
            for a, _, b in sorted(around)
            if a or b
        )
        return re.compile(pattern) if (pattern := "|".join(ways)) else None

    @cached_property
    def quarter_letters(self) -> set[str]:
        """The letters of Q1, which is T1 in French."""
        return {re.sub("[^A-Z]", "", self.cldr.quarters["format"]["abbreviated"][1]), "Q"}

    def day_periods(self, *kinds: str) -> set[str]:
        """The names of some parts of the day, such as "pm" or "evening"."""
        return {
            self.key(name)
            for context in self.cldr.day_periods.values()
            for width in ("wide", "abbreviated")
            for kind, name in context.get(width, {}).items()
            if kind.startswith(kinds)
        }

    @cached_property
    def halves_of_day(self) -> Phrases[int]:
        """The names of a.m. and p.m., with the hour at which each starts."""
        usual = {"a.m": 0, "a. m": 0, "p.m": 12, "p. m": 12, "pm": 12}
        # "am" is a word in German.
        mornings = self.day_periods("am") - (set() if self.has_twelve_hours else {"am"})
        names = dict.fromkeys(mornings, 0) | dict.fromkeys(self.day_periods("pm"), 12) | usual
        return Phrases((), names.items(), self.is_glued)

    @cached_property
    def afternoons(self) -> Phrases[bool]:
        names = {*self.day_periods("pm", "afternoon", "evening", "night"), *self.extras.afternoon}
        return Phrases([(name, True) for name in names], glued=self.is_glued)

    @cached_property
    def _unit_symbols(self) -> dict[str, set[Unit]]:
        symbols = defaultdict(set)
        for unit, universal in _units().items():
            for symbol in {*universal.split(), *self._names_of(unit, "short")}:
                symbols[" ".join(self.plain(symbol).split()).rstrip(".")].add(unit)
                if symbol.startswith("°"):
                    symbols[f"° {symbol[1:]}"].add(unit)
        return symbols

    def _names_of(self, unit: Unit, length: Literal["long", "short"]) -> set[str]:
        from babel.numbers import get_currency_name
        from babel.units import UnknownUnitError, format_unit

        if unit.measures == "money":
            counts = _COUNTS if length == "long" else ()
            return {get_currency_name(unit.name, count, self.cldr) for count in counts}
        with suppress(UnknownUnitError):
            if unit.name not in _facts().symbols:
                texts = (format_unit(n, unit.name, length, "#", self.cldr) for n in _COUNTS)
                return {re.sub(r"^\d+|\d+$", "", text).strip() for text in texts} - {""}
        return set()

    def unit_at(self, plain: str, lower: str, start: int) -> Phrase[UnitName] | None:
        """The unit that starts at a place of a plain text, which is given in lower case too."""
        name = self._unit_names.at(lower, start)
        symbol = self._exact_symbols.at(plain, start)
        if name and symbol and name.end == symbol.end:
            return symbol if name.meaning.is_symbol else name
        return max(filter(None, (name, symbol)), key=lambda unit: unit.end, default=None)

    def may_start_a_unit(self, word: str) -> bool:
        """Whether a unit's name has this word and then more, as "square" does."""
        return self._unit_names.may_start(f"{word} ")

    @cached_property
    def _exact_symbols(self) -> Phrases[UnitName]:
        """Symbols in their right case, which tells mW from MW."""
        return Phrases((), self._meanings(self._unit_symbols, True), self.is_glued)

    @cached_property
    def _unit_names(self) -> Phrases[UnitName]:
        """The names of units, and their longer symbols, in lower case."""
        names, symbols = defaultdict[str, set[Unit]](set), defaultdict[str, set[Unit]](set)
        for unit in _units():
            more = self.extras.unit_names.get(unit.name, "").split("|")
            for name in filter(None, {*self._names_of(unit, "long"), *more}):
                names[self.key(name)].add(unit)
        degrees = {unit for unit in _units() if unit.name in (_CELSIUS, FAHRENHEIT)}
        for name in ("°", *self._names_of(Unit("angle-degree", "angle"), "long")):
            names[self.key(name)] |= degrees
        for symbol, units in self._unit_symbols.items():
            if len(symbol) > 1:
                symbols[symbol.lower()] |= units
        return Phrases(self._meanings(names, False), self._meanings(symbols, True), self.is_glued)

    @cached_property
    def compounding(self) -> set[str]:
        """How the words start that make a length an area, a volume or a speed: square, hour."""
        units = {unit.name: unit for unit in _units()}

        def starts(*names: str) -> set[str]:
            texts = (text for name in names for text in self._names_of(units[name], "long"))
            words = (word for text in texts for word in self.key(text).split())
            return {*"".join(words)} if self.is_glued else {w[:4] for w in words if len(w) > 3}

        compounds = "area-square-meter", "volume-cubic-meter", "duration-hour", "duration-second"
        return starts(*compounds) - starts("length-meter")

    def _meanings(
        self, units: dict[str, set[Unit]], is_symbol: bool
    ) -> Iterable[tuple[str, UnitName]]:
        for name, meant in sorted(units.items()):
            # The l of l'eau is a word only before its apostrophe.
            is_contraction = name in self.language.contractions and name not in ("l", "d")
            is_word = self.language.is_function_word(name) or is_contraction
            yield name, UnitName(frozenset(meant), is_symbol, is_word or name in ("in", *"'\"”"))


@cache
def locale_of(tag: str) -> Locale:
    return Locale(tag)


@cache
def currency_signs() -> dict[str, frozenset[Unit]]:
    """What may stand before an amount of money."""
    signs = defaultdict(set)
    for unit, symbols in _units().items():
        for sign in symbols.split() if unit.measures == "money" else ():
            signs[sign].add(unit)
    return {sign: frozenset(units) for sign, units in signs.items()}


@cache
def _units() -> dict[Unit, str]:
    """Every unit, with the symbols that any language may use."""
    facts = _facts()
    measures = {
        Unit(name, measures, size, table is facts.imperial_units): symbols
        for table in (facts.units, facts.symbols, facts.imperial_units)
        for name, (measures, size, symbols) in table.items()
    }
    money = {
        Unit(code, "money", worth=(least, most)): f"{code} {signs}"
        for code, (signs, least, most) in facts.currencies.items()
    }
    return measures | money


@cache
def _facts() -> _Facts:
    text = files(__package__).joinpath("locales.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), _Facts)
