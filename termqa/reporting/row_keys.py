"""The hidden key of a row of findings, which tells what the row was when it was written."""

from msgspec import Struct

from termqa.digests import digest
from termqa.findings import Finding
from termqa.reporting.cells import shown


class RowKey(Struct, frozen=True):
    """A row's key: `source` is the number of its document, and the rest are digests."""

    source: int
    # Of the segment's two sides.
    texts: str
    # Of the cell that shows the translation.
    translation: str
    # Of what the bank prescribes for the term.
    prescribed: str

    def written(self, segment: str, term: str, kind: str) -> str:
        """Write it out, with a digest of these cells that fails if only some columns are sorted."""
        start = f"k{self.source}-{self.texts}-{self.translation}-{self.prescribed}"
        return f"{start}-{digest(start, segment.strip(), term.strip(), kind.strip(), size=3)}"

    def shows(self, translation: str) -> bool:
        return self.translation == _of_cell(translation)


def key_for(finding: Finding, prescribed: str) -> str:
    texts, cell = digest(finding.source, finding.target), _of_cell(shown(finding.target))
    key = RowKey(finding.document, texts, cell, prescribed)
    return key.written(shown(finding.segment), shown(finding.term), finding.kind)


def key_in(text: str, segment: str, term: str, kind: str) -> RowKey | None:
    """Read a key, or give None if it does not belong to these cells."""
    match text.removeprefix("k").split("-"):
        case [source, texts, translation, prescribed, _] if source.isdecimal() and len(source) < 9:
            key = RowKey(int(source), texts, translation, prescribed)
            return key if key.written(segment, term, kind) == text else None
    return None


def _of_cell(text: str) -> str:
    """A cell's digest, without the spaces and line breaks that a spreadsheet may change."""
    return digest(*text.split(), size=3)
