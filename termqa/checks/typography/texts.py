"""A segment as the rules of typography read it."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from termqa.findings import Finding, Severity, Span, flag
from termqa.words.markup import mask
from termqa.words.punctuation import Punctuation
from termqa_importers.records import Languages


class Pair(Struct, dict=True):
    """A source and its translation. In `source` and `target`, filler hides markup and code."""

    written_source: str
    written_target: str
    row: int
    languages: Languages
    habits: Punctuation

    @cached_property
    def source(self) -> str:
        return mask(self.written_source)

    @cached_property
    def target(self) -> str:
        return mask(self.written_target)

    def finding(
        self,
        kind: str,
        reason: str,
        span: Span,
        severity: Severity | None = None,
        subject: str = "",
    ) -> Finding:
        """Make a finding, whose subject is what it points at unless another is given."""
        subject = subject or self.written_target[slice(*span)]
        return replace(flag(kind, reason, span, severity), term=subject, position=self.row)
