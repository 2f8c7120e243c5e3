"""Jobs kept as a table, one segment a row."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from termqa_importers.headers import Header, find_header, first_rows, warnings_about, worth_reading
from termqa_importers.headings import Column
from termqa_importers.records import Document, Languages, Segment, Selection
from termqa_importers.tables import read_tables


def read_table_job(path: Path, selection: Selection) -> list[Document]:
    """One document for each sheet."""
    heading = selection.source or selection.target
    filled = [(table, rows) for table in read_tables(path) if (rows := first_rows(table))]
    found = [find_header(table, rows, heading) for table, rows in filled]
    headers, left_out = worth_reading(found, selection.languages)
    warnings = warnings_about(headers, left_out)
    documents = [_document(header, selection) for header in headers]
    if len(documents) == 1:
        documents = [replace(documents[0], name=str(path))]
    return [replace(document, warnings=tuple(warnings)) for document in documents]


def _document(header: Header, selection: Selection) -> Document:
    if not header.row and (header.having("other") or not header.having("target")):
        count = len(header.columns)
        raise header.error(
            f"{count} columns, and no header" if count > 1 else "there is only one column",
            "Head two columns source and target, or name them with --source and --target",
        )
    source, target = _chosen_columns(header, selection)
    return Document(
        f"{header.table.path} [{header.table.sheet}]",
        Languages(source.language, target.language),
        partial(_segments, header, source.index, target.index),
        direction_is_assumed=source.role == target.role == "term" and selection == Selection(),
    )


def _chosen_columns(header: Header, selection: Selection) -> tuple[Column, Column]:
    sources = _named(header, selection.source, "--source")
    targets = _named(header, selection.target, "--target")
    if not sources or not targets:
        named = Languages(
            *(columns[0].language if columns else "" for columns in (sources, targets))
        )
        likely_sources, likely_targets = header.sides(named.filled_from(selection.languages))
        sources = sources or [column for column in likely_sources if column not in targets]
        others = [c for c in likely_targets or likely_sources if c not in sources]
        targets = targets or [column for column in others if column.role == "target"] or others
    return _only(header, sources, "source", "--source"), _only(
        header, targets, "translation", "--target"
    )


def _named(header: Header, name: str, option: str) -> list[Column]:
    if name and not header.named(name):
        raise header.error(f"no column is called “{name}”", f"Give {option} a column's heading")
    return header.named(name) if name else []


def _only(header: Header, columns: list[Column], side: str, option: str) -> Column:
    if len(columns) != 1:
        problem = f"{'several columns' if columns else 'no column'} could be the {side}"
        raise header.error(problem, f"Choose one with {option} NAME")
    return columns[0]


def _segments(header: Header, source: int, target: int) -> Iterator[Segment]:
    ids = [column.index for column in header.having("id")]
    width = header.columns[-1].index + 1
    for number, cells in header.table.rows():
        if number <= header.row:
            continue
        if len(cells) != width:
            header.table.refuse_overflow((number, cells), width)
            cells = cells + [""] * (width - len(cells))
        yield Segment((ids and cells[ids[0]].strip()) or str(number), cells[source], cells[target])
