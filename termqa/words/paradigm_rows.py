"""A word's paradigm: the rows of a language's tables propose it, and the dictionary chooses."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import filterfalse

from msgspec import Struct
from msgspec.structs import replace

from termqa.words.compounds import LONGEST_WORD
from termqa.words.lemmas import Morphology
from termqa.words.paradigm_rules import Table

Features = frozenset[str]
# What a form counts for its row: listed under the word, listed under another, and not listed.
_OWN, _KNOWN, _UNKNOWN = 1.0, 0.3, -2.0
# What a row gains if its irregular forms are listed.
_TELLING = 3
_LONGEST_USUAL_ENDING, _FEW_FORMS = 3, 5


class Paradigm(Struct, frozen=True):
    """A word's forms, each after its slot. `features` are its own, or those that it gives."""

    forms: tuple[tuple[Features, str], ...]
    features: Features = frozenset()
    # The forms that are only a guess.
    unattested: frozenset[str] = frozenset()
    # What may stand apart from a verb.
    particle: str = ""

    @property
    def lemma(self) -> str:
        return self.forms[0][1].partition("|")[0]

    def spellings(self, features: Features) -> list[str]:
        """The ways to write its form with some features, the usual one first."""
        form = next((form for slot, form in self.forms if slot <= features), "-")
        return [] if form == "-" else form.split("|")

    def form(self, features: Features) -> str:
        return next(iter(self.spellings(features)), "")

    def in_slot(self, slot: Features) -> str:
        return next((form for own, form in self.forms if own == slot), "").partition("|")[0]

    def slots_of(self, word: str) -> list[Features]:
        return [slot for slot, form in self.forms if word in form.split("|")]

    def after(self, start: str) -> "Paradigm":
        """The paradigm of a compound that ends in this word."""
        forms = tuple((slot, _prefixed(start, form)) for slot, form in self.forms)
        return replace(self, forms=forms, unattested=frozenset(start + f for f in self.unattested))


def _prefixed(start: str, form: str) -> str:
    return form if form == "-" else start + form.replace("|", f"|{start}")


def _slots(table: Table) -> list[Features]:
    return [frozenset(slot.split(".")) - {"any"} for slot in table.slots.split()]


def _forms(row: str) -> list[str]:
    return row.split(", ") if "," in row else row.split()


def small_words(tables: Iterable[Table]) -> dict[str, list[Paradigm]]:
    """Index the paradigms that are written out by each of their forms."""
    index = defaultdict(list)
    for table in tables:
        for row in table.rows:
            for stem in table.stems.split() or [""]:
                forms = _forms(row.replace("~", stem))
                pairs = tuple(zip(_slots(table), forms, strict=True))
                for form in dict.fromkeys("|".join(forms).split("|")):
                    index[form].append(Paradigm(pairs, frozenset(table.declension.split())))
    return dict(index)


class _Row:
    """One way to inflect."""

    def __init__(self, table: Table, row: str) -> None:
        condition, _, forms = row.rpartition(": ")
        self.table, self._slots, self._templates = table, _slots(table), _forms(forms)
        self._condition = re.compile(f"(?:{condition})$")
        # The longer its first ending, the fewer words a row is for.
        self.ending = len(self._templates[0].lstrip("~"))
        self._changes = [pair.split(">") for pair in table.alternations.split() if "^" in forms]

    def paradigms(self, lemma: str) -> Iterator[Paradigm]:
        stem = _stem(lemma, self._templates[0])
        if stem is None or not self._condition.search(stem):
            return
        changed = [new.join(stem.rsplit(old, 1)) for old, new in self._changes if old in stem]
        for other in changed if self._changes else [stem]:
            forms = (form.replace("~", stem).replace("^", other) for form in self._templates)
            yield Paradigm(tuple(zip(self._slots, forms, strict=True)))

    def irregular(self, paradigm: Paradigm) -> list[tuple[Features, str]]:
        """The forms that few words would have: with a changed stem, or all if the row is narrow."""
        is_narrow = self.ending > _LONGEST_USUAL_ENDING
        pairs = zip(paradigm.forms, self._templates, strict=True)
        return [form for form, template in pairs if is_narrow or "^" in template]

    def ways_back(self) -> Iterator[tuple[str, str, str, str]]:
        """For each form: its template, the lemma's, and a change of the stem, new and old."""
        for template in "|".join(self._templates).split("|"):
            for old, new in self._changes if "^" in template else [("", "")]:
                yield template.replace("^", "~"), self._templates[0], new, old


