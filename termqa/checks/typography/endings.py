"""Compares how a source and its translation end: questions, full stops, colons and line breaks."""

import re
from collections.abc import Iterator

from termqa.checks.typography.texts import Pair
from termqa.findings import Finding, Severity, Span
from termqa.words.markup import TAG
from termqa.words.messages import may_have_choices
from termqa.words.punctuation import Punctuation, punctuation

_QUESTION_MARKS = "?？؟՞፧⁇⁈⁉‽"
_MARKS = {
    "question mark": _QUESTION_MARKS,
    "full stop": ".。．｡।॥۔։።။។་།",
    "exclamation mark": "!！",
    "colon": ":：",
    "ellipsis": "…⋯",
    "comma": ",،，、;；؛·",
}
_NAMES = {mark: name for name, marks in _MARKS.items() for mark in marks}
# What may follow a sentence's last mark.
_TRAILING = f" \t\r\n\u00a0\u202f\u200e\u200f\"'“”„‘’«»‹›「」』)）]*_{TAG}"
_ACCELERATOR = re.compile(r"[(（][&_~]\w[)）]$")
_ABBREVIATION = re.compile(r"(?:\.\w|\betc|\bInc|\bLtd)\.$")
# One after a sentence joins it to nothing.
_FINAL_SPACE = re.compile(r"[^.?!\s] ")


def ending_faults(pair: Pair) -> Iterator[Finding]:
    source, target = pair.written_source, pair.written_target
    if source.endswith("\n") != target.endswith("\n"):
        has = "lacks the source's" if source.endswith("\n") else "adds a"
        reason = f"the translation {has} line break at the end"
        yield pair.finding("spacing", reason, _last(target), "note", "line break")
    elif _FINAL_SPACE.search(source[-2:]) and target[-1:].isascii() and not target[-1:].isspace():
        reason = "the translation lacks the source's space at the end"
        yield pair.finding("spacing", reason, _last(target), "note", "final space")
    if pair.habits.marks_sentences and not may_have_choices(source):
        yield from _last_marks(pair)


def _last_marks(pair: Pair) -> Iterator[Finding]:
    source, target = _to_last_mark(pair.source), _to_last_mark(pair.target)
    original_habits = punctuation(pair.languages.source)
    wanted = _last_mark(source, original_habits.question_marks)
    given = _last_mark(target, pair.habits.question_marks)
    if wanted == given or not target or not original_habits.marks_sentences:
        return
    span = _last(target)
    if wanted == "question mark":
        is_lost = _questions(target, pair.habits) < _questions(source, original_habits)
        if is_lost and any(map(str.isalpha, source[-20:])):
            reason = "the source is a question, and the translation is not"
            # "Why don't we go?" is a suggestion, which others may exclaim.
            severity: Severity | None = "note" if given == "exclamation mark" else None
            yield pair.finding("punctuation", reason, span, severity, "?")
    elif given == "question mark":
        if not _questions(source, original_habits):
            reason = "the translation is a question, and the source is not"
            yield pair.finding("punctuation", reason, span, "note", "?")
    elif not given and (wanted in ("colon", "ellipsis") or _ends_a_sentence(source, wanted)):
        reason = f"the translation lacks the source's final {wanted}"
        yield pair.finding("punctuation", reason, span, "note", wanted)


def _to_last_mark(text: str) -> str:
    return _ACCELERATOR.sub("", text).rstrip(_TRAILING)


def _last_mark(text: str, question_marks: str) -> str:
    if text[-1:] and text[-1] in question_marks:
        return "question mark"
    return "ellipsis" if text.endswith("...") else _NAMES.get(text[-1:], "")


def _last(text: str) -> Span:
    return max(0, len(text) - 1), len(text)


def _questions(text: str, habits: Punctuation) -> int:
    """Count the questions anywhere in a text, since clauses change places."""
    marked = re.findall(f"[{_QUESTION_MARKS}{habits.question_marks}]+", text)
    ending = habits.question_ending
    unmarked = re.findall(rf"(?:{ending})(?:[。.]|$)", text) if ending else []
    return len(marked) + len(unmarked)


def _ends_a_sentence(text: str, mark: str) -> bool:
    """Whether a last full stop is that of a sentence, and not of "etc." or "No."."""
    is_short = text.isascii() and len(text) < 10
    return mark == "full stop" and not is_short and not _ABBREVIATION.search(text[-6:])


def unopened_questions(pair: Pair) -> Iterator[Finding]:
    """Find a Spanish question or exclamation that lacks its opening mark."""
    for opening, closing in ("¿?", "¡!"):
        found = re.search(rf"(?<=[^\W\d]{{2}})[{closing}](?!\S)", pair.target)
        # A sentence that starts in another segment has its opening mark there.
        starts_here = not pair.source.lstrip(_TRAILING)[:1].islower()
        if found and starts_here and not re.search("[¿¡]", pair.target):
            yield pair.finding(
                "unpaired", f"“{closing}” needs an opening “{opening}”", found.span()
            )
