"""A check's result as JSON, and as text: by term and wording, with the words highlighted."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

import msgspec

from termqa.analysis.groups import Group, groups_of
from termqa.findings import HIDING, Finding, Severity, Span
from termqa.jobs.checking import Result
from termqa.messages import count, printable, short_names
from termqa.reporting.page import Page

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
# The characters shown on either side of the words in question.
_CONTEXT = 120
# With nothing to point at, the reader needs all of the translation, within reason.
_WHOLE = 3000
# So many rows have their first segments written out. The others only name theirs.
_EXPLAINED, _EXAMPLES = 30, 3
# With more rows than that, fewer are, or the table would be lost among them.
_EXPLAINED_OF_MANY = 10
_NOTHING = "Nothing seems to stand for these terms, so they may be left implicit:"
_MOST_MUTED = 20


def as_text(result: Result, notes: bool, hidden: bool = False, everything: bool = False) -> str:
    """The totals, a row for each term and wording, and then some or all of their segments."""
    listed = [f for f in result.findings if notes or f.is_alarm]
    groups = groups_of(listed, result.instances) + groups_of(result.hidden if hidden else (), {})
    page = _FindingsPage(result)
    totals = summary_line(result, notes, "" if hidden else " (list with --hidden)")
    if not groups:
        return totals
    first = groups[:_EXPLAINED_OF_MANY] if groups[_EXPLAINED:] else groups
    explained, most = (groups, None) if everything else (first, _EXAMPLES)
    examples = [line for group in explained for line in page.examples(group, most)]
    if rest := len(groups) - len(explained):
        examples += [f"… and the segments of {count(rest, 'more row')} (list with --all)", ""]
    # On a terminal it is the end that stays in view.
    return "\n".join([totals, "", *page.table(groups), "", *examples, totals])


def _title(group: Group) -> str:
    first = group.findings[0]
    if first.check != "terms":
        return f"{first.topic} ×{len(group.findings):,}"
    is_alone = first.kind in ("not-kept", "usage") and first.expected == (first.term,)
    title = (
        f"{first.term} → {' | '.join(first.expected)}"
        if first.expected and not is_alone
        else first.term
    )
    wording = group.wording or ("nothing" if first.has_no_rival else first.kind)
    return f"{title}: {wording if group.wording else f'({wording})'} ×{len(group.findings):,}"


class _FindingsPage(Page):
    def __init__(self, result: Result) -> None:
        super().__init__()
        self._name_files = len(result.files) + len(result.unchecked) > 1
        self._short = short_names(result.files)

    def table(self, groups: list[Group]) -> Iterator[str]:
        for has_no_rival, run in groupby(groups, lambda group: group.findings[0].has_no_rival):
            if has_no_rival:
                yield self.line("  ", _NOTHING, indent=2)
            yield from map(self._row, run)

    def _row(self, group: Group) -> str:
        first = group.findings[0]
        label = "hidden" if first.is_hidden else first.severity
        places = ", ".join(self._place(finding) for finding in group.findings[:_EXAMPLES])
        remark = f"  (in {places}{', …' if group.findings[_EXAMPLES:] else ''})"
        remark += "  Nearly always: the bank may be out of date." if group.is_usual else ""
        return self.line(
            "  ", f"{label:<7}", f"  {_title(group)}{remark}", _COLOURS[first.severity], 13
        )

    def _place(self, finding: Finding) -> str:
        return (
            f"{self._short[finding.file]} {finding.segment}"
            if self._name_files
            else finding.segment
        )

    def examples(self, group: Group, most: int | None) -> Iterator[str]:
        findings, first = group.findings, group.findings[0]
        yield self.line("", _title(group), indent=2)
        if (
            first.check == "terms"
            and first.note
            and any(finding.kind != "usage" for finding in findings)
        ):
            yield self.line(f"  Bank note: {first.note}")
        elif first.check == "checklist":
            for note in dict.fromkeys(filter(None, (finding.note for finding in findings))):
                yield self.line(f"  Your note: {note}")
        for finding in findings[:most]:
            colour = _COLOURS[finding.severity]
            place = f"{finding.file}, " if self._name_files else ""
            place += f"segment {finding.segment}{' (locked)' if finding.locked else ''}"
            place += f" ({finding.decision})" if finding.decision else ""
            label = f"{finding.severity} {finding.kind}"
            yield self.line(f"  {place}  ", label, f": {finding.reason}", colour)
            yield self._side("source", finding.source, finding.source_span, "green")
            yield self._side("target", finding.target, finding.shown_span, colour)
        if most and findings[most:]:
            yield f"  … and {len(findings) - most:,} more (list with --all)"
        yield ""

    def _side(self, label: str, text: str, span: Span | None, colour: str) -> str:
        start, end = span or (0, 0)
        room = _CONTEXT if span else _WHOLE
        words = text[start:end]
        before, after = text[max(0, start - room) : start], text[end : end + room]
        if start > room:
            before = "… " + before.split(" ", 1)[-1]
        if len(text) > end + room:
            after = after.rsplit(" ", 1)[0] + " …"
        words = f"[{words}]" if words and not self.is_coloured else words
        return self.line(f"    {label}  {before}", words, after, colour, len(label) + 6)


def summary_line(result: Result, notes: bool, hint: str = "") -> str:
    summary = result.summary
    alarms = [finding for finding in result.findings if finding.is_alarm]
    noun = "new alarm" if summary.older else "alarm"
    verdict = f"{count(len(alarms), noun)} ({_tally(alarms)})" if alarms else f"No {noun}s"
    rest = f" in {count(summary.segments, 'segment')}"
    others = {
        "untranslated": summary.untranslated,
        "locked": summary.locked,
        "left out": summary.left_out,
    }
    parts = [f"{number:,} {state}" for state, number in others.items() if number]
    rest += f" ({', '.join(parts)})." if parts else "."
    if summary.older:
        rest += f" {count(summary.older, 'older alarm is', 'older alarms are')} still open."
    if "terms" not in (*result.checks, *result.checks_left_out):
        rest += " Terms were not checked: name a term bank with --terms."
    if result.checks_left_out:
        rest += f" Checked only: {', '.join(result.checks)}."
    if summary.not_translatable:
        rest += f" {summary.not_translatable:,} more had nothing to translate."
    if summary.notes:
        rest += f" {count(summary.notes, 'note')}{'' if notes else ' (list with --notes)'}."
    rest += "".join(
        f" {line}" for line in hidden_lines([f.decision for f in result.hidden], result.muted, hint)
    )
    if result.unchecked:
        rest += f" Not everything could be checked: {count(len(result.unchecked), 'problem')}."
    colour = "red" if alarms or result.unchecked else "yellow" if summary.older else "green"
    return Page().line("", verdict, rest, colour, 0)


def hidden_lines(decisions: list[str], muted: list[str], hint: str) -> Iterator[str]:
    """Count the findings that each kind of decision hides, and name the muted terms."""
    if counts := Counter(decisions):
        parts = (f"{counts[name]:,} {words}" for name, words in HIDING.items() if counts[name])
        yield f"Hidden{hint}: {', '.join(parts)}."
    if muted:
        more = f", and {len(muted) - _MOST_MUTED:,} more" if muted[_MOST_MUTED:] else ""
        yield f"Muted, and never flagged: {', '.join(muted[:_MOST_MUTED])}{more}."


def _tally(findings: list[Finding]) -> str:
    severities = Counter(finding.severity for finding in findings)
    return ", ".join(count(number, severity) for severity, number in severities.items())


class _Finding(msgspec.Struct, frozen=True, gc=False):
    """A finding without its segment's text, which would make the output many times as large."""

    file: str
    segment: str
    check: str
    term: str
    expected: tuple[str, ...]
    found: str | None
    instead: str | None
    kind: str
    severity: Severity
    reason: str
    note: str
    source_span: Span | None
    target_span: Span | None
    instead_span: Span | None
    locked: bool
    decision: str


def as_json(result: Result) -> bytes:
    return msgspec.json.encode(
        {
            "summary": result.summary,
            "checks": result.checks,
            "findings": msgspec.convert(result.findings, list[_Finding], from_attributes=True),
            "hidden": msgspec.convert(result.hidden, list[_Finding], from_attributes=True),
            "muted": result.muted,
            "warnings": list(map(printable, result.warnings)),
            "unchecked": [printable(str(error)) for error in result.unchecked],
        }
    )
