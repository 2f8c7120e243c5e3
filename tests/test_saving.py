"""That a save loses nothing, whatever stands in its way."""

import errno
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

import termqa
from conftest import SAMPLE, run
from job_files import parts_of
from termqa.decisions.store import NAME, Store
from termqa_importers.jobs import write_back
from termqa_importers.saving import drafts_in

JOB = "en,fr\r\nOne,Un\r\nTwo,Deux\r\n"
EDITED = JOB.replace("Deux", "2")


@pytest.fixture
def job(write):
    return write("job.csv", JOB)


def edit(path, text="2", number=1, **options):
    return termqa.save(path, {list(termqa.segments(path, **options))[number]: text})


def test_a_read_only_file_is_refused_and_the_edit_is_kept_for_later(job, write):
    job.chmod(0o444)
    assert edit(job).kept[0].reason == "the file is read-only"
    warnings = termqa.check(job, write("bank.csv", "en,fr\none,un\n")).warnings
    assert "1 edit is not in the file yet" in warnings[0]
    job.chmod(0o640)
    assert termqa.save(job).saved == 1 and job.read_bytes() == EDITED.encode()
    assert os.name == "nt" or job.stat().st_mode & 0o777 == 0o640
    assert termqa.save(job) == termqa.SaveResult()


@pytest.mark.parametrize("mark", ["~$job.csv", "~$b.csv", ".~lock.job.csv#"])
def test_a_file_that_is_open_elsewhere_is_refused(job, write, mark):
    write(mark, "")
    assert "open in another program" in edit(job).kept[0].reason
    assert job.read_bytes() == JOB.encode()


def test_a_kept_edit_finds_its_segment_after_rows_were_added(job):
    job.chmod(0o444)
    edit(job)
    job.chmod(0o644)
    job.write_text("en,fr\nZero,Zéro\nOne,Un\nTwo,Deux\n", "utf-8")
    assert termqa.save(job).saved == 1 and job.read_text("utf-8").endswith("Un\nTwo,2\n")


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("New,x\nOpen,Ouvrir\nDoor,x\nOpen,Ouvrir\n", ["x", "Ouvrir", "x", "Ouverte"]),
        ("Open,Ouvrir\nDoor,x\nOpened,Ouvrir\n", ["Ouvrir", "x", "Ouvrir"]),
        ("New,x\nNew,x\nOpen,Ouvrir\nDoor,x\nOpen,Ouvrir\n", ["x", "x", "Ouvrir", "x", "Ouverte"]),
    ],
)
def test_a_kept_edit_never_goes_to_another_segment_with_its_text(write, later, expected):
    path = write("job.csv", "en,fr\nOpen,Ouvrir\nDoor,x\nOpen,Ouvrir\n")
    path.chmod(0o444)
    edit(path, "Ouverte", 2)
    path.chmod(0o644)
    termqa.save(write("job.csv", f"en,fr\n{later}"))
    assert [passage.segment.target for passage in termqa.segments(path)] == expected


def test_a_kept_edit_follows_its_file_to_a_new_name(job):
    job.chmod(0o444)
    edit(job)
    renamed = job.rename(job.with_name("final.csv"))
    renamed.chmod(0o644)
    assert "has gone" in termqa.save(job.parent).kept[0].reason
    assert termqa.save(renamed).saved == 1 and renamed.read_bytes() == EDITED.encode()


def test_a_kept_edit_goes_to_the_column_that_it_was_made_in(write):
    path = write("job.csv", "en,fr,de\nOne,,\n")
    path.chmod(0o444)
    edit(path, "Eins", 0, target_lang="de")
    edit(path, "Un", 0, target="fr")
    path.chmod(0o644)
    assert termqa.save(path).saved == 2 and path.read_text() == "en,fr,de\nOne,Un,Eins\n"


def test_text_that_the_encoding_cannot_hold_is_refused(write):
    rows = JOB + "The summer is very hot here,L'été est très chaud ici à côté de la forêt\r\n"
    path = write("job.csv", rows, "cp1252")
    assert "cannot hold '日'" in edit(path, "日本").kept[0].reason
    assert edit(path, "Dès").saved == 1
    assert path.read_bytes() == rows.replace("Deux", "Dès").encode("cp1252")


def test_a_draft_that_does_not_read_back_is_thrown_away(job, monkeypatch, tmp_path):
    monkeypatch.setattr(write_back, "_rewritten", lambda *_: (b"en,fr\nOne,Lost\nTwo,2\n", {}, {}))
    assert "would not read back" in edit(job).kept[0].reason and job.read_bytes() == JOB.encode()
    assert not list(tmp_path.glob(".termqa-*.csv"))


def test_a_full_disk_leaves_the_file_and_keeps_the_edit(job, monkeypatch):
    def fail(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fail)
        assert "No space left" in edit(job).kept[0].reason and job.read_bytes() == JOB.encode()
    assert termqa.save(job).saved == 1


