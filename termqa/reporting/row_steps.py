"""What a filled-in row asks for, or why it cannot be applied."""

from msgspec import Struct

from termqa.decisions.records import Acceptance, Judgement, Mute
from termqa.jobs.passages import Passage
from termqa.reporting.cells import CUT, as_meant, shown
from termqa.reporting.filled import FilledRow
from termqa.reporting.findings_table import CORRECTION
from termqa.reporting.manifest import Source
from termqa.reporting.workbook import ACCEPT, CHOICES, CONFIRM, DISMISS, MUTE
from termqa_importers.patches import RefusalError

# A segment, and its two sides as the report shows them.
Match = tuple[Passage, tuple[str, str]]


class Step(Struct, frozen=True):
    row: FilledRow
    passage: Passage
    texts: tuple[str, str]
    choice: str
    correction: str


def meant(row: FilledRow, alike: list[Match], present: set[tuple[str, str]]) -> Match:
    """Which of the segments that have the row's texts, `alike`, the row is about.

    A correction goes to one with another number only if the row's own is no longer `present`.
    """
    named = [pair for pair in alike if shown(pair[0].segment.id).strip() == row.segment]
    is_renumbered = len(alike) == 1 and (row.segment, alike[0][1][0]) not in present
    if not alike or (row.correction and len(named) != 1 and not is_renumbered):
        raise RefusalError("its segment has changed in the file since the report was written")
    return (named or alike)[0]


def step_of(row: FilledRow, passage: Passage, texts: tuple[str, str], without_bank: str) -> Step:
    """`without_bank` says why no decision on a term can be kept, if that is so."""
    if row.is_retyped and not row.correction:
        raise RefusalError(f"its Translation was changed; put the new one under {CORRECTION}")
    choice = next((c for c in CHOICES if c.lower().startswith(row.decision.lower())), "")
    if not choice or not (row.decision or row.correction):
        what = f"“{row.decision}” is not a decision" if row.decision else "it has only a comment"
        raise RefusalError(f"{what}; choose {', '.join(CHOICES[:-1])} or {CHOICES[-1]}")
    if row.correction:
        _refuse_unsafe_correction(row, passage, *texts)
    choice = choice if row.decision else CONFIRM
    if choice in (ACCEPT, MUTE) and without_bank:
        raise RefusalError(without_bank)
    if choice == ACCEPT and row.kind == "forbidden":
        raise RefusalError("the bank forbids these words; overrule it with “termqa correct”")
    if choice == ACCEPT and not row.instead:
        raise RefusalError("type the words to accept under Used instead")
    return Step(row, passage, texts, choice, row.correction and as_meant(row.correction, texts[1]))


def _refuse_unsafe_correction(row: FilledRow, passage: Passage, source: str, target: str) -> None:
    if passage.segment.locked:
        raise RefusalError("its segment is locked; unlock it in your CAT tool, and apply again")
    if shown(target).endswith(CUT):
        raise RefusalError("its translation is too long for a cell; correct it with “termqa edit”")
    is_term = row.correction.casefold() in map(str.casefold, row.expected)
    has_more = len(source.split()) > len(row.term.split()) + 1
    if (is_term and has_more) or 2 * len(row.correction) < min(len(source), len(target)) - 10:
        raise RefusalError(
            f"“{row.correction}” would replace the whole translation; "
            "type all of it, or use “termqa edit”"
        )


def decisions_of(
    steps: list[Step], source: Source
) -> tuple[list[Acceptance | Mute], list[Judgement]]:
    """Those on terms, each of them once, and one on each row's flag."""
    on_terms: dict[object, Acceptance | Mute] = {}
    judgements = []
    for step in steps:
        if own := _on_term(step, source):
            own = on_terms.setdefault(own.subject, own)
        judgements.append(_judgement(step, source, own.id if own else ""))
    return list(on_terms.values()), judgements


def _on_term(step: Step, source: Source) -> Acceptance | Mute | None:
    row, languages = step.row, source.languages
    prescribed = row.key.prescribed if row.key else ""
    if step.choice == ACCEPT:
        words = " ".join(row.instead.split())
        return Acceptance(
            term=row.term, rendering=words, languages=languages, prescribed=prescribed
        )
    if step.choice == MUTE:
        return Mute(term=row.term, languages=languages, prescribed=prescribed)
    return None


def _judgement(step: Step, source: Source, implied_by: str) -> Judgement:
    return Judgement(
        id=step.row.id,
        term=step.row.term,
        finding=step.row.kind,
        source=step.texts[0],
        target=step.texts[1],
        is_real=step.choice not in (DISMISS, ACCEPT, MUTE),
        reason=step.row.comment,
        translation=source.translation,
        implied_by=implied_by,
    )
