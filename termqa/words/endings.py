"""Ending rules, learned from a dictionary, for the words that it lacks."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import chain, starmap

from rapidfuzz.distance import Prefix

# From the end of a word to the ends of the lemmas that it may have. With each comes its share:
# how many of the dictionary's lemmas that end so have such a form.
Endings = dict[str, dict[str, float]]

_LONGEST_DROPPED = 4
_LONGEST_ADDED = 8
# A rule depends on one of the letters before its change, or on up to so many.
_CONTEXT = 3
# A rule that depends on fewer letters than it could says little about one particular word.
_MOST_WITH_LITTLE_CONTEXT = 0.5
_LONGEST_END = _LONGEST_ADDED + _CONTEXT
_LEAST_LEMMAS = 3
_LEAST_SHARE = 0.03
# No rule changes the first letters of a word.
_ROOT = 3


def learn_endings(paradigms: Mapping[str, Collection[str]]) -> Endings:
    """Count how lemmas change into their forms, by the letters that stand before the change."""
    lengths = range(1, _LONGEST_DROPPED + _CONTEXT + 1)
    lemma_ends = Counter(lemma[-n:] for n in lengths for lemma in paradigms if n <= len(lemma))
    longest_changes = Counter(chain.from_iterable(starmap(_longest_changes, paradigms.items())))
    changes: Counter[tuple[str, str]] = Counter()
    for (form_end, lemma_end), count in longest_changes.items():
        for cut in reversed(range(Prefix.similarity(form_end, lemma_end))):
            changes[form_end[cut:], lemma_end[cut:]] += count
    endings: Endings = {}
    for (form_end, lemma_end), count in changes.items():
        share = count / lemma_ends[lemma_end]
        if form_end[:_CONTEXT] != lemma_end[:_CONTEXT]:
            share = min(share, _MOST_WITH_LITTLE_CONTEXT)
        if count >= _LEAST_LEMMAS and share >= _LEAST_SHARE:
            endings.setdefault(form_end, {})[lemma_end] = round(share, 2)
    return endings


def _longest_changes(lemma: str, forms: Collection[str]) -> list[tuple[str, str]]:
    """The end of each form and that of its lemma, with all the letters that a rule may ask for."""
    least = max(2, len(lemma) - _LONGEST_DROPPED)
    return [
        (form[(cut := shared - _CONTEXT if shared > _CONTEXT else 1) :], lemma[cut:])
        for form in forms
        if least <= (shared := Prefix.similarity(form, lemma))
        and len(form) - shared <= _LONGEST_ADDED
    ]


def guess_lemmas(word: str, endings: Endings) -> dict[str, float]:
    """The lemmas that a word could have, each with the share of the best rule that gives it."""
    guesses: dict[str, float] = {}
    for cut in range(max(1, len(word) - _LONGEST_END), len(word)):
        if rules := endings.get(word[cut:]):
            stem = word[:cut]
            for lemma_end, share in rules.items():
                lemma = stem + lemma_end
                if share > guesses.get(lemma, 0) and (
                    cut >= _ROOT or Prefix.similarity(word, lemma) >= _ROOT
                ):
                    guesses[lemma] = share
    return guesses


def added_endings(endings: Endings) -> set[str]:
    """The letters that the rules put after what a form shares with its lemma."""
    return {
        form_end[Prefix.similarity(form_end, lemma_end) :]
        for form_end, rules in endings.items()
        for lemma_end in rules
    }


def changing_ends(endings: Endings) -> dict[str, int]:
    """For each end of a lemma, the most letters of it that a rule changes."""
    changed: dict[str, int] = {}
    for form_end, rules in endings.items():
        for lemma_end in rules:
            dropped = len(lemma_end) - Prefix.similarity(form_end, lemma_end)
            changed[lemma_end] = max(dropped, changed.get(lemma_end, 0))
    return changed


def constant_part(lemma: str, changed: Mapping[str, int]) -> str:
    """What every word starts with that the rules could take for a form of this lemma."""
    dropped = 0
    for length in range(1, _LONGEST_DROPPED + _CONTEXT + 1):
        if (letters := changed.get(lemma[-length:], 0)) > dropped:
            dropped = letters
    return lemma[: max(_ROOT, len(lemma) - dropped)]
