"""Training data by the paper's recipe: pairs with one to five of their terms written in."""

import random
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from termqa.checks.checker import Checker
from termqa.matching.overlaps import longest
from termqa.suggesting.tasks import constraint_for
from termqa.words.lemmas import Morphology
from termqa_models.folders import Example, Split
from termqa_models.schemes import Constraint, Scheme, annotated

_BATCH = 2000
_MOST_CONSTRAINTS = 5
_MOST_SET_ASIDE = 1000
_HELD_OUT = 10

# For each term and its translation that a pair has, the places of the term.
_Located = dict[tuple[str, str], list[Constraint]]


def splits(
    pairs: Sequence[tuple[str, str]], checker: Checker, scheme: Scheme, seed: int
) -> dict[Split, list[Example]]:
    """The examples of each split. Test pairs have only the tenth of terms not trained on."""
    chance = random.Random(seed)
    pairs = chance.sample(list(pairs), len(pairs))
    located = [
        places
        for start in range(0, len(pairs), _BATCH)
        for places in _located(pairs[start : start + _BATCH], checker)
    ]
    counts = Counter(term for places in located for term in places)
    aside = min(_MOST_SET_ASIDE, len(pairs) // 10)
    examples: dict[Split, list[Example]] = {"train": [], "valid": [], "test": []}
    for (source, target), places in zip(pairs, located, strict=True):
        unseen = [term for term in places if _is_held_out(term[0])]
        seen = [term for term in places if term not in unseen]
        split: Split = "train"
        if seen and len(examples["valid"]) < aside:
            split = "valid"
        elif unseen and len(examples["test"]) < aside:
            split = "test"
        terms = unseen[:4] if split == "test" else _chosen(seen, counts, chance)
        constraints = [constraint for term in terms for constraint in places[term]]
        # A bank has some terms as lemmas, and others as a sentence might have them.
        if split == "train" and chance.random() < 0.6:
            constraints = [_as_lemmas(c, checker.target.morphology, chance) for c in constraints]
        stretches = annotated(source, constraints, scheme) if terms else []
        examples[split].append(Example(source, target, terms, stretches))
    return examples


def _as_lemmas(constraint: Constraint, morphology: Morphology, chance: random.Random) -> Constraint:
    words = []
    for word in constraint.target.split(" "):
        folded = morphology.language.fold(word)
        lemmas = sorted(filter(morphology.knows, morphology.lemmas(folded).likely - {folded}))
        cuts = [len(stem) - len(folded) for stem in lemmas if folded.startswith(stem) and stem[3:]]
        words.append(word[: chance.choice(cuts)] if cuts and word.isalpha() else word)
    return replace(constraint, target=" ".join(words))


def _is_held_out(term: str) -> bool:
    return zlib.crc32(term.casefold().encode()) % _HELD_OUT == 0


def _chosen(
    terms: list[tuple[str, str]], counts: Counter[tuple[str, str]], chance: random.Random
) -> list[tuple[str, str]]:
    """The terms to write in: one in half the pairs, else two to five, rare ones sooner."""
    number = 1 if chance.random() < 0.5 else chance.randint(2, _MOST_CONSTRAINTS)
    return sorted(terms, key=lambda term: chance.expovariate(1) * counts[term])[:number]


def _located(pairs: Sequence[tuple[str, str]], checker: Checker) -> Iterator[_Located]:
    sources, targets = ([pair[side] for pair in pairs] for side in (0, 1))
    found = checker.batch(sources, targets, [()] * len(pairs))
    for row in range(len(pairs)):
        source, target, rules = found.sides(row)
        rendered = Counter(occurrence.term for occurrence in target.occurrences)
        usable = {}
        for term, count in Counter(o.term for o in source.occurrences).items():
            rule = rules.by_source[term]
            if used := [number for number in rule.allowed if rendered[number] >= count]:
                usable[term] = rule.concept.source, target.matcher.terms[used[0]]
        places: _Located = {}
        for occurrence in longest([o for o in source.occurrences if o.term in usable]):
            pair = usable[occurrence.term]
            places.setdefault(pair, []).append(constraint_for(occurrence, source, pair[1]))
        yield places
