"""Term banks in CSV and Excel, as people save them."""

import datetime
import zipfile

import openpyxl
import pytest

import termqa
from bank_files import workbook
from conftest import csv_text, meanings

ROWS = [["seal", "joint d'étanchéité"], ["hex nut", "écrou à six pans"], ["1,000 t", "1 000 t"]]
PAIRS = [(*row, "") for row in ROWS]
EN_FR = {"source_lang": "en", "target_lang": "fr"}
FR_EN = {"source_lang": "fr", "target_lang": "en"}


@pytest.mark.parametrize(
    "header",
    [
        [],
        [["Glossary for Acme"], []],
        [["en", "fr"]],
        [["EN-gb", "fr_CA"]],
        [["English", "Français"]],
        [["English_United_States", "French_Canada"]],
        [[" Source term ", "TARGET"]],
        [["Terme anglais", "French (Canada)"]],
        [["Source (English)", "Translation (fr)"]],
        [["Term", "Translation"]],
        [["English", "Acme's term"]],
        [["Source: English", "Target: French"], ["Source", "Target"]],
        [["Glossary"], [], ["Client:", "Acme"], ["eng", "fra"], ["", ""]],
    ],
    ids=str,
)
def test_headers(write, header):
    result = termqa.terms(write("bank.csv", header + ROWS), **EN_FR)
    assert [[*e.source, *e.target] for e in result.entries] == ROWS
    assert len(result.skipped) == sum(map(any, header))


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_separators_and_encodings(write, separator, encoding):
    text = csv_text([["en", "fr"], *ROWS], delimiter=separator)
    assert meanings(write("bank.csv", text, encoding)) == PAIRS


def test_columns_are_found_by_language_and_not_by_position(write):
    rows = [["id", "de", "Note (fr)", "fr", "Source", "en"]]
    rows += [[n, "x", "n", target, "ISO", source] for n, (source, target) in enumerate(ROWS)]
    assert meanings(write("bank.csv", rows), source_lang="en-CA", target_lang="fr-CA") == PAIRS


def test_languages_that_each_row_names(write):
    rows = [["sourceLang", "targetLang", "sourceString", "targetString"], ["en", "de", "a", "b"]]
    result = termqa.terms(write("b.csv", rows + [["en", "fr-FR", *r] for r in ROWS]), **FR_EN)
    assert (result.languages.pair, len(result.entries)) == (("fr", "en"), 3)
    assert result.skipped[-1].reason == "in other languages"


def test_a_pair_of_acronyms_is_no_header(write):
    assert meanings(write("bank.csv", [*ROWS, ["IT", "TI"]])) == [*PAIRS, ("IT", "TI", "")]


def test_a_bank_without_languages_can_be_turned(write):
    path = write("bank.csv", [row[::-1] for row in ROWS])
    assert meanings(path, bank_langs="fr,en", **EN_FR) == PAIRS


def test_a_ban_does_not_hold_in_reverse(write):
    path = write("bank.csv", "en,fr,status\nbill,projet de loi\nbill,loi,forbidden\n")
    assert meanings(path, **FR_EN) == [("projet de loi", "bill", ""), ("", "bill", "")]
    assert termqa.check(write("job.csv", "fr,en\nLa loi,The act\n"), path).findings == []


def test_a_ban_holds_whichever_column_comes_first(write):
    alone = write("bank.csv", "fr,en,status\nloi,bill,forbidden\n")
    assert meanings(alone, **EN_FR) == [("bill", "", "loi")]
    path = write("bank.csv", "fr,en,status\nprojet de loi,bill\nloi,bill,forbidden\n")
    assert meanings(path, **EN_FR) == [("bill", "projet de loi", ""), ("bill", "", "loi")]


