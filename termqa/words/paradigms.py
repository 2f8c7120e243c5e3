"""From a word to its paradigms as a noun, an adjective, a verb or a small word."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from msgspec.structs import replace

from termqa.words.lemmas import Morphology
from termqa.words.morphology import morphology
from termqa.words.paradigm_lexicon import Lexicon, classes_of
from termqa.words.paradigm_rows import Features, Paradigm, Rows, listed_lemmas, small_words
from termqa.words.paradigm_rules import Rules, rules_of
from termqa_importers.languages import base_language

# How well a noun is known: only as a dictionary's form, as its headword, by its head, and itself.
_FORM, _HEADWORD, _BY_ITS_HEAD, _SEEN = range(1, 5)
# The score of a row at which its word is a verb.
_LEAST_FOR_A_VERB = 2
_REMEMBERED = 20_000


class Paradigms:
    """The words of one language. All are given and returned in lower case."""

    def __init__(self, rules: Rules, morphology: Morphology, classes: dict[str, str]) -> None:
        self.rules, self.morphology, self.language = rules, morphology, morphology.language
        self.lexicon = Lexicon(classes, rules, morphology)
        self.determiners, self.elisions, self.relatives, self.pronouns = map(
            small_words, (rules.determiners, rules.elisions, rules.relatives, rules.pronouns)
        )
        self._noun_rows, self._adjective_rows, self._verb_rows = (
            Rows(tables, morphology) for tables in (rules.nouns, rules.adjectives, rules.verbs)
        )
        remembered = lru_cache(_REMEMBERED)
        self.nouns, self.adjectives = remembered(self._nouns), remembered(self._adjectives)
        self.verbs, self.predicates = remembered(self._verbs), remembered(self._predicates)
        self.noun, self.verb = remembered(self._noun), remembered(self._verb)
        self.adjective, self.is_noun = remembered(self._adjective), remembered(self._is_noun)

    def knows(self, word: str) -> bool:
        return bool(listed_lemmas(word, self.morphology))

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

    def _noun(self, lemma: str, gender: str) -> Paradigm:
        head = lemma if self.knows(lemma) else self.lexicon.head(lemma)
        paradigm = self._noun_rows.chosen(head, gender)[0] or Paradigm(((frozenset(), head),))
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
            for gender in self.rules.genders if in_any_gender else self.lexicon.genders(lemma):
                if (paradigm := self.noun(lemma, gender)).slots_of(word):
                    ranked[self._rank(lemma, word)].append(paradigm)
        best = ranked.pop(max(ranked), []) if ranked else []
        # A word that the lexicon lacks may still be a noun by itself: Akte, beside Akt.
        return best + [
            p for p in ranked[_HEADWORD] if p.lemma == word and self._noun_rows.has_forms(p)
        ]

    def possible_nouns(self, lemma: str, gender: str) -> list[Paradigm]:
        """The paradigm of a noun, and the others that it might follow."""
        return [self.noun(lemma, gender), *self._noun_rows.possible(lemma, gender)]

    def _rank(self, lemma: str, word: str) -> int:
        if self.lexicon.listed_genders(lemma):
            return _SEEN
        if self.lexicon.listed_genders(self.lexicon.head(lemma)):
            return _BY_ITS_HEAD
        folded = self.language.fold(lemma)
        is_verb = self.morphology.is_verb(folded) and not self.language.nouns_have_capitals
        if self.morphology.is_headword(folded) and not is_verb:
            return _HEADWORD
        return _FORM if self.knows(lemma) and lemma != word else 0

    def _is_noun(self, word: str) -> bool:
        """Whether a word has been seen as a noun."""
        return any(
            self.lexicon.listed_genders(self.lexicon.head(noun.lemma)) for noun in self.nouns(word)
        )

    def may_be_noun(self, word: str) -> bool:
        """Whether the dictionary has a word as a form of something that is no verb."""
        ranks = ((noun, self._rank(noun.lemma, word)) for noun in self.nouns(word))
        return any(rank + self._noun_rows.has_forms(noun) > _HEADWORD for noun, rank in ranks)

    def _adjective(self, lemma: str) -> Paradigm | None:
        return self._adjective_rows.chosen(lemma)[0]

    def _adjectives(self, word: str) -> list[Paradigm]:
        """The paradigms of a word as an adjective or a participle, if it may be one."""
        lemmas = filter(self._may_be_adjective, self._adjective_rows.lemmas(word))
        found = [p for p in map(self.adjective, lemmas) if p and p.slots_of(word)]
        found.sort(key=lambda p: (not self.lexicon.has_adjective(p.lemma), len(p.lemma)))
        # A dictionary may list a declined form as a word by itself.
        return found[:1] + [p for p in found[1:] if not found[0].slots_of(p.lemma)]

    def is_adjective(self, word: str) -> bool:
        """Whether a word has been seen as an adjective."""
        return any(self.lexicon.has_adjective(p.lemma) for p in self.adjectives(word))

    def possible_adjectives(self, word: str) -> list[Paradigm]:
        """The paradigms of a word that is taken for an adjective, whatever is known of it."""
        lemmas = self._adjective_rows.lemmas(word)
        scored = [self._adjective_rows.chosen(lemma) for lemma in lemmas]
        scored.sort(key=lambda pair: (not pair[0] or not self.knows(pair[0].lemma), -pair[1]))
        return [
            p
            for p, score in scored
            if p and p.slots_of(word) and (score > 0 or not self.knows(word))
        ]

    def _may_be_adjective(self, lemma: str) -> bool:
        if self.lexicon.has_adjective(lemma) or lemma in self.rules.early_adjectives:
            return True
        if not self.knows(lemma) or self.language.is_function_word(lemma):
            return False
        if self.participles(lemma):
            return True
        is_typical = lemma.endswith(self.rules.adjective_endings)
        if (lemma in self.lexicon and not is_typical) or self.verb(lemma):
            return False
        if not is_typical and not self.morphology.is_headword(self.language.fold(lemma)):
            return False
        paradigm, score = self._adjective_rows.chosen(lemma)
        if not paradigm or score < 0:
            return False
        forms = {form for _, form in paradigm.forms}
        has_genders = len(forms) > 2 and self._adjective_rows.has_forms(paradigm)
        return has_genders or is_typical

    def _predicates(self, word: str) -> list[Paradigm]:
        """The paradigms of a word that agrees with a subject."""
        return self.adjectives(word)

    def is_participle(self, word: str) -> bool:
        """Whether a word is a participle, declined or not."""
        return any(self.participles(adjective.lemma) for adjective in self.adjectives(word))

    def participles(self, word: str) -> list[tuple[Paradigm, Features]]:
        """The verbs that a word is an undeclined participle of, each with its slot."""
        slots = ((verb, slot) for verb in self.verbs(word) for slot in verb.slots_of(word))
        return [(verb, slot) for verb, slot in slots if "participle" in slot]

    def _verb(self, lemma: str) -> Paradigm | None:
        """The paradigm of an infinitive, if the word is one."""
        if not self.knows(lemma) and not lemma.endswith(self.rules.new_verbs):
            return None
        paradigm, score = self._verb_rows.chosen(lemma)
        if not self.knows(lemma):
            return paradigm
        particles = [p for p in self.language.particles if lemma.startswith(p)]
        for particle in sorted(particles, key=len, reverse=True):
            base = self.verb(lemma.removeprefix(particle))
            if base and self.morphology.is_headword(self.language.fold(lemma)):
                parted = self._with_particle(particle, base)
                # The dictionary may show that the start is a particle: angelegt, anzulegen.
                shown = (form for slot, form in parted.forms if slot & {"to", "past"})
                is_whole = paradigm is not None and not paradigm.unattested
                others = (form for form in shown if paradigm and not paradigm.slots_of(form))
                if not is_whole or any(map(self.knows, others)):
                    return parted
        is_verb = score > _LEAST_FOR_A_VERB or self.morphology.is_verb(self.language.fold(lemma))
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
    return Paradigms(rules, morphology(code), classes_of(code, rules))
