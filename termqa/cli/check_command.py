"""`termqa check`."""

from typing import Annotated

import typer

from termqa.cli import options as o
from termqa.cli.terminal import show, tell


def check(
    files: o.Files = None,
    terms: o.Terms = None,
    memory: o.Memory = None,
    source_lang: o.SourceLang = "",
    target_lang: o.TargetLang = "",
    bank_langs: o.BankLangs = "",
    source: o.SourceColumn = "",
    target: o.TargetColumn = "",
    skip_locked: o.SkipLocked = None,
    skip_confirmed: o.SkipConfirmed = None,
    decisions: o.Decisions = None,
    notes: Annotated[
        bool | None, typer.Option("--notes/--no-notes", help="List notes as well as alarms.")
    ] = None,
    output: o.Output = None,
) -> None:
    """Flag translations that miss a prescribed term.

    Exits with 0 if there is no alarm, 1 if there are alarms, and 2 if something could not be
    checked. A termqa.toml beside the job can hold these options.
    """
    settings = o.job_settings(locals())
    from termqa import api
    from termqa.cli.findings_json import as_json
    from termqa.cli.findings_text import as_text
    from termqa.cli.progress import showing_progress

    with showing_progress() as progress:
        result = api.check(
            settings.files,
            settings.terms,
            memory=settings.memory,
            keep_going=True,
            processes=o.processes(),
            progress=progress,
            **settings.options(),
        )
    if result.files:
        show(as_json(result) if settings.is_json else as_text(result, settings.notes))
        tell("warning", *result.warnings)
    tell("error", *map(str, result.unchecked))
    if result.unchecked:
        raise typer.Exit(2)
    raise typer.Exit(1 if result.summary.alarms else 0)
