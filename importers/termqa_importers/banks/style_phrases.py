"""The wording of style notes in each language, as style_phrases.toml has it."""

import re
from functools import cache
from pathlib import Path

import msgspec

_NOTHING = "(?!)"


class StylePhrases(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One language's phrases. Each is a regular expression."""

    # Words of which every rule has one, and those that make a sentence look like a rule.
    cue: str = _NOTHING
    order: str = _NOTHING
    # The clauses that can open a rule, those that can only follow one, and a word between two.
    rules: tuple[str, ...] = ()
    sequels: tuple[str, ...] = ()
    joint: str = _NOTHING
    # Words that add nothing to a rule, and those that start its justification.
    filler: str = _NOTHING
    reason: str = _NOTHING
    # A verb that bans a habit as often as a word, the start of an exception to a rule, and a verb
    # that shows a word such as "Windows" to be no plural.
    mild: str = _NOTHING
    exception: str = _NOTHING
    singular: str = _NOTHING
    in_language: str = _NOTHING
    # What introduces a term ("the product names"), and what points to a list ("these words").
    kind: str = _NOTHING
    following: str = _NOTHING
    conjunction: str = _NOTHING
    # Words that no term without quotes has, and words that make a clause of a line.
    grammar: str = _NOTHING
    prose: str = _NOTHING
    # What a style note has settings for, the usual values, and a word of such a note's title.
    topic: str = _NOTHING
    value: str = _NOTHING
    style_note: str = _NOTHING
    # The label of an example or a remark, as in "Wrong: …".
    verdict: str = _NOTHING


@cache
def style_phrases() -> list[StylePhrases]:
    text = Path(__file__).with_suffix(".toml").read_text("utf-8")
    return list(msgspec.toml.decode(text, type=dict[str, StylePhrases]).values())


@cache
def compiled(expression: str) -> re.Pattern[str]:
    """Compile on first use, as a document needs few of the languages."""
    return re.compile(expression.replace("\n", ""), re.IGNORECASE)


def as_words(expression: str) -> re.Pattern[str]:
    return compiled(rf"(?<![\w-])(?:{expression})(?![\w-])")


@cache
def in_any_language(field: str) -> re.Pattern[str]:
    return as_words("|".join(getattr(phrases, field) for phrases in style_phrases()))
