"""Fixes of findings: where the term goes, and that the checks pass it."""

import pickle

import pytest

from termqa.banks.concepts import merge
from termqa.banks.readings import Reading
from termqa.checks.checker import Checker
from termqa.checks.choice import CheckChoice
from termqa.jobs.instead import with_instead
from termqa.suggesting.differences import marked
from termqa.suggesting.fixes import Fix, Fixer, Order
from termqa.suggesting.repairs import Repair, Repairer
from termqa.words.morphology import morphology
from termqa_importers.records import Languages, Segment


def flagged(language, source, target, *entries):
    """Check a segment. An entry is a source term, its translation, and any that are forbidden."""
    readings = [
        Reading("", (term,), (allowed,), tuple(banned)) for term, allowed, *banned in entries
    ]
    languages, segment = Languages("en", language), Segment("1", source, target)
    checker = Checker(merge(readings, morphology("en")), languages, checks=CheckChoice())
    found = [f.in_segment(segment, "", languages, 0, 0) for f in checker.alarms(segment, target)]
    assert found
    return Fixer(checker), segment, with_instead(found)


@pytest.mark.parametrize(
    ("language", "term", "banned", "target", "fixed"),
    [
        ("fr", "diésel", "", "Les diesels polluent.", "Les diésels polluent."),
        ("fr", "amendement", "", "Amendemment rejeté.", "Amendement rejeté."),
        ("fr", "période des questions", "", "Les périodes de questions.", "Les périodes des questions."),
        ("fr", "Garde côtière canadienne", "", "Voici la Garde côtière.", "Voici la Garde côtière canadienne."),
        ("fr", "courriel", "mail", "Lisez ce mail.", "Lisez ce courriel."),
        ("fr", "taxe de vente", "taxe commerciale", "Une taxe commerciale.", "Une taxe de vente."),
        ("en", "sign-in page", "login page", "Open the login pages.", "Open the sign-in pages."),
        ("de", "Ölpumpe", "Schmierpumpe", "Mit der Schmierpumpe.", "Mit der Ölpumpe."),
        ("fr", "circonscription", "comté", "Le comté est grand.", "La circonscription est grande."),
        ("fr", "exercice", "bilan", "Le bilan est bon.", "L'exercice est bon."),
        ("fr", "commande", "", "Le poste commandé.", None),
        ("it", "posizione.", "elemento", "Un nuovo elemento vuoto", "Una nuova posizione vuota"),
        ("de", "Ventil", "Hahn", "Öffnen Sie den Hahn.", "Öffnen Sie das Ventil."),
        ("en", "application", "program", "Open a program.", "Open an application."),
        ("fr", "courriel", "mail", "Lisez un e-mail.", None),
    ],
)  # fmt: skip
def test_a_fix_mends_the_sentence(language, term, banned, target, fixed):
    entry = ("thing", term, *[banned] * bool(banned))
    fixer, segment, findings = flagged(language, "The thing.", target, entry)
    assert fixer.fix(segment, findings[0]) == (fixed and Fix(fixed))


def test_a_term_that_comes_twice_is_fixed_twice():
    source, target = "Connect the pump to the other pump.", "Reliez la machine à l'autre machine."
    fixer, segment, findings = flagged("fr", source, target, ("pump", "pompe"))
    assert fixer.fix(segment, findings[0]).text == "Reliez la pompe à l'autre pompe."


def test_a_segments_findings_are_fixed_together_and_found_again_after_an_edit():
    entries = ("file", "fichier", "document"), ("folder", "dossier", "chemise")
    source, target = "Put the file in the folder.", "Mettez le document dans la la chemise."
    fixer, _, findings = flagged("fr", source, target, *entries)
    edited = Segment("1", source, "Rangez donc le document dans la chemise.")
    assert fixer.fix_all(edited, findings) == Fix("Rangez donc le fichier dans le dossier.")
    assert fixer.fix_all(Segment("1", source, "Le fichier, le dossier."), findings) is None


def test_a_doubled_word_is_the_only_other_fault_that_is_fixed():
    fixer, segment, findings = flagged("fr", "In 2 days.", "Dans dans 3 jours.", ("day", "jour"))
    assert fixer.fix_all(segment, findings) == Fix("Dans 3 jours.")


