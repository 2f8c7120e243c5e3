"""Whole reviews, by their real keys."""

import json
import shutil

import pytest
from textual.events import Key

import termqa
from conftest import SAMPLE, run, session_of
from reviewer import reviewing
from termqa.decisions import store

BANK = [["en", "fr"], ["valve", "soupape"], ["Haiti", "Haïti"], ["pump", "pompe"]]
ROWS = [
    ["Open the valve.", "Ouvrez la vanne."],
    ["Open the valve.", "Ouvrez la vanne."],
    ["We sell valve games here.", "Nous vendons des jeux ici."],
    ["Aid for <1>Haiti</1>.", "De l'aide pour <1>Haiti</1>."],
    ["Start the pump.", "Démarrez le moteur."],
]


@pytest.fixture
def job(write):
    return write("job.csv", [["en", "fr"], *ROWS]), write("bank.csv", BANK)


def targets(job):
    return [passage.segment.target for passage in termqa.segments(job[0])]


async def test_a_whole_review_down_to_the_file(job):
    async with reviewing(*job, size=(100, 40)) as r:
        assert "0 of 5 cleared" in r.text and "valve → soupape · 3 open" in r.text
        assert "For a model's suggestions" in r.text and "bank.csv, row 2" in r.text
        await r.press("e", "end", *["backspace"] * 6, "ctrl+t", '".')
        assert "inconsistent" not in r.text and "Every check passes" in r.text
        await r.press("enter")
        assert "i to edit 1 more like it" in r.text
        await r.press("i", "D", '"A brand', "enter")
        assert "Haiti Haïti" in r.text
        await r.press("1", "c")
        assert "5 of 5 cleared · 3 unsaved" in r.text and targets(job)[0] == "Ouvrez la vanne."
        await r.press("s")
        assert "Saved 3 edits" in r.text and "unsaved" not in r.text
    assert targets(job)[:2] == ["Ouvrez la soupape."] * 2 and "<1>Haïti</1>" in targets(job)[3]
    assert [(f.term, f.decision) for f in termqa.check(*job).findings] == [("pump", "confirmed")]
    assert "(A brand)" in run("decisions", job[0]).stdout


@pytest.mark.parametrize(
    ("keys", "states"),
    [
        (["d"], ["dismissed", "dismissed", "open"]),
        (["m"], ["muted"] * 3),
        (["a", '"vanne', "enter"], ["accepted", "accepted", "open"]),
        (["n", "n", "x", "end", '" games', "enter"], ["open", "open", "excepted"]),
        (["e", "end", '" soupape', "enter"], ["fixed", "open", "open"]),
    ],
)
async def test_each_step_is_kept_undone_and_redone(job, keys, states):
    def of_valve(r):
        return [r.review.state(flag) for flag in r.review.flags.values() if flag.term == "valve"]

    async with reviewing(*job) as r:
        await r.press(*keys)
        assert of_valve(r) == states
        await r.press("u")
        assert of_valve(r) == ["open"] * 3
        await r.press("r")
        assert of_valve(r) == states
    async with reviewing(*job) as r:
        assert of_valve(r).count("open") == states.count("open")
        await r.press("u")
        assert "0 of 5 cleared" in r.text


async def test_a_saved_edit_can_be_undone(job):
    before = job[0].read_bytes()
    async with reviewing(*job) as r:
        await r.press("slash", '"haiti', "enter", "1", "s", "u")
        assert "1 unsaved" in r.text and job[0].read_bytes() != before
        await r.press("s")
    assert job[0].read_bytes() == before


async def test_tags_are_guarded_and_a_draft_outlives_the_review(job):
    async with reviewing(*job) as r:
        await r.press("slash", '"haiti', "enter", "e", "end", "backspace", "backspace")
        assert "tags no longer match" in r.text
        await r.press("enter")
        assert r.session.editing and not r.review.edited
    async with reviewing(*job) as r:
        await r.press("slash", '"haiti', "enter", "e")
        assert r.app.screen.text == "De l'aide pour <1>Haiti</1"


