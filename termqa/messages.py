"""Pieces of messages: numbers, and commands that the user is asked to type."""

import os
import shlex
import subprocess


def command(*words: object) -> str:
    """Quoted for this system's shell, so that a file's name stays a name."""
    texts = list(map(str, words))
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)
