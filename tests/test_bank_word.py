"""Term banks in Word documents that were written for people."""

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import termqa
from bank_files import add_table
from conftest import meanings

PAIRS = [("airspace", "espace aérien", ""), ("bill", "projet de loi", ""), ("car", "auto", "")]


@pytest.fixture
def document():
    return docx.Document()


@pytest.fixture
def saved(document, tmp_path):
    def save():
        document.save(tmp_path / "bank.docx")
        return tmp_path / "bank.docx"

    return save


def add_xml(document, xml):
    """In the XML, |a| is a run with that text."""
    parts = xml.split("|")
    parts[1::2] = [f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>' for text in parts[1::2]]
    for element in parse_xml(f"<w:body {nsdecls('w')}>{''.join(parts)}</w:body>"):
        document.element.body.sectPr.addprevious(element)


@pytest.mark.parametrize("headers", ["none", "first", "all"])
def test_a_table_for_each_letter(document, saved, headers):
    add_table(document, [("Version", "Date", "Author"), ("2", "January", "The revisers")])
    for number, (source, target, _) in enumerate(PAIRS):
        document.add_heading(source[0].upper())
        if headers == "none":
            add_table(document, [(source, target)])
        else:
            header = [("Français", "English")] * (headers == "all" or not number)
            add_table(document, [*header, (target, source)])
    assert meanings(saved(), source_lang="en", target_lang="fr") == PAIRS


def test_merged_cells_and_a_header_that_only_its_bold_type_shows(document, saved):
    rows = [("Theirs", "Ours"), ("C", ""), ("car", "auto"), ("", "voiture")]
    table = add_table(document, rows)
    for cell in table.rows[0].cells:
        cell.paragraphs[0].runs[0].bold = True
    table.cell(1, 0).merge(table.cell(1, 1))
    table.cell(2, 0).merge(table.cell(3, 0))
    assert meanings(saved()) == [("car", "auto", ""), ("car", "voiture", "")]
    assert termqa.terms(saved()).entries[1].location.endswith("table 1, row 4")


def test_tracked_changes_are_accepted_and_struck_text_is_not_read(document, saved):
    deleted = "<w:del><w:r><w:delText>{}</w:delText></w:r></w:del>".format
    add_xml(
        document,
        f"<w:p>|airspace → |{deleted('ciel')}<w:ins>|espace aérien|</w:ins></w:p>"
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>|bill → |</w:p><w:p>|projet de loi|</w:p>"
        f"<w:p>{deleted('old → vieux')}<w:moveFrom>|car → auto|</w:moveFrom></w:p>"
        "<w:p><w:r><w:rPr><w:strike/></w:rPr><w:t>van → camion</w:t></w:r></w:p>"
        "<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>|a|</w:p></w:tc><w:tc><w:p>|b|</w:p>"
        "</w:tc></w:tr><w:sdt><w:sdtContent><w:tr><w:tc><w:p><w:moveTo>|car|</w:moveTo></w:p>"
        "</w:tc><w:tc><w:p><w:hyperlink>|auto|</w:hyperlink></w:p></w:tc></w:tr></w:sdtContent>"
        "</w:sdt></w:tbl>",
    )
    assert meanings(saved()) == PAIRS
    assert [(row.text, row.reason) for row in termqa.terms(saved()).skipped] == [
        ("van → camion", "struck out")
    ]


def test_a_list_among_prose_loses_no_paragraph(document, saved):
    prose = [
        "Client: Acme",
        "Last updated: 4 March",
        "Tone: formal",
        "Numbers: write them in words up to nine",
        "This guide – which is revised every year – applies to all debates.",
        "Remember the following: the terms below are mandatory.",
    ]
    entries = ["1. airspace – espace aérien", "• bill: projet de loi", "car -> auto"]
    for text in [*prose, *entries, "Note: only on the road", "Ask a reviser when in doubt."]:
        document.add_paragraph(text)
    result = termqa.terms(saved())
    assert meanings(saved()) == PAIRS
    assert result.entries[-1].note == "only on the road"
    assert [row.text for row in result.skipped] == [*prose, "Ask a reviser when in doubt."]


def test_headings_name_the_direction_of_each_part(document, saved):
    document.add_heading("Part 1: English–French")
    document.add_paragraph("airspace\tespace aérien\nbill\tprojet de loi")
    document.add_heading("Partie 2 : français-anglais")
    add_xml(
        document, '<w:p>|auto |<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>| car|</w:p>'
    )
    assert meanings(saved()) == PAIRS
    assert termqa.terms(saved()).languages.pair == ("en", "fr")


def test_headings_and_further_lines_that_ban_or_keep(document, saved):
    document.add_heading("Glossary EN-FR")
    for text in ["Introduction\t1", "tax – impôt", "Avoid: taxe", "fee– frais", "Syn. : droits"]:
        document.add_paragraph(text)
    document.add_heading("Terms to avoid")
    for text in ["comté – circonscription", "magasiner"]:
        document.add_paragraph(text)
    document.add_heading("Do not translate")
    document.add_paragraph("ParlVU")
    document.add_heading("More terms")
    table = add_table(
        document, [("car", "auto"), ("Forbidden terms – do not use", ""), ("car", "char")]
    )
    table.cell(1, 0).merge(table.cell(1, 1))
    assert meanings(saved()) == [
        ("tax", "impôt", "taxe"),
        ("fee", "frais | droits", ""),
        ("", "circonscription", "comté"),
        ("", "", "magasiner"),
        ("ParlVU", "ParlVU", ""),
        ("car", "auto", ""),
        ("car", "", "char"),
    ]


OLD = bytes.fromhex("D0CF11E0A1B11AE1") + bytes(600)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bank.doc", OLD, r"old Word format.*save it again as a Word Document \(.docx\)"),
        ("bank.docx", OLD, "old Word format"),
        ("bank.docx", OLD + "EncryptedPackage".encode("utf-16-le"), "remove the password"),
        ("bank.docx", b"PK\x03\x04 cut short", "damaged.*Open it in Word"),
    ],
    ids=["doc", "renamed", "encrypted", "damaged"],
)
def test_a_document_that_cannot_be_read_says_what_to_do(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(termqa.InputError, match=message):
        termqa.terms(tmp_path / name)
