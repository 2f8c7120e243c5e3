"""The workbook, and what a reviewer fills into it."""

import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

import termqa
from conftest import fill, run, sheet_rows
from termqa.reporting import sheets
from termqa.reporting.manifest import Manifest
from termqa_importers.records import Selection

BANK = [["en", "fr"], ["pump", "pompe"], ["valve", "soupape"], ["seal", "joint"]]
ROWS = [
    ["Start the pump.", "Démarrez le moteur."],
    ["Open the valve.", "Ouvrez la vanne."],
    ["Close this valve now.", "Fermez cette vanne."],
    ["Change the seal.", "Changez le phoque."],
]


@pytest.fixture
def job(write):
    return write("job.csv", [["en", "fr"], *ROWS]), write("bank.csv", BANK)


@pytest.fixture
def report(job, tmp_path):
    termqa.report(*job, tmp_path / "report.xlsx")
    return tmp_path / "report.xlsx"


def open_terms(job):
    return sorted(finding.term for finding in termqa.check(*job).findings)


def test_the_sheets(report):
    book = openpyxl.load_workbook(report, rich_text=True)
    shown = [sheet.title for sheet in book if sheet.sheet_state == "visible"]
    assert shown == [
        *("Summary", "Findings", "Queries", "Corrections", "Dismissed", "Notes"),
        *("Terms", "Bank problems", "Misaligned", "Statistics"),
    ]
    findings = book["Findings"]
    assert findings.freeze_panes and findings.auto_filter.ref and findings.max_row == 5
    assert "Dismiss" in findings.data_validations.dataValidation[0].formula1
    headings = [cell.value for cell in findings[1]]
    source = headings.index("Source")
    assert headings[source + 1 : source + 5] == [
        "Translation",
        "Decision",
        "Corrected translation",
        "Fix",
    ]
    assert [str(part) for part in findings[2][source].value] == ["Open the ", "valve", "."]
    assert len(book["Summary"]._charts) == 2


