"""A large job's fixes and replacements are the same in several processes as in one."""

import multiprocessing

import pytest

import termqa
from termqa.suggesting import job_fixes


@pytest.fixture
def job(write, monkeypatch):
    """A job of many small batches, whose workers are started as on Windows."""
    monkeypatch.setattr(job_fixes, "_BATCH", 2)
    monkeypatch.setattr(job_fixes, "_SEARCHED_AT_ONCE", 3)
    before = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method("spawn", force=True)
    texts = [("Open valve {}.", "Ouvrez le robinet {}."), ("Go to {}.", "Allez à {}.")]
    yield write(
        "job.csv", [["en", "fr"], *([t.format(n) for t in texts[n % 2]] for n in range(40))]
    )
    multiprocessing.set_start_method(before, force=True)


def test_fixes(job, write):
    bank = write("bank.csv", [["en", "fr"], ["valve", "soupape"]])
    found = termqa.fix(job, bank, processes=2).segments
    assert [s.fix for s in found] == [f"Ouvrez la soupape {n}." for n in range(0, 40, 2)]


@pytest.mark.parametrize("source_term", ["", "valve"])
def test_replacements(job, source_term):
    found = termqa.replace(job, "robinet", "vanne", source_term=source_term, processes=2).segments
    assert [s.fix for s in found] == [f"Ouvrez la vanne {n}." for n in range(0, 40, 2)]


def test_a_batch_in_which_no_source_has_the_term(job):
    assert termqa.replace(job, "robinet", "vanne", source_term="pump").segments == []
