import json
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termqa
from segment_checks import found_by
from termqa.checks.numbers.check import check_numbers, rows_with_figures
from termqa.checks.numbers.comparison import NumberComparison
from termqa.checks.numbers.triage import plainly_agree
from termqa.checks.screening import Joined
from termqa.words.figures.locales import locale_of
from termqa_importers.records import Segment


def table(text):
    """Rows of cells parted by " | "."""
    return [row.split(" | ") for row in text.strip().splitlines()]


def compared(languages, source, target, **details):
    locales = [locale_of(tag.strip("?")) for tag in languages.split()]
    found = NumberComparison(Segment("1", source, target, **details), *locales).findings()
    assert not (found and plainly_agree(source, target, *locales))
    return found


SAME = table("""
en fr | 1,250.75 | 1\u202f250,75
en fr | 1,000 screws | 1&nbsp;000 vis
en de-CH | 1,250.75 | 1’250.75
en de | 2.50 m and .5 mm | 2,5 m und 0,5 mm
en de | Section 4.2.1 of version 2.5 | Abschnitt 4.2.1 von Version 2.5
en es-MX | 1,250 kg | 1,250 kg
en fr | 1,250 people | 1.250 personnes
en hi | 250,000 people | 2,50,000 लोग
en hi | 250,000 people | २.५ लाख लोग
en-IN de | 3 crore | 30 Millionen
en ar | 1,250.5 | ١٬٢٥٠٫٥
en th | 25 files | ๒๕ ไฟล์
en ja | 120,350,000 yen | 1億2035万円
en ja | 35,000 | 3万5000
en ja | 30 million | ３千万
en ko | 35,000 won | 3만 5천 원
en ko | Article 10 | 제10조
en zh | 2 to 3 million | 200万至300万
en zh | 5 km | 5千米
en zh | Over four million | 400 多万
en es | 1.5 billion | 1500 millones
en es | 2 billion | 2 mil millones
en de | $5bn | 5 Mrd. $
en fr | $5m | 5 millions de dollars
en fr | 7.5 million | 7 millions et demi
en de | three and a half million | 3,5 Millionen
en fi | 5 million | 5 miljoonan
en tr | 5 million | 5 milyondan fazla
en sw | 2.5 million | milioni 2.5
en th | March 9, 2027 | 9 มีนาคม 2570
en id | 5:30 p.m. | pukul 5.30 sore
en da | 250 screws | tohundrede og halvtreds skruer
en de | the 21st time | das einundzwanzigste Mal
en de | at 6 or 3:15pm | um 18 Uhr oder 15:15 Uhr
en th | 250 days | สองร้อยห้าสิบวัน
en hu | 1,500 | ezerötszáz
es eu | un 5 % | %5eko
en pl | 250 days | dwieście pięćdziesiąt dni
en it | Expo 2015 Milan | Expo 2015 Milano
en tr | over 5,000 | 5 binden fazla
en de | under-21s | unter 21 Jahren
en fr | 1 is second and -1 last | 1 est le deuxième et ``-1`` le dernier
en pl | 5,000 | 5 tysięcy
en de | 23 days | dreiundzwanzig Tage
en de | a 3-year plan | ein dreijähriger Plan
en uk | with 2 screws, within 3 days | двома гвинтами, протягом трьох днів
en cs | within 3 days | do tří dnů
en lt | within 3 days | per tris dienas
en ja | a hexadecimal or octal number | 16進数または8進数
en ko | row 1 | 첫 행
en de | worth $US970 million | 970 Millionen US-$ wert
en fr | worth $A970 million | 970 millions de dollars australiens
en fr | $C1,200 or $AU5 | 1 200 $ CA ou 5 $ AU
en hu | with 2 screws | két csavarral
en ru | greater than 0 | больше нуля
en fr | 97 days | quatre-vingt-dix-sept jours
en ru | with 4 cents | с четырьмя центами
en pl | with 5 screws | z pięcioma śrubami
en cs | 3 days | tři dny
en nl | 250 screws | tweehonderdvijftig schroeven
en it | the 3rd step | il terzo passo
en tr | the 3rd step | üçüncü adım
en he | 3 days | לשלושה ימים
en ar | 2 days | يومين
en zh | 250 days | 二百五十天
en vi | 3 days | ba ngày
en eu | 3 days | hiru egun
en de | two hundred and five screws | 205 Schrauben
en ja | twice a day | 1日2回
en fr | cut by 50% | réduire de moitié
en fr | the 18th century | le XVIIIe siècle
en fr | THE 15TH CENTURY | LE XVE SIÈCLE
en fr | THE 6TH CENTURY | LE VIE SIÈCLE
en fr | THE 20TH CONGRESS | LE XXÈME CONGRÈS
en fr | THE 1ST CENTURY | LE IER SIÈCLE
en ru | the 20th century | ХХ век
en de | Chapter IV | Kapitel 4
en zh | the 1980s | 20 世纪 80 年代
en fr | 1995-96 | 1995-1996
en de | 1½ hours | 1,5 Stunden
en fr | 1/2 cup | 0,5 tasse
en fr | at 5:30 pm | à 17 h 30
en fr | at 5 p.m. | à 5 heures du soir
en de | 5-7 p.m. | 17–19 Uhr
en fi | at 5:30 PM | klo 17.30
en ja | at 5:30 p.m. | 午後5時30分
en ko | at 17:00 | 오후 5시
en de | at 12:15 a.m. | um 0:15 Uhr
de en | um 5:30 am Montag | at 5:30 on Monday
en es | at 1200 GMT | a las 12:00 GMT
en fr | 90 minutes | 1 h 30
en-US de | 03/09/2027 | 09.03.2027
en-GB de | 03/09/2027 | 3. September 2027
en de | 03/09/27 | 2027-03-09
en fr | 28.8.09 | 28 août 2009
en hu | March 9, 2027 | 2027. március 9-én
en vi | March 9, 2027 | ngày 9 tháng 3 năm 2027
en ko | in late July | 7월 말
en ar | July 8 | 8 تموز
en ru | 25 Nm, 5 MB, 3 kg | 25 Н·м, 5 МБ, 3 кг
en fr | 5 MB | 5 Mo
en fr | 2.4 Ghz | 2,4 GHz
en de | 70 km/h | 70 km pro Stunde
en de | 50 m² | 50 m<sup>2</sup>
en de | 50 m2 | 50 Quadratmeter
en de | CO2 | CO₂
en de | 1.5 km | 1500 m
en de | 24 hours | 1 Tag
en fr | 100 feet | 30 mètres
en de | 5 in wide | 12,7 cm breit
en de | 90°F | 32 °C
en fr | 80 km (50 mi) | 80 km
en de | 6 miles | 6 Meilen (10 km)
en tr | a 5% fee | %5 ücret
en tr | Move %1 to %2 | %1 öğesini %2 konumuna taşı
en tr | %s in %s | %2$s içinde %1$s
en de | -5 °C | minus 5 °C
en de | -5 °C | −5 °C
en de | pages 2-3 | Seiten 2 bis 3
en fr | Q1 2020 | T1 2020
en ru | A4 paper | бумага А4
en de | 1,2,3 | 1, 2, 3
en de | <1>Open</1> {2} https://a.org/5 | <3>Öffnen</3> {4} https://a.org/6
en de | Set x to 5 | Setze ``x = 5``
en zh | \\u00a9 2019 | 版权所有 2019
en pl | {n, plural, one {1 day} other {# days}} | {n, plural, one {# dzień} other {# dni}}
? ? | 1,250.5 and 5 million | 1.250,5 und 5 Millionen
? ? | 1,250 | 1.250
""")


