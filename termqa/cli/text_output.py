"""The result of a check as text: grouped by term, worst first, with the words highlighted."""

import os
import shutil
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator

import typer

from termqa.checking.findings import Finding, Span, gravity
from termqa.checking.job import Result
from termqa.cli.terminal import printable

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
# The characters shown on either side of the words in question.
_CONTEXT = 120
# With nothing to point at, the reader needs all of the translation, within reason.
_WHOLE = 3000
# Mark the highlight while a line is wrapped. No printable text has them.
_ON, _OFF = "\x01", "\x02"


def as_text(result: Result, notes: bool) -> str:
    by_term: defaultdict[tuple[str, tuple[str, ...]], list[Finding]] = defaultdict(list)
    for finding in result.findings:
        if notes or finding.is_alarm:
            by_term[finding.term, finding.expected].append(finding)
    groups = sorted(by_term.values(), key=lambda group: (gravity(group[0]), -len(group)))
    page = _Page(name_files=len(result.files) + len(result.unchecked) > 1)
    lines = [line for group in groups for line in page.group(group)]
    return "\n".join([*lines, page.summary(result, notes)])


class _Page:
    def __init__(self, name_files: bool) -> None:
        self._name_files = name_files
        self._is_terminal = sys.stdout.isatty()
        self._is_coloured = self._is_terminal and not os.environ.get("NO_COLOR")
        self._width = max(40, shutil.get_terminal_size().columns)

    def _line(self, before: str, words: str, after: str, colour: str | None, indent: int) -> str:
        """A line with some words in bold, which on a terminal wraps under `indent`."""
        line = f"{printable(before)}{_ON}{printable(words)}{_OFF}{printable(after)}"
        if self._is_terminal and len(line) > self._width:
            line = textwrap.fill(line, self._width, subsequent_indent=" " * indent)
        on, off = (
            typer.style(_ON, fg=colour, bold=True).split(_ON) if self._is_coloured else ("", "")
        )
        return line.replace(_ON, on).replace(_OFF, off)

    def group(self, findings: list[Finding]) -> Iterator[str]:
        first = findings[0]
        has_rendering = first.expected and first.kind != "not-kept"
        heading = f"{first.term} → {' | '.join(first.expected)}" if has_rendering else first.term
        yield self._line("", heading, f"  {_tally(findings)}", None, 2)
        if first.note:
            yield self._line(f"  Bank note: {first.note}", "", "", None, 4)
        for finding in findings:
            colour = _COLOURS[finding.severity]
            place = f"{finding.file}, " if self._name_files else ""
            label = f"{finding.severity} {finding.kind}"
            yield self._line(
                f"  {place}segment {finding.segment}  ", label, f": {finding.reason}", colour, 4
            )
            yield self._side("source", finding.source, finding.source_span, "green")
            yield self._side("target", finding.target, finding.target_span, colour)
        yield ""

    def _side(self, label: str, text: str, span: Span | None, colour: str) -> str:
        start, end = span or (0, 0)
        room = _CONTEXT if span else _WHOLE
        before, words, after = (
            text[max(0, start - room) : start],
            text[start:end],
            text[end : end + room],
        )
        if start > room:
            before = "… " + before.split(" ", 1)[-1]
        if len(text) > end + room:
            after = after.rsplit(" ", 1)[0] + " …"
        words = f"[{words}]" if words and not self._is_coloured else words
        return self._line(f"    {label}  {before}", words, after, colour, len(label) + 6)

    def summary(self, result: Result, notes: bool) -> str:
        summary = result.summary
        alarms = [finding for finding in result.findings if finding.is_alarm]
        verdict = f"{_count(len(alarms), 'alarm')} ({_tally(alarms)})" if alarms else "No alarms"
        rest = f" in {_count(summary.segments, 'segment')}"
        rest += f", {summary.untranslated:,} of them untranslated." if summary.untranslated else "."
        if summary.notes:
            rest += f" {_count(summary.notes, 'note')}{'' if notes else ' (list with --notes)'}."
        if result.unchecked:
            rest += f" {_count(len(result.unchecked), 'file')} could not be checked."
        return self._line("", verdict, rest, "red" if alarms or result.unchecked else "green", 0)


def _tally(findings: list[Finding]) -> str:
    severities = Counter(finding.severity for finding in findings)
    return ", ".join(_count(number, severity) for severity, number in severities.items())


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
