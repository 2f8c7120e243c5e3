"""Errors caught and false alarms on public data, which is not part of the project."""

import json
from collections import defaultdict

import pytest

import termqa


@pytest.mark.parametrize(
    ("name", "least_caught", "most_false"),
    [
        ("hansard.en-fr", 17, 26),
        ("automotive.en-de", 0, 19),
        ("automotive.en-lv", 0, 70),
        ("forms.en-fr", 392, 18),
        ("forms.en-de", 392, 18),
        ("forms.en-fi", 392, 20),
        ("forms.en-eu", 360, 40),
        ("postedits.en-de", 139, 13),
        ("postedits.en-fr", 219, 2),
    ],
)
def test_flags(shared_data, name, least_caught, most_false):
    path = shared_data / "flags" / f"{name}.jsonl"
    findings = defaultdict(list)
    for finding in termqa.check(path, source_lang="en", target_lang=name[-2:]).findings:
        findings[int(finding.segment)].append(finding)
    flagged = defaultdict(int)
    only_noted = 0
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        expect = json.loads(line)["expect"]
        is_alarm = any(finding.is_alarm for finding in findings[number])
        flagged[expect] += is_alarm if expect in ("alarm", "quiet") else bool(findings[number])
        only_noted += expect == "finding" and bool(findings[number]) and not is_alarm
    assert flagged["alarm"] + flagged["finding"] >= least_caught
    assert flagged["quiet"] + flagged["clean"] <= most_false
    assert only_noted <= 40