@pytest.mark.parametrize(("languages", "source", "target"), SAME)
def test_the_same_values_raise_nothing(languages, source, target):
    assert compared(languages, source, target) == []


# The last cells are the kind, the severity, and what is pointed at on each side.
DIFFERENT = table("""
en fr | to 25 Nm. | à 52 Nm. | changed-number error | 25 Nm | 52 Nm
en de | 2.5 mm | 25 mm | changed-number error | 2.5 mm | 25 mm
en de | 3.5 | 5,3 | changed-number error | 3.5 | 5,3
en de | 2 billion | 2 Billionen | changed-number error | 2 billion | 2 Billionen
en fr | 5 million | 5 | changed-number error | 5 million | 5
en es | 5 thousand | 5 mil millones | changed-number error | 5 thousand | 5 mil millones
en ko | 35,000 | 35만 | changed-number error | 35,000 | 35만
en de | 3 days | dreißig Tage | changed-number error | 3 days | dreißig Tage
en es | the four screws | los 5 tornillos | changed-number error | four | 5
en fr | 1 screw and a nut | 10 vis et un écrou | changed-number error | 1 | 10
en de | Chapter IV | Kapitel 6 | changed-number error | IV | 6
en fr | 6 YEARS OF LIFE | ANS DE VIE | lost-number error | 6 YEARS | -
en de | 5, 5 and 6 | 5, 6 und 6 | changed-number warning | 5 | 6
en de | -5 °C | 5 °C | changed-number warning | -5 °C | 5 °C
en fr | Python 3.10 | Python 3.1 | changed-number error | 3.10 | 3.1
en de | see 4.2.1 | siehe 4.1.2 | changed-number error | 4.2.1 | 4.1.2
en de | ½ litre | ¼ Liter | changed-number error | ½ litre | ¼ Liter
en tr | 5% | %6 | changed-number error | 5% | %6
en fr | 100 feet | 300 mètres | changed-number error | 100 feet | 300 mètres
en de | 20 km (15 mi) | 20 km (13 mi) | changed-number error | 15 mi | 13 mi
en de | 6387 km (3980 mi) | 6388 km (3980 mi) | changed-number error | 6387 km | 6388 km
en de | in March 5 kg | im März 5 g | unit error | 5 kg | 5 g
en cs | the 3rd step | třetí krok | lost-number note | 3 | -
en de | Or: restart. | Oder:(2) neu starten. | added-number note | - | 2
en de | R0 is high | Die Reproduktionszahl ist hoch | lost-number note | R0 | -
en de | an M8 bolt | eine Schraube | lost-number error | M8 | -
en de | 2 m² | 2 Quadratkilometer | unit error | 2 m² | 2 Quadratkilometer
? ? | 25 | 52 | changed-number error | 25 | 52
en de | Wait 30 seconds. | Warten Sie. | lost-number error | 30 seconds | -
en de | 10 x 10 cm | 10 cm | lost-number note | 10 cm | -
en de | It is 5 miles away. | Es ist weit. | lost-number note | 5 miles | -
en so | 3 days | saddex maalmood | lost-number note | 3 days | -
en de | Wait. | Warten Sie 30 s. | added-number warning | - | 30 s
en de | 1,250 kg | 1,250 kg | separator error | 1,250 kg | 1,250 kg
de en | 1.250 kg | 1.250 kg | separator error | 1.250 kg | 1.250 kg
en de | 0.5 or 1.250 mm | 0,5 oder 1.250 mm | separator error | 1.250 mm | 1.250 mm
en de | 5 mm | 5 cm | unit error | 5 mm | 5 cm
en ru | 5 mg | 5 кг | unit error | 5 mg | 5 кг
en de | 5 mW | 5 MW | unit error | 5 mW | 5 MW
en de | 5 kg | 5 km | unit error | 5 kg | 5 km
en fr | 50 m² | 50 m | unit error | 50 m² | 50 m
en fr | 5 miles | 5 kilomètres | unit error | 5 miles | 5 kilomètres
en fr | 72 days | 72 ans | unit error | 72 days | 72 ans
en de | 3 days | drei Wochen | unit error | 3 days | drei Wochen
en ja | 5 minutes | 5秒 | unit error | 5 minutes | 5秒
en de | 40 °F | 40 °C | unit error | 40 °F | 40 °C
en de | $40 | 40 € | unit error | $40 | 40 €
en fr | 5 million euros | 5 millions de $ | unit error | 5 million euros | 5 millions de $
en de | at 5:30 p.m. | um 5:30 Uhr | date-time error | 5:30 p.m. | 5:30
en de | at 5 pm | um 5 Uhr | date-time error | 5 pm | 5
en de | at 10:12 | um 12:10 | date-time error | 10:12 | 12:10
en de | at 10:00 | um 10:30 | date-time error | 10:00 | 10:30
en zh | at 5:30 a.m. | 下午5:30 | date-time error | 5:30 a.m. | 下午5:30
en fr | on March 9, 2027 | le 9 avril 2027 | date-time error | March 9, 2027 | 9 avril 2027
en es | the 9th of March | el 9 de abril | date-time error | 9th of March | 9 de abril
en ja | March 9, 2027 | 2027年9月3日 | date-time error | March 9, 2027 | 2027年9月3日
en ja | March 9 | 3月3日 | date-time error | March 9 | 3月3日
en-US fr | 03/09/2027 | 03/09/2027 | date-time error | 03/09/2027 | 03/09/2027
en de | 2027-03-09 | 03.09.2027 | date-time error | 2027-03-09 | 03.09.2027
en fr | an M8 bolt | un boulon M6 | code error | M8 | M6
en fr | part XR-200 | pièce XP-200 | code error | XR-200 | XP-200
en fr | part AB-007 | pièce AB-07 | code error | AB-007 | AB-07
en es | H5N1 | H5N5 | code error | H5N1 | H5N5
en fr | DAYS360 | JOURS360 | code note | DAYS360 | JOURS360
""")


