"""Writes a file so that, whatever happens, it is either the old one or the whole new one."""

import os
import secrets
import stat
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import reduce
from itertools import count
from operator import and_
from pathlib import Path
from shutil import copyfile

from termqa_importers.errors import InputError
from termqa_importers.file_systems import delete, hide, long_path, move_over, with_rights_of

BACKUPS = ".termqa-backups"
# In bytes. A name may have 255, and that of a draft or a backup is longer than its file's.
_LONGEST_NAME = 220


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
def replacing(path: Path, like: Collection[Path] = ()) -> Iterator[Path]:
    """A draft that takes the file's place if the block ends without an error.

    It has the file's permissions, and is no more open than the files that it is `like`. Its name
    ends as the file's does, since that may tell its format and language.
    """
    real = long_path(path.resolve())
    draft = long_path(real.with_name(f".termqa-{secrets.token_hex(4)}.{name_in_draft(path)}"))
    with writing(path):
        try:
            draft.touch(0o600 if like or real.exists() else 0o666)
            with draft.open("r+b") as file:
                if like:
                    share_like(draft, like, within=real)
                elif real.exists():
                    _permit(draft, real.stat().st_mode, real.stat().st_gid)
                yield draft
                os.fsync(file.fileno())
            move_over(draft, real)
        finally:
            delete(draft)


def name_in_draft(path: Path) -> str:
    """The end of a file's name, which the names of its drafts end with."""
    return os.fsencode(path.name[-100:])[-_LONGEST_NAME:].decode(errors="ignore")


def share_like(path: Path, like: Collection[Path], within: Path | None = None) -> None:
    """Make a file as private and as shared as some others, but no more readable than `within`.

    In a folder that its group may write to, a group that reads the others may write it too.
    """
    models = [model.stat() for model in like if model.is_file()]
    if not models:
        return
    mode = reduce(and_, (model.st_mode for model in models), 0o066)
    if mode & stat.S_IRGRP and path.parent.stat().st_mode & stat.S_IWGRP:
        mode |= stat.S_IWGRP
    if within and within.exists():
        models.append(within.stat())
        before = models[-1].st_mode
        readers = mode & before & 0o044
        writers = (mode | before) & readers >> 1 | 0o200 if before & stat.S_IWUSR else 0
        mode = readers | writers
    else:
        mode |= 0o200
    if len({model.st_gid for model in models}) > 1:
        mode = _without_group(mode)
    _permit(path, 0o400 | mode, models[0].st_gid)


def _permit(path: Path, mode: int, group: int) -> None:
    if sys.platform != "win32" and path.stat().st_gid != group:
        try:
            os.chown(path, -1, group)
        except OSError:
            mode = _without_group(mode)
    now = path.stat().st_mode
    try:
        path.chmod(stat.S_IMODE(mode))
    except PermissionError:
        # A colleague's file may stay as it is, unless that gives more people the text.
        if now & ~mode & 0o044:
            raise


def _without_group(mode: int) -> int:
    """Leave a group no more than everybody has."""
    return mode & ~0o070 | mode & (mode & 0o007) << 3


def make_folder(folder: Path) -> Path:
    """Make a hidden folder if there is none, which whoever works in the one above can use."""
    folder = long_path(folder)
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):
            _permit(folder, folder.parent.stat().st_mode, folder.parent.stat().st_gid)
    hide(folder)
    return folder


def drafts_in(folder: Path) -> list[Path]:
    """List the drafts of the saves that are under way in a folder, or were cut short."""
    pattern = f".termqa-{'[0-9a-f]' * 8}.*"
    return [*long_path(folder).glob(pattern), *long_path(folder / BACKUPS).glob(pattern)]


def back_up(path: Path) -> Path:
    """Copy a file into a hidden folder beside it, so that no job or delivery takes the copy in."""
    start = os.fsencode(path.stem)[: _LONGEST_NAME - len(path.suffix)].decode(errors="ignore")
    stem = f"{start} {datetime.now():%Y-%m-%d %H.%M.%S}"
    names = (f"{stem}{f' ({n})' if n > 1 else ''}{path.suffix}" for n in count(1))
    with writing(path.parent / BACKUPS):
        folder = make_folder(path.parent / BACKUPS)
        backup = next(b for name in names if not (b := long_path(folder / name)).exists())
    with with_rights_of(long_path(path), backup), replacing(backup, like=[path]) as draft:
        copyfile(path, draft)
    return backup


def write_with_backup(path: Path, content: bytes, like: Collection[Path] = ()) -> Path | None:
    """Write a file, and return the backup of the one that it replaces, unless that was empty."""
    backup = back_up(path) if path.exists() and path.stat().st_size else None
    with replacing(path, like) as draft:
        draft.write_bytes(content)
    return backup


def mark_of_use(path: Path) -> str:
    """The file that Word, Excel or LibreOffice keeps beside one that it has open, if any."""
    # Word shortens a long name to make room for its mark.
    marks = [f".~lock.{path.name}#", *(f"~${path.name[cut:]}" for cut in range(3))]
    return next((name for name in marks if os.path.lexists(long_path(path.parent / name))), "")


def relative_path(path: Path, folder: Path) -> str:
    """Name a path as seen from a folder, so that the two can move together."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:
        # Windows has no way from one drive to another.
        return path.absolute().as_posix()
