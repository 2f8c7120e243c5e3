"""Every job format gives the same segments, and bad input a message with the place and the cure."""

import json

import openpyxl
import pytest

from conftest import csv_text
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import list_job, read_part
from termqa_importers.records import Languages, Selection

ROWS = [
    ['"Order," she said; twice.', "« À l'ordre », a-t-elle dit\u00a0; deux fois."],
    ["Not yet translated", ""],
    ["A line\u2028separator, in a cell", "=Un séparateur"],
]


def segments(*paths, **selection):
    return [
        segment
        for part in list_job(paths, []).parts
        for document in read_part(part, Selection(**selection))
        for segment in document.segments()
        if segment.source
    ]


def texts(*paths, **selection):
    return [[segment.source, segment.target] for segment in segments(*paths, **selection)]


def json_lines(objects):
    return "".join(json.dumps(fields, ensure_ascii=False) + "\n" for fields in objects)


def aligned(*names):
    return {name: "".join(row[side] + "\r\n" for row in ROWS) for side, name in enumerate(names)}


FORMATS = {
    "csv": {"job.csv": [["source", "target"], *ROWS]},
    "no header": {"job.csv": ROWS},
    "numbered, no header": {"job.csv": [[n, *row] for n, row in enumerate(ROWS)]},
    "title and gaps": {"job.CSV": [["Debate"], [], ["EN", "FR"], ROWS[0], ["", ""], *ROWS[1:]]},
    "other columns": {"job.csv": [["No", "Translation", "Source"]] + [[1, b, a] for a, b in ROWS]},
    "excel's hint": {"job.csv": "sep=;\n" + csv_text([["en", "fr"], *ROWS], delimiter=";")},
    "quoted tsv": {"job.tsv": csv_text(ROWS, delimiter="\t")},
    "raw tsv": {"job.tsv": "".join("\t".join(row) + "\n" for row in ROWS)},
    "unicode text": {"job.txt": csv_text([["en", "fr"], *ROWS], delimiter="\t")},
    "json lines": {"job.jsonl": json_lines({"source": a, "target": b or None} for a, b in ROWS)},
    "only mt": {"job.jsonl": json_lines({"Source": a, "MT": b} for a, b in ROWS)},
    "aligned": aligned("job.en", "job.fr"),
    "aligned, as for scoring": aligned("test.src", "test.hyp"),
    "aligned, unnamed": aligned("english.txt", "french.txt"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("files", FORMATS.values(), ids=FORMATS)
def test_formats(write, files, encoding):
    assert texts(*(write(name, content, encoding) for name, content in files.items())) == ROWS


def test_a_workbook_with_a_cover_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Job")
    for row in [["en", "fr"], *ROWS[:2]]:
        sheet.append(row)
    book.save(tmp_path / "job.xlsx")
    assert texts(tmp_path / "job.xlsx") == ROWS[:2]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accents_after_a_long_start_in_ascii(write, encoding):
    text = "en,fr\n" + "a,b\n" * 50_000 + "It is sealed,C'est déjà scellé et très étanche\n"
    assert texts(write("job.csv", text, encoding))[-1][1].endswith("très étanche")


def test_one_line_in_another_encoding_is_refused_and_garbles_nothing(tmp_path):
    (tmp_path / "job.csv").write_bytes(
        "en,fr\nsealed,déjà très scellé\n".encode() + b"oil,p\xe9trole\n"
    )
    with pytest.raises(InputError, match="line 3: this line is not in utf-8"):
        texts(tmp_path / "job.csv")


def test_paragraphs_with_many_commas_between_semicolons(write):
    rows = [["One, two, three. " * 60, "Un, deux, trois. " * n] for n in range(60, 65)]
    assert texts(write("job.csv", csv_text([["en", "fr"], *rows], delimiter=";"))) == rows


def test_a_character_across_the_end_of_the_sample(write):
    for padding in ("", " "):
        text = f"en,fr{padding}\n" + f"e,{'é' * 1000}\n" * 120 + "e,é\n"
        assert texts(write("job.csv", text))[-1] == ["e", "é"]


@pytest.mark.parametrize(
    ("name", "content", "ids"),
    [
        ("job.csv", 'Title\n\nen,fr\n"a\nb",c\nd,e\n', ["4", "5"]),
        ("job.csv", "Segment ID,en,fr\nS-7,a,b\n", ["S-7"]),
        ("job.jsonl", '{"id": 0, "source": "a", "target": "b"}\n\n{"source": "c"}\n', ["0", "3"]),
    ],
)
def test_a_segment_has_its_own_id_or_the_number_that_an_editor_shows(write, name, content, ids):
    assert [segment.id for segment in segments(write(name, content))] == ids


def test_columns_can_be_chosen(write):
    path = write("job.csv", "Text,Draft,Final\na,b,c\n")
    assert texts(path, source="text", target="Final") == [["a", "c"]]


def test_languages_choose_columns_and_turn_aligned_files(write):
    french_first = Languages("fr", "en")
    assert texts(write("job.csv", "en,de,fr\na,b,c\n"), languages=french_first) == [["c", "a"]]
    assert texts(write("a.en", "a\n"), write("a.fr", "c\n"), languages=french_first) == [["c", "a"]]


def test_a_folder_leaves_out_the_bank_and_names_what_else_it_left(write, tmp_path):
    for name in ("a.csv", "sub/b.jsonl", "c.en.txt", "c.fr.txt", ".hidden.csv", "~$lock.xlsx"):
        write(name, "text\n")
    bank, readme = write("bank.csv", ""), write("README.txt", "Hello\n")
    listing = list_job([tmp_path, tmp_path / "a.csv"], [bank])
    names = [[path.name for path in part.paths] for part in listing.parts]
    assert names == [["a.csv"], ["b.jsonl"], ["c.en.txt", "c.fr.txt"]]
    assert listing.passed_over == {readme: "not a bilingual file"}
    with pytest.raises(InputError, match="--source-lang"):
        read_part(listing.parts[-1], Selection())


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"job.csv": "en,fr\na,b\nc, d,e\n"}, "job.csv, row 3: 3 cells"),
        ({"job.csv": "source,reference,mt\na,b,c\n"}, "several columns.*--target"),
        ({"job.csv": "en,fr,de\na,b,c\n"}, "several languages.*--target-lang"),
        ({"job.csv": "a,b,c,d\n"}, "4 columns.*--source and --target"),
        ({"job.csv": "one column\n"}, "only one column"),
        ({"job.jsonl": '{"source": "a", "target": "b"}\n{"source": \n'}, "job.jsonl, line 2"),
        ({"job.jsonl": '{"source": "a", "target": ["b"]}\n'}, "line 1.*target"),
        ({"job.jsonl": '{"source": "a", "target": "b", "terms": [["a"]]}\n'}, "line 1.*terms"),
        ({"job.jsonl": '{"source": "a", "text": "b"}\n'}, "no line has “target”.*--target"),
        ({"job.jsonl": '{"target": "b"}\n'}, "line 1: there is no “source”"),
        ({"job.en": "a\nb\n", "job.fr": "a\n"}, "job.en, line 2: .*job.fr has ended"),
        ({"job.txt": "Hello, world\n"}, "one language only"),
        ({"job.pdf": "%PDF"}, "cannot read this kind of file"),
    ],
)
def test_bad_jobs(write, files, message):
    with pytest.raises(InputError, match=message):
        segments(*(write(name, content) for name, content in files.items()))
