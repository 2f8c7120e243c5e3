"""What was used instead of a term: the aligner's candidates, weighed by the rest of the job."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from math import sqrt

from termqa.alignment.aligner import Candidate, Question
from termqa.findings import Span
from termqa.words.language import language
from termqa.words.markup import mask
from termqa.words.morphology import stemmer
from termqa.words.tokens import word_spans

# How much a word gains if all of a term's other misses have it too.
_AGREEMENT = 3
# The strength of a word that is not linked at all, but is the usual one for the term.
_OF_THE_USUAL = 0.5
# Below this, nothing stands for the term.
_LEAST_STRENGTH = 0.2
# Among so many translations with one word, a neighbour has to recur to be part of the phrase.
_ENOUGH, _RECURRING = 3, 0.3


def chosen(
    questions: Sequence[Question], candidates: Sequence[list[Candidate]], tag: str
) -> list[Span | None]:
    """Answer each question with the candidate that fits best both its segment and its term."""
    by_term = defaultdict(list)
    for index, question in enumerate(questions):
        by_term[question.term].append(index)
    spans: list[Span | None] = [None] * len(questions)
    for term, indexes in by_term.items():
        texts = [questions[index].target for index in indexes]
        best = _best(texts, [candidates[index] for index in indexes], tag)
        answers = (
            [c.span if c else None for c in best] if " " in term else _trimmed(texts, best, tag)
        )
        for index, span in zip(indexes, answers, strict=True):
            spans[index] = span
    return spans


def _best(texts: list[str], candidates: list[list[Candidate]], tag: str) -> list[Candidate | None]:
    """Let a term's translations vote for one another's words. Identical ones have one vote."""
    words = [
        [stems(text[slice(*candidate.head)], tag) for candidate in found]
        for text, found in zip(texts, candidates, strict=True)
    ]
    votes = {
        text: {word: c.strength for word, c in zip(in_text[::-1], found[::-1], strict=True)}
        for text, in_text, found in zip(texts, words, candidates, strict=True)
    }
    totals: defaultdict[str, float] = defaultdict(float)
    for word, strength in chain(*map(dict.items, votes.values())):
        totals[word] += strength
    usual = max(totals, key=totals.__getitem__, default="")
    usual = usual if usual and totals[usual] >= max(1, 0.25 * len(votes)) else ""
    best: list[Candidate | None] = []
    for text, in_text, found in zip(texts, words, candidates, strict=True):
        others = (max(0, totals[word] - votes[text].get(word, 0)) / len(votes) for word in in_text)
        weights = [
            c.strength * (1 + _AGREEMENT * sqrt(n)) for c, n in zip(found, others, strict=True)
        ]
        may_be_usual = usual and usual not in in_text and max(weights, default=0) < _OF_THE_USUAL
        if may_be_usual and (span := _place_of(usual, text, tag)):
            found, weights = [Candidate(span, span, _OF_THE_USUAL)], [_OF_THE_USUAL]
        is_any = max(weights, default=0) >= _LEAST_STRENGTH
        best.append(found[weights.index(max(weights))] if is_any else None)
    return best


def _place_of(stem: str, text: str, tag: str) -> Span | None:
    """Find the first word of a text that has a stem."""
    start = 0
    for piece in mask(text).split(" "):
        if span := _stems_in(piece, tag).get(stem):
            return start + span[0], start + span[1]
        start += len(piece) + 1
    return None


@lru_cache(50_000)
def _stems_in(piece: str, tag: str) -> dict[str, Span]:
    spans = reversed(word_spans(piece, language(tag)))
    return {stems(piece[start:end], tag): (start, end) for start, end in spans}


def _trimmed(texts: list[str], best: list[Candidate | None], tag: str) -> list[Span | None]:
    """Cut off the words that stand beside a common wording only by chance."""
    parts = [
        [stems(text[a:b], tag) for a, b in (c.head, (c.span[0], c.head[1]), (c.head[0], c.span[1]))]
        if c
        else []
        for text, c in zip(texts, best, strict=True)
    ]
    distinct = dict(zip(texts, parts, strict=True)).values()
    counts = Counter(part for found in distinct if found for part in set(found))
    spans: list[Span | None] = []
    for candidate, found in zip(best, parts, strict=True):
        if not (candidate and found) or counts[found[0]] < _ENOUGH:
            spans.append(candidate.span if candidate else None)
            continue
        least = max(2, _RECURRING * counts[found[0]])
        left, right = (
            candidate.span if counts[part] >= least else candidate.head for part in found[1:]
        )
        spans.append((left[0], right[1]))
    return spans


@lru_cache(100_000)
def stems(words: str, tag: str) -> str:
    """Spell some words so that their forms are mostly the same."""
    facts = language(tag)
    stem: Callable[[str], str] = stemmer(facts.code) or str
    spans = (
        [(0, len(words))] if words.isalpha() and not facts.unspaced else word_spans(words, facts)
    )
    return " ".join(stem(facts.fold(words[start:end])) for start, end in spans) or words


def usual_spellings(wordings: Iterable[str], tag: str) -> dict[str, str]:
    """Give all the forms of one wording its commonest, and then shortest, spelling."""
    forms = defaultdict(list)
    for text, times in Counter(wordings).items():
        forms[stems(text, tag)].append((-times, len(text), text))
    return {text: min(spellings)[2] for spellings in forms.values() for *_, text in spellings}
