"""What a newcomer is told after the slips that people make on a command line."""

import pytest

from conftest import run
from termqa.cli.hints import how_to_review

JOB = "en,fr\nOpen the valve now.,Ouvrez la soupape.\n"
BANK = "valve\tvanne\nhose\ttuyau\tnote\n"


def test_a_bank_that_is_named_without_its_option(write, tmp_path):
    write("job.csv", JOB)
    write("client.txt", BANK)
    for name in ("check", "report"):
        said = run(name, "job.csv", "client.txt", cwd=tmp_path).stderr
        assert "If it is the term bank, write --terms client.txt." in said


def test_a_bank_beside_the_job_is_offered_only_where_terms_are_wanted(write, tmp_path):
    write("job.csv", JOB)
    write("glossary.tsv", BANK)
    assert "add --terms glossary.tsv." in run("check", "job.csv", cwd=tmp_path).stderr
    assert not run("check", "job.csv", "--checks", "numbers", cwd=tmp_path).stderr


def test_fix_says_that_it_had_no_bank(write):
    assert "Terms were not checked" in run("fix", write("job.csv", JOB)).stderr


def test_a_listed_file_in_a_subfolder_takes_the_settings_of_its_job(write, tmp_path):
    write("fr/job.csv", JOB)
    write("other/job.csv", JOB)
    write("bank.csv", "en,fr\nvalve,vanne\n")
    write("termqa.toml", 'files = ["fr"]\nterms = ["bank.csv"]\n')
    assert "valve → vanne" in run("check", "fr/job.csv", cwd=tmp_path).stdout
    assert "Terms were not checked" in run("check", "other/job.csv", cwd=tmp_path).stdout


@pytest.mark.parametrize("words", ["check -h", "help check"])
def test_help_is_found_the_usual_ways_and_has_no_python_in_it(words):
    done = run(*words.split())
    assert done.returncode == 0 and "--terms BANK" in done.stdout and "Path" not in done.stdout


def test_a_translation_may_start_like_the_option_for_help(write):
    job = write("job.csv", JOB)
    assert run("edit", job, "2", "-hé, ouvrez !").returncode == 0
    assert "-hé, ouvrez !" in job.read_text("utf-8")


def test_undo_says_where_to_find_what_it_needs(tmp_path):
    done = run("undo", cwd=tmp_path)
    assert done.returncode == 2 and "termqa decisions" in done.stderr


def test_a_review_is_offered_with_the_options_of_the_check(monkeypatch):
    given = {"files": ["a.xlf"], "terms": ["b.tbx", "c.tbx"], "source_lang": None}
    given |= {"skip_locked": False, "notes": True, "output": "text"}
    assert how_to_review(given) == []
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    wanted = "termqa review a.xlf --terms b.tbx --terms c.tbx --with-locked --notes"
    assert how_to_review(given) == [f"To go through them: {wanted}"]


def test_a_long_segment_shows_only_the_words_around_a_change(write):
    filler = "Il pleut sur la ville. " * 12
    job = write("job.csv", f"en,fr\nThe valve.,{filler}Ouvrez la soupape. {filler}\n")
    (line,) = (
        line
        for line in run("replace", job, "soupape", "vanne").stdout.splitlines()
        if "vanne+}" in line
    )
    assert "Ouvrez la [-soupape-]{+vanne+}. Il pleut" in line
    assert line.count("…") == 2 and len(line) < 200
