"""A job's text is checked or is an error. Only what is no part of the job gets a mere warning."""

import datetime
from pathlib import Path

import docx
import msgspec
import openpyxl
import pytest

import termqa
from bank_files import add_table, ods, workbook
from conftest import meanings, run
from job_files import GUID, check, parts_of, zipped

ROW = ["Open the valve.", "Ouvrez le robinet."]
JOB = [["en", "fr"], ROW]
TERMS = [["valve", "vanne"], ["pump", "pompe"], ["fuel tank", "réservoir"], ["seal", "joint"]]
CELL = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'


@pytest.fixture
def bank(write):
    return write("Acme.csv", [["en", "fr"], *TERMS])


def segments(path, **options):
    return [passage.segment for passage in termqa.segments(path, **options)]


def texts(path, **options):
    return [[segment.source, segment.target] for segment in segments(path, **options)]


def refusal(path, number, text):
    result = termqa.save(path, {list(termqa.segments(path))[number]: text})
    return " ".join(kept.reason for kept in result.kept)


def link(path, target):
    try:
        path.symlink_to(target, target_is_directory=target.is_dir())
    except OSError:
        pytest.skip("this user may not make links")
    if not path.is_symlink():
        pytest.skip("this system has no links")


def test_links_are_followed_once_and_a_broken_one_is_an_error(write, tmp_path, bank):
    folder = write("job/a.csv", JOB).parent
    link(folder / "more", write("elsewhere/b.csv", JOB).parent)
    link(folder / "up", tmp_path)
    link(folder / "round", folder)
    link(folder / "gone", tmp_path / "nowhere")
    link(folder / "itself", folder / "itself")
    result = check(folder, bank)
    assert [Path(name).name for name in result.files] == ["a.csv", "b.csv"]
    assert [error.file.name for error in result.unchecked] == ["gone", "itself"]
    assert run("check", folder, "--checks", "numbers").returncode == 2


def test_a_folder_that_cannot_be_read_is_an_error(write, monkeypatch, bank):
    folder, listed = write("job/a.csv", JOB).parent, Path.iterdir
    private = write("job/private/b.csv", JOB).parent

    def iterdir(path):
        if path == private:
            raise PermissionError(13, "Permission denied")
        return listed(path)

    monkeypatch.setattr(Path, "iterdir", iterdir)
    result = check(folder, bank)
    assert result.summary.checked == 1 and "private: cannot be read" in str(*result.unchecked)


@pytest.mark.parametrize(("name", "content"), [("a.ttx", "<a/>"), ("a.rtf", r"{\rtf1 mqInternal}")])
def test_a_cat_tools_file_that_cannot_be_read_is_an_error(write, bank, name, content):
    write(f"job/{name}", content)
    assert check(write("job/a.csv", JOB).parent, bank).unchecked[0].file.name == name


@pytest.mark.parametrize(
    ("name", "rows", "reason"),
    [
        ("Acme_v2.csv", [["en", "fr"], ["valve", "robinet"]], "another version of the bank Acme"),
        ("Acme 2023-05-01.csv", TERMS[:1], "another version"),
        ("Acme (OLD).csv", [["en", "fr"], ["hose", "tuyau"]], "another version"),
        ("from Marie.csv", [["fr", "en"], *(row[::-1] for row in TERMS[1:])], "another version"),
        ("Other glossary.csv", [["en", "fr"], ["hose", "tuyau"]], "a term bank"),
        ("rules.csv", [["Source has", "Target lacks"], ["valve", "vanne"]], "a checklist"),
        ("Acme 2024.csv", JOB, ""),
        ("Acme_2.csv", [["en", "fr"], ["Save", "Enregistrer"], ["Quit", "Quitter"]], ""),
        ("labels.csv", [["en", "fr"], ["valve", "vanne"], ["pump", "moteur"]], ""),
        ("terms.csv", [["en", "fr"], ["You agree to pay.", "Vous acceptez de payer."]], ""),
        ("payment terms.csv", [["en", "fr"], ["Net amount", "Montant net"]], ""),
    ],
)
def test_a_folders_banks_and_checklists_are_named_and_its_jobs_checked(
    write, bank, name, rows, reason
):
    write(f"job/{name}", rows)
    result = check(write("job/job.csv", JOB).parent, bank)
    assert len(result.files) == (1 if reason else 2) and not result.unchecked
    assert not reason or any(f"{name}: {reason}" in warning for warning in result.warnings)


