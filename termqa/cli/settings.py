"""termqa.toml: the options that a job always takes."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from termqa_importers.errors import InputError, reading

_NAME = "termqa.toml"


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    files: str | list[str] = []
    terms: str | list[str] = []
    source_lang: str = ""
    target_lang: str = ""
    bank_langs: str = ""
    decisions: str = ""
    source: str = ""
    target: str = ""
    skip_locked: bool = False
    skip_confirmed: bool = False
    notes: bool = False
    format: Literal["text", "json"] = "text"


def settings_near(files: list[Path]) -> Settings:
    """The settings beside the first file, or with no file those of the working folder."""
    folder = Path() if not files else files[0] if files[0].is_dir() else files[0].parent
    path = folder / _NAME
    settings = _parse(path) if path.is_file() else Settings()
    return replace(
        settings,
        files=_in(folder, settings.files),
        terms=_in(folder, settings.terms),
        decisions=settings.decisions and str(folder / settings.decisions),
    )


def job_settings(files: list[Path]) -> Settings:
    settings = settings_near(files)
    if not files and not settings.files:
        cure = f"Name one, as in “termqa check job.csv --terms bank.xlsx”, or list some in {_NAME}"
        raise InputError(None, "No file to check", cure)
    return settings


def bank_settings(banks: list[Path]) -> Settings:
    """Those of the working folder. They belong to a job, so they apply only to that job's banks."""
    settings = settings_near([])
    if not banks and not settings.terms:
        raise InputError(None, "No term bank", f"Name one, or list some under terms in {_NAME}")
    own = {Path(name).resolve() for name in settings.terms}
    return settings if all(bank.resolve() in own for bank in banks) else Settings()


def _parse(path: Path) -> Settings:
    try:
        with reading(path):
            return msgspec.toml.decode(path.read_text("utf-8-sig"), type=Settings)
    except (msgspec.DecodeError, UnicodeError) as error:
        keys = ", ".join(Settings.__struct_encode_fields__)
        raise InputError(path, str(error), f"Write TOML in UTF-8, with the keys {keys}") from None


def _in(folder: Path, names: str | list[str]) -> list[str]:
    return [str(folder / name) for name in ([names] if isinstance(names, str) else names)]
