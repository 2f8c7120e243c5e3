"""Search and replace, added terms, the editor's keys, and files that change during a review."""

import json

import pytest

import termqa
from conftest import run
from reviewer import reviewing
from termqa.analysis import search
from termqa.analysis.search import Finder, Query, matching
from termqa_importers.errors import InputError

BANK = [["en", "fr"], ["valve", "soupape"]]
ROWS = [
    ["Open the valve.", "Ouvrez le robinet."],
    ["The hatch is shut.", "La porte est fermée."],
    ["Open the <b>two</b> hatches.", "Ouvrez les <b>deux</b> portes."],
    ["The driver's seat", "Le siège d’un porteur"],
    ["One hatch, 12 bolts", "Une trappe, 12 boulons"],
]


@pytest.fixture
def job(write):
    return write("job.csv", [["en", "fr"], *ROWS]), write("bank.csv", BANK)


def targets(file):
    return [passage.segment.target for passage in termqa.segments(file)]


@pytest.mark.parametrize(
    ("query", "segments"),
    [
        (Query("PORTE"), "345"),
        (Query("PORTE", match_case=True), ""),
        (Query("portes", "forms"), "34"),
        (Query("hatch", side="target"), ""),
        (Query("the two hatches"), "4"),
        (Query("d'un"), "5"),
        (Query("ferme\u0301e"), "3"),
        (Query("."), "234"),
        (Query(r"\d+ b", "regex", "source"), "6"),
    ],
)
def test_what_a_search_finds(job, query, segments):
    assert "".join(p.segment.id for p in matching(termqa.segments(job[0]), query)) == segments


def test_a_faulty_or_endless_expression_is_refused(monkeypatch):
    with pytest.raises(InputError, match="faulty"):
        Finder(Query("(", "regex"))
    monkeypatch.setattr(search, "MOST_SECONDS", 0.05)
    with pytest.raises(InputError, match="takes too long"):
        Finder(Query(r"(a|aa)+$", "regex")).spans(["a" * 24 + "b"] * 5000, "en")


def test_a_plain_replacement_is_plain():
    assert Finder(Query("porte")).replaced("Porte, porte", r"t\1") == r"T\1, t\1"
    assert Finder(Query(r"(\d) b", "regex")).replaced("2 b", r"$1-\1") == "2-2"


async def test_any_segment_is_found_and_edited(job):
    async with reviewing(*job) as r:
        await r.press("slash", '"siège', "enter")
        assert "“siège” is in 1 segment" in r.text
        await r.press("d")
        assert "has no flag" in r.text
        await r.press("enter", '"fauteuil', "enter", "slash", '"6', "enter")
        assert "Segment 6" in r.text
        await r.press("escape", "s")
        assert "valve → soupape" in r.text
    assert targets(job[0])[3] == "Le fauteuil d’un porteur"


async def test_words_are_replaced_with_agreement_in_one_step(job):
    async with reviewing(*job) as r:
        await r.press("slash", '"porte', "tab", "right", "enter", "R", '"volet', "enter")
        assert "2 of 2 ticked" in r.text and not r.review.edited
        await r.press("enter", "s")
        assert targets(job[0])[1:3] == ["Le volet est fermé.", "Ouvrez les <b>deux</b> volets."]
        await r.press("u", "s")
    assert targets(job[0]) == [target for _, target in ROWS]


async def test_a_replacement_that_breaks_a_tag_or_a_number_is_left_out(job):
    async with reviewing(*job) as r:
        await r.press("slash", '"</b>|12|siège', "tab", "left", "enter", "R", '"x', "enter")
        assert "1 of 3 ticked" in r.text
        await r.press("a", "enter")
        assert sorted(unit.passage.segment.id for unit in r.review.edited) == ["5", "6"]


@pytest.mark.parametrize("has_bank", [True, False])
async def test_an_added_term_is_checked_at_once_kept_and_exported(job, write, has_bank):
    bank = write("client/bank.csv", BANK) if has_bank else None

    def on_hatch(r):
        return [r.review.state(f) for f in r.review.flags.values() if f.term == "hatch"]

    async with reviewing(job[0], bank) as r:
        await r.press("slash", '"hatch', "enter", "plus", "tab", '"trappe', "enter")
        assert on_hatch(r) == ["open"] * 2 and "raises 2 flags" in r.text
        await r.press("1")
        assert on_hatch(r) == ["fixed", "open"]
        await r.press("u", "W", "enter")
    exported = termqa.terms(job[0].with_name("added terms.xlsx")).entries
    assert [(entry.source, entry.target) for entry in exported] == [(("hatch",), ("trappe",))]
    named = ["--terms", bank] if has_bank else [job[0]]
    assert (
        run("decisions", *named, "--export-terms", out := job[0].with_name("new.csv")).returncode
        == 0
    )
    assert "hatch,trappe" in out.read_text("utf-8")
    async with reviewing(job[0], bank) as r:
        assert on_hatch(r) == ["open"] * 2
        await r.press("u")
        assert on_hatch(r) == []


