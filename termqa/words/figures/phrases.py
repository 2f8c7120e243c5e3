"""A table of words and phrases, which finds the one that starts at a place in a text."""

import re
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

Meaning = TypeVar("Meaning")

# Not \w, which leaves out the vowel signs of India's scripts.
LETTER = r"[^\s\d!-@\[-`{-¿×،؛؟।\u2000-\u2bff\u3000-\u303f\uff00-\uffff]"
WORD = re.compile(f"{LETTER}+")
_LATIN = re.compile("[a-zA-Z]+")
_LONGEST_ENDING = 6


class Phrase(NamedTuple, Generic[Meaning]):
    meaning: Meaning
    end: int
    # Whether it is a listed form, and does not merely start like one.
    is_exact: bool


class Phrases(Generic[Meaning]):
    """`names` may take other endings, and `symbols` may not. Of two alike, the first counts.

    In a language that is `glued`, one word may follow another with no space.
    """

    def __init__(
        self,
        names: Iterable[tuple[str, Meaning]],
        symbols: Iterable[tuple[str, Meaning]] = (),
        glued: bool = False,
    ) -> None:
        self._rest_of_word = _LATIN if glued else WORD
        self._glued = glued
        self._forms: dict[str, Meaning] = {}
        self._stems: dict[str, Meaning] = {}
        for name, meaning in names:
            self._forms.setdefault(name, meaning)
            if len(name) > 3 and not glued:
                self._stems.setdefault(name[:-1] if len(name) > 4 else name, meaning)
        for symbol, meaning in symbols:
            self._forms.setdefault(symbol, meaning)
        self._starts = {form[:end] for form in self._forms for end in range(1, len(form) + 1)}

    def may_start(self, text: str) -> bool:
        """Whether a phrase starts with a text."""
        return text in self._starts

    def may_open(self, word: str) -> bool:
        """Whether a phrase may start where a word does, whatever follows that."""
        return self.may_start(word) or bool(self.starting(word, 0))

    def starting(self, text: str, start: int) -> list[Phrase[Meaning]]:
        """Each form or stem that starts at a place, the longest first, whatever follows it."""
        found = []
        for end in range(start + 1, len(text) + 1):
            if (piece := text[start:end]) not in self._starts:
                break
            if piece in self._forms:
                found.append(Phrase(self._forms[piece], end, True))
            elif piece in self._stems:
                found.append(Phrase(self._stems[piece], end, False))
        return found[::-1]

    def at(self, text: str, start: int) -> Phrase[Meaning] | None:
        """The longest phrase that starts at a place and ends with a word."""
        for meaning, end, is_exact in self.starting(text, start):
            ending = self.ending(text, end)
            if is_exact and not ending:
                return Phrase(meaning, end, True)
            if text[start:end] in self._stems and ending <= _LONGEST_ENDING:
                return Phrase(self._stems[text[start:end]], end + ending, False)
        return None

    def ending(self, text: str, end: int) -> int:
        """How many letters of a word are left at a place."""
        rest = self._rest_of_word.match(text, end - 1)
        return rest.end() - end if rest else 0
