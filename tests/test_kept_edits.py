"""A command writes only the edits that it was asked to, into the files that they were made in."""

import json
import os
import stat
import sys

import openpyxl
import pytest

import termqa
from conftest import fill, flag_in, run, session_of
from termqa.decisions.store import NAME, Store
from termqa.review.editing import Editing

ROWS = "id,en,fr\n1,Open the valve.,Ouvrez le robinet.\n2,My riding.,Mon comté.\n"
BANK = "en,fr,status\nvalve,vanne,\nriding,circonscription,\nriding,comté,forbidden\n"
needs_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")


def targets(job):
    return [passage.segment.target for passage in termqa.segments(job)]


def keep(job, segment, text):
    """Make an edit that cannot be written, and return its id."""
    job.chmod(0o444)
    assert run("edit", job, segment, text).returncode == 2
    job.chmod(0o644)
    return Store(job.with_name(NAME)).history[-1].id


def test_an_edit_never_goes_into_another_file(write, tmp_path):
    first, other = write("a.csv", ROWS), write("b.csv", ROWS + "3,Yes,Oui\n")
    keep(first, 1, "Ouvrez la vanne.")
    first.rename(tmp_path / "away")
    done = run("edit", other, 3, "Si")
    assert done.returncode == 0 and "a.csv has gone" in done.stderr
    assert (
        run("save", other).returncode == 2
        and not session_of(other, write("g.csv", BANK)).review.edited
    )
    assert targets(other) == ["Ouvrez le robinet.", "Mon comté.", "Si"]
    (tmp_path / "away").rename(first)
    assert run("save", first).returncode == 0 and targets(first)[0] == "Ouvrez la vanne."


def test_a_file_that_was_renamed_and_changed_is_named_for_its_edits(write):
    keep(old := write("a.csv", ROWS), 1, "Ouvrez la vanne.")
    old.unlink()
    new = write("b.csv", ROWS + "3,Yes,Oui\n")
    assert "no edit is kept" in run("save", new, "--from", "c.csv").stderr
    assert run("save", new, "--from", "a.csv").returncode == 0
    assert targets(new)[0] == "Ouvrez la vanne."


def test_an_edit_leaves_the_kept_ones_for_save(write):
    keep(job := write("job.csv", ROWS), 1, "Ouvrez la vanne.")
    done = run("edit", job, 2, "Ma circonscription.")
    assert done.returncode == 0 and "1 edit is not in the file yet" in done.stderr
    assert termqa.save(job, {}).saved == 0 and targets(job)[0] == "Ouvrez le robinet."
    assert termqa.save(job).saved == 1


def test_a_replaced_edit_stays_replaced(write):
    keep(job := write("job.csv", ROWS), 1, "Premier.")
    assert run("undo", keep(job, 1, "Second."), job).returncode == 0
    assert termqa.save(job).saved == 0 and targets(job)[0] == "Ouvrez le robinet."


def test_nothing_is_written_that_a_damaged_line_may_have_undone(write):
    job = write("job.csv", ROWS)
    run("undo", keep(job, 1, "Premier."), job)
    store = job.with_name(NAME)
    store.write_bytes(store.read_bytes()[:-5])
    done = run("save", job)
    assert done.returncode == 2 and "damaged" in done.stderr and job.read_text("utf-8") == ROWS
    assert run("edit", job, 2, "Ma circonscription.").returncode == 0


@pytest.mark.parametrize("nth", [1, 2, 3, 4])
def test_one_of_several_identical_rows_is_edited(write, nth):
    job = write("job.csv", "id,en,fr\n" + "1,Yes,Oui\n" * 4)
    assert run("edit", job, 1, "Si", "--nth", nth).returncode == 0
    assert targets(job) == ["Si" if number == nth else "Oui" for number in (1, 2, 3, 4)]


def test_a_report_and_a_review_correct_one_of_several_identical_rows(write, tmp_path):
    job = write("job.csv", "id,en,fr\n" + "1,A valve,Un robinet\n" * 4), write("g.csv", BANK)
    termqa.report(*job, report := tmp_path / "report.xlsx")
    fill(report, "A valve", nth=2, corrected_translation="Une vanne")
    assert termqa.apply(report).unapplied == []
    session = session_of(*job)
    session.steps.edit(session.review.flags[1], "Un robinet", "La vanne")
    assert termqa.save(job[0]).saved == 1
    assert targets(job[0]) == ["Un robinet", "La vanne", "Une vanne", "Un robinet"]


