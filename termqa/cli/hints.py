"""What to type next: for a term bank that was forgotten, and for the alarms of a check."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from termqa.cli.options import Given
from termqa.cli.settings import Settings
from termqa.messages import command
from termqa.options import as_paths

# The options of `check` that `review` does not have.
_NOT_OF_A_REVIEW = {"files", "output"}


def forgotten_bank(settings: Settings, said: Iterable[object] = ()) -> list[str]:
    """For a job that was checked with no bank, name the file that may have been meant as one.

    What was `said` already, in warnings and errors, may have named one.
    """
    if settings.checks or settings.terms or any("--terms" in str(message) for message in said):
        return []
    from termqa_importers.banks.formats import may_be_bank

    files = as_paths(settings.files)
    for path in files[1:]:
        if path.suffix != files[0].suffix and path.is_file() and may_be_bank(path):
            option = command("--terms", path)
            return [f"{path} was taken for a job file. If it is the term bank, write {option}."]
    for path in _banks_near(files[0]):
        if path.resolve() not in map(Path.resolve, files):
            return [f"{path} looks like a term bank. To use it, add {command('--terms', path)}."]
    return []


def _banks_near(job: Path) -> Iterator[Path]:
    """The files beside a job, and in the working folder, whose names are those of banks."""
    from termqa_importers.banks.formats import may_be_bank
    from termqa_importers.jobs.lookalikes import has_name_of_a_bank

    for folder in dict.fromkeys([job.parent, Path()]):
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                is_named = path.suffix.lower() in (".tbx", ".sdltb") or has_name_of_a_bank(path)
                if is_named and path.is_file() and may_be_bank(path):
                    yield path


def how_to_review(given: Given) -> list[str]:
    """Give a person at a terminal the command that reviews what they have just checked."""
    if not sys.stdout.isatty():
        return []
    words = list(given["files"] or ())
    for name, value in given.items():
        option = name.replace("_", "-")
        if name in _NOT_OF_A_REVIEW or value is None:
            continue
        if isinstance(value, bool):
            opposite = option.replace("skip", "with") if "skip" in option else f"no-{option}"
            words.append(f"--{option if value else opposite}")
        else:
            for one in value if isinstance(value, list | tuple) else [value]:
                words += [f"--{option}", one]
    return [f"To go through them: {command('termqa', 'review', *words)}"]
