"""A term's own forms raise no alarm, and words that only look like it do."""

import pytest

from termqa.words.language import language
from termqa.words.tokens import word_spans
from test_matching import matches

# The occurrence is between ⟦ and ⟧. A text without them must have none.
TEXTS = {
    "several lemmas": [
        ("ru", "тип", "Поле ⟦типа⟧ операции"),
        ("ru", "имя", "Нет ⟦имени⟧."),
        ("ru", "ехать", "Я ⟦еду⟧."),
        ("fr", "lever", "Cela ⟦lève⟧ une erreur."),
        ("fr", "gérer", "Il ⟦gère⟧ tout."),
        ("fr", "compter", "Il ⟦compte⟧ les voix."),
        ("fr", "demander", "Envoyez une demande."),
        ("fr", "porter", "Fermez la porte."),
        ("fr", "permettre", "Cela a ⟦permis⟧ tout."),
        ("fr", "vivre", "Ils ont ⟦vécu⟧ ici."),
        ("fr", "fournir", "Il a ⟦fourni⟧ tout."),
        ("fr", "requérir", "Cela est ⟦requis⟧."),
        ("fr", "extraire", "Il a ⟦extrait⟧ tout."),
        ("fr", "extraire", "Lisez un extrait."),
        ("fr", "partir", "Lisez la partie."),
        ("fr", "faire", "Voici les faits."),
        ("fr", "porter", "Fermez les portes."),
        ("fr", "porter", "Tu ⟦portes⟧ tout."),
        ("es", "imprimir", "Se ha ⟦impreso⟧."),
        ("it", "connettere", "Si è ⟦connesso⟧."),
        ("pt", "salvar", "Foi ⟦salvo⟧."),
        ("es", "mostrar", "Se ⟦muestra⟧ aquí."),
        ("es", "mostrar", "Tome una muestra."),
        ("it", "scrivere", "Ha ⟦scritto⟧ tutto."),
        ("de", "stellen", "An der Stelle"),
    ],
    "loan plurals and the other gender": [
        ("de", "Policy", "zwei ⟦Policies⟧"),
        ("es", "token", "dos ⟦tokens⟧"),
        ("pt", "widget", "os ⟦widgets⟧"),
        ("es", "incorporada", "el tipo ⟦incorporado⟧"),
        ("fr", "native", "un type ⟦natif⟧"),
        ("es", "incorporada", "Lo incorpora."),
    ],
    "stems that change": [
        ("lt", "veržliaraktis", "du ⟦veržliarakčius⟧"),
        ("lv", "virzulis", "⟦virzuļa⟧ gredzens"),
        ("hu", "jelszó", "a ⟦jelszavát⟧"),
        ("hu", "számla", "a ⟦számláinak⟧"),
        ("hu", "dátum", "a ⟦dátumát⟧"),
    ],
    "Turkish and Korean verbs": [
        ("tr", "indirmek", "⟦İndiriliyor⟧"),
        ("tr", "kaydetmek", "Dosya ⟦kaydedilemedi⟧."),
        ("tr", "beklemek", "Yanıt ⟦bekliyoruz⟧."),
        ("tr", "yüklemek", "⟦Yükleyin⟧."),
        ("ko", "열다", "파일을 ⟦엽니다⟧"),
        ("ko", "열다", "파일을 ⟦여세요⟧"),
        ("ko", "열다", "⟦열⟧ 수 없습니다"),
        ("ko", "보내다", "⟦보냈습니다⟧"),
        ("ko", "누르다", "⟦눌러⟧ 주세요"),
        ("ko", "바꾸다", "⟦바꿨습니다⟧"),
        ("ko", "끄다", "⟦껐습니다⟧"),
        ("ko", "듣다", "⟦들으세요⟧"),
        ("ko", "어렵다", "⟦어려운⟧ 문제"),
        ("ko", "닫다", "창을 ⟦닫으시겠습니까⟧"),
        ("ko", "열다", "열쇠가"),
    ],
    "Korean compounds": [
        ("ko", "파일", "설정⟦파일을⟧"),
        ("ko", "파일", "⟦파일⟧이름을"),
        ("ko", "파일", "PDF⟦파일을⟧"),
        ("ko", "파일", "프로파일 파일럿을"),
        ("ko", "공개", "비공개"),
        ("ko", "키페어", "⟦키 페어를⟧"),
        ("ko", "개인 정보 보호", "⟦개인정보 보호를⟧"),
    ],
    "attached words": [
        ("he", "שרת", "⟦כשהשרת⟧ מושבת"),
        ("he", "הגדרה", "⟦הגדרת⟧ השרת"),
        ("ar", "الكمامات", "ارتداء ⟦كمامات⟧"),
        ("ar", "معدٍ", "الأمراض ⟦المعدية⟧"),
        ("hi", "डाउनलोड करना", "ऐप ⟦डाउनलोड⟧ हो रहा है"),
    ],
    "parted verbs": [
        ("nl", "losdraaien", "⟦Draai⟧ moer (4) los."),
        ("de", "ausschalten", "⟦Schalten⟧ Sie die Pumpe, den Lüfter und das Licht aus."),
        ("de", "stellen", "Stellen Sie den Druck ein."),
        ("de", "stellen", "⟦Stellen⟧ Sie es auf den Tisch."),
        ("hu", "kikapcsol", "⟦Kapcsolja⟧ ki a gépet."),
        ("hu", "kikapcsol", "Kapcsolja be a gépet."),
        ("hu", "bejelentkezik", "⟦Be kell jelentkezni⟧."),
        ("da", "slå fra", "⟦Slå⟧ alarmen fra."),
        ("sv", "stänga av", "⟦Stäng⟧ den av."),
        ("fr", "cliquer sur", "⟦Cliquez deux fois sur⟧ l'icône."),
        ("fr", "cliquer sur", "Cliquez ici, sur la page."),
    ],
    "equivalent spellings": [
        ("vi", "xóa", "⟦Xoá⟧ tệp"),
        ("vi", "huỷ", "⟦Hủy⟧ lệnh"),
        ("th", "น้ำ", "เติม⟦น\u0e4d\u0e49า⟧"),
        ("th", "คำสั่ง", "เรียกใช้⟦ค\u0e4dาสั่ง⟧"),
        ("he", 'דו"ח', "את ⟦הדו״ח⟧"),
        ("he", "שרת", 'את "⟦שרת⟧" הזה'),
        ("uk", "увімкнути", "Це ⟦ввімкнули⟧."),
        ("uk", "вправа", "управа"),
    ],
    "opposites and other words": [
        ("tr", "kablolu", "Kablosuz bağlantı"),
        ("tr", "kablosuz", "Kablolu bağlantı"),
        ("tr", "ücret", "Hizmet ücretsizdir."),
        ("tr", "ücretsiz", "Hizmet ⟦ücretsizdir⟧."),
        ("hu", "érvény", "érvénytelen"),
        ("ja", "表示する", "非表示にします"),
        ("ja", "非表示", "⟦非表示⟧にします"),
        ("zh", "必要", "除非⟦必要⟧"),
        ("en", "public", "a non-public page"),
        ("ar", "مكتب", "إلى المكتبة"),
        ("ar", "مكتب", "إلى ⟦المكتب⟧"),
    ],
    "word boundaries without spaces": [
        ("ja", "京都", "東京都に住む"),
        ("ja", "京都", "⟦京都⟧に住む"),
        ("ja", "管理", "⟦管理⟧者に連絡"),
        ("zh", "京都", "他住在东京都"),
        ("zh", "和服", "产品和服务"),
        ("zh", "用户", "使⟦用户⟧满意"),
        ("th", "ยา", "สายนี้ยาว"),
        ("th", "ยา", "กิน⟦ยา⟧ทุกวัน"),
    ],
}


