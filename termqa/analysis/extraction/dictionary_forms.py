"""The one dictionary form of a word or a phrase, chosen by what the rest of the job has."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import pairwise, takewhile

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein

from termqa.alignment.subwords import nearness
from termqa.analysis.extraction.corpus import Corpus
from termqa.analysis.extraction.facts import facts_of
from termqa.words.language import without_accents
from termqa.words.parts_of_speech import names_an_action
from termqa.words.tokens import is_acronym

# A word's number in its corpus, for each word of a phrase.
Phrase = tuple[int, ...]
_MOST_STEPS = 3
_SAME_MEANING = 0.6


class DictionaryForms:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._counts = corpus, corpus.counts
        self._morphology, self._language = corpus.morphology, corpus.language
        self._facts = facts_of(self._language.code)
        self._derivation = re.compile(self._facts.derivations or "(?!)")
        self.lemma = cache(self._lemma)

    def _lemma(self, word: str) -> str:
        """Choose among the lemmas that a folded word may have. Each step takes an ending off."""
        if word[:-1] in self._counts and word[-1] == "s" and word in self._counts:
            spelling = self._corpus.spelling(word)
            if is_acronym(spelling) and spelling[-1] == "s":
                return word[:-1]
        start, hyphen, last = word.rpartition("-")
        if hyphen:
            is_whole = self._morphology.is_headword(word) or not self._morphology.knows(last)
            is_participle = last.endswith(self._facts.participles)
            lemma = word if is_participle else start + hyphen + self.lemma(last)
            lemmas = [word[:-1]] * (last[-1:] == "s" and len(last) > 3) + [lemma]
            return next((w for w in lemmas if w in self._counts), word if is_whole else lemma)
        for _ in range(_MOST_STEPS):
            is_known = self._morphology.is_headword(word)
            word, before = self._step(word), word
            if word == before or is_known:
                break
        for ending in self._facts.infinitives:
            # The job has a stem's infinitive, or the verbal noun that is its start: okumak, okuma.
            if word + ending in self._counts or word + ending[:-1] in self._counts:
                return word + ending
        return word

    def _step(self, word: str) -> str:
        morphology, counts = self._morphology, self._counts
        if not self._language.no_agreement and names_an_action(word, morphology):
            return word
        is_headword = morphology.is_headword(word)
        if not is_headword and (bare := self._without_article(word)) != word:
            return bare
        options = [
            lemma
            for lemma in morphology.lemmas(word).likely - {word}
            if (lemma in counts or morphology.is_headword(lemma))
            # Many a word starts with a very short one by chance.
            and (len(lemma) > 2 or (len(lemma) == 2 and 4 * counts[lemma] > counts[word]))
        ]
        if self._language.no_agreement:
            # The dictionary has some old spellings: develope.
            options += [
                o[:-1]
                for o in options
                if len(o) > 6 and o[-1] == "e" and o not in counts and o[:-1] in counts
            ]
        if any(word.startswith(o) and self._derivation.fullmatch(word, len(o)) for o in options):
            return word
        if is_headword:
            # The dictionary lists some inflected forms as words of their own.
            options += [word[:-1]] * (word[-1] in self._facts.plurals and len(word) > 3)
            options = [lemma for lemma in options if self._is_base(lemma, word)]
            return max(options, key=len, default=word)
        if self.is_noun(word):
            options = [lemma for lemma in options if not self._is_infinitive(lemma, word)]
        if self._language.prefixes:
            options = self._of_prefixed(word, [lemma for lemma in options if len(lemma) > 2])
        elif not morphology.knows(word):
            # A name or a new word may end as a form does, by chance.
            options = [lemma for lemma in options if lemma in counts or len(lemma) > 3]
        return min(
            (o for o in options if len(o) <= len(word) or morphology.is_headword(o)),
            key=lambda o: (Levenshtein.distance(word, o) + (o not in counts), -counts[o], o),
            default=word,
        )

    def _without_article(self, word: str) -> str:
        """Take off an article, unless the word takes another one, and so starts so itself."""
        articles = self._facts.joined_articles
        article = next(filter(word.startswith, articles), "")
        is_own = article and (articles[-1] + word in self._counts or len(word) - len(article) < 3)
        return word if is_own else word.removeprefix(article)

    def _of_prefixed(self, word: str, lemmas: list[str]) -> list[str]:
        """Keep what is a word without its particles, or else what the job uses in the same sense.

        The dictionary lists a verbal noun under its verb, just as it does a plural under its noun.
        """

        def uses(bare: str) -> int:
            return sum(self._counts[start + bare] for start in ("", *self._facts.joined_articles))

        bare = [o for o in lemmas if word.removesuffix(o) in self._language.prefixes]
        used = (o for o in lemmas if 8 * uses(o) > uses(word) * (not word.startswith(o[:-1])))
        return bare or [o for o in used if nearness(word, o) > _SAME_MEANING]

    def _is_base(self, lemma: str, headword: str) -> bool:
        language, counts = self._language, self._counts
        if language.no_agreement or not 2 < len(lemma) < len(headword):
            return False
        if language.nouns_have_capitals and counts[lemma] and counts[headword]:
            if self.is_noun(lemma) != self.is_noun(headword):
                return False
            if headword == lemma + "s":
                return True
        if language.free_order or language.nouns_have_capitals:
            is_used = 5 * counts[lemma] >= counts[headword] > 0
            is_used |= names_an_action(lemma, self._morphology)
            return is_used and without_accents(headword).startswith(without_accents(lemma))
        times = 4 if headword[len(lemma) :] in self._facts.plurals else 1
        return headword.startswith(lemma) and times * counts[lemma] >= counts[headword] > 0

    def is_noun(self, word: str) -> bool:
        """Whether the job shows that a word is a noun, whatever verb it may be a form of."""
        if self._language.nouns_have_capitals:
            return word in self._counts and self._corpus.spelling(word)[0].isupper()
        return self._facts.noun_first and self._corpus.after_articles(word) > 0.2

    def _is_infinitive(self, lemma: str, form: str) -> bool:
        return lemma.endswith(self._language.infinitives) and not form.startswith(lemma)

    def _infinitives(self, word: str) -> list[str]:
        morphology = self._morphology
        lemmas = (
            w for w in morphology.lemmas(word).likely if w.endswith(self._language.infinitives)
        )
        listed = [w for w in lemmas if morphology.is_verb(w) or (w != word and morphology.knows(w))]
        return sorted(listed, key=lambda w: (-self._counts[w], Levenshtein.distance(word, w), w))

    def is_verb_form(self, word: str) -> bool:
        return bool(self._infinitives(word))

    def infinitive(self, lemma: str) -> str:
        """Go on from a lemma that stands for a verb: the dictionary lists angezeigt and levé."""
        near = (
            w for w in self._infinitives(lemma) if LCSseq.normalized_similarity(w, lemma) >= 0.5
        )
        return next(near, lemma)

    def written(self, lemma: str, form: str) -> str:
        """Spell a folded lemma, with the capitals and letters of a form that the job has."""
        fold, spelling = self._language.fold, self._corpus.spelling
        is_attested = lemma in self._counts and not self._language.nouns_have_capitals
        shown = spelling(lemma if is_attested else form)
        if self._language.prefixes:
            # Vowel marks show a form, such as the passive.
            shown = "".join(letter for letter in shown if not unicodedata.combining(letter))
        if is_attested:
            return shown
        # Folding loses letters such as ß, so as much as can be is taken from the form.
        starts = range(len(shown)) if self._language.prefixes else [0]
        parts = (shown[start:end] for start in starts for end in range(start, len(shown) + 1))
        kept = max((part for part in parts if lemma.startswith(fold(part))), key=len)
        return kept + lemma[len(fold(kept)) :]

    def phrase(self, uses: Counter[Phrase]) -> str:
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
        distances = [Levenshtein.distance(word, self.lemma(word)) for word in agreeing]
        return distances[0 if self._facts.noun_first else -1], sum(distances)

    def _uninflected(self, words: Sequence[str]) -> list[str]:
        """Take off what inflection is left, where the language lets that be done safely."""
        language, facts = self._language, self._facts
        shown = list(map(self._corpus.spelling, words))
        links = [n for n, word in enumerate(words) if word in facts.links]
        noun = 0 if facts.noun_first else (links[0] if links else len(words)) - 1
        lemma = self.lemma(words[noun])
        if language.prefixes:
            # Its article stays, as the adjectives have it too.
            prefix = next((p for p in facts.clitics if words[0].startswith(p)), "")
            if prefix and not lemma.startswith(prefix):
                shown[0] = facts.clitics[prefix] + shown[0][len(prefix) :]
        elif language.no_agreement or facts.plain_nouns:
            shown[noun] = self.written(lemma, words[noun])
        elif facts.plurals and lemma != words[noun] and lemma in self._counts:
            agreeing = words[: links[0] if links else None]
            if all(singulars := list(map(self._singular, agreeing))):
                shown[: len(agreeing)] = map(self.written, singulars, agreeing)
        elif facts.genders and (ending := self._ending_before(lemma)):
            shown[noun] = self.written(lemma, words[noun])
            for place, word in enumerate(shown[:noun]):
                if word.islower() and (old := next(filter(word.endswith, facts.declensions), "")):
                    shown[place] = word.removesuffix(old) + ending
        return shown

    def _singular(self, word: str) -> str:
        singulars = (word.removesuffix(e) for e in self._facts.plurals if word.endswith(e))
        lemmas = self._morphology.lemmas
        return next((s for s in singulars if self.lemma(word) in lemmas(s).likely), "")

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
