"""Takes a report's decisions into the stores, and its corrections into the job's files."""

from collections import defaultdict
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa.decisions import making
from termqa.decisions.records import Acceptance, Edit, Mute
from termqa.decisions.store import Entries, record
from termqa.digests import digest
from termqa.jobs.saving import SaveResult, save_edits
from termqa.reporting.cells import shown
from termqa.reporting.filled import FilledReport, FilledRow, read_report
from termqa.reporting.manifest import Source, is_still_veiled
from termqa.reporting.row_steps import RowStep, step_of
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, read_part
from termqa_importers.jobs.passages import CHANGED, Passage, SegmentFinder, passages_of
from termqa_importers.patches import RefusalError

_NOT_OURS = "it is not a row as termqa wrote it; were only some columns sorted?"


class Unapplied(Struct, frozen=True):
    place: str
    segment: str
    reason: str


class Applied(Struct):
    """What came of a report: `rows` were recorded now, and `earlier` ones before."""

    rows: int = 0
    earlier: int = 0
    unapplied: list[Unapplied] = []
    saves: list[SaveResult] = []


def apply_report(path: Path, folder: Path | None) -> Applied:
    report = read_report(path, folder)
    waiting = report.unapplied()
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
            applied.saves.append(save_edits([part], report.stores))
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
    if report.decisions and is_still_veiled(report.decisions):
        problem = "the report's folder for decisions has gone, or has another name"
        raise InputError(None, problem, "Put it back")
    path, manifest = report.home / source.path, report.manifest
    store = report.stores.beside(path)
    # A segment that an earlier call corrected from this report is still the one that it shows.
    edits = (d for d in store.history if isinstance(d, Edit) and d.step == manifest.id)
    earlier = {(edit.source, edit.after): edit.before for edit in edits}
    unsaved = store.unsaved().get(store.name_of(path), ())
    pending = {(e.sheet, e.segment, e.source) for e in unsaved if e.step != manifest.id}
    documents = read_part(_part(source, report), manifest.options)
    passages = [
        passage
        for document in documents
        if (document.path, document.sheet) == (path, source.sheet)
        for passage in passages_of(document, manifest.options)
    ]
    finder, numbers = SegmentFinder(passages), {shown(p.segment.id).strip(): p for p in passages}
    # By the digest in a row's key: a segment with its texts, and the translation that it shows.
    having = {
        digest(p.segment.source, before): (p, before)
        for p in passages
        for before in (p.segment.target, earlier.get((p.segment.source, p.segment.target)))
        if before is not None
    }
    steps = []
    for row in rows:
        try:
            if not row.key or row.key.texts not in having:
                raise RefusalError(CHANGED)
            passage, before = having[row.key.texts]
            if row.correction:
                text = passage.segment.source
                number = numbers[row.segment].segment.id if row.segment in numbers else row.segment
                passage = finder.find(text, number, None, {before, passage.segment.target})
                if (source.sheet, passage.segment.id, text) in pending:
                    raise RefusalError("its segment has an unsaved edit; save that, or undo it")
            step = step_of(row, passage, before, source, None)
            if step.on_term and (reason := _without_bank(report)):
                raise RefusalError(reason)
            steps.append(step)
        except RefusalError as refusal:
            _refuse(applied, row, str(refusal))
    steps = _without_conflicts(steps, applied)
    corrections = {step.passage: step.correction for step in steps if step.correction}
    edits = (making.edit(store, passage, text) for passage, text in corrections.items())
    entries: Entries = [(store, replace(edit, step=manifest.id)) for edit in edits]
    on_terms: dict[object, Acceptance | Mute] = {}
    for step in steps:
        cause = step.on_term and on_terms.setdefault(step.on_term.subject, step.on_term)
        entries.append((store, replace(step.judgement, implied_by=cause.id if cause else "")))
    record([(report.stores.beside(report.home / manifest.bank), d) for d in on_terms.values()])
    record(entries)
    applied.rows += len(steps)


def _without_bank(report: FilledReport) -> str:
    """Say why no decision on a term can be kept, if that is so."""
    if not report.manifest.bank:
        return making.NO_BANK
    if not report.decisions and not (report.home / report.manifest.bank).parent.is_dir():
        cure = "decide on the term in a new report"
        return f"the bank's folder has moved, or has another name; {cure}"
    return ""


def _without_conflicts(steps: list[RowStep], applied: Applied) -> list[RowStep]:
    corrections: defaultdict[Passage, set[str]] = defaultdict(set)
    for step in steps:
        if step.correction:
            corrections[step.passage].add(step.correction)
    clashing = [step for step in steps if step.correction and len(corrections[step.passage]) > 1]
    for step in clashing:
        _refuse(applied, step.row, "another row corrects the same segment otherwise; make it one")
    return [step for step in steps if not step.correction or len(corrections[step.passage]) == 1]
