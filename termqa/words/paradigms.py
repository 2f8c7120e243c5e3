"""From a word to its paradigms, and from a paradigm to the form that a sentence needs.

A language's tables propose the forms, and its dictionary says which row of them a word follows.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from termqa.words.compounds import LONGEST_WORD
from termqa.words.lemmas import Morphology
from termqa.words.morphology import morphology
from termqa.words.paradigm_rules import DATA, Rules, Table, rules_of
from termqa_importers.languages import base_language

Features = frozenset[str]
_SHORTEST_HEAD, _SHORTEST_START = 4, 2
_LONGEST_ENDING = 6
# What a form counts for its row: listed under the word, listed under another, and not listed.
_OWN, _KNOWN, _UNKNOWN = 1.0, 0.3, -2.0
_TELLING = 3
# The rank of a reading whose noun only the dictionary has.
_HEADWORD = 2
_LONGEST_USUAL_ENDING, _FEW_FORMS = 3, 5
_REMEMBERED = 20_000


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


def _small_words(tables: Iterable[Table]) -> dict[str, list[Paradigm]]:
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


class _Rows:
    """The rows for one part of speech."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._rows = [_Row(table, row) for table in tables for row in table.rows]
        self._by_ending = defaultdict(set)
        for way in (way for row in self._rows for way in row.ways_back()):
            self._by_ending[way[0].rpartition("~")[2]].add(way)

    def __iter__(self) -> Iterator[_Row]:
        return iter(self._rows)

    def lemmas(self, word: str) -> list[str]:
        """A word, and those that it would be a form of if they followed some row."""
        found = {word}
        for cut in range(max(0, len(word) - LONGEST_WORD), len(word) + 1):
            for template, listed, new, old in self._by_ending.get(word[cut:], ()):
                if (stem := _stem(word, template)) is not None and new in stem:
                    found.add(listed.replace("~", old.join(stem.rsplit(new, 1)) if new else stem))
        return sorted(found - {""})


class _Trial(Struct, frozen=True):
    """A row, tried on a word. `weights` say what the dictionary knows of each form."""

    paradigm: Paradigm
    row: _Row
    weights: dict[str, float]
    score: float

    @property
    def unknown(self) -> set[str]:
        return {form for form, weight in self.weights.items() if weight == _UNKNOWN}

    @property
    def is_listed(self) -> bool:
        return bool(self.weights) and all(weight == _OWN for weight in self.weights.values())


def _stem(word: str, template: str) -> str | None:
    start, tilde, end = template.partition("~")
    if not tilde:
        return "" if word == template else None
    fits = word.startswith(start) and word.endswith(end) and len(word) >= len(start + end)
    return word[len(start) : len(word) - len(end)] if fits else None


