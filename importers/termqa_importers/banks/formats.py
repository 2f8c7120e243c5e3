"""From the name of a term bank to its entries, whatever the format."""

from pathlib import Path

from msgspec.structs import replace

from termqa_importers.banks.records import Bank, Skipped
from termqa_importers.banks.table_bank import read_table_bank
from termqa_importers.banks.term_lists import Line, list_tables
from termqa_importers.delimited import read_delimited
from termqa_importers.errors import InputError, reading
from termqa_importers.header_row import first_rows
from termqa_importers.records import Languages
from termqa_importers.tables import TABLES, WORKBOOKS, Table
from termqa_importers.text_files import read_lines
from termqa_importers.workbooks import is_report, read_sheets

_WORD = frozenset({".docx", ".docm", ".dotx", ".doc", ".rtf"})
_XML = frozenset({".tbx", ".tbxm", ".xml"})
# OmegaT's glossaries may also be called .utf8.
_TABLES = TABLES | {".utf8"}
BANK_SUFFIXES = _WORD | _XML | _TABLES
_CURES = {
    ".sdltb": "In MultiTerm, export it as MultiTerm XML or TBX",
    ".odt": "Save it as a Word Document (.docx)",
    ".pdf": "Ask for the Word or Excel file that it was made from",
}


def read_bank(path: Path, wanted: Languages, unnamed: Languages) -> Bank:
    """Read a bank in the wanted direction. `unnamed` is for one that names no languages."""
    with reading(path):
        path.stat()
    # lxml takes a while to load, so its readers are imported only for their own formats.
    if path.suffix.lower() in _XML:
        from termqa_importers.banks.xml_bank import read_xml_bank

        return read_xml_bank(path, wanted, unnamed)
    tables, skipped = _tables(path)
    bank = read_table_bank(tables, wanted, unnamed)
    if not bank.entries:
        cure = "Give each entry a term and its translation, in two columns or parted by a tab"
        raise InputError(path, "the term bank has no usable term", cure)
    return replace(bank, skipped=bank.skipped + skipped)


def may_be_bank(path: Path) -> bool:
    """Whether a file is of a kind that banks come in, and is no report or hidden file."""
    is_of_a_kind = path.suffix.lower() in BANK_SUFFIXES and path.name[0] not in ".~"
    return is_of_a_kind and not (path.suffix.lower() == ".xlsx" and is_report(path))


def _tables(path: Path) -> tuple[list[Table], list[Skipped]]:
    suffix = path.suffix.lower()
    if suffix in _WORD:
        from termqa_importers.banks.word_bank import read_word_tables

        return read_word_tables(path)
    if suffix not in _TABLES:
        cure = _CURES.get(suffix, "Save it as CSV, TSV, .xlsx, .docx or TBX")
        raise InputError(path, "termqa cannot read this kind of term bank", cure)
    tables = read_sheets(path) if suffix in WORKBOOKS else [read_delimited(path)]
    if tables and tables[0].separator and _is_a_list(tables[0]):
        lines = [Line(n, text.rstrip()) for n, text in enumerate(read_lines(path), 1)]
        return list_tables(path, [line for line in lines if line.text], "line")
    return tables, []


def _is_a_list(table: Table) -> bool:
    """Whether most lines of a text file have no separator."""
    rows = [cells for _, cells in first_rows(table) if not cells[0].startswith("#")]
    return 3 * sum(len(cells) > 1 for cells in rows) < len(rows)
