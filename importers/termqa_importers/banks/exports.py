"""Writes settled entries as Excel, CSV or TBX, each of which reads back unchanged."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import get_args
from xml.sax.saxutils import escape

from termqa_importers.banks import export_rows
from termqa_importers.banks.formats import read_bank
from termqa_importers.banks.records import Category, Entry, Status, Term
from termqa_importers.errors import InputError
from termqa_importers.records import Languages
from termqa_importers.saving import write_with_backup
from termqa_importers.sheet_text import row_height, write_text
from termqa_importers.tables import LONGEST_CELL
from termqa_importers.xml_files import NOT_IN_XML

_WIDTHS = (34, 34, 22, 10, 40, 17, 9, 50, 20, 15, 36, 6, 7, 20, 20, 20, 20)
_TBX_START = """<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang="{}">
<martifHeader><fileDesc><sourceDesc><p>Exported by termqa</p></sourceDesc></fileDesc></martifHeader>
<text><body>"""
_TBX_END = "</body></text>\n</martif>\n"
_TBX_STATUSES: dict[Status, str] = {
    "preferred": "preferredTerm-admn-sts",
    "keep": "preferredTerm-admn-sts",
    "allowed": "admittedTerm-admn-sts",
    "forbidden": "deprecatedTerm-admn-sts",
    "deprecated": "supersededTerm-admn-sts",
}


def export_bank(
    path: Path, entries: Sequence[Entry], languages: Languages, banks: Sequence[Path]
) -> Path | None:
    """Write a bank, as private as the `banks` that it is from.

    Only an earlier export is replaced, and its backup is returned.
    """
    if path.suffix.lower() not in _FORMATS:
        raise InputError(path, "termqa cannot write this kind of file", "Use .xlsx, .csv or .tbx")
    if path.exists() and not _is_export(path):
        problem = "this file exists, and is not an export of termqa's"
        raise InputError(path, problem, "Choose another name for --out")
    return write_with_backup(path, _FORMATS[path.suffix.lower()](entries, languages), banks)


def _is_export(path: Path) -> bool:
    with suppress(InputError):
        entries = read_bank(path, Languages(), Languages()).entries
        return any(entry.settled and entry.settled.order for entry in entries)
    return path.is_file() and not path.stat().st_size


def _as_csv(entries: Sequence[Entry], languages: Languages) -> bytes:
    text = io.StringIO()
    rows = (map(export_rows.guarded, export_rows.as_row(entry)) for entry in entries)
    csv.writer(text).writerows([export_rows.headings(languages), *rows])
    # Excel takes a CSV file for UTF-8 only if it has the byte order mark.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_workbook(entries: Sequence[Entry], languages: Languages) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "bg_color": "#DDE5F0", "bottom": 1})
        text = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
        for category in get_args(Category):
            sheet = book.add_worksheet(category)
            listed = [e for e in entries if e.settled and e.settled.category == category]
            for column, width in enumerate(_WIDTHS):
                sheet.set_column(column, column, width, text)
            sheet.write_row(0, 0, export_rows.headings(languages), heading)
            for row, entry in enumerate(listed, 1):
                cells = export_rows.as_row(entry)
                for column, cell in enumerate(cells):
                    if len(cell) > LONGEST_CELL:
                        problem = f"an Excel cell holds only {LONGEST_CELL:,} characters"
                        raise InputError(entry.location, problem, "Export to .csv or .tbx")
                    write_text(sheet, row, column, cell.encode(errors="replace").decode(), text)
                sheet.set_row(row, row_height(cells, _WIDTHS))
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(listed), len(_WIDTHS) - 1)
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
            sheet.repeat_rows(0)
    return file.getvalue()


def _as_tbx(entries: Sequence[Entry], languages: Languages) -> bytes:
    tags = languages.filled_from(export_rows.UNNAMED)
    lines = (line for entry in entries for line in _concept(entry, tags))
    xml = "\n".join([_TBX_START.format(tags.source), *lines, _TBX_END])
    return NOT_IN_XML.sub("\ufffd", xml).encode()


def _concept(entry: Entry, tags: Languages) -> Iterator[str]:
    fields = export_rows.as_fields(entry)
    fields |= {"languages": " ".join(tags.pair), "from": entry.location}
    yield "<termEntry>"
    for name, value in fields.items():
        yield f'  <admin type="termqa-{name}">{escape(value)}</admin>'
    yield from (f'  <descrip type="subjectField">{escape(s)}</descrip>' for s in entry.subjects)
    yield from (f'  <admin type="customerSubset">{escape(c)}</admin>' for c in entry.clients)
    if entry.note:
        yield f"  <note>{escape(entry.note)}</note>"
    # TBX asks for one term at least.
    sources = entry.source or (() if entry.target else (Term(""),))
    for tag, terms in zip(tags.pair, (sources, entry.target), strict=True):
        if terms:
            yield f'  <langSet xml:lang="{tag}">'
            yield from (f"    <tig>{_term(term, entry.part_of_speech)}</tig>" for term in terms)
            yield "  </langSet>"
    yield "</termEntry>"


def _term(term: Term, part_of_speech: str) -> str:
    notes = {
        "partOfSpeech": part_of_speech,
        "administrativeStatus": _TBX_STATUSES[term.status],
        "termqa-status": term.status if term.status in ("keep", "forbidden") else "",
        "termqa-guessed": "yes" if term.guessed else "",
        "caseSensitive": "yes" if term.is_case_sensitive else "",
    }
    return f"<term>{escape(term.text)}</term>" + "".join(
        f'<termNote type="{name}">{escape(value)}</termNote>'
        for name, value in notes.items()
        if value
    )


_FORMATS: dict[str, Callable[[Sequence[Entry], Languages], bytes]] = {
    ".xlsx": _as_workbook,
    ".csv": _as_csv,
    ".tbx": _as_tbx,
}
