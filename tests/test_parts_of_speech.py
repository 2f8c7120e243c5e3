"""An entry applies to its own part of speech, and one word is one term in all its forms."""

import pytest

import termqa
from conftest import flag_in, session_of
from termqa.words import tagger
from termqa.words.morphology import morphology
from termqa.words.parts_of_speech import part_of_speech_of
from termqa.words.tokens import Tokenizer

VERBS = """You can [file] a complaint; [Note] that it is slow; Do not [segment] after a dot
Could not [lock] %s; cannot [patch] submodule; Unable to [index] file %s; [Print] the report
Users who [book] early save money; '?' [matches] any character; [Bolt] the cover to the frame"""
NOUNS = """[File] not found; [File] name; Open [file]; [Order] number; [Search] results
Save to [disk]; Invalid [patch] format; No [matches] found; %d [files] changed; Check oil [level]"""


def marked(texts):
    return [text for line in texts.splitlines() for text in line.split("; ")]


@pytest.mark.parametrize("text", marked(VERBS) + marked(NOUNS))
def test_the_tagger_is_sure_of_verbs_in_software_strings_and_of_no_noun(text):
    english, plain = morphology("en"), text.replace("[", "").replace("]", "")
    tokens = Tokenizer(english.language, english.knows).tokens(plain)
    place = [token.start for token in tokens].index(text.index("["))
    is_sure = tagger.tagger().odds(plain, tokens, place).verb >= tagger.SURE
    assert is_sure == (text in marked(VERBS))


@pytest.mark.parametrize(
    ("language", "term", "expected"),
    [
        ("fr", "fichier", "noun"),
        ("fr", "déposer", "verb"),
        ("fr", "renvoie", ""),
        ("de", "Bestellung", "noun"),
        ("de", "speichern", "verb"),
        ("de", "Speichern", ""),
        ("ru", "сохранить", "verb"),
        ("hu", "könyv", "noun"),
        ("ja", "保存する", "verb"),
        ("ja", "保存", ""),
    ],
)
def test_what_a_translation_shows(language, term, expected):
    assert part_of_speech_of(term, morphology(language)) == expected


BOTH = "file (n.) = fichier; file (v.) = déposer"
# The bank, the source and the translation, and then the findings with the words they point at.
FRENCH = f"""
file (n.) = fichier | You can file a complaint. | Vous pouvez porter plainte. | variant file
file = fichier | We want to file the claim. | Nous voulons le déposer. | variant file
file = fichier | Open the file. | Ouvrez le document. | missing file
file = fichier | Files | Documents | missing Files
file = fichier | You can file the files. | Vous pouvez classer les papiers. | missing files
file = fichier | You can file the files. | Vous pouvez classer les fichiers. | variant file
open (adj.) = ouvert | You must open the door. | Poussez la porte. | variant open
book = réserver | He read the book. | Il a lu le livre. | variant book
book = réserver | Book the room. | Prenez la salle. | missing Book
save = enregistrer | Save Settings | Sauver les réglages | missing Save
save = enregistrer | Click the Save button. | Cliquez sur Sauver. | missing Save
change = modification | You can change it. | Vous pouvez le changer. | missing change
change (n.) = modification | You can change it. | Vous pouvez le changer. | variant change
filter = filtrage | Filter the list | Trier la liste | missing Filter
raise = lever | This raises an error. | Cela cause une erreur. | missing raises
deprecated = obsolète | It was deprecated. | Il a été retiré. | missing deprecated
order = commande | Log on in order to pay. | Connectez-vous pour payer. | variant order
order = commande | Send the order to us. | Envoyez-nous l'achat. | missing order
plug = fiche | Install the plug-ins. | Installez les greffons. | variant plug
plug = fiche | Use a plug-type part. | Utilisez une pièce mâle. | missing plug
rollback = annulation | You should roll back first. | Revenez en arrière. | variant roll back
website = site | Visit the web site. | Visitez la page. | missing web site
{BOTH} | Open the file. | Ouvrez le document déposé. | missing file
{BOTH} | You can file it. | Mettez-le au fichier. | missing file
{BOTH} | You can file the files. | Vous pouvez déposer les fichiers. |
{BOTH} | You can file the files. | Vous pouvez déposer les papiers. | missing files
{BOTH} | File | Déposer |
{BOTH} | File | Classer | missing File
"""


@pytest.mark.parametrize("case", FRENCH.strip().splitlines())
def test_where_an_entry_applies(findings, case):
    bank, source, target, expected = map(str.strip, case.split("|"))
    found = [f for f in findings("en-fr", bank, source, target) if f.kind != "mixed"]
    assert " ".join(f"{f.kind} {source[slice(*f.source_span)]}" for f in found) == expected


def test_an_imperative_in_the_bank_is_not_taken_for_a_noun(findings):
    [finding] = findings("en-it", "save = Salva", "Save the file.", "Registra il file.")
    assert finding.kind == "missing"


def test_each_sense_asks_for_its_own_translation(write):
    rows = [["file", "fichier", "Noun"], ["file", "déposer", "transitive verb"]]
    bank = write("bank.csv", [["en", "fr", "part of speech"], *rows])
    job = write(
        "job.csv", [["en", "fr"], ["Open the file.", "Ouvrez."], ["We can file it.", "Oui."]]
    )
    exported = bank.with_name("exported.tbx")
    termqa.terms(bank).export(exported)
    for terms in (bank, exported):
        assert [
            f.expected for f in sorted(termqa.check(job, terms).findings, key=lambda f: f.position)
        ] == [
            ("fichier",),
            ("déposer",),
        ]


FORMS = [["en", "fr"], ["match", "correspondance"], ["matches", "résultats"]]


def test_the_forms_of_a_word_are_one_term(write):
    rows = [["A match", "Un cas"], ["Two matches", "Deux cas"], ["The matches", "Les résultats"]]
    job = write("job.csv", [["en", "fr"], *rows, ["A match of matches", "Un cas parmi d'autres"]])
    found = termqa.check(job, write("bank.csv", FORMS)).findings
    assert [(f.source, f.term) for f in found if f.is_alarm] == [
        (source, "match") for source in ("A match", "Two matches", "A match of matches")
    ]


@pytest.mark.parametrize(("muted", "left"), [(1, []), (2, ["A match"])])
def test_a_mute_holds_when_the_bank_gains_another_form(write, muted, left):
    bank = write("bank.csv", [FORMS[0], FORMS[muted]])
    job = write("job.csv", [["en", "fr"], ["A match", "Un cas"], ["Two matches", "Deux cas"]])
    session = session_of(job, bank)
    session.steps.mute(flag_in(session, 3))
    found = termqa.check(job, write("bank.csv", FORMS)).findings
    assert [finding.source for finding in found] == left


@pytest.mark.parametrize(
    ("target", "wrong"),
    [
        ("Ouvrez le robinet A, la vanne B et la vanne C.", "valve A"),
        ("Ouvrez la vanne A, le robinet B et la vanne C.", "valve B"),
        ("Ouvrez la vanne A, la vanne B et le robinet C.", "valve C"),
        ("Ouvrez la valve A, la vanne B et la vanne C.", "valve A"),
    ],
)
def test_fewer_points_at_the_occurrence_that_is_wrong(findings, target, wrong):
    source = "Open valve A, valve B and valve C."
    [finding] = findings("en-fr", "valve = vanne", source, target)
    assert finding.kind == "fewer" and source[finding.source_span[0] :].startswith(wrong)
