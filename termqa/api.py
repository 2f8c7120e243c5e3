"""The public functions."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from termqa.banks.shelf import BankChoice, open_banks, shelve
from termqa.banks.term_list import TermList, term_list
from termqa_importers.errors import InputError
from termqa_importers.languages import required_tag
from termqa_importers.records import Languages, Selection

if TYPE_CHECKING:
    from termqa.checking.job import Result
    from termqa.checking.setup import Progress
    from termqa.editing.passages import Passage
    from termqa.editing.saving import SaveResult

AnyPath = str | PathLike[str]
Paths = AnyPath | Iterable[AnyPath]


def check(
    files: Paths,
    terms: Paths | None = None,
    *,
    source_lang: str = "",
    target_lang: str = "",
    bank_langs: str = "",
    decisions: AnyPath | None = None,
    source: str = "",
    target: str = "",
    skip_locked: bool = False,
    skip_confirmed: bool = False,
    keep_going: bool = False,
    processes: int = 1,
    progress: "Progress | None" = None,
) -> "Result":
    """Check files or folders against term banks, of which the first wins a conflict.

    The options before `keep_going` are those of `termqa check`. Input that cannot be checked raises
    InputError; with `keep_going` the other files are checked, and the errors are in the result.
    With more than one of `processes` a large job is shared out, and the calling script needs
    the usual `if __name__ == "__main__"` guard.
    """
    from termqa.checking.batches import Skip
    from termqa.checking.job import check_job
    from termqa.checking.setup import Setup

    selection = Selection(wanted_languages(source_lang, target_lang), source, target)
    banks = bank_choice(terms or (), bank_langs, decisions)
    setup = Setup(
        banks, selection, Skip(skip_locked, skip_confirmed), progress or (lambda step: None)
    )
    result = check_job(_paths(files), setup, processes)
    if result.unchecked and not keep_going:
        raise result.unchecked[0]
    return result


def terms(
    banks: Paths,
    *,
    source_lang: str = "",
    target_lang: str = "",
    bank_langs: str = "",
    decisions: AnyPath | None = None,
) -> TermList:
    """Read term banks, and tell how each entry is understood. The options are `termqa terms`'s."""
    choice = bank_choice(banks, bank_langs, decisions)
    opened, languages = open_banks(choice, wanted_languages(source_lang, target_lang))
    return term_list(shelve(choice, opened, languages), languages)


def segments(
    files: Paths,
    *,
    terms: Paths = (),
    source_lang: str = "",
    target_lang: str = "",
    source: str = "",
    target: str = "",
) -> Iterator["Passage"]:
    """Stream the translatable segments of files or folders. `terms` are banks to pass over."""
    from termqa.editing.passages import passages

    selection = Selection(wanted_languages(source_lang, target_lang), source, target)
    return passages(_paths(files), selection, _paths(terms))


def save(
    files: Paths,
    edits: "Mapping[Passage, str] | None" = None,
    *,
    decisions: AnyPath | None = None,
) -> "SaveResult":
    """Write new translations into files or folders, with any that an earlier call had to keep."""
    from termqa.editing.saving import record_edits, save_edits

    store = Path(decisions) if decisions else None
    record_edits(edits or {}, store)
    return save_edits(_paths(files), store)


def wanted_languages(source_lang: str, target_lang: str) -> Languages:
    return Languages(
        source_lang and required_tag(source_lang, "--source-lang"),
        target_lang and required_tag(target_lang, "--target-lang"),
    )


def bank_choice(banks: Paths, bank_langs: str, decisions: AnyPath | None) -> BankChoice:
    if bank_langs and bank_langs.count(",") != 1:
        problem = f"“{bank_langs}” is not two languages"
        raise InputError("--bank-langs", problem, "Write them as en,fr")
    names = bank_langs.split(",") if bank_langs else []
    unnamed = Languages(*(required_tag(name, "--bank-langs") for name in names))
    return BankChoice(_paths(banks), unnamed, Path(decisions) if decisions else None)


def _paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))
