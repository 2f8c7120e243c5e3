"""The hidden key of a row of findings, which tells what the row was when it was written."""

from msgspec import Struct

from termqa.digests import digest
from termqa.findings import Finding
from termqa.reporting.cells import shown


class RowKey(Struct, frozen=True):
    """All but `source`, the number of its document, are digests."""

    source: int
    # Of the segment's two sides.
    texts: str
    # Of the cell that shows the translation.
    translation: str
    # Of what the bank prescribes for the term.
    prescribed: str

    def written(self, segment: str, term: str, kind: str) -> str:
        """It ends in a digest of these cells, which fails if only some columns were sorted."""
        start = f"k{self.source}-{self.texts}-{self.translation}-{self.prescribed}"
        return f"{start}-{digest(start, segment.strip(), term.strip(), kind.strip(), size=3)}"

    def shows(self, translation: str) -> bool:
        return self.translation == _of_cell(translation)


def key_for(finding: Finding, source: int, prescribed: str) -> str:
    texts, cell = digest(finding.source, finding.target), _of_cell(shown(finding.target))
    key = RowKey(source, texts, cell, prescribed)
    return key.written(shown(finding.segment), shown(finding.term), finding.kind)


def key_in(text: str, segment: str, term: str, kind: str) -> RowKey | None:
    """None if the key does not belong to these cells."""
    match text.removeprefix("k").split("-"):
        case [source, texts, translation, prescribed, _] if source.isdecimal() and len(source) < 9:
            key = RowKey(int(source), texts, translation, prescribed)
            return key if key.written(segment, term, kind) == text else None
    return None


def _of_cell(text: str) -> str:
    """A spreadsheet may change its spaces and line breaks."""
    return digest(*text.split(), size=3)