@pytest.mark.parametrize(("languages", "source", "target", "verdict", "ours", "theirs"), DIFFERENT)
def test_a_difference_is_found_once_and_quoted(languages, source, target, verdict, ours, theirs):
    (finding,) = compared(languages, source, target)
    assert f"{finding.kind} {finding.severity}" == verdict
    places = (source, finding.source_span), (target, finding.target_span)
    assert [text[slice(*span)] if span else "-" for text, span in places] == [ours, theirs]
    assert all(f"“{quote}”" in finding.reason for quote in (ours, theirs) if quote != "-")


def test_swapped_values_are_told_by_their_units():
    found = compared("en de", "5 kg on 10 m", "10 kg auf 5 m")
    assert [finding.term for finding in found] == ["5 kg", "10 m"]


def test_a_plural_form_may_have_its_count_as_a_figure():
    assert compared("en ru", "1 file", "%d файл", plural_form=0) == []
    assert compared("en ru", "1 file", "%d файл")


def test_a_job_is_checked_with_no_bank(write):
    rows = [["en", "de"], ["Open it.", "Öffnen."], ["Add 1,250 kg.", "1,250 kg zugeben."]]
    (finding,) = termqa.check(write("job.csv", rows), checks="numbers").findings
    assert (finding.source, finding.found) == ("Add 1,250 kg.", "1,250 kg")
    assert "a thousand times less" in finding.reason


