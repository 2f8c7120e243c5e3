"""The user's own rules: in a table, in termqa.toml, and from Xbench."""

import json
import pickle
import unicodedata
from xml.sax.saxutils import escape

import openpyxl
import pytest

import termqa
from conftest import csv_text, run
from termqa.checks import checklist as checklist_check
from termqa.checks import checklist_searches
from termqa.checks.checker import Checker
from termqa.checks.choice import CheckChoice
from termqa_importers.checklists.records import Rule
from termqa_importers.records import Languages, Segment


@pytest.fixture
def check(tmp_path):
    def checked(pairs, language="fr", **options):
        job = tmp_path / "job.csv"
        job.write_text(csv_text([("en", language), *pairs]), "utf-8", newline="")
        return termqa.check(job, None, checks="checklist", keep_going=True, **options)

    return checked


def flagged(result):
    return sorted((finding.position + 1, finding.found) for finding in result.findings)


@pytest.mark.parametrize(
    ("rule", "source", "target", "found"),
    [
        (Rule(target_has="svp"), "Please", "SVP, svp", ["SVP", "svp"]),
        (Rule(target_has="svp", match_case=True), "Please", "SVP", []),
        (Rule(target_has="mail"), "Jersey", "maillot", ["mail"]),
        (Rule(target_has="mail", whole_words=True), "Jersey", "maillot", []),
        (Rule(target_has="C++", whole_words=True), "In C++", "En C++.", ["C++"]),
        (Rule(target_has="下さい", whole_words=True), "See", "見て下さいね", ["下さい"]),
        (Rule(target_has="a.b"), "x", "acb", []),
        (Rule(target_has=" ,"), "Yes, no", "Oui , non", [" ,"]),
        (Rule(target_has="span"), "x", '<span class="a">y</span>', []),
        (Rule(source_has="valve", target_lacks="vanne"), "Valves", "Robinets", [None]),
        (Rule(source_has="valve", target_lacks="vanne"), "Valves", "Vannes", []),
        (Rule(source_has="valve", target_lacks="vanne"), "Pump", "Pompe", []),
        (Rule(source_has="Go On", target_lacks="Go On"), "Go On", "Go <b>On</b>", []),
        (Rule(source_has="actual", target_has="actuel"), "Actual", "Actuel", ["Actuel"]),
        (Rule(source_has="actual", target_has="actuel"), "Current", "Actuel", []),
        (Rule(source_lacks="!", target_has="!"), "Go", "Va !", ["!"]),
        (Rule(target_has=r"\d%", regex=True), "5%", "5%", ["5%"]),
        (Rule(r"(\d+) Nm", target_lacks="$1 N·m", regex=True), "2 Nm, 3 Nm", "2 N·m, 3", [None]),
        (Rule(r"(\S+) Nm", target_lacks="$1 N·m", regex=True), "(2.5 Nm", "(2.5 N·m", []),
    ],
)
def test_what_a_rule_flags(check, rule, source, target, found):
    result = check([("Other", "Autre"), (source, target)], rules=[rule])
    assert flagged(result) == [(2, text) for text in found]


def test_decomposed_accents_match_and_are_pointed_at(check):
    target, word = (unicodedata.normalize("NFD", text) for text in ("Un été créé là", "créé"))
    assert flagged(check([("Made", target)], rules=[Rule(target_has="créé")])) == [(1, word)]


def test_a_finding_says_what_is_so_and_has_the_rules_words(check):
    rule = Rule("valve", target_lacks="vanne", severity="error", name="Valves", message="Ask Acme")
    [finding] = check([("A Valve", "Un robinet")], rules=[rule]).findings
    assert (finding.check, finding.severity, finding.term) == ("checklist", "error", "Valves")
    assert finding.reason == "the source has “Valve”, and the translation lacks “vanne”"
    assert (finding.note, finding.source_span) == ("Ask Acme", (2, 7))


@pytest.mark.parametrize(
    ("named", "job", "count"),
    [("French", "fr-CA", 1), ("fr-CA", "fr", 1), ("fr-FR", "fr-CA", 0), ("de, es", "fr", 0)],
)
def test_a_rule_keeps_to_its_languages(check, named, job, count):
    rules = [Rule(target_has="mail", language=named)]
    assert len(check([("Mail", "Un mail")], job, rules=rules).findings) == count


