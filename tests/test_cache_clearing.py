"""What is cleared from the cache, and what is left alone."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from termqa import cache

BANK, REPORT = "bank-0123456789abcdef", "report-0123456789abcdef"
OLD_FRENCH, FRENCH = "dictionary-fr-00000000", "dictionary-fr-11111111"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMQA_CACHE", str(tmp_path / "cache"))
    cache.folder().mkdir()
    return cache.folder()


def aged(path, days):
    os.utime(path, (time.time() - days * 24 * 3600,) * 2)


def leave(folder, ages):
    for name, days in ages.items():
        (folder / name).write_bytes(b"")
        aged(folder / name, days)


def names(folder):
    return {path.name for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("name", "days"), [(BANK, 30), (REPORT, 365), (FRENCH, 180), (f"{BANK}.4711", 1)]
)
def test_each_kind_goes_after_its_time(folder, name, days):
    leave(folder, {name: days - 0.1})
    cache.clear_unused(folder)
    assert names(folder) == {name}
    leave(folder, {name: days + 0.1})
    cache.clear_unused(folder)
    assert not names(folder)


def test_a_replaced_dictionary_goes_sooner_than_another_languages(folder):
    leave(folder, {OLD_FRENCH: 8, FRENCH: 0, "dictionary-fi-00000000": 8})
    cache.clear_unused(folder)
    assert names(folder) == {FRENCH, "dictionary-fi-00000000"}


def test_two_versions_in_use_keep_their_dictionaries(folder):
    leave(folder, {OLD_FRENCH: 6, FRENCH: 0})
    cache.clear_unused(folder)
    assert names(folder) == {OLD_FRENCH, FRENCH}


def test_use_keeps_a_file(folder):
    cache.keep(BANK, b"terms")
    aged(folder / BANK, 100)
    assert cache.load(BANK) == b"terms"
    cache.clear_unused(folder)
    assert names(folder) == {BANK}


def test_nothing_else_is_touched(folder):
    others = ["bank-acme.xlsx", f"{BANK}.bak", f"my-{BANK}", "dictionary-fr", "report-2024"]
    (folder / "models").mkdir()
    (folder / REPORT).mkdir()
    leave(folder, dict.fromkeys([*others, f"models/{BANK}"], 1000))
    aged(folder / REPORT, 1000)
    cache.clear_unused(folder)
    assert names(folder) == {*others, "models", REPORT}
    assert names(folder / "models") == {BANK}


def test_a_file_that_another_process_holds_is_passed_over(folder, monkeypatch):
    leave(folder, {BANK: 500, REPORT: 1000})
    unlink = Path.unlink

    def refusing(path):
        if path.name == BANK:
            raise PermissionError
        unlink(path)

    monkeypatch.setattr(Path, "unlink", refusing)
    cache.clear_unused(folder)
    assert names(folder) == {BANK}


def test_a_check_clears_what_an_earlier_one_left(folder, tmp_path):
    def check(bank):
        rows = "".join(f"pump {n},pump {n}\n" for n in range(600))
        (tmp_path / bank).write_text(f"en,ja\n{rows}")
        command = [sys.executable, "-m", "termqa", "check", "job.csv", "--terms", bank]
        assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).stdout

    (tmp_path / "job.csv").write_text("en,ja\npump 1,pump 1\n")
    check("first.csv")
    (copy,), (dictionary,) = folder.glob("bank-*"), folder.glob("dictionary-*")
    stale = dictionary.rename(folder / "dictionary-en-00000000")
    dictionary.write_bytes(stale.read_bytes())
    aged(copy, 31)
    aged(stale, 8)
    check("second.csv")
    assert not copy.exists()
    assert list(folder.glob("dictionary-*")) == [dictionary]
    assert len(list(folder.glob("bank-*"))) == 1
