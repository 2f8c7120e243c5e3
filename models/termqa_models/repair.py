"""The smallest repair: only the term is changed, and the words that agree with it."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice, pairwise

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Postfix

from termqa_models.engine import Engine
from termqa_models.faulty_sentence import FaultySentence, Place
from termqa_models.tasks import Fault, Grammar, Outcome, Span, Swap, Task

# The places that are tried: so many, and no further than this from the likeliest, in nats.
_MOST_PLACES, _MARGIN = 4, 4.0
_MOST_LOOKED_AT = 20
_MERIT_WEIGHT = 1.5
# What a pair of words gains by being in the model's own translation too.
_SHARED_PAIR = 1.5
# What a word has to lose by the new term to be suspected of not agreeing with it.
_SUSPECT, _MOST_SUSPECTS = 3.0, 3
# What a change has to gain: of the word beside the term, and of one further off.
_NEAR_COST, _FAR_COST = 0.5, 2.0
# The characters after a term that tell whether it fits.
_SIGHT = 30


class _Try(Struct, frozen=True):
    """A translation that has the term in `span`, for the words of `place`."""

    text: str
    span: Span
    place: Place
    cost: float = 0

    def with_swap(self, swap: Swap) -> "_Try":
        (start, end), text = self.span, swap.made_in(self.text)
        growth = len(text) - len(self.text)
        span = start + growth * (swap.end <= start), end + growth * (swap.start < end)
        between = self.text[swap.end : start] if swap.end <= start else self.text[end : swap.start]
        cost = _FAR_COST if any(map(str.isalpha, between)) else _NEAR_COST
        return _Try(text, span, self.place, self.cost + cost * (text != self.text))

    @property
    def form(self) -> str:
        return self.text[slice(*self.span)]

    def with_form(self, other: "_Try") -> "_Try":
        return replace(self.with_swap(Swap(*self.span, other.form)), cost=self.cost)

    @property
    def bonus(self) -> float:
        """What is added to its score. To take out words that were unlikely anyway is no gain."""
        return self.place.plain + _MERIT_WEIGHT * self.place.merit - self.cost


class Repairer:
    def __init__(self, engine: Engine, grammar: Grammar) -> None:
        self._engine, self._grammar = engine, grammar

    def repair(self, task: Task, draft: str = "") -> Outcome:
        """Mends each fault. `draft` is a new translation, which shows the model's own forms."""
        # By term, the words that it has replaced.
        wrong: dict[str, str] = {}
        while fault := _next_fault(task, wrong):
            if not fault.term:
                return Outcome(None, f"{fault.reason}, and the bank gives nothing in its place")
            if not (done := _Search(task, fault, draft, self._engine, self._grammar).mended()):
                if fault.is_doubtful:
                    break
                return Outcome(None, f"no place was found for “{fault.term}”")
            wrong[fault.term] = task.target[done.place.start : done.place.end]
            task = replace(task, target=done.text)
        return Outcome(task.target)


def _next_fault(task: Task, wrong: dict[str, str]) -> Fault | None:
    """The fault to mend next. A doubtful one counts if the same wrong words come again."""
    for fault in sorted(task.faults(task.target), key=lambda fault: fault.is_doubtful):
        if not fault.is_doubtful:
            return fault
        words = wrong.get(fault.term)
        if again := words and re.search(rf"\b{re.escape(words)}\b", task.target, re.IGNORECASE):
            return replace(fault, span=again.span())
    return None


