"""The best morphology that there is for a language, and those that need no dictionary."""

from collections.abc import Callable, Iterable
from functools import cache

import Stemmer

from termqa.words import basque, korean
from termqa.words.compounds import Part, split_loanwords
from termqa.words.dictionary import open_dictionary
from termqa.words.dictionary_morphology import DictionaryMorphology
from termqa.words.language import Language, language, without_attachments
from termqa.words.lemmas import Morphology


class BasqueMorphology(Morphology):
    def _by_rule(self, word: str) -> Iterable[str]:
        nouns = [analysis.lemma for analysis in basque.analyses(word)]
        return nouns + [verb for noun in (word, *nouns) for verb in basque.participles(noun)]


class KoreanMorphology(Morphology):
    def _by_rule(self, word: str) -> Iterable[str]:
        return without_attachments(word, self.language) | korean.verbs(word)

    def term_lemmas(self, word: str, in_phrase: bool) -> set[str]:
        # Nearly any word could be a form of some verb, so a bank's word is not read as one.
        return {word, *without_attachments(word, self.language)} if in_phrase else {word}

    def parts(self, word: str, is_listed: Callable[[str], bool]) -> list[Part]:
        return korean.split_compound(word, self.language, is_listed)


class KatakanaMorphology(Morphology):
    """Japanese loanwords: a run of katakana is one token, and may be several words."""

    def _by_rule(self, word: str) -> Iterable[str]:
        # A final long vowel is a matter of house style: サーバー, サーバ.
        return [word.removesuffix("ー")] if len(word) > 3 else []

    def term_lemmas(self, word: str, in_phrase: bool) -> set[str]:
        return self.lemmas(word).likely

    def parts(self, word: str, is_listed: Callable[[str], bool]) -> list[Part]:
        return [] if word.isascii() else split_loanwords(word, is_listed)


class StemMorphology(Morphology):
    fallback = "word stems, which can pass a related word as the term"

    def __init__(self, language: Language, stem_of: Callable[[str], str]) -> None:
        super().__init__(language)
        self._stem_of = stem_of

    def _by_rule(self, word: str) -> Iterable[str]:
        return [self._stem_of(word)]

    def term_lemmas(self, word: str, in_phrase: bool) -> set[str]:
        return self.lemmas(word).likely


class ExactMorphology(Morphology):
    def __init__(self, language: Language) -> None:
        super().__init__(language)
        if not language.unspaced:
            self.fallback = "exact words, and gives a note where a translation changes an ending"


_GRAMMARS: dict[str, Callable[[Language], Morphology]] = {
    "basque": BasqueMorphology,
    "korean": KoreanMorphology,
    "katakana": KatakanaMorphology,
}


@cache
def morphology(tag: str) -> Morphology:
    facts = language(tag)
    if facts.grammar:
        return _GRAMMARS[facts.grammar](facts)
    if dictionary := open_dictionary(facts):
        if facts.code == "ru":
            # Only a Russian job should wait for pymorphy3 to load.
            from termqa.words.russian import RussianMorphology

            return RussianMorphology(facts, dictionary)
        return DictionaryMorphology(facts, dictionary)
    if stem_of := stemmer(facts.code):
        return StemMorphology(facts, stem_of)
    return ExactMorphology(facts)


@cache
def stemmer(code: str) -> Callable[[str], str] | None:
    """Snowball's stemmer for a language, if it has one."""
    try:
        snowball = Stemmer.Stemmer("no" if code in ("nb", "nn") else code)
    except KeyError:
        return None
    stem_of: Callable[[str], str] = snowball.stemWord
    return stem_of