def test_a_bank_that_is_named_as_a_job_says_so(write):
    tbx = '<martif type="TBX"><text><body><termEntry/></body></text></martif>'
    [error] = check([write("job.csv", JOB), write("client.tbx", tbx)]).unchecked
    assert "this is a term bank" in str(error) and "--terms" in str(error)
    [warning] = check(write("glossary.csv", [["en", "fr"], *TERMS])).warnings
    assert "looks like a term bank" in warning and "--terms" in warning


@pytest.mark.parametrize(
    ("rows", "ids"),
    [
        ([ROW, ["Original", "Traduction"], ROW], ["1", "2", "3"]),
        ([["Fuel pump", "Pompe"], ["en", "fr"], ROW], ["1", "3"]),
        ([["Name:", "Nom :"], ["en", "fr"], ROW], ["1", "3"]),
        ([["", *ROW], ["id", "source", "target"], ["a", *ROW]], ["1", "a"]),
        ([["Client", "Acme"], ["Agency", "Lingo"], ["Note:", "Short"], ["en", "fr"], ROW], ["5"]),
        ([["", "Manual", "Draft"], ["id", "en", "fr"], ["a", *ROW]], ["a"]),
    ],
)
def test_text_above_a_header_is_checked_and_a_title_is_not(write, rows, ids):
    path = write("job.csv", rows)
    assert [segment.id for segment in segments(path)] == ids
    assert refusal(path, 0, "Un :") == refusal(path, -1, "Fin") == ""
    assert texts(path)[-1][1] == "Fin"


def test_a_sheet_of_translations_with_no_header_is_an_error_and_a_cover_is_not(tmp_path, bank):
    cover = [["Client", "Acme"], ["Agency", "Lingo"], ["Field", "Cars"], ["Tone", "Formal"]]
    workbook(path := tmp_path / "job.xlsx", {"Cover": cover, "One": JOB, "Two": [ROW]})
    result = check(path, bank)
    assert "sheet Two: it has translations but no header" in str(*result.unchecked)
    assert "sheet Cover has no header" in str(*result.warnings)


def test_error_values_and_formulas_with_no_value_are_findings(tmp_path, bank):
    book = openpyxl.Workbook()
    for row in [JOB[0], [ROW[0], "#NAME?"], ["#REF!", ROW[1]], [ROW[0], "=B2"], ["#1", "#1"]]:
        book.active.append(row)
    book.save(path := tmp_path / "job.xlsx")
    reasons = [finding.reason for finding in check(path, bank).findings]
    assert [reason.partition(";")[0] for reason in reasons] == [
        "cell B2 holds the error value #NAME?",
        "cell A3 holds the error value #REF!",
        "cell B4 holds a formula with no value",
    ]
    assert refusal(path, 0, "Ouvrez la vanne.") == "" and not segments(path)[0].fault


def test_a_csv_file_keeps_the_error_values_of_the_sheet_that_it_was(write):
    path = write("job.csv", [JOB[0], ["- Open", "#NOM?"], ["#SALE!", "#SOLDES!"], ["=a", "=a"]])
    assert [s.fault for s in segments(path)] == ["cell B2 holds the error value #NOM?", "", ""]


def test_a_date_in_a_cell_can_be_sent_to_another_process(tmp_path):
    workbook(path := tmp_path / "job.xlsx", {"Job": [JOB[0], [datetime.date(2020, 1, 2), "x"]]})
    assert b"2020-01-02" in msgspec.msgpack.encode(segments(path))


