"""Takes a report's decisions into the stores, and its corrections into the job's files."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path

from msgspec import UNSET, Struct
from msgspec.structs import replace

from termqa.banks.compiled import CompiledBanks
from termqa.banks.loading import BankChoice
from termqa.checks.checklist import load_checklist
from termqa.checks.choice import ONLY_TERMS, CheckChoice
from termqa.decisions import making
from termqa.decisions.records import Acceptance, Edit, Judgement, Mute
from termqa.decisions.store import Entries, Store, record
from termqa.digests import content_digest, digest
from termqa.findings import KINDS, Finding
from termqa.jobs.batches import Skip
from termqa.jobs.carrying import carry_over
from termqa.jobs.saving import SaveResult, record_edits, save_edits, stranded
from termqa.jobs.setup import Setup
from termqa.reporting.cells import shown
from termqa.reporting.filled import FilledReport, FilledRow, read_report, row_of
from termqa.reporting.manifest import Source, is_still_veiled
from termqa.reporting.row_keys import RowKey
from termqa.reporting.row_steps import Banks, RowStep, merged, new_text, step_of
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, read_part
from termqa_importers.jobs.passages import CHANGED, Passage, SegmentFinder, passages_of
from termqa_importers.languages import same_direction
from termqa_importers.patches import RefusalError
from termqa_importers.records import Document, Selection

_NOT_OURS = "it is not a row as termqa wrote it; were only some columns sorted?"
_WITHOUT_SOURCE = ("no-source", "error-value")
# An older copy of the workbook must not take back what a later one has decided.
_OVERTAKEN = "it was applied, and then filled in otherwise; to go back to this, change its Comment"
_COME_BACK = "it was applied, but the file has the old text again; “termqa review” offers the fix"


class Remark(Struct, frozen=True):
    """Something to say of a row: why it was not applied, or what is wrong with its correction."""

    place: str
    segment: str
    reason: str
    file: str

    def __str__(self) -> str:
        return f"{self.place} ({self.file and f'{self.file}, '}segment {self.segment})"


class Applied(Struct):
    """What came of a report: `rows` were recorded now, and `earlier` ones before.

    `alarms` are those that the corrections still raise.
    """

    rows: int = 0
    earlier: int = 0
    unapplied: list[Remark] = []
    alarms: list[Remark] = []
    saves: list[SaveResult] = []


def apply_report(path: Path, folder: Path | None) -> Applied:
    return _Application(read_report(path, folder)).run()


def _setup_for(report: FilledReport, checks: CheckChoice) -> Setup:
    manifest, banks = report.manifest, report.banks
    choice = BankChoice(
        banks,
        manifest.bank_languages,
        report.decisions,
        manifest.subjects,
        manifest.clients,
        {bank: bank.parent for number, bank in enumerate(banks) if number in manifest.found_banks},
        manifest.bank_is_assumed,
    )
    return Setup(choice, manifest.options, Skip(), lambda step: None, checks)


def _checks_of(report: FilledReport) -> CheckChoice:
    manifest = report.manifest
    paths = [report.home / name for name in manifest.checklists]
    has_rules = paths or manifest.rules
    return CheckChoice(
        manifest.checks, load_checklist(paths, manifest.rules) if has_rules else None
    )


class _Application:
    def __init__(self, report: FilledReport) -> None:
        self._report, self._manifest, self._applied = report, report.manifest, Applied()
        self._setup = _setup_for(report, ONLY_TERMS)
        self._documents_of = cache(lambda part: read_part(part, report.manifest.options))
        self._unsaved = cache(Store.unsaved)
        self._earlier, self._pending = cache(self._earlier_in), cache(self._pending_in)
        self._unreadable: InputError | None = None
        # The store for each decision on a term, by its id.
        self._homes: dict[str, Store] = {}

    def run(self) -> Applied:
        report, sources, applied = self._report, self._manifest.sources, self._applied
        waiting = report.unapplied()
        unapplied = {row.id for row in waiting}
        applied.earlier = len(report.rows) - len(waiting)
        by_source = defaultdict(list)
        for row in waiting:
            if row.id in report.versions_of(row):
                self._refuse(row, _OVERTAKEN)
            elif row.key and row.key.source < len(sources):
                by_source[row.key.source].append(row)
            else:
                self._refuse(row, _NOT_OURS)
        steps: list[tuple[Document, list[RowStep]]] = []
        for number, rows in sorted(by_source.items()):
            try:
                document = self._document(sources[number])
                steps.append((document, self._steps(sources[number], document, rows)))
            except InputError as error:
                for row in rows:
                    self._refuse(row, f"{error} If the report has moved, give --folder")
        self._name_lost_corrections([row for row in report.rows if row.id not in unapplied])
        self._record([step for _, in_document in steps for step in in_document])
        # Corrections that an earlier call had to keep are tried again too.
        parts = [part for part in map(self._part, sources) if all(map(Path.exists, part.paths))]
        self._carry_over([step for _, in_document in steps for step in in_document], parts)
        saved = save_edits(parts, report.stores, lambda edit: edit.step == self._manifest.id)
        saved.warnings += [
            f"The report has {what}, which is not applied." for what in report.typed_over
        ]
        for store in report.stores.opened.values():
            saved.kept += stranded(e for e in store.orphans() if e.step == self._manifest.id)
        applied.saves.append(saved)
        if any(step.correction for _, in_document in steps for step in in_document):
            saved.warnings += self._check_corrections(steps)
        return applied

    def _carry_over(self, steps: list[RowStep], parts: list[Part]) -> None:
        """Let the decisions on a segment's other flags outlive its correction, now or earlier."""
        corrected = {step.passage: step.correction for step in steps if step.correction}
        rewordings = {
            (step.passage, old, corrected.get(step.passage, step.passage.segment.target)): None
            for step in steps
            for old in (step.passage.segment.target, step.judgement.target)
        }
        if any(old != new for _, old, new in rewordings):
            with suppress(InputError):
                self._setup = _setup_for(self._report, _checks_of(self._report))
            self._setup.stores = self._report.stores
            spent = {step.judgement.id for step in steps if step.correction}
            carry_over(rewordings, parts, self._setup, spent)

    def _check_corrections(self, steps: list[tuple[Document, list[RowStep]]]) -> list[str]:
        """Check them as the report's job was checked, and warn of what could not be."""
        try:
            self._setup = _setup_for(self._report, _checks_of(self._report))
            self._applied.alarms = [alarm for pair in steps for alarm in self._alarms(*pair)]
        except InputError as error:
            return [f"The corrections could not be checked. {error}"]
        return [f"The corrections were not fully checked. {text}" for text in self._setup.failures]

    def _refuse(self, row: FilledRow, reason: str) -> None:
        self._applied.unapplied.append(Remark(row.place, row.segment, reason, row.file))

    def _part(self, source: Source) -> Part:
        return Part(tuple(self._report.home / name for name in source.part))

    def _document(self, source: Source) -> Document:
        if self._report.decisions and is_still_veiled(self._report.decisions):
            problem = "the report's folder for decisions has gone, or has another name"
            raise InputError(None, problem, "Put it back")
        path = self._report.home / source.path
        for document in self._documents_of(self._part(source)):
            languages = document.languages
            orders = [languages, *([languages.reversed] if document.languages_are_doubtful else [])]
            is_in_them = any(same_direction(order, source.languages) for order in orders)
            if (document.path, document.sheet) == (path, source.sheet) and is_in_them:
                return document
        raise InputError(path, "it no longer has the report's sheet or languages", "Put them back")

    def _earlier_in(self, store: Store) -> dict[tuple[str, str], str]:
        """By source and correction, the translations that this report has corrected before."""
        edits = (d for d in store.history if isinstance(d, Edit) and d.step == self._manifest.id)
        earlier: dict[tuple[str, str], str] = {}
        for edit in edits:
            earlier[edit.source, edit.after] = earlier.get((edit.source, edit.before), edit.before)
        return earlier

    def _pending_in(self, store: Store) -> set[tuple[str, ...]]:
        edits = (e for e in chain(*self._unsaved(store).values()) if e.step != self._manifest.id)
        return {(edit.file, edit.sheet, edit.segment, edit.source) for edit in edits}

    def _steps(self, source: Source, document: Document, rows: list[FilledRow]) -> list[RowStep]:
        store = self._report.stores.beside(document.path)
        place, earlier = (store.name_of(document.path), source.sheet), self._earlier(store)
        passages = list(passages_of(document, self._manifest.options, source.languages.target))
        finder = SegmentFinder(passages)
        numbers = {shown(p.segment.id).strip(): p.segment.id for p in passages}
        # By the digest in a row's key: a segment with its texts, and the translation that the row
        # shows. `targets` are those that such segments have now.
        having, targets = {}, defaultdict(set)
        for passage in passages:
            text, target = passage.segment.source, passage.segment.target
            for before in {target, earlier.get((text, target), target)}:
                having[key := digest(text, before)] = passage, before
                targets[key].add(target)
        # A row with no source can be judged, but has no place for a correction.
        if any(row.kind in _WITHOUT_SOURCE for row in rows):
            for passage in _without_source(document, self._manifest.options):
                target = passage.segment.target
                having.setdefault(digest(passage.segment.source, target), (passage, target))
        # Identical segments are told apart by their places, which hold only in the file as it was.
        is_as_it_was = source.content == content_digest(document.path)
        nths: dict[int | None, int] = {p.position: p.nth for p in passages if is_as_it_was}
        steps, banks = [], partial(self._banks, document)
        for row in rows:
            try:
                if not row.key or row.key.texts not in having:
                    raise RefusalError(CHANGED)
                passage, before = having[row.key.texts]
                text, number = passage.segment.source, numbers.get(row.segment, row.segment)
                if new_text(row):
                    if not passage.segment.is_for_translation:
                        raise RefusalError("its segment has no source; correct the file itself")
                    passage = finder.find(
                        text, number, None, nths.get(row.key.position), targets[row.key.texts]
                    )
                    if (*place, passage.segment.id, text) in self._pending(store):
                        raise RefusalError("its segment has an unsaved edit; save that, or undo it")
                kind, bank = KINDS[row.kind], self._bank_of(row.key, row.term, banks)
                finding = Finding(
                    kind.check,
                    row.kind,
                    kind.severity,
                    reason="",
                    term=row.key.term or row.term,
                    bank=bank or "",
                    languages=source.languages,
                    source=text,
                    target=before,
                    instead=row.instead,
                )
                step = step_of(row, passage, finding, source.translation, banks)
                if step.is_fix and row.is_fix_changed and self._report.versions_of(row):
                    step = _instead_of_its_own_fix(step, store)
                if step.on_term:
                    self._homes[step.on_term.id] = self._store_for(finding.bank)
                steps.append(step if bank is not None else _for_any_bank(step))
            except RefusalError as refusal:
                self._refuse(row, str(refusal))
        return self._without_conflicts(steps)

    def _name_lost_corrections(self, applied_rows: list[FilledRow]) -> None:
        """List the corrections that were written earlier, if the old text has come back since."""
        by_source = defaultdict(list)
        for row in applied_rows:
            if new_text(row) and row.key and row.key.source < len(self._manifest.sources):
                by_source[row.key.source].append((row, row.key))
        for number, rows in by_source.items():
            with suppress(InputError):
                document = self._document(self._manifest.sources[number])
                store = self._report.stores.beside(document.path)
                if store.name_of(document.path) in self._unsaved(store):
                    continue
                having = defaultdict(set)
                for s in document.segments():
                    having[shown(s.id).strip()].add(digest(s.source, s.target))
                for row, key in rows:
                    if having[row.segment] == {key.texts} and not key.shows(new_text(row)):
                        self._refuse(row, _COME_BACK)

    def _banks(self, document: Document) -> CompiledBanks:
        self._store_for("")
        try:
            if not self._unreadable:
                return self._setup.compiled[self._setup.checker(document).languages]
        except InputError as error:
            self._unreadable = error
        raise RefusalError(f"its bank cannot be read. {str(self._unreadable).rstrip('.')}")

    def _bank_of(self, key: RowKey, term: str, banks: Banks) -> str | None:
        """Find the bank that has a row's term, or give None if a report in format 1 cannot tell."""
        names = list(map(str, self._report.banks))
        if key.position is not None or not names:
            return names[key.bank] if key.bank is not None and key.bank < len(names) else ""
        with suppress(RefusalError):
            return names[0] if banks().named(term) else None
        return None

    def _store_for(self, path: str) -> Store:
        """Open the store beside a bank, or else beside the first."""
        if not (banks := self._report.banks):
            raise RefusalError(making.NO_BANK)
        bank = Path(path) if path else banks[0]
        if not self._report.decisions and not bank.parent.is_dir():
            cure = "decide on the term in a new report"
            raise RefusalError(f"the bank's folder has moved, or has another name; {cure}")
        return self._report.stores.beside(bank)

    def _without_conflicts(self, steps: list[RowStep]) -> list[RowStep]:
        """Give a segment one new text, and a finding that is on two sheets one verdict."""
        corrections, verdicts = defaultdict(list), defaultdict(set)
        for step in steps:
            verdicts[_flag_of(step.row)].add((step.judgement.is_real, step.judgement.reason))
            if step.correction:
                corrections[step.passage.position].append(step)
        texts = {position: _one_text(found) for position, found in corrections.items()}
        kept = {}
        for step in steps:
            text = step.correction and texts[step.passage.position]
            if len(verdicts[_flag_of(step.row)]) > 1:
                self._refuse(step.row, "another row decides the same flag otherwise; make it one")
            elif text is None:
                self._refuse(
                    step.row, "another row corrects the same segment otherwise; make it one"
                )
            else:
                kept[step.row.id] = replace(step, correction=text)
        return list(kept.values())

    def _record(self, steps: list[RowStep]) -> None:
        """Record the judgements last, since they are what marks a row as applied."""
        stores = self._report.stores
        record_edits(
            {s.passage: s.correction for s in steps if s.correction}, stores, self._manifest.id
        )
        on_terms: dict[object, Acceptance | Mute] = {}
        judgements: Entries = []
        for step in steps:
            cause = step.on_term and on_terms.setdefault(step.on_term.subject, step.on_term)
            judgement = replace(step.judgement, implied_by=cause.id if cause else "")
            judgements.append((stores.beside(step.passage.path), judgement))
        record([(self._homes[d.id], d) for d in on_terms.values()])
        record(judgements)
        self._applied.rows = len(steps)

    def _alarms(self, document: Document, steps: list[RowStep]) -> Iterator[Remark]:
        if corrected := {step.passage.position: step for step in steps if step.correction}:
            alarms = cache(self._setup.checker(document).alarms)
            for step in corrected.values():
                for alarm in alarms(replace(step.passage.segment, id=""), step.correction):
                    reason = f"{alarm.term}: {alarm.reason}" if alarm.bank else alarm.reason
                    yield Remark(step.row.place, step.row.segment, reason, step.row.file)


