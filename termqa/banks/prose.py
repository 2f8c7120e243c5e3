"""Tells a list's pairs from its prose by their words: a pair has two languages, and prose has one.

To the reader of a document, "Goal: sound natural" and "valve: soupape" look alike.
"""

import re
from collections import Counter
from typing import Literal, NamedTuple

from msgspec.structs import replace

from termqa.banks.parsing.inline_notes import SAME, as_definition, sides_in_file
from termqa.banks.parsing.notes import is_instruction
from termqa.messages import and_more
from termqa.words.identification import known, known_to_only_one, telling_words
from termqa_importers.banks.lines import BRACKETED, FEWEST_FOR_A_HABIT
from termqa_importers.banks.records import Bank, Entry, Skipped
from termqa_importers.records import Languages

_IN_ONE_LANGUAGE = "its two sides seem to be in one language"
_SENTENCE = re.compile(r"^[^.]*\s[^\s.]+[.!?]$|。")

# Of "perhaps prose", a word or two are in the wrong language, as a loan may be too.
Verdict = Literal["ahead", "backwards", "unclear", "instruction", "prose", "perhaps prose"]


class _Side(NamedTuple):
    """The language that one side of an entry is plainly in, and how many of its words show it."""

    language: Literal["source", "target", ""] = ""
    words: int = 0


def texts_of(entry: Entry) -> tuple[str, str]:
    """A pair's first terms, without remarks, which may be in any language."""
    return BRACKETED.sub("", entry.source[0].text), BRACKETED.sub("", entry.target[0].text)


def verdict_on(entry: Entry, languages: Languages) -> Verdict:
    """Say what the words of an entry's two sides show it to be."""
    if not (entry.source and entry.target):
        return "unclear"
    texts = texts_of(entry)
    first, second = (_side(words, languages) for words in telling_words([texts]))
    if (first.language, second.language) == ("target", "source"):
        return "backwards"
    if first.language != "target" and second.language != "source":
        return "ahead" if first.language or second.language else "unclear"
    if any(is_instruction(text) or text.strip().lower() in SAME for text in texts):
        return "instruction"
    misplaced = first if first.language == "target" else second
    if first.language == second.language:
        is_plain = misplaced.words > 1 or any(map(_SENTENCE.search, texts))
    else:
        is_plain = misplaced.words > 2
    return "prose" if is_plain else "perhaps prose"


def _side(words: list[str], languages: Languages) -> _Side:
    in_source, in_target = known_to_only_one(words, languages)
    side = _Side("source", in_source) if in_source > in_target else _Side("target", in_target)
    tag = languages.source if side.language == "source" else languages.target
    is_plain = side.words > 3 * min(in_source, in_target) and 2 * known(words, tag) > len(words)
    return side if is_plain else _Side()


def without_prose(bank: Bank, languages: Languages) -> Bank:
    """Skip the lines that are in one language. Where all of a bank is, they are definitions."""
    lines = (e for e in bank.entries if e.block and e.source and e.target)
    verdicts = {entry: verdict_on(entry, languages) for entry in lines}
    pairs = Counter(e.block for e, v in verdicts.items() if v in ("ahead", "backwards"))
    sizes = Counter(entry.block for entry in verdicts)
    doubts = Counter(e.block for e, v in verdicts.items() if v in ("prose", "perhaps prose"))

    def is_a_stray(entry: Entry) -> bool:
        """Whether a line with no other entry beside it may be a menu path: "Format – Anchor"."""
        is_alone = sizes[entry.block] == 1 < len(bank.entries) and entry.block.startswith("list")
        return is_alone and _starts_with_a_capital(entry) and _fits_one(entry, languages)

    def is_prose(entry: Entry) -> bool:
        """Where its own words leave a doubt, judge a line by those that it stands among."""
        block, verdict = entry.block, verdicts[entry]
        if verdict != "instruction" and is_a_stray(entry):
            return True
        if verdict in ("prose", "instruction") or pairs[block] or not _starts_with_a_capital(entry):
            return verdict == "prose"
        return verdict == "perhaps prose" or 2 * doubts[block] >= sizes[block]

    prose = dict.fromkeys(filter(is_prose, verdicts))
    if len(prose) >= FEWEST_FOR_A_HABIT and 4 * len(prose) > 3 * len(bank.entries) and not pairs:
        entries = [as_definition(entry) if entry.block else entry for entry in bank.entries]
        return replace(bank, entries=entries)
    skipped = [Skipped(e.location, " | ".join(texts_of(e)), _IN_ONE_LANGUAGE) for e in prose]
    # Among pairs, such a line may be one after all, whose translation is a loan.
    doubtful = [e for e in prose if 2 * pairs[e.block] >= sizes[e.block]]
    warnings = [
        f"{first.location}{and_more(len(doubtful))}: not checked, as {_IN_ONE_LANGUAGE}."
        for first in doubtful[:1]
    ]
    entries = [entry for entry in bank.entries if entry not in prose] if prose else bank.entries
    return Bank(entries, bank.languages, bank.skipped + skipped, bank.warnings + warnings)


def _fits_one(entry: Entry, languages: Languages) -> bool:
    """Whether one of the languages has all the words that tell its two sides apart."""
    first, second = telling_words([texts_of(entry)])
    words = first + second
    return bool(words) and any(known(words, tag) == len(words) for tag in languages.pair)


def _starts_with_a_capital(entry: Entry) -> bool:
    first, _ = sides_in_file(entry)
    return not first[0].text[:1].islower()
