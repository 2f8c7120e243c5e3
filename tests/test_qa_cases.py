"""One small case for each kind of fault that users have reported of the checks beside terms."""

import json
from pathlib import Path

import pytest

import termqa

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("qa_cases.jsonl").read_text("utf-8").splitlines()
]
# Each language's plural rule in gettext, and the forms that it numbers.
PLURALS = {
    "ar": (
        "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5",
        ["zero", "one", "two", "few", "many", "other"],
    ),
    "pl": (
        "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2",
        ["one", "few", "other"],
    ),
}


def as_po(segments, language):
    def quoted(text):
        return json.dumps(text, ensure_ascii=False)

    header, entries = f"Language: {language}\nContent-Type: text/plain; charset=UTF-8\n", []
    if "plural_form" in segments[0]:
        rule, forms = PLURALS[language]
        header += f"Plural-Forms: nplurals={len(forms)}; plural={rule};\n"
        source, texts = quoted(segments[0]["source"]), {s["plural_form"]: s for s in segments}
        entries += [f"msgid {source}\nmsgid_plural {source}"]
        for number, form in enumerate(forms):
            entries += [f"msgstr[{number}] {quoted(texts.get(form, {}).get('target', ''))}"]
    else:
        for s in segments:
            entries += [f"\nmsgctxt {quoted(s['context'])}", f"msgid {quoted(s['source'])}"]
            entries += [f"msgstr {quoted(s['target'])}"]
    return "\n".join([f'msgid ""\nmsgstr {quoted(header)}\n', *entries, ""])


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['languages']} {case['why']}")
def test_case(case, write):
    source, target = case["languages"].split("-", 1)
    segments = [case, *([case["other"]] if "other" in case else [])]
    if "plural_form" in case or "context" in case:
        job = write("job.po", as_po(segments, target))
    else:
        job = write(
            "job.csv", [["source", "target"], *([s["source"], s["target"]] for s in segments)]
        )
    found = termqa.check(job, source_lang=source, target_lang=target).findings
    # Only the segments around the case's own are ever empty.
    found = [finding for finding in found if finding.kind != "empty"]
    if case["expect"] == "clean":
        assert [finding.reason for finding in found if finding.is_alarm] == []
    else:
        assert case["expect"] in {finding.check for finding in found}
        assert {finding.check for finding in found if finding.is_alarm} <= {case["expect"]}
