"""termqa.toml, which has the options that a job always takes, and the command line, which wins."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from termqa.options import Options
from termqa_importers.checklists.records import Rule
from termqa_importers.errors import InputError, reading

_NAME = "termqa.toml"
# As in "glossaries\bank.csv", which would get a backspace for its b.
_BACKSLASH = re.compile(r"""^[^#'\n]*"[^"#\n]*(?<!\\)\\(?![\\"]|u(?!0000)[0-9a-fA-F]{4})""", re.M)


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    files: str | list[str] = []
    terms: str | list[str] = []
    memory: str | list[str] = []
    source_lang: str = ""
    target_lang: str = ""
    bank_langs: str = ""
    decisions: str = ""
    source: str = ""
    target: str = ""
    skip_locked: bool = False
    skip_confirmed: bool = False
    checks: str | list[str] = ""
    checklist: str | list[str] = []
    rules: list[Rule] = []
    subject: str | list[str] = []
    client: str | list[str] = []
    notes: bool = False
    model: str = ""
    theme: Literal["dark", "light"] = "dark"
    output: Literal["text", "json"] = msgspec.field(default="text", name="format")

    @property
    def is_json(self) -> bool:
        return self.output == "json"

    def options(self) -> Options:
        options: Any = {name: getattr(self, name) for name in Options.__annotations__}
        return Options(**options)  # type: ignore[typeddict-item]

    def overruled(self, given: Mapping[str, Any]) -> "Settings":
        """Let the options that were given on the command line win."""
        return replace(self, **{name: v for name, v in given.items() if v not in (None, "", [])})


def settings_near(files: Sequence[Path]) -> Settings:
    """The settings beside the first file, or else the working folder's, if they are for it."""
    first = files[0] if files else Path()
    folder = first if first.is_dir() else first.parent
    path = folder / _NAME
    if not path.is_file() and folder != Path() and (own := _listing(first)):
        return own
    settings = _parse(path) if path.is_file() else Settings()
    is_local = settings.model and (folder / settings.model).is_dir()
    return replace(
        settings,
        files=_in(folder, settings.files),
        terms=_in(folder, settings.terms),
        checklist=_in(folder, settings.checklist),
        memory=_in(folder, settings.memory),
        model=str(folder / settings.model) if is_local else settings.model,
        decisions=settings.decisions and str(folder / settings.decisions),
    )


def _listing(file: Path) -> Settings | None:
    """The working folder's settings, if a file in a subfolder is part of their job."""
    with suppress(InputError):
        settings, path = settings_near([]), file.resolve()
        if any(path.is_relative_to(Path(name).resolve()) for name in settings.files):
            return settings
    return None


def for_job(given: Mapping[str, Any]) -> Settings:
    settings = settings_near(given["files"] or []).overruled(given)
    if not settings.files:
        cure = (
            "Name one after the command, or run “termqa review”, which offers the files in this"
            f" folder and can remember them in {_NAME}"
        )
        raise InputError(None, "No job file is named", cure)
    return settings


def for_banks(given: Mapping[str, Any]) -> Settings:
    """Find the settings for some banks: the working folder's, if they are its job's banks."""
    settings = settings_near([])
    listed = {Path(name).resolve() for name in settings.terms}
    is_for_these = all(bank.resolve() in listed for bank in given["terms"] or ())
    settings = (settings if is_for_these else Settings()).overruled(given)
    if not settings.terms:
        raise InputError(None, "No term bank", f"Name one, or list some under terms in {_NAME}")
    return settings


def _parse(path: Path) -> Settings:
    try:
        with reading(path):
            text = path.read_text("utf-8-sig")
        if not _BACKSLASH.search(text):
            return msgspec.toml.decode(text, type=Settings)
    except (msgspec.DecodeError, UnicodeError) as error:
        kind = Rule if "$.rules[" in str(error) else Settings
        keys = ", ".join(kind.__struct_encode_fields__)
        raise InputError(path, str(error), f"Write TOML in UTF-8, with the keys {keys}") from None
    cure = "Write / in a path, or put it in 'single quotes', as an expression has to be"
    raise InputError(path, "between double quotes, TOML takes \\ for an escape", cure)


def _in(folder: Path, names: str | list[str]) -> list[str]:
    return [str(folder / name) for name in ([names] if isinstance(names, str) else names)]
