"""That a saved file is still valid for the programs that read it next."""

import re
import shutil
import subprocess
import zipfile
from datetime import UTC, datetime

import openpyxl
import pytest
import xlsxwriter
from lxml import etree

import termqa
from bank_files import ods
from job_files import parts_of
from termqa_importers.archives import with_part
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, read_part
from termqa_importers.jobs.po_entries import quoted
from termqa_importers.patches import Edits
from termqa_importers.records import Selection
from termqa_importers.xlsx_cells import faulty_cells


def save(path, texts, **options):
    """Save translations by their segments' numbers, and give the reasons for any refusals."""
    passages = {passage.segment.id: passage for passage in termqa.segments(path, **options)}
    result = termqa.save(path, {passages[name]: text for name, text in texts.items()})
    return " ".join(kept.reason for kept in result.kept)


def remarks(path, position, text):
    [document] = read_part(Part((path,)), Selection())
    edits = Edits({position: text})
    document.rewrite(path.read_bytes(), edits)
    assert edits.refused == {}
    return edits.remarks.get(position, "")


ENGLISH = "nplurals=2; plural=n != 1;"
RUSSIAN = (
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 :"
    " n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
)
ARABIC = (
    "nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 :"
    " n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5;"
)


def catalogue(flags, sources, targets, rule=ENGLISH, charset="UTF-8"):
    header = f"Language: fr\nContent-Type: text/plain; charset={charset}\nPlural-Forms: {rule}\n"
    forms = [f"msgstr[{n}]" for n in range(len(targets))] if sources[1:] else ["msgstr"]
    fields = [*zip(("msgid", "msgid_plural"), sources, strict=False)]
    fields += zip(forms, targets, strict=True)
    lines = [f"{keyword} " + quoted(text, "\n") for keyword, text in fields]
    return "\n".join(['msgid ""', "msgstr " + quoted(header, " "), f"#, {flags}", *lines, ""])


def compiles(path):
    if not shutil.which("msgfmt"):
        pytest.skip("msgfmt is not installed")
    command = ["msgfmt", "-c", "-o", path.with_suffix(".mo"), path]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


FILES = ["One file", "%d files"]


@pytest.mark.parametrize(
    ("rule", "singular", "expected"),
    [
        (ENGLISH, "One file", "SP"),
        ("nplurals=2; plural=(n > 1);", "One file", "SP"),
        ("nplurals=1; plural=0;", "%d file", "P"),
        (RUSSIAN, "One file", "PPP"),
        (RUSSIAN, "%d file", "SPP"),
        (ARABIC, "One file", "PSPPPP"),
        ("nplurals=INTEGER; plural=EXPRESSION;", "One file", "SP"),
        ("nplurals=2; plural=1/n;", "One file", "SP"),
    ],
)
def test_a_plural_form_has_the_source_that_its_rule_gives_it(write, rule, singular, expected):
    path = write("job.po", catalogue("c-format", [singular, FILES[1]], list(expected), rule))
    sources = [passage.segment.source for passage in termqa.segments(path)]
    assert sources == [singular if letter == "S" else FILES[1] for letter in expected]


@pytest.mark.parametrize(
    ("flag", "rule", "before", "texts", "fault"),
    [
        ("c", RUSSIAN, ["", "%d файла", "%d файлов"], {"1": "%d файл"}, ""),
        ("c", RUSSIAN, ["", "%d файла", "%d файлов"], {"1": "Один файл"}, "needs %d"),
        ("c", ARABIC, ["%d", "", "%d", "%d", "%d", "%d"], {"1[1]": "ملف واحد"}, ""),
        ("c", ENGLISH, ["", "%d fichiers"], {"1": "Un fichier"}, ""),
        ("c", ENGLISH, ["Un", "%d fichiers"], {"1": "%d fichier"}, ""),
        ("python", ENGLISH, ["", "%d fichiers"], {"1": "Un fichier"}, "needs %d"),
        ("c", ENGLISH, ["", ""], {"1": "Un fichier"}, "form [1]; translate it first"),
        ("c", ENGLISH, ["", "des fichiers"], {"1": "Un fichier"}, "form [1]; mend it first"),
        ("c", ENGLISH, ["", ""], {"1": "Un fichier", "1[1]": "%d fichiers"}, ""),
        ("c", ENGLISH, ["", ""], {"1": "Un fichier", "1[1]": "%s"}, "translate it first"),
        ("c", RUSSIAN, ["", "%d"], {"1": "%d"}, "no Plural-Forms rule for its 2 forms"),
        ("c", "", ["", "%d"], {"1": "%d"}, "no Plural-Forms rule"),
    ],
)
def test_plural_forms_compile_after_a_save(write, flag, rule, before, texts, fault):
    path = write("job.po", catalogue(f"{flag}-format", FILES, before, rule))
    reasons = save(path, texts)
    assert fault in reasons and bool(reasons) == bool(fault)
    assert compiles(path)


