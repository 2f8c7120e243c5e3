"""Takes a report's decisions into the stores, and its corrections into the job's files."""

from collections import defaultdict
from pathlib import Path

from msgspec import Struct

from termqa.decisions.edits import name_in, unsaved
from termqa.decisions.records import Edit
from termqa.decisions.store import open_store, record, store_path
from termqa.digests import digest
from termqa.jobs.passages import Passage, passages
from termqa.jobs.saving import SaveResult, record_edits, save_edits
from termqa.reporting.cells import shown
from termqa.reporting.filled import FilledReport, FilledRow, read_report, unapplied
from termqa.reporting.manifest import Source, is_still_veiled
from termqa.reporting.row_steps import Match, Step, decisions_of, meant, step_of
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


def apply_report(path: Path, folder: Path | None) -> Applied:
    report = read_report(path, folder)
    waiting = unapplied(report)
    applied = Applied(earlier=len(report.rows) - len(waiting))
    by_source = defaultdict(list)
    for row in waiting:
        if row.key and row.key.source < len(report.manifest.sources):
            by_source[row.key.source].append(row)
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
    found: defaultdict[str, list[Match]] = defaultdict(list)
    # The numbers and sources of the file's segments.
    present = set()
    for passage in passages([_part(source, report)], report.manifest.options):
        if (passage.path, passage.sheet) == (report.home / source.path, source.sheet):
            text, target = passage.segment.source, passage.segment.target
            present.add((shown(passage.segment.id).strip(), text))
            for before in dict.fromkeys([target, earlier.get((text, target), target)]):
                found[digest(text, before)].append((passage, (text, before)))
    if report.decisions and is_still_veiled(report.decisions):
        problem = "the report's folder for decisions has gone, or has another name"
        raise InputError(None, problem, "Put it back")
    steps, without_bank = [], _without_bank(report)
    for row in rows:
        try:
            passage, texts = meant(row, found[row.key.texts if row.key else ""], present)
            if row.correction and (source.sheet, passage.segment.id, texts[0]) in pending:
                raise RefusalError("its segment has an unsaved edit; save that, or undo it")
            steps.append(step_of(row, passage, texts, without_bank))
        except RefusalError as refusal:
            _refuse(applied, row, str(refusal))
    steps = _without_conflicts(steps, applied)
    record_edits(
        {s.passage: s.correction for s in steps if s.correction},
        report.decisions,
        report.manifest.id,
    )
    on_terms, judgements = decisions_of(steps, source)
    if on_terms:
        bank = report.home / report.manifest.bank
        record(open_store(store_path(bank, report.decisions)), *on_terms)
    if judgements:
        record(store, *judgements)
    applied.rows += len(steps)


def _without_bank(report: FilledReport) -> str:
    """Why no decision on a term can be kept, or ""."""
    if not report.manifest.bank:
        return "the job has no term bank to keep a decision on a term with"
    if not report.decisions and not (report.home / report.manifest.bank).parent.is_dir():
        cure = "decide on the term in a new report"
        return f"the bank's folder has moved, or has another name; {cure}"
    return ""


def _without_conflicts(steps: list[Step], applied: Applied) -> list[Step]:
    corrections: defaultdict[Passage, set[str]] = defaultdict(set)
    for step in steps:
        if step.correction:
            corrections[step.passage].add(step.correction)
    clashing = [step for step in steps if step.correction and len(corrections[step.passage]) > 1]
    for step in clashing:
        _refuse(applied, step.row, "another row corrects the same segment otherwise; make it one")
    return [step for step in steps if not step.correction or len(corrections[step.passage]) == 1]