async def test_a_full_disk_loses_nothing(job, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    async with reviewing(*job) as r:
        await r.press("e", "end", '" soupape')
        with monkeypatch.context() as patch:
            patch.setattr(store.os, "fsync", full)
            await r.press("enter")
        assert "No space left" in r.said and r.app.screen.text.endswith("soupape")
        await r.press("enter", "s")
    assert targets(job)[0] == "Ouvrez la vanne. soupape"


async def test_two_reviews_do_not_overwrite_each_other(job):
    other = session_of(*job)
    async with reviewing(*job) as r:
        await r.press("e", "end", '" soupape')
        other.steps.edit(other.flag, ROWS[0][1], "Ouvrez la soupape.")
        await r.press("enter")
        assert "Another review" in r.said and "Ouvrez la soupape." in r.said
        await r.press("escape", "s")
    other.review.refresh()
    assert targets(job)[0] == other.job.units[0].saved_text == "Ouvrez la soupape."


async def test_decisions_outlive_new_versions_of_the_files(job, write):
    async with reviewing(*job) as r:
        await r.press("d", "n", "1")
    write("bank.csv", [BANK[0], ["seal", "joint"], *reversed(BANK[1:])])
    rows = job[0].read_text("utf-8").splitlines()
    write("job.csv", "\n".join([rows[0], "Hello.,Bonjour.", *rows[1:]]))
    async with reviewing(*job) as r:
        assert sorted(r.states) == ["dismissed", "dismissed", "fixed", "open", "open"]
        await r.press("s")
    assert "Haïti" in targets(job)[4]


async def test_an_edit_that_cannot_be_saved_is_kept(job, write):
    async with reviewing(*job) as r:
        await r.press("slash", '"haiti', "enter", "1")
        write(".~lock.job.csv#", "")
        await r.press("s")
        assert "1 edit could not be saved" in r.text and "open in another program" in r.text
        await r.press("escape")
        assert "1 unsaved" in r.text


async def test_quitting_with_unsaved_edits_says_so(job):
    async with reviewing(*job) as r:
        await r.press("slash", '"haiti', "enter", "1", "q")
        assert "1 edit is not in the files yet" in r.text
        await r.press("escape", "q", "s")
    assert "Haïti" in targets(job)[3]


async def test_the_filter_and_the_other_views(job):
    async with reviewing(*job) as r:
        await r.press("d", "f", "tab", "down", "down", "space", "enter")
        assert "dismissed" not in r.text and "2 of 5 cleared" in r.text
        await r.press("k")
        assert "“valve” is in 3 segments, and 0 of them" in r.text
        await r.press("escape", "b", "slash", '"pomp')
        assert "pompe" in r.text and "soupape" not in r.text
        await r.press("escape", "t")
        assert "3 of 3 terms occur" in r.text
        await r.press("escape", "question_mark")
        assert "Never flag this term" in r.text
        await r.press("escape", "w", "enter")
        await r.settle()
        await r.press("w", "end", *["backspace"] * 4, '"html', "enter")
        await r.settle()
    assert all(job[0].with_name(name).exists() for name in ("report.xlsx", "report.html"))


async def test_the_mouse(job):
    async with reviewing(*job, size=(140, 40), theme="light") as r:
        await r.click("Haiti   ")
        await r.click("De l'aide")
        await r.click(" 1  Fix")
        await r.click("d Dismiss")
        assert sorted(r.states) == ["dismissed", "fixed", "open", "open", "open"]
        await r.click("Nous vendons", times=2)
        assert r.session.editing
        await r.click("Esc Cancel")
        await r.click("Nous vendons", control=True)
        assert "1 selected" in r.text
        await r.click("a Accept")
        await r.click("In this job")
        assert "(•) In this job" in r.text
        await r.click("Cancel")
        await r.click("1 unsaved")
        assert "1 unsaved edit" in r.text


async def test_users_text_stays_text(write):
    odd = "[bold]x[/] [@click=app.quit]y \x1b[31m 日本語 שלום \u202e"
    job = write("[b]job.jsonl", json.dumps({"source": f"pump {odd}", "target": f"{odd} moteur"}))
    async with reviewing(job, write("bank.csv", BANK)) as r:
        assert "[bold]x[/] [@click=app.quit]y ␛[31m 日本語 שלום" in r.text and "[b]job" in r.text
        await r.press("e", "end", '" pompe')
        assert "\x1b" not in r.text and "\u202e" not in r.text
        await r.press("enter", "s")
    assert json.loads(job.read_text("utf-8"))["target"] == f"{odd} moteur pompe"


async def test_a_clean_job_and_every_key_in_it(write):
    job = write("job.csv", [["en", "fr"], ["The pump.", "La pompe."]])
    async with reviewing(job, write("bank.csv", BANK)) as r:
        await r.press(
            *"eE10dDcQaxmMiurnpksgRNA!+ ",
            "F",
            "enter",
            "escape",
            "v",
            "escape",
            "down",
            "left",
            "down",
            "b",
            "escape",
            "t",
            "escape",
        )
        assert "No flags." in r.text


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_the_sample_shows_its_flags_and_the_keys_that_apply(size, tmp_path):
    sample = shutil.copytree(SAMPLE, tmp_path / "sample")
    banks = [sample / "aide-memoire.docx", sample / "client.xlsx"]
    async with reviewing(sample / "debate.xlf", banks, size) as r:
        assert all(
            words in r.text for words in ("e Edit", "d Dismiss", "? Help", "Source", "Target")
        )
        assert r.main.query_one("#flags").size.height >= 10


def test_without_a_terminal(job):
    done = run("review", job[0], "--terms", job[1])
    assert done.returncode == 2 and "termqa report" in done.stderr


def test_the_demo_keeps_earlier_work(tmp_path):
    done = run("demo", cwd=tmp_path)
    alarms = int(done.stdout.split()[0])
    assert done.returncode == 0 and alarms > 10
    assert run("check", "termqa-demo", cwd=tmp_path).stdout.startswith(f"{alarms} alarms")
    assert (tmp_path / "termqa-demo" / "report.xlsx").exists()
    text = "Ce projet de loi a l'appui de tous."
    run("edit", "debate.xlf", "4", text, cwd=tmp_path / "termqa-demo")
    assert run("demo", cwd=tmp_path).stdout.startswith(f"{alarms - 1} alarms")


async def test_keys_that_arrive_together_keep_their_order(job):
    keys = ["e", "end", "space", "x", "backspace", *"soupape", "enter", "D", *"why", "enter", "c"]
    async with reviewing(*job) as r:
        for key in keys:
            r.app.post_message(Key(key, " " if key == "space" else key if len(key) == 1 else None))
        await r.settle()
        assert r.review.job.units[0].text == "Ouvrez la vanne. soupape"
        assert sorted(set(r.states)) == ["confirmed", "dismissed", "fixed", "open"]
    assert "(why)" in run("decisions", job[0]).stdout


async def test_a_draft_is_never_lost_by_accident(job):
    async with reviewing(*job) as r:
        await r.press("slash", '"haiti', "enter", "e", "end", '" oui', "escape", "e")
        typed = r.app.screen.text
        assert typed.endswith(" oui")
        await r.press("ctrl+o")
        assert "Haïti" in r.app.screen.text
        await r.press("ctrl+z")
        assert r.app.screen.text == typed


async def test_undo_goes_on_after_a_save_and_a_restart(job):
    async with reviewing(*job) as r:
        await r.press("d", "slash", '"haiti', "enter", "1", "s", "e", "end", '"!', "enter")
    async with reviewing(*job) as r:
        unit = r.review.job.units[3]
        await r.press("u")
        assert unit.text == "De l'aide pour <1>Haïti</1>."
        await r.press("u")
        assert unit.text == ROWS[3][1] and "dismissed" in r.states
    async with reviewing(*job) as r:
        await r.press("u", "u")
        assert "dismissed" not in r.states and "nothing to undo" in r.said


async def test_undo_leaves_another_jobs_decisions_alone(job, write):
    async with reviewing(*job) as r:
        await r.press("m")
    async with reviewing(write("other/job.csv", [["en", "fr"], ROWS[4]]), job[1]) as r:
        await r.press("u")
        assert "nothing to undo" in r.said


async def test_a_review_leaves_the_edits_of_a_file_that_has_gone(job, write):
    old = job[0].rename(job[0].with_name("draft_job.csv"))
    async with reviewing(old, job[1]) as r:
        await r.press("slash", '"haiti', "enter", "1")
    old.rename(job[0])
    async with reviewing(
        write("other.csv", [["en", "fr"], *ROWS[:2], ROWS[4], ROWS[3]]), job[1]
    ) as r:
        assert not r.review.edited
    async with reviewing(*job) as r:
        await r.press("!")
        assert "termqa save NEW-NAME" in r.said and not r.review.edited
    assert run("save", job[0]).returncode == 0 and "Haïti" in targets(job)[3]


async def test_one_key_adopts_the_decisions_of_an_earlier_bank(job):
    async with reviewing(*job) as r:
        await r.press("m")
    async with reviewing(job[0], job[1].rename(job[1].with_name("bank v2.csv"))) as r:
        assert "0 of 5 cleared · 1 warning" in r.text and "made for" not in r.text
        await r.press("!")
        assert "made for bank.csv" in r.said
        await r.press("escape", "A")
        assert "mute “valve”" in r.text
        await r.press("y")
        assert r.states.count("muted") == 3 and "3 hidden" in r.text