def test_a_first_form_that_had_to_wait_can_be_saved_after_the_last(write):
    path = write("job.po", catalogue("c-format", FILES, ["", ""]))
    assert save(path, {"1": "Un fichier"}) and not save(path, {"1[1]": "%d fichiers"})
    assert termqa.save(path).saved == 1
    assert [p.segment.target for p in termqa.segments(path)] == ["Un fichier", "%d fichiers"]


@pytest.mark.parametrize(
    ("flag", "source", "right", "wrong"),
    [
        ("c", "%s of %d", "%2$i de %1$-9s", "%2$d de %s"),
        ("c", "%.*s: %m", "« %.*s » : %m", "%s : %m"),
        ("possible-c", "Open %s", "Ouvrir %s à 5 %%", "Ouvrir %s à 5 %"),
        ("python", "%(a)s of %(b)d", "%(b)d de %(a)s", "%(a)d de %(b)d"),
        ("python", "%s of %s", "%s de %s", "%2$s de %1$s"),
        ("python-brace", "{a} of {b}", "{b} de {a} {{", "{b} de {a} {"),
        ("java", "Open the file {0}", "Ouvrir l''archive {0}", "Ouvrir l'archive {0}"),
        ("java", "{0,number} of {1}", "{1} : {0,number}", "{0,date} de {1}"),
        ("java", "{0,choice,0#none|1#one}", "{0,choice,0#aucun|1#un}", "{0,choice,0#aucun|1#un"),
        ("java-printf", "%s of %,d%n", "%2$,d de %1$s", "%s de %#,d"),
        ("csharp", "{0} of {1}", "{1:N0} de {0,5}", "{0} de {1} }"),
        ("qt", "%1 of %2", "%2 de %1", "%1 de %2 %3"),
        ("qt-plural", "Files", "Fichiers à 5 %", "%n fichiers"),
        ("kde", "%1 of %2", "%2 de %1", "%1 de %3"),
        ("kde-kuit", "<b>%1</b> of %2", "%2 de <b>%1</b>", "<b>%1</b> < %2"),
        ("php", "%s of %d", "%2$d de %1$s", "%s de %i"),
        ("perl", "%s of %d", "%2$d de %1$s", "%d de %s"),
        ("perl-brace", "{a} of {b}", "{b} de {a}", "{a} de {c}"),
        ("sh", "$a of ${b}", "$b de ${a}", "$a de $b à 5 $"),
        ("javascript", "%s of %d", "%2$d de %1$s", "%s de %u"),
        ("ruby", "%{a} of %<b>d", "%<b>d de %{a}", "%{a} de %d"),
        ("lisp", "~D file~:P in ~A", "~D fichier~:P dans ~A", "~D fichier~:P dans ~A ~"),
        ("scheme", "~a of ~d", "~a de ~d", "~a"),
        ("boost", "%1% of %2%", "%2% de %1%", "%1% de %2"),
        ("gcc-internal", "%qs of %<a%>", "« a » de %qs", "%qD de %<a%>"),
        ("lua", "%s of %d", "%s de %d", "%2$d de %1$s"),
        ("object-pascal", "%0:s of %1:d", "%0:s de %1:d", "%0:s de %1:s"),
        ("no-c", "5% done\n", "5 %\n", "5 %"),
        ("no-c", "Done", "Fini à 5 %", "\nFini"),
    ],
)
def test_a_save_refuses_what_msgfmt_would(write, flag, source, right, wrong):
    content = catalogue(f"{flag}-format", [source], [""])
    path = write("job.po", content)
    assert save(path, {"1": wrong}) and path.read_text("utf-8") == content
    assert not save(path, {"1": right})
    assert compiles(path)
    assert not compiles(write("wrong.po", catalogue(f"{flag}-format", [source], [wrong])))


