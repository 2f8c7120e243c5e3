"""Banks and jobs that are easy to misread are read as their authors meant, or clearly refused."""

import asyncio
import re
from pathlib import Path

import docx
import openpyxl
import pytest
from lxml import etree

import termqa
from bank_files import ods
from conftest import fill, flag_in, meanings, run, session_of
from job_files import parts_of, trados, zipped
from test_valid_saves import change_part, save, segment, xliff_2

EN_FR = {"source_lang": "en", "target_lang": "fr"}
PAIRS = [("valve", "vanne"), ("pump", "pompe"), ("hose", "tuyau")]
MEANT = [(*pair, "") for pair in PAIRS]


def lone_terms(languages=("en", "fr")):
    return [
        [number, language, term]
        for number, pair in enumerate(PAIRS, 1)
        for language, term in zip(languages, pair, strict=True)
    ]


def texts(job, **options):
    return [(p.segment.source, p.segment.target) for p in termqa.segments(job, **options)]


@pytest.mark.parametrize("header", [[], [["Nummer", "Taal", "Woord"]]], ids=["none", "unknown"])
@pytest.mark.parametrize(
    "rows",
    [
        lone_terms(("English", "French")),
        lone_terms(("eng", "fra")),
        [[n if language == "en" else "", language, term] for n, language, term in lone_terms()],
    ],
    ids=["names", "three letters", "id once"],
)
def test_one_term_to_a_row_is_known_by_its_content(write, header, rows):
    assert meanings(write("bank.csv", header + rows), **EN_FR) == MEANT


@pytest.mark.parametrize(
    "rows",
    [[row[1:] for row in lone_terms()], [[*row, f"about the {row[2]}"] for row in lone_terms()]],
    ids=["no id", "two columns of text"],
)
def test_a_column_of_languages_is_never_taken_for_terms(write, rows):
    with pytest.raises(termqa.InputError, match=r"column [AB] names languages"):
        termqa.terms(write("bank.csv", rows), **EN_FR)


def test_numbered_rows_under_unknown_headings(write):
    rows = [("Rij", "Bron", "Doel"), *((n, *pair) for n, pair in enumerate(PAIRS, 1))]
    assert meanings(write("bank.csv", rows), **EN_FR) == MEANT


def test_subjects_that_look_like_languages_are_passed_over(write):
    rows = [(*pair, subject) for pair, subject in zip(PAIRS * 2, ["IT", "HR"] * 3, strict=True)]
    assert meanings(write("bank.csv", rows), **EN_FR) == MEANT * 2


def test_a_glossary_of_languages_is_read(write):
    rows = [("German", "allemand"), ("Dutch", "néerlandais"), ("Greek", "grec"), ("Thai", "thaï")]
    assert meanings(write("bank.csv", rows), **EN_FR) == [(*row, "") for row in rows]


@pytest.mark.parametrize("header", [("English", "French"), ("Source", "Target")], ids=str)
def test_a_bank_that_was_sorted_with_its_header_loses_no_entry(write, header):
    assert meanings(write("bank.csv", [*PAIRS[:2], header, PAIRS[2]]), **EN_FR) == MEANT


def test_a_bank_s_title_is_no_entry(write):
    rows = [("Acme glossary", "Spring release"), ("en", "fr"), *PAIRS]
    assert meanings(write("bank.csv", rows)) == MEANT


@pytest.mark.parametrize(("row", "place"), [(("To", "An"), 0), (("UK", "RU"), 2)], ids=str)
def test_short_words_that_are_also_languages_head_no_job(write, row, place):
    rows = [*PAIRS[:place], row, *PAIRS[place:]]
    assert texts(write("job.csv", rows)) == rows


@pytest.mark.parametrize(
    "line", ["Format – Anchor", "HTML Export - Page 6", "a = SLOPE(Data_Y;LN(Data_X))"]
)
def test_a_menu_path_or_a_formula_among_prose_is_no_pair(tmp_path, line):
    document = docx.Document()
    prose = "Read this page with care before you start to translate the manual."
    for text in (prose, line, prose, "Council – Conseil", prose, *map(" – ".join, PAIRS)):
        document.add_paragraph(text)
    document.save(bank := tmp_path / "note.docx")
    assert meanings(bank, **EN_FR) == [("Council", "Conseil", ""), *MEANT]


def test_a_bank_too_small_to_refuse_is_doubted_until_its_languages_are_given(write):
    bank = write("bank.csv", [("valve", "zawór"), ("hose", "wężyk")])
    [warning] = termqa.terms(bank, **EN_FR).warnings
    assert "may not be in fr (“zawór”, “wężyk”)" in warning
    assert not termqa.terms(bank, **EN_FR, bank_langs="en,fr").warnings


def test_an_xls_shows_its_strikes_and_percentages():
    """LibreOffice saved it. Row 2 and a synonym are struck, and the last % is only a sign."""
    bank = Path(__file__).with_name("formatted.xls")
    entries = termqa.terms(bank).entries
    assert [list(entry.target) for entry in entries] == [["vanne"], ["5.5%"], ["100%"], ["2"]]


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [(0.07, "0%", "7%"), (0.055, "0.0 %", "5.5%"), (2, '0"%"', "2"), (0.5, "0.00", "0.5")],
)
def test_a_percentage_in_excel_is_read_as_it_was_typed(tmp_path, value, style, shown):
    book = openpyxl.Workbook()
    for row in (["en", "fr"], [value, "7 %"]):
        book.active.append(row)
    book.active["A2"].number_format = style
    book.save(job := tmp_path / "job.xlsx")
    assert texts(job) == [(shown, "7 %")]


