"""What differs on Windows: arguments, pipes, names in any case, shared stores and long paths."""

import json
import os
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import termqa
from conftest import run
from termqa.cli.wildcards import allow_wildcards
from termqa.decisions.store import NAME, Store
from termqa.messages import _for_windows
from termqa_importers.errors import InputError
from termqa_importers.file_systems import Spelling
from termqa_importers.saving import BACKUPS, drafts_in, replacing

JOB = "id,en,fr\n1,Open the valve.,Ouvrez le robinet.\n"
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")


def target(job):
    return next(iter(termqa.segments(job))).segment.target


def edit(job, text):
    return termqa.save(job, {next(iter(termqa.segments(job))): text})


@pytest.fixture
def any_case(write):
    if not write("probe", "").with_name("PROBE").exists():
        pytest.skip("this file system tells capitals from small letters")


@pytest.fixture
def received(write, tmp_path, monkeypatch):
    """Run a command that takes each kind of parameter, and give what it was passed."""
    for name in ("a.xlf", "b.xlf", "~$a.xlf", ".c.xlf", "job 1.csv", "job [1].csv", "x [2]/c.po"):
        write(name, "")
    monkeypatch.chdir(tmp_path)
    inner, app, got = typer.Typer(), typer.Typer(), []

    @inner.command()
    def take(
        files: list[Path] | None = None, one: Path | None = None, out: Path | None = None, text=""
    ):
        got.extend(Path(p).as_posix() for p in [*(files or ()), one, out, text] if p)

    app.add_typer(inner, name="inner")
    allow_wildcards(app)

    def received(*arguments):
        CliRunner().invoke(app, ["inner", "take", *arguments], catch_exceptions=False)
        return got

    return received


@pytest.mark.parametrize(
    ("option", "typed", "meant"),
    [
        ("--files", "*.xlf", ["a.xlf", "b.xlf"]),
        ("--files", "[ab].xlf", ["a.xlf", "b.xlf"]),
        ("--files", "job [1].csv", ["job [1].csv"]),
        ("--files", "x [2]/*.po", ["x [2]/c.po"]),
        ("--files", "**/*.po", ["x [2]/c.po"]),
        ("--files", "*.tmx", ["*.tmx"]),
        ("--files", 'x [2]"', ["x [2]"]),
        ("--files", "~5.csv", ["~5.csv"]),
        ("--files", "~/a.xlf", [(Path.home() / "a.xlf").as_posix()]),
        ("--one", "job ?.csv", ["job 1.csv"]),
        ("--one", "job [12].csv", ["job [12].csv"]),
        ("--out", "a.*", ["a.*"]),
        ("--text", "*.xlf", ["*.xlf"]),
    ],
)
def test_only_the_names_of_files_to_read_are_expanded(received, option, typed, meant):
    assert received(option, typed) == meant


def test_a_pattern_does_not_choose_among_files(received):
    with pytest.raises(InputError, match="2 files have such a name"):
        received("--one", "*.xlf")


@on_windows
def test_wildcards_name_jobs_and_banks(write, tmp_path):
    write("a.tsv", JOB.replace(",", "\t"))
    write("b.tsv", JOB.replace(",", "\t"))
    write("bank.csv", "en,fr\nvalve,vanne\n")
    done = run("check", "*.tsv", "--terms", "ba*.csv", "--format", "json", cwd=tmp_path)
    assert [f["file"] for f in json.loads(done.stdout)["findings"]] == ["a.tsv", "b.tsv"]


@pytest.mark.parametrize("text", ["~5 km, %OS% $PATH", "*", "job.cs?"])
def test_a_translation_is_saved_as_typed(write, tmp_path, text):
    job = write("job.csv", JOB)
    assert run("edit", "job.csv", 1, text, cwd=tmp_path).returncode == 0
    assert target(job) == text


def test_a_name_with_brackets_is_no_pattern(write, tmp_path):
    meant, other = write("job [1].csv", JOB), write("job 1.csv", JOB)
    run("edit", meant.name, 1, "Oui", cwd=tmp_path)
    assert (target(meant), target(other)) == ("Oui", "Ouvrez le robinet.")


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\jobs\été-2.csv", r"C:\jobs\été-2.csv"),
        ("R&D.csv", '"R&D.csv"'),
        ("job(1).csv", '"job(1).csv"'),
        ("l'avis.csv", '"l\'avis.csv"'),
        ("l'an $x.csv", "'l''an $x.csv'"),
    ],
)
def test_a_printed_command_suits_powershell(word, quoted):
    assert _for_windows(word) == quoted


def test_pipes_get_utf8_whatever_the_locale(write):
    job = write("job.csv", "en,ru\nA valve,Клапан\n")
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    assert "Клапан" in run("segments", job, **locale).stdout
    assert "“termqa segments”" in run("edit", job, 9, "x", **locale).stderr


