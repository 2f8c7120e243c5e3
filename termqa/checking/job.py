"""A whole job, from the names of its files to its findings."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from termqa.checking.checker import Checker, own_concepts
from termqa.checking.concepts import merge
from termqa.checking.findings import Finding, gravity
from termqa.checking.reverse import without_excess
from termqa.checking.synonyms import SynonymTally
from termqa.checking.workers import outcomes
from termqa.words.morphology import morphology
from termqa_importers.errors import InputError
from termqa_importers.jobs import list_job, read_part
from termqa_importers.records import Document, Languages, Segment, Selection
from termqa_importers.table_bank import read_bank

LONGEST_SEGMENT = 100_000
_BATCH_CHARACTERS = 500_000

# Is told, in a few words, what the job is doing.
Progress = Callable[[str], None]


class Summary(Struct, frozen=True):
    segments: int
    untranslated: int
    locked: int
    alarms: int
    notes: int


class Result(Struct, frozen=True):
    """Findings come worst first. `warnings` are about the input, as opposed to its terms.

    `files` were checked, and `unchecked` has an error for each that could not be.
    """

    summary: Summary
    files: list[str]
    findings: list[Finding]
    warnings: list[str]
    unchecked: list[InputError]


class Job:
    def __init__(
        self,
        banks: Sequence[Path],
        selection: Selection,
        bank_languages: Languages,
        processes: int = 1,
        progress: Progress | None = None,
    ) -> None:
        self._banks, self._bank_languages = banks, bank_languages
        self._selection = selection
        self._processes, self._progress = processes, progress or (lambda step: None)
        self._checkers: dict[Languages, Checker] = {}
        self._files: list[str] = []
        self._findings: list[Finding] = []
        self._synonyms: defaultdict[str, SynonymTally] = defaultdict(SynonymTally)
        self._warnings: dict[str, None] = {}
        self._segments = self._untranslated = self._locked = self._occurrences = 0

    def check(self, paths: Sequence[Path]) -> Result:
        listing = list_job(paths, self._banks)
        for path in listing.passed_over:
            self._warn(f"{path}: not a bilingual file, so it was left out.")
        if not listing.parts:
            cure = "Name a CSV, TSV, Excel or JSON Lines file, or two line-aligned text files"
            raise InputError(", ".join(map(str, paths)), "there is nothing to check", cure)
        unchecked: dict[str, InputError] = {}
        for part in listing.parts:
            try:
                self._check_documents(part.paths[0], read_part(part, self._selection))
            except InputError as error:
                unchecked.setdefault(str(error), error)
        return self._result(list(unchecked.values()))

    def _check_documents(self, path: Path, documents: list[Document]) -> None:
        read_before = self._segments
        for document in documents:
            self._warnings |= dict.fromkeys(document.warnings)
            checker = self._checker(document)
            for outcome in outcomes(checker, self._batches(document), self._processes):
                for segment, flags in outcome.flagged:
                    self._findings += [flag.in_segment(document.name, segment) for flag in flags]
                self._synonyms[checker.target.language.code].add(document.name, outcome.uses)
                self._occurrences += outcome.occurrences
                self._progress(f"Checking {document.name}: {self._segments:,} segments")
        if self._segments == read_before:
            raise InputError(path, "there is no source text", "Check that it is the right file")
        self._files += [document.name for document in documents]

    def _batches(self, document: Document) -> Iterator[list[Segment]]:
        batch, size = [], 0
        for segment in document.segments():
            if not segment.source or segment.source.isspace():
                continue
            self._segments += 1
            self._locked += segment.locked
            if not segment.target or segment.target.isspace():
                self._untranslated += 1
                continue
            length = len(segment.source) + len(segment.target)
            if length > LONGEST_SEGMENT:
                problem = f"more than {LONGEST_SEGMENT:,} characters"
                cure = "Split it into sentences or paragraphs"
                raise InputError(document.name, problem, cure, f"segment {segment.id}")
            batch.append(segment)
            size += length
            if size > _BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _checker(self, document: Document) -> Checker:
        languages = document.languages.filled_from(self._selection.languages)
        if not self._banks:
            return self._checker_of_own_terms(document, languages)
        if languages not in self._checkers:
            self._checkers[languages] = self._checker_of_banks(document, languages)
        return self._checkers[languages]

    def _checker_of_banks(self, document: Document, languages: Languages) -> Checker:
        banks = []
        for path in self._banks:
            banks.append(read_bank(path, languages, self._bank_languages))
            languages = languages.filled_from(banks[-1].languages)
            self._warnings |= dict.fromkeys(banks[-1].warnings)
        self._vet(document, languages)
        if document.direction_is_assumed and banks[0].turned:
            self._warn(
                f"{document.name} was checked from {languages.source} to {languages.target}, the "
                "order of its columns, but the bank's go the other way. Choose with --source-lang."
            )
        concepts = merge([bank.entries for bank in banks], morphology(languages.source))
        return Checker(concepts, languages, own_terms=False)

    def _checker_of_own_terms(self, document: Document, languages: Languages) -> Checker:
        segments = document.segments() if document.may_hold_terms else ()
        lists = dict.fromkeys(segment.terms for segment in segments if segment.terms)
        if lists:
            self._vet(document, languages)
        concepts = dict.fromkeys(
            c for pairs in lists for c in own_concepts(pairs, languages.source)
        )
        if not concepts:
            raise InputError(
                document.name, "there are no terms to check", "Name a bank with --terms"
            )
        return Checker(list(concepts), languages, own_terms=True)

    def _vet(self, document: Document, languages: Languages) -> None:
        if not languages.source or not languages.target:
            raise InputError(
                document.name,
                "neither the job nor the bank names its languages",
                "Give them with --source-lang and --target-lang",
            )
        for tag in (languages.source, languages.target):
            self._progress(f"Opening the dictionary for {tag}; its first use takes some seconds")
            if fallback := morphology(tag).fallback:
                self._warn(f"No dictionary for {tag}: termqa falls back to {fallback}.")

    def _warn(self, warning: str) -> None:
        self._warnings[warning] = None

    def _result(self, unchecked: list[InputError]) -> Result:
        mixed = [note for tally in self._synonyms.values() for note in tally.notes()]
        findings = sorted([*without_excess(self._findings), *mixed], key=gravity)
        alarms = sum(finding.is_alarm for finding in findings)
        if not unchecked and self._untranslated == self._segments:
            self._warn("No segment has a translation, so nothing was checked.")
        elif not unchecked and not self._occurrences and not alarms:
            self._warn("No term occurs in the source. Are the bank and its direction right?")
        summary = Summary(
            self._segments, self._untranslated, self._locked, alarms, len(findings) - alarms
        )
        return Result(summary, self._files, findings, list(self._warnings), unchecked)