def test_a_percentage_and_a_struck_synonym_as_libreoffice_saves_them(tmp_path):
    ods(bank := tmp_path / "bank.ods", [("rate", "5 %"), ("valve", "vanne; tap")], ("en", "fr"))
    style = (
        '<style xmlns="urn:s" name="T"><text-properties text-line-through-type="single"/></style>'
    )
    for old, new in (
        ('"string"(?=><text:p>5)', '"percentage" office:value="0.05"'),
        ("tap<", '<text:span text:style-name="T">tap</text:span><'),
        ("(?=<office:body>)", style),
    ):
        change_part(bank, "content.xml", old, new)
    assert meanings(bank) == [("rate", "5%", ""), ("valve", "vanne", "")]


@pytest.mark.parametrize(
    ("formula", "is_kept"),
    [("COUNTA(French)", False), ("LEN(INDIRECT([.C1]))", False), ("LEN([.A2])+1E3+PI()", True)],
)
def test_an_ods_formula_that_may_read_an_edit_by_name_is_recalculated(tmp_path, formula, is_kept):
    ods(job := tmp_path / "job.ods", [("One", "Un", "7")], ("en", "fr", "count"))
    cell = f'table:formula="of:={formula}" office:value-type="float" office:value="7"'
    change_part(job, "content.xml", 'office:value-type="string"(?=><text:p>7<)', cell)
    assert not save(job, {"2": "Unique"})
    assert (b'value="7"' in parts_of(job)["content.xml"]) == is_kept


def test_a_code_page_that_only_the_bank_s_languages_would_settle_is_not_guessed(write):
    job = write("job.csv", "source,target\nOpen the window.,Ouvrez la fenêtre.\n", "cp1252")
    bank = write("bank.csv", "en,fr\nwindow,fenêtre\n")
    assert "ê" not in texts(job)[0][1]
    result = run("check", job, "--terms", bank)
    assert result.returncode == 2 and "--source-lang en --target-lang fr" in result.stderr
    assert not termqa.check(job, bank, **EN_FR).findings


@pytest.mark.parametrize("is_nested", [False, True])
def test_a_package_s_project_has_the_size_of_an_edited_file(tmp_path, is_nested):
    trados(file := tmp_path / "a.sdlxliff", PAIRS)
    size = len(content := file.read_bytes())
    versions = (f'<FileVersion Size="{size}" PhysicalPath="{n}\\a.sdlxliff"/>' for n in "xy")
    files = {"Job.sdlproj": f"<P>{''.join(versions)}</P>", "x/a.sdlxliff": content}
    job = package = zipped(tmp_path / "job.sdlppx", files)
    if is_nested:
        job = zipped(tmp_path / "all.zip", {"job.sdlppx": package.read_bytes()})
    assert termqa.save(job, {next(termqa.segments(job)): "soupape"}).saved == 1
    if is_nested:
        package.write_bytes(parts_of(job)["job.sdlppx"])
    parts = parts_of(package)
    sizes = list(map(int, re.findall(rb'Size="(\d+)"', parts["Job.sdlproj"])))
    assert sizes == [len(parts["x/a.sdlxliff"]), size] == [size + 2, size]


@pytest.mark.parametrize("front_end", ["review", "report"])
def test_xliff_2_takes_the_target_language_that_only_the_bank_names(write, front_end):
    job = write("job.xlf", xliff_2(segment("Open the valve.", "Ouvrez.") + segment("Stop."), ""))
    bank = write("bank.csv", "en,fr\nvalve,vanne\n")
    if front_end == "review":
        session = session_of(job, bank)
        for number, old, new in (("1/2", "", "Arrêtez."), ("1/1", "Ouvrez.", "Ouvrez la vanne.")):
            session.steps.edit(flag_in(session, number), old, new)
            asyncio.run(session.save())
    else:
        run("report", job, "--terms", bank, "--out", report := job.with_name("report.xlsx"))
        fill(report, "Stop.", corrected_translation="Arrêtez.")
        fill(report, "Open the valve.", corrected_translation="Ouvrez la vanne.")
        assert run("apply", report).returncode == 0
    assert etree.parse(job).getroot().get("trgLang") == "fr"
    assert [target for _, target in texts(job)] == ["Ouvrez la vanne.", "Arrêtez."]


@pytest.mark.parametrize("is_wrapped", [True, False])
def test_an_edit_is_wrapped_where_the_po_file_is(write, is_wrapped):
    lines = [
        "Ouvrez lentement la vanne de sûreté, puis attendez que la pression soit ",
        'retombée avant de desserrer le raccord \\"rapide\\" et de retirer le porte-',
        "filtre.\\n",
        "Fin.",
    ]
    as_msgcat = '""\n' + "\n".join(f'"{line}"' for line in lines)
    unwrapped = f'""\n"{"".join(lines[:3])}"\n"Fin."'
    entry = f"msgstr {as_msgcat if is_wrapped else unwrapped}\n"
    job = write("fr.po", f'msgid "Open."\n{entry}\nmsgid "Close."\nmsgstr "Fermez."\n')
    assert not save(job, {"2": texts(job)[0][1]})
    assert job.read_text("utf-8").count(entry) == 2


def test_a_language_may_be_typed_in_full_width_letters(write):
    rows = "No,Taal,Woord\n1,Ｅｎｇｌｉｓｈ,valve\n1,French,vanne\n2,English,hose\n2,French,tuyau\n"
    rows += "3,English,pump\n3,French,pompe\n"
    job = write("job.csv", "en,fr\nOpen the valve and the hose.,Ouvrez tout.\n")
    findings = termqa.check(job, write("bank.csv", rows)).findings
    assert {finding.term for finding in findings} == {"valve", "hose"}
