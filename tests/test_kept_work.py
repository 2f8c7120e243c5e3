"""Decisions and typed text outlast corrections and new reports, which keep others' names out."""

import openpyxl
import pytest

import termqa
from conftest import fill, flag_in, run, session_of, sheet_rows

BANK = [["en", "fr"], ["pump", "pompe"], ["valve", "soupape"]]
VALVE = ["Open the valve.", "Ouvrez le robinet."]
TWO = ["Open the valve and then start the pump.", "Ouvrez le robinet et puis démarrez le moteur."]
HALF = "Ouvrez la soupape et puis démarrez le moteur."


@pytest.fixture
def bank(write):
    return write("bank.csv", BANK)


@pytest.fixture
def job(write):
    return write("job.csv", [["en", "fr"], TWO])


@pytest.fixture
def book(job, bank, tmp_path):
    termqa.report(job, bank, tmp_path / "r.xlsx")
    return tmp_path / "r.xlsx"


def targets(file):
    return [passage.segment.target for passage in termqa.segments(file)]


def fill_term(book, term, **cells):
    terms = [row["Term"] for row in sheet_rows(book, "Findings")]
    fill(book, TWO[0], terms.index(term), **cells)


def decided(job, bank):
    result = termqa.check(job, bank)
    return {f.term: f.decision for f in result.findings + result.hidden}


def judge(job, bank, term, is_real):
    session = session_of(job, bank)
    session.steps.judge_all(
        [next(f for f in session.job.findings if f.term == term)], is_real, "Why?"
    )


@pytest.mark.parametrize("order", ["at once", "fix first", "fix last"])
@pytest.mark.parametrize(
    ("decision", "state"),
    [("Dismiss", "dismissed"), ("Query", "queried"), ("Confirm", "confirmed")],
)
def test_a_row_outlives_the_fix_of_another_in_its_segment(job, bank, book, order, decision, state):
    rows = [("valve", {"decision": "Use fix"}), ("pump", {"decision": decision, "comment": "Why?"})]
    for term, cells in rows[:: -1 if order == "fix last" else 1]:
        fill_term(book, term, **cells)
        assert order == "at once" or termqa.apply(book).unapplied == []
    assert termqa.apply(book).unapplied == []
    assert (targets(job), decided(job, bank)) == ([HALF], {"pump": state})


@pytest.mark.parametrize(
    ("is_real", "state"), [(False, "dismissed"), (None, "queried"), (True, "confirmed")]
)
def test_a_decision_outlives_a_bulk_fix_and_its_undo(job, bank, is_real, state):
    judge(job, bank, "pump", is_real)
    step = termqa.fix(job, bank, term=["valve"], write=True).step
    assert (targets(job), decided(job, bank)) == ([HALF], {"pump": state})
    assert run("undo", step, job).returncode == 0
    assert decided(job, bank) == {"valve": "", "pump": state}


def test_a_query_outlives_an_edit_and_a_replacement_with_no_bank(job, bank):
    judge(job, bank, "pump", None)
    termqa.replace(job, "robinet", "clapet", write=True)
    termqa.save(job, {next(iter(termqa.segments(job))): HALF})
    assert decided(job, bank) == {"pump": "queried"}


def test_a_dismissal_does_not_follow_its_words_being_replaced(job, bank):
    judge(job, bank, "pump", False)
    termqa.replace(job, "moteur", "camion", write=True, terms=bank)
    assert "camion" in targets(job)[0] and decided(job, bank)["pump"] == ""


def test_an_undo_leaves_no_edit_waiting_for_a_segment_that_has_changed(write, bank):
    job = write("job.csv", [["en", "fr"], VALVE, TWO])
    step = termqa.fix(job, bank, term=["valve"], write=True).step
    write("job.csv", [["en", "fr"], [VALVE[0], "Ouvrez donc la soupape."], [TWO[0], HALF]])
    assert "segment 2: it has changed" in run("undo", step, job, COLUMNS="500").stderr
    assert targets(job) == ["Ouvrez donc la soupape.", TWO[1]]
    assert termqa.check(job, bank).warnings == []


def test_a_step_is_undone_whole_whichever_of_its_files_is_named(write, bank):
    files = [write(name, [["en", "fr"], VALVE]) for name in ("a.csv", "b.csv", "more/c.csv")]
    step = termqa.fix(files, bank, term=["valve"], write=True).step
    run("undo", step, files[0])
    assert targets(files[:2]) == [VALVE[1]] * 2
    run("undo", step, *files)
    assert targets(files) == [VALVE[1]] * 3


