"""The one error type for a user's mistakes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

TOO_DEEP = ("it is nested far deeper than any tool nests a file", "Export it again")


class InputError(Exception):
    """Input that cannot be checked: which file, where, what is wrong and what to do."""

    def __init__(self, file: Path | str | None, problem: str, cure: str, place: str = "") -> None:
        super().__init__(file, problem, cure, place)
        self.file = file
        self.problem = problem
        self.cure = cure
        self.place = place

    def __str__(self) -> str:
        where = ", ".join(str(part) for part in (self.file, self.place) if part)
        message = f"{self.problem}. {self.cure}."
        return f"{where}: {message}" if where else message


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Report as an InputError that a file cannot be read, or is nested past Python's limit."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(path, "there is no such file", _how_to_find(path)) from None
    except RecursionError:
        raise InputError(path, *TOO_DEEP) from None
    except OSError as error:
        raise InputError(
            path,
            f"cannot be read ({error.strerror or error})",
            "Check that it is a file that you may open, and that no other program locks it",
        ) from None


def _how_to_find(missing: Path) -> str:
    """Name the file that may be meant. Windows hides extensions, and a space needs quotes."""
    from difflib import get_close_matches

    names: list[str] = []
    with suppress(OSError):
        names = sorted(p.name for p in missing.parent.iterdir() if p.name[0] not in ".~")
    typed = missing.name.casefold()
    if spaced := [name for name in names if " " in name and typed in name.casefold().split(" ")]:
        return f'Put a name with spaces in quotes, as in "{missing.with_name(spaced[0])}"'
    alike = [name for name in names if name.casefold().startswith(f"{typed}.")]
    if alike := alike or get_close_matches(missing.name, names, 1, 0.8):
        return f"Check the name: there is a “{alike[0]}”"
    return "Check the name and the folder"
