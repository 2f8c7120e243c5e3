"""`termqa check`."""

import os
import sys
from typing import Annotated

import typer

from termqa.cli.options import (
    BankLangs,
    Decisions,
    Files,
    Format,
    Output,
    SourceColumn,
    SourceLang,
    TargetColumn,
    TargetLang,
    Terms,
)
from termqa.cli.terminal import show, tell

# Each worker analyses the job's words for itself, so many more would gain little.
_MOST_PROCESSES = 6


def check(
    files: Files = None,
    terms: Terms = None,
    source_lang: SourceLang = "",
    target_lang: TargetLang = "",
    bank_langs: BankLangs = "",
    source: SourceColumn = "",
    target: TargetColumn = "",
    skip_locked: Annotated[
        bool | None, typer.Option("--skip-locked/--with-locked", help="Leave out locked segments.")
    ] = None,
    skip_confirmed: Annotated[
        bool | None,
        typer.Option("--skip-confirmed/--with-confirmed", help="Leave out confirmed segments."),
    ] = None,
    decisions: Decisions = None,
    notes: Annotated[
        bool | None, typer.Option("--notes/--no-notes", help="List notes as well as alarms.")
    ] = None,
    output: Output = None,
) -> None:
    """Flag translations that miss a prescribed term.

    Exits with 0 if there is no alarm, 1 if there are alarms, and 2 if something could not be
    checked. A termqa.toml beside the job can hold these options.
    """
    from termqa import api
    from termqa.cli.findings_json import as_json
    from termqa.cli.findings_text import as_text
    from termqa.cli.progress import showing_progress
    from termqa.cli.settings import job_settings

    saved = job_settings(files or [])
    with showing_progress() as progress:
        result = api.check(
            files or saved.files,
            terms or saved.terms,
            source_lang=source_lang or saved.source_lang,
            target_lang=target_lang or saved.target_lang,
            bank_langs=bank_langs or saved.bank_langs,
            decisions=decisions or saved.decisions,
            source=source or saved.source,
            target=target or saved.target,
            skip_locked=saved.skip_locked if skip_locked is None else skip_locked,
            skip_confirmed=saved.skip_confirmed if skip_confirmed is None else skip_confirmed,
            keep_going=True,
            processes=min(_cores(), _MOST_PROCESSES),
            progress=progress,
        )
    if result.files:
        is_json = (output or saved.format) == Format.JSON
        show(
            as_json(result) if is_json else as_text(result, saved.notes if notes is None else notes)
        )
        tell("warning", *result.warnings)
    tell("error", *map(str, result.unchecked))
    raise typer.Exit(2 if result.unchecked else 1 if result.summary.alarms else 0)


def _cores() -> int:
    """On Linux a process may be allowed fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
