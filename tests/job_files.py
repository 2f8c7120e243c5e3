"""Writes one job in every format. In a text, <1> and </1> stand for a pair of the format's tags."""

import json
import re
import sqlite3
import zipfile
from contextlib import closing
from functools import partial
from xml.sax.saxutils import escape

import docx

import termqa
from bank_files import add_table, ods, workbook
from conftest import csv_text

GUID = "158b9fe7-45d1-49ff-a4a4-f012eb2646a8"

check = partial(termqa.check, keep_going=True)


def _xml(start, unit, end, tags, encoding="utf-8"):
    def content(text):
        return escape(text).replace("&lt;1&gt;", tags[0]).replace("&lt;/1&gt;", tags[1])

    def write(path, pairs):
        units = (unit.format(*map(content, p), n=n, m=n - 1) for n, p in enumerate(pairs, 1))
        lines = [f"<?xml version='1.0' encoding='{encoding}' ?>", start, *units, end]
        path.write_bytes("\r\n".join(lines).encode(encoding, "xmlcharrefreplace"))

    return write


def _xliff(unit, tags, spaces="", **options):
    start = f'<xliff version="1.2" {spaces}><file source-language="en" target-language="fr"><body>'
    return _xml(start, unit, "</body></file></xliff>", tags, **options)


_UNIT = '<trans-unit id="{n}"><source>{0}</source><target>{1}</target><!-- é --></trans-unit>'
_G = ("<g id='4'>", "</g>")
_BPT = ('<bpt id="1" i="1">&lt;a title="valve"></bpt>', '<ept id="1" i="1">&lt;/a></ept>')
memoq = _xliff(_UNIT.replace(">", ' mq:status="Edited">', 1), _BPT, 'xmlns:mq="MQXliff"')


def mqxlz(path, pairs):
    memoq(path, pairs)
    content = path.read_bytes()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("document.mqxliff", content)
        archive.writestr("skeleton.xml", "<skeleton/>")


trados = _xliff(
    '<trans-unit id="u{n}"><source/><seg-source><mrk mtype="seg" mid="{n}">{0}</mrk>'
    '</seg-source><target><mrk mtype="seg" mid="{n}">{1}</mrk></target>'
    '<sdl:seg-defs><sdl:seg id="{n}" conf="Draft"/></sdl:seg-defs></trans-unit>',
    _G,
    'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"',
)


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def trados_package(path, pairs):
    trados(path, pairs)
    content = path.read_bytes()
    files = {
        "Job.sdlproj": "<PackageProject/>",
        "en/a.docx.sdlxliff": content.replace(b' target-language="fr"', b""),
        "fr/a.docx.sdlxliff": content,
        "fr/reference.csv": "en,fr\nvalve,robinet\n",
        "Termbases/terms.sdltb": "",
    }
    zipped(path, files)


def plain_zip(path, pairs):
    po(path, pairs)
    zipped(path, {"job/": "", "job/fr.po": path.read_bytes(), "job/logo.png": b"\x89PNG\0"})


def trados_memory(path, pairs):
    def side(text):
        tag = "</Value></Text><Tag><Type>{}</Type><Anchor>1</Anchor><AlignmentAnchor>{}"
        tag += "</AlignmentAnchor></Tag><Text><Value>"
        xml = escape(text).replace("&lt;1&gt;", tag.format("Start", 1))
        xml = xml.replace("&lt;/1&gt;", tag.format("End", 0))
        last = "<LastElement><Value>valve</Value></LastElement>"
        return f"<Segment><Elements><Text><Value>{xml}</Value></Text></Elements>{last}</Segment>"

    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(
            "CREATE TABLE translation_memories(id, source_language, target_language);"
            "INSERT INTO translation_memories VALUES (1, 'en-US', 'fr-FR');"
            "CREATE TABLE translation_units(id INTEGER PRIMARY KEY, translation_memory_id,"
            " source_segment, target_segment);"
        )
        rows = [(side(source), side(target)) for source, target in pairs]
        database.executemany("INSERT INTO translation_units VALUES (NULL, 1, ?, ?)", rows)


def po(path, pairs, charset="UTF-8"):
    header = (
        f'msgid ""\nmsgstr "Language: fr\\n"\n"Content-Type: text/plain; charset={charset}\\n"\n'
    )
    texts = ([json.dumps(text, ensure_ascii=False) for text in pair] for pair in pairs)
    entries = [f"#: a.c:1\nmsgid {source}\nmsgstr {target}\n" for source, target in texts]
    path.write_bytes("\n".join([header, *entries, '#~ msgid "valve"\n']).encode(charset))


def _word(header, row, tags):
    def write(path, pairs):
        document = docx.Document()
        document.styles.add_style("Tag", docx.enum.style.WD_STYLE_TYPE.CHARACTER)
        table = add_table(document, [header])
        for n, pair in enumerate(pairs, 1):
            for cell, text in zip(table.add_row().cells, row, strict=True):
                for part in re.split("(</?1>)", text.format(*pair, n=n)):
                    tag = dict(zip(("<1>", "</1>"), tags, strict=True)).get(part)
                    cell.paragraphs[0].add_run(tag or part, "Tag" if tag else None)
        document.save(path)

    return write


