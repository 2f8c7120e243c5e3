"""What a note tells the translator to do, in English, French, German or Spanish."""

import re
from functools import cache, lru_cache

from msgspec import Struct

from termqa.banks.parsing.wording import IN_QUOTES
from termqa.words.bank_phrases import phrases
from termqa_importers.banks.synonyms import split_outside_brackets

_P = phrases()
_FILLERS = rf"(?:{_P.filler}\b[ ,:]*)*"
_BAN = rf"(?:(?P<order>{_P.ban})|{_P.banned})"

# A clause ends at a full stop or the like, and before what to use instead.
_CLAUSE_END = rf"[;\n!]|\.(?= |$)|(?:[,:(]| [–—-]| and| et| und| y) *(?={_FILLERS}{_P.use}\b)"
_BAN_IN_CLAUSE = rf"(?P<before>.*?)(?<![\w'-]){_BAN}(?![\w-])(?P<after>.*)"
_USE_FIRST = (
    rf"(?:{_FILLERS}(?:(?P<retires>{_P.replaced})|{_P.use})\b[ :,]*|(?:→|=>|->) *)(?P<terms>.+)"
)
_USE_LAST = r"(?P<retires>)(?P<terms>.+) (?:verwenden|benutzen)"
_INSTEAD_OF = rf"(?:^|,? ){_P.instead_of}(?:(?<=')|[ :]+)"
_KEEP = rf"{_FILLERS}{_P.keep}[ ,]*{_FILLERS}"
_FREE = rf"{_FILLERS}{_P.free}(?:[,:].*| (?:where|if|when|as|si|autant)\b.*)?"
_CONDITION = rf"\b{_P.condition}(?:\b|(?<='))"
_STYLE = rf"\b{_P.style}\b"
_ABOUT_GRAMMAR = rf"(?:{_P.place})*(?:(?:{_P.form}|{_P.noun}|{_P.verb}|{_P.adjective})s? ?){{1,3}}"
_TRIMMED = rf"[ ,:(–—-]*{_FILLERS}(.*?)(?:[ ,:]+{_P.filler})*[ ,:()–—-]*"
_QUOTED = rf"(?:[\"“„«‘]|(?<!\w)'){IN_QUOTES}(?:[\"”“»]|['’](?!\w))"
_BETWEEN_TERMS = rf",? (?:{_P.either}|nor|ni|noch) |, ?| ?/ ?"
_ANY_ORDER = (
    rf"\b(?! )(?:{_P.ban}|{_P.banned}|{_P.replaced}|{_P.keep}|{_P.free}|{_P.style}|{_P.see})\b"
)
# Scripts with no spaces have no clauses to read: a sign or a set phrase points at the wrong word.
_CITED = r"[「『“\"]([^「」『』“”\"]+)[」』”\"]"
_CROSSED_OUT = (
    rf"(?:(?:^|(?<=[、。,;；，:：(（])) ?{_P.cross}[ :：]*|(?<= ){_P.cross}[:：]?)"
    rf"(?:{_CITED}|([^\W\d][\w・'’-]*(?: [a-zà-ÿ][\w'’-]*){{0,3}}))"
    rf"|{_P.wrong_next} ?{_CITED}|{_CITED}{_P.wrong_before}"
)
_MOST_WORDS = 5
_MOST_WORDS_OF_A_CONDITION = 14
# A longer note is an essay, whose words are not meant as orders.
_LONGEST_NOTE = 400


class Instructions(Struct):
    """What a note says. `bans_it` is about its own term, and `banned` are those it names.

    After a mere "not", words may as well name a sense that is not meant: those are `doubtful`.
    """

    bans_it: bool = False
    banned: list[str] = []
    doubtful: list[str] = []
    replacements: list[str] = []
    keep: bool = False
    is_free: bool = False
    is_conditional: bool = False
    # It gives an order that no matcher can check: "avoid a literal translation".
    is_advice: bool = False
    # The terms that were named without quotes, whose words may have meant something else.
    unquoted: list[str] = []


@cache
def _re(expression: str) -> re.Pattern[str]:
    """Compiles a pattern on first use, as many banks have no notes."""
    return re.compile(expression, re.IGNORECASE)


@lru_cache(10_000)
def instructions(note: str) -> Instructions:
    told = Instructions()
    if len(note) > _LONGEST_NOTE:
        return told
    text = re.sub(r"(?<=\w)’(?=\w)", "'", re.sub(r"[^\S\n]+", " ", note))
    told.banned += ["".join(groups) for groups in _re(_CROSSED_OUT).findall(text)]
    text = _re(_CROSSED_OUT).sub(";", text)
    # Here a bracket only sets off a clause.
    text = re.sub(r"\s*\(([^()]*)\)", r" – \1;", text)
    for clause in split_outside_brackets(_re(_CLAUSE_END), text):
        _read_clause(clause.strip(" ,:–"), told)
    return told


