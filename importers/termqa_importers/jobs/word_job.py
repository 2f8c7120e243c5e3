"""Jobs in Word: a CAT tool's review table, or plain bilingual tables."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from textwrap import shorten

from msgspec import Struct
from msgspec.structs import replace

from termqa_importers.column_roles import Column, Role, read_headings
from termqa_importers.errors import InputError
from termqa_importers.header_row import Header, find_header, first_rows
from termqa_importers.jobs.job_tables import JobTables, job_tables
from termqa_importers.jobs.table_job import chosen_columns, table_document
from termqa_importers.jobs.word_edits import WordColumns, rewrite_word
from termqa_importers.languages import loose_tag, may_be_same, same_direction
from termqa_importers.records import Document, Languages, Selection
from termqa_importers.tables import Row, Table, has_several
from termqa_importers.title_rows import has_translation, text_rows_above
from termqa_importers.word_files import CURE, cells_of, opened, text_in, value_of
from termqa_importers.xml_files import Element, stream

_SAMPLE_ROWS = 50
_PHRASE_COLUMNS = 7
_GUID = "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_NUMBER = r"\d+(?: ?[a-z]{1,2})??"
# A tool's table is known by its first cells, as its headings vary with the tool's language.
_TOOLS: dict[str, tuple[Role, ...]] = {
    # memoQ, with and without its column for comments
    rf"(\d+)\s+{_GUID}": ("id", "source", "target", "status"),
    # Trados
    rf"({_NUMBER}){_GUID}": ("id", "status", "source", "target"),
    # Phrase, which has no status in words
    r"\w{8,}:\d+()": ("other", "other", "id", "source", "target", "other", "status"),
}


class _Scan(Struct):
    """A document's tables, with their rows numbered straight through."""

    path: Path
    part: str
    tables: list[list[Row]] = []
    # By column, the languages that Word checks its spelling in.
    spelling: dict[int, Counter[str]] = {}
    # The rows of Phrase's tables in which the target is shaded as the cells that are not to edit.
    shaded: set[int] = set()

    @property
    def rows(self) -> list[Row]:
        return [row for table in self.tables for row in table]

    def spelling_of(self, column: int) -> str:
        return next((tag for tag, _ in self.spelling.get(column, Counter()).most_common(1)), "")


def is_bilingual(path: Path) -> bool:
    """Tell a job from the originals in its folder, by the headings of its tables."""
    scan = _scanned(path)
    headers, strays = _plain_headers(scan, "")
    # CafeTran may merge the two sides' heading, so that its header is narrower than its rows.
    has_merged_heading = any(
        read_headings(rows[0][1], [])[0].role == "id" and not header.having("other")
        for header, rows in strays
        if rows and header.having("id")
    )
    return has_merged_heading or any(h.has_headings for h in headers) or bool(_tool_header(scan))


def read_word_job(path: Path, selection: Selection) -> list[Document]:
    scan = _scanned(path)
    if header := _tool_header(scan):
        languages, warnings = _named_languages(scan, header, selection.languages)
        job = JobTables([header], warnings, _broken_rows(scan, header))
        return list(_documents(scan, header, selection, job, languages))
    found, strays = _plain_headers(scan, selection.source or selection.column)
    if not found:
        cure = "Export the job from the CAT tool as a bilingual review table"
        raise InputError(path, "the document has no table with a source and a translation", cure)
    job = job_tables(found, selection.languages)
    checked, titles = {header.table.name for header in job.headers}, 0
    for header, rows in strays:
        top = header.row or first_rows(header.table)[0][0]
        for number, cells in rows:
            if header.table.name in checked and has_translation(cells, only_sentences=number < top):
                job.unchecked.append(_uneven(path, cells))
            else:
                titles += 1
    if titles:
        job.warnings.append(f"{path}: title rows with merged cells were left out ({titles}).")
    return [d for header in job.headers for d in _documents(scan, header, selection, job)]


def _uneven(path: Path, cells: list[str]) -> InputError:
    problem = "its cells are merged or split, so it was not checked"
    start = shorten(max(cells, key=len), 50, placeholder="…")
    return InputError(path, problem, "Give it the same cells as the other rows", f"row “{start}”")


def _broken_rows(scan: _Scan, header: Header) -> list[InputError]:
    """Find the rows of a tool's table that have a segment's id, but no longer its cells."""
    read = {number for number, _ in header.table.rows()}
    return [
        _uneven(scan.path, cells[1:] or cells)
        for number, cells in scan.rows
        if number not in read
        and any(re.fullmatch(id_, "".join(cells[:1]).strip()) for id_ in _TOOLS)
    ]


def _documents(
    scan: _Scan,
    header: Header,
    selection: Selection,
    job: JobTables,
    of_tool: Languages | None = None,
) -> Iterator[Document]:
    for source, target in chosen_columns(header, Selection() if of_tool else selection):
        columns = WordColumns(scan.path, scan.part, source.index, target.index, bool(of_tool))
        document = table_document(header, source, target, selection, partial(rewrite_word, columns))
        languages = of_tool or document.languages
        spelling = Languages(scan.spelling_of(source.index), scan.spelling_of(target.index))
        if spelling.target and not may_be_same(spelling.source or "und", spelling.target):
            languages = languages.filled_from(selection.languages).filled_from(spelling)
        yield replace(
            document,
            name=str(scan.path),
            languages=languages,
            languages_are_doubtful=selection.languages == Languages(),
            warnings=tuple(job.warnings),
            unchecked=tuple(job.unchecked),
        )


