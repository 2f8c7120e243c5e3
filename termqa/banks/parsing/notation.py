"""Removes the shorthand of dictionaries: labels, genders, stand-ins, articles and "to"."""

import re

from termqa.banks.parsing.wording import IN_QUOTES, Cell, is_article, joined, starts_small, words_in
from termqa.words.bank_phrases import phrases
from termqa.words.language import language
from termqa.words.parts_of_speech import PartOfSpeech

_ABBREVIATED = r"(?:(?:n|m|f|pl|adj|adv|loc|inv|tr|intr|v)\. ?){1,4}"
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
_INVERTED = re.compile(r"(.+?)(?:, ?([^\W\d_]{1,4}['’]?)| \(([^\W\d_]{1,4}['’]?)\))")
_PARTS_OF_SPEECH: dict[PartOfSpeech, re.Pattern[str]] = {
    "noun": re.compile(rf"\b{phrases().noun}\b", re.IGNORECASE),
    "verb": re.compile(rf"\b(?!pron){phrases().verb}\b", re.IGNORECASE),
    "adjective": re.compile(rf"\b{phrases().adjective}\b", re.IGNORECASE),
}
_QUOTED = re.compile(rf"[\"“„«]{IN_QUOTES}[\"”“»]")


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


def parts_of_speech_in(label: str) -> set[PartOfSpeech]:
    """Read a label or a bank's field: "n.f.", "phrasal verb", "n., v."."""
    named = {part for part, pattern in _PARTS_OF_SPEECH.items() if pattern.search(label)}
    # An adjective has a gender too.
    return named - {"noun"} if "adjective" in named else named


def note_label(label: re.Match[str], cell: Cell) -> None:
    cell.parts_of_speech |= parts_of_speech_in(label[0])
    cell.did(f"“{label[0].strip(', ')}” is a grammar label")


def uninverted(text: str, cell: Cell) -> str:
    """Makes "les Alliés" of "Alliés, les". A bank may mix languages in one column."""
    if not (inverted := _INVERTED.fullmatch(text)):
        return text
    term, word = inverted[1], inverted[2] or inverted[3]
    if word.lower() == cell.language.verb_marker:
        return joined(word, term)
    if not any(is_article(word, facts) for facts in (cell.language, language(""))):
        return text
    # "vitamin, A" and "Los Angeles, LA" end in no article.
    if word.isupper() and not word.endswith(("'", "’")):
        return text
    cell.did(f"“{word}” goes first")
    cell.is_inverted = True
    return joined(word, term)


def headword(text: str, cell: Cell) -> str:
    """Without its quotes, and without a leading article or "to"."""
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1]
    first, *rest = words_in(text) or [""]
    if not rest:
        return text
    bare = "".join(rest)
    if first.strip().lower() == cell.language.verb_marker and _is_verb_marker(bare, cell):
        cell.parts_of_speech.add("verb")
        return bare
    if is_article(first, cell.language) and _is_loose_article(first, bare, cell):
        cell.has_article = True
        return headword(bare, cell) if _QUOTED.fullmatch(bare) else bare
    return text


def _is_verb_marker(verb: str, cell: Cell) -> bool:
    """Whether "to" marks a verb, as in "to table → déposer" but not "to date → à ce jour"."""
    if starts_small(verb, cell.language) or not verb[0].islower():
        return False
    other = cell.opposite_morphology.language
    words = re.findall(r"\w+", cell.opposite.lower())
    has_infinitive = not other.infinitives or any(w.endswith(other.infinitives) for w in words)
    return not words or (has_infinitive and not starts_small(cell.opposite, other))


def _is_loose_article(article: str, term: str, cell: Cell) -> bool:
    """Whether an article may be dropped, unlike those of "La Haye" and "a priori"."""
    if cell.is_inverted or (article[0].isupper() and not term.islower()):
        return False
    if cell.language.plain_words(article) != [cell.language.indefinite_article]:
        return True
    opposite = words_in(cell.opposite)
    is_mirrored = len(opposite) > 1 and is_article(opposite[0], cell.opposite_morphology.language)
    return is_mirrored and cell.opposite.lower() != joined(article, term).lower()
