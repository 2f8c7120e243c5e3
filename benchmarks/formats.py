"""Times `termqa check` on one job in each format, and the saving of one edit.

Usage: formats.py [SEGMENTS ...]

TERMQA_TEST_DATA names the folder of public data, above which the job generator lies. Needs the dev
extra. Linux only. Every fifth segment of the XML formats has a pair of inline tags.
"""

import csv
import json
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape

import xlsxwriter

from measuring import measure, speed_job

# Larger jobs are translation memories, or exports from a database.
MOST_FOR_DOCUMENTS = 200_000

Pairs = Iterable[list[str]]

_XLIFF = """<xliff xmlns:sdl="sdl"><file source-language="en" target-language="fr">
<body>{}</body></file></xliff>"""
_G = '<g id="1">{}</g>'
_CELL = "<w:tc><w:tcPr/><w:p><w:r><w:rPr/><w:t>{}</w:t></w:r></w:p></w:tc>"
_READ_ALONE = """
import sys
from lxml import etree
for _, unit in etree.iterparse(sys.argv[1], tag=("tu", "trans-unit")):
    unit.clear()
"""


def _units(pairs: Pairs, unit: str, tags: str) -> Iterator[str]:
    for n, pair in enumerate(pairs, 1):
        source, target = (escape(text) if n % 5 else tags.format(escape(text)) for text in pair)
        yield unit.format(n=n, source=source, target=target) + "\n"


def _xml(frame: str, unit: str, tags: str) -> Callable[[Path, Pairs], None]:
    def write(path: Path, pairs: Pairs) -> None:
        start, end = frame.split("{}")
        with path.open("w", encoding="utf-8") as file:
            file.write(start)
            file.writelines(_units(pairs, unit, tags))
            file.write(end)

    return write


def _po(path: Path, pairs: Pairs) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write('msgid ""\nmsgstr "Language: fr\\n"\n')
        for pair in pairs:
            source, target = (json.dumps(text, ensure_ascii=False) for text in pair)
            file.write(f"\n#: main.c:1\nmsgid {source}\nmsgstr {target}\n")


def _json_lines(path: Path, pairs: Pairs) -> None:
    with path.open("w", encoding="utf-8") as file:
        for source, target in pairs:
            print(json.dumps({"source": source, "target": target}, ensure_ascii=False), file=file)


def _workbook(path: Path, pairs: Pairs) -> None:
    with xlsxwriter.Workbook(path, {"strings_to_urls": False}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["en", "fr"], *pairs]):
            sheet.write_row(number, 0, row)


def _document(path: Path, pairs: Pairs) -> None:
    row = f"<w:tr>{_CELL.format('{source}')}{_CELL.format('{target}')}</w:tr>"
    rows = "".join(_units([["English", "French"], *pairs], row, "{}"))
    xml = f'<w:document xmlns:w="w"><w:body><w:tbl>{rows}</w:tbl></w:body></w:document>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", xml)


_WRITERS: dict[str, Callable[[Path, Pairs], None]] = {
    "tmx": _xml(
        '<tmx><header srclang="en"/><body>{}</body></tmx>',
        '<tu>\n <tuv xml:lang="en"><seg>{source}</seg></tuv>\n'
        ' <tuv xml:lang="fr"><seg>{target}</seg></tuv>\n</tu>',
        '<bpt i="1">&lt;b></bpt>{}<ept i="1">&lt;/b></ept>',
    ),
    "xlf": _xml(
        _XLIFF,
        '<trans-unit id="{n}"><source>{source}</source><target>{target}</target></trans-unit>',
        _G,
    ),
    "sdlxliff": _xml(
        _XLIFF,
        '<group><trans-unit id="u{n}"><source>{source}</source>'
        '<seg-source><mrk mtype="seg" mid="{n}">{source}</mrk></seg-source>'
        '<target><mrk mtype="seg" mid="{n}">{target}</mrk></target>'
        '<sdl:seg-defs><sdl:seg id="{n}" conf="Draft"/></sdl:seg-defs></trans-unit></group>',
        _G,
    ),
    "po": _po,
    "jsonl": _json_lines,
    "xlsx": _workbook,
    "docx": _document,
}


def compare(segments: int, folder: Path) -> None:
    plain, *options = speed_job(folder, segments)
    options += ["--format", "json", "--source-lang", "en", "--target-lang", "fr"]
    measure(["-m", "termqa", "check", plain, *options], folder)
    for kind in ["csv", *_WRITERS] if segments <= MOST_FOR_DOCUMENTS else ["csv", "tmx"]:
        job = folder / f"job.{kind}"
        if kind != "csv":
            with (folder / "job.csv").open(encoding="utf-8", newline="") as file:
                _WRITERS[kind](job, list(csv.reader(file))[1:])
        commands = {"check": ["-m", "termqa", "check", str(job), *options]}
        if kind in ("tmx", "xlf", "sdlxliff"):
            commands["lxml alone"] = ["-c", _READ_ALONE, str(job)]
        if kind != "csv" and segments <= MOST_FOR_DOCUMENTS:
            commands["edit"] = ["-m", "termqa", "edit", str(job), "2", "Une autre phrase."]
        for name, command in commands.items():
            seconds, megabytes = measure(command, folder)
            figures = f"{seconds:7.2f} s{megabytes:6} MB{segments / seconds:10,.0f} a second"
            print(f"{segments:>9,}  {kind:<9}{name:<11}{figures}", flush=True)


def main() -> None:
    for segments in map(int, sys.argv[1:] or [50_000]):
        with tempfile.TemporaryDirectory() as folder:
            compare(segments, Path(folder))


if __name__ == "__main__":
    main()
