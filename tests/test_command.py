"""`termqa check`, as a user or a script runs it."""

import json
import subprocess
import sys

import pytest

from conftest import SAMPLE, run

BANK = "en,fr\nvalve,vanne\n"


def test_the_sample_job_shows_every_kind_worst_first():
    done = run("check", SAMPLE, "--checks", "terms", "--format", "json")
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (1, "")
    assert result["summary"] == {
        "segments": 66,
        "checked": 65,
        "untranslated": 1,
        "left-out": 0,
        "locked": 0,
        "not-translatable": 1,
        "alarms": 15,
        "notes": 9,
        "terms-checked": True,
        "older": 0,
        **dict.fromkeys(["dismissed", "muted", "accepted", "excepted", "corrected", "lowered"], 0),
    }
    assert list(dict.fromkeys(finding["kind"] for finding in result["findings"])) == [
        *("forbidden", "not-kept", "near-miss", "missing"),
        *("variant", "fewer", "usage", "reverse", "mixed"),
    ]
    assert result["findings"][1] == {
        "file": str(SAMPLE / "debate.xlf"),
        "segment": "7",
        "check": "terms",
        "term": "riding",
        "expected": ["circonscription"],
        "found": "comtés",
        "instead": "comtés",
        "instead_span": [6, 12],
        "kind": "forbidden",
        "severity": "error",
        "reason": "“comtés” is forbidden",
        "note": "Avoid “comté”",
        "source_span": [6, 13],
        "target_span": [6, 12],
        "locked": False,
        "decision": "",
    }


def test_text_groups_by_term_highlights_and_lists_notes_on_request():
    alarms, everything = run("check", cwd=SAMPLE), run("check", SAMPLE, "--notes")
    assert "riding → circonscription: comtés ×1" in alarms.stdout
    assert "Trois [comtés] du Nord" in alarms.stdout
    assert "note fewer" not in alarms.stdout and " notes (list with --notes)" in alarms.stdout
    assert "note     amendment → amendement: " in everything.stdout


def test_notes_alone_pass(write):
    done = run(
        "check", write("job.csv", "en,fr\nA tap,Une vanne\n"), "--terms", write("b.csv", BANK)
    )
    assert (done.returncode, done.stdout.startswith("No alarms in 1 segment.")) == (0, True)


def test_a_bad_file_fails_the_check_and_the_others_are_still_reported(write, tmp_path):
    write("job/good.csv", "en,fr\nA valve,Un robinet\n")
    write("job/bad.jsonl", "{\n")
    done = run("check", "job", "--terms", write("bank.csv", BANK), cwd=tmp_path)
    assert done.returncode == 2
    assert "A [valve]" in done.stdout and "Not everything could be checked" in done.stdout
    assert done.stderr.count("\n") == 1 and "bad.jsonl, line 1" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "No job file is named"),
        ("nowhere.csv --terms bank.csv", "nowhere.csv: there is no such file"),
        ("job.csv --terms nowhere.xlsx", "nowhere.xlsx: there is no such file"),
        ("job.csv --checks terms", "Name a bank with --terms"),
        ("job.csv --terms plain.csv", "--source-lang and --target-lang"),
        ("job.csv --terms bank.csv --source-lang Elvish!", "“Elvish!” is not a language"),
        ("job.csv --terms plain.csv --bank-langs en", "Write them as en,fr"),
        ("empty.csv --terms bank.csv", "empty.csv: there is no source text"),
        ("long.csv --terms bank.csv", "segment 2: more than 100,000 characters"),
        ("settings", "termqa.toml: Object contains unknown field `bank`"),
    ],
)
def test_bad_input_gets_exit_2_and_one_message(write, tmp_path, arguments, message):
    write("job.csv", "source,target\nA valve,Une vanne\n")
    write("bank.csv", BANK)
    write("plain.csv", "valve,vanne\n")
    write("empty.csv", "en,fr\n")
    write("long.csv", f"en,fr\n{'word ' * 21_000},mot\n")
    write("settings/termqa.toml", 'bank = "bank.csv"\n')
    done = run("check", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_a_text_cannot_control_the_terminal(write):
    job = write("job.csv", [["en", "fr"], ["A valve \x1b[2J[red]", "Un\nrobinet \u202e\x07"]])
    output = run("check", job, "--terms", write("bank.csv", BANK)).stdout
    assert "[valve] \ufffd[2J[red]" in output and "Un [robinet] \ufffd\ufffd" in output


def test_a_console_that_lacks_characters_still_gets_the_findings():
    done = run("check", SAMPLE, PYTHONIOENCODING="cp437")
    assert done.returncode == 1 and "riding -> circonscription" in done.stdout


def test_a_reader_that_stops_early_does_not_change_the_status():
    command = [sys.executable, "-m", "termqa", "check", SAMPLE, "nowhere.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"no such file" in process.stderr.read()
    assert process.returncode == 2


def test_help_does_not_load_the_matcher():
    imports = run("check", "--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "termqa.cli.app" in imports and "numpy" not in imports
