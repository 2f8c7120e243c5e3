"""Language codes and names, as people write them."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

import langcodes

from termqa_importers.errors import InputError

_CODE = re.compile(r"[a-z]{2,3}(?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|\d{3}))?", re.IGNORECASE)
_NAME = re.compile(r"(\w[\w ]*?)(?:\s*[(_,-]\s*(\w[\w .]*)\)?)?")


@cache
def language_tag(text: str) -> str:
    """The tag for `fr_CA`, `fra`, `Français` or `French (Canada)`; empty for anything else."""
    text = text.strip()
    if _CODE.fullmatch(text) and langcodes.tag_is_valid(text):
        return langcodes.standardize_tag(text)
    if len(text) > 3 and (name := _NAME.fullmatch(text)):
        language = _code_named("language", name[1])
        region = _code_named("territory", name[2]) if language and name[2] else ""
        return langcodes.standardize_tag(f"{language}-{region}") if region else language
    return ""


def _code_named(kind: str, name: str) -> str:
    from language_data import names

    if kind == "territory" and len(name) == 2:
        return name
    code = names.name_to_code(kind, name)
    # The library also answers for a word that only starts like a name, such as "Germanium".
    return str(code) if names.normalize_name(name) in names.TRIES[f"und/name_to_{kind}"] else ""


def required_tag(text: str, option: str) -> str:
    if tag := language_tag(text):
        return tag
    raise InputError(
        option, f"“{text}” is not a language", "Give a code or a name: fr, fr-CA, French"
    )


def base_language(tag: str) -> str:
    language = tag.partition("-")[0]
    return "nb" if language == "no" else language


def best_tag(wanted: str, offered: Collection[str], path: Path, option: str) -> str:
    """The offered tag that serves the wanted one: itself, its plain language, or its one region."""
    akin = [tag for tag in offered if base_language(tag) == base_language(wanted)]
    for tag in (wanted, base_language(wanted)):
        if tag in akin:
            return tag
    if len(akin) == 1:
        return akin[0]
    problem = f"several columns could be {wanted}" if akin else f"no column is in {wanted}"
    raise InputError(
        path, f"{problem} (the file has {', '.join(offered)})", f"Choose one with {option}"
    )
