"""A decision hides what it was made on, for the bank that it was made for, and says so."""

import json
import re
import shlex
import shutil
import unicodedata

import openpyxl
import pytest

import termqa
from conftest import fill, flag_in, run, session_of
from termqa.decisions.store import NAME
from termqa_importers.patches import RefusalError

VALVE = "en,fr\nvalve,vanne\n"
OPEN = "en,fr\nOpen the valve.,Ouvrez le robinet.\n"


def kinds(*job, **options):
    """The segment and kind of each finding that shows, and the decision behind each hidden one."""
    result = termqa.check(*job, **options)
    return [(f.segment, f.kind) for f in result.findings], [f.decision for f in result.hidden]


def decide(job, bank, step, *arguments, segment=2):
    session = session_of(job, bank)
    steps, flag = session.steps, flag_in(session, segment)
    if step == "accept":
        steps.accept_all([flag], arguments)
    elif step == "judge":
        steps.judge_all([flag], *arguments)
    else:
        getattr(steps, step)(flag, *arguments)


def command_in(message, name):
    return shlex.split(re.search(f"“termqa ({name} .*?)”", message)[1].replace("\\", "/"))


@pytest.mark.parametrize(
    ("step", "arguments"),
    [("accept", ["robinet"]), ("mute", []), ("exempt", ["Open the valve"]), ("judge", [False])],
)
def test_another_bank_is_told_of_a_decision_and_can_adopt_it(write, step, arguments):
    job, first, second = write("job/a.csv", OPEN), write("A.csv", VALVE), write("B.csv", VALVE)
    decide(job, first, step, *arguments)
    assert termqa.check(job, first).findings == []
    result = termqa.check(job, second)
    assert (result.summary.alarms, result.hidden) == (1, [])
    [warning] = result.warnings
    assert "1 decision made for A.csv: not applied to B.csv" in warning

    adopted = run(*command_in(warning, "adopt"))
    result = termqa.check(job, second)
    assert (result.findings, result.warnings, len(result.hidden)) == ([], [], 1)
    assert run(*command_in(adopted.stdout, "undo")).returncode == 0
    assert termqa.check(job, second).warnings == [warning]
    assert run(*command_in(warning, "adopt"), "--none").returncode == 0
    result = termqa.check(job, second)
    assert (result.summary.alarms, result.warnings) == (1, [])
    assert termqa.check(job, first).findings == []


def test_a_correction_is_for_its_own_bank(write):
    job, first, second = write("job/a.csv", OPEN), write("A.csv", VALVE), write("B.csv", VALVE)
    run("correct", "valve", "--translation", "robinet", "--terms", first)
    assert (kinds(job, first), kinds(job, second)) == (
        ([], ["corrected"]),
        ([("2", "missing")], []),
    )
    assert run("adopt", job, "--terms", second).returncode == 0
    assert kinds(job, second) == ([], ["corrected"])


def test_a_bank_is_known_by_its_name_in_any_case_and_place_in_the_list(write):
    job, house = write("job/a.csv", OPEN), write("house/house.csv", "en,fr\npump,pompe\n")
    bank = write("client/Bank.csv", VALVE)
    decide(job, [house, bank], "accept", "robinet")
    assert kinds(job, bank.rename(bank.with_name("BANK.csv"))) == ([], ["accepted"])


def test_a_report_names_no_other_client(write, tmp_path):
    job, secret = write("job/a.csv", OPEN), write("Secret.csv", VALVE)
    decide(job, secret, "accept", "robinet")
    termqa.report(job, write("B.csv", VALVE), tmp_path / "report.xlsx")
    book = openpyxl.load_workbook(tmp_path / "report.xlsx")
    assert "Secret" not in str([list(sheet.values) for sheet in book])


def test_a_text_that_comes_back_is_open_again_with_its_fix(write):
    job, bank = write("job.csv", OPEN), write("bank.csv", VALVE)
    decide(job, bank, "edit", "Ouvrez le robinet.", "Ouvrez la vanne.")
    assert termqa.save(job).saved == 1
    write("job.csv", OPEN)
    session = session_of(job, bank)
    session.go_to(session.flag)
    assert session.listing.progress == (0, 1) and session.offered[1].text == "Ouvrez la vanne."
    assert termqa.check(job, bank).findings[0].decision == ""
    assert termqa.stats(job, bank).figures.reviewed[0].real == 1


def test_a_text_that_was_corrected_in_a_report_and_comes_back_is_open_too(write, tmp_path):
    job, report = (write("job.csv", OPEN), write("bank.csv", VALVE)), tmp_path / "report.xlsx"
    termqa.report(*job, report)
    fill(report, "Open the valve.", corrected_translation="Ouvrez la vanne.")
    termqa.apply(report)
    write("job.csv", OPEN)
    assert session_of(*job).listing.progress == (0, 1)


