"""The tables of findings: those to decide on and correct, and those that decisions hide."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import Struct

from termqa.analysis.groups import groups_of
from termqa.decisions.applying import Judgements
from termqa.findings import HIDING, Finding
from termqa.jobs.checking import Result
from termqa.reporting.cells import local_time
from termqa.reporting.file_names import FileNames
from termqa.reporting.row_keys import RowKeys
from termqa.reporting.tables import Column, Table, Text, Value, language_of
from termqa.suggesting.differences import changed_spans
from termqa.suggesting.fixes import Fix
from termqa.suggesting.records import Suggestions

GROUP, TRANSLATION, FIX, KEY = "Group", "Translation", "Fix", "Key"
DECISION, CORRECTION, COMMENT = "Decision", "Corrected translation", "Comment"
QUESTION, ANSWER = "Question", "Answer"
DISMISS, CONFIRM, USE_FIX, USE_EDIT, QUERY, ACCEPT, MUTE = CHOICES = (
    "Dismiss",
    "Confirm error",
    "Use fix",
    "Use edited translation",
    "Query",
    "Accept rendering",
    "Mute term",
)
_WIDTHS = {
    **dict.fromkeys(("Source", TRANSLATION, CORRECTION, FIX), 40),
    **dict.fromkeys(("Suggested repair", "Suggested retranslation"), 40),
    **dict.fromkeys(("Reason", QUESTION, ANSWER, "Why"), 28),
    **dict.fromkeys(
        ("Guess", "Repair's guess", COMMENT, "Confirmed as", "Bank note", "Hidden as"), 24
    ),
    **dict.fromkeys(("Term", "Expected", "Used instead", DECISION, "When", "Kind"), 16),
    "File": 14,
    GROUP: 9,
}
_ABOUT = (GROUP, "File", "Segment", "Term", "Expected", "Used instead", "Severity", "Language")
_ABOUT_THE_REST = ("Reason", "Source", TRANSLATION)
_ENTRIES = (DECISION, CORRECTION, COMMENT, ANSWER)
# Each highlighted text is stored by itself, however many rows have that segment.
_MOST_HIGHLIGHTED = 20


class Review(Struct, frozen=True):
    """A table in which a reviewer decides, with a hidden key for each row."""

    table: Table
    keys: list[str]


class FindingTables:
    """Makes a job's tables of findings, each in the groups that the review screen has."""

    def __init__(
        self, result: Result, judgements: Judgements, names: FileNames, keys: RowKeys
    ) -> None:
        self._result, self._judgements, self._names, self._keys = result, judgements, names, keys
        pairs = {place.languages for place in result.places}
        self._language = cache(lambda languages: language_of(languages, pairs))
        # With no bank, these columns would be empty.
        self._lacking = (
            [] if result.summary.terms_checked else ["Expected", "Used instead", "Bank note"]
        )

    def grouped(self, findings: Sequence[Finding]) -> list[list[Finding]]:
        return [group.findings for group in groups_of(findings, self._result.instances)]

    def to_review(
        self,
        name: str,
        empty: str,
        groups: list[list[Finding]],
        fixes: Mapping[Finding, Fix],
        offers: Sequence[Suggestions] | None = None,
    ) -> Review:
        findings = [finding for group in groups for finding in group]
        found = [fixes.get(f) for f in findings] if fixes else [None] * len(findings)
        blank: list[Value] = [None] * len(findings)
        columns = self._about(groups) | {DECISION: blank, CORRECTION: blank}
        columns |= _used(
            {
                FIX: [
                    _as_text(fix, f) if fix else None
                    for f, fix in zip(findings, found, strict=True)
                ],
                "Guess": [_as_guess(fix.doubt) if fix else None for fix in found],
            }
        )
        columns |= {} if offers is None else _suggested(findings, offers)
        questions = self._reasons(findings, "queried")
        if name == "Queries":
            columns = _inserted(columns, TRANSLATION, {QUESTION: questions, ANSWER: blank})
        else:
            earlier = {QUESTION: questions, "Confirmed as": self._reasons(findings, "confirmed")}
            columns |= {COMMENT: blank} | _used(earlier)
        columns |= _kinds(findings) | {"Bank note": [f.note for f in findings]}
        keys = [
            self._keys.of(f, fix.text if fix else "")
            for f, fix in zip(findings, found, strict=True)
        ]
        return Review(self._table(name, empty, columns), keys)

    def dismissed(self) -> Table:
        groups = self.grouped(self._result.dismissed)
        findings = [finding for group in groups for finding in group]
        judged = list(map(self._judgements.of, findings))
        columns = self._about(groups) | {
            "Why": [j.reason if j else None for j in judged],
            "When": [local_time(j.at) if j else None for j in judged],
        }
        return self._table("Dismissed", "No flag was dismissed.", columns | _kinds(findings))

    def hidden(self) -> Table:
        """List what other decisions than a dismissal hide."""
        groups = self.grouped([f for f in self._result.hidden if f.decision != "dismissed"])
        findings = [finding for group in groups for finding in group]
        columns = self._about(groups) | {"Hidden as": [HIDING[f.decision] for f in findings]}
        return self._table("Hidden", "", columns | _kinds(findings))

    def _table(self, name: str, empty: str, columns: Mapping[str, Sequence[Value]]) -> Table:
        kept = {h: cells for h, cells in columns.items() if h not in self._lacking or any(cells)}
        headings = [Column(h, _WIDTHS.get(h, 12), h in _ENTRIES) for h in kept]
        return Table(name, headings, list(zip(*kept.values(), strict=True)), empty)

    def _about(self, groups: list[list[Finding]]) -> dict[str, Sequence[Value]]:
        """The columns that say what was found, and where."""
        times: Counter[tuple[int, int]] = Counter()
        rows = []
        for number, group in enumerate(groups, 1):
            for f in group:
                times[f.document, f.position] += 1
                is_plain = times[f.document, f.position] > _MOST_HIGHLIGHTED
                rows.append(self._row(number, f, is_plain))
        headings = (*_ABOUT, *_ABOUT_THE_REST)
        return dict(
            zip(headings, zip(*rows, strict=True) if rows else [()] * len(headings), strict=True)
        )

    def _row(self, group: int, f: Finding, is_plain: bool) -> tuple[Value, ...]:
        states = [f.severity, "" if f.is_hidden else f.decision, "locked" if f.locked else ""]
        in_source, in_target = (None, None) if is_plain else (f.source_span, f.shown_span)
        return (
            group,
            self._names.short[f.file],
            f.segment,
            f.term,
            " | ".join(f.expected),
            f.instead or "",
            ", ".join(filter(None, states)),
            self._language(f.languages),
            # These name other segments, with their files.
            self._names.without_folders(f.reason) if f.check == "consistency" else f.reason,
            Text(f.source, f.languages.source, (in_source,) if in_source else (), "source"),
            Text(f.target, f.languages.target, (in_target,) if in_target else (), f.severity),
        )

    def _reasons(self, findings: list[Finding], decision: str) -> list[Value]:
        judged = (self._judgements.of(f) if f.decision == decision else None for f in findings)
        return [judgement.reason if judgement else None for judgement in judged]


