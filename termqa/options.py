"""The options of a job, as users write them and as the steps need them."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from termqa.checks.choice import CheckChoice, checks_named
from termqa_importers.checklists.records import Rule
from termqa_importers.errors import InputError
from termqa_importers.languages import required_tag
from termqa_importers.records import Languages, Selection

if TYPE_CHECKING:
    from termqa.banks.loading import BankChoice

AnyPath = str | PathLike[str]
Paths = AnyPath | Iterable[AnyPath]


class Options(TypedDict, total=False):
    """The options of a job, each as the command-line option of that name."""

    source_lang: str
    target_lang: str
    bank_langs: str
    decisions: AnyPath | None
    source: str
    target: str
    skip_locked: bool
    skip_confirmed: bool
    checks: str | Iterable[str]
    checklist: Paths
    rules: Iterable[Rule]
    subject: str | Iterable[str]
    client: str | Iterable[str]


def as_paths(paths: Paths | None) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths or ()))


def selection_in(options: Options) -> Selection:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    source, target = options.get("source_lang", ""), options.get("target_lang", "")
    languages = Languages(
        source and required_tag(source, "--source-lang"),
        target and required_tag(target, "--target-lang"),
    )
    return Selection(languages, options.get("source", ""), options.get("target", ""))


def store_in(options: Options) -> Path | None:
    return Path(chosen) if (chosen := options.get("decisions")) else None


def banks_in(banks: Paths | None, options: Options) -> "BankChoice":
    from termqa.banks.loading import BankChoice, banks_at

    named = options.get("bank_langs", "")
    if named and named.count(",") != 1:
        raise InputError("--bank-langs", f"“{named}” is not two languages", "Write them as en,fr")
    tags = (required_tag(name, "--bank-langs") for name in named.split(",") if named)
    subjects, clients = _names(options.get("subject", ())), _names(options.get("client", ()))
    paths, found = banks_at(as_paths(banks))
    return BankChoice(paths, Languages(*tags), store_in(options), subjects, clients, found)


def _names(names: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, [names] if isinstance(names, str) else names))


def checks_in(options: Options) -> CheckChoice:
    choice = CheckChoice(checks_named(options.get("checks", "")))
    paths, rules = as_paths(options.get("checklist")), list(options.get("rules", ()))
    if "checklist" in choice and (paths or rules):
        from termqa.checks.checklist import load_checklist

        return CheckChoice(choice.named, load_checklist(paths, rules))
    if choice.named == ("checklist",):
        raise InputError("--checks", "there are no rules to check", "Name a file with --checklist")
    return choice
