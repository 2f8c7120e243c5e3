"""Reads a bank the right way round, and refuses one that is not in the languages claimed."""

from pathlib import Path

from msgspec.structs import replace

from termqa.words.identification import Columns, are_swapped, is_foreign, known, telling_words
from termqa.words.morphology import morphology
from termqa_importers.banks.formats import read_bank
from termqa_importers.banks.records import Bank
from termqa_importers.errors import InputError
from termqa_importers.languages import LacksLanguagesError, may_be_same
from termqa_importers.records import Languages

_SAMPLED = 300
# How many times as many words must speak against the order of unnamed columns as for it.
_RATIO = 3
# A few words are in another language if it has most of them, and the claimed one hardly any.
_FEWEST_WORDS, _HARDLY_ANY, _MOST = 3, 0.25, 0.75
_IN_LATIN = ("en", "de", "fr", "es", "it", "pt", "nl")
_IN_OTHER_SCRIPTS = ("zh", "ja", "ko", "th", "ru", "ar")


def read_rightly(path: Path, wanted: Languages, unnamed: Languages) -> Bank:
    """Read a bank, and let its words decide the order of columns that nothing names."""
    bank = read_bank(path, wanted, unnamed)
    languages, columns = bank.languages.filled_from(wanted), _sampled(bank)
    is_named = any(bank.languages.pair)
    if not is_named and all(wanted.pair) and _lean_backwards(columns, wanted):
        bank = read_bank(path, wanted, wanted.reversed)
        columns = _sampled(bank)
        warning = (
            f"{path} names no languages. Its words show {wanted.target} to come first and"
            f" {wanted.source} second, so it was read that way."
        )
        bank = replace(bank, warnings=[*bank.warnings, warning])
    if are_swapped(columns, languages):
        problem = "its {0} terms seem to be in {1}, and its {1} terms in {0}".format(
            *languages.pair
        )
        raise InputError(path, problem, "Correct the languages that it names, or --bank-langs")
    for words, tag in zip(columns, languages.pair, strict=True):
        # No dictionary has the names of drugs or plants, so the user's word counts for more.
        is_excused = all(unnamed.pair) and _is_latin(words)
        if (is_foreign(words, tag) and not is_excused) or _fit_another(words, tag, languages):
            if any(unnamed.pair):
                # If the option overruled the bank's own names, those were right: this says so.
                read_bank(path, wanted, Languages())
            problem = f"its terms do not seem to be in {tag} (“{'”, “'.join(words[:3])}”…)"
            cure = (
                "Check the file and its languages. If they are right, give them with --bank-langs"
            )
            raise (InputError if is_named else LacksLanguagesError)(path, problem, cure)
    return bank


def _sampled(bank: Bank) -> Columns:
    """Take pairs from all through a bank, as its start may be all of one letter or one subject."""
    pairs = [entry for entry in bank.entries if entry.source and entry.target]
    # A pair that was read from a sentence stands in no column.
    pairs = [e for e in pairs if not (e.source[0].guessed or e.target[0].guessed)]
    sample = pairs[:: len(pairs) // _SAMPLED + 1]
    return telling_words((entry.source[0].text, entry.target[0].text) for entry in sample)


def _lean_backwards(columns: Columns, languages: Languages) -> bool:
    """Whether words of just one of the languages show the first column to be the target.

    An English word among the translations may be a loan, so the first column has to show it too.
    """
    first, second = (
        [known([word], languages.source) - known([word], languages.target) for word in words]
        for words in columns
    )
    ahead, backwards = first.count(1) + second.count(-1), first.count(-1) + second.count(1)
    return -1 in first and backwards > _RATIO * ahead


def _fit_another(words: list[str], tag: str, languages: Languages) -> bool:
    """Whether a much used language has the words that the claimed one lacks."""
    if len(words) < _FEWEST_WORDS or not (tag and morphology(tag).dictionary_size):
        return False
    if known(words, tag) > _HARDLY_ANY * len(words):
        return False
    rivals = _IN_LATIN if _is_latin(words) else _IN_OTHER_SCRIPTS
    # Terms may well be loans from the other side.
    others = (r for r in rivals if not any(may_be_same(r, own) for own in languages.pair))
    return any(known(words, rival) >= _MOST * len(words) for rival in others)


def _is_latin(words: list[str]) -> bool:
    return 2 * sum(word[0] < "\u0370" for word in words) > len(words)
