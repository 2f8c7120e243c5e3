"""What the models need to know of a target language."""

import re
from functools import lru_cache

from termqa.matching.matcher import Matcher
from termqa.words.inflection import in_case_of, term_forms, with_apostrophes_of, word_forms
from termqa.words.language import without_accents
from termqa.words.markup import TAG, markup_in, mask
from termqa.words.morphology import morphology
from termqa.words.numbers import number_spans, numbers_in
from termqa_importers.markup import closes, opens, stands_as_a_word
from termqa_models.tasks import Code, Span, Swap

_SHORTEST_PART = 4
_MOST_REWORDINGS = 6
_VOWELS = "aeiouœ"


class TargetGrammar:
    number_spans = staticmethod(number_spans)
    numbers = staticmethod(numbers_in)
    in_case_of = staticmethod(in_case_of)

    def __init__(self, tag: str) -> None:
        self._morphology = morphology(tag)
        self._language = language = self._morphology.language
        self.letters = language.own_letters + language.own_letters.upper()
        self._groups = [group.split(", ") for group in language.agreeing]
        written = sorted({word for group in self._groups for word in group}, key=len, reverse=True)
        choice = "|".join(word.replace("'", "['’]") for word in written) or "(?!)"
        determiner = rf"(?<![\w-])(?P<determiner>(?i:{choice}))(?:(?<=['’])|\s)"
        # One adjective or a tag may stand between a determiner and its noun.
        self._before = re.compile(rf"{determiner}(?P<between>(?:[^\W\d_]+ )??[{TAG}«„“\" ]*)$")
        self._determiner = re.compile(determiner)
        self._matcher = lru_cache(1000)(lambda term: Matcher([term], self._morphology))

    def codes(self, text: str) -> list[Code]:
        """The markup of a text. A tag that stands as a word, as {0} may, is a placeholder."""
        return [
            Code(a, b, is_tag and not stands_as_a_word(text, a), opens(text[a:b]), closes(text, a))
            for (a, b), is_tag in markup_in(text)
        ]

    def knows(self, word: str) -> bool:
        folded = self._language.fold(word)
        return self._morphology.knows(folded) or self.is_small(word)

    def is_small(self, word: str) -> bool:
        language = self._language
        is_determiner = any(word.lower() in group for group in self._groups)
        return is_determiner or all(map(language.is_function_word, language.plain_words(word)))

    def cuts(self, word: str) -> list[int]:
        folded = self._language.fold(word)
        if self._language.unspaced and not word.isascii():
            return list(range(1, len(word)))
        if len(word) < 2 * _SHORTEST_PART or len(folded) != len(word):
            return []
        parts = self._morphology.parts(folded, lambda part: False)
        parts = [part for part in parts if len(part.word) >= _SHORTEST_PART]
        # Of all the ways to read it, those in which one long part ends where the next one starts.
        ends = {part.end + link for part in parts for link in range(3)}
        cuts: list[int] = []
        for start in sorted({part.start for part in parts} & ends):
            if min(start - (cuts or [0])[-1], len(word) - start) >= _SHORTEST_PART:
                cuts.append(start)
        return cuts

    def forms(self, term: str) -> list[str]:
        return term_forms(term, self._morphology)

    def joined(self, term: str, is_first: bool, is_last: bool) -> list[str]:
        if self._language.unspaced:
            return [term]
        hyphenated = ("" if is_first else "-") + term.replace(" ", "-") + ("" if is_last else "-")
        if not term.isalpha() or not term[1:].islower():
            return [hyphenated]
        links = [""] if is_last else ["", *sorted(self._language.links or (), key=len)[:4]]
        return [(term if is_first else term.lower()) + link for link in links]

    def occurrences(self, term: str, text: str) -> list[Span]:
        return [occurrence.span for occurrence in self._matcher(term).find([text])[0]]

    def determiners(self, text: str, noun: int) -> list[Swap]:
        found = [self._before.search(mask(text), start, noun) for start in _starts(text, noun)]
        # The nearest, and of those the longest: "de la" is one determiner.
        best = min(filter(None, found), key=lambda m: (len(m["between"]), m.start()), default=None)
        return self._swaps(text, best.start(), best.start("between")) if best else []

    def rewordings(self, text: str, word: Span) -> list[Swap]:
        if found := self._determiner.match(text, word[0]):
            return self._swaps(text, *found.span())
        written = text[slice(*word)]
        if self.is_small(written) or not written.islower() or text[word[1] :][:1].isalpha():
            return []
        if not self.knows(written):
            return []
        forms = word_forms(written, self._morphology, in_any_sense=True)[1:]
        return [Swap(*word, form) for form in forms[:_MOST_REWORDINGS]]

    def _swaps(self, text: str, start: int, end: int) -> list[Swap]:
        """What may replace a determiner and its space. Elision needs a vowel or an h."""
        written = text[start:end].strip()
        plain = written.lower().replace("’", "'")
        group = next(group for group in self._groups if plain in group)
        following = re.search(r"\w", mask(text)[end:])
        sound = without_accents(following[0].lower()) if following else "b"
        is_upper = text[max(0, start - 2) : end + 2].isupper()
        swaps = []
        for word in sorted(group, key=lambda word: word != plain):
            if word.endswith("'"):
                fits, form = sound in _VOWELS + "hy", word
            else:
                fits, form = not (sound in _VOWELS and f"{word[:-1]}'" in group), f"{word} "
            if is_upper or written[0].isupper():
                form = form.upper() if is_upper else form.capitalize()
            if fits:
                swaps.append(Swap(start, end, with_apostrophes_of(text, form)))
        return swaps


def _starts(text: str, noun: int) -> list[int]:
    return [word.start() for word in re.finditer(r"\b\w", mask(text)[:noun])][-3:]
