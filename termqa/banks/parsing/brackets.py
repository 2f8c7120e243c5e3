"""What a part in brackets is: optional, or a gloss, a label, an acronym or an address."""

import re
from itertools import product

from termqa.banks.parsing.alternatives import alternatives
from termqa.banks.parsing.notation import note_label
from termqa.banks.parsing.notes import is_about_style, is_remark
from termqa.banks.parsing.wording import Cell, is_small, joined, starts_small, words_in
from termqa.words.bank_phrases import phrases
from termqa.words.language import without_accents

_P = phrases()
_BRACKET = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)|\[([^\[\]]*)\]|（([^（）]*)）")
_ADDRESS = re.compile(r"https?://|www\.")
_LABELS = rf"(?:(?:{_P.grammar}|{_P.noun}|{_P.verb}|{_P.adjective})\b[.,/& ]*)+"
_LABEL = re.compile(_LABELS, re.IGNORECASE)
_PREFERRED = re.compile(_P.preferred, re.IGNORECASE)
_GLOSS = re.compile(rf"{_P.gloss}(?![\w'’-])|.*[=:;,\"“«]|.*\betc\b", re.IGNORECASE)
_ACRONYM = re.compile(r"(?=(?:\S*[A-ZÀ-ÞА-Я]){2})(?:\S*[A-ZÀ-ÞА-Я]s?|[A-Z][A-Z\d.]+)")
_MOST_BRACKETS = 3
_MOST_OPTIONAL_WORDS = 4


def without_brackets(text: str, cell: Cell) -> list[str]:
    """The forms that a term stands for, the fullest first."""
    brackets = list(_BRACKET.finditer(text))
    if not brackets or len(brackets) > _MOST_BRACKETS or brackets[0][0] == text:
        return _with_acronym_after_colon(text, cell)
    choices: list[list[str]] = []
    end = 0
    for bracket in brackets:
        choices += [[text[end : bracket.start()]], _choices(bracket, cell)]
        end = bracket.end()
    forms = ("".join(parts).replace(" ,", ",") for parts in product(*choices, [text[end:]]))
    return list(dict.fromkeys(filter(None, (joined(*form.split()) for form in forms))))


def has_acronym(text: str) -> bool:
    return any(_is_acronym(word.strip("()[]（）:,;")) for word in text.split())


def _is_acronym(text: str) -> bool:
    return len(text) <= 12 and bool(_ACRONYM.fullmatch(text))


def _with_acronym_after_colon(text: str, cell: Cell) -> list[str]:
    name, _, acronym = text.rpartition(": ")
    if not (name and _abbreviates(acronym, name)):
        return [text]
    cell.acronyms.append(acronym)
    return [name.strip()]


def _choices(bracket: re.Match[str], cell: Cell) -> list[str]:
    """What may stand in the place of a bracket."""
    inside = bracket[bracket.lastindex or 0].strip()
    before, after = bracket.string[: bracket.start()], bracket.string[bracket.end() :]
    is_last = not _BRACKET.sub("", after).strip(" .")
    is_attached = before[-1:].isalnum() or after[:1].isalnum() or before.endswith(")")
    if is_attached and not bracket[3] and (choices := _in_a_word(bracket[0], before, after, cell)):
        return choices
    if _ADDRESS.search(inside):
        cell.glosses.append(inside)
        cell.did("the address in brackets is a note")
    elif label := _LABEL.fullmatch(inside):
        note_label(label, cell)
    elif _PREFERRED.fullmatch(inside) and before:
        cell.did(f"“{inside}” is a remark")
    elif is_last and (_abbreviates(inside, before) or _abbreviates(before.strip(), inside)):
        cell.acronyms.append(inside)
    elif _is_gloss(inside, is_last) or (is_last and not _may_end_the_term(inside, cell)):
        cell.glosses.append(inside)
        cell.did(f"“{inside}” is a remark", is_guess=not _is_gloss(inside, is_last))
    else:
        is_guess = is_last and not (starts_small(inside, cell.language) or _opens(cell.opposite))
        cell.did(f"with and without “{inside}”", is_guess)
        # A name has its brackets in running text too: Income Tax (Amendment) Act.
        if before and not is_last and not inside.islower():
            return [bracket[0], ""]
        return [*(f" {form} " for form in alternatives(inside, cell)), " "]
    return [" "]


def _in_a_word(bracket: str, before: str, after: str, cell: Cell) -> list[str]:
    """The choices for a bracket inside a word: two in député(e), but one in 6(1)(a)."""
    inside = bracket[1:-1]
    stem = re.split(r"[\s'’]", before)[-1] + re.split(r"\s", after)[0]
    if inside.endswith(("'", "’")):
        return []
    if inside.endswith("-") and inside[:-1].isalpha() and not before[-1:].strip():
        cell.did(f"with and without “{inside}”")
        return [inside, ""]
    # A verb's stem may be short, and its ending long: it(mek).
    is_infinitive = len(stem) > 1 and not after and inside.endswith(cell.language.infinitives)
    if (
        (len(stem) < 3 and not is_infinitive)
        or not stem.replace("-", "").isalpha()
        or not inside.islower()
    ):
        return [bracket]
    is_known_verb = is_infinitive and cell.morphology.knows(cell.language.fold(stem + inside))
    if len(inside) > 5 and not after[:1].isalnum() and not is_known_verb:
        return []
    # The matcher knows the feminine of directeur(trice), and joining the parts would not give it.
    if not after[:1].isalnum() and len(inside.strip("-")) > 2 and inside.strip("-")[-1] == "e":
        cell.did(f"“{bracket}” is an ending")
        return [""]
    cell.did(f"with and without “{inside}”")
    return ["", inside.removeprefix("-")]


def _abbreviates(acronym: str, name: str) -> bool:
    """Whether it may be the name's acronym. A translation often keeps the original's."""
    if not _is_acronym(acronym):
        return False
    letters, name = (without_accents(text).lower().strip() for text in (acronym, name))
    is_long_name = len(name.split()) > 1 and acronym not in ("UK", "US", "USA", "GB", "CA")
    return is_long_name or (name[:1] == letters[:1] and len(name) > 2 * len(letters))


def _is_gloss(inside: str, is_last: bool) -> bool:
    return (
        len(inside.split()) > _MOST_OPTIONAL_WORDS
        or is_remark(inside)
        or (is_last and " " in inside and is_about_style(inside))
        or (is_last and bool(_GLOSS.match(inside)))
    )


def _may_end_the_term(inside: str, cell: Cell) -> bool:
    """Whether a last bracket is optional, as in "intelligence (agency)" but not "bank (river)".

    Where only the source has it, it is there to say which sense is meant.
    """
    words = words_in(inside)
    if not words or not inside[0].isalpha():
        return False
    if is_small(words[0], cell.language):
        return True
    return inside.islower() and (not cell.is_source or bool(_BRACKET.search(cell.opposite)))


def _opens(text: str) -> bool:
    """Whether it has a bracket that is not at its end, and so is surely a part of the term."""
    return any(text[bracket.end() :].strip(" .") for bracket in _BRACKET.finditer(text))
