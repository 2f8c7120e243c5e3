"""Mines a dictionary from a corpus: the phrases that are each other's likeliest translation."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from termqa.matching.ranges import Numbers, spread
from termqa.words.lemmas import Morphology
from termqa.words.tokens import Token, Tokenizer

_LONGEST_PHRASE = 3
_FEWEST_SEGMENTS = 3
# A word in more of the segments than this is a small word, and no term starts or ends with it.
_SMALL_WORD_SHARE, _SMALL_WORD_COUNT = 0.025, 100
_MOST_SAMPLES = 150
_LEAST_DICE = 0.3
# How much likelier a translation must be than any that has none of its words.
_MARGIN = 1.1

_Phrase = tuple[str, ...]


class _Side:
    """The phrases of one language, with the segments that have them, and where."""

    def __init__(self, texts: Sequence[str], morphology: Morphology) -> None:
        self._morphology = morphology
        self._lemma = cache(self._lemma_of)
        self._tokenizer = Tokenizer(morphology.language, morphology.knows)
        self._tokens = cache(self._tokenizer.tokens)
        self._texts = texts
        words = Counter(w for text in texts for w in {self._lemma(t.text) for t in self._cut(text)})
        most = max(_SMALL_WORD_COUNT, _SMALL_WORD_SHARE * len(texts))
        self._telling = {
            word
            for word, count in words.items()
            if _FEWEST_SEGMENTS <= count <= most
            and word.isalpha()
            and len(word) > 2
            and not morphology.language.is_function_word(word)
        }
        found = [{phrase: place for phrase, place, _ in self._phrases(text)} for text in texts]
        counts = Counter(phrase for places in found for phrase in places)
        self.phrases = [phrase for phrase, count in counts.items() if count >= _FEWEST_SEGMENTS]
        numbers = {phrase: number for number, phrase in enumerate(self.phrases)}
        table = [
            (row, numbers[phrase], place)
            for row, places in enumerate(found)
            for phrase, place in places.items()
            if phrase in numbers
        ]
        # By segment: a phrase, and its place in thousandths.
        self.row, self.phrase, self.place = np.array(table, np.int64).reshape(-1, 3).T
        self.counts = np.bincount(self.phrase, minlength=len(self.phrases))
        self.uses = np.split(self.phrase.argsort(kind="stable"), self.counts.cumsum()[:-1])
        self._firsts = self.row.searchsorted(np.arange(len(texts) + 1))

    def _lemma_of(self, word: str) -> str:
        return min(self._morphology.term_lemmas(word, False), key=lambda text: (len(text), text))

    def _cut(self, text: str) -> list[Token]:
        return [token for piece in text.split() for token in self._tokens(piece)]

    def _phrases(self, text: str) -> Iterator[tuple[_Phrase, int, slice]]:
        tokens = self._cut(text)
        lemmas = [self._lemma(token.text) if token.is_word else "" for token in tokens]
        for start, first in enumerate(lemmas):
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(lemmas)) + 1):
                if first not in self._telling or not lemmas[end - 1]:
                    break
                if lemmas[end - 1] in self._telling:
                    place = 500 * (start + end) // len(lemmas)
                    yield tuple(lemmas[start:end]), place, slice(start, end)

    def in_rows(self, rows: Numbers) -> tuple[Numbers, Numbers]:
        return spread(self._firsts[rows], self._firsts[rows + 1] - self._firsts[rows])

    def citation(self, phrase: int) -> str:
        """A phrase's shortest usual spelling, and "" for a conjugated verb."""
        spellings: Counter[str] = Counter()
        for row in self.row[self.uses[phrase][:20]]:
            text = self._texts[row]
            tokens = self._tokenizer.tokens(text)
            for lemmas, _, words in self._phrases(text):
                if lemmas == self.phrases[phrase] and words.stop <= len(tokens):
                    spellings[text[tokens[words.start].start : tokens[words.stop - 1].end]] += 1
        usual = [text for text, count in spellings.items() if 6 * count >= spellings.total()]
        best = min(usual, key=lambda text: (len(text), -spellings[text]), default="")
        return "" if any(map(self._is_conjugated, self.phrases[phrase])) else best

    def _is_conjugated(self, word: str) -> bool:
        morphology = self._morphology
        others = morphology.lemmas(word).likely - {word}
        is_verb_form = any(map(morphology.is_verb, others)) and not morphology.is_headword(word)
        return is_verb_form and not morphology.language.nouns_have_capitals and len(others) == 1


def _likeliest(side: _Side, other: _Side) -> dict[int, int]:
    """Each phrase's translation by Dice's coefficient, less for those that stand far apart."""
    best = {}
    for phrase, uses in enumerate(side.uses if side.phrases else ()):
        sample = uses[:: 1 + len(uses) // _MOST_SAMPLES]
        use, met = other.in_rows(side.row[sample])
        nearness = 1 - np.abs(side.place[sample][use] - other.place[met]) / 1000
        candidates, index = np.unique(other.phrase[met], return_inverse=True)
        together = np.bincount(index, nearness) * len(uses) / len(sample)
        dice = 2 * together / (len(uses) + other.counts[candidates])
        ranked = [(dice[n], int(candidates[n])) for n in np.argsort(-dice)[:8]]
        if not ranked or ranked[0][0] < _LEAST_DICE:
            continue
        close = [number for score, number in ranked if score * _MARGIN >= ranked[0][0]]
        words = set(other.phrases[close[0]])
        if all(words.intersection(other.phrases[number]) for number in close):
            # Of a phrase and its parts, the one that is about as long.
            length = len("".join(side.phrases[phrase]))
            best[phrase] = min(close, key=lambda n: abs(len("".join(other.phrases[n])) - length))
    return best


def mined(
    pairs: Sequence[tuple[str, str]], source: Morphology, target: Morphology
) -> list[tuple[str, str]]:
    sides = _Side([pair[0] for pair in pairs], source), _Side([pair[1] for pair in pairs], target)
    forth, back = _likeliest(*sides), _likeliest(*reversed(sides))
    entries: dict[str, str] = {}
    for one, other in forth.items():
        if back.get(other) == one:
            term, translation = sides[0].citation(one), sides[1].citation(other)
            if term and translation and 0.45 < len(translation) / len(term) < 2.4:
                entries.setdefault(term, translation)
    return sorted(entries.items())
