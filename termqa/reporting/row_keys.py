"""The hidden key of a row of findings, which tells what the row was when it was written."""

import re

from msgspec import Struct
from msgspec.structs import astuple

from termqa.decisions.applying import offset_of
from termqa.digests import digest
from termqa.findings import KINDS, Finding
from termqa.reporting.cells import shown

_KEY = re.compile(r"k(\d{1,9})-(\w+)-(\w+)-(\w*)(?:-(\d{1,9})-(\d{0,9})-(\d{0,9}))?-\w+", re.ASCII)


class RowKey(Struct, frozen=True):
    """A row's key. `source` is the number of its document, and the three texts are digests."""

    source: int
    # Of the segment's two sides.
    texts: str
    # Of the cell that shows the translation.
    translation: str
    # Of what the bank prescribes for the term.
    prescribed: str
    # Format 1 has none of these: the segment's place, the number of the bank, and a judgement's
    # offset.
    position: int | None = None
    bank: int | None = None
    offset: int | None = None

    def written(self, segment: str, term: str, kind: str) -> str:
        """Write it out, with a digest of these cells that fails if only some columns are sorted."""
        fields = astuple(self)[: 4 if self.position is None else None]
        start = "k" + "-".join("" if field is None else str(field) for field in fields)
        return f"{start}-{digest(start, segment.strip(), term.strip(), kind.strip(), size=3)}"

    def shows(self, translation: str) -> bool:
        return self.translation == _of_cell(translation)


def key_for(finding: Finding, prescribed: str, banks: list[str]) -> str:
    texts, cell = digest(finding.source, finding.target), _of_cell(shown(finding.target))
    bank = banks.index(finding.bank) if finding.bank else None
    key = RowKey(
        finding.document, texts, cell, prescribed, finding.position, bank, offset_of(finding)
    )
    return key.written(shown(finding.segment), shown(finding.term), finding.kind)


def key_in(text: str, segment: str, term: str, kind: str) -> RowKey | None:
    """Read a key, or give None if it does not belong to these cells."""
    if not (fields := _KEY.fullmatch(text)) or kind not in KINDS:
        return None
    position, bank, offset = (int(number) if number else None for number in fields.group(5, 6, 7))
    key = RowKey(int(fields[1]), fields[2], fields[3], fields[4], position, bank, offset)
    return key if key.written(segment, term, kind) == text else None


def _of_cell(text: str) -> str:
    """A cell's digest, without the spaces and line breaks that a spreadsheet may change."""
    return digest(*text.split(), size=3)
