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
    source: str = ""
    target: str = ""
    notes: bool = False
    format: Literal["text", "json"] = "text"


def read_settings(files: list[Path]) -> Settings:
    """The settings beside the first file, or with no file those of the working folder."""
    folder = Path() if not files else files[0] if files[0].is_dir() else files[0].parent
    path = folder / _NAME
    settings = _parse(path) if path.is_file() else Settings()
    if not files and not settings.files:
        cure = f"Name one, as in “termqa check job.csv --terms bank.xlsx”, or list some in {_NAME}"
        raise InputError(None, "No file to check", cure)
    return replace(settings, files=_in(folder, settings.files), terms=_in(folder, settings.terms))


def _parse(path: Path) -> Settings:
    try:
        with reading(path):
            return msgspec.toml.decode(path.read_text("utf-8-sig"), type=Settings)
    except (msgspec.DecodeError, UnicodeError) as error:
        keys = ", ".join(Settings.__struct_encode_fields__)
        raise InputError(path, str(error), f"Write TOML in UTF-8, with the keys {keys}") from None


def _in(folder: Path, names: str | list[str]) -> list[str]:
    return [str(folder / name) for name in ([names] if isinstance(names, str) else names)]
