"""Errors caught and false alarms on public data, which is not part of the project."""

import json
from collections import Counter

import pytest

import termqa


def outcomes(shared_data, name):
    """For each label, how many rows raised an alarm, and how many only a note."""
    path = shared_data / "flags" / f"{name}.jsonl"
    worst = {}
    for finding in termqa.check(
        path, source_lang="en", target_lang=name[-2:], checks="terms"
    ).findings:
        worst.setdefault(int(finding.segment), "alarm" if finding.is_alarm else "note")
    rows = enumerate(map(json.loads, path.read_bytes().splitlines()), 1)
    return Counter((row["expect"], worst.get(number)) for number, row in rows)


@pytest.mark.parametrize(
    ("name", "least_caught", "most_false"),
    [("hansard.en-fr", 17, 26), ("postedits.en-de", 141, 2), ("postedits.en-fr", 220, 1)],
)
def test_real_errors_are_alarms_and_right_translations_are_not(
    shared_data, name, least_caught, most_false
):
    found = outcomes(shared_data, name)
    assert found["alarm", "alarm"] >= least_caught and found["quiet", "alarm"] <= most_false


@pytest.mark.parametrize(("language", "most_false"), [("de", 19), ("lv", 36)])
def test_references_raise_few_alarms(shared_data, language, most_false):
    found = outcomes(shared_data, f"automotive.en-{language}")
    assert found["quiet", "alarm"] <= most_false and found.total() > 600


@pytest.mark.parametrize(
    ("language", "least_alarms", "least_caught", "most_false"),
    [("fr", 382, 397, 17), ("de", 392, 394, 11), ("fi", 391, 391, 19), ("eu", 398, 398, 15)],
)
def test_forms_pass_and_other_words_do_not(
    shared_data, language, least_alarms, least_caught, most_false
):
    found = outcomes(shared_data, f"forms.en-{language}")
    assert found["finding", "alarm"] >= least_alarms
    assert found["finding", "alarm"] + found["finding", "note"] >= least_caught
    assert found["clean", "alarm"] + found["clean", "note"] <= most_false


def test_whole_projects_keep_their_real_alarms_and_lose_their_noise(shared_data):
    raised = Counter()
    for folder in sorted((shared_data / "projects").iterdir()):
        result = termqa.check(next(folder.glob("job.*")), next(folder.glob("glossary.*")))
        alarms = {(f.segment, f.source_span): f for f in result.findings if f.is_alarm}
        alarms |= {(f.segment, f.term): f for f in alarms.values()}
        for label in map(json.loads, (folder / "labels.jsonl").read_bytes().splitlines()):
            keys = [
                (label["segment"], key)
                for key in (label["term"], tuple(label["source_span"] or ()))
            ]
            if not label["doubtful"] and (alarm := alarms.get(keys[0]) or alarms.get(keys[1])):
                raised[label["label"]] += 1
                shorter, longer = sorted([alarm.instead or "", label["instead"] or ""], key=len)
                raised["named"] += label["label"] == "real" and "" < shorter in longer
    assert raised["real"] >= 190 and raised["noise"] <= 71 and raised["named"] >= 165
