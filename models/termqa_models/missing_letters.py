"""Puts back the letters that a model's vocabulary lacks: T5 writes Öl as <unk>l."""

import re
from collections.abc import Callable, Sequence
from itertools import product

from termqa_models.subwords import UNKNOWN
from termqa_models.tasks import Grammar

_GAP = "\0"
_DAMAGED = re.compile(rf"[^\W\d_]*(?:{_GAP}[^\W\d_]*)+")
_WORD = re.compile(r"[^\W\d_]+")
_MOST_GAPS = 2
_SHORTEST_PART = 3


class MissingLetters:
    def __init__(self, grammar: Grammar, can_write: Callable[[str], bool]) -> None:
        self._grammar, self._can_write = grammar, can_write
        self._lacking = [letter for letter in grammar.letters if not can_write(letter)]

    def restored(self, translation: str, hints: Sequence[str]) -> str | None:
        """The translation with its letters, or None. `hints` are likely to have its words."""
        if UNKNOWN not in translation:
            return translation
        known = {self._as_written(word): word for text in hints for word in _WORD.findall(text)}
        known = {damaged: word for damaged, word in known.items() if _GAP in damaged}
        text = _DAMAGED.sub(
            lambda found: self._word(found, known), translation.replace(UNKNOWN, _GAP)
        )
        return None if _GAP in text else text

    def _as_written(self, word: str) -> str:
        return re.sub(f"{_GAP}+", _GAP, "".join(c if self._can_write(c) else _GAP for c in word))

    def _word(self, found: re.Match[str], known: dict[str, str]) -> str:
        word = found[0]
        for damaged in sorted(known, key=len, reverse=True):
            if word == damaged or (len(damaged) > 1 and damaged in word):
                word = word.replace(damaged, known[damaged])
        if not 0 < word.count(_GAP) <= _MOST_GAPS:
            return word
        options = []
        for letters in product(self._lacking, repeat=word.count(_GAP)):
            option = word.replace(_GAP, "{}").format(*letters)
            if option[1:].islower() or option.isupper():
                options.append(option)
        # Inside a sentence a small letter is likelier, and at its start a capital.
        is_first = not re.search(r"\w[^.!?:]*$", found.string[: found.start()])
        options.sort(key=lambda option: option[0].isupper() != is_first)
        # A compound, or a form that the dictionary lacks, starts with a word that it has.
        shortest = min(len(word), max(word.rindex(_GAP) + 2, _SHORTEST_PART - 1))
        ends = range(len(word), shortest - 1, -1)
        return next((o for end in ends for o in options if self._grammar.knows(o[:end])), word)
