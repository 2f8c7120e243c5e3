"""Style notes and dictionaries in Word: rules in sentences, settings, prose and headwords."""

import re

import docx
import pytest

import termqa
from conftest import csv_text, meanings, run

EN_FR = {"source_lang": "en", "target_lang": "fr"}
PAIRS = ["shift – quart", "ward – service", "nurse – infirmier"]
MEANT = [("shift", "quart", ""), ("ward", "service", ""), ("nurse", "infirmier", "")]


def fill(paragraph, text):
    for part in re.split(r"(\*\*.*?\*\*|~~.*?~~|__.*?__)", text):
        mark = part[:2] if part[:2] in ("**", "~~", "__") else ""
        font = paragraph.add_run(part[2:-2] if mark else part).font
        font.bold, font.italic, font.strike = (mark == m or None for m in ("**", "__", "~~"))


@pytest.fixture
def word(tmp_path):
    """Writes a document. A list of rows is a table, and the text is marked up as in Markdown."""

    def write(*blocks):
        document = docx.Document()
        for block in blocks:
            if isinstance(block, list):
                table = document.add_table(len(block), len(block[0]))
                for row, texts in zip(table.rows, block, strict=True):
                    for cell, text in zip(row.cells, texts, strict=True):
                        fill(cell.paragraphs[0], text)
            elif block.startswith("#"):
                document.add_heading(block.lstrip("# "), block.count("#"))
            else:
                fill(document.add_paragraph(), block)
        document.save(tmp_path / "note.docx")
        return tmp_path / "note.docx"

    return write


@pytest.mark.parametrize(
    "sentence",
    [
        'Do not use "digital" in French; write "numérique".',
        "• Don’t use “digital.” Write “numérique” instead.",
        "Do **not** use __digital__; write __numérique__.",
        "Use numérique instead of digital.",
        "Please always write 'numérique' (never 'digital').",
        'Note: Replace "digital" with "numérique", because it is an anglicism.',
        "Ne pas utiliser «\xa0digital\xa0»\xa0; écrire «\xa0numérique\xa0».",
        "Écrivez « numérique » au lieu d’« digital ».",
        "Verwenden Sie „numérique“ statt „digital“.",
        "Bitte nicht »digital«, sondern »numérique« verwenden.",
        "No use «digital»; escriba «numérique».",
        'Usare "numérique" invece di "digital".',
        'Não use "digital", mas sim "numérique".',
        'Gebruik "numérique" in plaats van "digital".',
        "Используйте «numérique», а не «digital».",
    ],
)
def test_a_ban_with_its_replacement(word, sentence):
    assert meanings(word(sentence), **EN_FR) == [("", "numérique", "digital")]
    assert termqa.terms(word(sentence), **EN_FR).entries[0].is_guess


@pytest.mark.parametrize(
    "lines",
    [
        ["Never translate the product names Lumen Desk and acmeOS."],
        ["Lumen Desk and acmeOS stay in English."],
        ['Do not translate "Lumen Desk" or "acmeOS," because they are trademarks.'],
        ["Product names (Lumen Desk, acmeOS) should not be translated."],
        [
            "Lumen Desk is a brand name. Do not translate it.",
            "acmeOS is a product name and is never translated.",
        ],
        ["Do not translate: Lumen Desk, acmeOS"],
        ["Brands: Lumen Desk and acmeOS must not be translated."],
        ["The following names must not be translated:", "• Lumen Desk", "• acmeOS"],
        ["# Names that stay in English", "Lumen Desk", "acmeOS"],
        ["Ne jamais traduire les noms de produits Lumen Desk et acmeOS."],
        ["Die Produktnamen Lumen Desk und acmeOS werden nicht übersetzt."],
        ["Lumen Desk y acmeOS no se traducen."],
        ["Lumen Desk e acmeOS restano in inglese."],
        ["Nunca traduza Lumen Desk nem acmeOS."],
        ["Vertaal Lumen Desk en acmeOS nooit."],
        ["Никогда не переводите названия Lumen Desk и acmeOS."],
    ],
)
def test_names_that_are_kept(word, lines):
    kept = [(name, name, "") for name in ("Lumen Desk", "acmeOS")]
    assert meanings(word(*lines, *PAIRS), **EN_FR) == MEANT + kept


@pytest.mark.parametrize(
    "sentence",
    [
        'Please translate "user" as "utilisateur", never "usager".',
        "“user” must always be translated as “utilisateur” (not “usager”).",
        'For "user", use "utilisateur" rather than "usager".',
        "Traduire « user » par « utilisateur », et non par « usager ».",
        "„user“ immer mit „utilisateur“ übersetzen, nicht mit „usager“.",
    ],
)
def test_a_translation_that_a_sentence_prescribes(word, sentence):
    assert meanings(word(sentence), **EN_FR) == [("user", "utilisateur", "usager")]


