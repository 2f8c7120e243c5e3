"""`termqa review` and `termqa demo`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from termqa.cli import options as o
from termqa.cli.terminal import show, tell
from termqa.messages import command, count, printable
from termqa_importers.errors import InputError

if TYPE_CHECKING:
    from termqa.cli.settings import Settings


@o.sharing(**o.CHECKED_JOB, memory=o.Memory, model=o.Model, notes=o.Notes, theme=o.Theme)
def review(given: o.Given) -> None:
    """Clear a job's flags on a screen, term by term.

    With no FILE and no termqa.toml, it offers the job files and banks that are in this folder.
    Every decision and edit is kept at once, and the files change only when you save.
    """
    from termqa.cli.choosing import chosen_by_user, show_guess
    from termqa.cli.settings import settings_near

    settings = settings_near(given["files"] or []).overruled(given)
    if not _has_terminal():
        if not settings.files:
            show_guess(settings)
        cure = (
            "Without one, use “termqa check”, or review in Excel with “termqa report” and “apply”"
        )
        raise InputError(None, "The review screen needs a terminal", cure)
    _review(settings if settings.files else chosen_by_user(settings))


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()


def _review(settings: "Settings") -> None:
    from termqa.api import setup_for
    from termqa.cli.progress import showing_progress
    from termqa.options import as_paths
    from termqa.review.job import Job
    from termqa.review.session import Session
    from termqa.screen.app import ReviewApp

    with showing_progress() as progress:
        setup = setup_for(settings.terms, settings.options(), progress)
        job = Job(as_paths(settings.files), as_paths(settings.memory), setup, o.processes())
        app = ReviewApp(Session(job, settings.notes, settings.model), settings.theme)
    # A reload takes the place of this reading, which is then let go.
    del job, setup
    session = app.run_to_the_end()
    alarms = [flag for flag in session.review.flags.values() if flag.is_alarm]
    left = len(list(session.review.open_alarms()))
    show(f"{len(alarms) - left:,} of {count(len(alarms), 'alarm')} cleared, and {left:,} open.")
    if unsaved := len(session.review.edited):
        save = command("termqa", "save", *settings.files)
        tell("warning", f"{count(unsaved, 'edit')} not in the files yet. Run “{save}”.")
    tell("error", *map(str, unchecked := session.job.result.unchecked))
    raise typer.Exit(2 if unchecked else 0)


def demo() -> None:
    """Try termqa on a sample job.

    Copies it into ./termqa-demo, checks it, writes its report, and opens the review.
    """
    import shutil

    from termqa import api
    from termqa.cli.settings import for_job
    from termqa.reporting.findings_output import as_text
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
    report = api.report(settings.files, settings.terms, out, **settings.options())
    show(as_text(report.result, notes=False))
    if out:
        tell("saved", str(out))
    program = ["termqa"] if shutil.which("termqa") else [sys.executable, "-m", "termqa"]
    again = command(*program, "review", folder / "debate.xlf")
    show("\n" + printable(f"To go on with the sample: {again}"))
    if _has_terminal():
        _review(settings)
