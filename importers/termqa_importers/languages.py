"""Language codes and names, as people write them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from functools import cache

import langcodes

from termqa_importers.errors import InputError
from termqa_importers.records import Languages

# Makes the error for a problem and its cure, in the place that the caller knows.
Refusal = Callable[[str, str], InputError]


class LacksLanguagesError(InputError):
    """A file has nothing in the languages that were asked for. It may well serve others."""


_CODE = re.compile(
    r"[a-z]{2,3}(?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|\d{3}))?(?:-x-\w{1,8})?", re.IGNORECASE
)
# Windows has locales such as es-ES_tradnl.
_LOCALE = re.compile(r"([a-z]{2}-[A-Z]{2})_([a-z]{3,8})")
_NAME = re.compile(r"(\w[\w ]*?)(?:\s*[(_,-]\s*(\w[\w .]*)\)?)?")
# After a mere space, other pairs of letters are words: "English ID".
_SHORT_REGIONS = frozenset({"us", "uk", "gb", "ca", "au", "br", "pt", "mx", "ch", "cn", "tw"})


@cache
def language_tag(text: str) -> str:
    """The tag for `fr_CA`, `fra`, `Français` or `French (Canada)`; empty for anything else."""
    text = _LOCALE.sub(r"\1-x-\2", unicodedata.normalize("NFKC", text).strip())
    if _CODE.fullmatch(text):
        return langcodes.standardize_tag(text) if langcodes.tag_is_valid(text) else ""
    is_long_enough = len(text) > 3 or (len(text) > 1 and text > "\u0e00")
    name = _NAME.fullmatch(text) if is_long_enough and len(text) < 80 else None
    if not name:
        return ""
    if not (language := _code_named("language", name[1])):
        return _name_and_region(text)
    if not name[2]:
        return language
    # "French (old)" must not pass for plain French, so what is not understood stays in the tag.
    private = "x-" + (re.sub("[^a-z0-9]", "", name[2].lower())[:8] or "other")
    return langcodes.standardize_tag(f"{language}-{_detail(name[2]) or private}")


@cache
def loose_tag(code: str) -> str:
    """Read a tool's code for a language. Of en-EN or sr@latin, the language is enough."""
    return language_tag(code) or language_tag(re.split("[-_@.]", code)[0])


def is_well_known(tag: str) -> bool:
    """Rule out the rarer languages, whose codes and names look like common words."""
    return len(base_language(tag)) == 2 or base_language(tag) in ("fil", "yue")


def _name_and_region(text: str) -> str:
    """Read a name as memoQ writes it: English United States."""
    name, _, region = text.partition(" ")
    if len(name) < 4 or (len(region) < 3 and region.lower() not in _SHORT_REGIONS):
        return ""
    language, detail = _code_named("language", name), _detail(region)
    return langcodes.standardize_tag(f"{language}-{detail}") if language and detail else ""


def _detail(name: str) -> str:
    if name.lower() == "prc":
        return "CN"
    return _code_named("territory", name) or _code_named("script", name)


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
    cure = "Give a code or a name: fr, fr-CA, French"
    raise InputError(option, f"“{text}” is not a language", cure)


def base_language(tag: str) -> str:
    language = tag.partition("-")[0]
    return "nb" if language == "no" else language


def may_be_same(one: str, other: str) -> bool:
    """Whether two tags are one language, regions aside. An unknown language may be any."""
    return not one or not other or base_language(one) == base_language(other)


def same_direction(one: Languages, other: Languages) -> bool:
    """Whether both the sources and the targets may be the same."""
    return may_be_same(one.source, other.source) and may_be_same(one.target, other.target)


def serving(wanted: str, offered: Collection[str]) -> list[str]:
    """The offered tags that could serve the wanted one: itself, its plain language, or regions."""
    akin = [tag for tag in offered if may_be_same(tag, wanted)]
    closest = [tag for tag in (wanted, base_language(wanted)) if tag in akin][:1]
    return closest or [tag for tag in akin if tag.startswith(f"{wanted}-")] or akin


def direction_among(offered: Sequence[str], wanted: Languages, refusal: Refusal) -> Languages:
    """Choose two of a file's languages. Unless the user chose, its first is the source."""

    def chosen(tag: str, taken: str, option: str) -> str:
        tags = serving(tag, [other for other in offered if other != taken])
        if len(tags) > 1:
            cure = f"Choose {' or '.join(tags)} with {option}"
            raise refusal(f"several languages could be {tag}", cure)
        if not tags:
            error = refusal(f"nothing is in {tag}", f"Choose a language with {option}")
            raise LacksLanguagesError(*error.args)
        return tags[0]

    source = wanted.source and chosen(wanted.source, "", "--source-lang")
    target = wanted.target and chosen(wanted.target, source, "--target-lang")
    source = source or next(tag for tag in offered if tag != target)
    others = [tag for tag in offered if tag != source]
    if not target and len(others) > 1:
        cure = "Choose two with --source-lang and --target-lang"
        raise refusal("there are several languages", cure)
    return Languages(source, target or others[0])


def is_turned(given: Languages, wanted: Languages, refusal: Refusal) -> bool:
    """Whether a bank with two sides has to be read from its second to its first."""
    if same_direction(given, wanted):
        return False
    if same_direction(given.reversed, wanted):
        return True
    has, asked = (" to ".join(tag or "?" for tag in side.pair) for side in (given, wanted))
    cure = "Use a bank in the job's languages, or correct --bank-langs"
    raise LacksLanguagesError(*refusal(f"the bank is {has}, but the job is {asked}", cure).args)
