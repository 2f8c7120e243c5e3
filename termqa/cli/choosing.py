"""The questions of `termqa review` where no file is named: which job, which banks, and to save."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typer
from msgspec import to_builtins
from msgspec.structs import replace

from termqa.cli.progress import showing_progress
from termqa.cli.settings import Settings, settings_near
from termqa.cli.terminal import show, tell
from termqa.jobs.discovery import Candidate, Role, candidates_in, languages_to_ask
from termqa.messages import command, printable
from termqa.options import banks_in, selection_in
from termqa_importers.errors import InputError
from termqa_importers.languages import required_tag
from termqa_importers.records import Languages
from termqa_importers.saving import replacing, writing

_FILE = Path("termqa.toml")
_HEADINGS: dict[Role, str] = {
    "job": "Job files",
    "bank": "Term banks",
    "checklist": "Checklists",
    "other": "Other files",
}


def chosen_by_user(settings: Settings) -> Settings:
    """Offer what the working folder holds, and add the user's choice to the settings."""
    found = _listed(settings)
    typer.echo("Press Enter to take what is offered, or type numbers, such as 1 3 or 1-4.")
    jobs: list[Candidate] = []
    while not jobs:
        jobs = _ask_for("Job files", found, "job", taken=[])
    banks: list[Candidate] = []
    checklists: list[Candidate] = []
    if not settings.terms and any(c.role != "checklist" for c in found if c not in jobs):
        banks = _ask_for("Term banks, the most important first, or 0 for none", found, "bank", jobs)
    if not settings.checklist and any(c.role == "checklist" for c in found):
        checklists = _ask_for("Checklists, or 0 for none", found, "checklist", jobs + banks)
    settings = _with(settings, jobs, banks, checklists)
    if known := _languages_to_ask(settings, jobs):
        source = _ask_language("Source language, such as en", known.source)
        target = _ask_language("Target language, such as fr or pt-BR", known.target)
        settings = replace(settings, source_lang=source, target_lang=target)
    if not _FILE.exists() and typer.confirm(f"Save this choice as {_FILE}?", default=True):
        try:
            save_settings(settings, _FILE)
            tell("saved", f"{_FILE}. From now on, “termqa review” and “termqa check” use it.")
        except InputError as error:
            tell("warning", str(error))
    return settings


def show_guess(settings: Settings) -> None:
    """With nobody to ask, print what the working folder holds, and the command that takes it."""
    found = _listed(settings)
    jobs, banks, checklists, _ = ([c for c in found if c.role == role] for role in _HEADINGS)
    settings = _with(settings, jobs, banks, checklists)
    if known := _languages_to_ask(settings, jobs):
        source, target = (tag or "LANG" for tag in known.pair)
        settings = replace(settings, source_lang=source, target_lang=target)
    words = list(settings.files or ["FILE"])
    for key, value in _choices(replace(settings, files=[]), settings_near([])).items():
        for one in value if isinstance(value, list) else [value]:
            words += [f"--{key}"] if one is True else [f"--{key}", one]
    show(printable(f"To review these: {command('termqa', 'review', *words)}"))


def save_settings(settings: Settings, path: Path) -> None:
    """Write a new termqa.toml. One that is there already is never replaced."""
    lines = [
        f"{key} = {_as_toml(value)}\n" for key, value in _choices(settings, Settings()).items()
    ]
    try:
        content = "".join(lines).encode()
    except UnicodeError:
        raise InputError(path, "a file's name is not Unicode", "Rename that file") from None
    with writing(path):
        path.touch(exist_ok=False)
    with replacing(path) as draft:
        draft.write_bytes(content)


def _choices(settings: Settings, defaults: Settings) -> dict[str, Any]:
    """The settings that differ from the defaults, by their keys."""
    chosen, usual = (to_builtins(s, enc_hook=Path.as_posix) for s in (settings, defaults))
    return {key: value for key, value in chosen.items() if value and value != usual[key]}


def _as_toml(value: str | bool | list[str]) -> str:
    if isinstance(value, list):
        return "[\n" + "".join(f"    {_as_toml(name)},\n" for name in value) + "]"
    if isinstance(value, bool):
        return str(value).lower()
    return '"' + re.sub(r'["\\\x00-\x1f\x7f]', lambda sign: f"\\u{ord(sign[0]):04x}", value) + '"'


def _listed(settings: Settings) -> list[Candidate]:
    options = settings.options()
    with showing_progress() as progress:
        banks = banks_in(settings.terms, options)
        found = candidates_in(Path(), selection_in(options), banks, progress or (lambda step: None))
    if not found:
        cure = "Go to the job's folder, or name the job, as in “termqa review job.xlf”"
        raise InputError(Path.cwd(), "there is no job file here", cure)
    lines = []
    for role, heading in _HEADINGS.items():
        rows = [_row(number, c) for number, c in enumerate(found, 1) if c.role == role]
        lines += [heading, *rows] if rows else []
    show("\n".join(lines) + "\n")
    return found


def _row(number: int, candidate: Candidate) -> str:
    pairs = (" → ".join(tag or "?" for tag in p.pair) for p in candidate.languages if any(p.pair))
    about = ", ".join(filter(None, [*pairs, candidate.remark]))
    names = " + ".join(map(str, candidate.paths))
    return printable(f"{number:>4}  {names}{f'  ({about})' if about else ''}")


def _ask_for(
    question: str, found: list[Candidate], role: Role, taken: list[Candidate]
) -> list[Candidate]:
    free = {n: c for n, c in enumerate(found, 1) if c not in taken}
    offered = [n for n, c in free.items() if c.role == role]
    is_a_run = len(offered) > 2 and offered[-1] - offered[0] == len(offered) - 1
    default = f"{offered[0]}-{offered[-1]}" if is_a_run else " ".join(map(str, offered))
    while True:
        answer = typer.prompt(question, default=default or (None if role == "job" else "0"))
        numbers = _numbers_in(answer)
        if numbers is not None and set(numbers) <= free.keys():
            return [free[number] for number in dict.fromkeys(numbers)]
        tell("warning", "Type numbers from the list. Each file can be chosen only once.")


def _numbers_in(answer: str) -> list[int] | None:
    """Read "1, 3-5". Nothing, if it is something else."""
    numbers: list[int] = []
    for word in re.sub(r" ?- ?", "-", answer).replace(",", " ").split():
        span = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", word)
        if not span or int(span[1]) > int(span[2] or span[1]):
            return None
        numbers += range(int(span[1]), int(span[2] or span[1]) + 1)
    return [] if numbers == [0] else numbers


def _ask_language(question: str, known: str) -> str:
    while True:
        try:
            return required_tag(typer.prompt(question, default=known or None), "")
        except InputError as error:
            tell("warning", str(error))


def _with(
    settings: Settings, jobs: list[Candidate], banks: list[Candidate], checklists: list[Candidate]
) -> Settings:
    """Add the chosen files where the settings name none."""

    def names(chosen: list[Candidate]) -> list[str]:
        # A name that starts with a dash would be taken for an option.
        return [re.sub("^-", "./-", path.as_posix()) for c in chosen for path in c.paths]

    return replace(
        settings,
        files=names(jobs),
        terms=settings.terms or names(banks),
        checklist=settings.checklist or names(checklists),
    )


def _languages_to_ask(settings: Settings, jobs: Sequence[Candidate]) -> Languages | None:
    options = settings.options()
    return languages_to_ask(jobs, selection_in(options), banks_in(settings.terms, options))
