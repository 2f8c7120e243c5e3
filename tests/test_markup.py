"""The grammar of tags and placeholders."""

import pytest

from termqa_importers import markup


@pytest.mark.parametrize(
    "source", ["{b>fuel<b} pump", "{i>fuel<i} {bu>pump<bu}", "{1>fuel<1} pump", "[1}fuel{1] pump"]
)
def test_a_tool_s_tags_do_not_hide_a_term(findings, source):
    bank = "fuel pump = pompe à carburant"
    assert [f.term for f in findings("en-fr", bank, source, "la pompe")] == ["fuel pump"]
    assert findings("en-fr", bank, source, "la {b>pompe<b} à carburant") == []


@pytest.mark.parametrize(
    ("start", "end"),
    [("<1>", "</1>"), ("{1>", "<1}"), ("{b>", "<b}"), ("[1}", "{1]"), ('<a href="x">', "</a>")],
)
def test_pairs(start, end):
    assert markup.opens(start) and not markup.closes(start)
    assert markup.closes(f"x{end}", 1) and not markup.opens(end)
    assert markup.replace_tags(f"a {start}b{end} < c") == "a b < c"


@pytest.mark.parametrize("tag", ["<1/>", "<br>", '<img src="x"/>'])
def test_an_empty_tag_neither_opens_nor_closes(tag):
    assert not markup.opens(tag) and not markup.closes(tag)


def test_names_leave_attributes_out():
    assert markup.tag_names('<a href="x">b</a> {1} c < d') == {"a", "/a", "{1}"}


@pytest.mark.parametrize(("text", "expected"), [("Open {0} now", True), ("Open {0}it", False)])
def test_a_tag_among_words_is_a_placeholder(text, expected):
    assert markup.stands_as_a_word(text, 5) == expected
