"""Files as clients send them: jargon, notes among terms, odd headings, and mixed zips."""

from unicodedata import normalize

import docx
import pytest

import termqa
from bank_files import add_table, po, workbook
from conftest import csv_text, meanings
from job_files import zipped
from termqa.banks.loading import BankChoice
from termqa.jobs.discovery import candidates_in
from termqa_importers.records import Selection

EN_DE = {"source_lang": "en", "target_lang": "de"}
JOB = [["en", "de"], ["Open the valve slowly.", "Öffnen Sie den Hahn langsam."]]
BANK = [["en", "de"], ["valve", "Ventil"], ["pump", "Pumpe"]]
PAIRS = [("valve", "Ventil", ""), ("pump", "Pumpe", "")]
LIST = ["valve – Ventil", "pump – Pumpe"]
COMPOUNDS = {
    "de": "Kurbelwellendichtring Nockenwellensensor Ventilschaftdichtung Spurstangenkopf Domlager"
    " Radlagersatz Bremssattelhalter Zahnriemenspanner Koppelstange Achsmanschette Ladeluftschlauch"
    " Ölablassschraube Wischergestänge Querlenkerbuchse",
    "nl": "krukaskeerring nokkenassensor klepsteelafdichting spoorstangeind veerpootlager"
    " wiellagerset remklauwhouder riemspanner stabilisatorstang aandrijfashoes laadluchtslang"
    " olieaftapplug wissermechanisme draagarmrubber",
}
PARTS = "seal sensor gasket rod mount kit bracket tensioner link boot hose plug linkage bush"


@pytest.fixture
def word(tmp_path):
    def write(*lines):
        document = docx.Document()
        for line in lines:
            document.add_paragraph(line.lstrip("#"), "Heading 1" if line[0] == "#" else None)
        document.save(tmp_path / "note.docx")
        return tmp_path / "note.docx"

    return write


def check(job, bank=None, **options):
    return termqa.check(job, bank, checks="terms", keep_going=True, **options)


@pytest.mark.parametrize("tag", COMPOUNDS)
def test_compounds_that_no_dictionary_has_are_not_foreign(write, tag):
    rows = [["en", tag], *zip(PARTS.split(), COMPOUNDS[tag].split(), strict=True)]
    result = check(write("parts.csv", rows), write("acme.csv", rows))
    assert (result.summary.checked, result.unchecked, result.findings) == (14, [], [])


@pytest.mark.parametrize("tag", ["de-DE", "nl-NL", "sv", "da", "fi"])
def test_a_real_bank_of_compounds_is_read(shared_data, tag):
    bank = shared_data / "formats/termbank/tsv/business_central_24_locales.tsv"
    assert termqa.terms(bank, source_lang="en-US", target_lang=tag).summary.entries > 180


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Ventil,valve\nSchlauch,hose", "its en terms seem to be in de"),
        ("клапан,Ventil\nнасос,Pumpe", "do not seem to be in en"),
    ],
)
def test_two_entries_can_show_a_wrong_label(write, rows, message):
    with pytest.raises(termqa.InputError, match=message):
        termqa.terms(write("bank.csv", f"en,de\n{rows}"), **EN_DE)


def test_a_bank_too_small_to_judge_is_named_beside_one_that_works(write):
    banks = [write("good.csv", BANK), write("other.csv", "vanne,válvula\npompe,bomba")]
    doubt, warning = check(write("job.csv", JOB), banks).warnings
    assert "its terms may not be in" in doubt
    assert "other.csv: of this bank, no term occurs" in warning


def test_the_name_of_a_small_bank_hints_at_its_language(write):
    banks = [write("en-pl.csv", "valve,zawór"), write("en-de.csv", "valve,Ventil")]
    result = check(write("job.csv", JOB), banks)
    assert [finding.expected for finding in result.findings] == [("Ventil",)]
    assert "en-pl.csv: it has no terms" in result.warnings[0]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([JOB[1][::-1]], "its source seems to be in de"),
        ([JOB[0], [JOB[1][0], "Ouvrez lentement la vanne, puis fermez le robinet."]], "in de"),
    ],
)
def test_a_short_job_in_other_languages_is_no_pass(write, rows, message):
    [error] = check(write("job.csv", rows), write("bank.csv", BANK)).unchecked
    assert message in error.problem


