"""The cell of a bank that is being read, and tests on its words that need no matcher."""

import re

from msgspec import Struct

from termqa.banks.readings import GUESS
from termqa.words.language import Language
from termqa.words.lemmas import Morphology
from termqa.words.parts_of_speech import PartOfSpeech

# A pattern for what stands between quotation marks, with the words as its group.
IN_QUOTES = r" ?((?! )[^\"“”„«»]+?) ?"

# A word keeps the space or the apostrophe after it, so that words can be joined again.
_WORD = re.compile(r"[^\W\d_]{1,4}['’](?=\w{2})|\S+\s*")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufffe\uffff]")


class Cell(Struct):
    """What is known, and what is found out, while one term of an entry is read.

    `opposite` is the other side of the entry, which is often the best evidence.
    A wrong guess raises fewer false alarms if it gives a source fewer forms, and a target more.
    """

    morphology: Morphology
    is_source: bool
    opposite: str
    opposite_morphology: Morphology
    # What was done to the text, for the entry's reason.
    steps: list[str] = []
    glosses: list[str] = []
    acronyms: list[str] = []
    parts_of_speech: set[PartOfSpeech] = set()
    has_article: bool = False
    is_inverted: bool = False

    @property
    def language(self) -> Language:
        return self.morphology.language

    def did(self, step: str, is_guess: bool = False) -> None:
        self.steps.append(step + GUESS if is_guess else step)


def without_controls(text: str) -> str:
    """Drops control characters, which mean nothing here and which XML cannot hold."""
    return _CONTROLS.sub("", text)


def words_in(text: str) -> list[str]:
    return _WORD.findall(text)


def joined(*parts: str) -> str:
    """Joins parts with a space, except after an elided word."""
    words = " ".join(filter(None, map(str.strip, parts)))
    return re.sub(r"(?<![\w'’])([^\W\d_]{1,4}(?<![sS])['’]) ", r"\1", words)


def is_small(word: str, language: Language) -> bool:
    return any(map(language.is_function_word, language.plain_words(word)[:1]))


def is_article(word: str, language: Language) -> bool:
    plain = language.plain_words(word)
    return len(plain) == 1 and plain[0] in (*language.articles, language.indefinite_article)


def starts_small(text: str, language: Language) -> bool:
    return any(is_small(word, language) for word in words_in(text)[:1])


def content_words(text: str, language: Language) -> int:
    return sum(not is_small(word, language) for word in words_in(text.replace("-", " ")))


def starts_with_infinitive(text: str, morphology: Morphology) -> bool:
    """Whether a term starts with an infinitive or, as in German, ends with one."""
    language = morphology.language
    words = words_in(text)[:: -1 if language.nouns_have_capitals else 1]
    bare = (word.strip().rstrip("'’") for word in words)
    word = next((word for word in bare if word.lower() not in language.reflexives), "")
    if language.nouns_have_capitals:
        return word.islower() and morphology.is_verb(word)
    return morphology.is_verb(language.fold(word))


def known_words(text: str, morphology: Morphology) -> int:
    return sum(morphology.knows(morphology.language.fold(w)) for w in _LETTERS.findall(text))
