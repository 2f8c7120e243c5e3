"""Takes a report's decisions into the stores, and its corrections into the job's files."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from termqa.decisions.edits import name_in, unsaved
from termqa.decisions.records import Acceptance, Decision, Edit, Judgement, Mute
from termqa.decisions.store import open_store, record, store_path
from termqa.editing.passages import Passage, passages
from termqa.editing.saving import SaveResult, record_edits, save_edits
from termqa.reporting.cells import CUT, as_meant, shown
from termqa.reporting.filled import FilledReport, FilledRow, read_report, unapplied
from termqa.reporting.manifest import Source, digest, row_key
from termqa.reporting.workbook import ACCEPT, CHOICES, CONFIRM, DISMISS, MUTE
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part
from termqa_importers.patches import RefusalError

_NOT_OURS = "it is not a row as termqa wrote it; were only some columns sorted?"


class Unapplied(Struct, frozen=True):
    place: str
    segment: str
    reason: str


class Applied(Struct):
    """`rows` were recorded now, and `earlier` ones before. `saves` tells of the corrections."""

    rows: int = 0
    earlier: int = 0
    unapplied: list[Unapplied] = []
    saves: list[SaveResult] = []


class _Step(Struct, frozen=True):
    """What one row asks for. `texts` are its segment's, as the report shows them."""

    row: FilledRow
    passage: Passage
    texts: tuple[str, str]
    choice: str
    correction: str


def apply_report(path: Path, folder: Path | None) -> Applied:
    report = read_report(path, folder)
    waiting = unapplied(report)
    applied = Applied(earlier=len(report.rows) - len(waiting))
    by_source = defaultdict(list)
    for row in waiting:
        digits, _, rest = row.key[1:].partition("-")
        number = int(digits) if digits.isdecimal() else len(report.manifest.sources)
        key = row_key(number, rest[:16], row.segment, row.term, row.kind)
        if number < len(report.manifest.sources) and row.key == key:
            by_source[number].append(row)
        else:
            _refuse(applied, row, _NOT_OURS)
    for number, source in enumerate(report.manifest.sources):
        try:
            _apply_to(source, by_source[number], report, applied)
        except InputError as error:
            for row in by_source[number]:
                _refuse(applied, row, f"{error} If the report has moved, give --folder")
    # Corrections that an earlier call had to keep are tried again too.
    for part in dict.fromkeys(_part(source, report) for source in report.manifest.sources):
        if all(map(Path.exists, part.paths)):
            applied.saves.append(save_edits(part.paths, report.decisions, takes_orphans=False))
    return applied


def _refuse(applied: Applied, row: FilledRow, reason: str) -> None:
    applied.unapplied.append(Unapplied(row.place, row.segment, reason))


def _part(source: Source, report: FilledReport) -> Part:
    return Part(tuple(report.home / name for name in source.part))


def _apply_to(
    source: Source, rows: list[FilledRow], report: FilledReport, applied: Applied
) -> None:
    if not rows:
        return
    store = open_store(store_path(report.home / source.path, report.decisions))
    # A segment that an earlier call corrected from this report is still the one that it shows.
    edits = [decision for decision in store.history if isinstance(decision, Edit)]
    earlier = {(d.source, d.after): d.before for d in edits if d.step == report.manifest.id}
    name = name_in(store, report.home / source.path)
    pending = {
        (edit.sheet, edit.segment, edit.source)
        for edit in unsaved(store)
        if edit.file == name and edit.step != report.manifest.id
    }
    found: defaultdict[str, list[tuple[Passage, tuple[str, str]]]] = defaultdict(list)
    # The numbers and sources of the file's segments.
    present = set()
    for passage in passages([_part(source, report)], report.manifest.options):
        if (passage.path, passage.sheet) == (report.home / source.path, source.sheet):
            text, target = passage.segment.source, passage.segment.target
            present.add((shown(passage.segment.id).strip(), text))
            for before in dict.fromkeys([target, earlier.get((text, target), target)]):
                found[digest(text, before)].append((passage, (text, before)))
    steps = []
    for row in rows:
        try:
            passage, texts = _meant(row, found[row.key.split("-")[1]], present)
            if row.correction and (source.sheet, passage.segment.id, texts[0]) in pending:
                raise RefusalError("its segment has an unsaved edit; save that, or undo it")
            steps.append(_step(row, passage, texts, bool(report.manifest.bank)))
        except RefusalError as refusal:
            _refuse(applied, row, str(refusal))
    steps = _without_conflicts(steps, applied)
    record_edits(
        {s.passage: s.correction for s in steps if s.correction},
        report.decisions,
        report.manifest.id,
    )
    if on_terms := list(_on_terms(steps, source)):
        record(
            open_store(store_path(report.home / report.manifest.bank, report.decisions)), *on_terms
        )
    if steps:
        record(store, *(_judgement(step, source) for step in steps))
    applied.rows += len(steps)


