"""What termqa tells its user: warnings, counts and commands, in text that is safe to print."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Collection
from pathlib import PurePath
from typing import Literal, NamedTuple

# Control characters could move the cursor or recolour the screen, and overrides reorder a line.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


NoticeKind = Literal[
    "job",
    "bank",
    "language",
    "untranslated",
    "unsaved",
    "store",
    "decision",
    "other bank",
    "other job",
    "checklist",
]


class Notice(NamedTuple):
    """A warning about the input. A front end that leaves some out chooses them by `kind`."""

    kind: NoticeKind
    text: str


def printable(text: str) -> str:
    return CONTROLS.sub(lambda control: " " if control[0].isspace() else "\ufffd", text)


def command(*words: object) -> str:
    """Quote a command for this system's shell, so that a file's name stays a name."""
    texts = list(map(str, words))
    return " ".join(map(_for_windows, texts)) if os.name == "nt" else shlex.join(texts)


def _for_windows(word: str) -> str:
    """Quote a word for both PowerShell and cmd or, where no quotes suit both, for PowerShell."""
    if re.fullmatch(r"[\w./\\:-]+", word):
        return word
    if re.search('[$`"“”„]|%.+%', word):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'


def sentence(reason: str) -> str:
    return reason[:1].upper() + reason[1:] + ("." if reason and reason[-1] != "." else "")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def and_more(total: int) -> str:
    """Count the places after the first one."""
    return f" (and {total - 1} more)" if total > 1 else ""


def percentage(percent: float | None) -> str:
    return "–" if percent is None else f"{percent:.1f}%"


def short_names(files: Collection[str]) -> dict[str, str]:
    """Name each file with as few of its folders as tell it from the others."""
    parts = {file: PurePath(file).parts for file in files}
    endings = Counter(names[start:] for names in parts.values() for start in range(len(names)))
    short = {}
    for file, names in parts.items():
        unique = (start for start in reversed(range(len(names))) if endings[names[start:]] == 1)
        short[file] = "/".join(names[next(unique, 0) :])
    return short
