"""What a filled-in row asks for, or why it cannot be applied."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Levenshtein

from termqa.banks.compiled import CompiledBanks
from termqa.decisions import making
from termqa.decisions.records import Acceptance, Judgement, Mute
from termqa.findings import Finding
from termqa.reporting.cells import CUT, as_meant, shown
from termqa.reporting.filled import FilledRow
from termqa.reporting.findings_table import (
    ACCEPT,
    CHOICES,
    CONFIRM,
    CORRECTION,
    DISMISS,
    FIX,
    MUTE,
    QUERY,
    USE_EDIT,
    USE_FIX,
)
from termqa_importers.jobs.passages import Passage
from termqa_importers.patches import RefusalError

# Opens the report's banks, or refuses. Most rows have no need of them.
Banks = Callable[[], CompiledBanks]
_WORD = re.compile(r"\w+|\W")


class RowStep(Struct, frozen=True):
    """A row's decisions: one on its finding, and perhaps one on its term, and a correction."""

    row: FilledRow
    passage: Passage
    judgement: Judgement
    on_term: Acceptance | Mute | None
    correction: str
    is_fix: bool


def step_of(
    row: FilledRow, passage: Passage, finding: Finding, column: str, banks: Banks
) -> RowStep:
    """Read a row, which shows a finding in the translation that is called `column`."""
    if row.fault:
        what = f"Excel took what was typed for a formula, and has “{row.fault}”"
        raise RefusalError(f"{what}; type it again, after an apostrophe")
    choice, text = _choice_in(row), new_text(row)
    _refuse_unclear(row, choice, text)
    if text:
        _refuse_unsafe_correction(row, text, passage, finding)
    prescribed = row.key.prescribed if row.key else ""
    on_term: Acceptance | Mute | None = None
    if choice in (ACCEPT, MUTE) and finding.check != "terms":
        raise RefusalError(f"{choice} is for terms; choose {DISMISS} if this is no error")
    if choice == ACCEPT:
        on_term = making.acceptance(finding, row.instead, prescribed, banks())
    elif choice == MUTE:
        on_term = making.mute(finding, prescribed)
    is_real = None if choice == QUERY else choice in (CONFIRM, USE_FIX, USE_EDIT)
    comment = "\nAnswer: ".join(filter(None, [row.question, row.comment]))
    judgement = making.judgement(finding, is_real, column, comment)
    offset, context = (row.key.offset, row.key.context) if row.key else (None, "")
    context = context if is_real is False else ""
    judgement = replace(judgement, id=row.id, offset=offset, context=context)
    correction = text and as_meant(text, finding.target)
    return RowStep(row, passage, judgement, on_term, correction, choice == USE_FIX)


def new_text(row: FilledRow) -> str:
    """The translation that a row asks for, if any."""
    return row.correction or {USE_FIX: row.fix, USE_EDIT: row.retyped}.get(_choice_in(row), "")


def _choice_in(row: FilledRow) -> str:
    """The start of a decision is enough. With none, a correction confirms and a comment asks."""
    if not row.decision:
        return CONFIRM if row.correction else QUERY
    fitting = [choice for choice in CHOICES if choice.lower().startswith(row.decision.lower())]
    return fitting[0] if len(fitting) == 1 else ""


def _refuse_unclear(row: FilledRow, choice: str, text: str) -> None:
    """Refuse a row that asks for two things, or has typed text that it would leave unused."""
    if not choice:
        raise RefusalError(
            f"“{row.decision}” is not a decision; choose {', '.join(CHOICES[:-1])} or {CHOICES[-1]}"
        )
    if row.retyped and not row.correction and choice != USE_EDIT:
        cure = f"choose {USE_EDIT}, or put the new one under {CORRECTION}"
        raise RefusalError(f"its Translation was changed; {cure}")
    if row.is_fix_changed and not row.correction and choice != USE_FIX:
        raise RefusalError(f"its {FIX} was changed; choose {USE_FIX}")
    if choice in (USE_FIX, USE_EDIT):
        chosen = row.fix if choice == USE_FIX else row.retyped
        if not text:
            lack = "it has no fix" if choice == USE_FIX else "its Translation was not changed"
            raise RefusalError(f"{lack}; type the new translation under {CORRECTION}")
        if chosen and chosen != text:
            raise RefusalError(f"it has both {choice} and a {CORRECTION}; clear one of them")
    if choice == QUERY and text:
        raise RefusalError("it is both a query and a correction; make it one")


def _refuse_unsafe_correction(
    row: FilledRow, text: str, passage: Passage, finding: Finding
) -> None:
    source, target = passage.segment.source, finding.target
    if passage.segment.locked:
        raise RefusalError(making.LOCKED)
    if shown(target).endswith(CUT) or text.endswith(CUT):
        raise RefusalError("its translation is too long for a cell; correct it with “termqa edit”")
    is_term = finding.check == "terms" and text.casefold() in map(str.casefold, row.expected)
    has_more = len(source.split()) > len(row.term.split()) + 1
    if (is_term and has_more) or 2 * len(text) < min(len(source), len(target)) - 10:
        raise RefusalError(
            f"“{text}” would replace the whole translation; type all of it, or use “termqa edit”"
        )


def merged(old: str, versions: Iterable[str]) -> str | None:
    """Make the changes of several versions of a text together, or give None if they touch."""
    words = _WORD.findall(old)
    changes = set()
    for version in versions:
        new = _WORD.findall(version)
        for code in Levenshtein.opcodes(words, new):
            if code.tag != "equal":
                put = "".join(new[code.dest_start : code.dest_end])
                changes.add((code.src_start, code.src_end, put, version))
    result, done, last = [], 0, (-1, -1, "", "")
    for change in sorted(changes):
        start, end, put, version = change
        if change[:3] == last[:3]:
            continue
        # Neighbouring words may have to agree, which neither fix has seen to.
        if version != last[3] and last[3] and start <= last[1] + 1:
            return None
        result += [*words[done:start], put]
        done, last = end, change
    return "".join([*result, *words[done:]])
