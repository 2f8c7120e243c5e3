"""What keeps tags, letters and long segments whole on their way through a model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("ctranslate2")

from termqa.suggesting.grammar import TargetGrammar
from termqa_importers.records import Languages
from termqa_models.engine import Source
from termqa_models.missing_letters import MissingLetters
from termqa_models.schemes import Constraint
from termqa_models.sentences import sentences
from termqa_models.stand_ins import StandIns


def grammar(tag):
    return TargetGrammar(Languages("en", tag))


FIND = grammar("fr").occurrences


def stand_ins(text, *constraints):
    return StandIns(Source(text, constraints), grammar("fr").codes(text))


@pytest.mark.parametrize(
    ("source", "shown", "translation", "restored"),
    [
        ("Click <1>Save</1>.", "Click [1] Save [2].", "Cliquez sur [1] OK [2].", "Cliquez sur <1>OK</1>."),
        ("<b>Hello %s</b>", "Hello [1]", "Bonjour [1]", "<b>Bonjour %s</b>"),
        ("The <1>option</1> is", "The [1] option [2] is", "L' [1] option [2] est", "L'<1>option</1> est"),
        ("{0} of {1}", "[1] of [2]", "[2] : [1]", "{1} : {0}"),
        ("A <1>b</1> c", "A [1] b [2] c", "A [2] b [1] c", None),
        ("A <1>b</1> c", "A [1] b [2] c", "A b [1] [2] c", None),
        ("Stop&nbsp;it", "Stop [1] it", "Arrêtez [1] tout", "Arrêtez&nbsp;tout"),
        ("A {0} c", "A [1] c", "A c", None),
    ],
)  # fmt: skip
def test_codes_come_back(source, shown, translation, restored):
    hidden = stand_ins(source)
    assert (hidden.source.text, hidden.restored(translation, FIND)) == (shown, restored)


def test_a_constraint_moves_with_its_words():
    source = stand_ins("<1>Use {name} and the pump</1>", Constraint(22, 26, "pompe")).source
    assert source.text[source.constraints[0].start : source.constraints[0].end] == "pump"


def test_lost_tags_are_put_in_proportion():
    hidden = stand_ins("One <1>two</1> three")
    assert hidden.restored(hidden.with_all_tags("Un deux trois"), FIND) == "Un <1>deux</1> trois"


@pytest.mark.parametrize(
    ("source", "restored"),
    [
        ("Open the <b>safety valve</b> now.", "Ouvrez la <b>soupape</b> ici."),
        ("Open the <b>safety</b> valve now.", "Ouvrez la <b>soupape</b> ici."),
        ("Open the safety <b>valve</b> now.", "Ouvrez la <b>soupape</b> ici."),
        ("Open the safety<br/>valve now.", "Ouvrez la soupape<br/> ici."),
    ],
)
def test_a_terms_tags_stay_with_it(source, restored):
    hidden = stand_ins(
        source, Constraint(source.index("safety"), source.index("valve") + 5, "soupape")
    )
    assert hidden.restored("Ouvrez la soupape ici.", FIND) == restored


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
    letters = MissingLetters(grammar(language), lambda text: not set(text) & set("ÄÖÀÇÊœŒïëñ"))
    assert letters.restored(damaged, hints) == restored


def test_sentences_end_where_they_do():
    text = "Mr. J. Smith paid 3. It was, e.g. Paul's.\tWas it? Stop. Yes."
    cut = [text[start:end] for start, end in sentences(text, [], lambda text: False)]
    assert cut == ["Mr. J. Smith paid 3. ", "It was, e.g. Paul's.\t", "Was it? ", "Stop. ", "Yes."]


@given(st.text("ab .,;\nA", min_size=1, max_size=400))
def test_the_pieces_of_a_segment_are_all_of_it(text):
    assert (
        "".join(text[start:end] for start, end in sentences(text, [], lambda t: len(t) > 110))
        == text
    )