def test_a_kept_edit_never_moves_to_another_plural_form(write):
    forms = "".join(f'msgstr[{n}] "x"\n' for n in range(6))
    rule = "nplurals=6; plural=n==0?0:n==1?1:n==2?2:n<11?3:n<100?4:5;"
    header = f'msgid ""\nmsgstr "Language: ar\\nPlural-Forms: {rule}\\n"\n\n'
    job = write("job.po", f'{header}msgid "File"\nmsgid_plural "Files"\n{forms}')
    keep(job, "1[2]", "y")
    store = job.with_name(NAME)
    store.write_bytes(store.read_bytes().replace(b'"1[2]"', b'"1[1]"'))
    assert termqa.save(job).saved == 0 and set(targets(job)) == {"x"}


def test_an_edit_to_a_fuzzy_entry_says_that_it_is_still_left_out(write):
    job = write("job.po", '#, fuzzy\nmsgid "File"\nmsgstr "Dossier"\n')
    done = run("edit", job, 1, "Fichier")
    assert done.returncode == 0 and "fuzzy" in done.stderr


@pytest.mark.parametrize("typed", ["#NAME?", "=- Ouvrez la vanne."])
def test_a_correction_that_became_a_formula_is_listed(write, tmp_path, typed):
    job, report = (write("job.csv", ROWS), write("g.csv", BANK)), tmp_path / "report.xlsx"
    termqa.report(*job, report)
    assert openpyxl.load_workbook(report)["Findings"].column_dimensions["L"].number_format == "@"
    fill(report, "Open the valve.", corrected_translation=typed)
    done = run("apply", report)
    assert done.returncode == 2 and "formula" in done.stderr and "segment 1" in done.stderr
    assert job[0].read_text("utf-8") == ROWS
    with pytest.raises(termqa.InputError, match="not applied"):
        termqa.report(*job, report)


def test_apply_names_the_corrections_that_still_raise_an_alarm(write, tmp_path):
    job, report = (write("job.csv", ROWS), write("g.csv", BANK)), tmp_path / "report.xlsx"
    termqa.report(*job, report)
    fill(report, "Open the valve.", corrected_translation="Ouvrez la vanne.")
    fill(report, "My riding.", corrected_translation="Mon grand comté.")
    done = run("apply", report)
    assert "2 corrections written. The corrections still raise 1 alarm." in done.stdout
    assert "(job.csv, segment 2) still has: riding: “comté” is forbidden" in done.stderr


def test_apply_leaves_other_kept_edits_alone(write, tmp_path):
    job, report = (write("job.csv", ROWS), write("g.csv", BANK)), tmp_path / "report.xlsx"
    termqa.report(*job, report)
    keep(job[0], 2, "Ma circonscription.")
    fill(report, "Open the valve.", corrected_translation="Ouvrez la vanne.")
    termqa.apply(report)
    assert targets(job[0]) == ["Ouvrez la vanne.", "Mon comté."]


def test_a_word_that_is_banned_hundreds_of_times_has_one_row(write):
    job = write("job.csv", "en,fr\nMy riding.," + "comté " * 300)
    [reason] = termqa.report(job, write("g.csv", BANK), checks="terms").findings["Reason"]
    assert "299 more" in reason


def work_on(job, bank):
    """Have termqa write every kind of file, and return them."""
    session = session_of(job, bank)
    Editing(session.job, flag_in(session, 2)).keep_draft("Ma circ")
    assert run("edit", job, 1, "Ouvrez la vanne.").returncode == 0
    termqa.report(job, bank, job.with_name("report.xlsx"))
    written = [path for path in job.parent.rglob("*") if path != job and path.name != ".lock"]
    assert len(written) == 6
    return written


@needs_modes
def test_what_termqa_writes_is_as_private_as_the_job(write):
    job, bank = write("job/job.csv", ROWS), write("g.csv", BANK)
    write(f"job/{NAME}", "").chmod(0o644)
    job.chmod(0o600)
    files = [path for path in [job, *work_on(job, bank)] if path.is_file()]
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


@needs_modes
def test_what_termqa_writes_is_as_shared_as_the_folder(write):
    job, bank = write("job/job.csv", ROWS), write("g.csv", BANK)
    job.parent.chmod(0o2775)
    job.chmod(0o644)
    written = [*work_on(job, bank), *job.parent.rglob(".lock")]
    assert all(path.stat().st_mode & stat.S_IWGRP for path in written)


