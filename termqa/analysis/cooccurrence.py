"""Finds the phrases that stand for a term, from the words that its misses have in common."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain

from msgspec import Struct

from termqa.words.lemmas import Morphology
from termqa.words.markup import mask, may_span_spaces
from termqa.words.morphology import stemmer
from termqa.words.tokens import UNSPACED_PIECE, Token, Tokenizer, is_one_word

_MOST_PHRASES = 5
_LONGEST_PHRASE = 7
# How much likelier than elsewhere a word has to be, and the share of misses that must have it.
_LIFT = 8
_LEAST_SHARE = 0.1
# How often chance alone may give a term a phrase.
_CHANCE = 0.01
# The share of a word's uses that has the same word beside it, if the two are one phrase.
_ATTACHED = 0.7
# The share of another word's segments that has this one, if that is what it translates.
_EXPLAINED = 0.4


class Sample(Struct, frozen=True, gc=False):
    """A miss. `place` is where the source has the term, from 0 to 1."""

    source: str
    target: str
    place: float


class Words:
    """Cuts texts of one language into words, each with a stem that its forms share."""

    def __init__(self, morphology: Morphology) -> None:
        self._language = language = morphology.language
        self._tokens = Tokenizer(language, morphology.knows).tokens
        self._stem_of: Callable[[str], str] = stemmer(language.code) or str
        self._words, self._stems = cache(self._words_in), cache(self._stems_in)

    def _words_in(self, piece: str) -> list[Token]:
        return [token for token in self._tokens(piece) if token.is_word]

    def _stems_in(self, piece: str) -> list[str]:
        """Stem a piece's words. The stem of a function word or a number starts with a space."""
        # Most pieces are a word that is known already, with a mark after it.
        if piece[-1:] in (",", ".") and is_one_word(piece[:-1]):
            return self._stems(piece[:-1])
        is_small = self._language.is_function_word
        words = (token.text for token in self._tokens(piece) if token.is_word)
        return [f" {w}" if is_small(w) or w.isdigit() else self._stem_of(w) for w in words]

    def _pieces(self, text: str) -> list[str]:
        text = mask(text) if may_span_spaces(text) else text
        return UNSPACED_PIECE.findall(text) if self._language.unspaced else text.split(" ")

    def stems(self, text: str) -> list[str]:
        return list(chain.from_iterable(map(self._stems, self._pieces(text))))

    def written(self, text: str, first: int, last: int) -> str:
        """A text from one of its words to another."""
        spans, start = [], 0
        for piece in self._pieces(text):
            spans += [(start + word.start, start + word.end) for word in self._words(piece)]
            start += len(piece) + (not self._language.unspaced)
        return text[spans[first][0] : spans[last][1]]


class _Case(Struct, frozen=True, gc=False):
    sample: Sample
    source: set[str]
    target: list[str]


class _Term(Struct, frozen=True, gc=False):
    """A term's stems, its translations', the usual `rows` that have it, and the `right` ones."""

    stems: set[str]
    prescribed: set[str]
    rows: set[int]
    right: set[int]


