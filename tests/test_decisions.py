"""The decision store, and correcting how an entry is read."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import termqa
from conftest import meanings, run
from termqa.decisions.records import Undo
from termqa.decisions.store import NAME, Store

BANK = "en,fr\nvalve,vanne\ncar/van,voiture/fourgon\n"
AS_READ = [("valve", "vanne", ""), ("car/van", "voiture/fourgon", "")]
CORRECTED = [AS_READ[0], ("car", "voiture | auto", "char")]
# A line of format 1, which every later version has to read.
STORED = """{"kind":"reading","id":"0a1b2c3d","at":"2027-01-02T10:00:00Z","format":1,\
"entry":{"source":["car/van"],"target":["voiture/fourgon"],"note":""},\
"languages":{"source":"en","target":"fr"},"source":["car"],"target":["voiture","auto"],\
"forbidden":["char"],"check":"error"}
"""


@pytest.fixture
def bank(write):
    return write("bank.csv", BANK)


def test_correct_list_undo_and_redo(bank, tmp_path):
    def termqa_(*arguments):
        return run(*arguments, "--terms", "bank.csv", cwd=tmp_path)

    assert "No decisions" in termqa_("decisions").stdout and not (tmp_path / NAME).exists()
    change = "--term car --translation voiture --translation auto --forbid char"
    assert "car → voiture | auto, not char" in termqa_("correct", "row 3", *change.split()).stdout
    assert meanings(bank) == CORRECTED and bank.read_text() == BANK
    [decision] = json.loads(termqa_("decisions", "--format", "json").stdout)["decisions"]
    before = (tmp_path / NAME).read_bytes()

    assert termqa_("undo", decision["id"]).returncode == 0
    assert meanings(bank) == AS_READ and (tmp_path / NAME).read_bytes().startswith(before)
    assert "undone already" in termqa_("undo", decision["id"]).stderr
    first, second = termqa_("decisions", "--all").stdout.splitlines()
    assert "(undone)" in first and termqa_("undo", second.split()[0]).returncode == 0
    assert meanings(bank) == CORRECTED


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("correct valve", "Nothing to correct"),
        ("correct pump --check off", "No entry fits"),
        ("correct valve --check off", "2 entries fit.*row 2.*row 4"),
        ("undo ffff", "No decision has the id"),
        ("correct car/van --check off --decisions bank.csv", "not a decision store"),
    ],
)
def test_mistakes_change_nothing(write, tmp_path, arguments, message):
    bank = write("bank.csv", BANK + "valve,soupape\n")
    before = bank.read_bytes()
    done = run(*arguments.split(), "--terms", "bank.csv", cwd=tmp_path)
    assert done.returncode == 2 and re.search(message, done.stderr)
    assert list(tmp_path.iterdir()) == [bank] and bank.read_bytes() == before


def test_a_check_honours_decisions_that_are_kept_elsewhere(bank, write, tmp_path):
    job, store = write("job/a.csv", "en,fr\nA valve,Un robinet\n"), tmp_path / "job/team.jsonl"
    run("correct", "valve", "--check", "warning", "--terms", bank, "--decisions", store)
    [finding] = termqa.check(job.parent, bank, decisions=store).findings
    assert (finding.severity, termqa.check(job, bank).findings[0].severity) == ("warning", "error")


def test_a_correction_outlives_a_new_version_and_holds_in_reverse(write):
    write(NAME, STORED)
    bank = write("v2.tsv", "French\tEnglish\n voiture/fourgon\tcar/van\nvanne\tvalve\n")
    assert meanings(bank, source_lang="en") == CORRECTED[::-1]
    assert meanings(bank)[0] == ("voiture | auto", "car", "")
    # The very same entry, in a bank for another language.
    italian = "en,it\ncar/van,voiture/fourgon\n" + "".join(
        f"{pair}\n"
        for pair in ("door,sportello", "wheel,ruota", "seat,sedile", "key,chiave", "road,strada")
    )
    assert meanings(write("it.csv", italian))[0] == AS_READ[1]


def test_a_correction_lapses_openly_when_its_entry_changes(write):
    write(NAME, STORED)
    result = termqa.terms(write("bank.csv", "en,fr\ncar/van,véhicule\n"))
    assert result.entries[0].target == ("véhicule",)
    assert "0a1b2c3d no longer applies" in result.warnings[0]


def test_a_write_that_was_cut_short_costs_only_itself(bank, write):
    path = write(NAME, STORED + STORED[:70])
    assert meanings(bank) == CORRECTED and "line 2: damaged" in termqa.terms(bank).warnings[0]
    Store(path).record(Undo(undoes="0a1b2c3d"))
    assert meanings(bank) == AS_READ


def test_a_later_format_is_refused(bank, write):
    write(NAME, STORED + '{"kind":"new","format":3}\n')
    with pytest.raises(termqa.InputError, match=r"line 2.*Upgrade termqa"):
        termqa.terms(bank)


def test_writers_at_the_same_time_lose_nothing(tmp_path):
    path = tmp_path / NAME
    stores = [Store(path) for _ in range(40)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda store: store.record(Undo(undoes="x")), stores))
    assert (len(Store(path).history), Store(path).warnings) == (40, [])
