"""A list of terms as JSON."""

import msgspec

from termqa.banks.term_list import TermList
from termqa.cli.terminal import printable
from termqa_importers.records import Category, Check


class _Entry(msgspec.Struct, frozen=True, gc=False):
    location: str
    source: tuple[str, ...]
    target: tuple[str, ...]
    forbidden: tuple[str, ...]
    category: Category
    reason: str
    note: str
    check: Check
    is_guess: bool = msgspec.field(name="guess")


def as_json(terms: TermList) -> bytes:
    return msgspec.json.encode(
        {
            "summary": terms.summary,
            "languages": terms.languages,
            "entries": msgspec.convert(terms.entries, list[_Entry], from_attributes=True),
            "problems": terms.problems,
            "skipped": terms.skipped,
            "warnings": list(map(printable, terms.warnings)),
        }
    )
