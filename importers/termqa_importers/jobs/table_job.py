"""Jobs kept as a table, one segment a row."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain, dropwhile
from pathlib import Path

from msgspec.structs import replace

from termqa_importers.column_roles import Column
from termqa_importers.delimited import read_delimited
from termqa_importers.errors import InputError
from termqa_importers.header_row import Header, find_header, first_rows
from termqa_importers.jobs.delimited_edits import rewrite_delimited
from termqa_importers.jobs.job_tables import job_tables
from termqa_importers.patches import Edits
from termqa_importers.records import EVERY_TRANSLATION, Document, Languages, Segment, Selection
from termqa_importers.tables import ERROR_VALUE, Formula, Row, Table, column_letters
from termqa_importers.text_files import is_garbled
from termqa_importers.title_rows import text_rows_above
from termqa_importers.workbooks import read_sheets

_LOCKED = re.compile(r"(?<!not )\b(?:locked|verrouillé|gesperrt|bloqueado)\b", re.IGNORECASE)
_TICK = re.compile("yes|y|true|x|1|locked", re.IGNORECASE)
_FAULT_STARTS = ("#", "=", "Err:")
_CONTEXT = re.compile("[ck]ontext[eo]?|msgctxt|disambiguation", re.IGNORECASE)
# Some tools export each string's key, such as menu.file.open, as its context.
_KEY = re.compile(r"[^\s._/]++[._/]\S+")

# Takes the positions of the edited segments by their rows' numbers, the content, and the edits.
Rewrite = Callable[[Mapping[int, int], bytes, Edits], bytes]


class NoSidesError(InputError):
    """A table in which nothing shows a source and a translation, as in an invoice."""


def read_delimited_job(path: Path, selection: Selection) -> list[Document]:
    table = read_delimited(path, selection.languages.pair)

    def is_garbled_in(languages: Languages) -> bool:
        return is_garbled(path, table.encoding, languages.pair)

    return [
        d if d.languages.target else replace(d, is_garbled_in=is_garbled_in)
        for d in _documents([table], selection, rewrite_delimited)
    ]


def read_workbook_job(path: Path, selection: Selection) -> list[Document]:
    """Read each sheet as a document."""
    from termqa_importers.jobs.workbook_edits import WorkbookEditor

    return _documents(read_sheets(path, with_faults=True), selection, WorkbookEditor().rewrite)


def _documents(
    tables: list[Table],
    selection: Selection,
    rewrite: Callable[[Table, int, Mapping[int, int], bytes, Edits], bytes],
) -> list[Document]:
    heading = selection.source or selection.column
    filled = [(table, rows) for table in tables if (rows := first_rows(table))]
    found = [find_header(table, rows, heading) for table, rows in filled]
    job = job_tables(found, selection.languages)
    documents = []
    for header in job.headers:
        for source, target in chosen_columns(header, selection):
            in_column = partial(rewrite, header.table, target.index)
            documents.append(table_document(header, source, target, selection, in_column))
    if len(job.headers) == 1:
        documents = [replace(document, name=str(document.path)) for document in documents]
    warnings, unchecked = tuple(job.warnings), tuple(job.unchecked)
    return [replace(document, warnings=warnings, unchecked=unchecked) for document in documents]


def table_document(
    header: Header, source: Column, target: Column, selection: Selection, rewrite: Rewrite
) -> Document:
    def rewrite_rows(content: bytes, edits: Edits) -> bytes:
        numbers = (number for number, _ in _rows(header))
        positions = {n: position for position, n in enumerate(numbers) if position in edits}
        return rewrite(positions, content, edits)

    return Document(
        f"{header.table.path} [{header.table.sheet}]",
        header.table.path,
        Languages(source.language, target.language),
        partial(_segments, header, source.index, target.index),
        rewrite_rows,
        header.table.sheet,
        target.heading,
        direction_is_assumed=source.role == target.role == "term" and selection.is_empty,
    )


def chosen_columns(header: Header, selection: Selection) -> list[tuple[Column, Column]]:
    """The source and the translation, or each translation if the user asks for all."""
    if not header.has_headings and (header.having("other") or not header.having("target")):
        count = len(header.columns)
        problem = f"{count} columns, and no header" if count > 1 else "there is only one column"
        cure = "Head two columns source and target, or name them with --source and --target"
        raise NoSidesError(*header.error(problem, cure).args)
    sources = _named(header, selection.source, "--source")
    targets = _named(header, selection.column, "--target")
    takes_all = selection.target == EVERY_TRANSLATION
    if not sources or not targets:
        named = Languages(
            *(columns[0].language if columns else "" for columns in (sources, targets))
        )
        likely_sources, likely_targets = header.sides(named.filled_from(selection.languages))
        sources = sources or [column for column in likely_sources if column not in targets]
        others = [c for c in likely_targets or likely_sources if c not in sources]
        plain = [column for column in others if column.role == "target" and not takes_all]
        targets = targets or plain or others
    source = _only(header, sources, "source", "--source")
    if takes_all and targets:
        return [(source, target) for target in targets]
    return [(source, _only(header, targets, "translation", "--target"))]


def _named(header: Header, name: str, option: str) -> list[Column]:
    if name and not header.named(name):
        raise header.error(f"no column is called “{name}”", f"Give {option} a column's heading")
    return header.named(name) if name else []


def _only(header: Header, columns: list[Column], side: str, option: str) -> Column:
    if len(columns) != 1:
        problem = f"{'several columns' if columns else 'no column'} could be the {side}"
        raise header.error(problem, f"Choose one with {option} NAME")
    return columns[0]


def _rows(header: Header) -> Iterator[Row]:
    numbers = text_rows_above(header)
    above = [row for row in first_rows(header.table) if row[0] in numbers] if numbers else []
    return chain(above, dropwhile(lambda row: row[0] <= header.row, header.table.rows()))


def _segments(header: Header, source: int, target: int) -> Iterator[Segment]:
    ids = [column.index for column in header.having("id")]
    states = header.having("status") + header.named("locked")
    contexts = [column.index for column in header.columns if _CONTEXT.fullmatch(column.heading)]
    width = header.columns[-1].index + 1
    for number, cells in _rows(header):
        if len(cells) != width:
            header.table.refuse_overflow((number, cells), width)
            cells = cells + [""] * (width - len(cells))
        name = (ids and cells[ids[0]].strip()) or str(number)
        # A date or a formula is text of a kind that cannot be sent to another process.
        text, translation = str(cells[source]), str(cells[target])
        fault = ""
        if text.startswith(_FAULT_STARTS) or translation.startswith(_FAULT_STARTS):
            fault = _fault(number, cells, source) or _fault(number, cells, target)
        if not (states or contexts or fault):
            yield Segment(name, text, translation)
            continue
        marks = {column.role: cells[column.index].strip() for column in states}
        status = marks.get("status", "")
        is_locked = bool(_LOCKED.search(status) or _TICK.fullmatch(marks.get("other", "")))
        context = cells[contexts[0]].strip() if contexts else ""
        yield Segment(
            name,
            text,
            translation,
            locked=is_locked,
            status=status,
            context="" if _KEY.fullmatch(context) else context,
            fault=fault,
        )


def _fault(number: int, cells: list[str], column: int) -> str:
    """Say why a cell has no text, though it is not empty. A CSV file keeps error values too."""
    cell, name = cells[column], f"cell {column_letters(column)}{number}"
    if isinstance(cell, Formula):
        return f"{name} holds a formula with no value; open the file in Excel and save it"
    return f"{name} holds the error value {cell}" if ERROR_VALUE.fullmatch(cell) else ""
