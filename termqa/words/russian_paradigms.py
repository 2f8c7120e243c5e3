"""Russian paradigms, which pymorphy3 has whole."""

from collections.abc import Iterable, Sequence
from typing import Any

from pymorphy3 import MorphAnalyzer

from termqa.words.lemmas import Morphology
from termqa.words.paradigm_rows import Features, Paradigm
from termqa.words.paradigm_rules import Rules
from termqa.words.paradigms import Paradigms

_FEATURES = {
    "masc": "m",
    "femn": "f",
    "neut": "n",
    "sing": "s",
    "plur": "p",
    "nomn": "nom",
    "gent": "gen",
    "datv": "dat",
    "accs": "acc",
    "ablt": "ins",
    "loct": "loc",
    "gen2": "gen",
    "loc2": "loc",
    "acc2": "acc",
    "anim": "anim",
    "inan": "inan",
}
_OF_THE_NOUN = frozenset({"m", "f", "n", "anim", "inan"})
# What sets a verb's participles, tenses and moods apart. Each of them agrees by itself.
_SERIES = frozenset({"past", "pres", "actv", "pssv", "Supr"})
# What all of a verb's forms share, or what depends on its aspect.
_OF_THE_VERB = frozenset({"perf", "impf", "tran", "intr", "pres", "futr", "Impe", "Impx", "Mult"})
_RARE = frozenset({"Arch", "Infr", "Slng", "Erro", "Dist", "Abbr", "Name", "Surn", "Patr", "Init"})
_VERBS = ("INFN", "VERB", "GRND", "PRTF", "PRTS")
# A part of speech with less than this share of a word's uses is left out.
_LEAST_SHARE = 0.1


class RussianParadigms(Paradigms):
    def __init__(self, rules: Rules, morphology: Morphology) -> None:
        super().__init__(rules, morphology, {})
        self._analyser = MorphAnalyzer(lang="ru")

    def knows(self, word: str) -> bool:
        return all(map(self._analyser.word_is_known, word.split("-")))

    def _parses(self, word: str, parts: Sequence[str]) -> list[Any]:
        every = self._analyser.parse(word)
        every = [parse for parse in every if _RARE.isdisjoint(parse.tag.grammemes)] or every
        found = [parse for part in parts for parse in every if part == parse.tag.POS]
        share = sum(parse.score for parse in found) / sum(parse.score for parse in every)
        return found if share >= _LEAST_SHARE else []

    def _paradigm(
        self, word: str, forms: Iterable[tuple[Features, str]], features: Features = frozenset()
    ) -> Paradigm:
        """Gather the spellings of each slot. A text that does without ё gets none."""
        slots: dict[Features, dict[str, None]] = {}
        for slot, form in forms:
            slots.setdefault(slot, {})[form if "ё" in word else form.replace("ё", "е")] = None
        guessed = (
            () if self.knows(word) else {f for found in slots.values() for f in found} - {word}
        )
        pairs = tuple((slot, "|".join(found)) for slot, found in slots.items())
        return Paradigm(pairs, features, frozenset(guessed))

    def _nouns(self, word: str, in_any_gender: bool = False) -> list[Paradigm]:
        found = []
        for parse in self._parses(word, ["NOUN"]):
            forms = [(_features(f) - _OF_THE_NOUN, f.word) for f in _usual(parse.lexeme)]
            own = _features(parse) & _OF_THE_NOUN
            # A noun with no singular has no gender, and needs none.
            own |= {"m"} if own.isdisjoint(self.rules.genders) else set()
            found.append(self._paradigm(word, forms, own))
        # A term is a thing, where its word may also be a person: тип.
        things = {noun.lemma for noun in found if "inan" in noun.features}
        found = [noun for noun in found if "inan" in noun.features or noun.lemma not in things]
        if not found and not self.knows(word):
            forms = [(frozenset(), word)]
            found = [Paradigm((*forms,), frozenset([g, "inan"])) for g in self.rules.genders]
        return list(dict.fromkeys(found))

    def _is_noun(self, word: str) -> bool:
        return bool(self._parses(word, ["NOUN"]))

    def may_be_noun(self, word: str) -> bool:
        return self.is_noun(word)

    def _agreeing(self, word: str, parts: Sequence[str]) -> list[Paradigm]:
        found = []
        for parse in self._parses(word, parts):
            series = parse.tag.POS, _SERIES & parse.tag.grammemes
            alike = (
                f for f in _usual(parse.lexeme) if series == (f.tag.POS, _SERIES & f.tag.grammemes)
            )
            if parse.tag.POS != "VERB" or "past" in parse.tag:
                found.append(self._paradigm(word, ((_features(f), f.word) for f in alike)))
        return list(dict.fromkeys(found))

    def _adjectives(self, word: str) -> list[Paradigm]:
        return self._agreeing(word, ["ADJF", "PRTF"])

    def _predicates(self, word: str) -> list[Paradigm]:
        return self._agreeing(word, ["PRTS", "ADJS", "VERB", "ADJF"])

    def participles(self, word: str) -> list[tuple[Paradigm, Features]]:
        # A verb's paradigm has every form of them.
        return []

    def _verb(self, lemma: str) -> Paradigm | None:
        return next((verb for verb in self.verbs(lemma) if verb.lemma == lemma), None)

    def _verbs(self, word: str) -> list[Paradigm]:
        found = []
        for parse in self._parses(word, _VERBS) if self.knows(word) else ():
            forms = [(_verb_slot(form), form.word) for form in _usual(parse.lexeme)]
            found.append(self._paradigm(word, forms, frozenset([parse.tag.aspect or ""])))
        return list(dict.fromkeys(found))


def _usual(lexeme: list[Any]) -> list[Any]:
    return [form for form in lexeme if _RARE.isdisjoint(form.tag.grammemes)] or lexeme


def _features(parse: Any) -> Features:
    return frozenset(_FEATURES[name] for name in parse.tag.grammemes if name in _FEATURES)


def _verb_slot(parse: Any) -> Features:
    if parse.tag.POS == "INFN":
        return frozenset(["infinitive"])
    names = (name for name in parse.tag.grammemes - _OF_THE_VERB if not name.startswith("V-"))
    return frozenset([".".join(sorted(names))])
