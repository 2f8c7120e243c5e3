"""Pieces of messages: numbers, commands to type, and the characters that none may hold."""

import os
import re
import shlex
import subprocess

# Control characters could move the cursor or recolour the screen, and overrides reorder a line.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def command(*words: object) -> str:
    """Quoted for this system's shell, so that a file's name stays a name."""
    texts = list(map(str, words))
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def and_more(total: int) -> str:
    """What follows the first of some places."""
    return f" (and {total - 1} more)" if total > 1 else ""


def percentage(percent: float | None) -> str:
    return "–" if percent is None else f"{percent:.1f}%"
