"""The sentence of a segment that has a fault, as a model can score it."""

import math
import re
from collections.abc import Sequence

from termqa_models.engine import Engine, Source
from termqa_models.places import Likeness, Word, by_word, words_in
from termqa_models.sentences import sentences
from termqa_models.tasks import Fault, Grammar, Span, Task


class Window:
    """`start` and `rest` say how much of the translation lies before it, and how much after."""

    def __init__(self, task: Task, fault: Fault, engine: Engine, grammar: Grammar) -> None:
        self._engine, self._grammar, self._term = engine, grammar, fault.term
        source, target = self.blanked(task.source), self.blanked(task.target)
        whole = [term.span for term in task.constraints]
        sources = sentences(source, whole, engine.length)
        targets = sentences(target, [fault.span] if fault.span else [], engine.length)
        if fault.place and not fault.span:
            (first, last), (self.start, end) = _facing(sources, targets, fault.place[0])
        else:
            (self.start, end), (first, last) = _facing(targets, sources, (fault.span or (0,))[0])
        self.rest, self._extent = len(target) - end, end - self.start
        terms = [term for term in task.constraints if term.span == fault.place]
        moved = [term.moved(-first) for term in terms if first <= term.start < last]
        text = source[first:last]
        self.masked = Source(text, moved)
        self._without = Source(text[: moved[0].start] + text[moved[0].end :] if moved else text)

    def blanked(self, text: str) -> str:
        """Of the same length, with spaces for its tags and an X for each placeholder."""
        for code in self._grammar.codes(text):
            blank = ("" if code.is_tag else "X").ljust(code.end - code.start)
            text = text[: code.start] + blank + text[code.end :]
        return text

    def shown(self, translation: str) -> str:
        return self.blanked(translation)[self.start : len(translation) - self.rest]

    def likeness(self) -> Likeness | None:
        """None if the fault is about the translation alone."""
        for term in self.masked.constraints:
            source = self.masked.text
            words = re.findall(r"\w+", source[term.start : term.end])
            return Likeness(
                max(1, sum(len(word) > 2 for word in words)),
                math.sqrt(1.15 * (term.end - term.start) * len(self._term)),
                self.start + self._extent * (term.start + term.end) / (2 * len(source)),
                self._extent,
                set(re.findall(r"\w+", self._term.lower())),
            )
        return None

    def words(self, translation: str) -> list[Word]:
        """With their places in the whole translation."""
        text = self.shown(translation)
        sources = Source(self.masked.text), self.masked, self._without
        spans = words_in(text, self._grammar)
        scored = self._engine.scores([(source, text) for source in sources])
        by_source = (by_word(spans, one) for one in scored)
        return [
            Word(start + self.start, end + self.start, *scores)
            for (start, end), *scores in zip(spans, *by_source, strict=True)
        ]

    def masked_scores(self, translation: str) -> dict[Span, float]:
        text = self.shown(translation)
        spans = words_in(text, self._grammar)
        scores = by_word(spans, *self._engine.scores([(self.masked, text)]))
        return {
            (a + self.start, b + self.start): s for (a, b), s in zip(spans, scores, strict=True)
        }

    def totals(self, translations: Sequence[str], unseen: int, for_grammar: bool) -> list[float]:
        """Given the masked source, and without the last `unseen` characters, which they share.

        A model that is told the term writes it after any article. One that is not told has only
        grammar to go by, so `for_grammar` its scores are added.
        """
        texts = [self.shown(text) for text in translations]
        sources = [self.masked, self._without] if for_grammar else [self.masked]
        pairs = [(source, text[: len(text) - unseen]) for text in texts for source in sources]
        sums = [sum(one.scores[: -1 if unseen else None]) for one in self._engine.scores(pairs)]
        return [sum(sums[n : n + len(sources)]) for n in range(0, len(sums), len(sources))]


def _facing(side: list[Span], others: list[Span], place: int) -> tuple[Span, Span]:
    """The sentence with a place, and what the other side has for it."""
    index = max(index for index, (start, _) in enumerate(side) if start <= place)
    if len(side) == len(others):
        return side[index], others[index]
    if len(side) + len(others) <= 5:
        return (0, side[-1][1]), (0, others[-1][1])
    first, last = (edge * others[-1][1] / side[-1][1] for edge in side[index])
    near = [(start, end) for start, end in others if start <= last and first <= end]
    return side[index], (near[0][0], near[-1][1])
