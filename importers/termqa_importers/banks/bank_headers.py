"""Finds the header of each table of a term bank, or tells its columns by their content."""

import re
from itertools import takewhile, zip_longest
from statistics import mean

from msgspec.structs import replace

from termqa_importers.banks.labels import direction_in, is_label, languages_in, status_in_title
from termqa_importers.banks.row_languages import header_by_codes, header_of_lone_terms
from termqa_importers.banks.statuses import status_named
from termqa_importers.banks.term_columns import cell_at, read_bank_headings
from termqa_importers.column_roles import Column, Role
from termqa_importers.header_row import TEXTS, Header, find_header, first_rows, is_content
from termqa_importers.languages import language_tag
from termqa_importers.records import Languages
from termqa_importers.tables import Row, Table, has_several
from termqa_importers.title_rows import is_text_row

_ABOUT_THE_BANK = re.compile(
    r"read ?me|cover|about|intro|instructions|info|legend|history|change ?log|revisions?|versions?"
    r"|lisez[ -]?moi|légende|historique|deckblatt|portada",
    re.IGNORECASE,
)
_NAMED_SIDE = re.compile(r"(source|target)(?: language)?\s*:\s*(.+)", re.IGNORECASE)
_ANNOTATIONS: tuple[Role, ...] = (
    *("note", "about", "status", "forbidden", "grammar", "synonym"),
    *("subject", "client", "case"),
)
_ID = re.compile(r"[A-Za-z#]{0,4}[-_. ]?\d[\d.-]*")
_GRAMMAR = re.compile(r"(?:(?:n|v|m|f|adj|adv|pl|noun|verb|adjective|nom|verbe)\b[. ]*)+", re.I)
_TELLTALE = re.compile(
    r"term|\bpos\b|speech|\bcid\b|concept|sensitive|statu|forbidden", re.IGNORECASE
)
# A segment may be approved, rejected or deprecated too.
_STATUS_OF_A_TERM = re.compile("(?:forbidden|preferred|admitted)(?:term.*)?", re.IGNORECASE)
# With fewer rows, a column repeats itself by chance.
_FEWEST_TO_TELL = 6


def bank_headers(tables: list[Table], wanted: Languages) -> tuple[list[Header], list[Table]]:
    """The headers, and the tables that are about the bank and not a part of it."""
    filled = [(table, rows) for table in tables if (rows := first_rows(table))]
    found = [_header(table, rows, wanted) for table, rows in filled]
    first = next((header for header in found if header.has_headings), None)
    model = None
    headers, covers = [], []
    for header, (table, rows) in zip(found, filled, strict=True):
        if header.has_headings:
            model = header
        elif len(filled) > 1 and _is_about_the_bank(table, rows):
            covers.append(table)
            continue
        elif status_in_title(table.title) and not header.having("target"):
            header = _as_word_list(header, is_among_headers=bool(first))
        elif table.unit != "row" and (earlier := model or first):
            header = _list_like(earlier, table)
        elif model and _continues(model, rows):
            header = replace(model, table=table, row=0)
        headers.append(_with_languages_of_titles(header, rows))
    return (headers, covers) if headers else (found, [])


def has_bank_fields(table: Table) -> bool:
    """Whether a table's header has columns that only a tool for term banks writes."""
    rows = first_rows(table)
    if not any(_TELLTALE.search(cell) for _, cells in rows[:5] for cell in cells if len(cell) < 40):
        return False
    header = _header(table, rows, Languages())
    headings = [column.heading.lower() for column in header.columns]
    labels = (
        cell_at(cells, column.index)
        for column in header.having("grammar")
        for number, cells in rows
        if number > header.row
    )
    statuses = (
        cell_at(cells, column.index) for column in header.having("status") for _, cells in rows
    )
    return bool(header.having(*TEXTS)) and (
        bool(header.having("settled", "concept"))
        or any(len(column.heading) > len("case") for column in header.having("case"))
        or any(map(_GRAMMAR.fullmatch, labels))
        or any(map(_STATUS_OF_A_TERM.fullmatch, statuses))
        or not {"term_info", "forbidden"}.isdisjoint(headings)
        or sum(heading.startswith("term [") for heading in headings) > 1
        or {"term", "pos"} <= {*headings}
    )


def _header(table: Table, rows: list[Row], wanted: Languages) -> Header:
    header = find_header(table, rows, columns_of=read_bank_headings)
    if header.row != rows[0][0] and (of_lone_terms := header_of_lone_terms(table, rows)):
        return of_lone_terms
    if by_codes := header_by_codes(header, rows):
        return by_codes
    if header.row and not is_text_row(header, wanted):
        return _with_second_row(header, rows)
    if lone := _with_one_side(table, rows):
        return lone
    # A title is narrower than the table.
    titles = list(takewhile(lambda row: not is_content(row[1], 2), rows))
    if table.is_headed:
        titles = rows[:1]
    elif len(titles) == len(rows):
        titles = []
    elif _heads_numbered_rows(rows[len(titles) :]):
        titles = rows[: len(titles) + 1]
    columns = _columns_by_content(rows[len(titles) :] or rows)
    return Header(table, titles[-1][0] if titles else 0, columns)


def _heads_numbered_rows(rows: list[Row]) -> bool:
    """Whether the first row is a header in unknown words, as it alone starts with no number."""
    first, *others = (bool(_ID.fullmatch(cell_at(cells, 0))) for _, cells in rows)
    return not first and len(others) > 1 and all(others) and is_content(rows[0][1], 3)


