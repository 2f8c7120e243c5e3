"""What counts as a term, and exactly where it is."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termqa.matching.matcher import Matcher
from termqa.matching.vocabulary import Pieces
from termqa.words.language import language
from termqa.words.morphology import morphology


def matches(lang, term, text):
    found = Matcher([term], morphology(lang)).find(["Other text.", text])[1]
    return [text[occurrence.start : occurrence.end] for occurrence in found]


def nfd(text):
    return unicodedata.normalize("NFD", text)


# The occurrence is between ⟦ and ⟧. A text without them must have none.
TEXTS = {
    "inflection": [
        ("en", "child", "Three ⟦children⟧."),
        ("en", "bundle the votes", "They ⟦bundled the vote⟧."),
        ("en", "accounting", "Open an account."),
        ("fr", "travail forcé", "Les ⟦travaux forcés⟧"),
        ("fr", "marchand", "Une rue ⟦marchande⟧"),
        ("fr", "données", "Il donne."),
        ("fr", "port", "La porte"),
        ("fr", "données", "Étant donné"),
        ("fr", "directeur", "la ⟦directrice⟧"),
        ("fr", "se connecter", "⟦Connectez⟧-vous"),
        ("es", "guardar", "⟦Guárdelo⟧"),
        ("es", "registrarse", "⟦Regístrese⟧"),
        ("de", "ausführen", "die ⟦ausgeführte⟧ Aktion"),
        ("pl", "dane", "Źródło ⟦danych⟧"),
        ("cs", "podporovat", "To ⟦nepodporuje⟧."),
        ("es", "guardar", "Puede ⟦guardarlo⟧."),
        ("es", "caso", "La casa"),
        ("es", "puerto", "La puerta"),
        ("it", "salvare", "Puoi ⟦salvarlo⟧."),
        ("pt", "botão", "Os ⟦botões⟧"),
        ("de", "elektrisches Ventil", "mit ⟦elektrischen Ventilen⟧"),
        ("nl", "klep", "de ⟦kleppen⟧"),
        ("sv", "packning", "⟦packningarnas⟧ skick"),
        ("no", "linje", "⟦linjens⟧ lengde"),
        ("ru", "учётная запись", "Нет ⟦учетной записи⟧."),
        ("lt", "degalų siurblys", "su ⟦degalų siurbliu⟧"),
        ("lv", "aizdedzes svece", "ar ⟦aizdedzes svecēm⟧"),
        ("el", "αντλία", "ΝΕΑ ⟦ΑΝΤΛΙΑ⟧"),
        ("eu", "mekanismo eragile", "⟦Mekanismo eragilearekin⟧, atea"),
    ],
    "words that the dictionary lacks": [
        ("fr", "flexicurité", "les ⟦flexicurités⟧"),
        ("ru", "блокчейн", "в ⟦блокчейнах⟧"),
        ("de", "Zorbventil", "mit ⟦Zorbventilen⟧"),
        ("fr", "zorb", "la zorbification"),
    ],
    "a vowel that comes and goes": [
        ("cs", "makro", "seznam ⟦maker⟧"),
        ("uk", "мітка", "список ⟦міток⟧"),
        ("sl", "zavihek", "na ⟦zavihku⟧"),
        ("hr", "predložak", "iz ⟦predloška⟧"),
        ("bs", "predložak", "iz ⟦predloška⟧"),
        ("sr-Latn", "predložak", "iz ⟦predloška⟧"),
        ("hr", "vrijeme", "nema ⟦vremena⟧"),
    ],
    "nouns and adjectives whose forms are listed as other words": [
        ("de", "Job", "Alle ⟦Jobs⟧"),
        ("de", "Kur", "Der Kurs"),
        ("de", "gesteuert", "eine ⟦gesteuerte⟧ Anlage"),
        ("de", "Angestellter", "für die ⟦Angestellten⟧"),
        ("de", "Vorsitzender", "mit dem ⟦Vorsitzenden⟧"),
        ("de", "Verwalter", "Konten verwalten"),
        ("de", "Sender", "Jetzt senden"),
        ("en", "axis", "both ⟦axes⟧"),
        ("es", "máximo", "la velocidad ⟦máxima⟧"),
        ("fr", "complet", "les listes ⟦complètes⟧"),
        ("it", "ultimo", "l'⟦ultima⟧ riga"),
        ("nl", "naam", "alle ⟦namen⟧"),
        ("nl", "lid", "alle ⟦leden⟧"),
        ("pt", "baixo", "tensão ⟦baixa⟧"),
    ],
    "words of two letters": [
        ("fr", "an", "dans deux ⟦ans⟧"),
        ("fr", "an", "un ange"),
        ("en", "go", "It is ⟦going⟧."),
        ("en", "ad", "Block ⟦ads⟧"),
    ],
    "verbs whose forms are listed as other words": [
        ("en", "write", "when ⟦writing⟧ to it"),
        ("en", "develop", "It was ⟦developed⟧ here."),
        ("en", "signal", "It is ⟦signalled⟧."),
        ("en", "unit", "The United States"),
        ("en", "singe", "We think of the thing."),
        ("fr", "lever", "en ⟦levant⟧ une exception"),
        ("fr", "déclencher", "un test ⟦déclenchant⟧ l'alarme"),
        ("fr", "lier", "Les noms sont ⟦liés⟧."),
        ("fr", "offrir", "Il ⟦offre⟧ un choix."),
        ("fr", "offrir", "Une offre spéciale"),
        ("fr", "monter", "Le montant dû"),
        ("fr", "compter", "Ouvrez un compte."),
        ("fr", "importer", "C'est important."),
        ("fr", "menaces", "une ⟦menace⟧"),
        ("fr", "menaces", "Ils sont menacés."),
        ("de", "wiederholen", "Der Test wird ⟦wiederholt⟧."),
        ("de", "anfragen", "Es wurde ⟦angefragt⟧."),
        ("de", "fahren", "Die Fahrt"),
        ("es", "ajustar", "⟦Ajuste⟧ el volumen."),
        ("es", "ajustar", "Es un ajuste fino."),
        ("es", "elegir", "⟦Elija⟧ un archivo."),
        ("es", "estar", "Abra este archivo."),
        ("pt", "tocar", "⟦Toque⟧ no ícone."),
        ("it", "escludere", "Le righe sono ⟦escluse⟧."),
        ("nl", "gebruiken", "⟦Gebruik⟧ een wachtwoord."),
        ("nl", "uitvoeren", "Het is ⟦uitgevoerd⟧."),
        ("nl", "uitvoeren", "Lange uitvoer"),
        ("nl", "uitschakelen", "Het is ⟦uitgeschakeld⟧."),
        ("pl", "użyć", "⟦użytych⟧ plików"),
        ("da", "slette", "⟦Slet⟧ filen."),
        ("da", "vare", "Det var godt."),
        ("no", "tømme", "⟦Tøm⟧ listen."),
        ("sv", "rita", "Hon ⟦ritar⟧."),
        ("fi", "ladata", "⟦Lataa⟧ tiedosto."),
        ("fi", "poistaa", "⟦Poistetaanko⟧ tiedosto?"),
        ("fi", "tulostaa", "Napsauta ⟦tulostaaksesi⟧."),
        ("eu", "ezabatu", "Fitxategia ⟦ezabatuta⟧ dago."),
        ("eu", "bidali", "Mezua ⟦bidaltzeko⟧"),
        ("eu", "idatzi", "⟦Idazten⟧ ari da."),
        ("eu", "kopiatu", "Kopia bat"),
    ],
    "compounds": [
        ("de", "Pumpe", "Die Öl⟦pumpen⟧"),
        ("de", "Pumpe", "Der Kühlmittel⟦pumpen⟧antrieb"),
        ("de", "Pumpe", "Die Straßen⟦pumpe⟧"),
        ("de", "Pumpe", "Die ABS-⟦Pumpe⟧"),
        ("de", "Bremse", "Die ⟦Brems⟧scheibe"),
        ("de", "Arbeit", "Die ⟦Arbeits⟧zeit"),
        ("de", "Auto", "Die Autoren"),
        ("de", "Freund", "Die Freundschaft"),
        ("de", "aktivieren", "Deaktivieren"),
        ("de", "Raucher", "Nichtraucher"),
        ("en", "website", "our ⟦web site⟧"),
        ("de", "Trag", "Der Vertrag"),
        ("sv", "pump", "olje⟦pumpen⟧"),
        ("sv", "port", "en rapport"),
        ("nl", "pomp", "de brandstof⟦pomp⟧"),
        ("fi", "sopimus", "työ⟦sopimuksen⟧ ehdot"),
        ("en", "data set", "Two ⟦datasets⟧"),
    ],
    "elision and contraction": [
        ("fr", "anneau", "Remplacez l’⟦anneau⟧."),
        ("fr", "anneau", "et l'⟦anneau⟧, jusqu'ici"),
        ("fr", "en vertu de", "⟦En vertu du⟧ Règlement"),
        ("fr", "le directeur du budget", "au ⟦directeur du budget⟧"),
        ("fr", "taxe sur le produit", "⟦taxes sur les produits⟧"),
        ("fr", "reddition de comptes", "reddition des comptes"),
        ("it", "acqua", "il livello dell'⟦acqua⟧"),
        ("en", "minister", "the ⟦minister⟧'s staff"),
        ("en", "win", "It won't."),
        ("uk", "комп'ютер", "на ⟦комп’ютері⟧"),
    ],
    "attached articles and particles": [
        ("ar", "مضخة", "افحص ⟦بالمضخة⟧"),
        ("ar", "كتاب", "هذا ⟦الكِتَاب⟧"),
        ("he", "שרת", "התחבר ⟦לשרת⟧"),
        ("ko", "서버", "⟦서버에서는⟧ 안 됩니다"),
        ("ko", "저장하다", "파일을 ⟦저장합니다⟧"),
        ("ko", "서버", "옵서버가"),
        ("tr", "İzmir", "⟦İzmir⟧'de"),
        ("de", "ausschalten", "⟦Schalten⟧ Sie den Motor aus."),
        ("de", "ausschalten", "Schalten Sie aus dem Menü um."),
        ("de", "angeben", "⟦Geben⟧ Sie Name, Ort und Version 2.0 an."),
        ("nl", "toevoegen", "⟦Voeg⟧ het toe aan de lijst."),
        ("nl", "invoeren", "om het ⟦in te voeren⟧"),
        ("en", "turn off", "⟦Turn⟧ it off now."),
        ("he", "משתמש", "⟦המשתמשים⟧"),
        ("en", "switch off", "⟦Switch⟧ the motor off."),
    ],
    "scripts without spaces": [
        ("zh", "电池", "请更换⟦电池⟧。"),
        ("zh", "USB 端口", "连接到⟦USB端口⟧上"),
        ("ja", "保存する", "ファイルを⟦保存⟧します"),
        ("ja", "開く", "ファイルを⟦開き⟧ます"),
        ("ja", "ログ", "⟦ログ⟧ファイル"),
        ("ja", "ログ", "ダイアログ"),
        ("ja", "ファイル", "$name⟦ファイル⟧を開く"),
        ("ja", "ポート", "サポートに連絡"),
        ("ja", "ポート", "ネットワーク⟦ポート⟧を開く"),
        ("ja", "サーバー", "⟦ｻｰﾊﾞｰ⟧に接続"),
        ("ja", "サーバー", "⟦サーバ⟧に接続"),
        ("th", "แบตเตอรี่", "เปลี่ยน⟦แบตเตอรี่⟧ใหม่"),
    ],
    "spellings that make no difference": [
        ("fr", "sûreté", nfd("La ⟦sûreté⟧ d'abord")),
        ("fr", nfd("sûreté"), "La ⟦sûreté⟧"),
        ("hi", "किताब", "यह ⟦किताब⟧ है"),
        ("hi", "कम", "यह कमी है"),
        ("fr", "nœud", "un ⟦noeud⟧"),
        ("fr", "fichier", "un ⟦ﬁchier⟧"),
        ("fr", "classe A", "⟦classe\u00a0A⟧"),
        ("fr", "porte-parole", "le ⟦porte\u2011parole⟧"),
        ("fr", "porte-parole", "le ⟦porte parole⟧"),
        ("en", "by-election", "a ⟦byelection⟧"),
        ("en", "email", "two ⟦e-mails⟧"),
        ("de", "Netzteil", "das ⟦Netz\u00adteil⟧"),
        ("fr", "fichier", "&⟦Fichier⟧"),
        ("fr", "ouvrir", "⟦Ou_vrir⟧…"),
        ("fr", "enregistrer sous", "⟦Enregistrer ~sous⟧"),
        ("fr", "sûreté", "la ⟦s&ucirc;ret&#233;⟧"),
        ("en", "fuel pump", "😀 ⟦fuel \n pump⟧"),
    ],
    "markup": [
        ("en", "fuel pump", '<g id="1">⟦fuel</g> <b>pump⟧</b>'),
        ("en", "fuel pump", "{1}⟦fuel{2} pump⟧"),
        ("en", "fuel pump", "⟦fuel<br/>pump⟧"),
        ("en", "pump", "<b>⟦p</b>ump⟧"),
        ("en", "pump", "valve<x/>⟦pump⟧"),
        ("en", "port", "sup<b>port</b>"),
        ("fr", "anneau", "l'<b>⟦anneau⟧</b>"),
        ("en", "fuel pump", "<td>fuel</td><td>pump</td>"),
        ("en", "pump", '<a title="the pump here">x</a>'),
        ("en", "pump", '<bpt id="1">&lt;pump&gt;</bpt>'),
        ("en", "pump", "{pump} {{ pump }} ${pump} %(pump)s $pump %PUMP%"),
        ("en", "pump", "www.pump.org pump@example.org example.org/pump/"),
        ("en", "pump", "if a < b, the ⟦pump⟧ runs while c > d"),
        ("en", "pump", r"--pump C:\pump pump.example.com [x](/pump)"),
        ("en", "pump", '<a title="a > pump">'),
        ("fr", "fichier choisi", "⟦fichier(s) choisi(s)⟧"),
        ("en", "pump", "50% ⟦pump⟧"),
        ("en", "file", "{count, plural, one {# ⟦file⟧}}"),
    ],
    "punctuation and acronyms": [
        ("en", "fuel pump", "Add fuel. Pump it."),
        ("en", "fuel pump", "Fuel - Pump"),
        ("en", "St. Lawrence", "the ⟦St Lawrence⟧"),
        ("en", "C", "Learn C++ and C#."),
        ("en", ".NET", "Use ⟦.NET⟧, not the net."),
        ("en", "NGO", "Two ⟦NGOs⟧"),
        ("en", "CO2", "⟦CO₂⟧"),
        ("en", "US", "the ⟦U.S⟧. said"),
        ("en", "IT", "It is."),
        ("en", "UNESCO", "unesco"),
        ("en", "SAFETY VALVE", "the ⟦safety valves⟧"),
        ("fi", "EU", "⟦EU⟧:n"),
    ],
}


@pytest.mark.parametrize(
    ("lang", "term", "marked"),
    [pytest.param(*row, id=f"{topic}: {row[2]}") for topic, rows in TEXTS.items() for row in rows],
)
def test_finds_the_term_exactly_where_it_is(lang, term, marked):
    expected = [part.partition("⟧")[0] for part in marked.split("⟦")[1:]]
    assert matches(lang, term, marked.replace("⟦", "").replace("⟧", "")) == expected


def test_a_phrase_does_not_run_from_one_text_into_the_next():
    found = Matcher(["fuel pump"], morphology("en")).find(["Add fuel", "pump it", "fuel pump"])
    assert [len(found[index]) for index in range(3)] == [0, 0, 1]


ODD_TEXT = st.text(st.sampled_from([*"al'’ ,.?-&_<>{}%/\n\0é\u0301ß電😀"]), max_size=30)


@given(before=ODD_TEXT, lang=st.sampled_from(["fr", "de", "ja"]))
def test_offsets_are_true_after_any_text(before, lang):
    assert matches(lang, "pompe", f"{before} > pompe") == ["pompe"]


@given(texts=st.lists(ODD_TEXT | st.text(max_size=40), max_size=4))
def test_pieces_add_up_to_the_text(texts):
    numbers = {}
    pieces = Pieces(lambda piece: numbers.setdefault(piece, len(numbers)), language("fr"))
    for text in texts * 2:
        found, spaces = pieces.cut(text)
        known = list(numbers)
        assert "".join(known[n] + " " * s for n, s in zip(found, spaces, strict=True)) == f"{text} "
