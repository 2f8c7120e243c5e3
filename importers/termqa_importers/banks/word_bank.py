"""Term banks in Word: its tables, and the lists among its paragraphs."""

import re
from functools import partial
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from termqa_importers.banks.contents import Contents
from termqa_importers.banks.headwords import is_field_of_a_term
from termqa_importers.banks.labels import status_in_title
from termqa_importers.banks.lines import Line, without_bullet
from termqa_importers.banks.records import Skipped
from termqa_importers.banks.style_settings import settings_among
from termqa_importers.banks.term_lists import list_contents, title_after
from termqa_importers.tables import Row, Table
from termqa_importers.word_files import (
    CURE,
    Run,
    Styles,
    children,
    is_on,
    opened,
    read_styles,
    runs_in,
    value_of,
)
from termqa_importers.xml_files import Element, name_of, stream

_MOST_COLUMNS = 63
_MOST_LABELS = 40
_NUMBERING = re.compile(r"[\d\W]*")
_BETWEEN_SIDES = re.compile(r"\s*(?:\t|[→:：=–—]|\s-+>?\s)\s*")
# What is left of a list of synonyms when one of them is struck out.
_LEFT_OVER = re.compile(r"\A\s*[;,/|]|[;,/|]\s*\Z|[;,/|]\s*(?=[;,/|])")


def read_word(path: Path) -> Contents:
    with opened(path) as (archive, name), archive.open(name) as file:
        document = _Document(path, read_styles(path, archive))
        for block in stream(path, file, ["p", "tbl"], CURE):
            document.add(block)
    contents = list_contents(path, document.lines, "paragraph", document.rows)
    # Each goes where its first line is, so that a header serves what comes after it.
    placed = [(next(table.rows())[0], table) for table in contents.tables] + document.tables
    tables = [table for _, table in sorted(placed, key=lambda pair: pair[0])]
    return replace(contents, tables=tables, skipped=contents.skipped + document.skipped)


class _Document:
    """Collects tables and lines. Paragraphs are numbered without the empty ones."""

    def __init__(self, path: Path, styles: Styles) -> None:
        self._path, self._styles = path, styles
        self.lines: list[Line] = []
        # Each with the number of the paragraph before it.
        self.tables: list[tuple[int, Table]] = []
        self.skipped: list[Skipped] = []
        self.rows = 0
        self._paragraphs = self._tables_met = 0
        self._title = ""
        self._unfinished: list[Run] = []

    def add(self, block: Element) -> None:
        if name_of(block) == "tbl":
            self._add_table(block)
        elif runs := self._paragraph(block):
            self._add_lines(runs, value_of(block.find("{*}pPr/{*}pStyle")) in self._styles.headings)
        for box in block.iter("{*}txbxContent") if name_of(block) == "p" else ():
            if next(box.iterancestors("{*}Fallback", "{*}del"), None) is None:
                for inner in children(box, "p", "tbl"):
                    self.add(inner)

    def _paragraph(self, paragraph: Element) -> list[Run]:
        """Read its runs, or keep them for the next if its end is a tracked deletion."""
        runs = [*self._unfinished, *runs_in(paragraph, self._styles)]
        has_settings = len(paragraph) and name_of(paragraph[0]) == "pPr"
        goes_on = has_settings and paragraph[0].find("{*}rPr/{*}del") is not None
        self._unfinished = runs if goes_on else []
        return [] if goes_on else runs

    def _add_lines(self, runs: list[Run], is_heading: bool) -> None:
        if not _text(runs, struck_too=True):
            return
        self._paragraphs += 1
        for line in _lines(runs):
            if _is_retired(line):
                self._skip_struck(f"paragraph {self._paragraphs}", line)
            elif _text(line):
                self.lines.append(_line(self._paragraphs, line, is_heading))
                self._title = title_after(self.lines[-1], self._title)

    def _skip_struck(self, place: str, runs: list[Run]) -> None:
        text = " ".join(_text(runs, struck_too=True).split())
        self.skipped.append(Skipped(f"{self._path}, {place}", text, "struck out"))

    def _add_table(self, table: Element) -> None:
        self._tables_met += 1
        name = f"table {self._tables_met}"
        rows: list[Row] = []
        bold: list[bool] = []
        is_headed = False

        def close() -> None:
            # A bold first row in lower case is a term that someone found important.
            is_bold = bold == [True, False] and not rows[0][1][0].islower()
            reader, headed = partial(iter, rows.copy()), is_headed or is_bold
            part = Table(self._path, reader, name, is_headed=headed, title=self._title)
            if _is_labelled(rows):
                for _, cells in rows:
                    self._add_lines(
                        [Run(": ".join(" ".join(c.split()) for c in cells if c))], False
                    )
            else:
                self.tables.append((self._paragraphs, part))
                self.rows += len(rows)
            rows.clear()
            bold[:] = [False, False]

        elements = [row for row in children(table, "tr") if row.find("{*}trPr/{*}del") is None]
        cells: dict[int, list[Run]] = {}
        for number, row in enumerate(elements, 1):
            cells = self._cells(row, cells)
            runs = [run for cell in cells.values() for run in cell]
            if len(cells) == 1:
                # One cell across the table is a heading, or a list that is laid out in a box.
                is_title = any(map(status_in_title, (_text(runs), self._title)))
                if is_title and rows:
                    close()
                    is_headed = False
                self._add_lines(runs, is_title and len(elements) > 1)
            elif _is_retired_row(list(cells.values())):
                self._skip_struck(f"{name}, row {number}", runs)
            elif cells:
                rows.append((number, [_text(cells.get(i, [])) for i in range(max(cells) + 1)]))
                is_headed = is_headed or (number == 1 and is_on(row.find("{*}trPr/{*}tblHeader")))
                if len(bold) < 2:
                    bold.append(all(run.is_bold for run in runs if run.text.strip()))
        close()

    def _cells(self, row: Element, above: dict[int, list[Run]]) -> dict[int, list[Run]]:
        """Read cells by their column. One that is merged down belongs to each of its rows."""
        cells: dict[int, list[Run]] = {}
        column = _count(row.find("{*}trPr/{*}gridBefore"), 0)
        for cell in children(row, "tc"):
            runs: list[Run] = []
            settings: dict[str, Element] = {}
            for block in children(cell, "p", "tbl", "tcPr"):
                if (name := name_of(block)) == "tcPr":
                    settings = {name_of(setting): setting for setting in block}
                elif name == "tbl":
                    self._add_table(block)
                elif paragraph := self._paragraph(block):
                    runs += [*paragraph, Run("\n")]
            if "vMerge" in settings and value_of(settings["vMerge"]) != "restart":
                runs = above.get(column, [])
            cells[column] = runs
            column += _count(settings.get("gridSpan"), 1)
        return cells