def test_a_job_whose_accents_are_saved_apart_is_in_its_language(write):
    latvian = (
        "Lūdzu pārbaudiet dzinēja eļļas līmeni, pēc tam aizvāciet vāciņu. Jāpārliecinās, kāpēc "
        "brīdinājums jāparāda vadītājam. Rūpīgi nomazgājiet mašīnas priekšējo stiklu ūdenī."
    )
    rows = [["en", "lv"], ["Check the oil and wash the car.", normalize("NFD", latvian)]]
    result = check(write("job.csv", rows), write("bank.csv", "en,lv\noil,eļļa"))
    assert (result.summary.checked, result.unchecked, result.findings) == (1, [], [])


@pytest.mark.parametrize(
    "prose",
    [
        ["Background: Acme makes pumps", "Goal: sound natural", "Images: not included"],
        ["Kurze Sätze – klare Aussagen.", "Weniger Worte – bessere Texte."],
        ["Projektleitung: Anna Meier", "Durchwahl: 030 123456"],
        ["We wrote this in a hurry.", "warn: a possible error (see below);", "Read it all first."],
        ["We wrote this in a hurry.", "Choose Format - Character - Font tab."],
    ],
)
def test_a_line_in_one_language_is_no_pair(word, prose):
    result = termqa.terms(word("#Read this first", *prose, "#Terms", *LIST), **EN_DE)
    assert [(e.source[0], e.target[0], "") for e in result.entries] == PAIRS
    assert len(result.skipped) == len(prose) + 2 and not result.warnings


def test_among_pairs_a_loan_is_kept_and_prose_is_named(word):
    lines = [*LIST, "Home screen – Dashboard", "lid – keep in English", "nut – Mutter"]
    result = termqa.terms(word(*lines, "big ideas – few short words"), **EN_DE)
    assert [e.source[0] for e in result.entries] == ["valve", "pump", "Home screen", "lid", "nut"]
    assert "paragraph 6: not checked, as its two sides" in result.warnings[0]


def test_definitions_in_the_source_language_are_notes(word):
    bank = word("Asset: anything of value", "Equity: the owners' share", "Revenue: money earned")
    entries = termqa.terms(bank, **EN_DE).entries
    assert [(entry.target, entry.check) for entry in entries] == [((), "note")] * 3


def test_prose_does_not_hide_the_order_of_the_columns(word):
    lines = ["βαλβίδα\tvalve", "αντλία\tpump", "Σημείωση:\tΟι όροι είναι υποχρεωτικοί."]
    read = meanings(word(*lines), source_lang="en", target_lang="el")
    assert read == [("valve", "βαλβίδα", ""), ("pump", "αντλία", "")]


def test_a_line_that_goes_the_other_way_is_turned_as_a_guess(word):
    entries = termqa.terms(word(*LIST, "Schraube – screw", "lid – Deckel"), **EN_DE).entries
    assert [(e.source, e.target) for e in entries if e.is_guess] == [(("screw",), ("Schraube",))]


def test_a_headword_may_have_a_short_definition_in_its_own_script(word):
    bank = word("밸브 (valve): 흐름을 조절하는 장치.", "호스 (hose): 유연한 관.")
    read = meanings(bank, source_lang="en", target_lang="ko")
    assert read == [("valve", "밸브", ""), ("hose", "호스", "")]


def test_a_style_note_serves_the_job_that_goes_back(word, write):
    rules = ['Do not use "digital"; write "numérique".', 'Translate "user" as "utilisateur".']
    pairs = ["company – société", "click – cliquer sur (not “cliquer” alone)"]
    job = [["fr", "en"], ["La société numérique.", "The digital firm."], ["Utilisateur", "Guest"]]
    result = check(write("job.csv", job), word("French style note", *rules, "#Terms", *pairs))
    assert {f.term.lower() for f in result.findings if f.is_alarm} == {"société", "utilisateur"}


@pytest.mark.parametrize("rule", ['Avoid "A" in favour of "B".', 'We no longer use "A"; use "B".'])
def test_more_ways_to_word_a_ban(word, rule):
    bank = word(rule.replace('"A"', '"Handy"').replace('"B"', '"Mobiltelefon"'))
    assert meanings(bank, **EN_DE) == [("", "Mobiltelefon", "Handy")]


@pytest.mark.parametrize("status", ["prohibida", "non approvata", "Obsoleta", "отклонена"])
def test_a_status_of_either_gender(write, status):
    bank = write("bank.csv", f"en,de,status\nvalve,Ventil,aprobada\nvalve,Hahn,{status}")
    assert meanings(bank) == [("valve", "Ventil", ""), ("valve", "", "Hahn")]