def _plain_headers(
    scan: _Scan, heading: str
) -> tuple[list[Header], list[tuple[Header, list[Row]]]]:
    """Join the tables that continue one another, and set aside their rows with merged cells.

    A table continues another if it has the same header, or none and as many columns.
    """
    groups: list[tuple[Header, list[Row]]] = []
    strays = []
    for number, rows in enumerate(scan.tables, 1):
        width = max(len(cells) for _, cells in rows)
        full = [row for row in rows if len(row[1]) == width]
        table = Table(scan.path, partial(iter, full), f"table {number}")
        if width < 2 or not first_rows(table):
            continue
        header = _header(table, heading)
        headings = dict(full).get(header.row)
        full[:] = [row for row in full if row[0] == header.row or row[1] != headings]
        earlier, its_rows = groups[-1] if groups else (None, [])
        is_alike = earlier and (earlier.columns == header.columns or not header.row)
        if is_alike and len(its_rows[0][1]) == width:
            above = text_rows_above(header) - {header.row}
            its_rows += [row for row in full if row[0] > header.row or row[0] in above]
        else:
            groups.append((header, full))
        uneven = [row for row in rows if len(row[1]) != width and has_several(row[1])]
        strays.append((groups[-1][0], uneven))
    return [header for header, _ in groups], strays


def _header(table: Table, heading: str) -> Header:
    rows = first_rows(table)
    header = find_header(table, rows, heading)
    columns = read_headings(rows[0][1], [])
    # CafeTran heads both sides with the file's name.
    if not header.row and len(columns) > 2 and columns[0].role == "id":
        columns[1:3] = replace(columns[1], role="source"), replace(columns[2], role="target")
        return Header(table, rows[0][0], columns)
    return header


def _scanned(path: Path) -> _Scan:
    with opened(path) as (archive, part), archive.open(part) as file:
        scan, last = _Scan(path, part), None
        for number, row in enumerate(stream(path, file, ["tr"], CURE), 1):
            if (table := next(row.iterancestors("{*}tbl"), None)) is not last or not scan.tables:
                scan.tables.append([])
                last = table
            _add_row(scan, number, cells_of(row))
    return scan


def _add_row(scan: _Scan, number: int, cells: list[Element]) -> None:
    # The tools hide their own ids in the first cell.
    texts = [text_in(cell, hidden_too=not index) for index, cell in enumerate(cells)]
    # A cell that is merged down belongs to each of its rows.
    for _, above in scan.tables[-1][-1:]:
        for index, cell in enumerate(cells) if len(above) == len(cells) else ():
            if not texts[index] and _is_merged_from_above(cell):
                texts[index] = above[index]
    scan.tables[-1].append((number, texts))
    if len(cells) == _PHRASE_COLUMNS:
        first, target = (value_of(cells[n].find("{*}tcPr/{*}shd"), "fill") for n in (0, 4))
        if first == target and first.upper() not in ("", "AUTO", "FFFFFF"):
            scan.shaded.add(number)
    for index, cell in enumerate(cells) if number <= _SAMPLE_ROWS else ():
        tags = (loose_tag(value_of(setting)) for setting in cell.iter("{*}lang"))
        scan.spelling.setdefault(index, Counter()).update(filter(None, tags))


def _is_merged_from_above(cell: Element) -> bool:
    merge = cell.find("{*}tcPr/{*}vMerge")
    return merge is not None and value_of(merge) != "restart"


def _tool_header(scan: _Scan) -> Header | None:
    return next(filter(None, (_header_of_tool(scan, *tool) for tool in _TOOLS.items())), None)


def _header_of_tool(scan: _Scan, first_cell: str, roles: tuple[Role, ...]) -> Header | None:
    """Read one tool's table: only the rows of segments, with plain ids and their status."""
    pattern = re.compile(first_cell)
    wide = [row for row in scan.rows if len(row[1]) > roles.index("target")]
    widths = {len(cells) for _, cells in wide if pattern.fullmatch(cells[0].strip())}
    rows = []
    for number, cells in wide:
        name = cells[0].strip()
        # A reviewer may have deleted the hidden part of an id.
        found = pattern.fullmatch(name) or re.fullmatch(f"({_NUMBER})", name)
        if found and len(cells) in widths:
            shown = [found[1], *cells[1:], *[""] * len(roles)][: len(roles)]
            if roles[0] == "other":
                shown[-1] = "locked" if number in scan.shaded else ""
            elif roles[-1] == "status" and len(cells) > len(roles):
                shown[-1] = cells[-1]
            rows.append((number, shown))
    columns = [Column(index, role, role) for index, role in enumerate(roles)]
    return Header(Table(scan.path, partial(iter, rows)), 0, columns) if rows else None


def _named_languages(scan: _Scan, header: Header, wanted: Languages) -> tuple[Languages, list[str]]:
    """Read a tool's headings. Its source comes first, so options may only correct them."""
    source, target = (column.index for column in header.having("source", "target"))
    rows = (read_headings(cells, []) for _, cells in scan.rows[:_SAMPLE_ROWS])
    headings = next((row for row in rows if len(row) > target and row[0].role == "id"), None)
    named = Languages(headings[source].language, headings[target].language) if headings else wanted
    if same_direction(named, wanted) or not same_direction(named.reversed, wanted):
        return named, []
    warning = f"{scan.path}: the options overrule its headings, {' and '.join(named.pair)}."
    return named.reversed, [warning]