def test_users_text_stays_text(write, tmp_path):
    rows = [["=1+1 pump", "=HYPERLINK(1)"], ["pump \x1b[0m", "x" * 40_000], ["<r>pump", "<r>x</r>"]]
    job, bank = write("job.csv", [["en", "fr"], *rows]), write("bank.csv", BANK)
    termqa.report(job, bank, tmp_path / "report.xlsx")
    book = openpyxl.load_workbook(tmp_path / "report.xlsx")
    cells = [cell for sheet in book for row in sheet.rows for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f"]
    texts = {cell.value for cell in cells if isinstance(cell.value, str)}
    assert {"=HYPERLINK(1)", "pump ␛[0m", "<r>x</r>"} <= texts
    assert max(map(len, texts)) == 32_767 and max(texts, key=len).endswith("[…cut]")
    assert not any(str(tmp_path) in text for text in texts)


def test_more_rows_than_a_sheet_holds(job, tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_ROWS", 3)
    termqa.report(*job, tmp_path / "report.xlsx")
    book = openpyxl.load_workbook(tmp_path / "report.xlsx")
    assert (book["Findings"].max_row, book["Findings 2"].max_row) == (4, 2)
    fill(tmp_path / "report.xlsx", "Change the seal.", sheet="Findings 2", decision="Dismiss")
    assert termqa.apply(tmp_path / "report.xlsx").rows == 1


def test_the_api_has_the_same_tables(job, report):
    frame = termqa.report(*job).findings
    rows = sheet_rows(report, "Findings")
    assert [*frame.columns, "Key"] == list(rows[0])
    assert list(frame["Source"]) == [row["Source"] for row in rows]


def test_decisions_and_corrections_are_applied_once(job, report):
    fill(report, "Start the pump.", corrected_translation="Démarrez la pompe.")
    fill(report, "Change the seal.", decision="dismiss", comment="A zoo")
    fill(report, "Open the valve.", decision="Accept rendering", used_instead="vanne")
    done = run("apply", report)
    assert (done.returncode, done.stdout) == (0, "3 rows applied, and 1 correction written.\n")
    assert "Démarrez la pompe." in job[0].read_text("utf-8") and open_terms(job) == []
    assert "3 rows had been applied before" in run("apply", report).stdout
    [reviewed] = termqa.stats(*job).figures.reviewed
    assert (reviewed.flags, reviewed.real, reviewed.errors_per_segment) == (3, 1, 0.25)


def test_a_sorted_sheet_is_applied(job, report):
    fill(report, "Start the pump.", corrected_translation="Démarrez la pompe.")
    book = openpyxl.load_workbook(report)
    sheet = book["Findings"]
    for row, values in enumerate(reversed(list(sheet.values)[1:]), 2):
        for column, value in enumerate(values, 1):
            sheet.cell(row, column).value = value
    book.save(report)
    assert termqa.apply(report).unapplied == [] and open_terms(job) == ["seal", "valve", "valve"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_report_that_libreoffice_saved_is_applied(job, report, tmp_path):
    fill(report, "Start the pump.", corrected_translation="Démarrez la pompe.")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    saving = ["--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "back", report]
    subprocess.run(["soffice", profile, *saving], check=True, capture_output=True)
    assert termqa.apply(tmp_path / "back" / "report.xlsx").rows == 1
    assert "pump" not in open_terms(job)


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ({"decision": "Perhaps"}, "is not a decision"),
        ({"decision": "Use"}, "is not a decision"),
        ({"decision": "Query"}, "type the question"),
        ({"decision": "Use edited translation"}, "was not changed"),
        ({"fix": "Lancez la pompe."}, "choose Use fix"),
        ({"decision": "Use fix", "corrected_translation": "Lancez la pompe."}, "clear one"),
        ({"decision": "Accept rendering", "used_instead": None}, "type the words"),
        ({"decision": "Dismiss", "term": "valve"}, "only some columns sorted"),
    ],
)
def test_rows_that_cannot_be_applied_are_listed(job, report, cells, reason):
    fill(report, "Start the pump.", **cells)
    done = run("apply", report)
    assert done.returncode == 2 and reason in done.stderr
    assert "row 4 (job.csv, segment 2)" in done.stderr
    assert len(open_terms(job)) == 4


def test_a_segment_that_changed_meanwhile_is_left_alone(job, report, write):
    fill(report, "Start the pump.", corrected_translation="Démarrez la pompe.")
    write("job.csv", [["en", "fr"], ["Start the pump.", "Lancez la pompe !"], *ROWS[1:]])
    assert "has changed" in termqa.apply(report).unapplied[0].reason
    assert "Lancez la pompe !" in job[0].read_text("utf-8")


def test_unapplied_work_is_never_overwritten(job, report):
    fill(report, "Change the seal.", decision="Mute term")
    before = report.read_bytes()
    with pytest.raises(termqa.InputError, match="work that is not applied"):
        termqa.report(*job, report)
    assert report.read_bytes() == before
    termqa.apply(report)
    again = termqa.report(*job, report)
    assert again.backup.read_bytes() == before and "seal" not in set(again.findings["Term"])


def test_another_workbook_is_never_overwritten(job, tmp_path):
    openpyxl.Workbook().save(tmp_path / "invoice.xlsx")
    with pytest.raises(termqa.InputError, match="is not a report"):
        termqa.report(*job, tmp_path / "invoice.xlsx")


def test_a_report_in_the_jobs_folder_is_not_checked(job, report, tmp_path):
    assert termqa.check(tmp_path, job[1]).files == [str(job[0])]


def test_a_later_format_is_refused(report):
    book = openpyxl.load_workbook(report)
    book["termqa"]["A1"] = "3"
    book.save(report)
    with pytest.raises(termqa.InputError, match="later version"):
        termqa.apply(report)


def test_a_correction_never_goes_into_a_twin_segment(write, job, tmp_path):
    write("job.csv", [["en", "fr"], ROWS[0], ROWS[1], ROWS[0]])
    termqa.report(*job, tmp_path / "report.xlsx")
    fill(tmp_path / "report.xlsx", ROWS[0][0], corrected_translation="Démarrez la pompe.")
    write("job.csv", [["en", "fr"], [ROWS[0][0], "Lancez tout."], ROWS[1], ROWS[0]])
    assert termqa.apply(tmp_path / "report.xlsx").unapplied
    assert "pompe" not in job[0].read_text("utf-8")


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_newer_edit_is_never_replaced(job, report, write, is_saved):
    mark = write("other.txt" if is_saved else ".~lock.job.csv#", "")
    termqa.save(job[0], {next(termqa.segments(job[0])): "Lancez la pompe !"})
    mark.unlink()
    fill(report, "Start the pump.", corrected_translation="Démarrez la pompe.")
    assert termqa.apply(report).unapplied and "Démarrez la pompe" not in job[0].read_text("utf-8")


def test_a_reports_own_correction_can_be_corrected(job, report):
    for text in ("Démarrez la pompe.", "Lancez la pompe."):
        fill(report, "Start the pump.", corrected_translation=text)
        assert not termqa.apply(report).unapplied and text in job[0].read_text("utf-8")


def test_no_folder_is_named_in_the_workbook(write, tmp_path):
    job = write("Clients/late-payer/job.csv", [["en", "fr"], *ROWS])
    bank, report = write("from-a-rival/bank.csv", BANK), tmp_path / "out" / "report.xlsx"
    report.parent.mkdir()
    termqa.report(job, bank, report)
    text = str([list(sheet.values) for sheet in openpyxl.load_workbook(report)])
    assert "job.csv" in text and not any(name in text for name in ("Clients", "payer", "rival"))
    fill(report, "Start the pump.", corrected_translation="Démarrez la pompe.")
    fill(report, "Change the seal.", decision="Mute term")
    assert termqa.apply(report).rows == 2 and open_terms((job, bank)) == ["valve", "valve"]


def test_a_fix_in_the_wrong_column_is_not_lost(job, report):
    fill(report, "Start the pump.", translation="Démarrez la pompe.")
    assert "put the new one under" in termqa.apply(report).unapplied[0].reason
    with pytest.raises(termqa.InputError, match="work that is not applied"):
        termqa.report(*job, report)


def test_odd_text_is_not_taken_for_a_fix(write, tmp_path):
    targets = [" a\r\nb ", "_x000D_", "007", "<r>x</r>", "\x1b=1", "x" * 40_000]
    job = write("job.csv", [["en", "fr"], *(["pump", one] for one in targets)])
    termqa.report(job, write("bank.csv", BANK), tmp_path / "report.xlsx")
    assert termqa.apply(tmp_path / "report.xlsx").unapplied == []


def test_a_term_alone_never_replaces_a_sentence(job, report):
    fill(report, "Start the pump.", corrected_translation="pompe")
    assert "whole translation" in termqa.apply(report).unapplied[0].reason
    assert "Démarrez le moteur." in job[0].read_text("utf-8")


@pytest.mark.parametrize("decision", ["Mute term", "Accept rendering"])
def test_a_decision_on_a_term_lapses_when_the_bank_changes_it(job, report, write, decision):
    fill(report, "Open the valve.", decision=decision, used_instead="vanne")
    termqa.apply(report)
    write("bank.csv", [*BANK, ["hose", "tuyau"]])
    assert open_terms(job) == ["pump", "seal"]
    write("bank.csv", [["en", "fr"], ["valve", "clapet"]])
    assert open_terms(job) == ["valve", "valve"] and "lapsed" in termqa.check(*job).warnings[0]


def test_to_undo_a_decision_on_a_term_brings_back_all_its_flags(job, report):
    fill(report, "Open the valve.", decision="Mute term")
    termqa.apply(report)
    [line] = run("decisions", "--terms", job[1]).stdout.splitlines()
    run("undo", line.split()[0], "--terms", job[1])
    assert len(open_terms(job)) == 4


def test_decisions_that_stayed_with_an_earlier_bank_are_missed(job, report, write):
    fill(report, "Open the valve.", decision="Mute term")
    termqa.apply(report)
    [warning] = termqa.check(job[0], write("inbox/bank.csv", BANK)).warnings
    assert "a bank in another folder" in warning


def test_a_folder_that_ends_as_another_does_is_taken_off_whole(write, tmp_path, monkeypatch):
    write("fr/job.csv", [["en", "fr"], *ROWS])
    write("rival-fr/bank.csv", BANK)
    monkeypatch.chdir(tmp_path)
    settings = termqa.report("fr/job.csv", "rival-fr/bank.csv").content.first_page.sections[-1]
    assert dict(settings.rows)["Term bank"] == "bank.csv"


def test_decisions_are_not_kept_under_the_digest_of_a_folder_that_has_gone(job, tmp_path):
    report, store = tmp_path / "report.xlsx", tmp_path / "decided"
    store.mkdir()
    termqa.report(*job, report, decisions=store)
    fill(report, "Start the pump.", decision="Dismiss")
    store.rmdir()
    assert "folder for decisions" in termqa.apply(report).unapplied[0].reason
    assert not list(tmp_path.rglob("*.jsonl"))
    store.mkdir()
    assert termqa.apply(report).rows == 1 and any(store.iterdir())


def test_a_folder_is_found_again_where_its_name_was_typed_in_another_case(tmp_path, monkeypatch):
    (tmp_path / "Banks").mkdir()
    # As on Windows and macOS.
    is_dir = Path.is_dir
    monkeypatch.setattr(Path, "is_dir", lambda path: path.name == "banks" or is_dir(path))
    veiled = Manifest("id", [], Selection(), ["banks/bank.csv"], "").veiled(tmp_path)
    assert veiled.unveiled(tmp_path).banks == ["Banks/bank.csv"]


def test_only_a_folder_that_tells_files_apart_is_shown(write, tmp_path):
    for name in ("client/fr/a.csv", "client/ca/a.csv", "client/late/b.csv"):
        write(name, [["en", "fr"], ROWS[0]])
    report = termqa.report(tmp_path / "client", write("bank.csv", BANK))
    shown = {Path(name).as_posix() for name in report.findings["File"]}
    assert shown == {"fr/a.csv", "ca/a.csv", "b.csv"}
