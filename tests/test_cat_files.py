"""What is particular to XLIFF, TMX, PO and Word review tables."""

import docx
import pytest

import termqa
from bank_files import add_table
from job_files import GUID, WRITERS, po

BANK = "en,fr,de\nvalve,vanne,Ventil\n"


def xliff(*units, target="fr", doctype=""):
    languages = f'source-language="en" target-language="{target}"'
    files = f"<file {languages}><body>{''.join(units)}</body></file>"
    return f'{doctype}<xliff version="1.2" xmlns:sdl="sdl" xmlns:mq="mq">{files}</xliff>'


def unit(source, target, attributes='id="1"'):
    return (
        f"<trans-unit {attributes}><source>{source}</source><target>{target}</target></trans-unit>"
    )


def tmx(*units, header="en-GB"):
    variant = '<tuv xml:lang="{}"><seg>{}</seg></tuv>'.format
    body = "".join(f"<tu>{''.join(variant(*pair) for pair in one.items())}</tu>" for one in units)
    return f'<tmx><header srclang="{header}"/><body>{body}</body></tmx>'


def segments(path, **options):
    return [passage.segment for passage in termqa.segments(path, **options)]


def edit(path, text, number=0, **options):
    return termqa.save(path, {list(termqa.segments(path, **options))[number]: text})


TRADOS = xliff(
    '<trans-unit id="a" translate="no"><source>valve</source></trans-unit>',
    '<trans-unit id="b"><source/><seg-source><g id="9">'
    '<mrk mtype="seg" mid="1">A valve.</mrk> <mrk mtype="seg" mid="2_x0020_a">A valve.</mrk>'
    '<mrk mtype="seg" mid="3">A valve.</mrk><mrk mtype="seg" mid="4"><x id="1"/></mrk></g>'
    '</seg-source><target><g id="9"><mrk mtype="seg" mid="1">Un '
    '<mrk mtype="x-sdl-deleted" sdl:revid="r1">vanne</mrk><mrk mtype="x-sdl-added" sdl:revid="r2">'
    'gros</mrk> <mrk mtype="x-sdl-comment" sdl:cid="c">robinet</mrk> fuit.</mrk> '
    '<mrk mtype="seg" mid="2_x0020_a">Un clapet.</mrk><mrk mtype="seg" mid="3">Un tiroir.</mrk>'
    '</g></target><sdl:seg-defs><sdl:seg id="1" conf="Draft"/><sdl:seg id="2 a" locked="true"/>'
    '<sdl:seg id="3" conf="ApprovedSignOff"/></sdl:seg-defs></trans-unit>',
)


@pytest.mark.parametrize(
    ("options", "flagged"),
    [({}, "1, 2 a, 3"), ({"skip_locked": True}, "1, 3"), ({"skip_confirmed": True}, "1, 2 a")],
)
def test_every_segment_is_accounted_for(write, options, flagged):
    job, bank = write("job.sdlxliff", TRADOS), write("bank.csv", BANK)
    result = termqa.check(job, bank, checks="terms", **options)
    assert ", ".join(finding.segment for finding in result.findings) == flagged
    assert [f.segment for f in result.findings if f.locked] == ["2 a"] * ("2 a" in flagged)
    summary = result.summary
    assert (summary.segments, summary.locked, summary.not_translatable) == (3, 1, 2)
    assert (summary.checked, summary.left_out) == (3 - len(options), len(options))


def test_comments_and_revisions_stay_with_their_words(write):
    path = write("job.sdlxliff", TRADOS)
    assert segments(path)[0].target == "Un gros robinet fuit."
    edit(path, "Hélas, un gros clapet fuit.")
    expected = TRADOS.replace(">Un <mrk", ">Hélas, un <mrk").replace(">robinet<", ">clapet<")
    assert path.read_text("utf-8") == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ouvrez la [valve] rouge.", "La [valve] rouge doit être ouverte."),
        ("Ouvrez la valve.[ Merci.]", "Ouvrez la vanne.[]"),
        ("Ouvrez [vite]", "Ouvrez donc [vite] la porte"),
    ],
)
def test_new_words_stay_outside_a_comment_or_a_revision(write, old, new):
    def marked(text):
        return xliff(
            unit("a", text.replace("[", '<mrk mtype="x-sdl-added">').replace("]", "</mrk>"))
        )

    path = write("job.xlf", marked(old))
    edit(path, new.replace("[", "").replace("]", ""))
    assert path.read_text("utf-8") == marked(new)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ('<x id="locked1" xid="lockTU_a"/>', '<x id="locked2" xid="lockTU_b"/>'),
        ('<ph id="1">A</ph><ph id="2">B</ph>', '<ph id="2">A</ph><ph id="3">B</ph>'),
    ],
)
def test_codes_with_other_ids_in_the_translation_are_still_the_sources(write, source, target):
    path = write("job.xlf", xliff(unit(f"a{source}", f"a{target}")))
    [segment] = segments(path)
    assert segment.source == segment.target and "lacks <1/>" in edit(path, "b").kept[0].reason
    assert edit(path, f"b{segment.target}").saved == 1 and f"ba{target}" in path.read_text()