def test_what_is_not_understood_may_stay_as_the_translation_had_it(write):
    path = write("job.po", catalogue("lisp-format", ["~A of ~A"], ["~1@*~A de ~0@*~A"]))
    assert not save(path, {"1": "~1@*~A sur ~0@*~A"})


@pytest.mark.parametrize(
    ("charset", "before"), [("ASCII", "é"), ("EUC-JP", "é"), ("CP1252", "é"), ("CHARSET", "e")]
)
def test_text_that_the_header_s_charset_cannot_be_read_as_is_refused(write, charset, before):
    path = write("job.po", catalogue("", ["Here"], [before], charset=charset))
    assert "change the header to charset=UTF-8" in save(path, {"1": "здесь"})
    assert not save(path, {"1": "Ici"})
    assert compiles(path)


@pytest.mark.parametrize(
    ("content", "position", "remark"),
    [
        (catalogue("fuzzy", ["Summer"], ["Hiver"]), 0, "fuzzy, so gettext will still leave it out"),
        (catalogue("", ["Summer", "Summers"], ["", ""]), 1, "first plural form is empty"),
        (catalogue("", ["Summer"], ["é"], charset="ISO-8859-1"), 0, "gettext will garble"),
        (catalogue("", ["Summer"], ["Hiver"]), 0, ""),
    ],
)
def test_an_edit_that_gettext_will_not_show_has_a_remark(write, content, position, remark):
    given = remarks(write("job.po", content), position, "Été")
    assert remark in given and bool(given) == bool(remark)


def xliff_2(segments, root='trgLang="fr"'):
    return (
        '<!-- <xliff> --><xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0"'
        f' srcLang="en" {root}><file id="f"><unit id="1">{segments}</unit></file></xliff>'
    )


def segment(source, target=""):
    return f"<segment><source>{source}</source>{target and f'<target>{target}</target>'}</segment>"


def test_a_first_target_in_xliff_2_has_the_source_s_spacing_and_a_language(write):
    spaced = '<segment><source xml:space="preserve">Open  it</source></segment>'
    content = xliff_2(spaced + segment("Close") + segment("Stop"), root="")
    assert "--target-lang" in save(write("unknown/job.xlf", content), {"1/1": "Ouvrez"})
    path = write("job.xlf", content)
    *_, last = termqa.segments(path, target_lang="fr-CA")
    assert not save(path, {"1/1": "Ouvrez  le", "1/2": "Fermez"}, target_lang="fr-CA")
    assert termqa.save(path, {last: "Stop"}).saved == 1
    root = etree.parse(path).getroot()
    assert root.get("trgLang") == "fr-CA"
    assert [target.values() for target in root.iter("{*}target")] == [["preserve"], [], []]


SEQUENCE = (
    '<ph id="1" canReorder="firstNo"/> of <ph id="2" canReorder="no"/> in <ph id="3"/>'
    '<pc id="4" canReorder="firstNo">a <ph id="5" canReorder="no"/></pc>'
)