@pytest.mark.parametrize(
    "content",
    [
        "en,fr,Usage\nvalve,vanne,\nvalve,robinet,forbidden\n",
        "en,fr,statut\nvalve,vanne,préférée\nvalve,robinet,Ne pas utiliser\n",
        "en,fr,status\nvalve,vanne,✓\nvalve,robinet,❌\n",
        "en,fr,status\nvalve,vanne,Final\nvalve,robinet,obsolete since 2020\n",
        "English,French,French (do not use)\nvalve,vanne,robinet\n",
        "en,fr,Forbidden\nvalve,vanne,FALSE\nvalve,robinet,TRUE\n",
        "en,en status,fr,fr status\nvalve,ok,vanne,ok\nvalve,ok,robinet,forbidden\n",
        "en,fr,Approved\nvalve,vanne|robinet,Approved|Not approved\n",
        "fr,en,Status\nrobinet; vanne,valve,rejected; preferred\n",
        "1,valve,vanne,noun,\n2,valve,robinet,noun,forbidden\n",
        "en\tfr\nvalve\tvanne\nvalve\trobinet\tforbidden\n",
        "Source language,Source,Target,Status\nen,valve,vanne\nen,valve,robinet,wrong",
        "English,Term_Info,French,Term_Info,French,Term_Info\nvalve,,robinet,NoPrefix;NonTerm,vanne,",
        "CID,en,forbidden,fr,forbidden\n1,valve,false,vanne,false\n1,,,robinet,true\n",
        "Avoid,Use instead\nrobinet,vanne\n",
        "Ne dites pas,Dites\nrobinet,vanne\n",
        "en,fr,Allowed?\nvalve,vanne,yes\nvalve,robinet,no\n",
        'en,fr,status\nvalve,"vanne\nrobinet","preferred\nforbidden"\n',
        "en,fr,Notes\nvalve,vanne; robinet,preferred; forbidden\n",
        "en,de,Status,fr,French (rejected)\nvalve,Hahn,forbidden,vanne,robinet\n",
    ],
)
def test_a_ban_never_becomes_a_permission(write, content):
    job = write("job.csv", "en,fr\nA valve,Un robinet\nA valve,Une vanne\n")
    [finding] = termqa.check(job, write("bank.csv", content), checks="terms").findings
    assert (finding.kind, finding.found, finding.expected) == ("forbidden", "robinet", ("vanne",))


def test_an_outdated_source_term_does_not_ban_its_translation(write):
    bank = write("b.csv", "en,fr,status\nchairman,président,deprecated\nchair,président,preferred")
    assert meanings(bank) == [("chairman", "président", ""), ("chair", "président", "")]


@pytest.mark.parametrize(
    "rows",
    [
        [["en", "fr", "", "en", "fr"], [*ROWS[0], "", *ROWS[2]], ROWS[1]],
        [
            ["English", "", "French", ""],
            ["Term", "Definition"] * 2,
            *([a, "x", b, "y"] for a, b in ROWS),
        ],
        [["Source language:", "French"], ["Target language:", "English"], *(r[::-1] for r in ROWS)],
        [["Glossaire FR-EN"], ["Source", "Target"], *(row[::-1] for row in ROWS)],
        [[f"T-{n}", source, "n.", target] for n, (source, target) in enumerate(ROWS)],
        [["en", "fr", "fr-CA"], [*ROWS[0], ""], *([a, "x", b] for a, b in ROWS[1:])],
    ],
    ids=["side by side", "two rows", "named above", "title", "no header", "region"],
)
def test_layouts(write, rows):
    assert meanings(write("b.csv", rows), source_lang="en", target_lang="fr-CA") == PAIRS


def test_sheet_names_tell_languages_and_statuses(tmp_path):
    sheets = {
        "FR-EN": [["Source", "Target"], ["vanne", "valve"]],
        "German": [["Source", "Target"], ["valve", "Ventil"]],
        "Terms to avoid": [["comté"]],
        "DNT list": [["ParlVU"]],
    }
    workbook(tmp_path / "bank.xlsx", sheets)
    assert meanings(tmp_path / "bank.xlsx", **EN_FR) == [
        ("valve", "vanne", ""),
        ("", "", "comté"),
        ("ParlVU", "ParlVU", ""),
    ]


def test_an_unknown_status_is_a_guess_that_is_told(write):
    bank = write("bank.csv", "en,fr,status\nvalve,vanne,maybe\n")
    [warning] = termqa.check(write("job.csv", "en,fr\nValve,Vanne\n"), bank).warnings
    assert "row 2: the status “maybe” is not known" in warning
    assert termqa.terms(bank).entries[0].is_guess


def test_sheets_that_are_hidden_banned_merged_headless_or_in_other_languages(tmp_path):
    path = tmp_path / "bank.xlsx"
    sheets = {
        "Cover": [["Client:", "Acme"]],
        "French": [["en", "fr"], ["valve", "vanne"], [None, "soupape"]],
        "More": [["pump", "pompe"]],
        "Forbidden": [["en", "fr"], ["valve", "robinet"]],
        "German": [["en", "de"], ["valve", "Ventil"]],
        "Old": [["en", "fr"], ["valve", "valve"]],
    }
    workbook(path, sheets)
    book = openpyxl.load_workbook(path)
    book["French"].merge_cells("A2:A3")
    book["Old"].sheet_state = "hidden"
    book.save(path)
    assert meanings(path, **EN_FR) == [
        ("valve", "vanne", ""),
        ("valve", "soupape", ""),
        ("pump", "pompe", ""),
        ("valve", "", "robinet"),
    ]
    result = termqa.terms(path, **EN_FR)
    assert len(result.warnings) == 2
    assert len(result.entries) + len(result.skipped) == sum(map(len, sheets.values()))