@pytest.mark.parametrize(
    "sentence",
    [
        'Always address the user as "vous".',
        'Do not use "nous" in headings.',
        'Use "courriel", not "mail", unless the client asks.',
        "Use the active voice instead of the passive.",
        "Use short sentences rather than long ones.",
        "Avoid repetition.",
        "Menus stay in English.",
        "Never translate UI labels.",
        'Do not use "mail". Except in quotations.',
        "Do not translate literally.",
        "Never translate product names.",
        "Évitez la voix passive : elle alourdit le texte.",
        "Vermeiden Sie lange Sätze.",
        "请勿使用“您好”。",
    ],
)
def test_a_rule_that_is_not_understood_is_listed(word, sentence):
    result = termqa.terms(word(sentence, "# Terms", *PAIRS), **EN_FR)
    assert len(result.entries) == len(PAIRS)
    assert "paragraph 1: looks like a rule, but was not understood" in result.warnings[0]


def test_the_commands_name_what_was_not_understood(word, tmp_path):
    bank = word('Do not use "nous" in headings.', *PAIRS)
    (tmp_path / "job.csv").write_text("en,fr\nA shift,Un quart\n")
    assert 'Not understood\n  paragraph 1  Do not use "nous"' in run("terms", bank).stdout
    assert "was not understood" in termqa.check(tmp_path / "job.csv", bank).warnings[0]


def test_a_broken_rule_is_a_warning_and_a_followed_one_is_quiet(word, tmp_path):
    bank = word(
        "# French style note",
        'Use "e-mail", not "courriel" or "mail".',
        'Never use "deadline".',
        'Write "iPhone", not "Iphone".',
        'Translate "user" as "utilisateur".',
        "Lumen Go stays in English.",
    )
    rows = [
        (
            "Send the user an e-mail from your iPhone",
            "Envoyez un e-mail à l'utilisateur par iPhone",
        ),
        ("Send a message", "Envoyez un mail"),
        ("The due date", "La deadline"),
        ("Your iPhone", "Votre Iphone"),
        ("The user", "La personne"),
        ("Open Lumen Go", "Ouvrez Lumière"),
    ]
    (tmp_path / "job.csv").write_text(csv_text([("en", "fr"), *rows]), "utf-8", newline="")
    findings = termqa.check(tmp_path / "job.csv", bank, checks="terms").findings
    assert sorted((f.position, f.severity) for f in findings if f.is_alarm) == [
        (position, "warning") for position in range(1, 6)
    ]


def test_a_style_note_serves_the_language_of_its_title(word):
    bank = word("# French style guide", 'Do not use "digital".')
    assert termqa.terms(bank).languages.target == "fr"
    with pytest.raises(termqa.InputError, match="to fr"):
        termqa.terms(bank, source_lang="en", target_lang="de")


@pytest.mark.parametrize(
    "lines",
    [
        ["Dates: DD/MM/YYYY", "Tone: formal", "Punctuation: non-breaking space before colon"],
        ["Audience: technicians", "Form of address: Sie", "Reading level: easy"],
        ["Ton : soutenu", "Public cible : clients"],
        ["Tone\tFormal", "Units\tMetric"],
        [[("Tone", "Formal"), ("Currency", "euros"), ("Dates", "DD.MM.YYYY")]],
        ["语气：正式", "注意：以下译法为强制要求。", "如有疑问，请联系：项目经理。"],
        ["Our readers are engineers – keep it simple.", "Welcome aboard – glad to have you here."],
        ["Click File → Save to keep your work.", "Example: Save the file → Enregistrez le fichier"],
        ["• keep it short – screens are small", "Best regards – The Localisation Team"],
        [
            "**Accuracy.** Check each figure.",
            "**Brevity.** Cut the rest.",
            "**Clarity** Say one thing.",
        ],
        [
            "Open a file.",
            "Choose Format - Watermark.",
            "Then print it.",
            "Chart Wizard - Elements",
            "Close it.",
        ],
        ["The folders differ.", "bind: server configuration (name service);", "Ask if unsure."],
        ["The offer of two hundred million euros – a large sum – was refused."],
        ["Der Artikelwert bleibt unverändert."],
        ["Correct: Enregistrer", "Wrong: Sauvegarder"],
    ],
)
def test_settings_and_prose_are_no_pairs(word, lines):
    assert meanings(word("# Brief", *lines, "# Terms", *PAIRS), **EN_FR) == MEANT


def test_a_term_may_have_the_name_of_a_setting(word):
    pairs = [
        ("Account", "compte"),
        ("Currency", "devise"),
        ("Invoice", "facture"),
        ("Time", "Heure"),
    ]
    expected = [(*pair, "") for pair in pairs]
    assert meanings(word(*map(": ".join, pairs)), **EN_FR) == expected
    assert meanings(word([("English", "French"), *pairs[1::2]])) == expected[1::2]


