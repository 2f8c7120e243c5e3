"""Candidate terms as a workbook that is a term bank, and never takes the place of anyone's work."""

import hashlib
import io
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from termqa.analysis.extraction.records import CandidateTerm, by_languages
from termqa.reporting.extraction_output import example_of, file_names, other_renderings
from termqa.reporting.sheets import Book
from termqa.reporting.tables import Column, Table
from termqa_importers.errors import InputError
from termqa_importers.records import Languages
from termqa_importers.saving import mark_of_use, replacing

# A property of the workbook has a digest of its sheets, which any program's save makes untrue.
_PROPERTIES, _NO_DIGEST = "docProps/custom.xml", "0" * 64
_LONGEST_SHEET_NAME = 31


def refuse_to_lose_work(path: Path, inputs: Collection[Path]) -> None:
    """Let a workbook replace only an earlier one of its kind that nobody has changed."""
    if path.suffix.lower() != ".xlsx":
        raise InputError(
            path, "the terms are written as an Excel workbook", "End its name in .xlsx"
        )
    cure = "Choose another name for --out"
    if not path.parent.is_dir():
        raise InputError(path, "its folder does not exist", cure)
    if not path.exists():
        return
    if any(other.exists() and path.samefile(other) for other in inputs):
        raise InputError(path, "this is a file of the job, or a bank", cure)
    if mark_of_use(path):
        raise InputError(path, "the workbook is open in another program", "Close it first")
    if not (path.is_file() and (not path.stat().st_size or _is_untouched(path))):
        raise InputError(path, "this file exists, and may have someone's work in it", cure)


def write_terms(path: Path, terms: Sequence[CandidateTerm], inputs: Collection[Path]) -> None:
    """Write a sheet for each pair of languages. The file is no more open than the `inputs`."""
    book = Book()
    book.workbook.set_custom_property("termqa extract", _NO_DIGEST)
    for languages, found in (by_languages(terms) or {Languages(): []}).items():
        book.add(_bank_table(found, languages))
    file = io.BytesIO(book.finished())
    refuse_to_lose_work(path, inputs)
    with (
        replacing(path, inputs) as draft,
        ZipFile(file) as plain,
        ZipFile(draft, "w", ZIP_DEFLATED) as sealed,
    ):
        for name in plain.namelist():
            content = plain.read(name)
            if name == _PROPERTIES:
                content = content.replace(_NO_DIGEST.encode(), _digest(plain))
            sealed.writestr(name, content)


def _bank_table(terms: list[CandidateTerm], languages: Languages) -> Table:
    """Prescribe the usual rendering and its family. A bank's reader passes over the rivals."""
    columns = [
        Column(f"{side} ({tag})" if tag else side, 30)
        for side, tag in zip(("Source", "Target"), languages.pair, strict=True)
    ]
    columns += [Column("Forbidden", 20), Column("Count", 9), Column("Several ways", 50)]
    columns += [Column("Also seen", 26), Column("Example", 70)]
    files = file_names(terms)
    rows = [
        (
            term.source,
            "; ".join(rendering.text for rendering in term.renderings if not rendering.is_rival),
            "",
            term.count,
            *other_renderings(term, files),
            example_of(term),
        )
        for term in terms
    ]
    name = " to ".join(filter(None, languages.pair))[:_LONGEST_SHEET_NAME]
    return Table(name or "Terms", columns, rows)


def _digest(book: ZipFile) -> bytes:
    parts = sorted((i.filename, i.CRC) for i in book.infolist() if i.filename != _PROPERTIES)
    return hashlib.sha256(repr(parts).encode()).hexdigest().encode()


def _is_untouched(path: Path) -> bool:
    with (
        suppress(OSError, BadZipFile, KeyError),
        ZipFile(path) as book,
        book.open(_PROPERTIES) as part,
    ):
        return _digest(book) in part.read(10_000)
    return False
