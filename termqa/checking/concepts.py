"""From the entries of one or more banks to concepts: one source term with all its renderings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from termqa.matching.patterns import Word, is_shouted, words_of
from termqa.words.lemmas import Morphology
from termqa.words.tokens import Tokenizer
from termqa_importers.records import Entry


class Concept(Struct, frozen=True):
    """With no source, a ban that holds everywhere. `allowed` has the preferred terms first."""

    source: str
    allowed: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    keep: bool = False
    note: str = ""


def merge(banks: Iterable[Sequence[Entry]], morphology: Morphology) -> list[Concept]:
    """Entries with one source are synonyms. Between banks, the first wins a conflict."""
    tokenizer = Tokenizer(morphology.language, morphology.knows)
    concepts: dict[tuple[Word, ...] | str, Concept] = {}
    for bank in banks:
        groups: defaultdict[tuple[Word, ...] | str, list[Entry]] = defaultdict(list)
        for entry in _in_ordinary_case(bank, tokenizer, morphology):
            groups[words_of(tokenizer.tokens(entry.source), morphology) or entry.target].append(
                entry
            )
        for key, entries in groups.items():
            concept = _concept(entries)
            concepts[key] = _combined(concepts[key], concept) if key in concepts else concept
    return list(concepts.values())


def _in_ordinary_case(
    bank: Sequence[Entry], tokenizer: Tokenizer, morphology: Morphology
) -> Sequence[Entry]:
    """In a bank that is typed all in capitals, PUMP is not an acronym."""
    sources = [entry.source for entry in bank if entry.source]
    if not all(map(str.isupper, sources)):
        return bank
    if 3 * sum(is_shouted(tokenizer.tokens(source), morphology) for source in sources) <= len(
        sources
    ):
        return bank
    return [
        entry
        if entry.status == "keep"
        else replace(entry, source=entry.source.lower(), target=_lowered(entry.target))
        for entry in bank
    ]


def _lowered(term: str) -> str:
    return term.lower() if term.isupper() else term


def _concept(entries: list[Entry]) -> Concept:
    if len(entries) > 1:
        entries = sorted(entries, key=lambda entry: entry.status == "allowed")
    forbidden = dict.fromkeys(entry.target for entry in entries if entry.status == "forbidden")
    allowed = dict.fromkeys(
        entry.source if entry.status == "keep" else entry.target
        for entry in entries
        if entry.status == "keep" or entry.target not in forbidden
    )
    return Concept(
        entries[0].source,
        tuple(allowed),
        tuple(forbidden),
        keep=len(allowed) == 1 and any(entry.status == "keep" for entry in entries),
        note="; ".join(dict.fromkeys(_note(entry) for entry in entries if entry.note)),
    )


def _note(entry: Entry) -> str:
    is_about_the_ban = entry.status == "forbidden" and entry.source
    return f"“{entry.target}”: {entry.note}" if is_about_the_ban else entry.note


def _combined(first: Concept, later: Concept) -> Concept:
    allowed = first.allowed or tuple(t for t in later.allowed if t not in first.forbidden)
    forbidden = (term for term in first.forbidden + later.forbidden if term not in allowed)
    keep = first.keep if first.allowed else later.keep
    return Concept(
        first.source, allowed, tuple(dict.fromkeys(forbidden)), keep, first.note or later.note
    )
