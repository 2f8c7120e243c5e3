"""What a filled-in row asks for, or why it cannot be applied."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from termqa.banks.compiled import CompiledBanks
from termqa.decisions import making
from termqa.decisions.records import Acceptance, Judgement, Mute
from termqa.findings import Finding
from termqa.reporting.cells import CUT, as_meant, shown
from termqa.reporting.filled import FilledRow
from termqa.reporting.findings_table import CORRECTION
from termqa.reporting.workbook import ACCEPT, CHOICES, CONFIRM, MUTE
from termqa_importers.jobs.passages import Passage
from termqa_importers.patches import RefusalError

# Opens the report's banks, or refuses. Most rows have no need of them.
Banks = Callable[[], CompiledBanks]
_ERROR_VALUES = ("#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!")


class RowStep(Struct, frozen=True):
    """A row's decisions: one on its finding, and perhaps one on its term, and a correction."""

    row: FilledRow
    passage: Passage
    judgement: Judgement
    on_term: Acceptance | Mute | None
    correction: str


def step_of(
    row: FilledRow, passage: Passage, finding: Finding, column: str, banks: Banks
) -> RowStep:
    """Read a row, which shows a finding in the translation that is called `column`."""
    if row.fault or row.correction in _ERROR_VALUES:
        what = f"Excel took what was typed for a formula, and has “{row.fault or row.correction}”"
        raise RefusalError(f"{what}; type it again, after an apostrophe")
    if row.is_retyped and not row.correction:
        raise RefusalError(f"its Translation was changed; put the new one under {CORRECTION}")
    choice = next((c for c in CHOICES if c.lower().startswith(row.decision.lower())), "")
    if not choice or not (row.decision or row.correction):
        what = f"“{row.decision}” is not a decision" if row.decision else "it has only a comment"
        raise RefusalError(f"{what}; choose {', '.join(CHOICES[:-1])} or {CHOICES[-1]}")
    choice = choice if row.decision else CONFIRM
    if row.correction:
        _refuse_unsafe_correction(row, passage, finding.target)
    prescribed = row.key.prescribed if row.key else ""
    on_term: Acceptance | Mute | None = None
    if choice == ACCEPT:
        on_term = making.acceptance(finding, row.instead, prescribed, banks())
    elif choice == MUTE:
        on_term = making.mute(finding, prescribed)
    judgement = making.judgement(finding, choice == CONFIRM, column, row.comment)
    judgement = replace(judgement, id=row.id, offset=row.key.offset if row.key else None)
    correction = row.correction and as_meant(row.correction, finding.target)
    return RowStep(row, passage, judgement, on_term, correction)


def _refuse_unsafe_correction(row: FilledRow, passage: Passage, target: str) -> None:
    source = passage.segment.source
    if passage.segment.locked:
        raise RefusalError(making.LOCKED)
    if shown(target).endswith(CUT):
        raise RefusalError("its translation is too long for a cell; correct it with “termqa edit”")
    is_term = row.correction.casefold() in map(str.casefold, row.expected)
    has_more = len(source.split()) > len(row.term.split()) + 1
    if (is_term and has_more) or 2 * len(row.correction) < min(len(source), len(target)) - 10:
        raise RefusalError(
            f"“{row.correction}” would replace the whole translation; "
            "type all of it, or use “termqa edit”"
        )
