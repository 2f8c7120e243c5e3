"""What is known, and what is found out, while one term of an entry is read."""

from msgspec import Struct

from termqa.banks.readings import GUESS
from termqa.words.language import Language
from termqa.words.lemmas import Morphology


class Cell(Struct):
    """`opposite` is the other side of the entry, which is often the best evidence.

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
    is_verb: bool = False
    has_article: bool = False
    is_inverted: bool = False

    @property
    def language(self) -> Language:
        return self.morphology.language

    def did(self, step: str, is_guess: bool = False) -> None:
        self.steps.append(step + GUESS if is_guess else step)
