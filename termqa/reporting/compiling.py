"""From a checked job to its report, and that to a file, which never takes the place of work."""

import os
import re
import secrets
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from importlib.metadata import version
from pathlib import Path

from msgspec.structs import replace

from termqa.analysis.records import Figures
from termqa.analysis.study import Plan, study
from termqa.banks.term_list import term_list
from termqa.checking.findings import Finding, by_term
from termqa.checking.job import Result
from termqa.checking.judged import prescriptions
from termqa.checking.setup import Setup
from termqa.commands import command
from termqa.reporting.filled import read_report, unapplied
from termqa.reporting.findings_table import findings_table, with_suggestions
from termqa.reporting.manifest import Manifest, Source
from termqa.reporting.row_keys import key_for
from termqa.reporting.summary_sheet import Lines, sections_of
from termqa.reporting.tables import Table, misaligned_table, problems_table, terms_table
from termqa.reporting.workbook import Content, as_workbook
from termqa.suggesting.records import Suggestions
from termqa_importers.errors import InputError
from termqa_importers.own_workbooks import is_report
from termqa_importers.saving import back_up, mark_of_use, relative_path, replacing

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
    parts = list(dict.fromkeys(place.part for place in result.places))
    figures = study(parts, setup, Plan(), processes)
    findings = [finding for group in by_term(result.findings) for finding in group]
    private = _without_folders(
        [*(place.path for place in result.places), *setup.banks.paths, *memories]
    )
    problems = problems_table(term_list(shelf, pair) for pair, shelf in setup.shelves().items())
    settings, gaps = (
        [(label, private(value) if isinstance(value, str) else value) for label, value in lines]
        for lines in (_settings(result, setup, memories), _gaps(result))
    )
    table = findings_table(findings, figures, {name: private(name) for name in result.files})
    return Compiled(
        sections_of(result, figures, settings, gaps),
        findings,
        _keys(findings, result, setup),
        table if offers is None else with_suggestions(table, findings, offers),
        terms_table(figures),
        _in_column(problems, 3, private),
        _in_column(misaligned_table(figures), 0, private),
        result,
        figures,
    )


def _keys(findings: list[Finding], result: Result, setup: Setup) -> list[str]:
    numbers = {(place.name, place.languages): n for n, place in enumerate(result.places)}
    terms = {finding.term for finding in findings}
    said = {pair: prescriptions(concepts, terms) for pair, concepts in setup.concepts.items()}
    return [
        key_for(f, numbers[f.file, f.languages], said.get(f.languages, {}).get(f.term, ""))
        for f in findings
    ]


def _without_folders(paths: Sequence[Path]) -> Callable[[str], str]:
    """A client sees the files' names, and not where they are kept."""
    folders = sorted({f"{path.parent}{os.sep}" for path in paths if path.parent != Path()}, key=len)
    # Subfolders tell a job's files apart, so only the outermost are taken off.
    outermost = [own for n, own in enumerate(folders) if not own.startswith(tuple(folders[:n]))]

    # Only at the start of a path: fr/ is not the end of en-fr/.
    pattern = re.compile(rf"(?<![\w./\\-])(?:{'|'.join(map(re.escape, outermost))})")
    return partial(pattern.sub, "")


def _in_column(table: Table, column: int, change: Callable[[str], str]) -> Table:
    rows = [(*row[:column], change(str(row[column])), *row[column + 1 :]) for row in table.rows]
    return replace(table, rows=rows)


def _settings(result: Result, setup: Setup, memories: Sequence[Path]) -> Lines:
    pairs = dict.fromkeys(" → ".join(place.languages.pair) for place in result.places)
    skipped = [name for name in ("locked", "confirmed") if getattr(setup.skip, name)]
    lines = [
        ("Date", date.today().isoformat()),
        ("Checked with", f"termqa {version('termqa')}, in any inflected form"),
        ("Languages", "\n".join(pairs)),
        ("Files", "\n".join(result.files[:20] + ["…"] * (len(result.files) > 20))),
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
    messages = [("Could not be read", str(error)) for error in result.unchecked]
    messages += [("Warning", warning) for warning in result.warnings]
    more = [("More such messages", len(messages) - _MOST_GAPS)] * (len(messages) > _MOST_GAPS)
    return [*(line for line in counts if line[1]), *messages[:_MOST_GAPS], *more]


def refuse_to_lose_work(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise InputError(path, "a report is an Excel workbook", "End its name in .xlsx")
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if not is_report(path):
        raise InputError(
            path, "this file exists, and is not a report", "Choose another name for --out"
        )
    if mark_of_use(path):
        raise InputError(path, "the report is open in another program", "Save and close it first")
    if rows := unapplied(read_report(path)):
        problem = f"the report has work that is not applied, in {len(rows)} of its rows"
        cure = f"Run “{command('termqa', 'apply', path)}” first, or choose another name for --out"
        raise InputError(path, problem, cure, rows[0].place)


def write_report(path: Path, content: Compiled, setup: Setup) -> Path | None:
    """Returns the backup of the report that it replaces."""

    def relative(other: Path) -> str:
        return relative_path(other, path.parent)

    sources = [
        Source(
            list(map(relative, p.part.paths)), relative(p.path), p.sheet, p.translation, p.languages
        )
        for p in content.result.places
    ]
    banks, decisions = setup.banks.paths, setup.banks.decisions
    manifest = Manifest(
        secrets.token_hex(8),
        sources,
        setup.selection,
        relative(banks[0]) if banks else "",
        relative(decisions) if decisions else "",
    )
    setup.progress(f"Writing {path}")
    workbook = as_workbook(content, manifest.veiled(path.parent))
    refuse_to_lose_work(path)
    backup = back_up(path) if path.exists() and path.stat().st_size else None
    with replacing(path) as draft:
        draft.write_bytes(workbook)
    manifest.remember(path.parent)
    return backup
