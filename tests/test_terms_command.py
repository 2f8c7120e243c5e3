"""`termqa terms`: its listing, the problems that it finds, and its exports."""

import json

import openpyxl
import pytest
from msgspec.structs import replace

import termqa
from conftest import SAMPLE, meanings, run

BANKS = [SAMPLE / "aide-memoire.docx", SAMPLE / "client.xlsx"]
FORMATS = ["out.xlsx", "out.csv", "out.tbx"]


def test_json():
    done = run("terms", "--format", "json", cwd=SAMPLE)
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    counts = {"entries": 45, "fixed": 29, "needs-processing": 11, "informational": 5}
    assert result["summary"] == counts | {"guesses": 0, "skipped": 20, "problems": 0}
    assert result["entries"][7] == {
        "location": "aide-memoire.docx, table 1, row 9",
        "source": ["business plan"],
        "target": ["plan d'entreprise", "plan d'activités"],
        "forbidden": [],
        "category": "needs-processing",
        "reason": "any of the alternatives",
        "note": "",
        "check": "error",
        "guess": False,
    }


def test_text_lists_entries_and_on_request_what_was_skipped():
    usual, skipped = run("terms", BANKS[0]), run("terms", BANKS[0], "--show", "skipped")
    assert "riding → circonscription, not comté  table 3, row 3" in usual.stdout
    assert "lines skipped (--show skipped)" in usual.stdout
    assert "a heading: Usage" in skipped.stdout and "riding" not in skipped.stdout


def test_many_languages_need_a_choice():
    done = run("terms", BANKS[1])
    assert done.returncode == 2 and "French (Canada)" in done.stderr and "-lang" in done.stderr


def test_problems(write):
    first = """en,fr,status
        pump,pompe
        Pump,Pompe
        valve,vanne
        valve,robinet
        tap,robinet
        car,voiture
        car,auto,allowed
        bus,autobus
        bus,autobus,forbidden
        ,pompe,forbidden"""
    banks = [write("a.csv", first), write("b.csv", "en,fr\ncar,automobile\n")]
    problems = termqa.terms(banks).problems
    assert [(problem.kind, problem.term, len(problem.locations)) for problem in problems] == [
        ("conflict", "valve", 2),
        ("conflict", "car", 3),
        ("conflict", "bus", 2),
        ("conflict", "pompe", 3),
        ("duplicate", "pump", 2),
        ("ambiguous-in-reverse", "robinet", 2),
    ]
    assert "wins over “automobile”" in run("terms", *banks, "--show", "problems").stdout


@pytest.fixture
def odd_bank(write):
    rows = [
        ["en", "fr", "status", "note"],
        ["=SUM(A1)", "+33 <b>&amp;</b>", "", "@note\x07 with 'quotes'"],
        ["'=x", "<r>y</r>", "allowed", "-"],
        ["to table", "déposer (soumettre)", "maybe"],
        ["amendment", "modification"],
        ["", "", "", "nothing"],
        ["lone", ""],
    ]
    return write("odd.csv", rows)


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_reads_back_unchanged_and_checks_alike(tmp_path, odd_bank, name):
    banks, out = [*BANKS, odd_bank], tmp_path / name
    read = termqa.terms(banks)
    read.export(out)
    again = termqa.terms(out)
    assert again.languages == read.languages
    assert [replace(e, location="") for e in again.entries] == [
        replace(e, location="") for e in read.entries
    ]
    job = SAMPLE / "debate.xlf"
    found = [[replace(f, bank="") for f in termqa.check(job, b).findings] for b in (out, banks)]
    assert found[0] == found[1]


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_works_in_reverse_and_without_languages(tmp_path, write, name):
    termqa.terms(write("bank.tsv", "\tmot\tCapital M\nriding\tcirconscription\n")).export(
        tmp_path / name
    )
    options = {"bank_langs": "en,fr", "source_lang": "fr"}
    assert meanings(tmp_path / name, **options) == [
        ("mot", "", ""),
        ("circonscription", "riding", ""),
    ]


def test_an_export_has_a_sheet_for_each_category_and_no_formula(tmp_path, odd_bank):
    for name in FORMATS[:2]:
        assert run("terms", odd_bank, "--out", tmp_path / name).returncode == 0
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert book.sheetnames == ["fixed", "needs-processing", "informational"]
    assert (book["fixed"]["A2"].value, book["fixed"]["A2"].data_type) == ("=SUM(A1)", "s")
    assert "\n'=SUM(A1),'+33" in (tmp_path / "out.csv").read_text("utf-8")


def test_an_export_destroys_nothing(tmp_path, write):
    bank, other, out = write("a.csv", "en,fr\na,b\n"), write("b.csv", "mine"), tmp_path / "out.csv"
    for path, message in ((bank, "never changes"), (other, "not an export")):
        before = path.read_bytes()
        with pytest.raises(termqa.InputError, match=message):
            termqa.terms(bank).export(path)
        assert path.read_bytes() == before
    assert termqa.terms(bank).export(out) is None
    out.write_bytes(out.read_bytes() + b"car,voiture/auto\r\n")
    backup = termqa.terms(bank).export(out).rename(tmp_path / "edited.csv")
    assert meanings(backup) == [("a", "b", ""), ("car", "voiture | auto", "")]
