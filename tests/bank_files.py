"""Writes one list of entries in every format. An entry is a source, a target and a note."""

import json
import struct
import zipfile
from xml.sax.saxutils import escape

import docx
import openpyxl

from conftest import csv_text


def delimited(path, entries, header=("en", "fr", "note"), **dialect):
    path.write_text(csv_text([header, *entries], **dialect), "utf-8", newline="")


def omegat(path, entries):
    lines = ["# Glossary in tab-separated format -*- coding: utf-8 -*-"]
    path.write_text("\n".join(lines + ["\t".join(entry).strip() for entry in entries]), "utf-8")


def memoq(path, entries):
    header = "Entry_ID Entry_Note English_Def English Term_Info Term_Example French_Canada_Def"
    header += " French_Canada Term_Info Term_Example"
    info = "CasePermissive;HalfPrefix"
    rows = [(n, note, "", s, info, "", "", t, info, "") for n, (s, t, note) in enumerate(entries)]
    delimited(path, rows, header.split(), delimiter=";")


def workbook(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    book.save(path)


def excel(path, entries):
    rows = [(note, target, source) for source, target, note in entries]
    workbook(path, {"Terms": [["Glossary"], [], ["Notes", "Français", "English"], *rows]})


def phrase(path, entries):
    fields = ["status", "forbidden", "note"]
    rows = [
        (f"c{n}", source, "Approved", "false", "", target, "New", "false", note)
        for n, (source, target, note) in enumerate(entries)
    ]
    workbook(path, {"Sheet1": [["CID", "en", *fields, "fr_ca", *fields], *rows]})


def ods(path, entries, header=("en", "fr", "note")):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(cell.format(escape(text)) for text in row)}</table:table-row>"
        for row in [header, *entries]
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Terms">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def add_table(document, rows):
    table = document.add_table(len(rows), max(map(len, rows)))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=False):
            cell.text = text
    return table


def _guide():
    document = docx.Document()
    document.add_heading("Aide-mémoire")
    document.add_paragraph("Use these terms in all documents: they have been approved.")
    document.add_heading("Terms", 2)
    return document


def word_table(path, entries):
    document = _guide()
    add_table(document, [("English", "French", "Notes"), *entries])
    document.save(path)


def word_list(separator):
    def write(path, entries):
        document = _guide()
        for source, target, note in entries:
            paragraph = document.add_paragraph()
            paragraph.add_run(source).bold = separator == " "
            paragraph.add_run(separator + target + (f" ({note})" if note else ""))
        document.save(path)

    return write


def _xml(start, concept, end, encoding="utf-8"):
    def write(path, entries):
        body = "".join(concept.format(*map(escape, entry)) for entry in entries)
        path.write_text(f'<?xml version="1.0" encoding="{encoding}"?>{start}{body}{end}', encoding)

    return write


def _tbx(concept, language, term, **options):
    sides = "".join(
        f'<{language} xml:lang="{tag}">{term.format(text)}</{language}>'
        for tag, text in (("en", "{0}"), ("fr", "{1}"))
    )
    root = 'tbx xmlns="urn:iso:std:iso:30042:ed-2"' if language == "langSec" else "martif"
    return _xml(
        f"<{root}><text><body>",
        f"<{concept}><note>{{2}}</note>{sides}</{concept}>",
        f"</body></text></{root.split()[0]}>",
        **options,
    )


multiterm = _xml(
    "<mtf>",
    '<conceptGrp><descripGrp><descrip type="Note">{2}</descrip></descripGrp>'
    '<languageGrp><language type="English" lang="EN"/><termGrp><term>{0}</term></termGrp>'
    '</languageGrp><languageGrp><language type="French" lang="FR"/>'
    "<termGrp><term>{1}</term></termGrp></languageGrp></conceptGrp>",
    "</mtf>",
    "utf-16",
)


def deepl(path, entries):
    rows = [(s, t + (f" ({note})" if note else ""), "EN", "FR") for s, t, note in entries]
    path.write_text(csv_text(rows), "utf-8", newline="")


def iate(path, entries):
    rows = [
        row
        for n, (source, target, note) in enumerate(entries)
        for row in (
            (n, "law", "fr", target, note),
            (n, "law", "la", "x", ""),
            (n, "", "en", source, ""),
        )
    ]
    rows.sort(key=lambda row: row[2])
    delimited(path, rows, ["E_ID", "E_DOMAINS", "L_CODE", "T_TERM", "NOTE"], delimiter="|")


def transifex(path, entries):
    header = ["term", "pos", "translation_it", "comment_it", "translation_fr_CA", "comment_fr_CA"]
    delimited(path, [(s, "", "", "forbidden", t, note) for s, t, note in entries], header)


def crowdin(path, entries):
    fields = ["Term", "Part of Speech", "Status", "Note"]
    header = [f"{field} [{tag}]" for tag in ("en", "fr") for field in fields]
    delimited(path, [(s, "", "PREFERRED", "", t, "", "", note) for s, t, note in entries], header)


