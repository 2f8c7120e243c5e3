"""The options that several commands take."""

import os
import sys
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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
    typer.Argument(metavar="FILE", help="XLIFF, TMX, PO, Word, Excel or CSV files, or a folder."),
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
        "--terms", metavar="BANK", help="A term bank. Repeat it; the first wins a conflict."
    ),
]
SourceLang = Annotated[
    str, typer.Option(metavar="LANG", help="The source language, if the files do not say.")
]
TargetLang = Annotated[
    str, typer.Option(metavar="LANG", help="The target language, if the files do not say.")
]
BankLangs = Annotated[
    str, typer.Option(metavar="LANG,LANG", help="The columns of a bank that names none.")
]
Decisions = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="Where decisions are kept, if not beside the files."),
]
Output = Annotated[
    Format | None, typer.Option("--format", case_sensitive=False, help="Text, unless given.")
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


def job_settings(parameters: Mapping[str, Any]) -> "Settings":
    """A command's parameters, with what termqa.toml adds. `--help` need not wait for its import."""
    from termqa.cli.settings import for_job

    return for_job(parameters)


def bank_settings(parameters: Mapping[str, Any]) -> "Settings":
    from termqa.cli.settings import for_banks

    return for_banks(parameters)


def processes() -> int:
    """On Linux a process may be allowed fewer cores than the machine has."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MOST_PROCESSES)