class _Trial(Struct, frozen=True):
    """A row, tried on a word. `weights` say what the dictionary knows of each form."""

    paradigm: Paradigm
    row: _Row
    weights: dict[str, float]
    score: float

    def doubtful(self, rivals: Iterable["_Trial"]) -> frozenset[str]:
        """The forms that may be wrong, as the dictionary lacks them or has others too."""
        unknown = {form for form, weight in self.weights.items() if weight == _UNKNOWN}
        has_few = len(self.weights) < _FEW_FORMS
        if unknown and not self.row.table.is_regular:
            return frozenset(self.weights if has_few or len(unknown) > 1 else unknown)
        # A word may follow two rows, as Bank does.
        alike = (t for t in rivals if t.is_listed and t.row.table.slots == self.row.table.slots)
        return frozenset(
            own
            for rival in (alike if has_few and self.is_listed else ())
            for (_, own), (_, other) in zip(self.paradigm.forms, rival.paradigm.forms, strict=True)
            if not self.paradigm.slots_of(other.partition("|")[0])
        )

    @property
    def is_listed(self) -> bool:
        return bool(self.weights) and all(weight == _OWN for weight in self.weights.values())


class Rows:
    """The rows for one part of speech, and the dictionary that chooses among them."""

    def __init__(self, tables: Iterable[Table], morphology: Morphology) -> None:
        self._morphology = morphology
        self._rows = [_Row(table, row) for table in tables for row in table.rows]
        self._by_ending = defaultdict(set)
        for way in (way for row in self._rows for way in row.ways_back()):
            self._by_ending[way[0].rpartition("~")[2]].add(way)

    def lemmas(self, word: str) -> list[str]:
        """A word, and those that it would be a form of if they followed some row."""
        found = {word}
        for cut in range(max(0, len(word) - LONGEST_WORD), len(word) + 1):
            for template, listed, new, old in self._by_ending.get(word[cut:], ()):
                if (stem := _stem(word, template)) is not None and new in stem:
                    found.add(listed.replace("~", old.join(stem.rsplit(new, 1)) if new else stem))
        return sorted(found - {""})

    def chosen(self, lemma: str, gender: str = "") -> tuple[Paradigm | None, float]:
        """The paradigm that the dictionary bears out best, or else the first, and its score."""
        if not (trials := [self._trial(p, row) for p, row in self._possible(lemma, gender)]):
            return None, _UNKNOWN
        best = max(trials, key=lambda t: (t.score, t.row.ending if t.score > 0 else 0))
        best = best if best.score >= 0 else trials[0]
        return replace(best.paradigm, unattested=best.doubtful(trials)), best.score

    def possible(self, lemma: str, gender: str) -> list[Paradigm]:
        """Every paradigm that a word's ending allows, whatever the dictionary says."""
        return [paradigm for paradigm, _ in self._possible(lemma, gender)]

    def _possible(self, lemma: str, gender: str) -> list[tuple[Paradigm, _Row]]:
        rows = (row for row in self._rows if gender in (row.table.genders or gender))
        return [(paradigm, row) for row in rows for paradigm in row.paradigms(lemma)]

    def has_forms(self, paradigm: Paradigm) -> bool:
        """Whether the dictionary lists any of a word's other forms under it."""
        others = {form for _, form in paradigm.forms} - {paradigm.lemma}
        return any(self._weight(form, paradigm.lemma) == _OWN for form in others)

    def _trial(self, paradigm: Paradigm, row: _Row) -> _Trial:
        lemma = paradigm.lemma
        spellings = [form.split("|") for _, form in paradigm.forms if " " not in form]
        usual = {forms[0] for forms in spellings} - {lemma, "-"}
        weights = {form: self._weight(form, lemma) for form in usual}
        others = {form for forms in spellings for form in forms[1:]} - usual
        score = sum(weights.values())
        score += sum(self._weight(form, lemma) == _OWN for form in others) / 2
        # A dictionary may list careless regular forms, but no irregular ones by chance.
        irregular = [weights.get(form, _OWN) for _, form in row.irregular(paradigm)]
        is_borne_out = 2 * irregular.count(_OWN) >= len(irregular) > 0
        score += _TELLING * (is_borne_out and min(weights.values(), default=0) > 0)
        return _Trial(paradigm, row, weights, score)

    def _weight(self, form: str, lemma: str) -> float:
        morphology = self._morphology
        if not (listed := listed_lemmas(form, morphology)):
            return _UNKNOWN
        own = listed_lemmas(lemma, morphology)
        # The dictionary may list a noun under a verb, whose forms then prove little.
        own = own & {morphology.language.fold(lemma)} or {*filterfalse(morphology.is_verb, own)}
        return _KNOWN if listed.isdisjoint(own) else _OWN


@lru_cache(100_000)
def listed_lemmas(word: str, morphology: Morphology) -> set[str]:
    return set(morphology.listed_lemmas(morphology.language.fold(word)))


def _stem(word: str, template: str) -> str | None:
    start, tilde, end = template.partition("~")
    if not tilde:
        return "" if word == template else None
    fits = word.startswith(start) and word.endswith(end) and len(word) >= len(start + end)
    return word[len(start) : len(word) - len(end)] if fits else None
