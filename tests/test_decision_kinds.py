"""Queries, decisions for one job only, and added terms, as every command sees them."""

import pytest

import termqa
from conftest import run
from termqa.decisions import making
from termqa.decisions.store import Stores, record
from termqa_importers.patches import RefusalError
from termqa_importers.records import Languages, Segment

VALVE = "en,fr\nvalve,vanne\n"
OPEN = "en,fr\nOpen the valve and the hatch.,Ouvrez le robinet et la porte.\n"
SEGMENT = Segment("2", "Open the valve and the hatch.", "Ouvrez le robinet et la porte.")
EN_FR = Languages("en", "fr")


def test_a_queried_flag_stays_a_finding_until_it_is_answered(write):
    job, bank = write("a.csv", OPEN), write("bank.csv", VALVE)
    [finding], store = termqa.check(job, bank).findings, Stores(None).beside(job)
    with pytest.raises(RefusalError, match="question"):
        making.judgement(finding, None, "fr")
    store.record(making.judgement(finding, None, "fr", "Is robinet fine?"))
    result = termqa.check(job, bank)
    assert ([f.decision for f in result.findings], result.summary.alarms) == (["queried"], 1)
    assert "query missing “valve”" in run("decisions", job).stdout
    store.record(making.judgement(finding, False, "fr"))
    assert [f.decision for f in termqa.check(job, bank).hidden] == ["dismissed"]


def test_a_decision_in_this_job_spares_the_other_jobs_in_its_folder(write):
    ours, other, bank = write("a.csv", OPEN), write("b.csv", OPEN), write("bank.csv", VALVE)
    [finding] = termqa.check(ours, bank).findings
    record(making.in_this_job(making.mute(finding, ""), [ours], Stores(None)))
    result = termqa.check([ours, other], bank)
    assert ([f.file for f in result.findings], result.muted) == ([str(other)], ["valve"])
    assert [(f.file, f.decision) for f in result.hidden] == [(str(ours), "muted")]
    assert termqa.check(other, bank).muted == []

    renamed = write("bank v2.csv", VALVE)
    assert run("adopt", ours, "--terms", renamed).returncode == 0
    assert [f.file for f in termqa.check([ours, other], renamed).findings] == [str(other)]


def test_an_added_term_is_checked_until_the_bank_has_it(write):
    job, bank = write("job/a.csv", OPEN), write("bank.csv", VALVE)
    term = making.added_term("hatch", "trappe", "", SEGMENT, EN_FR, str(bank), [])
    Stores(None).beside(bank).record(term)
    assert {f.term for f in termqa.check(job, bank).findings} == {"valve", "hatch"}
    write("bank.csv", VALVE + "hatch,écoutille\n")
    expected = {f.term: f.expected for f in termqa.check(job, bank).findings}
    assert expected["hatch"] == ("écoutille",)


def test_a_job_with_no_bank_is_checked_against_its_added_terms(write):
    job = write("a.csv", OPEN)
    Stores(None).beside(job).record(
        making.added_term("hatch", "trappe", "", SEGMENT, EN_FR, "", [])
    )
    assert [(f.term, f.kind) for f in termqa.check(job).findings] == [("hatch", "missing")]