def test_locked_content_is_not_copied_from_the_source(write):
    path = write("job.sdlxliff", xliff(unit('a<x id="locked1" xid="lockTU_a"/>', "")))
    assert "only Trados" in edit(path, "b<1/>").kept[0].reason


def test_a_word_in_angle_brackets_is_no_tag(write):
    assert edit(write("job.csv", "en,fr\n5%discount <none>,5%de rabais <none>\n"), "<aucun>").saved


def test_a_locked_segment_is_refused(write):
    path = write("job.sdlxliff", TRADOS)
    assert edit(path, "Une vanne.", 1).kept[0].reason == "the segment is locked"
    assert path.read_text("utf-8") == TRADOS


TAGGED = '<g id="a">x</g> <g id="b">y</g><ph id="c">&lt;br></ph> &lt;2/>'


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("<3>b</3><4/> <1>a</1> <2/> <9/>", ""),
        ("<1>a</1> <3>b</3>", "lacks <4/>"),
        ("<1>a</1> <3>b</3><4/><4/> <2/>", "too many of <4/>"),
        ("</1>a<1> <3>b</3><4/> <2/>", "</1> comes before its start"),
        ("<1>a <3></1>b</3><4/> <2/>", "cross"),
    ],
)
def test_tags_may_move_but_not_change(write, text, fault):
    path = write("job.xlf", xliff(unit(TAGGED, TAGGED)))
    assert segments(path)[0].source == "<1>x</1> <3>y</3><4/> <2/>"
    reasons = "".join(kept.reason for kept in edit(path, text).kept)
    assert fault in reasons and (segments(path)[0].target == text) == (not fault)


def test_a_comment_that_would_cross_a_tag_is_kept(write):
    target = '<g id="1">a</g> <mrk mtype="x-sdl-comment">b c</mrk> d'
    path = write("job.xlf", xliff(unit('<g id="1">a</g> b c d', target)))
    assert edit(path, "a b <1>c d</1>").saved == 1 and "x-sdl-comment" in path.read_text()


@pytest.mark.parametrize(
    "content",
    [
        xliff('<trans-unit id="1"><source>A <x id="1"/></source><note>n</note></trans-unit>'),
        xliff(
            '<trans-unit id="1"><source>A <x id="1"/></source><target state="new" /></trans-unit>'
        ),
        xliff(
            '<trans-unit id="1"><source/><seg-source><mrk mtype="seg" mid="1">A <x id="1"/></mrk> '
            '<mrk mtype="seg" mid="2">B <x id="2"/></mrk></seg-source></trans-unit>'
        ),
        tmx({"en": "A <ph>x</ph>"}, {"en": "B <ph>x</ph>", "fr": "b <ph>x</ph>"}),
    ],
    ids=["no target", "empty target", "segments", "tmx"],
)
def test_a_first_translation_gets_its_place_and_the_sources_codes(write, content):
    path = write("job.xml", content)
    edits = dict.fromkeys(termqa.segments(path), "Un <1/>")
    assert termqa.save(path, edits).kept == []
    assert {segment.target for segment in segments(path)} == {"Un <1/>"}


def test_control_characters_that_trados_writes_are_read_and_kept(write):
    path = write("job.sdlxliff", xliff(unit("A&#x1E;B", "C&#x1E;D")))
    edit(path, segments(path)[0].target + "!")
    assert path.read_text() == xliff(unit("A&#x1E;B", "C&#x1E;D!"))


def test_languages_and_ids_of_each_file_element(write):
    files = [xliff(unit("valve", "x"), target=tag) for tag in ("fr", "de", "fr")]
    path = write(
        "job.xlf",
        "".join(files).replace('</xliff><xliff version="1.2" xmlns:sdl="sdl" xmlns:mq="mq">', ""),
    )
    findings = termqa.check(path, write("bank.csv", BANK)).findings
    assert [(f.segment, *f.expected) for f in findings] == [
        ("1", "vanne"),
        ("1 (file 3)", "vanne"),
        ("1", "Ventil"),
    ]
    assert termqa.save(path, {p: p.segment.id for p in termqa.segments(path)}).saved == 3


