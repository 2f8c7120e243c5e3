"""What a report's first page says: whether the job passed, and what was and was not checked."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from msgspec import Struct

from termqa.analysis.corrected import Corrected
from termqa.checks.choice import CHECKS
from termqa.findings import HIDING, SEVERITIES, Finding
from termqa.jobs.checking import Result
from termqa.jobs.setup import Setup
from termqa.messages import count
from termqa.reporting.file_names import FileNames
from termqa.reporting.tables import Column, Table, Value, language_of

TITLE = "Translation quality report"
Verdict = Literal["passed", "not passed", "incomplete"]
Line = tuple[str, Value]

_MOST_FILES, _MOST_MESSAGES, _MOST_MUTED = 40, 100, 50
_SUBJECTS = {
    "terms": "Terms",
    "numbers": "Numbers, units and dates",
    "tags": "Tags and placeholders",
    "untranslated": "Untranslated text",
    "consistency": "Consistency",
    "typography": "Typography",
    "checklist": "Checklist",
}


class FirstPage(Struct, frozen=True):
    """The `verdict`, a sentence or two of `reasons` for it, and the sections that follow."""

    verdict: Verdict
    reasons: str
    sections: list[Table]


def section(title: str, lines: Iterable[Line]) -> Table:
    """A list of labels and their values, with no headings but its title."""
    return Table(title, [Column(title), Column("")], list(lines))


def first_page(
    result: Result,
    setup: Setup,
    corrected: Sequence[Corrected],
    names: FileNames,
    on_terms: Table,
    omissions: Sequence[Line],
    memories: Sequence[Path],
) -> FirstPage:
    """`on_terms` has the figures of terms, and `omissions` says what the report leaves out."""

    def private(title: str, lines: Iterable[Line]) -> Table:
        return section(
            title, ((a, names.without_folders(b) if isinstance(b, str) else b) for a, b in lines)
        )

    gaps, pairs = list(_gaps(result, setup)), [place.languages for place in result.places]
    languages = {pair: language_of(pair, set(pairs)) or "Not named" for pair in set(pairs)}
    # Other banks and jobs may be other clients', whose names are none of this one's business.
    idle = tuple(f"{path}{end}" for path in setup.idle_finds() for end in ":, ")
    own = (n for n in result.notices if n.kind not in ("other bank", "other job"))
    warnings = dict.fromkeys(n.text for n in own if not n.text.startswith(idle))
    sections = [
        section("Findings", _totals(result)),
        private("Not checked", _bounded(gaps) or [("Nothing", "Everything was checked.")]),
        _by_check(result),
        _counted(
            "language", map(languages.__getitem__, pairs), lambda f: languages[f.languages], result
        ),
        _by_file(result, names),
        section("Review", _review(result, corrected)),
        on_terms,
        private("Warnings about the files", _bounded([("Warning", text) for text in warnings])),
        section("Left out of this report", omissions),
        private("Settings", _settings(result, setup, memories)),
    ]
    verdict: Verdict = "not passed" if result.summary.alarms else "incomplete" if gaps else "passed"
    reasons = " ".join(_reasons(result, bool(gaps), corrected))
    reasons += " See the warnings about the files, below." if warnings else ""
    return FirstPage(verdict, reasons, [table for table in sections if table.rows])


def _reasons(result: Result, has_gaps: bool, corrected: Sequence[Corrected]) -> Iterator[str]:
    summary = result.summary
    alarms = count(summary.alarms, "open alarm") if summary.alarms else "no open alarm"
    yield f"The job has {count(summary.segments, 'segment')}, and {alarms}."
    if not summary.terms_checked:
        yield "Terms were not checked."
    elif has_gaps:
        yield "Not everything was checked."
    if saved := sum(one.is_saved for one in corrected):
        yield f"{count(saved, 'segment was', 'segments were')} corrected."
    if hidden := sum(finding.is_alarm for finding in result.hidden):
        yield f"{count(hidden, 'alarm was', 'alarms were')} set aside in review."
    if queries := sum(finding.decision == "queried" for finding in result.findings):
        yield f"{count(queries, 'query is', 'queries are')} open."


def _totals(result: Result) -> Iterator[Line]:
    severities = Counter(finding.severity for finding in result.findings)
    yield "Segments checked", result.summary.checked
    yield from _some(
        ("Untranslated segments", result.summary.untranslated),
        ("Segments with nothing to translate", result.summary.not_translatable),
    )
    yield "Errors", severities["error"]
    yield "Warnings", severities["warning"]
    yield "Notes, which are probably fine", severities["note"]


def _gaps(result: Result, setup: Setup) -> Iterator[Line]:
    """Say all that keeps a job with no alarm from passing."""
    left_out = result.checks_left_out
    if "terms" not in (*result.checks, *left_out):
        why = "no term bank served the job" if setup.banks.paths else "no term bank was given"
        yield "Terms", f"Terms were not checked, as {why}."
    elif "terms" in result.checks and setup.banks.paths:
        for pair in dict.fromkeys(
            p.languages for p in result.places if p.languages not in setup.compiled
        ):
            yield "Terms", f"Terms were not checked in {' → '.join(pair.pair)}."
    if left_out:
        yield "Checks left out by an option", "; ".join(_SUBJECTS[name] for name in left_out)
    more = ", …" if result.muted[_MOST_MUTED:] else ""
    yield from _some(
        ("Segments left out by an option", result.summary.left_out),
        ("Muted, and never flagged", ", ".join(result.muted[:_MOST_MUTED]) + more),
    )
    for finding in (f for f in result.hidden if f.kind == "not-started"):
        yield "Not translated", f"{finding.file}: {finding.reason}."
    if not result.summary.checked:
        yield "Translations", "No segment had a translation to check."
    yield from (("Could not be checked", str(error)) for error in result.unchecked)


def _counted(
    what: str, names: Iterable[str], name_of: Callable[[Finding], str], result: Result
) -> Table:
    counts = Counter((name_of(finding), finding.severity) for finding in result.findings)
    title = f"Alarms by {what}"
    rows: list[list[Value]] = [
        [name, *(counts[name, s] for s in SEVERITIES)] for name in dict.fromkeys(names)
    ]
    return Table(title, [Column(h) for h in (title, "Errors", "Warnings", "Notes")], rows)


def _by_check(result: Result) -> Table:
    # A row that no check can read is flagged whichever checks were chosen.
    ran = {*result.checks, *(finding.check for finding in result.findings)}
    names = [_SUBJECTS[name] for name in CHECKS if name in ran]
    return _counted("check", names, lambda finding: _SUBJECTS[finding.check], result)


def _by_file(result: Result, names: FileNames) -> Table:
    """List the files. Of very many, those with the fewest alarms share a row."""
    alarms = Counter(finding.file for finding in result.findings if finding.is_alarm)
    files, shown = result.files, names.short
    if len(files) > _MOST_FILES + 1:
        files = sorted(files, key=lambda file: -alarms[file])
        rest = files[_MOST_FILES:]
        shown = shown | dict.fromkeys(rest, count(len(rest), "other file"))
    return _counted("file", map(shown.__getitem__, files), lambda f: shown[f.file], result)


def _review(result: Result, corrected: Sequence[Corrected]) -> Iterator[Line]:
    decided = Counter(finding.decision for finding in (*result.findings, *result.hidden))
    return _some(
        ("Segments corrected", sum(one.is_saved for one in corrected)),
        ("Corrections not in their files yet", sum(not one.is_saved for one in corrected)),
        ("Confirmed as real, and still there", decided["confirmed"]),
        ("Queries", decided["queried"]),
        *((f"Hidden: {words}", decided[name]) for name, words in HIDING.items()),
    )


def _settings(result: Result, setup: Setup, memories: Sequence[Path]) -> Iterator[Line]:
    pairs = dict.fromkeys(
        " → ".join(p.languages.pair) for p in result.places if any(p.languages.pair)
    )
    skipped = [name for name in ("locked", "confirmed") if getattr(setup.skip, name)]
    # A bank that was only found in a folder, and did not serve, may be another client's.
    used = {bank.path for banks in setup.loaded_banks().values() for bank in banks}
    banks = [str(path) for path in setup.banks.paths if path in used]
    checklist = setup.checks.checklist
    rules = [count(len(checklist.items), "rule"), *map(str, checklist.paths)] if checklist else []
    return _some(
        ("Date", date.today().isoformat()),
        ("Checked with", f"termqa {version('termqa')}"),
        ("Languages", "\n".join(pairs)),
        (
            "Packages",
            "\n".join(
                dict.fromkeys(p.path.name for p in result.places if p.path in Path(p.name).parents)
            ),
        ),
        ("Translation checked", setup.selection.target),
        ("Term banks, of which the first wins" if banks[1:] else "Term bank", "\n".join(banks)),
        ("Subjects", ", ".join(setup.banks.subjects)),
        ("Clients", ", ".join(setup.banks.clients)),
        ("Checklist", "\n".join(rules)),
        ("Approved translations", "\n".join(map(str, memories))),
        ("Segments left out", " and ".join(skipped)),
    )


def _some(*lines: Line) -> Iterator[Line]:
    return (line for line in lines if line[1])


def _bounded(lines: list[Line]) -> list[Line]:
    return [*lines[:_MOST_MESSAGES], *_some(("More such messages", len(lines[_MOST_MESSAGES:])))]
