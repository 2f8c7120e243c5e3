"""The parts of the morphology that later steps rely on."""

import tomllib

import pytest

from conftest import ROOT
from termqa.cache import cached
from termqa.words.basque import Analysis, analyses
from termqa.words.endings import guess_lemmas, learn_endings
from termqa.words.language import language
from termqa.words.numbers import numbers_in


@pytest.mark.parametrize(
    ("word", "lemma", "tags"),
    [
        ("elektromekanikoarekin", "elektromekaniko", "+a +ekin"),
        ("transformagarriarengatik", "transformagarri", "+a +gatik"),
        ("txakurrentzat", "txakur", "+pl +entzat"),
        ("gizonak", "gizon", "+a +ak"),
        ("gizonei", "gizon", "+pl +i"),
        ("geletan", "gela", "+pl +an"),
        ("gelaren", "gela", "+a +en"),
        ("lanean", "lan", "+an"),
        ("mendiraino", "mendi", "+aino"),
        ("lagunarengandik", "lagun", "+a +gandik"),
        ("dirurik", "diru", "+ik"),
        ("irungo", "irun", "+ko"),
        ("etxerako", "etxe", "+ra +ko"),
        ("etxekoarentzat", "etxe", "+ko +a +entzat"),
        ("handiagoak", "handi", "+ago +pl"),
        ("garestiegia", "garesti", "+egi +a"),
    ],
)
def test_basque_suffixes(word, lemma, tags):
    assert Analysis(lemma, tuple(tags.split())) in analyses(word)


@pytest.mark.parametrize(
    ("word", "lemma"), [("lantegi", "lan"), ("gizonri", "gizon"), ("etxeka", "etxe")]
)
def test_basque_derivations_and_impossible_joints_are_not_forms(word, lemma):
    assert lemma not in {analysis.lemma for analysis in analyses(word)}


def test_endings_are_learned_with_their_context():
    lemmas = ["cheval", "rival", "festival", "naval"]
    endings = learn_endings({lemma: [lemma[:-1] + "ux"] for lemma in lemmas})
    assert list(guess_lemmas("zorvaux", endings)) == ["zorval"]
    assert guess_lemmas("zorbeux", endings) == {}


@pytest.mark.parametrize(
    "code", tomllib.loads((ROOT / "termqa/words/languages.toml").read_text("utf-8"))
)
def test_language_facts_are_written_as_words_are_folded(code):
    facts = language(code)
    words = {*facts.function_words, *facts.articles, *facts.contractions, *facts.affixes}
    assert {word for word in words if facts.fold(word) != word} == set()


def test_a_damaged_cache_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMQA_CACHE", str(tmp_path))
    assert cached("name", lambda: b"first") == cached("name", lambda: b"second") == b"first"
    (tmp_path / "name").write_bytes((tmp_path / "name").read_bytes()[:-1])
    assert cached("name", lambda: b"third") == cached("name", lambda: b"fourth") == b"third"


def test_a_cache_that_cannot_be_written_is_done_without(write, monkeypatch):
    monkeypatch.setenv("TERMQA_CACHE", str(write("a file", "") / "cache"))
    assert cached("name", lambda: b"made") == b"made"


@pytest.mark.parametrize(
    ("source", "translation", "has"),
    [
        ("1,250.5 at 10:30", "1 250,5 à 10 h 30", True),
        ("From 9:00, pages 2-3", "Dès 9 h, pages 2 à 3", True),
        ("25 or 1,000", "２５ ou 1\u202f000", True),
        ("1,250.5", "1 250", False),
        ("15 bar", "1,5 bar", False),
        ("-5 °C", "5 °C", False),
        ("2 pumps, 2 files", "2 pompes", False),
    ],
)
def test_numbers_in_any_spelling(source, translation, has):
    assert (numbers_in(source) <= numbers_in(translation)) == has