def test_no_fix_raises_another_alarm():
    entry = "file", "fichier", "document 12"
    fixer, segment, findings = flagged("fr", "The file 12.", "Le document 12.", entry)
    assert fixer.fix_all(segment, findings) is None


@pytest.mark.parametrize(
    ("language", "term", "source", "target", "fixed"),
    [
        ("es", ("production order", "orden de producción"), "Create a production order.", "Cree una orden de fabricación.", Fix("Cree una orden de producción.")),
        ("de", ("supplier", "Lieferant"), "Open the list of the supplier.", "Öffnen Sie die Liste des Anbieters.", Fix("Öffnen Sie die Liste des Lieferanten.")),
        ("de", ("folder", "Ordner"), "Open the project folder.", "Öffnen Sie das Projektverzeichnis.", Fix("Öffnen Sie den Projektordner.")),
        ("de", ("site", "Standort"), "The site is closed.", "Die Baustelle ist geschlossen.", Fix("Der Standort ist geschlossen.")),
        ("fr", ("employment insurance", "assurance-emploi"), "We pay for employment insurance.", "Nous payons pour l'assurance-chômage.", Fix("Nous payons pour l'assurance-emploi.")),
        ("zh", ("file", "文档"), "Open the file.", "打开文件。", Fix("打开文档。")),
    ],
)  # fmt: skip
def test_the_place_is_found_by_alignment(language, term, source, target, fixed):
    fixer, segment, findings = flagged(language, source, target, term)
    assert fixer.fix(segment, findings[0]) == fixed


def test_a_rival_is_not_left_behind_the_terms_own_words():
    entry = "checkbox", "casella di controllo"
    fixer, segment, findings = flagged(
        "it", "Select the checkbox.", "Selezionare la casella di spunta.", entry
    )
    assert fixer.fix(segment, findings[0]).text == "Selezionare la casella di controllo."


def test_a_repair_says_why_there_is_none():
    checker = Checker(merge([Reading("", ("file",), ("fichier",), ("dossier",))], morphology("en")), Languages("en", "fr"), False)  # fmt: skip
    repair = Repairer(checker, []).repair
    twice = Segment("1", "The file replaces the old file.", "Le dossier remplace l'ancien dossier.")
    assert repair(twice, False) == Repair("Le fichier remplace l'ancien fichier.")
    assert repair(Segment("1", "The file.", "Le fichier."), True).reason == "no term needs repair"
    parted = Segment("1", "Open the <b>file</b>.", "Ouvrez le <b>d</b>ossier.")
    assert repair(parted, False) == Repair(None, "no place was found for “fichier”")


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("Je retire ma motion.", "Je retire mon avis.", "Je retire [-ma motion-]{+mon avis+}."),
        ("La Garde part.", "La Garde côtière part.", "La Garde {+côtière+} part."),
        ("打开文件。", "打开文档。", "打开文[-件-]{+档+}。"),
    ],
)
def test_differences(old, new, shown):
    assert marked(old, new) == shown


def test_an_entry_of_verbs_does_not_replace_a_noun():
    fixer, segment, findings = flagged(
        "fr",
        "It lacks the support.",
        "Ces implémentations sont lentes.",
        ("support", "prendre en charge", "implémentation"),
        ("support", "implémenter"),
    )
    assert fixer.fix_all(segment, findings) is None


def test_a_verb_before_a_preposition_is_a_guess():
    entry = "start", "lancer", "commencer"
    fixer, segment, findings = flagged("fr", "They start to read.", "Ils commencent à lire.", entry)
    assert "“à”" in fixer.fix_all(segment, findings).doubt


def test_many_fixes_at_once_are_those_of_one_by_one():
    entries = ("valve", "soupape", "robinet"), ("pump", "pompe", "moteur")
    texts = ["Le robinet est ouvert.", "Des robinets et un moteur.", "Le le moteur neuf."]
    cases = [flagged("fr", "The valve and the pump.", text, *entries) for text in texts]
    alone = [fixer.fix_all(segment, findings) for fixer, segment, findings in cases]
    worker = pickle.loads(pickle.dumps(cases[0][0]))
    assert all(alone) and worker.fix_each([Order(*case[1:]) for case in cases]) == alone
