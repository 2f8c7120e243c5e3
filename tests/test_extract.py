# A table reads best with one case a line.
# ruff: noqa: E501
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import termqa
from conftest import meanings, run
from termqa.analysis.extraction.families import are_one_family
from termqa.analysis.extraction.job import terms_of_places
from termqa.api import setup_for
from termqa.reporting.extraction_output import extraction_table
from termqa.words.morphology import morphology

MANUAL = [
    ("Open the valve slowly.", "Ouvrez lentement la vanne.", "Öffnen Sie das Ventil langsam."),
    ("The valves are made of steel.", "Les vannes sont en acier.", "Die Ventile sind aus Stahl."),
    ("Check the valve for leaks.", "Vérifiez que la vanne ne fuit pas.", "Prüfen Sie das Ventil auf Lecks."),
    ("A new valve costs little.", "Une nouvelle vanne coûte peu.", "Ein neues Ventil kostet wenig."),
    ("Close the valve at night.", "Fermez la soupape la nuit.", "Schließen Sie das Ventil nachts."),
    ("Never paint the valve.", "Ne peignez jamais la soupape.", "Lackieren Sie das Ventil nie."),
    ("The pump is heavy.", "La pompe est lourde.", "Die Pumpe ist schwer."),
    ("Both pumps need oil.", "Les deux pompes ont besoin d'huile.", "Beide Pumpen brauchen Öl."),
    ("Clean the pump every week.", "Nettoyez la pompe chaque semaine.", "Reinigen Sie die Pumpe wöchentlich."),
    ("Water enters the pump here.", "L'eau entre ici dans la pompe.", "Hier läuft Wasser in die Wasserpumpe."),
    ("The electric motor is quiet.", "Le moteur électrique est silencieux.", "Der elektrische Motor ist leise."),
    ("Electric motors get hot.", "Les moteurs électriques chauffent.", "Elektrische Motoren werden heiß."),
    ("Buy an electric motor.", "Achetez un moteur électrique.", "Kaufen Sie einen elektrischen Motor."),
    ("We sell two electric motors.", "Nous vendons deux moteurs électriques.", "Wir verkaufen zwei elektrische Motoren."),
]  # fmt: skip
LANGUAGES = ("en", "fr", "de")


@pytest.fixture
def job(write):
    """Write the manual in some of its languages, with more rows if any."""

    def job(source="en", target="fr", more=(), name="job.csv"):
        first, second = map(LANGUAGES.index, (source, target))
        return write(name, [(source, target), *((r[first], r[second]) for r in MANUAL), *more])

    return job


def found(*arguments, **options):
    terms = termqa.extract(*arguments, **options).terms
    return {t.source: (t.count, [(r.text, r.count) for r in t.renderings]) for t in terms}


def sources_in(write, texts, language="en"):
    rows = [("source", "target"), *((text, "") for text in texts)]
    return set(found(write("new.csv", rows), source_lang=language))


def test_terms_come_best_first_with_their_renderings_in_dictionary_form(job):
    assert list(found(job()).items()) == [
        ("valve", (6, [("vanne", 4), ("soupape", 2)])),
        ("pump", (4, [("pompe", 4)])),
        ("electric motor", (4, [("moteur électrique", 4)])),
    ]


def test_forms_and_compounds_of_one_rendering_are_no_inconsistency(job):
    assert found(job(target="de")) == {
        "valve": (6, [("Ventil", 6)]),
        "pump": (4, [("Pumpe", 4)]),
        "electric motor": (4, [("elektrischer Motor", 4)]),
    }


def test_a_rival_has_its_segments(job):
    [term] = termqa.extract(path := job()).inconsistent
    rival = term.renderings[1]
    assert (term.source, rival.text, rival.is_rival) == ("valve", "soupape", True)
    assert [(e.file, e.source) for e in rival.examples] == [(str(path), r[0]) for r in MANUAL[4:6]]
    numbers = {p.segment.source: p.segment.id for p in termqa.segments(path)}
    assert all(numbers[example.source] == example.segment for example in rival.examples)


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("fr", {"vanne": "valve", "soupape": "valve", "pompe": "pump", "moteur électrique": "electric motor"}),
        ("de", {"Ventil": "valve", "Pumpe": "pump", "elektrischer Motor": "electric motor"}),
    ],
)  # fmt: skip
def test_a_source_with_no_tagger(job, source, wanted):
    terms = found(job(source, "en"))
    assert {text: renderings[0][0] for text, (_, renderings) in terms.items()} == wanted


