"""From the aligner's answers for one term to wordings: whole phrases, with no chance neighbours."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from msgspec import Struct

from termqa.analysis.extraction.candidates import Candidate
from termqa.analysis.extraction.corpus import BREAK, Phrase
from termqa.analysis.extraction.phrase_forms import PhraseForms
from termqa.analysis.extraction.term_grammar import TermGrammar
from termqa.findings import Span

# How many words a wording may reach beyond the aligner's answer, and how many it may have.
_REACH, _LONGEST = 2, 7
# The share of a word's answers in which a neighbour has to recur to be part of its wording:
# one that the aligner chose, and one that it did not.
_INSIDE, _OUTSIDE = 0.3, 0.5
# So many letters are the same in a word's forms and derivations.
STEM = 6

# The lemmas of a wording's content words.
Key = tuple[str, ...]


class Wording(Struct, frozen=True):
    """A translation in its dictionary form, with the texts in which the aligner found it."""

    text: str
    key: Key
    rows: list[int]
    phrase: Phrase


class _Option(Struct, frozen=True, gc=False):
    key: Key
    stems: Key
    phrase: Phrase
    is_inside: bool


class Wordings:
    """Reads answers in a corpus of translations."""

    def __init__(self, grammar: TermGrammar) -> None:
        self._grammar, self._corpus, self._forms = grammar, grammar.corpus, grammar.forms
        self._language, self._phrases = (
            self._corpus.language,
            PhraseForms(self._corpus, self._forms),
        )
        self._lemma = cache(self._lemma_of)

    def of(
        self, answers: Sequence[tuple[int, Span]], term: Candidate, may_grow: bool
    ) -> list[Wording]:
        """Group the rows and spans that stand for a term, the commonest wording first."""
        options = [(row, list(self._options(row, span, term, may_grow))) for row, span in answers]
        support = Counter(key for _, found in options for key in {o.stems for o in found})
        groups: dict[Key, list[tuple[int, Phrase]]] = {}
        for row, found in options:
            if best := _best(found, support, term.size):
                key = best.key
                if term.kind == "verb" and len(best.phrase) == 1:
                    key = (self._forms.infinitive(key[0]),)
                groups.setdefault(key, []).append((row, best.phrase))
        wordings = [self._wording(key, uses, term) for key, uses in groups.items()]
        return sorted(wordings, key=lambda wording: -len(wording.rows))

    def _wording(self, key: Key, uses: list[tuple[int, Phrase]], term: Candidate) -> Wording:
        phrases = Counter(phrase for _, phrase in uses)
        usual = phrases.most_common(1)[0][0]
        form = self._corpus.folded[usual[0]]
        text = self._phrases.written(phrases) if usual[1:] else self._forms.written(key[0], form)
        if not usual[1:] and (own := self._grammar.key(usual[0])) != own.lower():
            text = own
        elif term.kind == "verb" and self._corpus.morphology.is_verb(self._language.fold(text)):
            text = text[0].lower() + text[1:]
        elif term.kind == "name" and text.lower() == term.text.lower():
            text = term.text
        return Wording(text, key, [row for row, _ in uses], usual)

    def _options(self, row: int, span: Span, term: Candidate, may_grow: bool) -> Iterator[_Option]:
        """List the phrases that share a word with an answer."""
        words = self._corpus.words(row)
        numbers = [word.number for word in words]
        inside = [n for n, w in enumerate(words) if w.start < span[1] and span[0] < w.end]
        meaningful = [n for n in inside if self._lemma(numbers[n])]
        content = [n for n in meaningful if self._is_part(numbers[n], term)]
        content = content or [n for n in meaningful if self._may_stand_alone(numbers[n])]
        if not content:
            return
        before, after = (
            list(self._neighbours(numbers, end, step, term)) if may_grow else []
            for end, step in ((content[0], -1), (content[-1], 1))
        )
        for first, last in product(before + content, content + after):
            phrase = tuple(numbers[first : last + 1])
            if 0 < len(phrase) <= _LONGEST and BREAK not in phrase:
                key = tuple(filter(None, map(self._lemma, phrase)))
                is_inside = content[0] <= first and last <= content[-1]
                yield _Option(key, tuple(word[:STEM] for word in key), phrase, is_inside)

    def _neighbours(self, numbers: list[int], at: int, step: int, term: Candidate) -> Iterator[int]:
        """The next content words to one side, which only links may part from a word."""
        found = 0
        while found < _REACH and 0 <= (at := at + step) < len(numbers):
            if self._is_part(numbers[at], term):
                found += 1
                yield at
            elif not self._grammar.is_link(numbers[at]):
                return

    def _is_part(self, number: int, term: Candidate) -> bool:
        """Whether a word may start or end a wording. A stop word may if it is rare: tiret bas."""
        word, uses = self._corpus.folded[number], len(term.places)
        if not self._lemma(number):
            return False
        if self._grammar.is_content(number):
            return True
        if uses < 10 or self._corpus.counts[word] > 4 * uses or word in self._corpus.elided:
            return False
        # Where there are articles, there are other determiners too, which recur beside a noun.
        return not self._language.articles or self._grammar.class_of(number).grammar < 0.4

    def _may_stand_alone(self, number: int) -> bool:
        """Whether a stop word may be the whole translation of a term, as nouveau is."""
        is_long = self._language.unspaced or len(self._corpus.folded[number]) > 3
        return is_long and self._grammar.class_of(number).grammar < 0.4

    def _lemma_of(self, number: int) -> str:
        """A word's part in a key, which is none for an article or a preposition."""
        word = self._corpus.folded[number]
        is_small = all(map(self._language.is_function_word, self._language.plain_words(word)))
        return "" if is_small or self._grammar.is_link(number) else self._forms.lemma(word)


def _best(options: list[_Option], support: Counter[Key], size: int) -> _Option | None:
    """Choose the longest phrase that recurs, or else all that the aligner gave."""
    most = max((support[o.stems] for o in options if o.is_inside), default=0)
    # A rare answer has nothing to be compared with, and a phrase may share a word with its rivals.
    inside = 1 if most < 3 else 2 if size > 1 else max(2, _INSIDE * most)
    is_short = size > max((len(o.key) for o in options if o.is_inside), default=0)
    outside = max(3, (_INSIDE if is_short else _OUTSIDE) * most)
    kept = [
        o for o in options if o.key and support[o.stems] >= (inside if o.is_inside else outside)
    ]
    return max(kept, key=lambda o: (len(o.key), support[o.stems]), default=None)
