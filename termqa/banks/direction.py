"""Reads a bank the right way round, and refuses one that is not in the languages claimed."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from termqa.banks.parsing.inline_notes import is_a_dictionary
from termqa.banks.prose import texts_of, verdict_on, without_prose
from termqa.words.identification import (
    are_in_latin,
    are_swapped,
    can_tell,
    fit_another,
    is_foreign,
    known,
    known_to_only_one,
    telling_words,
)
from termqa_importers.banks.formats import read_bank
from termqa_importers.banks.records import Bank, Entry, NoTermsError
from termqa_importers.errors import InputError
from termqa_importers.languages import LacksLanguagesError, is_well_known, language_tag
from termqa_importers.records import Languages

_SAMPLED = 300
# How many times as many entries must speak against the order of unnamed columns as for it.
_RATIO = 3
_FEWEST_WORDS = 3
_TURNED = "its words show the translation to come first"


def read_rightly(path: Path, wanted: Languages, unnamed: Languages) -> Bank:
    """Read a bank, and let its words decide the order of columns that nothing names."""
    bank = read_bank(path, wanted, unnamed)
    is_named = any(bank.languages.pair)
    if not is_named and all(wanted.pair):
        bank = _in_order(path, bank, wanted)
    languages = bank.languages.filled_from(wanted)
    if all(languages.pair):
        bank = without_prose(bank, languages)
    if not bank.entries:
        cure = "Give each entry a term and its translation"
        raise NoTermsError(path, "the term bank has no usable term: its lines are prose", cure)
    if is_named or not is_a_dictionary(bank.entries):
        _refuse_other_languages(path, bank, wanted, unnamed, is_named)
        if not is_named:
            bank = replace(bank, warnings=[*bank.warnings, *_doubts_about(path, bank, wanted)])
    return bank


def _in_order(path: Path, bank: Bank, wanted: Languages) -> Bank:
    """Turn a bank that names no languages, or those of its lines that go the other way."""
    if _goes_backwards(_sampled(bank), wanted):
        bank = read_bank(path, wanted, wanted.reversed)
        warning = (
            f"{path} names no languages. Its words show {wanted.target} to come first and"
            f" {wanted.source} second, so it was read that way."
        )
        bank = replace(bank, warnings=[*bank.warnings, warning])
    entries = [
        replace(entry.reversed, doubt=_TURNED)
        if (entry.block or _is_a_rule(entry)) and verdict_on(entry, wanted) == "backwards"
        else entry
        for entry in bank.entries
    ]
    return replace(bank, entries=entries)


def _is_a_rule(entry: Entry) -> bool:
    """Whether an entry was read from a sentence, and so stands in no column."""
    return any(term.guessed for term in entry.source[:1] + entry.target[:1])


def _sampled(bank: Bank) -> list[Entry]:
    """Take pairs from all through a bank, as its start may be all of one letter or one subject."""
    pairs = [entry for entry in bank.entries if entry.source and entry.target]
    return [entry for entry in pairs[:: len(pairs) // _SAMPLED + 1] if not _is_a_rule(entry)]


def _goes_backwards(pairs: list[Entry], languages: Languages) -> bool:
    """Whether words of just one of the languages show the first column to be the target.

    An English word among the translations may be a loan, so the first column has to show it too.
    """
    votes: Counter[str] = Counter()
    is_shown_first = False
    for entry in pairs:
        first, second = (known_to_only_one(w, languages) for w in telling_words([texts_of(entry)]))
        is_ahead, is_backwards = (
            first[n] > first[1 - n] or second[1 - n] > second[n] for n in (0, 1)
        )
        # A line of prose speaks for both orders, and so for neither.
        if is_ahead != is_backwards:
            votes["ahead" if is_ahead else "backwards"] += 1
            is_shown_first |= is_backwards and first[1] > 0
    return is_shown_first and votes["backwards"] > _RATIO * votes["ahead"]


def _refuse_other_languages(
    path: Path, bank: Bank, wanted: Languages, unnamed: Languages, is_named: bool
) -> None:
    languages = bank.languages.filled_from(wanted)
    columns = telling_words(map(texts_of, pairs := _sampled(bank)))
    # A lone entry may be a term of the target language, with a note.
    if pairs[1:] and are_swapped(columns, languages):
        source, target = languages.pair
        problem = f"its {source} terms seem to be in {target}, and its {target} terms in {source}"
        raise InputError(path, problem, "Correct the languages that it names, or --bank-langs")
    for words, tag in zip(columns, languages.pair, strict=True):
        # No dictionary has the names of fish or plants, so the user's word counts for more.
        is_excused = all(unnamed.pair) and are_in_latin(words)
        if (
            (is_foreign(words, tag) and not is_excused)
            or (len(words) >= _FEWEST_WORDS and fit_another(words, tag, languages))
            or (not is_named and fit_another(words, tag, languages, _languages_in_name(path)))
        ):
            if any(unnamed.pair):
                # If the option overruled the bank's own names, those were right: this says so.
                read_bank(path, wanted, Languages())
            problem = f"its terms do not seem to be in {tag} (“{'”, “'.join(words[:3])}”…)"
            cure = "Check the file and its languages"
            if not all(unnamed.pair):
                cure += ". If they are right, give them with --bank-langs"
            raise (InputError if is_named else LacksLanguagesError)(path, problem, cure)


def _doubts_about(path: Path, bank: Bank, languages: Languages) -> Iterator[str]:
    """Warn of words that are not of the job's languages, but too few to refuse the bank by."""
    columns = telling_words(map(texts_of, _sampled(bank)))
    for words, tag in zip(columns, languages.pair, strict=True):
        # Terms may well be loans from the other side.
        others = [word for word in words if not any(known([word], t) for t in languages.pair if t)]
        if others[1:] and 3 * len(others) > 2 * len(words) and can_tell(tag):
            yield (
                f"{path} names no languages, and its terms may not be in {tag}"
                f" (“{'”, “'.join(others[:3])}”). If they are, say so with --bank-langs."
            )
            return


def _languages_in_name(path: Path) -> list[str]:
    """The languages that a name such as terms_en-pl.csv hints at."""
    tags = (language_tag(code) for code in re.split(r"[\W_]+", path.stem) if len(code) == 2)
    return list(filter(is_well_known, tags))
