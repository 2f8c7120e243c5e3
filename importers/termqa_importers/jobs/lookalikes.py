"""Tells a job from the files that could be read as one: term banks and checklists.

To leave out a job would hide its errors, so a name alone never decides.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, combinations, islice
from pathlib import Path

from termqa_importers.delimited import read_delimited
from termqa_importers.errors import InputError
from termqa_importers.header_row import TEXTS, find_header, first_rows
from termqa_importers.jobs.formats import format_by_name, format_of, read_as
from termqa_importers.languages import language_tag
from termqa_importers.records import Document, Languages, Selection
from termqa_importers.tables import Table
from termqa_importers.workbooks import read_sheets

A_BANK = "a term bank"

_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")
_OUTDATED = re.compile(
    "old|older|prev|previous|backup|bak|copy|archived?|ancien(?:ne)?|copie|alt|kopie|antiguo|copia"
    "|старый|копия"
)
# What else tells the versions of a file apart in their names, besides numbers.
_VERSION = re.compile(
    f"{_OUTDATED.pattern}|of|v|ver|version|rev|new|neu|final|draft|latest|updated?"
    "|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?|september"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
# "Terms" and "bank" have other senses, so they count only alone, or with codes of languages.
_NAME_OF_A_BANK = re.compile(
    r".*(?:glos+[aá]i?r|глоссари|terminolog|term ?(?:base|bank|list)|lexique).*"
    r"|terms|bank"
)
_SENTENCE = re.compile(r"(?:\S+\s+){5}\S|.*[.?!:…。]$|.*[%{<]")
_SAMPLE_ROWS = 200
_MOST_TEXTS_IN_A_ROW = 6
# So many of a bank's rows are no coincidence, however large the bank is.
_MANY_ROWS = 20
_FEWEST_ENTRIES = 3

# A row's text in each language, in lower case.
_Row = list[str]


class Banks:
    """The banks in use, whose older versions a job's folder often has too."""

    def __init__(self, paths: Collection[Path]) -> None:
        self._paths = paths
        self._content_of = cache(_content_of)

    def resemble(self, path: Path) -> bool:
        """Whether one of them has the file's name or its extension."""
        return any(path.suffix == b.suffix or _name(path) == _name(b) for b in self._paths)

    def original_of(self, path: Path, rows: list[_Row]) -> Path | None:
        """Find the bank that a list of terms is a version of."""
        return next((bank for bank in self._paths if self._is_version(path, rows, bank)), None)

    def _is_version(self, path: Path, rows: list[_Row], bank: Path) -> bool:
        size, terms, pairs = self._content_of(bank)
        if _name(path) == _name(bank):
            known = sum(not terms.isdisjoint(row) for row in rows)
            if 3 * known >= len(rows) or _is_outdated(path):
                return True
        same = sum(not pairs.isdisjoint(_pairs(row)) for row in rows)
        return 2 * same > max(2, len(rows)) and (2 * same > size or same >= _MANY_ROWS)


def what_else(path: Path, banks: Banks) -> str:
    """Say what a bilingual file in a folder is, as in "a term bank", or nothing if it is a job."""
    tables = _tables_in(path)
    if not (tables or banks.resemble(path) or format_by_name(path) == "word"):
        return ""
    if any(map(_is_checklist, tables)):
        return "a checklist"
    if not _are_terms(_rows_in(path, tables)):
        return ""
    if bank := banks.original_of(path, list(_rows_in(path, tables))):
        return f"another version of the bank {bank.name}"
    if not (has_name_of_a_bank(path) or any(map(_has_bank_fields, tables))):
        return ""
    return "an old term bank" if _is_outdated(path) else A_BANK


def refuse_bank(path: Path) -> None:
    """Refuse a file that has the marks of a term bank, and none of a job."""
    if _is_a_bank(path) or (format_by_name(path) == "word" and _is_a_list_of_terms(path)):
        problem = "this is a term bank, and not a job"
        raise InputError(path, problem, f"Name the job first, and then add --terms “{path}”")


def _is_a_list_of_terms(path: Path) -> bool:
    from termqa_importers.banks.formats import read_bank
    from termqa_importers.jobs.word_job import is_bilingual

    with suppress(InputError):
        entries = [] if is_bilingual(path) else read_bank(path, Languages(), Languages()).entries
        return len(entries) >= _FEWEST_ENTRIES
    return False


