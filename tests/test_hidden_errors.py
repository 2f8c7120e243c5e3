"""One decision hides one error, and what was seen before hides nothing that is new."""

import pytest

import termqa
from conftest import fill, flag_in, run, session_of

BANK = [["en", "fr"], ["valve", "soupape"]]
VALVE = ["Open the valve.", "Ouvrez le robinet."]
SOURCES = [f"Open the {colour} door." for colour in ("red", "blue", "green", "black", "white")]


@pytest.fixture(params=["review", "report"])
def dismiss(request, tmp_path):
    def dismiss(job, kind):
        if request.param == "review":
            session = session_of(job, None)
            flag = next(f for f in session.review.flags.values() if f.kind == kind)
            session.steps.judge_all([flag], False)
        else:
            termqa.report(job, None, book := tmp_path / "r.xlsx")
            findings = termqa.check(job, None).findings
            fill(book, next(f.source for f in findings if f.kind == kind), decision="Dismiss")
            assert termqa.apply(book).unapplied == []

    return dismiss


def alarms(job, bank=None, **options):
    return [f.kind for f in termqa.check(job, bank, **options).findings if f.is_alarm]


def test_one_of_two_lost_numbers_stays(write, dismiss):
    job = write("job.csv", [["en", "fr"], ["Use 5 bolts and 5 nuts.", "Mettez vis et écrous."]])
    dismiss(job, "lost-number")
    assert alarms(job) == ["lost-number"]


def test_a_dismissal_in_one_language_does_not_hold_in_another(write, dismiss):
    rows = [["Open the red door at once.", "Open the red door at once."]]
    dismiss(french := write("fr.csv", [["en", "fr"], *rows]), "copied")
    assert alarms(french) == alarms(write("ca.csv", [["en", "fr-CA"], *rows])) == []
    assert alarms(write("de.csv", [["en", "de"], *rows])) == ["copied"]


def test_a_file_that_was_not_started_is_flagged_again_when_it_is_half_done(write, dismiss):
    rows = [[f"{verb} {source}", ""] for verb in ("Stop.", "Go.", "Wait.") for source in SOURCES]
    dismiss(job := write("job.csv", [["en", "fr"], *rows]), "not-started")
    assert alarms(job) == []
    rows[-1][1] = "Attendez. Ouvrez la porte blanche."
    assert alarms(write("job.csv", [["en", "fr"], *rows])) == ["not-started"]


def test_a_job_does_not_pass_with_a_file_that_is_not_started(write, dismiss, tmp_path):
    write("job/a.csv", [["en", "fr"], ["Open the valve.", "Ouvrez la soupape."]])
    job = write("job/b.csv", [["en", "fr"], *([source, ""] for source in SOURCES)]).parent
    dismiss(job, "not-started")
    assert termqa.report(job, write("b.csv", BANK), tmp_path / "r.html").verdict == "incomplete"


def test_the_flag_of_a_file_that_is_not_started_lasts_while_a_segment_is_empty(write):
    session = session_of(write("job.csv", [["en", "fr"], *([s, ""] for s in SOURCES[:3])]), None)
    for unit in session.job.units[1::-1]:
        session.steps.edit(unit, "", "Ouvrez la porte.")
    assert [flag.kind for flag in session.review.open_alarms()] == ["not-started"]


def test_an_inconsistency_is_back_when_the_other_segment_changes(write, dismiss):
    def job(other):
        rows = [[SOURCES[0], text] for text in (other, other, "Ouvrir la porte rouge.")]
        return write("job.csv", [["en", "fr"], *rows])

    dismiss(job("Ouvrez la porte rouge."), "inconsistent")
    assert alarms(job("Ouvrez la porte rouge.")) == []
    assert alarms(job("Fermez la porte rouge.")) == ["inconsistent"]


def test_a_check_of_what_is_new_tells_of_older_alarms(write):
    job, bank = write("job.csv", [["en", "fr"], VALVE]), write("bank.csv", BANK)
    session_of(job, bank).close()
    done = run("check", job, "--terms", bank, "--new", COLUMNS="200")
    assert done.stdout.startswith("No new alarms in 1 segment. 1 older alarm is still open.")
    assert done.returncode == 0 and termqa.check(job, bank, new=True).summary.older == 1


@pytest.mark.parametrize("is_for_job", [True, False])
def test_an_alarm_is_new_when_its_acceptance_has_lapsed(write, is_for_job):
    job, bank = write("job.csv", [["en", "fr"], VALVE]), write("bank.csv", BANK)
    session = session_of(job, bank)
    session.steps.accept_all([flag_in(session, 2)], ["robinet"], is_for_job)
    session.close()
    write("bank.csv", [["en", "fr"], ["valve", "vanne"]])
    assert alarms(job, bank, new=True) == ["missing"]
    assert "has lapsed" in str(termqa.check(job, bank).warnings)


def test_the_same_fault_in_another_language_is_new(write):
    rows = [["Open the red door at once.", "Open the red door at once."]]
    session_of(write("fr.csv", [["en", "fr"], *rows]), None).close()
    assert alarms(write("de.csv", [["en", "de"], *rows]), new=True) == ["copied"]


def test_a_term_that_was_added_with_no_bank_is_not_dropped_in_silence(write, tmp_path):
    session = session_of(job := write("job.csv", [["en", "fr"], VALVE]), None)
    session.steps.add_term(session.job.units[0], "valve", "soupape")
    bank = write("bank.csv", [["en", "fr"], ["open", "ouvrir"]])
    assert "--export-terms" in str(termqa.check(job, bank).warnings)
    run("decisions", job, "--export-terms", added := tmp_path / "added.xlsx")
    result = termqa.check(job, [bank, added])
    assert (result.summary.alarms, result.warnings) == (1, [])


def test_a_decision_in_one_job_holds_in_no_other_and_for_no_other_bank(write):
    job, other = (write(name, [["en", "fr"], VALVE]) for name in ("job.csv", "other.csv"))
    session = session_of(job, bank := write("bank.csv", BANK))
    session.steps.accept_all([flag_in(session, 2)], ["robinet"], is_for_job=True)
    assert alarms(job, bank) == []
    assert alarms(other, bank) == alarms(job, write("rival.csv", BANK)) == ["missing"]


@pytest.mark.parametrize(
    ("target", "found"),
    [("10 g et 10 km.", ["10 g", "10 km"]), ("10 kg et 10 km.", ["10 km"]), ("10 m et 10 kg.", [])],
)
def test_each_wrong_unit_of_one_value_has_its_own_alarm(write, target, found):
    job = write("job.csv", [["en", "fr"], ["Set 10 kg and 10 m.", f"Réglez {target}"]])
    assert [finding.found for finding in termqa.check(job, None).findings] == found
