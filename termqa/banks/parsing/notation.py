"""The shorthand of dictionaries: labels, genders, and stand-ins for a verb's object."""

import re

from termqa.banks.parsing.cells import Cell
from termqa.words.bank_phrases import phrases

_ABBREVIATED = r"(?:(?:n|m|f|pl|adj|adv|loc|inv|tr|intr|(?P<verb>v))\. ?){1,4}"
_LABEL = re.compile(rf",? {_ABBREVIATED}$|(?<=[^\W\d]) (?:[mfn]|\{{\w{{1,4}}\}})$")
_LEADING_LABEL = re.compile(rf"{_ABBREVIATED}(?<= )(?=\w{{3}})")
_ENDING = re.compile(
    rf"(?<=[^\W\d_]{{4}})(?:(?:/-?|[·*:_]){phrases().ending}|-e(?! [A-Z]))(?:[·-]s)?"
    r"(?![\w'’-]| \w+/)"
    r"|, -\w{1,6}\b|(?<=[^\W\d]{3})\*+$"
)
_SOMEONE = re.compile(rf"(?<!\S){phrases().someone}(?!\S)")
_TWO_ARTICLES = re.compile(r"(?:le/la|la/le|un/une|el/la|los/las|un/una|der/die|il/la|o/a) ")
# In a term of plain words, these are the only signs of any of it.
_SIGN = re.compile(rf" [mfn]$|-e\b|_| NOT | PAS | NICHT |\b{phrases().someone}(?!\S)")


def has_notation(plain_words: str) -> bool:
    return bool(_SIGN.search(plain_words))


def without_notation(text: str, cell: Cell) -> str:
    if ending := _ENDING.search(text):
        cell.did(f"“{ending[0].strip(', ')}” is an ending")
        text = _ENDING.sub("", text)
    for pattern in (_LABEL.search, _LEADING_LABEL.match):
        if label := pattern(text):
            note_label(label, cell)
            text = text[: label.start()] + text[label.end() :]
    if (someone := _SOMEONE.search(text)) and someone[0] != text:
        cell.did(f"“{someone[0]}” stands for any object")
        text = " ".join(_SOMEONE.sub("", text).split())
    articles = _TWO_ARTICLES.match(text)
    return text[articles.end() :] if articles else text


def note_label(label: re.Match[str], cell: Cell) -> None:
    cell.is_verb = cell.is_verb or bool(label["verb"])
    cell.did(f"“{label[0].strip(', ')}” is a grammar label")
