"""The grammar tokens of Corral and Saralegi 2024."""

import pytest

from termqa.words.grammar import grammar_of
from termqa.words.morphology import morphology
from test_models import preview


def test_the_papers_example(write):
    term = ["mekanismo eragile elektromekaniko", "mecanismo accionador electromecánico"]
    assert preview(write, "eu-es", term, "Mekanismo eragile elektromekanikoarekin, atea") == (
        "<C>￨E mecanismo￨B accionador￨I electromecánico￨I <+a>￨E <+ekin>￨E ,￨0 atea￨0"
    )


@pytest.mark.parametrize(
    ("lemma", "word", "tags"),
    [
        ("transformagarri", "transformagarriarengatik", "+a +gatik"),
        ("txakur", "txakurrentzat", "+pl +entzat"),
        ("txakur", "txakur", ""),
        ("txakur", "txakurra", "+a"),
        ("txakur", "txakurrak", "+pl"),
        ("txakur", "txakurrek", "+pl +ak"),
        ("txakur", "txakurrari", "+a +i"),
        ("txakur", "txakurraren", "+a +en"),
        ("txakur", "txakurrarekin", "+a +ekin"),
        ("txakur", "txakurrarengana", "+a +gana"),
        ("txakur", "txakurrarenganaino", "+a +ganaino"),
        ("txakur", "txakurrarenganantz", "+a +ganantz"),
        ("txakur", "txakurrarengandik", "+a +gandik"),
        ("txakur", "txakurrengan", "+pl +gan"),
        ("txakur", "txakurrik", "+ik"),
        ("txakur", "txakurtzat", "+tzat"),
        ("mendi", "mendira", "+ra"),
        ("mendi", "mendiraino", "+aino"),
        ("mendi", "mendirantz", "+antz"),
        ("mendi", "menditik", "+tik"),
        ("mendi", "mendietan", "+pl +an"),
        ("mendi", "mendiko", "+ko"),
        ("mendi", "mendiz", "+z"),
        ("mendi", "mendikoarentzat", "+ko +a +entzat"),
        ("handi", "handiagoa", "+ago +a"),
        ("handi", "handiegi", "+egi"),
    ],
)
def test_each_token(lemma, word, tags):
    assert " ".join(grammar_of([word], [lemma], morphology("eu"))) == tags