def test_cells_that_excel_made_into_numbers_times_or_dates(tmp_path):
    rows = [
        ["en", "fr"],
        [911, 112.0],
        [0.1 + 0.2, "0,3"],
        [datetime.timedelta(hours=50, minutes=50), "50-50"],
        [datetime.datetime(2027, 2, 1), "un demi"],
    ]
    workbook(tmp_path / "bank.xlsx", {"A": rows})
    *numbers, date = termqa.terms(tmp_path / "bank.xlsx").entries
    assert [e.source + e.target for e in numbers] == [
        ("911", "112"),
        ("0.3", "0,3"),
        ("50:50", "50-50"),
    ]
    assert (date.category, date.check) == ("informational", "off") and "2027-02-01;" in date.reason


def test_statuses_notes_and_places(write):
    path = write("bank.tsv", "a\tb\tAdmitted\tSeldom\nc\td\tDo not use\t\nE\t\tDNT\t\n")
    allowed, banned, kept = termqa.terms(path).entries
    assert (allowed.status, allowed.note, kept.status) == ("allowed", "Seldom", "keep")
    assert (banned.forbidden, banned.location) == (("d",), f"{path}, row 2")


@pytest.mark.parametrize(
    "content",
    ["# A list\nsupply chain 공급망\nbuild 빌드\n", "supply chain = 공급망\n\nbuild = 빌드\n"],
)
def test_a_text_list_without_tabs(write, content):
    assert meanings(write("b.txt", content)) == [
        ("supply chain", "공급망", ""),
        ("build", "빌드", ""),
    ]


@pytest.mark.parametrize("header", ["Term,Definition\n", "English,Meaning\n", ""])
def test_a_monolingual_bank_gives_notes_but_cannot_pass_a_job(write, header):
    meaning = "A device that moves or holds back a fluid."
    bank = write(
        "own.csv", header + "".join(f"{t},{meaning}\n" for t in ("pump", "tap", "fuel pump"))
    )
    assert {(e.category, e.note) for e in termqa.terms(bank).entries} == {
        ("informational", meaning)
    }
    job = write("job.csv", "en,fr\nThe fuel pump,Le moteur\n")
    with pytest.raises(termqa.InputError, match="no translations"):
        termqa.check(job, bank)
    findings = termqa.check(job, [bank, write("bank.csv", "en,fr\npump,pompe\n")]).findings
    assert [finding.kind for finding in findings] == ["missing", "usage"]


def test_a_row_with_one_side_is_reported(write):
    bank = write("bank.csv", "en,fr\nvalve,vanne\ntap,\n")
    [warning] = termqa.check(write("job.csv", "en,fr\nValve,Vanne\n"), bank).warnings
    assert "row 3: not checked" in warning


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bank.csv", "", "no usable term"),
        ("bank.csv", "en,fr\nseal,\n", "no usable term"),
        ("bank.csv", "en,de\na,b\n", "nothing is in fr .the columns are en, de.*--terms"),
        ("bank.csv", "en,fr-CA,fr-FR\na,b,c\n", "Choose fr-CA or fr-FR with --target-lang"),
        ("bank.csv", "en,fr\na,b\nnut, hex,écrou\n", "row 3: 3 cells"),
        ("bank.csv", 'en,fr\na,b\n"c,d\ne,f\n', "row 3: a quoted cell is not closed"),
        ("bank.xlsx", "not a workbook", "damaged"),
        ("bank.pdf", "", "Ask for the Word or Excel file"),
        ("bank.json", "", "Save it as CSV"),
    ],
)
def test_bad_banks(write, name, content, message):
    with pytest.raises(termqa.InputError, match=message) as error:
        termqa.check(write("job.csv", "en,fr\nA seal,Un joint\n"), write(name, content))
    assert name in str(error.value)


@pytest.mark.parametrize("name", ["bank.xlsx", "bank.docx"])
def test_a_zip_that_unpacks_to_far_too_much_is_refused(tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(60_000_000))
    with pytest.raises(termqa.InputError, match="unpacks to 60 MB"):
        termqa.terms(tmp_path / name)
