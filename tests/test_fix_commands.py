"""`termqa fix` and `termqa replace`: what they show, what they write, and undoing it."""

import json
import re

import pytest

import termqa
from conftest import flag_in, run, session_of

ROWS = [
    ("I withdraw my amendment.", "Je retire ma modification."),
    ("The riding is large.", "Le comté est grand."),
    ("The riding is small.", "Le comté est petit."),
    ("The riding votes, as it must.", "Le comté vote, comme il le doit."),
]


@pytest.fixture
def job(write):
    units = "".join(
        f'<trans-unit id="{n}"><source>{source}</source><target>{target}</target></trans-unit>'
        for n, (source, target) in enumerate(ROWS, 1)
    )
    head = '<xliff version="1.2"><file source-language="en" target-language="fr"><body>'
    return write("job.xlf", f"{head}{units}</body></file></xliff>")


@pytest.fixture
def bank(write):
    return write(
        "bank.csv", [["en", "fr"], ["amendment", "amendement"], ["riding", "circonscription"]]
    )


def targets(job):
    return [passage.segment.target for passage in termqa.segments(job)]


def test_fix_shows_differences_and_changes_nothing(job, bank):
    before = job.read_bytes()
    done = run("fix", job, "--terms", bank)
    assert "Je retire [-ma modification-]{+mon amendement+}." in done.stdout
    assert "3 fixes and 1 guess" in done.stdout and "“il” may have to agree" in done.stdout
    listed = json.loads(run("fix", job, "--terms", bank, "--format", "json").stdout)["segments"]
    assert [(s["segment"], s["guess"]) for s in listed] == [(n, n == "4") for n in "1234"]
    assert listed[1]["fix"] == "La circonscription est grande."
    assert job.read_bytes() == before


def test_write_saves_nothing_that_nobody_chose(job, bank):
    before = job.read_bytes()
    fixes = termqa.fix(job, bank, write=True)
    assert job.read_bytes() == before and not fixes.step
    assert all("not confirmed" in segment.left for segment in fixes.segments)


def test_write_saves_a_named_term_but_no_guess_and_is_undone_in_one_step(job, bank):
    before = job.read_bytes()
    done = run("fix", job, "--terms", bank, "--term", "Riding", "--write")
    fixed = ["La circonscription est grande.", "La circonscription est petite."]
    assert targets(job) == [ROWS[0][1], *fixed, ROWS[3][1]] and "backup:" in done.stderr
    step = re.search(r"termqa undo (fix-\w+)", done.stderr)[1]
    assert run("undo", step, job).returncode == 0
    assert job.read_bytes() == before
    assert "undone already" in run("undo", step, job).stderr


def test_write_saves_confirmed_flags(job, bank):
    session = session_of(job, bank)
    session.steps.judge_all([flag_in(session, 2)], True)
    termqa.fix(job, bank, write=True)
    assert targets(job) == [ROWS[0][1], "La circonscription est grande.", ROWS[2][1], ROWS[3][1]]


def test_an_unsaved_edit_is_never_replaced(job, bank):
    session = session_of(job, bank)
    session.steps.edit(flag_in(session, 2), ROWS[1][1], "La circonscription est vaste.")
    fixes = termqa.fix(job, bank, term="riding", write=True)
    assert "not saved yet" in fixes.segments[0].left
    termqa.save(job)
    assert targets(job)[1:3] == ["La circonscription est vaste.", "La circonscription est petite."]


def test_undo_leaves_a_segment_that_was_edited_since(job, bank):
    step = termqa.fix(job, bank, term="riding", write=True).step
    termqa.save(job, {list(termqa.segments(job))[1]: "Elle est vaste."})
    assert run("undo", step, job).returncode == 0
    assert targets(job)[1:3] == ["Elle est vaste.", ROWS[2][1]]


def test_a_locked_segment_is_shown_and_not_written(write, bank):
    unit = (
        '<trans-unit id="1" mq:locked="locked"><source>{}</source><target>{}</target></trans-unit>'
    )
    head = (
        '<xliff version="1.2" xmlns:mq="MQXliff"><file source-language="en" target-language="fr">'
    )
    job = write("job.mqxliff", f"{head}<body>{unit.format(*ROWS[0])}</body></file></xliff>")
    [segment] = termqa.fix(job, bank, term="amendment", write=True).segments
    assert segment.fix and "locked" in segment.left and targets(job) == [ROWS[0][1]]


def test_a_term_with_no_alarm_is_named(job, bank):
    assert "“ridding”" in termqa.fix(job, bank, term="ridding").warnings[-1]


def test_replace_takes_all_forms_and_can_heed_the_source(write):
    rows = [
        ["Close the valves.", "Fermez les vannes ouvertes."],
        ["The gate and the gate.", "La vanne et l'autre vanne."],
        ["A safety valve.", "Une vanne de sûreté."],
    ]
    job = write("job.csv", [["en", "fr"], *rows])
    fixes = [s.fix for s in termqa.replace(job, "vanne", "robinet").segments]
    assert fixes[:2] == ["Fermez les robinets ouverts.", "Le robinet et l'autre robinet."]
    longer = termqa.replace(job, "vanne", "vanne de sûreté").segments
    assert [s.target for s in longer] == [row[1] for row in rows[:2]]
    done = run("replace", job, "vanne", "robinet", "--source-term", "valve", "--write")
    assert done.returncode == 0
    assert targets(job) == [fixes[0], rows[1][1], "Un robinet de sûreté."]


def test_replace_refuses_to_put_nothing_in(job):
    done = run("replace", job, "comté", " ")
    assert done.returncode == 2 and "NEW" in done.stderr
