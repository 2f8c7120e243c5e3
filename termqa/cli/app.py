"""The commands and their options."""

import gc
import io
import os
import sys
import traceback
from concurrent.futures import BrokenExecutor
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from termqa_importers.errors import InputError

# Each worker analyses the job's words for itself, so many more would gain little.
_MOST_PROCESSES = 6

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"termqa {version('termqa')}")
        raise typer.Exit


@app.callback()
def _termqa(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Check translations against a term bank."""


@app.command()
def check(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE",
            help="CSV, TSV, Excel or JSON Lines files, two line-aligned text files, or a folder.",
        ),
    ] = None,
    terms: Annotated[
        list[Path] | None,
        typer.Option(metavar="BANK", help="A term bank. Repeat it; the first wins a conflict."),
    ] = None,
    source_lang: Annotated[
        str, typer.Option(metavar="LANG", help="The source language, if the files do not say.")
    ] = "",
    target_lang: Annotated[
        str, typer.Option(metavar="LANG", help="The target language, if the files do not say.")
    ] = "",
    bank_langs: Annotated[
        str, typer.Option(metavar="LANG,LANG", help="The columns of a bank that names none.")
    ] = "",
    source: Annotated[
        str, typer.Option(metavar="NAME", help="The column or key that holds the source.")
    ] = "",
    target: Annotated[
        str, typer.Option(metavar="NAME", help="The column or key of the translation to check.")
    ] = "",
    notes: Annotated[
        bool | None, typer.Option("--notes/--no-notes", help="List notes as well as alarms.")
    ] = None,
    output: Annotated[
        Format | None, typer.Option("--format", case_sensitive=False, help="Text, unless given.")
    ] = None,
) -> None:
    """Flag translations that miss a prescribed term.

    Exits with 0 if there is no alarm, 1 if there are alarms, and 2 if something could not be
    checked. A termqa.toml beside the job can hold these options.
    """
    from termqa import api
    from termqa.cli.json_output import as_json
    from termqa.cli.progress import showing_progress
    from termqa.cli.settings import read_settings
    from termqa.cli.text_output import as_text

    saved = read_settings(files or [])
    with showing_progress() as progress:
        result = api.check(
            files or saved.files,
            terms or saved.terms,
            source_lang=source_lang or saved.source_lang,
            target_lang=target_lang or saved.target_lang,
            bank_langs=bank_langs or saved.bank_langs,
            source=source or saved.source,
            target=target or saved.target,
            keep_going=True,
            processes=min(_cores(), _MOST_PROCESSES),
            progress=progress,
        )
    # A reader such as `head` may stop early, which changes nothing about the result.
    try:
        if result.files and (output or saved.format) == Format.JSON:
            typer.echo(as_json(result))
        elif result.files:
            typer.echo(as_text(result, saved.notes if notes is None else notes))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    for warning in result.warnings if result.files else ():
        _tell("warning", warning)
    for error in result.unchecked:
        _tell("error", str(error))
    raise typer.Exit(2 if result.unchecked else 1 if result.summary.alarms else 0)


def _cores() -> int:
    """On Linux a process may be allowed fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _tell(level: str, message: str) -> None:
    from termqa.cli.terminal import printable

    label = typer.style(f"{level}:", fg="red" if level == "error" else "yellow", bold=True)
    typer.echo(f"{label} {printable(message)}", err=True)


def main() -> None:
    # The matcher does no linear algebra, so NumPy need not start threads for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(1_000_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="termqa")
    except InputError as error:
        _tell("error", str(error))
        sys.exit(2)
    except Exception as error:
        # Python's own status for a crash is 1, which scripts would take for alarms.
        if os.environ.get("TERMQA_DEBUG"):
            traceback.print_exc()
        is_system = isinstance(error, OSError | MemoryError | BrokenExecutor)
        cure = (
            "Check the disk space and memory"
            if is_system
            else "Please report it, with TERMQA_DEBUG=1 set"
        )
        _tell(
            "error", f"the check could not be finished ({type(error).__name__}: {error}). {cure}."
        )
        sys.exit(2)
