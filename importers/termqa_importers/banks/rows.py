"""From one row of a bank's table to an entry, in the file's direction."""

import re

from msgspec import Struct
from msgspec.structs import replace

from termqa_importers.banks.field_names import CASE, clients_in, subjects_in
from termqa_importers.banks.labels import is_nothing, status_in_title
from termqa_importers.banks.records import BANS, Entry, Settled, Status, Term
from termqa_importers.banks.statuses import (
    is_tick,
    is_yes,
    status_in,
    status_named,
    strongest,
    unknown,
    words_of,
)
from termqa_importers.banks.synonyms import split_outside_brackets, split_synonyms
from termqa_importers.banks.term_columns import Layout, TermColumn
from termqa_importers.column_roles import Column
from termqa_importers.header_row import TEXTS
from termqa_importers.tables import Date

_BETWEEN_STATUSES = re.compile(r"[;|\n,/]")
_OTHER_SEPARATORS = tuple(map(re.compile, ("\n", ",", "/")))


class _Facts(Struct):
    """What some fields of a row say."""

    statuses: list[Status] = []
    # One for each of the synonyms in a cell.
    parallel: list[Status] = []
    banned: list[Term] = []
    notes: list[str] = []
    definition: str = ""
    grammar: str = ""
    doubt: str = ""
    is_case_sensitive: bool = False
    subjects: list[str] = []
    clients: list[str] = []


class RowReader:
    def __init__(self, layout: Layout, rows: list[list[str]]) -> None:
        self._layout = layout
        self._has_headings = layout.header.has_headings
        # A sheet that is called "Forbidden" needs no status column, but may have one of cures.
        usual = status_in_title(layout.header.table.title)
        self._usual = usual if usual and not layout.header.having("forbidden") else "preferred"
        self._has_wildcards = any(_is_memoq(column) for column in layout.header.columns)
        # In Lokalise, a forbidden term with no translation must not stand in a translation itself.
        headings = {column.heading.lower() for column in layout.header.columns}
        self._bans_copies = {"term", "translatable", "forbidden"} <= headings and not layout.turned
        self._width = layout.header.columns[-1].index + 1
        self._lists_follow_first = self._parallel_side(rows) is layout.first

    def _parallel_side(self, rows: list[list[str]]) -> list[TermColumn]:
        """The side whose synonyms the lists of statuses go with, as in "Approved|Rejected"."""
        sides = [side for side in (self._layout.second, self._layout.first) if side]
        statuses = [column for column in self._layout.fields if column.role == "status"]
        lists = [
            (cells, count)
            for column in statuses
            for cells in rows
            if (count := len(_listed_statuses(_text(cells, column)))) > 1
        ]
        return max(
            sides,
            key=lambda side: sum(
                len(_synonyms(_text(cells, side[0].column), count)) == count
                for cells, count in lists
            ),
        )

    def entry(self, location: str, cells: list[str]) -> Entry:
        layout = self._layout
        # A glossary with tabs may have a remark after any row.
        extra = [Column(index, "note") for index in range(self._width, len(cells))]
        row = self._facts(cells, layout.fields + extra)
        first = self._terms(cells, layout.first, row)
        second = self._terms(cells, layout.second, row)
        status = strongest(row.statuses) or self._usual
        if status == "keep" and not (first or second):
            # A name is the same in every language.
            names = (_text(cells, column) for column in layout.header.having(*TEXTS))
            first = [Term(name, is_case_sensitive=row.is_case_sensitive) for name in names if name][
                :1
            ]
        if status == "forbidden" and self._bans_copies and not second:
            second = first
        if self._lists_follow_first or not (second or row.banned):
            first = _with_statuses(first, status, row.parallel)
        else:
            second = _with_statuses(second, status, row.parallel)
        dates = [term.text for term in first + second if isinstance(term.text, Date)]
        return Entry(
            location,
            tuple(first),
            (*second, *row.banned),
            "; ".join(row.notes),
            row.definition,
            row.grammar,
            row.doubt,
            settled=_dated(dates[0]) if dates else None,
            subjects=subjects_in(row.subjects) if row.subjects else (),
            clients=clients_in(row.clients) if row.clients else (),
        )

    def _terms(self, cells: list[str], side: list[TermColumn], row: _Facts) -> list[Term]:
        terms = []
        for place in side:
            text = _text(cells, place.column) or (_text(cells, place.plain) if place.plain else "")
            has_wildcards = self._has_wildcards and ("*" in text or "|" in text)
            status: Status = "allowed" if place.column.role == "synonym" else "preferred"
            if not place.fields:
                terms += (
                    [Term(text, status, "", False, row.is_case_sensitive, has_wildcards)]
                    if text
                    else []
                )
                continue
            facts = self._facts(cells, place.fields)
            note, is_cased = (
                "; ".join(facts.notes),
                row.is_case_sensitive or facts.is_case_sensitive,
            )
            main = [Term(text, status, note, False, is_cased, has_wildcards)] if text else []
            terms += _with_statuses(main, strongest(facts.statuses) or status, facts.parallel)
            terms += facts.banned
            row.definition = row.definition or facts.definition
            row.grammar = row.grammar or facts.grammar
            row.doubt = row.doubt or facts.doubt
            row.subjects += facts.subjects
            row.clients += facts.clients
            if "keep" in facts.statuses and not text:
                row.statuses.append("keep")
        return terms

    def _facts(self, cells: list[str], fields: list[Column]) -> _Facts:
        facts = _Facts()
        for column in fields:
            if not (text := _text(cells, column)):
                continue
            role = column.role
            if _is_memoq(column):
                if "nonterm" in text.lower():
                    facts.statuses.append("forbidden")
                facts.is_case_sensitive = "casesens" in text.lower()
            elif role == "status" or (role == "forbidden" and is_tick(text)):
                _add_status(column.heading, text, facts)
            elif role == "forbidden":
                facts.banned.append(Term(text, "forbidden"))
            elif role == "grammar":
                facts.grammar = text
            elif role == "case":
                facts.is_case_sensitive = is_yes(text) or bool(re.fullmatch(CASE, words_of(text)))
            elif role in ("subject", "client") and status_named(text) not in (*BANS, "keep"):
                (facts.subjects if role == "subject" else facts.clients).append(text)
            elif role not in ("note", "about", "other", "subject", "client"):
                continue
            elif (
                len(text) < 80
                and len(values := _listed_statuses(text)) > 1
                and all(map(status_named, values))
            ):
                _add_status(column.heading, text, facts)
            elif status := self._stray_status(text):
                facts.statuses.append(status)
            elif role == "about":
                facts.definition = facts.definition or text
            elif role == "note" or not column.heading:
                facts.notes.append(text)
        return facts

    def _stray_status(self, text: str) -> Status | None:
        """Find a ban in a column of any heading, where it would be lost."""
        status = status_named(text)
        return status if status in (*BANS, "keep") or not self._has_headings else None


