"""Training data by the paper's recipe: pairs with one to five of their terms written in."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from termqa.checks.checker import Checker
from termqa.matching.overlaps import longest
from termqa.suggesting.tasks import constraint_for
from termqa.training.swapping import Places, Swapper
from termqa.words.lemmas import Morphology
from termqa_models.folders import Example, Split
from termqa_models.schemes import Constraint, Scheme, annotated

_BATCH = 2000
_MOST_CONSTRAINTS = 5
_MOST_SET_ASIDE = 1000
# A held-out term may take so many pairs out of training. A common word would take thousands.
_MOST_PAIRS_LOST = 40
# A small corpus has each pair swapped several times, to come near this number.
_ENOUGH_SWAPPED, _MOST_SWAPS = 300_000, 10

# A source term and its translation.
_Term = tuple[str, str]


class _Pair(Struct, frozen=True):
    """A pair, the `terms` that it has on both sides, and all that each side has by itself."""

    source: str
    target: str
    terms: dict[_Term, Places]
    in_source: set[str]
    in_target: set[str]


def splits(
    texts: Sequence[tuple[str, str]], checker: Checker, scheme: Scheme, seed: int
) -> dict[Split, list[Example]]:
    """The examples of each split. No other split has a test pair's terms, on either side."""
    chance = random.Random(seed)
    texts = chance.sample(list(texts), len(texts))
    pairs = [
        pair
        for start in range(0, len(texts), _BATCH)
        for pair in _located(texts[start : start + _BATCH], checker)
    ]
    counts = Counter(term for pair in pairs for term in pair.terms)
    aside = min(_MOST_SET_ASIDE, len(pairs) // 10)
    held_out, lost = _held_out(pairs, counts, aside, chance)
    examples: dict[Split, list[Example]] = {"train": [], "valid": [], "test": []}
    trained = []
    for row, pair in enumerate(pairs):
        split: Split = "valid" if pair.terms and len(examples["valid"]) < aside else "train"
        terms = _chosen(list(pair.terms), counts, chance)
        if row in lost:
            split, terms = "test", [term for term in pair.terms if term in held_out][:4]
            if not terms:
                continue
        constraints = [constraint for term in terms for constraint in pair.terms[term].constraints]
        # A bank has some terms as lemmas, and others as a sentence might have them.
        if split == "train" and chance.random() < 0.6:
            constraints = [_as_lemmas(c, checker.target.morphology, chance) for c in constraints]
        stretches = annotated(pair.source, constraints, scheme) if terms else []
        examples[split].append(Example(pair.source, pair.target, terms, stretches))
        if split == "train" and terms:
            trained.append(pair)
    unseen = {word for _, target in held_out for word in target.split()}
    swapper = Swapper((term for c in checker.concepts for term in c.allowed), unseen, chance)
    examples["swapped"] = [
        _swapped(pair, _chosen(list(pair.terms), counts, chance), swapper, scheme)
        for pair in trained * min(_MOST_SWAPS, math.ceil(_ENOUGH_SWAPPED / (len(trained) or 1)))
    ]
    return examples


def _held_out(
    pairs: Sequence[_Pair], counts: Counter[_Term], wanted: int, chance: random.Random
) -> tuple[set[_Term], set[int]]:
    """Rare terms for so many test pairs, and the rows of all pairs that have either side of one."""
    by_source, by_target = defaultdict(set), defaultdict(set)
    for row, pair in enumerate(pairs):
        for text in pair.in_source:
            by_source[text].add(row)
        for text in pair.in_target:
            by_target[text].add(row)
    terms: set[_Term] = set()
    lost: set[int] = set()
    tested = 0
    for term in chance.sample(sorted(counts), len(counts)):
        rows = by_source[term[0]] | by_target[term[1]]
        if tested >= wanted:
            break
        if len(rows) <= _MOST_PAIRS_LOST and len(lost) + len(rows) <= len(pairs) // 10:
            terms.add(term)
            lost |= rows
            tested += counts[term]
    return terms, lost


def _swapped(pair: _Pair, terms: list[_Term], swapper: Swapper, scheme: Scheme) -> Example:
    target, constraints = swapper.swapped(pair.target, [pair.terms[term] for term in terms])
    return Example(pair.source, target, annotated=annotated(pair.source, constraints, scheme))


def _as_lemmas(constraint: Constraint, morphology: Morphology, chance: random.Random) -> Constraint:
    words = []
    for word in constraint.target.split(" "):
        folded = morphology.language.fold(word)
        lemmas = sorted(filter(morphology.knows, morphology.lemmas(folded).likely - {folded}))
        cuts = [len(stem) - len(folded) for stem in lemmas if folded.startswith(stem) and stem[3:]]
        words.append(word[: chance.choice(cuts)] if cuts and word.isalpha() else word)
    return replace(constraint, target=" ".join(words))


def _chosen(terms: list[_Term], counts: Counter[_Term], chance: random.Random) -> list[_Term]:
    """The terms to write in: one in half the pairs, else two to five, rare ones sooner."""
    number = 1 if chance.random() < 0.5 else chance.randint(2, _MOST_CONSTRAINTS)
    return sorted(terms, key=lambda term: chance.expovariate(1) * counts[term])[:number]


def _located(texts: Sequence[tuple[str, str]], checker: Checker) -> Iterator[_Pair]:
    sources, targets = ([pair[side] for pair in texts] for side in (0, 1))
    found = checker.batch(sources, targets, [()] * len(texts))
    for row, pair in enumerate(texts):
        source, target, rules = found.sides(row)
        rendered = Counter(occurrence.term for occurrence in target.occurrences)
        usable = {}
        for term, count in Counter(o.term for o in source.occurrences).items():
            if used := [n for n in rules.by_source[term].allowed if rendered[n] >= count]:
                usable[term] = used[0]
        terms: dict[_Term, Places] = {}
        spans = longest([o for o in target.occurrences if o.term in usable.values()])
        for occurrence in longest([o for o in source.occurrences if o.term in usable]):
            number = usable[occurrence.term]
            names = rules.by_source[occurrence.term].concept.source, target.matcher.terms[number]
            if names not in terms:
                terms[names] = Places([], [o.span for o in spans if o.term == number])
                spans = [o for o in spans if o.term != number]
            terms[names].constraints.append(constraint_for(occurrence, source, names[1]))
        in_source = {rules.by_source[o.term].concept.source for o in source.occurrences}
        yield _Pair(*pair, terms, in_source, set(map(target.term, target.occurrences)))
