"""Links the words of sources to those of their translations, by their meanings and places."""

from functools import cache

import numpy as np
from msgspec import Struct

from termqa.alignment.subwords import Vectors
from termqa.alignment.vocabulary import Flags, Words
from termqa.matching.ranges import Numbers

# These weigh the cosine of two words. They were set on segments that have the prescribed term.
_TEMPERATURE = 0.1
_OFF_THE_DIAGONAL = 0.3
_BESIDE_LINKED_WORDS = 0.4
_LIKE_THE_PRESCRIBED = 0.35
_EXPLAINED_OTHERWISE = 0.15
_SMALL_FOR_CONTENT = 0.3
# What is left of a link between two words that are not alike at all.
_BY_PLACE_ALONE = 0.4
# So many pairs of texts, of like lengths, make one stack of matrices.
_AT_ONCE = 32


class Pairs(Struct, frozen=True):
    """Sources, their translations, and what is prescribed for one term in each.

    `is_term` marks words of the sources, and `is_barred` those of the translations that cannot
    stand for the term by themselves.
    """

    source: Words
    target: Words
    expected: Words
    is_term: Flags
    is_barred: Flags


class Links(Struct, frozen=True):
    """What is known of each word of the translations.

    `strengths` are its links to the term, and `explained` its best link to another word.
    `is_closest` if some word of the term has no better link.
    """

    strengths: Vectors
    explained: Vectors
    is_closest: Flags


def links_of(pairs: Pairs) -> Links:
    source, target = pairs.source, pairs.target
    strengths, explained = np.zeros((2, len(target.numbers)), np.float32)
    links = Links(strengths, explained, np.zeros(len(strengths), bool))
    rows = np.flatnonzero(source.counts(pairs.is_term) * target.lengths)
    rows = rows[np.maximum(source.lengths, target.lengths)[rows].argsort(kind="stable")]
    for start in range(0, len(rows), _AT_ONCE):
        _add_links(pairs, rows[start : start + _AT_ONCE], links)
    return links


def _add_links(pairs: Pairs, rows: Numbers, links: Links) -> None:
    """Link some pairs. Each has a matrix, with a row for a source word and a column for a target's.

    A word's weight is the exponential of its cosine, so a gain in one multiplies the other.
    """
    source, target = pairs.source.stacked(rows), pairs.target.stacked(rows)
    # The rows of the terms' words, and for each the number of its matrix.
    term = owner, _ = np.nonzero(pairs.is_term[source.places] & source.is_word)
    # A rival wording is often a synonym of the prescribed one, and nearer to that.
    likeness = (pairs.expected.stacked(rows).vectors @ target.vectors.mT).max(axis=1, initial=0)
    cosines = _centre(source.vectors, source.is_word) @ _centre(target.vectors, target.is_word).mT
    of_term = cosines[term]
    of_term += _LIKE_THE_PRESCRIBED * (likeness[owner] - of_term).clip(0)
    trust = (_BY_PLACE_ALONE + 2 * of_term).clip(_BY_PLACE_ALONE, 1)
    # An article or a preposition explains no content word, however little else is near it.
    cosines -= _SMALL_FOR_CONTENT * _both(source.is_small, ~target.is_small)
    cosines[term] = of_term
    is_pair = _both(source.is_word, target.is_word)
    weights = np.exp(cosines / _TEMPERATURE) * is_pair
    weights[term] *= ~pairs.is_barred[target.places[owner]]

    support = _nearness(weights.shape[1]) @ _mutual(weights) @ _nearness(weights.shape[2])
    support *= is_pair
    support *= _BESIDE_LINKED_WORDS / (support.max(axis=(1, 2), keepdims=True) + 1e-9)
    distances = _places(source.is_word)[:, :, None] - _places(target.is_word)[:, None]
    support -= _OFF_THE_DIAGONAL * abs(distances)
    weights *= np.exp(support / _TEMPERATURE)

    of_others = _mutual(weights)
    of_others[term] = 0
    explained = of_others.max(axis=1)
    weights[term] *= np.exp(explained[owner] * (-_EXPLAINED_OTHERWISE / _TEMPERATURE))
    of_term = _mutual(weights[term][:, None], _column_totals(weights)[owner])[:, 0] * trust

    places = target.places[target.is_word]
    strengths = np.add.reduceat(of_term, owner.searchsorted(np.arange(len(rows))))
    links.strengths[places] = strengths[target.is_word].round(4)
    links.explained[places] = explained[target.is_word]
    links.is_closest[target.places[owner, of_term.argmax(axis=1)]] = True


def _centre(vectors: Vectors, is_word: Flags) -> Vectors:
    """Take out what a text's words share, which is mostly their language. It works in place."""
    shares = 1 / (is_word.sum(axis=1, dtype=np.float32) + 3)
    vectors -= _column_totals(vectors) * shares[:, None, None]
    vectors *= 1 / (np.sqrt(np.vecdot(vectors, vectors))[..., None] + 1e-9)
    return vectors


def _both(rows: Flags, columns: Flags) -> Vectors:
    """Matrices with a 1 where both the row and the column are marked."""
    return rows.astype(np.float32)[:, :, None] * columns.astype(np.float32)[:, None]


def _places(is_word: Flags) -> Vectors:
    """Where in its text each word stands, from 0 to 1."""
    lengths = is_word.sum(axis=1, keepdims=True)
    places: Vectors = (np.arange(0.5, is_word.shape[1]) / lengths).astype(np.float32)
    return places


def _mutual(weights: Vectors, column_totals: Vectors | None = None) -> Vectors:
    """Let words compete on both sides: the harmonic mean of a softmax in each direction."""
    columns = _column_totals(weights) if column_totals is None else column_totals
    rows = _column_totals(weights.mT).mT
    links: Vectors = np.divide(weights, (columns + 1e-9) / 2 + rows / 2, dtype=np.float32)
    return links


def _column_totals(matrices: Vectors) -> Vectors:
    # For small matrices a product is several times as fast as a sum.
    return np.ones((1, matrices.shape[1]), np.float32) @ matrices


@cache
def _nearness(size: int) -> Vectors:
    distances = abs(np.arange(size)[:, None] - np.arange(size))
    nearness: Vectors = (np.exp(-distances / 2) * (distances > 0)).astype(np.float32)
    return nearness
