"""Chooses the tables of a file that are a part of the job, and names the text that is not read."""

from collections.abc import Iterator

from msgspec import Struct

from termqa_importers.errors import InputError
from termqa_importers.header_row import TEXTS, Header, by_position, first_rows, worth_reading
from termqa_importers.records import Languages
from termqa_importers.title_rows import (
    has_translation,
    holds_translations,
    is_text_row,
    warnings_about,
)


class JobTables(Struct, frozen=True):
    """The tables of a file that are to be checked, and what to say of the others."""

    headers: list[Header]
    warnings: list[str]
    unchecked: list[InputError]


def job_tables(found: list[Header], wanted: Languages) -> JobTables:
    found = [
        by_position(h.table, first_rows(h.table)) if is_text_row(h, wanted) else h for h in found
    ]
    headers, left_out = worth_reading(found, wanted)
    lost = [t for t, reason in left_out if reason == "has no header" and holds_translations(t)]
    problem = "it has translations but no header, so it was not checked"
    cure = "Head its columns, or hide or remove it if it is no part of the job"
    warnings = warnings_about(headers, [pair for pair in left_out if pair[0] not in lost])
    unchecked = [InputError(table.path, problem, cure, table.name) for table in lost]
    return JobTables(headers, warnings, unchecked + [e for h in headers for e in _shifted_row(h)])


def _shifted_row(header: Header) -> Iterator[InputError]:
    """Find a source and its translation that were pasted beside a sheet's columns."""
    unheaded = [column.index for column in header.columns if not column.heading]
    texts = [column.index for column in header.having(*TEXTS)]
    if header.table.separator or not header.has_headings or not unheaded:
        return
    for number, cells in header.table.rows():
        if number <= header.row or any(cells[i].strip() for i in texts if i < len(cells)):
            continue
        if has_translation([cells[i] for i in unheaded if i < len(cells)]):
            problem = "its text is in columns with no heading, so it was not checked"
            cure = "Move it under the source and the translation, or delete it"
            yield InputError(header.table.path, problem, cure, header.table.place(number))
            return
