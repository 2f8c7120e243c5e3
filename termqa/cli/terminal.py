"""What the commands print: results to stdout, all else to stderr, and users' text made safe."""

import os
import re
import sys
from typing import Literal

import typer

_COLOURS = {"error": "red", "warning": "yellow", "saved": "green", "backup": "green"}
# Control characters could move the cursor or recolour the screen, and overrides reorder a line.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROLS.sub(lambda control: " " if control[0].isspace() else "\ufffd", text)


def show(result: str | bytes) -> None:
    # A reader such as `head` may stop early, which changes nothing about the result.
    try:
        typer.echo(result)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def tell(level: Literal["error", "warning", "saved", "backup"], *messages: str) -> None:
    label = typer.style(f"{level}:", fg=_COLOURS[level], bold=True)
    for message in messages:
        typer.echo(f"{label} {printable(message)}", err=True)


def say(line: str) -> None:
    """A step of long work, which stays on the terminal or in a log."""
    typer.echo(printable(line), err=True)
