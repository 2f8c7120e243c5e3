"""A report's content as one web page, which asks for nothing from anywhere else."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import groupby

from termqa.reporting.cells import (
    CUT,
    MARK_COLOURS,
    VERDICT_COLOURS,
    is_right_to_left,
    runs,
    with_symbols,
)
from termqa.reporting.compiling import Compiled
from termqa.reporting.findings_table import GROUP
from termqa.reporting.summary import TITLE
from termqa.reporting.tables import Table, Text, Value
from termqa.reporting.term_statistics import Chart
from termqa_importers.workbooks import OWN_PAGE

# The columns to choose a value in, and those that a workbook needs more than a reader does.
_FILTERS = ("File", "Language", "Check", "Severity", "Verdict", "Problem")
_SPARED = ("Kind",)
# These go under the cell of another column, so that a row fits a screen.
_UNDER = {
    "Segment": "File",
    "Language": "File",
    "Expected": "Term",
    "Used instead": "Term",
    "Check": "Severity",
    "Bank note": "Reason",
    "Confirmed as": "Reason",
    "Guess": "Fix",
    "Repair's guess": "Suggested repair",
}
_UNLABELLED = ("Language", "Check", "Guess", "Repair's guess")
# What parts users' words from termqa's own, and from one another, in a cell.
_BETWEEN = re.compile(r"([“”\n]| \| | ×\d+|: )")
# A browser lays out so many rows at once. The script shows the others on request.
_FIRST_ROWS = 200
_LONG, _MOST_TIMES = 1_000, 20


def as_page(content: Compiled) -> bytes:
    style, script = (
        files(__package__).joinpath(f"web_page.{end}").read_text("utf-8") for end in ("css", "js")
    )
    style += "".join(f"mark.{name}{{color:{ink}}}" for name, ink in MARK_COLOURS.items())
    style += ".verdict{{color:{};background:{}}}".format(
        *VERDICT_COLOURS[content.first_page.verdict]
    )
    # Should a text ever get past escaping, it could still neither run nor fetch anything.
    policy = f"default-src 'none'; img-src data:; style-src '{_hash(style)}'; "
    policy += f"script-src '{_hash(script)}'"
    head = (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">{OWN_PAGE}\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,"><title>{TITLE}</title>\n'
        f"<style>{style}</style></head><body>\n"
    )
    pieces = [head, *_body(content), f"<script>{script}</script></body></html>\n"]
    _cell.cache_clear()
    return "".join(pieces).encode()


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"


def _body(content: Compiled) -> Iterator[str]:
    page, tables = content.first_page, list(content.tables.values())
    yield f'<header><h1>{TITLE}</h1><nav><a href="#summary">Summary</a>'
    for table in tables:
        yield f'<a href="#{_anchor(table)}">{table.name} <small>{len(table.rows):,}</small></a>'
    yield '<a href="#statistics">Statistics</a>' if content.statistics else ""
    yield '</nav></header><main>\n<section id="summary">'
    yield f'<p class="verdict"><strong>{page.verdict.capitalize()}</strong> {page.reasons}</p>'
    yield from ('<div class="cards">', *map(_card, page.sections), "</div>")
    yield from ('<div class="cards">', *map(_chart, content.charts), "</div></section>\n")
    for table in tables:
        yield f'<section id="{_anchor(table)}"><h2>{table.name}</h2>'
        yield from _listing(table) if table.rows else [f"<p>{table.empty}</p>"]
        yield "</section>\n"
    if content.statistics:
        yield '<section id="statistics"><h2>Statistics</h2><div class="cards">'
        yield from (*map(_card, content.statistics), "</div></section>")
    yield "</main>\n"


def _anchor(table: Table) -> str:
    return table.name.lower().replace(" ", "-")


def _card(table: Table) -> str:
    head = "".join(f"<th>{_plain(heading)}</th>" for heading in table.headings)
    rows = "".join(f"<tr>{''.join(f'<td>{_cell(v)}</td>' for v in row)}</tr>" for row in table.rows)
    return f'<table class="card"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'


def _chart(chart: Chart) -> str:
    table = chart.table
    numbers = [v for row in table.rows for v in row[1:] if isinstance(v, int | float)]
    top, names = 100 if chart.is_percent else max(numbers), table.headings[1:]
    rows = "".join(
        f"<tr><td>{_plain(f'{label} ({name})' if names[1:] else str(label))}</td>"
        f'<td><progress max="{top}" value="{value}"></progress></td><td>{_cell(value)}</td></tr>'
        for label, *values in table.rows
        for name, value in zip(names, values, strict=True)
        if value is not None
    )
    head = f'<thead><tr><th colspan="3">{table.name}</th></tr></thead>'
    return f'<table class="card chart">{head}<tbody>{rows}</tbody></table>'


def _listing(table: Table) -> Iterator[str]:
    entries = [column.heading for column in table.columns if column.is_entry]
    table = table.without([*entries, *_SPARED, *table.unused(list(_UNDER))])
    headings, is_grouped = table.headings, GROUP in table.headings
    # Each column of the page shows one of the table, with any others under it.
    stacks: dict[str, list[int]] = {}
    for index, heading in enumerate(headings):
        above = _UNDER.get(heading, "") if "Source" in headings else ""
        if heading != GROUP:
            stacks.setdefault(above if above in headings else heading, []).append(index)
    filters = [headings.index(heading) for heading in _FILTERS if heading in headings]
    choices = {n: sorted({_choice(headings[n], row[n]) for row in table.rows}) for n in filters}
    choices = {n: values for n, values in choices.items() if len(values) > 1}
    yield from _controls(headings, choices)
    head = "".join(
        f'<th class="{_breadth(table, stack[0])}">{_plain(heading)}</th>'
        for heading, stack in stacks.items()
    )
    yield f'<table class="listing"><thead><tr>{head}</tr></thead>'
    numbers = {
        n: {value: str(place) for place, value in enumerate(values)}
        for n, values in choices.items()
    }
    labels = ["" if heading in _UNLABELLED else f"{heading}: " for heading in headings]
    place, times = 0, Counter[str]()
    for _, group in groupby(table.rows, lambda row: row[0] if is_grouped else None):
        yield "<tbody>"
        for cells in group:
            row = [_cut_if_repeated(cell, times) for cell in cells]
            chosen = " ".join(
                [places[_choice(headings[n], row[n])] for n, places in numbers.items()]
            )
            yield f'<tr data-choices="{chosen}"{" class=later" if place >= _FIRST_ROWS else ""}>'
            for first, *others in stacks.values():
                under = [f"<small>{labels[n]}{_cell(row[n])}</small>" for n in others if row[n]]
                yield f"<td>{_cell(row[first])}{''.join(under)}</td>"
            yield "</tr>\n"
            place += 1
        yield "</tbody>"
    yield '</table><button type="button" hidden>Show more</button>'


def _cut_if_repeated(cell: Value, times: Counter[str]) -> Value:
    """Shorten a long text that many rows have had, or the page would grow with its square."""
    if not isinstance(cell, Text) or len(cell.text) <= _LONG:
        return cell
    times[cell.text] += 1
    is_spent = times[cell.text] > _MOST_TIMES
    return Text(cell.text[:_LONG] + CUT, cell.language) if is_spent else cell


def _choice(heading: str, value: Value) -> str:
    """An error that is queried or locked is still among the errors."""
    return str(value).partition(",")[0] if heading == "Severity" else str(value)


def _controls(headings: Sequence[str], choices: dict[int, list[str]]) -> Iterator[str]:
    yield '<div class="filters" hidden><label>Search <input type="search" dir="auto"></label>'
    for index, values in choices.items():
        options = "".join(f'<option value="{n}">{_plain(v)}</option>' for n, v in enumerate(values))
        yield f'<label>{headings[index]} <select><option value="">All</option>'
        yield f"{options}</select></label>"
    yield "<output></output></div>"


def _breadth(table: Table, column: int) -> str:
    if any(isinstance(row[column], int | float) for row in table.rows[:_FIRST_ROWS]):
        return "numbers"
    width = table.columns[column].width
    return "wide" if width >= 36 else "middling" if width >= 16 else "narrow"


@lru_cache(10_000, typed=True)
def _cell(value: Value) -> str:
    if isinstance(value, int | float):
        return f'<span class="number">{value:,}</span>'
    if not isinstance(value, Text):
        return _isolated(value or "")
    pieces = (
        f'<mark class="{value.mark}">{_plain(words)}</mark>' if is_marked else _plain(words)
        for words, is_marked in runs(value.text, value.spans)
    )
    direction = "rtl" if is_right_to_left(value.text, value.language) else "ltr"
    return f'<div lang="{escape(value.language)}" dir="{direction}">{"".join(pieces)}</div>'


def _isolated(text: str) -> str:
    """Keep words that run from right to left from drawing the numbers and marks beside them in."""
    if text.isascii():
        return _plain(text)
    return "".join(
        f'<bdi dir="rtl">{_plain(piece)}</bdi>' if is_right_to_left(piece) else _plain(piece)
        for piece in _BETWEEN.split(text)
    )


def _plain(text: str) -> str:
    return escape(with_symbols(text))