def _meant(
    row: FilledRow, alike: list[tuple[Passage, tuple[str, str]]], present: set[tuple[str, str]]
) -> tuple[Passage, tuple[str, str]]:
    """A segment with the row's texts but another number is it only if its own number has gone."""
    named = [pair for pair in alike if shown(pair[0].segment.id).strip() == row.segment]
    is_renumbered = len(alike) == 1 and (row.segment, alike[0][1][0]) not in present
    if not alike or (row.correction and len(named) != 1 and not is_renumbered):
        raise RefusalError("its segment has changed in the file since the report was written")
    return (named or alike)[0]


def _step(row: FilledRow, passage: Passage, texts: tuple[str, str], has_bank: bool) -> _Step:
    choice = next((c for c in CHOICES if c.lower().startswith(row.decision.lower())), "")
    if not choice or not (row.decision or row.correction):
        what = f"“{row.decision}” is not a decision" if row.decision else "it has only a comment"
        raise RefusalError(f"{what}; choose {', '.join(CHOICES[:-1])} or {CHOICES[-1]}")
    if row.correction and shown(texts[1]).endswith(CUT):
        raise RefusalError("its translation is too long for a cell; correct it with “termqa edit”")
    choice = choice if row.decision else CONFIRM
    if choice in (ACCEPT, MUTE) and not has_bank:
        raise RefusalError("the job has no term bank to keep a decision on a term with")
    if choice == ACCEPT and row.kind == "forbidden":
        raise RefusalError("the bank forbids these words; overrule it with “termqa correct”")
    if choice == ACCEPT and not row.instead:
        raise RefusalError("type the words to accept under Used instead")
    return _Step(row, passage, texts, choice, row.correction and as_meant(row.correction, texts[1]))


def _without_conflicts(steps: list[_Step], applied: Applied) -> list[_Step]:
    corrections: defaultdict[Passage, set[str]] = defaultdict(set)
    for step in steps:
        corrections[step.passage] |= {step.correction} - {""}
    clashing = [step for step in steps if step.correction and len(corrections[step.passage]) > 1]
    for step in clashing:
        _refuse(applied, step.row, "another row corrects the same segment otherwise; make it one")
    return [step for step in steps if not step.correction or len(corrections[step.passage]) == 1]


def _on_terms(steps: list[_Step], source: Source) -> Iterator[Decision]:
    for choice, term, rendering in dict.fromkeys(
        (s.choice, s.row.term, s.row.instead) for s in steps
    ):
        if choice == ACCEPT:
            yield Acceptance(
                term=term, rendering=" ".join(rendering.split()), languages=source.languages
            )
        elif choice == MUTE:
            yield Mute(term=term, languages=source.languages)


def _judgement(step: _Step, source: Source) -> Judgement:
    return Judgement(
        id=step.row.id,
        term=step.row.term,
        finding=step.row.kind,
        source=step.texts[0],
        target=step.texts[1],
        is_real=step.choice not in (DISMISS, ACCEPT, MUTE),
        reason=step.row.comment,
        translation=source.translation,
    )
