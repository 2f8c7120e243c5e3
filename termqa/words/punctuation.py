"""How a language uses marks and repeats words. The facts themselves are in punctuation.toml."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from termqa_importers.languages import base_language


class Punctuation(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    # A pattern for the words that may rightly come twice, with any that must come before them.
    # Where it is not known, a doubled word is only a note.
    may_double: str = ""
    # Its own question marks, and a pattern for the last word of a question that needs none.
    question_marks: str = ""
    question_ending: str = ""
    # Questions and exclamations open with ¿ and ¡.
    opens_questions: bool = False
    marks_sentences: bool = True
    # The marks that a space must not be parted from at the end of a line, and those that need one.
    no_break_before: str = ""
    space_before: str = ""
    # It writes %5 for five per cent.
    percent_first: bool = False
    # Endings are written straight after a tag. Where small words attach, they may be before it too.
    takes_suffixes: bool = False
    attaches: bool = False


@cache
def punctuation(tag: str) -> Punctuation:
    facts = _all_facts()
    general = facts.get(base_language(tag) or "und", {})
    return msgspec.convert(general | facts.get(tag, {}), Punctuation)


@cache
def _all_facts() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("punctuation.toml").read_text("utf-8"))
