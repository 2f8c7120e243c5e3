"""The options that several commands take."""

import os
import sys
from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from termqa.cli.settings import Settings

# Each worker analyses the job's words for itself, so many more would gain little.
_MOST_PROCESSES = 6


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="FILE", help="XLIFF, TMX, PO, Word, Excel, CSV, a package, a folder."),
]
SourceColumn = Annotated[
    str, typer.Option(metavar="NAME", help="The column or key that holds the source.")
]
TargetColumn = Annotated[
    str, typer.Option(metavar="NAME", help="The column or key that holds the translation.")
]
Terms = Annotated[
    list[Path] | None,
    typer.Option(
        "--terms",
        metavar="BANK",
        help="A glossary or termbase, or a folder of them. With several, the first wins.",
    ),
]
SourceLang = Annotated[
    str, typer.Option(metavar="LANG", help="The source language, if the files do not say.")
]
TargetLang = Annotated[
    str, typer.Option(metavar="LANG", help="The target language, if the files do not say.")
]
BankLangs = Annotated[
    str,
    typer.Option(
        metavar="LANG,LANG", help="The languages of a bank's columns, if it does not say."
    ),
]
Subject = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Leave out the bank's entries for other subjects."),
]
Client = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Leave out the bank's entries for other clients."),
]
Checks = Annotated[
    str,
    typer.Option(
        metavar="NAME,NAME",
        help="Only these: terms, numbers, tags, untranslated, consistency, typography, checklist.",
    ),
]
Checklist = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Your own rules, in a table or from Xbench. Repeat it."),
]
Decisions = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="Where decisions are kept, if not beside the files."),
]
Output = Annotated[
    Format | None,
    typer.Option("--format", case_sensitive=False, help="The form of the output. [default: text]"),
]
Memory = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="TMX", help="Approved translations. What they use regularly is only a note."
    ),
]
Model = Annotated[
    str, typer.Option(metavar="NAME", help="A hub's name or a folder, in place of the default.")
]
SkipLocked = Annotated[
    bool | None, typer.Option("--skip-locked/--with-locked", help="Leave out locked segments.")
]
SkipConfirmed = Annotated[
    bool | None, typer.Option("--skip-confirmed/--with-confirmed", help="Leave out confirmed ones.")
]
Notes = Annotated[
    bool | None, typer.Option("--notes/--no-notes", help="Show notes as well as alarms.")
]
Theme = Annotated[
    Literal["dark", "light"] | None, typer.Option(help="The colours. [default: dark]")
]

# The values of a command's shared options, by the names of their settings.
Given = dict[str, Any]
_Command = Callable[..., None]

LANGUAGES = {"source_lang": SourceLang, "target_lang": TargetLang}
COLUMNS = {"source": SourceColumn, "target": TargetColumn}
BANK = LANGUAGES | {"bank_langs": BankLangs, "subject": Subject, "client": Client}
SKIPS = {"skip_locked": SkipLocked, "skip_confirmed": SkipConfirmed}
JOB = {"files": Files, "terms": Terms} | BANK | COLUMNS | SKIPS | {"decisions": Decisions}
CHECKED_JOB = JOB | {"checks": Checks, "checklist": Checklist}


def sharing(**options: object) -> Callable[[_Command], _Command]:
    """Give a command options that termqa.toml can hold too. It gets their values in `given`."""

    def decorate(command: _Command) -> _Command:
        @wraps(command)
        def run(**arguments: object) -> None:
            command(given={name: arguments.pop(name) for name in options}, **arguments)

        kind, parameters = Parameter.KEYWORD_ONLY, list[Parameter]()
        shared = [Parameter(n, kind, default=None, annotation=a) for n, a in options.items()]
        for parameter in signature(command).parameters.values():
            parameters += shared if parameter.name == "given" else [parameter.replace(kind=kind)]
        run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        return run

    return decorate


def job_settings(given: Given) -> "Settings":
    """Add what termqa.toml holds to what was given. `--help` need not wait for this import."""
    from termqa.cli.settings import for_job

    return for_job(given)


def bank_settings(given: Given) -> "Settings":
    from termqa.cli.settings import for_banks

    return for_banks(given)


def processes() -> int:
    """How many processes to use. On Linux, fewer cores may be allowed than there are."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MOST_PROCESSES)
