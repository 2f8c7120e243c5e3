import pytest

import termqa
from termqa.checks.batch import Checked
from termqa.checks.consistency import check_consistency
from termqa_importers.records import Languages, Segment


def document(*rows, name="job.po", number=0, target="de"):
    """Each row is a source, a translation, and perhaps more fields of its segment."""
    segments = [Segment(str(n), row[0], row[1], **dict(*row[2:])) for n, row in enumerate(rows, 1)]
    return Checked(name, number, Languages("en", target), segments, list(range(len(rows))))


def found(*rows, target="de"):
    findings = check_consistency([document(*rows, target=target)])
    return [(finding.segment, finding.kind) for finding in findings]


def test_the_rarer_wording_is_flagged_with_the_usual_one():
    rows = [("Delete all", text) for text in ("Alles entfernen", "Alle löschen", "Alle löschen")]
    (finding,) = check_consistency([document(*rows)])
    assert (finding.segment, finding.expected) == ("1", ("Alle löschen",))
    assert finding.reason == "the same source is “Alle löschen” in segment 2 and 1 more"


@pytest.mark.parametrize(
    ("first", "second", "flagged"),
    [
        (("Öffnen", {}), ("Offen", {}), "2"),
        (("Öffnen", {}), ("Offen", {"locked": True}), "1"),
        (("Öffnen", {}), ("Offen", {"status": "approved"}), "1"),
        (("Open", {}), ("Offen", {}), "1"),
    ],
)
def test_of_two_wordings_the_better_vouched_for_stands(first, second, flagged):
    assert found(("Open", *first), ("Open", *second)) == [(flagged, "inconsistent")]


@pytest.mark.parametrize(
    "source",
    ["Close the <1>cover</1>.", "close the cover", "&Close the  cover...", "Close the cover: "],
)
def test_sources_are_one_whatever_their_tags_case_and_final_stop(source):
    rows = ("Close the cover.", "Deckel schließen."), (source, "Haube schließen.")
    assert found(*rows) == [("2", "inconsistent")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("Save all", "Alle speichern"), ("Save all", "<b>ALLE</b> speichern …")),
        (("Save all", "A&lle speichern"), ("Save all", "Alle _speichern:")),
        (("Save all", "全部保存(&S)"), ("Save all", "全部保存。")),
        (("It's open", "C'est «\u00a0ouvert\u00a0»"), ("It's open", 'C’est "ouvert"')),
        (("Open", "Öffnen", {"context": "button"}), ("Open", "Offen", {"context": "state"})),
        (("%d days", "%d dni", {"plural_form": 1}), ("%d days", "%d dnia", {"plural_form": 2})),
        (("%d day", "%d gün", {"plural_form": 0}), ("%d days", "%d gün", {"plural_form": 1})),
        (("Settings", "Einstellungen"), ("Settings", "Einst.", {"is_extra": True})),
        (("May", "Mai"), ("may", "darf")),
        (("It is done.", "Es ist fertig."), ("It is done?", "Ist es fertig?")),
        (("Created by", "Ersteller"), ("Created by {0}", "Erstellt von {0}")),
        (("Open the project", "Projekt öffnen"), ("&Open project...", "Projekt öffnen")),
        (("1.5", "1,5"), ("1.5", "1.5")),
    ],
)
def test_what_may_differ(one, other):
    assert found(one, other) == []


def test_two_sources_with_one_translation_are_a_note():
    (finding,) = check_consistency([document(("Turn on", "Ein"), ("Turn off", "Ein"))])
    assert (finding.segment, finding.kind, finding.severity) == ("2", "same-translation", "note")
    assert "“Turn on” in segment 1" in finding.reason


def test_a_long_wording_is_quoted_where_it_differs():
    start = "Wenn Sie das Fenster schließen, kehrt der Editor zu dem Segment zurück, das er "
    rows = [("Go back", f"{start}{end}") for end in ("vorher zeigte.", "zuvor anzeigte.")]
    (finding,) = check_consistency([document(*rows)])
    assert "vorher zeigte.”" in finding.reason


def test_other_languages_and_regions_are_not_compared():
    wordings = {"fr-FR": "E-mail", "fr-CA": "Courriel", "de": "Mail"}
    documents = [document(("Email", text), target=tag) for tag, text in wordings.items()]
    assert list(check_consistency(documents)) == []


def test_files_are_compared_with_each_other(write):
    one = write("one.csv", [["en", "de"], ["Delete all", "Alle löschen"]])
    two = write("two.csv", [["en", "de"], ["Open", "Öffnen"], ["Delete all", "Alles entfernen"]])
    (finding,) = termqa.check([one, two], checks="consistency").findings
    assert (finding.file, finding.target) == (str(two), "Alles entfernen")
    assert finding.reason.endswith("of one.csv")


@pytest.mark.parametrize(
    ("source", "severity"),
    [
        ("Use <1/> to open the list of formats.", "warning"),
        ("use <7/> to open the list of formats", "warning"),
        ("Use <1/> to open the <2>list</2> of formats.", "note"),
    ],
)
def test_prose_with_other_tags_may_be_worded_otherwise(source, severity):
    first = "Use <1/> to open the list of formats.", "Mit <1/> öffnen Sie die Formatliste."
    second = source, "Öffnen Sie mit <1/> die Liste der Formate."
    (finding,) = check_consistency([document(first, second)])
    assert (finding.kind, finding.severity) == ("inconsistent", severity)
