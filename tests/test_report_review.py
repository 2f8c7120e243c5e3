"""What a client reads in a report, and what a reviewer can do in it beyond typing a correction."""

import json
import shutil
import subprocess

import openpyxl
import pytest

import termqa
from conftest import SAMPLE, fill, run, sheet_rows
from termqa.reporting import compiling
from termqa.reporting.row_steps import merged
from termqa_importers.checklists.records import Rule

BANK = [["en", "fr"], ["pump", "pompe"], ["valve", "soupape"]]
GOOD = ["Start the pump.", "Démarrez la pompe."]
VALVE = ["Open the valve.", "Ouvrez le robinet."]
TWO = ["Open the valve and then start the pump.", "Ouvrez le robinet et puis démarrez le moteur."]
NUMBER = ["Tighten to 25 Nm.", "Serrez à 52 Nm."]


@pytest.fixture
def reported(write, tmp_path):
    """Write a job with these rows and its report. With no rows, report on the job as it stands."""

    def reported(*rows, bank=BANK, **options):
        job = write("job.csv", [["en", "fr"], *rows]) if rows else tmp_path / "job.csv"
        return termqa.report(job, bank and write("bank.csv", bank), tmp_path / "r.xlsx", **options)

    return reported


@pytest.fixture
def book(tmp_path):
    return tmp_path / "r.xlsx"


def targets(book):
    return [passage.segment.target for passage in termqa.segments(book.with_name("job.csv"))]


def first_page(book):
    return [
        [c for c in row if c is not None] for row in openpyxl.load_workbook(book)["Summary"].values
    ]


@pytest.mark.parametrize(
    ("rows", "options", "verdict"),
    [
        ([GOOD], {}, "passed"),
        ([GOOD, NUMBER], {}, "not passed"),
        ([GOOD], {"bank": None}, "incomplete"),
        ([GOOD, NUMBER], {"checks": "terms"}, "incomplete"),
        ([GOOD], {"rules": [Rule(target_has="(", regex=True)]}, "incomplete"),
    ],
)
def test_only_a_job_that_was_all_checked_passes(reported, book, rows, options, verdict):
    assert reported(*rows, **options).verdict == verdict
    assert first_page(book)[1] == [verdict.capitalize()]


def test_a_file_that_cannot_be_read_is_no_pass_and_keeps_its_folders_secret(write, book):
    job = write("Late payer/job.csv", [["en", "fr"], GOOD]).parent
    write("Late payer/old stuff/broken.xlf", "<xliff")
    write("Late payer/other, stuff/brief.pdf", "%PDF")
    checklist = write("Rival/rules.csv", [["Target has", "Regex"], ["(", "yes"]])
    report = termqa.report(job, write("bank.csv", BANK), book, checklist=checklist)
    text = str([list(sheet.values) for sheet in openpyxl.load_workbook(book)])
    assert report.verdict == "incomplete" and "broken.xlf" in text and "rules.csv" in text
    assert not [name for name in ("payer", "stuff", "Rival", book.parent.name) if name in text]


def test_alarms_are_counted_by_check_language_and_file(write, book):
    write("job/a.csv", [["en", "fr"], VALVE, NUMBER])
    job = write("job/b.csv", [["en", "de"], ["Open the valve.", "Öffnen Sie den Hahn."]]).parent
    termqa.report(
        job, write("bank.csv", [["en", "fr", "de"], ["valve", "soupape", "Ventil"]]), book
    )
    counts = {row[0]: row[1:] for row in first_page(book) if len(row) == 4}
    errors = [counts[name][0] for name in ("Terms", "fr", "de", "a.csv", "b.csv")]
    assert errors == [2, 2, 1, 2, 1] and counts["Numbers, units and dates"] == [1, 0, 0]
    assert {row["Language"] for row in sheet_rows(book, "Findings")} == {"fr", "de"}
    assert "a.csv, segment 2" in str(sheet_rows(book, "Terms"))


def test_with_no_bank_there_are_no_empty_figures(reported, book):
    reported(GOOD, NUMBER, bank=None)
    sheets, page = openpyxl.load_workbook(book).sheetnames, str(first_page(book))
    assert "Terms were not checked" in page and "Terms in the bank" not in page
    assert not {"Terms", "Statistics", "Bank problems"} & set(sheets)


