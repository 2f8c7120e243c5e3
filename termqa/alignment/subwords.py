"""A vector for any word of about a hundred languages, which lies near those of its translations."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import marisa_trie
import numpy as np
from numpy.typing import NDArray

FOLDER = Path(__file__).with_name("labse")
COMPONENTS = 80
_LONGEST_WORD = 60
# A word's first subword is mostly its stem, and says more than its length shows.
_FIRST_WEIGHT = 1.5

Vectors = NDArray[np.float32]


@cache
def _table() -> tuple[marisa_trie.Trie, NDArray[np.uint8]]:
    trie = marisa_trie.Trie().frombytes((FOLDER / "subwords.marisa").read_bytes())
    return trie, np.asarray(np.load(FOLDER / "vectors.npy", mmap_mode="r"))


def vectors_of(words: Sequence[str]) -> Vectors:
    """Give each word a unit vector: the sum of its subwords', weighed by their lengths."""
    trie, table = _table()
    numbers, weights, firsts = list[int](), list[float](), list[int]()
    for word in words:
        firsts.append(len(numbers))
        # A word with no known subword has a vector of zeros.
        for place, (subword, length) in enumerate(_subwords(word, trie) or [("a", 0)]):
            numbers.append(trie[subword])
            weights.append(length if place else _FIRST_WEIGHT * length)
    packed = table[numbers]
    vectors = normalised(np.hstack([packed >> 4, packed & 15]).astype(np.float32) - 7.5)
    vectors *= np.array(weights, np.float32)[:, None]
    return normalised(np.add.reduceat(vectors, firsts))


def nearness(text: str, other: str) -> float:
    """How near two words or short phrases are in meaning, up to 1, in whatever languages."""
    return float(_meaning(text) @ _meaning(other))


@lru_cache(10_000)
def _meaning(text: str) -> Vectors:
    return normalised(vectors_of(text.replace("-", " ").split() or [text]).sum(axis=0))


def is_subword(word: str) -> bool:
    """Whether a word has a vector of its own, which is surer than a sum of its parts'."""
    return word in _table()[0]


def normalised(vectors: Vectors) -> Vectors:
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    unit: Vectors = vectors / (lengths + 1e-9)
    return unit


def _subwords(word: str, trie: marisa_trie.Trie) -> list[tuple[str, int]]:
    """Cut a word in lower case, or as it is written if that takes fewer subwords."""
    word = unicodedata.normalize("NFKC", word[:_LONGEST_WORD])
    if (lower := word.lower()) in trie:
        return [(lower, len(lower))]
    found = _longest_first(lower, trie)
    if len(found) == 1 or word == lower:
        return found
    return min(found, _longest_first(word, trie), key=len)


def _longest_first(word: str, trie: marisa_trie.Trie) -> list[tuple[str, int]]:
    found: list[tuple[str, int]] = []
    while word:
        # LaBSE takes each Chinese character for a word.
        mark = "##" if found and not "\u3400" <= word[0] <= "\u9fff" else ""
        subword = (trie.prefixes(mark + word) or [""])[-1]
        if (length := len(subword) - len(mark)) > 0:
            found.append((subword, length))
        word = word[max(1, length) :]
    return found
