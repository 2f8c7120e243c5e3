"""A new translation that has the prescribed terms, and all the source's tags and numbers."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from termqa_models.consensus import by_consensus
from termqa_models.engine import BEAM, Engine, Source
from termqa_models.missing_letters import MissingLetters
from termqa_models.sentences import sentences
from termqa_models.stand_ins import StandIns, fragile
from termqa_models.tasks import Code, Draft, Grammar, Outcome, Task

# A translation that is shorter than this, against its source, has left something out.
_LEAST_RATIO, _LONG = 0.5, 12
_WIDE_BEAM = 8
_ICU = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_DAMAGED = "the model could not keep all of the source's text, tags and numbers"


class Retranslator:
    def __init__(self, engine: Engine, grammar: Grammar) -> None:
        self._engine, self._grammar = engine, grammar
        self._letters = MissingLetters(grammar, engine.subwords.can_write)

    def outcomes(self, tasks: Sequence[Task]) -> Iterator[Outcome]:
        """Ranked drafts from the masked source, and the plain one that keeps the terms' sense."""
        unmasked = [replace(task, constraints=[]) for task in tasks if task.constraints]
        plain = iter(self.drafts(unmasked))
        for task, masked in zip(tasks, self.drafts(tasks, _WIDE_BEAM), strict=True):
            texts = by_consensus([masked, next(plain) if task.constraints else []])
            if _ICU.search(task.source):
                yield Outcome([], "the model would translate the keywords of its ICU message")
            else:
                yield Outcome(texts, "" if texts else _DAMAGED)

    def drafts(self, tasks: Sequence[Task], beam: int = BEAM) -> list[list[Draft]]:
        """For each task, the best first, those translations that are whole but for their terms."""
        drafts: list[list[Draft]] = [[] for _ in tasks]
        # Numbers are better translated than copied, so they are hidden only if they get lost.
        for is_last in (False, True):
            waiting = [index for index, found in enumerate(drafts) if not found]
            prepared = [self._stand_ins(tasks[index], is_last) for index in waiting]
            translations = self._translations([one.source for one in prepared], beam)
            for index, stand_ins, found in zip(waiting, prepared, translations, strict=True):
                if is_last and found:
                    found.append(replace(found[0], text=stand_ins.with_all_tags(found[0].text)))
                drafts[index] = list(self._whole(tasks[index], stand_ins, found))
        return drafts

    def prefers(self, source: str, new: str, old: str) -> bool:
        """Whether the model finds a `new` translation likelier, with no term masked."""
        one, other = self._engine.log_probabilities(Source(source), [new, old])
        return one > other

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

    def _translations(self, sources: Sequence[Source], beam: int) -> list[list[Draft]]:
        cut = [list(self._sentences(source)) for source in sources]
        spoken = [piece for pieces in cut for piece, _ in pieces if _has_words(piece)]
        results = iter(self._engine.translations(spoken, beam))
        translations = []
        for pieces in cut:
            options = [
                [replace(draft, text=draft.text + gap) for draft in self._best(piece, results)]
                for piece, gap in pieces
            ]
            translations.append(list(islice(_combinations(options), 20)))
        return translations

    def _sentences(self, source: Source) -> Iterator[tuple[Source, str]]:
        """The sentences of a source, each with the space that follows it."""
        whole = [term.span for term in source.constraints]
        for start, end in sentences(source.text, whole, self._engine.length):
            text = source.text[start:end].rstrip()
            moved = [term.moved(-start) for term in source.constraints if start <= term.start < end]
            yield Source(text, moved), source.text[start + len(text) : end]

    def _best(self, source: Source, results: Iterator[list[Draft]]) -> list[Draft]:
        if not _has_words(source):
            return [Draft(source.text)]
        least = _LEAST_RATIO * (self._engine.length(source.text) - _LONG)
        return [d for d in next(results) if len(self._engine.subwords.target(d.text)) > least]

    def _whole(self, task: Task, stand_ins: StandIns, drafts: list[Draft]) -> Iterator[Draft]:
        hints = [task.source, task.target, *(term.target for term in task.constraints)]
        breaks, keeps_numbers = _breaks(task.source), self._grammar.keeps_numbers
        for draft in drafts if stand_ins.source.text else [Draft("")]:
            spelled = (
                None if "<extra_id" in draft.text else self._letters.restored(draft.text, hints)
            )
            if spelled is None:
                continue
            # A model reads CO₂ as CO2.
            for term in task.constraints:
                spelled = spelled.replace(unicodedata.normalize("NFKC", term.target), term.target)
            spelled = _with_apostrophes_of(task, spelled)
            whole = stand_ins.restored(spelled, self._grammar.occurrences)
            if whole and _breaks(whole) == breaks and keeps_numbers(task.source, whole):
                yield replace(draft, text=whole)


def _breaks(text: str) -> list[str]:
    return re.findall("[\n\t]", text)


def _has_words(source: Source) -> bool:
    return any(map(str.isalpha, source.text))


def _combinations(options: list[list[Draft]]) -> Iterator[Draft]:
    """The best of every sentence, and then with one sentence's next best."""
    if not all(options):
        return
    best = [drafts[0] for drafts in options]
    yield _joined(best)
    for rank in range(1, max(map(len, options))):
        for index, drafts in enumerate(options):
            if rank < len(drafts):
                yield _joined([*best[:index], drafts[rank], *best[index + 1 :]])


def _joined(drafts: list[Draft]) -> Draft:
    return Draft("".join(d.text for d in drafts), sum(d.log_probability for d in drafts))


def _with_apostrophes_of(task: Task, text: str) -> str:
    """The text with one kind of apostrophe: the translation's, or else the source's."""
    model = next((side for side in (task.target, task.source) if {"'", "’"} & set(side)), "")
    return text.replace("'", "’") if "’" in model and "'" not in model else text.replace("’", "'")