def test_a_job_with_no_figures_loads_no_locale(write):
    job = write("job.csv", [["en", "de"], ["Open <1>it</1>.", "<1>Öffnen</1>."]])
    script = "import sys, termqa; termqa.check(sys.argv[1]); sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, job], check=False).returncode == 0


def test_digits_of_any_script_are_seen():
    texts = ["", "a", "5", "", "é۵", "日本", "½", "😀", "x５"]
    assert {texts[row] for row in rows_with_figures(Joined(texts))} == {"5", "é۵", "½", "x５"}


WORDS = "0 1 12 250 2020 , . : / - % ' ½ ٣ ² 万 時 月 M km h pm million May two XIV $"
PIECES = [*WORDS.split(), " "]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


@given(TEXTS, TEXTS, st.sampled_from(["en de", "en ja", "ar tr", "? ?", "vi ko"]))
def test_any_text_is_read_and_agrees_with_itself(source, target, languages):
    locales = [locale_of(tag.strip("?")) for tag in languages.split()]
    for finding in NumberComparison(Segment("1", source, target), *locales).findings():
        assert finding.term
    assert compared(f"{languages[:2]} {languages[:2]}", source, source) == []


@pytest.mark.parametrize(
    ("unit", "wrong"), [("km", "m"), ("€", "$"), ("°C", "°F"), ("million", "billion")]
)
@pytest.mark.parametrize(
    "layout",
    [
        "7  {}",
        "7 - {}",
        "7&nbsp;{}",
        "<b>7</b> {}",
        "7 <b>{}</b>",
        "<1>7</1> <2>{}</2>",
        "7\n{}",
        "7\t{}",
    ],
)
def test_tags_and_spaces_hide_no_wrong_unit(layout, unit, wrong):
    source, target = (f"It is {layout.format(word)} now" for word in (unit, wrong))
    (finding,) = found_by(check_numbers, "en en", source, target)
    assert finding.is_alarm
    assert found_by(check_numbers, "en en", source, f"It is 7 {unit} now") == []


