"""From one written term to all the forms that it stands for."""

import re

from msgspec import Struct

from termqa.banks.parsing.alternatives import alternatives, at_commas, lines_of
from termqa.banks.parsing.brackets import has_acronym, without_brackets
from termqa.banks.parsing.notation import headword, uninverted, without_notation
from termqa.banks.parsing.wording import Cell, without_controls
from termqa_importers.banks.synonyms import outside_brackets, split_synonyms

# A longer text is a quotation or a message, whose punctuation is its own.
_MOST_WORDS = 14
_LONGEST = 600
_MOST_FORMS = 50
_FREE_ENDING = re.compile(r"(?<=[^\W\d_]{2})(?:\|\w*\*?|\*(?!\w))")
_OTHER_WILDCARD = re.compile(r"\||(?<![^\W\d_]{2})\*|\*(?=\w)")


class Synonym(Struct, frozen=True):
    forms: list[str]
    # What its brackets say about it.
    glosses: list[str] = []


def expansions(text: str, cell: Cell) -> list[Synonym]:
    text = without_controls(text)
    if len(text) > _LONGEST or all(map(_is_sentence, (text, cell.opposite))):
        return [Synonym([" ".join(text.split())])]
    listed = list(filter(None, split_synonyms(text)))
    if len(listed) > 1:
        cell.did("any of the synonyms")
    return [_synonym(line, cell) for term in listed for line in lines_of(term, cell)]


def stems(text: str, cell: Cell) -> list[Synonym]:
    """Read memoQ's "soupap|e" and "pomp*": the whole term if it has one, and "soupap*".

    A source that is a whole term needs no stem, which would find "pumpkin" for "pump*".
    """
    whole = re.sub("[|*]", "", text)
    stem = _OTHER_WILDCARD.sub("", _FREE_ENDING.sub("*", text))
    cut = re.findall(r"(?<!\w)(\w+)\*(?!\w)", text)
    is_whole = all(cell.morphology.knows(cell.language.fold(word)) for word in cut)
    if "*" not in stem or cell.language.unspaced or (is_whole and cell.is_source):
        return expansions(whole, cell)
    cell.did("any ending may stand for the *")
    return [Synonym([whole, stem] if is_whole else [stem])]


def _is_sentence(text: str) -> bool:
    return text.endswith(("。", "：")) or (text.endswith(tuple(".!?:")) and text.count(" ") > 3)


def _synonym(term: str, cell: Cell) -> Synonym:
    cell.glosses, cell.acronyms = [], []
    forms = _forms(term, cell)
    for acronym in cell.acronyms:
        # A translation that has no acronym of its own may well keep the source's.
        if cell.is_source and cell.opposite and not has_acronym(cell.opposite):
            cell.did(f"“{acronym}” is another name, with no translation to check")
        else:
            cell.did(f"“{acronym}” is another name for the term")
            forms.append(acronym)
    return Synonym(list(dict.fromkeys(filter(None, forms)))[:_MOST_FORMS], cell.glosses)


def _forms(term: str, cell: Cell) -> list[str]:
    forms = []
    for form in without_brackets(uninverted(without_notation(term, cell), cell), cell):
        if len(outside_brackets(form).split()) > _MOST_WORDS:
            forms.append(form)
        else:
            synonyms = at_commas(uninverted(form, cell), cell)
            forms += [option for synonym in synonyms for option in alternatives(synonym, cell)]
    return [headword(form, cell) for form in forms]
