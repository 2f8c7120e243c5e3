"""The three ways of writing a prescribed term into a source (Corral and Saralegi 2024)."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Scheme = Literal["morph-masking", "copy-and-inflect", "replace"]
# A stretch of an annotated source, with its factor. Joined, the stretches are its text.
Stretch = tuple[str, str]

PLAIN, GRAMMAR = "0", "E"
FACTORS = (PLAIN, "B", "I", GRAMMAR, "1", "2")
SEPARATOR = "￨"


class Constraint(Struct, frozen=True):
    """A term in `source[start:end]`, and what it must become.

    `case` is a grammar token for its capitals, and `grammar` are those for its endings.
    """

    start: int
    end: int
    target: str
    case: str = ""
    grammar: tuple[str, ...] = ()

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    def moved(self, shift: int) -> "Constraint":
        return replace(self, start=self.start + shift, end=self.end + shift)


def annotated(source: str, constraints: Sequence[Constraint], scheme: Scheme) -> list[Stretch]:
    """The source with its terms written in. They must not overlap."""
    stretches, place = [], 0
    for term in sorted(constraints, key=lambda constraint: constraint.start):
        before = source[place : term.start]
        # A term that was part of a compound becomes a word of its own.
        stretches.append((before + space_beside(source[: term.start][-1:]), PLAIN))
        stretches += _term(source[term.start : term.end], term, scheme)
        stretches.append((space_beside(source[term.end : term.end + 1]), PLAIN))
        place = term.end
    return [stretch for stretch in (*stretches, (source[place:], PLAIN)) if stretch[0]]


def space_beside(character: str) -> str:
    """What keeps a text apart from this neighbour: a space, if it is a letter or a digit."""
    return " " if character.isalnum() else ""


def _term(written: str, constraint: Constraint, scheme: Scheme) -> Iterator[Stretch]:
    if scheme == "copy-and-inflect":
        yield from ((written, "1"), (f" {constraint.target}", "2"))
        return
    is_masked = scheme == "morph-masking"
    first, space, rest = constraint.target.partition(" ")
    if is_masked and constraint.case:
        yield constraint.case, GRAMMAR
    yield from ((first, "B"), (space + rest, "I"))
    yield from ((token, GRAMMAR) for token in constraint.grammar if is_masked)


def as_replaced(stretches: Sequence[Stretch]) -> str:
    """A source of any scheme as plain text, with the target's terms in place of its own."""
    kept = "".join(text for text, factor in stretches if factor not in (GRAMMAR, "1"))
    return " ".join(kept.split())


def as_words(stretches: Sequence[Stretch]) -> str:
    """A source as the paper prints it, and as OpenNMT-py reads it: word￨factor."""
    return " ".join(
        f"{word}{SEPARATOR}{factor}"
        for text, factor in stretches
        for word in text.replace(SEPARATOR, "|").split()
    )
