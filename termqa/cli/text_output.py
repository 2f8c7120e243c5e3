"""The result of a check as text: grouped by term, worst first, with the words highlighted."""

import os
import shutil
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator

import typer

from termqa.checking.findings import Finding, Span, gravity
from termqa.checking.job import Result
from termqa.cli.terminal import printable

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_INDENT = " " * 4
_EXCERPT_LINES = 3


def as_text(result: Result, notes: bool) -> str:
    by_term: defaultdict[tuple[str, tuple[str, ...]], list[Finding]] = defaultdict(list)
    for finding in result.findings:
        if notes or finding.is_alarm:
            by_term[finding.term, finding.expected].append(finding)
    groups = sorted(by_term.values(), key=lambda group: (gravity(group[0]), -len(group)))
    page = _Page(name_files=len(result.files) > 1)
    return "\n".join(
        [line for group in groups for line in page.group(group)] + [page.summary(result, notes)]
    )


class _Page:
    def __init__(self, name_files: bool) -> None:
        self._name_files = name_files
        self._coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self._room = _EXCERPT_LINES * max(40, shutil.get_terminal_size((100, 24)).columns - 14)

    def _style(
        self, text: str, colour: str | None = None, bold: bool = False, dim: bool = False
    ) -> str:
        text = printable(text)
        if not self._coloured:
            return text
        return typer.style(text, fg=colour, bold=bold or None, dim=dim or None)

    def group(self, findings: list[Finding]) -> Iterator[str]:
        first = findings[0]
        heading = f"{first.term} → {' | '.join(first.expected)}" if first.expected else first.term
        yield f"{self._style(heading, bold=True)}  {self._style(_tally(findings), dim=True)}"
        if first.note:
            yield self._style(f"  Bank note: {first.note}", dim=True)
        for finding in findings:
            colour = _COLOURS[finding.severity]
            place = f"segment {finding.segment}"
            place = f"{finding.file}, {place}" if self._name_files else place
            label = self._style(f"{finding.severity} {finding.kind}", colour)
            yield f"  {printable(place)}  {label}: {printable(finding.reason)}"
            yield self._side("source", finding.source, finding.source_span, "green")
            yield self._side("target", finding.target, finding.target_span, colour)
        yield ""

    def _side(self, label: str, text: str, span: Span | None, colour: str) -> str:
        start, end = span or (0, 0)
        before, words, after = text[:start], text[start:end], text[end:]
        # With nothing to point at, the reader needs all of the translation.
        room = self._room // 2 if span else 20 * self._room
        if len(before) > room:
            before = "… " + before[-room:].split(" ", 1)[-1]
        if len(after) > room:
            after = after[:room].rsplit(" ", 1)[0] + " …"
        if words:
            words = self._style(words if self._coloured else f"[{words}]", colour, bold=True)
        return (
            f"{_INDENT}{self._style(label, dim=True)}  {printable(before)}{words}{printable(after)}"
        )

    def summary(self, result: Result, notes: bool) -> str:
        summary = result.summary
        alarms = [finding for finding in result.findings if finding.is_alarm]
        verdict = f"{_count(len(alarms), 'alarm')} ({_tally(alarms)})" if alarms else "No alarms"
        line = self._style(verdict, "red" if alarms else "green", bold=True)
        line += f" in {_count(summary.segments, 'segment')}"
        line += f", {summary.untranslated:,} of them untranslated." if summary.untranslated else "."
        if summary.notes:
            line += f" {_count(summary.notes, 'note')}{'' if notes else ' (list with --notes)'}."
        if result.unchecked:
            line += f" {_count(len(result.unchecked), 'file')} could not be checked."
        return line


def _tally(findings: list[Finding]) -> str:
    severities = Counter(finding.severity for finding in findings)
    return ", ".join(_count(number, severity) for severity, number in severities.items())


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
