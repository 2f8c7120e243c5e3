"""Odd files, and a system that fails."""

import os
import subprocess
import sys

import pytest
import xlsxwriter

import termqa
from conftest import run

BANK = [["en", "fr"], ["pump", "pompe"]]


@pytest.fixture
def job(write):
    return write("job.csv", [["en", "fr"], ["A pump.", "Un moteur."]]), write("bank.csv", BANK)


def test_a_closed_pipe_changes_no_status(job, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    words = ["-m", "termqa", "report", job[0], "--terms", job[1], "--out", tmp_path / "r.xlsx"]
    assert subprocess.call([sys.executable, *words], stdout=writer, stderr=writer) == 0
    os.close(writer)


def test_a_console_without_arrows_and_quotes(job):
    done = run("check", job[0], "--terms", job[1], PYTHONIOENCODING="cp437")
    assert "pump -> pompe" in done.stdout and '"pompe"' in done.stdout


@pytest.mark.parametrize("path", [r"glossaries\bank.csv", r"C:\Users\bank.csv", r"\u0000"])
def test_a_backslash_in_the_settings_is_explained(job, write, path):
    write("termqa.toml", f'terms = ["{path}"]')
    assert "single quotes" in run("check", job[0]).stderr


@pytest.mark.parametrize("cells", [["XFD1048576"], ["A1", "XFD1048576"], ["A1", "XFD1000"]])
def test_a_far_cell_is_refused(job, tmp_path, cells):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        for cell in cells:
            sheet.write(cell, "x")
    with pytest.raises(termqa.InputError, match="far outside its table"):
        termqa.check(tmp_path / "far.xlsx", job[1])


def test_a_cell_of_many_lines_does_not_choose_the_separator(job, write):
    lines = 'Type "a"; then b\n' * 300
    write("job.csv", [["en", "fr"], [f"A pump.\n{lines}", lines]])
    assert [finding.term for finding in termqa.check(*job).findings] == ["pump"]


def test_a_long_run_without_spaces_is_checked(job, write):
    write("job.csv", [["en", "fr"], ["A pump.", "pom-" * 20_000]])
    assert [finding.kind for finding in termqa.check(*job).findings] == ["missing"]


def test_a_save_warns_of_a_damaged_store(job, write):
    write("termqa.decisions.jsonl", '{"kind":"edit","id":"')
    assert "damaged" in run("save", job[0]).stderr


def test_a_bank_in_other_languages_is_no_pass(job, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "bank.xlsx") as book:
        for rows in ([["en", "de"], ["pump", "Pumpe"]], [["Source", "Target"], ["USB", "USB"]]):
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    with pytest.raises(termqa.InputError, match="nothing is in fr"):
        termqa.check(job[0], tmp_path / "bank.xlsx")
