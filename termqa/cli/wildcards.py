"""Expands * and ? in the names of files, which the shells of Windows leave to each program.

Typer would expand every argument, a translation too. Here only paths are, once they are parsed.
"""

import glob
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path

import typer

from termqa_importers.errors import InputError

# The parameters that name a file to be made, for which no existing file may stand in.
_WRITTEN = {"out", "decisions"}


def allow_wildcards(app: typer.Typer) -> None:
    """Make every command of a program expand its paths."""
    for command in app.registered_commands:
        assert command.callback
        command.callback = _expanding(command.callback)
    for group in app.registered_groups:
        assert group.typer_instance
        allow_wildcards(group.typer_instance)


def _expanding(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**arguments: object) -> None:
        command(**{name: _expanded(name, value) for name, value in arguments.items()})

    return run


def _expanded(name: str, value: object) -> object:
    if isinstance(value, Path):
        return _as_meant(value) if name in _WRITTEN else _one_file(_as_meant(value))
    if isinstance(value, list) and all(isinstance(path, Path) for path in value):
        return [file for path in value for file in _files(_as_meant(path))]
    return value


def _as_meant(path: Path) -> Path:
    """Read ~ as the home folder, and drop the quote that PowerShell 5.1 makes of 'My job\\'."""
    path = Path(str(path).removesuffix('"'))
    return path.expanduser() if path.parts[:1] == ("~",) and not Path("~").exists() else path


def _one_file(pattern: Path) -> Path:
    first, *others = _matches(pattern) or [pattern]
    if others:
        raise InputError(pattern, f"{len(others) + 1} files have such a name", "Name one of them")
    return first


def _files(pattern: Path) -> list[Path]:
    return _matches(pattern) or _matches(pattern, bracket="[") or [pattern]


def _matches(pattern: Path, bracket: str = "[[]") -> list[Path]:
    """List the files that a pattern fits. Brackets are common in names, so they match as such."""
    if os.path.lexists(pattern):
        return [pattern]
    # Path.glob takes no absolute pattern, and finds hidden files.
    names = glob.glob(str(pattern).replace("[", bracket), recursive=True)  # noqa: PTH207
    # Word and Excel keep a hidden ~$ file beside each one that they have open.
    return sorted(path for path in map(Path, names) if not path.name.startswith("~$"))
