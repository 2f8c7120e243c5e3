"""The result of a check as JSON."""

import msgspec

from termqa.cli.terminal import printable
from termqa.findings import Kind, Severity, Span
from termqa.jobs.checking import Result


class _Finding(msgspec.Struct, frozen=True, gc=False):
    """A finding without its segment's text, which would make the output many times as large."""

    file: str
    segment: str
    term: str
    expected: tuple[str, ...]
    found: str | None
    kind: Kind
    severity: Severity
    reason: str
    note: str
    source_span: Span | None
    target_span: Span | None
    locked: bool
    decision: str


def as_json(result: Result) -> bytes:
    return msgspec.json.encode(
        {
            "summary": result.summary,
            "findings": msgspec.convert(result.findings, list[_Finding], from_attributes=True),
            "warnings": list(map(printable, result.warnings)),
            "unchecked": [printable(str(error)) for error in result.unchecked],
        }
    )