def test_the_next_save_clears_the_draft_of_a_killed_one(write):
    job = write("job.csv", ROWS)
    left = [write(".termqa-0a1b2c3d.job.csv", ROWS), write(".termqa-1a1b2c3d.other.csv", ROWS)]
    os.utime(left[1], (0, 0))
    others = [write(".termqa-2a1b2c3d.report.xlsx", ""), write(".termqa-notes.txt", "")]
    run("edit", job, 1, "Ouvrez la vanne.")
    assert not any(path.exists() for path in left) and all(path.exists() for path in others)


def test_a_copy_is_not_taken_for_a_renamed_file(write):
    first, copy = write("a.csv", ROWS), write("b.csv", ROWS)
    keep(first, 1, "Ouvrez la vanne.")
    first.rename(first.with_name("away"))
    assert termqa.save(copy).saved == 0
    assert termqa.save(first.with_name("away").rename(first.with_name("c.csv"))).saved == 1


def test_an_old_name_means_one_file(write, tmp_path):
    store, jobs = tmp_path / "store", [write(f"{folder}/job.csv", ROWS) for folder in "AB"]
    for number, job in enumerate(jobs):
        job.chmod(0o444)
        termqa.save(job, {list(termqa.segments(job))[number]: "Nouveau."}, decisions=store)
        job.rename(job.with_name("new.csv")).chmod(0o644)
    new = jobs[0].with_name("new.csv")
    with pytest.raises(termqa.InputError, match="Name one of"):
        termqa.save(new, decisions=store, old_name="job.csv")
    assert termqa.save(new, decisions=store, old_name=str(jobs[0])).saved == 1
    assert targets(new) == ["Nouveau.", "Mon comté."]


def test_an_aligned_pair_takes_the_edits_of_its_old_name(write):
    pair = [write("t.en", "One\nTwo\n"), write("t.fr", "Un\nDeux\n")]
    pair[1].chmod(0o444)
    termqa.save(pair, {next(termqa.segments(pair)): "1"})
    pair[1].chmod(0o644)
    pair[1].unlink()
    pair = [write("u.en", "One\nTwo\n"), write("u.fr", "Un\n2\n")]
    assert termqa.save(pair, old_name="t.fr").saved == 1 and targets(pair) == ["1", "2"]


def test_a_new_row_moves_no_edit_to_another_identical_one(write, tmp_path):
    twins = "1,A valve,Un robinet\n" * 5
    job = write("job.csv", f"id,en,fr\n{twins}")
    termqa.report(job, write("g.csv", BANK), report := tmp_path / "report.xlsx")
    fill(report, "A valve", nth=2, corrected_translation="La vanne")
    job.chmod(0o444)
    run("edit", job, 1, "Une vanne", "--nth", 3)
    job.chmod(0o644)
    write("job.csv", f"id,en,fr\n0,No,Non\n{twins}")
    assert termqa.save(job).saved == 1 and targets(job).index("Une vanne") == 3
    assert "several segments" in termqa.apply(report).unapplied[0].reason


def test_apply_never_passes_a_correction_that_is_not_in_the_file(write, tmp_path):
    job, report = write("job.csv", ROWS), tmp_path / "report.xlsx"
    termqa.report(job, write("g.csv", BANK), report)
    fill(report, "Open the valve.", corrected_translation="Ouvrez la vanne.")
    job.chmod(0o444)
    assert run("apply", report).returncode == 2
    moved = job.rename(tmp_path / "moved.csv")
    assert "has gone" in run("apply", report).stderr
    moved.rename(job).chmod(0o644)
    assert run("apply", report).returncode == run("apply", report).returncode == 0
    write("job.csv", ROWS)
    assert "old text again" in termqa.apply(report).unapplied[0].reason


def test_an_edit_in_format_1_stays_replaced_too(write):
    job = write("job.csv", ROWS)
    keep(job, 1, "Premier.")
    second, store = keep(job, 1, "Second."), job.with_name(NAME)
    lines = map(json.loads, store.read_bytes().splitlines())
    old = ({k: v for k, v in line.items() if k != "replaces"} | {"format": 1} for line in lines)
    write(NAME, "\n".join(map(json.dumps, old)))
    assert run("undo", second, job).returncode == 0 and termqa.save(job).saved == 0
