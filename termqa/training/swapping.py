"""Swaps a pair's terms for other words on both sides, so that a model has to copy them.

A small model that always sees "ventana" beside the same context learns the sentence, and never
learns to read the term. Only a word's stem changes, so its inflection and most agreement hold.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Prefix

from termqa_models.schemes import Constraint

_LONGEST_ENDING = 3
_SHORTEST_WORD = 4
# With fewer words that end alike, a model could learn them all.
_FEWEST_CHOICES = 20
_MADE_UP_SHARE = 0.5


class Places(Struct, frozen=True):
    """Where a pair has a term: its `constraints` in the source, and its `spans` in the target."""

    constraints: list[Constraint]
    spans: list[tuple[int, int]]


class Swapper:
    """Draws words from a dictionary, or makes them up of its parts. None is `held_out`."""

    def __init__(self, terms: Iterable[str], held_out: set[str], chance: random.Random) -> None:
        self._held_out, self._chance = held_out, chance
        self._words = sorted({w for t in terms for w in t.split() if _can_swap(w)} - held_out)
        self._by_ending = defaultdict(list)
        for word in self._words:
            for length in range(1, len(word) - 1):
                self._by_ending[word[-length:]].append(word)

    def swapped(self, target: str, terms: Sequence[Places]) -> tuple[str, list[Constraint]]:
        """A translation with new words for these terms, and the constraints that ask for them."""
        constraints = []
        changes: list[tuple[tuple[int, int], str]] = []
        for term in terms:
            lemmas = term.constraints[0].target.split(" ")
            forms = [target[start:end].split(" ") for start, end in term.spans]
            if forms and all(len(form) == len(lemmas) for form in forms):
                words = [self._new(*same) for same in zip(lemmas, *forms, strict=True)]
                new, *written = map(" ".join, zip(*words, strict=True))
                changes += zip(term.spans, written, strict=True)
                constraints += [replace(old, target=new) for old in term.constraints]
            else:
                constraints += term.constraints
        for (start, end), text in sorted(changes, reverse=True):
            target = target[:start] + text + target[end:]
        return target, constraints

    def _new(self, lemma: str, *forms: str) -> list[str]:
        """A lemma and its forms, with another stem."""
        shared = min(Prefix.similarity(lemma.lower(), form.lower()) for form in forms)
        if not _can_swap(lemma) or shared < 2 or not self._words:
            return [lemma, *forms]
        cut = min(shared, max(2, len(lemma) - self._chance.randint(1, _LONGEST_ENDING)))
        stem = self._stem(lemma[cut:].lower())
        if stem + lemma[cut:] in self._held_out:
            return [lemma, *forms]
        return [_cased_like(word, stem) + word[cut:] for word in (lemma, *forms)]

    def _stem(self, ending: str) -> str:
        chance, alike = self._chance, self._by_ending.get(ending, [])
        stem = chance.choice(alike or self._words).lower().removesuffix(ending)
        if len(alike) >= _FEWEST_CHOICES and chance.random() >= _MADE_UP_SHARE:
            return stem
        # Two words that are joined at a letter that both have can still be pronounced.
        start = chance.choice(self._words).lower()
        joints = [(n, m) for n in range(1, len(start)) for m, c in enumerate(stem) if c == start[n]]
        one, other = chance.choice(joints or [(2, 0)])
        return start[:one] + stem[other:]


def _can_swap(word: str) -> bool:
    return len(word) >= _SHORTEST_WORD and word.isalpha()


def _cased_like(word: str, stem: str) -> str:
    if word.isupper():
        return stem.upper()
    return stem.capitalize() if word[0].isupper() else stem
