"""Source text that is copied into the translation."""

import pytest

from segment_checks import found_by
from termqa.checks.untranslated import check_copies


@pytest.mark.parametrize(
    ("languages", "text", "severity"),
    [
        ("en de", "The printer is out of paper.", "warning"),
        ("en fr", "Read the <1>safety manual</1> first.", "warning"),
        ("en fr", "DO NOT OPEN THE COVER", "warning"),
        ("en fr", "Try again.", "warning"),
        ("en tr", "could not read '%s'", "warning"),
        ("en hu", "Nearest report date", "warning"),
        ("de en", "Öffnen Sie das Ventil.", "warning"),
        ("ru en", "Закройте крышку насоса.", "warning"),
        ("zh en", "请先阅读安全手册。", "warning"),
        ("ko en", "먼저 안전 설명서를 읽으십시오.", "warning"),
        ("", "The printer is out of paper.", "warning"),
        ("en de", "Add New Item", "warning"),
        ("en fr", "The Lord of the Rings", "note"),
        ("es pt", "Lista de contactos", "note"),
        ("en fr", "Cancel", "note"),
        ("en hu", "Total Retained Earnings", "note"),
        ("en fr", "“I have a question.”", "note"),
        ("en-US en-GB", "The printer is out of paper.", None),
        ("en de", "Status", None),
        ("en fr", "Options", None),
        ("en de", "{filename} ({size} MB)", None),
        ("en de", "Microsoft Office Open XML", None),
        ("en de", "Visual Studio Code", "note"),
        ("en de", "git remote add origin", None),
        ("en de", "Philippe Tourigny", None),
        ("en de", "git worktree list [-v | --porcelain]", None),
        ("en de", "scalar unregister [<enlistment>]", None),
        ("en de", "ctrl shift M", None),
        ("en de", "source = segment.getText();", None),
        ("en de", "https://example.org/read/the/manual", None),
        ("en de", "12.5 %", None),
        ("en de", "Elle acquiert la nationalité allemande.", None),
        ("", "Microsoft Office", None),
    ],
)
def test_a_copy_is_judged_by_what_it_is(languages, text, severity):
    findings = found_by(check_copies, languages, text, text)
    assert [finding.severity for finding in findings] == ([severity] if severity else [])


@pytest.mark.parametrize("target", ["Close the cover now", " Close the cover now. "])
def test_a_copy_without_its_tags_or_last_mark_is_still_one(target):
    (finding,) = found_by(check_copies, "en fr", "<1>Close</1> the cover now.", target)
    assert (finding.kind, finding.term) == ("copied", "Close the cover now.")


def test_one_copied_sentence_among_others_is_found_unless_it_is_quoted():
    sentence = "Then read the safety manual."
    target = f"Ouvrez la boîte. {sentence} Fermez-la."
    (finding,) = found_by(check_copies, "en fr", f"Open the box. {sentence} Close it.", target)
    assert target[slice(*finding.target_span)] == sentence
    quoted = f'"Open the box. {sentence} Close it."'
    assert found_by(check_copies, "en fr", f"It says {quoted}", f"On lit {quoted}") == []
