"""Text, JSON, Excel and the review show the same findings, and the model's process serves it."""

import asyncio
import json
import re
import shutil
from collections import Counter

import openpyxl
import pytest

from conftest import ROOT, SAMPLE, run, session_of, sheet_rows
from termqa.findings import HIDING, KINDS
from termqa.screen.app import ReviewApp
from termqa.screen.main_screen import MainScreen
from test_models import needs_models


@pytest.fixture(params=["sample", "decided", "project"])
def job(request, tmp_path):
    if request.param == "sample":
        job = shutil.copyfile(SAMPLE / "debate.xlf", tmp_path / "debate.xlf")
        return job, [SAMPLE / "aide-memoire.docx", SAMPLE / "client.xlsx"]
    if request.param == "decided":
        folder = shutil.copytree(ROOT / "tests" / "released" / "job", tmp_path / "job")
        run("save", folder / "job.csv")
        return folder / "job.csv", [folder / "bank.csv"]
    folder = request.getfixturevalue("shared_data") / "projects" / "omegat-de"
    return folder / "job.tmx", [folder / "glossary.txt"]


def test_all_front_ends_agree(job, tmp_path):
    arguments = [job[0], *(f"--terms={bank}" for bank in job[1])]
    found = json.loads(run("check", *arguments, "--format", "json").stdout)
    shown, hidden = (
        Counter((f["segment"], f["kind"], f["reason"]) for f in found[name])
        for name in ("findings", "hidden")
    )
    assert shown and hidden.total() == sum(found["summary"][name] for name in HIDING)

    text = run("check", *arguments, "--notes", "--hidden", "--all").stdout
    lines = re.findall(rf"^  segment (\S+).*?  \w+ ({'|'.join(KINDS)}): (.*)", text, re.M)
    assert Counter(lines) == shown + hidden

    run("report", *arguments, "--out", tmp_path / "new.xlsx")
    book = tmp_path / "new.xlsx"
    names = openpyxl.load_workbook(book, read_only=True).sheetnames
    rows, others = (
        [row for name in sheets if name in names for row in sheet_rows(book, name)]
        for sheets in (("Findings", "Notes"), ("Dismissed", "Hidden"))
    )
    listed = (Counter((r["Segment"], r["Kind"], r["Reason"]) for r in s) for s in (rows, others))
    assert list(listed) == [shown, hidden]

    review = session_of(*job).review
    flags = [flag for flag in review.flags.values() if review.state(flag) not in HIDING]
    assert len(review.flags) - len(flags) == hidden.total()
    in_json = Counter((f["segment"], f["term"], f["instead"]) for f in found["findings"])
    assert Counter((f.segment, f.term, f.instead) for f in flags) == in_json
    in_excel = Counter(
        (r["Segment"], r["Term"], r["Kind"], r["Reason"], r["Used instead"] or "") for r in rows
    )
    assert (
        Counter((f.segment, f.term, f.kind, f.reason, f.instead or "") for f in flags) == in_excel
    )


@pytest.fixture
def pumps(write):
    job = write("job.csv", [["en", "fr"], ["Clean the pumps.", "Nettoyez les roues."]])
    return job, write("bank.csv", [["en", "fr"], ["pump", "pompe"]])


@needs_models
async def test_the_models_process_makes_suggestions_and_ends_with_the_review(pumps, tmp_path):
    model = shutil.copytree(ROOT / "tests" / "released" / "model", tmp_path / "model")
    session, news = session_of(*pumps, model=str(model)), asyncio.Event()
    session.changed = news.set
    assert session.adviser.is_ready()
    running = asyncio.create_task(session.adviser.run())
    while not session.offered:
        await asyncio.wait_for(news.wait(), 120)
        news.clear()
        assert session.adviser.is_running, session.adviser.status
        session.go_to(session.flag)
    assert session.take_suggestion(1, session.flag) == ""
    assert session.job.units[0].text == "Nettoyez les pompes."
    running.cancel()
    with pytest.raises(asyncio.CancelledError):
        await asyncio.wait_for(running, 30)


@needs_models
async def test_a_model_that_fails_says_why(pumps, tmp_path):
    session = session_of(*pumps, model=str(tmp_path))
    session.adviser.want(session.job.units)
    await asyncio.wait_for(session.adviser.run(), 120)
    assert not session.adviser.is_running and tmp_path.name in session.adviser.status


def test_a_crash_of_the_screen_is_raised_and_not_printed(pumps, monkeypatch, capfd):
    monkeypatch.setattr(MainScreen, "_look_for_model", lambda _: {}["lost"])
    app = ReviewApp(session_of(*pumps))
    monkeypatch.setattr(app, "run", lambda run=app.run: run(headless=True, size=(80, 24)))
    with pytest.raises(RuntimeError, match="KeyError: 'lost'"):
        app.run_to_the_end()
    assert "Traceback" not in capfd.readouterr().err
