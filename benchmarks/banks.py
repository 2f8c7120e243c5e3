"""Times `termqa terms` on large banks, beside the plain reading of each file by its usual library.

Usage: banks.py [ENTRIES ...]

Needs the dev extra. Linux only. Terms are drawn from the dictionaries. One entry in five has
brackets, a slash, synonyms or a note.
"""

import random
import statistics
import sys
import tempfile
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

import docx
import xlsxwriter
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from measuring import measure

RUNS = 3
MOST_FOR_WORD = 50_000

Rows = list[tuple[str, str, str]]

_TERM = '<langSet xml:lang="{}"><tig><term>{}</term>{}</tig></langSet>'
_STATUS = '<termNote type="administrativeStatus">preferredTerm-admn-sts</termNote>'
_PEERS = {
    "xlsx": "import openpyxl; list(openpyxl.load_workbook(f, read_only=True).active.values)",
    "tbx": "from lxml import etree; [t.text for t in etree.parse(f).iter('term')]",
    "docx": "import docx; [[c.text for c in r.cells] for r in docx.Document(f).tables[0].rows]",
}


def entries(count: int) -> Rows:
    chance = random.Random(0)
    english, french = (
        sorted(filter(str.isalpha, set(DefaultDictionaryFactory().get_dictionary(code).values())))
        for code in ("en", "fr")
    )
    plain = [("{0}", "{0}", ""), ("{0} {1}", "{0} de {1}", "")]
    shapes = 8 * plain + [
        ("{0} ({1})", "({1} de) {0}", ""),
        ("{0} {1}", "{0} de {1}/de {2}", ""),
        ("{0}", "{0}; {1}", ""),
        ("{0} {1}", "{0} {1}", "Only for a {0}"),
    ]
    rows = []
    for source, target, note in chance.choices(shapes, k=count):
        words = chance.sample(english, 3)
        rows.append(
            (source.format(*words), target.format(*chance.sample(french, 3)), note.format(*words))
        )
    return rows


def write_workbook(path: Path, rows: Rows) -> None:
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([("English", "French", "Note"), *rows]):
            sheet.write_row(number, 0, row)


def write_tbx(path: Path, rows: Rows) -> None:
    concepts = (
        f'<termEntry id="c{number}"><note>{note}</note>{_TERM.format("en", source, _STATUS)}'
        f"{_TERM.format('fr', target, _STATUS)}</termEntry>\n"
        for number, (source, target, note) in enumerate(rows)
    )
    path.write_text(f"<martif><text><body>{''.join(concepts)}</body></text></martif>", "utf-8")


def write_document(path: Path, rows: Rows) -> None:
    document = docx.Document()
    table = document.add_table(1, 3)
    for cell, heading in zip(table.rows[0].cells, ("English", "French", "Note"), strict=True):
        cell.paragraphs[0].add_run(heading).font.name = "Calibri"
    model = table.rows[0]._tr
    for row in rows:
        copy = deepcopy(model)
        for element, text in zip(copy.iter("{*}t"), row, strict=True):
            element.text = text
        table._tbl.append(copy)
    document.save(str(path))


_WRITERS: dict[str, Callable[[Path, Rows], None]] = {
    "xlsx": write_workbook,
    "tbx": write_tbx,
    "docx": write_document,
}


def compare(count: int, folder: Path) -> None:
    rows = entries(count)
    for kind, write in _WRITERS.items():
        if kind == "docx" and count > MOST_FOR_WORD:
            continue
        bank = folder / f"bank.{kind}"
        write(bank, rows)
        commands = {
            "termqa terms": ["-m", "termqa", "terms", str(bank), "--format", "json"],
            "library alone": ["-c", f"f = {str(bank)!r}; {_PEERS[kind]}"],
        }
        for name, command in commands.items():
            runs = [measure(command, folder) for _ in range(RUNS)]
            seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
            print(
                f"{count:>9,}  {kind:<5}{name:<15}{seconds:7.2f} s{megabytes:6.0f} MB", flush=True
            )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for count in map(int, sys.argv[1:] or [5_000, 50_000]):
            compare(count, Path(folder))


if __name__ == "__main__":
    main()