PAIRS = [("The valve", "Le robinet"), ("Send mail", "Un mail"), ("Jersey", "Maillot 5%")]
TABLE = [
    ["Acme checklist"],
    [],
    ["Source contains", "TARGET_HAS", "Target must contain", "RegEx?", "Whole words", "Active"],
    ["valve ", "", "vanne", "", "", ""],
    ["# Anglicisms"],
    ["", "mail", "", "FAUX", "x", "yes"],
    ["", r"\d%", "", "Yes", "", ""],
    ["", "robinet", "", "", "", "no"],
]
FOUND = [(1, None), (2, "mail"), (3, "5%")]


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_a_table_as_people_save_it(check, tmp_path, separator, encoding):
    (tmp_path / "rules.csv").write_bytes(csv_text(TABLE, delimiter=separator).encode(encoding))
    result = check(PAIRS, checklist=tmp_path / "rules.csv")
    assert (flagged(result), result.unchecked, result.warnings) == (FOUND, [], [])


def test_a_workbook_names_the_sheet_that_it_leaves_out(check, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["How to use this file"])
    sheet = book.create_sheet("Rules")
    for row in TABLE:
        sheet.append([True if cell == "Yes" else cell for cell in row])
    book.save(tmp_path / "rules.xlsx")
    result = check(PAIRS, checklist=tmp_path / "rules.xlsx")
    assert flagged(result) == FOUND
    assert "sheet Sheet has no header" in result.warnings[0]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("(a,yes,,", "expression is faulty"),
        ("(a{9999}){9999},yes,,", "repeats more often"),
        ("$1,yes,,", "uses group 1"),
        ("a,maybe,,", "“maybe” under regex"),
        ("a,,fatal,", "“fatal” is no severity"),
        ("a,,,Frnch", "“Frnch” is not a language"),
        (",yes,error,", "nothing to look for"),
        ("#NAME?,,,", "the spreadsheet has made"),
        ("a{1,2},yes,,,fr", "cells in a table"),
    ],
)
def test_a_faulty_rule_is_named_and_the_others_run(check, tmp_path, row, problem):
    (tmp_path / "rules.csv").write_text(f"Target has,Regex,Severity,Language\n{row}\nrobinet,,,\n")
    result = check(PAIRS, checklist=tmp_path / "rules.csv")
    assert flagged(result) == [(1, "robinet")]
    [error] = result.unchecked
    assert problem in str(error) and "row 2" in str(error)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Source,Target\nvalve,vanne\n", "not clear whether"),
        ("Source has,Target lakcs\nvalve,vanne\n", "not understood"),
        ("valve,vanne\n", "no column says"),
        ("Target has,Message\n", "no rule"),
        ("", "no rule"),
    ],
)
def test_an_unclear_table_is_refused(check, tmp_path, text, problem):
    (tmp_path / "rules.csv").write_text(text)
    with pytest.raises(termqa.InputError, match=problem):
        check(PAIRS, checklist=tmp_path / "rules.csv")


def test_a_runaway_expression_is_stopped_once_and_named(check, monkeypatch):
    monkeypatch.setattr(checklist_searches, "MOST_SECONDS", 0.05)
    rules = [Rule(target_has="(a|aa)+$", regex=True, name="Endless"), Rule(target_has="!")]
    result = check([(f"Ah {n}", "a" * 80 + "!") for n in range(3000)], rules=rules)
    assert {finding.term for finding in result.findings} == {"!"}
    [error] = result.unchecked
    assert "rule 1" in str(error) and "“Endless”: the rule was stopped" in str(error)


def test_a_checklist_reaches_another_process_and_the_editor():
    checks = CheckChoice((), checklist_check.load_checklist([], [Rule(target_has="mail")]))
    checker = pickle.loads(pickle.dumps(Checker([], Languages("en", "fr"), checks=checks)))
    segment = Segment("1", "Write a message", "Écrire un message")
    assert [f.target_span for f in checker.alarms(segment, "Écrire un mail")] == [(10, 14)]


