"""Makes a spreadsheet recalculate the .ods formulas that read an edited column.

LibreOffice trusts the result that is stored with a formula, and no setting in a file overrules it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from termqa_importers.patches import Patch
from termqa_importers.xlsx_cells import column_index
from termqa_importers.xml_files import Element, attributes_of
from termqa_importers.xml_patches import RawXml

# As in [.B2] and [$'Sheet 1'.$A$1:.$C$9].
_REFERENCE = re.compile(
    r"\[\$?(?:'(?P<quoted>(?:[^']|'')*)'|(?P<sheet>[^.'\[\]]*))\.\$?(?P<first>[A-Z]{1,3})\$?\d*"
    r"(?::[^\[\]]*\.\$?(?P<last>[A-Z]{1,3}))?"
)
_TEXT_OR_REFERENCE = re.compile(r'^\w+:|"[^"]*"|\[[^\]]*\]')
# With a named range, or these functions, a formula does not show which cells it reads.
_HIDDEN_REFERENCE = re.compile(r"(?<![\w.])[^\W\d][\w.]*+(?!\s*\()|\b(?:INDIRECT|OFFSET)\(")
_TEXT_RESULT = re.compile(r'\s\w+:string-value="[^"]*"')
VALUES = re.compile(r'\s\w+:(?:value-type|(?:\w+-)?value|currency)="[^"]*"')

# Some columns of the sheet with this name.
_Columns = tuple[str, range]
_ANYWHERE: _Columns = ("", range(0))


class Formulas:
    """A workbook's formulas, by the columns that they are in and those that they read."""

    def __init__(self) -> None:
        self._patches: defaultdict[tuple[_Columns, frozenset[_Columns]], list[Patch]]
        self._patches = defaultdict(list)

    def add(self, sheet: str, columns: range, cell: Element, raw: RawXml) -> None:
        facts = attributes_of(cell)
        if read := frozenset(_references(sheet, facts.get("formula", ""))):
            # A text stays readable in the cell's paragraphs, as it may be a segment itself.
            result = _TEXT_RESULT if facts.get("value-type") == "string" else VALUES
            span = raw.span(cell)
            opening = result.sub("", raw.text[span.start : span.inner_start])
            self._patches[(sheet, columns), read].append(
                Patch(span.start, span.inner_start, opening)
            )

    def outdated_by(self, sheet: str, column: int) -> Iterator[Patch]:
        """Drop the result of each formula that reads the column, or another such formula's."""
        changed = [(sheet, range(column, column + 1))]
        while changed:
            columns = changed.pop()
            for place, read in list(self._patches):
                if _ANYWHERE in read or any(_overlap(columns, other) for other in read):
                    changed.append(place)
                    yield from self._patches.pop((place, read))


def _references(sheet: str, formula: str) -> Iterator[_Columns]:
    if _HIDDEN_REFERENCE.search(_TEXT_OR_REFERENCE.sub("", formula)):
        yield _ANYWHERE
    for found in _REFERENCE.finditer(formula):
        name = found["sheet"] or (found["quoted"] or "").replace("''", "'") or sheet
        first, last = column_index(found["first"]), column_index(found["last"] or found["first"])
        yield name, range(first, last + 1)


def _overlap(one: _Columns, other: _Columns) -> bool:
    return one[0] == other[0] and one[1].start < other[1].stop and other[1].start < one[1].stop