def _with_second_row(header: Header, rows: list[Row]) -> Header:
    """Join a header of two rows: languages above "Term" and "Definition"."""
    number, cells = next((row for row in rows if row[0] > header.row), (0, []))
    below = [column for column in read_bank_headings(cells, []) if column.heading]
    has_gaps = not all(column.heading for column in header.columns)
    if not has_gaps or len(below) < 3 or any(c.role == "other" or c.language for c in below):
        return header
    above: list[str] = []
    for column in header.columns:
        above.append(column.heading or "".join(above[-1:]))
    headings = [f"{a} {b}".strip() for a, b in zip_longest(above, cells, fillvalue="")]
    return replace(header, row=number, columns=read_bank_headings(headings, []))


def _as_word_list(header: Header, is_among_headers: bool) -> Header:
    """Read a list as source terms under "Do not translate", and else as translations.

    It has a header if other tables do, since those without one are then left out.
    """
    is_kept = status_in_title(header.table.title) == "keep"
    [first] = header.having("source")
    heading = "term" if is_among_headers else ""
    return replace(
        header, columns=[Column(first.index, "source" if is_kept else "target", heading)]
    )


def _with_languages_of_titles(header: Header, rows: list[Row]) -> Header:
    """Take missing languages from a title: "EN-FR", or "Source language: French"."""
    if header.languages:
        return header
    named = languages_in(header.table.title)
    for _, cells in takewhile(lambda row: row[0] <= header.row, rows):
        text = " ".join(cell.strip() for cell in cells if cell.strip())
        if side := _NAMED_SIDE.fullmatch(text):
            one = Languages(language_tag(side[2]))
            named = named.filled_from(one if side[1].lower() == "source" else one.reversed)
        elif direction_in(text):
            named = named.filled_from(languages_in(text))
    sides = header.sides(Languages())
    tags = {column: tag for side, tag in zip(sides, named.pair, strict=True) for column in side}
    columns = [replace(c, language=tags.get(c, c.language)) for c in header.columns]
    return replace(header, columns=columns)


def _with_one_side(table: Table, rows: list[Row]) -> Header | None:
    """Find a header such as "Term, Definition", in the first row of its width."""
    number, cells = next((row for row in rows if is_content(row[1], 2)), rows[0])
    header = Header(table, number, read_bank_headings(cells, rows[-1][1]))
    texts = header.having(*TEXTS)
    others = [column for column in header.having("other") if column.heading]
    if len(texts) != 1:
        return None
    if header.having(*_ANNOTATIONS) and not (texts[0].language and len(others) == 1):
        return header
    # "English, anglais" names one language twice, and "German, deutsch" is as rare.
    if not texts[0].language or len(texts[0].heading) < 4 or len(others) > 1:
        return None
    columns = [replace(c, role="term") if c in others else c for c in header.columns]
    return replace(header, columns=columns)


def _is_about_the_bank(table: Table, rows: list[Row]) -> bool:
    """Whether a table is a cover page, or a history of versions."""
    labels = [cells[0] for _, cells in rows]
    headings = [cell for cell in rows[0][1] if cell.strip()]
    return bool(_ABOUT_THE_BANK.fullmatch(table.sheet)) or (
        table.unit == "row"
        and any(len(c) > 1 and 2 * sum(map(is_label, c)) > len(c) for c in (labels, headings))
    )


def _continues(model: Header, rows: list[Row]) -> bool:
    """Whether a table has terms where the one before it has them."""
    indexes = [column.index for column in model.having(*TEXTS)][:2]
    full = sum(all(i < len(cells) and cells[i].strip() for i in indexes) for _, cells in rows)
    return 2 * full >= len(rows)


def _list_like(model: Header, table: Table) -> Header:
    """Give a list of paragraphs the sides of the document's tables."""
    sides = [replace(c, index=index) for index, c in enumerate(model.having(*TEXTS)[:2])]
    return Header(table, 0, [*sides, Column(len(sides), "note" if sides[1:] else "about")])


def _columns_by_content(rows: list[Row]) -> list[Column]:
    """Take for terms the first two columns that look like them."""
    # A title may lie in a column of its own.
    full = [cells for _, cells in rows if has_several(cells)]
    full = full or [cells for _, cells in rows]
    texts: dict[int, list[str]] = {}
    for index in range(max(map(len, full))):
        column = (cells[index].strip() for cells in full if index < len(cells))
        if values := list(filter(None, column)):
            texts[index] = values
    columns = {index: Column(index, "other") for index in texts}
    candidates = list(texts)
    for index, values in texts.items():
        others = [texts[other] for other in candidates if other != index]
        is_in_question = len(candidates) > 2 and index in candidates[:2]
        if is_in_question and (role := _role(values, others, len(full))):
            columns[index] = Column(index, role)
            candidates.remove(index)
    sides: tuple[Role, ...] = ("source", "target")
    columns |= {i: Column(i, side) for i, side in zip(candidates, sides, strict=False)}
    return list(columns.values())


def _role(values: list[str], others: list[list[str]], rows: int) -> Role | None:
    """Find the role of a column that holds no terms."""
    if all(map(_ID.fullmatch, values)):
        return "id"
    if all(map(_GRAMMAR.fullmatch, values)):
        return "grammar"
    if len(values) > 1 and all(map(status_named, values)):
        return "status"
    rivals = [texts for texts in others if 10 * len(set(texts)) >= 8 * rows]
    if rows < _FEWEST_TO_TELL or len(rivals) < 2:
        return None
    # A subject comes again and again, and a note is rare or long.
    if 3 * len(set(values)) <= len(values):
        return "id"
    is_long = mean(map(len, values)) > 2.5 * max(mean(map(len, texts)) for texts in rivals[:2])
    return "note" if is_long or 2 * len(values) <= rows else None