def test_a_folder_mixes_formats_and_goes_by_content(write, tmp_path):
    write("job/a.txt", xliff(unit("valve", "x")))
    write("job/b.xlf", tmx({"en-us": "valve", "DE-de": "x"}))
    write("job/c.xlf.bak", xliff(unit("valve", "x")))
    po(tmp_path / "job/d", [("valve", "x")])
    original = docx.Document()
    add_table(original, [("valve", "12 mm"), ("pump", "4 bar")])
    original.save(tmp_path / "job/e.docx")
    result = termqa.check(tmp_path / "job", write("bank.csv", BANK))
    assert [finding.expected[0] for finding in result.findings] == ["vanne", "Ventil", "vanne"]
    assert len(result.warnings) == 2


def test_the_options_choose_one_pair_of_a_folder(write, tmp_path):
    for tag in ("fr", "de"):
        write(f"job/{tag}.xlf", xliff(unit("valve", "x"), target=tag))
    result = termqa.check(tmp_path / "job", write("b.csv", "en,fr\nvalve,vanne"), target_lang="fr")
    assert len(result.findings) == 1 and "en to de was left out" in result.warnings[0]


def test_a_language_that_a_tmx_has_only_late_is_not_passed_over(write):
    path = write("job.tmx", tmx(*[{"en": "a", "fr": "b"}] * 2100, {"en": "a", "de": "c"}))
    with pytest.raises(termqa.InputError, match="several languages"):
        segments(path)
    assert segments(path, target_lang="de")[-1].target == "c"


def test_tmx_with_many_languages_and_regions(write):
    path = write(
        "job.tmx",
        tmx(
            {"de": "1", "EN-us": "one", "fr-CA": "un"},
            {"en-GB": "two", "fr-FR": "deux"},
            {"en-US": "three"},
        ),
    )
    with pytest.raises(termqa.InputError, match=r"has de, en-US, fr-CA.*--target-lang"):
        segments(path)
    assert [(s.source, s.target) for s in segments(path, target_lang="fr")] == [
        ("one", "un"),
        ("two", "deux"),
        ("three", ""),
    ]
    assert [s.target for s in segments(path, target_lang="fr-CA")] == ["un", "", ""]


CATALOGUE = r"""#Made for a test
msgid ""
msgstr "Content-Type: text/plain; charset=ISO-8859-1\n"

#, fuzzy, c-format
#| msgid "old"
msgctxt "valve"
msgid ""
"A \"val"
"ve\"\n"
msgstr "Une \"\351cluse\"\n"
msgid "%d valve"
msgid_plural "%d valves"
msgstr[0] "%d vanne à eau"
msgstr[1] "%d robinets"

#, fuzzy
#~ msgid "valve"
#~ msgstr "robinet"

msgid "Last"
msgstr "Dernier"
"""


def test_po_plurals_contexts_and_states(write):
    path = write("app.fr.po", CATALOGUE, "latin-1")
    assert [(s.id, s.source, s.target, s.status) for s in segments(path)] == [
        ("1", 'A "valve"\n', 'Une "écluse"\n', "fuzzy"),
        ("2", "%d valve", "%d vanne à eau", "translated"),
        ("2[1]", "%d valves", "%d robinets", "translated"),
        ("3", "Last", "Dernier", "translated"),
    ]
    result = termqa.check(path, write("bank.csv", BANK))
    assert (result.summary.segments, [f.segment for f in result.findings]) == (3, ["1", "2[1]"])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("%d cœurs", "iso8859-1, which cannot hold 'œ'"),
        ("vannes", "lacks %d"),
        ("%d\n", "line break"),
    ],
)
def test_po_refuses_what_would_break_it(write, text, fault):
    path = write("fr.po", CATALOGUE, "latin-1")
    assert fault in edit(path, text, 2).kept[0].reason
    assert path.read_bytes() == CATALOGUE.encode("latin-1")


@pytest.mark.parametrize(
    ("text", "is_taken"),
    [("%2$.1f de %1$s, 5 %%", True), ("%.2f de %s", False), ("%s", False), ("%s, %.2f %", False)],
)
def test_po_format_strings(write, text, is_taken):
    path = write("fr.po", '#, c-format\nmsgid "%s of %.2f%%"\nmsgstr ""\n')
    assert edit(path, text).saved == is_taken


