"""What the commands print: results to stdout, all else to stderr, and users' text made safe."""

import codecs
import errno
import io
import os
import sys
from typing import Any, Literal

import typer

from termqa.messages import printable

Level = Literal["error", "warning", "hint", "saved", "backup"]
_COLOURS = {"error": "red", "warning": "yellow", "hint": "cyan"}
_IN_ASCII = {"“": '"', "”": '"', "’": "'", "→": "->", "…": "...", "–": "-", "×": "x"}


class _WindowsOutput(io.FileIO):
    """A file or a pipe. Windows calls a pipe whose reader has gone an invalid argument."""

    def write(self, content: Any, /) -> int:
        try:
            return super().write(content)
        except OSError as error:
            if error.errno == errno.EINVAL and not self.seekable():
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def prepare_output() -> None:
    """Write UTF-8 into files and pipes, unless PYTHONIOENCODING asks for something else.

    What another encoding lacks is written in ASCII, or else as a question mark.
    """

    def in_ascii(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return _IN_ASCII.get(error.object[error.start], "?"), error.start + 1

    codecs.register_error("termqa", in_ascii)
    for name in ("stdout", "stderr"):
        if not isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            continue
        is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
        encoding = stream.encoding if is_chosen else "utf-8"
        if sys.platform == "win32" and not stream.isatty():
            output = io.BufferedWriter(_WindowsOutput(stream.fileno(), "w", closefd=False))
            setattr(sys, name, stream := io.TextIOWrapper(output, line_buffering=True))
        stream.reconfigure(encoding=encoding, errors="termqa")


def show(result: str | bytes) -> None:
    # A reader such as `head` may stop early, which changes nothing about the result.
    if (error := _write(result, err=False)) and not isinstance(error, BrokenPipeError):
        tell("error", f"the work is done, but its output cannot be written ({error.strerror}).")
        raise typer.Exit(2)


def tell(level: Level, *messages: str) -> None:
    label = typer.style(f"{level}:", fg=_COLOURS.get(level, "green"), bold=True)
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
