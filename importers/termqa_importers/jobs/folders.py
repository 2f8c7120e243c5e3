"""The files in a folder and its subfolders."""

from collections.abc import Iterator
from pathlib import Path

from termqa_importers.errors import InputError, reading


def files_in(folder: Path, unchecked: list[InputError]) -> Iterator[Path]:
    """Give the files that are not hidden, and add to `unchecked` what cannot be read."""
    # A link to a folder above would bring in all the job's neighbours.
    return _walk(folder, set(folder.resolve().parents), unchecked)


def is_hidden(name: str) -> bool:
    """Whether a file or folder is one that the system or a program keeps for itself."""
    return name.startswith((".", "~$", "__MACOSX")) and name not in (".", "..")


def _walk(path: Path, seen: set[Path], unchecked: list[InputError]) -> Iterator[Path]:
    """Follow links too, but into no folder twice."""
    try:
        with reading(path):
            if path.is_symlink() and not path.exists():
                problem = f"this link leads to {path.readlink()}, which cannot be found"
                raise InputError(path, problem, "Mend the link, or delete it")
            if path.is_file():
                yield path
            elif path.is_dir() and (real := path.resolve()) not in seen:
                seen.add(real)
                for child in sorted(path.iterdir()):
                    if not is_hidden(child.name):
                        yield from _walk(child, seen, unchecked)
    except InputError as error:
        unchecked.append(error)
