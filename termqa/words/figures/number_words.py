"""Reads numbers that are spelled out, by CLDR's rules for spelling them, and Roman numerals."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from termqa.words.figures.locales import Locale
from termqa.words.figures.phrases import WORD, Phrase, Phrases
from termqa.words.morphology import morphology

# Every other number is a sum or a product of these.
_LISTED = (*range(102), *range(200, 1001, 100), 2000)
_ROMAN = re.compile(
    r"(?<![A-Za-z])(?=[IVXLC])(C{0,3}(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3}))(?![A-Z])([a-zè]*)"
    r"|\b(?=[ivx])(x{0,3}(?:i[xv]|v?i{0,3}))(?=e?\b)"
    # French ordinals in capitals, of which VIE is more often a word.
    r"|\b(?=[IVX])(?!VIE\b(?!\sSI[EÈ]CLE))(X{0,3}(?:I[XV]|V?I{0,3})(?=(?:E|EME)\b)|I(?=[EÈ]RE?\b))"
)
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


class Spelled(NamedTuple):
    """A number that may be spelled at a place. It is not `exact` if a word merely starts so."""

    value: Decimal
    start: int
    end: int
    is_exact: bool


class NumberWords:
    """The number words of one locale. `minus` is its word for that sign."""

    def __init__(self, locale: Locale) -> None:
        self._locale = locale
        self.has_ordinals = False
        spellings = dict(self._spellings())
        self.minus = spellings.pop(-1, [""])[0].removesuffix(spellings.get(1, [""])[0]).strip()
        self.is_known = bool(spellings) and locale.is_known
        forms = [
            (form, Decimal(number))
            for number, words in spellings.items()
            for word in words
            for form in self._respelled(word)
        ]
        # "One hundred" is also "a hundred", and "einhundert" is "hundert".
        for number in (100, 1000):
            for one in spellings.get(1, ()):
                bare = (word.removeprefix(one).strip() for word in spellings.get(number, ()))
                forms += [(word, Decimal(number)) for word in bare if len(word) > 2]
        ways = product(*(spellings.get(number, [])[:2] for number in (101, 100, 1)))
        links = {a.removeprefix(b).removesuffix(c).strip() for a, b, c in ways}
        self._links = sorted({link for link in links if 0 < len(link) < 4} | {"and"})
        in_cases = spellings.items() if locale.language.free_order else ()
        self._by_lemma = {locale.language.fold(w): n for n, words in in_cases for w in words}
        self._numbers = Phrases(forms, glued=locale.is_glued)
        hints = [(locale.key(word), Decimal(str(n))) for word, n in locale.extras.hints.items()]
        hints += [(word, Decimal(12)) for word in locale.day_periods("noon", "midnight")]
        hints += [(word, Decimal(n)) for word in locale.day_periods("midnight") for n in (0, 24)]
        self._hints = [(word, value) for word, value in hints if word]
        self._words = re.compile(".") if locale.is_glued else WORD
        self._cuts = lru_cache(100_000)(self._cuts_of)

    def _spellings(self) -> Iterator[tuple[int, list[str]]]:
        from unicode_rbnf import RbnfEngine
        from unicode_rbnf.engine import RbnfError

        cldr, supported = self._locale.cldr, RbnfEngine.get_supported_languages()
        names = (f"{cldr.language}_{detail}" for detail in (cldr.territory, cldr.script))
        general = "no" if cldr.language == "nb" else cldr.language
        if not (name := next((n for n in (*names, general) if n in supported), "")):
            yield from enumerate([word] for word in self._locale.extras.words.split())
            return
        engine = RbnfEngine.for_language(name)
        rule_sets = [
            rule_set
            for rule_set, rules in engine.rulesets.items()
            if re.match("spellout-(?:numbering|cardinal|ordinal)", rule_set)
            and not rules.is_private
            and not re.search("year|financial|verbose|days", rule_set)
        ]
        self.has_ordinals = any("ordinal" in rule_set for rule_set in rule_sets)
        for number in (-1, *_LISTED):
            words = []
            for rule_set in rule_sets:
                with suppress(RbnfError):
                    words.append("".join(engine.iter_format_number(number, rule_set)))
            keys = (
                self._locale.key(re.sub("[\u00ad\u200b]", "", word))
                for word in dict.fromkeys(words)
            )
            yield number, [key for key in keys if key and not re.search(r"\d", key)] or [""]

    def _respelled(self, word: str) -> list[str]:
        forms = [word]
        for pattern, replacement in self._locale.extras.spellings:
            forms += {re.sub(pattern, replacement, form) for form in forms} - {*forms}
        return forms

    def starts_in(self, text: str) -> list[int]:
        """Where a number, a month or a time of day may start in a plain text in lower case."""
        words = self._words.finditer(text)
        return [word.start() + cut for word in words for cut in self._cuts(word[0])]

    def _cuts_of(self, word: str) -> list[int]:
        """The same for a word, which may have an article written on to it."""
        locale = self._locale
        tables = self._numbers, locale.scales, locale.months, locale.afternoons
        cuts = [0, *(cut for cut in range(1, 5) if word[:cut] in locale.language.prefixes)]
        return [cut for cut in cuts if any(table.may_open(word[cut:]) for table in tables)]

    def found_in(self, text: str, starts: list[int]) -> Iterator[Spelled]:
        """Read a plain text in lower case, at the places that `starts_in` gave."""
        end = 0
        for start in starts:
            if start >= end and (numbers := self._read(text, start)):
                end = numbers[0].end
                yield from numbers
        for word, value in self._hints:
            start = text.find(word)
            while start >= 0 and not self._is_hint(text, start, start + len(word)):
                start = text.find(word, start + 1)
            if start >= 0:
                yield Spelled(value, start, start + len(word), False)
        yield from self._declined(text) if self._by_lemma else ()
        if (dual := self._locale.extras.dual) and (noun := re.search(dual, text)):
            yield Spelled(Decimal(2), *noun.span(), False)

    def _declined(self, text: str) -> Iterator[Spelled]:
        """CLDR gives few languages the cases of their numbers, but the dictionary has them."""
        words = morphology(self._locale.language.code)
        for word in WORD.finditer(text):
            for lemma in words.listed_lemmas(words.language.fold(word[0])):
                if (number := self._by_lemma.get(lemma)) is not None:
                    yield Spelled(Decimal(number), *word.span(), False)

    def _is_hint(self, text: str, start: int, end: int) -> bool:
        """A short hint is a whole word, and a longer one may be a part of one."""
        is_whole = not text[start - 1 : start].isalpha() and not text[end : end + 1].isalpha()
        return end - start > 2 or self._locale.is_glued or is_whole

    def _read(self, text: str, start: int) -> list[Spelled]:
        """The number that starts at a place, and then its pieces, which may be numbers too."""
        terms: list[Decimal] = []
        pieces: list[Spelled] = []
        place, is_exact = start, True
        while piece := self._piece(text, place):
            value = piece.meaning
            if terms and _is_round(value) and value > terms[-1]:
                multiplier = Decimal(0)
                while terms and terms[-1] < value:
                    multiplier += terms.pop()
                terms.append(multiplier * value)
            elif not terms or (terms[-1] >= 20 and value < _last_place(terms[-1])):
                terms.append(value)
            else:
                break
            pieces.append(Spelled(value, place, piece.end, False))
            is_exact = is_exact and piece.is_exact
            place = self._after_link(text, piece.end, terms[-1])
        if not pieces:
            return []
        end = pieces[-1].end
        ending = self._numbers.ending(text, end)
        whole = Spelled(sum(terms, Decimal(0)), start, end + ending, is_exact and not ending)
        return [whole, *pieces] if len(pieces) > 1 else [whole]

    def _piece(self, text: str, place: int) -> Phrase[Decimal] | None:
        found = self._numbers.starting(text, place)[:1]
        # Nobody writes "two k".
        shortest = 1 if self._locale.is_glued else 3
        found += (s for s in self._locale.scales.starting(text, place) if s.end - place >= shortest)
        return max(found, key=lambda phrase: phrase.end, default=None)

    def _after_link(self, text: str, end: int, value: Decimal) -> int:
        """Pass over a space, and the "and" of "two hundred and five"."""
        end += text.startswith(" ", end)
        for link in self._links if value >= 100 else ():
            if text.startswith(link, end) and not self._piece(text, end):
                return end + len(link) + text.startswith(" ", end + len(link))
        return end


def _is_round(value: Decimal) -> bool:
    return value >= 100 and value.normalize().as_tuple().digits == (1,)


def _last_place(value: Decimal) -> Decimal:
    """The place of the last digit that is not a zero: 100 for 2,300."""
    return Decimal(10) ** int(value.normalize().as_tuple().exponent)


@cache
def number_words(locale: Locale) -> NumberWords:
    return NumberWords(locale)


def roman_numerals(text: str) -> Iterator[Spelled]:
    """Find what may be Roman numerals. One letter alone, or one in lower case, is not exact."""
    # Cyrillic keyboards type them with letters that look the same.
    for found in _ROMAN.finditer(text.replace("Х", "X").replace("І", "I")):
        numeral, ending = found[1] or found[3] or found[4] or "", found[2] or ""
        if numeral not in ("", "L", "C") and (ending in ("", "e", "er", "ème") or len(numeral) > 1):
            digits = [_ROMAN_DIGITS[letter] for letter in numeral.upper()]
            pairs = zip(digits, [*digits[1:], 0], strict=True)
            value = sum(-digit if digit < following else digit for digit, following in pairs)
            yield Spelled(Decimal(value), *found.span(), len(found[1] or "") > 1)