# Dies at the nth call that touches the disk, with no chance to clean up.
KILLED = """
import os, sys, termqa
job, left = sys.argv[1], [int(sys.argv[2])]
edits = {list(termqa.segments(job))[1]: "2"}
def count(event, arguments):
    is_in_folder = arguments and os.path.dirname(job) in str(arguments[0])
    if event.startswith(("open", "os.", "shutil.")) and is_in_folder:
        left[0] -= 1
        if not left[0]:
            os._exit(9)
sys.addaudithook(count)
termqa.save(job, edits)
"""


def test_a_kill_at_any_step_leaves_the_old_file_or_the_new_one(write):
    seen = set()
    for step in range(1, 200, 2):
        job = write(f"{step}/job.csv", JOB)
        done = subprocess.run([sys.executable, "-c", KILLED, job, str(step)], check=False)
        seen.add(job.read_bytes().decode())
        was_recorded = bool(Store(job.with_name(NAME)).history)
        assert termqa.save(job.parent).kept == [] and not drafts_in(job.parent)
        assert job.read_bytes().decode() == (EDITED if was_recorded else JOB)
        if not done.returncode:
            break
    assert seen == {JOB, EDITED} and not done.returncode


def test_saves_at_the_same_time_all_arrive(write):
    path = write("job.csv", [["en", "fr"], *([f"Row {n}", "x"] for n in range(8))])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda p: termqa.save(path, {p: p.segment.id}), list(termqa.segments(path))))
    assert all(p.segment.target == p.segment.id for p in termqa.segments(path))


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_link_stays_a_link(job, tmp_path):
    (tmp_path / "link.csv").symlink_to(job)
    assert edit(tmp_path / "link.csv").saved == 1 and job.read_bytes() == EDITED.encode()


def test_excel_keeps_shared_strings_formatting_formulas_and_other_sheets(tmp_path):
    path = tmp_path / "job.xlsx"
    with xlsxwriter.Workbook(path) as book:
        for name in ("A", "B"):
            sheet = book.add_worksheet(name)
            for number, row in enumerate(
                [["en", "fr"], ["a", "same"], ["b", "same"], ["c"], ["d"]]
            ):
                sheet.write_row(number, 0, row, book.add_format({"italic": True}))
            sheet.write_rich_string(
                3, 1, "Un ", book.add_format({"bold": True}), "robinet", " fuit"
            )
            sheet.write_formula(4, 1, "=B2", None, "same")
    before, passages = parts_of(path), list(termqa.segments(path))
    edits = {passages[4]: "=1+1", passages[6]: "Un clapet fuit", passages[7]: "x"}
    assert [kept.reason for kept in termqa.save(path, edits).kept] == ["its cell holds a formula"]
    after = parts_of(path)
    assert [name for name in before if before[name] != after[name]] == ["xl/worksheets/sheet2.xml"]
    [cells] = openpyxl.load_workbook(path, rich_text=True)["B"].iter_cols(2, 2, 2)
    assert (cells[0].value, cells[0].data_type, cells[0].font.italic) == ("=1+1", "s", True)
    assert (cells[1].value, cells[3].value) == ("same", "=B2")
    assert (cells[2].value[1].text, cells[2].value[1].font.b) == ("clapet", True)


def test_excel_keeps_new_words_out_of_a_superscript_and_refuses_a_merged_cell(tmp_path):
    path = tmp_path / "job.xlsx"
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["en", "10 m2"])
        sheet.write(0, 1, "fr")
        sheet.write_rich_string(1, 1, "10 m", book.add_format({"font_script": 1}), "2")
        sheet.merge_range("A3:B3", "Section")
    result = termqa.save(path, dict.fromkeys(termqa.segments(path), "10 m2 au total"))
    assert [kept.reason for kept in result.kept] == ["its cell is merged with another"]
    runs = openpyxl.load_workbook(path, rich_text=True).active["B2"].value
    assert list(map(str, runs)) == ["10 m", "2", " au total"]


def test_the_commands(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "job")
    listed = json.loads(run("segments", "--format", "json", cwd=folder).stdout)["segments"]
    right = listed[17]["target"].replace("période de", "période des")
    assert "<1>période des questions</1>" in right and listed[0]["confirmed"]

    refused = run("edit", "debate.xlf", "18", "Sans balises.", cwd=folder)
    assert refused.returncode == 2 and "lacks <1> </1>" in refused.stderr
    assert "Sans balises" in run("decisions", cwd=folder).stdout
    assert run("save", cwd=folder).returncode == 2

    assert run("edit", "debate.xlf", "18", right, cwd=folder).stdout == "1 edit saved.\n"
    assert run("edit", "debate.xlf", "60", "- Fin.↵- Oui.", cwd=folder).returncode == 0
    assert "target  - Fin.↵- Oui." in run("segments", cwd=folder).stdout
    assert "No decisions" in run("decisions", cwd=folder).stdout
    checked = run("check", folder, "--checks", "terms")
    assert "14 alarms" in checked.stdout and not checked.stderr
