"""All that is slow to work out about some terms, as plain data that can be kept on disk."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from termqa.matching.patterns import Word, patterns, spellings, trimmed
from termqa.words.code import Spared
from termqa.words.lemmas import Morphology
from termqa.words.tokens import Tokenizer


class Index(Struct, frozen=True):
    """The terms as a trie of their words. Both are known by their numbers."""

    words: list[Word]
    # A trie: for each node after the root, its parent and the word that leads to it.
    parents: list[int]
    steps: list[int]
    # Each pattern's last node, its term and its particle, in the order of the nodes.
    meanings: list[tuple[int, int, str]]
    # By lemma, the words that are a term by themselves, and those that are part of one.
    alone: dict[str, list[int]]
    in_phrase: dict[str, list[int]]
    starts: set[str]
    # Terms that are only markup.
    wordless: list[str]
    # The terms that differ from others only in their capitals, each with those others.
    namesakes: dict[int, list[str]]
    # The terms that are one verb, each with that word.
    verbs: dict[int, str]


def index_of(terms: Sequence[str], morphology: Morphology) -> Index:
    language = morphology.language
    tokenizer = Tokenizer(language, morphology.knows, Spared(terms))
    numbers: dict[Word, int] = {}
    nodes: dict[tuple[int, int], int] = {}
    meanings, wordless, verbs = [], [], {}
    for number, term in enumerate(terms):
        for spelling in spellings(term, morphology):
            if not (tokens := trimmed(tokenizer.tokens(spelling), language)):
                wordless.append(term)
                continue
            is_noun = language.nouns_have_capitals and not term.islower()
            if len(tokens) == 1 and morphology.is_verb(tokens[0].text) and not is_noun:
                verbs[number] = tokens[0].text
            for pattern in patterns(spelling, tokens, morphology):
                node = 0
                for word in pattern.words:
                    step = node, numbers.setdefault(word, len(numbers))
                    node = nodes.setdefault(step, len(nodes) + 1)
                meanings.append((node, number, pattern.particle))
    alone: defaultdict[str, list[int]] = defaultdict(list)
    in_phrase: defaultdict[str, list[int]] = defaultdict(list)
    for word, number in numbers.items():
        for lemma in () if word.fixed else morphology.term_lemmas(word.text, word.in_phrase):
            (in_phrase if word.in_phrase else alone)[lemma].append(number)
    return Index(
        list(numbers),
        [parent for parent, _ in nodes],
        [step for _, step in nodes],
        sorted(dict.fromkeys(meanings)),
        dict(alone),
        dict(in_phrase),
        morphology.starts({*alone, *in_phrase}),
        wordless,
        _namesakes(terms),
        verbs,
    )


def _namesakes(terms: Sequence[str]) -> dict[int, list[str]]:
    lowered = list(map(str.lower, terms))
    counts = Counter(lowered)
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for number, term in enumerate(lowered):
        if counts[term] > 1:
            groups[term].append(number)
    return {
        number: [terms[other] for other in group if terms[other] != terms[number]]
        for group in groups.values()
        for number in group
    }
