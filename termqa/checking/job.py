"""A whole job, from the names of its files to its findings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct, field

from termqa.checking.batches import Tally, batches
from termqa.checking.findings import Finding, gravity
from termqa.checking.reverse import without_excess
from termqa.checking.setup import Setup
from termqa.checking.synonyms import SynonymTally
from termqa.checking.workers import outcomes
from termqa.decisions.edits import reminders
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, list_job, read_part
from termqa_importers.records import Document

# In a file with fewer segments, it is no surprise that no term occurs.
_SEGMENTS_WITH_A_TERM = 20


class Summary(Struct, frozen=True, rename="kebab"):
    """`segments` are those that were checked, untranslated or left out. Any of them may be locked.

    What is not translatable is marked so, or has nothing but tags, and is not among them.
    """

    segments: int
    checked: int
    untranslated: int
    left_out: int
    locked: int
    not_translatable: int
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
    path: Path
    language: str
    findings: list[Finding] = []
    synonyms: SynonymTally = field(default_factory=SynonymTally)
    tally: Tally = field(default_factory=Tally)
    occurrences: int = 0


def check_job(paths: Sequence[Path], setup: Setup, processes: int) -> Result:
    listing = list_job(paths, [*setup.banks.paths, *filter(None, [setup.banks.decisions])])
    for path in listing.passed_over:
        setup.warn(f"{path}: not a bilingual file, so it was left out.")
    if not listing.parts:
        cure = "Name a bilingual file, such as XLIFF, TMX, PO, Excel or CSV"
        raise InputError(", ".join(map(str, paths)), "there is nothing to check", cure)
    checked: list[_Checked] = []
    unchecked: dict[str, InputError] = {}
    for part in listing.parts:
        try:
            checked += _check_part(part, setup, processes, is_named=part.paths[0] in paths)
        except InputError as error:
            unchecked.setdefault(str(error), error)
    if not checked and not unchecked:
        problem = "no file is in the languages that were asked for"
        raise InputError(
            ", ".join(map(str, paths)), problem, "Correct --source-lang or --target-lang"
        )
    findings = _findings(checked)
    alarms = sum(finding.is_alarm for finding in findings)
    tallies = [document.tally for document in checked]
    summary = Summary(
        sum(tally.segments for tally in tallies),
        sum(tally.segments - tally.untranslated - tally.left_out for tally in tallies),
        sum(tally.untranslated for tally in tallies),
        sum(tally.left_out for tally in tallies),
        sum(tally.locked for tally in tallies),
        sum(tally.not_translatable for tally in tallies),
        alarms,
        len(findings) - alarms,
    )
    files = dict.fromkeys(document.name for document in checked)
    setup.warn(*(warning for document in checked for warning in _warnings(document, checked)))
    setup.warn(*reminders(dict.fromkeys(d.path for d in checked), setup.banks.decisions))
    return Result(summary, list(files), findings, list(setup.warnings), list(unchecked.values()))


def _check_part(part: Part, setup: Setup, processes: int, is_named: bool) -> list[_Checked]:
    found = read_part(part, setup.selection)
    # Of a folder or a file with several pairs of languages, the options choose one.
    if len(found) > 1 or (found and not is_named):
        found = [document for document in found if setup.takes(document)]
        if not found:
            return []
    documents = [_check_document(document, setup, processes) for document in found]
    if not any(d.tally.segments or d.tally.not_translatable for d in documents):
        raise InputError(
            part.paths[0], "there is no source text", "Check that it is the right file"
        )
    return documents


def _check_document(document: Document, setup: Setup, processes: int) -> _Checked:
    checker = setup.checker(document)
    # A name that the system could not decode has no place in JSON.
    name = document.name.encode(errors="replace").decode()
    checked = _Checked(name, document.path, checker.target.language.code)
    for outcome in outcomes(checker, batches(document, setup.skip, checked.tally), processes):
        for segment, flags in outcome.flagged:
            checked.findings += [flag.in_segment(name, segment) for flag in flags]
        checked.synonyms.add(name, outcome.uses)
        checked.occurrences += outcome.occurrences
        setup.progress(f"Checking {document.name}: {checked.tally.segments:,} segments")
    return checked


def _findings(checked: list[_Checked]) -> list[Finding]:
    synonyms: defaultdict[str, SynonymTally] = defaultdict(SynonymTally)
    for document in checked:
        synonyms[document.language].merge(document.synonyms)
    findings = without_excess([finding for document in checked for finding in document.findings])
    mixed = (note for tally in synonyms.values() for note in tally.notes())
    return sorted([*findings, *mixed], key=gravity)


def _warnings(document: _Checked, job: list[_Checked]) -> Iterator[str]:
    """Signs that a file passes only because little in it could be checked."""
    tally = document.tally
    if ids := tally.without_source:
        more = f" (and {len(ids) - 1} more)" if len(ids) > 1 else ""
        yield f"{document.name}, segment {ids[0]}{more}: a translation with no source was left out."
    is_telling = len(job) == 1 or tally.segments >= _SEGMENTS_WITH_A_TERM
    if tally.segments and tally.untranslated == tally.segments:
        yield f"{document.name}: no segment has a translation, so nothing was checked."
    elif tally.untranslated + tally.left_out == tally.segments:
        yield f"{document.name}: no segment is both open and translated, so nothing was checked."
    elif is_telling and not document.occurrences and not any(f.is_alarm for f in document.findings):
        yield f"{document.name}: no term occurs in the source. Is the bank's direction right?"