class Paradigms:
    """The words of one language. All are given and returned in lower case.

    `lexicon` has nouns and endings with their genders, and adjectives with an "a".
    """

    def __init__(self, rules: Rules, morphology: Morphology, lexicon: dict[str, str]) -> None:
        self.rules, self.morphology, self.language = rules, morphology, morphology.language
        self._lexicon = lexicon
        self.determiners, self.elisions, self.relatives, self.pronouns = map(
            _small_words, (rules.determiners, rules.elisions, rules.relatives, rules.pronouns)
        )
        self._noun_rows, self._adjective_rows, self._verb_rows = (
            _Rows(tables) for tables in (rules.nouns, rules.adjectives, rules.verbs)
        )
        remembered = lru_cache(_REMEMBERED)
        self._listed = remembered(self._listed_lemmas)
        self.nouns, self.adjectives = remembered(self._nouns), remembered(self._adjectives)
        self.verbs, self.predicates = remembered(self._verbs), remembered(self._predicates)
        self.noun, self.verb = remembered(self._noun), remembered(self._verb)
        self.adjective, self.is_noun = remembered(self._adjective), remembered(self._is_noun)

    def knows(self, word: str) -> bool:
        return bool(self._listed(word))

    def is_small(self, word: str) -> bool:
        """Whether a word is a determiner, a preposition or a conjunction."""
        language, rules = self.language, self.rules
        if not word:
            return False
        if word in rules.prepositions or word in self.determiners or word in rules.conjunctions:
            return True
        return all(map(language.is_function_word, language.plain_words(word)))

    def is_adverb(self, word: str) -> bool:
        ending = self.rules.adverb_ending
        is_derived = bool(ending) and word.endswith(ending) and not self.is_noun(word)
        return is_derived or word in self.rules.adverbs

    def is_closed(self, word: str) -> bool:
        """Whether a word belongs to the grammar, and so to no term."""
        rules = self.rules
        verbs = rules.copulas, rules.auxiliaries, rules.modals
        lists = self.pronouns, rules.adverbs, rules.openers, rules.relative_subjects, *verbs
        return self.is_small(word) or any(word in words for words in lists)

    def sounds(self, word: str) -> list[Features]:
        """What the start of a word asks of the one before it. Several answers are a doubt."""
        rules = self.rules
        if found := frozenset(n for n, start in rules.sounds.items() if re.match(start, word)):
            return [found]
        is_unclear = rules.unclear_sound and re.match(rules.unclear_sound, word)
        return [found, *(frozenset([name]) for name in rules.sounds if is_unclear)]

    def genders(self, noun: str) -> Sequence[str]:
        """The genders that a noun may have, the likeliest first."""
        if len(every := self.rules.genders) == 1:
            return every
        if listed := self._listed_genders(noun) or self._listed_genders(self._head(noun)):
            return listed
        if self.language.nouns_have_capitals and self.verb(noun):
            # An infinitive as a noun.
            return every[-1]
        endings = (noun[-length:] for length in range(_LONGEST_ENDING, 0, -1))
        return next(filter(None, (self._lexicon.get(f"-{end}") for end in endings)), every)

    def _listed_genders(self, word: str) -> str:
        return self._lexicon.get(word, "").replace("a", "")

    def _head(self, word: str) -> str:
        """The part of a compound that inflects, or else the whole word."""
        if word in self._lexicon or len(word) > LONGEST_WORD:
            return word
        if self.language.links is None:
            first, _, last = word.partition("-")
            return last if last and not self._listed_genders(first) else word
        word = word.rpartition("-")[2]
        for cut in range(_SHORTEST_START, len(word) - _SHORTEST_HEAD + 2):
            is_long = len(word) - cut >= _SHORTEST_HEAD
            if self._listed_genders(word[cut:]) and self._is_head(word, cut, is_long):
                return word[cut:]
        return word

    def _is_head(self, word: str, cut: int, is_long: bool) -> bool:
        if word in self._lexicon or f"-{word[cut:]}" in self.language.affixes:
            return False
        starts = {word[:cut].removesuffix(link) for link in ("", *(self.language.links or ()))}
        is_word = any(len(s) > 2 and (self.knows(s) or self.knows(f"{s}e")) for s in starts)
        return is_word or (is_long and not self.knows(word) and len(word) - cut > _SHORTEST_HEAD)

    def _chosen(self, lemma: str, rows: Iterable[_Row]) -> tuple[Paradigm | None, float]:
        """The paradigm that the dictionary bears out best, or else the first, and its score."""
        trials = [self._trial(p, row) for row in rows for p in row.paradigms(lemma)]
        if not trials:
            return None, _UNKNOWN
        best = max(
            trials, key=lambda trial: (trial.score, trial.row.ending if trial.score > 0 else 0)
        )
        best = best if best.score >= 0 else trials[0]
        doubtful = set() if best.row.table.is_regular else best.unknown
        if len(doubtful) > 1 or (doubtful and len(best.weights) < _FEW_FORMS):
            doubtful = {*best.weights}
        for rival in (t for t in trials if best.weights and t.is_listed and best.is_listed):
            # A word may follow two rows, as Bank does.
            if rival.row.table.slots == best.row.table.slots and len(best.weights) < _FEW_FORMS:
                pairs = zip(best.paradigm.forms, rival.paradigm.forms, strict=True)
                doubtful |= {
                    own
                    for (_, own), (_, other) in pairs
                    if not best.paradigm.slots_of(other.partition("|")[0])
                }
        return replace(best.paradigm, unattested=frozenset(doubtful)), best.score

    def _trial(self, paradigm: Paradigm, row: _Row) -> _Trial:
        lemma = paradigm.lemma
        spellings = [form.split("|") for _, form in paradigm.forms if " " not in form]
        usual = {forms[0] for forms in spellings} - {lemma, "-"}
        weights = {form: self._weight(form, lemma) for form in usual}
        others = {form for forms in spellings for form in forms[1:]} - usual
        score = (
            sum(weights.values()) + sum(self._weight(form, lemma) == _OWN for form in others) / 2
        )
        # A dictionary may list careless regular forms, but no irregular ones by chance.
        changed = [weights.get(spelled[1], _OWN) for spelled in row.irregular(paradigm)]
        if (
            changed
            and min(weights.values(), default=0) > 0
            and 2 * changed.count(_OWN) >= len(changed)
        ):
            score += _TELLING
        return _Trial(paradigm, row, weights, score)

    def _weight(self, form: str, lemma: str) -> float:
        if not (listed := self._listed(form)):
            return _UNKNOWN
        folded, own = self.language.fold(lemma), self._listed(lemma)
        return _KNOWN if listed.isdisjoint({folded} & own or own) else _OWN

    def _listed_lemmas(self, word: str) -> set[str]:
        return set(self.morphology.listed_lemmas(self.language.fold(word)))

    def _noun(self, lemma: str, gender: str) -> Paradigm:
        head = lemma if self.knows(lemma) else self._head(lemma)
        rows = (row for row in self._noun_rows if gender in (row.table.genders or gender))
        paradigm = self._chosen(head, rows)[0] or Paradigm(((frozenset(), head),))
        if "-" in head and not self.knows(head):
            # Either part may take the ending, or both.
            paradigm = replace(
                paradigm, unattested=frozenset({f for _, f in paradigm.forms} - {head})
            )
        return replace(paradigm.after(lemma.removesuffix(head)), features=frozenset([gender]))

    def _nouns(self, word: str, in_any_gender: bool = False) -> list[Paradigm]:
        """Read a word as a noun, whether it is one or not. Only the best readings are given."""
        ranked = defaultdict(list)
        for lemma in self._noun_rows.lemmas(word):
            for gender in self.rules.genders if in_any_gender else self.genders(lemma):
                if (paradigm := self.noun(lemma, gender)).slots_of(word):
                    ranked[self._rank(lemma, word)].append(paradigm)
        best = ranked.pop(max(ranked), []) if ranked else []
        # A word that the lexicon lacks may still be a noun by itself: Akte, beside Akt.
        return best + [p for p in ranked[_HEADWORD] if p.lemma == word and self._has_forms(p)]

    def _has_forms(self, noun: Paradigm) -> bool:
        others = {form for _, form in noun.forms} - {noun.lemma}
        return any(self._weight(form, noun.lemma) == _OWN for form in others)

    def _rank(self, lemma: str, word: str) -> int:
        if self._listed_genders(lemma):
            return _HEADWORD + 2
        if self._listed_genders(self._head(lemma)):
            return _HEADWORD + 1
        folded = self.language.fold(lemma)
        is_verb = self.morphology.is_verb(folded) and not self.language.nouns_have_capitals
        if self.morphology.is_headword(folded) and not is_verb:
            return _HEADWORD
        return self.knows(lemma) and lemma != word

    def _is_noun(self, word: str) -> bool:
        """Whether a word has been seen as a noun."""
        return any(self._listed_genders(self._head(noun.lemma)) for noun in self.nouns(word))

    def may_be_noun(self, word: str) -> bool:
        """Whether the dictionary has a word as a form of something that is no verb."""
        ranks = ((noun, self._rank(noun.lemma, word)) for noun in self.nouns(word))
        return any(rank + self._has_forms(noun) > _HEADWORD for noun, rank in ranks)

    def first_part(self, noun: str) -> tuple[str, str]:
        """How a noun is written at the start of a compound, and why that is a guess if it is."""
        for ending, link in self.rules.links.items():
            if noun.endswith(ending):
                return noun + link, ""
        for word in dict.fromkeys([noun, self._head(noun)]):
            folded, uses = self.language.fold(word), Counter[str]()
            for rest in self.morphology.continuations(folded):
                links = sorted(["", *(self.language.links or ())], key=len)
                found = (
                    n for n in links if rest.startswith(n) and self._is_last_part(rest[len(n) :])
                )
                uses.update(islice(found, 1))
            if uses:
                [(link, times)] = uses.most_common(1)
                if times >= max(2, 0.8 * uses.total()):
                    return noun + link, ""
                break
        link = uses.most_common(1)[0][0] if uses else ""
        return noun + link, f"it is not known how “{noun}” joins the rest of a compound"

    def _is_last_part(self, word: str) -> bool:
        return len(word) >= _SHORTEST_HEAD and bool(self._listed_genders(word))

    def _adjective(self, lemma: str) -> Paradigm | None:
        return self._chosen(lemma, self._adjective_rows)[0]

    def _adjectives(self, word: str) -> list[Paradigm]:
        """The paradigms of a word as an adjective or a participle, if it may be one."""
        lemmas = filter(self._is_adjective, self._adjective_rows.lemmas(word))
        found = [p for p in map(self.adjective, lemmas) if p and p.slots_of(word)]
        return sorted(
            found, key=lambda p: ("a" not in self._lexicon.get(p.lemma, ""), len(p.lemma))
        )

    def possible_adjectives(self, word: str) -> list[Paradigm]:
        """The paradigms of a word that is taken for an adjective, whatever is known of it."""
        lemmas = self._adjective_rows.lemmas(word)
        scored = [self._chosen(lemma, self._adjective_rows) for lemma in lemmas]
        scored.sort(key=lambda pair: -pair[1])
        return [
            p
            for p, score in scored
            if p and p.slots_of(word) and (score > 0 or not self.knows(word))
        ]

    def _is_adjective(self, lemma: str) -> bool:
        if "a" in self._lexicon.get(lemma, "") or lemma in self.rules.early_adjectives:
            return True
        if not self.knows(lemma) or self.language.is_function_word(lemma):
            return False
        if self.participles(lemma):
            return True
        is_typical = lemma.endswith(self.rules.adjective_endings)
        if (lemma in self._lexicon and not is_typical) or self.verb(lemma):
            return False
        if not is_typical and not self.morphology.is_headword(self.language.fold(lemma)):
            return False
        paradigm, score = self._chosen(lemma, self._adjective_rows)
        if not paradigm or score < 0:
            return False
        forms = {form for _, form in paradigm.forms}
        has_genders = len(forms) > 2 and score > _KNOWN * (len(forms) - 1)
        return has_genders or is_typical

    def _predicates(self, word: str) -> list[Paradigm]:
        """The paradigms of a word that agrees with a subject."""
        return self.adjectives(word)

    def participles(self, word: str) -> list[tuple[Paradigm, Features]]:
        """The verbs that a word is an undeclined participle of, each with its slot."""
        slots = ((verb, slot) for verb in self.verbs(word) for slot in verb.slots_of(word))
        return [(verb, slot) for verb, slot in slots if "participle" in slot]

    def _verb(self, lemma: str) -> Paradigm | None:
        """The paradigm of an infinitive, if the word is one."""
        if not self.knows(lemma) and not lemma.endswith(self.rules.new_verbs):
            return None
        paradigm, score = self._chosen(lemma, self._verb_rows)
        if not self.knows(lemma):
            return paradigm
        particles = [p for p in self.language.particles if lemma.startswith(p)]
        for particle in sorted(particles, key=len, reverse=True):
            base = self.verb(lemma.removeprefix(particle))
            if base and self.morphology.is_headword(self.language.fold(lemma)):
                parted = self._with_particle(particle, base)
                # The dictionary may show that the start is a particle: angelegt, anzulegen.
                shown = (form for slot, form in parted.forms if slot & {"to", "past"})
                if (
                    not paradigm
                    or paradigm.unattested
                    or any(self.knows(f) and not paradigm.slots_of(f) for f in shown)
                ):
                    return parted
        is_verb = score > 2 or self.morphology.is_verb(self.language.fold(lemma))
        return paradigm if is_verb else None

    def _with_particle(self, particle: str, base: Paradigm) -> Paradigm:
        joint, marked = self.rules.particle_joint, base.form(frozenset(["to"]))
        to = joint.join([particle, *marked.split()])
        joined = base.after(particle)
        forms = tuple((slot, to if "to" in slot else form) for slot, form in joined.forms)
        return replace(joined, forms=forms, particle=particle)

    def _verbs(self, word: str) -> list[Paradigm]:
        lemmas = self._verb_rows.lemmas(word)
        if self.language.particles:
            lemmas += sorted(self.morphology.lemmas(self.language.fold(word)).likely - {*lemmas})
        known = (lemma for lemma in lemmas if lemma == word or self.knows(lemma))
        return [verb for verb in map(self.verb, known) if verb and verb.slots_of(word)]


def lexicon_of(code: str, rules: Rules) -> dict[str, str]:
    """Read what tools/learn_genders.py has learned, and add what the rules state."""
    file = DATA.joinpath(f"{code}.txt")
    lines = map(str.split, file.read_text("utf-8").splitlines() if file.is_file() else ())
    lexicon = {word: classes for classes, *words in lines for word in words}
    stated = {word: genders for genders, words in rules.gender_of.items() for word in words.split()}
    endings = tuple(word[1:] for word in stated if word.startswith("-"))
    kept = {w: c for w, c in lexicon.items() if not (w.startswith("-") and w.endswith(endings))}
    return kept | {word: g + "a" * ("a" in kept.get(word, "")) for word, g in stated.items()}


def paradigms(tag: str) -> Paradigms | None:
    """The words of a language, if termqa has its grammar."""
    return _paradigms(base_language(tag))


@cache
def _paradigms(code: str) -> Paradigms | None:
    if not (rules := rules_of(code)):
        return None
    if code == "ru":
        from termqa.words.russian_paradigms import RussianParadigms

        return RussianParadigms(rules, morphology(code))
    return Paradigms(rules, morphology(code), lexicon_of(code, rules))
