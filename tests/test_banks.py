"""Term banks as people save them."""

import openpyxl
import pytest

from conftest import csv_text
from termqa_importers.errors import InputError
from termqa_importers.records import Languages
from termqa_importers.table_bank import read_bank

ROWS = [["seal", "joint d'étanchéité"], ["nut, hex", "écrou à six pans"]]
PAIRS = [tuple(row) for row in ROWS]
EN_FR = Languages("en", "fr")
UNKNOWN = Languages()


def pairs(path, wanted=EN_FR, unnamed=UNKNOWN):
    return [(entry.source, entry.target) for entry in read_bank(path, wanted, unnamed).entries]


@pytest.mark.parametrize(
    "header",
    [
        [],
        [["en", "fr"]],
        [["EN-gb", "fr_CA"]],
        [["English", "Français"]],
        [[" Source term ", "TARGET"]],
        [["Terme anglais", "French (Canada)"]],
        [["Source (English)", "Translation (fr)"]],
        [["Term", "Translation"]],
        [["Source: English", "Target: French"], ["Source", "Target"]],
        [["Glossary"], [], ["Client:", "Acme"], ["eng", "fra"], ["", ""]],
    ],
    ids=str,
)
def test_headers(write, header):
    assert pairs(write("bank.csv", header + ROWS)) == PAIRS


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_separators_and_encodings(write, separator, encoding):
    text = csv_text([["en", "fr"], *ROWS], delimiter=separator)
    assert pairs(write("bank.csv", text, encoding)) == PAIRS


def test_columns_are_found_by_language_and_not_by_position(write):
    rows = [["id", "de", "Note (fr)", "fr", "en"]]
    rows += [[str(n), "x", "n", target, source] for n, (source, target) in enumerate(ROWS)]
    assert pairs(write("bank.csv", rows), Languages("en-CA", "fr-CA")) == PAIRS


def test_a_bank_without_languages_can_be_turned(write):
    path = write("bank.csv", [row[::-1] for row in ROWS])
    assert pairs(path, unnamed=Languages("fr", "en")) == PAIRS


def test_a_ban_does_not_hold_in_reverse(write):
    path = write("bank.csv", "en,fr,status\nbill,projet de loi\nbill,loi,forbidden\n")
    assert pairs(path, Languages("fr", "en")) == [("projet de loi", "bill")]


def test_a_ban_holds_whichever_column_comes_first(write):
    path = write("bank.csv", "fr,en,status\nprojet de loi,bill\nloi,bill,forbidden\n")
    assert pairs(path) == [("bill", "projet de loi"), ("bill", "loi")]


@pytest.mark.parametrize(
    "content",
    [
        "en,fr,Usage\nvalve,vanne,\nvalve,robinet,forbidden\n",
        "en,fr,statut\nvalve,vanne,préférée\nvalve,robinet,Ne pas utiliser\n",
        "en,fr,status\nvalve,vanne,✓\nvalve,robinet,❌\n",
        "English,French,French (do not use)\nvalve,vanne,robinet\n",
        "en,fr,Forbidden\nvalve,vanne,FALSE\nvalve,robinet,TRUE\n",
        "en,en status,fr,fr status\nvalve,ok,vanne,ok\nvalve,ok,robinet,forbidden\n",
        "1,valve,vanne,noun,\n2,valve,robinet,noun,forbidden\n",
        "en\tfr\nvalve\tvanne\nvalve\trobinet\tforbidden\n",
        "Source language,Source,Target,Status\nen,valve,vanne\nen,valve,robinet,wrong",
    ],
)
def test_a_ban_never_becomes_a_permission(write, content):
    entries = read_bank(write("bank.csv", content), EN_FR, UNKNOWN).entries
    assert [(e.source, e.target, e.status) for e in entries] == [
        ("valve", "vanne", "preferred"),
        ("valve", "robinet", "forbidden"),
    ]


def test_sheets_that_are_hidden_banned_merged_or_in_other_languages(tmp_path):
    book = openpyxl.Workbook()
    sheets = {
        "French": [["en", "fr"], ["valve", "vanne"], [None, "soupape"]],
        "Forbidden": [["en", "fr"], ["valve", "robinet"]],
        "German": [["en", "de"], ["valve", "Ventil"]],
        "Old": [["en", "fr"], ["valve", "valve"]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book["French"].merge_cells("A2:A3")
    book["Old"].sheet_state = "hidden"
    book.save(tmp_path / "bank.xlsx")
    bank = read_bank(tmp_path / "bank.xlsx", EN_FR, UNKNOWN)
    assert [(e.source, e.target, e.status) for e in bank.entries] == [
        ("valve", "vanne", "preferred"),
        ("valve", "soupape", "preferred"),
        ("valve", "robinet", "forbidden"),
    ]
    assert len(bank.warnings) == 2


def test_statuses_notes_and_places(write):
    path = write("bank.tsv", "a\tb\tAdmitted\tRare\nc\td\tDo not use\t\nE\t\tDNT\t\n")
    entries = read_bank(path, EN_FR, UNKNOWN).entries
    assert [(e.status, e.note) for e in entries] == [
        ("allowed", "Rare"),
        ("forbidden", ""),
        ("keep", ""),
    ]
    assert entries[1].location == f"{path}, row 2"


def test_a_workbook_with_a_cover_sheet_and_numbers(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for name, rows in (("A", ROWS), ("B", [[911, 112]])):
        sheet = book.create_sheet(name)
        for row in [["Terms"], [], ["en", "fr"], *rows]:
            sheet.append([None, *row])
    book.save(tmp_path / "bank.xlsx")
    bank = read_bank(tmp_path / "bank.xlsx", EN_FR, UNKNOWN)
    assert [(entry.source, entry.target) for entry in bank.entries] == [*PAIRS, ("911", "112")]
    assert "sheet Sheet" in bank.warnings[0]


def test_a_row_with_one_side_is_reported(write):
    [warning] = read_bank(write("bank.csv", "en,fr\na,b\nc,\n"), EN_FR, UNKNOWN).warnings
    assert "row 3" in warning


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bank.csv", "", "no usable term"),
        ("bank.csv", "en,fr\nseal,\n", "no usable term"),
        ("bank.csv", "en,de\na,b\n", "no column is in fr .the columns are en, de.*--target-lang"),
        ("bank.csv", "en,fr-CA,fr-FR\na,b,c\n", "several columns could be fr.*--target-lang"),
        ("bank.csv", "en,fr,status\na,b,maybe\n", "row 2: “maybe” is not a status"),
        ("bank.csv", "en,fr\na,b\nnut, hex,écrou\n", "row 3: 3 cells"),
        ("bank.csv", 'en,fr\na,b\n"c,d\ne,f\n', "row 3: a quoted cell is not closed"),
        ("bank.xlsx", "not a workbook", "damaged"),
        ("bank.pdf", "", "Save it as CSV"),
    ],
)
def test_bad_banks(write, name, content, message):
    with pytest.raises(InputError, match=message) as error:
        read_bank(write(name, content), EN_FR, UNKNOWN)
    assert name in str(error.value)
