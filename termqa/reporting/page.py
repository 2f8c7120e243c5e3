"""Lines of text output, which on a terminal have colour and wrap."""

import os
import shutil
import sys
import textwrap

from termqa.messages import printable

# Mark the highlight while a line is wrapped. No printable text has them.
_ON, _OFF = "\x01", "\x02"
_COLOURS = {
    None: "",
    "red": "\x1b[31m",
    "green": "\x1b[32m",
    "yellow": "\x1b[33m",
    "cyan": "\x1b[36m",
}


class Page:
    def __init__(self) -> None:
        self._is_terminal = sys.stdout.isatty()
        self._width = max(40, shutil.get_terminal_size().columns)
        self.is_coloured = self._is_terminal and not os.environ.get("NO_COLOR")

    def line(
        self,
        before: str,
        words: str = "",
        after: str = "",
        colour: str | None = None,
        indent: int = 4,
    ) -> str:
        """A line with some words in bold, which on a terminal wraps under `indent`."""
        line = f"{printable(before)}{_ON}{printable(words)}{_OFF}{printable(after)}"
        if self._is_terminal and len(line) > self._width:
            line = textwrap.fill(line, self._width, subsequent_indent=" " * indent)
        on, off = (f"{_COLOURS[colour]}\x1b[1m", "\x1b[0m") if self.is_coloured else ("", "")
        return line.replace(_ON, on).replace(_OFF, off)
