"""A term's own forms raise no alarm, and words that only look like it do."""

import pytest

from termqa.words.language import language
from termqa.words.tokens import word_spans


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
