"""Term banks kept as a table: CSV, TSV or Excel."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from termqa_importers.errors import InputError
from termqa_importers.headers import Header, sheets_to_read
from termqa_importers.headings import Column
from termqa_importers.languages import may_be_same
from termqa_importers.records import Bank, Entry, Languages, Status
from termqa_importers.statuses import status_named
from termqa_importers.tables import TABLES, read_tables

# What people type, and spreadsheets compute, in a cell that has nothing to say.
_NOTHING = re.compile(r"[-–—?\u200b]*|#?N/A", re.IGNORECASE)
_YES = frozenset({"yes", "y", "true", "x", "1", "oui", "vrai", "ja", "wahr", "sí"})
_NO = frozenset({"no", "n", "false", "0", "non", "faux", "nein", "falsch"})


class _Sheet(Struct, frozen=True):
    """The columns of each side. Several columns in one language hold synonyms."""

    header: Header
    source: list[Column]
    target: list[Column]
    languages: Languages
    turned: bool


def read_bank(path: Path, wanted: Languages, unnamed: Languages) -> Bank:
    """Read a bank in the wanted direction. `unnamed` is for one that names no languages."""
    if path.suffix.lower() not in TABLES:
        cure = "Save it as CSV, TSV or .xlsx"
        raise InputError(path, "termqa cannot read this kind of term bank", cure)
    headers, warnings = sheets_to_read(read_tables(path), wanted)
    sheets = [_sheet(header, wanted, unnamed) for header in headers]
    entries: list[Entry] = []
    for sheet in sheets:
        if not all(map(may_be_same, sheet.languages.pair, sheets[0].languages.pair)):
            raise sheet.header.error(
                "the sheets are in different languages",
                "Choose two with --source-lang and --target-lang",
            )
        read = list(_entries(sheet))
        entries += _still_true_in_reverse(read) if sheet.turned else read
    usable = [entry for entry in entries if _is_usable(entry)]
    if not usable:
        cure = "Give each row a source term and its translation, in two columns"
        raise InputError(path, "the term bank has no usable term", cure)
    if unusable := [entry.location for entry in entries if not _is_usable(entry)]:
        more = f" (and {len(unusable) - 1} more)" if len(unusable) > 1 else ""
        warnings.append(f"{unusable[0]}{more}: not checked, as one side has no term.")
    return Bank(tuple(usable), sheets[0].languages, sheets[0].turned, tuple(warnings))


def _sheet(header: Header, wanted: Languages, unnamed: Languages) -> _Sheet:
    source, target = header.sides(wanted)
    if not source or not target:
        cure = "Give it two columns, headed by their languages or by source and target"
        raise header.error("the term bank has no source and target", cure)
    languages = Languages(source[0].language, target[0].language)
    if len(header.languages) > 1:
        is_turned = header.languages.index(languages.source) > header.languages.index(
            languages.target
        )
        return _Sheet(header, source, target, languages, is_turned)
    languages = languages.filled_from(unnamed)
    if all(map(may_be_same, languages.pair, wanted.pair)):
        return _Sheet(header, source, target, languages, turned=False)
    if all(map(may_be_same, languages.pair[::-1], wanted.pair)):
        return _Sheet(header, target, source, Languages(*languages.pair[::-1]), turned=True)
    own, asked = (" to ".join(tag or "?" for tag in side.pair) for side in (languages, wanted))
    cure = "Use a bank in the job's languages, or correct --bank-langs"
    raise header.error(f"the bank is {own}, but the job is {asked}", cure)


def _entries(sheet: _Sheet) -> Iterator[Entry]:
    header, table = sheet.header, sheet.header.table
    rows = [row for row in table.rows() if row[0] > header.row]
    status_column = _status_column(sheet, [cells for _, cells in rows])
    notes = header.having("note") or header.having("about" if header.row else "other")
    notes = [column for column in notes if column.index not in [c.index for c in status_column]]
    bans = [
        c for c in header.having("forbidden") if may_be_same(c.language, sheet.languages.target)
    ]
    # A sheet that is called "Forbidden" needs no status column.
    usual = status_named(table.sheet) or "preferred"
    for number, cells in rows:
        # A glossary with tabs may have a remark after any row, and no term holds a tab.
        if table.separator != "\t":
            table.refuse_overflow((number, cells), header.columns[-1].index + 1)
        place = table.place(number)
        sources, targets = _texts(cells, sheet.source), _texts(cells, sheet.target)
        if not sources and not targets:
            continue
        written = "".join(_texts(cells, status_column))
        status = status_named(written) if written else usual
        if status is None:
            cure = "Use preferred, allowed, forbidden or keep, or leave the cell empty"
            raise InputError(table.path, f"“{written}” is not a status", cure, place)
        if status == "keep" and not sources:
            sources, targets = targets, []
        note = " ".join(_texts(cells, notes))
        for source in sources or [""]:
            for target, its_status in _renderings(targets or [""], status, _texts(cells, bans)):
                yield Entry(source, target, its_status, note, f"{table.path}, {place}")


def _renderings(targets: list[str], status: Status, bans: list[str]) -> list[tuple[str, Status]]:
    """A column headed "forbidden" holds a tick for its row, or a term of its own."""
    if any(ban.lower() in _YES for ban in bans):
        status = "forbidden"
    banned = [ban for ban in bans if ban.lower() not in _YES | _NO]
    return [(target, status) for target in targets] + [(term, "forbidden") for term in banned]


def _status_column(sheet: _Sheet, rows: list[list[str]]) -> list[Column]:
    """A column that bans a term holds statuses whatever its heading, or the ban would be lost."""
    header = sheet.header
    named = {
        column.index for column in header.columns if column.role not in ("other", "note", "about")
    }
    telling = ("forbidden", "keep") if header.row else ("preferred", "allowed", "forbidden", "keep")
    unnamed = {
        index
        for cells in rows
        for index, cell in enumerate(cells)
        if cell and index not in named and status_named(cell) in telling
    }
    columns = header.having("status") + [Column(index, "status") for index in sorted(unnamed)]
    second = (sheet.source if sheet.turned else sheet.target)[0]
    # Of several, it is the one in the second language, or else the first after that column.
    columns.sort(
        key=lambda c: (
            not c.language or c.language != second.language,
            c.index < second.index,
            not c.heading,
        )
    )
    return columns[:1]


def _texts(cells: list[str], columns: list[Column]) -> list[str]:
    texts = (" ".join(cells[c.index].split()) for c in columns if c.index < len(cells))
    return [text for text in texts if not _NOTHING.fullmatch(text)]


def _still_true_in_reverse(entries: list[Entry]) -> list[Entry]:
    """A ban is on the bank's second language, so it says nothing about the way back.

    The exception is a ban that can only be on the first: its other side is empty, or is the
    side that has an allowed translation.
    """
    allowed = [entry for entry in entries if entry.status != "forbidden"]
    sources, targets = {entry.source for entry in allowed}, {entry.target for entry in allowed}
    return [
        entry
        for entry in entries
        if entry.status != "forbidden"
        or not entry.source
        or (entry.source in sources and entry.target and entry.target not in targets)
    ]


def _is_usable(entry: Entry) -> bool:
    has_source = entry.source or entry.status == "forbidden"
    return bool(has_source and (entry.target or entry.status == "keep"))
