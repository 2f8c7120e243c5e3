"""The one dictionary form of a word, chosen by what the rest of the job has."""

import re
import unicodedata
from collections import defaultdict
from functools import cache, cached_property

from rapidfuzz.distance import LCSseq, Levenshtein

from termqa.alignment.subwords import nearness
from termqa.analysis.extraction.corpus import Corpus
from termqa.analysis.extraction.facts import facts_of
from termqa.words.language import without_accents
from termqa.words.parts_of_speech import names_an_action
from termqa.words.tokens import is_acronym

_MOST_STEPS = 3
_SAME_MEANING = 0.6


class DictionaryForms:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._counts = corpus, corpus.counts
        self._morphology, self._language = corpus.morphology, corpus.language
        self._facts = facts_of(self._language.code)
        self._derivation = re.compile(self._facts.derivations or "(?!)")
        self._shortest = 2 if self._facts.seldom_bare else 3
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
        if morphology.fallback:
            # A stem is no word, so the shortest that has it stands for the others.
            return min(
                self._by_lemma[min(morphology.lemmas(word).likely, key=len)] or [word], key=len
            )
        options = [
            lemma
            for lemma in morphology.lemmas(word).likely - {word}
            if self._is_word(lemma)
            # Many a word starts with a very short one by chance.
            and (
                len(lemma) >= self._shortest
                or (len(lemma) == 2 and 4 * counts[lemma] > counts[word])
            )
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
            options = [o for o in options if o in counts or len(o) > 3 or self._facts.seldom_bare]
        return min(
            (o for o in options if len(o) <= len(word) or morphology.is_headword(o)),
            key=lambda o: (Levenshtein.distance(word, o) + (o not in counts), -counts[o], o),
            default=word,
        )

    def _is_word(self, lemma: str) -> bool:
        """Whether the job or the dictionary has a lemma. If it is seldom bare, two forms do."""
        if lemma in self._counts or self._morphology.is_headword(lemma):
            return True
        return self._facts.seldom_bare and len(self._by_lemma[lemma]) > 1

    @cached_property
    def _by_lemma(self) -> defaultdict[str, list[str]]:
        words = defaultdict(list)
        for word in self._counts:
            for lemma in self._morphology.lemmas(word).likely:
                words[lemma].append(word)
        return words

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