def _as_text(fix: Fix, finding: Finding) -> Text:
    spans = changed_spans(finding.target, fix.text)
    return Text(fix.text, finding.languages.target, spans, "warning" if fix.guess else "source")


def _kinds(findings: list[Finding]) -> dict[str, Sequence[Value]]:
    return {"Check": [f.check for f in findings], "Kind": [f.kind for f in findings]}


def _suggested(
    findings: list[Finding], offers: Sequence[Suggestions]
) -> dict[str, Sequence[Value]]:
    by_segment = {(o.file, o.segment, o.source, o.target): o for o in offers}
    found = [by_segment.get((f.file, f.segment, f.source, f.target)) for f in findings]
    return {
        "Suggested repair": [offer.repair if offer else None for offer in found],
        "Suggested retranslation": [offer.retranslation if offer else None for offer in found],
    } | _used(
        {
            "Repair's guess": [_as_guess(o.repair_doubt) if o else None for o in found],
            "Retranslation's guess": [
                _as_guess(o.retranslation_doubt) if o else None for o in found
            ],
        }
    )


def _as_guess(doubt: str) -> str:
    return doubt and f"A guess: {doubt}"


def _used(columns: Mapping[str, Sequence[Value]]) -> dict[str, Sequence[Value]]:
    return {heading: cells for heading, cells in columns.items() if any(cells)}


def _inserted(
    columns: dict[str, Sequence[Value]], after: str, more: dict[str, Sequence[Value]]
) -> dict[str, Sequence[Value]]:
    before = list(columns)[: list(columns).index(after) + 1]
    return {heading: columns[heading] for heading in before} | more | columns