@pytest.mark.parametrize(
    ("language", "texts", "wanted"),
    [
        ("ru", ["Откройте этот клапан.", "Это цена клапана.", "Это и есть клапаны."], {"клапан"}),
        ("zh", ["请打开这个文件夹。", "这个文件夹是空的。", "他删除了文件夹。"], {"文件夹"}),
        ("ja", ["設定画面を開きます。", "これは設定画面です。", "設定画面があります。"], {"設定画面"}),
        ("ko", ["파일을 엽니다.", "이 파일은 큽니다.", "파일이 큽니다."], {"파일"}),
        ("ta", ["கோப்பு திற", "கோப்புகள் இல்லை"], {"கோப்பு"}),
        ("tr", ["Bu dosyayı açın.", "Bu dosya boş.", "Dosyalar için bekleyin."], {"dosya"}),
        ("fr", ["Quand la valeur change.", "Quand il lit la valeur.", "Ce n'est pas une valeur."], {"valeur"}),
    ],
)  # fmt: skip
def test_grammar_is_no_term_in_any_language(write, language, texts, wanted):
    assert sources_in(write, texts, language) == wanted


def test_code_placeholders_and_idioms_are_no_terms(write):
    code = "`get_item` --force {count} %(name)s <b>getValue</b> max_size https://example.com/docs"
    texts = [
        f"For instance, in order to {verb} the gasket: {code}" for verb in ("see", "fit", "buy")
    ]
    assert sources_in(write, texts) == {"gasket"}


def test_a_menu_letter_and_a_hyphen_do_not_cut_a_word(write):
    texts = ["The &gasket", "A gas_ket", "Our gas&kets", "An O-ring", "Two O-rings", "The O-ring"]
    assert sources_in(write, texts) == {"gasket", "O-ring"}


def test_a_word_that_is_kept_as_a_command_is_no_rival(job):
    more = [(f"Type 'pump {n}' now.", f"Tapez 'pump {n}' maintenant.") for n in range(3)]
    assert found(job(more=more))["pump"] == (7, [("pompe", 4)])


def test_counts_are_of_the_whole_job_though_only_a_sample_is_aligned(job):
    more = [(f"Valve {n} is shut.", f"La vanne {n} est fermée.") for n in range(300)]
    more += [(f"Valve {n} is old.", f"La soupape {n} est vieille.") for n in range(100)]
    more += [("Oil the valve.", "Graissez la vanne.")] * 10
    assert found(job(more=more))["valve"] == (416, [("vanne", 314), ("soupape", 102)])


def test_untranslated_segments_count_but_have_no_renderings(write):
    path = write("new.csv", [("en", "fr"), *((row[0], "") for row in MANUAL)])
    assert found(path) == {"valve": (6, []), "pump": (4, []), "electric motor": (4, [])}


def test_a_workbook_of_untranslated_terms_is_a_bank_once_it_is_filled_in(write, job, tmp_path):
    path = write("new.csv", [("source", "target"), *((row[0], "") for row in MANUAL)])
    termqa.extract(path, out=(out := tmp_path / "terms.xlsx"), source_lang="en")
    book = openpyxl.load_workbook(out)
    book.active["B2"] = "vanne"
    book.save(out)
    assert [f.source for f in termqa.check(job(), out, checks="terms").findings] == [
        row[0] for row in MANUAL[4:6]
    ]


def test_what_the_bank_has_is_left_out_before_the_limit(job, write):
    bank = write("bank.csv", [("en", "fr"), ("Valves", "vannes"), ("motor", "moteur")])
    assert list(found(job(), bank)) == ["pump", "electric motor"]
    assert list(found(job(), bank, limit=1)) == ["pump"]


def test_target_languages_are_kept_apart(job, tmp_path):
    path, out = [job(), job(target="de", name="other.csv")], tmp_path / "terms.xlsx"
    terms = termqa.extract(path, out=out).terms
    pumps = {t.languages.target: t.renderings[0].text for t in terms if t.source == "pump"}
    assert pumps == {"fr": "pompe", "de": "Pumpe"}
    for target, text in pumps.items():
        assert ("pump", text, "") in meanings(out, source_lang="en", target_lang=target)
    assert found(path[1])["pump"] == (4, [("Pumpe", 4)])


def test_the_workbook_is_a_bank_that_flags_the_rivals(job, tmp_path):
    termqa.extract(job(), out=(out := tmp_path / "terms.xlsx"))
    assert meanings(out) == [
        ("valve", "vanne", ""),
        ("pump", "pompe", ""),
        ("electric motor", "moteur électrique", ""),
    ]
    result = termqa.check(job(), out, checks="terms")
    assert [f.source for f in result.findings] == [row[0] for row in MANUAL[4:6]]
    assert not result.warnings
    book = openpyxl.load_workbook(out)
    book.active["C2"] = "soupape"
    book.active.delete_rows(3)
    book.save(out)
    assert meanings(out) == [
        ("valve", "vanne", "soupape"),
        ("electric motor", "moteur électrique", ""),
    ]


def test_an_example_is_neither_a_formula_nor_a_ban(write, tmp_path):
    rows = [("=1+1 gasket", "=1+1 joint"), ("=A1 gasket", "=A1 joint")]
    rows += [("Obsolete", "Obsolète"), ("obsolete", "obsolète")]
    termqa.extract(write("job.csv", [("en", "fr"), *rows]), out=(out := tmp_path / "terms.xlsx"))
    assert sorted(meanings(out)) == [("gasket", "joint", ""), ("obsolete", "obsolète", "")]
    assert all(cell.data_type != "f" for row in openpyxl.load_workbook(out).active for cell in row)


