"""The kind and severity of each finding, and what it shows."""

import pytest

import termqa

BOARD = "board of directors = conseil d'administration"
LIBRARY = "library = bibliothèque; library = librairie = forbidden"
GUARD = "Canadian Coast Guard = Garde côtière canadienne"

# The bank, the source, the translation, and each finding as "severity kind: found".
FRENCH = [
    # forbidden
    (LIBRARY, "Two libraries", "Deux librairies", ["error forbidden: librairies"]),
    ("= digital = forbidden", "An age", "Une ère digitale", ["error forbidden: digitale"]),
    (f"{LIBRARY}; bookshop = librairie", "The library and the bookshop", "La bibliothèque et la librairie", []),
    (f"{LIBRARY}; bookshop = librairie", "The library and the bookshop", "La librairie et la librairie", ["error forbidden: librairie"]),
    ("= mail = forbidden; address = adresse mail", "Your address", "Votre adresse mail", []),
    ("mailbox = boîte; mailbox = boîte postale = forbidden", "A mailbox", "Une boîte postale", ["error forbidden: boîte postale"]),
    ("email = e-mail; email = email = forbidden", "An email", "Un email", ["error forbidden: email"]),
    ("email = e-mail; email = email = forbidden", "An email", "Un e-mail", []),
    # not-kept
    ("Windows = = keep", "Start Windows.", "Lancez Windows.", []),
    ("Windows = = keep", "Start Windows.", "Lancez Fenêtres.", ["error not-kept: None"]),
    ("Windows = = keep", "Close the windows.", "Fermez les fenêtres.", []),
    ("iPhone = = keep", "Your iPhone", "Votre Iphone", ["error not-kept: Iphone"]),
    ("Java = = keep", "Install Java.", "Installez Javascript.", ["error not-kept: None"]),
    ("² = = keep", "Note 2", "Note 2", []),
    # near-miss
    ("regulation = règlement", "Regulations", "Des réglements", ["error near-miss: réglements"]),
    ("state = état", "The state", "L'etat", ["error near-miss: etat"]),
    ("amendment = amendement", "An amendment", "Un amendemment", ["error near-miss: amendemment"]),
    (BOARD, "The board of directors", "Le conseil en administration", ["error near-miss: conseil en administration"]),
    (BOARD, "The board of directors met.", "Le conseil siège.", ["warning near-miss: conseil"]),
    (GUARD, "The Canadian Coast Guard", "La Garde côtière", ["warning near-miss: Garde côtière"]),
    (GUARD, "Call the Canadian Coast Guard.", "Appelez la garde côtière canadienne.", ["warning near-miss: garde côtière canadienne"]),
    (GUARD, "Call the Canadian Coast Guard.", "APPELEZ LA GARDE CÔTIÈRE CANADIENNE.", []),
    ("WHO = OMS", "The WHO", "L'oms", ["warning near-miss: oms"]),
    ("Gasket = Joint", "Fit the gasket.", "Posez le joint.", []),
    ("installation = installation", "After installation", "Une fois installé", ["warning near-miss: installé"]),
    # missing
    ("fuel pump = pompe à carburant", "The fuel pump", "La pompe à essence", ["error missing: None"]),
    ("trigger = déclencheur", "The trigger", "Le trigger", ["error missing: trigger"]),
    ("president = président", "The vice-president", "Son adjoint", ["warning missing: None"]),
    ("Red Cross = Croix-Rouge", "Draw a red cross.", "Tracez un X.", ["warning missing: None"]),
    ("goods = marchandises", "A good idea", "Une bonne idée", ["warning missing: None"]),
    # variant
    ("budget = budget", "Budget cuts", "Les coupes budgétaires", ["note variant: budgétaires"]),
    ("sales tax = taxe de vente", "The sales tax", "La taxe fédérale de vente", ["note variant: taxe fédérale de vente"]),
    ("basic rights = droits fondamentaux", "Basic rights", "Les droits et les libertés fondamentaux", ["note variant: droits et les libertés fondamentaux"]),
    ("value added tax = taxe sur la valeur ajoutée", "The value added tax", "La TVA", ["note variant: TVA"]),
    ("WHO = OMS", "The WHO", "L'Organisation mondiale de la santé", ["note variant: Organisation mondiale de la santé"]),
    ("revenue = recettes", "Write to the Canada Revenue Agency.", "Écrivez à l'Agence du revenu du Canada.", ["note variant: None"]),
    ("deal = transaction", "Then click Deal Publishing.", "Cliquez sur Deal Publishing.", ["error missing: None"]),
    ("bill = projet de loi", "We billed them.", "Nous les avons facturés.", ["note variant: None"]),
    ("bundle the votes = regrouper les votes", "Bundle the votes.", "Les votes sont regroupés.", ["note variant: votes sont regroupés"]),
    # fewer, with clipped counts
    ("valve = vanne", "A valve", "Une vanne, cette vanne", []),
    ("valve = vanne", "A valve, this valve", "Une vanne, celle-ci", ["note fewer: None"]),
    ("state = état", "A state, this state", "Un état, cet etat", ["warning fewer: etat"]),
    (LIBRARY, "A library, this library", "Une bibliothèque, cette librairie", ["error forbidden: librairie", "warning fewer: librairie"]),
    ("pump = pompe; fuel pump = pompe à carburant", "A pump, a fuel pump", "Un engin, une pompe à carburant", ["note fewer: None"]),
    # reverse
    ("valve = vanne", "Open the taps.", "Ouvrez les vannes.", ["note reverse: vannes"]),
    ("disk = disque; hard drive = disque dur", "The hard drive", "Le disque dur", []),
    # the longest term wins, and an entry that is a form of another does not shut it out
    ("drive = lecteur; hard drive = disque dur", "The hard drive", "Le lecteur", ["error missing: None"]),
    ("building = bâtiment; build = construire", "We are building.", "Nous construisons.", []),
]  # fmt: skip