@pytest.mark.parametrize("column", ["expected", "used_instead", "reason", "term", "bank_note"])
def test_text_over_a_cell_that_is_not_read_is_work(job, bank, book, column):
    fill(book, TWO[0], **{column: "Ask Marie"})
    assert "text typed over" in str(termqa.apply(book).saves[0].warnings)
    with pytest.raises(termqa.InputError, match="text typed over"):
        termqa.report(job, bank, book)


def test_an_accepted_wording_and_a_deleted_column_are_no_unapplied_work(job, bank, book):
    fill_term(book, "pump", decision="Accept", used_instead="le moteur", comment="House style")
    workbook = openpyxl.load_workbook(book)
    workbook["Findings"].delete_cols([c.value for c in workbook["Findings"][1]].index("Reason") + 1)
    workbook.save(book)
    assert termqa.apply(book).unapplied == []
    termqa.report(job, bank, book)
    assert [row["Note"] for row in sheet_rows(book, "For the bank")] == ["House style"]


def test_the_comments_of_each_round_of_corrections_are_reported(job, bank, book):
    for term in ("valve", "pump"):
        fill_term(book, term, decision="Use fix", comment=f"Mail about the {term}")
        termqa.apply(book)
        termqa.report(job, bank, book)
    [row] = sheet_rows(book, "Corrections")
    assert row["Why"].startswith("Mail about the valve\nMail about the pump")


def test_a_report_has_nothing_of_other_clients(write, job, tmp_path):
    other = write("Rival job.csv", [["en", "fr"], ["Ask Rival Valve Works.", "Demandez-leur."]])
    session = session_of(other, write("banks/Rival.csv", BANK))
    session.steps.exempt(flag_in(session, 2, "missing"), "Rival Valve Works")
    session.steps.add_term(session.job.units[0], "ask", "demander à Rival")
    session.steps.edit(session.job.units[0], "Demandez-leur.", "Demandez.")
    other.unlink()
    write("banks/Rival.csv", [["en", "de"], ["pump", "Pumpe"]])
    banks = write("banks/ours.csv", BANK).parent
    termqa.report(job, banks, book := tmp_path / "r.xlsx")
    assert "Rival" not in str([list(sheet.values) for sheet in openpyxl.load_workbook(book)])
    fill_term(book, "pump", decision="Accept")
    assert termqa.apply(book).unapplied == [] and decided(job, banks)["pump"] == "accepted"


def test_after_a_restart_undo_passes_over_no_step(job, bank):
    session = session_of(job, bank)
    flags, steps = {f.term: f for f in session.review.flags.values()}, session.steps
    steps.judge_all([flags["pump"]], True)
    steps.mute(flags["pump"], is_for_job=True)
    steps.edit(flags["valve"], TWO[1], HALF)
    steps = session_of(job, bank).steps
    assert [steps.undo().label.split()[1] for _ in range(3)] == ["Edited", "mute", "Marked"]
    assert decided(job, bank) == {"valve": "", "pump": ""}


def test_a_row_that_goes_back_to_an_earlier_decision_is_not_passed_over(job, bank, book):
    for decision in ("Confirm", "Dismiss", "Confirm"):
        fill_term(book, "pump", decision=decision)
        unapplied = termqa.apply(book).unapplied
    assert "change its Comment" in unapplied[0].reason
    with pytest.raises(termqa.InputError, match="not applied"):
        termqa.report(job, bank, book)
    fill_term(book, "pump", comment="After all")
    assert termqa.apply(book).unapplied == [] and decided(job, bank)["pump"] == "confirmed"


def test_a_fix_that_is_reworded_after_it_was_applied_replaces_itself(job, book):
    for fix in (HALF.replace(" puis", " vite"), HALF.replace("la soupape", "une soupape")):
        fill_term(book, "valve", decision="Use fix", fix=fix)
        assert termqa.apply(book).unapplied == [] and targets(job) == [fix]
    fill_term(book, "pump", decision="Use fix")
    termqa.apply(book)
    fill_term(book, "valve", fix=HALF.replace("la soupape", "cette soupape"))
    assert termqa.apply(book).unapplied and targets(job)[0].endswith("la pompe.")


@pytest.mark.parametrize("is_real", [True, None])
def test_what_was_said_of_a_flag_is_why_it_was_corrected(job, bank, book, is_real):
    judge(job, bank, "valve", is_real)
    fill_term(book, "valve", decision="Use fix")
    termqa.apply(book)
    termqa.report(job, bank, book)
    assert sheet_rows(book, "Corrections")[0]["Why"].startswith("Why?\nvalve")
