"""What the commands print: results to stdout, all else to stderr, and users' text made safe."""

import codecs
import io
import os
import sys
from typing import Literal

import typer

from termqa.messages import printable

_COLOURS = {"error": "red", "warning": "yellow", "saved": "green", "backup": "green"}
_IN_ASCII = {"“": '"', "”": '"', "’": "'", "→": "->", "…": "...", "–": "-", "×": "x"}


def allow_any_encoding() -> None:
    """What a console's code page lacks is written in ASCII, or else as a question mark."""

    def in_ascii(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return _IN_ASCII.get(error.object[error.start], "?"), error.start + 1

    codecs.register_error("termqa", in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="termqa")


def show(result: str | bytes) -> None:
    # A reader such as `head` may stop early, which changes nothing about the result.
    if (error := _write(result, err=False)) and not isinstance(error, BrokenPipeError):
        tell("error", f"the work is done, but its output cannot be written ({error.strerror}).")
        raise typer.Exit(2)


def tell(level: Literal["error", "warning", "saved", "backup"], *messages: str) -> None:
    label = typer.style(f"{level}:", fg=_COLOURS[level], bold=True)
    for message in messages:
        _write(f"{label} {printable(message)}", err=True)


def say(line: str) -> None:
    """A step of long work, which stays on the terminal or in a log."""
    _write(printable(line), err=True)


def _write(text: str | bytes, err: bool) -> OSError | None:
    try:
        typer.echo(text, err=err)
    except OSError as error:
        # Python would try again as it exits, and fail with a status of its own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())
        return error
    return None
