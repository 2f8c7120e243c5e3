"""What a note tells the translator to do, in English, French, German or Spanish."""

import re
from functools import lru_cache

from msgspec import Struct

from termqa.words.bank_phrases import phrases
from termqa_importers.banks.synonyms import split_outside_brackets

_P = phrases()
_FILLERS = rf"(?:{_P.filler}\b[ ,:]*)*"


def _pattern(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.IGNORECASE)


# A clause ends at a mark, and at a comma or a colon before the next instruction.
_CLAUSE_END = _pattern(
    rf"[;\n!]|\.(?= |$)| [–—-] |(?:[,:]| and| et| und| y) +(?={_FILLERS}(?:{_P.ban}|{_P.use})\b)"
)
_BAN_FIRST = _pattern(rf"{_FILLERS}{_P.ban}\b[ :]*(?P<terms>.*)")
_BAN_LAST = _pattern(rf"(?P<terms>.+?)[ :]+{_FILLERS}{_P.ban}")
_USE_FIRST = _pattern(rf"(?:{_FILLERS}{_P.use}\b[ :,]*|(?:→|=>|->) *)(?P<terms>.+)")
_USE_LAST = _pattern(r"(?P<terms>.+) (?:verwenden|benutzen)")
_INSTEAD_OF = _pattern(rf"(?:^|,? ){_P.instead_of}(?:(?<=')|[ :]+)")
_KEEP = _pattern(rf"{_FILLERS}{_P.keep}[ ,]*{_FILLERS}")
_FREE = _pattern(rf"{_FILLERS}{_P.free}(?:[,:].*| (?:where|if|when|as|si|autant)\b.*)?")
_ANY_ORDER = re.compile(rf"\b(?:{_P.ban}|{_P.keep}|{_P.free}|{_P.style})\b")
_EXCEPTION = _pattern(rf"\b{_P.exception}\b")
_CONDITION = _pattern(rf"\b{_P.condition}(?:\b|(?<='))")
_STYLE = _pattern(rf"\b{_P.style}\b")
_TRIMMED = _pattern(rf"{_FILLERS}(.*?)(?:[ ,]+{_P.filler})*[ :]*")
_QUOTED = re.compile(r"(?:[\"“„«‘]|(?<!\w)') ?([^\"“”„«»]+?) ?(?:[\"”“»]|['’](?!\w))")
_BETWEEN_TERMS = _pattern(rf",? (?:{_P.either}|nor|ni|noch) |, ?| ?/ ?")
# After these, "do not use" says where, and not what.
_NO_TERM = _pattern(
    r"(?:an?|the|for|in|as|with|on|to|at|of|by|pour|dans|en|au|avec|comme|d[e']|une?|für|bei|im"
    r"|als|mit|eine?|para|con|como)(?:\s|(?<='))"
)
_MOST_WORDS = 5
# A longer note is an essay, whose words are not meant as orders.
_LONGEST_NOTE = 400
_MOST_WORDS_OF_A_CONDITION = 14


class Instructions(Struct):
    """`bans_it` is about the term that the note belongs to, and `banned` are those it names."""

    bans_it: bool = False
    banned: list[str] = []
    replacements: list[str] = []
    keep: bool = False
    is_free: bool = False
    is_conditional: bool = False
    # A term was named without quotes, so its words may have meant something else.
    is_guess: bool = False


@lru_cache(10_000)
def instructions(note: str) -> Instructions:
    told = Instructions()
    if len(note) > _LONGEST_NOTE:
        return told
    text = re.sub(r"(?<=\w)’(?=\w)", "'", re.sub(r"[^\S\n]+", " ", note))
    for clause in split_outside_brackets(_CLAUSE_END, text.replace("(", ";").replace(")", ";")):
        _read_clause(clause.strip(" ,:"), told)
    return told


def is_instruction(text: str) -> bool:
    """Whether a text that stands where a term might is an order, or advice on writing."""
    told = instructions(text)
    names_a_term = bool(told.banned or told.replacements) and not told.is_guess
    is_advice = bool(_STYLE.match(text)) and len(text.split()) > 3
    return told.bans_it or told.keep or told.is_free or names_a_term or is_advice


def may_be_instruction(text: str) -> bool:
    """A quick test that lets through every instruction of several words."""
    return " " in text and bool(_ANY_ORDER.search(text.lower().replace("’", "'")))


def is_remark(text: str) -> bool:
    """A wider test, for a text that stands after a term."""
    return is_instruction(text) or bool(_CONDITION.match(text) or instructions(text).banned)


@lru_cache(10_000)
def is_about_style(note: str) -> bool:
    return len(note) <= _LONGEST_NOTE and bool(_STYLE.search(note))


def _read_clause(clause: str, told: Instructions) -> None:
    if _KEEP.fullmatch(clause):
        told.keep = True
    elif _FREE.fullmatch(clause):
        told.is_free = True
    elif ban := _BAN_FIRST.fullmatch(clause) or _BAN_LAST.fullmatch(clause):
        _read_ban(_trimmed(ban["terms"]), told)
    elif _STYLE.search(clause):
        pass
    elif _CONDITION.search(_QUOTED.sub("", clause)):
        is_short = len(clause.split()) <= _MOST_WORDS_OF_A_CONDITION
        told.is_conditional = told.is_conditional or is_short or bool(_CONDITION.match(clause))
    elif use := _USE_FIRST.fullmatch(clause) or _USE_LAST.fullmatch(clause):
        right, *wrong = _INSTEAD_OF.split(use["terms"], 1)
        told.replacements += _terms(_trimmed(right), told, may_start_small=True)
        told.banned += _terms("".join(wrong), told)
    elif instead_of := _INSTEAD_OF.match(clause):
        told.banned += _terms(clause[instead_of.end() :], told)


def _read_ban(what: str, told: Instructions) -> None:
    if not what:
        told.bans_it = True
    elif terms := _terms(what, told):
        told.banned += terms
    elif not _STYLE.search(what) and not _QUOTED.search(what):
        # A term that is to be avoided as a rule cannot be asked for.
        told.is_free = told.is_free or bool(_EXCEPTION.search(what))
        told.is_conditional = True


def _trimmed(text: str) -> str:
    trimmed = _TRIMMED.fullmatch(text)
    return trimmed[1] if trimmed else text


def _terms(text: str, told: Instructions, may_start_small: bool = False) -> list[str]:
    """The terms that a text lists, or none if it says anything else."""
    if quoted := _QUOTED.findall(text):
        rest = _BETWEEN_TERMS.sub("", _QUOTED.sub("_", text)).strip("_ ")
        return [] if _trimmed(rest) else quoted
    terms = [term.strip() for term in _BETWEEN_TERMS.split(text) if term.strip()]
    if (
        any(len(term.split()) > _MOST_WORDS for term in terms)
        or (not may_start_small and any(map(_NO_TERM.match, terms)))
        or _CONDITION.search(text)
        or _STYLE.search(text)
    ):
        return []
    told.is_guess = told.is_guess or bool(terms)
    return terms
