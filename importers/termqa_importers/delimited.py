"""A CSV or TSV file as a table, whatever its separator and its use of quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from termqa_importers.errors import InputError
from termqa_importers.header_row import find_header, first_rows
from termqa_importers.tables import Row, Table, has_several
from termqa_importers.text_files import encoding_of, read_lines

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 200
_FENCE = re.compile(r"```+\w*\s*")


def read_delimited(path: Path, languages: Iterable[str] = ()) -> Table:
    """Read a table. Its encoding is one for its headings' languages, or else for those given."""
    table = _table(path, encoding_of(path))
    if table.encoding.startswith("utf") or not (rows := first_rows(table)):
        return table
    named = find_header(table, rows).languages
    return _table(path, encoding_of(path, languages=named if named[1:] else [*named, *languages]))


def _table(path: Path, encoding: str) -> Table:
    separator = _separator(list(islice(read_lines(path, encoding), _SAMPLE_LINES)))
    quoted = separator != "\t" or _quotes_its_cells(path, encoding)
    rows = partial(_delimited_rows, path, encoding, separator, quoted)
    return Table(path, rows, separator=separator, quoted=quoted, encoding=encoding)


def _separator(lines: list[str]) -> str:
    """Find the separator that gives the most rows of one width. On a tie, the rarer in prose."""
    if lines and (declared := re.match(r'"?sep=(.)', lines[0], re.IGNORECASE)):
        return declared[1]

    def even_rows(separator: str) -> int:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            for cells in csv.reader(lines, delimiter=separator):
                if len(cells) > 1:
                    widths[len(cells)] += has_several(cells)
        # Prose has no tabs, so rows of any width speak for them.
        even = widths.total() if separator == "\t" else max(widths.values(), default=0)
        return even + widths.total()

    def breaks_quotes(separator: str) -> bool:
        """Whether a quoted cell ends at something other than this separator."""
        try:
            list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error as error:
            return separator != "\t" and "expected after" in str(error)
        return False

    text = "".join(lines)
    scores = {sign: even_rows(sign) if sign in text else 0 for sign in _SEPARATORS}
    likely = sorted(scores, key=scores.__getitem__, reverse=True)
    return next((sign for sign in likely if scores[sign] and not breaks_quotes(sign)), likely[0])


def _quotes_its_cells(path: Path, encoding: str) -> bool:
    """Whether a TSV file quotes its cells, as spreadsheets do and scripts do not.

    A quote that is just text would break the rules, or swallow the rest of its row.
    """
    try:
        return not any(
            "\t" in cell and ("\n" in cell or len(cells) == 1)
            for _, cells in _delimited_rows(path, encoding, "\t", quoted=True)
            for cell in cells
        )
    except InputError:
        return False


def _delimited_rows(path: Path, encoding: str, separator: str, quoted: bool) -> Iterator[Row]:
    rows = csv.reader(
        read_lines(path, encoding),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=separator != "\t",
        strict=True,
    )
    number = 0
    try:
        for number, cells in enumerate(rows, 1):
            # A table that was copied from a chat or a wiki may have Markdown's fences around it.
            yield number, [] if len(cells) == 1 and _FENCE.fullmatch(cells[0]) else cells
    except csv.Error as error:
        raise InputError(
            path,
            f"a quoted cell is not closed properly, or a cell is too long ({error})",
            'Close the quote, and write a quote inside a cell as ""',
            f"row {number + 1}",
        ) from None