def test_headwords_with_their_notes_below(word):
    note = "位于油底壳底部的螺塞。更换机油时，先将其拧下：旧机油会由此流出。"
    bank = word(
        "# Glossary（草稿）",
        "**drain plug（放油塞）**",
        note,
        "**ABS**",
        "Anti-lock braking system（防抱死制动系统）的缩写。",
        "~~oil pan（油底壳）~~",
        "**fuel pump（燃油泵）**",
        "把燃油从油箱送往发动机的部件。",
        "有两种：机械式，电动式。",
    )
    assert meanings(bank) == [("drain plug", "放油塞", ""), ("fuel pump", "燃油泵", "")]
    assert termqa.terms(bank).entries[0].note == note


@pytest.mark.parametrize(
    "entry",
    [
        ["**{} ({})**", "What it is: a word that nurses use every day."],
        ["## {} ({})", "Two kinds exist – the old and the new."],
        ["**{}** ({}): A word that nurses use every day."],
        ["**{}**", "{1}", "A word that nurses use every day."],
        ["EN: {}", "FR: {1}", "Definition: A word that nurses use."],
        [[("English", "{}"), ("French", "{1}"), ("Definition", "A word.")], "—"],
    ],
)
def test_entries_that_take_several_lines(word, entry):
    def filled(block, pair):
        if isinstance(block, str):
            return block.format(*pair)
        return [[cell.format(*pair) for cell in row] for row in block]

    blocks = [filled(block, pair) for pair in MEANT for block in entry]
    assert meanings(word("# Glossary (draft)", *blocks), **EN_FR) == MEANT


def test_a_change_of_script_parts_the_sides(word):
    bank = word("术语表", "1、drain plug 放油塞", "2、fuel pump 燃油泵", "3、safety valve安全阀")
    assert [source for source, _, _ in meanings(bank)] == [
        "drain plug",
        "fuel pump",
        "safety valve",
    ]


def test_a_chinese_definition_is_no_translation(word):
    bank = word("pump：泵。用于输送液体的机器。", "valve：压力过高时自动打开的阀门。", "hose：软管")
    assert meanings(bank) == [("pump", "泵", ""), ("hose", "软管", "")]


def test_struck_terms_are_retired(word):
    table = [
        ("No.", "English", "French", "Note"),
        ("1", "~~cockpit~~", "habitacle", "old"),
        ("2", "seat", "~~fauteuil~~ / siège", ""),
        ("3", "wing", "~~aileron~~", ""),
    ]
    lines = ["~~hose~~\ttuyau\tfor water", "pump\t~~pompe~~\tfor oil", "valve – ~~robinet;~~ vanne"]
    bank = word(table, *lines)
    assert meanings(bank) == [("seat", "siège", ""), ("valve", "vanne", "")]
    assert [row.reason for row in termqa.terms(bank).skipped].count("struck out") == 4


def test_subjects_in_brackets_are_no_translations(word):
    blocks = [
        (f"**{term} (finance)**", "A thing that banks trade.") for term in ("Bond", "Stock", "Swap")
    ]
    assert meanings(word(*(text for block in blocks for text in block), *PAIRS), **EN_FR) == MEANT


def test_among_entries_in_two_scripts_a_line_in_one_is_prose(word):
    pairs = ["**Valve** – клапан", "**Pump** – насос", "**Hose** – шланг"]
    assert len(meanings(word(*pairs, "Гибкая трубка: резиновая"))) == len(pairs)


@pytest.mark.parametrize("shape", ["{} - {} ({})", "**{}** {} ({})"])
def test_remarks_in_brackets_make_no_headwords(word, shape):
    remarks = ["of eight hours", "in a hospital", "with a diploma"]
    lines = [shape.format(*pair[:2], remark) for pair, remark in zip(MEANT, remarks, strict=True)]
    assert [source for source, _, _ in meanings(word(*lines), **EN_FR)] == [
        "shift",
        "ward",
        "nurse",
    ]


@pytest.mark.parametrize("title", ["ГЛОССАРИЙ", "# Russian style guide"])
def test_scripts_show_which_side_is_which(word, title):
    pairs = [("valve", "клапан"), ("lid", "крышка"), ("pump", "насос")]
    table = [(str(number), ru, en) for number, (en, ru) in enumerate(pairs, 1)]
    headwords = [f"**{ru}** ({en}) — деталь, которая есть в каждой машине." for en, ru in pairs]
    expected = [(*pair, "") for pair in [*pairs, ("hose", "шланг")]]
    for blocks in ([table], headwords):
        bank = word(title, *blocks, "# Правила", "Переводите «hose» как «шланг».")
        assert meanings(bank, source_lang="en", target_lang="ru") == expected
