"""What a bank's own fields say: statuses, capitals, subjects and struck-out text."""

import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

import termqa
from bank_files import ods, workbook
from conftest import meanings


@pytest.fixture
def checked(write):
    def checked(bank, source, target, **options):
        bank = write("bank.csv", bank) if isinstance(bank, str) else bank
        job = write("job.csv", [["en", "fr"], [source, target]])
        return termqa.check(job, bank, checks="terms", **options)

    return checked


def alarms(result):
    return [(finding.kind, finding.severity) for finding in result.findings if finding.is_alarm]


@pytest.mark.parametrize(
    "status",
    [
        *("Unapproved", "Disallowed", "Discouraged", "Nicht freigegeben", "Non validé"),
        *("Not accepted", "unauthorised", "non approvato", "No permitido", "niet toegestaan"),
    ],
)
def test_a_status_of_refusal_is_a_ban(write, status):
    bank = write("bank.csv", f"en,fr,status\nvalve,vanne,{status}")
    assert meanings(bank) == [("valve", "", "vanne")]


@pytest.mark.parametrize(
    "field",
    [
        '<ref type="crossReference" target="c2">inactive</ref>',
        '<termNote type="antonymTerm">interdit</termNote>',
        '<descrip type="See also">obsolete</descrip>',
        '<descrip type="Definition Status">rejected</descrip>',
        '<descripGrp><descrip type="Definition">A device</descrip><descripGrp>'
        '<descrip type="Status">outdated</descrip></descripGrp></descripGrp>',
        '<descripGrp><descrip type="context">Une vanne</descrip><note>obsolete</note></descripGrp>',
    ],
)
def test_a_field_about_something_else_bans_nothing(write, field):
    sides = (
        f'<langSet xml:lang="{tag}"><tig><term>{term}</term>{field}</tig></langSet>'
        for tag, term in (("en", "valve"), ("fr", "vanne"))
    )
    bank = write("b.tbx", f"<martif><termEntry>{field}{''.join(sides)}</termEntry></martif>")
    assert meanings(bank) == [("valve", "vanne", "")]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("not calendrier", [("forbidden", "warning")]),
        ("do not use “calendrier”; use horaire", [("forbidden", "error")]),
    ],
)
def test_a_guessed_ban_is_a_warning_that_says_so(checked, tmp_path, note, expected):
    result = checked(f"en,fr,note\nschedule,horaire,{note}", "A schedule", "Un calendrier")
    assert alarms(result) == expected
    assert ("a guess" in result.findings[0].reason) == (expected[0][1] == "warning")
    for name in ("out.csv", "out.tbx"):
        termqa.terms(tmp_path / "bank.csv").export(tmp_path / name)
        assert alarms(checked(tmp_path / name, "A schedule", "Un calendrier")) == expected


def test_a_guess_never_overrules_what_is_stated(checked):
    bank = "en,fr,status,note\nschedule,horaire,,not calendrier\nschedule,calendrier,"
    assert alarms(checked(bank, "A schedule", "Un calendrier")) == []
    assert alarms(checked(bank + "forbidden", "A schedule", "Un calendrier")) == [
        ("forbidden", "error")
    ]


@pytest.mark.parametrize("note", ["not plural", "never feminine", "not a verb", "pas au pluriel"])
def test_a_word_about_grammar_is_no_ban(write, note):
    assert meanings(write("b.csv", f"en,fr,note\nboard,conseil,{note}")) == [
        ("board", "conseil", "")
    ]


@pytest.mark.parametrize(
    ("source", "target", "kinds"),
    [
        ("My iPhone", "Mon Iphone", ["near-miss"]),
        ("My iPhones", "Mes iPhones", []),
        ("MY IPHONE", "MON IPHONE", []),
        ("Click Cancel now", "Cliquez sur annuler", ["near-miss"]),
        ("We cancel the plan", "Nous résilions le forfait", []),
        ("Use the web", "Utilisez la Toile", ["near-miss"]),
        ("Web first", "Toile d'abord", []),
        ("A tap", "Un Robinet", []),
    ],
)
def test_case_sensitive_terms(checked, tmp_path, source, target, kinds):
    bank = (
        "en,fr,Case sensitive\niPhone,iPhone,yes\nCancel,Annuler,x\nweb,toile,TRUE\ntap,robinet,no"
    )
    assert [kind for kind, _ in alarms(checked(bank, source, target))] == kinds
    for name in ("out.xlsx", "out.tbx"):
        termqa.terms(tmp_path / "bank.csv").export(tmp_path / name)
        assert [kind for kind, _ in alarms(checked(tmp_path / name, source, target))] == kinds


