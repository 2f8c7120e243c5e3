"""The dictionary form of a phrase, whose words have to agree."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, takewhile

import numpy as np
from rapidfuzz.distance import Levenshtein

from termqa.analysis.extraction.corpus import Corpus, Phrase
from termqa.analysis.extraction.dictionary_forms import DictionaryForms
from termqa.analysis.extraction.facts import facts_of


class PhraseForms:
    def __init__(self, corpus: Corpus, forms: DictionaryForms) -> None:
        self._corpus, self._forms, self._language = corpus, forms, corpus.language
        self._facts = facts_of(corpus.language.code)

    def written(self, uses: Counter[Phrase]) -> str:
        """Write a phrase as a dictionary would, from the forms that it is used in.

        It takes the nearest of those forms, so its words still agree.
        """
        folded, usual = self._corpus.folded, uses.most_common(1)[0][0]
        forms = Counter[tuple[str, ...]]()
        for phrase, count in uses.items():
            forms[tuple(folded[number] for number in phrase)] += count
        if self._facts.plain_modifiers:
            # The noun may need an ending, which a rare form lacks by a slip: git deposu.
            forms = Counter({form: n for form, n in forms.items() if 3 * n >= max(forms.values())})
        words = min(forms, key=lambda form: (self._distance(form), -forms[form]))
        # The capitals of a name are those that it has wherever it stands.
        written = self._corpus.written
        capitals = sum(
            n for p, n in uses.items() if written[p[0]].istitle() and written[p[-1]][0].isupper()
        )
        is_name = capitals > max(2, 0.8 * uses.total()) and self._corpus.is_in_sentences(usual[0])
        if is_name and tuple(folded[number] for number in usual) == words:
            return self._joined([written[number] for number in usual])
        return self._joined(self._uninflected(words))

    def _distance(self, words: Sequence[str]) -> tuple[int, int]:
        """How far the noun of a phrase is from its lemma, and how far all its words are."""
        if self._language.prefixes:
            # An article is part of the word, and only some of its places are grammar.
            return 0, 0
        # What follows a link keeps its usual form: chaîne de caractères.
        agreeing = list(takewhile(lambda word: word not in self._facts.links, words)) or words
        distances = [Levenshtein.distance(word, self._forms.lemma(word)) for word in agreeing]
        return distances[0 if self._facts.noun_first else -1], sum(distances)

    def _uninflected(self, words: Sequence[str]) -> list[str]:
        """Take off what inflection is left, where the language lets that be done safely."""
        language, facts = self._language, self._facts
        shown = list(map(self._corpus.spelling, words))
        links = [n for n, word in enumerate(words) if word in facts.links]
        noun = 0 if facts.noun_first else (links[0] if links else len(words)) - 1
        lemma = self._forms.lemma(words[noun])
        if language.prefixes:
            # Its article stays, as the adjectives have it too.
            prefix = next((p for p in facts.clitics if words[0].startswith(p)), "")
            if prefix and not lemma.startswith(prefix):
                shown[0] = facts.clitics[prefix] + shown[0][len(prefix) :]
        elif language.no_agreement or facts.plain_nouns:
            shown[noun] = self._forms.written(lemma, words[noun])
        elif facts.plurals and lemma != words[noun] and lemma in self._corpus.counts:
            agreeing = words[: links[0] if links else None]
            if all(singulars := list(map(self._singular, agreeing))):
                shown[: len(agreeing)] = map(self._forms.written, singulars, agreeing)
        elif facts.genders and (ending := self._ending_before(lemma)):
            shown[noun] = self._forms.written(lemma, words[noun])
            for place, word in enumerate(shown[:noun]):
                if word.islower() and (old := next(filter(word.endswith, facts.declensions), "")):
                    shown[place] = word.removesuffix(old) + ending
        return shown

    def _singular(self, word: str) -> str:
        singulars = (word.removesuffix(e) for e in self._facts.plurals if word.endswith(e))
        lemmas = self._corpus.morphology.lemmas
        return next((s for s in singulars if self._forms.lemma(word) in lemmas(s).likely), "")

    def _ending_before(self, noun: str) -> str:
        """Find the ending that an adjective has before a noun, by the noun's gender."""
        genders = self._facts.genders
        for ending, signs in genders.items():
            if any(sign[0] == "-" and noun.endswith(sign[1:]) for sign in signs):
                return ending
        # A compound has the gender of its last part.
        for cut in range(max(1, len(noun) - 3)):
            votes = {ending: self._after_signs[ending, noun[cut:]] for ending in genders}
            if any(votes.values()):
                return max(votes, key=votes.__getitem__)
        return ""

    @cached_property
    def _after_signs(self) -> Counter[tuple[str, str]]:
        """Count the words that follow each sign of a gender, at once or after an adjective."""
        corpus, counts = self._corpus, Counter[tuple[str, str]]()
        numbers, is_lower = corpus.numbers, np.array([w.islower() for w in corpus.written])
        for ending, signs in self._facts.genders.items():
            places = np.flatnonzero(np.isin(corpus.folded, signs)[numbers]) + 1
            places += is_lower[numbers[places]]
            counts.update((ending, corpus.folded[n]) for n in numbers[places].tolist())
        return counts

    def _joined(self, words: Sequence[str]) -> str:
        text = words[0]
        for before, word in pairwise(words):
            if self._language.unspaced:
                text += " " * (before[-1].isascii() or word[0].isascii()) + word
            else:
                is_elided = before in self._corpus.elided and before in self._language.contractions
                text += ("'" if is_elided else " ") + word
        return text