def test_help_into_a_closed_pipe_is_no_crash():
    command = [sys.executable, "-m", "termqa", "--help"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def keep(job, name, text):
    job.chmod(0o444)
    assert edit(name, text).kept
    job.chmod(0o644)


def test_a_kept_edit_is_saved_however_its_file_was_spelled(any_case, write, tmp_path):
    job = write("job.csv", JOB)
    keep(job, job.with_name("JOB.csv"), "Un")
    keep(job, job.with_name("Job.CSV"), "Deux")
    assert termqa.save(tmp_path).saved == 1 and target(job) == "Deux"


def test_a_kept_edit_follows_a_change_of_case(any_case, write, tmp_path):
    job = write("job.csv", JOB)
    keep(job, job, "Un")
    job.rename(tmp_path / "away").rename(tmp_path / "JOB.csv")
    assert termqa.save(tmp_path).saved == 1 and target(job) == "Un"


def test_a_name_is_respelled_only_if_it_opens_the_file(write, tmp_path):
    write("sub/job.csv", JOB)
    opens = (tmp_path / "SUB/JOB.csv").exists()
    spelling = Spelling(tmp_path / "sub")
    assert spelling.of("../SUB/JOB.csv") == ("../sub/job.csv" if opens else "../SUB/JOB.csv")
    assert spelling.of("Gone.csv") == "Gone.csv"


ADDS = """
import pathlib, sys
from termqa.decisions.records import Undo
from termqa.decisions.store import Store
store = Store(pathlib.Path(sys.argv[1]))
print(flush=True)
sys.stdin.read()
for n in range(500):
    store.record(Undo(undoes=f"{sys.argv[2]}{n}"))
"""


def test_two_programs_lose_none_of_each_others_decisions(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", ADDS, tmp_path / NAME]
    with subprocess.Popen([*command, "a"], **pipes) as a:  # noqa: SIM117
        with subprocess.Popen([*command, "b"], **pipes) as b:
            assert a.stdout.readline() and b.stdout.readline()
            a.stdin.close()
            b.stdin.close()
            while a.poll() is None:
                Store(tmp_path / NAME)
    store = Store(tmp_path / NAME)
    assert len({undo.undoes for undo in store.history}) == 1000 and not store.warnings


@on_windows
@pytest.mark.parametrize("was_there", [False, True])
def test_the_backups_are_hidden(write, tmp_path, was_there):
    if was_there:
        (tmp_path / BACKUPS).mkdir()
    edit(job := write("job.csv", JOB), "Oui")
    assert (tmp_path / BACKUPS).stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN
    assert not job.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN


@pytest.mark.parametrize("name", ["j.csv", "j" * 60 + ".csv"])
def test_a_path_of_250_characters_is_saved_within_the_limit_of_windows(write, tmp_path, name):
    job = write(Path("f" * (250 - len(str(tmp_path / name)) - 1), name), JOB)
    touched, is_watching = [], True

    def watch(event, arguments):
        if is_watching and event.startswith(("open", "os.", "shutil.")):
            touched.extend(str(a) for a in arguments if str(a).startswith(str(tmp_path)))

    sys.addaudithook(watch)
    result = edit(job, "Oui")
    is_watching = False
    assert len(str(job)) == 250 and target(job) == "Oui"
    assert result.backups[0].read_bytes() == JOB.encode()
    # Wine, and Windows where long paths are turned on, would let a longer one pass.
    assert sys.platform != "win32" or max(map(len, touched)) < 260


@pytest.mark.skipif(sys.platform == "win32", reason="the path would pass its limit")
@pytest.mark.parametrize("stem", ["j" * 250, "語" * 83])
def test_a_file_with_the_longest_name_is_saved(write, stem):
    assert edit(job := write(f"{stem}.csv", JOB), "Oui").backups and target(job) == "Oui"


def test_a_read_only_draft_is_cleared(write, tmp_path):
    (path := write("report.txt", "")).chmod(0o444)
    with pytest.raises(InputError), replacing(path):
        raise PermissionError
    assert not drafts_in(tmp_path)


@on_windows
def test_a_save_waits_for_a_program_that_holds_the_file_for_a_moment(write, monkeypatch):
    job = write("job.csv", JOB)
    held = os.open(job, os.O_RDONLY)
    monkeypatch.setattr("time.sleep", lambda seconds: os.close(held))
    assert edit(job, "Oui").saved == 1


@pytest.mark.parametrize("name", ["fr/b.csv", "FR\\B.csv", "b.csv"])
def test_a_file_in_a_package_is_named_as_windows_names_it(tmp_path, name):
    with zipfile.ZipFile(package := tmp_path / "job.zip", "w") as archive:
        archive.writestr("fr/ab.csv", JOB)
        archive.writestr("fr/b.csv", JOB)
    assert "They are in fr/ab.csv, fr/b.csv" in run("edit", package, 1, "Oui").stderr
    assert run("edit", package, 1, "Oui", "--inside", name).returncode == 0
    assert [p.segment.target for p in termqa.segments(package)] == ["Ouvrez le robinet.", "Oui"]


@on_windows
def test_a_saved_file_and_its_backup_are_given_its_access_rights(write, monkeypatch):
    import ctypes

    security, given = ctypes.windll.advapi32, {}
    give = security.SetFileSecurityW

    def giving(name, kind, rights):
        given[Path(name).parent.name] = give(name, kind, rights)

    monkeypatch.setattr(security, "SetFileSecurityW", giving)
    job = write("job.csv", JOB)
    edit(job, "Ouvrez la vanne.")
    assert given[job.parent.name] and given[BACKUPS]
    assert target(job) == "Ouvrez la vanne."