def changed_ods(path, rows, changes, header=("en", "fr")):
    ods(path, rows, header)
    parts = parts_of(path)
    for old, new in changes.items():
        parts["content.xml"] = parts["content.xml"].replace(old.encode(), new.encode())
    return zipped(path, parts)


def with_attribute(text, attribute):
    return {CELL.format(text): CELL.format(text).replace(">", f" {attribute}>", 1)}


def merged_down(text):
    covered = {CELL.format("^"): "<table:covered-table-cell/>"}
    return with_attribute(text, 'table:number-rows-spanned="2"') | covered


def test_a_merged_cell_of_an_ods_file_fills_its_rows(tmp_path):
    path = changed_ods(tmp_path / "a.ods", [ROW, ["^", "Non"]], merged_down(ROW[0]))
    assert texts(path) == [ROW, [ROW[0], "Non"]] and refusal(path, 1, "Oui") == ""
    path = changed_ods(tmp_path / "b.ods", [ROW, ["Open it.", "^"]], merged_down(ROW[1]))
    assert texts(path) == [ROW, ["Open it.", ROW[1]]] and "merged" in refusal(path, 0, "Oui")


def test_a_merged_status_holds_for_each_of_a_banks_rows(tmp_path):
    rows = [["riding", "comté", "forbidden"], ["valve", "robinet", "^"]]
    path = changed_ods(tmp_path / "a.ods", rows, merged_down("forbidden"), ("en", "fr", "status"))
    assert meanings(path) == [("riding", "", "comté"), ("valve", "", "robinet")]


def test_an_error_value_in_an_ods_file(tmp_path):
    error = 'office:string-value="" xmlns:c="c" c:value-type="error"'
    path = changed_ods(tmp_path / "a.ods", [["- Open", "#NAME?"]], with_attribute("#NAME?", error))
    assert segments(path)[0].fault == "cell B2 holds the error value #NAME?"


@pytest.mark.parametrize(
    ("text", "columns", "message"), [("x", 1024, "spans more than"), ("x" * 9000, 99, "unpacks to")]
)
def test_a_cell_that_is_repeated_without_end_is_refused(tmp_path, text, columns, message):
    changes = {"<table:table-row>": '<table:table-row table:number-rows-repeated="45000">'}
    changes |= with_attribute(text, f'table:number-columns-repeated="{columns}"')
    with pytest.raises(termqa.InputError, match=message):
        segments(changed_ods(tmp_path / "job.ods", [[text]], changes))


def test_empty_cells_may_be_repeated_to_the_end_of_the_sheet(tmp_path):
    rest = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell'
    rest += ' table:number-columns-repeated="16384"/></table:table-row></table:table>'
    assert texts(changed_ods(tmp_path / "job.ods", [ROW], {"</table:table>": rest})) == [ROW]


def test_words_merged_cells_fill_their_rows_or_are_an_error(tmp_path, bank):
    document = docx.Document()
    rows = [["Client:", "Acme", ""], ["en", "fr", "note"], [*ROW, ""], ["", "Non", ""], [*ROW, ""]]
    table = add_table(document, rows)
    for first, last in (((0, 1), (0, 2)), ((2, 0), (3, 0)), ((4, 1), (4, 2))):
        table.cell(*first).merge(table.cell(*last))
    document.save(path := tmp_path / "job.docx")
    assert texts(path) == [ROW, [ROW[0], "Non"]]
    result = check(path, bank)
    assert "row “Ouvrez le robinet.”: its cells are merged" in str(*result.unchecked)
    assert "merged cells were left out (1)" in str(*result.warnings)


def test_a_folder_has_a_table_checked_whose_sides_share_one_heading(tmp_path):
    document = docx.Document()
    table = add_table(document, [["ID", "manual", "", "Notes"], ["1", *ROW, ""]])
    table.cell(0, 1).merge(table.cell(0, 2))
    document.save(tmp_path / "job.docx")
    assert texts(tmp_path) == [ROW]


