"""What is particular to Qt's TS files and to Trados memories."""

import sqlite3
from contextlib import closing

import pytest

import termqa
from conftest import run
from job_files import check, trados_memory, zipped
from termqa_importers.jobs import trados_memory as reader

TS = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="{}">
<context>
    <name>Menu</name>
    <message><source>Old</source><translation type="obsolete">Vieux</translation></message>
    <message><source>Open</source><comment>verb</comment><translation>Ouvrir</translation></message>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation type="unfinished">
            <numerusform>Un fichier</numerusform>
            <numerusform></numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Status</name>
    <message><source>Gone</source><translation type="vanished">Parti</translation></message>
    <message><source>Settings</source><translation variants="yes">
        <lengthvariant>Paramètres</lengthvariant><lengthvariant>Param.</lengthvariant>
    </translation></message>
    <message><source>A<byte value="x1b"/>B</source><translation type="unfinished"/></message>
    <message><source>New</source><extracomment>Short</extracomment></message>
</context>
</TS>
"""
PAIRS = [("Open the <1>valve</1>.", "Ouvrez le <1>robinet</1>.")] * 3


def segments(path, **options):
    return [passage.segment for passage in termqa.segments(path, **options)]


def test_qt_messages_have_their_context_forms_and_state(write):
    found = segments(write("app.ts", TS.format("fr")))
    assert [(s.id, s.target, s.context, s.plural_form, s.status) for s in found] == [
        ("1", "Ouvrir", "Menu: verb", None, "finished"),
        ("2", "Un fichier", "Menu", 0, "unfinished"),
        ("2[1]", "", "Menu", 1, "unfinished"),
        ("3", "Paramètres", "Status", None, "finished"),
        ("3[1]", "Param.", "Status", None, "finished"),
        ("4", "", "Status", None, "unfinished"),
        ("5", "", "Status", None, "unfinished"),
    ]
    assert [s.id for s in found if s.confirmed] == ["1", "3", "3[1]"]


@pytest.mark.parametrize(("language", "ids"), [("fr", ["2"]), ("ru", []), ("cs", ["2", "2[1]"])])
def test_qts_rule_says_which_form_may_spell_out_its_count(write, language, ids):
    found = segments(write("app.ts", TS.format(language)))
    assert [segment.id for segment in found if segment.count_is_optional] == ids


def test_a_ts_file_without_a_language_has_it_in_its_name(write):
    passage = next(termqa.segments(write("app_pt_BR.ts", TS.format(""))))
    assert passage.languages.pair == ("en", "pt-BR")


def test_each_kind_of_qt_translation_takes_an_edit_in_its_own_place(write):
    path = write("app.ts", TS.format("fr"))
    texts = {"2[1]": "%n fichiers", "3[1]": "Par.", "4": "a<1/>b", "5": "Neuf"}
    edits = {p: texts[p.segment.id] for p in termqa.segments(path) if p.segment.id in texts}
    assert termqa.save(path, edits).kept == []
    assert path.read_text("utf-8") == (
        TS.format("fr")
        .replace("<numerusform><", "<numerusform>%n fichiers<")
        .replace("Param.", "Par.")
        .replace('"unfinished"/>', '"unfinished">a<byte value="x1b"/>b</translation>')
        .replace(
            "</extracomment>", '</extracomment><translation type="unfinished">Neuf</translation>'
        )
    )


def test_typescript_is_no_job_and_a_damaged_ts_file_is_an_error(write, tmp_path):
    write("app.ts", TS.format("fr"))
    write("main.ts", 'const fr = "<TS>";\n')
    write("main.cs", "class Main {}\n")
    write("cast.ts", "<any>window;\n")
    write("cut.ts", TS.format("fr")[:300])
    result = check(tmp_path)
    assert len(result.files) == 1 and "cut.ts: its XML is damaged" in str(*result.unchecked)
    assert sum("not a bilingual file" in warning for warning in result.warnings) == 3


@pytest.fixture
def memory(tmp_path):
    (folder := tmp_path / "a #1 100% é").mkdir()
    trados_memory(folder / "client.sdltm", PAIRS)
    return folder / "client.sdltm"


def test_a_memory_is_read_without_a_lock_or_a_trace(memory):
    with closing(sqlite3.connect(memory)) as database:
        database.execute("PRAGMA journal_mode = WAL")
    before, reading = memory.read_bytes(), termqa.segments(memory)
    assert next(reading).segment.target == PAIRS[0][1]
    assert list(memory.parent.iterdir()) == [memory] and memory.read_bytes() == before
    with closing(sqlite3.connect(memory, timeout=0)) as database:
        database.execute("BEGIN EXCLUSIVE")
    assert len(list(reading)) == 2


def test_a_memory_with_unfinished_changes_is_not_read_without_them(memory):
    with closing(sqlite3.connect(memory, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("DELETE FROM translation_units WHERE id = 1")
        with pytest.raises(termqa.InputError, match="Close it in Trados"):
            segments(memory)
    assert len(segments(memory)) == 2


def test_an_edit_to_a_memory_is_refused_and_kept(memory):
    before, text = memory.read_bytes(), "Ouvrez la <1>vanne</1>."
    done = run("edit", memory, 1, text)
    assert done.returncode == 2 and "make the change in Trados" in done.stderr
    assert [edit.text for edit in termqa.save(memory).kept] == [text]
    assert {path.name for path in memory.parent.iterdir()} == {
        memory.name,
        "termqa.decisions.jsonl",
    }
    assert memory.read_bytes() == before


def test_a_memory_lowers_flags_from_either_side_and_from_a_zip(memory, write, tmp_path):
    job = write("job.csv", "en,fr\nShut the valve.,Fermez le robinet.\n")
    bank = write("bank.csv", "en,fr\nvalve,vanne\n")
    packed = zipped(tmp_path / "memories.zip", {"client.sdltm": memory.read_bytes()})
    for path in (memory, packed):
        assert check(job, bank, memory=path).summary.lowered == 1
    assert segments(memory, source_lang="fr")[0].source == PAIRS[0][1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("DROP TABLE translation_units", "not a Trados memory"),
        ("UPDATE translation_units SET target_segment = '<a>' WHERE id = 2", "unit 2: .* damaged"),
    ],
)
def test_bad_memories(memory, change, message):
    with closing(sqlite3.connect(memory, isolation_level=None)) as database:
        database.execute(change)
    with pytest.raises(termqa.InputError, match=message):
        segments(memory)


def test_a_memory_that_is_cut_short_or_too_large(memory, monkeypatch):
    memory.write_bytes(memory.read_bytes()[:5000])
    with pytest.raises(termqa.InputError, match="damaged"):
        segments(memory)
    monkeypatch.setattr(reader, "MOST_BYTES", 100)
    with pytest.raises(termqa.InputError, match="larger than"):
        segments(memory)


def test_real_memories_give_their_counts(shared_data):
    german = segments(shared_data / "trados/software.en-de.sdltm")
    assert (len(german), len(segments(shared_data / "trados/import.en-fr.sdltm"))) == (12, 4)
    assert "<2>Spelling</2>" in german[1].source and "<2>Rechtschreibung</2>" in german[1].target
