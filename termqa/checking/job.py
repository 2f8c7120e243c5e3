"""A whole job, from the names of its files to its findings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct, field

from termqa.checking.findings import Finding, gravity
from termqa.checking.reverse import without_excess
from termqa.checking.setup import Setup
from termqa.checking.synonyms import SynonymTally
from termqa.checking.workers import outcomes
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, list_job, read_part
from termqa_importers.records import Document, Segment

LONGEST_SEGMENT = 100_000
_BATCH_CHARACTERS = 250_000
# In a file with fewer segments, it is no surprise that no term occurs.
_SEGMENTS_WITH_A_TERM = 20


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


class _Checked(Struct):
    """What one document adds to the job, once its file has been read to the end."""

    name: str
    language: str
    findings: list[Finding] = []
    synonyms: SynonymTally = field(default_factory=SynonymTally)
    segments: int = 0
    untranslated: int = 0
    locked: int = 0
    without_source: list[str] = []
    occurrences: int = 0


def check_job(paths: Sequence[Path], setup: Setup, processes: int) -> Result:
    listing = list_job(paths, [*setup.banks.paths, *filter(None, [setup.banks.decisions])])
    for path in listing.passed_over:
        setup.warn(f"{path}: not a bilingual file, so it was left out.")
    if not listing.parts:
        cure = "Name a CSV, TSV, Excel or JSON Lines file, or two line-aligned text files"
        raise InputError(", ".join(map(str, paths)), "there is nothing to check", cure)
    checked: list[_Checked] = []
    unchecked: dict[str, InputError] = {}
    for part in listing.parts:
        try:
            checked += _check_part(part, setup, processes)
        except InputError as error:
            unchecked.setdefault(str(error), error)
    findings = _findings(checked)
    alarms = sum(finding.is_alarm for finding in findings)
    summary = Summary(
        sum(document.segments for document in checked),
        sum(document.untranslated for document in checked),
        sum(document.locked for document in checked),
        alarms,
        len(findings) - alarms,
    )
    warnings = [*setup.warnings, *(w for document in checked for w in _warnings(document, checked))]
    files = [document.name for document in checked]
    return Result(summary, files, findings, warnings, list(unchecked.values()))


def _check_part(part: Part, setup: Setup, processes: int) -> list[_Checked]:
    documents = [_check_document(d, setup, processes) for d in read_part(part, setup.selection)]
    if not any(document.segments for document in documents):
        raise InputError(
            part.paths[0], "there is no source text", "Check that it is the right file"
        )
    return documents


def _check_document(document: Document, setup: Setup, processes: int) -> _Checked:
    checker = setup.checker(document)
    # A name that the system could not decode has no place in JSON.
    name = document.name.encode(errors="replace").decode()
    checked = _Checked(name, checker.target.language.code)
    for outcome in outcomes(checker, _batches(document, checked), processes):
        for segment, flags in outcome.flagged:
            checked.findings += [flag.in_segment(name, segment) for flag in flags]
        checked.synonyms.add(name, outcome.uses)
        checked.occurrences += outcome.occurrences
        setup.progress(f"Checking {document.name}: {checked.segments:,} segments")
    return checked


def _batches(document: Document, checked: _Checked) -> Iterator[list[Segment]]:
    """The segments that have both sides. All are counted on the way."""
    batch, size = [], 0
    for segment in document.segments():
        if not segment.source or segment.source.isspace():
            checked.without_source += [segment.id] if segment.target.strip() else []
            continue
        checked.segments += 1
        checked.locked += segment.locked
        if not segment.target or segment.target.isspace():
            checked.untranslated += 1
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


def _findings(checked: list[_Checked]) -> list[Finding]:
    synonyms: defaultdict[str, SynonymTally] = defaultdict(SynonymTally)
    for document in checked:
        synonyms[document.language].merge(document.synonyms)
    findings = without_excess([finding for document in checked for finding in document.findings])
    mixed = (note for tally in synonyms.values() for note in tally.notes())
    return sorted([*findings, *mixed], key=gravity)


def _warnings(document: _Checked, job: list[_Checked]) -> Iterator[str]:
    """Signs that a file passes only because little in it could be checked."""
    if ids := document.without_source:
        more = f" (and {len(ids) - 1} more)" if len(ids) > 1 else ""
        yield f"{document.name}, segment {ids[0]}{more}: a translation with no source was left out."
    is_telling = len(job) == 1 or document.segments >= _SEGMENTS_WITH_A_TERM
    if document.segments and document.untranslated == document.segments:
        yield f"{document.name}: no segment has a translation, so nothing was checked."
    elif is_telling and not document.occurrences and not any(f.is_alarm for f in document.findings):
        yield f"{document.name}: no term occurs in the source. Is the bank's direction right?"
