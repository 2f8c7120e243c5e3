"""Placeholders in double brackets or underscores, and line breaks that are written out."""

import pytest

import termqa
from segment_checks import found_by
from termqa.checks.tags.check import check_tags
from termqa_importers.markup import essential_markup


@pytest.mark.parametrize(
    ("source", "target", "severity", "reason"),
    [
        ("Hello [[name]]", "Hallo", "error", "lacks the placeholder [[name]]"),
        ("Hello [[name]]", "Hallo [[Name]]", "error", "[[name]]"),
        ("Hello [[USER_ID]]", "Hallo [[ USER_ID ]]", "error", "is broken"),
        ("Hello __NAME__", "Hallo __NOM__", "error", "__NAME__ has become __NOM__"),
        ("Hello __userName__", "Hallo __benutzerName__", "error", "has become"),
        ("You have __count__ files", "Sie haben Dateien", "error", "__count__"),
        (r"One.\nTwo.", "Eins. Zwei.", "warning", r"lacks the line break \n"),
        (r"One.\nTwo.", r"Eins.\ nZwei.", "error", r"typed as “\ n”"),
        (r"One.\nTwo.", "Eins./nZwei.", "error", "typed as “/n”"),
        (r"Name\tSize", "Name Größe", "warning", r"lacks the tab \t"),
        (r"One\ntwo.", r"Eins\nund\nzwei.", "note", r"has 2 of \n, and the source 1"),
    ],
)
def test_a_fault_is_named(source, target, severity, reason):
    (finding,) = found_by(check_tags, "en de", source, target)
    assert (finding.kind, finding.severity) == ("placeholder", severity)
    assert reason in finding.reason


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("[[a]] and __B__", "__B__ und [[a]]"),
        ("With %1custom%2 quotes", "Mit %1typografischen%2 Zeichen"),
        ("%2d files", "%2d个文件夹"),
        ("Hello __NAME__", "你好__NAME__さん"),
        ("See [[Main Page]] and [[Vienna]]", "Siehe [[Hauptseite]] und [[Wien]]"),
        ("It is __very__ hot", "Es ist __sehr__ heiß"),
        ("It is __hot__", "Es ist __sehr heiß__"),
        ("It is __hot__", "Es ist **heiß**"),
        ("Set *__match_args__* first", "Setzen Sie es zuerst"),
        ("Sign here: ________", "Unterschrift: ____"),
        (r"Open C:\new\table", r"Öffnen Sie C:\Daten"),
        (r"One.\nTwo.", r"Eins.\nZwei."),
    ],
)
def test_what_may_change_is_quiet(source, target):
    assert found_by(check_tags, "en de", source, target) == []


def test_they_hold_no_terms_and_no_numbers(write):
    job = write(
        "job.csv", [["en", "de"], ["Open [[file]] or __FILE_2__", "[[file]] oder __FILE_2__"]]
    )
    assert termqa.check(job, write("bank.csv", "en,de\nfile,Datei\n")).findings == []


PLACEHOLDERS = "$1 $A1 $ARG $name %name% %NAME% %n %e %g %p %r %o %y %s %1 %L1 {0} __count__ :name"


@pytest.mark.parametrize("placeholder", PLACEHOLDERS.split())
@pytest.mark.parametrize(
    ("language", "target"),
    [
        ("ja", "ここで{}を開く"),
        ("zh", "现在打开{}文件"),
        ("ko", "지금 {}을(를) 열기"),
        ("th", "เปิด{}ตอนนี้"),
    ],
)
def test_words_may_be_written_straight_on_where_a_script_has_no_spaces(
    placeholder, language, target
):
    source, target = f"Open {placeholder} now", target.format(placeholder)
    for other in ("", " $2", " %d"):
        assert found_by(check_tags, f"en {language}", source + other, target + other) == []
        assert found_by(check_tags, f"{language} en", target + other, source + other) == []
    assert essential_markup(target) == essential_markup(source)


def test_a_numbered_placeholder_may_end_the_sentence():
    assert essential_markup("Dateien: %1.") == essential_markup("%1 files") == ["%1"]
