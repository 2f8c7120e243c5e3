"""The report as a web page."""

import os
import shutil
import subprocess

import pytest
from lxml import html

import termqa

BANK = [["en", "fr"], ["pump", "pompe"], ["valve", "soupape"]]
ROWS = [["Open the valve.", "Ouvrez la vanne fermée."], ["Tighten to 25 Nm.", "Serrez à 52 Nm."]]


@pytest.fixture
def page(write, tmp_path):
    def page(rows, bank=BANK, name="job.csv", **options):
        job = write(f"job/{name}", [bank[0], *rows])
        termqa.report(job, write("bank.csv", bank), job.with_name("report.html"), **options)
        return job.with_name("report.html")

    return page


def test_users_text_stays_text_and_nothing_is_fetched(page):
    target = '</td><script>alert(1)</script><img src="x.png" onerror=alert(1)> &amp; \x1b'
    root = html.parse(page([["The pump <b>", target]], name="a&amp;'b.csv")).getroot()
    assert len(root.findall(".//script")) == 1 and root.find(".//img") is None
    text = root.text_content()
    assert target.replace("\x1b", "␛") in text and "a&amp;'b.csv" in text
    assert {link[0] for *_, link, _ in root.iterlinks() if link != "data:,"} == {"#"}


def test_arabic_runs_from_right_to_left_though_it_starts_with_a_latin_name(page):
    path = page([["WHO has a pump.", "WHO لديها محرك."]], [["en", "ar"], ["pump", "مضخة 2"]])
    texts = html.parse(path).xpath("//section[@id='findings']//div[@lang]")
    assert [(t.get("lang"), t.get("dir")) for t in texts[:2]] == [("en", "ltr"), ("ar", "rtl")]
    assert "مضخة 2" in html.parse(path).xpath("//section[@id='findings']//bdi/text()")


def test_only_a_report_is_replaced_and_it_is_no_part_of_the_job(page, write):
    path = page(ROWS)
    assert page(ROWS) == path and not termqa.check(path.parent).warnings
    path.write_text("<html>My site</html>")
    with pytest.raises(termqa.InputError, match="is not a report"):
        page(ROWS)
    assert path.read_text() == "<html>My site</html>"


def test_a_page_cannot_be_applied(page):
    with pytest.raises(termqa.InputError, match="web page"):
        termqa.apply(page(ROWS))


_FILTERING = """<iframe src="report.html#findings"></iframe><script>onload = () => {
  const section = frames[0].document.getElementById("findings"), seen = [];
  const rows = [...section.querySelectorAll("tbody tr")];
  const look = () => seen.push(rows.filter((row) => row.offsetHeight).length);
  const set = (field, value) => {
    field.value = value;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    look();
  };
  look();
  section.querySelector("button").click();
  look();
  set(section.querySelector("input"), "FERMEE valve");
  set(section.querySelector("input"), "");
  set(section.querySelector("select"), "0");
  document.title = seen.join(" ");
}</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_the_rows_are_filtered_in_a_browser(page, write, tmp_path):
    page([*ROWS, *[["Start the pump.", "Lancez le moteur."]] * 250])
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync allow-file-access-from-files dump-dom"
    flags += " no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    options = [*(f"--{flag}" for flag in flags.split()), f"--user-data-dir={tmp_path / 'profile'}"]
    command = ["chromium", *options, write("job/try.html", _FILTERING).as_uri()]
    shown = subprocess.run(command, capture_output=True, timeout=120, check=True).stdout
    assert html.fromstring(shown).findtext(".//title") == "200 252 1 200 1"


def test_a_long_segment_with_many_findings_is_not_repeated_whole(page):
    words = [f"{a}{b}{c}ax" for a in "bdfgkl" for b in "aeiou" for c in "mnprstv"]
    bank = [["en", "fr"], *([word, f"pompe {word}o"] for word in words)]
    path = page(
        [[" and the ".join(words) * 3, "Il y a un moteur dans la salle. " * 300]],
        bank,
        bank_langs="en,fr",
    )
    assert path.stat().st_size < 1_500_000 and "has none" in path.read_text("utf-8")
