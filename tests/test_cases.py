"""One small case for each kind of fault that users of other checkers have reported."""

import json
from pathlib import Path

import pytest

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["source"])
def test_case(case, findings):
    found = findings(case["languages"], case["bank"], case["source"], case["target"])
    if case["expect"] in ("quiet", "alarm"):
        assert any(finding.is_alarm for finding in found) == (case["expect"] == "alarm")
    else:
        expected = [] if case["expect"] == "clean" else [case["expect"]]
        assert [finding.kind for finding in found] == expected
