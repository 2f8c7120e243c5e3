"""Loads the term banks that are in use together, and says what of them cannot be used."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa.banks.concepts import Concept, merge
from termqa.banks.parsing.interpretation import interpret
from termqa.banks.parsing.notes import instructions, is_about_style
from termqa.banks.readings import Reading
from termqa.messages import and_more
from termqa.words.morphology import morphology
from termqa_importers.banks.formats import read_bank
from termqa_importers.banks.records import Bank
from termqa_importers.errors import InputError
from termqa_importers.records import Languages


class BankChoice(Struct, frozen=True):
    """The user's banks, the languages of those that name none, and where decisions are kept.

    `subjects` and `clients` choose among the entries that name one.
    """

    paths: Sequence[Path] = ()
    unnamed: Languages = Languages()
    decisions: Path | None = None
    subjects: tuple[str, ...] = ()
    clients: tuple[str, ...] = ()


class LoadedBank(Struct, frozen=True):
    """A bank, with a reading for each of its entries."""

    path: Path
    bank: Bank
    readings: list[Reading]
    warnings: list[str]


def open_banks(choice: BankChoice, wanted: Languages) -> tuple[list[Bank], Languages]:
    """Read the banks' files, which may add to what is known of the languages."""
    banks = []
    for path in choice.paths:
        banks.append(read_bank(path, wanted, choice.unnamed))
        wanted = wanted.filled_from(banks[-1].languages)
    return banks, wanted


def load_banks(choice: BankChoice, wanted: Languages) -> tuple[list[LoadedBank], Languages]:
    """Read the banks and work out their entries, each bank ranking below those before it."""
    banks, languages = open_banks(choice, wanted)
    pair = morphology(languages.source), morphology(languages.target)
    loaded, outranked_by = [], 0
    for path, bank in zip(choice.paths, banks, strict=True):
        readings = interpret(bank, pair)
        if outranked_by:
            readings = [replace(reading, rank=reading.rank + outranked_by) for reading in readings]
        outranked_by = max(reading.rank for reading in readings)
        loaded.append(LoadedBank(path, bank, readings, bank.warnings))
    return loaded, languages


def readings_of(banks: list[LoadedBank]) -> list[Reading]:
    return [reading for loaded in banks for reading in loaded.readings]


def concepts_in(banks: list[LoadedBank], languages: Languages) -> list[Concept]:
    names = {reading.rank: str(bank.path) for bank in banks[::-1] for reading in bank.readings}
    return merge(readings_of(banks), morphology(languages.source), names)


def refuse_unusable(banks: list[LoadedBank]) -> None:
    """Refuse banks that could raise no alarm, since their check would look like a pass."""
    for loaded in banks:
        readings = loaded.readings
        if not any(r.can_alarm or r.check == "note" or r.is_corrected for r in readings):
            problem = f"the term bank has no usable term (its first entry: {readings[0].reason})"
            raise InputError(loaded.path, problem, "See how it is read with “termqa terms”")
    if not any(map(_guides_translation, readings_of(banks))):
        problem = "the term bank has no usable term: it has notes, but no translations"
        raise InputError(banks[0].path, problem, "Add a bank in both languages with --terms")


def _guides_translation(reading: Reading) -> bool:
    """Whether an entry tells a translator what to do, which a mere definition does not."""
    is_advice = instructions(reading.note).is_free or is_about_style(reading.note)
    return (
        reading.can_alarm
        or reading.is_corrected
        or bool(reading.source and reading.target)
        or is_advice
    )


def gaps_in(loaded: LoadedBank) -> Iterator[str]:
    """Warn of the entries that are not checked, or that the importer had to guess."""
    off = [r for r in loaded.readings if r.check == "off" and not r.is_corrected]
    # In a bank of many languages, an entry with neither of these two is nothing to mend.
    unchecked = [r for r in off if (r.source or r.target) and not r.forbidden_in_source]
    if unchecked:
        first = unchecked[0]
        yield f"{first.location}{and_more(len(unchecked))}: not checked, as {first.reason}."
    doubts = [entry for entry in loaded.bank.entries if entry.doubt]
    if doubts:
        yield f"{doubts[0].location}{and_more(len(doubts))}: {doubts[0].doubt}."
