"""How an entry is understood, and what a check then makes of it."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import termqa
from conftest import meanings, run
from termqa.banks.parsing import interpretation
from termqa.words.morphology import morphology
from termqa_importers.banks.records import Bank, Entry, Term
from termqa_importers.records import Languages

# The cells, and then the sources, the targets, the forbidden terms and the category.
# A question mark after the category is a guess.
TABLE = """
airspace = espace aérien                          > airspace = espace aérien = = fixed
intelligence (agency) = (organisme de) renseignement > intelligence agency | intelligence = organisme de renseignement | renseignement = = needs
sales tax = taxe (fédérale) de vente              > sales tax = taxe fédérale de vente | taxe de vente = = needs
insurance = (organisme d')assurance               > insurance = organisme d'assurance | assurance = = needs
member(s) = député(e)                             > member | members = député | députée = = needs
director = directeur/trice                        > director = directeur = = needs
Income Tax (Amendment) Act = Loi sur l'impôt      > Income Tax (Amendment) Act | Income Tax Act = Loi sur l'impôt = = needs
6(1)(a) rule = alinéa 6(1)a)                      > 6(1)(a) rule = alinéa 6(1)a) = = fixed
seal = joint (not the animal)                     > seal = joint = = needs
bank (river) = rive                               > bank = rive = = needs?
riding (n.) = circonscription n.f.                > riding = circonscription = = needs
Protocol = Protocole (https://example.org/a/b)    > Protocol = Protocole = = needs
greenhouse gas (GHG) = gaz à effet de serre (GES) > greenhouse gas | GHG = gaz à effet de serre | GES = = needs
GDP (gross domestic product) = PIB                > GDP | gross domestic product = PIB = = needs
data centre (DC) = centre de données              > data centre = centre de données = = needs
language model: LM = modèle de langue: ML         > language model | LM = modèle de langue | ML = = needs

business plan = plan d'entreprise/d'activités     > business plan = plan d'entreprise | plan d'activités = = needs
human rights = droits de la personne/de l'homme   > human rights = droits de la personne | droits de l'homme = = needs
tax credit = crédit d'impôt/crédit fiscal         > tax credit = crédit d'impôt | crédit fiscal = = needs
credit/debit card = carte de crédit/débit         > credit card | debit card = carte de crédit | carte de débit = = needs
take the pulse = prendre/vérifier le pouls        > take the pulse = prendre le pouls | vérifier le pouls = = needs
email = courriel/courrier électronique            > email = courriel | courrier électronique = = needs?
user name = nom d'utilisateur/identifiant         > user name = nom d'utilisateur | nom d'identifiant | identifiant = = needs?
United Nations = ONU/Nations Unies                > United Nations = ONU | Nations Unies = = needs
car/automobile = voiture                          > car | automobile = voiture = = needs
car = voiture ou auto                             > car = voiture | auto = = needs?
car; automobile = voiture | auto                  > car | automobile = voiture | auto = = needs
car = voiture, auto                               > car = voiture | auto = = needs?
nut, hex = écrou à six pans                       > nut, hex | hex nut = écrou à six pans = = needs?
on/off = marche/arrêt                             > on/off = marche/arrêt = = fixed
input/output = entrée/sortie                      > input/output = entrée/sortie = = needs?
kilometres an hour = km/h                         > kilometres an hour = km/h = = fixed
HIV/AIDS = VIH/sida                               > HIV/AIDS = VIH/sida = = fixed
40/60 ratio = rapport 40/60                       > 40/60 ratio = rapport 40/60 = = fixed
and/or = et/ou                                    > and/or = et/ou = = fixed
Go Canada, go! = Allez, Canada!                   > Go Canada, go! = Allez, Canada! = = fixed

bundle the votes = regrouper les votes            > bundle the votes = regrouper les votes = = needs
to table = déposer                                > table = déposer = = needs
table, to = déposer                               > table = déposer = = needs
to date = à ce jour                               > to date = à ce jour = = fixed
purchasing power = pouvoir d'achat                > purchasing power = pouvoir d'achat = = fixed
the budget = le budget                            > budget = budget = = fixed
a bill = un projet de loi                         > bill = projet de loi = = fixed
a priori = a priori                               > a priori = a priori = = fixed
Hague, The = Haye, La                             > The Hague = La Haye = = needs

= Alliés, les = capital A for the World Wars      > = les Alliés = = info
Alliés, les = capital A for the World Wars        > = les Alliés = = info
ordinary Canadians = try to vary                  > ordinary Canadians = = = info
= bien-être social = do not use; use aide sociale or assistance sociale > = aide sociale | assistance sociale = bien-être social = info
bien-être social = do not use; use aide sociale or assistance sociale   > = aide sociale | assistance sociale = bien-être social = info
riding = comté = À éviter; dire plutôt « circonscription » > riding = circonscription = comté = info
riding = comté = Nicht verwenden, stattdessen circonscription > riding = circonscription = comté = info
riding = comté = No usar; usar circonscription    > riding = circonscription = comté = info
riding = circonscription = do not use "comté"     > riding = circonscription = comté = needs
riding = circonscription = Ne pas utiliser comté  > riding = circonscription = comté = needs?
riding = circonscription (not comté)              > riding = circonscription = comté = needs?
riding = circonscription; comté (à éviter)        > riding = circonscription = comté = needs
riding = circonscription; comté – do not use      > riding = circonscription = comté = fixed
riding = circonscription = Do not use for a ward  > riding = circonscription = = needs
riding = circonscription = Not to be confused with comté > riding = circonscription = = fixed
riding = circonscription = not capitalized        > riding = circonscription = = info
Speaker = Président. Write Présidente for a woman. > Speaker = Président = = fixed
email = courriel = mél: do not use                > email = courriel = mél = needs?
email = courriel = Replaces "mél" (obsolete)      > email = courriel = mél = needs
email = courriel = « mél » est un anglicisme à éviter > email = courriel = mél = needs
email = courriel = Éviter « mél », qui est un calque > email = courriel = mél = needs
email = courriel = Bitte nicht mit „mél“ übersetzen > email = courriel = mél = needs
email = courriel NOT mél                          > email = courriel = mél = needs?
email = courriel = Evitar el anglicismo           > email = courriel = = fixed
email = courriel = Abkürzung vermeiden            > email = courriel = = fixed
email = courriel = Prohibited substances list     > email = courriel = = fixed
email = courriel = Not reviewed                   > email = courriel = = fixed
email = mél = À éviter absolument                 > email = = mél = info
email = mél = Do not use, it is pejorative        > email = = mél = info
email = mél = Do not use: offensive               > email = = mél = info
email = mél = Do not use this translation         > email = = mél = info
email = mél = Ne doit pas être utilisé            > email = = mél = info
email = mél = Deprecated since 2020, use courriel > email = courriel = mél = info
email = mél = Terme vieilli, à remplacer par courriel > email = courriel = mél = info
email = mél = Replaced by courriel                > email = courriel = mél = info
chairman = président = Do not use; use chair      > chairman | chair = président = = fixed
issue = depends on context                        > issue = = = info
MP = see Member of Parliament                     > MP = = = info
Hansard = idem                                    > Hansard = Hansard = = fixed
Hansard = (keep in English)                       > Hansard = Hansard = = fixed
car = voiture f                                   > car = voiture = = needs
employee = employé·e                              > employee = employé = = needs
chair = le/la président(e)                        > chair = président | présidente = = needs
to comply with sth. = respecter qqch.             > comply with = respecter = = needs
ParlVU = do not translate                         > ParlVU = ParlVU = = fixed
do not use = ne pas utiliser                      > do not use = ne pas utiliser = = fixed

-like = -compatible                               > -like = -compatible = = needs
Note: = Remarque :                                > Note: = Remarque : = = needs
valve: = vanne                                    > valve: = vanne = = fixed
roughly = environ, à peu près                     > roughly = environ | à peu près = = needs?
hash = hachage, *hash*                            > hash = hachage | hash = = needs?
hook = [crochet](https://example.org/1)           > hook = crochet = = fixed
scan, scanner = numériser, numériseur             > scan | scanner = numériser | numériseur = = needs?
bolt, hex = boulon, hexagonal                     > bolt, hex = boulon, hexagonal = = fixed
erase = effacer (préféré), supprimer              > erase = effacer | supprimer = = needs?
stack = pile, on peut aussi le dire autrement     > stack = pile = = fixed
Health Board = Conseil de la santé, de la sécurité au travail et du bien-être > Health Board = Conseil de la santé, de la sécurité au travail et du bien-être = = fixed
Safety Board = Conseil national de la santé, de la sécurité des personnes au travail et du bien-être des familles > Safety Board = Conseil national de la santé, de la sécurité des personnes au travail et du bien-être des familles = = fixed
filetype/data type = type de données              > filetype | data type = type de données = = needs
paper size: letter = format : lettre              > letter = lettre = = needs
Error: no paper = Erreur : pas de papier          > Error: no paper = Erreur : pas de papier = = fixed
email = courriel = ×mél                           > email = courriel = mél = needs
area = aire = largeur × hauteur                   > area = aire = = fixed
capital gains = gains en capital                  > capital gains = gains en capital = = fixed
"""
CASES = [
    [[cell.strip() for cell in side.split("=")] for side in line.split(">")]
    for line in TABLE.splitlines()
    if line
]


@pytest.mark.parametrize(("cells", "expected"), CASES, ids=lambda cells: cells[0] or cells[1])
def test_reading(write, cells, expected):
    bank = write("bank.csv", [["en", "fr", "note"], cells])
    [entry] = termqa.terms(bank).entries
    assert meanings(bank) == [tuple(expected[:3])]
    assert entry.category.startswith(expected[3].rstrip("?"))
    assert entry.is_guess == expected[3].endswith("?")


@pytest.mark.parametrize(
    ("cell", "targets"),
    [("projet de\nloi", "projet de loi"), ("projet de loi\nloi", "projet de loi | loi")],
)
def test_a_line_break_in_a_cell(write, cell, targets):
    assert meanings(write("bank.csv", [["en", "fr"], ["bill", cell]])) == [("bill", targets, "")]


@pytest.mark.parametrize(
    ("language", "cells", "targets", "forbidden"),
    [
        ("tr", ["open", "aç(mak)"], "aç | açmak", ""),
        ("tr", ["give up", "karar al(mak)"], "karar al | karar almak", ""),
        ("tr", ["rewind", "geri sarım/sarmak"], "geri sarım | geri sarmak", ""),
        ("fr", ["hook", "`crochet <https://example.org/1>`_"], "crochet", ""),
        ("ar", ["car", "سيارة، مركبة"], "سيارة | مركبة", ""),
        ("ja", ["settings", "設定", "×セッティング、×構成"], "設定", "セッティング | 構成"),
        ("ja", ["settings", "設定（×構成）"], "設定", "構成"),
        ("ja", ["settings", "設定", "「構成」は使わない"], "設定", "構成"),
        ("ja", ["size", "寸法", "幅×高さ"], "寸法", ""),
        ("zh", ["account", "账户", "请勿写成“帐户”"], "账户", "帐户"),
    ],
)
def test_the_shorthand_of_other_languages(write, language, cells, targets, forbidden):
    bank = write("bank.csv", [["en", language, "note"], cells])
    assert meanings(bank) == [(cells[0], targets, forbidden)]


def test_a_context_that_entries_share_is_no_part_of_their_terms(write):
    rows = [["Tray: upper", "supérieur"], ["Tray: lower", "Bac : inférieur"]]
    bank = write("bank.csv", [["en", "fr"], *rows])
    assert meanings(bank) == [("upper", "supérieur", ""), ("lower", "inférieur", "")]


def test_a_correction_overrules_a_label(write):
    bank = write("bank.csv", [["en", "fr"], ["paper size: letter", "format : lettre"]])
    run("correct", "paper size: letter", "--term", "letter", "--check", "error", "--terms", bank)
    job = write("job.csv", [["en", "fr"], ["Send a letter", "Envoyez un pli"]])
    assert [finding.severity for finding in termqa.check(job, bank).findings] == ["error"]


LABEL = "paper size: letter = format : lettre"
WELFARE = "do not use, use aide sociale or assistance sociale"


@pytest.mark.parametrize(
    ("bank", "source", "target", "expected"),
    [
        ("intelligence (agency) = (organisme de) renseignement", "Intelligence", "Le renseignement", ""),
        ("business plan = plan d'entreprise/d'activités", "Business plans", "Les plans d'activités", ""),
        ("business plan = plan d'entreprise/d'activités", "Business plan", "Les affaires", "missing error"),
        ("bundle the votes = regrouper les votes", "We bundled the votes", "Nous regroupons les votes", ""),
        ("to table = déposer", "We table it", "Nous le montrons", "missing error"),
        ("to table = déposer", "On the table", "Sur le bureau", "variant note"),
        ("-proof = -résistant", "A proof", "Une preuve", ""),
        ("-proof = -résistant", "It is fire-proof", "Il est ignifuge", "missing error"),
        ("anti- = contre-", "He is anti", "Il s'oppose", ""),
        ("Tip: = Astuce :", "The tip is sharp", "La pointe est fine", ""),
        ("Tip: = Astuce :", "Tip: wait", "Conseil : attendez", "missing error"),
        ("tip = pointe; Tip: = Astuce :", "Tip: wait", "Astuce : attendez", ""),
        ("Tip: = Astuce :; tip = pointe", "The tip", "L'astuce", "missing error"),
        (LABEL, "Letter", "Courrier", "missing warning"),
        (LABEL, "Paper size: letter", "Format : courrier", "missing warning"),
        (LABEL, "Send a letter", "Envoyez un courrier", ""),
        (f"{LABEL}; letter = courrier", "Send a letter", "Envoyez un pli", "missing error"),
        ("power = pouvoir", "The power", "La force", "missing error"),
        ("corporation = société = = only for a company", "A corporation", "Un ordre", "missing warning"),
        ("seal (animal) = phoque; seal (gasket) = joint", "A seal", "Un joint", ""),
        ("= Alliés, les = = capital A for the World Wars", "Our friends", "Nos alliés", "usage note"),
        ("Allies = Alliés = = capital A for the World Wars", "The Allies", "Les Alliés", "usage note"),
        ("ordinary Canadians = Canadiens ordinaires = = try to vary", "Ordinary Canadians", "Les gens", "usage note"),
        (f"= bien-être social = = {WELFARE}", "Benefits", "Le bien-être social", "forbidden error"),
        (f"= bien-être social = = {WELFARE}", "Benefits", "L'aide sociale", ""),
        (f"welfare = bien-être social = = {WELFARE}", "Welfare", "L'assistance sociale", ""),
        ("car = = = do not use, use vehicle; bus = autobus", "As it is", "Car c'est ainsi", ""),
    ],
)  # fmt: skip
def test_what_is_checked(findings, bank, source, target, expected):
    found = findings("en-fr", bank, source, target)
    assert " ".join(f"{finding.kind} {finding.severity}" for finding in found) == expected


PIECES = "to the le l' a plan de d' vote regrouper do not use vary ou or not n.f. GDP é 1 capital A"
TEXTS = st.lists(
    st.sampled_from([*PIECES.split(), *" " * 12, *"()[]/,;|:-–.\n\"“”'’"]), min_size=1, max_size=9
).map("".join)


@settings(max_examples=600)
@example("space", '" "', "", False)
@example("space", "espace", 'do not use " "', False)
@given(TEXTS, TEXTS, st.one_of(st.just(""), TEXTS), st.booleans())
def test_any_entry_has_a_reading_and_the_shortcut_changes_nothing(source, target, note, turned):
    entry = Entry("row 1", (Term(source),), (Term(target),), note, turned=turned)
    pair = morphology("en"), morphology("fr")
    [reading] = interpretation.interpret(Bank([entry], Languages("en", "fr")), pair)
    assert reading == interpretation._read(entry, pair, False)
    terms = reading.source + reading.target + reading.forbidden
    assert reading.reason and all(term == " ".join(term.split()) != "" for term in terms)