def _numbered(pairs):
    return [("id", "en", "fr"), *((str(n), *pair) for n, pair in enumerate(pairs, 1))]


def _delimited(encoding, **dialect):
    return lambda path, pairs: path.write_bytes(
        csv_text(_numbered(pairs), **dialect).encode(encoding)
    )


def json_lines(path, pairs):
    lines = (
        json.dumps({"source": source, "target": target, "n": 1.50}) for source, target in pairs
    )
    path.write_text("\n".join(lines), "utf-8")


def aligned(path, pairs):
    for name, texts in zip((path.with_suffix(".en"), path), zip(*pairs, strict=True), strict=True):
        name.write_bytes("".join(f"{text}\r\n" for text in texts).encode())


WRITERS = {
    "job.xlf": _xliff(_UNIT, _G),
    "latin.xlf": _xliff(_UNIT, _G, encoding="iso-8859-1"),
    "job.sdlxliff": trados,
    "job.sdlppx": trados_package,
    "job.zip": plain_zip,
    "job.ts": _xml(
        '<!DOCTYPE TS><TS version="2.1" language="fr_FR"><context><name>Main</name>',
        '<message><location line="{n}"/><source>{0}</source><translation>{1}</translation>'
        "</message>",
        '<message><source>valve</source><translation type="vanished">x</translation></message>'
        "</context></TS>",
        ("&lt;1&gt;", "&lt;/1&gt;"),
    ),
    "job.mqxliff": memoq,
    "job.mqxlz": mqxlz,
    "job.mxliff": _xliff(
        '<trans-unit id="task:{m}" m:confirmed="0"><source>{0}</source><target>{1}</target>'
        "<alt-trans><target>vanne</target></alt-trans></trans-unit>",
        ("{1&gt;", "&lt;1}"),
        'xmlns:m="http://www.memsource.com/mxlf/2.0"',
    ),
    "two.xliff": _xml(
        '<x:xliff xmlns:x="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="fr">'
        "<x:file>",
        '<x:unit id="{n}"><x:segment><x:source>{0}</x:source><x:target>{1}</x:target></x:segment>'
        "<x:ignorable><x:source>valve</x:source></x:ignorable></x:unit>",
        "</x:file></x:xliff>",
        ('<x:pc id="1">', "</x:pc>"),
    ),
    "job.tmx": _xml(
        '<!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><header srclang="en"/><body>',
        '<tu><tuv lang="FR"><seg>{1}</seg></tuv><tuv xml:lang="en"><seg>{0}</seg></tuv></tu>',
        "</body></tmx>",
        _BPT,
        "utf-16",
    ),
    "job.po": po,
    "trados.docx": _word(
        ("Segment ID", "Segment status", "Source segment", "Target segment"),
        ("{n}" + GUID, "Draft (0%)", "{0}", "{1}"),
        ("<1>", "</1>"),
    ),
    "memoq.docx": _word(
        ("ID", "English", "French", "Comment", "Status"),
        ("{n}\n" + GUID, "{0}", "{1}", "", "Edited"),
        ("[1}", "{1]"),
    ),
    "phrase.docx": _word(
        ("ID", "ICU", "#", "Source (en)", "Target (fr)", "", "Comment"),
        ("AbCdEfGh12_dc2:{n}", "", "{n}", "{0}", "{1}", "MT", ""),
        ("{1>", "<1}"),
    ),
    "job.xlsx": lambda path, pairs: workbook(path, {"Job": _numbered(pairs)}),
    "job.ods": lambda path, pairs: ods(path, _numbered(pairs)[1:], _numbered(pairs)[0]),
    "job.csv": _delimited("utf-8-sig", delimiter=";"),
    "job.tsv": _delimited("utf-16", delimiter="\t"),
    "job.jsonl": json_lines,
    "job.fr": aligned,
}
READ_ONLY = {"job.sdltm": trados_memory}

_TARGET = re.compile(
    r"\s*<((?:\w+:)?(?:target|seg))(?![\w-])[^>]*(?:/>|(?<!/)>.*?</\1>)", re.DOTALL
)
_MSGSTR = re.compile(r'^msgstr(\[\d\])? "(?:.*\n")*.*$', re.MULTILINE)


def parts_of(path):
    if not zipfile.is_zipfile(path):
        return {"": path.read_bytes()}
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def changed_bytes(old, new):
    """What is left of each when their common start and end are taken off."""
    start = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old))
    old, new = old[start:], new[start:]
    pairs = zip(old[::-1], new[::-1], strict=False)
    end = next((n for n, (a, b) in enumerate(pairs) if a != b), min(len(old), len(new)))
    return old[: len(old) - end], new[: len(new) - end]


def without_translations(content):
    """XLIFF, TMX or PO, found by other means than termqa's. An added target adds white space."""
    text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "latin-1")
    text = re.sub(r'\schangedate="\w*"', "", text)
    return _MSGSTR.sub("", re.sub(r"\s*<tuv[^>]*></tuv>", "", _TARGET.sub("", text)))