def test_a_broken_row_of_a_review_table_is_an_error(tmp_path, bank):
    document = docx.Document()
    table = add_table(document, [[f"{n}{GUID}", "Draft", *ROW] for n in (1, 2)])
    table.cell(1, 2).merge(table.cell(1, 3))
    document.save(path := tmp_path / "job.docx")
    assert "its cells are merged" in str(*check(path, bank).unchecked)


@pytest.mark.parametrize(
    ("files", "options"),
    [
        ({"job.csv": "en,fr\r\nThe window,La fenêtre\r\n"}, {}),
        ({"job.csv": "The window,La fenêtre\r\n"}, {"target_lang": "fr"}),
        ({"job.en": "The window\n", "job.fr": "La fenêtre\n"}, {}),
        ({"fr.po": 'msgid "The window"\nmsgstr "La fenêtre"\n'}, {}),
    ],
)
def test_the_language_chooses_the_code_page(write, files, options):
    paths = [write(name, content, "cp1252") for name, content in files.items()]
    [passage] = termqa.segments(paths, **options)
    assert passage.segment.target == "La fenêtre"
    assert termqa.save(paths, {passage: "La fenêtre à côté"}).kept == []
    assert "La fenêtre à côté".encode("cp1252") in paths[-1].read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
def test_control_characters_read_alike_in_every_encoding(write, encoding):
    variant = '<tuv xml:lang="{}"><seg>{}</seg></tuv>'.format
    unit = variant("en", "😀&#x1E;" * 30_000) + variant("fr", "a&#x1E;b")
    path = write("job.tmx", f"<tmx><body><tu>{unit}</tu></body></tmx>", encoding)
    assert texts(path) == [["😀␞" * 30_000, "a␞b"]] and refusal(path, 0, "c␞d") == ""
    assert ">c&#x1E;d<" in path.read_text(encoding)


def xliff_2(write, attributes, *sources):
    pairs = "".join(f"<segment><source>{s}</source><target>{s}</target></segment>" for s in sources)
    unit = f'<file><unit id="1" {attributes}>{pairs}</unit></file>'
    return write("job.xlf", f'<xliff version="2.0" srcLang="en" trgLang="fr">{unit}</xliff>')


NO, END = '<sm id="m" translate="no"/>', '<em startRef="m"/>'
YES = '<mrk id="k" translate="yes">now</mrk>'


@pytest.mark.parametrize(
    ("attributes", "sources", "read"),
    [
        ("", [f"Press {NO}valve{END} now"], ["Press <1/> now"]),
        ("", [f'{NO}a <pc id="1">valve</pc>{END} now'], ["<1/><2><3/></2><4/> now"]),
        ("", [f"now {NO}a", "valve", f"b{END} now"], ["now <1/>", "<1/> now"]),
        ("", [f'<mrk id="n" translate="no">valve {YES}</mrk>'], ["<1/>now<2/>"]),
        ('translate="no"', [f"valve &amp; {YES}", "valve"], ["<1/>now<2/>"]),
        ("", ['<sm id="m" type="term"/>now' + END], ["now"]),
    ],
)
def test_protected_text_is_a_code_that_an_edit_keeps(write, attributes, sources, read):
    path = xliff_2(write, attributes, *sources)
    before, passages = path.read_text("utf-8"), list(termqa.segments(path))
    assert [passage.segment.source for passage in passages] == read
    edits = {passage: passage.segment.target.replace("now", "vite") for passage in passages}
    assert termqa.save(path, edits).kept == []
    assert path.read_text("utf-8").replace("vite", "now") == before


def test_new_words_stay_out_of_protected_text(write):
    path = xliff_2(write, 'translate="no"', f"valve {YES}")
    assert "“Oui” would be in a stretch" in refusal(path, 0, "Oui <1/>vite<2/>")