def test_only_an_untouched_workbook_is_replaced(job, tmp_path):
    out = job().with_name("terms.xlsx")
    first = found(tmp_path, out=out)
    assert found(tmp_path, out=out) == first
    book = openpyxl.load_workbook(out)
    book.active["B2"].fill = openpyxl.styles.PatternFill("solid", fgColor="FFFF00")
    book.save(out)
    before = out.read_bytes()
    with pytest.raises(termqa.InputError, match="someone's work"):
        termqa.extract(job(), out=out)
    assert out.read_bytes() == before


def test_a_bank_a_job_or_an_open_workbook_is_never_replaced(job, tmp_path):
    termqa.extract(job(), out=(out := tmp_path / "terms.xlsx"))
    before = out.read_bytes()
    for files, bank in ((job(), out), (out, None)):
        with pytest.raises(termqa.InputError, match="a file of the job, or a bank"):
            termqa.extract(files, bank, out)
    (tmp_path / "~$terms.xlsx").touch()
    with pytest.raises(termqa.InputError, match="open in another program"):
        termqa.extract(job(), out=out)
    assert out.read_bytes() == before


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([("source", "target"), ("The pump", "La pompe")], {}, "--source-lang"),
        ([("en", "fr"), ("The pump", "La pompe")], {"limit": 0}, "1 or more"),
        ([("en", "fr"), ("The pump", "La pompe")], {"out": "terms.csv"}, r"\.xlsx"),
        ([("en", "fr"), ("The pump", "La pompe")], {"out": "no/terms.xlsx"}, "folder"),
        ([("en", "fr"), ("", "")], {}, "no source text|no segment"),
    ],
)
def test_bad_input_is_named(write, rows, options, message):
    with pytest.raises(termqa.InputError, match=message):
        termqa.extract(write("job.csv", rows), **options)


def test_the_command(job, tmp_path):
    done = run("extract", job().name, "--out", "terms.xlsx", cwd=tmp_path)
    assert done.returncode == 0 and "terms.xlsx" in done.stderr
    assert "6  valve → vanne ×4, soupape ×2" in done.stdout
    assert "2  soupape  (job.csv, segments" in done.stdout.split("Translated in several ways")[1]
    first = json.loads(run("extract", job(), "--format", "json").stdout)["terms"][0]
    assert (first["source"], first["count"], first["is_inconsistent"]) == ("valve", 6, True)
    assert [(r["text"], r["count"]) for r in first["renderings"]] == [("vanne", 4), ("soupape", 2)]


def test_the_table_of_a_checked_job_has_the_inconsistent_terms_first(job):
    more = [(f"Pump {n} is off.", f"La pompe {n} est arrêtée.") for n in range(9)]
    terms = terms_of_places(termqa.check(job(more=more)).places, setup_for(None, {}, None), 2)
    assert [term.source for term in terms] == ["pump", "valve"]
    assert [row[:3] for row in extraction_table(terms).rows] == [
        ["valve", 6, "vanne ×4"],
        ["pump", 13, "pompe ×13"],
    ]


@pytest.mark.parametrize(
    ("language", "first", "second", "are_kin"),
    [
        ("fr", "importation", "importer", True),
        ("fr", "dossier", "répertoire", False),
        ("fr", "fonction native", "fonction primitive", False),
        ("de", "quelle", "quelltext", True),
        ("de", "änderung", "geändert", True),
        ("de", "quelltext", "quellsegment", False),
        ("hu", "törlés", "töröl", True),
        ("ar", "تنفس", "تنفسي", True),
        ("zh", "翻译 记忆", "翻译 记忆 库", True),
        ("zh", "词典", "字典", False),
    ],
)
def test_families_of_wordings(language, first, second, are_kin):
    keys = tuple(first.split()), tuple(second.split())
    assert are_one_family(*keys, morphology(language)) == are_kin


PIECES = (
    "pump|Pump|valve|the|of|l'|'s|-|*|&|_|<b>|</b>|%s|`|\n| | | | |文件|ال|ß|İ|½|\xa0|\u0301|.|="
)
TEXTS = st.lists(st.sampled_from(PIECES.split("|")), max_size=12).map("".join)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(TEXTS, TEXTS), max_size=5),
    st.permutations(["en", "fr", "de", "zh", "ar", "tr"]),
)
def test_any_text_gives_counts_that_add_up(tmp_path_factory, rows, languages):
    path = tmp_path_factory.mktemp("job") / "job.jsonl"
    rows = [("x", "y"), *rows, *((f"{a} 1", b) for a, b in rows), *((f"2 {a}", b) for a, b in rows)]
    path.write_text("\n".join(json.dumps({"source": a, "target": b}) for a, b in rows))
    for term in termqa.extract(path, source_lang=languages[0], target_lang=languages[1]).terms:
        assert term.source.strip() and all(r.text.strip() for r in term.renderings)
        assert sum(rendering.count for rendering in term.renderings) <= term.count
