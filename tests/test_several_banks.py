"""Several banks and languages in one run, and input that must never look like a pass."""

import json
import zipfile

import pytest

import termqa
from conftest import run

FRENCH = [
    ["Close the valve before cleaning the machine.", "Fermez la vanne avant de nettoyer la machine."],
    ["Always wear gloves when you handle hot parts.", "Portez toujours des gants pour les pièces chaudes."],
    ["Keep children away from the working area.", "Tenez les enfants éloignés de la zone de travail."],
    ["Replace the filter every month.", "Remplacez le filtre chaque mois."],
]  # fmt: skip


@pytest.fixture
def two_languages(write):
    write("banks/fr.csv", "en,fr\nvalve,vanne\n")
    write("banks/de.csv", "en,de\nvalve,Ventil\n")
    write("jobs/fr.csv", "en,fr\nA valve,Un robinet\n")
    return write("jobs/de.csv", "en,de\nA valve,Ein Hahn\n").parent.parent


def test_each_bank_of_a_folder_serves_its_language(two_languages):
    result = termqa.check(two_languages / "jobs", two_languages / "banks")
    assert sorted(f.expected for f in result.findings) == [("Ventil",), ("vanne",)]
    assert not result.warnings


def test_a_job_with_no_bank_is_named_and_gets_the_other_checks(two_languages, write):
    write("jobs/es.csv", "en,es\nA valve,Un grifo\nA pump,\n")
    done = run("check", "jobs", "--terms", "banks", "--format", "json", cwd=two_languages)
    assert done.returncode == 2 and "es.csv: its terms were not checked" in done.stderr
    kinds = sorted(finding["kind"] for finding in json.loads(done.stdout)["findings"])
    assert kinds == ["empty", "missing", "missing"]


def test_a_bank_that_serves_nothing_is_named(two_languages, write):
    write("banks/readme.txt", "These are the glossaries of the client.\n")
    write("banks/cooking.csv", "en,fr\nladle,louche\n")
    write("banks/same.csv", "en,fr\nValve,vanne\n")
    warnings = termqa.check(two_languages / "jobs/fr.csv", two_languages / "banks").warnings
    named = [n for n in ("readme", "cooking", "de.csv", "same", "fr.csv") if n in str(warnings)]
    assert named == ["readme", "cooking", "de.csv"]


def test_terms_for_another_region_get_one_notice_and_lose_a_conflict(write):
    jobs = [write(f"{n}.csv", "en,fr-CA\nAn email to the pump,Un mail\n") for n in "ab"]
    france = write("france.csv", "en,fr-FR\nemail,mail\npump,pompe\n")
    result = termqa.check(jobs, [france, write("canada.csv", "en,fr-CA\nemail,courriel\n")])
    assert {f.expected for f in result.findings} == {("courriel",), ("pompe",)}
    [notice] = result.warnings
    assert "fr-CA" in notice and "france.csv (fr-FR)" in notice


def test_unnamed_columns_the_wrong_way_round_are_no_pass(write):
    job = write("job.csv", [["source", "target"], *(row[::-1] for row in FRENCH)])
    bank = write("bank.csv", "en,fr\nvalve,vanne\n")
    with pytest.raises(termqa.InputError, match="--source-lang fr --target-lang en"):
        termqa.check(job, bank)
    assert termqa.check(job, bank, source_lang="fr", target_lang="en").findings == []


@pytest.mark.parametrize("claimed", ["de", "ru", "zh", "th"])
def test_a_translation_in_another_language_is_no_pass(write, claimed):
    done = run("check", write("job.csv", [["en", claimed], *FRENCH]))
    assert done.returncode == 2 and f"does not seem to be in {claimed}" in done.stderr


@pytest.mark.parametrize("checks", ["", "terms"])
def test_a_translation_with_no_source_is_an_alarm(write, checks):
    job = write("job.csv", "en,fr\nA valve,Une vanne\n,Une autre\n")
    [finding] = termqa.check(job, write("bank.csv", "en,fr\nvalve,vanne\n"), checks=checks).findings
    assert (finding.kind, finding.segment, finding.is_alarm) == ("no-source", "3", True)


@pytest.fixture
def package(tmp_path):
    languages = '<langSet xml:lang="{}"><tig><term>{}</term></tig></langSet>'
    entry = languages.format("en", "valve") + languages.format("fr", "vanne")
    with zipfile.ZipFile(tmp_path / "job.zip", "w") as archive:
        archive.writestr("fr.csv", "en,fr\nA valve,Un robinet\n")
        archive.writestr("de.csv", "en,de\nA valve,Ein Hahn\n")
        archive.writestr(
            "terms.tbx",
            f"<martif><text><body><termEntry>{entry}</termEntry></body></text></martif>",
        )
    return tmp_path / "job.zip"


def test_a_package_is_checked_against_its_own_termbase(package):
    result = termqa.check(package)
    assert [finding.expected for finding in result.findings] == [("vanne",)]
    assert "de.csv: its terms were not checked" in result.warnings[0]


def test_beside_another_bank_a_packages_termbase_is_offered(package, write):
    result = termqa.check(package, write("bank.csv", "en,fr,de\nvalve,robinet,Hahn\n"))
    assert not result.findings and "has a termbase. To use it, add “--terms" in result.warnings[0]


@pytest.mark.parametrize("job", ["jobs", "jobs/fr.csv"])
def test_a_job_in_the_banks_folder_is_never_its_own_bank(two_languages, write, job):
    for name in ("jobs/fr.csv", "last year.csv"):
        write(name, "en,fr\nOpen the valve.,Ouvrez le robinet.\n")
    found = termqa.check(two_languages / job, two_languages).findings
    assert ("vanne",) in [finding.expected for finding in found if finding.is_alarm]
