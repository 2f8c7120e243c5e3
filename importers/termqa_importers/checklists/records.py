"""A rule of a checklist as its user writes it, and as every reader of checklists returns it."""

from typing import Literal

from msgspec import Struct

from termqa_importers.errors import InputError

Severity = Literal["error", "warning", "note"]
Side = Literal["source", "target"]


class Rule(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """A row of a checklist, or one of the `rules` in termqa.toml.

    It flags the segments of which all that it says is true. `language` lists target languages.
    """

    source_has: str = ""
    source_lacks: str = ""
    target_has: str = ""
    target_lacks: str = ""
    regex: bool = False
    match_case: bool = False
    whole_words: bool = False
    severity: Severity = "warning"
    name: str = ""
    message: str = ""
    language: str = ""


class Search(Struct, frozen=True):
    """What one side has, as it was `written`. It is plain text, unless there is an `expression`.

    In the expression, $1 stands for what the first group of the source's search matched.
    """

    side: Side
    written: str
    expression: str = ""
    match_case: bool = False
    whole_words: bool = False
    ignores_accents: bool = False
    ignores_spacing: bool = False


class Combination(Struct, frozen=True):
    """Holds if all, any or none of its parts do."""

    of: Literal["all", "any", "none"]
    parts: tuple["Search | Combination", ...]


Condition = Search | Combination


class Item(Struct, frozen=True):
    """A rule from any kind of checklist. With no `languages`, it is for all."""

    file: str
    place: str
    condition: Condition
    name: str = ""
    message: str = ""
    severity: Severity = "warning"
    languages: tuple[str, ...] = ()


class Items(Struct):
    """What checklists hold. A rule that cannot be honoured is `unusable`, and the others run."""

    items: list[Item] = []
    unusable: list[InputError] = []
    warnings: list[str] = []


def searches_in(condition: Condition, is_wanted: bool = True) -> list[tuple[Search, bool]]:
    """List each search, with whether the condition wants it to be found."""
    if isinstance(condition, Search):
        return [(condition, is_wanted)]
    is_wanted ^= condition.of == "none"
    return [found for part in condition.parts for found in searches_in(part, is_wanted)]
