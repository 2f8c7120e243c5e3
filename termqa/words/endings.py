"""Ending rules, learned from a dictionary, for the words that it lacks."""

from collections import Counter
from collections.abc import Collection, Mapping

# From the end of a word to the ends of the lemmas that it may have. With each comes its share:
# how many of the dictionary's lemmas that end so have such a form.
Endings = dict[str, dict[str, float]]

_LONGEST_DROPPED = 4
_LONGEST_ADDED = 8
# The letters before a change that a rule depends on.
_CONTEXTS = (1, 2, 3)
# A rule that depends on fewer letters than it could says little about one particular word.
_MOST_WITH_LITTLE_CONTEXT = 0.5
_LEAST_LEMMAS = 3
_LEAST_SHARE = 0.03
_SHORTEST_LEMMA = 3


def learn_endings(paradigms: Mapping[str, Collection[str]]) -> Endings:
    """Count how lemmas change into their forms, by the letters that stand before the change."""
    lemma_ends: Counter[str] = Counter()
    changes: Counter[tuple[str, str]] = Counter()
    for lemma, forms in paradigms.items():
        longest = min(len(lemma), _LONGEST_DROPPED + max(_CONTEXTS))
        lemma_ends.update([lemma[-length:] for length in range(1, longest + 1)])
        seen = []
        for form in forms:
            shared = len(lemma)
            while not form.startswith(lemma[:shared]):
                shared -= 1
            if len(lemma) - shared <= _LONGEST_DROPPED and len(form) - shared <= _LONGEST_ADDED:
                seen += [(form[shared - n :], lemma[shared - n :]) for n in _CONTEXTS if n < shared]
        changes.update(seen)
    endings: Endings = {}
    for (form_end, lemma_end), count in changes.items():
        share = count / lemma_ends[lemma_end]
        if form_end[: max(_CONTEXTS)] != lemma_end[: max(_CONTEXTS)]:
            share = min(share, _MOST_WITH_LITTLE_CONTEXT)
        if count >= _LEAST_LEMMAS and share >= _LEAST_SHARE:
            endings.setdefault(form_end, {})[lemma_end] = round(share, 2)
    return endings


def guess_lemmas(word: str, endings: Endings) -> dict[str, float]:
    """The lemmas that a word could have, each with the share of the best rule that gives it."""
    guesses: dict[str, float] = {}
    for cut in range(max(1, len(word) - _LONGEST_ADDED - max(_CONTEXTS)), len(word)):
        if rules := endings.get(word[cut:]):
            stem = word[:cut]
            for lemma_end, share in rules.items():
                lemma = stem + lemma_end
                if len(lemma) >= _SHORTEST_LEMMA and share > guesses.get(lemma, 0):
                    guesses[lemma] = share
    return guesses
