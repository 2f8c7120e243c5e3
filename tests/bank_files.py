"""Writes one list of entries in every format. An entry is a source, a target and a note."""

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
}
