"""ICU and Fluent messages: their syntax is no text, and each branch is checked by itself."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termqa
from termqa.checks.terms.branches import readings_of
from termqa.words.markup import OBJECT, TAG, markup_in, mask

FILES = "{n, plural, one {# file} other {# files}}"
POLISH = "{n, plural, one {# plik} few {# pliki} many {# %s} other {# pliku}}"
FLUENT = "{ $n ->\n    [one] %s\n   *[other] %s\n}"


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("{count, plural, offset:1 =0 {none} one {day} other {{count} days}}", "none day days"),
        ("{a, select, x {{b, selectordinal, one {st} other {th}}} other {it}} z", "st th it z"),
        ("Due {due, date, short}: {sum, number, ::currency/EUR}", "Due :"),
        ("{0,choice,0#no file|1#a file|1<{0} files}", "no file a file files"),
        (FLUENT % ("a [new] tab", "{ $n } tabs"), "a [new] tab tabs"),
        ('{ NUMBER($n, type: "ordinal") -> [one] st *[other] th }', "st th"),
        ("{ PLATFORM() ->\n [macos] Settings\n *[other] Options\n}", "Settings Options"),
        ("{n, plural, one {a '}' b} other {c}}", "a '}' b c"),
        ("{n, plural, one {never closed", "never closed"),
        ("a -> b {and, so} on", "a -> b {and, so} on"),
    ],
)
def test_only_the_words_of_a_message_are_text(message, words):
    assert mask(message).replace(OBJECT, " ").replace(TAG, " ").split() == words.split()


@pytest.mark.parametrize(
    ("source", "target", "where"),
    [
        (FILES, POLISH % "dokumentów", ", in the branch “many”"),
        ("{n} files", POLISH % "dokumentów", ", in the branch “many”"),
        (FILES, "{n, plural, one {dokument} other {dokumenty}}", " in the translation"),
        (FILES, "Dokumenty: {n}", " in the translation"),
        (FLUENT % ("a file", "files"), FLUENT % ("dokument", "pliki"), ", in the branch “one”"),
        (
            FILES,
            f"{{g, select, male {{{POLISH % 'plików'}}} other {{{POLISH % 'akt'}}}}}",
            ", in the branch “other › many”",
        ),
        (FILES, "{n, plural, one {plik, plik} other {akta}}", ", in the branch “other”"),
    ],
)
def test_a_branch_that_lacks_the_term_is_one_error(findings, source, target, where):
    [finding] = findings("en-pl", "file = plik", source, target)
    assert (finding.kind, finding.severity) == ("missing", "error")
    assert finding.reason.endswith(where)
    assert source[slice(*finding.source_span)] in ("file", "files")


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (FILES, POLISH % "plików"),
        (FILES, "Pliki: {n}"),
        (FILES, "Pliki: {n, plural, one {jeden} other {#}}"),
        (FILES, "{n} plik{n, plural, one {} few {i} many {ów} other {u}}"),
        ("{n, plural, =0 {Empty} other {# files}}", "{n, plural, =0 {Pusto} other {# pliki}}"),
        ("{n, plural, =1 {One} other {# files}}", "{n, plural, one {Jeden} other {# pliki}}"),
        (
            "{a, select, x {files} other {it}} {b, select, x {it} other {a file}}",
            "{b, select, x {to} other {plik}} {a, select, x {pliki} other {to}}",
        ),
    ],
)
def test_a_right_message_has_no_findings(findings, source, target):
    assert findings("en-pl", "file = plik; other = inny; select = wybrać", source, target) == []


def test_a_term_may_run_into_a_branch(findings):
    bank, source = "fuel pump = pompe à eau", "Fuel {n, plural, one {pump} other {pumps}}"
    assert findings("en-fr", bank, source, "{n, plural, one {Pompe} other {Pompes}} à eau") == []
    [finding] = findings("en-fr", bank, source, "{n, plural, one {Pompe} other {Jets}} à eau")
    assert finding.is_alarm and finding.reason.endswith("in the branch “other”")


def test_a_forbidden_term_is_flagged_once_in_its_place(findings):
    bank = "file = plik; file = dokument = forbidden"
    for target in (POLISH % "dokument", "dokument " + POLISH % "plików"):
        [finding] = findings("en-pl", bank, FILES, target)
        assert (finding.kind, finding.found) == ("forbidden", "dokument")


def test_stats_count_a_message_s_branches(write):
    rows = [{"source": FILES, "target": POLISH % word} for word in ("plików", "akt")]
    job = write("job.jsonl", "\n".join(map(json.dumps, rows)))
    summary = termqa.stats(job, write("bank.csv", "en,pl\nfile,plik\n")).summary
    assert (summary.source_instances, summary.used) == (4, {"target": 3})


@pytest.mark.parametrize(
    "message",
    [
        "{n, plural, other {" * 2000 + "%s" + "}}" * 2000,
        "{n, select, " + "".join(f"k{n} {{x}} " for n in range(4000)) + "other {%s}}",
        "{n, plural, one {x} other {y}} " * 1500 + "%s",
    ],
    ids=["deep", "wide", "long"],
)
def test_a_huge_message_is_still_checked(findings, message):
    [finding] = findings("en-pl", "file = plik", message % "file", message % "dokument")
    assert finding.kind == "missing"


PIECES = ["{n, plural, one {", "} other {", "{ $n ->\n[a]", "\n*[b]", "{0,choice,0#", "|1<"]
MESSAGES = st.lists(st.sampled_from([*PIECES, *"{}}' x`", "<b>"]), max_size=14).map("".join)


@given(MESSAGES, MESSAGES)
def test_offsets_stay_true_whatever_the_syntax(source, target):
    assert len(mask(source)) == len(source)
    assert all(0 <= start < end <= len(source) for (start, end), _ in markup_in(source))
    for reading in readings_of(source, target):
        for text, shown in ((source, reading.source), (target, reading.target)):
            assert all(b in (a, TAG) for a, b in zip(text, shown, strict=True))
