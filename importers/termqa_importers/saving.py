"""Writes a file so that, whatever happens, it is either the old one or the whole new one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from shutil import copyfile, copymode

from termqa_importers.errors import InputError

BACKUPS = ".termqa-backups"


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report the system's refusal to write a file as an InputError."""
    try:
        yield
    except OSError as error:
        raise InputError(
            path,
            f"cannot be written ({error.strerror or error})",
            "Check the folder and the disk space, and that no other program has the file open",
        ) from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the file's place if the block ends without an error.

    Its name ends as the file's does, since that may tell its format and language.
    """
    real = path.resolve()
    draft = real.with_name(f".termqa-{secrets.token_hex(4)}.{path.name[-100:]}")
    with writing(path):
        try:
            draft.touch()
            if real.exists():
                copymode(real, draft)
            with draft.open("r+b") as file:
                yield draft
                os.fsync(file.fileno())
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)


def back_up(path: Path) -> Path:
    """Copy a file into a hidden folder beside it, so that no job or delivery takes the copy in."""
    folder = path.parent / BACKUPS
    stem = f"{path.stem} {datetime.now():%Y-%m-%d %H.%M.%S}"
    names = (folder / f"{stem}{f' ({n})' if n > 1 else ''}{path.suffix}" for n in count(1))
    with writing(folder):
        folder.mkdir(exist_ok=True)
        backup = next(name for name in names if not name.exists())
    with replacing(backup) as draft:
        copyfile(path, draft)
        copymode(path, draft)
    return backup


def write_with_backup(path: Path, content: bytes) -> Path | None:
    """Returns the backup of the file that it replaces, unless that was empty."""
    backup = back_up(path) if path.exists() and path.stat().st_size else None
    with replacing(path) as draft:
        draft.write_bytes(content)
    return backup


def mark_of_use(path: Path) -> str:
    """The file that Word, Excel or LibreOffice keeps beside one that it has open, if any."""
    # Word shortens a long name to make room for its mark.
    marks = [f".~lock.{path.name}#", *(f"~${path.name[cut:]}" for cut in range(3))]
    return next((name for name in marks if path.with_name(name).exists()), "")


def relative_path(path: Path, folder: Path) -> str:
    """As it is stored, so that the two can move together."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:
        # Windows has no way from one drive to another.
        return path.absolute().as_posix()
