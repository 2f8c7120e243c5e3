"""What a caller brings: a segment with its terms located, a judge, and the target language."""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct

from termqa_models.schemes import Constraint

Span = tuple[int, int]


class Fault(Struct, frozen=True):
    """A term that a translation lacks, or a forbidden one that it has.

    `place` is where the source asks for it.
    """

    reason: str
    place: Span | None = None


class Task(Struct, frozen=True):
    """A segment to translate. `faults` has one for each wrong instance of a term in a text."""

    source: str
    target: str
    constraints: Sequence[Constraint]
    faults: Callable[[str], list[Fault]]


class Draft(Struct, frozen=True):
    """A translation, how likely the model finds it, and why it is a guess if it is one."""

    text: str
    log_probability: float = 0
    doubt: str = ""


class Outcome(Struct, frozen=True):
    """A segment's translations, the best first, or the `reason` why there are none."""

    texts: list[str]
    reason: str = ""
    # Why they are all guesses, if they are.
    doubt: str = ""


class Code(Struct, frozen=True):
    """A tag, which may lie between words or inside one, or else a placeholder or an address."""

    start: int
    end: int
    is_tag: bool
    # Whether it is the first or the second of a pair of tags.
    opens: bool = False
    closes: bool = False


class Grammar(Protocol):
    """The target language."""

    # Those that the dictionary may be asked about, where a model's vocabulary lacks one.
    letters: str
    # The marks that take a no-break space before them.
    no_break_before: str

    def codes(self, text: str) -> list[Code]: ...

    def number_spans(self, text: str) -> list[Span]: ...

    def keeps_numbers(self, source: str, translation: str) -> bool: ...

    def knows(self, word: str) -> bool: ...

    def occurrences(self, term: str, text: str) -> list[Span]: ...
