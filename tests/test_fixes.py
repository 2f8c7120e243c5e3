"""Suggestions that need no model."""

import pytest

from termqa.banks.concepts import merge
from termqa.banks.readings import Reading
from termqa.checks.checker import Checker
from termqa.suggesting.differences import marked
from termqa.suggesting.fixes import Fixer
from termqa.words.morphology import morphology
from termqa_importers.records import Languages, Segment

JOB = ["Voici le courriel du jour.", "Voici la circonscription.", "Voici le comté."]


@pytest.mark.parametrize(
    ("language", "term", "banned", "target", "fixed"),
    [
        ("fr", "diésel", "", "Les diesels polluent.", "Les diésels polluent."),
        ("fr", "amendement", "", "Amendemment rejeté.", "Amendement rejeté."),
        ("fr", "période des questions", "", "Les périodes de questions.", "Les périodes des questions."),
        ("fr", "Garde côtière canadienne", "", "La Garde côtière part.", "La Garde côtière canadienne part."),
        ("fr", "courriel", "mail", "Lisez ce mail.", "Lisez ce courriel."),
        ("fr", "taxe de vente", "taxe commerciale", "Une taxe commerciale.", "Une taxe de vente."),
        ("en", "sign-in page", "login page", "Open the login pages.", "Open the sign-in pages."),
        ("de", "Ölpumpe", "Schmierpumpe", "Mit der Schmierpumpe.", "Mit der Ölpumpe."),
        ("fr", "circonscription", "comté", "Le comté est grand.", None),
        ("fr", "exercice", "bilan", "Le bilan est bon.", None),
        ("fr", "installation", "", "Le logiciel est installé.", None),
        ("de", "Ventil", "Hahn", "Öffnen Sie den Hahn.", None),
        ("en", "application", "program", "Open a program.", None),
        ("fr", "courriel", "mail", "Lisez un e-mail.", None),
        ("fr", "pompe", "", "Le moteur.", None),
    ],
)  # fmt: skip
def test_a_fix_is_offered_only_where_it_is_certain(language, term, banned, target, fixed):
    reading = Reading("", ("thing",), (term,), (banned,) * bool(banned))
    checker = Checker(merge([reading], morphology("en")), Languages("en", language), False)
    segment = Segment("1", "The thing.", target)
    assert checker.findings(segment, segment.target)
    assert next(Fixer(language, JOB).fixes(segment, "thing", checker), None) == fixed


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
