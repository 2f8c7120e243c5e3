"""The checks together: choosing them, a job with no bank, and their way to every front end."""

import json

import openpyxl
import pytest

import termqa
from conftest import SAMPLE, fill, flag_in, run, session_of
from termqa.checks.choice import CHECKS

JOB = "en,fr\nTighten to 25 Nm.,Serrez à 52 Nm.\nOpen the valve.,\nClose it.,Fermez-la.\n"


def test_the_sample_job_shows_each_check():
    result = json.loads(run("check", SAMPLE, "--format", "json").stdout)
    alarms = [f["check"] for f in result["findings"] if f["severity"] != "note"]
    assert [check for check in CHECKS if alarms.count(check) == 1] == list(CHECKS[1:])
    assert result["checks"] == list(CHECKS)


def test_with_no_bank_every_output_says_that_terms_were_not_checked(write):
    job = write("job.csv", JOB)
    assert "Terms were not checked" in run("check", job).stdout
    result = json.loads(run("check", job, "--format", "json").stdout)
    assert not result["summary"]["terms-checked"] and "terms" not in result["checks"]
    termqa.report(job, out=job.with_name("report.xlsx"))
    rows = openpyxl.load_workbook(job.with_name("report.xlsx"))["Summary"].values
    assert "not checked" in str(list(rows))


@pytest.mark.parametrize(
    ("checks", "status", "said"),
    [
        ("terms", 2, "Name a bank with --terms"),
        ("terms,numbers", 2, "Name a bank with --terms"),
        ("nombres", 2, "no check called “nombres”"),
        ("Numbers, tags", 1, "1 alarm"),
        ("tags", 0, "Checked only: tags."),
    ],
)
def test_checks_can_be_chosen(write, checks, status, said):
    done = run("check", write("job.csv", JOB), "--checks", checks)
    assert done.returncode == status and said in done.stdout + done.stderr


def test_the_settings_choose_checks_too(write):
    write("termqa.toml", 'checks = ["untranslated"]')
    assert "1 alarm" in run("check", write("job.csv", JOB)).stdout


@pytest.mark.parametrize("target", ["", "Open the valve of pump {} before you start."])
def test_a_file_that_is_not_translated_is_one_finding(write, target):
    source = "Open the valve of pump {} before you start."
    rows = [[source.format(n), target.format(n)] for n in range(500)]
    job = write("job.csv", [["en", "fr"], *rows, ["Wait 5 days.", "Attendez 6 jours."]])
    found = termqa.check(job, write("bank.csv", "en,fr\nvalve,vanne\n")).findings
    assert sorted(f.kind for f in found if f.is_alarm) == ["changed-number", "not-started"]


def test_a_review_with_no_bank_clears_and_keeps_other_findings(write):
    job = write("job.csv", JOB)
    session = session_of(job, None)
    empty, number = flag_in(session, 3, "empty"), flag_in(session, 2)
    assert not session.attempt(lambda: session.steps.edit(empty, "", "Ouvrez la vanne."))
    assert not session.attempt(lambda: session.steps.judge_all([number], False))
    assert [session.review.state(flag) for flag in (empty, number)] == ["fixed", "dismissed"]
    termqa.save(job)
    assert termqa.check(job).summary.alarms == 0


def test_a_report_with_no_bank_applies(write):
    job = write("job.csv", JOB)
    termqa.report(job, out=(report := job.with_name("report.xlsx")))
    fill(report, "Open the valve.", corrected_translation="Ouvrez la la vanne.")
    fill(report, "Tighten to 25 Nm.", decision="Dismiss")
    assert "typed twice" in termqa.apply(report).alarms[0].reason
    assert [f.kind for f in termqa.check(job).findings] == ["doubled-word"]