async def test_the_editor_copies_selects_all_and_shows_the_whole_source(write):
    source = " ".join(f"word{n}" for n in range(80)) + " valve end"
    async with reviewing(
        write("job.csv", [["en", "fr"], [source, "un mot"]]), write("bank.csv", BANK)
    ) as r:
        await r.press("e", "ctrl+c", "ctrl+a", "ctrl+c")
        assert source in r.said and r.app.clipboard == "un mot" and r.session.editing
        await r.press('"x')
        assert r.app.screen.text == "x"
        await r.press("escape", "slash", "ctrl+c")
        assert "Search the whole job" in r.text


async def test_differences_have_marks_only_where_there_is_no_colour(job, monkeypatch):
    async with reviewing(*job) as r:
        assert "le robinet la soupape" in r.text
    monkeypatch.setenv("NO_COLOR", "1")
    async with reviewing(*job) as r:
        assert "[-le robinet-]{+la soupape+}" in r.text


async def test_the_palette_has_every_command(job):
    async with reviewing(*job) as r:
        await r.press("ctrl+p", '"real error')
        await r.pilot.pause(0.5)
        await r.press("enter")
        await r.pilot.pause(0.2)
        assert r.states == ["confirmed"]


async def test_a_reload_keeps_edits_and_drafts_and_tells_what_is_new(job, write):
    async with reviewing(*job) as r:
        await r.press("1", "slash", '"siège', "enter", "e", '"banc', "escape")
        rows = [*ROWS[:3], ["Hello.", "Bonjour."], [ROWS[3][0], "Le siège du pilote"], ROWS[4]]
        write("job.csv", [["en", "fr"], *rows])
        write("bank.csv", [*BANK, ["hatch", "trappe"]])
        await r.pilot.pause(1.2)
        assert "changed: L reloads" in r.text
        await r.press("L")
        await r.settle()
        assert "2 new alarms, and 1 changed entry" in r.text and "L reloads" not in r.text
        await r.press("N")
        assert "hatch: trappe (new) · 2 open alarms" in r.text
        await r.press("n")
        assert "0 of 2 cleared · 1 unsaved" in r.text
        await r.press("slash", '"pilote', "enter")
        assert r.session.offered[0].text == "Le banc d’un porteur"
        await r.press("s")
        await r.pilot.pause(1.2)
        assert "L reloads" not in r.text
    assert targets(job[0])[0] == "Ouvrez la soupape."


async def test_an_edit_whose_segment_has_moved_too_far_is_offered_again(job, write):
    async with reviewing(*job) as r:
        await r.press("1")
        write("job.csv", [["en", "fr"], *reversed(ROWS)])
        await r.press("L")
        await r.settle()
        assert "1 edit is to be made again" in r.text and r.states == ["open"]
        await r.press("v", "0", "s")
        assert not r.review.edited
    assert targets(job[0])[-1] == "Ouvrez la soupape." and termqa.check(*job).warnings == []


async def test_a_reload_that_fails_leaves_the_review_as_it_was(job):
    async with reviewing(*job) as r:
        job[1].unlink()
        await r.press("L")
        # A long path wraps, anywhere.
        assert "bank.csv:" in "".join(map(str.strip, r.text.splitlines()[-4:-1]))
        await r.press("d")
        assert r.states == ["dismissed"]


def test_segments_finds_as_the_screen_does(job):
    def found(*options):
        done = run("segments", job[0], "--format", "json", *options)
        return [segment["segment"] for segment in json.loads(done.stdout)["segments"]]

    assert found("--find", "porte") == ["3", "4", "5"]
    assert found("--find", "hatches", "--forms", "--side", "source") == ["3", "4", "6"]
    assert found("--find", r"\d+", "--regex") == ["6"]
    assert "job.csv" in run("segments", job[0], "--find", "siège").stdout
    assert run("segments", job[0], "--find", "(", "--regex").returncode == 2


async def test_check_lists_only_what_is_new_and_writes_nothing(job, write, tmp_path):
    arguments = "check", tmp_path / "job.csv", "--terms", job[1], "--new"
    assert "not been reviewed" in run(*arguments).stderr and len(list(tmp_path.iterdir())) == 2
    async with reviewing(*job):
        pass
    assert run(*arguments).returncode == 0
    write("bank.csv", [*BANK, ["hatch", "trappe"]])
    done = run(*arguments)
    assert done.returncode == 1 and "hatch: trappe (new)" in done.stderr
    renamed = job[0].rename(tmp_path / "job v2.csv")
    assert {f.term for f in termqa.check(renamed, job[1], new=True).findings} == {"hatch"}
    assert termqa.check(tmp_path, job[1]).files == [str(renamed)]