class _Search:
    """The search for the best repair of one fault."""

    def __init__(
        self, task: Task, fault: Fault, draft: str, engine: Engine, grammar: Grammar
    ) -> None:
        self._task, self._draft, self._grammar = task, draft, grammar
        self._fault, self._faults = fault, len(task.faults(task.target))
        self._sentence = FaultySentence(task, self._fault, engine, grammar)
        self._words = self._sentence.words(task.target)

    def mended(self) -> _Try | None:
        """The best repair, found by choosing the place, the form, and the words that agree."""
        term, grammar = self._fault.term, self._grammar
        used = [self._draft[start:end] for start, end in grammar.occurrences(term, self._draft)]
        inflected = [term[0] + form[1:] for form in used if form[:1].lower() == term[:1].lower()]
        forms = list(dict.fromkeys([*inflected, *grammar.forms(term)]))
        sound = (first for p in self._places() for first in self._tries(p, [forms[0], term])[:1])
        if not (tries := list(islice(sound, _MOST_PLACES))):
            return None
        rivals = [rival for rival in tries if rival.place.merit > tries[0].place.merit - _MARGIN]
        placed = rivals[0]
        if len(rivals) > 1:
            # Each gets its best article, lest the term go where the old one happens to fit.
            options = chain.from_iterable(map(self._with_determiners, rivals))
            place = self._best(options, for_grammar=False).place
            placed = next(rival for rival in rivals if rival.place == place)
        formed = self._with_article(placed)
        others = self._tries(placed.place, forms)
        moved = (formed.with_form(other) for other in others)
        if (reformed := self._best([formed, *moved, *others])).form != formed.form:
            formed = self._with_article(placed.with_form(reformed))
        choices = (self._in_agreement(formed), formed, tries[0])
        return next(filter(self._is_better, choices))

    def _is_better(self, attempt: _Try) -> bool:
        return len(self._task.faults(attempt.text)) < self._faults

    def _places(self) -> Iterable[Place]:
        """Where the term may go: not over a tag, a placeholder, a number or another term."""
        text, span = self._task.target, self._fault.span
        kept = self._task.rendered(text)
        numbers = self._grammar.number_spans(text)
        kept += [(start, end) for start, end in numbers if text[start:end] not in self._fault.term]
        likeliest = self._sentence.places(text, self._words)[:_MOST_LOOKED_AT]
        found = [place for place in likeliest if not _meets(place, kept)]
        codes = [(code.start, code.end) for code in self._grammar.codes(text)]
        if span:
            plain = sum(word.plain for word in self._words if span[0] <= word.start < span[1])
            found.insert(0, Place(*span, 1 + max((p.merit for p in found), default=0), plain))
            # To replace a part of the wrong words would leave the rest.
            found = [
                p for p in found if not _meets(p, [span]) or p.start <= span[0] < span[1] <= p.end
            ]
            found = [] if _meets(found[0], codes) else found
        return (place for place in found if not _meets(place, codes))

    def _tries(self, place: Place, forms: Sequence[str]) -> list[_Try]:
        """The forms of the term in a place that put the fault right."""
        text, span = self._task.target, (place.start, place.end)
        before, after = text[: place.start], text[place.end :]
        is_first, is_last = not before[-1:].isalpha(), not after[:1].isalpha()
        if not (is_first and is_last):
            forms = forms if is_last else [self._fault.term]
            forms = [part for f in forms for part in self._grammar.joined(f, is_first, is_last)]
        has_capital = any(term.case == "<C>" for term in self._sentence.masked.constraints)
        forms = [self._grammar.in_case_of(text, span, f, has_capital) for f in dict.fromkeys(forms)]
        tries = (_Try(before + f + after, (len(before), len(before + f)), place) for f in forms)
        return list(filter(self._is_better, tries))

    def _with_determiners(self, attempt: _Try) -> list[_Try]:
        """The attempt with each determiner, unless it replaces no noun: "à l'effet que"."""
        first = re.split(r"\W", self._task.target[attempt.place.start :])[0]
        if self._grammar.is_small(first):
            return [attempt]
        swaps = self._grammar.determiners(attempt.text, attempt.span[0])
        return list(map(attempt.with_swap, swaps)) or [attempt]

    def _with_article(self, attempt: _Try) -> _Try:
        """Chooses the article and adjective before a term, unswayed by the words after it."""
        before = re.search(r"([^\W\d_]+) $", attempt.text[: attempt.span[0]])
        options = [attempt]
        if before and not self._grammar.is_small(before[1]):
            swaps = self._grammar.rewordings(attempt.text, before.span(1))
            options += map(attempt.with_swap, swaps)
        return self._best(chain.from_iterable(map(self._with_determiners, options)), sight=0)

    def _best(
        self, attempts: Iterable[_Try], for_grammar: bool = True, sight: int = _SIGHT
    ) -> _Try:
        """The likeliest, judged up to `sight` characters after the term and the last change."""
        by_text = {attempt.text: attempt for attempt in reversed(list(attempts))}
        texts, tries = list(by_text), list(by_text.values())
        if len(tries) == 1:
            return tries[0]
        shared = min(Postfix.similarity(t.text[t.span[1] :], texts[0]) for t in tries)
        tail = self._sentence.shown(texts[0])[::-1][: max(0, shared - self._sentence.rest - sight)]
        unseen = tail.rfind(" ") + 1 if sight else len(tail)
        drafted = _pairs(self._draft)
        totals = self._sentence.totals(texts, unseen, for_grammar)
        scores = [
            total + attempt.bonus + _SHARED_PAIR * len(drafted & _pairs(attempt.text))
            for total, attempt in zip(totals, tries, strict=True)
        ]
        return tries[scores.index(max(scores))]

    def _in_agreement(self, attempt: _Try) -> _Try:
        """Inflects the words after the term that it has made unlikely."""
        text, end, old = attempt.text, attempt.span[1], self._task.target
        scores = self._sentence.scores(text, self._sentence.masked)
        earlier = {len(old) - word.end: word.plain for word in self._words}
        drafted = set(re.findall(r"\w+", self._draft))
        suspects = [
            span
            for span, [score] in scores.items()
            if span[0] >= end
            if score < earlier.get(len(text) - span[1], 0) - _SUSPECT
            or self._has_other_form(text, span, drafted)
        ]
        for first, last in suspects[:_MOST_SUSPECTS]:
            growth = len(attempt.text) - len(text)
            swaps = self._grammar.rewordings(attempt.text, (first + growth, last + growth))
            cost = attempt.cost + _FAR_COST
            others = (replace(attempt.with_swap(swap), cost=cost) for swap in swaps)
            attempt = self._best([attempt, *others], sight=1)
        return attempt

    def _has_other_form(self, text: str, word: Span, drafted: set[str]) -> bool:
        """Whether the model's own translation has a word only in another form."""
        if text[slice(*word)] in drafted:
            return False
        return any(swap.text.strip() in drafted for swap in self._grammar.rewordings(text, word))


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(r"[^\W\d]+", text.lower())))


def _meets(place: Place, spans: list[Span]) -> bool:
    return any(start < place.end and place.start < end for start, end in spans)
