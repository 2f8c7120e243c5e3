"""A large bank is compiled once, and its copy is never out of date."""

import pytest

import termqa
from conftest import run
from termqa.jobs import setup

FILLER = [[f"part {n}", f"pièce {n}"] for n in range(600)]


@pytest.fixture
def job(write, tmp_path, monkeypatch):
    # The dictionaries are opened first, so that they need not be compiled into the new cache.
    job = write("job.csv", [["en", "fr"], ["Open the valves.", "Ouvrez les vannes."]])
    termqa.check(job, write("small.csv", [["en", "fr"], ["valve", "vanne"]]))
    monkeypatch.setenv("TERMQA_CACHE", str(tmp_path / "cache"))
    return job, write("bank.csv", [["en", "fr"], ["valve", "soupape"], ["seal", ""], *FILLER])


def test_the_copy_gives_the_same_result(job, monkeypatch):
    first = termqa.check(*job)
    monkeypatch.delattr(setup, "load_banks")
    assert termqa.check(*job) == first and first.findings and first.warnings


def test_a_report_has_the_entries_all_the_same(job):
    assert termqa.report(*job).bank_problems.equals(termqa.report(*job).bank_problems)


def test_a_new_version_replaces_it(job, write, tmp_path):
    termqa.check(*job)
    write("bank.csv", [["en", "fr"], ["valve", "vanne"], *FILLER])
    assert termqa.check(*job).findings == []
    assert len(list((tmp_path / "cache").glob("bank-*"))) == 1


def test_a_correction_replaces_it(job):
    termqa.check(*job)
    run("correct", "valve", "--terms", job[1], "--translation", "vanne")
    assert termqa.check(*job).findings == []


def test_a_damaged_copy_is_made_again(job, tmp_path):
    first = termqa.check(*job)
    [copy] = (tmp_path / "cache").glob("bank-*")
    copy.write_bytes(copy.read_bytes()[:1000])
    assert termqa.check(*job) == first


def test_a_small_bank_is_not_copied(job, tmp_path):
    termqa.check(job[0], tmp_path / "small.csv")
    assert not (tmp_path / "cache").exists()
