"""Splits a term's alternatives: at a slash, an "or", a comma or a line break."""

import re

from termqa.banks.parsing.wording import (
    Cell,
    content_words,
    is_small,
    joined,
    starts_small,
    starts_with_infinitive,
    words_in,
)
from termqa.words.bank_phrases import phrases
from termqa.words.language import Language
from termqa_importers.banks.synonyms import outside_brackets, split_outside_brackets

_SLASH = re.compile("[/／]")
EITHER = re.compile(rf" ({phrases().either}) ")
_AROUND_SLASH = re.compile(r"([^\s/]*) ?[/／] ?(?=([^\s/]*))")
_UNIT = re.compile(phrases().unit, re.IGNORECASE)
_MOST_ALTERNATIVES = 8
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|[、，،]")
_MOST_WORDS = 4


def alternatives(text: str, cell: Cell) -> list[str]:
    if "/" in text or "／" in text:
        return _at_slashes(text, cell)
    either = EITHER.search(text)
    # "ou" gives a choice only where the source has no "or" or "and" for it to translate.
    if cell.is_source or not either or not _is_lone_conjunction(either[1], cell):
        return [text]
    pieces = split_outside_brackets(re.compile(f",?{re.escape(either[0])}"), text)
    if not 1 < len(pieces) <= _MOST_ALTERNATIVES:
        return [text]
    cell.did(f"“{either[1]}” is no part of the term", is_guess=True)
    return _with_shared_words(pieces, cell)


def _is_lone_conjunction(word: str, cell: Cell) -> bool:
    joining = cell.opposite_morphology.language.conjunctions & {"and", "or", "et", "ou"}
    joining |= {"und", "oder", "y", "o", "e", "&"}
    has_its_own = "/" in cell.opposite or not joining.isdisjoint(cell.opposite.lower().split())
    return word in cell.language.conjunctions and bool(cell.opposite) and not has_its_own


def _at_slashes(text: str, cell: Cell) -> list[str]:
    pieces = split_outside_brackets(_SLASH, text)
    if not 1 < len(pieces) <= _MOST_ALTERNATIVES or not all(pieces):
        return [text]
    opposite = outside_brackets(cell.opposite)
    if _is_one_term(outside_brackets(text), cell.language, "/" in opposite or "-" in opposite):
        return [text]
    if "/" in opposite and _is_one_term(opposite, cell.opposite_morphology.language, True):
        return [text]
    is_spaced = " / " in text
    # Both sides of "input/output → entrée/sortie" name two things at once.
    if not is_spaced and all(len(words_in(piece)) == 1 for piece in pieces):
        is_mirrored = "/" in opposite.replace(" / ", "") or _joins_two_words(opposite, text)
        if is_mirrored and not (_look_alike(*pieces[:2]) or _are_alike(opposite)):
            cell.did("the slash is part of the term", is_guess=True)
            return [text]
    return _with_shared_words(pieces, cell, is_spaced)


def _is_one_term(text: str, language: Language, is_joined_opposite: bool) -> bool:
    """Whether a slash is a part of the term: km/h, HIV/AIDS, 40/60 ratio, and/or."""
    if "://" in text or text.startswith("www."):
        return True
    for left, right in _AROUND_SLASH.findall(text):
        right_word = "".join(words_in(right)[:1]) if right[1:2] in "'’" else right
        is_phrase = " " in text.strip() and is_small(right_word, language)
        capitals = left.isupper() + right.isupper()
        if (
            left[-1:].isdigit()
            or right[:1].isdigit()
            or left.endswith("-")
            or capitals == 2
            or (capitals and is_joined_opposite)
            or _UNIT.fullmatch(right.rstrip("."))
            or {left.lower(), right.lower()} <= language.conjunctions
            or (any(len(w) < 3 and w.isascii() for w in (left, right)) and not is_phrase)
        ):
            return True
    return False


def _joins_two_words(opposite: str, text: str) -> bool:
    """Whether the other side joins the two words: "client-serveur", "lecture et écriture"."""
    is_coordinated = re.fullmatch(r"\w+ (?:and|or|et|ou|und|oder|y|o) \w+", opposite)
    halves = opposite.split("-")
    return bool(is_coordinated) or (len(halves) == 2 and _look_alike(halves[0], text))


def _are_alike(text: str) -> bool:
    return "/" in text and _look_alike(*text.split("/")[:2])


def _look_alike(one: str, other: str) -> bool:
    return len(one) >= 4 and one[:4].lower() == other[:4].lower()


