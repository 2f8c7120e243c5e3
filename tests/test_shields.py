"""What keeps tags, numbers, letters and long segments whole on their way through a model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("ctranslate2")

from termqa.suggesting.grammar import TargetGrammar
from termqa_models.engine import Source
from termqa_models.letters import Letters
from termqa_models.schemes import Constraint
from termqa_models.sentences import sentences
from termqa_models.shields import Shield, has_numbers


def shield(text, *constraints):
    return Shield(Source(text, constraints), TargetGrammar("fr").codes(text))


@pytest.mark.parametrize(
    ("source", "shown", "translation", "restored"),
    [
        ("Click <1>Save</1>.", "Click [1] Save [2].", "Cliquez sur [1] OK [2].", "Cliquez sur <1>OK</1>."),
        ("<b>Hello %s</b>", "Hello [1]", "Bonjour [1]", "<b>Bonjour %s</b>"),
        ("The <1>option</1> is", "The [1] option [2] is", "L' [1] option [2] est", "L'<1>option</1> est"),
        ("{0} of {1}", "[1] of [2]", "[2] : [1]", "{1} : {0}"),
        ("A <1>b</1> c", "A [1] b [2] c", "A [2] b [1] c", None),
        ("A {0} c", "A [1] c", "A c", None),
    ],
)  # fmt: skip
def test_codes_come_back(source, shown, translation, restored):
    own = shield(source)
    assert (own.source.text, own.restored(translation)) == (shown, restored)


def test_a_constraint_moves_with_its_words():
    source = shield("<1>Use {name} and the pump</1>", Constraint(22, 26, "pompe")).source
    assert source.text[source.constraints[0].start : source.constraints[0].end] == "pump"


def test_lost_tags_are_put_in_proportion():
    own = shield("One <1>two</1> three")
    assert own.restored(own.with_all_tags("Un deux trois")).count("1>") == 2


@pytest.mark.parametrize(
    ("translation", "has"), [("1 250,5 à 10 h 30", True), ("1 250 à 10 h 30", False)]
)
def test_numbers_in_any_spelling(translation, has):
    assert has_numbers("1,250.5 at 10:30", translation) == has


@pytest.mark.parametrize(
    ("language", "damaged", "hints", "restored"),
    [
        ("de", "Der <unk>lverbrauch", [], "Der Ölverbrauch"),
        ("de", "Die <unk>nderungen", [], "Die Änderungen"),
        ("fr", "<unk> la mise en <unk>uvre na<unk>ve", [], "À la mise en œuvre naïve"),
        ("fr", "M. Mu<unk>oz", ["Mr. Muñoz"], "M. Muñoz"),
        ("fr", "M. Zq<unk>oz", [], None),
    ],
)
def test_letters_come_back(language, damaged, hints, restored):
    letters = Letters(TargetGrammar(language), lambda text: not set(text) & set("ÄÖÀÇÊœŒïëñ"))
    assert letters.restored(damaged, hints) == restored


def test_sentences_end_where_they_do():
    text = "Mr. Smith paid 3. It was the end. Was it? Yes."
    cut = [text[start:end] for start, end in sentences(text, [], lambda own: 0)]
    assert cut == ["Mr. Smith paid 3. It was the end. ", "Was it? ", "Yes."]


@given(st.text("ab .,;\nA", min_size=1, max_size=400))
def test_the_pieces_of_a_segment_are_all_of_it(text):
    assert "".join(text[start:end] for start, end in sentences(text, [], len)) == text
