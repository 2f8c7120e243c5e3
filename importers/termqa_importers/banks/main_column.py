"""A column headed just "Term", before columns for several languages.

Transifex and Smartling keep the source there. Lokalise and Phrase Strings also have a column for
its language, which may be left empty.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from termqa_importers.banks.term_columns import UNKNOWN, cell_at
from termqa_importers.column_roles import Column
from termqa_importers.header_row import TEXTS, Header, first_rows
from termqa_importers.languages import may_be_same, serving
from termqa_importers.records import Languages
from termqa_importers.tables import Row


def with_main_column(header: Header, wanted: Languages, unnamed: Languages) -> Header:
    """Give such a column its language: that of its twin, or the wanted one that no other has."""
    mains = [column for column in header.having("source", "term") if not column.language]
    if len(mains) != 1 or len(header.languages) < 2:
        return header
    [main] = mains
    if twin := _twin(header, main, unnamed.source or wanted.source):
        header = _merged(header, main, twin)
        tag = twin.language
    else:
        lacking = [
            t for t in (unnamed.source, *wanted.pair) if t and not serving(t, header.languages)
        ]
        tag = lacking[0] if lacking and (unnamed.source or wanted.source) else UNKNOWN
    named = replace(main, role="source", language=tag)
    return replace(header, columns=[named if c == main else c for c in header.columns])


def _twin(header: Header, main: Column, source: str) -> Column | None:
    """Find the language whose cells repeat the main ones, or else an empty source or English."""
    rows = [cells for number, cells in first_rows(header.table) if number > header.row]
    scores = {}
    for column in (column for column in header.having(*TEXTS) if column.language):
        pairs = [(cell_at(cells, main.index), cell_at(cells, column.index)) for cells in rows]
        same = [a.casefold() == b.casefold() for a, b in pairs if b]
        is_english = may_be_same(column.language, "en")
        is_source = bool(source) and may_be_same(column.language, source)
        # A language that has only a few names filled in repeats them too.
        if 2 * sum(same) > len(same) and (is_english or 2 * sum(same) > len(rows)):
            scores[column] = sum(same), is_english
        elif not same and (is_english or is_source):
            scores[column] = 0, is_source
    return max(scores, key=scores.__getitem__, default=None)


def _merged(header: Header, main: Column, twin: Column) -> Header:
    """Move the twin's terms into the main column."""
    table = header.table

    def rows() -> Iterator[Row]:
        for number, cells in table.rows():
            if number > header.row and cell_at(cells, twin.index) and main.index < len(cells):
                cells = [*cells[: main.index], cells[twin.index], *cells[main.index + 1 :]]
            yield number, cells

    columns = [Column(c.index, "id", c.heading) if c == twin else c for c in header.columns]
    return replace(header, table=replace(table, rows=rows), columns=columns)
