"""What every importer of term banks has to do alike."""

import csv

import pytest

import termqa
from bank_files import WRITERS
from conftest import meanings
from termqa_importers.records import Languages

ENTRIES = [
    ("#MeToo", "#MoiAussi", ""),
    ("airspace", "espace aérien", ""),
    ("business plan", "plan d'entreprise/d'activités", ""),
    ("corporation", "société", "only for a company"),
    ("R&D <1%", "R et D <1 %", ""),
    ("riding", "circonscription", "do not use “comté”"),
    ("Haiti", "Haïti", ""),
]
MEANINGS = [
    ("#MeToo", "#MoiAussi", ""),
    ("airspace", "espace aérien", ""),
    ("business plan", "plan d'entreprise | plan d'activités", ""),
    ("corporation", "société", ""),
    ("R&D <1%", "R et D <1 %", ""),
    ("riding", "circonscription", "comté"),
    ("Haiti", "Haïti", ""),
]
EN_FR = {"source_lang": "en-CA", "target_lang": "fr-CA", "bank_langs": "en,fr"}
FR_EN = {"source_lang": "fr", "target_lang": "English", "bank_langs": "en,fr"}


@pytest.fixture(params=WRITERS)
def write_bank(request, tmp_path):
    def write(entries=ENTRIES):
        WRITERS[request.param](tmp_path / request.param, entries)
        return tmp_path / request.param

    return write


def test_entries_with_their_categories_notes_and_places(write_bank):
    bank = write_bank()
    assert meanings(bank, **EN_FR) == MEANINGS
    result = termqa.terms(bank, **EN_FR)
    assert (result.summary.fixed, result.summary.needs_processing, result.warnings) == (4, 3, [])
    assert (result.entries[3].note, result.entries[3].check) == ("only for a company", "warning")
    places = {entry.location for entry in result.entries if entry.reason}
    assert len(places) == len(ENTRIES) and all(p.startswith(f"{bank}, ") for p in places)


def test_in_reverse(write_bank):
    assert meanings(write_bank(), **FR_EN) == [(fr, en, "") for en, fr, _ in MEANINGS]


def test_a_check_uses_it_and_creates_nothing(write_bank, write, tmp_path):
    bank, job = write_bank(), write("job.csv", "en,fr\nMy riding,Mon comté\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert [finding.kind for finding in termqa.check(job, bank).findings] == ["forbidden"]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_other_languages_are_refused(write_bank):
    with pytest.raises(termqa.InputError, match=r"(\b|_)fr|Français|French"):
        termqa.terms(write_bank(), **EN_FR | {"target_lang": "de"})


def test_an_empty_bank_is_refused(write_bank):
    bank = write_bank([])
    with pytest.raises(termqa.InputError, match=bank.name):
        termqa.terms(bank, **EN_FR)


def test_a_file_that_is_cut_short_never_crashes(write_bank):
    bank = write_bank()
    content = bank.read_bytes()
    for length in range(0, len(content), len(content) // 11):
        bank.write_bytes(content[:length])
        try:
            assert len(termqa.terms(bank, **EN_FR).entries) <= len(ENTRIES)
        except termqa.InputError as error:
            assert bank.name in str(error)


def test_the_hansard_terms_are_fixed(write_bank, shared_data):
    lines = (shared_data / "hansard/pft-enfr.tsv").read_text("utf-8").splitlines()
    summary = termqa.terms(write_bank([(*line.split("\t"), "") for line in lines]), **EN_FR).summary
    assert summary.entries == 605 and summary.fixed >= 590


def test_files_from_real_tools_give_their_counts(shared_data):
    with (shared_data / "formats/MANIFEST.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if "termbank/" in row["path"]]
    assert rows
    for row in rows:
        target = row["target language"].split(",")[0].replace("23 locales", "fr-CA")
        path = shared_data / "formats" / row["path"]
        result = termqa.terms(path, source_lang=row["source language"], target_lang=target)
        assert str(result.summary.entries) == row["count"] or not row["count"], path
        if "MONOLINGUAL" in row["what is notable"]:
            assert result.summary.informational == result.summary.entries > 20, path
        else:
            assert 2 * result.summary.fixed + result.summary.needs_processing > 0, path
            assert result.languages != Languages() or not target, path
