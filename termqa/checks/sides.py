"""One side of a segment, as every check reads it."""

from functools import cached_property

from msgspec import Struct

from termqa.matching.matcher import Matcher
from termqa.matching.occurrences import Occurrence
from termqa.words.markup import code_in, mask
from termqa.words.tokens import Token


class Side(Struct, dict=True):
    """A text, the matcher for its language, and the terms that the matcher found in it."""

    text: str
    matcher: Matcher
    occurrences: list[Occurrence]

    @cached_property
    def tokens(self) -> list[Token]:
        """Its words and marks, which are cut when a check first asks, and then shared."""
        return self.matcher.tokens(self.text)

    @cached_property
    def masked(self) -> str:
        return mask(self.text, self.matcher.spared)

    @cached_property
    def code(self) -> dict[str, None]:
        """The distinct pieces of code in it, in their order."""
        return dict.fromkeys(code_in(self.text))

    def written(self, occurrence: Occurrence) -> str:
        return self.text[occurrence.start : occurrence.end]

    def term(self, occurrence: Occurrence) -> str:
        return self.matcher.terms[occurrence.term]

    def tokens_of(self, occurrence: Occurrence) -> list[Token]:
        return self.matcher.tokens(self.written(occurrence))
