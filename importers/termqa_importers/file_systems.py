"""What files need on Windows and macOS: names in any case, long paths, hiding and sharing."""

import os
import stat
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

# Windows takes 259 characters. This leaves a folder room for the files that termqa keeps in it.
_LONGEST_PLAIN_PATH = 200
_ANY_LENGTH = "\\\\?\\"
# A lock on Windows keeps readers out too, so it goes on a byte that lies past any file's end.
_LOCKED_BYTE = 2**31 - 2
# DACL_SECURITY_INFORMATION, and room for the largest such list with its heading.
_ACCESS_LIST, _LONGEST_ACCESS_LIST = 4, 2**17


class Spelling:
    """Spells the names under a folder as the disk does, where JOB.csv opens job.csv."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._names_in = cache(_names_in)
        self.of = cache(self._of)

    def _of(self, relative: str) -> str:
        spelled = Path(Path(relative).anchor)
        for name in Path(relative).relative_to(spelled).parts:
            folder = self._folder / spelled
            spelled /= name if name in self._names_in(folder) else _spelled(folder, name)
        return spelled.as_posix()


def _names_in(folder: Path) -> set[str]:
    with suppress(OSError, ValueError):
        return {"..", *os.listdir(folder)}  # noqa: PTH208
    return {".."}


def _spelled(folder: Path, name: str) -> str:
    if not os.path.lexists(folder / name) or name in (names := _names_in(folder)):
        return name
    spellings = {_folded(other): other for other in names}
    # Windows also opens a file by a short name, such as MANUAL~1.CSV.
    in_full = (folder / name).resolve().name
    return spellings.get(_folded(name)) or spellings.get(_folded(in_full), name)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def long_path(path: Path) -> Path:
    """Write a long path in the form that frees it of Windows' limit."""
    if sys.platform == "win32":
        whole = os.path.abspath(path)  # noqa: PTH100
        if len(whole) > _LONGEST_PLAIN_PATH and not whole.startswith(_ANY_LENGTH):
            return Path(_ANY_LENGTH + (f"UNC{whole[1:]}" if whole.startswith("\\\\") else whole))
    return path


def hide(path: Path, is_hidden: bool = True) -> None:
    """Hide or show a file or folder on Windows, which takes no notice of a dot before its name."""
    if sys.platform == "win32":
        import ctypes

        now, hidden = path.stat().st_file_attributes, stat.FILE_ATTRIBUTE_HIDDEN
        if bool(now & hidden) != is_hidden:
            ctypes.windll.kernel32.SetFileAttributesW(str(path), now ^ hidden)


@contextmanager
def with_rights_of(model: Path, path: Path) -> Iterator[None]:
    """Give the file that the block makes the rights that `model` has now, where Windows lets us.

    There a new file gets its folder's, which may let more people read it.
    """
    if sys.platform == "win32":
        import ctypes

        security, rights = ctypes.windll.advapi32, ctypes.create_string_buffer(_LONGEST_ACCESS_LIST)
        size = ctypes.byref(ctypes.c_ulong())
        has_rights = security.GetFileSecurityW(str(model), _ACCESS_LIST, rights, len(rights), size)
        yield
        if has_rights:
            security.SetFileSecurityW(str(path), _ACCESS_LIST, rights)
    else:
        yield


def move_over(draft: Path, path: Path) -> None:
    """Put one file in another's place. On Windows, a virus scanner may hold either for a moment."""
    with with_rights_of(path, path):
        _patiently(lambda: draft.replace(path), seconds=1 if sys.platform == "win32" else 0)
    # A file server that hides names with a dot may have marked the draft so.
    with suppress(OSError):
        hide(path, path.name.startswith("."))


def delete(path: Path) -> None:
    """Delete a file if there is one, which Windows refuses while it is read-only."""
    with suppress(FileNotFoundError):
        if sys.platform == "win32":
            path.chmod(stat.S_IWRITE)
        path.unlink()


@contextmanager
def appending(path: Path) -> Iterator[BinaryIO]:
    """Open a file that other programs add to as well, so that no write lands on another.

    Windows finds the end and then writes, in two steps, so there the programs take turns.
    """
    with path.open("a+b") as file:
        if sys.platform == "win32":
            import msvcrt

            def lock(how: int) -> None:
                file.seek(_LOCKED_BYTE)
                msvcrt.locking(file.fileno(), how, 1)

            _patiently(lambda: lock(msvcrt.LK_NBLCK), seconds=60)
            try:
                yield file
            finally:
                lock(msvcrt.LK_UNLCK)
        else:
            yield file


def _patiently(attempt: Callable[[], object], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            attempt()
            return
        time.sleep(0.005)
    attempt()
