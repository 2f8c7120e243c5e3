"""Jobs kept as a table, one segment a row."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from termqa_importers.errors import InputError
from termqa_importers.headers import TRANSLATIONS, Column, Header, first_rows, with_headers
from termqa_importers.records import Document, Languages, Segment, Selection
from termqa_importers.tables import Table, read_tables


def read_table_job(path: Path, selection: Selection) -> list[Document]:
    """One document for each sheet."""
    tables, warnings = with_headers(read_tables(path), selection.source or selection.target)
    documents = []
    for table, header in tables:
        header = header or _assumed_header(table)
        source, target = _chosen_columns(header, selection, path)
        is_told = source.role or target.role or selection != Selection()
        documents.append(
            Document(
                f"{path} [{table.sheet}]" if len(tables) > 1 else str(path),
                Languages(source.language, target.language),
                partial(_segments, table, header, source.index, target.index),
                direction_is_assumed=not is_told,
                warnings=tuple(warnings),
            )
        )
    return documents


def _assumed_header(table: Table) -> Header:
    """Source and target, perhaps after a column of numbers."""
    rows = first_rows(table)
    used = sorted({index for _, cells in rows for index, cell in enumerate(cells) if cell.strip()})
    roles = ["source", "target"]
    if len(used) == 3 and all(
        cells[used[0] :][0].strip().isdigit() for _, cells in rows[1:] if len(cells) > used[0]
    ):
        roles.insert(0, "id")
    if len(used) != len(roles):
        problem = f"{len(used)} columns, and no header that says which are source and translation"
        raise InputError(
            table.path,
            problem if len(used) > 1 else "there is only one column",
            "Head two columns source and target, or name them with --source and --target",
            table.place(rows[0][0]),
        )
    return Header(0, tuple(Column(i, role=role) for i, role in zip(used, roles, strict=True)))


def _chosen_columns(header: Header, selection: Selection, path: Path) -> tuple[Column, Column]:
    sources, targets = header.having("source"), header.having("target")
    targets = targets or header.having(*TRANSLATIONS)
    plain = [column for column in header.having("") if column.language]
    named_source = _named(header, selection.source, "--source", path)
    named_target = _named(header, selection.target, "--target", path)
    if len(header.languages) > 1 and not (named_source and named_target):
        by_name = Languages(*(c[0].language if c else "" for c in (named_source, named_target)))
        languages = header.direction(by_name.filled_from(selection.languages), path)
        sources, targets = (
            header.in_language(languages.source),
            header.in_language(languages.target),
        )
    sources = named_source or sources or [c for c in plain if c not in named_target][:1]
    targets = named_target or targets or [c for c in plain if c not in sources]
    for columns, side, option in (
        (sources, "source", "--source"),
        (targets, "translation", "--target"),
    ):
        if len(columns) != 1:
            raise InputError(
                path,
                f"{'several columns' if columns else 'no column'} could be the {side} "
                f"(the file has {header.listing})",
                f"Choose one with {option} NAME",
                f"row {header.row}",
            )
    return sources[0], targets[0]


def _named(header: Header, name: str, option: str, path: Path) -> list[Column]:
    if not name:
        return []
    if column := header.named(name):
        return [column]
    raise InputError(
        path,
        f"no column is called “{name}” (the file has {header.listing or 'no header'})",
        f"Give {option} a column's heading",
    )


def _segments(table: Table, header: Header, source: int, target: int) -> Iterator[Segment]:
    ids = [column.index for column in header.having("id")]
    width = header.columns[-1].index + 1
    for number, cells in table.rows():
        if number <= header.row:
            continue
        if len(cells) != width:
            table.refuse_overflow((number, cells), width)
            cells = cells + [""] * (width - len(cells))
        yield Segment((ids and cells[ids[0]].strip()) or str(number), cells[source], cells[target])
