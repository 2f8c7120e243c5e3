"""A reviewer's changes to a bank's entries: correcting how one is read, and adding terms."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa.banks.loading import BankChoice, LoadedBank, load_banks
from termqa.banks.readings import CORRECTED, Reading, of_settled
from termqa.decisions.records import AddedTerm, Correction, Written
from termqa.decisions.store import Store, Stores
from termqa_importers.banks.records import Category, Check, Entry, Settled, Status, Term
from termqa_importers.errors import InputError
from termqa_importers.languages import same_direction
from termqa_importers.records import Languages

_LIMITS: dict[Check, str] = {
    "error": "",
    "warning": "; a miss is a warning",
    "note": "; only the note is shown",
    "off": "; it is not checked",
}


def written(entry: Entry) -> Written:
    notes = sorted(filter(None, [entry.note, *(t.note for t in entry.source + entry.target)]))
    return Written(_as_written(entry.source), _as_written(entry.target), _tidy("; ".join(notes)))


def _as_written(terms: Iterable[Term]) -> tuple[str, ...]:
    return tuple(
        _tidy(term.text) + ("" if term.status == "preferred" else f" [{term.status}]")
        for term in terms
    )


def corrected_banks(
    banks: list[LoadedBank], stores: Stores, languages: Languages
) -> list[LoadedBank]:
    """Read each bank's entries as the corrections in its store say, and add the added terms."""
    corrected = [_corrected_bank(bank, stores.beside(bank.path), languages) for bank in banks]
    added = [added_terms(stores.beside(bank.path), bank.path.name, languages) for bank in banks]
    if not any(added):
        return corrected
    known = {s.casefold() for bank in corrected for r in bank.readings for s in r.source}
    return [
        _with_terms(bank, [term for term in terms if term.source.casefold() not in known])
        for bank, terms in zip(corrected, added, strict=True)
    ]


def added_terms(store: Store, bank: str, languages: Languages) -> list[AddedTerm]:
    """List the terms that were added to the bank with this name. With no name, to none."""
    added = (d for d in store.on_entries() if isinstance(d, AddedTerm) and d.is_for(bank))
    return [term for term in added if same_direction(term.languages, languages)]


def _entry_of(term: AddedTerm, order: int = 0) -> Entry:
    settled = Settled("fixed", f"added by decision {term.id}", "error", order=order)
    sides = (Term(term.source),), (Term(term.target),)
    return Entry(f"added term {term.id}", *sides, term.note, settled=settled)


def export_added(terms: Sequence[AddedTerm], path: Path, like: Sequence[Path]) -> list[Path]:
    """Write added terms as a bank, for its owner. Each pair of languages gets a file."""
    from termqa_importers.banks.exports import export_bank

    if not terms:
        raise InputError(None, "No term has been added", "Add one in the review, with +")
    by_pair: dict[Languages, list[Entry]] = {}
    for order, term in enumerate(terms, 1):
        by_pair.setdefault(term.languages, []).append(_entry_of(term, order))
    written = []
    for pair, entries in by_pair.items():
        stem = "-".join([path.stem, *pair.pair]) if len(by_pair) > 1 else path.stem
        written.append(own := path.with_stem(stem))
        if own.exists() and any(own.samefile(other) for other in like if other.exists()):
            raise InputError(own, "this file is being read", "Choose another name")
        export_bank(own, entries, pair, like)
    return written


def _with_terms(loaded: LoadedBank, terms: list[AddedTerm]) -> LoadedBank:
    entries, rank = list(map(_entry_of, terms)), loaded.readings[0].rank
    readings = [replace(of_settled(e, e.settled), rank=rank) for e in entries if e.settled]
    bank = replace(loaded.bank, entries=loaded.bank.entries + entries)
    return replace(loaded, bank=bank, readings=loaded.readings + readings)


