"""A whole job, from the names of its files to its findings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from termqa.checks.checker import Outcome
from termqa.checks.mixed import SynonymTally
from termqa.checks.reverse import without_excess
from termqa.decisions.edits import reminders
from termqa.decisions.judged import as_judged, judgements_in, left_behind
from termqa.decisions.store import open_stores
from termqa.findings import Finding, gravity
from termqa.jobs.batches import Tally, batches
from termqa.jobs.setup import Setup
from termqa.jobs.workers import split_like
from termqa.messages import and_more
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, read_part
from termqa_importers.languages import base_language
from termqa_importers.records import Document, Languages, Segment, Selection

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
    alarms: int = 0
    notes: int = 0
    dismissed: int = 0


class Place(Struct, frozen=True):
    """A checked document. `name` is a finding's `file`, and `number` its place in `part`."""

    name: str
    part: Part
    number: int
    path: Path
    sheet: str
    translation: str
    languages: Languages


class Result(Struct, frozen=True):
    """Findings come worst first. `warnings` are about the input, as opposed to its terms.

    `files` were checked, and `unchecked` has an error for each that could not be.
    """

    summary: Summary
    files: list[str]
    findings: list[Finding]
    warnings: list[str]
    unchecked: list[InputError]
    places: list[Place]
    dismissed: list[Finding] = []

    @property
    def parts(self) -> list[Part]:
        return list(dict.fromkeys(place.part for place in self.places))

    def with_findings(self, findings: list[Finding]) -> "Result":
        """The same job with these findings, of which some may be dismissed."""
        dismissed = [finding for finding in findings if finding.decision == "dismissed"]
        standing = [f for f in findings if f.decision != "dismissed"] if dismissed else findings
        alarms = sum(finding.is_alarm for finding in standing)
        summary = replace(
            self.summary, alarms=alarms, notes=len(standing) - alarms, dismissed=len(dismissed)
        )
        return replace(
            self, summary=summary, findings=sorted(standing, key=gravity), dismissed=dismissed
        )


class _Checked(Struct):
    """What one document adds to the job, once its file has been read to the end."""

    place: Place
    findings: list[Finding] = []
    synonyms: SynonymTally = field(default_factory=SynonymTally)
    tally: Tally = field(default_factory=Tally)
    occurrences: int = 0


def check_job(paths: Sequence[Path], setup: Setup, processes: int) -> Result:
    checked: list[_Checked] = []
    unchecked: dict[str, InputError] = {}
    for part in setup.parts(paths):
        try:
            checked += _check_part(part, setup, processes, is_named=part.paths[0] in paths)
        except InputError as error:
            unchecked.setdefault(str(error), error)
    if not checked and not unchecked:
        problem = "no file is in the languages that were asked for"
        cure = "Correct --source-lang or --target-lang"
        raise InputError(", ".join(map(str, paths)), problem, cure)
    tallies = [document.tally for document in checked]
    summary = Summary(
        sum(tally.segments for tally in tallies),
        sum(tally.segments - tally.untranslated - tally.left_out for tally in tallies),
        sum(tally.untranslated for tally in tallies),
        sum(tally.left_out for tally in tallies),
        sum(tally.locked for tally in tallies),
        sum(tally.not_translatable for tally in tallies),
    )
    places = [document.place for document in checked]
    files = list(dict.fromkeys(place.path for place in places))
    stores = open_stores(files, setup.banks.decisions)
    setup.warn(*(warning for document in checked for warning in _warnings(document, checked)))
    setup.warn(*reminders(files, stores))
    findings = _findings(checked)
    decisions = [decision for store in stores for decision in store.in_force()]
    setup.warn(*left_behind(findings, decisions, setup.standing.known))
    names = list(dict.fromkeys(place.name for place in places))
    result = Result(summary, names, [], list(setup.warnings), list(unchecked.values()), places)
    judgements = judgements_in(decisions, {decision.id for decision in setup.standing.held})
    return result.with_findings(as_judged(findings, judgements))


def _check_part(part: Part, setup: Setup, processes: int, is_named: bool) -> list[_Checked]:
    found = list(enumerate(read_part(part, setup.selection)))
    # Of a folder or a file with several pairs of languages, the options choose one.
    if len(found) > 1 or (found and not is_named):
        found = [(number, document) for number, document in found if setup.takes(document)]
        if not found:
            return []
    documents = [_check_document(own, part, number, setup, processes) for number, own in found]
    if not any(d.tally.segments or d.tally.not_translatable for d in documents):
        raise no_source_text(part)
    return documents


def reopened(places: Sequence[Place], selection: Selection) -> Iterator[tuple[Place, Document]]:
    """Each with its document. A file that holds several is read once for them all."""
    for part, own in groupby(places, lambda place: place.part):
        documents = read_part(part, selection)
        yield from ((place, documents[place.number]) for place in own)


def no_source_text(part: Part) -> InputError:
    return InputError(part.paths[0], "there is no source text", "Check that it is the right file")


def _check_document(
    document: Document, part: Part, number: int, setup: Setup, processes: int
) -> _Checked:
    checker = setup.checker(document)
    # A name that the system could not decode has no place in JSON.
    name = document.name.encode(errors="replace").decode()
    languages = checker.languages
    place = Place(
        name, part, number, document.path, document.sheet, document.translation, languages
    )
    checked = _Checked(place)
    work = batches(document, setup.skip, checked.tally)
    for batch, outcome in split_like(checker.check, work, list[Segment], Outcome, processes):
        for row, flags in outcome.flagged:
            checked.findings += [flag.in_segment(name, languages, batch[row]) for flag in flags]
        checked.synonyms.add(name, languages, outcome.uses)
        checked.occurrences += outcome.occurrences
        setup.progress(f"Checking {document.name}: {checked.tally.segments:,} segments")
    return checked


def _findings(checked: list[_Checked]) -> list[Finding]:
    synonyms: defaultdict[str, SynonymTally] = defaultdict(SynonymTally)
    for document in checked:
        synonyms[base_language(document.place.languages.target)].merge(document.synonyms)
    findings = without_excess([finding for document in checked for finding in document.findings])
    mixed = (note for tally in synonyms.values() for note in tally.notes())
    return [*findings, *mixed]


def _warnings(document: _Checked, job: list[_Checked]) -> Iterator[str]:
    """Signs that a file passes only because little in it could be checked."""
    name, tally = document.place.name, document.tally
    if ids := tally.without_source:
        place = f"{name}, segment {ids[0]}{and_more(len(ids))}"
        yield f"{place}: a translation with no source was left out."
    is_telling = len(job) == 1 or tally.segments >= _SEGMENTS_WITH_A_TERM
    if tally.segments and tally.untranslated == tally.segments:
        yield f"{name}: no segment has a translation, so nothing was checked."
    elif tally.untranslated + tally.left_out == tally.segments:
        yield f"{name}: no segment is both open and translated, so nothing was checked."
    elif is_telling and not document.occurrences and not any(f.is_alarm for f in document.findings):
        yield f"{name}: no term occurs in the source. Is the bank's direction right?"
