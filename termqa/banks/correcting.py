"""Records a correction of how one entry is read."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from termqa.banks.loading import BankChoice, open_banks, shelve
from termqa.banks.readings import Reading, of_settled
from termqa.decisions.corrections import corrected, written
from termqa.decisions.records import Correction
from termqa.decisions.store import open_store, record, store_path
from termqa_importers.errors import InputError
from termqa_importers.records import Check, Entry, Languages, Settled

_MOST_LISTED = 5


class Change(Struct, frozen=True):
    """What is None stays as it is read now or, with `as_written`, as the bank has it."""

    source: list[str] | None = None
    target: list[str] | None = None
    forbidden: list[str] | None = None
    check: Check | None = None
    as_written: bool = False


class _Found(Struct, frozen=True):
    path: Path
    entry: Entry
    reading: Reading


def correct_entry(
    choice: BankChoice, wanted: Languages, name: str, change: Change
) -> tuple[Reading, Correction, Path]:
    """Returns the new reading, the decision, and the store that it is in."""
    if change == Change():
        cure = "Give --term, --translation, --forbid, --as-written or --check"
        raise InputError(None, "Nothing to correct", cure)
    banks, languages = open_banks(choice, wanted)
    candidates = [
        _Found(shelved.path, entry, reading)
        for shelved in shelve(choice, banks, languages)
        for entry, reading in zip(shelved.bank.entries, shelved.readings, strict=True)
    ]
    found = _named(name, candidates)
    correction = _correction(found, languages, change)
    store = open_store(store_path(found.path, choice.decisions))
    record(store, correction)
    return corrected(found.reading, correction), correction, store.path


def _correction(found: _Found, languages: Languages, change: Change) -> Correction:
    base = found.reading
    if change.as_written:
        base = of_settled(found.entry, Settled("fixed", "", "error"))
    source = _terms(change.source, base.source)
    # Each of these options overrules what the entry says of the same term.
    forbidden = _terms(change.forbidden, base.forbidden, without=change.target)
    target = _terms(change.target, base.target, without=change.forbidden)
    # An entry that was not checked, and now has something to check, is meant to be checked.
    is_new_demand = not base.is_demand and bool(forbidden or (source and change.target))
    return Correction(
        entry=written(found.entry),
        languages=languages,
        source=source,
        target=target,
        forbidden=forbidden,
        check=change.check or ("error" if is_new_demand else base.check),
    )


def _terms(
    given: list[str] | None, read: Sequence[str], without: list[str] | None = None
) -> tuple[str, ...]:
    terms = [term for term in read if term not in (without or ())] if given is None else given
    return tuple(dict.fromkeys(filter(None, map(_tidy, terms))))


def _tidy(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())


def _named(name: str, candidates: list[_Found]) -> _Found:
    """The one entry that a user means by a term of it, or by the end of its location."""
    wanted = _tidy(name).casefold()
    fits = [(closeness, c) for c in candidates if (closeness := _closeness(wanted, c))]
    closest = max((closeness for closeness, _ in fits), default=0)
    found = [candidate for closeness, candidate in fits if closeness == closest]
    if not found:
        cure = "Give its term, or its location as “termqa terms” shows it"
        raise InputError(None, f"No entry fits “{name}”", cure)
    if len({written(candidate.entry) for candidate in found}) > 1:
        places = "; ".join(candidate.entry.location for candidate in found[:_MOST_LISTED])
        cure = f"Name one by the end of its location: {places}"
        raise InputError(None, f"{len(found)} entries fit “{name}”", cure)
    return found[0]


def _closeness(wanted: str, candidate: _Found) -> int:
    entry, reading = candidate.entry, candidate.reading
    sources = [*(term.text for term in entry.source), *reading.source]
    targets = [*(term.text for term in entry.target), *reading.target, *reading.forbidden]
    for closeness, terms in ((3, sources), (2, targets)):
        if any(_tidy(term).casefold() == wanted for term in terms):
            return closeness
    location = f" {entry.location}".casefold()
    endings = tuple(before + wanted for before in " /\\")
    return int(location.endswith(endings) or location.partition(" (id ")[0].endswith(endings))