def test_a_fix_is_accepted_and_then_listed_as_a_correction(reported, book):
    reported(VALVE)
    fill(book, VALVE[0], decision="Use fix", comment="As the client asked")
    assert termqa.apply(book).unapplied == [] and targets(book) == ["Ouvrez la soupape."]
    assert reported().verdict == "passed"
    [row] = sheet_rows(book, "Corrections")
    assert (row["File"], row["Before"], row["After"]) == ("job.csv", VALVE[1], "Ouvrez la soupape.")
    assert row["Why"].startswith("As the client asked\nvalve: no form") and row["When"]


@pytest.mark.parametrize(
    ("column", "decision"), [("fix", "Use fix"), ("translation", "use edited")]
)
def test_a_correction_starts_from_the_fix_or_the_translation(reported, book, column, decision):
    reported(VALVE)
    fill(book, VALVE[0], **{column: "Ouvrez bien la soupape."})
    with pytest.raises(termqa.InputError, match="not applied"):
        reported()
    fill(book, VALVE[0], decision=decision)
    assert termqa.apply(book).unapplied == [] and targets(book) == ["Ouvrez bien la soupape."]


@pytest.mark.parametrize("is_at_once", [True, False])
def test_two_fixes_of_one_segment_are_both_made(reported, book, is_at_once):
    reported(TWO)
    for nth in (0, 1):
        fill(book, TWO[0], nth, decision="Use fix")
        assert (is_at_once and not nth) or termqa.apply(book).unapplied == []
    assert targets(book) == ["Ouvrez la soupape et puis démarrez la pompe."]
    assert termqa.apply(book).unapplied == [] and len(reported().sheets["Corrections"]) == 1


@pytest.mark.parametrize(
    ("versions", "result"),
    [
        (["A b c d", "a b c D e"], "A b c D e"),
        (["A b c d", "A b c d", "a b c d"], "A b c d"),
        (["A b c d", "X b c d"], None),
        (["A b c d", "a B c d"], None),
    ],
)
def test_changes_are_joined_unless_they_touch(versions, result):
    assert merged("a b c d", versions) == result


def test_a_guess_is_marked(reported, book):
    reported(["Open the valve.", "Ouvrez le robinet."], bank=[["en", "fr"], ["valve", "zorglub"]])
    [row] = sheet_rows(book, "Findings")
    assert "zorglub" in row["Fix"] and row["Guess"].startswith("A guess: ")


def test_corrections_of_an_earlier_file_of_that_name_are_not_listed(reported, book):
    reported(VALVE)
    fill(book, VALVE[0], decision="Use fix")
    termqa.apply(book)
    assert reported(GOOD).sheets["Corrections"].empty


def test_a_correction_is_still_listed_when_rows_were_added_before_it(reported, book):
    reported(VALVE)
    fill(book, VALVE[0], decision="Use fix")
    termqa.apply(book)
    moved = reported(GOOD, [VALVE[0], "Ouvrez la soupape."])
    assert list(moved.sheets["Corrections"]["Segment"]) == ["3"]


def test_two_flags_of_one_segment_are_decided_apart(reported, book):
    reported(["Use 25 bolts and 48 nuts.", "Utilisez des boulons et des écrous."])
    for nth, decision in enumerate(["Dismiss", "Confirm error"]):
        fill(book, "Use 25 bolts and 48 nuts.", nth, decision=decision)
    assert termqa.apply(book).rows == 2


def test_a_correction_that_was_taken_back_is_not_listed(reported, book):
    reported(VALVE)
    for text in ("Ouvrez la soupape.", VALVE[1]):
        job = book.with_name("job.csv")
        termqa.save(job, {next(termqa.segments(job)): text})
    assert reported().sheets["Corrections"].empty


def test_a_comment_is_a_query_which_the_client_answers(reported, book):
    reported(VALVE)
    fill(book, VALVE[0], comment="A tap or a valve?")
    assert run("apply", book).returncode == 0 and reported().verdict == "not passed"
    assert [row["Question"] for row in sheet_rows(book, "Queries")] == ["A tap or a valve?"]
    fill(book, VALVE[0], sheet="Queries", answer="A tap")
    with pytest.raises(termqa.InputError, match="not applied"):
        reported()
    fill(book, VALVE[0], sheet="Queries", decision="Dismiss")
    assert termqa.apply(book).unapplied == [] and reported().verdict == "passed"
    [row] = sheet_rows(book, "Dismissed")
    assert row["Why"] == "A tap or a valve?\nAnswer: A tap" and not sheet_rows(book, "Queries")