def correctable(banks: list[LoadedBank], corrections: list[Correction]) -> dict[str, list[str]]:
    """Find for each correction, by its id, the paths of the banks that have its entry."""
    entries = {str(b.path): set(map(written, b.bank.entries)) for b in banks if corrections}
    return {
        c.id: [
            path for path in entries if not entries[path].isdisjoint([c.entry, c.entry.reversed])
        ]
        for c in corrections
    }


def _corrected_bank(loaded: LoadedBank, store: Store, languages: Languages) -> LoadedBank:
    # Each with whether it was made in the other direction. The latest holds.
    by_entry: dict[Written, tuple[Correction, bool]] = {}
    for decision in (d for d in store.in_force() if isinstance(d, Correction)):
        if not decision.is_for(loaded.path.name):
            continue
        if same_direction(decision.languages.reversed, languages):
            by_entry[decision.entry.reversed] = decision, True
        if same_direction(decision.languages, languages):
            by_entry[decision.entry] = decision, False
    loaded = replace(loaded, warnings=loaded.warnings + store.warnings)
    if not by_entry:
        return loaded
    entries = loaded.bank.entries
    readings = [
        corrected(reading, *found) if (found := by_entry.get(written(entry))) else reading
        for entry, reading in zip(entries, loaded.readings, strict=True)
    ]
    present = {written(entry): entry.location for entry in entries if not entry.settled}
    by_source = {entry.source: location for entry, location in present.items() if entry.source}
    lapsed = [
        f"{by_source[entry.source]} has changed, so decision {decision.id} no longer applies."
        for entry, (decision, _) in by_entry.items()
        if entry not in present and entry.source in by_source
    ]
    return replace(loaded, readings=readings, warnings=loaded.warnings + lapsed)


def corrected(reading: Reading, correction: Correction, is_turned: bool = False) -> Reading:
    source, target, forbidden = correction.source, correction.target, correction.forbidden
    if is_turned:
        source, target, forbidden = target, source, reading.forbidden
    status: Status = "allowed" if reading.status == "allowed" else "preferred"
    if reading.status == "keep" and source == target:
        status = "keep"
    reading = replace(
        reading,
        source=source,
        target=target,
        forbidden=tuple(term for term in forbidden if term not in target),
        check=correction.check,
        status=status,
        forbidden_in_source=correction.forbidden if is_turned else reading.forbidden_in_source,
        reason=f"{CORRECTED} {correction.id}{_LIMITS[correction.check]}",
    )
    return replace(reading, category=_category(reading))


def _category(reading: Reading) -> Category:
    if not reading.is_demand:
        return "informational"
    is_one_pair = len(reading.source) == len(reading.target) == 1 and reading.check == "error"
    return "fixed" if is_one_pair else "needs-processing"


_MOST_LISTED = 5


class Change(Struct, frozen=True):
    """What to correct. What is None stays as it is read or, `as_written`, as the bank has it."""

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
) -> list[tuple[Reading, Correction, Path]]:
    """Record a correction, and return for each bank the new reading, the decision and its store."""
    if change == Change():
        cure = "Give --term, --translation, --forbid, --as-written or --check"
        raise InputError(None, "Nothing to correct", cure)
    banks, languages = load_banks(choice, wanted)
    stores = Stores(choice.decisions)
    candidates = [
        _Found(loaded.path, entry, reading)
        for loaded in corrected_banks(banks, stores, languages)
        for entry, reading in zip(loaded.bank.entries, loaded.readings, strict=True)
    ]
    made = []
    # Each bank that has the very entry gets the correction.
    for found in {found.path: found for found in _named(name, candidates)[::-1]}.values():
        correction, store = _correction(found, languages, change), stores.beside(found.path)
        store.record(correction)
        made.append((corrected(found.reading, correction), correction, store.path))
    return made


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
        bank=found.path.name,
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


def _named(name: str, candidates: list[_Found]) -> list[_Found]:
    """Find the entry that a user means by a term of it, or by the end of its location."""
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
    return found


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
