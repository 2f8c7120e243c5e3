"""What extraction gives, as the JSON has it."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from termqa_importers.records import Languages

Kind = Literal["noun", "name", "verb", "adjective"]


class Example(Struct, frozen=True, gc=False):
    """A segment, with the file that it is in."""

    file: str
    segment: str
    source: str
    target: str


class TermRendering(Struct, frozen=True):
    """A translation in its dictionary form. A rival is another wording than the commonest one.

    What is no rival is that one, or a word of its family: importer beside importation.
    """

    text: str
    count: int
    is_rival: bool
    examples: list[Example]


class CandidateTerm(Struct, frozen=True):
    """A term of the source, with its renderings from the commonest down."""

    source: str
    count: int
    renderings: list[TermRendering]
    kind: Kind
    is_inconsistent: bool
    example: Example
    languages: Languages


class Extraction(Struct, frozen=True):
    """A job's candidate terms: one pair of languages after another, and in each the best first."""

    terms: list[CandidateTerm]
    warnings: list[str]

    @property
    def inconsistent(self) -> list[CandidateTerm]:
        """The terms that are translated in several ways."""
        return [term for term in self.terms if term.is_inconsistent]


def by_languages(terms: Iterable[CandidateTerm]) -> dict[Languages, list[CandidateTerm]]:
    groups: dict[Languages, list[CandidateTerm]] = {}
    for term in terms:
        groups.setdefault(term.languages, []).append(term)
    return groups