def test_what_is_muted_is_said_everywhere(write, tmp_path):
    job = write("job.csv", OPEN + "Shut the valve.,Fermez le robinet.\nThe pump.,La pompe.\n")
    bank = write("bank.csv", VALVE + "pump,pompe\n")
    decide(job, bank, "mute")
    for name in ("check", "stats", "report"):
        said = run(name, job, "--terms", bank, cwd=tmp_path).stdout
        assert "2 on muted terms" in said and "never flagged: valve" in said
    assert run("check", job, "--terms", bank, "--hidden").stdout.count("(muted)") == 2
    assert run("stats", job, "--terms", bank, "--all").stdout.count("(muted)") == 2
    book = openpyxl.load_workbook(tmp_path / "report.xlsx")
    summary = {row[0]: row[1] for row in book["Summary"].values}
    assert (summary["Terms in the bank"], summary["Percent rendered by the term"]) == (2, 33.3)
    assert summary["Muted, and never flagged"] == "valve" and "Nothing" not in summary
    assert book["Hidden"].max_row == 3
    session = session_of(job, bank)
    assert session.listing.hidden == 2
    session.steps.mute(flag_in(session, 3))
    assert len(termqa.check(job, bank).findings) == 2


@pytest.mark.parametrize("ban", ["valve,vanne,forbidden", ",vanne,forbidden"])
def test_no_front_end_accepts_a_banned_word(write, tmp_path, ban):
    bank = write("bank.csv", f"en,fr,status\nvalve,soupape,\n{ban}\n")
    job = write("job.csv", OPEN + "Open the valves.,Ouvrez les vannes.\n")
    with pytest.raises(RefusalError, match="the bank forbids") as refusal:
        decide(job, bank, "accept", "vannes")
    termqa.report(job, bank, report := tmp_path / "report.xlsx")
    fill(report, "Open the valve.", decision="Accept rendering", used_instead="vannes")
    assert [row.reason for row in termqa.apply(report).unapplied] == [str(refusal.value)]
    assert ("3", "forbidden") in kinds(job, bank)[0]


def test_an_old_acceptance_cancels_no_ban(write):
    line = {"kind": "accept", "format": 1, "term": "valve", "rendering": "vannes"}
    write(NAME, json.dumps(line | {"languages": {"source": "en", "target": "fr"}}))
    bank = write("bank.csv", "en,fr,status\nvalve,soupape,\nvalve,vanne,forbidden\n")
    job = write("job.csv", "en,fr\nOpen the valves.,Ouvrez les vannes.\n")
    assert kinds(job, bank) == ([("2", "forbidden")], [])


def test_muting_a_term_keeps_a_ban_that_holds_everywhere(write):
    rows = "en,fr,status\nvalve,soupape,\nvalve,vanne,forbidden\n,vanne,forbidden\n"
    job = write("job.csv", OPEN + "Open the valves.,Ouvrez les vannes.\n")
    decide(job, bank := write("bank.csv", rows), "mute")
    assert kinds(job, bank)[0] == [("3", "forbidden")]


def test_an_accepted_word_passes_in_any_form_and_raises_nothing(write):
    rows = [
        ["Displays the list.", "Affiche la liste."],
        ["The data displayed.", "Les données affichées."],
        ["To display it.", "Pour l’afficher."],
        ["Display it.", "Montrez-le."],
        ["Display a display.", "Affichez un écran."],
    ]
    job, bank = (
        write("job.csv", [["en", "fr"], *rows]),
        write("bank.csv", "en,fr\ndisplay,affichage"),
    )
    decide(job, bank, "accept", "Affiche")
    assert kinds(job, bank) == ([("5", "missing"), ("6", "fewer")], ["accepted"] * 4)
    assert termqa.check(job, bank).findings[0].expected == ("affichage", "Affiche")


def test_an_excepted_name_hides_no_other_use_of_the_term(write):
    rows = "en,fr\nValve games.,Les jeux.\nValve games need a valve.,Les jeux ont un robinet.\n"
    job, bank = write("job.csv", rows), write("bank.csv", VALVE)
    decide(job, bank, "exempt", "valve games")
    [finding] = termqa.check(job, bank).findings
    assert (finding.segment, finding.source_span) == ("3", (19, 24))
    assert termqa.stats(job, bank).summary.source_instances == 1