@pytest.mark.parametrize(
    ("languages", "source", "target"),
    [
        ("en de", "on <b>May</b> <i>5</i>, 2020", "am 05.05.2020"),
        ("en de", "on **5** May 2020", "am 05.05.2020"),
        ("en de", "twenty  five files", "25 Dateien"),
        ("en de", "<b>twenty</b>&nbsp;five files", "25 Dateien"),
        ("en de", "12 files", "zwo\u0308lf Dateien"),
        ("en de", "5 million", "5 Mil\u00adlionen"),
        ("en fr", "on 02/20/2020", "le 20 fe\u0301vrier 2020"),
    ],
)
def test_what_a_reader_does_not_see_parts_no_number(languages, source, target):
    assert compared(languages, source, target) == []


@pytest.mark.parametrize("wrong", ["5 <b>Mil\u00adliarden", "5&nbsp;Milliarden", "5  Milliarden"])
def test_a_finding_points_into_the_text_as_it_is_written(wrong):
    target = f"<i>Scho\u0308n</i>  sind {wrong} davon"
    (finding,) = compared("en de", "Nice are 5 million of them", target)
    assert target[slice(*finding.target_span)] == wrong


def test_a_per_cent_sign_before_a_figure_is_its_unit():
    assert found_by(check_numbers, "en tr", "It is 12 km", "%12 oldu")[0].kind == "unit"
    assert found_by(check_numbers, "en tr", "It is 12%", "%12 oldu") == []


def test_spoiled_figures_are_caught_in_published_translations(shared_data):
    raised = {"alarm": [], "quiet": []}
    for path in (shared_data / "numbers").glob("*.jsonl"):
        languages = path.suffixes[0][1:].replace("-", " ")
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            found = compared(languages, row["source"], row["target"])
            raised[row["expect"]].append(any(finding.is_alarm for finding in found))
    assert sum(raised["alarm"]) >= 0.98 * len(raised["alarm"]) > 0
    assert sum(raised["quiet"]) <= 70


def test_a_long_table_has_its_one_slip_found():
    numbers = random.Random(0).sample(range(3000, 90_000), 2000)
    source, target = ("; ".join(map(str, n)) for n in (numbers, [*numbers[:-1], 99_999]))
    assert [finding.term for finding in compared("en de", source, target)] == [str(numbers[-1])]


@pytest.mark.parametrize(
    ("target", "kinds"), [("Ajoutez 5 l par jour.", ["unit"]), ("Ajoutez-en 5 l'été.", [])]
)
def test_a_litre_is_told_from_an_elided_article(write, target, kinds):
    job = write("job.csv", [["en", "fr"], ["Add 5 ml daily.", target]])
    assert [finding.kind for finding in termqa.check(job, checks="numbers").findings] == kinds


def test_a_declined_number_word_of_another_value_is_no_excuse():
    assert [f.kind for f in compared("en lt", "within 4 days", "per tris dienas")] == [
        "lost-number"
    ]
