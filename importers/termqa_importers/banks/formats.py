"""From the name of a term bank to its entries, whatever the format."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from termqa_importers.banks.bank_headers import has_bank_fields
from termqa_importers.banks.contents import Contents, bank_of
from termqa_importers.banks.records import Bank, NoTermsError
from termqa_importers.delimited import read_delimited
from termqa_importers.errors import InputError, reading
from termqa_importers.header_row import first_rows
from termqa_importers.languages import LacksLanguagesError, may_be_same, same_direction
from termqa_importers.records import Languages
from termqa_importers.tables import TABLES, WORKBOOKS, Table
from termqa_importers.text_files import read_lines
from termqa_importers.workbooks import is_report, read_sheets

_WORD = frozenset({".docx", ".docm", ".dotx", ".doc", ".rtf"})
_TERMBASES = frozenset({".tbx", ".tbxm", ".xml", ".sdltb"})
_BILINGUAL = frozenset({".po", ".xlf", ".xliff"})
# OmegaT's glossaries may also be called .utf8.
_TABLES = TABLES | {".utf8"}
PACKAGES = frozenset({".sdlppx", ".sdlrpx", ".zip"})
_READABLE = _WORD | _TERMBASES | _BILINGUAL | _TABLES
_CURES = {
    ".ttb": "In Trados Studio, export it as TBX",
    ".odt": "Save it as a Word Document (.docx)",
    ".pdf": "Ask for the Word or Excel file that it was made from",
}
# A larger workbook takes too long to open merely to see what it is.
_LARGEST_TO_LOOK_AT = 300_000


def read_bank(path: Path, wanted: Languages, unnamed: Languages) -> Bank:
    """Read a bank in the wanted direction.

    `unnamed` is for one that names no languages, or whose two names are not the wanted ones.
    """
    with reading(path):
        path.stat()
    try:
        return _read(path, wanted, unnamed)
    except LacksLanguagesError:
        if all(wanted.pair + unnamed.pair) and (bank := _relabelled(path, wanted, unnamed)):
            return bank
        raise


def _read(path: Path, wanted: Languages, unnamed: Languages) -> Bank:
    # lxml takes a while to load, so its readers are imported only for their own formats.
    suffix = path.suffix.lower()
    if suffix in PACKAGES:
        from termqa_importers.banks.packaged_banks import read_packaged_banks

        return read_packaged_banks(path, wanted, unnamed)
    if suffix in _TERMBASES:
        from termqa_importers.banks.termbases import read_termbase

        return read_termbase(path, wanted, unnamed)
    if suffix in _BILINGUAL:
        from termqa_importers.banks.bilingual_bank import read_bilingual_bank

        bank = read_bilingual_bank(path, wanted, unnamed)
    else:
        bank = bank_of(path, _contents(path, wanted), wanted, unnamed)
    if not bank.entries:
        cure = "Give each entry a term and its translation, in two columns or parted by a tab"
        cure = "Give each unit a term and its translation" if suffix in _BILINGUAL else cure
        raise NoTermsError(path, "the term bank has no usable term", cure)
    return bank


def _relabelled(path: Path, wanted: Languages, given: Languages) -> Bank | None:
    """Read a bank of two languages as if it had the `given` ones. A name that fits stays put."""
    if not (same_direction(given, wanted) or same_direction(given.reversed, wanted)):
        return None
    try:
        labels = _read(path, Languages(), Languages()).languages
    except InputError:
        return None
    if any(a and may_be_same(a, b) for a, b in zip(labels.pair, given.reversed.pair, strict=True)):
        given = given.reversed
    is_ahead = same_direction(given, wanted)
    bank = _read(path, labels if is_ahead else labels.reversed, Languages())
    named, taken = (" and ".join(tag or "?" for tag in side.pair) for side in (labels, given))
    warning = f"{path} names {named}, which --bank-langs has overruled with {taken}."
    languages = given if is_ahead else given.reversed
    return replace(bank, languages=languages, warnings=[*bank.warnings, warning])


def has_termbase(path: Path) -> bool:
    """Whether a file is a package or a zip with a bank in it, and so can serve as one."""
    if path.suffix.lower() not in PACKAGES:
        return False
    from termqa_importers.banks.packaged_banks import banks_in

    with suppress(InputError):
        return any(banks_in(path))
    return False


def looks_like_a_bank(path: Path) -> bool:
    """Whether a file is unmistakably a term bank and no job. It never raises an InputError."""
    suffix = path.suffix.lower()
    with suppress(InputError), reading(path):
        if suffix in _TERMBASES - {".sdltb"}:
            from termqa_importers.banks.xml_bank import ROOTS
            from termqa_importers.xml_files import root_name

            with path.open("rb") as file:
                return root_name(file) in ROOTS
        if suffix in WORKBOOKS and path.stat().st_size <= _LARGEST_TO_LOOK_AT:
            return not is_report(path) and any(map(has_bank_fields, read_sheets(path)))
        if suffix in _TABLES - WORKBOOKS:
            return has_bank_fields(read_delimited(path))
    return suffix == ".sdltb"


def may_be_bank(path: Path) -> bool:
    """Whether a file is of a kind that banks come in, and is no report or hidden file."""
    is_of_a_kind = path.suffix.lower() in {*_READABLE, *_CURES} and path.name[0] not in ".~"
    return is_of_a_kind and not (path.suffix.lower() == ".xlsx" and is_report(path))


def _contents(path: Path, wanted: Languages) -> Contents:
    suffix = path.suffix.lower()
    if suffix in _WORD:
        from termqa_importers.banks.word_bank import read_word

        return read_word(path)
    if suffix not in _TABLES:
        cure = _CURES.get(suffix, "Save it as CSV, TSV, .xlsx, .docx or TBX")
        raise NoTermsError(path, "termqa cannot read this kind of term bank", cure)
    if suffix in WORKBOOKS:
        from termqa_importers.banks.struck_cells import with_strikes

        return Contents(with_strikes(path, read_sheets(path)))
    tables = [read_delimited(path, wanted.pair)]
    if _is_a_list(tables[0]):
        from termqa_importers.banks.lines import Line
        from termqa_importers.banks.term_lists import list_contents

        lines = [
            Line(n, text.rstrip()) for n, text in enumerate(read_lines(path, tables[0].encoding), 1)
        ]
        return list_contents(path, [line for line in lines if line.text], "line")
    return Contents(tables)


def _is_a_list(table: Table) -> bool:
    """Whether most lines of a text file have no separator."""
    rows = [cells for _, cells in first_rows(table) if not cells[0].startswith("#")]
    return 3 * sum(len(cells) > 1 for cells in rows) < len(rows)
