"""Entries as termqa exports them: with their reading beside them, so that it is not done again."""

from collections.abc import Iterable, Mapping
from typing import get_args

import msgspec

from termqa_importers.banks.records import BANS, Entry, Settled, Status, Term
from termqa_importers.languages import is_well_known
from termqa_importers.records import Languages

# TBX has to have a tag for a language that the bank did not name.
UNNAMED = Languages("x-source", "x-target")
STATUSES: dict[str, Status] = {status: status for status in get_args(Status)}

_READING = ("category", "check", "reason")
_COLUMNS = (
    *("forbidden", "status", "note", *_READING),
    *("forbidden in source", "part of speech", "from", "rank", "order"),
    *("guessed", "case sensitive", "subject", "client"),
)
# A spreadsheet runs a CSV cell that starts with one of these, unless an apostrophe precedes it.
_FORMULA_SIGNS = tuple("=+-@'")


def as_fields(entry: Entry) -> dict[str, str]:
    assert entry.settled
    return {name: str(value) for name, value in msgspec.structs.asdict(entry.settled).items()}


def from_fields(fields: Mapping[str, str]) -> Settled | None:
    """Read an entry's reading back, or None for one that the user added."""
    if "category" not in fields:
        return None
    try:
        return msgspec.convert({k: v for k, v in fields.items() if v}, Settled, strict=False)
    except msgspec.ValidationError:
        return None


def is_export(headings: Iterable[str]) -> bool:
    return {"forbidden", *_READING} <= {heading.strip().lower() for heading in headings}


def headings(languages: Languages) -> list[str]:
    sides = zip(("source", "target"), languages.pair, strict=True)
    return [*(f"{side} ({tag})" if is_well_known(tag) else side for side, tag in sides), *_COLUMNS]


def as_row(entry: Entry) -> list[str]:
    """Write an entry's cells, with one term a line."""
    allowed = [term for term in entry.target if term.status not in BANS]
    fields = as_fields(entry) | {
        "forbidden": _lines(term for term in entry.target if term.status in BANS),
        "status": allowed[0].status if allowed else "",
        "note": entry.note,
        "forbidden in source": _lines(term for term in entry.source if term.status in BANS),
        "part of speech": entry.part_of_speech,
        "from": entry.location,
        "guessed": _lines(term for term in entry.target if term.guessed),
        "case sensitive": _lines(t for t in entry.source + entry.target if t.is_case_sensitive),
        "subject": "\n".join(entry.subjects),
        "client": "\n".join(entry.clients),
    }
    source = _lines(term for term in entry.source if term.status != "forbidden")
    return [source, _lines(allowed), *(fields[name] for name in _COLUMNS)]


def from_row(location: str, source: str, target: str, fields: Mapping[str, str]) -> Entry:
    """Read an entry back. `fields` are its cells by their headings."""
    sources, old = _terms(source), _terms(fields.get("forbidden in source", ""))
    status = STATUSES.get(fields.get("status", "").lower(), "preferred")
    usual: Status = "keep" if status == "keep" else "preferred"
    guessed, cased = (_terms(fields.get(name, "")) for name in ("guessed", "case sensitive"))

    def term(text: str, status: Status) -> Term:
        return Term(text, status, "", text in guessed, text in cased)

    return Entry(
        location,
        (
            *(term(text, "deprecated" if text in old else usual) for text in sources),
            *(term(text, "forbidden") for text in old if text not in sources),
        ),
        (
            *(term(text, status) for text in _terms(target)),
            *(term(text, "forbidden") for text in _terms(fields["forbidden"])),
        ),
        fields.get("note", ""),
        part_of_speech=fields.get("part of speech", ""),
        settled=from_fields(fields),
        subjects=tuple(_terms(fields.get("subject", ""))),
        clients=tuple(_terms(fields.get("client", ""))),
    )


def guarded(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_FORMULA_SIGNS) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA_SIGNS) else cell


def _lines(terms: Iterable[Term]) -> str:
    return "\n".join(term.text for term in terms)


def _terms(cell: str) -> list[str]:
    return [" ".join(line.split()) for line in cell.splitlines() if line.strip()]
