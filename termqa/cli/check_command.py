"""`termqa check`."""

from typing import Annotated

import typer

from termqa.cli import options as o
from termqa.cli.terminal import show, tell


@o.sharing(**o.CHECKED_JOB, memory=o.Memory, notes=o.Notes, output=o.Output)
def check(
    given: o.Given,
    hidden: Annotated[
        bool, typer.Option("--hidden", help="List also what decisions hide.")
    ] = False,
    new: Annotated[
        bool, typer.Option("--new", help="List only what the last review did not show.")
    ] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Write out every segment, not only examples.")
    ] = False,
) -> None:
    """Check terms, numbers, tags, consistency and more. Only terms need a bank.

    Exits with 0 if there is no alarm, 1 if there are alarms, and 2 if something could not be
    checked. A termqa.toml beside the job can hold these options.
    """
    settings = o.job_settings(given)
    from termqa import api
    from termqa.cli.hints import forgotten_bank, how_to_review
    from termqa.cli.progress import showing_progress
    from termqa.reporting.findings_output import as_json, as_text

    with showing_progress() as progress:
        result = api.check(
            settings.files,
            settings.terms,
            memory=settings.memory,
            new=new,
            keep_going=True,
            processes=o.processes(),
            progress=progress,
            **settings.options(),
        )
    if result.files:
        show(
            as_json(result)
            if settings.is_json
            else as_text(result, settings.notes, hidden, everything)
        )
        tell("warning", *result.warnings)
    tell("error", *map(str, result.unchecked))
    if "terms" not in result.checks:
        tell("hint", *forgotten_bank(settings, [*result.warnings, *result.unchecked]))
    if result.unchecked:
        raise typer.Exit(2)
    if result.summary.alarms and not settings.is_json:
        tell("hint", *how_to_review(given))
    raise typer.Exit(1 if result.summary.alarms else 0)
