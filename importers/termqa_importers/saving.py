"""Writes a file so that, whatever happens, it is either the old one or the whole new one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from shutil import copy2

from termqa_importers.errors import InputError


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
    """A draft that takes the file's place if the block ends without an error."""
    draft = path.with_name(f".termqa-{secrets.token_hex(4)}{path.suffix}")
    with writing(path):
        try:
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def back_up(path: Path) -> Path:
    """Copy a file to the first free name of job.xlf.bak, job.xlf.2.bak and so on."""
    names = (f"{path.name}{f'.{n}' if n > 1 else ''}.bak" for n in count(1))
    backup = next(path.with_name(name) for name in names if not path.with_name(name).exists())
    with replacing(backup) as draft:
        copy2(path, draft)
    return backup