@pytest.mark.parametrize(
    ("text", "is_taken"),
    [
        ("<4><5/> b</4> <3/> : <1/> sur <2/>", True),
        ("<2/> sur <1/> <3/><4><5/></4>", False),
        ("<1/> <3/> <2/><4><5/></4>", False),
        ("<1/> <2/> <3/><4>b</4><5/>", False),
    ],
)
def test_a_sequence_of_tags_only_moves_whole(write, text, is_taken):
    reasons = save(write("job.xlf", xliff_2(segment(SEQUENCE))), {"1": text})
    assert not reasons if is_taken else "canReorder" in reasons


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [("1/2", "Deux", "canDelete"), ("1/1", "Un <1/>", "another segment"), ("1/2", "<1/> 2", "")],
)
def test_a_tag_that_moved_to_another_segment_is_neither_lost_nor_doubled(write, name, text, fault):
    code = '<ph id="1" canDelete="no" canCopy="no"/>'
    path = write("job.xlf", xliff_2(segment(f"One {code}", "Un") + segment("Two", f"Deux {code}")))
    reasons = save(path, {name: text})
    assert fault in reasons and bool(reasons) == bool(fault)


@pytest.mark.parametrize(
    ("group", "unit", "texts", "is_taken"),
    [
        ("", 'maxwidth="9" size-unit="char"', {"1/1": "Été<1/>s"}, True),
        ("", 'maxwidth="9" size-unit="char"', {"1/1": "Hiver<1/>"}, False),
        ("", 'maxwidth="9" size-unit="char"', {"1/1": "Hiver<1/>", "1/2": "2"}, True),
        ("", 'maxwidth="9" size-unit="char"', {"1/1": "Été<1/>s", "1/2": "Trois"}, False),
        ('maxwidth="9" size-unit="char"', "", {"1/1": "Hiver<1/>"}, False),
        ("", 'maxwidth="9" size-unit="byte"', {"1/1": "Été<1/>"}, False),
        ("", 'maxbytes="9"', {"1/1": "Été<1/>"}, False),
        ("", 'maxwidth="9" size-unit="glyph"', {"1/1": "E\u0301te\u0301<1/>"}, True),
        ("", 'maxwidth="3" size-unit="char"', {"1/2": "Duo"}, True),
        ("", 'maxwidth="9"', {"1/1": "Pixels cannot be counted<1/>"}, True),
    ],
)
def test_a_unit_keeps_to_its_length(write, group, unit, texts, is_taken):
    marks = '<mrk mtype="seg" mid="1">{}<x id="1"/></mrk> <mrk mtype="seg" mid="2">{}</mrk>'.format
    content = (
        f'<xliff version="1.2"><file source-language="en" target-language="fr"><group {group}>'
        f'<trans-unit id="1" {unit}><source/><seg-source>{marks("One", "Two")}</seg-source>'
        f"<target>{marks('Un', 'Deux')}</target></trans-unit></group></file></xliff>"
    )
    path = write("job.xlf", content)
    reasons = save(path, texts)
    assert not reasons if is_taken else "its unit would have" in reasons
    assert (path.read_text("utf-8") != content) == is_taken


def test_an_edit_dates_its_unit_in_a_memory(write):
    old = "20010203T040506Z"
    date = f" changedate = '{old}'"
    unit = (
        '<tu{0}><tuv xml:lang="en"{1}><seg>One</seg></tuv>'
        '<tuv xml:lang="fr"{1}><seg>Un</seg></tuv></tu>'
    ).format
    units = unit(date, date) + unit(date, "") + unit("", "") + unit(date, date)
    path = write("job.tmx", f'<tmx><header srclang="en"/><body>{units}</body></tmx>')
    start = datetime.now(UTC).replace(microsecond=0)
    assert not save(path, dict.fromkeys("123", "1"))
    dates = [[e.get("changedate") for e in (tu, *tu)] for tu in etree.parse(path).iter("tu")]
    one, two, three = (row[0] for row in dates[:3])
    assert dates == [[one, old, one], [two, None, None], [three, None, None], [old] * 3]
    assert all(start <= datetime.fromisoformat(d) <= datetime.now(UTC) for d in (one, two, three))


def change_part(path, name, pattern, replacement):
    def change(content):
        changed, count = re.subn(pattern, replacement, content.decode())
        assert count
        return changed.encode()

    path.write_bytes(with_part(path.read_bytes(), name, change))


