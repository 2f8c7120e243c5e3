"""A new translation that has the prescribed terms, and all the source's tags and numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from termqa_models.engine import BEAM, Engine, Source
from termqa_models.missing_letters import MissingLetters
from termqa_models.sentences import sentences
from termqa_models.stand_ins import StandIns, fragile
from termqa_models.tasks import Code, Grammar, Outcome, Task

# A translation that is shorter than this, against its source, has left something out.
_LEAST_RATIO, _LONG = 0.5, 12
_WIDE_BEAM = 8
_ICU = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_DAMAGED = "the model could not keep all of the source's text, tags and numbers"
_GRAM = 5
# What each further place in a beam counts, against the one before it.
_DECAY = 0.85
# As in chrF, to lack something costs more than to add something.
_RECALL = 4


class Retranslator:
    def __init__(self, engine: Engine, grammar: Grammar) -> None:
        self._engine, self._grammar = engine, grammar
        self._letters = MissingLetters(grammar, engine.subwords.can_write)

    def candidates(self, tasks: Sequence[Task]) -> list[list[str]]:
        """Ranked drafts from the masked source, and the plain one that keeps the terms' sense."""
        unmasked = [replace(task, constraints=[]) for task in tasks if task.constraints]
        plain = iter(self.drafts(unmasked))
        # A model that is sure of its best is outvoted by the nonsense in its beam. T5 gains.
        rank = _by_consensus if self._engine.subwords.kind == "t5" else _in_beam_order
        return [
            rank([masked, next(plain) if task.constraints else []])
            for task, masked in zip(tasks, self.drafts(tasks, _WIDE_BEAM), strict=True)
        ]

    def drafts(self, tasks: Sequence[Task], beam: int = BEAM) -> list[list[str]]:
        """For each task, the best first, those translations that are whole but for their terms."""
        drafts: list[list[str]] = [[] for _ in tasks]
        # Numbers are better translated than copied, so they are hidden only if they get lost.
        for is_last in (False, True):
            waiting = [index for index, found in enumerate(drafts) if not found]
            prepared = [self._stand_ins(tasks[index], is_last) for index in waiting]
            translations = self._translations([one.source for one in prepared], beam)
            for index, stand_ins, texts in zip(waiting, prepared, translations, strict=True):
                if is_last and texts:
                    texts.append(stand_ins.with_all_tags(texts[0]))
                drafts[index] = list(self._whole(tasks[index], stand_ins, texts))
        return drafts

    def _stand_ins(self, task: Task, with_numbers: bool) -> StandIns:
        text = task.source
        codes = self._grammar.codes(text)
        rest = text
        for code in codes:
            rest = rest[: code.start] + " " * (code.end - code.start) + rest[code.end :]
        codes += fragile(rest, self._engine.subwords.can_read)
        if with_numbers:
            codes += [Code(*span, False) for span in self._grammar.number_spans(rest)]
        return StandIns(Source(text, task.constraints), codes)

    def _translations(self, sources: Sequence[Source], beam: int) -> list[list[str]]:
        cut = [list(self._sentences(source)) for source in sources]
        spoken = [piece for pieces in cut for piece, _ in pieces if _has_words(piece)]
        results = iter(self._engine.translations(spoken, beam))
        translations = []
        for pieces in cut:
            options = [[text + gap for text in self._best(piece, results)] for piece, gap in pieces]
            translations.append(list(islice(_combinations(options), 20)))
        return translations

    def _sentences(self, source: Source) -> Iterator[tuple[Source, str]]:
        """The sentences of a source, each with the space that follows it."""
        whole = [term.span for term in source.constraints]
        for start, end in sentences(source.text, whole, self._engine.length):
            text = source.text[start:end].rstrip()
            moved = [term.moved(-start) for term in source.constraints if start <= term.start < end]
            yield Source(text, moved), source.text[start + len(text) : end]

    def _best(self, source: Source, results: Iterator[list[str]]) -> list[str]:
        if not _has_words(source):
            return [source.text]
        least = _LEAST_RATIO * (self._engine.length(source.text) - _LONG)
        return [text for text in next(results) if len(self._engine.subwords.target(text)) > least]

    def _whole(self, task: Task, stand_ins: StandIns, texts: list[str]) -> Iterator[str]:
        hints = [task.source, task.target, *(term.target for term in task.constraints)]
        numbers, breaks = self._grammar.numbers(task.source), _breaks(task.source)
        for text in texts if stand_ins.source.text else [""]:
            spelled = None if "<extra_id" in text else self._letters.restored(text, hints)
            if spelled is None:
                continue
            # A model reads CO₂ as CO2.
            for term in task.constraints:
                spelled = spelled.replace(unicodedata.normalize("NFKC", term.target), term.target)
            spelled = _with_apostrophes_of(task, spelled)
            whole = stand_ins.restored(spelled, self._grammar.occurrences)
            if whole and numbers <= self._grammar.numbers(whole) and _breaks(whole) == breaks:
                yield whole

    def retranslation(self, task: Task, drafts: list[str]) -> Outcome:
        """The best draft with no fault, or else the one with the fewest, and its first."""
        if _ICU.search(task.source):
            return Outcome(None, "the model would translate the keywords of its ICU message")
        if not drafts:
            return Outcome(None, _DAMAGED)
        faults = list(map(task.faults, drafts))
        best = min(range(len(drafts)), key=lambda index: len(faults[index]))
        return Outcome(drafts[best], faults[best][0].reason if faults[best] else "")


def _in_beam_order(beams: Sequence[Sequence[str]]) -> list[str]:
    return list(dict.fromkeys(text for beam in beams for text in beam))


def _breaks(text: str) -> list[str]:
    return re.findall("[\n\t]", text)


def _has_words(source: Source) -> bool:
    return any(map(str.isalpha, source.text))


def _combinations(options: list[list[str]]) -> Iterator[str]:
    """The best of every sentence, and then with one sentence's next best."""
    if not all(options):
        return
    best = [texts[0] for texts in options]
    yield "".join(best)
    for rank in range(1, max(map(len, options))):
        for index, texts in enumerate(options):
            if rank < len(texts):
                yield "".join([*best[:index], texts[rank], *best[index + 1 :]])


def _with_apostrophes_of(task: Task, text: str) -> str:
    """The text with one kind of apostrophe: the translation's, or else the source's."""
    model = next((side for side in (task.target, task.source) if {"'", "’"} & set(side)), "")
    return text.replace("'", "’") if "’" in model and "'" not in model else text.replace("’", "'")


def _by_consensus(beams: Sequence[Sequence[str]]) -> list[str]:
    """Ranks the beams' texts by how much of the others they have (minimum Bayes risk)."""
    grams = {
        text: Counter(text[start : start + _GRAM] for start in range(len(text) - _GRAM + 1))
        for beam in beams
        for text in beam
    }
    votes = [(grams[text], _DECAY**place) for beam in beams for place, text in enumerate(beam)]

    def support(text: str) -> float:
        counts = grams[text]
        return sum(
            weight * (counts & other).total() / (counts.total() + _RECALL * other.total() + 1)
            for other, weight in votes
        )

    return sorted(grams, key=support, reverse=True)
