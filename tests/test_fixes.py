"""Fixes of findings: where the term goes, and that the checks pass it."""

import pytest

from termqa.banks.concepts import merge
from termqa.banks.readings import Reading
from termqa.checks.checker import Checker
from termqa.jobs.instead import with_instead
from termqa.suggesting.differences import marked
from termqa.suggesting.fixes import Fix, Fixer
from termqa.words.morphology import morphology
from termqa_importers.records import Languages, Segment


def flagged(language, source, target, *entries):
    """Check a segment. An entry is a source term, its translation, and any that are forbidden."""
    readings = [
        Reading("", (term,), (allowed,), tuple(banned)) for term, allowed, *banned in entries
    ]
    languages, segment = Languages("en", language), Segment("1", source, target)
    checker = Checker(merge(readings, morphology("en")), languages, False)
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
        ("de", "Ventil", "Hahn", "Öffnen Sie den Hahn.", "Öffnen Sie das Ventil."),
        ("en", "application", "program", "Open a program.", "Open an application."),
        ("fr", "courriel", "mail", "Lisez un e-mail.", None),
    ],
)  # fmt: skip
def test_a_fix_mends_the_sentence(language, term, banned, target, fixed):
    entry = ("thing", term, *[banned] * bool(banned))
    fixer, segment, findings = flagged(language, "The thing.", target, entry)
    assert fixer.fix(segment, findings[0]) == (fixed and Fix(fixed))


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
