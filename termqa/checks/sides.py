"""One side of a segment."""

from msgspec import Struct

from termqa.matching.matcher import Matcher
from termqa.matching.occurrences import Occurrence
from termqa.words.tokens import Token


class Side(Struct, frozen=True, gc=False):
    """A text, the matcher for its language, and all that the matcher found in it."""

    text: str
    matcher: Matcher
    occurrences: list[Occurrence]

    def written(self, occurrence: Occurrence) -> str:
        return self.text[occurrence.start : occurrence.end]

    def term(self, occurrence: Occurrence) -> str:
        return self.matcher.terms[occurrence.term]

    def tokens(self, occurrence: Occurrence) -> list[Token]:
        return self.matcher.tokens(self.written(occurrence))