@pytest.mark.parametrize("header", ["", "conceptId,locale,text\n", "Notion,Langue,Terme\n"])
def test_one_term_to_a_row_under_any_headings(write, header):
    rows = "1,de,Ventil\n1,en,valve\n2,en,pump\n2,de,Pumpe\n"
    assert meanings(write("odd.csv", f"{header}{rows}2,fr,pompe\n2,??,x"), **EN_DE) == PAIRS
    bank = write("bank.csv", header + rows)
    assert meanings(bank, **EN_DE) == PAIRS


def test_headings_with_dots(write):
    assert meanings(write("bank.csv", [["term.en", "term.de"], *BANK[1:]])) == PAIRS


def test_markdown_fences_are_no_rows_and_survive_an_edit(write):
    assert meanings(write("bank.csv", f"```csv\n{csv_text(BANK)}```\n")) == PAIRS
    job = write("job.csv", "```\nen,de\nValve,Hahn\n```\n")
    [passage] = termqa.segments(job)
    termqa.save(job, {passage: "Ventil"})
    assert job.read_text() == "```\nen,de\nValve,Ventil\n```\n"


@pytest.mark.parametrize(
    "title",
    [
        ["Acme pump user manual", "English to German"],
        ["Acme Ltd", "Review copy"],
        ["Pumps, chapter 3", "Acme"],
        ["Pumps and valves", "Please check all rows."],
    ],
)
def test_a_title_in_two_cells_is_no_segment(write, title):
    job = write("job.csv", [title, ["Source", "Target"], JOB[1]])
    assert [passage.segment.id for passage in termqa.segments(job)] == ["3"]


def test_a_word_table_in_one_language_has_no_pairs(word):
    document = docx.Document(path := word(*LIST))
    add_table(document, [["PSI", "pounds per square inch"], ["RPM", "revolutions per minute"]])
    document.save(path)
    assert meanings(path, **EN_DE) == PAIRS


def test_text_beside_the_columns_is_no_pass(tmp_path, write):
    workbook(tmp_path / "job.xlsx", {"A": [*JOB, [None, None, *JOB[1]]]})
    [error] = check(tmp_path / "job.xlsx", write("bank.csv", BANK)).unchecked
    assert error.place == "sheet A, row 3"


def test_a_bank_and_a_job_that_have_changed_places(write, word, tmp_path):
    statuses = write("acme.csv", "en,de,status\nvalve,Ventil,preferred\nvalve,Hahn,forbidden")
    for bank in (statuses, word(*LIST, "lid – Deckel")):
        with pytest.raises(termqa.InputError, match="this is a term bank"):
            termqa.check(bank)
    po(tmp_path / "job.po", [("Open the valve.", "Ouvrez la vanne.", "")])
    with pytest.raises(termqa.InputError, match="If it is the job, name it first"):
        termqa.terms(tmp_path / "job.po")


def test_a_banks_name_has_only_codes_of_languages_beside_it(write, tmp_path):
    for name in ("bank_ui.csv", "terms_en-US.csv"):
        write(name, [["en", "de"], ["Transfer", "Überweisung"]])
    assert [path.name for path in termqa.check(tmp_path).paths] == ["bank_ui.csv"]


def test_the_workbook_of_extracted_terms_is_no_part_of_the_job(write, tmp_path):
    job = write("job.csv", [*JOB, ["Close the valve.", "Schließen Sie den Hahn."], JOB[1]])
    termqa.extract(job, out=tmp_path / "new.xlsx")
    result = termqa.check(tmp_path)
    assert result.paths == [job] and "new.xlsx: a term bank" in result.warnings[0]


def test_a_folder_of_banks_names_a_pdf(write):
    write("banks/scan.pdf", "%PDF")
    result = check(write("job.csv", JOB), write("banks/acme.csv", BANK).parent)
    assert len(result.findings) == len(result.warnings) == 1 and "scan.pdf" in result.warnings[0]


def test_a_zips_glossary_is_its_bank_and_the_old_one_is_not(tmp_path):
    old = [BANK[0], ["valve", "Hahn"]]
    files = {"job.csv": JOB, "glossary.csv": BANK, "glossary old.csv": old}
    result = check(zipped(tmp_path / "a.zip", {n: csv_text(rows) for n, rows in files.items()}))
    assert [finding.expected for finding in result.findings] == [("Ventil",)]
    assert any("old.csv: an old term bank" in warning for warning in result.warnings)


