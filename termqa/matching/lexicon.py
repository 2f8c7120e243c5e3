"""Which of the bank's words a word of the text is a form of."""

from enum import IntEnum
from functools import lru_cache

from termqa.matching.index import Index
from termqa.words.lemmas import Morphology

_REMEMBERED_WORDS = 400_000
_LONGEST_ACRONYM_ENDING = 8


class Fit(IntEnum):
    """How closely a text has a word or a term. Lower is closer."""

    EXACT = 0
    INFLECTED = 1
    COMPOUND = 2


# A word's number, its fit, and the letters before and after it in a compound.
Form = tuple[int, Fit, int, int]


class Lexicon:
    """Analyses each distinct word of a text once."""

    def __init__(self, index: Index, morphology: Morphology) -> None:
        self._morphology = morphology
        self._words, self._alone, self._in_phrase = index.words, index.alone, index.in_phrase
        self._fixed = {word.text: number for number, word in enumerate(index.words) if word.fixed}
        self._sieve = morphology.sieve(index.starts)
        self._listed = {word.text for word in index.words if not word.fixed}
        self._stems = {word.text: n for n, word in enumerate(index.words) if word.is_stem}
        self._longest_stem = max(map(len, self._stems), default=0)
        self._known: dict[str, tuple[Form, ...]] = {}
        self._in_compounds = lru_cache(_REMEMBERED_WORDS)(self._whole_words)

    def forms(self, text: str, written: str) -> tuple[Form, ...]:
        forms = self._known.get(text)
        if forms is None:
            if len(self._known) > _REMEMBERED_WORDS:
                self._known.clear()
            forms = self._known[text] = self._analyse(text)
        if written != text and (acronym := self._acronym(written)):
            return (*forms, acronym)
        return forms

    def may_have(self, written: str) -> bool:
        """A quick test that rules out most words that have no `forms`."""
        language = self._morphology.language
        text = language.fold(written)
        return (
            self._sieve(text)
            or text in self._fixed
            or text in language.contractions
            or written[:2].isupper()
            or bool(self._stems and self._stems_of(text))
        )

    def _analyse(self, text: str) -> tuple[Form, ...]:
        stems = self._stems_of(text) if self._stems else ()
        if not (stems or self._sieve(text) or text in self._fixed):
            return ()
        whole = self._whole_words(text).union(stems)
        forms = [
            (number, Fit.EXACT if self._words[number].text == text else Fit.INFLECTED, 0, 0)
            for number in whole
        ]
        if text in self._fixed:
            forms.append((self._fixed[text], Fit.EXACT, 0, 0))
        parts = self._morphology.parts(text, self._listed.__contains__)
        # Of two readings of one part, the later and longer wins: Pumpe|n and Pumpen.
        inside = {
            (number, part.start): (number, Fit.COMPOUND, part.start, max(0, len(text) - part.end))
            for part in sorted(parts, key=lambda part: part.end)
            for number in self._in_compounds(part.word)
            if number not in whole
        }
        return (*forms, *inside.values())

    def _stems_of(self, text: str) -> list[int]:
        starts = (text[:end] for end in range(2, min(len(text), self._longest_stem) + 1))
        return [self._stems[start] for start in starts if start in self._stems]

    def _whole_words(self, text: str) -> set[int]:
        numbers: set[int] = set()
        if self._morphology.language.is_function_word(text):
            return numbers
        lemmas, verbs = self._morphology.lemmas(text), self._morphology.hidden_verbs(text)
        for lemma in (*lemmas.likely, *verbs):
            numbers.update(self._alone.get(lemma, ()))
        for lemma in (*lemmas.possible, *verbs):
            numbers.update(self._in_phrase.get(lemma, ()))
        return numbers

    def _acronym(self, written: str) -> Form | None:
        """The acronym that a word is, with its capitals and perhaps an ending: NGOs, EAEko."""
        for spelling in (written, written + "s"):
            if spelling in self._fixed:
                return self._fixed[spelling], Fit.EXACT, 0, 0
        if written[:2].isupper():
            for cut in range(max(2, len(written) - _LONGEST_ACRONYM_ENDING), len(written)):
                ending = written[cut:]
                if written[:cut] in self._fixed and ending.isalpha() and ending == ending.lower():
                    return self._fixed[written[:cut]], Fit.INFLECTED, 0, 0
        return None