SUBJECTS = """en,fr,Domain,Client
order,commande,Sales; Retail,
order,ordre,Production,
pump,pompe,,
tap,robinet,,"Acme, Inc."
tap,vanne,,Zenith
"""


@pytest.mark.parametrize("name", ["bank.csv", "out.csv", "out.tbx"])
def test_subjects_and_clients_can_be_chosen(write, checked, tmp_path, name):
    bank = write("bank.csv", SUBJECTS)
    if name != bank.name:
        termqa.terms(bank).export(bank := tmp_path / name)
    texts = "An order for a pump and a tap", "Un ordre pour un moteur et une vanne"

    def flagged(**options):
        return sorted(f.term for f in checked(bank, *texts, **options).findings if f.is_alarm)

    assert flagged(subject=["retail"]) == ["order", "pump"]
    assert flagged(subject=["Production"], client=["Acme, Inc."]) == ["pump", "tap"]
    subject, client = checked(bank, *texts).warnings
    assert "“order”" in subject and "--subject" in subject and "--client" in client
    with pytest.raises(termqa.InputError, match="“Production”, “Retail”, “Sales”"):
        checked(bank, *texts, subject=["Law"])


def test_struck_text_in_excel_is_retired(tmp_path):
    path = tmp_path / "bank.xlsx"
    rows = [
        ["en", "fr", "status"],
        ["panel", "cockpit"],
        ["tap", "x"],
        ["pump", "pompe", "forbidden"],
    ]
    workbook(path, {"A": [*rows, ["lid", "capot", "forbidden"]]})
    book = openpyxl.load_workbook(path)
    for cell in ("B2", "C4", "A5"):
        book["A"][cell].font = Font(strike=True)
    book["A"]["B3"] = CellRichText(TextBlock(InlineFont(strike=True), "vanne"), " robinet")
    book.save(path)
    assert meanings(path) == [("tap", "robinet", ""), ("pump", "pompe", "")]
    struck = [row.text for row in termqa.terms(path).skipped if row.reason == "struck out"]
    assert struck == ["panel | cockpit", "lid | capot | forbidden"]


def changed_ods(path, entries, *replacements):
    ods(path, entries)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in replacements:
        parts["content.xml"] = parts["content.xml"].replace(old, new, 1)
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return path


def test_struck_text_in_calc_is_retired(tmp_path):
    styles = (
        '<office:automatic-styles xmlns:style="urn:s"><style:style style:name="gone">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>'
        "</office:automatic-styles><office:body>"
    )
    path = changed_ods(
        tmp_path / "bank.ods",
        [("panel", "cockpit"), ("tap", "vanne robinet")],
        ("<office:body>", styles),
        ("><text:p>cockpit", ' table:style-name="gone"><text:p>cockpit'),
        ("vanne", '<text:span text:style-name="gone">vanne</text:span>'),
    )
    assert meanings(path) == [("tap", "robinet", "")]


def test_a_merged_cell_in_calc_fills_its_rows(tmp_path):
    path = changed_ods(
        tmp_path / "bank.ods",
        [("riding", "comté", "forbidden"), ("", "district", "")],
        *(
            (f"><text:p>{text}", f' table:number-rows-spanned="2"><text:p>{text}')
            for text in ("riding", "forbidden")
        ),
    )
    assert meanings(path) == [("riding", "", "comté"), ("riding", "", "district")]


def test_a_table_of_wrong_and_right_words(write):
    assert meanings(write("b.csv", "Don't write,Write\ncomté,circonscription")) == [
        ("", "circonscription", "comté")
    ]


def test_a_list_of_names_does_not_hide_a_table_with_no_header(tmp_path):
    workbook(tmp_path / "b.xlsx", {"Do not translate": [["Acme"]], "Terms": [["bolt", "boulon"]]})
    assert meanings(tmp_path / "b.xlsx") == [("Acme", "Acme", ""), ("bolt", "boulon", "")]