def test_a_job_beside_a_zipped_project_is_checked(tmp_path):
    files = {"P/a.sdlproj": "<Project/>", "P/ref.csv": csv_text(JOB), "job.csv": csv_text(JOB)}
    [name] = termqa.check(zipped(tmp_path / "a.zip", files)).files
    assert name.endswith("job.csv")


def test_a_file_with_a_password_stops_neither_the_check_nor_the_save_of_another(tmp_path):
    path = zipped(tmp_path / "a.zip", {"secret.csv": "x" * 99, "job.csv": csv_text(JOB)})
    content = bytearray(path.read_bytes())
    for flags in (6, content.index(b"PK\1\2") + 8):
        content[flags] |= 1
    path.write_bytes(content)
    result = termqa.check(path, keep_going=True)
    assert result.summary.checked == 1 and "password" in result.unchecked[0].problem
    [passage] = termqa.segments(path, unread=[])
    assert termqa.save(path, {passage: "Auf."}).saved == 1
    assert path.read_bytes().startswith(content[: content.index(b"PK\3\4", 1)])


def test_the_name_of_a_file_in_a_package_is_explained(tmp_path):
    path = zipped(tmp_path / "a.zip", {"de/job.csv": csv_text(JOB)})
    with pytest.raises(termqa.InputError, match=r"add --sheet “de/job\.csv”"):
        termqa.check(path / "de" / "job.csv")


def test_data_beside_a_job_is_listed_but_not_offered(write, tmp_path):
    write("labels.jsonl", '{"source": "Open the valve.", "target": "Auf.", "label": "real"}')

    def roles():
        found = candidates_in(tmp_path, Selection(), BankChoice(), lambda step: None)
        return {candidate.paths[0].name: candidate.role for candidate in found}

    assert roles() == {"labels.jsonl": "job"}
    write("job.csv", JOB)
    write("quote.csv", "Item,Words,Rate,Total\nManual,1000,0.1,100\n")
    assert roles() == {"job.csv": "job", "labels.jsonl": "other", "quote.csv": "other"}


def test_one_long_segment_that_goes_the_other_way_does_not_condemn_a_job(write):
    rows = [JOB[0], ["Close the lid", "Deckel schließen"], ["Clean the hose", "Schlauch reinigen"]]
    rows += [["Thank you", "Vielen Dank"]]
    rows += [
        [
            "Mit dieser Anwendung können Sie Ihre Ergebnisse ganz einfach weitergeben, drucken,"
            " löschen oder später wieder öffnen, ohne dafür bezahlen zu müssen.",
            "This application lets you easily share your results with anyone, print them, delete"
            " them or reopen them later without having to pay anything.",
        ]
    ]
    assert not check(write("job.csv", rows), write("bank.csv", BANK)).unchecked


def test_rows_for_a_language_and_for_one_of_its_regions_serve_together(write):
    bank = write("deepl.csv", "valve,Ventil,EN,DE-CH\npump,Pumpe,EN,DE\nlid,capot,EN,FR\n")
    for tag in ("de", "de-CH"):
        assert meanings(bank, source_lang="en", target_lang=tag) == PAIRS


@pytest.mark.parametrize(
    ("heading", "cell", "is_banned"),
    [
        ("Vietato", "sì", True),
        ("Запрещён", "да", True),
        ("状态", "未批准", True),
        ("Gegenbegriff", "verboten", False),
        ("Contraire", "interdit", False),
    ],
)
def test_fields_in_more_languages(write, heading, cell, is_banned):
    bank = write("bank.csv", [["en", "de", heading], ["valve", "Hahn", cell]])
    assert meanings(bank) == [("valve", "", "Hahn") if is_banned else ("valve", "Hahn", "")]


@pytest.mark.parametrize(
    ("rule", "meant"),
    [
        ('Stop using "fax"; write "télécopie".', ("", "télécopie", "fax")),
        ('Do not say "cloud" but "nuage".', ("", "nuage", "cloud")),
        ("On ne dit pas « impacter », on dit « affecter ».", ("", "affecter", "impacter")),
        ("Do not use “web site”; write “site web”.", ("", "site web", "web site")),
        ('"Acme Two" is a trademark – leave it in English.', ("Acme Two", "Acme Two", "")),
        ("Il ne faut pas traduire « Acme Two ».", ("Acme Two", "Acme Two", "")),
    ],
)
def test_more_rules_in_sentences(word, rule, meant):
    assert meanings(word(rule), source_lang="en", target_lang="fr") == [meant]
