"""A store and a report that termqa 0.1.0 wrote stay usable. Never write them again."""

import json
import shutil

import pytest

import termqa
from conftest import ROOT, fill, flag_in, run, session_of
from termqa.decisions.store import NAME, Store

HIDDEN = {"2": "accepted", "3": "muted", "4": "dismissed", "5": "excepted"}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "tests" / "released" / "job", tmp_path / "job")


@pytest.fixture
def job(folder):
    return folder / "job.csv", folder / "bank.csv"


def hidden(*job):
    return {finding.segment: finding.decision for finding in termqa.check(*job).hidden}


def test_every_line_of_the_store_is_read_whole(folder):
    lines = list(map(json.loads, (folder / NAME).read_bytes().splitlines()))
    listed = json.loads(run("decisions", folder, "--all", "--format", "json").stdout)["decisions"]
    by_id = {record["id"]: record for record in listed}
    assert len({line["kind"] for line in lines}) == 8
    assert all(line.items() <= by_id[line["id"]].items() for line in lines)


def test_its_decisions_hold(job):
    result = termqa.check(*job)
    assert hidden(*job) == HIDDEN and [n.kind for n in result.notices] == ["unsaved"]
    shown = {finding.segment: (finding.kind, finding.decision) for finding in result.findings}
    assert (shown["6"], shown["8"], len(shown)) == (("missing", "confirmed"), ("forbidden", ""), 7)


def test_its_kept_edit_is_saved_and_its_steps_are_undone(job):
    assert termqa.save(job[0]).saved == 1 and "la courroie" in job[0].read_text("utf-8")
    steps = session_of(*job).steps
    assert len(steps.done) == 7
    while steps.done:
        steps.undo()
    assert termqa.save(job[0]).saved == 2 and hidden(*job) == {}


def test_beside_several_banks_they_hold_with_a_notice_until_they_are_assigned(job, folder):
    other = shutil.copy(job[1], folder / "other.csv")
    assert hidden(job[0], other) == HIDDEN
    assert "--from unassigned" in termqa.check(job[0], other).warnings[-1]
    before = (folder / NAME).read_bytes()
    assert run("adopt", job[0], "--terms", job[1]).returncode == 0
    assert hidden(*job) == HIDDEN and hidden(job[0], other) == {}
    assert [notice.kind for notice in termqa.check(*job).notices] == ["unsaved"]
    assert (folder / NAME).read_bytes().startswith(before)


def test_assigning_revives_nothing_that_was_overruled_since(job):
    session = session_of(*job)
    session.steps.judge_all([flag_in(session, 4)], is_real=True)
    assert run("adopt", job[0], "--terms", job[1]).returncode == 0 and "4" not in hidden(*job)


def test_its_report_is_applied(job, folder):
    report = folder / "report.xlsx"
    fill(report, "Close the valve.", corrected_translation="Fermez la soupape.")
    fill(report, "Turn the bolt.", decision="Accept rendering", used_instead="vis")
    fill(report, "Oil the gear.", decision="Dismiss")
    applied = termqa.apply(report)
    assert (applied.rows, applied.unapplied, applied.alarms) == (3, [], [])
    assert hidden(*job) == HIDDEN | {"10": "accepted", "12": "accepted", "13": "dismissed"}
    assert "Fermez la soupape." in job[0].read_text("utf-8")
    assert Store(folder / NAME).history[-2].bank == "bank.csv"
