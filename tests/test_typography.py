"""Doubled words and spaces, brackets and punctuation."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from segment_checks import found_by
from termqa.checks.tags.check import check_tags
from termqa.checks.typography.check import check_typography
from termqa.checks.untranslated import check_copies


@pytest.mark.parametrize(
    ("language", "source", "target", "kind", "shown"),
    [
        ("fr", "Check it.", "Vérifiez la la vanne.", "doubled-word", "la la"),
        ("fr", "It is open.", "Le le capot est ouvert.", "doubled-word", "Le le"),
        ("fr", "Check it.", "Vérifiez (la vanne vanne).", "doubled-word", "vanne vanne"),
        ("fr", "Check <b>it</b>.", "Ouvrez la <b>la vanne</b>.", "doubled-word", "la <b>la"),
        ("de", "Open it.", "Öffnen Sie die die Datei.", "doubled-word", "die die"),
        ("ru", "It is.", "Это это файл.", "doubled-word", "Это это"),
        ("tr", "A and B.", "Elma ve ve armut.", "doubled-word", "ve ve"),
        ("", "Check it.", "Vérifiez la la vanne.", "doubled-word", "la la"),
        ("fr", "Check it.", "Vérifiez  la vanne.", "spacing", "  "),
        ("de", "Yes, go.", "Ja , los.", "spacing", " ,"),
        ("de", "Yes, go.", "Ja,los.", "spacing", "Ja,los"),
        ("de", "Done. Go.", "Fertig.Weiter.", "spacing", "Fertig.Weiter"),
        ("de", "Click <b>Next</b>.", "Klick auf<b>Weiter</b>.", "spacing", "auf<b>Weiter"),
        ("fr", "Click <1>OK</1> to go.", "Sur <1>OK</1>pour aller.", "spacing", "OK</1>pour"),
        ("de", "Be <1>quick</1> now.", "<1>rasch</1>arbeiten.", "spacing", "rasch</1>arbeiten"),
        ("de", "In <1>my.txt</1>.", "In der Datei<1>my.txt</1>.", "spacing", "Datei<1>m"),
        ("de", "Why? Who?", "Warum? Wer.", "punctuation", "."),
        ("es", "Hello %s.", "Hola%s.", "spacing", "Hola%s"),
        ("de", "Go (now).", "Los (jetzt.", "unpaired", "("),
        ("de", "Go (now).", "Los jetzt).", "unpaired", ")"),
        ("de", "Go (now).", "Los )jetzt(.", "unpaired", ")"),
        ("de", "See (figure 2).", "Siehe Abbildung 2).", "unpaired", ")"),
        ("ja", 'Say "yes".', "「はいと言う。", "unpaired", "「"),
        ("de", 'Say "yes".', "Sag „ja.", "unpaired", "„"),
        ("es", "Are you in?", "Está dentro?", "unpaired", "?"),
        ("de", "Delete it?", "Wirklich löschen.", "punctuation", "."),
        ("de", "<b>Delete it?</b>", "<b>Löschen.</b>", "punctuation", "."),
        ("zh", "Do it.", "请执行。.", "punctuation", "。."),
        ("de", "Do it.", "Tu es..", "punctuation", ".."),
    ],
)
def test_a_fault_is_one_alarm_that_points_at_it(language, source, target, kind, shown):
    (finding,) = found_by(check_typography, f"en {language}", source, target)
    assert (finding.kind, finding.is_alarm) == (kind, True)
    assert target[slice(*finding.target_span)] == shown


@pytest.mark.parametrize(
    ("language", "source", "target"),
    [
        ("fr", "We get up.", "Nous nous levons."),
        ("de", "Those who do.", "Leute, die die Datei öffnen, und Orte, in denen Sie sie sehen."),
        ("tr", "Go slowly.", "Yavaş yavaş git."),
        ("es", "From A to Z.", "De A a Z."),
        ("de", "In Bora Bora.", "Auf Bora Bora."),
        ("it", "A total of %s of data", "Un totale di %s di dati"),
        ("fr", "Has he?", "A-t-il il-y-a\u00a0?"),
        ("de", "Name:  value", "Name:  Wert"),
        ("de", "Use `a  b` now.", "Nimm `a  b` jetzt."),
        ("de", "Open a .txt file, etc.", "Öffne eine .txt-Datei usw., bitte ..."),
        ("de", "Use a,b here.", "Nimm rot,blau hier."),
        ("ar", "<b>A</b> and <b>B</b>.", "<b>الصور</b> و<b>الخرائط</b>."),
        ("hu", "In <b>File</b> now.", "A <b>Fájl</b>ban."),
        ("de", "The <b>file</b> name.", "Der <b>Datei</b>name."),
        ("fr", "The <b>file</b> list.", "Les <b>fichier</b>s."),
        ("fr", "The first one.", "Le I<sup>er</sup>."),
        ("zh", "Click <b>OK</b> now.", "点击<b>确定</b>按钮（现在)。"),
        ("de", "First, go; second, stay.", "a) gehen, b) bleiben."),
        ("de", "Fine.", "Gut :-) danke."),
        ("fr", "From 0 up to 1.", "Dans [0, 1[."),
        ("de", "Go (now and", "Los (jetzt und"),
        ("de", '"Go now.', "„Geh jetzt."),
        ("de", "Large (3/4″)", 'Groß (3/4\u202f")'),
        ("de", "A 5 inch “disc”.", 'Eine 5" große „Scheibe“.'),
        ("he", "The army.", 'צה"ל.'),
        ("he", "In all.", 'סה\u200f"כ.'),
        ("el", "Side by side.", "Δίπλα δίπλα."),
        ("es", "Well, are you in?", "Bueno, ¿está dentro?"),
        ("el", "Ready?", "Έτοιμοι;"),
        ("ar", "Ready?", "مستعد؟"),
        ("ja", "Delete it?", "削除しますか。"),
        ("th", "Ready?", "พร้อมไหม"),
        ("de", 'He asked: "Why?"', "„Warum?“, fragte er."),
        ("hi", "It was not found.", "फ़ाइल नहीं मिली।"),
        ("zh", "_Name:", "名称：(_N)"),
        ("fr-CA", "Ready?", "Prêt?"),
        ("fr", "![A](a.png) at https://a.org", "Voir ![A](a.png) sur https://a.org"),
    ],
)
def test_what_is_right_in_the_language_or_is_in_the_source_is_quiet(language, source, target):
    assert found_by(check_typography, f"en {language}", source, target) == []


@pytest.mark.parametrize(
    ("language", "source", "target"),
    [
        ("fr", "Ready?", "Prêt ?"),
        ("fr-FR", "Ready?", "Prêt?"),
        ("de", "Close the cover.", "Deckel schließen"),
        ("de", "Name: ", "Der Name:"),
        ("de", "Done\n", "Fertig"),
        ("de", "Go. Stay.", "Geh.  Bleib."),
        ("de", "Please confirm.", "Bestätigen Sie?"),
        ("de", "Why don't we go?", "Gehen wir doch!"),
        ("sw", "Go slowly.", "Nenda pole pole."),
    ],
)
def test_a_matter_of_taste_is_a_note(language, source, target):
    findings = found_by(check_typography, f"en {language}", source, target)
    assert [finding.severity for finding in findings] == ["note"]


PARTS = [*'  \0\n.,?()[]{}<>"%`。😀\ud800', "la", "%s", "<b>", "</b>", "{n, plural, one {", "a@b.c"]


@given(
    st.sampled_from(["en fr", "en es", "zh en", ""]),
    *[st.lists(st.sampled_from(PARTS), max_size=12).map("".join)] * 2,
)
def test_any_text_gives_findings_that_lie_inside_it(languages, source, target):
    for check in (check_typography, check_tags, check_copies):
        for finding in found_by(check, languages, source, target):
            assert finding.term
            for span, text in ((finding.source_span, source), (finding.target_span, target)):
                assert not span or 0 <= span[0] <= span[1] <= len(text)