def test_rules_in_the_settings_and_on_the_command_line(tmp_path):
    (tmp_path / "job.csv").write_text(csv_text([("en", "fr"), *PAIRS]), newline="")
    (tmp_path / "rules.csv").write_text("Target has\nrobinet\n")
    settings = "checks = 'checklist'\n[[rules]]\ntarget-has = '\\d%'\nregex = true\n"
    (tmp_path / "termqa.toml").write_text(settings)
    done = run("check", "job.csv", "--checklist", "rules.csv", "--format", "json", cwd=tmp_path)
    assert done.returncode == 1
    assert sorted(f["found"] for f in json.loads(done.stdout)["findings"]) == ["5%", "robinet"]
    (tmp_path / "termqa.toml").write_text(settings.replace("\\d%", "(unclosed"))
    done = run("check", "job.csv", cwd=tmp_path)
    assert done.returncode == 2 and "termqa.toml, rule 1" in done.stderr


def xbench(path, source="", target="", options="", more=""):
    terms = "".join(
        f'<term type="{side}" xml:space="preserve" {options}>{escape(text)}</term>'
        for side, text in (("source", source), ("target", target))
    )
    check = f'<check name="Item">{terms}<description>Why</description></check>'
    xml = f'<xbench-checklist version="1.0"><checklist>{more}{check}</checklist></xbench-checklist>'
    path.write_text(xml, "utf-8")
    return path


POWER, REGEX = 'powersearch="yes" ', 'searchmode="regexp" '


@pytest.mark.parametrize(
    ("source", "target", "options", "wrong", "right"),
    [
        ("", "-x y", "", ("a", "-x y"), ("a", "y")),
        ("Acme", "-Acme", POWER + 'casecheck="yes"', ("Acme", "ACME"), ("Acme", "Acme")),
        ('"a b" OR c', '-"x y" -z', POWER, ("c", "y x"), ("a b", "x y")),
        ("(a or b) c", "-(x or y)", POWER, ("c b", "z"), ("a", "z")),
        ("", '"say ""x"""', POWER, ("a", 'say "x"'), ("a", "say x")),
        ("", "<cat>", REGEX, ("a", "a cat."), ("a", "cats")),
        ("", r"[:digit:]\x0025", REGEX, ("a", "5%"), ("a", "5 %")),
        ("", "[^[:letter:]x]{2}$", REGEX, ("a", "é12"), ("a", "1é")),
        ("", "P(hone)%", REGEX + 'casecheck="yes"', ("a", "PHONE"), ("a", "phone")),
        ("", "<([:letter:]+)=1 @1>", REGEX, ("a", "la la"), ("a", "la lave")),
        ('"([0-9]+)=2 kg"', "-@2", REGEX + POWER, ("25 kg", "52 kg"), ("25 kg", "25 kg")),
        ("", "Joh*n@>", 'searchmode="msword"', ("a", "Johann"), ("a", "Jon")),
        ("", "ete", 'normalizeaccents="yes"', ("a", "été"), ("a", "êta")),
        ("", "a b", 'normalizewhitespace="yes"', ("a", "a\xa0b"), ("a", "ab")),
        ("", " :", 'notrim="yes"', ("a", "x :"), ("a", "x:")),
    ],
)
def test_xbench_searches(check, tmp_path, source, target, options, wrong, right):
    result = check([wrong, right], checklist=xbench(tmp_path / "a.xbckl", source, target, options))
    assert [(f.position, f.term, f.note) for f in result.findings] == [(0, "Item", "Why")]
    assert not result.unchecked


@pytest.mark.parametrize(
    ("target", "options"),
    [("(a", POWER), ("a or", POWER), ('"a', POWER), ("[:odd:]", REGEX), ("a", 'searchmode="x"')],
)
def test_an_xbench_item_that_cannot_be_honoured_is_named(check, tmp_path, target, options):
    result = check(PAIRS, checklist=xbench(tmp_path / "a.xbckl", "", target, options))
    assert "item 1: the rule “Item” was not run" in str(result.unchecked[0])


def test_inherited_checklists_are_read_once_or_named(check, tmp_path):
    xbench(tmp_path / "b.xbckl", "", "robinet", more="<inherit>a.xbckl</inherit>")
    more = r"<inherit>C:\Lists\b.xbckl</inherit><inherit>C:\Lists\gone.xbckl</inherit>"
    result = check(PAIRS, checklist=xbench(tmp_path / "a.xbckl", "", "5%", more=more))
    assert flagged(result) == [(1, "robinet"), (3, "5%")]
    assert "Put gone.xbckl in the same folder" in str(result.unchecked[0])