def joined(entries: list[Entry]) -> Entry:
    """Make one entry of the rows of a concept."""
    if len(entries) == 1:
        return entries[0]
    return replace(
        entries[0],
        source=tuple(term for entry in entries for term in entry.source),
        target=tuple(term for entry in entries for term in entry.target),
        note="; ".join(dict.fromkeys(entry.note for entry in entries if entry.note)),
        definition=next((entry.definition for entry in entries if entry.definition), ""),
        part_of_speech=next((e.part_of_speech for e in entries if e.part_of_speech), ""),
        doubt=next((entry.doubt for entry in entries if entry.doubt), ""),
        subjects=tuple(dict.fromkeys(name for entry in entries for name in entry.subjects)),
        clients=tuple(dict.fromkeys(name for entry in entries for name in entry.clients)),
    )


def _is_memoq(column: Column) -> bool:
    return column.heading == "Term_Info"


def _listed_statuses(text: str) -> list[str]:
    """Split a list of statuses at ; and |, or at other marks between known ones."""
    values = [value.strip() for value in _BETWEEN_STATUSES.split(text)]
    return values if all(map(status_named, values)) else split_synonyms(text.strip(" ;"))


def _synonyms(text: str, count: int) -> list[str]:
    """Split a cell into `count` synonyms, if any mark gives that many."""
    lists = (split_outside_brackets(separator, text) for separator in _OTHER_SEPARATORS)
    usual = split_synonyms(text)
    fitting = (parts for parts in lists if len(parts) == count)
    return usual if len(usual) > 1 else next(fitting, usual)


def _add_status(heading: str, text: str, facts: _Facts) -> None:
    values = _listed_statuses(text)
    statuses: list[Status] = []
    for value in values if any(values) else ():
        status = status_in(heading, value) if value else "preferred"
        statuses.append(status or "allowed")
        if not status:
            facts.doubt = unknown(value)
            # Such as "avoid in titles".
            if " " in value:
                facts.notes.append(value)
    if len(statuses) > 1:
        facts.parallel = statuses
    else:
        facts.statuses += statuses


def _with_statuses(terms: list[Term], status: Status, parallel: list[Status]) -> list[Term]:
    if parallel and terms:
        synonyms = [
            replace(term, text=text)
            for term in terms
            for text in _synonyms(term.text, len(parallel))
        ]
        if len(synonyms) == 1:
            return _with_statuses(synonyms, strongest([status, *parallel]) or status, [])
        statuses: list[Status] = [*parallel, *["allowed"] * len(synonyms)]  # type: ignore[list-item]
        terms = [replace(term, status=each) for term, each in zip(synonyms, statuses, strict=False)]
    if status == "preferred":
        return terms
    return [replace(term, status=strongest([term.status, status])) for term in terms]


def _text(cells: list[str], column: Column) -> str:
    cell = cells[column.index] if column.index < len(cells) else ""
    text = cell if isinstance(cell, Date) else cell.strip()
    return "" if is_nothing(text) else text


def _dated(date: str) -> Settled:
    reason = f"the cell holds the date {date}; if that was a term, type it again as text"
    return Settled("informational", reason, "off")