@pytest.mark.parametrize(
    ("lang", "term", "marked"),
    [pytest.param(*row, id=f"{topic}: {row[2]}") for topic, rows in TEXTS.items() for row in rows],
)
def test_finds_the_forms_and_nothing_else(lang, term, marked):
    expected = [part.partition("⟧")[0] for part in marked.split("⟦")[1:]]
    assert matches(lang, term, marked.replace("⟦", "").replace("⟧", "")) == expected


@pytest.mark.parametrize(
    ("languages", "bank", "source", "target", "expected"),
    [
        ("en-hu", "open = megnyitás", "Open it.", "Nyissa meg.", "note variant: Nyissa"),
        ("en-tr", "pack = paket", "Pack it.", "Paketleyin.", "note variant: Paketleyin"),
        ("en-ar", "spread = انتشار", "It can spread.", "قد ينتشر", "note variant: ينتشر"),
        ("en-ko", "send = 보내기", "It sends.", "보냅니다", "note variant: 보냅니다"),
        ("en-he", "save = שמירה", "To save", "כדי לשמור", "note variant: לשמור"),
        ("en-fr", "return = renvoie", "To return", "Renvoyer", "note variant: Renvoyer"),
        ("en-de", "pick = wählen", "Pick it.", "Wählen Sie es aus.", "note variant: Wählen"),
        ("en-fr", "order = commande", "An order", "Commandé", "warning near-miss: Commandé"),
        ("en-tr", "fee = ücret", "A fee", "Ücretsiz", "warning near-miss: Ücretsiz"),
        ("en-ja", "public = 公開", "Public", "非公開です", "warning near-miss: 公開"),
        ("en-ja", "Kyoto = 京都", "Kyoto", "東京都", "warning near-miss: 京都"),
    ],
)
def test_verdict_on_a_related_word(findings, languages, bank, source, target, expected):
    found = findings(languages, bank, source, target)
    assert [f"{f.severity} {f.kind}: {f.found or f.instead}" for f in found] == [expected]


