"""Groups, terms and selections, and the findings of the other checks, by their real keys."""

import pytest

import termqa
from conftest import run
from reviewer import reviewing

BANK = [["en", "fr"], ["valve", "soupape"], ["pump", "pompe"]]
ROWS = [
    ["Open the valve.", "Ouvrez le robinet."],
    ["Close the valves.", "Fermez les robinets."],
    ["Clean the valve.", "Nettoyez le robinet."],
    ["Check the valve.", "Vérifiez la vanne."],
    ["Replace the valve.", "Remplacez la vanne."],
    ["Start the pump.", "Démarrez le moteur."],
]


@pytest.fixture
def job(write):
    return write("job.csv", [["en", "fr"], *ROWS]), write("bank.csv", BANK)


def targets(file):
    return [passage.segment.target for passage in termqa.segments(file)]


def by_segment(r):
    flags = sorted(r.review.flags.values(), key=lambda flag: flag.position)
    return "".join(r.review.state(flag)[0] for flag in flags if flag.is_alarm)


@pytest.mark.parametrize(
    ("keys", "states"),
    [
        (["left", "d"], "dddooo"),
        (["up", "c"], "cccooo"),
        (["left", "left", "d"], "dddddo"),
        (["left", "n", "Q", '"Which?', "enter"], "oooqqo"),
        (["space", "down", "space", "space", "d"], "doddoo"),
        (["left", "a", "enter"], "aaaooo"),
        (["left", "left", "a", "enter"], "aaaaao"),
        (["F", "enter"], "fffooo"),
        (["left", "left", "1", "a", "a", "down", "space", "enter"], "fofffo"),
    ],
)
async def test_one_step_for_several_flags_is_undone_at_once(job, keys, states):
    async with reviewing(*job) as r:
        await r.press(*keys)
        assert by_segment(r) == states
        await r.press("u")
        assert by_segment(r) == "oooooo"
        await r.press("r")
    async with reviewing(*job) as r:
        assert by_segment(r) == states
        await r.press("u")
        assert by_segment(r) == "oooooo"


async def test_after_a_group_comes_the_next_group(job):
    async with reviewing(*job) as r:
        await r.press("left", "F")
        assert "3 of 3 ticked" in r.text and "le robinet la soupape" in r.text
        await r.press("enter")
        assert "Dismiss 2" in r.text
        await r.press("d", "c", "s")
        assert by_segment(r) == "fffddc"
    assert targets(job[0])[:2] == ["Ouvrez la soupape.", "Fermez les soupapes."]
    assert termqa.stats(*job).figures.reviewed[0].real == 4


async def test_a_guess_starts_left_out(write):
    unit = '<trans-unit id="{}" {}><source>{}</source><target>{}</target></trans-unit>'
    units = [
        unit.format(1, "", "Start the pump.", "Démarrez le moteur."),
        unit.format(2, "", "Open the valve.", "Ouvrez le robinet."),
    ]
    file = write(
        "job.xlf",
        '<xliff version="1.2"><file source-language="en" target-language="fr"><body>'
        f"{''.join(units)}</body></file></xliff>",
    )
    bank = write("bank.csv", [*BANK[:2], ["pump", "zorglub"]])
    async with reviewing(file, bank) as r:
        await r.press("left", "left", "space", "space", "F")
        assert "1 of 2 ticked" in r.text and "1 guess is left out" in r.text
        await r.press("enter")
        assert by_segment(r) == "of"


async def test_in_this_job_leaves_other_jobs_alone(job, write):
    other = write("other.csv", [["en", "fr"], *ROWS])
    async with reviewing(*job) as r:
        await r.press("left", "a", "tab", "right", "enter", "n", "M")
        assert by_segment(r) == "aaaoom" and "in this job" in r.text
    assert [termqa.check(file, job[1]).summary.alarms for file in (job[0], other)] == [2, 6]
    assert "in job.csv" in run("decisions", job[0]).stdout


async def test_a_dismissal_outlives_an_edit_of_other_words(write):
    rows = [["en", "fr"], ["The valve and the pump.", "Le robinet et le moteur."]]
    job = write("job.csv", rows), write("bank.csv", BANK)
    async with reviewing(*job) as r:
        await r.press("d", "1", "s")
        assert sorted(r.states) == ["dismissed", "fixed"]
    assert termqa.check(*job).findings == []


async def test_a_language_with_and_without_its_region_is_one_list(write):
    files = [write(f"{tag}/job.csv", [["en", tag], ROWS[0]]) for tag in ("fr", "fr-FR")]
    async with reviewing(files, write("bank.csv", BANK)) as r:
        assert len(r.session.listing.terms) == 1 and "fr-FR/job" in r.text


REPEATS = [
    ["en", "fr"],
    ["Open the door.", "Ouvrez la porte."],
    ["Open the door.", "Poussez la porte."],
]


async def test_an_inconsistent_flag_is_open_until_the_two_agree(write):
    async with reviewing(write("job.csv", REPEATS), None) as r:
        assert r.session.offered[1].text == "Ouvrez la porte." and "a Accept" not in r.text
        await r.press("e", "ctrl+a", '"Tirez la porte.')
        assert "inconsistent: the same source is “Ouvrez la porte.”" in r.text
        await r.press("enter")
        assert r.states == ["open"]
        await r.press("k", "up", "e", "ctrl+a", '"Tirez la porte.', "enter")
        assert r.states == ["fixed"]
        await r.press("u", "escape")
        assert r.states == ["open"]
        await r.press("1", "s")
        assert r.states == ["fixed"]
    assert set(targets(r.session.job.files)) == {"Ouvrez la porte."}


async def test_the_other_wording_is_fitted_to_this_segments_marks(write):
    rows = [["en", "fr"], ["&Open the door", "&Ouvrez la porte"], ["Open the door:", "Poussez :"]]
    async with reviewing(write("job.csv", rows), None) as r:
        assert (r.session.offered[1].label, r.session.offered[1].text) == (
            "As in 2",
            "Ouvrez la porte :",
        )


async def test_a_job_with_no_bank(write):
    rows = [*REPEATS[:2], ["Wait 5 minutes.", "Attendez 6 minutes."], ["Wait <b>here</b>.", ""]]
    file = write("job.csv", rows)
    async with reviewing(file, None) as r:
        assert "Changed number" in r.text and "No translation" in r.text
        await r.press("a")
        assert "only for a flag on a term" in r.text
        await r.press("f", "tab", "tab", "tab", "down", "o", "enter")
        assert "Changed number" not in r.text
        await r.press("e", "ctrl+r")
        assert r.app.screen.text == "Wait <b>here</b>."
        await r.press("ctrl+a", '"Restez 2 <b>ici</b>.')
        assert "added number" in r.text
        await r.press("ctrl+a", '"Restez <b>ici</b>.', "enter", "s", "b")
        assert "no term bank" in r.text
        await r.press("escape", "t")
        assert "With no bank" in r.text
    assert targets(file)[2] == "Restez <b>ici</b>."


async def test_one_translation_does_not_clear_a_file_that_is_not_translated(write):
    rows = [["en", "fr"], *([f"Line {word}.", ""] for word in ("one", "two", "three", "four"))]
    async with reviewing(write("job.csv", rows), None) as r:
        await r.press("e", '"Ligne un.', "enter")
        assert r.states == ["open"] and len(r.review.edited) == 1
