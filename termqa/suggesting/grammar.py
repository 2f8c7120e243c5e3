"""What the models need to know of a target language."""

from functools import lru_cache

from termqa.checks.checker import Checker
from termqa.checks.choice import CheckChoice
from termqa.matching.matcher import Matcher
from termqa.words.markup import markup_in
from termqa.words.morphology import morphology
from termqa.words.numbers import number_spans, numbers_in
from termqa.words.punctuation import punctuation
from termqa_importers.markup import closes, opens, stands_as_a_word
from termqa_importers.records import Languages, Segment
from termqa_models.tasks import Code, Span


class TargetGrammar:
    number_spans = staticmethod(number_spans)

    def __init__(self, languages: Languages) -> None:
        self._numbers = Checker([], languages, checks=CheckChoice(("numbers",)))
        self._morphology = morphology(languages.target)
        self._language = language = self._morphology.language
        self.letters = language.own_letters + language.own_letters.upper()
        self.no_break_before = punctuation(languages.target).no_break_before
        self._matcher = lru_cache(1000)(lambda term: Matcher([term], self._morphology))

    def codes(self, text: str) -> list[Code]:
        """The markup of a text. A tag that stands as a word, as {0} may, is a placeholder."""
        return [
            Code(a, b, is_tag and not stands_as_a_word(text, a), opens(text[a:b]), closes(text, a))
            for (a, b), is_tag in markup_in(text)
        ]

    def keeps_numbers(self, source: str, translation: str) -> bool:
        """Whether each figure is there with its unit, or what it stands for: 13 h for 1 p.m."""
        if not (numbers := numbers_in(source)):
            return True
        findings = self._numbers.findings(Segment("", source, translation), translation)
        is_copied = numbers <= numbers_in(translation)
        return not any(finding.is_alarm or not is_copied for finding in findings)

    def knows(self, word: str) -> bool:
        folded = self._language.fold(word)
        return self._morphology.knows(folded) or self._language.is_function_word(folded)

    def occurrences(self, term: str, text: str) -> list[Span]:
        return [occurrence.span for occurrence in self._matcher(term).find([text])[0]]