def po(path, entries):
    header = 'msgid ""\nmsgstr "Language: fr\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
    units = (
        "\n#. {}\nmsgid {}\nmsgstr {}\n".format(
            note, *(json.dumps(text, ensure_ascii=False) for text in texts)
        )
        for *texts, note in entries
    )
    path.write_text(header + "".join(units), "utf-8")


xliff = _xml(
    '<xliff version="1.2"><file source-language="en" target-language="fr"><body>',
    "<trans-unit><source>{0}</source><target>{1}</target><note>{2}</note></trans-unit>",
    "</body></file></xliff>",
)


def jet_database(path, texts, deleted=()):
    """Write a table of concepts as Access does, each text in a chain of rows on other pages."""
    pages = [b"\0\1\0\0Standard Jet DB\0\1", b"", b"", b""]

    def add(rows, owner=0, flags=0):
        ends = [4096 - sum(map(len, rows[: n + 1])) for n in range(len(rows))]
        offsets = (end | flags for end in ends)
        head = struct.pack(f"<BBHIIH{len(rows)}H", 1, 1, 0, owner, 0, len(rows), *offsets)
        pages.append(head.ljust(ends[-1], b"\0") + b"".join(rows[::-1]))
        return len(pages) - 1

    def row(fixed, variable, columns):
        start = 2 + len(fixed)
        ends = struct.pack("<HHHB", start + len(variable), start, 1, 255)
        return struct.pack("<H", columns) + fixed + variable + ends

    def memo(text):
        data, address = text.encode("utf-16-le"), 0
        for start in range(0, len(data), 1500)[::-1]:
            address = add([struct.pack("<I", address) + data[start : start + 1500]]) << 8
        return struct.pack("<III", len(data), address, 0)

    def define(page, columns, used):
        bits = sum(1 << number for number in used).to_bytes(len(pages) // 8 + 1, "little")
        usage = add([bytes(5) + bits]) << 8
        head = struct.pack("<B44xH8xI4x", 2, len(columns), usage)
        for number, (_, kind, offset) in enumerate(columns):
            head += struct.pack("<B4xH8xB5xH2x", kind, number, offset is not None, offset or 0)
        names = (name.encode("utf-16-le") for name, _, _ in columns)
        pages[page] = head + b"".join(struct.pack("<H", len(name)) + name for name in names)

    rows = [row(struct.pack("<I", n), memo(text), 2) for n, text in enumerate(texts)]
    # Each row has moved to another page, where it counts as deleted.
    moved = [struct.pack("<I", add([each], 3, 0x8000) << 8) for each in rows]
    used = [add([each], 3, 0xC000 if n in deleted else 0x4000) for n, each in enumerate(moved)]
    define(3, [("conceptid", 4, 0), ("text", 12, None)], range(4, len(pages)) if used else [])
    listed = add([row(struct.pack("<IH", 3, 1), b"\xff\xfemtConcepts", 3)], 2)
    define(2, [("Id", 4, 0), ("Type", 3, 4), ("Name", 10, None)], [listed])
    path.write_bytes(b"".join(page.ljust(4096, b"\0") for page in pages))


def sdltb(path, entries, deleted=()):
    concept = (
        '<cG><dG><d type="Note">{2}</d></dG><lG><l type="English" lang="EN"/><tG><t>{0}</t></tG>'
        '</lG><lG><l type="French" lang="FR"/><tG><t>{1}</t></tG></lG></cG>'
    )
    jet_database(path, [concept.format(*map(escape, entry)) for entry in entries], deleted)


WRITERS = {
    "comma.csv": delimited,
    "tab.tsv": lambda path, entries: delimited(path, entries, delimiter="\t"),
    "omegat.txt": omegat,
    "memoq.csv": memoq,
    "excel.xlsx": excel,
    "phrase.xlsx": phrase,
    "calc.ods": ods,
    "table.docx": word_table,
    "tab.docx": word_list("\t"),
    "dash.docx": word_list(" – "),
    "colon.docx": word_list("\xa0: "),
    "arrow.docx": word_list(" → "),
    "bold.docx": word_list(" "),
    "tig.tbx": _tbx("termEntry", "langSet", "<tig><term>{}</term></tig>"),
    "ntig.tbx": _tbx("termEntry", "langSet", "<ntig><termGrp><term>{}</term></termGrp></ntig>"),
    "v3.tbx": _tbx("conceptEntry", "langSec", "<termSec><term>{}</term></termSec>"),
    "multiterm.xml": multiterm,
    "multiterm.sdltb": sdltb,
    "deepl.csv": deepl,
    "iate.csv": iate,
    "transifex.csv": transifex,
    "crowdin.csv": crowdin,
    "gettext.po": po,
    "weblate.xlf": xliff,
}