def is_instruction(text: str) -> bool:
    """Whether a text that stands where a term might is an order, or advice on writing."""
    told = instructions(text)
    names_a_term = bool(told.banned or told.replacements) and not told.unquoted
    is_advice = told.is_advice or (bool(_re(_STYLE).match(text)) and len(text.split()) > 3)
    is_reference = bool(_re(rf"{_P.see}:? (?-i:[A-ZÀ-Þ\"“«])").match(text))
    return told.bans_it or told.keep or told.is_free or names_a_term or is_advice or is_reference


def may_be_instruction(text: str) -> bool:
    """A quick test that lets through every instruction of several words."""
    return " " in text and bool(_any_order().search(text.lower().replace("’", "'")))


@cache
def _any_order() -> re.Pattern[str]:
    return re.compile(_ANY_ORDER)


def is_remark(text: str) -> bool:
    """Whether a text after a term is an instruction, a ban or a condition."""
    told = instructions(text)
    return is_instruction(text) or bool(told.banned or told.doubtful or _re(_CONDITION).match(text))


@lru_cache(10_000)
def is_about_style(note: str) -> bool:
    return 0 < len(note) <= _LONGEST_NOTE and bool(_re(_STYLE).search(note))


def is_for_labels(note: str) -> bool:
    """Whether a note says that its entry is not for running text."""
    return bool(note and _re(_P.label).search(note))


def _read_clause(clause: str, told: Instructions) -> None:
    unquoted = _re(_QUOTED).sub(lambda quoted: "_" * len(quoted[0]), clause)
    ban = _re(_BAN_IN_CLAUSE).fullmatch(unquoted)
    if _re(_KEEP).fullmatch(clause):
        told.keep = True
    elif _re(_FREE).fullmatch(clause):
        told.is_free = True
    elif ban and _re(_STYLE).search(unquoted):
        told.is_advice = True
    elif ban and not (_re(_USE_FIRST).match(clause) and _trimmed(ban["before"])):
        before, after = clause[: ban.end("before")], clause[ban.start("after") :]
        _read_ban(before, bool(ban["order"]), after, told)
    elif _re(_STYLE).search(unquoted):
        pass
    elif _re(_CONDITION).search(unquoted):
        is_short = len(clause.split()) <= _MOST_WORDS_OF_A_CONDITION
        told.is_conditional |= is_short or bool(_re(_CONDITION).match(clause))
    elif use := _re(_USE_FIRST).fullmatch(clause) or _re(_USE_LAST).fullmatch(clause):
        right, *wrong = _re(_INSTEAD_OF).split(use["terms"], 1)
        replacements = _terms(_trimmed(right), told, may_start_small=True)
        told.replacements += replacements
        told.bans_it |= bool(use["retires"] and replacements)
        told.banned += _terms("".join(wrong), told)
    elif instead_of := _re(_INSTEAD_OF).search(unquoted):
        rest = clause[instead_of.end() :]
        if _re(_QUOTED).match(rest):
            told.banned += _terms(rest, told)
        elif not instead_of.start():
            told.doubtful += _terms(rest, told)


def _read_ban(before: str, is_order: bool, after: str, told: Instructions) -> None:
    """Finds what is banned. A term may follow "avoid", but "obsolete" only after a colon."""
    subject, rest = _trimmed(before), _trimmed(after)
    has_reason = not rest or after.lstrip()[0] in ",–—-" or _re(rf"{_P.reason}\b").match(rest)
    may_name = not has_reason and (is_order or after.lstrip().startswith(":"))
    if quoted := _re(_QUOTED).findall(before + after if may_name or is_order else before):
        told.banned += quoted if is_order or not rest or has_reason or may_name else []
    elif _re(rf"\b{_P.kind}\b").search(subject or ("" if has_reason else after)):
        told.is_advice |= is_order
    elif subject:
        told.banned += _terms(subject, told) if has_reason else []
    elif has_reason and not _re(rf"\b{_P.exception}\b").search(rest):
        told.bans_it = True
    elif may_name and (terms := _terms(rest, told)):
        told.banned += terms
    elif is_order or has_reason or _re(_P.place).match(rest):
        # A term that is to be avoided as a rule cannot be asked for.
        told.is_free |= bool(_re(rf"\b{_P.exception}\b").search(rest))
        told.is_conditional = True


def _trimmed(text: str) -> str:
    trimmed = _re(_TRIMMED).fullmatch(text)
    return trimmed[1] if trimmed else text


def _terms(text: str, told: Instructions, may_start_small: bool = False) -> list[str]:
    """The terms that a text lists, or none if it says anything else."""
    if quoted := _re(_QUOTED).findall(text):
        return quoted if _re(_QUOTED).match(text) else []
    terms = [term.strip() for term in _re(_BETWEEN_TERMS).split(text) if term.strip()]
    if (
        any(len(term.split()) > _MOST_WORDS or len(term) < 3 for term in terms)
        or (not may_start_small and any(map(_re(_P.place).match, terms)))
        or _re(_CONDITION).search(text)
        or _re(_STYLE).search(text)
    ):
        return []
    terms = [term for term in terms if not _re(_ABOUT_GRAMMAR).fullmatch(term)]
    told.unquoted += terms
    return terms
