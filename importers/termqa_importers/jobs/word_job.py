"""Jobs in a Word table: a review table from Trados, memoQ or Phrase, or a plain one."""

import re
from collections import Counter
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa_importers.errors import InputError
from termqa_importers.headers import Header, find_header, first_rows
from termqa_importers.headings import Column, Role, read_headings
from termqa_importers.jobs.table_job import chosen_columns, table_document
from termqa_importers.jobs.word_cells import cells_of, text_in
from termqa_importers.jobs.word_edits import WordColumns, rewrite_word
from termqa_importers.languages import loose_tag, may_be_same
from termqa_importers.records import Document, Languages, Selection
from termqa_importers.tables import Row, Table
from termqa_importers.word_files import CURE, opened
from termqa_importers.word_text import value_of
from termqa_importers.xml_files import Element, stream

_GUID = "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_SAMPLE_ROWS = 50


class _Tool(Struct, frozen=True):
    """A tool's table is known by its first cells, as its headings vary with the tool's language."""

    first_cell: str
    roles: tuple[Role, ...]


_TOOLS = {
    "memoQ": _Tool(rf"(?P<id>\d+)\s+{_GUID}", ("id", "source", "target", "note", "status")),
    "Trados": _Tool(rf"(?P<id>\d+(?: ?[a-z]+)??){_GUID}", ("id", "status", "source", "target")),
    "Phrase": _Tool(r"\w{8,}:\d+", ("other", "other", "id", "source", "target", "other", "note")),
}


class _Scan(Struct):
    part: str
    rows: list[Row] = []
    # By column, the languages that Word checks its spelling in.
    spelling: dict[int, Counter[str]] = {}
    # The rows of Phrase's tables in which the target is shaded as the cells that are not to edit.
    shaded: set[int] = set()


def is_bilingual(path: Path) -> bool:
    """A job's folder also has the originals, whose tables have no headings of a job."""
    header = _header(path, _scan(path), Selection())
    return bool(header and header.has_headings)


def read_word_job(path: Path, selection: Selection) -> list[Document]:
    scan = _scan(path)
    if not (header := _header(path, scan, selection)):
        cure = "Export the job from the CAT tool as a bilingual review table"
        raise InputError(path, "the document has no table with a source and a translation", cure)
    is_from_tool = not header.row and header.has_headings
    source, target = chosen_columns(header, Selection() if is_from_tool else selection)
    columns = WordColumns(path, scan.part, source.index, target.index, is_from_tool)
    document = table_document(header, source, target, selection, partial(rewrite_word, columns))
    if is_from_tool:
        languages, warnings = _named_languages(path, scan, columns, selection.languages)
    else:
        languages, warnings = document.languages, _other_rows(path, scan.rows, len(header.columns))
    spelling = Languages(*(_usual(scan.spelling.get(c.index)) for c in (source, target)))
    if spelling.target and not may_be_same(spelling.source or "und", spelling.target):
        languages = languages.filled_from(selection.languages).filled_from(spelling)
    return [
        replace(
            document,
            name=str(path),
            languages=languages,
            languages_are_doubtful=selection.languages == Languages(),
            warnings=tuple(warnings),
        )
    ]


def _scan(path: Path) -> _Scan:
    with opened(path) as (archive, part), archive.open(part) as file:
        scan = _Scan(part)
        for number, row in enumerate(stream(path, file, ["tr"], CURE), 1):
            _add_row(scan, number, cells_of(row))
    return scan


def _header(path: Path, scan: _Scan, selection: Selection) -> Header | None:
    widths = Counter(len(cells) for _, cells in scan.rows if len(cells) > 1)
    if not widths:
        return None
    of_tool = next(filter(None, (_of_tool(path, scan, tool) for tool in _TOOLS.values())), None)
    return of_tool or _plain_header(path, scan.rows, widths.most_common(1)[0][0], selection)


def _add_row(scan: _Scan, number: int, cells: list[Element]) -> None:
    # The tools hide their own ids in the first cell.
    scan.rows.append((number, [text_in(cell, hidden_too=not n) for n, cell in enumerate(cells)]))
    if len(cells) == len(_TOOLS["Phrase"].roles):
        first, target = (value_of(cells[n].find("{*}tcPr/{*}shd"), "fill") for n in (0, 4))
        if first == target and first.upper() not in ("", "AUTO", "FFFFFF"):
            scan.shaded.add(number)
    for index, cell in enumerate(cells) if number <= _SAMPLE_ROWS else ():
        tags = (loose_tag(value_of(setting)) for setting in cell.iter("{*}lang"))
        scan.spelling.setdefault(index, Counter()).update(filter(None, tags))


def _usual(tags: Counter[str] | None) -> str:
    return tags.most_common(1)[0][0] if tags else ""


def _of_tool(path: Path, scan: _Scan, tool: _Tool) -> Header | None:
    """The tool's rows of segments, with an id and a status in the columns for them."""
    roles, rows = tool.roles, []
    roles += () if "status" in roles else ("status",)
    for number, cells in scan.rows:
        is_wide_enough = len(cells) > roles.index("target")
        if is_wide_enough and (found := re.fullmatch(tool.first_cell, cells[0].strip())):
            cells = [found.groupdict().get("id", ""), *cells[1:], *[""] * len(roles)][: len(roles)]
            cells[-1] = "locked" if number in scan.shaded else cells[-1]
            rows.append((number, cells))
    columns = [Column(index, role, role) for index, role in enumerate(roles)]
    return Header(Table(path, partial(iter, rows)), 0, columns) if rows else None


def _named_languages(
    path: Path, scan: _Scan, sides: WordColumns, wanted: Languages
) -> tuple[Languages, list[str]]:
    """A tool's source always comes first, so options that contradict the headings correct them."""
    rows = (read_headings(cells, []) for _, cells in scan.rows[:_SAMPLE_ROWS])
    headings = next((row for row in rows if len(row) > sides.target and row[0].role == "id"), None)
    if not headings:
        return Languages(), []
    named = Languages(headings[sides.source].language, headings[sides.target].language)
    if all(map(may_be_same, named.pair, wanted.pair)):
        return named, []
    swapped = named.reversed if all(map(may_be_same, named.reversed.pair, wanted.pair)) else wanted
    return swapped, [f"{path}: the options overrule its headings, {' and '.join(named.pair)}."]


def _plain_header(path: Path, rows: list[Row], width: int, selection: Selection) -> Header:
    """All the tables of the usual width are one, whether or not each repeats the header."""
    own = [row for row in rows if len(row[1]) == width]
    table = Table(path, partial(iter, own))
    header = find_header(table, first_rows(table) or own, selection.source or selection.target)
    columns = read_headings(own[0][1], [])
    # CafeTran heads both sides with the file's name.
    if not header.row and width > 2 and columns[0].role == "id":
        columns[1:3] = replace(columns[1], role="source"), replace(columns[2], role="target")
        header = Header(table, own[0][0], columns)
    headings = dict(own).get(header.row)
    own[:] = [row for row in own if row[0] == header.row or row[1] != headings]
    return header


def _other_rows(path: Path, rows: list[Row], width: int) -> list[str]:
    others = [n for n, cells in rows if len(cells) != width and sum(map(bool, cells)) > 1]
    return [f"{path}: {len(others)} rows with other columns were left out."] if others else []
