"""What was used instead of a term, and the rows that findings are shown in."""

import json

import pytest

import termqa
from conftest import run
from termqa.words.markup import without_tags

CASES = [
    ("en-fr", "valve = soupape", "Open the valve slowly.", "Ouvrez lentement le robinet.", "robinet"),
    ("en-de", "folder = Ordner", "Delete the old folder.", "Löschen Sie das alte Verzeichnis.", "Verzeichnis"),
    ("en-ru", "vendor = продавец", "Call the vendor today.", "Позвоните поставщику сегодня.", "поставщику"),
    ("en-zh", "folder = 文件夹", "Please open this folder.", "请打开这个目录。", "目录"),
    ("en-ja", "car = 乗用車", "He bought a new car.", "彼は新しい自動車を買った。", "自動車"),
    ("en-ja", "folder = フォルダー", "Open the folder.", "ディレクトリを開きます。", "ディレクトリ"),
    ("en-fr", "file = fichier", "{n, plural, one {One file} other {# files}}", "{n, plural, one {Un document} other {# fichiers}}", "document"),
    ("en-fr", "file = fichier", "{n, plural, =0 {No files} other {# files}}", "{n, plural, =0 {Aucun} other {# fichiers}}", None),
    ("en-fr", "file (v.) = déposer; claim = demande", "You can file the claim.", "Vous pouvez soumettre la demande.", "soumettre"),
    ("en-fr", "folder = dossier", "Open the folder.", "Ouvrez le ré<u>p</u>ertoire.", "répertoire"),
    ("en-ar", "doctor = دكتور", "The doctor visited the school.", "زار الطبيب المدرسة.", "الطبيب"),
    ("fi-en", "auto = car", "Uusi auto on punainen.", "The new vehicle is red.", "vehicle"),
    ("en-fr", "sales tax = taxe de vente", "We pay the sales tax here.", "Nous payons ici l'impôt sur les ventes.", "impôt sur les ventes"),
    ("en-fr", "valve = soupape", "Open the <1>valve</1>.", "Ouvrez le <1>robinet</1>.", "robinet"),
    ("en-fr", "car = voiture", "A red car and a blue car.", "Une voiture rouge et une automobile bleue.", "automobile"),
    ("en-fr", "car = voiture", "Wash the car today.", "Lavez-la aujourd'hui.", None),
]  # fmt: skip


@pytest.mark.parametrize(("languages", "bank", "source", "target", "instead"), CASES)
def test_the_words_in_the_terms_place(findings, languages, bank, source, target, instead):
    [finding] = findings(languages, bank, source, target)
    assert finding.instead == instead
    assert (finding.instead_span and without_tags(target[slice(*finding.instead_span)])) == instead


def test_a_term_that_nothing_stands_for_is_an_alarm_that_says_so_and_comes_last(write):
    rows = [["Wash the car today.", "Lavez-la aujourd'hui."], ["A big car.", "Un grand camion."]]
    job, bank = write("job.csv", [["en", "fr"], *rows]), write("bank.csv", "en,fr\ncar,voiture")
    first, last = termqa.check(job, bank).findings
    assert (first.instead, last.instead, last.severity) == ("camion", None, "error")
    assert "nothing seems to stand for" in last.reason


def test_a_word_that_no_table_knows_is_found_by_its_recurring(write):
    rows = [
        ["The valve leaks badly.", "Le zorgul fuit beaucoup."],
        ["Close the valve tonight.", "Fermez le zorgul ce soir."],
        ["We sold a valve.", "Nous avons vendu un zorgul."],
        ["Whatever happens, mind the valve.", "Gare au zorgul, advienne que pourra."],
    ]
    job, bank = write("job.csv", [["en", "fr"], *rows]), write("bank.csv", "en,fr\nvalve,soupape")
    assert [finding.instead for finding in termqa.check(job, bank).findings] == ["zorgul"] * 4


def test_a_long_segment_is_aligned_around_the_term(findings):
    source, target = "The sun shines. " * 500, "Le soleil brille. " * 500
    texts = f"{source}Open the valve. {source}", f"{target}Ouvrez le robinet. {target}"
    [finding] = findings("en-fr", "valve = soupape", *texts)
    assert finding.instead == "robinet"


def test_the_text_opens_with_the_totals_and_a_row_for_each_wording(write):
    rows = [[f"Open the folder {n}.", f"Ouvrez le répertoire {n}."] for n in range(7)]
    rows += [["Two folders.", "Deux répertoires."], ["A new folder.", "Un nouveau classeur."]]
    job = (
        write("job.csv", [["en", "fr"], *rows]),
        "--terms",
        write("b.csv", "en,fr\nfolder,dossier"),
    )
    lines = run("check", *job).stdout.splitlines()
    assert lines[0].startswith("9 alarms") and "folder → dossier: répertoire ×8" in lines[2]
    assert "out of date" in lines[2] and "classeur ×1" in lines[3] and "date" not in lines[3]
    assert sum("  segment " in line for line in lines) == 4
    assert run("check", *job, "--all").stdout.count("  segment ") == 9
    [first, *_] = json.loads(run("check", *job, "--format", "json").stdout)["findings"]
    assert (first["instead"], first["instead_span"], first["found"]) == (
        "répertoire",
        [10, 20],
        None,
    )


def test_the_rows_where_nothing_stands_for_the_term_have_a_heading(write):
    rows = [["Open the folder.", "Ouvrez le répertoire."], ["Now close the valve.", "Fermez-la."]]
    job = write("job.csv", [["en", "fr"], *rows])
    bank = write("bank.csv", "en,fr\nfolder,dossier\nvalve,soupape")
    first, heading, last = run("check", job, "--terms", bank).stdout.splitlines()[2:5]
    assert "répertoire" in first and "left implicit" in heading and "(nothing)" in last