def _with_shared_words(pieces: list[str], cell: Cell, is_spaced: bool = False) -> list[str]:
    """Each alternative in full: "oral/written test" has "oral test". A head is shared too."""
    words = [words_in(piece) for piece in pieces]
    first, last = words[0], words[-1]
    anchored = [_from_anchor(first, later, cell.language) for later in words[1:]]
    if all(anchored):
        return _either([pieces[0], *anchored], cell)
    head, tail = "".join(first[:-1]), "".join(last[1:])
    opposite = cell.opposite.replace("/", " ")
    is_short = content_words(opposite, cell.opposite_morphology.language) == 1
    has_acronym = any(piece.isupper() for piece in pieces) and not "".join(pieces).isupper()
    if is_spaced or has_acronym or not (head or tail) or _end_alike(first, last):
        return _either(pieces, cell)
    options = [first[-1], *pieces[1:-1], last[0]]
    shared = [joined(head, option, tail) for option in options]
    if head and not tail and _is_verb_of(last[0], first[-1], cell.language):
        return _either(shared, cell)
    # One word has a short translation, unless it is a compound.
    if is_short and (cell.is_source or not cell.opposite_morphology.language.links):
        return _either(pieces, cell, is_guess=True)
    if _are_of_a_kind(first[-1].strip(), last[0].strip(), cell) or "/" in cell.opposite:
        return _either(shared, cell)
    whole = [] if cell.is_source else [p for p in pieces if not starts_small(p, cell.language)]
    return _either(shared + whole, cell, is_guess=True)


def _either(forms: list[str], cell: Cell, is_guess: bool = False) -> list[str]:
    cell.did("any of the alternatives", is_guess)
    # A small word on its own would pass any translation.
    return list(dict.fromkeys([f for f in forms if content_words(f, cell.language)] or forms))


def _from_anchor(first: list[str], later: list[str], language: Language) -> str:
    """The alternative in full, if its first word shows where it takes over from the first piece."""
    plain = [language.plain_words(word)[:1] for word in first]
    anchor = language.plain_words(later[0])[:1]
    places = [index for index, word in enumerate(plain) if word == anchor]
    if len(later) < 2:
        return ""
    if not places and is_small(later[0], language) and anchor[0] not in language.articles:
        places = [index for index in range(1, len(first) - 1) if is_small(first[index], language)]
        places = [index for index in places if index - 1 not in places]
    return joined("".join(first[: places[-1]]), "".join(later)) if places else ""


def _end_alike(first: list[str], last: list[str]) -> bool:
    return len(last) > 1 and first[-1].strip().lower().endswith(last[-1].strip().lower())


def _is_verb_of(verb: str, noun: str, language: Language) -> bool:
    """Whether the two have one stem, as in "ileri sarım/sarmak"."""
    stems = (verb.removesuffix(end) for end in language.infinitives if verb.endswith(end))
    return any(len(stem) > 2 and noun.startswith(stem) for stem in stems)


def _are_of_a_kind(one: str, other: str, cell: Cell) -> bool:
    """Whether two words can take each other's place, as verbs, adjectives or small words."""
    language = cell.language
    return (
        all(starts_with_infinitive(word, cell.morphology) for word in (one, other))
        or all(word.endswith(language.relational) for word in (one, other))
        or all(is_small(word, language) for word in (one, other))
        or _look_alike(one, other)
        or (len(one) > 3 and one[-2:] == other[-2:])
    )


def lines_of(text: str, cell: Cell) -> list[str]:
    """The terms on a cell's lines. A break beside a small word or short lines only wraps."""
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


def _are_one_family(terms: list[str]) -> bool:
    """Whether they start or end alike: "parse, parser" and "little-endian, big-endian"."""
    if not all(term.islower() and term.count(" ") < 2 for term in terms):
        return False
    lasts = {re.split("[ -]", term)[-1] for term in terms}
    return len(lasts) == 1 or all(_look_alike(terms[0], term) for term in terms)


def at_commas(text: str, cell: Cell) -> list[str]:
    """Synonyms between commas. A name keeps them: it has them on both sides, or an "and"."""
    pieces = split_outside_brackets(_COMMA, text)
    if len(pieces) < 2 or not all(pieces):
        return [text]
    if len(opposites := split_outside_brackets(_COMMA, cell.opposite)) > 1:
        if len(pieces) != len(opposites) or not any(map(_are_one_family, (pieces, opposites))):
            return [text]
        cell.did("the commas part related terms", is_guess=True)
        return pieces
    language = cell.language
    words = [word for piece in pieces for word in piece.split()]
    # Where one word translates one word, what follows does not go on from it.
    is_whole = (
        not cell.is_source and cell.opposite.islower() and " " not in cell.opposite + pieces[0]
    )
    if (
        not cell.opposite
        or any(len(piece.split()) > _MOST_WORDS for piece in pieces)
        or any(word in language.conjunctions for word in words)
        or any(not piece[0].isalpha() for piece in pieces[1:])
        or (not is_whole and any(_goes_on(piece, cell) for piece in pieces[1:]))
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
