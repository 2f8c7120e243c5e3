"""Synonyms that only a comma or a line break parts, and so may as well be one term."""

import re

from termqa.banks.parsing.cells import Cell
from termqa.banks.parsing.wording import content_words, is_small, joined, starts_small, words_in
from termqa_importers.banks.synonyms import outside_brackets, split_outside_brackets

_COMMA = re.compile(r"(?<!\d),|,(?!\d)|[、，]")
_MOST_WORDS = 4


def lines_of(text: str, cell: Cell) -> list[str]:
    """A line break is a mere wrap beside a small word, or where a source's lines are too short."""
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    terms = lines[:1]
    for line in lines[1:]:
        last = words_in(terms[-1])[-1]
        is_open = terms[-1].count("(") > terms[-1].count(")")
        if last.endswith("-") and last[:-1].isalpha():
            terms[-1] += line
        elif is_open or line[0] in "([" or is_small(last, cell.language) or _goes_on(line, cell):
            terms[-1] = joined(terms[-1], line)
        else:
            terms.append(line)
    if len(terms) < 2:
        return terms
    opposite = cell.opposite.strip().partition("\n")[0]
    needed = content_words(opposite, cell.opposite_morphology.language)
    if cell.is_source and any(content_words(term, cell.language) < needed for term in terms):
        return [" ".join(terms)]
    cell.did("each line is a term", is_guess=True)
    return terms


def _goes_on(line: str, cell: Cell) -> bool:
    word = cell.language.plain_words(words_in(line)[0])[:1]
    return starts_small(line, cell.language) and word[0] not in cell.language.articles


def at_commas(text: str, cell: Cell) -> list[str]:
    """A name keeps its commas: it has them on both sides, or an "and", or capitals."""
    pieces = split_outside_brackets(_COMMA, text)
    if len(pieces) < 2 or not all(pieces) or _COMMA.search(outside_brackets(cell.opposite)):
        return [text]
    language = cell.language
    words = [word for piece in pieces for word in piece.split()]
    if (
        not cell.opposite
        or any(len(piece.split()) > _MOST_WORDS for piece in pieces)
        or any(word in language.conjunctions for word in words)
        or any(_goes_on(piece, cell) or not piece[0].isalpha() for piece in pieces[1:])
    ):
        return [text]
    needed = content_words(cell.opposite, cell.opposite_morphology.language)
    if not cell.is_source or all(content_words(piece, language) >= needed for piece in pieces):
        cell.did("the commas part synonyms", is_guess=True)
        return pieces
    if len(pieces) > 2 or not language.verb_marker:
        return [text]
    # An English catalogue has "nut, hex" for a hex nut.
    cell.did("also with the words after the comma first", is_guess=True)
    return [text, joined(pieces[1], pieces[0])]
