"""`termqa extract`."""

from pathlib import Path
from typing import Annotated

import typer

from termqa.cli import options as o
from termqa.cli.terminal import show, tell


@o.sharing(**o.JOB, output=o.Output)
def extract(
    given: o.Given,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a workbook to prune, and then use as a bank."),
    ] = None,
    limit: Annotated[
        int, typer.Option(metavar="N", help="The most terms for each pair of languages.")
    ] = 1000,
    everything: Annotated[
        bool, typer.Option("--all", help="List every term, and not only the first.")
    ] = False,
) -> None:
    """List a job's candidate terms, and how each was translated.

    Shows apart those that are translated in several ways. It needs no bank, and with --terms it
    leaves out what the bank has.
    """
    settings = o.job_settings(given)
    import msgspec

    from termqa import api
    from termqa.cli.progress import showing_progress
    from termqa.reporting.extraction_output import as_text

    with showing_progress() as progress:
        found = api.extract(
            settings.files,
            settings.terms,
            out,
            limit=limit,
            processes=o.processes(),
            progress=progress,
            **settings.options(),
        )
    show(msgspec.json.encode(found) if settings.is_json else as_text(found.terms, everything))
    tell("warning", *found.warnings)
    if out:
        tell("saved", str(out))
