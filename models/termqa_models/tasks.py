"""What a caller brings: a segment with its terms located, a judge, and the target language."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct

from termqa_models.schemes import Constraint

Span = tuple[int, int]


class Fault(Struct, frozen=True):
    """A term that a translation lacks, or a forbidden one that it has.

    `term` is what should be there, if anything is prescribed, `place` is where the source asks for
    it, and `span` has the wrong words if they are known.
    """

    reason: str
    term: str = ""
    place: Span | None = None
    span: Span | None = None
    # The term is there, but fewer times than in the source, and a pronoun may stand in.
    is_doubtful: bool = False


class Task(Struct, frozen=True):
    """A segment to translate or repair, with the judges of a translation.

    `faults` has one for each instance of a term that is wrong, `rendered` where the others are.
    """

    source: str
    target: str
    constraints: Sequence[Constraint]
    faults: Callable[[str], list[Fault]]
    rendered: Callable[[str], list[Span]]

    def sure_faults(self, text: str) -> list[Fault]:
        return [fault for fault in self.faults(text) if not fault.is_doubtful]


class Outcome(Struct, frozen=True):
    """A translation that has no fault, or why there is none."""

    text: str | None
    reason: str = ""


class Code(Struct, frozen=True):
    """A tag, which may lie between words or inside one, or else a placeholder or an address."""

    start: int
    end: int
    is_tag: bool
    # Whether it is the first or the second of a pair of tags.
    opens: bool = False
    closes: bool = False


class Swap(Struct, frozen=True):
    start: int
    end: int
    text: str

    def made_in(self, text: str) -> str:
        return text[: self.start] + self.text + text[self.end :]


class Grammar(Protocol):
    """The target language."""

    # Those that the dictionary may be asked about, where a model's vocabulary lacks one.
    letters: str

    def codes(self, text: str) -> list[Code]: ...

    def number_spans(self, text: str) -> list[Span]: ...

    def numbers(self, text: str) -> Counter[str]:
        """Their values, which are the same in every language."""

    def knows(self, word: str) -> bool: ...

    def is_small(self, word: str) -> bool:
        """Whether it is a function word, with which no term starts or ends."""

    def cuts(self, word: str) -> list[int]:
        """Where the parts of a compound meet."""

    def forms(self, term: str) -> list[str]:
        """The term as it is, and then inflected."""

    def in_case_of(self, text: str, span: Span, form: str, keeps_capital: bool) -> str:
        """A form with the capitals of the span that it replaces."""

    def joined(self, term: str, is_first: bool, is_last: bool) -> list[str]:
        """The term as a part of a compound."""

    def occurrences(self, term: str, text: str) -> list[Span]: ...

    def determiners(self, text: str, noun: int) -> list[Swap]:
        """All that may be put for the determiner before a place, itself included if it may."""

    def rewordings(self, text: str, word: Span) -> list[Swap]:
        """The other forms of a word that agrees."""
