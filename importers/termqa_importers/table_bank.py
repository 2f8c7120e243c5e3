"""Term banks kept as a table: CSV, TSV or Excel."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from termqa_importers.errors import InputError
from termqa_importers.headers import Column, Header, first_rows, with_headers
from termqa_importers.languages import base_language
from termqa_importers.records import Bank, Entry, Languages, Status
from termqa_importers.tables import TABLES, Row, Table, read_tables

_STATUS_WORDS: dict[Status, str] = {
    "preferred": "preferred approved validated standard recommended new draft proposed "
    "préféré privilégié recommandé approuvé validé bevorzugt freigegeben preferido aprobado",
    "allowed": "allowed admitted accepted permitted alternative synonym admis autorisé accepté "
    "erlaubt zulässig admitido permitido",
    "forbidden": "forbidden banned prohibited deprecated obsolete rejected superseded avoid "
    "donotuse dontuse notrecommended interdit proscrit déconseillé àéviter verboten prohibido",
    "keep": "keep dnt donottranslate donttranslate untranslatable nepastraduire nichtübersetzen "
    "notraducir",
}
_STATUSES = {word: status for status, words in _STATUS_WORDS.items() for word in words.split()}


class _Sides(Struct, frozen=True):
    """The columns of each side. Several columns in one language hold synonyms."""

    source: list[Column]
    target: list[Column]
    languages: Languages
    turned: bool = False


def read_bank(path: Path, wanted: Languages, unnamed: Languages) -> Bank:
    """Read a bank in the wanted direction. `unnamed` is for one that names no languages."""
    if path.suffix.lower() not in TABLES:
        raise InputError(
            path, "termqa cannot read this kind of term bank", "Save it as CSV, TSV or .xlsx"
        )
    tables, warnings = with_headers(read_tables(path))
    entries: list[Entry] = []
    languages, turned = Languages(), False
    for table, header in tables:
        header = header or _assumed_header(table)
        sides = _sides(header, wanted.filled_from(languages), unnamed, path)
        languages = languages.filled_from(sides.languages)
        turned = turned or sides.turned
        read = list(_entries(table, header, sides))
        entries += _still_true_in_reverse(read) if sides.turned else read
    usable = [entry for entry in entries if _is_usable(entry)]
    if not usable:
        raise InputError(
            path,
            "the term bank has no usable term",
            "Give each row a source term and its translation, in two columns",
        )
    if unusable := [entry.location for entry in entries if not _is_usable(entry)]:
        more = f" (and {len(unusable) - 1} more)" if len(unusable) > 1 else ""
        warnings.append(f"{unusable[0]}{more}: not checked, as one side has no term.")
    return Bank(tuple(usable), languages, turned, tuple(warnings))


def _assumed_header(table: Table) -> Header:
    """Source and target, then a status if the third column holds some, then notes."""
    rows = [cells for _, cells in first_rows(table)]
    used = sorted({index for cells in rows for index, cell in enumerate(cells) if cell.strip()})
    roles = ["source", "target"]
    if len(used) > 2:
        third = (cell for _, cells in table.rows() for cell in cells[used[2] : used[2] + 1])
        roles += ["status"] if any(_status_word(cell) in _STATUSES for cell in third) else []
    used = used if len(used) > 1 else [0, 1]
    roles += ["note"] * (len(used) - len(roles))
    return Header(0, tuple(Column(i, role=role) for i, role in zip(used, roles, strict=True)))


def _sides(header: Header, wanted: Languages, unnamed: Languages, path: Path) -> _Sides:
    source, target = header.having("source"), header.having("target")
    if len(header.languages) > 1:
        return _sides_by_language(header, wanted, path)
    others = [column for column in header.having("") if column.language]
    source, target = source or others, target or others
    if not source or not target or source == target:
        raise InputError(
            path,
            f"no source and target among the columns ({header.listing})",
            "Head two of them with their languages, or with source and target",
            f"row {header.row}",
        )
    named = Languages(source[0].language, target[0].language).filled_from(unnamed)
    own = base_language(named.source), base_language(named.target)
    asked = base_language(wanted.source), base_language(wanted.target)
    if all(a == b for a, b in zip(own, asked, strict=True) if a and b):
        return _Sides(source, target, named)
    if all(a == b for a, b in zip(own[::-1], asked, strict=True) if a and b):
        return _Sides(target, source, Languages(named.target, named.source), turned=True)
    raise InputError(
        path,
        f"the bank is {named.source or '?'} to {named.target or '?'}, "
        f"but the job is {wanted.source or '?'} to {wanted.target or '?'}",
        "Use a bank in the job's languages, or correct --bank-langs",
    )


def _sides_by_language(header: Header, wanted: Languages, path: Path) -> _Sides:
    languages = header.direction(wanted, path)
    source, target = header.in_language(languages.source), header.in_language(languages.target)
    turned = target[0].role == "source" or (
        source[0].role != "source" and source[0].index > target[0].index
    )
    return _Sides(source, target, languages, turned)


def _entries(table: Table, header: Header, sides: _Sides) -> Iterator[Entry]:
    statuses, notes = header.having("status")[:1], header.having("note") or header.having("about")
    width = header.columns[-1].index + 1
    for row in table.rows():
        if row[0] <= header.row:
            continue
        # A glossary with tabs may have a remark after any row, and no term holds a tab.
        if table.separator != "\t":
            table.refuse_overflow(row, width)
        sources, targets = _texts(row, sides.source), _texts(row, sides.target)
        if not sources and not targets:
            continue
        place = table.place(row[0])
        status = _status("".join(_texts(row, statuses)), table.path, place)
        if status == "keep" and not sources:
            sources, targets = targets, []
        note = " ".join(_texts(row, notes))
        for source in sources or [""]:
            for target in targets or [""]:
                yield Entry(source, target, status, note, f"{table.path}, {place}")


def _texts(row: Row, columns: list[Column]) -> list[str]:
    cells = row[1]
    texts = (" ".join(cells[c.index].split()) for c in columns if c.index < len(cells))
    return [text for text in texts if text]


def _status_word(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).lower())


def _status(text: str, path: Path, place: str) -> Status:
    word = _status_word(text) or "preferred"
    if word not in _STATUSES:
        raise InputError(
            path,
            f"“{text}” is not a status",
            "Use preferred, allowed, forbidden or keep, or leave the cell empty",
            place,
        )
    return _STATUSES[word]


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