OTHERS = [
    ("de-en", "Pumpe = pump", "Die Ölpumpe", "The oil unit", ["warning missing: None"]),
    ("de-en", "Pumpe = pump; Ölpumpe = oiler", "Die Ölpumpe", "The oiler", []),
    ("de-en", "ausschalten = switch off", "Schalten Sie ihn aus.", "Stop it.", ["error missing: None"]),
    ("en-de", "oil pressure = Öldruck", "The oil pressure", "Der Druck des Öls", ["note variant: Druck des Öls"]),
    ("en-de", "start date = Startdatum", "The start date", "Start- und Enddatum", ["note variant: Start- und Enddatum"]),
    ("en-de", "brake disc = Bremsscheibe", "The brake disc", "Die Scheibenbremse", ["error missing: None"]),
    ("en-de", "memory = Speicher", "The memory", "Bitte speichern.", ["warning near-miss: speichern"]),
    ("de-en", "Weg = path", "Er ist weg.", "He is gone.", ["note variant: None"]),
    ("en-es", "port = puerto", "The port", "La puerta", ["warning near-miss: puerta"]),
    ("en-ru", "delete = удалить", "Do not delete it.", "Не удаляйте.", ["note variant: удаляйте"]),
    ("en-zh", "file = 文件; folder = 文件夹", "The file", "打开文件夹", ["error missing: None"]),
    ("en-ko", "Windows = = keep", "In Windows", "Windows에서", []),
    ("en-fi", "Windows = = keep", "In Windows", "Windowsissa", []),
    ("en-ru", "hard drive = жёсткий диск", "A hard drive", "Диск жёсткий", ["note variant: Диск жёсткий"]),
    ("en-zu", "water = amanzi", "Water", "Amanzini", ["note variant: Amanzini"]),
    ("en-zu", "water = amanzi", "Water", "Ubisi", ["error missing: None"]),
    ("ja-en", "電池 = battery", "古い電池を交換", "Replace the cell", ["error missing: None"]),
]  # fmt: skip


@pytest.mark.parametrize(
    ("languages", "bank", "source", "target", "expected"),
    [("en-fr", *row) for row in FRENCH] + OTHERS,
)
def test_verdict(findings, languages, bank, source, target, expected):
    found = findings(languages, bank, source, target)
    assert [f"{f.severity} {f.kind}: {f.found}" for f in found] == expected
    for finding in found:
        assert finding.reason and "\n" not in finding.reason
        if finding.target_span:
            assert target[slice(*finding.target_span)] == finding.found


def test_a_finding_names_the_preferred_term_first(findings):
    bank = "car = auto = allowed; Car = voiture = preferred"
    [finding] = findings("en-fr", bank, "Park <b>the cars</b>.", "Garez-les.")
    assert finding.expected == ("voiture", "auto")
    assert finding.source_span == (12, 16)


def test_a_bank_typed_in_capitals_has_no_acronyms(findings):
    found = findings("en-fr", "PUMP = POMPE; SAFETY VALVE = SOUPAPE", "A pump", "Un engin")
    assert [finding.kind for finding in found] == ["missing"]


def test_the_rarer_synonym_gets_one_note(write):
    bank = write("bank.csv", "en,fr\ncar,voiture\ncar,automobile\n")
    rows = ["A car,Une automobile"] * 3 + ["A car,Une voiture"] * 2
    [note] = termqa.check(
        write("job.csv", "\n".join(["en,fr", *rows])), bank, checks="terms"
    ).findings
    assert (note.kind, note.segment, note.found) == ("mixed", "5", "voiture")
    assert note.reason == "the job mixes “automobile” (3), “voiture” (2)"


def test_reverse_notes_stop_and_say_so(write):
    bank = write("bank.csv", "en,fr\nvalve,vanne\n")
    notes = termqa.check(write("job.csv", "en,fr\n" + "A tap,Une vanne\n" * 30), bank).findings
    assert [note.segment for note in notes] == [str(row) for row in range(2, 12)]
    assert notes[-1].reason.endswith("later cases are not listed")


def test_the_first_bank_wins_a_conflict(write):
    client = write("client.csv", "en,fr\ncar,voiture\n")
    house = write("house.csv", "en,fr,status\ncar,auto\ncar,voiture,forbidden\nvalve,vanne\n")
    job = write("job.csv", "en,fr\nA car,Une voiture\nA car,Une auto\nA valve,Un robinet\n")
    found = termqa.check(job, [client, house], checks="terms").findings
    assert [(f.segment, f.expected) for f in found] == [("3", ("voiture",)), ("4", ("vanne",))]