@pytest.mark.parametrize(("first", "second"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_a_dismissal_outlives_another_unicode_form(write, first, second):
    text = "en,fr\nA café valve.,Un café à comté et comté.\n"
    bank = write("bank.csv", "en,fr,status\nvalve,vanne,\nvalve,comté,forbidden\n")
    decide(write("job.csv", unicodedata.normalize(first, text)), bank, "judge", False)
    job = write("job.csv", unicodedata.normalize(second, text))
    assert kinds(job, bank) == ([("2", "forbidden")], ["dismissed"])


def test_two_findings_in_one_segment_are_dismissed_apart(write, tmp_path):
    bank = write("bank.csv", "en,fr,status\nvalve,soupape,\nvalve,vanne,forbidden\n")
    job = write("job.csv", "en,fr\nThe valve.,La vanne et la vanne.\n")
    termqa.report(job, bank, report := tmp_path / "report.xlsx")
    fill(report, "The valve.", nth=1, decision="Dismiss")
    termqa.apply(report)
    assert [finding.target_span for finding in termqa.check(job, bank).findings] == [(3, 8)]
    session = session_of(job, bank)
    assert sorted(map(session.review.state, session.review.flags.values())) == ["dismissed", "open"]


@pytest.mark.parametrize(
    ("change", "shown"),
    [("--check off", []), ("--check warning", [("2", "missing")]), ("--term tap", [])],
)
def test_what_a_correction_hides_or_lowers_is_counted(write, change, shown):
    job, bank = write("job.csv", OPEN), write("bank.csv", VALVE + "pump,pompe\n")
    run("correct", "valve", *change.split(), "--terms", bank)
    assert kinds(job, bank) == (shown, ["corrected"])


def test_a_correction_that_hides_nothing_counts_nothing(write):
    job, bank = write("job.csv", OPEN), write("bank.csv", VALVE)
    run("correct", "valve", "--translation", "soupape", "--terms", bank)
    assert kinds(job, bank) == ([("2", "missing")], [])


def test_what_a_memory_lowers_is_counted_and_its_note_can_be_dismissed(write):
    rows = [["Valve", "Robinet"]] * 3
    memory = write("memory/old.csv", [["en", "fr"], *rows])
    job = write("job.csv", OPEN), write("bank.csv", VALVE)
    assert kinds(*job, memory=memory) == ([("2", "variant")], ["lowered"])
    session = session_of(*job, memory=memory)
    session.steps.judge_all([flag_in(session, 2, "variant")], False)
    assert kinds(*job, memory=memory) == ([], ["lowered", "dismissed"])


def test_decisions_move_with_their_folder(write, tmp_path):
    job, bank = write("a/job.csv", OPEN), write("a/bank.csv", VALVE)
    decide(job, bank, "judge", False)
    moved = shutil.copytree(tmp_path / "a", tmp_path / "b")
    assert kinds(moved / "job.csv", moved / "bank.csv") == ([], ["dismissed"])


def test_what_an_excepted_name_leaves_of_a_flag_stays_open(write):
    job = write("job.csv", "en,fr\nValve games need a valve.,Les jeux ont un robinet.\n")
    decide(job, bank := write("bank.csv", VALVE), "exempt", "valve games")
    assert kinds(job, bank) == ([("2", "missing")], [])


def test_a_decision_belongs_to_the_first_bank_that_has_the_term(write):
    job, house = write("job/a.csv", OPEN), write("house.csv", VALVE)
    first, second = (write(f"{n}.csv", "en,fr,status\nvalve,robinet,forbidden\n") for n in "AB")
    decide(job, [first, house], "mute")
    assert kinds(job, [second, house]) == ([("2", "forbidden")], [])
    assert (
        "made for A.csv: not applied to house.csv" in termqa.check(job, [house, first]).warnings[0]
    )


def test_a_decision_is_kept_beside_its_own_bank_among_several_of_one_name(write):
    job, house = write("job/a.csv", OPEN), write("house/bank.csv", "en,fr\npump,pompe\n")
    decide(job, [house, write("A/bank.csv", VALVE)], "mute")
    assert kinds(job, [house, write("B/bank.csv", VALVE)]) == ([("2", "missing")], [])


def test_an_entry_that_two_banks_have_is_corrected_in_both(write):
    job, banks = write("job/a.csv", OPEN), [write(f"{n}.csv", VALVE + "pump,pompe") for n in "AB"]
    run("correct", "valve", "--check", "off", *(f"--terms={bank}" for bank in banks))
    assert kinds(job, banks) == ([], ["corrected"]) and not termqa.check(job, banks).warnings


def test_a_mute_is_taken_back_by_itself_and_is_for_its_own_spelling(write):
    job = write("job/a.csv", OPEN + "Two aids.,Deux trucs.\nHe has AIDS.,Il a un truc.\n")
    bank = write("v1.csv", VALVE + "AIDS,sida\naids,aides\n")
    decide(job, bank, "mute")
    decide(job, bank, "mute", segment=3)
    run("adopt", job, "--terms", bank := bank.rename(bank.with_name("v2.csv")))
    decide(job, bank, "mute")
    assert kinds(job, bank) == ([("2", "missing"), ("4", "missing")], ["muted"])


@pytest.mark.parametrize(("step", "arguments"), [("accept", ["dossier"]), ("mute", [])])
def test_a_decision_on_a_noun_leaves_its_verb_alone(write, step, arguments):
    rows = "Open the file.,Ouvrez le dossier.\nYou can file a complaint.,Ouvrez un dossier.\n"
    job, bank = (
        write("a.csv", f"en,fr\n{rows}"),
        write("b.csv", "en,fr\nfile (n.),fichier\nfile (v.),déposer"),
    )
    decide(job, bank, step, *arguments)
    result = termqa.check(job, bank)
    assert [[f.term for f in fs] for fs in (result.findings, result.hidden)] == [
        ["file (v.)"],
        ["file (n.)"],
    ]
