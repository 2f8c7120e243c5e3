"""`termqa review` and `termqa demo`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from termqa.cli import options as o
from termqa.cli.terminal import printable, show, tell
from termqa.messages import command, count
from termqa_importers.errors import InputError

if TYPE_CHECKING:
    from termqa.cli.settings import Settings


def review(
    files: o.Files = None,
    terms: o.Terms = None,
    memory: o.Memory = None,
    model: o.Model = "",
    notes: Annotated[
        bool | None, typer.Option("--notes/--no-notes", help="Show notes as well as alarms.")
    ] = None,
    theme: Annotated[
        Literal["dark", "light"] | None, typer.Option(help="Dark, unless given.")
    ] = None,
    source_lang: o.SourceLang = "",
    target_lang: o.TargetLang = "",
    bank_langs: o.BankLangs = "",
    source: o.SourceColumn = "",
    target: o.TargetColumn = "",
    skip_locked: o.SkipLocked = None,
    skip_confirmed: o.SkipConfirmed = None,
    decisions: o.Decisions = None,
) -> None:
    """Clear a job's flags on a screen, term by term.

    Every decision and edit is kept at once, and the files change only when you save.
    """
    settings = o.job_settings(locals())
    if not _has_terminal():
        cure = (
            "Without one, use “termqa check”, or review in Excel with “termqa report” and “apply”"
        )
        raise InputError(None, "The review screen needs a terminal", cure)
    _review(settings)


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()


def _review(settings: "Settings") -> None:
    import gc

    from termqa.api import setup_for
    from termqa.cli.progress import showing_progress
    from termqa.options import as_paths
    from termqa.review.job import open_job
    from termqa.review.session import Review
    from termqa.screen.app import ReviewApp

    with showing_progress() as progress:
        setup = setup_for(settings.terms, settings.options(), progress)
        job = open_job(as_paths(settings.files), as_paths(settings.memory), setup, o.processes())
        session = Review(job)
    # A search for cycles among a large job's records would hold up a key.
    gc.freeze()
    app = ReviewApp(session, settings.notes, settings.model, settings.theme)
    app.run()
    if app.failure:
        raise app.failure
    alarms = [item for own in session.terms.values() for item in own if item.finding.is_alarm]
    left = len(list(session.open_alarms()))
    show(f"{len(alarms) - left:,} of {count(len(alarms), 'alarm')} cleared, and {left:,} open.")
    if unsaved := len(session.edited):
        save = command("termqa", "save", *settings.files)
        tell("warning", f"{count(unsaved, 'edit')} not in the files yet. Run “{save}”.")
    tell("error", *map(str, job.result.unchecked))
    raise typer.Exit(2 if job.result.unchecked else 0)


def demo() -> None:
    """Try termqa on a sample job.

    Copies it into ./termqa-demo, checks it, writes its report, and opens the review.
    """
    import shutil

    from termqa import api
    from termqa.cli.findings_text import as_text
    from termqa.cli.settings import for_job
    from termqa.reporting.writing import refuse_to_lose_work
    from termqa.samples import copy_sample

    folder = copy_sample(Path("termqa-demo"))
    settings = for_job({"files": [folder / "debate.xlf"]})
    out: Path | None = folder / "report.xlsx"
    try:
        refuse_to_lose_work(folder / "report.xlsx")
    except InputError as error:
        tell("warning", str(error))
        out = None
    show(as_text(api.report(settings.files, settings.terms, out).result, notes=False))
    if out:
        tell("saved", str(out))
    program = ["termqa"] if shutil.which("termqa") else [sys.executable, "-m", "termqa"]
    again = command(*program, "review", folder / "debate.xlf")
    show("\n" + printable(f"To go on with the sample: {again}"))
    if _has_terminal():
        _review(settings)
