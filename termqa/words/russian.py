"""Russian, for which pymorphy3 gives a form all its lemmas where the word list gives one."""

from collections.abc import Collection, Iterator

from pymorphy3 import MorphAnalyzer
from pymorphy3.units import DictionaryAnalyzer

from termqa.words.dictionary import Dictionary
from termqa.words.dictionary_morphology import DictionaryMorphology
from termqa.words.language import Language
from termqa.words.lemmas import Lemmas

# Names and abbreviations share forms with many a common word.
_UNCOMMON = {"Name", "Surn", "Patr", "Abbr", "Init", "Erro", "Dist"}


class RussianMorphology(DictionaryMorphology):
    def __init__(self, language: Language, dictionary: Dictionary) -> None:
        super().__init__(language, dictionary)
        # No guessing units: the learned endings do that.
        self._analyser = MorphAnalyzer(
            lang="ru", units=[DictionaryAnalyzer()], probability_estimator_cls=None
        )

    def _lemmas(self, word: str) -> Lemmas:
        lemmas = super()._lemmas(word)
        more = {
            self.language.fold(parse.normal_form)
            for parse in self._analyser.parse(word)
            if _UNCOMMON.isdisjoint(parse.tag.grammemes)
        }
        return Lemmas(lemmas.likely | more, lemmas.possible | more)

    def starts(self, lemmas: Collection[str]) -> set[str]:
        return super().starts(lemmas).union(*map(self._changed_stems, lemmas))

    def _changed_stems(self, lemma: str) -> Iterator[str]:
        """The forms that do not start as the word list expects: имени, of имя."""
        usual = tuple(start for start in self._dictionary.starts(lemma) if len(start) > 2)
        for parse in self._analyser.parse(lemma):
            if self.language.fold(parse.normal_form) == lemma:
                forms = (self.language.fold(form.word) for form in parse.lexeme)
                yield from (form for form in forms if not form.startswith(usual))
