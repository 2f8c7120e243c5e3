"""The check of tags, placeholders and addresses."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from segment_checks import found_by
from termqa.checks.tags.check import check_tags
from termqa_importers.jobs.tag_rules import tag_fault

FILES = "{n, plural, one {# file in {dir}} other {# files in {dir}}}"
BOLD = "{n, plural, one {<b>#</b> file} other {<b>#</b> files}}"
GUEST = "{g, select, male {He is in} other {They are in}}"
MAILS = "{ $n ->\n [one] One mail for { $user }\n *[other] { $n } mails for { $user }\n}"


def found(source, target, languages="en de", **fields):
    return found_by(check_tags, languages, source, target, **fields)


@pytest.mark.parametrize(
    ("source", "target", "kind", "term", "reason"),
    [
        ("A <1>b</1>.", "Ein b.", "lost-tag", "<1>", "lacks the tags <1> and </1>"),
        ("A <b>b</b>.", "Ein <b>b.", "lost-tag", "</b>", "lacks the tag </b>"),
        ("A <link>b</link>.", "Ein b</link>.", "lost-tag", "<link>", "lacks the tag <link>"),
        ("A {1>b<1} c", "Ein {1>b c", "lost-tag", "<1}", "lacks"),
        ("A [1}b{1] c", "Ein {1]b[1} c", "crossed-tags", "{1]", "before its opening tag"),
        ("A<br>b", "Ein b", "lost-tag", "<br>", "lacks"),
        ("A b", "Ein <2/>b", "added-tag", "<2/>", "adds the tag <2/>"),
        ("<c0>a</c0>", "<c0>b</ c0>", "lost-tag", "</c0>", "typed as “</ c0>”"),
        ("<b>a</b>", "＜b＞b</b>", "lost-tag", "<b>", "typed as “＜b＞”"),
        ("<b><i>a</i></b>", "<b><i>b</b></i>", "crossed-tags", "</b>", "before <i> is closed"),
        ("<1>Save</1> it", "<1></1>Speichern", "lost-tag", "<1></1>", "nothing stands between"),
        ('<a href="x">a</a>', "<a href=„x“>b</a>", "lost-tag", '<a href="x">', "straight"),
        ('<a href="a.html">a</a>', '<a href="b.html">b</a>', "address", '<a href="a.html">', "b."),
        ('<p class="note">a</p>', '<p class="Notiz">b</p>', "lost-tag", '<p class="note">', "Not"),
        ("Hello %s", "Hallo", "placeholder", "%s", "lacks the placeholder %s"),
        ("%zu bytes", "Bytes", "placeholder", "%zu", "lacks"),
        ("'%.*s' is bad", "'%s' ist schlecht", "placeholder", "%.*s", "has become %s"),
        ("%<PRIuMAX> bytes", "Bytes", "placeholder", "%<PRIuMAX>", "lacks"),
        ("Hello", "Hallo %s", "placeholder", "%s", "the source does not have"),
        ("%s and %s", "%s und", "placeholder", "%s", "less often"),
        ("%s has %d", "%d hat %s", "placeholder", "%s", "keep their order"),
        ("%s has %d", "%2$d hat %s", "placeholder", "%s", "needs a number too"),
        ("%1$s has %2$d", "%2$s hat %2$d", "placeholder", "%1$s", "has become %2$s"),
        ("%1$.1f km", "%1$.f km", "placeholder", "%1$.1f", "has become %1$.f"),
        ("Hi %(name)s", "Hi %(Name)s", "placeholder", "%(name)s", "has become"),
        ("Hi %(name)s", "Hallo %(name)", "placeholder", "%(name)s", "lacks"),
        ("Page %1 of %2", "Seite % 1 von %2", "placeholder", "%1", "typed as “% 1”"),
        ("Open {0}", "Öffne { 0}", "placeholder", "{0}", "has become { 0}"),
        ("Hello %s", "Hallo ％s", "placeholder", "%s", "broken"),
        ("%d%% done", "%d % fertig", "placeholder", "%", "typed twice"),
        ("Hi {name}", "Hallo {name", "placeholder", "{name}", "lacks"),
        ("Hi {name}", "Hallo {nämé}", "placeholder", "{name}", "has become"),
        ("Hi {{name}}", "Hallo {name}", "placeholder", "{{name}}", "has become {name}"),
        ("Hi $user", "Hallo $Nutzer", "placeholder", "$user", "has become"),
        ("$1 moved $2", "$1 verschob", "placeholder", "$2", "lacks"),
        ("About &brandName;", "Über", "placeholder", "&brandName;", "lacks"),
        ("See https://a.com/x.", "Siehe https://a.com/y", "address", "https://a.com/x", "com/y"),
        ("See https://a.com/x.", "Siehe https://a.com/xy.", "address", "https://a.com/x", "xy"),
        ("See www.acme.com.", "Siehe dort.", "address", "www.acme.com", "lacks"),
        ("See https://a.com/x", "Siehe https : //a.com/x", "address", "https://a.com/x", "broken"),
        ("Mail help@acme.com.", "An hilfe@acme.com.", "address", "help@acme.com", "hilfe@"),
        ("See [it](a.md).", "Siehe [es] (a.md).", "lost-tag", "a.md", "broken"),
        ("See [it](help.md).", "Siehe [es](hilfe.md).", "address", "help.md", "has become"),
        ("A **bold** word", "Ein **fettes Wort", "lost-tag", "**", "bold"),
        ("Use ``x`` now", "Nimm ``x` jetzt", "lost-tag", "`", "backtick"),
        ("Use :mod:`os`.", "Nimm :mod:`sys`.", "lost-tag", ":mod:`os`", "has become :mod:`sys`"),
        (FILES, FILES.replace("# files", "Dateien"), "placeholder", "#", "in the branch “other”"),
        (FILES, FILES.replace("file in {dir}", "Datei"), "placeholder", "{dir}", "branch “one”"),
        (FILES, FILES.replace("other", "andere"), "placeholder", "n", "lacks the branch “other”"),
        (FILES, FILES.replace("plural", "Plural"), "placeholder", "n", "must stay as they are"),
        (FILES, FILES.replace("{n,", "{z,"), "placeholder", "z", "no argument “z”"),
        (FILES, FILES[:-1], "placeholder", "{", "do not pair up"),
        ("Hi :name!", "Hallo :nutzer!", "placeholder", ":name", "has become :nutzer"),
        (BOLD, BOLD.replace("<b>#</b> files", "# Dateien"), "lost-tag", "<b>", "branch “other”"),
        (GUEST, GUEST.replace("male", "Mann"), "placeholder", "g", "keys are not translated"),
        (MAILS, MAILS.replace("*", ""), "placeholder", "$n", "default branch"),
    ],
)
def test_a_fault_is_one_alarm_that_names_it(source, target, kind, term, reason):
    (finding,) = found(source, target)
    assert (finding.kind, finding.term, finding.is_alarm) == (kind, term, True)
    assert reason in finding.reason


@pytest.mark.parametrize(
    ("languages", "source", "target"),
    [
        ("en ja", "<b>a</b> in <i>b</i>", "<i>b</i>の<b>a</b>"),
        ("en de", "a<br>b", "c<BR />d"),
        ("en de", '<img src="a.png" alt="Map">', "<img alt='Karte' src='a.png'/>"),
        ("en tr", "git tag <name1> [<file>]", "git tag <ad1> [<dosya adı>]"),
        ("en de", "<e0><path></e0>", "<e0><Pfad></e0>"),
        ("en de", "%s has %d", "%2$d hat %1$s"),
        ("en de", "%1$s has %2$d", "%s hat %i"),
        ("en de", "%.*s in %s", "%3$s: %2$.*1$s"),
        ("en de", '<a href="%s">%d</a>', '%2$d <a href="%1$s">dort</a>'),
        ("en de", "{} of {}", "{1}: {0}"),
        ("en de", "%-10s {{ a }}", "{{a}} %-14s"),
        ("en de", "{d, date, short}", "am {d, date, long}"),
        ("en hu", "%B %e, %Y", "%Y. %m. %d."),
        ("en hu", "A 20% discount", "20%-os kedvezmény"),
        ("en de", "100% sure", "100%ig sicher, 5%ige Lösung"),
        ("en tr", "Up 5% to %1", "%5 artışla %1"),
        ("en hu", "%s is up to 20%", "%s legfeljebb 20%-ig"),
        ("en de", "%s is 100%sure", "%s ist 100 %ig sicher"),
        ("en tr", "{0}% done", "%{0} bitti"),
        ("en fr", "Pay ${price}", "Payez {price} $"),
        ("en ja", "Hi :name", "こんにちは:nameさん"),
        ("en tr", "Five per cent", "%5"),
        ("tr en", "%5 indirim", "Five per cent off"),
        ("en fr", "It is $1 or US$30, or $2.", "Il coûte 1 $ ou 30 $US, ou 2 $."),
        ("en de", "Tom &amp; Jo&nbsp;Ltd", "Tom und Jo Ltd"),
        ("en zh", "See https://a.com/x, or me@a.com.", "请见https://a.com/x或发至me@a.com。"),
        ("en hu", "On www.acme.com/", "A www.acme.com-on"),
        ("en fr", "(See https://a.com/x)", "Voir « https://a.com/x »."),
        ("en fr", "Use :ref:`the guide <g>`.", "Voir :ref:`le guide <g>` et :func:`f`."),
        ("en de", "Try `help' or `quit'", "Versuche „help“ oder `quit'"),
        ("en ja", FILES, "{dir} に {n} 件"),
        (
            "en de",
            FILES,
            "{n, plural, =0 {Nichts in {dir}} one {Eine in {dir}} other {{n}: {dir}}}",
        ),
        ("en pl", FILES, "{n, plural, one {# {dir}} few {# {dir}} many {# {dir}} other {# {dir}}}"),
        ("en de", "{n} files", "{n, plural, one {Eine Datei} other {# Dateien}}"),
        ("en de", "{n, plural, other {<b>#</b>}}", "{n, plural, one {<b>#</b>} other {<b>#</b>}}"),
        ("en ru", MAILS, MAILS.replace("One", "{ $n }")),
    ],
)
def test_what_the_format_allows_is_quiet(languages, source, target):
    assert found(source, target, languages) == []


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("See www.acme.org", "Siehe https://de.acme.org"),
        ("See https://www.acme.org/help", "Siehe https://zh-cn.acme.org/bangzhu"),
        ("See http://acme.org/help", "Siehe https://acme.org/help"),
        ("See https://a.com/en/x", "Siehe https://a.com/de/x"),
        ("See https://en.wikipedia.org/wiki/Dog", "Siehe https://de.wikipedia.org/wiki/Hund"),
        ("As in you@example.com", "Wie in sie@beispiel.de"),
        ("The 1st", "Le 1<sup>er</sup>"),
        ("{name} left", "{name} ging, tschüss {name}"),
        ("Press <Enter>", "Drücken Sie die Eingabetaste"),
    ],
)
def test_what_is_probably_meant_is_a_note(source, target):
    assert [finding.severity for finding in found(source, target)] == ["note"]


def test_only_a_form_for_few_numbers_may_leave_out_the_count():
    one = {"plural_form": 0, "count_is_optional": True}
    assert found("%d file", "Eine Datei", **one) == []
    assert found("One file", "%d Datei", **one) == []
    assert [f.term for f in found("%d file in %s", "%d Datei", **one)] == ["%s"]
    assert [f.term for f in found("%d files", "Dateien", plural_form=1)] == ["%d"]
    # The program would put the count where the name stands.
    assert found("%d file in %s", "Eine Datei in %s", **one)[0].is_alarm
    assert found("%d file in %s", "Eine Datei in %2$s", **one) == []


def test_the_russian_branch_for_one_needs_its_count():
    target = FILES.replace("# file ", "Один файл ")
    assert [f.term for f in found(FILES, target, "en ru")] == ["#"]


def test_a_finding_points_at_both_sides():
    source, target = "Hello, {name}!", "Hallo, lieber {Name}!"
    (finding,) = found(source, target)
    assert source[slice(*finding.source_span)] == "{name}"
    assert target[slice(*finding.target_span)] == "{Name}"


PIECES = "%s %d %1 {0} {name} {{x}} %(n)s <1/> <br> <b>a</b> <2>a</2> {3>a<3} <path> word"


@given(*[st.lists(st.sampled_from(PIECES.split()), max_size=5).map(" ".join)] * 2)
def test_whatever_saving_refuses_is_an_alarm(source, target):
    if tag_fault(source, source, target):
        assert any(finding.is_alarm for finding in found(f"a {source}", f"b {target}"))


def test_a_branch_that_spells_its_count_out_needs_no_tags_around_it():
    assert found(BOLD, BOLD.replace("plural,", "plural, =0 {Keine Dateien}")) == []


def test_a_bare_domain_may_go_but_not_change():
    assert found("Visit acme.com today.", "Besuchen Sie uns heute.") == []
    [finding] = found("Visit acme.com today.", "Besuchen Sie acne.com heute.")
    assert finding.is_alarm and "has become acne.com" in finding.reason
