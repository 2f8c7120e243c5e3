"""The review tables that Trados, memoQ and Phrase export to Word."""

import re
from functools import partial

from termqa_importers.headers import Header
from termqa_importers.headings import Column, Role, read_headings
from termqa_importers.jobs.word_scan import SAMPLE_ROWS, Scan
from termqa_importers.languages import same_direction
from termqa_importers.records import Languages
from termqa_importers.tables import Table

_GUID = "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_NUMBER = r"\d+(?: ?[a-z]{1,2})??"
# A tool's table is known by its first cells, as its headings vary with the tool's language.
_TOOLS: dict[str, tuple[Role, ...]] = {
    # memoQ, with and without its column for comments
    rf"(\d+)\s+{_GUID}": ("id", "source", "target", "status"),
    # Trados
    rf"({_NUMBER}){_GUID}": ("id", "status", "source", "target"),
    # Phrase, which has no status in words
    r"\w{8,}:\d+()": ("other", "other", "id", "source", "target", "other", "status"),
}


def tool_header(scan: Scan) -> Header | None:
    return next(filter(None, (_header(scan, *tool) for tool in _TOOLS.items())), None)


def _header(scan: Scan, first_cell: str, roles: tuple[Role, ...]) -> Header | None:
    """Its table has only the rows of segments, each with a plain id and with its status."""
    pattern = re.compile(first_cell)
    wide = [row for row in scan.rows if len(row[1]) > roles.index("target")]
    widths = {len(cells) for _, cells in wide if pattern.fullmatch(cells[0].strip())}
    rows = []
    for number, cells in wide:
        name = cells[0].strip()
        # A reviewer may have deleted the hidden part of an id.
        found = pattern.fullmatch(name) or re.fullmatch(f"({_NUMBER})", name)
        if found and len(cells) in widths:
            own = [found[1], *cells[1:], *[""] * len(roles)][: len(roles)]
            if roles[0] == "other":
                own[-1] = "locked" if number in scan.shaded else ""
            elif roles[-1] == "status" and len(cells) > len(roles):
                own[-1] = cells[-1]
            rows.append((number, own))
    columns = [Column(index, role, role) for index, role in enumerate(roles)]
    return Header(Table(scan.path, partial(iter, rows)), 0, columns) if rows else None


def named_languages(scan: Scan, header: Header, wanted: Languages) -> tuple[Languages, list[str]]:
    """A tool's source always comes first, so options that contradict the headings correct them."""
    source, target = (column.index for column in header.having("source", "target"))
    rows = (read_headings(cells, []) for _, cells in scan.rows[:SAMPLE_ROWS])
    headings = next((row for row in rows if len(row) > target and row[0].role == "id"), None)
    named = Languages(headings[source].language, headings[target].language) if headings else wanted
    if same_direction(named, wanted) or not same_direction(named.reversed, wanted):
        return named, []
    warning = f"{scan.path}: the options overrule its headings, {' and '.join(named.pair)}."
    return named.reversed, [warning]
