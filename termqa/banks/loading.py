"""The term banks that are in use together, in one direction."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa.banks.parsing.interpretation import interpret
from termqa.banks.readings import Reading
from termqa.decisions.corrections import Corrections
from termqa.decisions.store import Store, open_store, store_path
from termqa.words.morphology import morphology
from termqa_importers.banks.formats import read_bank
from termqa_importers.records import Bank, Languages


class BankChoice(Struct, frozen=True):
    """The user's banks, the languages of those that name none, and where decisions are kept."""

    paths: Sequence[Path] = ()
    unnamed: Languages = Languages()
    decisions: Path | None = None


class Shelved(Struct, frozen=True):
    """A bank, with a reading for each of its entries."""

    path: Path
    bank: Bank
    readings: list[Reading]
    store: Store
    warnings: list[str]


def open_banks(choice: BankChoice, wanted: Languages) -> tuple[list[Bank], Languages]:
    """The banks, and the languages with all that they add to the wanted ones."""
    banks = []
    for path in choice.paths:
        banks.append(read_bank(path, wanted, choice.unnamed))
        wanted = wanted.filled_from(banks[-1].languages)
    return banks, wanted


def shelve(choice: BankChoice, banks: list[Bank], languages: Languages) -> list[Shelved]:
    pair = morphology(languages.source), morphology(languages.target)
    shelf = []
    outranked_by = 0
    for path, bank in zip(choice.paths, banks, strict=True):
        store = open_store(store_path(path, choice.decisions))
        corrections = Corrections(store.in_force(), languages)
        readings = corrections.applied(bank.entries, interpret(bank, pair))
        if outranked_by:
            readings = [replace(reading, rank=reading.rank + outranked_by) for reading in readings]
        outranked_by = max(reading.rank for reading in readings)
        warnings = [*bank.warnings, *store.warnings, *corrections.lapsed(bank.entries)]
        shelf.append(Shelved(path, bank, readings, store, warnings))
    return shelf


def readings_of(shelf: list[Shelved]) -> list[Reading]:
    return [reading for shelved in shelf for reading in shelved.readings]
