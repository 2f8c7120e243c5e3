"""Language codes and names, as people write them."""

import re
from collections.abc import Collection
from functools import cache

import langcodes

from termqa_importers.errors import InputError

_CODE = re.compile(
    r"[a-z]{2,3}(?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|\d{3}))?(?:-x-\w{1,8})?", re.IGNORECASE
)
_NAME = re.compile(r"(\w[\w ]*?)(?:\s*[(_,-]\s*(\w[\w .]*)\)?)?")


@cache
def language_tag(text: str) -> str:
    """The tag for `fr_CA`, `fra`, `Français` or `French (Canada)`; empty for anything else."""
    text = text.strip()
    if _CODE.fullmatch(text) and langcodes.tag_is_valid(text):
        return langcodes.standardize_tag(text)
    name = _NAME.fullmatch(text) if len(text) > 3 else None
    if not name or not (language := _code_named("language", name[1])):
        return ""
    if not name[2]:
        return language
    # "French (old)" must not pass for plain French, so what is not understood stays in the tag.
    private = "x-" + (re.sub("[^a-z0-9]", "", name[2].lower())[:8] or "other")
    detail = _code_named("territory", name[2]) or _code_named("script", name[2]) or private
    return langcodes.standardize_tag(f"{language}-{detail}")


def _code_named(kind: str, name: str) -> str:
    from language_data import names

    if kind == "territory" and re.fullmatch("[A-Za-z]{2}", name):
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


def may_be_same(one: str, other: str) -> bool:
    """Whether two tags are one language, regions aside. An unknown language may be any."""
    return not one or not other or base_language(one) == base_language(other)


def serving(wanted: str, offered: Collection[str]) -> list[str]:
    """The offered tags that could serve the wanted one: itself, its plain language, or regions."""
    akin = [tag for tag in offered if may_be_same(tag, wanted)]
    return [tag for tag in (wanted, base_language(wanted)) if tag in akin][:1] or akin
