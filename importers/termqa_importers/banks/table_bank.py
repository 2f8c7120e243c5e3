"""Term banks kept as tables: in CSV, Excel or Word."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from termqa_importers.banks import export_rows
from termqa_importers.banks.bank_headers import bank_headers
from termqa_importers.banks.main_column import with_main_column
from termqa_importers.banks.records import BANS, Bank, Entry, Skipped, Struck, Term
from termqa_importers.banks.row_languages import (
    Part,
    concepts_of_rows,
    has_lone_terms,
    parts_by_languages,
    refuse_unclear_languages,
)
from termqa_importers.banks.rows import RowReader, joined
from termqa_importers.banks.term_columns import Layout, layout_of, side_by_side
from termqa_importers.header_row import TEXTS, Header, worth_reading
from termqa_importers.records import Languages
from termqa_importers.tables import Row, Table
from termqa_importers.title_rows import text_rows_above, warnings_about


def read_table_bank(tables: list[Table], wanted: Languages, unnamed: Languages) -> Bank:
    found, covers = bank_headers(tables, wanted)
    found = [with_main_column(header, wanted, unnamed) for header in found]
    headers, left_out = worth_reading(found, wanted)
    _refuse_other_languages(found, headers, wanted)
    left_out += [(table, "is about the bank") for table in covers]
    skipped = [
        _skipped(table, row, f"{table.name or 'a list'} {reason}")
        for table, reason in left_out
        for row in _filled_rows(table)
    ]
    entries: list[Entry] = []
    languages = Languages()
    for header in headers:
        rows = list(_rows_of_entries(header, skipped))
        if has_lone_terms(header):
            concepts, read, others = concepts_of_rows(header, rows, wanted.filled_from(languages))
            skipped += [_skipped(header.table, row, "in no known language") for row in others]
            languages = languages.filled_from(read)
            entries += concepts
            continue
        refuse_unclear_languages(header, rows, wanted)
        for part, its_rows in _parts(header, rows, wanted.filled_from(languages), skipped):
            layout = layout_of(part, wanted.filled_from(languages), unnamed)
            languages = languages.filled_from(layout.languages)
            entries += _entries(layout, its_rows)
    if entries and all(entry.settled for entry in entries):
        entries.sort(key=lambda entry: entry.settled.order if entry.settled else 0)
    warnings = warnings_about(headers, [(t, why) for t, why in left_out if t not in covers])
    return Bank(entries, languages, skipped, warnings)


def _refuse_other_languages(found: list[Header], kept: list[Header], wanted: Languages) -> None:
    """Reject a bank in other languages, even if some of its parts name none."""
    if not any(header.languages[1:] for header in kept):
        for header in found:
            if header.languages[1:] and not header.table.hidden:
                # This raises the error that says which languages the bank has.
                header.sides(wanted)


def _filled_rows(table: Table) -> Iterator[Row]:
    return (row for row in table.rows() if "".join(row[1]).strip())


def _skipped(table: Table, row: Row, reason: str) -> Skipped:
    text = " | ".join(" ".join(cell.split()) for cell in row[1] if cell.strip())
    return Skipped(table.location(row[0]), text, reason)


def _parts(
    header: Header, rows: list[Row], wanted: Languages, skipped: list[Skipped]
) -> list[Part]:
    """Part a table into the lists that it holds. Rows in other languages go to `skipped`."""
    if header.having("language") and len(header.languages) < 2:
        parts, others = parts_by_languages(header, rows, wanted)
        skipped += [_skipped(header.table, row, "in other languages") for row in others]
        return parts
    blocks = side_by_side(header)
    return [(block, _rows_in(block, rows) if blocks[1:] else rows) for block in blocks]


def _rows_in(block: Header, rows: list[Row]) -> list[Row]:
    start, end = (column.index for column in block.having(*TEXTS))
    return [row for row in rows if "".join(row[1][start : end + 1]).strip()]


def _rows_of_entries(header: Header, skipped: list[Skipped]) -> Iterator[Row]:
    table = header.table
    texts = [column.index for column in header.having(*TEXTS, "forbidden", "settled")]
    headings = [column.heading for column in header.columns]
    above = text_rows_above(header) - {header.row}
    for row in _filled_rows(table):
        number, cells = row
        filled = [cell.strip() for cell in cells if cell.strip()]
        if number <= header.row and number not in above:
            reason = "the header" if number == header.row and header.has_headings else "a title"
        elif len(filled) == 1 and _is_comment(filled[0], cells, table):
            reason = "a comment"
        elif len(filled) == 1 and len(filled[0].strip("-–— ")) == 1 and filled[0].isupper():
            reason = "a heading"
        elif filled[0] in headings and [cell.strip() for cell in cells] == headings:
            reason = "the header again"
        elif not any(cells[index].strip() for index in texts if index < len(cells)):
            reason = "no term in any language"
        elif (has_struck := Struck in map(type, cells)) and _is_struck_out(cells, texts):
            reason = "struck out"
        else:
            # No term holds a tab, so there an extra cell is a remark.
            if table.separator != "\t":
                table.refuse_overflow(row, header.columns[-1].index + 1)
            yield (
                (number, [c if type(c) is not Struck else "" for c in cells]) if has_struck else row
            )
            continue
        skipped.append(_skipped(table, row, reason))


def _is_struck_out(cells: list[str], texts: list[int]) -> bool:
    """Whether a row's first term is struck, or so many others that no pair is left."""
    struck = [isinstance(cells[i], Struck) for i in texts if i < len(cells) and cells[i].strip()]
    return struck[0] or (any(struck) and struck.count(False) < 2)


