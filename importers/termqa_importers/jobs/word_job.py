"""Jobs in Word: a CAT tool's review table, or plain bilingual tables."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from termqa_importers.errors import InputError
from termqa_importers.headers import Header, find_header, first_rows, warnings_about, worth_reading
from termqa_importers.headings import read_headings
from termqa_importers.jobs.table_job import chosen_columns, table_document
from termqa_importers.jobs.word_edits import WordColumns, rewrite_word
from termqa_importers.jobs.word_scan import Scan, scanned
from termqa_importers.jobs.word_tools import named_languages, tool_header
from termqa_importers.languages import may_be_same
from termqa_importers.records import Document, Languages, Selection
from termqa_importers.tables import Row, Table


def is_bilingual(path: Path) -> bool:
    """A job's folder also has the originals, whose tables have no headings of a job."""
    scan = scanned(path)
    return bool(tool_header(scan)) or any(h.has_headings for h in _plain_headers(scan, "")[0])


def read_word_job(path: Path, selection: Selection) -> list[Document]:
    scan = scanned(path)
    if header := tool_header(scan):
        languages, warnings = named_languages(scan, header, selection.languages)
        return list(_documents(scan, header, selection, warnings, languages))
    found, strays = _plain_headers(scan, selection.source or selection.column)
    if not found:
        cure = "Export the job from the CAT tool as a bilingual review table"
        raise InputError(path, "the document has no table with a source and a translation", cure)
    headers, left_out = worth_reading(found, selection.languages)
    warnings = warnings_about(headers, left_out)
    if strays:
        warnings.append(f"{path}: {strays} rows with merged cells were left out.")
    return [d for header in headers for d in _documents(scan, header, selection, warnings)]


def _documents(
    scan: Scan,
    header: Header,
    selection: Selection,
    warnings: list[str],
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
            warnings=tuple(warnings),
        )


def _plain_headers(scan: Scan, heading: str) -> tuple[list[Header], int]:
    """A table goes on from the one before if it has the same header, or none and as many columns.

    Also counts the rows that have text in another number of cells than their table.
    """
    groups: list[tuple[Header, list[Row]]] = []
    strays = 0
    for number, rows in enumerate(scan.tables, 1):
        width = max(len(cells) for _, cells in rows)
        own = [row for row in rows if len(row[1]) == width]
        strays += sum(len(c) != width and sum(map(bool, c)) > 1 for _, c in rows)
        table = Table(scan.path, partial(iter, own), f"table {number}")
        if width < 2 or not first_rows(table):
            continue
        header = _header(table, heading)
        headings = dict(own).get(header.row)
        own[:] = [row for row in own if row[0] == header.row or row[1] != headings]
        earlier, its_rows = groups[-1] if groups else (None, [])
        is_alike = earlier and (earlier.columns == header.columns or not header.row)
        if is_alike and len(its_rows[0][1]) == width:
            its_rows += [row for row in own if row[0] > header.row]
        else:
            groups.append((header, own))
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
