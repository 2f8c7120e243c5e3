"""Loads the term banks that are in use together, and says what of them cannot be used."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import langcodes
from msgspec import Struct
from msgspec.structs import replace

from termqa.banks.concepts import Concept, merge
from termqa.banks.direction import read_rightly
from termqa.banks.parsing.interpretation import interpret
from termqa.banks.parsing.notes import instructions, is_about_style
from termqa.banks.readings import Reading
from termqa.banks.subjects import chosen, refuse_unknown
from termqa.messages import and_more
from termqa.words.morphology import morphology
from termqa_importers.banks.formats import may_be_bank
from termqa_importers.banks.records import Bank, NoTermsError
from termqa_importers.errors import InputError, reading
from termqa_importers.languages import LacksLanguagesError
from termqa_importers.records import Languages

_MOST_DOUBTS = 10
_NO_BANK_IN_FOLDER = "there is no term bank in this folder", "Name the bank's file"


class BankChoice(Struct, frozen=True):
    """The user's banks, the languages of those that name none, and where decisions are kept.

    `subjects` and `clients` choose among the entries that name one.
    """

    paths: Sequence[Path] = ()
    unnamed: Languages = Languages()
    decisions: Path | None = None
    subjects: tuple[str, ...] = ()
    clients: tuple[str, ...] = ()
    # Those of `paths` that only lay in a folder, and so may be no banks at all, with that folder.
    from_folders: dict[Path, Path] = {}
    # The user named none, and it is the termbase in the job's own package.
    is_assumed: bool = False

    def without_job(self, job: Sequence[Path]) -> "BankChoice":
        """Drop the job's own files from a folder's banks: a job always agrees with itself."""
        named = {path.resolve() for path in job}

        def is_job(bank: Path) -> bool:
            file, folder = bank.resolve(), self.from_folders[bank].resolve()
            subfolders = set(file.parents) - {folder, *folder.parents}
            return not named.isdisjoint({file, *subfolders})

        paths = [path for path in self.paths if not (path in self.from_folders and is_job(path))]
        if self.paths and not paths:
            raise InputError(self.from_folders[self.paths[0]], *_NO_BANK_IN_FOLDER)
        return replace(self, paths=paths)


class LoadedBank(Struct, frozen=True):
    """A bank, with a reading for each of its entries."""

    path: Path
    bank: Bank
    readings: list[Reading]
    warnings: list[str]


def banks_at(paths: Sequence[Path]) -> tuple[list[Path], dict[Path, Path]]:
    """Put a folder's files in its place, by name, and tell which were found so."""
    banks, found = list[Path](), dict[Path, Path]()
    for path in paths:
        with reading(path):
            inside = sorted(path.rglob("*")) if path.is_dir() else None
        if inside is None:
            banks.append(path)
            continue
        visible = (p for p in inside if not any(n[0] == "." for n in p.relative_to(path).parts))
        if not (files := [p for p in visible if not p.is_dir() and may_be_bank(p)]):
            raise InputError(path, *_NO_BANK_IN_FOLDER)
        banks += files
        found |= {file: path for file in files if file not in paths}
    return list(dict.fromkeys(banks)), found