def _is_comment(text: str, cells: list[str], table: Table) -> bool:
    """Tell a comment from a hashtag, which is a term if its line has a tab."""
    return text[0] == "#" and bool(table.separator) and (len(cells) == 1 or text[1:2] == " ")


def _entries(layout: Layout, rows: list[Row]) -> list[Entry]:
    header, table = layout.header, layout.header.table
    if header.having("settled") and layout.first and layout.second:
        entries = [_exported(layout, row) for row in rows]
    else:
        reader = RowReader(layout, [cells for _, cells in rows])
        entries = [reader.entry(table.location(number), cells) for number, cells in rows]
        for column in header.having("concept")[:1]:
            entries = _as_concepts(entries, [c[column.index : column.index + 1] for _, c in rows])
    entries = list(_with_bans_placed(entries, layout.turned))
    if table.name.startswith("table ") and not (header.row and header.has_headings):
        entries = [replace(entry, block=table.name) for entry in entries]
    return [entry.reversed for entry in entries] if layout.turned else entries


def _exported(layout: Layout, row: Row) -> Entry:
    header, (number, cells) = layout.header, row
    cells = [*cells, *[""] * len(header.columns)]
    cells = list(map(export_rows.unguarded, cells)) if header.table.separator else cells
    fields = {column.heading.lower(): cells[column.index].strip() for column in header.columns}
    source, target = (cells[side[0].column.index] for side in (layout.first, layout.second))
    return export_rows.from_row(header.table.location(number), source, target, fields)


def _as_concepts(entries: list[Entry], ids: list[list[str]]) -> list[Entry]:
    """Join the rows with one concept id, as Phrase gives each synonym a row."""
    groups: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry, cell in zip(entries, ids, strict=True):
        groups["".join(cell).strip() or entry.location].append(entry)
    return list(map(joined, groups.values()))


def _with_bans_placed(entries: list[Entry], turned: bool) -> Iterator[Entry]:
    """Put each row's ban on the side that it is meant for.

    That is the second language if the first has an allowed translation. Otherwise a forbidden pair
    bans the job's target. An outdated term is the first only if the second is allowed elsewhere.
    """
    movable = ("deprecated", "forbidden") if turned else ("deprecated",)
    if not any(term.status in movable for entry in entries for term in entry.target):
        yield from entries
        return
    allowed = [entry for entry in entries if not _is_all_banned(entry.target)]
    firsts = {term.text for entry in allowed for term in entry.source}
    seconds = {term.text for entry in allowed for term in entry.target if term.status not in BANS}
    for entry in entries:
        if (
            _is_all_banned(entry.target)
            and entry.target[0].status in movable
            and not entry.settled
            and entry.source
            and (entry.target[0].status == "forbidden" or entry.target[0].text in seconds)
            and entry.source[0].text not in firsts
        ):
            yield replace(
                entry,
                source=tuple(replace(term, status=entry.target[0].status) for term in entry.source),
                target=tuple(replace(term, status="preferred") for term in entry.target),
            )
        else:
            yield entry


def _is_all_banned(terms: tuple[Term, ...]) -> bool:
    return bool(terms) and all(term.status in BANS for term in terms)
