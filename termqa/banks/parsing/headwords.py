"""A term as an alphabetical list has it: with an article or "to", perhaps at its end."""

import re

from termqa.banks.parsing.cells import Cell
from termqa.banks.parsing.wording import is_article, joined, starts_small, words_in
from termqa.words.language import language

_INVERTED = re.compile(r"(.+?)(?:, ?([^\W\d_]{1,4}['’]?)| \(([^\W\d_]{1,4}['’]?)\))")
_QUOTED = re.compile(r"[\"“„«] ?([^\"“”„«»]+?) ?[\"”“»]")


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
        cell.is_verb = True
        return bare
    if is_article(first, cell.language) and _is_loose_article(first, bare, cell):
        cell.has_article = True
        return headword(bare, cell) if _QUOTED.fullmatch(bare) else bare
    return text


def _is_verb_marker(verb: str, cell: Cell) -> bool:
    """The entry "to table → déposer" is a verb, but "to date → à ce jour" is not."""
    if starts_small(verb, cell.language) or not verb[0].islower():
        return False
    other = cell.opposite_morphology.language
    words = re.findall(r"\w+", cell.opposite.lower())
    has_infinitive = not other.infinitives or any(w.endswith(other.infinitives) for w in words)
    return not words or (has_infinitive and not starts_small(cell.opposite, other))


def _is_loose_article(article: str, term: str, cell: Cell) -> bool:
    """That of "La Haye" is part of the name, and that of "a priori" is none."""
    if cell.is_inverted or (article[0].isupper() and not term.islower()):
        return False
    if cell.language.plain_words(article) != [cell.language.indefinite_article]:
        return True
    opposite = words_in(cell.opposite)
    is_mirrored = len(opposite) > 1 and is_article(opposite[0], cell.opposite_morphology.language)
    return is_mirrored and cell.opposite.lower() != joined(article, term).lower()