def open_banks(choice: BankChoice, wanted: Languages) -> tuple[dict[Path, Bank], Languages]:
    """Read the banks that have the wanted languages, to which they may add what is not known.

    Those for another region of the language come last, and so lose a conflict.
    """
    banks: dict[Path, Bank] = {}
    refusals: list[InputError] = []
    for path in choice.paths:
        try:
            bank = read_rightly(path, wanted, choice.unnamed)
            if path in choice.from_folders and bank.has_sentences:
                raise NoTermsError(path, "it has sentences, and not terms", "Name the bank's file")
        except InputError as error:
            is_no_bank = path in choice.from_folders and isinstance(error, NoTermsError)
            if not (is_no_bank or isinstance(error, LacksLanguagesError)):
                raise
            refusals.append(error)
        else:
            banks[path], wanted = bank, wanted.filled_from(bank.languages)
    if refusals[1:] and not banks:
        pair = " to ".join(tag or "?" for tag in wanted.pair)
        raise LacksLanguagesError(None, f"no term bank is {pair}", "Add one with --terms")
    if refusals and not banks:
        raise refusals[0]
    refuse_unknown(list(banks.values()), choice.subjects, choice.clients)
    ranked = sorted(banks, key=lambda path: is_for_another_region(banks[path], wanted))
    banks = {path: chosen(banks[path], choice.subjects, choice.clients) for path in ranked}
    if choice.paths and not any(bank.entries for bank in banks.values()):
        problem = "no entry in the job's languages is for this subject and client"
        raise LacksLanguagesError(None, problem, "Choose others with --subject and --client")
    return {path: bank for path, bank in banks.items() if bank.entries}, wanted


def is_for_another_region(bank: Bank, wanted: Languages) -> bool:
    tags = bank.languages.target, wanted.target
    if not all("-" in tag for tag in tags):
        return False
    ours, theirs = (langcodes.Language.get(tag).maximize() for tag in tags)
    return (ours.script, ours.territory) != (theirs.script, theirs.territory)


def load_banks(choice: BankChoice, wanted: Languages) -> tuple[list[LoadedBank], Languages]:
    """Read the banks and work out their entries, each bank ranking below those before it."""
    banks, languages = open_banks(choice, wanted)
    pair = morphology(languages.source), morphology(languages.target)
    loaded, outranked_by = [], 0
    for path, bank in banks.items():
        readings = interpret(bank, pair)
        if outranked_by:
            readings = [replace(reading, rank=reading.rank + outranked_by) for reading in readings]
        outranked_by = max(reading.rank for reading in readings)
        loaded.append(LoadedBank(path, bank, readings, bank.warnings))
    return loaded, languages


def unused(choice: BankChoice, used: Collection[str]) -> list[str]:
    """Warn of each bank whose path is not among those `used`."""
    wanted = "this choice" if choice.subjects or choice.clients else "these languages"
    return [
        f"{path}: it has no terms for {wanted}, so it was not used."
        for path in choice.paths
        if str(path) not in used
    ]


def other_regions(banks: list[LoadedBank], languages: Languages) -> list[str]:
    """Warn, once, that terms for one region are being asked of a job for another."""
    others = [loaded for loaded in banks if is_for_another_region(loaded.bank, languages)]
    names = ", ".join(f"{loaded.path} ({loaded.bank.languages.target})" for loaded in others)
    return [f"The job is in {languages.target}, but is checked against {names}."] if others else []


def readings_of(banks: list[LoadedBank]) -> list[Reading]:
    return [reading for loaded in banks for reading in loaded.readings]


def concepts_in(banks: list[LoadedBank], languages: Languages) -> list[Concept]:
    names = {reading.rank: str(bank.path) for bank in banks[::-1] for reading in bank.readings}
    return merge(readings_of(banks), morphology(languages.source), names)


def shared_sources(banks: list[LoadedBank], concepts: list[Concept]) -> dict[str, list[str]]:
    """For each bank, the sources of the concepts that it has, but that are an earlier bank's."""
    shared = {str(banks[0].path): list[str]()}
    for loaded in banks[1:]:
        name, own = str(loaded.path), {s.casefold() for r in loaded.readings for s in r.source}
        shared[name] = [c.source for c in concepts if c.bank != name and c.source.casefold() in own]
    return shared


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
    doubts: dict[str, list[str]] = {}
    for entry in loaded.bank.entries:
        if entry.doubt:
            doubts.setdefault(entry.doubt, []).append(entry.location)
    for doubt, places in list(doubts.items())[:_MOST_DOUBTS]:
        yield f"{places[0]}{and_more(len(places))}: {doubt}."
    if len(doubts) > _MOST_DOUBTS:
        yield f"{loaded.path} has more such guesses: see “termqa terms --show guesses”."