def _flag_of(row: FilledRow) -> object:
    """What the rows of one finding share. Format 1 has one row for each, and cannot tell."""
    return (row.key, row.term, row.kind) if row.key and row.key.position is not None else row.id


def _one_text(steps: list[RowStep]) -> str | None:
    """What the rows of one segment make of it. Fixes join one another, and any made before."""
    texts, old = {step.correction for step in steps}, steps[0].judgement.target
    if all(step.is_fix for step in steps):
        return merged(old, texts | {steps[0].passage.segment.target})
    return texts.pop() if len(texts) == 1 else None


def _instead_of_its_own_fix(step: RowStep, store: Store) -> RowStep:
    """A fix that was applied and then reworded takes its own place, and is not joined to itself."""
    made, now = step.judgement, step.passage.segment.target
    if now in (made.target, step.correction):
        return step
    confirmed = (d for d in store.history if isinstance(d, Judgement) and d.is_real)
    if any(row_of(d.id) != row_of(made.id) and d.texts[2:] == made.texts[2:] for d in confirmed):
        raise RefusalError("its segment has had other corrections; reword it in a new report")
    return replace(step, is_fix=False)


def _without_source(document: Document, selection: Selection) -> Iterator[Passage]:
    place = document.languages, document.path, document.sheet, selection
    for position, segment in enumerate(document.segments()):
        if not segment.is_for_translation:
            yield Passage(document.name, segment, None, None, *place, position, 0)


def _for_any_bank(step: RowStep) -> RowStep:
    on_term = step.on_term and replace(step.on_term, bank=UNSET)
    return replace(step, judgement=replace(step.judgement, bank=UNSET), on_term=on_term)
