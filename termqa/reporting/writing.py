"""From a compiled report to its file, which never takes the place of a reviewer's work."""

import secrets
from functools import lru_cache
from pathlib import Path

from termqa.digests import content_digest
from termqa.jobs.checking import Result
from termqa.jobs.setup import Setup
from termqa.jobs.workers import not_collecting
from termqa.messages import command
from termqa.reporting.compiling import Compiled
from termqa.reporting.filled import read_report
from termqa.reporting.manifest import Manifest, Source
from termqa.reporting.web_page import as_page
from termqa.reporting.workbook import as_workbook
from termqa_importers.errors import InputError
from termqa_importers.saving import (
    mark_of_use,
    relative_path,
    write_with_backup,
)
from termqa_importers.workbooks import PAGE_SUFFIXES, is_report


def refuse_to_lose_work(path: Path) -> None:
    if path.suffix.lower() not in (".xlsx", *PAGE_SUFFIXES):
        problem = "a report is an Excel workbook or a web page"
        raise InputError(path, problem, "End its name in .xlsx or .html")
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if not is_report(path):
        problem = "this file exists, and is not a report"
        raise InputError(path, problem, "Choose another name for --out")
    if mark_of_use(path):
        raise InputError(path, "the report is open in another program", "Save and close it first")
    if not _is_page(path):
        _refuse_if_worked_in(path, content_digest(path))


@lru_cache(1)
def _refuse_if_worked_in(path: Path, version: str) -> None:
    """A large workbook is slow to read, so the second look is taken only at another `version`."""
    report = read_report(path)
    if rows := report.unapplied():
        problem = f"the report has work that is not applied, in {len(rows)} of its rows"
        cure = f"Run “{command('termqa', 'apply', path)}” first, or choose another name for --out"
        raise InputError(path, problem, cure, rows[0].place)
    if others := report.additions + report.typed_over:
        problem = f"the report has work that is not applied, and cannot be: {others[0]}"
        raise InputError(path, problem, "Rename or delete it, or choose another name for --out")


@not_collecting()
def write_report(path: Path, content: Compiled, setup: Setup) -> Path | None:
    """Write the workbook or the page, and return the backup of the report that it replaces."""
    setup.progress(f"Writing {path}")
    manifest = None if _is_page(path) else _manifest(content.result, setup, path.parent)
    written = as_workbook(content, manifest) if manifest else as_page(content)
    refuse_to_lose_work(path)
    backup = write_with_backup(
        path, written, [p for part in content.result.parts for p in part.paths]
    )
    if manifest:
        manifest.remember(path.parent)
    return backup


def _is_page(path: Path) -> bool:
    return path.suffix.lower() in PAGE_SUFFIXES


def _manifest(result: Result, setup: Setup, home: Path) -> Manifest:
    def relative(other: Path) -> str:
        return relative_path(other, home)

    sources = [
        Source(
            list(map(relative, p.part.paths)),
            relative(p.path),
            p.sheet,
            p.translation,
            p.languages,
            content_digest(p.path),
        )
        for p in result.places
    ]
    banks, checklist = setup.banks, setup.checks.checklist
    manifest = Manifest(
        secrets.token_hex(8),
        sources,
        setup.selection,
        list(map(relative, banks.paths)),
        relative(banks.decisions) if banks.decisions else "",
        banks.unnamed,
        [number for number, path in enumerate(banks.paths) if path in banks.from_folders],
        banks.is_assumed,
        banks.subjects,
        banks.clients,
        setup.checks.named,
        list(map(relative, checklist.paths)) if checklist else [],
        checklist.inline_rules if checklist else [],
    )
    return manifest.veiled(home, {path.name for path in setup.idle_finds()})
