"""What only saves time changes no result."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from termqa.alignment.aligner import Aligner, Question
from termqa.banks.parsing import interpretation
from termqa.matching.pieces import Pieces
from termqa.words import markup
from termqa.words.morphology import morphology
from termqa_importers.banks.records import Bank, Entry, Term
from termqa_importers.records import Languages

WORDS = "to the a Le les l'eau d'un plan de vote regrouper do not use vary ou or m qqch A e-mail"
PHRASES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14).map(" ".join)
MARKUP = (
    "<b> </b> %s {0} www. http:// a.b me@x.org ]( ) ` :ref: -- C:\\ / _ (s) &amp; \\n é 文 word"
)
MARKED_UP = st.lists(st.sampled_from([*MARKUP.split(), " ", " "]), max_size=10).map("".join)


@settings(max_examples=400)
@given(PHRASES, PHRASES, st.booleans())
def test_bare_terms_are_read_as_any_others(source, target, turned):
    entry = Entry("row 1", (Term(source),), (Term(target),), turned=turned)
    pair = morphology("en"), morphology("fr")
    [reading] = interpretation.interpret(Bank([entry], Languages("en", "fr")), pair)
    assert reading == interpretation._read(entry, pair, False)


@settings(max_examples=1000)
@given(MARKED_UP)
def test_no_markup_starts_where_the_search_does_not_look(text):
    everywhere = re.compile(markup._MARKUP.pattern.removeprefix(markup._MAY_START), re.VERBOSE)
    assert everywhere.pattern != markup._MARKUP.pattern
    assert markup._MARKUP.findall(text) == everywhere.findall(text)


def test_pieces_keep_their_numbers_as_the_table_grows():
    cutter = Pieces(int)
    for size in (1, 10, 1000, 10, 100_000, 1000):
        numbers, _ = cutter.cut(" ".join(map(str, range(size))))
        assert numbers.tolist() == list(range(size))


def test_a_question_has_the_same_answers_alone_as_among_others():
    long = "Close the door. " * 70
    questions = [
        Question("Open the valve", "Ouvrez le robinet d'arrêt", (9, 14), "valve", ("vanne",)),
        Question("Valve", "", (0, 5), "valve", ("vanne",)),
        Question("Red valve", "Robinet rouge", (4, 9), "valve", ()),
        Question(f"{long}A pump.", "Fermez la porte. " * 70 + "Une pompe.", (1122, 1126), "", ()),
        Question("…", "Rien", (0, 1), "valve", ("vanne",)),
    ]
    aligner = Aligner(Languages("en", "fr"))

    def wordings(asked):
        found = zip(asked, aligner.candidates(asked), strict=True)
        return [[q.target[slice(*c.head)] for c in candidates] for q, candidates in found]

    together = wordings(questions)
    assert together == [wordings([question])[0] for question in questions]
    assert [found[:1] for found in together] == [["robinet"], [], ["Robinet"], ["pompe"], []]