def test_two_sheets_that_disagree_on_a_flag_are_refused(reported, book):
    reported(VALVE)
    fill(book, VALVE[0], comment="A tap?")
    termqa.apply(book)
    reported()
    fill(book, VALVE[0], decision="Dismiss")
    fill(book, VALVE[0], sheet="Queries", decision="Confirm error")
    assert len(termqa.apply(book).unapplied) == 2


def decide_all(book, decision):
    workbook, rows = openpyxl.load_workbook(book), 0
    for sheet in (workbook["Findings"], workbook["Notes"]):
        columns = {heading.value: cells for heading, *cells in sheet.columns}
        for cell in columns["Decision"] if "Key" in columns else ():
            cell.value, rows = decision, rows + 1
    workbook.save(book)
    return rows


def test_every_kind_of_finding_can_be_dismissed(tmp_path, write):
    folder = shutil.copytree(SAMPLE, tmp_path / "sample")
    rows = [["", "Sans source."], ["#NAME?", "x"], ["Stop it now.", "Arrêtez  le , vite. "]]
    rows += [["Go on\tnow, (please).", "Allez\tallez (donc."], ["Be quick.", "Faites  vite."]]
    files = [folder / "debate.xlf", write("sample/odd.csv", [["en-CA", "fr-CA"], *rows])]
    files.append(write("sample/new.csv", [["en-CA", "fr-CA"], ["One.", ""], ["Two.", ""]]))
    job = files, [folder / "aide-memoire.docx", folder / "client.xlsx"]
    rules = [Rule(target_has="vite", name=" a\x1brule ")]
    kinds = set(termqa.report(*job, book := folder / "r.xlsx", rules=rules).findings["Kind"])
    assert kinds >= {"no-source", "empty", "not-started", "rule", "inconsistent", "spacing"}
    rows = decide_all(book, "Dismiss")
    applied = termqa.apply(book)
    assert (applied.rows, applied.unapplied) == (rows, [])
    assert termqa.check(*job, rules=rules).findings == []


def test_the_findings_of_other_checks_are_corrected(reported, book):
    same = "Please wait for the next signal."
    rows = [[same, "Attendez le signal suivant."]] * 2 + [[same, "Patientez jusqu'au signal."]]
    reported(NUMBER, ["Start it now.", ""], *rows, bank=None)
    fill(book, NUMBER[0], decision="Mute term")
    assert "is for terms" in termqa.apply(book).unapplied[0].reason
    fill(book, NUMBER[0], decision=None, corrected_translation="Serrez à 25 Nm.")
    fill(book, "Start it now.", corrected_translation="Démarrez.")
    fill(book, same, corrected_translation=rows[0][1])
    assert termqa.apply(book).unapplied == [] and reported(bank=None).findings.empty
    assert [row["Why"] for row in sheet_rows(book, "Corrections")] == [
        "“52 Nm” where the source has “25 Nm”",
        "there is no translation",
        "one source, translated in two ways",
    ]


@pytest.mark.parametrize(
    ("options", "alarms"), [({}, ["doucement", "typed twice", "vite"]), ({"checks": "terms"}, [])]
)
def test_corrections_are_checked_as_the_job_was(reported, book, write, options, alarms):
    bank = [["en", "fr", "client"], ["valve", "clapet", "Other"], ["valve", "soupape", "Acme"]]
    checklist = write("rules/own.csv", [["Target has"], ["vite"]])
    rules = [Rule(target_has="doucement")]
    reported(VALVE, bank=bank, client="Acme", checklist=checklist, rules=rules, **options)
    fill(book, VALVE[0], corrected_translation="Ouvrez vite la la soupape doucement.")
    reasons = [alarm.reason for alarm in termqa.apply(book).alarms]
    assert len(reasons) == len(alarms) and all(words in str(reasons) for words in alarms)


def test_a_checklist_that_has_gone_stops_no_correction(reported, book, write):
    reported(VALVE, checklist=(checklist := write("own.csv", [["Target has"], ["vite"]])))
    checklist.unlink()
    fill(book, VALVE[0], decision="Use fix")
    [save] = termqa.apply(book).saves
    assert save.saved == 1 and "checked" in save.warnings[0]


