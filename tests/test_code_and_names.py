"""Code, names and labels that rightly stay in the source language, and words that do not."""

import pytest

BANK = """branch = branche; file = fichier; head = tête; path = chemin; user = utilisateur;
window = fenêtre; index = indice; backup = sauvegarde; file name = nom de fichier; tag = étiquette;
keyword = mot clé; warning = avertissement; bank = banque; Germany = Allemagne"""


@pytest.fixture
def verdicts(findings):
    def verdicts(source, target, bank=BANK, languages="en-fr"):
        return [f"{f.severity} {f.kind}" for f in findings(languages, bank, source, target)]

    return verdicts


@pytest.mark.parametrize(
    "code",
    [
        *("sys.path", "backup.tar.gz", "os.PathLike.path", "*.index", ".backup", "index()"),
        *("/var/backup/daily", "./backup", "~/backup", "backup/old/", "old/backup/list.txt"),
        *("MAX_FILE_NAME", "`tag`", "`make a backup`", "``for file in x``", "```\nuser\n```"),
        *(":keyword:`if`", ":py:func:`the.path`", ":ref:`user-index`", "`x <file>`_"),
        *("--tags", "[--tags]", "(-n|--no-tags)", "--[no-]tags", "<c0>--no-backup</c0>"),
        *(":user", "@user", "%user%", "<%= user %>", "{% if user %}", "{ NUMBER($user, a: 1) }"),
    ],
)
def test_plain_code_holds_no_terms(verdicts, code):
    assert verdicts(f"Try {code}.", f"Essayez {code}.") == []


@pytest.mark.parametrize(
    "text",
    [
        *("and/or file", "file/folder", "read/write/file", "Done.File", "_File", "Fi_le"),
        *("one--file", ":ref:`the file <id>`", ":term:`file`", "e.g.file"),
        *("`a file <https://example.org>`_", "`a file`_", "`a' file `b'", "Note:file", "5 /file"),
    ],
)
def test_text_that_is_like_code_is_checked(findings, text):
    [finding] = findings("en-fr", BANK, f"Try {text} now.", "Essayez le document.")
    assert finding.is_alarm and finding.term == "file"


def test_a_role_s_label_counts_in_the_translation_and_its_id_does_not(verdicts):
    source = "See the :term:`file name`."
    assert verdicts(source, "Voir le :term:`nom de fichier <file name>`.") == []
    assert verdicts(source, "Voir le :term:`titre <nom de fichier>`.") == ["error missing"]
    assert verdicts(source, "Voir le :term:`file name`.") == ["error missing"]


def test_a_word_in_angle_brackets_is_text_where_it_is_translated(verdicts):
    assert verdicts("Give <branch-name>.", "Donnez <nom-de-branche>.") == []
    assert verdicts("Give <branch-name>.", "Donnez <nom du rameau>.") == ["warning missing"]
    assert verdicts("Give <file name>.", "Donnez <nom-de-fichier>.") == []
    assert verdicts("Give <file name>.", "Donnez <nom-fchr>.") == ["note variant"]
    assert verdicts("Give <file> now.", "Donnez <file> ici.") == []
    assert verdicts("Give <file>it</file>.", "Donnez <path>le</path>.") == []


@pytest.mark.parametrize(
    ("languages", "bank", "target", "expected"),
    [
        ("en-de", "file = Datei", "Öffnen Sie die /etc/hosts-Datei.", []),
        ("en-nl", "file = bestand", "Open het /etc/hosts-bestand.", ["note variant"]),
    ],
)
def test_a_compound_may_start_with_code(verdicts, languages, bank, target, expected):
    assert verdicts("Open the /etc/hosts file.", target, bank, languages) == expected


def test_code_that_touches_chinese_is_still_code(verdicts):
    bank = "file = 文件; = backup = forbidden"
    assert verdicts("Open the file.", "打开`backup`和backup.txt文件。", bank, "en-zh") == []


@pytest.mark.parametrize(
    "name", ["Node.js", ".NET", "HEAD", "ASP.NET", "/etc/hosts", "--force", "MAX_FILE_SIZE"]
)
@pytest.mark.parametrize("marks", ["{}", "`{}`", "<b>{}</b>"])
def test_a_bank_s_term_is_found_though_it_looks_like_code(verdicts, name, marks):
    source, bank = f"Use {marks.format(name)} here.", f"{name} = = keep"
    assert verdicts(source, f"Utilisez {marks.format(name)} ici.", bank) == []
    assert verdicts(source, f"Utilisez {marks.format('cela')} ici.", bank) == ["error not-kept"]


def test_such_a_term_may_take_an_ending(verdicts):
    assert verdicts("In Node.js", "Node.jsissä", "Node.js = = keep", "en-fi") == []


