"""The public functions."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from termqa.checking.job import Result, check_job
from termqa.checking.setup import Progress, Setup
from termqa_importers.errors import InputError
from termqa_importers.languages import required_tag
from termqa_importers.records import Languages, Selection

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


def check(
    files: Paths,
    terms: Paths | None = None,
    *,
    source_lang: str = "",
    target_lang: str = "",
    bank_langs: str = "",
    source: str = "",
    target: str = "",
    keep_going: bool = False,
    processes: int = 1,
    progress: Progress | None = None,
) -> Result:
    """Check files or folders against term banks, of which the first wins a conflict.

    The options up to `target` are those of `termqa check`. Input that cannot be checked raises
    InputError; with `keep_going` the other files are checked, and the errors are in the result.
    With more than one of `processes` a large job is shared out, and the calling script needs
    the usual `if __name__ == "__main__"` guard.
    """
    languages = Languages(
        source_lang and required_tag(source_lang, "--source-lang"),
        target_lang and required_tag(target_lang, "--target-lang"),
    )
    selection = Selection(languages, source, target)
    setup = Setup(
        _paths(terms or ()), selection, _bank_languages(bank_langs), progress or (lambda step: None)
    )
    result = check_job(_paths(files), setup, processes)
    if result.unchecked and not keep_going:
        raise result.unchecked[0]
    return result


def _paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))


def _bank_languages(text: str) -> Languages:
    if not text:
        return Languages()
    if text.count(",") != 1:
        raise InputError("--bank-langs", f"“{text}” is not two languages", "Write them as en,fr")
    return Languages(*(required_tag(name, "--bank-langs") for name in text.split(",")))
