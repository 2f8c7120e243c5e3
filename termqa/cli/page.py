"""Lines of text output, which on a terminal have colour and wrap."""

import os
import shutil
import sys
import textwrap

import typer

from termqa.cli.terminal import printable

# Mark the highlight while a line is wrapped. No printable text has them.
_ON, _OFF = "\x01", "\x02"


class Page:
    def __init__(self) -> None:
        self._is_terminal = sys.stdout.isatty()
        self._width = max(40, shutil.get_terminal_size().columns)
        self.is_coloured = self._is_terminal and not os.environ.get("NO_COLOR")

    def line(self, before: str, words: str, after: str, colour: str | None, indent: int) -> str:
        """A line with some words in bold, which on a terminal wraps under `indent`."""
        line = f"{printable(before)}{_ON}{printable(words)}{_OFF}{printable(after)}"
        if self._is_terminal and len(line) > self._width:
            line = textwrap.fill(line, self._width, subsequent_indent=" " * indent)
        on, off = (
            typer.style(_ON, fg=colour, bold=True).split(_ON) if self.is_coloured else ("", "")
        )
        return line.replace(_ON, on).replace(_OFF, off)