def doubts_about(path: Path, documents: list[Document]) -> tuple[str, ...]:
    """Refuse a file that was named as a job and surely is a bank, and warn of a likely one."""
    is_table = format_by_name(path) in ("delimited", "workbook", "word")
    if not ((is_table or has_name_of_a_bank(path)) and has_only_terms(documents)):
        return ()
    refuse_bank(path)
    doubt = f"{path} was read as a job, but looks like a term bank. If so, name it with --terms."
    return (doubt,) if has_name_of_a_bank(path) else ()


def has_only_terms(documents: list[Document]) -> bool:
    return _are_terms(_rows_of(documents))


def is_a_checklist(path: Path) -> bool:
    return path.suffix.lower() == ".xbckl" or any(map(_is_checklist, _tables_in(path)))


def _is_a_bank(path: Path) -> bool:
    # The readers of banks take a while to load, and use those of jobs.
    from termqa_importers.banks.formats import looks_like_a_bank

    return looks_like_a_bank(path)


def _has_bank_fields(table: Table) -> bool:
    from termqa_importers.banks.bank_headers import has_bank_fields

    return has_bank_fields(table)


def _is_checklist(table: Table) -> bool:
    from termqa_importers.checklists.table_checklist import is_checklist

    return is_checklist(table)


def _words(path: Path) -> list[str]:
    return [word.lower() for word in _WORD.findall(path.stem)]


def _is_outdated(path: Path) -> bool:
    return any(map(_OUTDATED.fullmatch, _words(path)))


def _name(path: Path) -> str:
    """A file's name without its version, date and extension."""
    return " ".join(word for word in _words(path) if not _VERSION.fullmatch(word)) or path.name


def has_name_of_a_bank(path: Path) -> bool:
    words = (word for word in _name(path).split() if len(word) != 2 or not _is_a_code(word))
    return bool(_NAME_OF_A_BANK.fullmatch(" ".join(words)))


def _is_a_code(word: str) -> bool:
    """Whether two letters are a language's or a country's, as in terms_en-US."""
    return bool(language_tag(word) or language_tag(f"en-{word}"))


def _are_terms(rows: Iterable[_Row]) -> bool:
    """Whether nearly all rows start with a few words that are no sentence or message."""
    sample = [row[0][:200] for row in islice(rows, _SAMPLE_ROWS)]
    return 5 * sum(bool(_SENTENCE.match(text)) for text in sample) < len(sample)


def _content_of(bank: Path) -> tuple[int, set[str], set[tuple[str, str]]]:
    """Count a bank's rows, and gather its terms, alone and in the pairs that share a row."""
    rows = list(_rows_in(bank, _tables_in(bank)))
    return len(rows), set(chain(*rows)), set(chain.from_iterable(map(_pairs, rows)))


def _pairs(row: _Row) -> Iterator[tuple[str, str]]:
    return combinations(sorted(row[:_MOST_TEXTS_IN_A_ROW]), 2)


def _tables_in(path: Path) -> list[Table]:
    """Read a file's tables, if it is made of them. What is wrong is for its reader to say."""
    with suppress(InputError):
        kind = format_of(path)
        if kind in ("workbook", "delimited"):
            tables = read_sheets(path) if kind == "workbook" else [read_delimited(path)]
            return [table for table in tables if first_rows(table)]
    return []


def _rows_in(path: Path, tables: list[Table]) -> Iterator[_Row]:
    with suppress(InputError):
        if not tables and (kind := format_of(path)) and kind != "package":
            yield from _rows_of(read_as(kind, path, Selection()))
        for table in tables:
            header = find_header(table, first_rows(table))
            columns = [column.index for column in header.having(*TEXTS)]
            rows = (cells for number, cells in table.rows() if number > header.row)
            yield from _with_words([row[n] for n in columns if n < len(row)] for row in rows)


def _rows_of(documents: list[Document]) -> Iterator[_Row]:
    with suppress(InputError):
        yield from _with_words([s.source, s.target] for d in documents for s in d.segments())


def _with_words(rows: Iterable[list[str]]) -> Iterator[_Row]:
    texts = ([cell.strip().lower() for cell in row if _WORD.search(cell)] for row in rows)
    return filter(None, texts)
