"""Files' names as a client sees them: short, distinct, and with no folder that they can spare."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from termqa.messages import short_names


class FileNames:
    """`short` has a name for each of a job's `files`. The `others` are named with no folder."""

    def __init__(self, files: Sequence[str], others: Iterable[Path]) -> None:
        self.short = short_names(files)
        paths = [*map(Path, files), *others]
        folders = {folder for path in paths for folder in path.parents if folder.name}
        self._replacements = {f"{folder}{os.sep}": "" for folder in folders} | self.short
        starts = "|".join(map(re.escape, sorted(self._replacements, key=len, reverse=True)))
        # Only at the start of a path: fr/ is not the end of en-fr/.
        self._pattern = re.compile(rf"(?<![\w./\\-])(?:{starts})")

    def without_folders(self, message: str) -> str:
        return self._pattern.sub(lambda start: self._replacements[start[0]], message)


def files_named_in(messages: Iterable[str]) -> list[Path]:
    """Find the files that messages start with, such as one of a folder that was left out."""
    starts = {text[: end.start()] for text in messages for end in re.finditer("[:,] ", text)}
    return [Path(start) for start in starts if os.path.lexists(start)]