@pytest.mark.parametrize("bank", ["aids = aides; AIDS = sida", "AIDS = sida; aids = aides"])
@pytest.mark.parametrize("term", ["AIDS", "aids"])
def test_the_entry_that_is_spelled_as_the_source_wins(findings, bank, term):
    [finding] = findings("en-fr", bank, f"It is about {term} here.", "Rien.")
    assert finding.term == term


@pytest.mark.parametrize(
    ("lang", "text", "words"),
    [
        ("zh", "😀请更换USB电池。", "请 更换 USB 电池"),
        ("zh", "𠀀，产品和服务", "𠀀 产品 和 服务"),
        ("ja", "東京都のネットワークポート", "東京 都 の ネットワーク ポート"),
        ("th", "สายนี้ยาว", "สาย นี้ ยาว"),
        ("fr", "L'eau du <b>puits</b><x/>sec, %s", "L eau du puits sec"),
        ("ar", "افحص بالمضخة.", "افحص بالمضخة"),
        ("en", "", ""),
    ],
)
def test_whole_words_in_any_script(lang, text, words):
    assert [text[slice(*span)] for span in word_spans(text, language(lang))] == words.split()


def test_two_nouns_that_look_like_forms_of_one_verb_are_no_family(findings):
    [finding] = findings("en-it", "format = formato", "The format.", "La forma.")
    assert finding.is_alarm


def test_the_opposite_passes_where_the_source_denies_the_term(findings):
    assert findings("en-zh", "fuzzy = 模糊", "It is not fuzzy.", "使用非模糊匹配。") == []
    assert findings("en-zh", "fuzzy = 模糊", "It is fuzzy.", "使用非模糊匹配。")[0].is_alarm


@pytest.mark.parametrize(
    ("word", "severity"), [("implémentations", "warning"), ("implémetnons", "error")]
)
def test_a_word_with_a_suffix_is_no_misspelling(findings, word, severity):
    [finding] = findings("en-fr", "support = implémenter", "We support it.", f"Nous {word}.")
    assert (finding.kind, finding.severity) == ("near-miss", severity)