@pytest.mark.parametrize(
    ("source", "target", "why"),
    [
        ("git stash branch <name>", "git stash branch <nom>", "command “git stash branch”"),
        ("hg branch [-f]", "hg branch [-f]", "command “hg branch”"),
        ("Run svn tag to go on.", "Lancez svn tag pour continuer.", "command “svn tag”"),
        ("Use 'git branch' now.", "Utilisez « git branch ».", "“git branch”"),
        ("Cannot read the tag-cache.", "Impossible de lire tag-cache.", "name “tag-cache”"),
        ("Look in /backup.", "Voir dans /backup.", "name “/backup”"),
        ("Set file_name first.", "Réglez d'abord file_name.", "name “file_name”"),
        ('Click "Save a file".', "Cliquez sur « Save a file ».", "label “Save a file”"),
        ("Dow Jones Index", "Le Dow Jones Index", "name “Dow Jones Index”"),
        ("HEAD is detached.", "HEAD est détachée.", "“HEAD” is written as a name"),
        ("It runs on Windows.", "Il tourne sous Windows.", "“Windows” is written as a name"),
        ("Windows 11 is needed.", "Windows 11 est requis.", "“Windows” is written as a name"),
        ("Windows is busy.", "Windows est occupé.", "“Windows” is written as a name"),
        ("Install on Windows", "Installer sous Windows", "“Windows” is written as a name"),
        ("Use the index statement.", "Utilisez l'instruction ``index``.", "as code"),
        ("Click File.", "Cliquez sur `Fichier`.", "as code"),
        ("He joined the Bank Holiday Choir.", "Il est au Chœur des congés.", "longer name"),
    ],
)
def test_a_copied_name_is_a_note_that_says_why(findings, source, target, why):
    [finding] = findings("en-fr", BANK, source, target)
    assert (finding.kind, finding.severity) == ("variant", "note")
    assert why in finding.reason


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("Make a backup.", "Faites un backup."),
        ("Make a <b>backup</b>.", "Faites un <b>backup</b>."),
        ("Make a backup.", "Faites un *backup*."),
        ("Make a full backup.", "Faites un full backup."),
        ("Start the backup server.", "Lancez le backup server."),
        ("Delete Files", "Supprimer Files"),
        ("Files are missing.", "Files manquants."),
        ("Open the Backup.", "Ouvrez le Backup."),
        ("Daily Backup", "Daily Backup"),
        ("Then see Daily Backups.", "Voir ensuite Daily Backups."),
        ("Then click Backup.", "Cliquez ensuite sur Backup."),
        ("Make a backup.Then go.", "Faites un backup.Then partez."),
        ("Off-site backup-copy", "Off-site backup-copy"),
        ("Stop. Make a backup of it.", "Arrêtez. Make a backup of it."),
        ("WARNING: it is hot", "WARNING: c'est chaud"),
        ("SAVE THE FILE", "ENREGISTRER LE FILE"),
        ("She lives in Germany.", "Elle vit en Germany."),
        ('Click "Save a file".', "Cliquez sur « Enregistrer un file »."),
        ("Open the New Backup Job dialog.", "Ouvrez la boîte Nouvelle copie."),
        ("git stash <branch-name>", "git stash <nom-de-rameau>"),
    ],
)
def test_a_term_that_is_merely_untranslated_or_wrong_stays_an_alarm(findings, source, target):
    assert [f.is_alarm for f in findings("en-fr", BANK, source, target)] == [True]


def test_a_copy_excuses_only_its_own_occurrence(findings, verdicts):
    source = "Use 'git branch' to list each branch."
    [finding] = findings("en-fr", BANK, source, "Utilisez 'git branch' pour lister chaque rameau.")
    assert (finding.severity, finding.source_span, finding.found) == ("error", (30, 36), None)
    assert verdicts(source, "Utilisez 'git branch' pour chaque branche.") == ["note variant"]
    assert verdicts(source, "Utilisez 'git branch' pour chaque branch.") == ["error near-miss"]


@pytest.mark.parametrize(
    ("bank", "source", "target", "is_alarm"),
    [
        ("Invoice = Facture", "New _Invoice...", "Nouvelle facture...", False),
        ("Invoice = Facture", "Delete This Invoice?", "Supprimer cette facture ?", False),
        ("Invoice = Facture", "Open the New Invoice dialog.", "Ouvrez Nouvelle facture.", False),
        ("invoice = Facture", "Please pay the Invoice.", "Payez la facture.", False),
        ("Debit Card = Carte de débit", "Add Debit Card?", "Ajouter une carte de débit ?", False),
        ("Senate = Sénat", "It went to the Senate.", "Il est allé au sénat.", True),
        (
            "Supreme Court = Cour suprême",
            "Go to the Danish Supreme Court.",
            "À la cour suprême.",
            True,
        ),
    ],
)
def test_capitals_from_title_case_are_no_sign_of_a_name(findings, bank, source, target, is_alarm):
    assert any(f.is_alarm for f in findings("en-fr", bank, source, target)) == is_alarm


def test_a_label_that_goes_on_after_a_dash_is_no_name(findings):
    source = "Use the Print Sales Orders - Daily Run app."
    [finding] = findings("en-fr", "print = imprimer", source, "Utilisez l'appli Sortir les ordres.")
    assert finding.is_alarm


def test_capitals_for_emphasis_make_no_name(findings):
    texts = "WARNING: close the VALVE first.", "WARNUNG: Zuerst das VALVE schließen."
    assert findings("en-de", "valve = Ventil", *texts)[0].is_alarm
