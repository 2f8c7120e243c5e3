"""`termqa review` with no settings: what it finds in the folder, asks, and saves."""

import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from conftest import SAMPLE, run
from termqa.cli import review_commands
from termqa.cli.app import app
from termqa.cli.choosing import save_settings
from termqa.cli.settings import Settings, settings_near
from termqa.jobs import discovery
from termqa_importers.errors import InputError

JOB = "en,fr\nOpen the valve.,Ouvrez le robinet.\n"
BANK = "en,fr\nvalve,vanne\n"
TMX = """<tmx version="1.4"><header srclang="en"/><body><tu><tuv xml:lang="en"><seg>A valve.</seg>
</tuv><tuv xml:lang="fr"><seg>Une vanne.</seg></tuv></tu></body></tmx>"""


@pytest.fixture
def review(tmp_path, monkeypatch):
    """Type answers at the questions, and give the settings that the screen is opened with."""
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(review_commands, "_has_terminal", lambda: True)
    monkeypatch.setattr(review_commands, "_review", opened.append)

    def review(*answers, options=()):
        typed = "".join(f"{answer}\n" for answer in answers)
        done = CliRunner().invoke(app, ["review", *options], typed, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return opened.pop()

    return review


def test_the_sample_is_sorted_and_the_saved_choice_serves_check(review, tmp_path):
    for name in ("aide-memoire.docx", "client.xlsx", "debate.xlf"):
        shutil.copy(SAMPLE / name, tmp_path)
    chosen = review("", "", "")
    assert (chosen.files, chosen.terms) == (["debate.xlf"], ["aide-memoire.docx", "client.xlsx"])
    assert review() == chosen
    here, there = (run("check", "--checks", "terms", cwd=cwd) for cwd in (tmp_path, SAMPLE))
    assert here.stdout == there.stdout and here.returncode == 1


@pytest.mark.parametrize(
    ("files", "jobs", "banks"),
    [
        ({"a.csv": BANK, "b.csv": JOB, "notes.txt": "Due on Monday\n"}, ["b.csv"], ["a.csv"]),
        ({"ui.csv": BANK + "Open,Ouvrir\n", "a.csv": BANK}, ["ui.csv"], ["a.csv"]),
        ({"ui.csv": BANK, "Glossar.csv": BANK + "Open,Ouvrir\n"}, ["ui.csv"], ["Glossar.csv"]),
        ({"terms of use.csv": JOB, "old.tmx": TMX}, ["terms of use.csv"], []),
        ({"b.csv": JOB, "a.csv": "en,fr,Forbidden\nvalve,vanne,robinet\n"}, ["b.csv"], ["a.csv"]),
        ({"job.tmx": TMX, "ref/a.csv": BANK}, ["job.tmx"], ["ref/a.csv"]),
        ({"job.csv": JOB, "a.csv": "en,de\nvalve,Ventil\n"}, ["job.csv"], []),
        ({"-a.csv": JOB, "cut.xlf": "<xliff", "b.csv": BANK}, ["./-a.csv", "cut.xlf"], ["b.csv"]),
    ],
)
def test_the_guess(review, write, files, jobs, banks):
    for name, text in files.items():
        write(name, text)
    chosen = review("", "", "n")
    assert (chosen.files, chosen.terms) == (jobs, banks) and not Path("termqa.toml").exists()


def test_the_user_overrules_the_guess_and_is_asked_again_after_a_slip(review, write):
    for name, text in {"a.csv": JOB, "b.csv": JOB, "c.csv": BANK, "d.csv": BANK}.items():
        write(name, text)
    chosen = review("9", "x", "0", "3-1", "2 - 3", "2", "4, 1", "n")
    assert (chosen.files, chosen.terms) == (["b.csv", "c.csv"], ["d.csv", "a.csv"])
    assert review("", "0", "y").terms == [] == review().terms


def test_languages_are_asked_for_only_if_no_file_names_them(review, write):
    write("job.csv", JOB.replace("en,fr", "source,target"))
    write("bank.csv", BANK)
    assert review("", "", "n").source_lang == ""
    write("bank.csv", BANK.replace("en,fr", "source,target"))
    review("", "", "no such tongue", "English", "fr-CA", "y")
    assert (review().source_lang, review().target_lang) == ("en", "fr-CA")


def test_options_are_kept_and_named_banks_are_not_asked_for(review, write):
    write("job.csv", JOB)
    write("ref/bank.csv", BANK)
    review("", "y", options=["--terms", "ref/bank.csv", "--skip-locked"])
    assert review().skip_locked and list(map(Path, review().terms)) == [Path("ref/bank.csv")]


def test_a_checklist_is_offered_as_one(review, write):
    write("job.csv", JOB)
    write("client.csv", "Source has,Target has\nvalve,robinet\n")
    chosen = review("", "", "y")
    assert (chosen.files, chosen.terms, chosen.checklist) == (["job.csv"], [], ["client.csv"])
    assert review() == chosen


def test_settings_are_never_replaced(review, write):
    write("job.csv", JOB)
    path = write("termqa.toml", "notes = true\n")
    assert review("").notes
    with pytest.raises(InputError):
        save_settings(Settings(files=["job.csv"]), path)
    assert path.read_text() == "notes = true\n"


def test_any_name_is_read_back(tmp_path):
    names = ["l'été #1.csv", 'a "b".csv', "a\\b\\u0041.csv", "tab\t\n\x7f.csv", "𠮷 [1].csv"]
    save_settings(Settings(files=names), tmp_path / "termqa.toml")
    assert settings_near([tmp_path]).files == [str(tmp_path / name) for name in names]


def test_with_no_terminal_it_prints_the_command(write, tmp_path):
    write("my job.csv", JOB)
    write("bank.csv", BANK)
    done = run("review", cwd=tmp_path)
    job = '"my job.csv"' if sys.platform == "win32" else "'my job.csv'"
    assert f"termqa review {job} --terms bank.csv\n" in done.stdout
    assert done.returncode == 2 and not (tmp_path / "termqa.toml").exists()


def test_the_command_repeats_no_settings_and_marks_what_is_unknown(write, tmp_path):
    write("job.csv", JOB.replace("en,fr", "source,target"))
    write("bank.csv", "valve,vanne\n")
    write("termqa.toml", 'terms = "bank.csv"\n[[rules]]\ntarget-has = "x"\n')
    command = "termqa review job.csv --source-lang LANG --target-lang LANG --notes\n"
    assert run("review", "--notes", cwd=tmp_path).stdout.endswith(command)


def test_a_folder_with_no_job_or_too_many_files_is_refused(review, write, monkeypatch):
    with pytest.raises(InputError, match="no job file here"):
        review()
    monkeypatch.setattr(discovery, "MOST_FILES", 1)
    write("sub/job.csv", JOB)
    with pytest.raises(InputError, match="too many"):
        review()


def test_a_packages_termbase_is_offered_as_its_bank(review, shared_data):
    with zipfile.ZipFile("job.zip", "w") as package:
        package.write(shared_data / "trados/Software.sdltb", "Termbases/Software.sdltb")
        package.writestr("job.csv", JOB)
    chosen = review("", "", "n")
    assert chosen.files == chosen.terms == ["job.zip"]
