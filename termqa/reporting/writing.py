"""From a compiled report to its file, which never takes the place of a reviewer's work."""

import secrets
from pathlib import Path

from termqa.digests import content_digest
from termqa.jobs.setup import Setup
from termqa.messages import command
from termqa.reporting.compiling import Compiled
from termqa.reporting.filled import read_report
from termqa.reporting.manifest import Manifest, Source
from termqa.reporting.workbook import as_workbook
from termqa_importers.errors import InputError
from termqa_importers.saving import (
    mark_of_use,
    relative_path,
    write_with_backup,
)
from termqa_importers.workbooks import is_report


def refuse_to_lose_work(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise InputError(path, "a report is an Excel workbook", "End its name in .xlsx")
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if not is_report(path):
        problem = "this file exists, and is not a report"
        raise InputError(path, problem, "Choose another name for --out")
    if mark_of_use(path):
        raise InputError(path, "the report is open in another program", "Save and close it first")
    if rows := read_report(path).unapplied():
        problem = f"the report has work that is not applied, in {len(rows)} of its rows"
        cure = f"Run “{command('termqa', 'apply', path)}” first, or choose another name for --out"
        raise InputError(path, problem, cure, rows[0].place)


def write_report(path: Path, content: Compiled, setup: Setup) -> Path | None:
    """Write the workbook, and return the backup of the report that it replaces."""

    def relative(other: Path) -> str:
        return relative_path(other, path.parent)

    sources = [
        Source(
            list(map(relative, p.part.paths)),
            relative(p.path),
            p.sheet,
            p.translation,
            p.languages,
            content_digest(p.path),
        )
        for p in content.result.places
    ]
    banks, decisions = setup.banks.paths, setup.banks.decisions
    manifest = Manifest(
        secrets.token_hex(8),
        sources,
        setup.selection,
        list(map(relative, banks)),
        relative(decisions) if decisions else "",
        setup.banks.unnamed,
    )
    setup.progress(f"Writing {path}")
    workbook = as_workbook(content, manifest.veiled(path.parent))
    refuse_to_lose_work(path)
    backup = write_with_backup(
        path, workbook, [p for part in content.result.parts for p in part.paths]
    )
    manifest.remember(path.parent)
    return backup