@pytest.mark.parametrize(
    "settings", ['<calcPr calcId="191029"/>', '<calcPr fullCalcOnLoad="0"/>', ""]
)
@pytest.mark.parametrize("has_formula", [True, False])
def test_excel_recalculates_after_an_edit(tmp_path, settings, has_formula):
    path = tmp_path / "job.xlsx"
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Job")
        sheet.write_row(0, 0, ["en", "fr"])
        sheet.write_row(1, 0, ["One", "Un"])
        book.define_name("First", "=Job!$B$2")
        book.add_worksheet("Counts").write(0, 0, "=LEN(First)" if has_formula else 2)
    change_part(path, "xl/workbook.xml", "<calcPr[^>]*>", settings)
    before = parts_of(path)["xl/workbook.xml"]
    assert not save(path, {"2": "Unique"})
    after = parts_of(path)["xl/workbook.xml"]
    if has_formula:
        *_, names, calculation = etree.fromstring(after)
        assert names.tag.endswith("definedNames") and calculation.get("fullCalcOnLoad") == "1"
    else:
        assert after == before


def test_a_new_excel_cell_has_the_style_of_its_row_or_else_its_column(tmp_path):
    path = tmp_path / "job.xlsx"
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.set_column(0, 0, 30, book.add_format({"underline": True}))
        sheet.set_column(1, 3, 30, book.add_format({"bold": True}))
        sheet.set_row(2, None, book.add_format({"italic": True}))
        sheet.write_column(0, 0, ["en", "One", "Two"])
        sheet.write(0, 1, "fr")
    assert not save(path, {"2": "Un", "3": "Deux"})
    cells = openpyxl.load_workbook(path).active["B"][1:]
    assert [(c.value, c.font.b, c.font.i) for c in cells] == [
        ("Un", True, False),
        ("Deux", False, True),
    ]


def test_an_ods_formula_that_depends_on_an_edit_loses_its_stored_result(tmp_path):
    path = tmp_path / "job.ods"
    ods(path, [("1", "One", "Un", "2", "4"), ("7", "Two", "Un!")], ("id", "en", "fr", "a", "b"))
    formulas = {"7": "[.A2]+6", "2": "LEN([$'Terms'.$C$2])", "4": "SUM([.D1:.E1])", "Un!": "[.C2]"}
    for text, formula in formulas.items():
        value = '"float" office:value' if text.isdigit() else '"string" office:string-value'
        attributes = f'table:formula="of:={formula}" office:value-type={value}="{text}"'
        change_part(
            path, "content.xml", f'office:value-type="string"(?=><text:p>{text}<)', attributes
        )
    assert not save(path, {"1": "Unique"})
    content = parts_of(path)["content.xml"].decode()
    assert re.findall('value="([^"]*)"', content) == ["7"] and content.count("formula=") == 4


def test_cells_that_only_read_as_empty_are_found(tmp_path):
    path = tmp_path / "report.xlsx"
    book = openpyxl.Workbook()
    book.active.append(["Text", 1])
    sheet = book.create_sheet("Findings")
    sheet.append(["#NAME?", "Text", "=1+1", '=""', "=1/0"])
    sheet["AB3"] = "=-x"
    book.save(path)
    for cell, kind, value in (("C1", "n", "2"), ("D1", "str", ""), ("E1", "e", "#DIV/0!")):
        pattern = f'<c r="{cell}">(<f>[^<]*</f>).*?</c>'
        calculated = rf'<c r="{cell}" t="{kind}">\1<v>{value}</v></c>'
        change_part(path, "xl/worksheets/sheet2.xml", pattern, calculated)
    assert faulty_cells(path) == {"Findings": {(0, 0): "#NAME?", (0, 4): "#DIV/0!", (2, 27): "=-x"}}


def test_a_workbook_that_unpacks_to_too_much_is_not_searched_for_faulty_cells(tmp_path):
    path = tmp_path / "report.xlsx"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 60_000_000)
    with pytest.raises(InputError, match="unpacks to 60 MB"):
        faulty_cells(path)