class Cooccurrence:
    """Compares a term's misses with what is usual in `pairs`, from anywhere in the job."""

    def __init__(self, pairs: Sequence[tuple[str, str]], source: Words, target: Words) -> None:
        self._source, self._target = source, target
        self._rows = {target: row for row, (_, target) in enumerate(pairs)}
        self._usual_length = statistics.fmean(len(target) for _, target in pairs)
        self._having: tuple[defaultdict[str, set[int]], ...] = defaultdict(set), defaultdict(set)
        for side, words in enumerate((source, target)):
            having = self._having[side]
            for row, pair in enumerate(pairs):
                for stem in set(words.stems(pair[side])):
                    having[stem].add(row)
        self._size = len(pairs)

    def phrases(self, term: str, expected: Iterable[str], samples: Sequence[Sample]) -> list[str]:
        """What stands for a term, the commonest first. One sentence alone cannot tell."""
        cases = [
            _Case(sample, set(self._source.stems(sample.source)), self._target.stems(sample.target))
            for sample in samples
        ]
        stems = _content(self._source.stems(term))
        rows = set.intersection(*(self._having[0][stem] for stem in stems)) if stems else set()
        missed = {self._rows.get(sample.target) for sample in samples}
        prescribed = {stem for text in expected for stem in self._target.stems(text)}
        known = _Term(stems, prescribed, rows, rows - missed)
        least = max(2, _LEAST_SHARE * len(cases))
        # Where the source is the term alone, the translation is what stands for it.
        alone = [c for c in cases if _content(c.source) == stems and _is_short(c.target, stems)]
        phrases = list(dict.fromkeys(self._target.written(c.sample.target, 0, -1) for c in alone))
        cases = [case for case in cases if case not in alone]
        while len(phrases) < _MOST_PHRASES and (seed := self._seed(known, cases, least)):
            phrases.append(self._phrase(seed, known, [c for c in cases if seed in c.target]))
            cases = [case for case in cases if seed not in case.target]
        return phrases

    def _seed(self, term: _Term, cases: list[_Case], least: float) -> str:
        """The word that goes with the term's misses, and with nothing else that they have."""
        counts = Counter(stem for case in cases for stem in set(case.target))
        ranked = []
        # Longer translations have any word more often.
        size = sum(len(case.sample.target) for case in cases) / self._usual_length
        for stem, count in counts.items():
            if count < least or stem[0] == " " or stem in term.prescribed:
                continue
            rows, share = self._having[1][stem], count / len(cases)
            elsewhere = (len(rows) - len(rows & term.rows)) / max(1, self._size - len(term.rows))
            beside_it = len(rows & term.right) / len(term.right) if len(term.right) > 2 else 0
            expected = size * (elsewhere + 0.5 / self._size)
            by_chance = len(counts) * expected**count / math.factorial(count)
            if share > _LIFT * elsewhere and share > 2 * beside_it and by_chance < _CHANCE:
                having = [case for case in cases if stem in case.target]
                nearness = 1 - sum(_distance(stem, case) for case in having) / count
                ranked.append(((share - 2 * elsewhere) * nearness**3, stem, having))
        ranked.sort(key=lambda candidate: candidate[:2], reverse=True)
        return next((s for _, s, having in ranked if not self._is_explained(s, term, having)), "")

    def _is_explained(self, stem: str, term: _Term, cases: list[_Case]) -> bool:
        """Whether it translates another word that these sources share, or is a name in them."""
        for word in _shared(term, cases):
            others = self._having[0][word] - term.rows
            if word == stem or len(others & self._having[1][stem]) > _EXPLAINED * len(others):
                return True
        return False

    def _phrase(self, seed: str, term: _Term, cases: list[_Case]) -> str:
        """The seed, with the words that nearly always stand beside it."""
        places = [(case, _nearest(seed, case)) for case in cases]
        reach = [0, 0]
        # A translation has about as many content words as its term. One more is believed only if
        # the sources share no other word that it could stand for.
        spare = len(term.stems) - (len(places) < 3 or bool(_shared(term, cases)))
        for side, step in ((1, 1), (0, -1)):
            offset = 0
            while abs(offset) < _LONGEST_PHRASE and spare > 0:
                offset += step
                beside = [_stem_at(case, index + offset) for case, index in places]
                stem, count = Counter(beside).most_common(1)[0]
                if not stem or count < max(2, _ATTACHED * len(places)):
                    break
                places = [
                    place for place, other in zip(places, beside, strict=True) if other == stem
                ]
                if stem[0] != " ":
                    if self._is_explained(stem, term, [case for case, _ in places]):
                        break
                    reach[side], spare = offset, spare - 1
        written = self._target.written
        texts = Counter(written(c.sample.target, n + reach[0], n + reach[1]) for c, n in places)
        return max(texts, key=lambda text: (texts[text], text.islower(), -len(text)))


def _shared(term: _Term, cases: list[_Case]) -> list[str]:
    """The other words that most of these sources have."""
    counts = Counter(word for case in cases for word in _content(case.source) - term.stems)
    return [word for word, count in counts.items() if count >= _ATTACHED * len(cases)]


def _content(stems: Iterable[str]) -> set[str]:
    return {stem for stem in stems if stem[0] != " "}


def _is_short(target: list[str], term: set[str]) -> bool:
    return 0 < len(_content(target)) <= len(term) + 2


def _nearest(stem: str, case: _Case) -> int:
    places = (index for index, other in enumerate(case.target) if other == stem)
    return min(places, key=lambda index: abs((index + 0.5) / len(case.target) - case.sample.place))


def _distance(stem: str, case: _Case) -> float:
    return abs((_nearest(stem, case) + 0.5) / len(case.target) - case.sample.place)


def _stem_at(case: _Case, index: int) -> str:
    return case.target[index] if 0 <= index < len(case.target) else ""
