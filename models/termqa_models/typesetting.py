"""Gives a new translation the apostrophes, quotation marks and spaces of the one that it replaces.

A model mixes their kinds, and writes no no-break space.
"""

import re

from termqa_models.tasks import Task

# An opening and a closing mark, each with the space that it has inside. 3" is no opening.
_QUOTATION = re.compile(
    r"""([„“«»「][ \xa0\u202f]?|(?<!\w)")[^"„“”«»「」]+?([ \xa0\u202f]?[“”»«」]|")"""
)


def typeset(text: str, task: Task, no_break_before: str) -> str:
    """`no_break_before` are the marks that the language never parts from the word before them."""
    text = _with_quotation_marks(_with_apostrophes(text, task), task.target)
    return _with_spaces(text, task.target, re.escape(no_break_before)) if no_break_before else text


def _with_spaces(text: str, model: str, marks: str) -> str:
    """A space is added only before a mark that has one in the `model`: Canada has none before ?."""
    used = re.findall(f"([ \xa0\u202f])([{marks}])", model)
    for mark in {mark for _, mark in used}:
        text = re.sub(rf"(?<=[\w\])»])(?={re.escape(mark)}(?!\S))", " ", text)
    return re.sub(rf" (?=[{marks}](?!\w))|(?<=«) ", used[0][0] if used else "\xa0", text)


def _with_apostrophes(text: str, task: Task) -> str:
    """The text with one kind of apostrophe: the translation's, or else the source's."""
    model = next((side for side in (task.target, task.source) if {"'", "’"} & set(side)), "")
    return text.replace("'", "’") if "’" in model and "'" not in model else text.replace("’", "'")


def _with_quotation_marks(text: str, model: str) -> str:
    """A `model` with several kinds may have some for code, and is not followed."""
    if len(kinds := set(_QUOTATION.findall(model))) != 1:
        return text
    [(opening, closing)] = kinds
    return _QUOTATION.sub(lambda found: opening + found[0][1:-1].strip() + closing, text)
