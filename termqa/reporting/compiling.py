"""From a checked job to the content of its report."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from importlib.metadata import version
from pathlib import Path

from msgspec.structs import replace

from termqa.analysis.records import Figures
from termqa.analysis.study import Plan, study, with_hidden
from termqa.banks.term_list import term_list
from termqa.findings import by_term
from termqa.jobs.checking import Result
from termqa.jobs.setup import Setup
from termqa.reporting.findings_table import findings_table, hidden_table, with_suggestions
from termqa.reporting.row_keys import key_for
from termqa.reporting.summary_sheet import Lines, sections_of
from termqa.reporting.tables import Table, misaligned_table, problems_table, terms_table
from termqa.reporting.workbook import Content
from termqa.suggesting.records import Suggestions

_MOST_FILES = 20
_MOST_GAPS = 200


class Compiled(Content, frozen=True):
    result: Result
    figures: Figures


def compiled(
    result: Result,
    setup: Setup,
    memories: Sequence[Path],
    processes: int,
    offers: Sequence[Suggestions] | None = None,
) -> Compiled:
    if not result.places:
        raise result.unchecked[0]
    figures = with_hidden(study(result.parts, setup, Plan(), processes), result)
    findings = [finding for group in by_term(result.findings) for finding in group]
    files = [place.path for place in result.places]
    private = _without_folders(files, [*setup.banks.paths, *memories])
    problems = problems_table(term_list(b, pair) for pair, b in setup.loaded_banks().items())
    settings, gaps = (
        [(label, private(value) if isinstance(value, str) else value) for label, value in lines]
        for lines in (_settings(result, setup, memories), _gaps(result))
    )
    names = {name: private(name) for name in result.files}
    table, banks = findings_table(findings, names), list(map(str, setup.banks.paths))
    return Compiled(
        sections_of(result, figures, settings, gaps),
        findings,
        [key_for(f, setup.prescription(f), banks) for f in findings],
        table if offers is None else with_suggestions(table, findings, offers),
        terms_table(figures),
        _in_column(problems, "Where", private),
        _in_column(misaligned_table(figures), "File", private),
        hidden_table([f for group in by_term(result.hidden) for f in group], names),
        result,
        figures,
    )


def _without_folders(files: Sequence[Path], others: Sequence[Path]) -> Callable[[str], str]:
    """Hide folders from a client, but for that of a file whose name another has too."""
    names = Counter(path.name for path in set(files))
    folders = {path.parent.parent if names[path.name] > 1 else path.parent for path in files}
    folders = (folders | {path.parent for path in others}) - {Path()}
    starts = sorted((f"{folder}{os.sep}" for folder in folders), key=len, reverse=True)
    # Only at the start of a path: fr/ is not the end of en-fr/.
    pattern = re.compile(rf"(?<![\w./\\-])(?:{'|'.join(map(re.escape, starts))})")
    return partial(pattern.sub, "")


def _in_column(table: Table, heading: str, change: Callable[[str], str]) -> Table:
    column = table.headings.index(heading)
    rows = [(*row[:column], change(str(row[column])), *row[column + 1 :]) for row in table.rows]
    return replace(table, rows=rows)


def _settings(result: Result, setup: Setup, memories: Sequence[Path]) -> Lines:
    pairs = dict.fromkeys(" → ".join(place.languages.pair) for place in result.places)
    skipped = [name for name in ("locked", "confirmed") if getattr(setup.skip, name)]
    files = result.files if len(result.files) <= _MOST_FILES else [*result.files[:_MOST_FILES], "…"]
    lines = [
        ("Date", date.today().isoformat()),
        ("Checked with", f"termqa {version('termqa')}, in any inflected form"),
        ("Languages", "\n".join(pairs)),
        ("Files", "\n".join(files)),
        ("Translation checked", setup.selection.target),
        ("Term banks, of which the first wins", "\n".join(map(str, setup.banks.paths))),
        ("Approved translations", "\n".join(map(str, memories))),
        ("Segments left out", " and ".join(skipped)),
    ]
    return [line for line in lines if line[1]]


def _gaps(result: Result) -> Lines:
    summary = result.summary
    counts = [
        ("Untranslated segments", summary.untranslated),
        ("Segments left out by an option", summary.left_out),
        ("Segments with nothing to translate", summary.not_translatable),
    ]
    lack = "Left out by an option"
    messages = [(f"Check: {name}", lack) for name in result.checks_left_out]
    if "terms" not in (*result.checks, *result.checks_left_out):
        messages += [("Terms", "Terms were not checked, as no term bank was given.")]
    messages += [("Could not be read", str(error)) for error in result.unchecked]
    messages += [("Muted, and never flagged", term) for term in result.muted]
    # Other banks may be other clients', whose names are none of this one's business.
    warnings = dict.fromkeys(n.text for n in result.notices if n.kind != "other bank")
    messages += [("Warning", warning) for warning in warnings]
    more = [("More such messages", len(messages) - _MOST_GAPS)] if messages[_MOST_GAPS:] else []
    return [*(line for line in counts if line[1]), *messages[:_MOST_GAPS], *more]
