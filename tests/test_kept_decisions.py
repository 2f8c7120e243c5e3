"""Decisions outlast a restart and an edit with no bank, and damaged input costs only itself."""

import pytest

import termqa
from conftest import fill, run, session_of
from test_kept_work import HALF, TWO, decided, fill_term, judge, targets

BANK = [
    ["en", "fr", "status"],
    ["pump", "pompe", ""],
    ["valve", "soupape", ""],
    ["pump", "engin", "forbidden"],
]


@pytest.fixture(params=["bank.csv", "client/bank.csv"])
def bank(request, write, tmp_path):
    (tmp_path / "client").mkdir()
    return write(request.param, BANK)


@pytest.fixture
def job(write):
    return write("job.csv", [["en", "fr"], TWO])


def test_undo_reaches_a_replaced_decision_after_a_restart(job, bank):
    for term, is_real in [("valve", False), ("pump", False), ("pump", True), ("pump", None)]:
        judge(job, bank, term, is_real)
    steps, states = session_of(job, bank).steps, []
    while steps.done:
        steps.undo()
        states.append(decided(job, bank))
    assert [(state["pump"], state["valve"]) for state in states] == [
        ("confirmed", "dismissed"),
        ("dismissed", "dismissed"),
        ("", "dismissed"),
        ("", ""),
    ]


def test_undo_reaches_a_mute_for_every_job_at_a_flag_that_was_not_open(write, job, bank):
    judge(job, bank, "pump", True)
    session = session_of(job, bank)
    session.steps.mute(next(f for f in session.review.flags.values() if f.term == "pump"))
    other = write("other.csv", [["en", "fr"], [TWO[0], HALF]])
    assert session_of(other, bank).steps.done == []
    assert "mute" in session_of(job, bank).steps.undo().label
    assert decided(job, bank) == {"valve": "", "pump": "confirmed"}


@pytest.mark.parametrize(
    ("old", "new", "state"),
    [
        (TWO[1], HALF, "dismissed"),
        (TWO[1], HALF.replace("moteur", "camion"), ""),
        (
            TWO[1].replace("le moteur", "cet engin"),
            HALF.replace("le moteur", "cet engin"),
            "dismissed",
        ),
        (TWO[1].replace("le moteur", "cet engin"), HALF.replace("le moteur", "ces engins"), ""),
    ],
)
def test_a_dismissal_follows_an_edit_of_other_words_with_no_bank(write, bank, old, new, state):
    job = write("job.csv", [["en", "fr"], [TWO[0], old]])
    judge(job, bank, "pump", False)
    termqa.save(job, {next(iter(termqa.segments(job))): new})
    assert (targets(job), decided(job, bank)) == ([new], {"pump": state})


def test_a_dismissal_follows_the_edit_command_in_a_file_that_names_no_languages(write, bank):
    job = write("job.csv", [["source", "target"], TWO])
    judge(job, bank, "pump", False)
    assert run("edit", job, next(iter(termqa.segments(job))).segment.id, HALF).returncode == 0
    assert decided(job, bank) == {"pump": "dismissed"}


def test_a_dismissal_follows_a_replacement_with_no_bank(job, bank):
    judge(job, bank, "pump", False)
    termqa.replace(job, "robinet", "soupape", write=True)
    assert (targets(job), decided(job, bank)) == ([HALF], {"pump": "dismissed"})


@pytest.mark.parametrize(("words", "state"), [("moteur", "dismissed"), ("camion", "")])
def test_a_reports_dismissal_follows_an_edit_with_no_bank(job, bank, tmp_path, words, state):
    termqa.report(job, bank, report := tmp_path / "r.xlsx")
    fill_term(report, "pump", decision="Dismiss")
    termqa.apply(report)
    termqa.save(job, {next(iter(termqa.segments(job))): HALF.replace("moteur", words)})
    assert decided(job, bank) == {"pump": state}


@pytest.mark.parametrize("has_bank", [True, False])
def test_stats_goes_on_past_a_file_that_is_damaged_halfway(write, job, has_bank):
    bank = write("bank.csv", BANK) if has_bank else None
    long = write("long.csv", [["en", "fr"], *[TWO] * 4000, ["The pump " * 12_000, "La pompe"]])
    figures = termqa.stats([long, job], bank).figures
    assert figures.summary.segments == 1 and figures.files == [str(job)]
    assert "long.csv" in figures.unchecked[0]


@pytest.mark.parametrize("value", ["#NOM ?", "#WERT!", "Err:509"])
def test_an_error_value_in_any_language_is_no_correction(write, tmp_path, value):
    job, report = write("job.csv", [["en", "fr"], ["Valve", "Robinet"]]), tmp_path / "r.xlsx"
    termqa.report(job, write("bank.csv", BANK), report)
    fill(report, "Valve", corrected_translation=value)
    assert "formula" in termqa.apply(report).unapplied[0].reason
    assert targets(job) == ["Robinet"]
