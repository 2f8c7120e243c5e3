"""`termqa stats`, `termqa report` and `termqa apply`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from termqa.cli import options as o
from termqa.cli.terminal import show, tell
from termqa.messages import count, printable
from termqa_importers.errors import InputError


@o.sharing(**{name: o.JOB[name] for name in o.JOB if name != "target"}, output=o.Output)
def stats(
    given: o.Given,
    match: Annotated[
        Literal["morphological", "exact"],
        typer.Option(case_sensitive=False, help="Exact is the method of Knowles et al. 2023."),
    ] = "morphological",
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--target", metavar="NAME", help="Count only this column. Repeat it for more."
        ),
    ] = None,
    translations: Annotated[
        list[str] | None,
        typer.Option("--translation", metavar="NAME=FILE", help="A parallel file. Repeat it."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every term, misaligned segment and hidden finding.")
    ] = False,
) -> None:
    """Count how often the terms occur, and how fixed they are.

    Tells what is used instead. With several translations of one source, such as a reference and
    MT, compares them. With no bank, lists the terms that the job itself suggests.
    """
    settings = o.job_settings(given)
    from termqa import api
    from termqa.cli.progress import showing_progress
    from termqa.reporting.stats_output import as_json, as_text

    with showing_progress() as progress:
        figures = api.stats(
            settings.files,
            settings.terms,
            match=match,
            columns=columns or (),
            translations=dict(map(_named_file, translations or ())),
            processes=o.processes(),
            progress=progress,
            **settings.options() | {"target": ""},
        ).figures
    show(as_json(figures) if settings.is_json else as_text(figures, everything))
    tell("warning", *figures.warnings)
    tell("error", *figures.unchecked)
    raise typer.Exit(2 if figures.unchecked else 0)


def _named_file(text: str) -> tuple[str, str]:
    name, _, path = text.partition("=")
    if not name or not path:
        problem = f"“{text}” is not a name and a file"
        raise InputError("--translation", problem, "Write mt=job.mt.xlf")
    return name, path


@o.sharing(**o.CHECKED_JOB, memory=o.Memory, model=o.Model, output=o.Output)
def report(
    given: o.Given,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The .xlsx or .html to write.")] = Path(
        "report.xlsx"
    ),
    suggest: Annotated[
        bool, typer.Option("--suggest", help="Add the suggestions of “termqa retranslate”.")
    ] = False,
) -> None:
    """Write a report for a client or a reviewer, as an Excel workbook or a web page.

    Decide and correct in the workbook's Findings sheet, and then run “termqa apply”. A workbook
    with work that is not yet applied is never overwritten.
    """
    settings = o.job_settings(given)
    import msgspec

    from termqa import api
    from termqa.cli.hints import forgotten_bank
    from termqa.cli.progress import showing_progress
    from termqa.reporting.findings_output import summary_line

    with showing_progress() as progress:
        done = api.report(
            settings.files,
            settings.terms,
            out,
            memory=settings.memory,
            suggest=suggest,
            model=settings.model,
            processes=o.processes(),
            progress=progress,
            **settings.options(),
        )
    result = done.result
    written = {"report": printable(str(out)), "verdict": done.verdict, "summary": result.summary}
    show(msgspec.json.encode(written) if settings.is_json else summary_line(result, notes=True))
    tell("warning", *result.warnings)
    tell("error", *map(str, result.unchecked))
    if "terms" not in result.checks:
        tell("hint", *forgotten_bank(settings, [*result.warnings, *result.unchecked]))
    if done.backup:
        tell("backup", str(done.backup))
    tell("saved", str(out))
    raise typer.Exit(2 if result.unchecked else 0)


def apply(
    workbook: Annotated[Path, typer.Argument(metavar="REPORT", help="A filled-in report.")],
    folder: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Where the report was written, if it has moved since."),
    ] = None,
    output: o.Output = None,
) -> None:
    """Take the decisions and corrections from a filled-in report.

    Lists each row that cannot be applied, and then exits with 2. It is safe to run again.
    """
    import msgspec

    from termqa import api
    from termqa.cli.edit_commands import why_kept

    done = api.apply(workbook, folder)
    saved, kept = (
        sum(save.saved for save in done.saves),
        [k for save in done.saves for k in save.kept],
    )
    if output == o.Format.JSON:
        counts = {"rows": done.rows, "earlier": done.earlier, "corrections": saved}
        show(
            msgspec.json.encode(
                {
                    "summary": counts,
                    "unapplied": done.unapplied,
                    "kept": kept,
                    "alarms": done.alarms,
                }
            )
        )
    else:
        line = f"{count(done.rows, 'row')} applied, and {count(saved, 'correction')} written."
        if done.earlier:
            line += f" {count(done.earlier, 'row')} had been applied before."
        if failures := len(done.unapplied) + len(kept):
            line += f" {failures:,} could not be applied."
        if done.alarms:
            line += f" The corrections still raise {count(len(done.alarms), 'alarm')}."
        show(line)
    tell("warning", *dict.fromkeys(warning for save in done.saves for warning in save.warnings))
    tell("backup", *(str(backup) for save in done.saves for backup in save.backups))
    for row in done.alarms:
        tell("warning", f"{workbook}, {row} still has: {row.reason}.")
    for row in done.unapplied:
        tell("error", f"{workbook}, {row}: {row.reason}.")
    tell("error", *map(why_kept, kept))
    raise typer.Exit(2 if done.unapplied or kept else 0)
