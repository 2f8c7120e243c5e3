"""A new translation that has the prescribed terms, and all the source's tags and numbers."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from termqa_models.consensus import by_consensus
from termqa_models.engine import BEAM, Engine, Source
from termqa_models.forcing import forced
from termqa_models.missing_letters import MissingLetters
from termqa_models.sentences import sentences
from termqa_models.stand_ins import StandIns, fragile
from termqa_models.tasks import Code, Draft, Grammar, Outcome, Task
from termqa_models.typesetting import typeset

# A translation that is shorter than this, against its source, has left something out.
_LEAST_RATIO, _LONG = 0.5, 12
_WIDE_BEAM = 8
_ICU = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_TAG_LOST = "the model lost a tag, which was put about where the source has it"
_DAMAGED = "the model could not keep all of the source's text, tags and numbers"


class _Attempt(Struct, frozen=True):
    """A way to put a segment to the model. Each is for those that the one before it damaged."""

    # The most subwords of a piece that is translated whole.
    longest: int
    # Numbers are better translated than copied, so they are hidden only if they get lost.
    hides_numbers: bool = False
    may_lack_letters: bool = True


_ATTEMPTS = (
    _Attempt(90),
    _Attempt(90, hides_numbers=True),
    _Attempt(50),
    _Attempt(50, hides_numbers=True, may_lack_letters=False),
)


class Retranslator:
    def __init__(self, engine: Engine, grammar: Grammar) -> None:
        self._engine, self._grammar = engine, grammar
        self._letters = MissingLetters(grammar, engine.subwords.can_write)

    def outcomes(self, tasks: Sequence[Task]) -> Iterator[Outcome]:
        """Ranked drafts from the masked source, and the plain one that keeps the terms' sense."""
        unmasked = [replace(task, constraints=[]) for task in tasks if task.constraints]
        plain = iter(self.drafts(unmasked))
        for task, masked in zip(tasks, self.drafts(tasks, _WIDE_BEAM), strict=True):
            beams = [masked, next(plain) if task.constraints else []]
            if _ICU.search(task.source):
                yield Outcome([], "the model would translate the keywords of its ICU message")
            elif sure := by_consensus([[d for d in beam if not d.doubt] for beam in beams]):
                yield Outcome(sure)
            elif guesses := by_consensus(beams):
                yield Outcome(guesses, doubt=_TAG_LOST)
            else:
                yield Outcome([], _DAMAGED)

    def forced(self, task: Task) -> list[str]:
        """Translations in which the model was made to write the terms that it left out."""
        return [draft.text for draft in self.drafts([task], is_forced=True)[0] if not draft.doubt]

    def prefers(self, source: str, new: str, old: str, times: float = 1) -> bool:
        """Whether the model, with no term masked, finds a `new` text so many `times` likelier."""
        one, other = map(sum, self._engine.log_probabilities(Source(source), [new, old]))
        return one - other > math.log(times)

    def drafts(
        self, tasks: Sequence[Task], beam: int = BEAM, is_forced: bool = False
    ) -> list[list[Draft]]:
        """For each task, the best first, those translations that are whole but for their terms."""
        drafts: list[list[Draft]] = [[] for _ in tasks]
        for attempt in _ATTEMPTS:
            waiting = [index for index, found in enumerate(drafts) if not found]
            prepared = [self._stand_ins(tasks[index], attempt.hides_numbers) for index in waiting]
            sources = [one.source for one in prepared]
            translations = self._translations(sources, beam, attempt, is_forced)
            for index, stand_ins, found in zip(waiting, prepared, translations, strict=True):
                drafts[index] = list(self._whole(tasks[index], stand_ins, found))
                if attempt.hides_numbers and found and not drafts[index]:
                    guess = Draft(stand_ins.with_all_tags(found[0].text), doubt=_TAG_LOST)
                    drafts[index] = list(self._whole(tasks[index], stand_ins, [guess]))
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

    def _translations(
        self, sources: Sequence[Source], beam: int, attempt: _Attempt, is_forced: bool
    ) -> list[list[Draft]]:
        cut = [list(self._sentences(source, attempt.longest)) for source in sources]
        spoken = [piece for pieces in cut for piece, _ in pieces if _has_words(piece)]
        beams = self._engine.translations(spoken, beam, attempt.may_lack_letters)
        results = map(self._with_terms, spoken, beams) if is_forced else iter(beams)
        translations = []
        for pieces in cut:
            options = [
                [replace(draft, text=draft.text + gap) for draft in self._best(piece, results)]
                for piece, gap in pieces
            ]
            translations.append(list(islice(_combinations(options), 20)))
        return translations

    def _sentences(self, source: Source, longest: int) -> Iterator[tuple[Source, str]]:
        """The sentences of a source, each with the space that follows it."""
        whole, length = [term.span for term in source.constraints], self._engine.length
        for start, end in sentences(source.text, whole, lambda text: length(text) > longest):
            text = source.text[start:end].rstrip()
            moved = [term.moved(-start) for term in source.constraints if start <= term.start < end]
            yield Source(text, moved), source.text[start + len(text) : end]

    def _with_terms(self, source: Source, drafts: list[Draft]) -> list[Draft]:
        wanted = Counter(term.target for term in source.constraints)

        def lacking(text: str) -> list[str]:
            text = self._letters.restored(text, list(wanted)) or text
            present = Counter({t: len(self._grammar.occurrences(t, text)) for t in wanted})
            return list((wanted - present).elements())

        best = min(drafts, key=lambda draft: len(lacking(draft.text)), default=None)
        return forced(self._engine, source, best, lacking) if best else []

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
            spelled = typeset(spelled, task, self._grammar.no_break_before)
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