@pytest.mark.parametrize(
    "work",
    [
        lambda book: book["Terms"].cell(2, 12, "Ask Legal"),
        lambda book: book["Summary"].cell(60, 1, "Signed off"),
        lambda book: book["Findings"].cell(2, 30, "Mine"),
        lambda book: book.create_sheet("Mine").cell(1, 1, "Hours: 3"),
        lambda book: setattr(book["Findings"]["C2"], "comment", openpyxl.comments.Comment("?", "")),
    ],
)
def test_work_anywhere_in_the_workbook_is_never_overwritten(reported, book, work):
    reported(VALVE)
    work(workbook := openpyxl.load_workbook(book))
    workbook.save(book)
    with pytest.raises(termqa.InputError, match="not applied"):
        reported()


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_mere_save_in_libreoffice_is_no_work(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "sample")
    run("report", "--out", tmp_path / "r.xlsx", cwd=folder)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    saving = ["--headless", "--convert-to", "xlsx", "--outdir", folder, tmp_path / "r.xlsx"]
    subprocess.run(["soffice", profile, *saving], check=True, capture_output=True)
    assert run("report", "--out", "r.xlsx", cwd=folder).returncode == 0


def test_a_report_with_nothing_to_decide_is_applied_and_replaced(reported, book):
    reported(GOOD)
    assert termqa.apply(book).rows == 0 and reported().backup


def test_decisions_on_terms_are_listed_for_the_banks_owner(reported, book):
    reported(VALVE)
    fill(book, VALVE[0], decision="Accept rendering")
    termqa.apply(book)
    reported()
    [row] = sheet_rows(book, "For the bank")
    assert (row["Decided"], row["Term"], row["Wording"]) == (
        "Accepted rendering",
        "valve",
        "robinet",
    )


def test_a_large_job_says_what_its_report_leaves_out(reported, book, monkeypatch):
    monkeypatch.setattr(compiling, "MOST_FIXES", 1)
    monkeypatch.setattr(compiling, "MOST_SEGMENTS_TO_EXTRACT", 0)
    assert list(reported(TWO).findings["Fix"].isna()) == [False, True]
    assert "termqa fix" in str(first_page(book)) and "termqa extract" in str(first_page(book))


def test_the_reports_figures_are_those_of_stats():
    job = SAMPLE / "debate.xlf", [SAMPLE / "aide-memoire.docx", SAMPLE / "client.xlsx"]
    ours, theirs = termqa.report(*job).statistics.figures, termqa.stats(*job).figures
    assert (ours.summary, ours.terms) == (theirs.summary, theirs.terms)


@pytest.fixture
def drifting(write):
    verbs = {"Open": "Ouvrez", "Close": "Fermez", "Clean": "Nettoyez", "Check": "Vérifiez"}
    ends = {"": "", " slowly": " lentement", " today": " aujourd'hui"}
    rows = [
        [f"{verb} the valve{end}.", f"{french} {'le robinet' if n % 2 else 'la soupape'}{tail}."]
        for n, (verb, french) in enumerate(verbs.items())
        for end, tail in ends.items()
    ]
    return write("job/job.csv", [["en", "fr"], *rows])


def test_the_report_lists_the_jobs_own_terms(drifting, book):
    termqa.report(drifting, out=book)
    first = sheet_rows(book, "Candidate terms")[0]
    assert first["Term"] == "valve" and "robinet ×6 (job.csv, segments" in first["Several ways"]


def test_stats_with_no_bank_shows_the_jobs_own_terms(drifting):
    assert "Translated in several ways" in run("stats", drifting).stdout
    figures = json.loads(run("stats", drifting, "--format", "json").stdout)
    assert figures["summary"]["inconsistent"] == 1 and "terms" not in figures
    assert list(termqa.stats(drifting).inconsistent["Term"]) == ["valve"]


@pytest.mark.parametrize("has_bank", [True, False])
def test_stats_fails_after_its_output_if_a_file_was_not_counted(drifting, write, has_bank):
    write("job/broken.xlf", "<xliff")
    done = run("stats", drifting.parent, *["--terms", write("bank.csv", BANK)] * has_bank)
    assert done.returncode == 2 and "valve" in done.stdout and "broken.xlf" in done.stderr
