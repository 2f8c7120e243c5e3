"""A bank is read the right way round or refused, and what is unknown in it is named."""

import pytest

import termqa
from conftest import meanings

EN_FR = {"source_lang": "en", "target_lang": "fr"}
ENGLISH = ["wrench", "lid", "hose", "screw", "washer"]
FRENCH = ["clé", "couvercle", "tuyau", "vis", "rondelle"]
GERMAN = ["Schlüssel", "Deckel", "Schlauch", "Schraube", "Scheibe"]
RUSSIAN = ["ключ", "крышка", "шланг", "винт", "шайба"]
CHINESE = ["扳手", "盖子", "软管", "螺钉", "垫圈"]


@pytest.mark.parametrize("header", [[], [["Source", "Target"]]], ids=["none", "sides"])
@pytest.mark.parametrize(("tag", "terms"), [("fr", FRENCH), ("ru", RUSSIAN), ("zh", CHINESE)])
def test_unnamed_columns_are_read_in_the_order_of_their_words(write, header, tag, terms):
    for columns, warnings in (((terms, ENGLISH), 1), ((ENGLISH, terms), 0)):
        bank = write("bank.csv", [*header, *zip(*columns, strict=True)])
        result = termqa.terms(bank, source_lang="en", target_lang=tag)
        assert [entry.source[0] for entry in result.entries] == ENGLISH
        assert len(result.warnings) == warnings


def test_a_loan_among_the_translations_turns_nothing(write):
    assert meanings(write("bank.csv", "Xyzzy,workflow"), **EN_FR) == [("Xyzzy", "workflow", "")]


@pytest.mark.parametrize(
    ("header", "columns", "message"),
    [
        (["en", "fr"], (FRENCH, ENGLISH), "its en terms seem to be in fr"),
        (["en", "fr"], (ENGLISH, GERMAN), "do not seem to be in fr"),
        (["en", "fr"], (ENGLISH, RUSSIAN), "do not seem to be in fr"),
        (["source", "target"], (GERMAN, FRENCH), "do not seem to be in en"),
    ],
)
@pytest.mark.parametrize("option", [{}, {"bank_langs": "en,fr"}], ids=str)
def test_columns_in_other_languages_are_refused(write, header, columns, message, option):
    bank = write("bank.csv", [header, *zip(*columns, strict=True)])
    with pytest.raises(termqa.InputError, match=message):
        termqa.terms(bank, **EN_FR, **option)


def test_words_of_no_language_pass_once_the_user_confirms_them(write):
    rows = [(f"{a}{b}mab", f"{a}{b}zumabe") for a in ("tra", "ri", "be", "ni") for b in "stvx"]
    bank = write("bank.csv", rows)
    with pytest.raises(termqa.InputError, match="give them with --bank-langs"):
        termqa.terms(bank, **EN_FR)
    assert len(meanings(bank, **EN_FR, bank_langs="en,fr")) == 16


def test_each_unknown_status_is_named(write):
    bank = write("bank.csv", "en,fr,status\nvalve,vanne,maybe\ntap,robinet,B\nlid,capot,maybe")
    maybe, other = termqa.check(write("job.csv", "en,fr\nValve,Vanne\n"), bank).warnings
    assert "(and 1 more): the status “maybe”" in maybe and "the status “B”" in other
