"""The hidden key of a row of findings, which tells what the row was when it was written."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from zlib import crc32

from msgspec import Struct

from termqa.decisions.applying import context_of, offset_of
from termqa.digests import digest
from termqa.findings import KINDS, Finding
from termqa.jobs.setup import Setup
from termqa.reporting.cells import shown

_KEY = re.compile(
    r"""(k(\d{1,9})-(\w+)-(\w+)-(\w*)
    (?:-(\d{1,9})-(\d{0,9})-(\d{0,9})-(\w*)-((?:[0-9a-f]{2})*)-(\w*))?)-(\w+)""",
    re.ASCII | re.VERBOSE,
)
# After this mark, the cell of a key has a print of so many characters for each other cell.
PRINTS, _PRINT = ".", 4


class RowKey(Struct, frozen=True):
    """A row's key. `source` is the number of its document, and the three texts are digests."""

    source: int
    # Of the segment's two sides.
    texts: str
    # Of the cell that shows the translation.
    translation: str
    # Of what the bank prescribes for the term.
    prescribed: str
    # Format 1 has none of the rest: the segment's place, the number of the bank, and a judgement's
    # offset.
    position: int | None = None
    bank: int | None = None
    offset: int | None = None
    # A digest of the cell that shows the fix, if there is one.
    fix: str = ""
    # The term itself, if a cell cannot keep it as it is, as with a space at its end.
    term: str = ""
    # The context of a judgement that dismisses it.
    context: str = ""

    def shows(self, translation: str) -> bool:
        return self.translation == _of_cell(translation)

    def offers(self, fix: str) -> bool:
        return self.fix == (fix and _of_cell(fix))


class RowKeys:
    """Writes the keys of one job's findings."""

    def __init__(self, setup: Setup) -> None:
        self._banks = {str(path): number for number, path in enumerate(setup.banks.paths)}
        self._prescribed = cache(lambda pair, term: setup.compiled[pair].prescription(term))
        self._of_texts = cache(lambda one, other: f"{digest(one, other)}-{_of_cell(shown(other))}")

    def of(self, f: Finding, fix: str) -> str:
        term, offset = shown(f.term).strip(), offset_of(f)
        start = (
            f"k{f.document}-{self._of_texts(f.source, f.target)}"
            f"-{f.bank and self._prescribed(f.languages, f.term)}-{f.position}"
            f"-{self._banks.get(f.bank, '')}-{'' if offset is None else offset}"
            f"-{fix and _of_cell(shown(fix))}"
            f"-{'' if term == f.term else f.term.encode(errors='replace').hex()}-{context_of(f)}"
        )
        return f"{start}-{_seal(start, shown(f.segment), term, f.kind)}"


def key_in(text: str, segment: str, term: str, kind: str) -> RowKey | None:
    """Read a key, or give None if it does not belong to these cells."""
    fields = _KEY.fullmatch(text)
    if not fields or kind not in KINDS or fields[12] != _seal(fields[1], segment, term, kind):
        return None
    position, bank, offset = (int(number) if number else None for number in fields.group(6, 7, 8))
    exact = bytes.fromhex(fields[10] or "").decode(errors="replace")
    return RowKey(
        int(fields[2]),
        fields[3],
        fields[4],
        fields[5],
        position,
        bank,
        offset,
        fields[9] or "",
        exact,
        fields[11] or "",
    )


def print_of(cell: str) -> str:
    """A few characters by which it is seen that a cell was typed over."""
    return f"{crc32(' '.join(cell.split()).encode(errors='replace')):08x}"[:_PRINT]


def typed_over(prints: str, headings: Sequence[str], cells: Mapping[str, str]) -> Iterator[str]:
    """Name those of a row's cells that have another text than was written under these headings."""
    for number, heading in enumerate(headings):
        cell = cells.get(heading, "")
        if cell and print_of(cell) != prints[number * _PRINT :][:_PRINT]:
            yield heading


def _seal(start: str, segment: str, term: str, kind: str) -> str:
    """A digest of a key and some cells of its row, which fails if only some columns are sorted."""
    return digest(start, segment.strip(), term.strip(), kind.strip(), size=3)


def _of_cell(text: str) -> str:
    """A cell's digest, without the spaces and line breaks that a spreadsheet may change."""
    return digest(*text.split(), size=3)