def test_word_tables_each_have_their_own_header(tmp_path, write):
    document = docx.Document()
    add_table(document, [("Client", "Acme"), ("Date", "May"), ("Job", "7"), ("Pages", "2")])
    add_table(document, [("No", "English", "French"), ("1", "valve", "x")])
    add_table(document, [("2", "valve", "y")])
    add_table(document, [("No", "English", "German"), ("3", "valve", "z")])
    document.save(tmp_path / "job.docx")
    result = termqa.check(tmp_path / "job.docx", write("bank.csv", BANK), checks="terms")
    assert [(f.segment, *f.expected) for f in result.findings] == [
        ("1", "vanne"),
        ("2", "vanne"),
        ("3", "Ventil"),
    ]
    assert "table 1 has no header" in result.warnings[0]


def test_word_keeps_formatting_revisions_and_the_style_of_tags(tmp_path):
    path = tmp_path / "trados.docx"
    WRITERS[path.name](path, [("A <1>b</1> c", "Un <1>gros</1> ")])
    document = docx.Document(path)
    cell = document.tables[0].cell(1, 3)
    cell.paragraphs[0].add_run("robinet").bold = True
    document.add_comment(cell.paragraphs[0].runs[-1], "Sure?")
    cell.add_paragraph("qui fuit")
    document.save(path)
    assert edit(path, "Un clapet\t<1>énorme</1> vanne fuit").saved == 1
    [paragraph] = docx.Document(path).tables[0].cell(1, 3).paragraphs
    runs = [run for run in paragraph.runs if run.text]
    assert [run.text for run in runs if run.style.name == "Tag"] == ["<1>", "</1>"]
    assert [run.text for run in runs if run.bold] == ["vanne"]
    assert "commentRangeEnd" in paragraph._p.xml


@pytest.mark.parametrize("options", [{}, {"source_lang": "en", "target_lang": "fr"}])
def test_a_word_table_whose_headings_are_the_wrong_way_round(tmp_path, write, options):
    source = "The old valve should always stay closed while they are working."
    target = "Le vieux robinet doit toujours rester fermé pendant leurs travaux."
    rows = [(f"{n}\n{GUID}", source, target, "", "Locked" * (n == 2)) for n in (1, 2)]
    document = docx.Document()
    add_table(document, [("ID", "French", "English", "Comment", "Status"), *rows])
    document.save(tmp_path / "job.docx")
    result = termqa.check(tmp_path / "job.docx", write("bank.csv", BANK), **options)
    assert [(f.term, f.locked) for f in result.findings] == [("valve", False), ("valve", True)]
    assert "headings" in result.warnings[0]


def nested(depth):
    return xliff(unit('<g id="1">' * depth + "valve" + "</g>" * depth, "x"))


BOMB = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("job.xlf", xliff(unit("a", "b"))[:-30], "XML is damaged.*line 1"),
        ("job.xlf", "", "XML is damaged"),
        ("job.tmx", "<tmx><body/></tmx>", "no source text"),
        ("job.xlf", nested(1500), "nested far deeper"),
        ("job.xlf", nested(5000), "nested far deeper"),
        (
            "job.xlf",
            xliff(unit("&e9;", "b"), doctype=f'<!DOCTYPE xliff [<!ENTITY e0 "a">{BOMB}]>'),
            "damaged",
        ),
        ("job.mqxlz", "PK\x03\x04", "damaged"),
        ("job.po", 'msgid "a"\nmsgstr "b\n', "line 2: this is no keyword"),
        ("job.po", 'msgid "a"\nmsgid "b"\nmsgstr "c"\n', "line 2: this msgid is out of its place"),
        ("job.docx", "words", "damaged"),
        ("job.sdlppx", "", "no zip, or it is damaged"),
        ("job.mqout", "", "Open it in its CAT tool"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files(write, name, content, message):
    with pytest.raises(termqa.InputError, match=message):
        termqa.check(write(name, content), write("bank.csv", BANK))


def test_no_outside_entity_is_loaded(write):
    doctype = f'<!DOCTYPE xliff [<!ENTITY e SYSTEM "{write("secret.txt", "leak").as_uri()}">]>'
    with pytest.raises(termqa.InputError, match="damaged"):
        segments(write("job.xlf", xliff(unit("a &e;", "b"), doctype=doctype)))
