"""Glossaries as translation tools export them, and termbases as Trados users receive them."""

import zipfile

import pytest

import termqa
from bank_files import WRITERS, sdltb, workbook
from conftest import meanings
from termqa_importers.banks import bilingual_bank, termbases
from termqa_importers.banks.formats import has_termbase, looks_like_a_bank

EN_DE = {"source_lang": "en", "target_lang": "de"}
EN_FR = {"source_lang": "en", "target_lang": "fr"}
JOB = """en,de
Open the folder.,Öffnen Sie das Verzeichnis.
Close the folder.,Schließen Sie den Ordner.
Start Skylark.,Starten Sie Feldlerche.
Enter the password.,Geben Sie das Passwort ein.
"""
MISSING, NOT_KEPT, FORBIDDEN = ("2", "missing"), ("4", "not-kept"), ("5", "forbidden")


def concept(attributes="", fields="", **terms):
    sides = (
        f'<langSet xml:lang="{k}"><tig><term>{v}</term></tig></langSet>' for k, v in terms.items()
    )
    return f"<termEntry {attributes}>{fields}{''.join(sides)}</termEntry>"


def tbx(*concepts):
    return f"<martif><text><body>{''.join(concepts)}</body></text></martif>"


FOLDER = concept(en="folder", de="Ordner")
EXPORTS = {
    "deepl.csv": ("folder,Ordner,EN,DE", [MISSING]),
    "deepl-pairs.csv": ("folder,Verzeichnis,EN,NL\nOrdner,folder,DE,EN-GB\n", [MISSING]),
    "deepl-titled.csv": (
        "sep=,\nGlossary\nfolder,Ordner,EN,DE\nlid,Deckel,EN.,DE\nfolder,Verzeichnis,EN,NL\n",
        [MISSING],
    ),
    "from-and-to.csv": (
        "Source,Target,From,To\nfolder,Ordner,EN,DE\nfolder,Verzeichnis,EN,NL\n",
        [MISSING],
    ),
    "answers.csv": ("Source,Target,A,B\nfolder,Ordner,ja,no\nlid,Deckel,no,no\n", [MISSING]),
    "codes-first.tsv": ("en\tde\tfolder\tOrdner\nen\tfr\tfolder\tdossier\n", [MISSING]),
    "language-of-row.csv": (
        "Term,Language,Translation\nfolder,de,Ordner\nfolder,nl,Verzeichnis",
        [MISSING],
    ),
    "iate.csv": (
        "E_ID|E_DOMAINS|L_CODE|T_TERM|T_TYPE|T_EVALUATION\n1|IT|de|Ordner|Term|\n1|IT|en|folder|Term|\n"
        "2|IT|en|password|Term|\n2|IT|de|Passwort|Term|Deprecated\n2|IT|mul|PW|Abbrev|\n",
        [MISSING, FORBIDDEN],
    ),
    "term-a-row.csv": (
        "Sprache;Benennung;Status;ID\nEnglish;folder;;1\nDeutsch;Ordner;;\n"
        "English;password;;2\nDeutsch;Passwort;verboten;\n",
        [MISSING, FORBIDDEN],
    ),
    "transifex.csv": (
        "term,pos,comment,translation_de,comment_de,translation_fr,comment_fr\n"
        "folder,Noun,Holds files,Ordner,,dossier,do not use",
        [MISSING],
    ),
    "lokalise.csv": (
        "term;description;casesensitive;translatable;forbidden;tags;de;de_description;en;fr\n"
        "folder;;no;yes;no;ui;Ordner;;;dossier\nSkylark;;yes;no;no;;;;;\n"
        "password;;no;yes;yes;;Passwort;;;\n",
        [MISSING, NOT_KEPT, FORBIDDEN],
    ),
    "lokalise-from-french.csv": (
        "term;translatable;fr;en;de\ndossier;yes;dossier;folder;Ordner\nSkylark;no;Skylark;;",
        [MISSING, NOT_KEPT],
    ),
    "phrase-strings.csv": (
        "de,en,translatable,case sensitive,term\nOrdner,folder,true,false,dir\n"
        ",Skylark,false,true,Skylark",
        [MISSING, NOT_KEPT],
    ),
    "smartling.csv": (
        "Term,Do Not Translate,Antonyms,French (France) fr-FR,Notes French (France) fr-FR,"
        "German (Germany) de-DE,Locked German (Germany) de-DE\n"
        "folder,false,forbidden,dossier,à éviter,Ordner,true\nSkylark,true,,,,,false",
        [MISSING, NOT_KEPT],
    ),
    "smartling-by-locale.csv": (
        "ID,Term en-US,Do Not Translate en-US,Term de-DE,Do Not Translate de-DE\n"
        "a,folder,false,Ordner,false\nb,Skylark,false,,true",
        [MISSING, NOT_KEPT],
    ),
    "crowdin.csv": (
        "Term [en],Status [en],Term [fr],Status [fr],Term [de],Status [de],Translatable\n"
        "folder,,dossier,OBSOLETE,Ordner,,\npassword,,,,Passwort,NOT_RECOMMENDED,\nSkylark,,,,,,false",
        [MISSING, NOT_KEPT, FORBIDDEN],
    ),
    "termweb.tbx": (
        tbx(
            FOLDER, concept(fields='<descrip type="Translation needed">No</descrip>', en="Skylark")
        ),
        [MISSING, NOT_KEPT],
    ),
    "weblate.tbx": (
        tbx(
            FOLDER,
            concept('weblate-flags="terminology, read-only"', en="Skylark", de=""),
            concept('weblate-flags="forbidden"', en="password", de="Passwort"),
        ),
        [MISSING, NOT_KEPT, FORBIDDEN],
    ),
    "weblate.po": (
        'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "folder"\nmsgstr "Ordner"\n\n#, read-only\n'
        'msgid "Skylark"\nmsgstr ""\n\n#, forbidden\nmsgid "password"\nmsgstr "Passwort"\n\n'
        '#, fuzzy\nmsgctxt "old"\nmsgid "folder"\nmsgstr "Verzeichnis"\n',
        [MISSING, NOT_KEPT, FORBIDDEN],
    ),
    "version-2.xliff": (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" '
        'version="2.0" srcLang="en" trgLang="de">'
        '<file id="f">'
        '<unit id="1"><segment><source>folder</source><target>Ordner</target></segment>'
        '</unit><unit id="2" translate="no"><segment><source>Skylark</source></segment></unit>'
        "</file></xliff>",
        [MISSING, NOT_KEPT],
    ),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_exports(write, name):
    content, expected = EXPORTS[name]
    findings = termqa.check(write("job.csv", JOB), write(name, content), checks="terms").findings
    assert sorted((f.segment, f.kind) for f in findings if f.is_alarm) == expected


@pytest.mark.parametrize(
    "header",
    [
        ["english_name", "german_name"],
        ["name_en", "name_de"],
        ["English (United States) en-US", "German (Germany) de-DE"],
        ["English [en]", "Deutsch [de]"],
        ["en-GB (English)", "DE - German"],
    ],
    ids=str,
)
def test_headings_that_name_languages(write, header):
    bank = write("bank.csv", [["Term ID", *header[::-1]], ["7", "Ordner", "folder"]])
    assert meanings(bank, **EN_DE) == [("folder", "Ordner", "")]


def test_rows_in_several_languages_or_regions_are_never_mixed(write):
    bank = write("bank.csv", "bus,ônibus,EN,PT-BR\nbus,autocarro,EN,PT-PT\nbus,Bus,EN,DE\n")
    assert meanings(bank, source_lang="en", target_lang="pt-PT") == [("bus", "autocarro", "")]
    with pytest.raises(termqa.InputError, match="Choose pt-BR or pt-PT with --target-lang"):
        termqa.terms(bank, source_lang="en", target_lang="pt")
    with pytest.raises(termqa.InputError, match="no row is de to pt"):
        termqa.terms(bank, source_lang="de", target_lang="pt")


@pytest.mark.parametrize(
    ("tag", "heading"), [("id", "id"), ("de", "de-formal"), ("sr", "translation_sr@latin")]
)
def test_locales_as_tools_spell_them(write, tag, heading):
    bank = write("bank.csv", f"en,{heading},pos,description\nfolder,mapa,noun,")
    assert meanings(bank, source_lang="en", target_lang=tag) == [("folder", "mapa", "")]


def test_lokalise_from_german_with_a_term_that_is_forbidden_itself(write):
    bank = write(
        "bank.csv", "term;translatable;forbidden;de;en;fr\nOrdner;yes;no;;;dossier\nHandy;yes;yes"
    )
    assert meanings(bank, source_lang="de", target_lang="fr") == [
        ("Ordner", "dossier", ""),
        ("Handy", "", "Handy"),
    ]


def test_a_first_row_of_acronyms_is_an_entry(write):
    assert meanings(write("bank.csv", "IT,TI\nriding,circonscription"))[0] == ("IT", "TI", "")
    assert termqa.terms(write("bank.csv", "IT,PL\npompa,pompa")).languages.pair == ("it", "pl")


def test_bank_langs_overrules_only_labels_that_lack_the_languages(write):
    bank = write("bank.tbx", tbx(concept(en="Welle", fr="arbre")))
    for option in ("de,fr", "fr,de"):
        result = termqa.terms(bank, source_lang="fr", target_lang="de", bank_langs=option)
        assert (result.entries[0].source, result.languages.pair) == (("arbre",), ("fr", "de"))
        assert "overruled" in result.warnings[0]
    result = termqa.terms(bank, **EN_FR, bank_langs="fr,en")
    assert (result.entries[0].source, result.warnings) == (("Welle",), [])


@pytest.mark.parametrize(
    ("source", "target", "kinds"),
    [
        ("Two pumps and a valve", "Deux pompes et une soupape", []),
        ("A pump", "Le pompage", []),
        ("A pump", "Un moteur", ["missing"]),
        ("A pumpkin", "Une citrouille", []),
        ("The configuration", "Le réglage", []),
        ("It is configurable", "Il est souple", ["missing"]),
    ],
)
def test_memoq_wildcards_mark_a_stem(write, source, target, kinds):
    rows = [("valv|e", "soupap|e"), ("pump*", "pomp*"), ("configur*", "régl*")]
    header = ["English", "Term_Info", "French", "Term_Info"]
    bank = write("bank.csv", [header, *([a, "Custom", b, "Custom"] for a, b in rows)])
    findings = termqa.check(write("job.csv", [["en", "fr"], [source, target]]), bank).findings
    assert [finding.kind for finding in findings] == kinds


def test_a_real_multiterm_termbase(shared_data):
    bank = shared_data / "trados/Software.sdltb"
    entries = meanings(bank, source_lang="de", target_lang="en")
    assert len(entries) == 34 and ("Papier-LED", "Paper LED", "paper light") in entries
    assert ("AC power cord | AC power cable", "电源电缆", "") in meanings(
        bank, source_lang="en", target_lang="zh"
    )


def test_a_termbase_has_long_entries_and_none_that_were_deleted(tmp_path):
    note = " ".join(["très long"] * 500)
    sdltb(tmp_path / "a.sdltb", [("tap", "robinet", ""), ("pump", "pompe", note)], deleted=[0])
    [entry] = termqa.terms(tmp_path / "a.sdltb").entries
    assert (entry.source, entry.note) == (("pump",), note)


def test_a_damaged_termbase_is_refused_or_read_but_never_crashes(tmp_path):
    path = tmp_path / "a.sdltb"
    sdltb(path, [("pump", "pompe", "")])
    content, refusals = path.read_bytes(), 0
    for place in (n for n in range(len(content)) if content[n] and n % 4096 < 200):
        path.write_bytes(content[:place] + b"\xff" + content[place + 1 :])
        try:
            termqa.terms(path)
        except termqa.InputError:
            refusals += 1
    assert refusals > 20


@pytest.mark.parametrize(
    ("name", "module", "limit"),
    [("multiterm.sdltb", termbases, "MOST_BYTES"), ("gettext.po", bilingual_bank, "_MOST_BYTES")],
)
def test_size_limits(tmp_path, monkeypatch, name, module, limit):
    WRITERS[name](tmp_path / name, [("pump", "pompe", "")])
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(termqa.InputError, match="larger than"):
        termqa.terms(tmp_path / name)


def test_the_termbases_in_a_package(tmp_path):
    sdltb(tmp_path / "a.sdltb", [("pump", "pompe", "")])
    package = tmp_path / "job.sdlppx"
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("Reports/Analyze.xml", "<task/>")
    assert not has_termbase(package) and not has_termbase(tmp_path / "a.sdltb")
    with pytest.raises(termqa.InputError, match="holds no termbase"):
        termqa.terms(package, **EN_FR)
    with zipfile.ZipFile(package, "a") as archive:
        archive.write(tmp_path / "a.sdltb", "Termbases/a.sdltb")
        archive.writestr("german.tbx", tbx(FOLDER))
        archive.writestr("french.xml", tbx(concept(en="tap", fr="robinet")))
    result = termqa.terms(package, **EN_FR)
    assert has_termbase(package) and [e.target for e in result.entries] == [
        ("pompe",),
        ("robinet",),
    ]
    assert result.entries[0].location == f"{package / 'Termbases/a.sdltb'}, entry 1"
    assert "german.tbx was left out" in result.warnings[0]


def test_what_is_unmistakably_a_bank(write, tmp_path):
    names = ["iate.csv", "transifex.csv", "lokalise.csv", "crowdin.csv", "termweb.tbx"]
    banks = [write(name, EXPORTS[name][0]) for name in names]
    for name in ("memoq.csv", "phrase.xlsx", "multiterm.xml", "multiterm.sdltb"):
        WRITERS[name](tmp_path / name, [("pump", "pompe", "")])
        banks.append(tmp_path / name)
    termqa.terms(banks[-1]).export(tmp_path / "own.xlsx")
    assert all(map(looks_like_a_bank, [*banks, tmp_path / "own.xlsx"]))
    workbook(tmp_path / "job.xlsx", {"A": [["pos", "case", "en", "de"], [1, 2, "Term", "Frist"]]})
    jobs = [
        write("job.csv", JOB),
        write("a.po", EXPORTS["weblate.po"][0]),
        write("a.xml", "<tmx/>"),
    ]
    jobs += [
        tmp_path / "job.xlsx",
        write("bad.xlsx", "?"),
        write("empty.csv", ""),
        tmp_path / "no.tbx",
    ]
    assert not any(map(looks_like_a_bank, jobs))
