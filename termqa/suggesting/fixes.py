"""Fixes that need no model: those whose form is certain, and that leave all agreement as it is."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from rapidfuzz.distance import OSA

from termqa.banks.concepts import Concept
from termqa.checks.checker import Checker
from termqa.findings import Finding
from termqa.words.inflection import in_case_of
from termqa.words.language import without_accents
from termqa.words.lemmas import Morphology
from termqa.words.markup import mask
from termqa.words.morphology import morphology
from termqa_importers.records import Segment

_WORD = re.compile(r"[^\W_]+")
_LAST_WORD = re.compile(r"([^\W_]+)\W*$")
# What makes some words a part of a longer one: e-mail, Pumpen|haus.
_WORD_END, _WORD_START = re.compile(r"\w-?$"), re.compile(r"-?\w")
_LONGEST_ENDING = 2
_SHORTEST_HEAD = 4


class Fixer:
    """Makes fixes in one language. `texts` from the job show the gender of a noun."""

    def __init__(self, tag: str, texts: Sequence[str]) -> None:
        self._morphology: Morphology = morphology(tag)
        self._language = self._morphology.language
        self._text = "\n".join(texts).lower()
        self._usual_gender = cache(self._gender_in_the_job)

    def fixes(self, segment: Segment, term: str, checker: Checker) -> Iterator[str]:
        """Translations with one fault of a term put right, which the checker agrees with."""
        target = segment.target
        alarms = checker.alarms(segment, target)
        for alarm in (alarm for alarm in alarms if alarm.term == term):
            start, end = alarm.target_span or (0, 0)
            before, found, after = target[:start], target[start:end], target[end:]
            is_part = _WORD_END.search(before) or _WORD_START.match(after)
            if not found or mask(found) != found or (is_part and not self._language.unspaced):
                continue
            concept = checker.concept_of(alarm)
            for expected in concept.allowed[:2]:
                if form := self._form(concept, alarm, mask(before), found, expected, mask(after)):
                    text = before + in_case_of(target, (start, end), form) + after
                    if len(checker.alarms(segment, text)) < len(alarms):
                        yield text

    def _form(
        self, concept: Concept, alarm: Finding, before: str, found: str, expected: str, after: str
    ) -> str:
        if concept.keep:
            return expected
        banned = [term for term in concept.forbidden if _ending(found, term) is not None]
        if not banned:
            return self._respelled(found, expected) if alarm.kind != "missing" else ""
        ending = _ending(found, banned[0])
        previous = last[1].lower() if (last := _LAST_WORD.search(before)) else ""
        is_alone = not previous and not _WORD.search(after)
        if ending and not self._is_plural(expected, ending):
            return self._respelled(found, expected)
        language = self._language
        heeds_sound = language.apostrophe == "elision" and 0 < len(previous) < 6
        heeds_sound |= language.no_agreement and language.plain_words(previous) == ["a"]
        fits = is_alone or (
            self._agrees(banned[0], expected, previous)
            and (not heeds_sound or _first_sound(found) == _first_sound(expected))
        )
        return expected + (ending or "") if fits else ""

    def _is_plural(self, term: str, ending: str) -> bool:
        """Whether a term takes this -s. A phrase whose noun comes first does not."""
        words = _WORD.findall(term.lower())
        is_last = len(words) == 1 or self._language.no_agreement
        return ending == "s" and is_last and self._morphology.knows(f"{words[-1]}s")

    def _respelled(self, found: str, expected: str) -> str:
        """The term with the endings that the translation gave its words."""
        ours, theirs = (self._content(text) for text in (found, expected))
        if len(ours) != len(theirs):
            # A word that is added has to agree, which it does only beside the bank's own forms.
            has_cases = self._language.free_order or self._language.links is not None
            is_part = set(map(str.lower, ours)) < set(map(str.lower, theirs))
            return expected if is_part and not has_cases and self._has_head(found, expected) else ""
        forms = dict(zip(theirs, map(self._word, ours, theirs), strict=True))
        if not all(forms.values()):
            return ""
        return _WORD.sub(lambda word: forms.get(word[0], word[0]), expected)

    def _word(self, found: str, expected: str) -> str:
        fold, knows = self._language.fold, self._morphology.knows
        if fold(expected) in self._morphology.lemmas(fold(found)).likely:
            return expected[0] + found[1:]
        ending = _ending(without_accents(found), without_accents(expected))
        if ending is not None and (ending in ("", "s") or knows(fold(expected + ending))):
            return expected + ending
        for ending in ("", "s") if not knows(fold(found)) else ():
            form = expected + ending
            is_slip = OSA.distance(fold(found), fold(form)) == 1 and found[-1] == form[-1]
            if is_slip and (not ending or knows(fold(form))):
                return form
        return ""

    def _content(self, text: str) -> list[str]:
        is_small, plain = self._language.is_function_word, self._language.plain_words
        return [word for word in _WORD.findall(text) if not all(map(is_small, plain(word)))]

    def _has_head(self, one: str, other: str) -> bool:
        """Whether the noun that others agree with is the same in both."""
        first, second = (self._content(text.lower()) or [""] for text in (one, other))
        if self._language.links is None:
            return self._language.no_agreement or first[0] == second[0]
        cuts = range(len(first[-1]) - _SHORTEST_HEAD + 1)
        ends = (first[-1][cut:] for cut in cuts if second[-1].endswith(first[-1][cut:]))
        return len(first) == len(second) == 1 and any(map(self._morphology.knows, ends))

    def _agrees(self, banned: str, expected: str, previous: str) -> bool:
        if self._has_head(banned, expected):
            return True
        genders = self._language.genders
        shown = (number for number, words in enumerate(genders) if previous in words.split())
        gender = next(shown, self._usual_gender(banned))
        return gender is not None and gender == self._usual_gender(expected)

    def _gender_in_the_job(self, term: str) -> int | None:
        uses = re.finditer(rf" {re.escape(term.lower())}\b", self._text)
        befores = {self._text[max(0, use.start() - 12) : use.start()] for use in uses}
        previous = {word[1] for text in befores if (word := _LAST_WORD.search(text))}
        seen = [n for n, signs in enumerate(self._language.genders) if previous & {*signs.split()}]
        return seen[0] if len(seen) == 1 else None


def _ending(found: str, term: str) -> str | None:
    """What a text adds to a term, or None if it is more than an ending."""
    found, term = (text.lower().replace("’", "'") for text in (found, term))
    is_form = found.startswith(term) and len(found) - len(term) <= _LONGEST_ENDING
    return found[len(term) :] if is_form else None


def _first_sound(text: str) -> str:
    """Class a word by its first sound, as articles do. Spelling does not tell an h's."""
    letter = without_accents(text[0].lower())
    if letter in "aeiouœ":
        return "vowel"
    return text if letter in "hy" else "consonant"