def _count(setting: Element | None, usual: int) -> int:
    value = value_of(setting)[:4]
    return min(int(value), _MOST_COLUMNS) if value.isdecimal() else usual


def _text(runs: list[Run], struck_too: bool = False) -> str:
    text = "".join([run.text for run in runs if struck_too or not run.is_struck])
    is_cut = not struck_too and any(run.is_struck for run in runs)
    return (_LEFT_OVER.sub("", text) if is_cut else text).strip()


def _is_struck(runs: list[Run]) -> bool:
    """Whether there are words, and all are struck out."""
    words = [run for run in runs if any(map(str.isalpha, run.text))]
    return bool(words) and all(run.is_struck for run in words)


def _is_retired_row(cells: list[list[Run]]) -> bool:
    """Whether a row's term is struck out, or the only translation is."""
    if not any(run.is_struck for cell in cells for run in cell):
        return False
    texts = [cell for cell in cells if not _NUMBERING.fullmatch(_text(cell, struck_too=True))]
    return any(map(_is_struck, texts[: 2 if len(texts) == 2 else 1]))


def _is_retired(line: list[Run]) -> bool:
    """Whether a line is struck out, or its term is, or all of its translation."""
    if not any(run.is_struck for run in line):
        return False
    # A struck word stands as one sign, so that the line can be cut as it was.
    text = "".join(re.sub(r"\w", "\0", run.text) if run.is_struck else run.text for run in line)
    sides = list(filter(None, _BETWEEN_SIDES.split(without_bullet(text))))[:2]
    return any("\0" in side and not re.search(r"\w", re.sub(r"\(.*", "", side)) for side in sides)


def _is_labelled(rows: list[Row]) -> bool:
    """Whether a table's first column has labels: those of settings, or of one entry's fields."""
    pairs = [cells for _, cells in rows if len(cells) > 1 and all(cells[:2])]
    if not pairs or len(rows) > _MOST_LABELS:
        return False
    if is_field_of_a_term(pairs[0][0]) and is_field_of_a_term(pairs[0][1]):
        return False
    sides = sum(is_field_of_a_term(cells[0]) and cells[0][0].isupper() for cells in pairs)
    is_record = sides > 1 and is_field_of_a_term(pairs[0][0]) and len(pairs[0]) == 2
    return (is_record and len(rows) < 12) or 2 * sum(settings_among(pairs)) > len(pairs)


def _lines(runs: list[Run]) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    for run in runs:
        first, *others = (replace(run, text=text) for text in run.text.split("\n"))
        lines[-1].append(first)
        lines += [[part] for part in others]
    return lines


def _line(number: int, runs: list[Run], is_heading: bool) -> Line:
    shown = [run for run in runs if not run.is_struck]
    text = "".join(run.text for run in shown) if shown == runs else _text(runs)
    words = [run for run in shown if any(map(str.isalnum, run.text))]
    is_bold = all(run.is_bold for run in words)
    cites = len({run.is_italic for run in words}) > 1
    return Line(number, text, _bold_edge(shown), is_heading, is_bold, _cited(shown) * cites)


def _cited(runs: list[Run]) -> str:
    """Put quotes around what is in italics, unless it has some."""
    parts = []
    for is_italic, group in groupby(runs, lambda run: run.is_italic):
        text = "".join(run.text for run in group)
        parts.append(re.sub(r"\w(?:.*\w)?", r"“\g<0>”", text) if is_italic else text)
    return without_bullet(re.sub(r"[“„«\"]\s?(“[^”]*”)\s?[”“»\"]", r"\1", "".join(parts))).strip()


def _bold_edge(line: list[Run]) -> int:
    offset, ends = 0, []
    for run in line:
        offset += len(run.text)
        if any(map(str.isalnum, run.text)):
            ends.append((run.is_bold, offset))
    stretches = [list(group)[-1][1] for _, group in groupby(ends, key=lambda end: end[0])]
    return stretches[0] if len(stretches) == 2 or (stretches[1:] and ends[0][0]) else 0
